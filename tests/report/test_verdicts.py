"""Every form of report shows what a step lacks, and `--strict` fails on it."""

import json
from dataclasses import replace

import pytest

from symbounds.check.findings import NOT_ALL_READ, Remark, Step
from symbounds.check.outcome import Verdict
from symbounds.report.formats import as_github, as_json, as_lines
from symbounds.report.page import page
from symbounds.report.summary import Report
from symbounds.report.terminal import Terminal
from symbounds.syntax.tokens import Place

HERE = Place("n.tex", 3, 5)
CONDITIONAL = Step(HERE, HERE, HERE, Verdict.CONDITIONAL, "a < b", message="it follows", rests_on=("Lemma 2",))
PASTE = r"% symbounds: assume $\eta$ > 0 and (a + b) > 0 and c > 0 and d > 0 and f > 0"
OPEN = replace(CONDITIONAL, verdict=Verdict.NEEDS_CONTEXT, rests_on=(), missing="premise", paste=PASTE)
WRITERS = {
    "text": lambda report: "\n".join(Terminal(width=50).report(report, strict=True)),
    "line": lambda report: "\n".join(as_lines(report, strict=True)),
    "github": lambda report: "\n".join(as_github(report, strict=True)).replace("%25", "%"),
    "json": as_json,
    "page": page,
}


@pytest.mark.parametrize("form", WRITERS)
def test_a_conditional_step_names_its_condition(form):
    written = WRITERS[form](Report((CONDITIONAL,)))
    assert "conditional" in written and "it follows" in written and "Lemma 2" in written


def test_a_conditional_step_fails_only_strictly():
    report = Report((CONDITIONAL,))
    assert (report.exit_status(), report.exit_status(strict=True), report.alarms) == (0, 1, ())
    assert report.coverage == "1 step: 1 conditional"


def test_the_line_to_paste_is_shown_whole():
    report = Report((OPEN,))
    assert all(f"help: paste: {PASTE}" in WRITERS[form](report) for form in ("text", "line", "github"))
    assert f"<code>{PASTE.replace('>', '&gt;')}</code>" in page(report)
    [step] = json.loads(as_json(report))["steps"]
    assert (step["missing"], step["paste"]) == ("premise", PASTE)


@pytest.mark.parametrize("kind", [*sorted(NOT_ALL_READ), "index-outside-sum"])
def test_unread_mathematics_fails_strictly(kind):
    report, is_gap = Report(warnings=(Remark(HERE, kind, "why"),)), kind != "index-outside-sum"
    assert (report.exit_status(), report.exit_status(strict=True)) == (0, is_gap)
    assert (f"error[{kind}]" in WRITERS["line"](report)) == is_gap


@pytest.mark.parametrize("verdict", Verdict)
def test_a_step_of_a_theorem_that_stands_in_no_note_may_have_any_verdict(verdict):
    assert "Lemma 7" in page(Report((replace(OPEN, verdict=verdict, theorem="Lemma 7"),)))
