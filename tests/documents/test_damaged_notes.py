"""However a note is cut and spliced, reading it raises nothing, its blocks nest properly, and it makes a page."""

import json
import re

import pytest
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from symbounds.documents.blocks import Begin, End, ItemBegin, ItemEnd
from symbounds.report.page import page
from symbounds.report.summary import Report

LATEX = r"""\documentclass{beamer}\usepackage{physics,commath}\newif\ifdraft\excludecomment{old}
\newcommand<>{\hl}[2][a]{\alert#3{#1#2}}\def\pair(#1,#2){#1+#2}\let\D\dv\DeclarePairedDelimiterX\ip[2]{(}{)}{#1,#2}
\NewDocumentCommand\E{s e{_} o m}{\IfValueTF{#2}{E_#2}{E}[#4]}\newtheorem{lem}{Lemma}\NewEnviron{eq}{\[\BODY\]}
\foreach\x in {A,...,C}{\expandafter\def\csname c\x\endcsname{\x}}\edef\n{2}
\begin{document}\section{One}\appendix\cref{a,e}\hyperref[a]{\emph{\"o}}
\input{part}\import{./}{part} % symbounds: assume x > 0
\begin{lem}<2>[Small]\label{a}\begin{itemize}\item<1->[(i)] $\pdv[order={2,1}]{f}{x,y}_0 \le \num{1e-3}$
\item \only<1>{$a$}\only<+->{b} \end{itemize}\end{lem}\textbf{Proof.} \ifcase\n a\or b\else c\fi\unless\ifdraft

\begin{align}\qty(\pair(a,b)) &\le \mqty(a&(b)) \label{e}\\[1ex] \intertext{\ref{a}}
&= \tag{$*$}\eval(x|_0^1\sin[2](x)\kern2pt\end{align}\fi\qed
\iflong $$\colorbox{red}{$a$}$$ \else \begin{eq}\E_p{\hl<2>{x}}\end{eq}\fi\begin{old}\verb|$|\end{old}\end{document}"""
MARKDOWN = r"""---
macros: {R: "\\mathbb{R}"}
---
# Lemma 1. <!-- symbounds: skip --> %% aside %%
% a comment

1. **Theorem 2.** It costs 5$ if $x \in \R$, see @eq-a and {math}`a<b`.
   - *Proof.* \[ a \le b \] ∎

> $$\newcommand{\sq}[1]{#1^2} \sq{a\_1} &lt; b$$ {#eq-a}

::: {#thm-a name="Small"}
## Title
\begin{align} a &= b \\\ \end{align}
:::
:::{math} a
:::
```{tip}
{{< include part.tex >}} <script>x</script>
```
"""


def pieces(note):
    return st.tuples(st.integers(0, len(note)), st.integers(0, 300)).map(lambda cut: note[cut[0] :][: cut[1]])


SPLICED = st.lists(pieces(LATEX) | pieces(MARKDOWN) | st.sampled_from([LATEX, MARKDOWN]), max_size=6)


def notebook(text):
    return json.dumps({"cells": [{"cell_type": "markdown", "source": half} for half in (text[:200], text[200:])]})


@pytest.mark.parametrize(("name", "saved"), [("n.tex", str), ("n.md", str), ("n.ipynb", notebook)])
@seed(0)
@settings(max_examples=150, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(parts=SPLICED)
def test_cut_and_spliced_notes(read, name, saved, parts):
    read("part.tex", "$p$")
    opened = []
    for block in read(name, saved("".join(parts))).blocks:
        if isinstance(block, Begin | ItemBegin):
            opened.append(End if isinstance(block, Begin) else ItemEnd)
        elif isinstance(block, End | ItemEnd):
            assert isinstance(block, opened.pop())
    assert not opened


@pytest.mark.parametrize("name", ["n.tex", "n.md"])
@seed(0)
@settings(max_examples=25, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(parts=SPLICED)
def test_they_make_pages_whose_links_lead_somewhere(read, name, parts):
    written = page(Report(documents=(read(name, "".join(parts)),)))
    assert set(re.findall('href="#([^"]*)"', written)) <= set(re.findall(' id="([^"]*)"', written))
