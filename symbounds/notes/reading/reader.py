"""Go through a document in order. Its structure opens and closes regions, and its sentences fill them."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from symbounds.documents.blocks import Begin, Block, Break, Directive, Document, End, Heading, ItemBegin, ItemEnd
from symbounds.errors import InputError
from symbounds.notes.faults import contained
from symbounds.notes.prose.clauses import Clause, Mode, clauses
from symbounds.notes.prose.sentences import STOP, Math, Sentence, is_display, means, read_sentences, text_of
from symbounds.notes.reading.advice import Advice
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.directives import directive_sentence
from symbounds.notes.reading.discourse import Discourse
from symbounds.notes.reading.lapses import Lapses
from symbounds.notes.reading.model import Kind, Name, Reading, Region, Role, Standing
from symbounds.notes.reading.terms import finished
from symbounds.notes.steering.entries import HYPOTHESES, ROLES, Entry
from symbounds.syntax.latex.grammar.habits import survey

_OPENING = 99
"""The level of what stands before the first heading. It holds throughout."""
_LONGEST_STATEMENT = 60
_CONVERSE = re.compile(r"only if|\biff\b|converse|equivalent")
_PROOF = re.compile(r"(?i)\W*(proof|solution|answer|証明|证明|解答)")
_WORD = re.compile(r"\$?\\mathrm\{([A-Za-z]+)\}")
"""Letters that an entry declares to be one name."""
_CITED = re.compile(r"ref\{([^}]*)\}|(?i:(theorem|lemma|proposition|corollary))\s+([0-9.]*[0-9])")


def read(document: Document, entries: Sequence[Entry] = ()) -> Reading:
    """The built-in reading, corrected by the directives and then by `entries`."""
    return read_blocks(document.blocks, entries)


def read_blocks(blocks: Iterable[Block], entries: Sequence[Entry] = ()) -> Reading:
    parts = read_sentences(blocks)
    formulas = [word for part in parts if isinstance(part, Sentence) for word in part.words if isinstance(word, Math)]
    advice = Advice(entry for entry in entries if entry.command not in HYPOTHESES)
    habits = survey(math.items for math in formulas)
    words = {word[1] for entry in entries if entry.command == "declare" and (word := _WORD.match(entry.argument))}
    reader = _Reader(Context(replace(habits, words=habits.words | words)), advice)
    due = _due(parts, [entry for entry in entries if entry.command in HYPOTHESES])
    for at, part in enumerate(parts):
        with contained(part.place, reader.context.remarks):
            reader.take(part, due.get(at, []))
    reader.context.remarks += advice.unused()
    return finished(reader.context, formulas)


def _due(parts: Sequence[Sentence | Block], entries: Sequence[Entry]) -> dict[int, list[Entry]]:
    """The entries that take effect before each part. Sorts come before what is said in them."""
    due: dict[int, list[Entry]] = {}
    sentences = {at: part for at, part in enumerate(parts) if isinstance(part, Sentence)}
    for entry in sorted(entries, key=lambda entry: entry.command != "declare"):
        due.setdefault(_sentence_of(entry, sentences), []).append(entry)
    return due


def _sentence_of(entry: Entry, sentences: Mapping[int, Sentence]) -> int:
    """The one that holds its anchor, or else the first of that file or cell, or else the first of all."""
    first = min(sentences, default=0)
    if not entry.anchor or entry.region == "document":
        return first
    start = entry.anchor.start
    places = {at: each.place for at, each in sentences.items()}
    near = [at for at, place in places.items() if (place.file, place.cell) == (start.file, start.cell)]
    before = [at for at in near if places[at] <= start]
    for at in reversed(before):  # The sentences of one stretch of prose share a place.
        shown = (word for word in sentences[at].words if isinstance(word, Math) and word.display and word.items)
        if any(each.place <= start <= each.place_of(each.items[-1].end) for each in shown):
            return at
    return max(before, key=places.__getitem__, default=min(near, default=first))


@dataclass(frozen=True)
class _EndedTheorem:
    """A theorem or an exercise that has ended, as its proof will find it. All that it claims stands in its `cases`."""

    region: Region
    names: dict[str, Name]
    cases: tuple[Region, ...]


@dataclass(frozen=True)
class _Open:
    """An environment or a list item, and the mode of its sentences. `steps` and `premises` count those before it."""

    region: Region | None
    mode: Mode
    steps: int
    begin: Begin | None = None
    reopened: tuple[Region, ...] = ()
    premises: int = 0


class _Reader:
    def __init__(self, context: Context, advice: Advice) -> None:
        self.context, self.advice, self.discourse = context, advice, Discourse(context, advice)
        self.lapses = Lapses(context)
        self.open: list[_Open] = []
        self.sections: list[tuple[int, Region]] = [(_OPENING, context.regions[-1])]
        self.statements: dict[str, _EndedTheorem] = {}
        self.lead = Mode.NARRATE
        """The mode in which the last sentence broke off, and which the items of a list go on in."""
        self.is_after_break = False
        self.has_converse = False
        """Whether the latest theorem claims an implication in both directions."""

    def take(self, part: Sentence | Block, entries: Sequence[Entry]) -> None:
        match part:
            case Sentence():
                self.sentence(part, entries)
            case Break():
                self.is_after_break = True
            case Heading() if not _PROOF.match(part.title):
                self.heading(part)
            case Begin():
                self.begin(part)
            case ItemBegin():
                self.item(part)
            case End() | ItemEnd() if self.open:
                self.end(self.open.pop())
            case Directive():
                self.steer(part)

    @property
    def mode(self) -> Mode:
        return self.open[-1].mode if self.open else Mode.NARRATE

    def sentence(self, sentence: Sentence, entries: Sequence[Entry]) -> None:
        found = clauses(sentence.words, self.mode)
        opens_with_cue = found and found[0].mode in (Mode.CLAIM, Mode.REASON, Mode.WHERE)
        if self.is_after_break and not (opens_with_cue or any(map(is_display, sentence.words[:1]))):
            self.context.new_paragraph()
        self.is_after_break = False
        self.has_converse |= bool(_CONVERSE.search(text_of(sentence.words)))
        is_definition = any(each.begin and each.begin.kind == "definition" for each in self.open)
        has_own_entries = any(each.region == "sentence" for each in entries)
        own = self.context.open(Region(Kind.SUPPOSITION)) if has_own_entries else None
        self.lapses.before(sentence)
        start = len(self.context.premises)
        for entry in entries:
            self.take_in(entry, own)
        if entries and self.is_in_a_case(sentence, found):
            self.lapses.of_a_case.update(self.context.premises[start:])
        start = len(self.context.premises)
        self.discourse.sentence(sentence, found, is_definition)
        self.lapses.after(sentence, found, self.context.premises[start:])
        if own:
            self.context.close(own)
        if not self.open or self.open[-1].begin:
            last = (found[-1].attached or found)[-1].mode if found else Mode.NARRATE
            announces = any(word.text.startswith("follow") for word in sentence.words[-6:])
            self.lead = last if announces or sentence.words[-1:] != (STOP,) else self.mode

    def is_in_a_case(self, sentence: Sentence, found: Sequence[Clause]) -> bool:
        opens = any(means(word, "case") for word in sentence.words[:3]) or (found and found[0].mode is Mode.CASE)
        return bool(opens or self.context.innermost(Kind.CASE))

    def heading(self, heading: Heading) -> None:
        self.statements.pop("", None)
        while self.sections and self.sections[-1][0] >= heading.level and not self.open:
            level, region = self.sections.pop()
            if level == _OPENING:
                self.context.dissolve(region)
            self.context.close(region)
        if not self.open:
            self.sections.append((heading.level, self.context.open(Region(Kind.SECTION))))
        self.discourse.interrupt()
        self.context.new_passage()

    def begin(self, begin: Begin) -> None:
        context, mode, region = self.context, Mode.NARRATE, None
        reopened: tuple[Region, ...] = ()
        self.has_converse = False
        self.discourse.interrupt()
        if begin.kind == "proof" or begin.name == "solution":
            cited = (label or f"{noun.lower()} {number}" for label, noun, number in _CITED.findall(begin.title))
            statement = next((self.statements[name] for name in cited if name in self.statements), None)
            statement = statement or self.statements.pop("", None)
            proved = statement.region if statement else None
            region = context.open(Region(Kind.PROOF, proved.title if proved else "", proves=proved))
            if statement:
                reopened = (statement.region, *statement.cases)
                context.regions[-1:-1] = reopened
                context.names = {**context.names, **statement.names}
        elif begin.kind == "theorem":
            region = context.open(Region(Kind.THEOREM, begin.title, begin.names))
        elif begin.kind == "assumption":
            mode = Mode.ASSUME
            self.discourse.lasting = context.innermost(Kind.THEOREM, Kind.PROOF) or context.regions[0]
        elif begin.kind in ("other", "float") and begin.name != "remark":
            region = context.open(Region(Kind.EXAMPLE, begin.title, begin.names))
        context.new_paragraph()
        self.open.append(_Open(region, mode, len(context.steps), begin, reopened, len(context.premises)))

    def item(self, item: ItemBegin) -> None:
        mode = self.lead if self.lead.assumes or self.lead is Mode.CLAIM else self.mode
        self.discourse.interrupt()
        self.open.append(_Open(self.context.open(Region(Kind.ITEM)), mode, len(self.context.steps)))

    def end(self, ended: _Open) -> None:
        context, region = self.context, ended.region
        self.discourse.interrupt()
        if ended.begin and ended.begin.kind == "assumption":
            self.discourse.lasting = None
        if ended.begin and ended.begin.name == "remark":
            supposed = (each for each in context.premises[ended.premises :] if each.region.kind is Kind.SUPPOSITION)
            self.lapses.lapse(supposed, ended.begin.place)
        if region and region.kind is Kind.ITEM and self.is_listed_hypothesis(ended, region):
            context.dissolve(region)
            return
        if region:
            inner = context.names
            context.close(region)
            context.regions = [other for other in context.regions if other not in ended.reopened]
            if region.kind in (Kind.THEOREM, Kind.EXAMPLE) and ended.begin and ended.begin.kind != "float":
                own = {key: name for key, name in inner.items() if context.names.get(key) is not name}
                statement = _EndedTheorem(region, own, self.common_cases(ended))
                self.statements |= dict.fromkeys(("", *region.names), statement)
        if ended.begin:
            context.new_paragraph()

    def common_cases(self, theorem: _Open) -> tuple[Region, ...]:
        """The "if" and the "for all" that govern each claim of a theorem, unless it has a converse."""
        claims = [step.position for step in self.context.steps[theorem.steps :] if step.role is Role.STEP]
        said = [each for each in self.context.premises[-_LONGEST_STATEMENT:] if theorem.region in each.position.within]
        cases = dict.fromkeys(each.region for each in said if each.region.kind is Kind.CASE)
        common = (each for each in cases if claims and all(each in claim.within for claim in claims))
        return () if self.has_converse else tuple(common)

    def is_listed_hypothesis(self, item: _Open, region: Region) -> bool:
        """What an item says outlives it, unless the item is a case, gives a value or derives something."""
        context = self.context
        is_in_theorem = any(each.begin and each.begin.kind == "theorem" for each in self.open[-1:])
        is_running_text = context.innermost(Kind.THEOREM, Kind.PROOF, Kind.EXAMPLE) is None
        has_steps = any(step.role is Role.STEP for step in context.steps[item.steps :])
        own = (each for each in context.premises[-20:] if each.region is region)
        only_describes = (is_in_theorem or is_running_text) and all(each.standing is Standing.ASSUMED for each in own)
        return (item.mode.assumes or only_describes) and not (has_steps or self.discourse.cases.was_opened_in(region))

    def steer(self, directive: Directive) -> None:
        region = "document" if directive.place.file.endswith(".toml") else "here"
        entry = Entry(directive.command, directive.argument, directive.place, region=region, is_authors=True)
        if entry.command in HYPOTHESES:
            self.take_in(entry)
        elif entry.command == "role" and entry.argument not in ROLES:
            self.context.remarks.append(entry.refusal(f"role must be one of {', '.join(ROLES)}"))
        else:
            self.advice.waiting.append(entry)

    def take_in(self, entry: Entry, sentence: Region | None = None) -> None:
        context = self.context
        region = {"document": context.regions[0], "sentence": sentence}.get(entry.region) or context.home
        try:
            words = directive_sentence(Directive(entry.command, entry.argument, entry.place))
            self.discourse.directive(words, entry, region)
        except InputError as error:
            context.remarks.append(entry.refusal(error.message))
