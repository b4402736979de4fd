"""A directive is understood, or is an error."""

import pytest


@pytest.mark.parametrize(
    ("command", "argument", "step"),
    [
        ("assume", "x > 0", "x^3 > 0"),
        ("assume", "0 < delta < 1", r"\delta^2 < \delta"),
        ("assume", r"0 < a_i \le 1 for all i", r"\sum_{i=1}^n a_i \le n"),
        ("declare", "f: convex, L-smooth", r"f(y) \le f(x) + \langle \nabla f(x), y - x \rangle + \frac L2 \|y-x\|^2"),
        ("declare", r"x \in \mathbb{R}^d", r"\|x\|_1 \le \sqrt{d} \|x\|_2"),
    ],
)
def test_in_comments_and_in_settings(verdicts, tmp_path, command, argument, step):
    assert verdicts(f"<!-- symbounds: {command} {argument} -->\n\nThen $${step}$$") == ["proved"]
    assert verdicts(f"% symbounds: {command} {argument}\nThen \\[{step}\\]", "note.tex") == ["proved"]
    (tmp_path / "symbounds.toml").write_text(f"{command} = ['{argument}']")
    assert verdicts(f"Then $${step}$$") == ["proved"]


@pytest.mark.parametrize("directive", ["assume x is zorbic", "assume x >", "declare x: zorbic", "assume x > 0 mostly"])
def test_what_is_not_understood_is_reported(check, directive):
    findings = check(f"<!-- symbounds: {directive} -->\n\nThen $$x^3 > 0$$")
    assert [warning.kind for warning in findings.warnings] == ["bad-directive"]
    assert findings.steps[0].verdict != "proved"
