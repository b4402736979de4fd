"""Text as phrases. Each language has a table, which maps a meaning, such as "property convex", to its spellings.

    cue MODE        starts a clause of that mode                 closing MODE   the same, at the clause's end
    property NAME   one of `properties.py`                       needs NAME     the same, with the next formula in it
    quantity NAME   the mean, the norm...                        compare SIGN   at most, at least...
    copula          what follows describes the subjects          with           more about the same subjects
    each [all]      for, or for all                              exists         for some
    hedge           what stands beside it holds only in part     restricts      a condition that cannot be expressed
    negation        the next property does not hold              waiver         it may not hold
    back            the sentence explains the display before it  holds          it says when that display holds
    otherwise, turn, case   the last condition ends              lasting        what is said holds to the note's end
    absurd          a contradiction has been reached             aside          an example, or a pointer
    hides           a sign such as O hides something             conditioned    "the expectation given"
    and, of, they                                                plain          a word that says nothing

After another meaning, "demand" says that a lone formula in the sentence may be a condition.
A word that is in no table is "unknown".

>>> [phrase.meaning for phrase in phrases("be a strictly convex zorb")]
['copula', 'plain', 'property', 'unknown']
"""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from symbounds.notes.prose import chinese, english, japanese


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


_PHRASES = _index(chinese.WORDS, japanese.WORDS, english.WORDS)
_OPENINGS = frozenset(text.split()[0] if text.isascii() else text[0] for text in _PHRASES)
_LONGEST = max(len(text.split()) if text.isascii() else len(text) for text in _PHRASES)
"""In words, or in the characters of a language that has no spaces."""
_CITATION = re.compile(r"\\[A-Za-z]*ref\{([^}]*)\}|[(\uff08]([0-9]+(?:\.[0-9]+)*|\w+:[^\s()]+)[)\uff09]")
_NAMED = re.compile(r"(?i)\b(theorem|lemma|proposition|corollary|claim|fact)[ ~]([0-9]+(?:\.[0-9]+)*)\b")
_WORD = re.compile(r"(?:[a-z]\.){2,}(?:[a-z]\b)?|[a-zà-ÿ]+|[0-9]+(?:\.[0-9]+)?|\S")
_PUNCTUATION = {"(": "open", ")": "close", "\uff08": "open", "\uff09": "close"} | dict.fromkeys(
    ",;:\uff0c\uff1b\uff1a、", "comma"
)


def phrases(text: str) -> list[Phrase]:
    """The longest phrase at each place. Spelling is evened out first: case, hyphens, -ise, and plurals."""
    return list(_phrases(text))


@lru_cache(maxsize=1 << 13)
def _phrases(text: str) -> list[Phrase]:
    """After an edit, nearly every sentence of a note is as it was."""
    is_joined = text.startswith(("-", "\u2010", "\u2011", "\u2013"))
    text = re.sub(r"\s(?:-{1,3}|[\u2013\u2014])\s|---|\u2014", ", ", text).replace("n't", " not")
    cited = [Phrase("cites", name.strip(), "") for found in _CITATION.findall(text) for name in max(found).split(",")]
    cited += [Phrase("cites", f"{noun.lower()} {number}", "") for noun, number in _NAMED.findall(text)]
    text = _CITATION.sub(" ", re.sub(r"(?i)(?<=let)['\u2019]s\b", " us", text))
    text = re.sub(r"['\u2019](s|ll|ve|d)\b", " ", text.lower())
    text = re.sub(r"(?<=imi)s", "z", re.sub(r"\b(non|sub|super|anti|semi|pre)[- ]", r"\1", text))
    words = [word for word in _WORD.findall(text) if word.isalnum() or word in _PUNCTUATION or len(word) > 1]
    found, at = [], 0
    while at < len(words):
        size, phrase = _longest(words[at : at + _LONGEST])
        found.append(phrase._replace(is_joined=True) if is_joined and not at else phrase)
        at += size
    return found[:1] + cited + found[1:]


def _longest(words: list[str]) -> tuple[int, Phrase]:
    for size in range(len(words) if words[0] in _OPENINGS else 1, 0, -1):
        text = (" " if words[0].isascii() else "").join(words[:size])
        if entry := _PHRASES.get(text) or _PHRASES.get(text.removesuffix("s")):
            return size, Phrase(*entry, text)
    meaning = _PUNCTUATION.get(words[0], "number" if words[0][0].isascii() and words[0][0].isdigit() else "unknown")
    return 1, Phrase(meaning, "", words[0])
