"""Checked derivations as LaTeX: `align` blocks to paste, or a whole amsthm document for pdflatex.

Titles and reasons come out as text, whatever they hold.
"""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from itertools import count

from symbounds.check.findings import Step
from symbounds.check.outcome import Verdict
from symbounds.check.records import Passage, TheoremReport, Topic, citations, stands
from symbounds.report.catalogue import by_topic
from symbounds.report.fonts import for_pdflatex
from symbounds.report.notation import defined_in, in_notation
from symbounds.report.proofs import sentences
from symbounds.report.rows import defined, rows_of
from symbounds.report.statements import in_prose, statement, trusted_of_its_symbols
from symbounds.report.words import Names, names_in, with_values_quoted, words

_CONCLUSION, _MOST_LINES = "The conclusion: ", 6


def booklet(reports: Sequence[TheoremReport], title: str = "Checked derivations") -> str:
    """A whole document, with a section for each topic."""
    from jinja2 import Environment, StrictUndefined

    jinja = Environment("<%", "%>", "<<", ">>", "<#", "#>", trim_blocks=True, undefined=StrictUndefined)
    jinja.filters.update(words=words, statement=statement, preface=_preface, heading=_heading)
    template = jinja.from_string(files("symbounds.report").joinpath("templates/booklet.tex").read_text("utf-8"))
    sections, numbers = [], dict[str, str]()
    for section, (topic, theorems) in enumerate(by_topic(reports).items(), 1):
        names, entries = names_in(theorems), []
        for place, theorem in enumerate(theorems, 1):
            shown = in_notation(theorem, defined_in(topic.preface, names))
            entries.append((shown, _Proof(shown, names, numbers, is_stated=True).latex()))
            numbers[theorem.title] = "" if theorem.title in numbers else f"Theorem {section}.{place}"
        sections.append((topic, names, entries))
    return for_pdflatex(template.render(title=title, sections=sections)) + "\n"


def align_block(report: TheoremReport) -> str:
    """A theorem's steps, with their reasons, and then its ledger. A step that is not proved says so."""
    return for_pdflatex(_Proof(report, names_in([report])).latex())


def _heading(report: TheoremReport) -> str:
    verdict = "Proof" if stands(report.verdict) else "Not proved"
    return f"{verdict}, resting on {citations(report.ledger)}" if report.ledger else verdict


def _preface(topic: Topic, names: Names) -> str:
    """A paragraph of definitions is displayed."""
    notation, blocks = defined_in(topic.preface, names), []
    for paragraph in topic.preface.split("\n\n"):
        here = [(short.applied(), short.formula) for short in notation if short.paragraph == paragraph]
        blocks.append(defined(here) if here else f"\n{words(paragraph, names)}")
    return "\n".join(blocks)


@dataclass(frozen=True)
class _Proof:
    """numbers:   what to call the earlier theorems, by their titles.
    is_stated: the theorem's statement stands above, so a step that only repeats it is not displayed again.
    """

    report: TheoremReport
    names: Names
    numbers: Mapping[str, str] = field(default_factory=dict)
    is_stated: bool = False

    def latex(self) -> str:
        numbers = count(1)
        closing = [passage.links[0] for passage in self.report.passages if self._only_concludes(passage)]
        chains = [passage for passage in self.report.passages if not self._only_concludes(passage)]
        blocks = [self._passage(passage, [next(numbers) for _ in passage.links]) for passage in chains]
        opening = ["We have"] * (self.is_stated and bool(chains))
        return "\n".join(filter(None, [*opening, *blocks, self._closing(closing, bool(chains)), self._ledger()]))

    def _only_concludes(self, passage: Passage) -> bool:
        is_alone = self.is_stated and len(passage.links) == 1 and not passage.troubles
        return is_alone and passage.links[0].reading in self.report.conclusions

    def _passage(self, passage: Passage, numbers: list[int]) -> str:
        links = list(zip(passage.links, numbers, strict=True))
        rows = rows_of(
            [(link.reading, number) for link, number in links if link.reading], reads_back=not self.is_stated
        )
        notes = [f"({number})~{remark}" for link, number in links if (remark := self._remark(link))]
        notes += [
            rf"\textbf{{{step.verdict.title()}:}} {words(step.message, self.names)}." for step in passage.troubles
        ]
        return "\n".join([rows, r"{\small " + "\n".join(notes) + r"\par}"]) if notes else rows

    def _closing(self, steps: Sequence[Step], has_chains: bool) -> str:
        """A theorem that gives neither steps nor a reason gets the proof in words, if that is short."""
        remarks = [self._remark(step) for step in steps]
        if has_chains and not any(remarks):
            return r"\noindent The claim follows.\par" if steps else ""
        parts = []
        for step, remark in zip(steps, remarks, strict=True):
            place = self.report.conclusions.index(step.reading) + 1 if step.reading else 0
            label = f"Conclusion {place}: " if len(self.report.conclusions) > 1 else _CONCLUSION * has_chains
            text = remark or ("It follows from the above." if has_chains else _in_words(step))
            if label == _CONCLUSION and text.startswith("By "):
                label, text = "The claim follows by", text.removeprefix("By")
            parts.append(rf"\noindent {label}{text}\par")
        return "\n".join(parts)

    def _remark(self, step: Step) -> str:
        """Only a step that is not proved shows its verdict."""
        if step.verdict is Verdict.GIVEN and step.message.endswith(step.reason):
            return rf"\emph{{Given}}, {words(step.message, self.names)}."
        is_proved = step.verdict is Verdict.PROVED
        is_untested = is_proved and step.outcome and not (step.outcome.points or step.outcome.outer_points)
        texts = [step.reason, self._by_number(with_values_quoted(step.message))]
        texts += ["no point was found for the numerical check"] if is_untested else []
        remarks = words("; ".join(dict.fromkeys(text.rstrip(".") for text in texts if text)), self.names)
        if is_proved:
            return f"{remarks if step.reason else re.sub('^by ', 'By ', remarks)}." if remarks else ""
        style = "emph" if step.verdict is Verdict.GIVEN else "textbf"
        return rf"\{style}{{{step.verdict.title()}}}" + (f": {remarks}." if remarks else ".")

    def _by_number(self, message: str) -> str:
        """A title that two theorems have stays a title."""
        titles = sorted(filter(self.numbers.get, self.numbers), key=len, reverse=True)
        if not titles or not message.startswith("by "):
            return message
        pattern = rf"(?:(?<=^by )|(?<= and ))({'|'.join(map(re.escape, titles))})(?= at `| and |$)"
        return re.sub(pattern, lambda title: self.numbers[title[0]], message)

    def _ledger(self) -> str:
        """What is cited comes first, and then what is assumed."""
        if not self.report.ledger:
            return r"\smallskip\noindent{\small Nothing is cited or assumed.}"
        stated, lines = trusted_of_its_symbols(self.report) if self.is_stated else [], []
        for kind in ("cited", "assumed"):
            entries = dict.fromkeys(
                words(entry.source, self.names)
                + (
                    f": {in_prose(entry.statement, may_display=False)}"
                    if entry.statement and entry not in stated
                    else ""
                )
                for entry in self.report.ledger
                if entry.kind == kind
            )
            lines += [rf"\emph{{{kind.title()}}}: {'; '.join(entries) or 'as stated'}."] if entries else []
        return r"\smallskip\noindent{\small " + "\n".join(lines) + "}"


def _in_words(step: Step) -> str:
    from symbounds.check.explain import explained

    lines = explained(step)
    return sentences(lines) if 0 < len(lines) <= _MOST_LINES else "symbounds proves this in one step."
