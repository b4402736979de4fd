"""Cases: "if", "for x > 0", "Case 2", "otherwise".

A condition holds for sure to the end of its sentence, or under a title to the next title. After that it lingers to the
end of the paragraph: a proof that uses it there is conditional, and nothing about its symbols is called wrong.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from symbounds.notes.prose.sentences import STOP, Math, Sentence, text_of
from symbounds.notes.prose.words import Phrase
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.model import Kind, Premise, Region, Standing
from symbounds.syntax.latex.grammar.limits import Bindings
from symbounds.syntax.latex.tree import ALL, Node, conjunction

_OPENING_WORDS = 4
_IN_A_TITLE = ("number", "pause", "stop", "comma", "and", "open", "close")
_ALL_CASES = re.compile(r"\b(?:either|each|any|every) case\b|\b(?:both|all|the|these|two|three) cases\b")
LINGERING = "if that case is still meant"


class Cases:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.own: list[Region] = []
        """Those that the present sentence has opened."""
        self.titled: list[Region] = []
        self.last: list[Premise] = []
        """The conditions of the latest case, which "otherwise" denies."""
        self.homes: set[Region] = set()

    def was_opened_in(self, region: Region) -> bool:
        return region in self.homes

    def open(self, keys: set[str]) -> Region:
        """A new case ends the lingering of those about the same symbols. In one sentence, "and if" ends the last."""
        context = self.context
        self._end([each for each in context.in_force(Standing.ASSUMED) if each.doubt == LINGERING and each.keys & keys])
        if self.own and self._has_steps(self.own[-1]):
            context.close(self.own.pop())
        self.homes.add(context.home)
        self.own.append(context.open(Region(Kind.CASE)))
        return self.own[-1]

    def _has_steps(self, case: Region) -> bool:
        return any(case in step.position.within for step in self.context.steps[-1:])

    def _end(self, premises: list[Premise]) -> None:
        for premise in premises:
            if premise.region.kind in (Kind.PARAGRAPH, Kind.SUPPOSITION):
                self.context.close(premise.region)

    def generalise(self, bindings: Bindings) -> None:
        """What is stated from here on holds for all of these."""
        context, before = self.context, len(self.context.premises)
        for variable, domain in bindings:
            context.general[variable] = (domain, context.home, context.name(variable.key).meaning, before)

    def begin_sentence(self, sentence: Sentence) -> None:
        context = self.context
        opening = {word.meaning: word for word in sentence.words[:_OPENING_WORDS] if isinstance(word, Phrase)}
        assumed = context.in_force(Standing.ASSUMED, Standing.DEFINED) if opening else []
        if opening.keys() & {"turn", "otherwise", "case"}:
            self._end([each for each in assumed if each.doubt == LINGERING])
        if opening.keys() & {"turn", "otherwise"}:
            supposed = [each for each in assumed if each.region.kind is Kind.SUPPOSITION and not each.doubt][:1]
            self.last = [each for each in assumed if supposed and each.region is supposed[0].region] or self.last
            self._end(supposed)
        if _ALL_CASES.search(text_of(sentence.words)):
            for region in self.titled:
                context.close(region)
        if "case" in opening:
            self.titled = [region for region in self.titled if region in context.regions]
            is_dotted = any("." in word.text[1:] for word in sentence.words[1:2])
            depth = int(opening["case"].text == "subcase" or is_dotted)
            for region in self.titled[depth:]:
                context.close(region)
            self.titled[depth:] = [context.open(Region(Kind.CASE))]
        elif "otherwise" in opening and self.last:
            denied = Node("not", "", (conjunction([each.usage.tree for each in self.last]),))
            context.add(denied, Standing.ASSUMED, sentence.place, self.open(set()))

    def entitled_by(self, sentence: Sentence) -> Region | None:
        """The case of which a sentence such as "Case 1: $x > 0$" gives only the condition."""
        first, *rest = sentence.words or (STOP,)
        is_bare = all(
            not word.display if isinstance(word, Math) else word.meaning in _IN_A_TITLE or len(word.text) == 1
            for word in rest
        )
        return self.titled[-1] if self.titled and first.text in ("case", "subcase") and is_bare else None

    def end_sentence(self, is_definition: bool) -> None:
        """The condition of a definition does not linger."""
        self._linger(self.own, is_definition)
        self.own = []

    @contextmanager
    def local(self) -> Iterator[None]:
        """For the conditions that stand beside one chain."""
        outer, self.own = self.own, []
        try:
            yield
        finally:
            self._linger(self.own, is_definition=False)
            self.own = outer

    def _linger(self, regions: list[Region], is_definition: bool) -> None:
        context = self.context
        conditions = [each for each in context.in_force(Standing.ASSUMED) if each.region in regions]
        kept = [each for each in context.in_force(Standing.DEFINED) if each.region in regions]
        for region in regions:
            context.close(region)
        self.last = [each for each in conditions if each.region is regions[-1]] or self.last
        lasting = [each for each in kept if len(regions) == 1 and conditions and _is_for_all(each, conditions[-1])]
        context.premises = [
            replace(each, region=context.home) if each in lasting else each for each in context.premises
        ]
        kept = [each for each in kept if each not in lasting]
        for region in [] if is_definition else regions:
            after = context.open(Region(Kind.PARAGRAPH))
            for each in (each for each in (*conditions, *kept)[::-1] if each.region is region):
                context.premises.append(replace(each, region=after, position=context.position(), doubt=LINGERING))
        if regions:
            context.open(Region(Kind.PARAGRAPH))

    def reach_contradiction(self) -> None:
        """The steps since the latest supposition were meant to be absurd."""
        context = self.context
        region = context.innermost(Kind.SUPPOSITION, Kind.CASE)
        for step in context.steps[-8:]:
            if region in step.position.within or step.number == len(context.steps) - 1:
                context.steps[step.number] = replace(step, caveat=step.caveat or "it leads to a contradiction")


def _is_for_all(definition: Premise, condition: Premise) -> bool:
    """Whether the condition only gave the range of a variable that the definition has bound to it."""
    quantifiers = (part for part in definition.usage.tree.walk() if (part.op, part.text) == ("big", "ForAll"))
    bound = {each.args[0].key for each in quantifiers if each.args[1] != ALL}
    return bool(condition.keys) and condition.keys <= bound
