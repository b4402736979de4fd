r"""How an author uses each name, which decides whether `c(1 - x)` is a call and whether `x^k` is a power.

>>> from symbounds.syntax.latex.lexing.items import read_items
>>> from symbounds.syntax.tokens import tokenize
>>> habits = survey([read_items(tokenize("f(x) = c (1 - c)"))])
>>> sorted(habits.applied), sorted(habits.bare)
(['f'], ['c', 'x'])
"""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from string import ascii_lowercase
from typing import Literal

from symbounds.syntax.latex.lexing.spelling import BIG, RELATIONS
from symbounds.syntax.latex.tree import NOTHING, Items, Node, split
from symbounds.terms import Term

Shape = tuple[Term, ...]
COUNTERS = frozenset({*"ijklmnst", r"\ell"})
USUAL_RATES = frozenset({"gamma", "rho", "eta", "delta", "epsilon", "kappa", "e"})
_BINDERS = frozenset({*BIG, "argmin", "argmax"})


@dataclass(frozen=True)
class Declaration:
    """What is known of a symbol. None is "not said"; the reader then goes by its use.

    kind, shape, random: of its values. For a set, `shape` is that of its members. A sigma-algebra is an "element".
    arguments:           for a function, the shape of each argument.
    parameters:          for a function that has a formula, the names of its arguments there.
    domains:             for a family, the set that each index runs over.
    points:              for a function, the set that each argument runs over.
    member:              whether it was picked from an abstract set, such as a class of functions.
    varies_with:         the names of which it is said to be a function.
    raised:              whether its plain superscripts are indices, as in `x^k`.
    law:                 "mass" or "density", if it is that of a distribution.
    is_weights:          whether its entries sum to 1.
    runs:                whether this paragraph says that a proportionality is in it.
    stands_for:          the named distribution that it was set to. For `TIMED_MEAN`, a time and the condition then.
    """

    kind: Literal["real", "truth", "set", "element"] = "real"
    shape: Shape | None = None
    random: bool | None = None
    arguments: tuple[Shape | None, ...] | None = None
    parameters: tuple[Node, ...] = ()
    domains: tuple[Node, ...] = ()
    points: tuple[Node, ...] = ()
    member: bool = False
    raised: bool = False
    varies_with: tuple[str, ...] = ()
    law: str = ""
    is_weights: bool = False
    runs: bool = False
    stands_for: tuple[Node, ...] = ()


TIMED_MEAN = r"\mathbb{E}_"
"""The key under which a text says what `E_t` is short for."""


@dataclass(frozen=True)
class Habits:
    """Names that are surely `applied`, stand `bare` as values, or are `stepped` as in `x^{k+1}`.

    iterated:   stepped names that an update rule defines.
    tabled:     names that are seen with two subscripts, as in `a_{ij}`.
    transposes: which of `'` and `t` are seen to mark a transpose.
    unbound:    names that stand somewhere outside every sum or maximum.
    conditioned: names that are applied to random variables around a bar, as in `H(X \\mid Y)`.
    words:      runs of plain letters that are one name, such as `NPV`.
    has_bits:   whether a logarithm is taken to base 2.
    """

    applied: frozenset[str] = frozenset()
    bare: frozenset[str] = frozenset()
    stepped: frozenset[str] = frozenset()
    iterated: frozenset[str] = frozenset()
    transposes: frozenset[str] = frozenset()
    unbound: frozenset[str] = frozenset()
    words: frozenset[str] = frozenset()
    tabled: frozenset[str] = frozenset()
    conditioned: frozenset[str] = frozenset()
    has_bits: bool = False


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
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for items in formulas:
        is_mention = all(item.op in ("name", "^", "_") or item.is_sign(",", "'", ".") for item in items)
        for use, name in (*_spellings(items), *_uses(items), *_updates(items)):
            if not is_mention or use not in ("bare", "stepped"):
                found[use][name] += 1
        found["unbound"].update(_unbound(items))
        found["conditioned"].update(_conditioned(items))
    sets = {
        use: frozenset(found[use]) for use in ("applied", "stepped", "iterated", "tabled", "unbound", "conditioned")
    }
    marks = found["transposes"]
    sets["transposes"] = frozenset(
        mark for mark in marks if marks[mark] > found["marks"][r"\top"] / 2 + found["marks"][mark] / 40
    )
    bare = frozenset(name for name, count in found["bare"].items() if 3 * count > found["applied"][name])
    words = frozenset(run for run in found["run"] if _is_word(run, found))
    return Habits(bare=bare, words=words, has_bits=bool(found["bits"]), **sets)


def _conditioned(items: Items) -> Iterator[str]:
    for name, group in pairwise(items):
        is_applied = name.op == "name" and group.is_group("( )") and group.args and group.args[0].text in tuple("XYZ")
        if is_applied and any(item.is_sign(r"\mid", ";", r"\dots") for item in group.args):
            yield name.text


def is_bold(name: str) -> bool:
    return bool(re.search(r"\\(mathbf|boldsymbol|vec)\b", name))


def is_capital(name: str) -> bool:
    return bool(re.fullmatch(r"(\\[a-z]+\{)*\\?([A-Z]|Sigma|Lambda)\}*(\^.*|_.*|'*)", name))


def letter_runs(items: Items) -> Iterator[tuple[int, int, str]]:
    """Where plain letters are typed together, and what they spell."""
    start = 0
    for at, item in enumerate((*items, NOTHING)):
        is_letter = item.op == "name" and len(item.text) == 1
        if at > start and not (is_letter and item.start == items[at - 1].end + 1):
            yield start, at, "".join(letter.text for letter in items[start:at])
            start = at
        start += not is_letter


def _spellings(items: Items) -> Iterator[tuple[str, str]]:
    for start, stop, run in letter_runs(items):
        if stop - start < 3:
            yield from (("letter", letter) for letter in run)
        else:
            is_raised = stop < len(items) and (items[stop].op == "^" or items[stop].is_sign("'"))
            yield "raised run" if is_raised else "run", run
    for item in items:
        if item.args and item.op != "_":
            yield from _spellings(item.args)


def _is_word(run: str, found: dict[str, Counter[str]]) -> bool:
    """Some letter of it is never a symbol of its own, and it does not look like a product."""
    others = [other for other in (*found["run"], *found["raised run"]) if other != run]
    is_alphabetical = "".join(sorted(run.lower())) in ascii_lowercase
    if is_alphabetical or any(sorted(other) == sorted(run) for other in others):
        return False
    is_english = re.fullmatch("[A-Za-z][a-z]{3,}", run) and re.search("[aeiou]", run) and not re.search("d[t-z]", run)
    is_acronym = run.isupper() and run != run[::-1] and run not in found["raised run"] and found["run"][run] > 1
    is_compound = re.fullmatch("[A-Z]{2,}[a-z]{2,}", run) and re.search("[aeiou]", run)  # SSReg
    has_own_letter = not set(run) <= set(found["letter"])
    return bool((is_english and len(run) > 5) or is_compound or ((is_english or is_acronym) and has_own_letter))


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
    if any(item.is_sign(",", ";", r"\mid", r"\parallel") for item in inner):
        return True
    if len(inner) == 2 and inner[0].op == "name" and inner[1].is_group("( )"):
        return is_argument_list(inner[1])
    return len(inner) == 1 and (inner[0].op in ("name", "number") or inner[0].is_sign(r"\cdot"))


def is_step(script: Items) -> bool:
    """`k + 1` or `k - 1`."""
    return (
        [part.op for part in script] == ["name", "sign", "number"] and script[1].text in "+-" and script[2].text == "1"
    )


def _uses(items: Items) -> Iterator[tuple[str, str]]:
    for at, item in enumerate(items):
        is_mention = len(item.args) == 1 and at and items[at - 1].text.startswith(r"\mathrm")  # The f of dom(f).
        if item.args and item.op != "_" and not is_mention:
            yield from _uses(item.args)
        if item.text == "lg" or (item.text == "log" and [part.text for part in _subscript(items, at).args] == ["2"]):
            yield "bits", item.text
        if item.op not in ("name", "group"):
            continue
        name, end = habit_name(items, at)
        following = items[end] if end < len(items) else NOTHING
        if end > at + 1 and (mark := _transpose_mark(items, at, end)):
            yield "transposes", mark
        raised = _superscript(items, at)
        for script in items[at + 1 : end]:
            mark = "".join(part.text for part in script.args or (script,))
            if script.op != "_" and not following.is_group("( )"):
                yield "marks", r"\top" if mark == "T" else mark
            elif script.op == "_" and re.fullmatch("[ijkmnt1],?[ijkmn]|[ijkmn],?[0-9]", mark):
                yield "tabled", item.text
        if item.op == "group":
            continue
        if following.is_group("[ ]") and is_argument_list(following):
            yield "applied", name + "["
        elif following.is_group("( )"):
            if is_argument_list(following):
                yield "applied", name
        elif is_step(raised):
            yield "stepped", name
        elif _is_value(items[at - 1] if at else NOTHING, raised, following):
            yield "bare", name


def _subscript(items: Items, at: int) -> Node:
    return next((item for item in items[at + 1 : at + 2] if item.op == "_"), NOTHING)


def _superscript(items: Items, at: int) -> Items:
    return next((script.args for script in items[at + 1 : habit_name(items, at)[1]] if script.op == "^"), ())


def _transpose_mark(items: Items, at: int, end: int) -> str:
    r"""The mark in `X'X`, `x'Ax`, `x'\beta` or `(y - Xb)^t (y - Xb)`."""
    item, script, following = items[at], items[end - 1], items[end : end + 3]
    mark = "".join(part.text for part in (script.args if script.op == "^" else (script,)))
    if mark not in ("'", "t") or not following or following[0].op not in ("name", "group"):
        return ""
    if item.op == "group":
        has_matrix = any(part.op == "name" and (is_capital(part.text) or is_bold(part.text)) for part in item.walk())
        return mark if item in following and has_matrix else ""
    is_gram = following[0] == item and (
        is_bold(item.text) or (is_capital(item.text) and (mark == "'" or item.text == "X"))
    )
    is_form = following[1:2] == (item,) and is_capital(following[0].text) and mark == "'"
    is_fit = item.text in ("x", "X", r"\mathbf{x}") and "beta" in following[0].text
    return mark if is_gram or is_form or is_fit else ""


def _updates(items: Items) -> Iterator[tuple[str, str]]:
    """`x^{k+1} = x^k - g` is one. `x^{n+1} = x x^n` and `r^{n+1} = r^n + r^{n-1}` are about powers."""
    for row in split(tuple(item for item in items if item.op != "label" and not item.is_sign("&")), "\\\\"):
        if not row or row[0].op != "name" or row[0].text in USUAL_RATES or not (raised := _superscript(row, 0)):
            continue
        name, end = habit_name(row, 0)
        if raised[0].op != "name" or end == len(row) or not row[end].is_sign("=", ":=", r"\gets", r"\in"):
            continue
        uses = set(_uses(row))
        names = {part.text for item in row for part in item.walk() if part.op == "name"} - {row[0].text, raised[0].text}
        is_chosen = any(item.op == "word" and item.text.startswith("arg") for item in row)
        if ("stepped", name) in uses and names and (is_chosen or ("bare", name) not in uses):
            yield "iterated", name


def _unbound(items: Items) -> Iterator[str]:
    is_under = False
    for item in items:
        binds = item.op == "word" and item.text in _BINDERS
        is_under = binds or (is_under and not item.is_sign(r"\quad", "\\\\", *RELATIONS))
        if not is_under:
            yield from (item.text,) if item.op == "name" else _unbound(item.args)


def _is_value(before: Node, raised: Items, following: Node) -> bool:
    is_function = following.is_sign(":", r"\in", r"\circ") or before.is_sign(r"\nabla", r"\circ")
    return not is_function and (not raised or (raised[0].op == "number" and raised[0].text not in ("0", "1")))
