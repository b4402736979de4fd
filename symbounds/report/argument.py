"""A checked derivation as the text of a proof: displays inside sentences, and then what it rests on.

A row has a number only if the text speaks of it. Only a step that is not proved shows its verdict.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from symbounds.check.findings import Step
from symbounds.check.outcome import Verdict
from symbounds.check.records import Passage, TheoremReport, Trust, stands
from symbounds.report import reasons
from symbounds.report.phrases import Scopes, for_all, in_prose, listed, quantified, ranges
from symbounds.report.proofs import sentences
from symbounds.report.references import Row, grounds_in
from symbounds.report.regrouping import positive_in, regrouped
from symbounds.report.rows import Link, rows_of
from symbounds.report.statements import conventions, trusted_of_its_symbols
from symbounds.report.words import Names, with_values_quoted, words
from symbounds.terms import TRUE, all_of

_LINES = ("i", "ii", "iii", "iv", "v", "vi")
"""A proof in words is shown if these are enough to number it."""
_BLAMED = re.compile(r"the step on line (\d+)")


class Argument:
    """The proof of one theorem.

    checked:   the theorem as it was checked, and `shown` the same in the notation of its topic.
    key:       makes its labels differ from those of other theorems.
    earlier:   what to call the earlier theorems, by their titles.
    is_stated: the theorem's statement stands above, so a step that only repeats it is not displayed again.
    """

    def __init__(
        self,
        checked: TheoremReport,
        shown: TheoremReport,
        names: Names,
        key: str,
        earlier: Mapping[str, str],
        *,
        is_stated: bool,
    ) -> None:
        self.report, self.names, self.key, self.earlier, self.is_stated = shown, names, key, earlier, is_stated
        self.checked = checked
        self.closing = [place for place, each in enumerate(shown.passages) if self._only_concludes(each)]
        self.displayed = [place for place in range(len(shown.passages)) if place not in self.closing]
        self.uses = grounds_in(checked, self.displayed)
        spoken_of = {each for row in self.uses for each in self._references(row)}
        spoken_of |= {each for grounds in self.uses.values() for rows in grounds.meeting for each in rows}
        spoken_of |= {row for row in self.uses if self._needs_a_number(row)}
        spoken_of |= {blamed for row in self.uses if (blamed := self._blamed(row))}
        self.labels = {row: f"eq:{key}:{number}" for number, row in enumerate(sorted(spoken_of), 1)}

    def latex(self) -> str:
        parts = []
        for scopes, run in groupby(self.displayed, self._scopes):
            places = list(run)
            is_fixed = len(places) > 1 and self._can_fix(scopes)
            parts += [f"Fix {ranges(scopes)}."] if is_fixed else []
            parts += [self._passage(at, () if is_fixed else scopes, is_fixed and at == places[0]) for at in places]
        return "\n".join(filter(None, [*parts, *self._conclusions(), self._ledger()]))

    def _step(self, row: Row) -> Step:
        return self.report.passages[row[0]].links[row[1]]

    def _only_concludes(self, passage: Passage) -> bool:
        is_alone = self.is_stated and len(passage.links) == 1 and not passage.troubles
        return is_alone and passage.links[0].reading in self.report.conclusions

    def _scopes(self, place: int) -> Scopes:
        return quantified(self._step((place, 0)).reading or TRUE)[0]

    def _can_fix(self, scopes: Scopes) -> bool:
        """A letter that is also free in the theorem would seem to stay fixed."""
        free = all_of(*self.report.hypotheses, *filter(None, (step.reading for step in self.report.steps))).free
        return bool(scopes) and free.isdisjoint(variable for variable, _ in scopes)

    def _needs_a_number(self, row: Row) -> bool:
        is_in_a_chain = len(self.report.passages[row[0]].links) > 1
        has_failed = not stands(self._step(row).verdict)
        has_a_reason = self._source(row) or self.uses[row].meeting or self._references(row) or self._hypotheses(row)
        return is_in_a_chain and bool(has_a_reason or has_failed)

    def _references(self, row: Row) -> tuple[Row, ...]:
        """The earlier rows that the text names as a reason. "Hence" says it if that is just the display before."""
        is_alone = len(self.report.passages[row[0]].links) == 1
        is_needless = is_alone and (reasons.opening(self._why(row)) or self._goes_on(row))
        return () if is_needless else self.uses[row].rows

    def _goes_on(self, row: Row) -> bool:
        before, grounds = [place for place in self.displayed if place < row[0]][-1:], self.uses[row]
        return bool(before) and {place for place, _ in grounds.rows} == set(before) and not grounds.hypotheses

    def _number(self, row: Row) -> str:
        return rf"\eqref{{{self.labels[row]}}}"

    def _name(self, row: Row) -> str:
        return f"Step {self._number(row)}" if row in self.labels else "This step"

    def _why(self, row: Row) -> str:
        return words(self._step(row).reason.strip().rstrip("."), self.names)

    def _reason(self, row: Row) -> str:
        """What the step follows from, as a name: a source, theorems, or rows and hypotheses."""
        if named := self._source(row) or self._theorems(row):
            return named
        phrases = [*map(self._number, self._references(row)), *self._hypotheses(row)]
        return listed(phrases) if phrases else ""

    def _source(self, row: Row) -> str:
        step = self._step(row)
        if step.verdict is not Verdict.GIVEN:
            return ""
        kind, _, source = step.message.partition(": ")
        return (
            r"an \emph{assumption}"
            if kind == "assumed"
            else rf"{words(source.rstrip('.'), self.names)} (\emph{{cited}})"
        )

    def _theorems(self, row: Row) -> str:
        phrases = []
        for applied, rows in zip(self.report.passages[row[0]].applied_at(row[1]), self.uses[row].meeting, strict=False):
            name = self.earlier.get(applied.title) or reasons.named(words(applied.title, self.names))
            phrases.append(reasons.application(name, applied, [*map(self._number, rows)]))
        return listed([*dict.fromkeys(phrases)], ", and ") if phrases else ""

    def _hypotheses(self, row: Row) -> list[str]:
        checked, used = self.checked, self.uses[row].hypotheses
        stated = [each for each in checked.hypotheses if each not in checked.definitions]
        shown = dict(zip(stated, self.report.hypotheses, strict=True)) if self.report is not checked else {}
        defined = [each.args[0] for each in used if each in checked.definitions]
        return reasons.hypotheses([shown.get(each, each) for each in used if each in stated], defined)

    def _applied(self, message: str) -> str:
        """A message that names theorems, with their numbers and values. A title that two have stays a title."""
        applied = words(with_values_quoted(message).removeprefix("by ").replace(" at `", " with `"), self.names)
        numbers = {words(title, self.names): number for title, number in self.earlier.items() if number}
        titles = "|".join(map(re.escape, sorted(numbers, key=len, reverse=True)))
        pattern = rf"(?:^|(?<= and )|(?<= rests on ))({titles})(?= with | and | needs |, which |$)"
        return re.sub(pattern, lambda title: numbers[title[0]], applied) if numbers else applied

    def _passage(self, place: int, scopes: Scopes, follows_a_fix: bool) -> str:
        passage = self.report.passages[place]
        rows = [(place, link) for link in range(len(passage.links))]
        is_chain = len(rows) > 1
        clauses = [(self._number(row), reason) for row in rows if is_chain and (reason := self._reason(row))]
        remarks = {row: self._why(row) for row in rows}
        if not is_chain and (reason := self._reason(rows[0])):
            opening = f"By {reason},"
        elif not is_chain and (opening := reasons.opening(remarks[rows[0]])):
            remarks = {}
        else:
            opening = "We have" if follows_a_fix else self._connective(rows[0], is_chain)
        if scopes:
            start = opening.rstrip(",")
            opening = f"{start}, {for_all(scopes)}{',' if start == 'We have' else ' we have'}"
        bodies = {row: quantified(self._step(row).reading or TRUE)[1] for row in rows}
        links = [Link(bodies[row], self.labels.get(row, ""), remarks.get(row, "")) for row in rows]
        parts = [opening, rows_of(links, "," if clauses else ".")]
        parts += [f"where {_joined(clauses)}."] if clauses else []
        parts += [self._failure(row, self._name(row)) for row in rows]
        parts += [rf"\textbf{{{it.verdict.title()}:}} {self._applied(it.message)}." for it in passage.troubles]
        return "\n".join(filter(None, parts))

    def _connective(self, row: Row, is_chain: bool) -> str:
        before = self.displayed.index(row[0])
        if not before:
            return "We have"
        if not is_chain and self._goes_on(row):
            return "Hence"
        if before == len(self.displayed) - 1 and before > 1:
            return "Finally,"
        builds = any(used.rows for (place, _), used in self.uses.items() if place == row[0])
        alternatives = ("Then", "Now") if builds else ("Moreover,", "Next,")
        return alternatives[before % 2]

    def _blamed(self, row: Row) -> Row | None:
        """The unproved row that a conditional step names by its line in the source, if only one is on that line."""
        if not (named := _BLAMED.search(self._step(row).message)):
            return None
        failed = [each for each in self.uses if each < row and not stands(self._step(each).verdict)]
        rows = [each for each in failed if each[0] in self.displayed and self._step(each).place.line == int(named[1])]
        return rows[0] if len(rows) == 1 else None

    def _failure(self, row: Row, subject: str) -> str:
        step = self._step(row)
        if stands(step.verdict):
            return ""
        message = words(step.message.rstrip("."), self.names)
        if (blamed := self._blamed(row)) and blamed in self.labels:
            message = _BLAMED.sub(lambda _: self._number(blamed), message)
        return rf"{subject} is \textbf{{not proved}} ({step.verdict}){f': {message}' if message else ''}."

    def _conclusions(self) -> Iterator[str]:
        """A theorem that gives neither steps nor a reason gets the proof in words, if that is short."""
        rows = [(place, 0) for place in self.closing]
        if self.displayed and not any(self._reason(row) or self._why(row) or self._failure(row, "") for row in rows):
            yield "This proves the claim." if self.is_stated and stands(self.report.verdict) else ""
            return
        for row in rows:
            step, conclusions = self._step(row), self.report.conclusions
            place = conclusions.index(step.reading) + 1 if step.reading else 0
            subject = f"claim {place}" if len(conclusions) > 1 else "the claim"
            if failure := self._failure(row, subject):
                text = failure
            elif self._reason(row) or self._why(row) or self.displayed:
                text = f"{subject} {self._follows(row)}."
            else:
                text = self._in_words(row)
                text = rf"\emph{{Claim {place}.}} {text}" + "\n" if len(conclusions) > 1 else text
            yield text[:1].upper() + text[1:]

    def _follows(self, row: Row) -> str:
        """What is said of a conclusion that has no display."""
        reason, why = self._reason(row), self._why(row)
        if reasons.opening(why) and not reason:
            return f"holds {why[0].lower()}{why[1:]}"
        verb = f"follows from {reason or 'the above'}" if reason or self.displayed else "holds"
        return f"{verb} ({why})" if why else verb

    def _in_words(self, row: Row) -> str:
        """A formula that is only regrouped needs no line to say so."""
        from symbounds.check.explain import explained

        step, checked = self._step(row), self.checked.passages[row[0]].links[row[1]]
        is_same = regrouped(checked.reading or TRUE, positive_in(self.checked.hypotheses)) is step.reading
        lines = explained(checked if is_same else step)
        return sentences(lines, _LINES) if 0 < len(lines) <= len(_LINES) else "This is checked by machine, in one step."

    def _ledger(self) -> str:
        """What is cited comes first, and then what is assumed. What the statement says is not repeated."""
        stated = trusted_of_its_symbols(self.report) if self.is_stated else []
        entries = [entry for entry in self.report.ledger if entry not in stated]

        def said(entry: Trust) -> str:
            source = words(entry.source.rstrip("."), self.names)
            fact = in_prose(entry.statement, may_display=False) if entry.statement else ""
            return f"{fact} ({source})" if fact and source else fact or source

        cited = [*dict.fromkeys(said(entry) for entry in entries if entry.kind == "cited")]
        clauses = [*dict.fromkeys(said(entry) for entry in entries if entry.kind == "assumed" and entry.statement)]
        clauses += [] if self.is_stated else conventions(self.report)
        results = "these known results" if cited[1:] else "one known result"
        lines = [f"We have used {results}: {'; '.join(cited)}."] if cited else []
        lines += [f"We have assumed that {listed(clauses, ', and that ', ', that ')}."] if clauses else []
        return r"\par\nopagebreak " + "\n".join(lines) if lines else ""


def _joined(clauses: Sequence[tuple[str, str]]) -> str:
    """Each row with what it follows from. The verb is said once."""
    said = [f"{row} {'from' if place else 'follows from'} {reason}" for place, (row, reason) in enumerate(clauses)]
    mark = ";" if any("," in re.sub(r"\$[^$]*\$", "", clause) for clause in said) else ","
    return listed(said, f"{mark} and ", f"{mark} ")
