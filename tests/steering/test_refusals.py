"""An entry that is refused puts in doubt the steps that it could bear on, and no others."""

import pytest

NOTE = "The gain is small. Then\n$$x^2 \\le 0$$\nand\n$$0 \\le y^2.$$\n\nThe rest is plain.\n\nHence\n$$0 \\le x^4.$$"
COMPLETE = "[[step]]\nat = 'x^2 \\le 0'\ncomplete = true\n"


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("[[symbol]]\nname = 'x'\nis = 'a zorb'", ["needs-context", "proved", "conditional"]),
        ("[[symbol]]\nname = 'y'\nis = 'a zorb'", ["refuted", "conditional", "proved"]),
        ("[[assume]]\nfact = 'x = 0'\nquote = 'not in the note'", ["needs-context", "proved", "conditional"]),
        ("[[step]]\nat = 'not in the note'\ncomplete = true", ["refuted", "proved", "proved"]),
        ("[[step]]\nat = 'not in the note'\nrole = 'assumption'", ["needs-context", "proved", "proved"]),
    ],
)
def test_a_refusal_reaches_only_what_it_could_bear_on(check, table, expected):
    report = check(NOTE, COMPLETE + table)
    assert [step.verdict for step in report.steps] == expected
    assert [warning.kind for warning in report.warnings] == ["bad-reading"]


def test_a_refusal_does_not_reach_back(check):
    note = "Hence\n$$0 \\le x^2.$$\n\nAlso\n$$0 \\le y^2.$$\n\nNow it is odd. Hence\n$$0 \\le x^4.$$"
    report = check(note, "[[symbol]]\nname = 'x'\nis = 'a zorb'\nquote = 'it is odd'")
    assert [step.verdict for step in report.steps] == ["proved", "proved", "conditional"]


@pytest.mark.parametrize("step", [r"2 a b \ge 2", r"2\,\mathrm{ab} \ge 2"])
def test_a_run_of_letters_is_read_as_the_note_has_it(verdicts, step):
    table = "[[assume]]\nfact = 'ab >= 1'\nquote = 'It is large'"
    assert verdicts(f"It is large. Hence\n$${step}.$$", table) == ["proved"]


def test_a_directive_that_joins_the_letters_of_a_step_is_refused(check):
    (warning,) = check("<!-- symbounds: assume ab >= 1 -->\nHence\n$$2 a b \\ge 2.$$").warnings
    assert "between dollars" in warning.message
