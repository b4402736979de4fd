r"""Pair brackets and bars. A bracket without a partner becomes a `stray` item, and spoils only its own side.

A bar closes when it follows a value and one is open. One that never closes is `\mid`, or `\parallel` if it is double.
`\left. ... \right|` with limits is the group ". |".

>>> bar, x = Node("sign", "|"), Node("name", "x")
>>> [item.text for item in paired([bar, x, bar, bar, x])]
['| |', '\\mid', 'x']
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from symbounds.errors import LimitError
from symbounds.syntax.latex.lexing.numerals import with_thousands
from symbounds.syntax.latex.lexing.spelling import BARS, BRACKETS, LINKS
from symbounds.syntax.latex.tree import NOTHING, Items, Node

MAX_NESTING = 40
_CLOSERS = frozenset(BRACKETS.values())
_LAYOUT = ("&", "\\\\", r"\quad")
UNSEEN_OPENER = r"\left."


def paired(items: Sequence[Node], is_enclosed: bool = False) -> Items:
    """`is_enclosed` says that commas among the items are likely to make a list."""
    if len(items) < 2 and not (items and items[0].op == "sign"):
        return tuple(items)
    stack = _Stack()
    for at, item in enumerate(items):
        if item.op != "sign":
            stack.top.append(item)
        elif item.text in BARS:
            stack.bar(item, items[at + 1] if at + 1 < len(items) else NOTHING)
        elif item.text in BRACKETS or item.text == UNSEEN_OPENER:
            stack.open(item)
        elif item.text in _CLOSERS:
            stack.close(item)
        else:
            if item.text in _LAYOUT[:2] and any(near.is_sign(*LINKS) for near in items[max(at - 1, 0) : at + 2]):
                stack.abandon(0)
            stack.top.append(item)
    stack.abandon(0)
    return with_thousands(stack.top, is_enclosed)


def _side(sign: Node) -> str:
    return sign.args[0].op if sign.args else ""


def _ends_with_value(items: list[Node]) -> bool:
    last = next((item for item in reversed(items) if item.op not in ("^", "_")), None)
    return (
        last is not None and last.op != "word" and (last.op != "sign" or last.text in ("'", "!", r"\cdot", r"\infty"))
    )


class _Stack:
    def __init__(self) -> None:
        self.openers: list[Node] = []
        self.levels: list[list[Node]] = [[]]

    @property
    def top(self) -> list[Node]:
        return self.levels[-1]

    def open(self, sign: Node) -> None:
        if len(self.openers) >= MAX_NESTING:
            raise LimitError(f"the formula is nested more than {MAX_NESTING} levels deep")
        self.openers.append(sign)
        self.levels.append([])

    def abandon(self, depth: int) -> None:
        """Give up on the brackets above `depth`."""
        while len(self.openers) > depth:
            opener, inner = self.openers.pop(), self.levels.pop()
            if opener.text == "|" and inner and inner[0].is_sign(r"\mid") and inner[0].start == opener.end + 1:
                inner[0] = replace(opener, text=r"\parallel", args=(), end=inner[0].end)
            elif opener.text in BARS and (self.openers or (opener.text == "|" and _ends_with_value(self.top))):
                self.top.append(replace(opener, text=r"\mid" if opener.text == "|" else r"\parallel", args=()))
            elif opener.text != UNSEEN_OPENER:
                self.top.append(replace(opener, op="stray", args=()))
            self.top.extend(inner)

    def finish(self, closer: Node) -> None:
        opener, inner = self.openers.pop(), [item for item in self.levels.pop() if not item.is_sign(*_LAYOUT)]
        inner = inner[:-1] if inner and inner[-1].is_sign(".") else inner
        text = f"{'.' if opener.text == UNSEEN_OPENER else opener.text} {closer.text}"
        if text == "| |" and len(inner) == 1 and inner[0].is_group(text):
            text, inner = r"\| \|", list(inner[0].args)
        if text == "( )" and inner and inner[0].is_sign(r"\bmod", r"\pmod"):
            self.top.extend([replace(inner[0], text=r"\pmod"), *inner[1:]])
        else:
            self.top.append(Node("group", text, with_thousands(inner, text[0] != "|"), opener.start, closer.end))

    def bar(self, sign: Node, following: Node) -> None:
        opener = self.openers[-1] if self.openers else NOTHING
        follows_value = _ends_with_value(self.top) and not (len(self.top) > 1 and self.top[-1].is_sign(r"\cdot"))
        has_limits = sign.text == "|" and following.op in ("^", "_")
        is_free = "left" not in (_side(sign), _side(opener))
        if (opener.text == sign.text and (_side(sign) == "right" or (is_free and follows_value))) or (
            opener.text == UNSEEN_OPENER and has_limits and _side(sign) == "right"
        ):
            self.finish(sign)
        elif has_limits:
            self.top.append(replace(sign, text=r"\mid", args=()))
        else:
            self.open(sign)

    def close(self, sign: Node) -> None:
        """It closes the nearest bracket of its kind, or an interval."""
        depths = [depth for depth, opener in enumerate(self.openers, 1) if opener.text in BRACKETS]
        fitting = [depth for depth in depths if BRACKETS[self.openers[depth - 1].text] == sign.text]
        if depths and self.openers[depths[-1] - 1].text + sign.text in ("(]", "[)"):
            commas = sum(item.is_sign(",") for item in self.levels[depths[-1]])
            is_call = bool(fitting) and any(item.op == "name" for item in self.levels[depths[-1] - 1][-1:])
            if commas == 1 and not is_call:
                fitting.append(depths[-1])
        if fitting:
            self.abandon(fitting[-1])
            self.finish(sign)
        else:
            self.top.append(replace(sign, op="stray", args=()))
