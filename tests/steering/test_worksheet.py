"""`symbounds read NOTE`, and adding to the file that it writes."""

import re
import tomllib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from symbounds.api.checking import check_files
from symbounds.asking.questions import open_questions
from symbounds.asking.sections import parts_of
from symbounds.asking.storing import add_tables, open_note
from symbounds.asking.surveys import survey
from symbounds.asking.worksheet import as_table
from symbounds.cli import main
from symbounds.errors import InputError
from symbounds.notes.steering.tables import tables_in

NOTE = r"""The zorbs cancel: $$z + w^2 = 2y.$$

Also $$\binom{n}{k}_q \le n + 1.$$
And $$\binom{n}{k}_q \le 2k.$$
"""
DEFINE = "[[define]]\nformula = 'y = z/2 + w^2/2'\nquote = 'The zorbs cancel'"


def reading(path):
    return Path(f"{path}.reading.toml")


def questions(path):
    found = survey(open_note(path), "")
    return open_questions(found.report.steps, found.quoter)


def test_a_starting_file_has_symbols_and_questions_and_changes_no_verdict(note):
    path = note(NOTE + "\nLet $u \\in \\mathbb{R}^d$. Then $$\\|u\\|^2 \\ge 0.$$")
    before = [step.verdict for step in check_files(path).steps]
    assert main(["read", str(path)]) == 0
    text = reading(path).read_text()
    assert tomllib.loads(text) == {"version": 1}
    assert "vector of size d: u" in text and re.search(r"number \(guessed\): .*\bw\b", text)
    assert "#> 1. (2 steps) What does" in text
    assert [step.verdict for step in check_files(path).steps] == before


@pytest.mark.parametrize(
    ("text", "words", "key", "worth"),
    [
        (NOTE, "mean?", "formula", 2),
        (
            "Suppose that $z$ and $w$ are frumious. So $$z w = z + w$$\nand $$z^2 w = z + 2w.$$",
            "line 1 assume",
            "quote",
            2,
        ),
        ("It is so: $$s - L s^2/2 \\ge s/2.$$", "would be enough", "fact", 1),
        ("We have $$z + w \\le y^2.$$ Hence $$z + w \\le y^2 + 1.$$", "Nothing relates", "fact", 2),
        ("We have $$z \\le 1) + 2.$$", "not read", "restate", 1),
    ],
)
def test_each_lack_has_its_question(note, text, words, key, worth):
    first = questions(note(text))[0]
    assert words in first.words and key in first.tables[0][1] and first.worth == worth


@pytest.mark.parametrize("name", ["n.md", "n.tex"])
def test_each_anchor_reaches_its_own_link_and_no_other(note, name):
    text = "So $$a + b = c' + d = 0 \\le f'(x)$$ and $$e + g = 0 \\le f'(x)$$ and then $$e + g = 0.$$"
    path = note(text, name=name)
    found = survey(open_note(path), "")
    assert len(found.report.steps) == 6
    for at, step in enumerate(found.report.steps):
        note(text, as_table("step", {**found.quoter.link(step), "cite": "it"}), name=name)
        assert [number for number, each in enumerate(check_files(path).steps) if each.is_waived] == [at]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_reading_again_rewrites_only_its_own_comments(note, ending):
    path = note(NOTE)
    own = f"# Mine.\n#> Mine too.\nversion = 1\n{DEFINE}  # so\n".replace("\n", ending).encode()
    reading(path).write_bytes(own)
    reading(path).chmod(0o640)
    main(["read", str(path)])
    once = reading(path).read_bytes()
    assert once.startswith(own) and b"z+w" not in once
    main(["read", str(path)])
    assert reading(path).read_bytes() == once and reading(path).stat().st_mode & 0o777 == 0o640


def test_a_table_that_is_filled_in_among_the_comments_stays(note):
    path = note("It is the usual bracket: $$\\binom{n}{k}_q \\le n^2 + 1.$$")
    main(["read", str(path)])
    text = re.sub(r"#> (\[\[|\w+ = )", r"\1", reading(path).read_text())
    reading(path).write_text(text.replace("= ...'", "= 2n'").replace("'...'", "'the usual bracket'"))
    main(["read", str(path)])
    assert "= 2n" in reading(path).read_text() and "#> 1." not in reading(path).read_text()
    assert [step.verdict for step in check_files(path).steps] == ["proved"]


@pytest.mark.parametrize(
    "content", [b"version = 1\n[[step\n", b"version = 7\n", b"version = 1\r\r", "version = 1\n".encode("utf-16")]
)
def test_a_file_that_cannot_be_added_to_is_left_alone(note, capsys, content):
    path = note(NOTE)
    reading(path).write_bytes(content)
    assert main(["read", str(path)]) == 2
    assert "n.md.reading.toml" in capsys.readouterr().err and reading(path).read_bytes() == content


def add_entries(path, text):
    """Returns the tables that are refused."""
    return add_tables(open_note(path), tables_in(text))[1]


def test_nothing_is_written_through_a_link(note, tmp_path):
    path, other = note(NOTE), tmp_path / "other.toml"
    other.write_text("")
    reading(path).symlink_to(other)
    with pytest.raises(InputError, match="is a link"):
        add_entries(path, DEFINE)
    assert not other.read_text()


@pytest.mark.parametrize("name", ["missing.md", "proof.py", "."])
def test_it_takes_only_a_note(tmp_path, capsys, name):
    (tmp_path / "proof.py").write_text("")
    assert main(["read", str(tmp_path / name)]) == 2
    assert capsys.readouterr().err.startswith("error: ") and not list(tmp_path.glob("*.toml"))


def test_good_tables_are_added_once_and_the_others_refused(note):
    path = note(NOTE)
    bad = "[[assume]]\nfact = 'n > 0'\nquote = 'the author's words'\n[[lemma]]\n[[step]]\nat = 'nowhere'\ncite = 'it'"
    for _ in range(2):
        refused = add_entries(path, f"# Why.\n{DEFINE}\n{bad}")
        assert [table.line for table, _ in refused] == [5, 8, 9]
        assert reading(path).read_text() == f"version = 1\n\n# Why.\n{DEFINE}\n"


def test_complete_waits_for_a_hypothesis_that_was_refused(note):
    path, complete = note(NOTE), "[[step]]\nat = '= 2y'\ncomplete = true\n"
    refused = add_entries(path, complete + DEFINE.replace("cancel", "vanish"))
    assert ["held back" in reason for _, reason in refused] == [True, False]
    assert not reading(path).exists()
    assert len(add_entries(path, complete + "[[assume]]\nfact = 'n > 0'\nquote = 'nowhere'")) == 1


def test_writers_do_not_lose_each_others_tables(note):
    path = note(NOTE)
    with ThreadPoolExecutor(4) as pool:
        assert not any(pool.map(lambda bound: add_entries(path, f"[[assume]]\nfact = 'z > {bound}'"), range(8)))
    assert len(tomllib.loads(reading(path).read_text())["assume"]) == 8


def test_a_long_note_is_cut_at_its_headings(note):
    text = "".join(f"# Section {number}\n\n" + "Some words.\n\n" * 5 for number in range(6))
    parts = parts_of(open_note(note(text)), size=200)
    assert [part.lines[0][1] for part in parts] == ["# Section 0", "# Section 2", "# Section 4"]
    assert "\n".join(line for part in parts for _, line in part.lines).strip() == text.strip()
