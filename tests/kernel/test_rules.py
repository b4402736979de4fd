"""Each rule makes its fact, and refuses when a side condition is missing."""

import pytest

from symbounds.kernel.axioms.laws import Law
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Fact, Refusal, assumption
from symbounds.kernel.inference import analysis, boxes, rules
from symbounds.search.choices import Eager
from symbounds.search.cuts import middle, widest
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import FALSE, ZERO, le, lower, make, substitute, var
from symbounds.terms.calculus import derivative

x, t, j = var("x"), var("t"), var("j")


def core(text):
    return lower(read_plain(text))


def given(*texts):
    return Context(map(core, texts), choices=Eager())


def refuses(rule, *args, **options):
    with pytest.raises(Refusal):
        rule(*args, **options)
    return True


def test_only_the_kernel_makes_a_fact():
    assert refuses(Fact, FALSE, frozenset(), "", (), frozenset())


def test_a_fact_carries_just_the_hypotheses_that_it_used():
    assert given("x > 1", "y > 0").fact(core("log(x) > 0")).hypotheses == {core("x > 1")}


@pytest.mark.parametrize(
    ("claim", "needed"),
    [
        ("x/x == 1", "x > 0"),
        ("sqrt(x**2) == x", "x >= 0"),
        ("log(x*x) == 2*log(x)", "x > 0"),
        ("exp(log(x)) == x", "x > 0"),
        ("0*log(x) <= 1", "x > 0"),
        ("(x**2)**(1/2) <= x", "x >= 0"),
        ("x**p*x**(1 - p) == x", "x > 0"),
        ("0**x == 0", "x > 0"),
        ("floor(x) == x", "x in Z"),
        ("gamma(x + 1) == x*gamma(x)", "x > 0"),
        ("Abs(x) == x", "x >= 0"),
        ("Sum(1, (k, 1, x)) == x", "x in Z and x >= 0"),
        ("Sum(1/x, (k, 1, 0)) + 1/x == 1/x", "x != 0"),
        ("Integral(1/t, (t, x, 1)) == Integral(1/t, (t, x, 1))", "x > 0"),
    ],
)
def test_what_is_evident_needs_its_condition(claim, needed):
    assert given(needed).fact(core(claim)).claim is core(claim)
    assert refuses(given().fact, core(claim))


@pytest.mark.parametrize(
    ("claim", "hypotheses"),
    [
        ("sqrt(x*y) == sqrt(x)*sqrt(y)", ["x*y >= 0"]),
        ("log(x*y) == log(x) + log(y)", ["x*y > 0"]),
        ("sqrt(y) >= 0", ["x >= 0", "sqrt(x*y) >= 0"]),
        ("Sum(1, (k, 1, n)) == n", ["n in Z"]),
        ("Sum(k**2 + 1, (k, 1, n)) > 0", ["n in Z", "n >= 0"]),
        ("x**p > 0", ["x >= 0", "p >= 0"]),
        ("x**p <= 0", ["x == 0", "p >= 0"]),
        ("n >= 1", ["n > 0"]),
        ("oo - oo == 0", []),
        ("Sum(1/k, (k, 1, oo)) >= 0", []),
        ("Sum(1/k - 1/(k + 1), (k, 1, oo)) == Sum(1/k, (k, 1, oo)) - Sum(1/(k + 1), (k, 1, oo))", []),
        ("Sup(x, x) >= 0", []),
    ],
)
def test_what_is_false_or_undefined_is_not_evident(claim, hypotheses):
    assert refuses(given(*hypotheses).fact, core(claim))


def test_the_adviser_is_believed_only_with_a_fact_from_these_hypotheses():
    assert refuses(Context([], lambda _, statement: assumption(statement)).fact, core("x > 0"))


def test_by_signs():
    known = assumption(core("0 <= x - 1"))
    form = core("(x - 1)*(x**2 + 1)")
    assert rules.by_signs(given(), core("x**2 + 1 <= x**3 + x"), form, [known]).hypotheses == {known.claim}
    assert refuses(rules.by_signs, given(), core("x**2 + 1 <= x**3 + x"), form)
    assert refuses(rules.by_signs, given(), core("x**2 + 1 < x**3 + x"), form, [known])
    assert refuses(rules.by_signs, given(), core("x**2 + 2 <= x**3 + x"), form, [known])
    assert refuses(rules.by_signs, given(), core("0 <= 1"), core("x/x"))


def test_by_solver():
    context = given("x > 0")
    assert rules.by_solver(context, core("x + 1/x >= 2"), [], 100_000)
    assert refuses(rules.by_solver, given("x != 0"), core("x + 1/x >= 2"), [], 100_000)
    assert refuses(rules.by_solver, given(), core("(1/x)**2 >= 0"), [], 100_000)
    assert rules.by_solver(given("n in Z"), core("n**2 >= n"), [], 100_000, integers=True)
    assert refuses(rules.by_solver, given(), core("n**2 >= n"), [], 100_000, integers=True)


def test_by_logic():
    known = assumption(core("x <= 1"))
    assert rules.by_logic(given(), core("x <= 1 or x >= 5"), [known])
    assert refuses(rules.by_logic, given(), core("x <= 1 and x >= 5"), [known])
    assert refuses(rules.by_logic, given(), make("or", core("log(x) > 0"), known.claim), [known])


def test_by_contradiction():
    assert rules.by_contradiction(assumption(core("x < 1")), assumption(core("1 <= x"))).claim is FALSE
    assert refuses(rules.by_contradiction, assumption(core("x <= 1")), assumption(core("1 <= x")))


def test_by_cases():
    claim = core("Abs(x) >= x")
    above, below = given("0 <= x").fact(claim), given("x < 0").fact(claim)
    assert not rules.by_cases(given(), core("0 <= x"), above, below).hypotheses
    assert rules.by_cases(given(), core("0 <= x"), below, above).hypotheses == {core("0 <= x"), core("x < 0")}
    assert refuses(rules.by_cases, given(), core("0 <= x"), above, assumption(core("x < 0")))
    assert refuses(rules.by_cases, given(), core("0 <= log(x)"), above, above)


def test_by_induction():
    motive, n = core("j >= 0"), var("n")
    base, move = given().fact(core("0 >= 0")), Context([motive]).fact(substitute(motive, {j: j + 1}))
    assert rules.by_induction(given("n in Z", "n >= 0"), motive, j, ZERO, n, base, move).claim is core("n >= 0")
    assert refuses(rules.by_induction, given("n in Z"), motive, j, ZERO, n, base, move)
    assert refuses(rules.by_induction, given("n >= 0"), motive, j, ZERO, n, base, move)
    assert refuses(rules.by_induction, given("n in Z", "n >= 0"), motive, j, ZERO, n, base, assumption(move.claim))
    assert refuses(rules.by_induction, given("n in Z", "n >= 0"), motive, j, ZERO, n, move, move)


def test_generalise():
    assert rules.generalise(given(), core("ForAll(k**2 >= 0, k)"), x, given().fact(core("x**2 >= 0")))
    assert refuses(rules.generalise, given(), core("ForAll(k >= 0, k)"), x, assumption(core("x >= 0")))
    assert refuses(rules.generalise, given(), core("ForAll(k == x, k)"), x, given().fact(core("x == x")))


def test_specialise():
    fact = assumption(core("ForAll(k >= 1, (k, 1, 5))"))
    assert rules.specialise(given(), fact, core("2")).claim is core("2 >= 1")
    assert refuses(rules.specialise, given(), fact, core("0"))
    assert refuses(rules.specialise, given(), fact, core("3/2"))
    assert refuses(rules.specialise, given(), assumption(core("ForAll(k == k, k)")), core("1/x"))


def test_instantiate():
    fact = given("x > 1").fact(core("log(x) > 0"))
    assert not rules.instantiate(given(), fact, {x: core("2")}).hypotheses
    assert refuses(rules.instantiate, given(), fact, {x: core("y")})
    assert refuses(rules.instantiate, given(), given().fact(core("x**2 >= 0")), {x: core("1/y")})
    assert refuses(rules.instantiate, given(), fact, {core("log(x)"): core("-1")})


def test_rewrite_does_not_reach_a_bound_variable():
    same = assumption(core("x == 1"))
    assert rules.rewrite(given(), core("x > 0"), [same], given().fact(core("1 > 0")))
    assert refuses(rules.rewrite, given(), core("ForAll(x > 0, x)"), [same], assumption(core("ForAll(1 > 0, x)")))
    assert refuses(rules.rewrite, given(), core("x > 0"), [assumption(core("x <= 1"))], given().fact(core("1 > 0")))


def test_apply():
    law, values = AXIOMS["log rises"], {"x": x, "y": core("2*x")}
    assert not apply(given("x > 0"), law, values).debts
    assert refuses(apply, given("x >= 0"), law, values)
    assert refuses(apply, given("x > 0"), law, {"x": core("2*x"), "y": x})


def test_a_law_that_is_no_axiom_leaves_a_debt():
    forged = Law("log rises", "1 < 0")
    assert [debt.subject for debt in apply(given(), forged, {}).debts] == [forged]


def slope_of(term, start, end):
    return Context([analysis.segment(start, t, end)]).fact(le(0, derivative(term, t)))


def test_by_mean_value():
    order = given().fact(core("1 <= 2"))
    term = core("-1/t")
    assert analysis.by_mean_value(given(), term, t, order, slope_of(term, *order.claim.args))
    across = given().fact(core("-1 <= 1"))
    assert refuses(analysis.by_mean_value, given(), term, t, across, slope_of(term, *order.claim.args))
    assert refuses(analysis.by_mean_value, given(), core("-t"), t, order, slope_of(term, *order.claim.args))
    assert refuses(analysis.by_mean_value, given("t > 0"), term, t, order, slope_of(term, *order.claim.args))


def test_the_mean_value_rule_refuses_a_jump_at_an_end():
    term, order = core("t/Abs(t)*0 + t"), given().fact(core("0 <= 1"))
    assert refuses(analysis.by_mean_value, given(), term, t, order, slope_of(term, *order.claim.args))


def test_by_decay():
    def falls(text, start):
        slope = Context([core(f"{start} < t")]).fact(le(0, derivative(-1 * core(text), t)))
        return analysis.by_decay(given(), core(text), t, core(start), slope)

    assert falls("1/t + 1", "1").claim.args[0] is core("1")
    assert refuses(falls, "1/t", "0")
    assert refuses(falls, "-t", "0")


@pytest.mark.parametrize(
    ("integral", "primitive", "value"),
    [
        ("Integral(1/t**2, (t, 1, oo))", "-1/t", "1"),
        ("Integral(log(t), (t, 0, 1))", "t*log(t) - t", "-1"),
        ("Integral(2*t, (t, 1, 0))", "t**2", "-1"),
        ("Integral(exp(-t**2), (t, -oo, oo))", "sqrt(pi)*erf(t)/2", "sqrt(pi)"),
        ("Integral(1/t**2, (t, -1, 1))", "-1/t", None),
        ("Integral(1/t, (t, 0, 1))", "log(t)", None),
        ("Integral(1/t, (t, 1, oo))", "log(t)", None),
        ("Integral(cos(t), (t, 0, oo))", "sin(t)", None),
        ("Integral(a*exp(a*t), (t, 0, oo))", "exp(a*t)", None),
        ("Integral(t, (t, 0, 1))", "t**2", None),
        ("Integral(0, (t, 0, 2))", "floor(t)", None),
    ],
)
def test_by_antiderivative(integral, primitive, value):
    arguments = given(), core(integral), core(f"Lambda({primitive}, t)")
    if value is None:
        assert refuses(analysis.by_antiderivative, *arguments)
    else:
        assert given().equal(analysis.by_antiderivative(*arguments).claim.args[1], core(value))


def test_by_telescoping():
    series, primitive = core("Sum(x**k, (k, 0, oo))"), core("Lambda(x**k/(x - 1), k)")
    assert given("x < 1").equal(
        analysis.by_telescoping(given("0 < x < 1"), series, primitive).claim.args[1], core("1/(1 - x)")
    )
    assert refuses(analysis.by_telescoping, given("x > 1"), series, primitive)
    assert refuses(analysis.by_telescoping, given(), core("Sum(1/(k*(k + 1)), (k, -3, oo))"), core("Lambda(-1/k, k)"))


def test_compare_integrals():
    first, second = core("Integral(0, (t, a, 1))"), core("Integral(1, (t, a, 1))")
    fact = assumption(analysis.pointwise(first, t, core("0 <= 1")))
    assert analysis.compare_integrals(given("a <= 1"), first, second, fact).claim is le(first, second)
    assert refuses(analysis.compare_integrals, given(), first, second, fact)
    assert refuses(analysis.compare_integrals, given("a <= 1"), second, first, fact)


def test_by_boxes():
    assert boxes.by_boxes(given("0 <= x <= 2"), core("x**2 + 1/2 < exp(x)"), 200, widest, middle)
    assert refuses(boxes.by_boxes, given("0 <= x"), core("x**3 < exp(x)"), 200, widest, middle)
    assert refuses(boxes.by_boxes, given("0 <= x <= 2"), core("1 + x < exp(x)"), 200, widest, middle)
    assert refuses(boxes.by_boxes, given("-1 <= x <= 2", "x != 0"), core("1/x < 1"), 200, widest, middle)
    assert refuses(boxes.by_boxes, given("-1 <= x <= 2"), core("1/x**2 > 0"), 200, widest, middle)
    assert refuses(boxes.by_boxes, given("-1 <= x <= 1"), core("1/2 < x**2"), 200, widest, lambda _: 100)


def test_by_evaluation():
    assert boxes.by_evaluation(core("log(cos(1/10**30)) < 0"))
    assert refuses(boxes.by_evaluation, core("log(6) - log(2) - log(3) < 0"))
    assert refuses(boxes.by_evaluation, core("1/0 >= 0"))
    assert refuses(boxes.by_evaluation, core("x**2 >= 0"))


@pytest.mark.parametrize(
    "name", ["an integral", "an integral to infinity", "an integral from minus infinity", "an integral over the line"]
)
def test_splitting_an_integral_needs_each_condition(name):
    law = AXIOMS[f"splitting {name}"]
    values = {"f": core("Lambda(1/t, t)"), "a": var("a"), "b": var("b"), "m": var("m")}
    conditions, conclusion = law.at(values)
    assert apply(Context(), law, values, map(assumption, conditions)).claim is conclusion
    for missing in (condition for condition in conditions if condition is not core("m == m")):
        assert refuses(apply, Context(), law, values, [assumption(c) for c in conditions if c is not missing])


def test_a_value_carries_over_only_to_the_same_series_under_another_index():
    context = given("Sum(x**k, (k, 1, oo)) < 5")
    assert context.defined(core("Sum(x**j, (j, 1, oo))"))
    for other in (
        "Sum(j**x, (j, 1, oo))",
        "Sum(x**x, (x, 1, oo))",
        "Sum(x**j, (j, -1, oo))",
        "Product(x**j, (j, 1, oo))",
    ):
        assert not context.defined(core(other))
