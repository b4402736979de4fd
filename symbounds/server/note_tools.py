"""The tools on notes and their readings. A client is shown each function's docstring and signature."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Annotated, Literal

from mcp.server.mcpserver import Context
from pydantic import Field

from symbounds.asking import guide as guidance
from symbounds.asking.quoting import Quoter
from symbounds.asking.storing import add_tables
from symbounds.check.faults import Fault
from symbounds.check.findings import Step
from symbounds.check.records import stands
from symbounds.documents.blocks import Document
from symbounds.errors import InputError
from symbounds.notes import Progress
from symbounds.notes.steering.file import reading_path
from symbounds.server.answers import Checked, Explained, Guide, Saved, Tried
from symbounds.server.checking import report_on
from symbounds.server.folder import as_note, working_folder
from symbounds.server.jobs import in_loop
from symbounds.server.pages import LINES_OF_PROOF, STEPS, Page, PageNumber
from symbounds.server.trials import Trial, offered
from symbounds.server.wording import Wording, tally

Note = Annotated[str, Field(description="the path of a LaTeX, Markdown or notebook file, from the server's folder")]
Text = Annotated[str, Field(description="instead of `note`: prose with its formulas in $...$ or $$...$$")]
Format = Annotated[Literal["md", "tex"], Field(description="of `text`")]
Entries = Annotated[str, Field(description="TOML as in a reading file; see the tool `guide`")]
Seconds = Annotated[float, Field(gt=0, le=120, description="in seconds, for each step")]


def guide() -> Guide:
    """How to write the entries of a reading, which tell the checker what a note means. Read it before you try any."""
    return Guide(text=guidance.guide())


def check(
    context: Context,
    note: Note = "",
    text: Text = "",
    format: Format = "md",
    show: Literal["alarms", "unsettled", "all"] = "unsettled",
    timeout: Seconds = 5,
    page: PageNumber = 1,
) -> Checked:
    """Check each step of a note, with its saved reading, or of a piece of text.

    Settled steps (proved or given) are only counted, unless they rest on an entry or `show` is "all".
    """
    with _opened(note, text, format) as (document, words):
        report = report_on(document, None, timeout, _progress(context))
    unsettled = [step for step in report.steps if not stands(step.verdict) or step.entries or step.is_waived]
    shown = {"alarms": report.alarms, "unsettled": unsettled, "all": report.steps}[show]
    rows = Page(page, STEPS)
    steps = [words.brief(step) for step in rows.of(sorted(shown, key=_is_no_alarm))]
    problems = list(map(words.problem, rows.of((*report.errors, *report.warnings))))
    return Checked(**dict(tally(report)), steps=steps, problems=problems, next_page=rows.following)


def explain(
    context: Context,
    line: Annotated[int, Field(ge=1)],
    note: Note = "",
    text: Text = "",
    format: Format = "md",
    file: Annotated[str, Field(description="the step's `file`, if it has one")] = "",
    cell: Annotated[int | None, Field(description="the step's `cell`, if it has one")] = None,
    entries: Entries = "",
    timeout: Seconds = 5,
    page: PageNumber = 1,
) -> Explained:
    """Show the steps on one line in full: how each was read, its hypotheses, and its proof or counterexample.

    `entries` are tried, not saved.
    """
    with _opened(note, text, format) as (document, words):
        file, trial = file or document.file, Trial(document, entries) if entries else None
        only_line = line if file == document.file else None
        report = report_on(document, trial.reading if trial else None, timeout, _progress(context), only_line)
        quoter = Quoter(document)
    if report.errors:
        raise Fault(report.errors[0].message)
    near = [step for step in report.steps if step.place.file == file and cell in (None, step.place.cell)]
    steps = [step for step in near if step.place.line == line]
    steps = steps or [step for step in near if step.start.line <= line <= step.end.line]
    if not steps:
        raise InputError(f"there is no step on line {line}; `check` gives the `line`, `file` and `cell` of each")
    lines = Page(page, LINES_OF_PROOF)
    explanations = [words.explanation(step, quoter.link(step), lines) for step in steps]
    refused = list(map(words.refused, lines.of(trial.refusals(report) if trial else ())))
    return Explained(steps=explanations, refused=refused, next_page=lines.following)


def try_entries(
    context: Context,
    entries: Entries,
    note: Note = "",
    text: Text = "",
    format: Format = "md",
    timeout: Seconds = 5,
    page: PageNumber = 1,
) -> Tried:
    """Say which verdicts would change if these entries were added to the reading. Nothing is written."""
    with _opened(note, text, format) as (document, words):
        trial, progress = Trial(document, entries), _progress(context)
        before, after = (report_on(document, reading, timeout, progress) for reading in (None, trial.reading))
    if faults := before.errors + after.errors:
        raise Fault(faults[0].message)
    old = {(step.place, step.source): step for step in before.steps}
    changed = [
        words.brief(step, was.verdict if was else None)
        for step in sorted(after.steps, key=_is_no_alarm)
        if not (was := old.get((step.place, step.source))) or (was.verdict, was.entries) != (step.verdict, step.entries)
    ]
    rows = Page(page, STEPS)
    steps, refused = rows.of(changed), list(map(words.refused, rows.of(trial.refusals(after))))
    return Tried(before=tally(before), after=tally(after), changed=steps, refused=refused, next_page=rows.following)


def save_entries(note: Note, entries: Entries) -> Saved:
    """Add entries to the note's reading file, which every later check uses. What is there already is kept."""
    document = working_folder().read(note)
    added, refusals = add_tables(document, offered(entries))
    refused = list(map(Wording(document.file).refused, refusals))
    return Saved(file=str(reading_path(document.file)), added=len(added), refused=refused)


@contextmanager
def _opened(note: str, text: str, format: str) -> Iterator[tuple[Document, Wording]]:
    if bool(note) == bool(text):
        raise InputError("give either `note`, the path of a file, or `text`")
    if note:
        document = working_folder().read(note)
        yield document, Wording(document.file)
    else:
        with as_note(text, f"text.{format}") as document:
            yield document, Wording(document.file, hidden=f"{Path(document.file).parent}/")


def _progress(context: Context) -> Progress:
    """Tells the client how many steps are checked."""
    steps = count(1)

    def advance(done: int, total: int) -> None:
        so_far = next(steps)  # It must rise, also through a second check.
        in_loop(context.report_progress(so_far, so_far - done + total))

    return advance


def _is_no_alarm(step: Step) -> bool:
    return not step.verdict.is_alarm
