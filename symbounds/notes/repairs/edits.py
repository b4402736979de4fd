r"""The slips of the pen that a side of a link may hold, as edits of its items.

>>> items = read_items(tokenize("1 - x"))
>>> "1+x" in [joined(spell(edit.applied(items))) for edit in edits(items, [])]
True
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from symbounds.syntax.latex.lexing.items import read_items
from symbounds.syntax.latex.tree import Items, Node, joined, spell
from symbounds.syntax.tokens import tokenize

SAME, FIRST, SECOND = "@", "?", "!"
"""In a template: what stood there before, and the other runs of items that an edit brings in."""
SCRIPTS = ("^", "_")
_TWINS = {"max": r"\min", "min": r"\max", "sup": r"\inf", "inf": r"\sup", "sin": r"\cos", "cos": r"\sin"}
_Change = tuple[int, int, str, float]


@dataclass(frozen=True)
class Edit:
    """`template` replaces `run`, a stretch of the list of items that `path` leads to. `cost` is about 1."""

    path: tuple[int, ...]
    start: int
    run: Items
    template: str
    cost: float
    others: tuple[Items, ...] = ()

    def filled(self, texts: Iterable[str]) -> str:
        """The template, given the text of `run` and of each of the `others`."""
        parts = dict(zip((SAME, FIRST, SECOND), texts, strict=False))
        return joined(parts.get(token.text, token.text) for token in tokenize(self.template))

    def applied(self, items: Items, depth: int = 0) -> Items:
        if depth < len(self.path):
            at = self.path[depth]
            return (*items[:at], items[at].with_args(self.applied(items[at].args, depth + 1)), *items[at + 1 :])
        new = read_items(tokenize(self.filled(joined(spell(run)) for run in (self.run, *self.others))))
        return (*items[: self.start], *new, *items[self.start + len(self.run) :])


def edits(items: Items, names: Sequence[Node], path: tuple[int, ...] = (), within: str = "") -> Iterator[Edit]:
    """`names` are the letters that may have been meant instead. `within` is the script that the items stand in."""
    for at, item in enumerate(items):
        changes = [*_numbers(items, at, within), *_signs(items, at, within), *_powers(items, at, within)]
        changes += [*_factors(items, at, within), *_shifts(items, at, within), *_logarithms(items, at, within)]
        yield from (Edit(path, start, items[start:end], template, cost) for start, end, template, cost in changes)
        yield from (Edit(path, at, (item,), *swap) for swap in _swaps(item, names))
        if item.op == "number" and within not in SCRIPTS and at + 1 < len(items) and items[at + 1].op != "^":
            yield from (Edit(path, at, (item,), SAME + FIRST, 1.5, ((name,),)) for name in names)
        if item.op in (*SCRIPTS, "group", "braces", "command"):
            yield from edits(item.args, names, (*path, at), item.op if item.op in SCRIPTS else _inherited(item, within))


def _inherited(item: Node, within: str) -> str:
    """A subscript is one throughout; a fraction in an exponent is an ordinary formula."""
    if within == "_" or item.op == "group":
        return within
    return "command" if item.op == "command" else ""


def _swaps(item: Node, names: Sequence[Node]) -> Iterator[tuple[str, float, tuple[Items, ...]]]:
    parts = tuple(part.args for part in item.args)
    if item.op == "name":
        yield from ((FIRST, 1.5, ((name,),)) for name in names if name.text != item.text)
    elif item.op == "word" and item.text in _TWINS:
        yield _TWINS[item.text], 1.1, ()
    elif item.op == "command" and item.text == r"\frac":
        yield rf"\frac{{{SECOND}}}{{{FIRST}}}", 1.4, parts
    elif item.op == "command" and item.text == r"\sqrt" and len(parts) == 1:
        yield FIRST if len(parts[0]) == 1 else f"({FIRST})", 1.3, parts


def _numbers(items: Items, at: int, within: str) -> Iterator[_Change]:
    if items[at].op != "number" or not items[at].text.isdigit():
        return
    old = int(items[at].text)
    costs = {Fraction(new): 1.3 for new in (1, 2, 3, 4, 4 * old, Fraction(old, 4))}
    costs |= {Fraction(new): 1.0 for new in (old + 1, old - 1)} | {Fraction(2 * old): 0.9, Fraction(old, 2): 0.9}
    is_coefficient = at + 1 < len(items) and items[at + 1].op in ("name", "group", "command", "word", "braces")
    for new, cost in costs.items():
        if new != old and new.denominator == 1 and new >= (0 if within in SCRIPTS else 1):
            text = "" if new == 1 and is_coefficient else str(new)
            if within == "^" and new == 0:
                cost += 0.3
            elif within == "^" and new == 1 and len(items) == 1:  # Nobody writes x^1.
                cost += 1
            yield at, at + 1, text, cost


def _signs(items: Items, at: int, within: str) -> Iterator[_Change]:
    item = items[at]
    if item.is_sign("+", "-"):
        plus = "+" if at else ""
        yield at, at + 1, plus if item.text == "-" else "-", 0.9
        end = next((later for later in range(at + 1, len(items)) if items[later].is_sign("+", "-", ",")), len(items))
        if at and end > at + 1:
            yield at, end, "", 1.0 if end == at + 2 and items[at + 1].op == "number" else 1.9
        if at and item.text == "+":
            yield at, at + 1, "", 1.7
    elif not at and within not in ("_", "command") and item.op != "sign":
        yield at, at + 1, f"-{SAME}", 1.2 if within else 1.5


def _powers(items: Items, at: int, within: str) -> Iterator[_Change]:
    item = items[at]
    if item.op == "^" and at and items[at - 1].op != "word":
        yield at, at + 1, "", 1.0
    if item.op in ("name", "group") and within != "_":
        end = at + 1
        while end < len(items) and items[end].op in SCRIPTS:
            end += 1
        if all(script.op != "^" for script in items[at:end]):
            yield at, end, f"{SAME}^2", 1.1
            yield at, end, rf"\sqrt{{{SAME}}}", 1.5


def _factors(items: Items, at: int, within: str) -> Iterator[_Change]:
    """A factor goes before a term, and a divisor too, unless the term starts with a number or a fraction."""
    starts_term = not at or items[at - 1].is_sign("+", "-", "/")
    if starts_term and within not in ("_", "command") and items[at].op in ("name", "group", "word", "braces"):
        after_slash = at and items[at - 1].is_sign("/")
        options = {"2": 1.0, "4": 1.4} | ({} if after_slash else {r"\frac{1}{2}": 1.2})
        yield from ((at, at + 1, f"({k}{SAME})" if after_slash else k + SAME, cost) for k, cost in options.items())
    elif starts_term and items[at].op == "command" and within != "_":
        yield at, at + 1, f"2{SAME}", 1.0 if items[at].text != r"\frac" else 1.5


def _logarithms(items: Items, at: int, within: str) -> Iterator[_Change]:
    if items[at].op == "word" and items[at].text in ("log", "ln"):
        yield at, at + 1, "", 1.4
    elif items[at].op == "name" and not within and (not at or items[at - 1].op != "word"):
        yield at, at + 1, rf"\log {SAME}", 1.6


def _shifts(items: Items, at: int, within: str) -> Iterator[_Change]:
    ends_operand = at + 1 == len(items) or (items[at + 1].op == "sign" and not items[at + 1].is_sign("="))
    if items[at].op == "name" and ends_operand:
        is_term = not at or items[at - 1].is_sign("+", "-", "=", ",")
        is_last = at + 1 == len(items) or items[at + 1].is_sign(",")
        if is_last or not is_term:
            for step in ("+1", "-1"):
                yield at, at + 1, SAME + step if is_term else f"({SAME}{step})", 1.1 if within in SCRIPTS else 1.5
