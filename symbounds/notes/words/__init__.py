"""The words that carry hypotheses: one table for each language, and the search for their phrases in a text.

A table maps a meaning, such as "property convex", to its phrases. The meanings are:

    cue MODE        what the formulas after it are: assume, case, define, where, claim, reason or goal
    closing MODE    the same, for the formulas before it
    with [verb]     more about the same subjects, assumed        each      for all
    copula          what follows describes the subjects          and       another subject, or another description
    property NAME   one of `notes/properties.py`                 needs NAME   the same, with the next formula in it
    quantity NAME   the mean, the norm...: the next formula is its value, or a bound if `compare` comes between
    restricts       a condition that cannot be expressed         plain     a word that constrains nothing
    back            the sentence explains the display before it  otherwise the last condition does not hold
    negation        the next property does not hold; waiver: it may not hold
    hedge           what stands beside it holds only in part       noun      a name that constrains nothing
    namely          what follows spells out what was just said
    exists          what follows is not arbitrary, but chosen
    they            the subjects of the sentence before          aside     a bracket that can be passed over

>>> [phrase.meaning for phrase in phrases("be a strictly convex zorb")]
['copula', 'plain', 'property', 'unknown']
"""

from __future__ import annotations

import re
from typing import NamedTuple

from symbounds.notes.words import chinese, english, idle, japanese


class Phrase(NamedTuple):
    meaning: str
    name: str
    text: str
    is_joined: bool = False
    """Whether a hyphen ties it to the formula before it."""


def _index(*tables: dict[str, str]) -> dict[str, tuple[str, str]]:
    found: dict[str, tuple[str, str]] = {}
    for table in tables:
        for label, spellings in table.items():
            meaning, _, name = label.partition(" ")
            found |= {spelling.strip(): (meaning, name) for spelling in spellings.split("|")}
    return found


_PHRASES = _index(chinese.WORDS, japanese.WORDS, idle.WORDS, english.WORDS)
_LONGEST = 8
_CITATION = re.compile(r"\\[A-Za-z]*ref\{([^}]*)\}|[(\uff08]([0-9]+(?:\.[0-9]+)*|\w+:[^\s()]+)[)\uff09]")
_WORD = re.compile(r"(?:[a-z]\.){2,}|[a-zà-ÿ]+|[0-9]+(?:\.[0-9]+)?|\S")
_PUNCTUATION = {"(": "open", ")": "close", "\uff08": "open", "\uff09": "close"} | dict.fromkeys(
    ",;:\uff0c\uff1b\uff1a、", "comma"
)


def phrases(text: str) -> list[Phrase]:
    """The longest phrase at each place. Spelling is evened out first: case, hyphens, -ise, and plurals."""
    is_joined = text.startswith(("-", "\u2010", "\u2011", "\u2013"))
    text = re.sub(r"\s(?:-{1,3}|[\u2013\u2014])\s|---|\u2014", ", ", text).replace("n't", " not")
    cited = [Phrase("cites", label or tag, "") for label, tag in _CITATION.findall(text)]
    text = re.sub(r"['\u2019](s|ll|ve|d)\b", " ", _CITATION.sub(" ", text).lower())
    text = re.sub(r"(?<=imi)s", "z", re.sub(r"\b(non|sub|semi|pre)[- ]", r"\1", text))
    words = [word for word in _WORD.findall(text) if word.isalnum() or word in _PUNCTUATION or len(word) > 1]
    found, at = [], 0
    while at < len(words):
        size, phrase = _longest(words[at : at + _LONGEST])
        found.append(phrase._replace(is_joined=is_joined and not at))
        at += size
    return found[:1] + cited + found[1:]


def _longest(words: list[str]) -> tuple[int, Phrase]:
    for size in range(len(words), 0, -1):
        text = (" " if words[0].isascii() else "").join(words[:size])
        if entry := _PHRASES.get(text) or _PHRASES.get(text.removesuffix("s")):
            return size, Phrase(*entry, text)
    meaning = _PUNCTUATION.get(words[0], "number" if words[0][0].isascii() and words[0][0].isdigit() else "unknown")
    return 1, Phrase(meaning, "", words[0])
