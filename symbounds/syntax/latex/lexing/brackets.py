r"""Pair brackets and bars. A bracket without a partner becomes a `stray` item, and spoils only its own side.

A bar closes when it follows a value and one is open; a bar that never closes means "given".

>>> bar, x = Node("sign", "|"), Node("name", "x")
>>> [item.text for item in paired([bar, x, bar, bar, x])]
['| |', '\\mid', 'x']
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from symbounds.errors import LimitError
from symbounds.syntax.latex.lexing.spelling import BARS, BRACKETS, LINKS
from symbounds.syntax.latex.tree import Items, Node

MAX_NESTING = 40
_CLOSERS = frozenset(BRACKETS.values())
_LAYOUT = ("&", "\\\\", r"\quad")


def paired(items: Sequence[Node]) -> Items:
    stack = _Stack()
    for at, item in enumerate(items):
        if item.op != "sign":
            stack.top.append(item)
        elif item.text in BARS:
            stack.bar(item)
        elif item.text in BRACKETS:
            stack.open(item)
        elif item.text in _CLOSERS:
            stack.close(item)
        else:
            if item.text in _LAYOUT[:2] and any(near.is_sign(*LINKS) for near in items[max(at - 1, 0) : at + 2]):
                stack.abandon(0)
            stack.top.append(item)
    stack.abandon(0)
    return tuple(stack.top)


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
            given = opener.text in BARS and _ends_with_value(self.top) and (opener.text == "|" or self.openers)
            given = given or (opener.text == "|" and bool(self.openers) and self.openers[-1].text == "|")
            self.top.append(replace(opener, text=r"\mid", args=()) if given else replace(opener, op="stray", args=()))
            self.top.extend(inner)

    def finish(self, closer: Node) -> None:
        opener, inner = self.openers.pop(), [item for item in self.levels.pop() if not item.is_sign(*_LAYOUT, ".")]
        text = f"{opener.text} {closer.text}"
        if text == "| |" and len(inner) == 1 and inner[0].is_group(text):
            text, inner = r"\| \|", list(inner[0].args)
        self.top.append(Node("group", text, tuple(inner), opener.start, closer.end))

    def bar(self, sign: Node) -> None:
        opener = self.openers[-1] if self.openers else None
        follows_value = _ends_with_value(self.top) and not (len(self.top) > 1 and self.top[-1].is_sign(r"\cdot"))
        is_free = opener is not None and "left" not in (_side(sign), _side(opener))
        if opener and opener.text == sign.text and (_side(sign) == "right" or (is_free and follows_value)):
            self.finish(sign)
        else:
            self.open(sign)

    def close(self, sign: Node) -> None:
        depth = len(self.openers)
        while depth and self.openers[depth - 1].text in BARS:
            depth -= 1
        opener = self.openers[depth - 1].text if depth else ""
        is_interval = opener + sign.text in ("(]", "[)") and any(item.is_sign(",") for item in self.levels[depth])
        if BRACKETS.get(opener) == sign.text or is_interval:
            self.abandon(depth)
            self.finish(sign)
        else:
            self.top.append(replace(sign, op="stray", args=()))
