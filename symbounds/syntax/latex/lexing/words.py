r"""Words inside a formula: those that name a quantity, and those that change the relation under them.

>>> [item.text for item in with_quantities([Node("text", "total cost"), Node("sign", "="), Node("number", "1")])]
['\\mathrm{total cost}', '=', '1']
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import replace

from symbounds.syntax.latex.lexing.spelling import IN_LAW, LINKS, OPERATIONS, PROSE, QUERIED, TENDS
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
    if sign == r"\to":
        return TENDS
    return IN_LAW if sign == "=" and _WEAKER.fullmatch(words) else sign


def with_quantities(items: list[Node]) -> list[Node]:
    """Text that stands where only a value can is a name, or is `unknown` if it is more than words."""
    for at, item in enumerate(items):
        if item.op == "text" and _is_value(_nearest(reversed(items[:at])), item, _nearest(items[at + 1 :])):
            items[at] = quantity(item)
    return items


def _is_value(before: Node, text: Node, after: Node) -> bool:
    words = text.text.lower().split() or ["and"]
    if words[0].strip(",") in PROSE or words[-1] in PROSE or text.text[-1] in ":," or text.text[0] in "([":
        return False
    if before.is_sign(*_JOINTS):
        return after.op in ("empty", "tag") or after.is_sign("\\\\", r"\quad", *"()],.", *_JOINTS)
    opens = before is NOTHING or before.is_sign("\\\\", "(", "[")
    return opens and after.is_sign(*_JOINTS) and (text.text.isascii() or after.text != "-")


def quantity(text: Node) -> Node:
    if re.fullmatch(r"[^\W\d_]([\w.' ]|\b-\b)*", text.text):
        return replace(text, op="name", text=rf"\mathrm{{{' '.join(text.text.replace('_', ' ').split())}}}")
    return replace(text, op="unknown", text=r"\mathord", args=(replace(text, op="braces", text="", args=(text,)),))


def _nearest(items: Iterable[Node]) -> Node:
    return next((item for item in items if item.op not in ("^", "_", "label") and not item.is_sign("&")), NOTHING)
