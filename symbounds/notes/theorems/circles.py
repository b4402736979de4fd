"""A proof that rests on what it proves."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.documents.blocks import ItemBegin
from symbounds.notes.theorems.argument import Argument, Text
from symbounds.notes.theorems.outline import Theorem
from symbounds.notes.theorems.passages import REFERENCE, Words
from symbounds.notes.warnings.rule import Suspicions, rule

_NOUN = r"(?:(?:the|theorem|lemma|proposition|corollary|claim|inequality|equation|eq\.?|bound|estimate)[ ~]+)*"
_BEFORE = r"\b(?:by|from|using|use|uses|apply|applying|via|invok\w+|in view of|according to|thanks to|due to|combin\w+)"
_AFTER = r"(?:gives|yields|implies|shows|tells|says|guarantees|ensures|applied)\b"
_USES = (
    rf"{_BEFORE}\s+(?:{_NOUN}(?:{REFERENCE}),? (?:and|with) )?{_NOUN}(?P<it>{REFERENCE})",
    rf"(?<!of )(?<!in )(?P<it>{REFERENCE})\s+{_AFTER}",
    rf"⟨(?P<it>{REFERENCE})⟩",
)
_ONLY_MENTIONED = (
    r"suffic|enough|equivalent|need (?:only )?to|remains to|must show|proof of|similar|as in\b|same|contradict"
)


def uses(theorem: Theorem) -> Iterator[Words]:
    """The references that its proof gives as reasons."""
    for sentence in theorem.proof.sentences():
        if not sentence.has(_ONLY_MENTIONED):
            yield from (found for pattern in _USES for found in sentence.find(pattern))


@rule
def circular_proof(argument: Argument) -> Suspicions:
    """A proof cites the statement that it proves, or a later result whose own proof rests on that statement."""
    theorem, text = argument.theorem, argument.text
    later = text.theorems[text.theorems.index(theorem) + 1 :]
    for words in uses(theorem):
        for cited in (text.named.get(name) for name in words.cited):
            if cited is theorem and _is_its_conclusion(words, argument):
                yield text.place_of(words), f"the proof of {theorem.title} uses what it is to prove"
            elif cited and cited in later and _rests_on(cited, theorem, text):
                yield text.place_of(words), f"this uses {cited.title}, whose proof rests on {theorem.title} in turn"


def _is_its_conclusion(words: Words, argument: Argument) -> bool:
    """An induction may cite its own claim, and one part of a theorem may be proved from another."""
    theorem, names = argument.theorem, set(words.cited)
    claims = [each for each in argument.statement if each.steps and argument.step_of(each).link.right.math.display]
    has_parts = len({id(argument.step_of(each).link.right.math.tokens) for each in claims}) > 1
    has_parts |= any(isinstance(block, ItemBegin) for block in theorem.statement.blocks)
    is_claim = bool(names & theorem.names) or any(names.intersection(each.labels) for each in claims[-1:])
    is_special_case = theorem.proof.has(r"general case|special case|first (?:prove|assume|suppose)|reduc|symmetr")
    return is_claim and not (has_parts or is_special_case or theorem.is_induction)


def _rests_on(start: Theorem, goal: Theorem, text: Text) -> bool:
    """A reference to a hypothesis of a theorem does not rest on the theorem."""
    seen, waiting = {start}, [start]
    while waiting:
        for name in (name for words in uses(waiting.pop()) for name in words.cited):
            cited = text.named.get(name)
            if cited and cited not in seen and _is_result(name, cited, text):
                seen.add(cited)
                waiting.append(cited)
    return goal in seen


def _is_result(name: str, theorem: Theorem, text: Text) -> bool:
    said = text.said_in(theorem.statement.formulas)
    return name in theorem.names or any(each.steps for each in said if name in each.labels and not each.defines)
