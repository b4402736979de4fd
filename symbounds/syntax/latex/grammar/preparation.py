r"""Settle what a run of items is before it is parsed: bare braces, words in plain letters, and a stray bracket.

Each is an ambiguity, and `unusual` says whether to take the less usual reading of it.

>>> x, one = Node("name", "x"), Node("number", "1")
>>> [item.op for item in prepared((Node("braces", "bare", (one, x)), Node("^")), Habits(), lambda kind: False)]
['number', 'name', '^']
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from symbounds.syntax.latex.grammar.habits import Habits, letter_runs
from symbounds.syntax.latex.lexing.spelling import BARS, BRACKETS, RELATIONS
from symbounds.syntax.latex.tree import Items, Node


def prepared(items: Items, habits: Habits, unusual: Callable[[str], bool]) -> Items:
    found: list[Node] = []
    for item in items:
        if (item.op == "braces" and item.text == "bare" and not unusual("braces")) or (
            item.op == "braces" and item.text == "argument" and _adds(item.args) and unusual("braces")
        ):
            found += prepared(item.args, habits, unusual)
        elif item.op == "number" and item.items and (item.text[-2:] in ("-1", "+1")) != unusual("exponent"):
            found += item.items
        else:
            found.append(item)
    for start, stop, word in reversed(list(letter_runs(tuple(found)))) if habits.words else ():
        if word in habits.words and not unusual("word"):
            found[start:stop] = [replace(found[start], text=rf"\mathrm{{{word}}}", end=found[stop - 1].end)]
    return tuple(found)


def repaired(items: Items) -> Items | None:
    """Without its one stray bracket, if there is one evident place for the partner."""
    strays = [at for at, item in enumerate(items) if item.op == "stray"]
    if len(strays) != 1 or any(item.is_sign(*RELATIONS) for item in items[: strays[0]]):
        return None
    before, stray, after = items[: strays[0]], items[strays[0]], items[strays[0] + 1 :]
    if not after and stray.text not in (*BRACKETS, *BARS):
        return before or None
    terms = sum(item.is_sign("+", "-") for item in after[1:])
    is_evident = not before or not terms or (terms == 1 and after[0].op == "number")
    if stray.text not in BRACKETS or not after or not is_evident:
        return None
    return (*before, Node("group", f"{stray.text} {BRACKETS[stray.text]}", after, stray.start, after[-1].end))


def _adds(items: Items) -> bool:
    return any(item.is_sign("+", "-") for item in items[1:])
