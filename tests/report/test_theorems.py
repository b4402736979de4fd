"""What the page says of theorems and of proofs."""

import html
import json
import re

import pytest

from symbounds.api.checking import check_files
from symbounds.report.formats import as_json
from symbounds.report.page import page

NOTE = r"""\newtheorem{lemma}{Lemma} \newtheorem{corollary}[lemma]{Corollary}
\begin{lemma}\label{lem} Let $x > 0$. Then
% symbounds: cite Folklore (1900)
\begin{equation}\label{eq} R \le \log(1 + x). \end{equation}
\end{lemma}
\begin{corollary}\label{cor} The bound is linear. \end{corollary}
\begin{lemma} Squares are not negative. \end{lemma}
\begin{proof} For real $y$, \[ 0 \le y^2 - 2y + 1. \] \end{proof}
\begin{proof}[Proof of Corollary~\ref{cor}] Let $x > 0$. By \eqref{eq} in \cref{lem},
\[ 2R \le 2 \log(1 + x). \]
\end{proof}
"""
DERIVATION = '''"""Tails

Here `p` is a probability.
"""
from symbounds import Theorem

tail = Theorem("A tail", given=["0 <= p <= 1"], claim="q <= exp(p)")
tail.calc("q").le("1 + p", cite="Folklore (1900)").le("exp(p)", why="the tangent at zero")
'''

DEFINED = r"""\newtheorem{lemma}{Lemma} \renewcommand{\theequation}{\fromsomepackage}
For a real $x$, let $r(x) = x^2$.
\begin{lemma} We have $2x \le r(x) + 1$. \end{lemma}
\begin{equation} 1 \le 2 \end{equation}
"""
APPLYING = """from symbounds import Theorem

first = Theorem("Squares and sums", claim="2*x <= x**2 + 1")
second = Theorem("Use")
second.calc("2*a").le("a**2 + 1", by=first.at(x="a"))
"""


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", "", markup)).split())


def standings(written):
    return [words(each) for each in re.findall(r'<div class="standing">(.*?)</section>', written, re.DOTALL)]


@pytest.fixture(scope="module")
def note(tmp_path_factory):
    (path := tmp_path_factory.mktemp("note") / "n.tex").write_text(NOTE)
    return check_files(path, timeout=30)


@pytest.fixture(scope="module")
def derivation(tmp_path_factory):
    (path := tmp_path_factory.mktemp("derivation") / "tails.py").write_text(DERIVATION)
    return check_files(path)


def test_a_theorem_counts_the_citations_of_its_own_proof(note):
    lemma, corollary, squares = standings(page(note))
    assert "1 given" in lemma and "rests on 1 citation." in lemma and "Folklore (1900)" in lemma
    assert "1 proved" in corollary and "rests on 1 citation." in corollary
    assert "It refers to Equation (1), Lemma 1." in corollary
    assert "1 proved" in squares and "rests on no citations." in squares


def test_a_step_has_its_proof_in_words_and_then_its_trace(note):
    entry = page(note).split('class="step proved"')[1]
    told, trace = re.search(r'class="told">(.*?)<dl>.*?<details class="trace">(.*?)</details>', entry, re.S).groups()
    assert "which is not negative" in words(told) and "trace" in words(trace)


def test_a_line_that_is_named_is_quoted_and_a_link_leads_to_its_statement(tmp_path):
    (path := tmp_path / "n.tex").write_text(DEFINED)
    written = page(check_files(path, timeout=30))
    [lemma] = standings(written)
    assert "the definition at line 2: r(x)=x2" in lemma
    target = re.search(r'class="told">.*?by the definition at <a href="#([^"]*)"', written, re.DOTALL)[1]
    assert words(re.search(f'id="{target}">(.*?)</span>', written, re.DOTALL)[1]) == "r(x)=x2"
    assert re.search(r'</span>\.<details class="step proved"', written)
    assert re.findall(r'<div class="number">(.*?)</div>', written) == ["(1)"]


def test_a_derivation_links_to_the_theorem_that_it_applies(tmp_path):
    (path := tmp_path / "two.py").write_text(APPLYING)
    written = page(check_files(path))
    first = re.search(r'<section class="derivation" id="([^"]*)"', written)[1]
    assert re.search(f'class="because">by <a href="#{first}">Squares and sums</a> at <', written)
    assert "by the theorem that is applied" in written


def test_json_has_proofs_when_they_are_asked_for(note):
    plain, told = (json.loads(as_json(note, proofs))["steps"] for proofs in (False, True))
    assert "proof" not in plain[1] and told[0]["proof"] == told[0]["trace"] == []
    assert told[1]["proof"][-1]["statement"] == told[1]["reading"] and told[1]["trace"][0]["depth"] == 0


def test_a_derivation_has_its_preface_statement_and_ledger(derivation):
    written = page(derivation)
    said = words(written.partition("<main>")[2])
    assert re.search(r"Tails Here p is a probability\. A tail Assume .*p.* Then q≤", said)
    assert "proved, resting on 1 citation." in said and "cited: Folklore (1900): q≤1+p" in said
    assert "proved, 1 citation" in words(re.search("<nav.*</nav>", written, re.DOTALL)[0])


def test_a_derivation_keeps_its_words_in_lines_on_a_telephone(derivation, visit):
    script = """openAll(); return seen("dd, .because, .standing li").filter(each => box(each).width < 200).length"""
    assert visit(page(derivation), script, 390) == 0


def test_a_notebook_shows_a_theorems_citations(derivation):
    assert "resting on 1 citation" in words(derivation._repr_html_())
