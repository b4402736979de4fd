"""A checked derivation as the text of a proof: displays inside sentences, and then what it rests on.

A row has a number only if the text speaks of it. Only a step that is not proved shows its verdict.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from symbounds.check.composition import composed
from symbounds.check.findings import Step
from symbounds.check.outcome import Verdict
from symbounds.check.records import Passage, TheoremReport, Trust, stands
from symbounds.report import reasons
from symbounds.report.phrases import Scopes, for_all, in_prose, listed, quantified, ranges
from symbounds.report.proofs import sentences
from symbounds.report.references import Row, grounds_in
from symbounds.report.regrouping import positive_in, regrouped
from symbounds.report.rows import Link, have_room, rows_of
from symbounds.report.statements import conventions, trusted_of_its_symbols
from symbounds.report.words import Names, with_values_quoted, words
from symbounds.terms import TRUE, Term, all_of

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
        self.labels: dict[Row, str] = {}
        self.crowded = {row for place in self.displayed for row in self._without_room(place)}
        assumed = {checked.passages[row[0]].links[row[1]].reading: row for row in self.uses if self._is_assumed(row)}
        spoken_of = {each for row in self.uses for each in self._references(row)}
        spoken_of |= {each for grounds in self.uses.values() for rows in grounds.meeting for each in rows}
        spoken_of |= {row for row in self.uses if self._needs_a_number(row)}
        spoken_of |= {blamed for row in self.uses if (blamed := self._blamed(row))}
        self.labels = {row: f"eq:{key}:{number}" for number, row in enumerate(sorted(spoken_of), 1)}
        self.assumptions = {
            entry: self._number(assumed[original.statement])
            for entry, original in zip(shown.ledger, checked.ledger, strict=True)
            if original.kind == "assumed" and original.statement in assumed
        }
        """The entries of the ledger that the proof displays, with their numbers."""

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

    def _rows(self, place: int) -> list[Row]:
        return [(place, link) for link in range(len(self.report.passages[place].links))]

    def _body(self, row: Row) -> Term:
        return quantified(self._step(row).reading or TRUE)[1]

    def _is_in_a_chain(self, row: Row) -> bool:
        return len(self.report.passages[row[0]].links) > 1

    def _is_assumed(self, row: Row) -> bool:
        step = self._step(row)
        return row[0] in self.displayed and step.verdict is Verdict.GIVEN and step.message.startswith("assumed")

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
        if not self._is_in_a_chain(row):
            return self.is_stated and self._is_assumed(row)
        return row in self.crowded or self._needs_a_clause(row) or not stands(self._step(row).verdict)

    def _needs_a_clause(self, row: Row) -> bool:
        """Whether a link rests on more than earlier rows, which are short enough to name beside it."""
        return bool(self._source(row) or self.uses[row].meeting or self._hypotheses(row))

    def _references(self, row: Row) -> tuple[Row, ...]:
        """The earlier rows that the text names as a reason. "Hence" says it if that is just the display before."""
        is_needless = not self._is_in_a_chain(row) and self._goes_on(row) and not reasons.opening(self._why(row))
        return () if is_needless else self.uses[row].rows

    def _remark(self, row: Row) -> str:
        """What belongs beside a row: all that the sentence around its display does not say."""
        why, numbers = self._why(row), [*map(self._number, self._references(row))]
        by = f"by {listed(numbers)}" if numbers else ""
        if self._is_in_a_chain(row):
            return why if self._needs_a_clause(row) else ", ".join(filter(None, [why, by]))
        return by if self._own_opening(row) else why

    def _own_opening(self, row: Row) -> str:
        return "" if self._needs_a_clause(row) else reasons.opening(self._why(row))

    def _without_room(self, place: int) -> list[Row]:
        rows = self._rows(place)
        fits = have_room([Link(self._body(row), remark=self._remark(row)) for row in rows])
        return [row for row, does_fit in zip(rows, fits, strict=True) if not does_fit]

    def _goes_on(self, row: Row) -> bool:
        before, grounds = [place for place in self.displayed if place < row[0]][-1:], self.uses[row]
        return bool(before) and {place for place, _ in grounds.rows} == set(before) and not grounds.hypotheses

    def _number(self, row: Row) -> str:
        """It is blank while the room for remarks is measured, since that decides which rows are numbered."""
        return rf"\eqref{{{self.labels.get(row, '')}}}"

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
            r"what is \emph{assumed}"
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
        rows = self._rows(place)
        remarks = {row: self._remark(row) for row in rows if row not in self.crowded}
        links = [Link(self._body(row), self.labels.get(row, ""), remarks.get(row, "")) for row in rows]
        told = [row for row in rows if rows[1:] and (row in self.crowded or self._needs_a_clause(row))]
        parts = [self._opening(rows[0], scopes, follows_a_fix), rows_of(links, "," if told else ".")]
        parts += [f"where {_joined([*map(self._clause, told)])}."] if told else []
        parts += [self._ends(place), *(self._failure(row, self._name(row)) for row in rows)]
        troubles = self.report.passages[place].troubles
        parts += [rf"\textbf{{{it.verdict.title()}:}} {self._applied(it.message)}." for it in troubles]
        return "\n".join(filter(None, parts))

    def _opening(self, row: Row, scopes: Scopes, follows_a_fix: bool) -> str:
        """The words before a display. They take the remark of a single row that has no room for it."""
        is_chain = self._is_in_a_chain(row)
        aside = f" ({self._remark(row)})" if row in self.crowded and not is_chain else ""
        if self._is_assumed(row):
            scopes = self._scopes(row[0])  # The statement points here, where no letter is fixed.
            also = "also " if any(self._is_assumed(each) for each in self.uses if each < row) else ""
            return rf"We {also}\emph{{assume}} without proof{aside} that{f', {for_all(scopes)},' if scopes else ''}"
        if not is_chain and (reason := self._reason(row)):
            opening = self._own_opening(row) or f"By {reason},"
        else:
            own = "" if is_chain else self._own_opening(row)
            opening = own or ("We have" if follows_a_fix else self._connective(row, is_chain))
        start = opening.rstrip(",")
        if scopes:
            return f"{start}{aside}, {for_all(scopes)}{',' if start == 'We have' else ' we have'}"
        return start + aside + opening.removeprefix(start)

    def _clause(self, row: Row) -> tuple[str, str, str]:
        """A link's number, what it follows from, and the author's reason if that is not beside it."""
        return self._number(row), self._reason(row), self._why(row) if row in self.crowded else ""

    def _ends(self, place: int) -> str:
        """What a chain shows has a display of its own if the text speaks of it. A link's number means that link."""
        rows = self._rows(place)
        if not (label := self.labels.get((place, len(rows)))):
            return ""
        return "Altogether,\n" + rows_of([Link(composed([*map(self._body, rows)]) or TRUE, label)], ".")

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
        message = step.message.rstrip(".")
        message = self._applied(message) if any(map(message.startswith, self.earlier)) else words(message, self.names)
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
        """What is cited comes first, and then what is assumed. What is said above is not repeated."""
        stated = trusted_of_its_symbols(self.report) if self.is_stated else []
        entries = [entry for entry in self.report.ledger if entry not in stated and entry not in self.assumptions]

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


def _joined(clauses: Sequence[tuple[str, str, str]]) -> str:
    """Each row with what it follows from, and why. A verb is not repeated."""
    said, before = [], ""
    for row, reason, why in clauses:
        verb = f"{'from' if before else 'follows from'} {reason}" if reason else "holds"
        said.append(f"{row} {verb} ({why})" if why else f"{row} {verb}")
        before = reason
    mark = ";" if any("," in re.sub(r"\$[^$]*\$", "", clause) for clause in said) else ","
    return listed(said, f"{mark} and ", f"{mark} ")
