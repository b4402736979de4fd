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
from symbounds.report.references import Row, rows_used
from symbounds.report.regrouping import positive_in, regrouped
from symbounds.report.rows import rows_of
from symbounds.report.statements import trusted_of_its_symbols
from symbounds.report.words import Names, with_values_quoted, words
from symbounds.terms import TRUE, all_of

_MOST_REFERENCES = 3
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
        self.uses = rows_used(checked, self.displayed)
        spoken_of = {row for place, link in self.uses for row in self._references((place, link))}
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
        return is_in_a_chain and bool(self._own_reason(row) or self._references(row) or has_failed)

    def _references(self, row: Row) -> list[Row]:
        """The earlier rows that stand in for a reason. "Hence" says it if that is just the display before."""
        is_alone = len(self.report.passages[row[0]].links) == 1
        is_needless = self._own_reason(row) or (is_alone and self._goes_on(row))
        return [] if is_needless or len(self.uses[row]) > _MOST_REFERENCES else self.uses[row]

    def _goes_on(self, row: Row) -> bool:
        before = [place for place in self.displayed if place < row[0]][-1:]
        return bool(before) and {place for place, _ in self.uses[row]} == set(before)

    def _number(self, row: Row) -> str:
        return rf"\eqref{{{self.labels[row]}}}"

    def _name(self, row: Row) -> str:
        return f"Step {self._number(row)}" if row in self.labels else "This step"

    def _reason(self, row: Row) -> str:
        references = [self._number(each) for each in self._references(row)]
        return listed(references) if references else self._own_reason(row)

    def _own_reason(self, row: Row) -> str:
        """The author's words, with the theorem or the source that the step names."""
        step = self._step(row)
        why = words(step.reason.strip().rstrip("."), self.names)
        if step.verdict is Verdict.GIVEN:
            kind, _, source = step.message.partition(": ")
            source = words(source.rstrip("."), self.names)
            if kind == "assumed":
                return rf"by \emph{{assumption}}{f' ({source})' if source else ''}"
            return rf"{why} (\emph{{cited}}: {source})" if why else rf"{source} (\emph{{cited}})"
        if step.verdict is not Verdict.PROVED or not step.message.startswith("by "):
            return why
        applied = self._applied(step.message)
        return f"{why} ({applied})" if why else applied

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
        clauses = [reasons.about(self._number(row), why) for row in rows if is_chain and (why := self._reason(row))]
        reason = "" if is_chain else self._reason(rows[0])
        connective = "We have" if follows_a_fix else self._connective(rows[0], is_chain)
        opening = reasons.opening(reason) if reason else connective
        if scopes:
            start = opening.removesuffix("we have").rstrip(", ")
            opening = f"{start}, {for_all(scopes)}{',' if start.endswith(('have', 'get')) else ' we have'}"
        links = [(quantified(self._step(row).reading or TRUE)[1], self.labels.get(row, "")) for row in rows]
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
        builds = any(used for (place, _), used in self.uses.items() if place == row[0])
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
        if self.displayed and not any(self._reason(row) or self._failure(row, "") for row in rows):
            yield "This proves the claim." if self.is_stated and stands(self.report.verdict) else ""
            return
        for row in rows:
            step, conclusions = self._step(row), self.report.conclusions
            place = conclusions.index(step.reading) + 1 if step.reading else 0
            subject = f"claim {place}" if len(conclusions) > 1 else "the claim"
            if failure := self._failure(row, subject):
                text = failure
            elif self._reason(row) or self.displayed:
                text = f"{reasons.about(subject, self._reason(row) or 'the above')}."
            else:
                text = self._in_words(row)
                text = rf"\emph{{Claim {place}.}} {text}" + "\n" if len(conclusions) > 1 else text
            yield text[:1].upper() + text[1:]

    def _in_words(self, row: Row) -> str:
        """A formula that is only regrouped needs no line to say so."""
        from symbounds.check.explain import explained

        step, checked = self._step(row), self.checked.passages[row[0]].links[row[1]]
        is_same = regrouped(checked.reading or TRUE, positive_in(self.checked.hypotheses)) is step.reading
        lines = explained(checked if is_same else step)
        return sentences(lines, _LINES) if 0 < len(lines) <= len(_LINES) else "This is checked by machine, in one step."

    def _ledger(self) -> str:
        """What is cited comes first, and then what is assumed. What the statement says is not repeated."""
        stated, lines = trusted_of_its_symbols(self.report) if self.is_stated else [], []

        def said(entry: Trust) -> str:
            source, fact = words(entry.source, self.names), None if entry in stated else entry.statement
            return f"{source}: {in_prose(fact, may_display=False)}" if fact else source

        for kind in ("cited", "assumed"):
            entries = dict.fromkeys(said(entry) for entry in self.report.ledger if entry.kind == kind)
            lines += [rf"\emph{{{kind.title()}}}: {'; '.join(entries) or 'as stated'}."] if entries else []
        return r"\par\nopagebreak\smallskip\noindent{\small " + "\n".join(lines) + "}" if lines else ""


def _joined(clauses: Sequence[str]) -> str:
    """The verb "follows" is said once in a run of clauses that have it."""
    verb = re.compile(r"^(\\eqref\{[^{}]*\}) follows ")
    short = [
        verb.sub(r"\1 ", clause) if verb.match(before) else clause
        for before, clause in zip(["", *clauses], clauses, strict=False)
    ]
    mark = ";" if any("," in re.sub(r"\$[^$]*\$", "", clause) for clause in clauses) else ","
    return listed(short, f"{mark} and ", f"{mark} ")
