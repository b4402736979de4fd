r"""Sentences that give a meaning of their own to notation which is otherwise read in the usual way.

Any explanation counts, unless it has a word for the usual meaning.

>>> bool(re.search(NOTATIONS[0].spelling, r"\|x\|+1")), bool(re.search(NOTATIONS[0].spelling, r"\|x\|_{2}+1"))
(True, False)
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from symbounds.notes.prose.sentences import Math, Word, letters_in, means, text_of
from symbounds.syntax.latex.tree import split


class Notation(NamedTuple):
    """Patterns: how it is spelt in any formula, how it is spelt when it is explained, and its usual explanation."""

    spelling: str
    alone: str
    usual: str


_NAME = r"(\\?[A-Za-z]+(\{\\?\w+\})?)"
_NORM = rf"\\\|{_NAME}\\\|"
_ROOT = r"sqrt|1/2|frac\{1\}\{2\}"
NOTATIONS = (
    Notation(
        r"\\\|((?!\\\|).)+\\\|(?!_)",
        _NORM,
        rf"euclidean|length|magnitude|spectral|operator|induced|2|\b(a|the|its|any|some|usual|standard) norm|{_ROOT}",
    ),
    Notation(r"\\\|_\{[A-EG-Z]\}", rf"{_NORM}_\{{[A-EG-Z]\}}", rf"norm|{_ROOT}"),
    Notation(
        r"\\langle",
        rf"\\langle ?{_NAME},{_NAME} ?\\rangle",
        r"^(?!.*(weight|induced|matrix)).*(product|\\top|\^\{T\}|\\sum)",
    ),
    Notation(r"\^\{-1\}", rf"{_NAME}\^\{{-1\}}", r"^(?!.*(pseudo|penrose|generali[sz]ed|left|right))"),
    Notation(r"\^\{-?1/2\}", rf"{_NAME}\^\{{1/2\}}", r"^(?!.*(cholesky|triangular)).*(root|=)"),
    Notation(
        r"\\lambda_\{[^ ]{0,9}m(in|ax)",
        rf"\\lambda_\{{[^ ]{{0,9}}m(in|ax)\}}+\({_NAME}\)",
        r"^(?!.*(nonzero|positive eigen|absolute|magnitude|modulus)).*(eigenvalue|=)",
    ),
    Notation(r"\\Gamma\(", rf"\\Gamma\({_NAME}\)", r"gamma|\\int|factorial|!"),
    Notation(r"\\log(?!_)", r"\\log", r"natural|\\ln|base (\$?[e2]|two)|^\w+ the logarithm\W*$"),
    Notation(r"(?<![A-Za-z}])\[", rf"\[{_NAME}\]", r"set|dots|integers|indices|\\\{"),
    Notation(r"\\\{", rf"\\\{{{_NAME}\\\}}", r"set|sequence|family|singleton"),
    Notation(r"\+", r"\+", r"addition|sum|plus"),
)
_NAMING = ("write", "writing", "denote by", "define", "let", "set", "put")
_OTHER_NORM = re.compile(r"\b(use|using|measur\w+)\b.* the (?!euclidean|usual|standard|same|spectral|operator)\w+ norm")


def explained(words: Sequence[Word]) -> Iterator[tuple[str, str]]:
    """The spelling of each notation that the words explain otherwise than usual, with those words."""
    if not any(isinstance(word, Math) for word in words) and (found := _OTHER_NORM.search(text_of(words))):
        yield NOTATIONS[0].spelling, found[0]
    for at, word in enumerate(words):
        if isinstance(word, Math) and (explanation := _explanation(word, words[:at], words[at + 1 :])):
            head = word.part(split(word.items, "=", ":=")[0]).text.strip("$")
            for each in NOTATIONS:
                if re.fullmatch(each.alone, head) and not re.search(each.usual, explanation):
                    yield each.spelling, f"{word.text} {explanation}" if head == word.text.strip("$") else word.text


def _explanation(math: Math, before: Sequence[Word], after: Sequence[Word]) -> str:
    """What a formula is said to stand for. "`N` is positive" explains nothing, and neither does `N = 1`."""
    is_named = bool(before) and before[-1].text in _NAMING
    head, *formula = split(math.items, "=", ":=")
    if formula:
        is_general = is_named and len(formula) == 1 and not letters_in(head).isdisjoint(letters_in(formula[0]))
        is_general |= math.part(head).text == r"$\log$"
        return f"= {math.part(formula[0]).text}" if is_general else ""
    first, second = (*(word.text for word in after[:2]), "", "")[:2]
    is_explained = first.startswith(("denot", "stand for", "stands for", "count", "mean")) or first == "its"
    is_explained |= (is_named and first == "for") or first.startswith("for the")
    is_explained |= first in ("be", "is") and second.split(" ")[0] in ("the", "its")
    return (
        text_of((after[0], *takewhile(lambda word: not means(word, "stop", "cue"), after[1:]))) if is_explained else ""
    )
