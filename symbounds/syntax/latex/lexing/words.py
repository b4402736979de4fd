r"""Words inside a formula: those that name a quantity, and those that change the relation under them.

>>> [item.text for item in with_quantities([Node("text", "total cost"), Node("sign", "="), Node("number", "1")])]
['\\mathrm{total cost}', '=', '1']
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from symbounds.syntax.latex.lexing.spelling import IN_LAW, LINKS, OPERATIONS, PROSE, QUERIED
from symbounds.syntax.latex.tree import NOTHING, Node

_JOINTS = LINKS | OPERATIONS
_WEAKER = re.compile(
    r"(?i)[a-z]|\\[a-z]+|law|dist\w*\.?|in (law|distribution)|a\.? ?e\.?|\+ ?c|.*\\(to|rightarrow)\b.*"
)


def stacked_sign(sign: str, words: str) -> str:
    """What a relation is with these words above it. Most words only give a reason."""
    if sign == "=" and re.search(r"\bdef\b|\\Delta|\\triangle", words):
        return ":="
    if sign in LINKS and words in ("?", "!", "set"):
        return QUERIED
    return IN_LAW if sign == "=" and _WEAKER.fullmatch(words) else sign


def with_quantities(items: list[Node]) -> list[Node]:
    """Text that stands where only a value can is a name, or is `unknown` if it is more than words."""
    for at, item in enumerate(items):
        if item.op != "text":
            continue
        before, after = _nearest(reversed(items[:at])), _nearest(items[at + 1 :])
        words = item.text.lower().split() or ["and"]
        opens = before is NOTHING or before.is_sign("\\\\", "(", "[", *_JOINTS)
        closes = after is NOTHING or after.is_sign("\\\\", ")", "]", ",", ".", *_JOINTS)
        if before.is_sign(*_JOINTS):
            closes = closes or after.is_sign("(", r"\quad") or after.op in ("tag", "label")
        is_joined = (
            before.is_sign(*_JOINTS)
            or after.is_sign(*_JOINTS)
            or (before.is_sign("(") and items[at + 2 : at + 3] and items[at + 2].op == "^")
        )
        is_prose = words[0].strip(",") in PROSE or words[-1] in PROSE or item.text[-1:] in ":," or item.text[0] in "(["
        if (
            opens
            and closes
            and is_joined
            and not is_prose
            and (item.text.isascii() or not after.is_sign("-") or before.is_sign(*_JOINTS))
        ):
            items[at] = quantity(item)
    return items


def quantity(text: Node) -> Node:
    if re.fullmatch(r"[^\W\d_]([\w.' ]|\b-\b)*", text.text):
        return replace(text, op="name", text=rf"\mathrm{{{' '.join(text.text.replace('_', ' ').split())}}}")
    return replace(text, op="unknown", text=r"\mathord", args=(replace(text, op="braces", text="", args=(text,)),))


def _nearest(items: Iterable[Node]) -> Node:
    return next((item for item in items if item.op not in ("^", "_", "label") and not item.is_sign("&")), NOTHING)
