r"""Numbers as people write them: `10\,000`, `10,000`, `3.14\ldots`, `1e-3` and `0.\overline{3}`.

>>> [(length, item.text) for length, item in [numeral(list("3.141") + [r"\,"] + list("592 x"), 0)]]
[(9, '3.141592')]
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from symbounds.syntax.latex.lexing.spelling import OPERATIONS
from symbounds.syntax.latex.tree import NOTHING, Items, Node
from symbounds.syntax.tokens import tokenize

_THIN = r"(?:\s?(?:\\[,; ]|~|\\thinspace)\s?)"
_NUMERAL = re.compile(
    rf"(?P<whole>[1-9]\d{{0,2}}(?:(?:{_THIN}|\{{,\}}|,\\!\s?)\d{{3}}(?!\d))+|\d*)"
    rf"(?:(?:\.|\{{,\}})(?P<part>(?:\d{{3,5}}{_THIN}(?=\d))*\d*)"
    r"(?:\\(?:overline|bar|dot)\s?(?P<period>\{\d+\}|\d)|(?<=\d)(?:\s?\\[lc]?dots(?![A-Za-z])|\.\.\.)?))?"
    r"(?P<power>[eE][-+]?\d{1,3}(?![\d(^A-Za-z]|\.\d))?",
    re.ASCII,
)


def numeral(words: Sequence[str], start: int) -> tuple[int, Node]:
    """How many words the number at `start` takes, and its item. `2e-3` keeps its reading with e in `items`."""
    found = _NUMERAL.match("".join(words[start : start + 200]))
    assert found
    length = max(len(found[0]) if "\\" not in found[0] else len(tokenize(found[0])), 1)
    whole, part, period = (re.sub(r"\D", "", found[name] or "") for name in ("whole", "part", "period"))
    digits, power = f"{whole}.{part}".rstrip("."), found["power"] or ""
    item = Node("number", digits + power, (), start, start + length - 1)
    if period:
        value = Fraction(digits or 0) + Fraction(int(period), (10 ** len(period) - 1) * 10 ** len(part))
        halves = (replace(item, op="braces", args=(replace(item, text=str(n)),)) for n in value.as_integer_ratio())
        return length, replace(item, op="command", text=r"\frac", args=tuple(halves))
    if power[:2] in ("e-", "e+") and whole != "1" and not part and power[2] != "0":
        pieces = ("number", digits), ("name", "e"), ("sign", power[1]), ("number", power[2:])
        item = replace(item, items=tuple(replace(item, op=op, text=text) for op, text in pieces))
    return length, item


def with_thousands(items: list[Node], is_enclosed: bool) -> Items:
    """Join `10,000` where it cannot be a list."""
    at = 0
    while at < len(items) - 2:
        end = at
        while end + 2 < len(items) and _goes_on(*items[end : end + 3]):
            end += 2
        if end > at and re.fullmatch(r"[1-9]\d{0,2}", items[at].text):
            around = (items[at - 1] if at else NOTHING, items[end + 1] if end + 1 < len(items) else NOTHING)
            is_padded = any(item.text[0] == "0" for item in items[at + 2 : end + 1 : 2])
            is_single = end == at + 2 and not any(
                item.is_sign(",") for item in items[at - 1 : at] + items[end + 1 : -1][:1]
            )
            is_operand = any(item.is_sign(*OPERATIONS) for item in around)
            if (is_padded and around != (NOTHING, NOTHING)) or (
                not is_enclosed and (is_padded or is_single or is_operand)
            ):
                digits = "".join(item.text for item in items[at : end + 1 : 2])
                items[at : end + 1], end = [replace(items[at], text=digits, end=items[end].end)], at
        at = end + 1
    return tuple(items)


def _goes_on(before: Node, comma: Node, after: Node) -> bool:
    is_tight = comma.is_sign(",") and before.op == after.op == "number" and after.start == before.end + 2
    return is_tight and before.text.isdigit() and bool(re.fullmatch(r"\d{3}(\.\d+)?", after.text))
