import json

import pytest

from symbounds import check_files
from symbounds.documents import read_document, sources
from symbounds.documents.blocks import Begin, Formula
from symbounds.documents.stream import spell
from symbounds.errors import InputError, LimitError

WRONG = "Let $x > 0$. Then\n\n$$\n\\log(1 + x) \\le x - x^2/2\n\\le x\n$$\n"


@pytest.fixture
def write(tmp_path):
    """Writes files in a folder whose name has a space, and returns the path of the last."""

    def write(files):
        for name, text in files.items():
            path = tmp_path / "my notes" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, "utf-8")
        return path

    return write


def formulas(document):
    return [spell(block.tokens).replace(" ", "") for block in document.blocks if isinstance(block, Formula)]


def verdicts(path):
    return [str(step.verdict) for step in check_files(path).steps]


@pytest.mark.parametrize(
    "files",
    [
        {"_config.yml": "", "_includes/head.html": r'<script>MathJax = {tex: {macros: {sq: ["#1^2", 1]}}}</script>'},
        {"mkdocs.yml": "", "js/mathjax.js": r'window.MathJax = {tex: {macros: {"\\sq": "#1^2"}}}'},
        {"_quarto.yml": "format:\n  pdf:\n    include-in-header: defs.tex\n", "defs.tex": r"\def\sq#1{#1^2}"},
    ],
    ids=["jekyll", "mkdocs", "quarto"],
)
def test_a_sites_macros(write, files):
    assert formulas(read_document(write(files | {"posts/n.md": r"$\sq{x}<1$"}))) == ["x^2<1"]


def test_quarto_includes_and_divs(write):
    note = "{{< include _part.qmd >}}\n\n::: {#thm-a}\n## Small\n\n$\\y<1$\n:::\n\n{{< include gone.qmd >}}\n"
    document = read_document(write({"_part.qmd": "$$\\newcommand{\\y}{z} a<b$$\n", "n.qmd": note}))
    assert formulas(document) == ["a<b", "z<1"]
    assert [(b.kind, b.title, b.label) for b in document.blocks if isinstance(b, Begin)] == [
        ("theorem", "Small", "thm-a")
    ]
    assert [(place.line, kind) for place, kind, _ in document.troubles] == [(9, "missing-include")]


@pytest.mark.parametrize("name", ["a", "z"])
def test_an_included_file_is_reported_once(write, name):
    main = write({f"{name}.tex": WRONG, "main.tex": rf"\documentclass{{book}}\input{{{name}}}"})
    assert [(step.place.file[-5:], step.place.line) for step in check_files(main.parent).alarms] == [(f"{name}.tex", 4)]


@pytest.mark.parametrize(
    ("files", "expected", "warnings"),
    [
        ({"macros.tex": r"\def\e{y}"}, "y<1", 0),
        ({"macros.tex": r"\def\e{y} $hidden$"}, "y<1", 1),
        ({"macros.tex": r"\input{../macros}\def\e{y}"}, "y<1", 0),
        ({"macros.tex": r"\def\e{y}", "week/LICENSE": ""}, r"\e<1", 1),
        ({"macros": r"\def\e{y}"}, r"\e<1", 1),
    ],
    ids=["macros", "text", "cycle", "marked", "not-latex"],
)
def test_a_file_above_lends_only_its_macros(write, files, expected, warnings):
    document = read_document(write(files | {"week/n.tex": r"\documentclass{book}\input{../macros}$\e<1$"}))
    assert (formulas(document), len(document.troubles)) == ([expected], warnings)


def test_a_link_does_not_lead_out_of_the_project(write):
    secret = write({"secret.tex": "$s$"})
    note = write({"week/LICENSE": "", "week/n.tex": r"\input{link}$x$"})
    note.with_name("link.tex").symlink_to(secret)
    assert formulas(read_document(note)) == ["x"]


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ("", ["refuted", "proved"]),
        ('skip = ["week/"]', []),
        ('skip = ["*.md"]', []),
        ('skip = ["week/n.md:4"]', ["given", "proved"]),
        ('skip = ["other.md", "week/n.md:1"]', ["refuted", "proved"]),
    ],
)
def test_settings_skip(write, settings, expected):
    assert verdicts(write({"symbounds.toml": settings, "week/n.md": WRONG})) == expected


def test_settings_assume(write):
    note = write({"n.md": "$$x^2 + 1 \\le x + 1 \\le 2$$"})
    assert "proved" not in verdicts(note)
    write({"symbounds.toml": 'assume = ["0 <= x <= 1"]'})
    assert verdicts(note) == ["proved", "proved"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ("assume = [", "not valid TOML"),
        pytest.param("skip = " + "1" * 5000, "not valid TOML", id="long number"),
        ("asume = []", "'asume'"),
        ('skip = "a"', "a list"),
    ],
)
def test_bad_settings_are_named(write, settings, cause):
    with pytest.raises(InputError, match=rf"symbounds\.toml: .*{cause}"):
        read_document(write({"symbounds.toml": settings, "n.md": ""}))


def notebook(text):
    return json.dumps({"cells": [{"cell_type": "markdown", "source": text}]})


@pytest.mark.parametrize(("name", "saved"), [("n.tex", str), ("n.md", str), ("n.ipynb", notebook)])
def test_verdicts_do_not_depend_on_how_a_note_is_typed(write, name, saved):
    typed = WRONG.replace("\\le", "≤").replace(" - ", " \u2212 ").replace(" ", "\xa0").replace("\n", "\r\n")
    assert verdicts(write({name: "\ufeff" + saved(typed)})) == ["refuted", "proved"]


@pytest.mark.parametrize(("name", "saved"), [("n.md", str), ("n.ipynb", notebook)])
def test_the_limit_of_size(write, name, saved):
    with pytest.raises(LimitError, match="5 MB"):
        read_document(write({name: saved("a" * (sources.MAX_TEXT_BYTES + 1))}))


def test_the_limit_of_nested_includes(write):
    files = {f"{number}.tex": rf"\input{{{number + 1}}}" for number in range(60)}
    document = read_document(write(files | {"n.tex": r"\documentclass{book}\input{0}$x$"}))
    assert formulas(document) == ["x"] and "nested 50 deep" in document.troubles[0][2]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("n.md", b"\0\1\2", "binary"),
        ("n.ipynb", b'{"cells": [3]}', "not a Jupyter notebook"),
        ("n.ipynb", b"[" * 100_000, "not a Jupyter notebook"),
    ],
    ids=["binary", "cells", "nested"],
)
def test_unreadable_files(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_document(tmp_path / name)


@pytest.mark.parametrize(
    ("name", "macros"), [("n.tex", r"\newcommand{\lr}{\eta}"), ("n.md", r"$\newcommand{\lr}{\eta}$")]
)
def test_settings_use_the_authors_macros(write, name, macros):
    note = macros + "\n\n" + r"$$\lr^2 + 1 \le \lr + 1 \le 2$$"
    assert verdicts(write({"symbounds.toml": r"assume = ['0 \le \lr \le 1']", name: note})) == ["proved", "proved"]
