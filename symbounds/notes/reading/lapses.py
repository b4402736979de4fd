"""Words after which a hypothesis may no longer be meant: "the general case", "in practice", "we drop this assumption".

A sentence may also set a new scene, do without a property, or begin the next exercise.

They seldom say which hypothesis, so none is taken back. It lapses: a later proof that uses it is conditional.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from symbounds.notes.prose.circumstances import denied, disowns, properties_in, sets_a_scene
from symbounds.notes.prose.clauses import Clause, Mode
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.prose.sentences import Math, Sentence, is_display, letters_in, means, text_of
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.model import Kind, Lapse, Position, Premise, Region, Standing
from symbounds.syntax.latex.tree import free_names
from symbounds.syntax.tokens import Place

_MENTIONS = re.compile(
    r"\b(typical (choice|value)|in practice|in (our|the) experiments|(prior|previous|earlier) (work|analys[ie]s)"
    r"|(some|many|other) authors|et al assume)"
    r"|^(figure|fig|table) [0-9.]+ :"
)
_FOR_A_WHILE = re.compile(
    r"\b(first (we )?(assume|suppose|consider|treat)|(assume|suppose|consider) first|for the moment|for now|warm ?up"
    r"|special case)\b|^for \( (i+|[abc]) \)|\bunder the (?!assumption|condition|hypothesis)"
    r"|^(under \$H_|a priori\b|at \w+ time\b)"
)
_MOVES_ON = re.compile(
    r"\b(for general|general (case|setting)|now turn to|for (the converse|\( (i+|[abc]) \)))"
    r"|\b(for|to) (an )?arbitrary \$[^$]*\$ ,"
    r"|^(in|for) the (?!worst|best|same|special)\w+ (case|setting)\b"
)
_DROPS = re.compile(
    r"\b(drop|remove|relax|lift|without|no such)( (the|this|that|these)( \w+)?)? (assumption|restriction|hypothesis)"
    r"|\bfor the converse\b|\b(assumption|hypothesis) (\S+ )?(fails?|is violated|does not hold)|\bis merely\b"
    r"|\b(other|opposite|remaining|reverse) case|\bis reversed|\bthe same (holds|is true) (for|if|when)"
    r"|\b(swapp|exchang|interchang|switch|revers)ing (the roles|\$)"
)
_NEXT_CASE = re.compile(r"in (the )?(?!this|that|which)\w+ cases?\b")
_GENERALISES = re.compile(r"\b(any|every|arbitrary) [a-z]")
_PART = re.compile(r"(\( )?([a-h]|i+|iv) \)|q [0-9]+ [.:]")
_TASKS = ("show that", "prove that", "verify that")
_RENAMES = re.compile(r"\bnow (denotes?|stands? for)\b")


class Lapses:
    def __init__(self, context: Context) -> None:
        self.context = context
        self.provisional: set[Premise] = set()
        """What was assumed for a part of the argument only."""
        self.of_a_case: set[Premise] = set()
        """What entries say within the present case."""
        self.of_a_task: list[Premise] = []
        """What the latest "show that" has assumed."""
        self.illustrative: set[Premise] = set()
        """Values that were chosen in a sentence with other words, such as "as a sanity check"."""
        self.properties: dict[int, set[str]] = {}
        """Those that the sentence of each hypothesis speaks of, by its order."""
        self.label: Position | None = None
        """Where the latest part, such as "(a)", began."""

    def before(self, sentence: Sentence) -> None:
        """Let lapse what the sentence leaves behind."""
        text = _text(sentence)
        if _MOVES_ON.search(text):
            self._leave([each for each in self._held() if each in self.provisional or _is_value(each)], sentence)
        if sets_a_scene(sentence.words):
            self._leave(self._of_the_scene(), sentence)
        if self.illustrative and _GENERALISES.search(text):
            self._leave([each for each in self._held() if each in self.illustrative], sentence)
        if names := set(denied(sentence.words)) - {""}:
            self._leave(self._giving(names, sentence), sentence)
        self._end_exercise(sentence, text)
        if _DROPS.search(text):
            self._leave(_latest_supposed(self._held()), sentence)
        if _RENAMES.search(text):
            names = {word.text.strip("$").lstrip("\\") for word in sentence.words if isinstance(word, Math)}
            self._leave([each for each in self._held() if each.keys & names], sentence)
        if any(means(word, "case", "otherwise") for word in sentence.words[:1]) or _NEXT_CASE.match(text):
            self.lapse([each for each in self.of_a_case if each.region is self._part], sentence.place)

    def after(self, sentence: Sentence, found: Sequence[Clause], said: Sequence[Premise]) -> None:
        """`said` is what the sentence has added. Let it lapse if it is only mentioned, or has a condition in words."""
        text, own = _text(sentence), [each for each in said if not each.steps]
        if not own:
            return
        assumed = [each for each in own if each.standing is Standing.ASSUMED]
        self.properties |= dict.fromkeys((each.position.order for each in assumed), properties_in(sentence.words))
        if disowns(sentence.words):
            self.lapse(own, sentence.place, own[0].position.order)
        elif _MENTIONS.search(text) or _has_condition_in_words(found):
            self.lapse(own, sentence.place)
        elif _is_caption(found):
            self.lapse(filter(_is_value, own), sentence.place)
        elif _FOR_A_WHILE.search(text):
            self.provisional.update(assumed)
        elif text.startswith(_TASKS):
            self.of_a_task = assumed
        if any(means(word, "unknown", "aside") for word in found[0].words) and not found[0].mode.assumes:
            self.illustrative.update(filter(_is_value, own))

    def _of_the_scene(self) -> list[Premise]:
        """What was last supposed, in this part of the text. What a "let" or a theorem says belongs to no scene."""
        held = [each for each in self._held() if self._part in each.position.within and not _gives_a_sort(each)]
        supposed = [each for each in held if each.region.kind is Kind.SUPPOSITION or each in self.provisional]
        return _latest_supposed(supposed)

    def _giving(self, properties: set[str], sentence: Sentence) -> list[Premise]:
        """The hypotheses that give one of these, unless the sentence speaks only of other symbols."""
        inline = (word for word in sentence.words if isinstance(word, Math) and not word.display)
        letters = letters_in(item for math in inline for item in math.items)
        held = [each for each in self._held() if each.region.kind is not Kind.THEOREM]
        held = [each for each in held if properties & self.properties.get(each.position.order, set())]
        held = [each for each in held if not letters or letters & {key.rstrip("_") for key in each.keys}]
        return [each for each in held if any(part.text in properties for part in each.usage.tree.walk())] or held

    def _end_exercise(self, sentence: Sentence, text: str) -> None:
        """In running text a "show that" lasts for its paragraph, and a part that claims something until the next."""
        context = self.context
        is_past = any(each.position.paragraph < context.paragraph for each in self.of_a_task)
        if context.home.kind is Kind.SECTION and (is_past or text.startswith(_TASKS)):
            self.lapse(self.of_a_task, sentence.place)
            self.of_a_task = []
        if _PART.match(text):
            start, self.label = self.label, context.position()
            if (
                start
                and self._part in start.within
                and context.steps
                and context.steps[-1].position.order > start.order
            ):
                own = (each for each in self._held() if each.position.order > start.order)
                self.lapse([each for each in own if not each.defines or _is_value(each)], sentence.place)

    def lapse(self, premises: Iterable[Premise], place: Place, order: int = 0) -> None:
        """From `order` or else from now, with what has been stated of their symbols since, which may rest on them."""
        context, lapsed = self.context, set(premises)
        if not lapsed:
            return
        lapsed |= {each for each in context.in_force(Standing.STATED) if any(_may_rest_on(each, old) for old in lapsed)}
        lapse = Lapse(place, self._part, order or context.position().order)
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


def _gives_a_sort(premise: Premise) -> bool:
    tree = premise.usage.tree
    return (tree.op, tree.text) == ("relation", r"\in") and tree.args[1].op in ("space", "numbers")


def _is_caption(found: Sequence[Clause]) -> bool:
    """As "the loss, where `L = 1`" is: its "where" explains no formula, and nothing is claimed."""
    first, *rest = found
    is_title = first.mode is Mode.NARRATE and not any(isinstance(word, Math) for word in first.words)
    return is_title and bool(rest) and all(clause.cue == "where" for clause in rest)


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
