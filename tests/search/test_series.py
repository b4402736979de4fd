"""Series of unknown sequences, and sums along a row of binomial coefficients."""

import math
from fractions import Fraction
from random import Random

import pytest

from symbounds.check.outcome import Question
from symbounds.check.settle import settle
from symbounds.kernel.axioms.scalar import AXIOMS, apply
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.search.prover import Prover
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import REAL, Sort, lower_hypothesis, var

SEQUENCES = {name: var(name, Sort(takes=(REAL,))) for name in "abrGV"}
DISCOUNT, BOUNDED = "0 < q < 1", "ForAll(Abs(r[t]) <= R, (t, 0, oo))"
POSITIVE, N = "ForAll(0 <= a[t], (t, 0, oo))", "n in Z and 0 <= n"
RETURN = "ForAll(G[t] == Sum(q**k*r[t + k + 1], (k, 0, oo)), (t, 0, oo))"


def total(body, start=0):
    return f"Sum({body}, (k, {start}, oo))"


def read(text):
    return read_plain(text, SEQUENCES)


def outcome(claim, given, **settings):
    return settle(Question(read(claim), tuple(map(read, given)), timeout=60, **settings))


# The claim with a place for one token, the right token, a wrong one, and the hypotheses.
SERIES = [
    (f"{total('q**k*r[k]')} == r[0] + q*{total('q**k*r[k + @]')}", 1, 0, [DISCOUNT]),
    (f"{total('q**k*r[k]')} == r[0] + q*{total('q**k*r[k + @]')}", 1, 2, ["0 <= q < 1"]),
    ("G[n] == r[n + @] + q*G[n + 1]", 1, 0, [DISCOUNT, N, RETURN]),
    (f"{total('q**(k - n)*r[k]', 'n')} == {total('q**k*r[n + k + @]')}", 0, 1, [DISCOUNT, N]),
    (f"{total('a[k]')} == Sum(a[k], (k, 0, n)) + {total('a[k]', 'n + @')}", 1, 0, [N]),
    (f"{total('2*a[k] - c*b[k]')} == @*{total('a[k]')} - c*{total('b[k]')}", 2, 1, []),
    (f"Abs({total('q**k*r[k]', 'n')}) <= q**(n + @)*R/(1 - q)", 0, 1, [DISCOUNT, N, BOUNDED]),
    (f"Abs({total('q**k*r[k]')} - Sum(q**k*r[k], (k, 0, n - @))) <= q**n*R/(1 - q)", 1, 2, [DISCOUNT, N, BOUNDED]),
    (f"{total('q**k*r[k + 1]')} <= 1/(@ - q)", 1, 2, ["0 <= q < 1", "ForAll(0 <= r[t] <= 1, (t, Integers))"]),
    (f"{total('a[k]')} @ {total('b[k]')}", "<=", "<", ["ForAll(a[t] <= b[t], (t, 0, oo))"]),
    (f"{total('a[k]')} <= @*c", 3, 2, ["ForAll(a[t] <= 3*b[t], (t, 0, oo))", f"{total('b[k]')} <= c"]),
    (f"Sum(a[k], (k, 0, n)) @ {total('a[k]')}", "<=", ">=", [N, POSITIVE]),
    ("@*a[n] <= c", 1, 2, [N, POSITIVE, f"{total('a[k]')} <= c"]),
    (f"{total('log(1 + a[k])')} <= @*{total('a[k]')}", 1, "1/2", [POSITIVE]),
    (f"Abs({total('a[k]')}) @ {total('Abs(a[k])')}", "<=", ">=", []),
    (f"{total('a[k]', 1)} <= @*pi**2/6", 1, "1/2", ["ForAll(a[t] <= 1/t**2, (t, 1, oo))"]),
    (
        f"{total('q**k*(r[k] + q*V[k + 1] - V[k])')} == {total('q**k*r[k]')} - V[@]", 0, 1,
        [DISCOUNT, "ForAll(Abs(V[t]) <= R, (t, 0, oo))"],
    ),
]  # fmt: skip


@pytest.mark.parametrize(("claim", "right", "wrong", "given"), SERIES)
def test_a_step_on_series_is_proved_and_its_slip_is_not(claim, right, wrong, given):
    assert outcome(claim.replace("@", str(right)), given, assume_defined=True).verdict == "proved"
    slip = outcome(claim.replace("@", str(wrong)), given, assume_defined=True, refute=False, digits=0, effort=0.2)
    assert slip.verdict != "proved"


def test_the_result_says_what_is_taken_to_converge():
    proved = outcome(f"{total('a[k]')} == a[0] + {total('a[k]', 1)}", [], assume_defined=True)
    assert proved.verdict == "proved" and any("Sum(a[k], (k, 0, oo))" in each for each in proved.assumed)


def test_a_series_of_the_claim_is_taken_to_converge_only_if_that_is_not_shown():
    claim = f"{total('q**k*r[k]')} == r[0] + q*{total('q**k*r[k + 1]')}"
    taken, shown = outcome(claim, [DISCOUNT]), outcome(claim, [DISCOUNT, BOUNDED])
    assert (taken.verdict, len(taken.assumed), shown.verdict, shown.assumed) == ("proved", 2, "proved", ())


@pytest.mark.parametrize(("claim", "right", "wrong", "given"), SERIES)
def test_a_slip_in_a_series_is_refuted(claim, right, wrong, given):
    assert outcome(claim.replace("@", str(wrong)), given, assume_defined=True, prove=False).verdict == "refuted"


def test_the_parts_of_a_series_are_not_taken_to_converge():
    whole = lower_hypothesis(read(f"{total('a[k] + b[k]')} == 0"))
    assert not Prover(0.2, 60).prove(lower_hypothesis(read(f"{total('a[k]')} == -{total('b[k]')}")), [whole])


LAWS = ["the tail of a series", "adding series", "the comparison test"]


@pytest.mark.parametrize("name", LAWS)
def test_a_law_refuses_without_any_one_of_its_conditions(name):
    values = {"c": var("x") ** -1}
    conditions, conclusion = AXIOMS[name].at(values)
    assert apply(Context(conditions), AXIOMS[name], values).claim is conclusion
    for missing in conditions:
        with pytest.raises(Refusal):
            apply(Context([each for each in conditions if each is not missing]), AXIOMS[name], values)


def value(term, model):
    """Exactly, for sequences that vanish from 8 on."""
    if term.op in ("num", "var", "oo"):
        return term.data if term.op == "num" else model[term.name] if term.op == "var" else 12
    if term.op in ("Sum", "ForAll"):
        index, (low, high) = term.args[0].name, (value(end, model) for end in term.args[1].args)
        values = [value(term.args[2], {**model, index: k}) for k in range(low, high + 1)]
        return sum(values) if term.op == "Sum" else all(values)
    if term.op == "in":
        return isinstance(value(term.args[0], model), int)
    parts = [value(arg, model) for arg in term.args]
    operations = {
        "add": sum, "mul": math.prod, "and": all, "at": lambda p: p[0].get(p[1], 0), "le": lambda p: p[0] <= p[1],
        "eq": lambda p: p[0] == p[1],
    }  # fmt: skip
    return operations[term.op](parts)


@pytest.mark.parametrize("name", LAWS)
def test_a_law_holds_for_sequences_of_finite_support(name):
    law, rng, met = AXIOMS[name], Random(0), 0
    for _ in range(200):
        g = {k: Fraction(rng.randint(rng.choice([-1, 0, 0, 0, 0]), 4)) for k in range(-3, 8)}
        model = {"g": g, "f": {k: x * rng.randint(-2, 2) / 2 for k, x in g.items()}}
        model |= {letter: rng.randint(-3, 6) for letter in "amc"}
        if all(value(condition, model) for condition in law.conditions):
            assert value(law.conclusion, model), model
            met += 1
    assert met >= 50


def row(body, low=0, high="n"):
    return f"Sum({body}, (k, {low}, {high}))"


def head(n, d):
    return row(f"binomial({n}, k)", 0, d)


SAUER = ["n in Z", "d in Z", "1 <= n", "0 <= d"]
BINOMIAL = "binomial(n, k)*p**k*(1 - p)**(n - k)"
ROWS = [
    (f"{head('n - 1', 'd')} + {head('n - 1', 'd - @')} == {head('n', 'd')}", 1, 0, SAUER),
    (f"{head('n', 'd')} + {row('binomial(n, k - 1)', 1, 'd')} <= {head('n + @', 'd')}", 1, 0, SAUER),
    (f"{row('binomial(n - 1, k) + binomial(n - 1, k - @)', 0, 'd')} == {head('n', 'd')}", 1, 2, SAUER),
    (f"x + y <= {head('n', 'd - @')}", 0, 1, [*SAUER, f"x <= {head('n - 1', 'd')}", f"y <= {head('n - 1', 'd - 1')}"]),
    ("binomial(n + 1, d) == binomial(n, d) + binomial(n, d - @)", 1, 2, SAUER),
    (f"{row('k*binomial(n, k)')} == n*2**(n - @)", 1, 0, [N]),
    (f"{row('k*binomial(n, k)*x**k')} == n*x*(1 + x)**(n - @)", 1, 0, ["n in Z", "1 <= n"]),
    (f"{row('k**2*binomial(n, k)*x**k')} == n*x*(@ + n*x)*(1 + x)**n/(1 + x)**2", 1, 2, ["n in Z", "1 <= n", "0 < x"]),
    (f"{row('binomial(n, k)*x**k/(k + 1)')} == ((1 + x)**(n + 1) - @)/((n + 1)*x)", 1, 0, [N, "0 < x"]),
    (f"{row(f'k*{BINOMIAL}', 1)} == @*n*p", 1, 2, [N, "0 < p < 1"]),
    (f"{row(f'k*{BINOMIAL}')} == @*n*p", 1, 2, [N, "0 <= p <= 1"]),
    (f"{row(f'(k - n*p)**2*{BINOMIAL}')} == n*p*(@ - p)", 1, 2, [N, "0 < p < 1"]),
    (f"{row(f'{BINOMIAL}/(k + 1)')} <= 1/((n + @)*p)", 1, 2, [N, "0 < p <= 1"]),
    (f"{row('k**3*binomial(n, k)')} == n**2*(n + @)*2**(n - 3)", 3, 2, [N]),
]  # fmt: skip


@pytest.mark.parametrize(("claim", "right", "wrong", "given"), ROWS)
def test_a_binomial_sum_is_proved_with_nothing_cited_and_its_slip_is_refuted(claim, right, wrong, given):
    proved = outcome(claim.replace("@", str(right)), given)
    assert proved.verdict == "proved" and not proved.cited
    assert outcome(claim.replace("@", str(wrong)), given).verdict == "refuted"
