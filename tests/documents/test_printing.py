"""A note keeps how it is printed, beside the words that are read."""

import re
import shutil
import subprocess

import pytest

from symbounds.documents.blocks import Begin, Formula, ItemBegin, Prose, Run

BODY = r"""
\section{One}\label{s1} \begin{lemma}\label{l1} \begin{equation} a \label{e1} \end{equation} \label{l1-late} \end{lemma}
\section*{Unnumbered} \subsection{Sub}\label{s2} \begin{theorem}[Name]\label{t1} x \end{theorem}
\begin{note} x \end{note} \begin{assumption}\label{a1} x \end{assumption}
\begin{align} a &= b \nonumber \\ &= c \label{e2} \\[2mm] &= d \tag{T}\label{e3} \\ &= e \label{e4} \end{align}
\begin{align*} a \\ b \end{align*} \[ a \] \begin{multline} a \\ b \label{e5} \end{multline}
\begin{equation}\label{e6} \begin{split} a &= b \\ &= c \end{split} \end{equation}
\begin{subequations}\label{e7} \begin{gather} \begin{matrix} a \\ b \end{matrix} \\ c \label{e8} \end{gather}
\end{subequations} \begin{figure} \caption{x}\label{f1} \end{figure}
\begin{enumerate} \item x \item[(own)] x \item\label{i1} x \end{enumerate}
\setcounter{section}{6} \section{Two\label{s3}} \subsection{Sub} \subsubsection{Subsub}\label{s4}
\begin{lemma}\label{l2} x \end{lemma}
\appendix \section{Last}\label{s5} \begin{lemma}\label{l3} \begin{equation} a \label{e9} \end{equation} \end{lemma}
"""
THEOREMS = r"\newtheorem{lemma}[theorem]{Lemma} \newtheorem*{note}{Note} \newtheorem{assumption}{Assumption}"


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
@pytest.mark.parametrize(
    ("kind", "preamble", "opening"),
    [
        ("article", r"\newtheorem{theorem}{Theorem}", ""),
        ("article", r"\newtheorem{theorem}{Theorem}[section] \numberwithin{equation}{section}", ""),
        ("article", r"\newtheorem{theorem}{Theorem} \renewcommand{\theequation}{\thesection-\roman{equation}}", ""),
        ("report", r"\newtheorem{theorem}{Theorem}[chapter] \setcounter{chapter}{2}", r"\chapter{First}"),
    ],
)
def test_numbers_are_those_of_pdflatex(read, tmp_path, kind, preamble, opening):
    body = BODY.replace(r"\appendix", r"\appendix \chapter{More}") if opening else BODY
    head = rf"\documentclass{{{kind}}} \usepackage{{amsmath, amsthm}} {preamble} {THEOREMS}"
    document = read("n.tex", rf"{head} \begin{{document}} {opening} {body} \end{{document}}")
    subprocess.run(["pdflatex", "-draftmode", "-halt-on-error", "n"], cwd=tmp_path, capture_output=True, check=True)
    printed = dict(re.findall(r"\\newlabel\{([^}]*)\}\{\{+([^}]*)\}", (tmp_path / "n.aux").read_text()))
    assert len(printed) == 22
    assert {label: target.number.strip("()") for label, target in document.targets.items()} == printed


def test_a_statement_has_the_caption_that_its_author_declared(read):
    text = r"""\newtheorem{lem}{Lemme} \declaretheorem[name=Corollary, sibling=lem]{cor}
        \begin{lem}\end{lem} \begin{cor}\end{cor} \begin{proof}\end{proof} \begin{remark*}\end{remark*}"""
    captions = [block.caption for block in read("n.tex", text).blocks if isinstance(block, Begin)]
    assert captions == ["Lemme 1", "Corollary 2", "Proof", "Remark"]


def test_markdown_numbers_only_what_has_a_label_or_a_tag(read):
    text = "$x$\n\n$$a$$\n\n$$b$$ {#eq-b}\n\n\\begin{align} c \\\\ d \\label{d} \\end{align}\n\n$$e \\tag{7.1}$$"
    numbers = [block.numbers for block in read("n.md", text).blocks if isinstance(block, Formula)]
    assert numbers == [(), ("",), ("(1)",), ("", "(2)"), ("(7.1)",)]


@pytest.mark.parametrize(
    ("name", "text", "marks"),
    [
        ("n.tex", r"\begin{enumerate}\item\begin{enumerate}\item\item\end{enumerate}\item", "1. (a) (b) 2."),
        ("n.tex", r"\begin{enumerate}[(i)]\item\item\end{enumerate}\begin{itemize}\item\item[+]", "(i) (ii) • +"),
        ("n.tex", r"\begin{enumerate}[label=\textbf{(A\arabic*)}, noitemsep]\item\item", "(A1) (A2)"),
        ("n.tex", r"\begin{enumerate}\item\end{enumerate}\begin{enumerate}[resume]\item", "1. 2."),
        ("n.md", "1. a\n1. b\n   - c\n1. d\n\nWords.\n\n1. e\n5. f", "1. 2. • 3. 1. 5."),
    ],
)
def test_items_have_their_marks(read, name, text, marks):
    assert [block.mark for block in read(name, text).blocks if isinstance(block, ItemBegin)] == marks.split()


@pytest.mark.parametrize(
    ("name", "text", "printed", "plain"),
    [
        ("n.tex", r"H\"older, pp.~1--2", "Hölder, pp. 1\N{EN DASH}2", "Holder, pp. 1--2"),
        ("n.tex", r"``a\textbackslash{}b''", "“a\\b”", "``ab''"),
        ("n.tex", r"a \emph{b \textbf{c} d} e", "a <emphasis b ><strong c><emphasis  d> e", "a b c d e"),
        ("n.tex", r"See \hyperref[sec:a]{this}.", "See this.", "See this."),
        ("n.tex", r"a\lstinputlisting[language=C]{f.c}\lstset{tabsize=2} \lstinline[x=y]|z|b", "a b", "a b"),
        ("n.md", "a **b**, *c* `d--e` f", "a <strong b>, <emphasis c> <code d--e> f", "a b, c f"),
    ],
)
def test_words_are_printed_with_their_look_and_read_without(read, name, text, printed, plain):
    document = read(name, text)
    runs = (run for run in document.printed if isinstance(run, Run))
    assert "".join(f"<{run.look.style} {run.text}>" if run.look.style else run.text for run in runs) == printed
    assert "".join(block.text for block in document.blocks if isinstance(block, Prose)) == plain


def test_counters_that_refer_to_each_other_end(read):
    text = r"""\newtheorem{a}[b]{Lemma} \newtheorem{b}[a]{Lemma} \numberwithin{equation}{equation}
        \def\thesection{\thesection.} \section{x} \begin{a} \begin{equation} x \end{equation} \end{a}"""
    assert [block.name for block in read("n.tex", text).blocks if isinstance(block, Begin)] == ["lemma"]
