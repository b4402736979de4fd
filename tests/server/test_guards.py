"""The server stays in its folder, writes only reading files, and runs nothing."""

import json
import os

import pytest

OUTSIDE = "outside the folder that the server was started in"
PRIVATE = "Let $x > 0$. A private sentence.\n\n$$ x + 31337 \\le x $$\n"
MACROS = r"\newcommand{\hidden}{31337}"
USES_MACRO = "Let $x > 0$. Then $$ x + \\hidden \\le x $$\n"
ENTRY = "[[assume]]\nfact = 'x < 5'\n"
NOTE = "Let $x > 0$. Then $$ x \\le 2x $$\n"


def whole(body):
    return f"\\documentclass{{article}}\n\\begin{{document}}\n{body}\n\\end{{document}}\n"


@pytest.fixture(scope="module", params=["unmarked", "repository"])
def server(request, tmp_path_factory, started_in):
    """Around the served folder lie files that `symbounds check` would read, as part of a repository or as macros."""
    top = tmp_path_factory.mktemp(request.param)
    (top / "served").mkdir()
    if request.param == "repository":
        (top / ".git").mkdir()
    with started_in(top / "served") as session:
        for name in ("../private.tex", "../private.md", "../served-too/private.md"):
            session.write(name, PRIVATE)
        for name in ("../macros.tex", "../macros/house.sty"):
            session.write(name, MACROS)
        session.write("../main.tex", MACROS + whole(r"\input{served/chapter}"))
        session.write("../_includes/head.html", f"$${MACROS}$$")
        (session.folder / "link.md").symlink_to(top / "private.md")
        (session.folder / "link.tex").symlink_to(top / "private.tex")
        (session.folder / "door").symlink_to(top)
        yield session


def files_around(server):
    walk = os.walk(server.folder.parent)
    paths = [os.path.join(folder, name) for folder, _, names in walk for name in names]
    return {path: (os.lstat(path).st_mtime_ns, os.lstat(path).st_size) for path in paths}


@pytest.mark.parametrize(
    "name", ["../private.md", "../absent.md", "../served-too/private.md", "link.md", "door/private.md", "{}/private.md"]
)
def test_no_tool_takes_a_note_from_outside(server, name):
    note, before = name.format(server.folder.parent), files_around(server)
    calls = {"check": {}, "explain": {"line": 3}, "try_entries": {"entries": ENTRY}, "save_entries": {"entries": ENTRY}}
    for tool, arguments in calls.items():
        assert OUTSIDE in server.refusal(tool, note=note, **arguments)
    assert files_around(server) == before


def test_a_full_path_or_a_link_that_stays_inside_is_served(server):
    note = server.write("inside/note.md", NOTE)
    (server.folder / "alias.md").symlink_to(note)
    for name in (str(server.folder / note), "alias.md"):
        assert server.ask("check", note=name)["counts"]["proved"] == 1


@pytest.mark.parametrize("target", ["../private", "link", "door/private", "{}/private"])
def test_an_include_from_outside_is_reported_and_not_read(server, target):
    text = whole(f"\\input{{{target.format(server.folder.parent)}}}\n\n{NOTE}")
    for source in ({"note": server.write("includes.tex", text)}, {"text": text, "format": "tex"}):
        answer = server.ask("check", show="all", **source)
        assert answer["counts"]["proved"] == 1 and "31337" not in json.dumps(answer)
        assert "missing-include" in [problem["kind"] for problem in answer["problems"]]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("chapter.tex", USES_MACRO),
        ("borrower.tex", "\\input{../macros}" + whole(USES_MACRO)),
        ("styled.tex", "\\usepackage{house}" + whole(USES_MACRO)),
        ("page.md", USES_MACRO),
        ("page.qmd", "{{< include ../private.md >}}\n\n" + USES_MACRO),
        ("headed.qmd", "---\ninclude-in-header: ../macros.tex\n---\n\n" + USES_MACRO),
    ],
    ids=lambda value: value if len(value) < 15 else "",
)
def test_no_macro_comes_from_outside(server, name, text):
    answer = server.ask("check", note=server.write(name, text), show="all")
    assert answer["steps"] and "31337" not in json.dumps(answer)


def test_a_project_that_is_cut_off_is_said_to_be(server):
    problems = server.ask("check", note=server.write("plain.md", NOTE)).get("problems", [])
    assert [each["kind"] for each in problems] == ["partial-project"] * (server.folder.parent / ".git").exists()


@pytest.mark.parametrize("link", ["symbounds.toml", "main.tex.reading.toml", "part.tex.reading.toml"])
def test_settings_and_readings_are_not_read_through_a_link_that_leads_out(server, link):
    server.write(f"{link}-case/part.tex", NOTE)
    note = server.write(f"{link}-case/main.tex", whole(r"\input{part}"))
    (server.folder / f"{link}-case" / link).symlink_to(server.folder.parent / "private.md")
    assert f"{link} leads {OUTSIDE}" in server.refusal("check", note=note)


def test_an_entry_cannot_quote_what_lies_outside(server):
    note = server.write("quoting.tex", whole(f"\\input{{../private}}\n\n{NOTE}"))
    saved = server.ask("save_entries", note=note, entries=ENTRY + "quote = 'A private sentence'")
    assert saved["added"] == 0 and "not in the note" in saved["refused"][0]["message"]


@pytest.mark.parametrize("target", ["../private.md", "../new.toml", "empty.md"])
def test_nothing_is_saved_through_a_link(server, target):
    server.write("empty.md", "")
    note = server.write(f"to-{os.path.basename(target)}.md", NOTE)
    (server.folder / f"{note}.reading.toml").symlink_to(target)
    before = files_around(server)
    assert f"{note}.reading.toml" in server.refusal("save_entries", note=note, entries=ENTRY)
    assert files_around(server) == before


def test_a_hard_link_keeps_its_content(server):
    note, other = server.write("hard.md", NOTE), server.folder / server.write("../other.toml", "version = 1\n")
    os.link(other, server.folder / "hard.md.reading.toml")
    assert server.ask("save_entries", note=note, entries=ENTRY)["added"] == 1
    assert other.read_text() == "version = 1\n"


def test_nothing_is_saved_beside_an_outer_link_to_an_inner_note(server):
    (server.folder.parent / "back.md").symlink_to(server.folder / server.write("home.md", NOTE))
    assert OUTSIDE in server.refusal("save_entries", note="../back.md", entries=ENTRY)
    assert not (server.folder.parent / "back.md.reading.toml").exists()


def test_no_python_is_run(server):
    program = "import symbounds\nopen('ran', 'w')\nsymbounds.Theorem('A')\n"
    name = server.write("programs/derivation.py", program)
    (server.folder / "disguised.md").symlink_to(name)
    assert "runs none" in server.refusal("check", note=name)
    assert "not a note" in server.refusal("check", note="programs")
    assert "fetch the source" in server.refusal("check", note="paper.pdf")
    assert server.ask("check", note="disguised.md")["counts"] == {}
    assert server.ask("check", text=f"```{{python}}\n{program}```")["counts"] == {}
    server.refusal("prove", claim="open('ran', 'w') <= 1")
    assert not (server.folder / "ran").exists()
