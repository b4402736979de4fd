import re

import pytest

import symbounds
from symbounds.api.checking import check_files
from symbounds.report.curves import curves
from symbounds.report.page import page


def test_the_failing_region():
    found = curves(symbounds.prove("x^2 <= x", ["x >= 0"]).outcome, "x")
    assert found.fails == [position > 1 for position in found.positions]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "n.tex",
            r"\section{<script>} <script>a</script> \[ x \le x + 1 \text{</math><script>} \] $\href{j:<script>}{x}$",
        ),
        ("n.md", "# &lt;script&gt;\n\n&lt;script&gt; $$x \\le x + 1 \\tag{<script>}$$ $\\frac{<script>$"),
    ],
)
def test_a_notes_markup_stays_text(tmp_path, name, text):
    (tmp_path / name).write_text(text)
    written = page(check_files(tmp_path / name))
    assert "<script" not in written and "&lt;script&gt;" in written and not re.search('href="(?!#)', written)


def test_titles_and_reasons_stay_text():
    theorem = symbounds.Theorem("<script>")
    theorem.have("x <= exp(x)", why=r"\input{a} 50% of a_b <b>")
    written = theorem._repr_html_()
    assert r"\input{a} 50% of a_b &lt;b&gt;" in written and "<script" not in written


def test_each_sign_carries_its_verdict(tmp_path, monkeypatch):
    monkeypatch.setattr("symbounds.report.plots.find_spec", lambda name: None)
    (tmp_path / "n.md").write_text("Let $x > 0$. Then\n\n$$\\log(1 + x) \\le x - x^2/2 \\le x$$\n")
    written = page(check_files(tmp_path / "n.md"))
    assert re.findall(r'<mrow class="(\w+)"><mo[^>]*>(.)', written) == [("alarms", "≤"), ("proved", "≤")]
    assert re.findall(r'class="step (\w+)".*?class="mark">(.)', written) == [("refuted", "✗"), ("proved", "✓")]
    assert "the extra `plot`" in written and "<img" not in written


def test_a_plot_is_against_a_variable_that_can_move():
    found = curves(symbounds.prove("a*x^2 <= a*x", ["1 <= a <= 1", "x >= 0"]).outcome, None)
    assert found.variable.name == "x"


def test_a_repair_is_shown_as_source_in_the_authors_macros(tmp_path):
    (tmp_path / "n.tex").write_text(r"\def\lr{\eta} For real $a, \lr$, \[ a \lr \le \frac{a^2 + \lr^2}{4} \]")
    advice = re.findall(r'<dd class="help">(.*?)</dd>', page(check_files(tmp_path / "n.tex")))
    assert r"<code>\frac{a^2 + \lr^2}{2}</code>" in advice[0] and "<math" not in "".join(advice)
