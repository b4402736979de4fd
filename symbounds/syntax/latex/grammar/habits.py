r"""How an author uses each name, which decides whether `c(1 - x)` is a call and whether `x^k` is a power.

>>> from symbounds.syntax.latex.lexing.items import read_items
>>> from symbounds.syntax.tokens import tokenize
>>> habits = survey([read_items(tokenize("f(x) = c (1 - c)"))])
>>> sorted(habits.applied), sorted(habits.bare)
(['f'], ['c', 'x'])
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal

from symbounds.syntax.latex.tree import NOTHING, Items, Node
from symbounds.terms import Term

Shape = tuple[Term, ...]


@dataclass(frozen=True)
class Declaration:
    """What is known of a symbol. None is "not said"; the reader then goes by its use.

    kind, shape, random: of its values. For a set, `shape` is that of its members.
    arguments:           for a function, the shape of each argument.
    domains:             for a family, the set that each index runs over.
    points:              for a function, the set that each argument runs over.
    member:              whether it was picked from an abstract set, such as a class of functions.
    """

    kind: Literal["real", "truth", "set"] = "real"
    shape: Shape | None = None
    random: bool | None = None
    arguments: tuple[Shape | None, ...] | None = None
    domains: tuple[Node, ...] = ()
    points: tuple[Node, ...] = ()
    member: bool = False


@dataclass(frozen=True)
class Habits:
    """Names that are surely `applied`, stand `bare` as values, or are `stepped` as in `x^{k+1}`."""

    applied: frozenset[str] = frozenset()
    bare: frozenset[str] = frozenset()
    stepped: frozenset[str] = frozenset()


@dataclass(frozen=True)
class Setting:
    """All that the reading of a formula depends on, besides its items.

    near, far: the habits of its own display, and of the whole document.
    flipped:   the kinds of ambiguity that are to be read the less usual way.
    """

    declared: Mapping[str, Declaration] = field(default_factory=dict)
    near: Habits = Habits()
    far: Habits = Habits()
    flipped: frozenset[str] = frozenset()
    euclidean: bool = True


def survey(formulas: Iterable[Items]) -> Habits:
    """A name that is nearly always applied does not count as bare."""
    found: dict[str, Counter[str]] = {"applied": Counter(), "bare": Counter(), "stepped": Counter()}
    for items in formulas:
        if any(item.op not in ("name", "^", "_") and not item.is_sign(",", "'", ".") for item in items):
            for use, name in _uses(items):
                found[use][name] += 1
    bare = {name for name, count in found["bare"].items() if 3 * count > found["applied"][name]}
    return Habits(frozenset(found["applied"]), frozenset(bare), frozenset(found["stepped"]))


def habit_name(items: Items, at: int) -> tuple[str, int]:
    """The name at `at`, marked if it has a subscript or a prime, and where its scripts end."""
    end = at + 1
    while end < len(items) and (items[end].op in ("^", "_") or items[end].is_sign("'")):
        end += 1
    marks = {item.text or item.op for item in items[at + 1 : end]} - {"^"}
    return items[at].text + "".join(sorted(marks)), end


def is_argument_list(group: Node) -> bool:
    """Whether nobody would write these brackets around a factor."""
    inner = [item for item in group.args if item.op not in ("^", "_") and not item.is_sign("'")]
    if any(item.is_sign(",", ";", r"\mid") for item in inner):
        return True
    if len(inner) == 2 and inner[0].op == "name" and inner[1].is_group("( )"):
        return is_argument_list(inner[1])
    return len(inner) == 1 and (inner[0].op in ("name", "number") or inner[0].is_sign(r"\cdot"))


def _uses(items: Items) -> Iterator[tuple[str, str]]:
    for at, item in enumerate(items):
        if item.op != "_":
            yield from _uses(item.args)
        if item.op != "name":
            continue
        name, end = habit_name(items, at)
        following = items[end] if end < len(items) else NOTHING
        raised = next((script.args for script in items[at + 1 : end] if script.op == "^"), ())
        if following.is_group("( )"):
            if is_argument_list(following):
                yield "applied", name
        elif [part.op for part in raised] == ["name", "sign", "number"] and raised[2].text == "1":
            yield "stepped", name
        elif _is_value(items[at - 1] if at else NOTHING, raised, following):
            yield "bare", name


def _is_value(before: Node, raised: Items, following: Node) -> bool:
    is_function = following.is_sign(":", r"\in", r"\circ") or before.is_sign(r"\nabla", r"\circ")
    return not is_function and (not raised or (raised[0].op == "number" and raised[0].text not in ("0", "1")))
