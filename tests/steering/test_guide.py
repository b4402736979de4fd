"""The guide says only what the reader really accepts."""

import re

import pytest

from symbounds.api.checking import check_files
from symbounds.asking.guide import guide
from symbounds.asking.storing import add_tables, open_note
from symbounds.asking.worksheet import as_table
from symbounds.notes.steering.schema import TABLES
from symbounds.notes.steering.tables import tables_in


def block(language):
    return re.search(rf"```{language}\n(.*?)```", guide(), re.DOTALL)[1]


def examples(kind):
    cell = re.search(rf"(?m)^\| `\[\[{kind}\]\]` \|.*?\| (.*) \|$", guide())[1]
    keys = list(TABLES[kind])
    return [as_table(kind, dict(zip(keys, re.findall("`(.*?)`", each), strict=False))) for each in cell.split("; ")]


def test_its_example_is_refuted_and_proved_and_neither_without_the_reading(tmp_path):
    note = tmp_path / "n.md"
    note.write_text(block("markdown"))
    assert [step.verdict for step in check_files(note).steps] == ["needs-context", "needs-context"]
    (tmp_path / "n.md.reading.toml").write_text(block("toml"))
    report = check_files(note)
    assert [step.verdict for step in report.steps] == ["refuted", "proved"]
    assert not report.warnings


@pytest.mark.parametrize("table", [*examples("symbol"), *examples("assume"), *examples("define")])
def test_each_phrase_in_it_is_understood(tmp_path, table):
    note = tmp_path / "n.md"
    note.write_text("Then $$u \\le v + 1.$$\n")
    assert add_tables(open_note(note), tables_in(table))[1] == []
    assert table in (tmp_path / "n.md.reading.toml").read_text()


def test_it_names_every_key():
    assert [key for keys in TABLES.values() for key in keys if f"`{key}" not in guide()] == []
