"""Whether a property that stands in a description is plainly said of its subject.

It is only if every word of the description is understood or harmless. Nor may it be part of a name ("the natural
parameter"), or be said of an operand ("the square of a Gaussian").
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from symbounds.notes.prose.properties import AMONG, SORTS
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
_OWNED = ("gradient", "entrywise")
"""After "whose", these are known to be no properties of the subject itself."""
_ONE_SIDED = frozenset({"bernoulli", "poisson", "exponential", "binomial_law", "gamma_law", "beta_law"})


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
    if nouns[0].tag == "n" and word.name not in _OF_NUMBERS:  # the Bernoulli parameter $p$
        return False
    if is_a_role(word):  # the temperature difference
        return not nouns[-1].word.text.startswith(("parameter", "schedule"))
    return word.is_definite or (word.name in _OF_NUMBERS and len(nouns) > 1 and not nouns[-1].word.text.endswith("s"))


def _is_noun(token: Tagged) -> bool:
    return token.word.text == "parameter" or (token.tag == "u" and not _ENDS_A_NOUN.fullmatch(token.word.text))


def is_harmless(tokens: Sequence[Tagged], at: int) -> bool:
    """Whether a word that was not read leaves the properties around it as they are.

    Only two kinds do: the nouns that name the subject ("a convex loss"), and those of its source ("of the method").
    """
    tags = "".join(map(_kind, tokens))
    before, rest = tags[:at], tags[at:]
    if re.search("o[Ns]*$", before + rest[0].replace("V", "N").replace("X", "N")):
        return True
    return bool(re.match("N+(?![Npq]|[XBV]j)", rest)) and not re.search("w[^XBV]*$|n[XV]$", before)


def _kind(token: Tagged) -> str:
    """Its tag, but N for an unknown noun and s for a sort."""
    if token.word.text == "from":
        return "o"
    if token.tag == "p" and token.name in SORTS:
        return "s"
    return "N" if _is_noun(token) else token.tag


def is_misapplied(tokens: Sequence[Tagged], at: int) -> bool:
    """Whether a word that is known does not have its usual part here.

    So it is in "whose domain is convex", "`A`-orthogonal", "centred Bernoulli", and "independent coordinates".
    """
    word, following = tokens[at], next(iter(tokens[at + 1 :]), None)
    if word.word.text == "whose":
        return bool(following) and tokens[at + 1].tag in "pb" and tokens[at + 1].name not in _OWNED
    if word.name in AMONG:
        are_several = sum(len(token.subjects) for token in tokens[:at]) > 1
        return word.tag == "j" or bool(are_several and following and following.name == "entrywise")
    return word.name == "centred" and bool(following and following.name in _ONE_SIDED)


def is_a_role(word: Tagged) -> bool:
    """Such as "step size", which has its range whatever else is said of it."""
    return word.name in _OF_NUMBERS and word.name not in word.word.text


def alters(word: Tagged, before: str) -> bool:
    r"""Whether a word may change even what a formula has said, as in "`X \sim N(0, 1)`, clipped to"."""
    return word.tag == "u" and bool(re.search("(ed|ing)$", word.word.text)) and before.endswith(",")
