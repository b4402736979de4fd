import json

import pytest

from symbounds.api.checking import check_files
from symbounds.report.formats import as_json
from symbounds.report.page import page
from symbounds.report.terminal import Terminal

PREAMBLE = r"""\documentclass{article}
\newcommand{\eps}{\varepsilon}
\newcommand{\norm}[1]{\left\|#1\right\|}
\newcommand{\xx}{\mathbf{x}}
\newcommand{\yy}{\mathbf{y}}
\begin{document}
"""
CHAIN = r"""Let $\eps > 0$ and $a \ge 0$. Then
\begin{align}
 (a+\eps)^2 &= a^2 + a\eps + \eps^2 \\
 &= a(a + 2\eps) + \eps^2.
\end{align}"""


@pytest.fixture
def check(tmp_path):
    def checked(body):
        path, text = tmp_path / "note.tex", f"{PREAMBLE}{body}\n\\end{{document}}\n"
        path.write_text(text)
        report = check_files(path)
        assert path.read_text() == text
        return report

    return checked


def test_the_change_that_mends_both_links_comes_first(check):
    (first,) = (step.repairs[0] for step in check(CHAIN).alarms)
    assert first.latex == r"(a+\eps)^2 &= a^2 + 2a\eps + \eps^2"
    assert first.message.endswith("this mends the neighbouring step too")


def test_every_report_shows_it(check):
    report, words = check(CHAIN), r"write $a^2 + 2a\eps + \eps^2$ in place of $a^2 + a\eps + \eps^2$"
    assert f"help: {words}" in "\n".join(Terminal().report(report))
    assert json.loads(as_json(report))["steps"][0]["repairs"][0]["message"].startswith(words)
    assert r"a^2 + 2a\eps + \eps^2" in page(report)


def test_macros_with_arguments_are_kept(check):
    report = check(
        r"Let $\xx, \yy \in \mathbb{R}^d$. Then"
        r"\[ \norm{\xx - \yy}^2 = \norm{\xx}^2 + 2\langle \xx, \yy\rangle + \norm{\yy}^2. \]"
    )
    assert report.alarms[0].repairs[0].latex == (
        r"\norm{\xx - \yy}^2 = \norm{\xx}^2 - 2\langle \xx, \yy\rangle + \norm{\yy}^2"
    )


def test_an_argument_that_grows_gets_braces(check):
    report = check(r"Let $x > 0$ and let $n$ be a positive integer. Then \[ x \cdot x^n \cdot x = x \cdot x^n. \]")
    assert r"x \cdot x^n \cdot x = x \cdot x^{n+1}" in [repair.latex for repair in report.alarms[0].repairs]


def test_a_hypothesis_is_in_the_authors_macros(check):
    report = check(r"For all $\eps > 0$ we have \[ e^{\eps} \le 1 + 2\eps. \]")
    assert r"it holds if $\eps \le 1$" in [repair.message for repair in report.alarms[0].repairs]


@pytest.mark.parametrize(
    ("bound", "count"),
    [
        (r"\le e^{\mu\delta^2/3}", 1),
        (r"\le e^{-\mu\delta^2/3}", 0),
        (r"\le 2e^{-\mu\delta^2/3}", 0),
        (r"\ge 1 - e^{\mu\delta^2/3}", 1),
        (r"= \Pr[e^X \ge e^{(1+\delta)\mu}] \le e^{\mu\delta^2/3}", 1),
        (r"\le 1", 0),
        (r"\le 3/2^{#w#}", 0),
    ],
)
def test_a_bound_that_says_nothing(check, bound, count):
    report = check(rf"Let $\mu > 0$ and $0 < \delta < 1$. By Chernoff, \[ \Pr[X \ge (1+\delta)\mu] {bound}. \]")
    assert [warning.kind for warning in report.warnings] == ["says-nothing"] * count
