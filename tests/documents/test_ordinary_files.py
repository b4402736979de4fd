import json
import os

import pytest

from symbounds.api.checking import check_files, gather
from symbounds.check.findings import NOT_ALL_READ
from symbounds.documents.blocks import Directive, Formula
from symbounds.documents.stream import spell
from symbounds.report.page import page


def formulas(blocks):
    return " ".join(spell(block.tokens).replace(" ", "") for block in blocks if isinstance(block, Formula))


@pytest.mark.parametrize(
    ("encoding", "words"),
    [
        ("latin-1", "Démontrons l'inégalité élémentaire, déjà vérifiée à l'étape précédente:"),
        ("shift_jis", "次の不等式が成り立つことを示す。ここで、表の値は正である。"),
        ("euc_jp", "次の不等式が成り立つことを示す。ここで、表の値は正である。"),
        ("utf-16", "Hölder ≤"),
        ("utf-8", "≤"),
        ("utf-8", "≤ \beta"),
        ("utf-8", "a" * 300_000 + " é"),
        ("ascii", "see~{one~} and a+AGE-b"),
    ],
    ids=lambda value: value[:9],
)
def test_encodings(read, encoding, words):
    prose, formula, _ = read("n.md", f"{words} $x<1$".encode(encoding)).blocks
    assert (prose.text.strip(), formulas([formula])) == (words, "x<1")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("n.tex", r"\begin{document}$a$\end{document} $h$ \input{gone} \end{document}"),
        ("n.tex", r"\unless\iftrue $h$ \else $a$ \fi"),
        ("n.tex", r"\ifcase 1 $h$ \or $a$ \or $h$ \else $h$ \fi"),
        ("n.tex", r"\def\n{7}\ifcase\n $h$ \or $h$ \else $a$ \fi"),
        ("n.tex", r"\iffalse \ifdraft $h$ \fi \newif\ifx $h$ \fi $a$"),
        ("n.tex", r"\excludecomment{solution}\begin{solution}$h$\end{solution}$a$"),
        ("n.tex", r"\NewEnviron{hide}{}\begin{hide}$h$\end{hide}$a$"),
        ("n.md", "%% $h$ %% $a$ %% $h$ %%\n%%\n$$h$$\n\n$h$\n%%"),
        ("n.md", "% $h$\n5% of $a$"),
        ("n.md", ":::{code-cell}\n$h$\n:::\n$a$"),
        ("n.md", "---\n# a comment\ntitle: $h$\n---\n$a$"),
    ],
)
def test_hidden_text_is_not_read(read, name, text):
    document = read(name, text)
    assert (formulas(document.blocks), document.troubles) == ("a", ())


@pytest.mark.parametrize(
    ("name", "text"),
    [
        *(("n.md", f"```{{{name}}} Title\n$a$\n```\n$b$") for name in ("tip", "warning", "dropdown", "tab-item")),
        ("n.md", ":::{math}\n:label: one\na\n:::\n{math}`b`"),
        ("n.md", "{% math %}a{% endmath %} and {% katex display %}b{% endkatex %}"),
        ("n.md", "::::{note}\n:::{math} a\n:::\n::::\n$b$"),
        ("n.md", "```{include} part.tex\n```\n$b$"),
        ("n.md", "It costs 5$. Then $a$ and $b$."),
        ("n.md", "It costs 5 $ if $a$, or $5:\n$$b$$"),
        ("n.md", "---\n# Title\n\nNote: $a$\n\n---\n$b$"),
        ("n.tex", r"\iflong $a$ \else $b$ \fi"),
        ("n.tex", r"$\iflong a \else h \fi$ \only<1>{$b$}\only<2>{words}"),
        ("n.tex", r"\subfile{sub} $b$"),
        ("n.ipynb", json.dumps({"cells": [{"cell_type": "code", "source": ["%%latex\n", "$a$ \\[b\\,\\]"]}]})),
    ],
)
def test_printed_mathematics_is_read(read, name, text):
    read("part.tex", "$a$")
    read("sub.tex", r"\documentclass[n]{subfiles}\begin{document}$a$\end{document}$h$")
    document = read(name, text)
    assert (formulas(document.blocks).removesuffix("\\,"), document.troubles) == ("a b", ())


def test_an_imported_file_includes_from_its_own_folder(read):
    for name, text in {"part.tex": "$h$", "one/part.tex": "$a$", "one/all.tex": r"\input{part}"}.items():
        read(name, text)
    assert formulas(read("n.tex", r"\documentclass{book}\import{one/}{all}").blocks) == "a"


def test_a_comment_of_any_kind_steers(read):
    blocks = read("n.md", "% symbounds: assume a > 0\n%% symbounds: skip %%").blocks
    assert [block.command for block in blocks if isinstance(block, Directive)] == ["assume", "skip"]


def test_a_preamble_steers(read):
    blocks = read("n.tex", "$h$ % symbounds: assume a > 0\n\\begin{document}").blocks
    assert [type(block) for block in blocks] == [Directive]


def test_a_chapter_is_read_within_its_parent(read):
    book = r"\documentclass{book}\begin{document}Let $p$. \input{gone}\include{one}\include{two}\include{three}"
    for name, text in {"main.tex": book, "one.tex": r"$a$ \[", "three.tex": "$h$", "part.tex": "$c$"}.items():
        read(name, text)
    document = read("two.tex", r"\section{Two} $b$ \input{part} \input{lost}")
    assert (formulas(document.blocks), formulas(document.only_reported(document.blocks))) == ("p a b c", "b c")
    assert [message.split()[0] for _, _, message in document.troubles] == ["lost"]
    assert [os.path.basename(file) for file in document.included] == ["part.tex"]


def test_the_page_shows_only_the_chapter(read, tmp_path):
    read("main.tex", r"\documentclass{book}\begin{document}Foreword. Let $x > 0$. \include{n}\end{document}")
    read("n.tex", r"Onwards. We have \[ \log(1 + x) \le x - x^2/2 \]")
    report = check_files(tmp_path / "n.tex")
    assert (len(report.alarms), "Onwards" in page(report), "Foreword" in page(report)) == (1, True, False)


def test_a_chapter_that_its_parent_leaves_out_stands_alone(read):
    read("main.tex", "\\documentclass{book}\\def\\e{y}\\begin{document}Let $p$.\n% \\input{n}\n\\end{document}")
    document = read("n.tex", r"$\e$")
    assert (formulas(document.blocks), document.reported) == ("y", None)


def test_two_chapters_are_both_reported(read, tmp_path):
    for name, text in {"main.tex": r"\documentclass{book}\input{a}\input{b}", "a.tex": "$a$", "b.tex": "$b$"}.items():
        read(name, text)
    documents = gather([tmp_path / "b.tex", tmp_path / "a.tex"]).documents
    assert [formulas(document.only_reported(document.blocks)) for document in documents] == ["b", "a"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("n.tex", r"\input{binary}"),
        ("n.md", "{{< include binary.tex >}}"),
        ("n.tex", "$$ a < b"),
        ("n.md", "$$ a < b"),
        ("n.md", "```{math}\na < b"),
        ("n.md", "$$" + "a<" * 11_000 + "b$$"),
    ],
    ids=["input", "include", "tex", "md", "fence", "long"],
)
def test_what_is_not_read_is_named(read, tmp_path, name, text):
    (tmp_path / "binary.tex").write_bytes(b"\0\1\2")
    ((_, kind, _),) = read(name, text).troubles
    assert kind in NOT_ALL_READ


def test_a_folders_generated_and_unreadable_parts(read, tmp_path, monkeypatch):
    for name in ("a.md", "build/b.md", "dist/c.md", "closed/d.md"):
        read(name, "$a$")
    scandir = os.scandir

    def refusing(path):
        if os.path.basename(path) == "closed":
            raise PermissionError(13, "Permission denied", path)
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refusing)
    inputs = gather([tmp_path])
    assert [os.path.basename(document.file) for document in inputs.documents] == ["a.md"]
    assert [(os.path.basename(error.place.file), error.kind) for error in inputs.errors] == [("closed", "unreadable")]
