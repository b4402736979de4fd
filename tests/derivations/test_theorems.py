import pytest
import sympy as sp

import symbounds as sb
from symbounds import InputError, Theorem
from symbounds.api.files import check_derivations, locate, theorems_in
from symbounds.check.matching import guesses
from symbounds.report.terminal import Terminal
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_plain import write_plain
from symbounds.terms.binding import likeness

x, y = sp.symbols("x y", real=True)
f = sp.Function("f")


def verdicts(theorem):
    return [str(step.verdict) for step in theorem.steps]


def conclusions(theorem):
    return [write_plain(conclusion) for conclusion in theorem.check().conclusions]


def square():
    return Theorem("Square", given="x >= 1", claim="x <= x**2")


def test_a_chain_composes_to_its_strictest_sign():
    theorem = Theorem("Chain", given="x > 0")
    theorem.calc("x").le("2*x").eq("x + x").lt("3*x")
    assert verdicts(theorem) == ["proved"] * 3 and conclusions(theorem) == ["x < 3*x"]


def test_a_failed_step_neither_hides_nor_excuses_later_ones():
    theorem = Theorem("Slip").have("x <= 0").have("x <= 1").have("x <= x + 1")
    assert verdicts(theorem) == ["refuted", "refuted", "proved"] and theorem.verdict == "refuted"


def test_an_equals_sign_is_checked_as_written():
    theorem = Theorem("Sloppy")
    theorem.calc(x).le(x + 1).eq(x + 2)
    assert verdicts(theorem) == ["proved", "refuted"]


def test_signs_that_point_both_ways_prove_nothing():
    theorem = Theorem("Zigzag")
    theorem.calc(x).le(x + 2).ge(x - 1)
    assert theorem.verdict == "unknown" and conclusions(theorem) == []


def test_the_stated_conclusion_is_checked():
    theorem = Theorem("Too strict", claim="0 < x**2")
    theorem.calc(0).le("x**2")
    assert verdicts(theorem) == ["proved", "refuted"]


@pytest.mark.parametrize(
    ("step", "claim", "verdict"),
    [
        ("x < x + 1", "0 <= y**2", "unknown"),
        ("x <= x + 2", "x <= x + 1", "unknown"),
        ("sin(x) <= 1", "sin(x) <= 1 + y**2", "proved"),
        ("x <= x + 1", "x <= x + 2", "proved"),
        ("2*sin(x) <= 2", "sin(x) <= 1", "proved"),
    ],
)
def test_a_true_conclusion_must_follow_from_the_steps(step, claim, verdict):
    assert Theorem("Aside", claim=claim).have(step).verdict == verdict


def test_a_cited_theorem_is_applied_once_its_hypotheses_are_proved():
    X = sb.random_variables("X")
    lemma = sb.cited("Hoeffding's lemma").at(X=X, a=-1, b=1, m=0, t=x)
    claim, centred = sb.E(sp.exp(x * X)) <= sp.exp(x**2 / 2), sp.Eq(sb.E(X), 0)
    good = Theorem("Bounded", [abs(X) <= 1, centred]).have(claim, by=lemma)
    assert good.verdict == "proved" and "Hoeffding's lemma" in good.ledger[0]
    bad = Theorem("Too wide", [abs(X) <= 2, centred]).have(claim, by=lemma)
    assert bad.verdict == "refuted" and "needs" in bad.steps[-1].message


def test_a_theorem_is_applied_at_each_index_of_a_sum():
    k = sp.Symbol("k", integer=True)

    def from_index(first):
        total = sb.Sum(k, (k, first, y)) <= sb.Sum(k**2, (k, first, y))
        return Theorem("Sum", "y in Z").have(total, by=square().at(x=k))

    assert from_index(1).verdict == "proved" and "needs ForAll" in from_index(0).steps[-1].message


def test_a_python_function_is_a_value_for_an_unknown_one():
    shifted = Theorem("Shifted", f(x) >= 0, claim=f(x) + 1 > 0)
    assert Theorem("Use").have("x**2 + 1 > 0", by=shifted.at(f=lambda t: t**2)).verdict == "proved"
    assert Theorem("Misuse").have("x**2 + 1 > 0", by=shifted.at(f=lambda t: t, x=x)).verdict == "refuted"
    assert Theorem("Found").have("x**2 + 1 > 0", by=shifted.at(f=lambda t: t)).steps[0].message.endswith("x = x**2")


def test_a_theorem_with_nothing_in_it_is_not_proved():
    assert Theorem("Empty").verdict == "unknown"


@pytest.mark.parametrize("use", [square, lambda: square().at(x="y + 2")])
def test_hypotheses_are_checked_at_the_instance(use):
    claim = "y + 2 <= (y + 2)**2"
    good = Theorem("Good", given="y >= 0").have(claim, by=use())
    assert verdicts(good) == ["proved"] and good.steps[0].message == "by Square at x = y + 2"
    bad = Theorem("True, but not for that reason", given="y <= -2").have(claim, by=use())
    assert bad.verdict == "refuted" and "needs y + 2 >= 1" in bad.steps[-1].message


def test_a_value_must_be_defined():
    successor = Theorem("Successor", claim="x <= x + 1")
    assert Theorem("Pole").have("1/y <= 1/y + 1", by=successor).verdict == "undefined"


def test_a_theorem_on_numbers_is_not_applied_to_a_random_variable():
    X = sb.random_variables("X")
    constant = Theorem("Constant", claim=sp.Eq(sb.E(x * X), x * sb.E(X)))
    misuse = Theorem("Misuse").have(sb.E(X) <= sb.E(X) + 1, by=constant.at(x=X))
    assert misuse.verdict == "unknown" and "the value for x is random, but x is not" in misuse.steps[-1].message
    assert "".join(Terminal().theorem("Misuse", "", list(misuse.steps))).count("<=") == 1


def test_a_step_that_fails_with_its_theorem_is_listed_once_with_the_cause():
    lemma = Theorem("Square", claim="x**2 >= 0")
    (step,) = Theorem("Misuse").have("w <= 1", by=lemma.at(x=sb.vectors("v", "d"))).steps
    assert step.verdict == "refuted" and "x is a number in Square, but its value here is a vector" in step.message


def test_definitions_are_unfolded_on_reuse():
    half = Theorem("Half", given="x > 0", claim="r < x").let("r", "x/2")
    assert Theorem("Use", given="y > 0").have("y < 2*y", by=half.at(x="2*y")).verdict == "proved"
    assert Theorem("Misuse", given="y > 0").have("r < y", by=half.at(x="y")).verdict == "refuted"


def test_a_theorem_that_rests_on_a_failed_one_is_not_proved():
    wrong = Theorem("Wrong", claim="x <= x**2")
    theorem = Theorem("True", given="x >= 1").have("x <= x**2", by=wrong)
    assert theorem.verdict == "unknown" and "Wrong, which is not proved" in theorem.steps[-1].message


def test_the_ledger_reaches_through_reuse():
    first = Theorem("First").have(f(x) <= x, cite="Author (2001)")
    second = Theorem("Second").have(f(y) <= y + 1, by=first)
    third = Theorem("Third").assume(x <= 5, "a small input").have(f(x**2) <= x**2 + 2, by=second)
    assert (first.verdict, second.verdict, third.verdict) == ("given", "proved", "proved")
    assert third.ledger == ("assumed: a small input: x <= 5", "cited: Author (2001): f(x**2) <= x**2")


def test_a_guess_keeps_a_cited_function_and_asks_when_it_finds_nothing():
    g = sp.Function("g")
    both = Theorem("Both", given=x >= 0).have((f(x) <= x) & (g(x) <= x), cite="a book")
    assert Theorem("Use").have(g(y**2 + 1) <= y**2 + 2, by=both).verdict == "proved"
    unclear = Theorem("Unclear").have("y <= y + 1", by=both)
    assert unclear.verdict == "unknown" and ".at(x=...)" in unclear.steps[-1].message


def test_a_citation_serves_only_later_steps():
    theorem = Theorem("Order").have(x <= 1).have(x <= 0, cite="a book").have(x <= 2)
    assert verdicts(theorem) == ["refuted", "given", "proved"]
    assert theorem.steps[2].rests_on == ("cited: a book: x <= 0",)


def test_a_theorem_may_grow_after_it_was_checked():
    theorem = square()
    assert theorem.verdict == "proved" and theorem.have("x <= 2").verdict == "refuted"


@pytest.mark.parametrize(
    ("write", "advice"),
    [
        (lambda: square().at(z=1), "no variable z"),
        (lambda: sb.cited("Fermat"), "Massart's lemma"),
        (lambda: square().have("x > 0", by="Jensen"), "cite="),
        (lambda: square().have("x > 0", square()), "by=theorem"),
        (lambda: square().calc("x").le("x <= 2"), "have"),
        (lambda: square().let("r", "r + 1"), "cannot be defined"),
    ],
)
def test_misuse_says_what_to_write(write, advice):
    with pytest.raises(InputError, match=advice):
        write()


def test_an_instance_is_found_under_renamed_indices():
    found = guesses(read_plain("Sum(k, (k, 1, m)) <= m**2"), read_plain("1 + Sum(j, (j, 1, 2*r)) <= 5*r**2"))
    assert [{v.name: write_plain(value) for v, value in values.items()} for values in found] == [{"m": "2*r"}]


SOURCE = """\
from symbounds import Theorem
print("noise")
(
    Theorem("Two links").calc("x")
    .le("x + 1")
    .le("x")
)
Theorem("Broken").have("x <= (")
"""


def test_a_file_gives_each_step_its_line_and_survives_an_error(tmp_path, capsys):
    (file := tmp_path / "notes.py").write_text(SOURCE)
    findings = check_derivations(file)
    assert [(step.place.line, step.verdict) for step in findings.steps] == [(5, "proved"), (6, "refuted")]
    assert [(error.place.line, error.kind) for error in findings.errors] == [(8, "bad-input")]
    assert capsys.readouterr().out == ""
    with pytest.raises(InputError, match=r"notes\.py:8"):
        theorems_in(file)


@pytest.mark.parametrize(("source", "kind"), [("x = (", "syntax-error"), ("raise SystemExit(3)", "python-error")])
def test_a_file_that_does_not_run(tmp_path, source, kind):
    (file := tmp_path / "bad.py").write_text(source)
    assert [error.kind for error in check_derivations(file).errors] == [kind]


@pytest.mark.parametrize("line", ["import common", "from . import common"])
def test_neighbours_of_the_same_name_are_kept_apart(tmp_path, line):
    for bound in ("1", "2"):
        (folder := tmp_path / bound).mkdir()
        (folder / "common.py").write_text(f"import symbounds\nB = {bound}\nsymbounds.Theorem('Not mine')")
        (folder / "main.py").write_text(f"{line}\nimport symbounds\nsymbounds.Theorem(str(common.B))")
        assert [theorem.title for theorem in theorems_in(folder / "main.py")] == [bound]


def test_the_shipped_proofs_are_found_from_anywhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert locate("proofs/hamming.py").is_file() and not locate("other").exists()


@pytest.mark.parametrize(
    ("name", "advice"), [("leq", "did you mean .le?"), ("GEQ", "did you mean .ge?"), ("ne", ".gt")]
)
def test_a_misnamed_link_gets_advice(name, advice):
    with pytest.raises(AttributeError) as error:
        getattr(Theorem("A chain").calc("x"), name)
    assert advice in str(error.value)


def test_text_sees_the_assumptions_of_the_symbols_that_it_is_given():
    t = sp.Symbol("T", positive=True)
    assert Theorem("Alone").have("sqrt(T)/T > 0").verdict == "undefined"
    assert Theorem("Declared", symbols=[t]).have("sqrt(T)/T > 0").verdict == "proved"


@pytest.mark.parametrize(
    ("first", "second", "alike"),
    [
        ("ForAll(Exists(i < j, (j, 1, n)), (i, 1, n))", "ForAll(Exists(j < i, (i, 1, n)), (j, 1, n))", True),
        ("ForAll(Exists(i < j, (j, 1, n)), (i, 1, n))", "ForAll(Exists(j < i, (j, 1, n)), (i, 1, n))", False),
        ("ForAll(i < j, (i, 1, n))", "ForAll(j < j, (j, 1, n))", False),
        ("Sum(Sum(i, (i, 1, i)), (i, 1, n)) > 0", "Sum(Sum(i, (j, 1, i)), (i, 1, n)) > 0", False),
    ],
)
def test_a_hypothesis_is_recognised_under_other_names_for_its_indices(first, second, alike):
    assert (likeness(read_plain(first)) is likeness(read_plain(second))) == alike


def test_a_hypothesis_in_another_order_is_met_where_it_is_defined():
    def applied(needed):
        lemma = Theorem("Lemma", needed, claim="x <= x + 1")
        return Theorem("Use", "x <= 0 or log(x) > 1").have("x <= x + 1", by=lemma.at(x="x")).verdict

    assert applied("x <= 0 or 1 < log(x)") == "proved"
    assert applied("log(x) > 1 or x <= 0") == "proved"
    assert applied("log(x) > 1 or x < 0") == "undefined"


def test_hypotheses_that_no_outcome_can_meet_are_contradictory():
    X = sb.random_variables("X")
    assert Theorem("Empty range", [x <= X, X <= y, x > y], claim=sb.E(X) <= y).verdict == "vacuous"
    assert Theorem("One value", [x <= X, X <= y, x >= y], claim=sb.E(X) <= y).verdict == "proved"


def test_without_a_model_of_all_hypotheses_mpmath_checks_under_those_that_are_used():
    X = sb.random_variables("X")
    beyond_models = sp.Eq(sb.E(sp.exp(x * X)), sp.exp(x**2 / 2))
    theorem = Theorem("Aside", [sb.ForAll(beyond_models, x), y >= 1], claim=y <= y**2)
    outcome = theorem.steps[0].outcome
    assert outcome.verdict == "proved" and not outcome.points and outcome.outer_points >= 10
