"""Hypotheses that are words, such as convexity: whether a proof names one, and whether anything before it does."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from symbounds.documents.blocks import Prose
from symbounds.notes.theorems.argument import Argument
from symbounds.notes.theorems.outline import Theorem
from symbounds.notes.theorems.passages import MARK, Words, typed


class Property(NamedTuple):
    """`named` is how a proof names it. Any word of `stated` may state it, or imply it."""

    noun: str
    named: str
    stated: str
    is_of_chance: bool = False


PROPERTIES = (
    Property("strong convexity", r"strong(?:ly)?[ -]convex", r"strong(?:ly)?[ -]con|curvature"),
    Property("convexity", r"convex(?:ity)?\b(?! (?:comb|hull|set))", r"convex|concav|subgradient|\bnorm\b"),
    Property("smoothness", "smooth", "smooth|lipschitz|hessian"),
    Property("the Lipschitz property", "lipschitz", r"lipschitz|smooth|contract|expansive|bounded \w*(grad|deriv)"),
    Property(
        "independence",
        "independen(?!t (?:of|from))",
        r"independen|i\.?i\.?d|sampl|brownian|markov|drawn|uncorrel",
        True,
    ),
    Property("unbiasedness", "unbiased", r"unbiased|uniform|\bmean\b", True),
)
_SCALED = r"(?:⟦\d+⟧-)?"
_REASONS = (
    rf"\b(?:by|using|uses|used|from|is|due to|thanks to) (?:the )?{_SCALED}(?P<it>%s\w*)(?! of [a-z])",
    rf"\b(?:since|because|as) (?:the |each )?(?:\w+ )?(?:⟦\d+⟧ )?(?:is|are) {_SCALED}(?P<it>%s\w*)",
)
_SUBJECT = rf"{MARK} (?:is|are)|of {MARK}"
_FUNCTION = re.compile(r"[A-Za-z]|\\(ell|[pP]hi|psi|xi|varepsilon)")


def used_properties(argument: Argument) -> Iterator[tuple[Property, Words]]:
    """Those that the proof gives as a reason, each with the first place where it does."""
    for each in PROPERTIES:
        uses = (words for pattern in _REASONS for words in argument.theorem.proof.find(pattern % each.named))
        first = min(uses, key=lambda words: words.start, default=None)
        if first and _needs_stating(each, first, argument):
            yield each, first


def assumed_properties(lemma: Theorem) -> list[Property]:
    lead = r"\b(?:let|if|suppose|assume)\b(?:(?!then)[^.])*\b"
    return [each for each in PROPERTIES if lemma.statement.has(lead + each.named)]


def _needs_stating(used: Property, words: Words, argument: Argument) -> bool:
    """The convexity of exp needs no hypothesis. That of a letter which the theorem has, and does not define, does."""
    around = Words(words.passage, max(words.start - 20, 0), words.end + 12)
    subjects = [formula for found in around.find(_SUBJECT) for formula in found.formulas]
    statement = " ".join(map(typed, argument.theorem.statement.formulas))
    if not subjects:
        return used.is_of_chance or r"\nabla" in statement + " ".join(map(typed, words.passage.formulas))
    name = re.sub(r"[_^].*", "", typed(subjects[0]).strip())
    is_defined = any(each.defines.rstrip("_") == name.lstrip("\\") for each in argument.reading.premises)
    return bool(_FUNCTION.fullmatch(name)) and name in statement and not is_defined


def may_be_stated(wanted: Property, use: Words, argument: Argument) -> bool:
    """In the theorem, in a theorem that it refers to, in the running text before it, or earlier in its proof."""
    theorem = argument.theorem
    referred = [each for words in theorem.statement.sentences() for each in argument.cited_by(words)]
    texts = [each.statement.text + each.begin.title for each in (theorem, *referred)]
    texts += [use.passage.text[: use.start], *(block.text for block in theorem.setting if isinstance(block, Prose))]
    return theorem.is_inheriting or any(re.search(wanted.stated, text, re.IGNORECASE) for text in texts)
