import re
import subprocess

import pytest

from symbounds import Theorem, functions, random_variables, sequences, sets
from symbounds.api.files import locate, reports_in
from symbounds.api.scope import Scope
from symbounds.report.booklet import align_block, booklet
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import conjuncts


def shipped():
    return [report for file in sorted(locate("proofs").glob("*.py")) for report in reports_in(file)[0]]


def compiled(latex, folder):
    """The text of the PDF, after checking that nothing runs off the page."""
    (folder / "out.tex").write_text(latex, encoding="utf-8")
    command = ["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "out.tex"]
    log = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace", timeout=120)
    assert log.returncode == 0, log.stdout[-1000:]
    assert all(float(points) < 20 for points in re.findall(r"Overfull \\hbox \(([\d.]+)pt", log.stdout))
    return subprocess.run(["pdftotext", "out.pdf", "-"], cwd=folder, capture_output=True, text=True, check=True).stdout


def test_the_booklet_compiles(tmp_path):
    text = compiled(booklet(shipped()), tmp_path)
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
