"""The report as one web page that needs no network and no script: the notes as they are printed, with each verdict."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import PurePath

from markupsafe import Markup

from symbounds.documents.project import REPORT_MARK
from symbounds.report.html.derivations import derivations
from symbounds.report.html.entries import Entries
from symbounds.report.html.notes import note
from symbounds.report.html.outline import Notice, Part
from symbounds.report.html.rendering import render
from symbounds.report.plots import inline_picture, plots_need
from symbounds.report.summary import Report


def page(report: Report) -> str:
    files = [*(document.file for document in report.documents), *(step.place.file for step in report.steps)]
    entries = Entries(report.steps, files)
    parts = [note(document, f"note-{at}", entries) for at, document in enumerate(report.documents, 1)]
    parts += derivations(entries, report.theorems)
    notices = [Notice(remark, f"warning-{at}") for at, remark in enumerate((*report.errors, *report.warnings), 1)]
    _put_in_place(notices, parts)
    return render(
        "page.html", entries, report=report, parts=parts, notices=notices, name=_name(report),
        report_mark=Markup(REPORT_MARK), picture=inline_picture, plots_need=plots_need(),
    )  # fmt: skip


def _put_in_place(notices: Sequence[Notice], parts: Sequence[Part]) -> None:
    """A warning follows the last passage that starts before it, or else the first of its file."""
    passages = [passage for part in parts for passage in part.passages()] if notices else []
    for notice in notices:
        place = notice.remark.place
        own = [each for each in passages if (each.place.file, each.place.cell) == (place.file, place.cell)]
        if own and notice.remark.kind != "unreadable":
            notice.is_placed = True
            next((each for each in reversed(own) if each.place <= place), own[0]).notices.append(notice)


def _name(report: Report) -> str:
    files = [*(document.file for document in report.documents), *report.programs]
    return PurePath(files[0]).name if len(files) == 1 else f"{len(files)} files"
