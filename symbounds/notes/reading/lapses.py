"""Words after which a hypothesis may no longer be meant: "the general case", "in practice", "we drop this assumption".

They seldom say which hypothesis, so none is taken back. It lapses: a later proof that uses it is conditional.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from symbounds.notes.prose.clauses import Clause, Mode
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.prose.sentences import Math, Sentence, is_display, means, text_of
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.model import Kind, Lapse, Premise, Region, Standing
from symbounds.syntax.latex.tree import free_names
from symbounds.syntax.tokens import Place

_MENTIONS = re.compile(
    r"\b(typical (choice|value)|in practice|in (our|the) experiments|(prior|previous|earlier) (work|analys[ie]s)"
    r"|(some|many|other) authors|et al assume|(rather than|instead of) (assuming|requiring))"
)
_FOR_A_WHILE = re.compile(
    r"\b(first (we )?(assume|suppose|consider|treat)|(assume|suppose|consider) first|for the moment|for now|warm ?up"
    r"|special case)\b|^for \( (i+|[abc]) \)"
)
_MOVES_ON = re.compile(
    r"\b(for general|general (case|setting)|now turn to|for (the converse|\( (i+|[abc]) \)))"
    r"|^(in|for) the (?!worst|best|same|special)\w+ (case|setting)\b"
)
_DROPS = re.compile(
    r"\b(drop|remove|relax|lift|without|no such)( (the|this|that|these)( \w+)?)? (assumption|restriction|hypothesis)"
    r"|\bfor the converse\b"
)
_RENAMES = re.compile(r"\bnow (denotes?|stands? for)\b")


class Lapses:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.provisional: set[Premise] = set()
        """What was assumed for a part of the argument only."""
        self.of_a_case: set[Premise] = set()
        """What entries say within the present case."""

    def before(self, sentence: Sentence) -> None:
        """Let lapse what the sentence leaves behind."""
        text = _text(sentence)
        if _MOVES_ON.search(text):
            self._leave([each for each in self._held() if each in self.provisional or _is_value(each)], sentence)
        if _DROPS.search(text):
            self._leave(_latest_supposed(self._held()), sentence)
        if _RENAMES.search(text):
            names = {word.text.strip("$").lstrip("\\") for word in sentence.words if isinstance(word, Math)}
            self._leave([each for each in self._held() if each.keys & names], sentence)
        if any(means(word, "case", "otherwise") for word in sentence.words[:1]):
            self.lapse([each for each in self.of_a_case if each.region is self._part], sentence.place)

    def after(self, sentence: Sentence, found: Sequence[Clause], said: Sequence[Premise]) -> None:
        """`said` is what the sentence has added. Let it lapse if it is only mentioned, or has a condition in words."""
        text, own = _text(sentence), [each for each in said if not each.steps]
        if _MENTIONS.search(text) or _has_condition_in_words(found):
            self.lapse(own, sentence.place)
        elif _FOR_A_WHILE.search(text):
            self.provisional.update(each for each in own if each.standing is Standing.ASSUMED)

    def lapse(self, premises: Iterable[Premise], place: Place) -> None:
        """With what has been stated of their symbols since, which may rest on them."""
        context, lapsed = self.context, set(premises)
        if not lapsed:
            return
        lapsed |= {each for each in context.in_force(Standing.STATED) if any(_may_rest_on(each, old) for old in lapsed)}
        lapse = Lapse(place, self._part, context.position().order)
        context.premises = [replace(each, lapse=lapse) if each in lapsed else each for each in context.premises]

    @property
    def _part(self) -> Region:
        """The section, theorem, proof or example that is being read."""
        return self.context.innermost(Kind.SECTION, Kind.THEOREM, Kind.PROOF, Kind.EXAMPLE) or self.context.regions[0]

    def _held(self) -> list[Premise]:
        return [each for each in self.context.in_force(Standing.ASSUMED, Standing.DEFINED) if not each.lapse]

    def _leave(self, premises: Sequence[Premise], sentence: Sentence) -> None:
        """Nothing is called wrong, in this paragraph, for being at odds with them."""
        self.lapse(premises, sentence.place)
        if keys := {key for each in premises for key in each.keys}:
            self.context.doubt(Doubt.RESTRICTED, keys, _text(sentence), sentence.place, self.context.remark_region())


def _text(sentence: Sentence) -> str:
    return text_of(word for word in sentence.words if word.text and not is_display(word))


def _may_rest_on(stated: Premise, premise: Premise) -> bool:
    return stated.position.order > premise.position.order and not stated.keys.isdisjoint(premise.keys)


def _is_value(premise: Premise) -> bool:
    """As `K = 2` is, but not the start `w_1 = 0` of a sequence."""
    tree = premise.usage.tree
    is_equation = (tree.op, tree.text) == ("relation", "=") and tree.args[0].op == "symbol"
    return is_equation and not tree.args[0].args and not free_names(tree.args[1])


def _latest_supposed(held: Sequence[Premise]) -> list[Premise]:
    """Those of the nearest paragraph that supposes anything, or else that has a hypothesis."""
    assumed = [each for each in held if each.standing is Standing.ASSUMED or _is_value(each)]
    supposed = [each for each in assumed if each.region.kind is Kind.SUPPOSITION] or assumed
    return [each for each in supposed if each.position.paragraph == supposed[0].position.paragraph]


def _has_condition_in_words(found: Sequence[Clause]) -> bool:
    """As "let `a_t = 1` if the learner errs" has."""
    for at, clause in enumerate(found):
        following = next(iter((*clause.attached, *found[at + 1 :])), None)
        ends_in_formula = clause.has_statement and isinstance(clause.words[-1], Math)
        is_condition = following and following.mode is Mode.CASE and not following.has_statement
        if ends_in_formula and is_condition and clause.mode is not Mode.CASE:
            return True
    return False
