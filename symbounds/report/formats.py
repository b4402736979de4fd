"""Reports for programs: JSON, GitHub's annotations, and one line for each finding.

>>> as_lines(Report(warnings=(Remark(Place("a.md", 3, 1), "unclosed", "$$ is missing"),)))
['a.md:3:1: warning[unclosed]: $$ is missing']
"""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from symbounds.check.explain import explained_all
from symbounds.check.findings import Remark, Step
from symbounds.check.outcome import Line
from symbounds.check.records import stands
from symbounds.report.evidence import headline, hypotheses, proof_lines, witness_of
from symbounds.report.proofs import spelt
from symbounds.report.summary import Report
from symbounds.report.terminal import printable
from symbounds.syntax.tokens import Place
from symbounds.syntax.write_plain import write_plain

_IN_MESSAGE = str.maketrans({"%": "%25"})
_IN_PROPERTY = str.maketrans({"%": "%25", ":": "%3A", ",": "%2C"})


def as_json(report: Report, proofs: bool = False) -> str:
    """`proofs` adds each step's proof in words, which takes a search of its own, and the kernel's trace."""
    steps = [_step(step) for step in report.steps]
    if proofs:
        for written, step, lines in zip(steps, report.steps, explained_all(report.steps), strict=True):
            written |= {"proof": [_line(line) for line in lines], "trace": _trace(step)}
    content = {
        "steps": steps,
        "warnings": [_remark(warning) for warning in report.warnings],
        "errors": [_remark(error) for error in report.errors],
        "theorems": [
            {"file": each.place.file, "line": each.place.line, "title": each.title, "standing": each.support}
            | {"message": each.message}
            for each in report.standings
        ],
        "programs": report.programs,
        "counts": report.counts,
        "waived": report.waived,
    }
    return json.dumps(content, indent=1)


def as_lines(report: Report, strict: bool = False) -> list[str]:
    return [
        printable(f"{place.file}:{place.line}:{place.column}: {severity}[{kind}]: {message}")
        for severity, kind, place, message in _diagnostics(report, strict)
    ]


def as_github(report: Report, strict: bool = False) -> list[str]:
    lines = []
    for severity, kind, place, message in _diagnostics(report, strict):
        position = "" if place.cell else f",line={place.line},col={place.column}"
        properties = f"file={_in_repository(place.file).translate(_IN_PROPERTY)}{position},title={kind}"
        lines.append(printable(f"::{severity} {properties}::{message.translate(_IN_MESSAGE)}"))
    return lines


def _in_repository(file: str) -> str:
    """GitHub finds a file only by its path from the top of the repository."""
    path = Path(os.path.realpath(file))
    top = next((folder for folder in path.parents if os.path.exists(folder / ".git")), None)
    return path.relative_to(top).as_posix() if top else file


def _diagnostics(report: Report, strict: bool) -> Iterator[tuple[str, str, Place, str]]:
    found = [("error", str(step.verdict), step.place, headline(step)) for step in report.failures(strict)]
    found += [(report.severity(it, strict), it.kind, it.place, it.message) for it in report.warnings]
    found += [("error", it.kind, it.place, it.message) for it in report.errors]
    found += [
        ("notice", "waived" if step.is_waived else str(step.verdict), step.place, f"rests on {'; '.join(step.entries)}")
        for step in report.steps
        if step.entries and stands(step.verdict)
    ]
    for severity, kind, place, message in found:
        yield severity, kind, place, f"cell {place.cell}, line {place.line}: {message}" if place.cell else message


def _place(place: Place) -> dict[str, object]:
    cell = {} if place.cell is None else {"cell": place.cell}
    return {"file": place.file, **cell, "line": place.line, "column": place.column}


def _remark(remark: Remark) -> dict[str, object]:
    return {**_place(remark.place), "kind": remark.kind, "message": remark.message}


def _line(line: Line) -> dict[str, object]:
    return {
        "depth": line.depth,
        "number": line.number or None,
        "opening": spelt(line.opening, write_plain),
        "statement": write_plain(line.statement) if line.statement else None,
        "reason": spelt(line.reason, write_plain),
    }


def _trace(step: Step) -> list[dict[str, object]]:
    return [dict(zip(("depth", "statement", "reason"), line, strict=True)) for line in proof_lines(step)]


def _step(step: Step) -> dict[str, object]:
    witness = witness_of(step)
    return {
        **_place(step.place),
        "first_line": min(step.start.line, step.place.line),
        "last_line": max(step.end.line, step.place.line),
        "verdict": step.verdict,
        "message": step.message,
        "source": step.source,
        "reading": write_plain(step.reading) if step.reading else None,
        "hypotheses": list(map(write_plain, hypotheses(step.outcome))) if step.outcome else [],
        "counterexample": witness and {write_plain(name): write_plain(value) for name, value in witness.values},
        "model": witness and witness.model,
        "sides": witness and witness.sides,
        "marked": step.marked and {**_place(step.marked.first), "text": step.marked.text},
        "rests_on": step.rests_on,
        "repairs": [asdict(repair) for repair in step.repairs],
        "missing": step.missing,
        "entries": step.entries,
        "waived": step.is_waived,
        "paste": step.paste,
        "theorem": step.theorem,
        "reason": step.reason,
    }
