import json

import pytest

from symbounds.documents.blocks import Begin, Directive, Formula
from symbounds.documents.stream import spell
from symbounds.errors import InputError


def formulas(document):
    return [spell(block.tokens).replace(" ", "") for block in document.blocks if isinstance(block, Formula)]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\newcommand{\al}[1]{\begin{align}#1\end{align}}\al{a<b}", "a<b"),
        (r"\newcommand\f[2][n]{#1+#2}$\f{a}\f[m]{b}$", "n+am+b"),
        (r"\def\bal#1\eal{\[#1\]}\bal a<b\eal", "a<b"),
        (r"\DeclarePairedDelimiter\abs{|}{|}$\abs*{x}$", r"\left|x\right|"),
        (r"\NewDocumentCommand\E{o m}{E\IfValueT{#1}{_#1}[#2]}$\E{X}\E[p]{X}$", "E[X]E_p[X]"),
        (r"\def\a{x+1}$\frac\a2$", r"\frac{x+1}2"),
        (r"\renewcommand{\le}{\preceq}$a\le b$", r"a\leb"),
        (r"\def\a{x}{\def\a{y}}$\a$", "x"),
        (r"\newenvironment{eq}{\begin{equation}}{\end{equation}}\begin{eq}a<b\end{eq}", "a<b"),
        ("% $c$\n" r"\iffalse $d$ \fi \verb|$e$| \begin{tikzpicture}$f$\end{tikzpicture} $a$", "a"),
        (
            r"\def\l#1{\ifx\l#1\else\d{#1}\expandafter\l\fi}"
            r"\def\d#1{\expandafter\def\csname c#1\endcsname{\mathcal{#1}}}\l AB\l $\cB$",
            r"\mathcal{B}",
        ),
    ],
)
def test_macros(read, text, expected):
    assert formulas(read("n.tex", text)) == [expected]


def test_a_chapter_takes_its_parents_macros(read):
    read("main.tex", r"\documentclass{book}\def\e{y}\begin{document}\input{one/a}\end{document}")
    assert formulas(read("one/a.tex", r"$\e<1$")) == ["y<1"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (r"\def\a{\a\a}\a", "limit"),
        (r"\input{n}", "missing-include"),
        (r"\input{../secret}", "missing-include"),
        (r"\[ a < b", "unclosed"),
        ("$" + "(" * 30_000 + "$", "limit"),
    ],
    ids=["recursion", "cycle", "outside", "unclosed", "long"],
)
def test_trouble_leaves_the_rest(read, text, kind):
    read("secret.tex", "$s$")
    document = read("inner/n.tex", text + "\n\n$x<1$")
    assert ([trouble[1] for trouble in document.troubles], formulas(document)) == ([kind], ["x<1"])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_markdown_keeps_places(read, newline):
    text = "\ufeff---\ntitle: a\n---\n```\n$c$\n```\n<!-- symbounds: assume a > 0 -->\n**Lemma 1.**\n> $$a\\_1 < b$$\n"
    document = read("n.md", text.replace("\n", newline))
    assert formulas(document) == ["a_1<b"]
    places = [(type(block), block.place.line) for block in document.blocks[:3]]
    assert places == [(Directive, 7), (Begin, 8), (Formula, 9)]


def test_notebooks(read):
    cells = [{"cell_type": "code", "source": "$c$"}, {"cell_type": "markdown", "source": ["a\n", "$x<1$"]}]
    (formula,) = (b for b in read("n.ipynb", json.dumps({"cells": cells})).blocks if isinstance(b, Formula))
    assert (formula.place.cell, formula.place.line) == (2, 2)
    with pytest.raises(InputError, match="not valid JSON"):
        read("n.ipynb", "{")
