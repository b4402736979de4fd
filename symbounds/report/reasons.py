"""Fit an author's reason into a sentence, whether it names a fact, states one, or gives an order.

>>> [opening(why) for why in ("smoothness", "the sum telescopes", "expand the square", "as before")]
['By smoothness,', 'Since the sum telescopes,', 'We expand the square, and get', 'As before,']
>>> about("(3)", "the bounds on the gradients")
'(3) follows from the bounds on the gradients'

A reason is LaTeX already. One that starts with "by" or "since" is never changed.
"""

from __future__ import annotations

import re
from itertools import takewhile
from typing import Literal


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_FORMULA = "$"
_SUBORDINATE = _words("that which where whose when if since because as")
_CONNECTIVES = _words("by since because as due thanks owing according")
_PREPOSITIONS = _words("in for at on from with after via under over of to")
_CONSEQUENCES = _words("so hence thus therefore then")
_DETERMINERS = _words("the a an each every all both no any some its their our this these those it one two three")
_AUXILIARIES = _words("is are was were has have does do can cannot may must will")
_VERBS = _words(
    """add agree apply attain belong cancel choose collect combine commute complete contain converge decrease define
    depend differentiate discard divide dominate exceed exist expand fail fall follow get give grow hold imply increase
    insert integrate lie make maximise maximize minimise minimize multiply obey optimise optimize preserve put
    rearrange recall reduce regroup reindex remain replace rewrite rise satisfy say separate show shrink simplify solve
    substitute subtract swap take telescope tend unroll vanish yield"""
)
_ALSO_NOUNS = _words(
    """average bound control count cover drop equal factor group iterate match mean measure move plug project set split
    square sum update use"""
)
_NO_VERBS = _words("times towards besides always")
_AFTER_A_VERB = _DETERMINERS | _words(f"{_FORMULA} over out up into and only")
_RELATION = re.compile(r"\$[^$]*([=<>]|\\(?:le|ge|leq|geq|ne|neq|in)(?![A-Za-z]))")
_NOT_WORDS = re.compile(r"\$[^$]*\$(-\w+)?|\([^()$]*\)|\\(?:eq)?ref\{[^{}]*\}")
_ABSTRACT = re.compile(r"[A-Z][a-z]+(ness|ity|tion|ence)")

_Form = Literal["name", "statement", "order", "adverb", "aside"]


def opening(reason: str) -> str:
    """The words before a display."""
    reason = _in_lower_case(reason)
    return {
        "name": f"By {reason},",
        "statement": f"Since {reason},",
        "order": f"We {reason}, and get",
        "adverb": f"{reason[:1].upper()}{reason[1:]},",
        "aside": f"We have ({reason})",
    }[_form(reason)]


def about(subject: str, reason: str) -> str:
    """A clause that gives the reason for a numbered row, or for the claim."""
    reason = _in_lower_case(reason)
    is_a_fact = reason.startswith(("the ", r"\eqref"))
    return {
        "name": f"{subject} follows {'from' if is_a_fact else 'by'} {reason}",
        "statement": f"{subject} holds since {reason}",
        "order": f"for {subject} we {reason}",
        "adverb": f"{subject} {'holds' if reason.startswith(('since', 'because')) else 'follows'} {reason}",
        "aside": f"{subject} holds ({reason})",
    }[_form(reason)]


def _form(reason: str) -> _Form:
    words = re.findall(r"\$|[A-Za-z][\w'-]*", _NOT_WORDS.sub(_placeholder, reason))
    first, second, third = [*words, "", "", ""][:3]
    if first in _CONNECTIVES or re.fullmatch(r"(\w+) by \1", reason):
        return "adverb"
    if first in _CONSEQUENCES or not first:
        return "aside"
    if first in _VERBS or (first in _ALSO_NOUNS and (second in _AFTER_A_VERB or third == "by")):
        return "order"
    main = [*takewhile(lambda word: word not in _SUBORDINATE, words), ""]
    if _RELATION.match(reason) or any(map(_is_finite_verb, main, main[1:], [*main[2:], ""])):
        return "statement"
    return "adverb" if first in _PREPOSITIONS or first == "using" else "name"


def _placeholder(found: re.Match[str]) -> str:
    """A bracket is left out, a reference counts as a formula, and that of "$L$-smoothness" is part of a word."""
    return " " if found[0].startswith("(") else found[1][1:] if found[1] else f" {_FORMULA} "


def _is_finite_verb(before: str, word: str, after: str) -> bool:
    stems = {word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)}
    if word in _AUXILIARIES:
        return True
    if before in ("the", "a", "an", "and", "its", "their", *_PREPOSITIONS):
        return False
    has_object = after in _DETERMINERS | {_FORMULA}
    if stems & _ALSO_NOUNS:
        agrees = _ends_in_s(word) != (_ends_in_s(before) or before in ("we", "they"))
        return (agrees and after == "to") or (has_object and (agrees or _ends_in_s(word)))
    return bool(stems & _VERBS) or (_ends_in_s(word) and after in _DETERMINERS and word not in _NO_VERBS)


def _ends_in_s(word: str) -> bool:
    """As a plural does, or the verb of a singular. "Loss", "basis" and "Young's" do not."""
    return bool(re.fullmatch("[a-z-]+[^siu']s", word))


def _in_lower_case(reason: str) -> str:
    """A first word that may be someone's name keeps its capital."""
    first = re.split(r"[\s,]", reason)[0]
    word = first.lower()
    stem = word.removesuffix("ing")
    is_verb = not {stem, f"{stem}e", stem[:-1] if stem != word else ""}.isdisjoint(_VERBS | _ALSO_NOUNS)
    is_common = word in _DETERMINERS | _CONNECTIVES | _PREPOSITIONS | _CONSEQUENCES | {"we"}
    is_no_name = is_verb or is_common or _ABSTRACT.fullmatch(first)
    return reason[:1].lower() + reason[1:] if first.istitle() and is_no_name else reason
