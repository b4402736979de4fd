"""A hypothesis, read again with the sorts that its symbols have at a step.

Sorts are inferred passage by passage. So the `g_t` of an assumption may be a plain vector where it is stated, and a
member of a random family in the proof that needs it, and those are different variables.
"""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace

from symbounds.errors import InputError
from symbounds.notes.judging.premises.quantities import parts
from symbounds.notes.reading.model import Premise, Reading, Standing, Step
from symbounds.notes.reading.terms import with_terms
from symbounds.syntax.latex.meaning.randomness import values_in
from symbounds.syntax.latex.meaning.symbols import Key, Symbol, Symbols
from symbounds.syntax.latex.tree import Node, rewritten

_NEAREST = 40
_POINT = re.compile(r"[a-z]_\{")
"""The name of a point that the reader has made up. An author's subscript is no part of a name."""


def _sort(symbol: Symbol) -> Hashable:
    """All that its variable depends on."""
    whole = symbol.whole and (symbol.whole[0], _sort(symbol.whole[1]))
    arguments = tuple((at, each.shape) for at, each in sorted(symbol.arguments.items()) if each.shape)
    return symbol.shape, symbol.random, symbol.is_family, symbol.is_density, whole, arguments


class Fitting:
    def __init__(self, reading: Reading) -> None:
        self._lexicon = reading.lexicon
        self._sorted_as: dict[Key, dict[Hashable, list[Premise]]] = defaultdict(lambda: defaultdict(list))
        self._read: dict[Hashable, Premise | str] = {}
        self._bare: dict[Hashable, Premise] = {}
        self._of_values: dict[Key, list[Premise]] = defaultdict(list)
        for premise in filter(_is_hypothesis, reading.premises):
            for call in _calls_put_in(premise):
                self._of_values[call.args[0].key].append(premise)
            for key, symbol in premise.symbols.items():
                self._sorted_as[key][_sort(symbol)].append(premise)

    def sorted_otherwise(self, step: Step) -> Iterator[Premise]:
        """The hypotheses before a step in which one of its symbols has another sort."""
        for key, symbol in step.symbols.items():
            yield from (each for each in self._of_values.get(key, ()) if each.position.order < step.position.order)
            own = _sort(symbol)
            for sort, premises in self._sorted_as.get(key, {}).items():
                if sort != own:
                    yield from [each for each in premises if each.position.order < step.position.order][-_NEAREST:]

    def fitted(self, premise: Premise, step: Step) -> Premise | str:
        """If it cannot be read so, why not."""
        if calls := [each for each in _calls_put_in(premise) if _stands_bare(each, step)]:
            premise = self._without(premise, calls)
        shared = {key: step.symbols[key] for key in premise.symbols if key in step.symbols and _is_hypothesis(premise)}
        if not calls and all(_sort(symbol) == _sort(premise.symbols[key]) for key, symbol in shared.items()):
            return premise
        memo = (premise, *((key, _sort(symbol)) for key, symbol in shared.items()))
        if memo not in self._read:
            self._read[memo] = self._reread(premise, shared, step.link.setting.euclidean)
        return self._read[memo]

    def _without(self, premise: Premise, calls: list[Node]) -> Premise:
        """As it is written, with each name in the place of its values."""
        if (memo := (premise, *calls)) not in self._bare:
            tree = rewritten(premise.usage.tree, {call: call.args[0] for call in calls})
            points = {point for call in calls for point in call.args[1:]}
            while idle := {each: each.args[2] for each in tree.walk() if each.op == "big" and each.args[0] in points}:
                tree = rewritten(tree, idle)
            self._bare[memo] = replace(premise, usage=replace(premise.usage, tree=tree))
        return self._bare[memo]

    def _reread(self, premise: Premise, shared: dict[Key, Symbol], euclidean: bool) -> Premise | str:
        """In the note's own text, a letter of another shape is another symbol. An entry is about the letter."""
        assert premise.term
        pairs = [(premise.symbols[key], symbol) for key, symbol in shared.items()]
        if not premise.entry and any(len(old.shape) != len(new.shape) for old, new in pairs):
            return "its symbols have other shapes"
        if any(old.random and not new.random for old, new in pairs) and not _is_pointwise(premise):
            return "it takes as random what the step does not"
        is_spread = any(new.random and not old.random for old, new in pairs) and parts(premise.term, ("eq",))
        symbols = Symbols(premise.symbols | (_as_random(premise) if is_spread else {}) | shared)
        try:
            return with_terms(premise, symbols, self._lexicon, euclidean)
        except InputError as error:
            return error.message


def _calls_put_in(premise: Premise) -> list[Node]:
    """Where the note has a function `g`, an entry's `g < 1` was read as `g(z) < 1` for all `z`."""
    if not premise.entry or not _is_hypothesis(premise):
        return []
    calls = (part for part in premise.usage.tree.walk() if part.op == "call" and part.args[1:])
    return [call for call in calls if all(_POINT.match(point.text) for point in call.args[1:])]


def _stands_bare(call: Node, step: Step) -> bool:
    """Whether the step has the function's name, and applies it to nothing."""
    name, written = call.args[0].key, step.usage.tree.walk() if step.usage else ()
    return name in step.symbols and not any(part.op == "call" and part.args[0].key == name for part in written)


def _is_hypothesis(premise: Premise) -> bool:
    return premise.standing in (Standing.ASSUMED, Standing.DEFINED) and not premise.steps


def _is_pointwise(premise: Premise) -> bool:
    """Whether it says the same of a value as of a random variable, as a bound does and a mean does not."""
    tree = premise.usage.tree
    while tree.text == "ForAll":
        tree = tree.args[2]
    said = tree.args[1] if premise.standing is Standing.DEFINED else tree
    return all(node.op not in ("average", "property") and node.text != r"\sim" for node in said.walk())


def _as_random(premise: Premise) -> dict[Key, Symbol]:
    """What an equation ties to something random must be free to vary with it, or that would be held constant."""
    values = (symbol for _, symbol in values_in(premise.usage.tree, premise.symbols, averaged=False))
    free = {symbol for symbol in values if symbol.declared.random is not False}
    return {key: replace(each, random=True) for key, each in premise.symbols.items() if each in free}
