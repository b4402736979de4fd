"""Check a note: find its links, work out what each may assume, and judge it.

sentences.py   prose and formulas as sentences        words/         the phrases of each language
prose.py       the grammar, in layers                 properties.py  what its words mean, as formulas
    absorb.py      that, taken into the scope (scope.py)
walk.py        the document's links, with their roles (displays.py) and scopes
relevance.py   the facts that matter to a link        problem.py     the link and its facts as terms
judge.py       the verdict                            alarms.py      when a counterexample is an accusation
    examiner.py    its questions to the workers           quantities.py  what the sides of a claim are made of
    hints.py       the fact that would close a gap        conventions.py what goes without saying
    outlines.py    a claim with its hard parts sealed     standard.py, decimals.py  known functions, rounded numbers
repairs.py     what an alarm should have been         slips.py       ...as edits of the text (originals.py)
"""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import Lock

from symbounds.check.findings import Findings, Remark, Step
from symbounds.check.outcome import Verdict
from symbounds.diagnose.triviality import empty_bounds
from symbounds.documents.blocks import Document
from symbounds.notes.examiner import Examiner
from symbounds.notes.form import bracket_remarks, index_remarks, row_remarks
from symbounds.notes.judge import Judge
from symbounds.notes.links import Link
from symbounds.notes.repairs import usual_hypotheses, with_repairs
from symbounds.notes.walk import Walk

__all__ = ["check_document"]

_THREADS = 2


def check_document(
    document: Document,
    only_line: int | None = None,
    timeout: float = 5.0,
    digits: int = 50,
    progress: Callable[[int, int], None] | None = None,
) -> Findings:
    """A step for every link, read or not. `only_line` keeps the links that touch that line."""
    walk = Walk(document)
    links = [link for link in walk.links if only_line is None or _touches(link, document.file, only_line)]
    results = _Docket(walk, timeout, digits).results(links, progress)
    remarks = [Remark(*trouble) for trouble in document.troubles]
    remarks += [remark for math in walk.formulas for remark in (*bracket_remarks(math), *row_remarks(math))]
    remarks += [
        remark for link, (_, found) in zip(links, results, strict=True) for remark in (*index_remarks(link), *found)
    ]
    steps = with_repairs(links, [step for step, _ in results])
    remarks += empty_bounds(steps, lambda at: usual_hypotheses(links[at]))
    kept = [remark for remark in dict.fromkeys(remarks) if only_line in (None, remark.place.line)]
    return Findings(steps, tuple(kept))


def _touches(link: Link, file: str, line: int) -> bool:
    return link.place.file == file and link.start.line <= line <= link.end.line


class _Docket:
    """Judges each link once. A link that needs the verdict on an earlier one judges it, or waits for it."""

    def __init__(self, walk: Walk, timeout: float, digits: int) -> None:
        words = {part.text for math in walk.formulas for item in math.items for part in item.walk()}
        natural_log = not words.isdisjoint(("exp", "e", "ln", "E", "P", "Pr"))
        self.links, self.judge = walk.links, Judge(Examiner(timeout, digits), self.verdict_of, natural_log)
        self.cases: dict[int, Future[tuple[Step, list[Remark]]]] = {}
        self.lock = Lock()

    def result(self, link: Link) -> tuple[Step, list[Remark]]:
        with self.lock:
            is_mine = link.number not in self.cases
            case = self.cases.setdefault(link.number, Future())
        if is_mine:
            try:
                case.set_result(self.judge.verdict(link))
            except BaseException as error:
                case.set_exception(error)
        return case.result()

    def verdict_of(self, number: int) -> Verdict:
        return self.result(self.links[number])[0].verdict

    def results(
        self, links: list[Link], progress: Callable[[int, int], None] | None
    ) -> list[tuple[Step, list[Remark]]]:
        found = []
        pool = ThreadPoolExecutor(_THREADS)
        try:
            for result in pool.map(self.result, links):
                found.append(result)
                if progress:
                    progress(len(found), len(links))
        finally:
            pool.shutdown(cancel_futures=True)
        return found
