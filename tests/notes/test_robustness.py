"""What must change no verdict, and what must cost no more than its own piece. All draws are seeded."""

import json
import random
import re
from pathlib import Path

import pytest

from symbounds.documents import read_document
from symbounds.notes import check_document
from symbounds.notes.judging import judge
from symbounds.notes.reading import read
from symbounds.notes.reading.discourse import Discourse

NOTES = {
    r"Let $u > 0$. Then $$\log u \le u - 1$$": ["proved"],
    r"Let $u > 0$. Then $$\log u \ge u - 1$$": ["refuted"],
    r"Let $0 \le u \le 1$. Then $$u^3 \le u^2 \le u/2$$": ["proved", "refuted"],
    r"Let $u > 1$. It is known that $$c \le u$$ Hence $$2c \le 2u$$": ["needs-context", "conditional"],
}
TEXTS = [json.loads(line)["input"] for line in Path(__file__).with_name("traps.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("note", NOTES)
def test_harmless_changes(verdicts, note):
    draw, wanted = random.Random(note), NOTES[note]
    sums = "".join(f"We have $${k} + {k} = {2 * k}.$$\n\n" for k in draw.sample(range(50), 5))
    assert verdicts(note) == wanted
    assert verdicts(f"{sums}# Another topic\n\n{note}")[5:] == wanted
    assert verdicts(re.sub(r"\bu\b|(?<=2)u", draw.choice("svwz"), note)) == wanted
    assert verdicts(note.replace("$.", f"$ be a {draw.choice(['number', 'constant', 'scalar'])}.", 1)) == wanted


@pytest.mark.parametrize("note", NOTES)
def test_the_format_changes_nothing(verdicts, tmp_path, note):
    cell = {"cell_type": "markdown", "metadata": {}, "source": note.replace("$$", "\n$$\n")}
    notebook = tmp_path / "note.ipynb"
    notebook.write_text(json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}))
    assert [step.verdict for step in check_document(read_document(notebook)).steps] == NOTES[note]
    assert verdicts(re.sub(r"\$\$(.*?)\$\$", r"\\[\1\\]", note), "note.tex") == NOTES[note]


@pytest.mark.parametrize("seed", range(4))
def test_cut_and_spliced_notes(document, seed):
    draw = random.Random(seed)
    for turn in range(50):
        pieces = (text[slice(*sorted(draw.sample(range(len(text)), 2)))] for text in draw.sample(TEXTS, 4))
        text = draw.choice(TEXTS) + "".join(pieces)
        note = document(text, draw.choice(["note.md", "note.tex"]))
        warnings = read(note).remarks if turn else check_document(note).warnings
        assert not [each.message for each in warnings if each.kind == "internal-error"], text


@pytest.mark.parametrize(("owner", "name"), [(Discourse, "sentence"), (judge, "decide")])
def test_a_fault_costs_only_its_piece(check, monkeypatch, owner, name):
    working, faults = getattr(owner, name), [ZeroDivisionError("planted")]

    def failing_once(*args):
        if faults:
            raise faults.pop()
        return working(*args)

    monkeypatch.setattr(owner, name, failing_once)
    findings = check(r"Thus $$1 \le 2.$$ Thus $$3 \le 4.$$")
    assert [step.verdict for step in findings.steps].count("proved") == 1
    assert [warning.kind for warning in findings.warnings] == ["internal-error"]
