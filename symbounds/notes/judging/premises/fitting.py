"""A hypothesis, read again with the sorts that its symbols have at a step.

Sorts are inferred passage by passage. So the `g_t` of an assumption may be a plain vector where it is stated, and a
member of a random family in the proof that needs it, and those are different variables.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import replace

from symbounds.errors import InputError
from symbounds.notes.judging.premises.quantities import parts
from symbounds.notes.reading.model import Premise, Reading, Standing, Step
from symbounds.notes.reading.terms import with_terms
from symbounds.syntax.latex.meaning.randomness import values_in
from symbounds.syntax.latex.meaning.symbols import Key, Symbol, Symbols

_NEAREST = 40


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
        for premise in filter(_is_hypothesis, reading.premises):
            for key, symbol in premise.symbols.items():
                self._sorted_as[key][_sort(symbol)].append(premise)

    def sorted_otherwise(self, step: Step) -> Iterator[Premise]:
        """The hypotheses before a step in which one of its symbols has another sort."""
        for key, symbol in step.symbols.items():
            own = _sort(symbol)
            for sort, premises in self._sorted_as.get(key, {}).items():
                if sort != own:
                    yield from [each for each in premises if each.position.order < step.position.order][-_NEAREST:]

    def fitted(self, premise: Premise, step: Step) -> Premise | str:
        """If it cannot be read so, why not."""
        shared = {key: step.symbols[key] for key in premise.symbols if key in step.symbols and _is_hypothesis(premise)}
        if all(_sort(symbol) == _sort(premise.symbols[key]) for key, symbol in shared.items()):
            return premise
        memo = (premise, *((key, _sort(symbol)) for key, symbol in shared.items()))
        if memo not in self._read:
            self._read[memo] = self._reread(premise, shared, step.link.setting.euclidean)
        return self._read[memo]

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
