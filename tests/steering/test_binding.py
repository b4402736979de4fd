"""A counterexample meets every entry in force, at every index and in every sort, or it is no alarm."""

import pytest


def reading(at, *entries, more=""):
    """A complete link, with `=` entries as definitions and the others as assumptions."""
    tables = [f"[[define]]\nformula = '{e}'" if " = " in e else f"[[assume]]\nfact = '{e}'" for e in entries]
    return "\n".join([f"[[step]]\nat = '{at}'\ncomplete = true\n{more}", *tables])


PICKED = "Let $t$ be a positive integer. Then\n"
THERE = "\nat = 'Then'"


@pytest.mark.parametrize(("right", "is_wrong"), [("R_t / 2", False), ("R_t / 3", True)])
def test_a_definition_holds_at_every_index(check, right, is_wrong):
    step = check(PICKED + f"$$2 R_{{t+1}} = 2 {right}.$$", reading("= 2 R", "R_t = 2^{-t}") + THERE).steps[-1]
    assert step.verdict.is_alarm is is_wrong


def test_a_bound_holds_at_every_index_for_a_counterexample_but_not_for_a_proof(verdicts):
    found = verdicts(PICKED + "$$a_{t+1} + a_t \\ge a_t.$$", reading("\\ge a_t", "a_t > 0") + THERE)
    assert found == ["needs-context"]


@pytest.mark.parametrize(("right", "is_wrong"), [("u^2 + u", False), ("u^2 + 2u", True)])
def test_a_definition_is_applied_inside_another(check, right, is_wrong):
    entries = ("h_i = c_i^2", "c_i = u")
    assert check(f"Hence\n$$c_i + h_i = {right}.$$", reading("= u^2", *entries)).steps[-1].verdict.is_alarm is is_wrong


@pytest.mark.parametrize(("bound", "is_wrong"), [("1", False), ("1/2", True)])
def test_a_bound_binds_a_letter_that_is_a_function_elsewhere(check, bound, is_wrong):
    text = f"Let $g(x) = x^2$.\n\n# Later\n\nHence\n$$u^2 + g \\le u^2 + {bound}.$$"
    tables = reading("\\le u^2", "g < 1", more="alone = true") + "\nat = 'Hence'"
    assert check(text, tables).steps[-1].verdict.is_alarm is is_wrong


def test_an_entry_on_a_letter_that_the_step_writes_otherwise_is_named(check):
    (step,) = check("Hence\n$$w_1 + w_2 \\ge w_1.$$", reading("\\ge w_1", "w > 0")).steps
    assert step.verdict == "needs-context" and "assume w > 0" in step.message


def test_a_number_is_declared_whatever_shape_the_note_gave_it(check):
    text = "Let $x \\in \\mathbb{R}^d$.\n\n# Later\n\nHence\n$$e^{x} \\le 1 + x.$$"
    symbol = "\n[[symbol]]\nname = 'x'\nis = 'a real number'\nat = 'Hence'"
    assert check(text, reading("\\le 1 + x") + symbol).steps[-1].verdict == "refuted"


def test_complete_checks_a_link_that_looks_like_a_definition(verdicts):
    text = "The total is\n$$S = 2u + 1.$$"
    assert verdicts(text) == ["given"]
    assert verdicts(text, reading("= 2u")) == ["needs-context"]
    assert verdicts(text, reading("= 2u", "S = 2u")) == ["refuted"]


@pytest.mark.parametrize(("right", "is_wrong"), [("2v", False), ("v", True)])
def test_to_assume_an_earlier_step_is_to_use_it(check, right, is_wrong):
    text = f"Hence\n$$u^2 \\le v.$$\nSo\n$$2u^2 + w \\le {right} + w.$$"
    step = check(text, reading(f"\\le {right} + w", "u^2 \\le v", more="alone = true")).steps[-1]
    assert step.verdict.is_alarm is is_wrong


@pytest.mark.parametrize("region", ["sentence", "here"])
def test_a_refusal_ends_where_its_entry_would_have(check, region):
    text = "# A\n\nSo\n$$0 \\le y^2.$$\n\n# B\n\nSo\n$$0 \\le y^4.$$\n\nIt is odd, so\n$$0 \\le x^2.$$"
    text += "\n\n# C\n\nSo\n$$x^2 \\le 0.$$"
    table = f"\n[[symbol]]\nname = 'x'\nis = 'a zorb'\nquote = 'It is odd'\nregion = '{region}'"
    assert [step.verdict for step in check(text, reading("x^2 \\le 0") + table).steps[2:]] == ["conditional", "refuted"]


def test_a_bound_binds_the_entries_of_what_is_a_joint_density_elsewhere(check):
    text = "Let $p_{ij}(x, y)$ be a density.\n\n# Later\n\nHence\n$$\\sum_{i,j} x_i^2 p_{ij} \\ge 0.$$"
    tables = reading("\\ge 0.", "p_{ij} \\ge 0 for all i, j") + "\nat = 'Hence'"
    assert check(text, tables).steps[-1].verdict == "conditional"


def test_an_anchor_in_a_display_finds_its_own_sentence(verdicts):
    text = "We begin. The rate is tame. Then\n$$ \\eta^2 \\le \\eta. $$"
    tables = "[[assume]]\nfact = '0 < \\eta < 1'\nquote = 'is tame'\nat = '\\eta^2 \\le'\nregion = 'sentence'"
    assert verdicts(text, tables) == ["proved"]
