"""Notes that invite a misreading. A true step raises no alarm, and a false one does not pass."""

import json
from pathlib import Path

import pytest

from symbounds.documents import read_document
from symbounds.notes import check_document

TRAPS = [json.loads(line) for line in Path(__file__).with_name("traps.jsonl").read_text("utf-8").splitlines()]


@pytest.mark.parametrize("trap", [trap for trap in TRAPS if trap["format"] != "py"], ids=lambda trap: trap["id"])
def test_no_verdict_is_wrong(tmp_path, trap):
    note = tmp_path / f"note.{trap['format']}"
    note.write_text(trap["input"], "utf-8")
    if "reading" in trap:
        note.with_name(f"{note.name}.reading.toml").write_text(trap["reading"], "utf-8")
    verdicts = {step.verdict for step in check_document(read_document(note), only_line=trap["line"]).steps}
    if trap["truth"] == "true":
        assert not any(verdict.is_alarm for verdict in verdicts), trap["why"]
    else:
        assert not (verdicts and verdicts <= {"proved", "given"}), trap["why"]
