import pytest

from symbounds.documents.blocks import Begin, End, Formula, ItemBegin, ItemEnd
from symbounds.documents.stream import spell


def shape(document):
    marks = {
        Begin: lambda block: block.name + "{",
        End: lambda block: "}",
        ItemBegin: lambda block: block.label + "[",
        ItemEnd: lambda block: "]",
        Formula: lambda block: spell(block.tokens),
    }
    return " ".join(marks[type(block)](block) for block in document.blocks if type(block) in marks)


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("n.md", "**Lemma 3.1.** $a$", ("theorem", "lemma", "3.1")),
        ("n.md", "## Problem 2 (easy)", ("other", "exercise", "2")),
        ("n.md", "**Answer:** $a$", ("proof", "solution", "")),
        ("n.md", "**Proof of Lemma 2.** $a$", ("proof", "proof", "")),
        ("n.md", "::: {#cor-a}\n$a$\n:::", ("theorem", "corollary", "")),
        ("n.tex", r"\newtheorem{sa}{Standing Assumption}\begin{sa}\end{sa}", ("assumption", "assumption", "")),
        ("n.tex", r"\begin{asmp}\end{asmp}", ("assumption", "assumption", "")),
        ("n.tex", r"\newtheorem{nb}{Note}\begin{nb}\end{nb}", ("other", "remark", "")),
        ("n.tex", r"\begin{customthm}{A.2}\end{customthm}", ("theorem", "theorem", "A.2")),
    ],
)
def test_a_statement_has_a_noun_and_a_number(read, name, text, expected):
    assert [(b.kind, b.name, b.number) for b in read(name, text).blocks if isinstance(b, Begin)] == [expected]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (r"\begin{a}\item[(i)] $a$ \begin{a}\item $b$\end{a} $c$ \item $d$\end{a} $e$", "(i)[ a [ b ] c ] [ d ] e"),
        (r"\begin{lemma}\begin{a}\item $a$\end{lemma} $b$", "lemma{ [ a ] } b"),
        (r"\begin{a}\item\begin{proof}$a$\end{proof} $b$ \item[If $c$]\end{a}", "[ proof{ a } b ] If $c$[ c ]"),
        (r"\begin{questions}\question[5] $a$\begin{parts}\part $b$\part $c$", "exercise{ [ a [ b ] [ c ] ] }"),
    ],
)
def test_items_in_latex(read, text, expected):
    assert shape(read("n.tex", text)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("1. $a$\n   - $b$\n\n   Then $c$\n2. $d$\n\nThen $e$", "1[ a [ b ] c ] 2[ d ] e"),
        ("- Then\n\n$$a$$\n\nwhere $b$\n# Next\n$c$", "[ a b ] c"),
        ("**Lemma.** Both:\n- $a$\n- $b$\n**Proof.** $c$", "lemma{ [ a ] [ b ] } proof{ c }"),
        ("**Lemma.** Both:\n- $a$\n- $b$ hold.\n\nWe go on to $c$", "lemma{ [ a ] [ b ] } c"),
        ("**Lemma.** $a$\n- **Proof.** $b$\n- $c$", "lemma{ a } [ proof{ b } ] [ c ]"),
    ],
)
def test_items_in_markdown(read, text, expected):
    assert shape(read("n.md", text)) == expected
