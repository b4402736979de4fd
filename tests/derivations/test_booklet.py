import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from symbounds import Theorem, functions, random_variables, sequences, sets, signs
from symbounds.api.files import locate, reports_in
from symbounds.api.scope import Scope
from symbounds.check.records import Topic
from symbounds.report.booklet import align_block, booklet
from symbounds.report.notation import abbreviated, defined_in
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_latex import write_latex
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import conjuncts


def shipped():
    return reports_in(*sorted(locate("proofs").glob("*.py")))[0]


def compiled(latex, folder):
    """The text of the PDF, after checking that nothing runs off the page."""
    if not shutil.which("pdflatex"):
        pytest.skip("needs pdflatex")
    (folder / "out.tex").write_text(latex, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "out.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=120)
    assert log.returncode == 0, log.stdout[-1000:]
    assert all(float(points) < 20 for points in re.findall(r"Overfull \\hbox \(([\d.]+)pt", log.stdout))
    return subprocess.run(["pdftotext", "out.pdf", "-"], cwd=folder, capture_output=True, text=True, check=True).stdout


def test_the_booklet_compiles(tmp_path):
    latex = booklet(shipped())
    assert not any(r"\resizebox" in part for part in re.findall(r"(?s)begin\{theorem\}.*?end\{theorem\}", latex))
    assert "The conclusion: \\emph{Proved}" not in latex and "By Theorem " in latex
    text = compiled(latex, tmp_path)
    assert "The constant 72" in text and "Vershynin" in text and "Not proved" not in text


def test_every_chain_reads_back_as_the_same_claims():
    for report in shipped():
        blocks = re.findall(r"\\begin\{align\*\}.*?\\end\{align\*\}", align_block(report), re.DOTALL)
        for block, passage in zip(blocks, report.passages, strict=True):
            scope = Scope()
            readings = [part for link in passage.links for part in conjuncts(link.reading)]
            scope.variables = {variable.name: variable for reading in readings for variable in reading.free}
            again = conjuncts(scope.read(block))
            if readings[0].op == "ForAll" and readings[0].args[1].op == "SetOf":  # It comes back as an implication.
                assert write_latex(again[0].args[2].args[1]) == write_latex(readings[0].args[2])
            else:
                assert list(map(write_latex, again)) == list(map(write_latex, readings))


@pytest.mark.parametrize(
    "latex",
    [
        r"H \text{ is finite}",
        r"Y, F \text{ are independent}",
        r"(Z_{i})_{i \in \{1, \dots, n\}} \text{ are identically distributed}",
        r"f \text{ is } L\text{-smooth}",
    ],
)
def test_property_words_read_back(latex):
    symbols = [sets("H"), *random_variables("Y F"), sequences("Z", random=True), functions("f")]
    assert write_latex(Scope(symbols).read(latex)) == latex


def test_words_stay_words_and_long_formulas_stay_on_the_page(tmp_path):
    long = " + ".join(f"x{n}**2" for n in range(40))
    theorem = Theorem(r"50% of a_b] \input{secret}")
    theorem.calc(0).le(long, r"\input{secret} & 100% {ε} ≤ é 証明 #1").le(f"sqrt(({long})**2)")
    theorem.have(r"`\input{secret}` <= 1", "$").have("y <= 2", cite=r"\end{document}")
    text = compiled(booklet([theorem.check()]), tmp_path)
    assert text.count(r"\input{secret}") >= 3 and "100%" in text and r"\end{document}" in text
    assert "Refuted" in text and "Not proved" in text


@pytest.mark.parametrize(
    ("why", "latex"),
    [
        (r"the choice of $n$ and $\epsilon/2$", r"the choice of $n$ and $\frac{\varepsilon}{2}$"),
        ("`f(x)` grows", "$f(x)$ grows"),
        ("from $5 to $6", r"from \$5 to \$6"),
        (r"$\input{secret}$", r"\$\textbackslash{}input\{secret\}\$"),
        ("$x^{$", r"\$x\textasciicircum{}\{\$"),
    ],
)
def test_a_formula_in_a_reason_is_typeset_only_if_it_reads(why, latex):
    assert latex in Theorem("Reasons", symbols=[functions("f")]).have("f(x) <= f(x) + 1", why).latex()


@pytest.mark.parametrize(
    ("formula", "short"),
    [
        ("Sum(a*i, (i, 1, n))*3/n", "3*mean(a*i)"),
        ("Sum(i, (i, 1, n))/m", "Sum(i, (i, 1, n))/m"),
        ("Sum(i, (i, 0, n))/n", "Sum(i, (i, 0, n))/n"),
        ("1 - log(a) + a", "1 + gap(a)"),
        ("a - log(b)", "a - log(b)"),
        ("a + log(a)", "a + log(a)"),
        ("exp(a - log(a))", "big(a)"),
    ],
)
def test_an_abbreviation_replaces_only_its_own_formula(formula, short):
    notation = defined_in("`mean(v) := Sum(v, (i, 1, n))/n` `gap(u) := u - log(u)` `big(u) := exp(gap(u))`", {})
    assert write_plain(abbreviated(read_plain(formula), notation)) == short


def test_a_topic_shows_its_definitions_and_never_reuses_a_name():
    topic = Topic("Squares", "Write\n\n`q(u) := u**2 + 1`\n\n`lost(u, v) := u**2`")
    reports = [replace(Theorem("One").have(f"{name}**2 + 1 > 0").check(), topic=topic) for name in "xq"]
    latex = booklet(reports)
    assert all(part in latex for part in ("q(u) &:= u^{2} + 1", "q(x) &> 0", "q^{2} + 1 &> 0"))


def test_hypotheses_are_listed_without_ambiguity():
    theorem = Theorem("Signs", ["a < 0 or b < 0", "c < 0"], "c < 1", symbols=[signs("s", 3)])
    latex = booklet([theorem.check()])
    assert (
        r"either $a < 0$ or $b < 0$; and that $c < 0$" in latex
        and "independent fair signs" in latex
        and r"\mathbb{E}" not in latex
    )


def test_a_theorem_is_stated_as_a_paper_states_it():
    given = ["d in Z", "d >= 1", "d > 0", "a > 0", "ForAll(x[i] <= a, (i, 1, d))"]
    theorem = Theorem("Sums", given, "Sum(x[i], (i, 1, d)) <= d*a", symbols=[sequences("x")])
    latex = booklet([theorem.check()])
    assert "Let $d$ be a positive integer, and let $a > 0$." in latex
    assert r"Assume that $x_{i} \le a$ for $1 \le i \le d$." in latex and "summing" in latex


def test_two_conclusions_are_closed_once():
    theorem = Theorem("Both", ["0 < x < 1"], ["x**2 <= 1", "x**3 <= 1"])
    theorem.calc("x**3").le("x**2").le("1")
    latex = booklet([theorem.check()])
    assert latex.count("The claim follows.") == 1 and "onclusion" not in latex


def test_what_is_cited_of_a_symbol_is_in_the_statement_and_is_counted():
    theorem = Theorem("Tail", symbols=[random_variables("Z")]).have("Expect(Z**2) <= 1", cite="a lemma on Z")
    theorem.have("Expect(Z) <= 1")
    stated, proof = booklet([theorem.check()]).split(r"\end{theorem}")
    assert r"Take as known (cited: a lemma on Z) that $\mathbb{E}[Z^{2}] \le 1$." in stated
    assert "Proof, resting on 1 citation" in proof


def test_a_defined_name_stands_for_its_formula_but_where_a_step_spells_it_out():
    theorem = Theorem("Names", ["x > 0"]).let("r", "(1 + x)**2/x")
    theorem.calc("(1 + x)**2/x").eq("r").ge("4")
    theorem.have("log((1 + x)**2/x) > 0")
    latex = booklet([theorem.check()])
    assert r"\log(r) &> 0" in latex and r"\frac{(1 + x)^{2}}{x} &= r" in latex
