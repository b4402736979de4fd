"""Whether a property that stands in a description is plainly said of its subject.

It is not if it is part of a name ("the natural parameter"), if it is said of an operand ("the square of a Gaussian"),
or if words that were not read go on to qualify it ("Lipschitz in a neighbourhood").
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from symbounds.notes.prose.properties import SORTS
from symbounds.notes.prose.tagging import Tagged

_COLLECTION = re.compile(
    r"(?:pair|triple|tuple|list|array|collection|set|dataset|sample|batch|stream|serie|system|basi|choice|draw|copy"
    r"|copie|realization|realisation|instance|example|consist|consisting)s?"
)
"""What is said of the members of these is said of them. A difference of convex functions, though, is not convex."""
_LIMITING = "along|among|around|within|inside|during|after|before|beyond|away|past"
"""Prepositions that say where or when something holds."""
_ENDS_A_NOUN = re.compile(rf"{_LIMITING}|from|per|across|into|through|.{{3,}}(?:ed|ing|ly)")
_OF_NUMBERS = ("positive", "negative", "natural", "count", "chance", "sign")
_PLACES = ("within", "on", "norm_used")


def is_of_an_operand(before: Sequence[Tagged]) -> bool:
    """Whether a property after these words describes what something is made from."""
    tags = "".join("o" if token.name in ("total", "average") and token.tag == "n" else token.tag for token in before)
    found = re.search(r"(?:([uqr])o|(o))[XV]?[pu]*$", tags)
    if not found:
        return False
    return not _COLLECTION.fullmatch(before[found.start()].word.text) if found[1] else before[found.start()].tag == "n"


def is_in_a_name(word: Tagged, after: Sequence[Tagged]) -> bool:
    """Whether a property may belong to the unknown noun after it, rather than to the subject."""
    rest = after[1:] if word.is_definite and after and after[0].tag == "&" else after
    nouns = [*takewhile(_is_noun, rest)]
    if not (nouns and word.word.text.isascii()) or word.name in SORTS or word.word.text.endswith((" of", " that")):
        return False
    is_noun = word.name not in word.word.text  # the temperature difference
    if nouns[0].tag == "n" and word.name not in _OF_NUMBERS:  # the Bernoulli parameter $p$
        return False
    if word.name in _OF_NUMBERS and is_noun:
        return not nouns[-1].word.text.startswith(("parameter", "schedule"))
    return word.is_definite or (word.name in _OF_NUMBERS and len(nouns) > 1 and not nouns[-1].word.text.endswith("s"))


def _is_noun(token: Tagged) -> bool:
    return token.word.text == "parameter" or (token.tag == "u" and not _ENDS_A_NOUN.fullmatch(token.word.text))


def qualifies(word: Tagged, before: str) -> bool:
    """Whether a word that was not read may limit the properties before it. `before` has their tags."""
    if word.name in _PLACES or re.fullmatch(_LIMITING, word.word.text):
        return before.endswith(("p", "j"))
    is_participle = word.tag == "u" and bool(re.search("(ed|ing)$", word.word.text))
    return is_participle and before.endswith(",")
