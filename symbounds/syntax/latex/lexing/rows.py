r"""One row of a display: what joins it to the row before, its label, its statement, and the words after that.

>>> from symbounds.syntax.latex.lexing.items import read_items
>>> from symbounds.syntax.tokens import tokenize
>>> [len(part) for part in leading_aside(read_items(tokenize(r"H_0: \mu = 0")))]
[2, 3]
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from symbounds.syntax.latex.lexing.spelling import ARROWS, LINKS, OPERATIONS, RELATIONS
from symbounds.syntax.latex.tree import NOTHING, Items, Node, split

GAPS = ("&", r"\quad")
_PUNCTUATION = (",", ".", ";")
_SUBJECT_TO = re.compile(r"(?i)(\\mathrm\{)?(s\. ?t\.?|subj(ect|\.) ?to)[:}]?")
_OR = ("or", "或", "または", "oder", "ou")


def trimmed(items: Items) -> Items:
    """Without the spacing and punctuation at its ends."""
    start, stop = 0, len(items)
    while start < stop and _is_filler(items[start]):
        start += 1
    while start < stop and _is_filler(items[stop - 1]):
        stop -= 1
    return items[start:stop]


def _is_filler(item: Node) -> bool:
    return item.text == "." or item.is_sign(*GAPS, *_PUNCTUATION, "\\\\")


def rows_of(items: Items) -> Iterator[tuple[Items, str]]:
    """Each row, and how it opens if it does not say. The rows of a system of equations are rows too."""
    for row in split(items, "\\\\"):
        at = next((at for at in range(len(row)) if _is_system(row, at)), None)
        if at is None:
            yield row, "row"
            continue
        inner = [line for line in split(row[at].args, "\\\\") if trimmed(line)]
        inner[0] = row[:at] + inner[0]
        inner[-1] += (Node("sign", r"\quad"), *row[at + 1 :])
        yield from ((line, "" if number else "row") for number, line in enumerate(inner))


def _is_system(row: Items, at: int) -> bool:
    if row[at].op != "command" or row[at].text != "cases":
        return False
    before = next((item for item in reversed(row[:at]) if not item.is_sign(*GAPS)), NOTHING)
    is_apart = before.op in ("empty", "text", "label") or before.is_sign(":", ",", *ARROWS)
    lines = [line for line in split(row[at].args, "\\\\") if trimmed(line)]
    return is_apart and bool(lines) and all(_has(line, *RELATIONS, r"\vdots", r"\dots") for line in lines)


def joint(row: Items) -> str:
    """The arrow, "or" or "s.t." that the row starts with. The arrow of `\\to 0` is a limit, and no joint."""
    first = row[0]
    if first.is_sign(*ARROWS):
        return first.text if first.text != r"\to" or _states(row[1:]) else ""
    if first.op in ("text", "name") and _SUBJECT_TO.fullmatch(first.text):
        return "s.t."
    if first.op == "text" and first.text.strip(" ,") in ("iff", "if and only if"):
        return r"\iff"
    is_or = first.op == "text" and first.text.strip(" ,") in _OR
    return "or" if is_or or (first.is_sign(r"\vee") and _states(row[1:])) else ""


def leading_aside(row: Items) -> tuple[Items, Items]:
    """Words, a label or a quantifier before the statement."""
    if row[0].op == "text" or _is_remark(row[0], row[0]) or _is_number(row) or row[0].is_sign(":"):
        return row[:1], trimmed(row[1:])
    if not row[0].is_sign(r"\forall", r"\exists"):
        label, *others = split(row, ":")
        rest = row[len(label) + 1 :]
        is_short = len(label) <= 5 and not any(item.op == "text" for item in label)
        is_label = (
            others and is_short and (not trimmed(rest) or _has(split(others[0], r"\to", r"\mapsto")[0], *RELATIONS))
        )
        return (label, trimmed(rest)) if is_label else ((), row)
    stops = [at for at, item in enumerate(row) if item.is_sign(":", *GAPS)]
    if stops and row[stops[0]].text == ":" and _has(split(row[stops[0] :], ",", *RELATIONS)[0], r"\to"):
        stops = stops[1:]
    stops = stops or [at for at, item in enumerate(row) if item.is_sign(",")][-1:] or [len(row)]
    return row[: stops[0]], trimmed(row[stops[0] + 1 :])


def _is_number(row: Items) -> bool:
    """`(a)`, `(ii)` or `(3)` at the start of a row."""
    rest = trimmed(row[1:])
    if not row[0].is_group("( )") or len(rest) < 3 or rest[0].is_sign(*RELATIONS, "+", "-", r"\cdot"):
        return False
    label = "".join(item.text or "?" for item in row[0].args)
    if row[1].is_sign(*GAPS, "."):
        return bool(re.fullmatch(r"[A-Za-z*]?[\d.]*|[ivx]+", label))
    is_symbol = any(part.text == label for item in rest for part in item.walk())
    return bool(re.fullmatch("[a-e]|i+|iv", label)) and rest[0].op in ("name", "word") and not is_symbol


def main_part(row: Items) -> tuple[Items, Items]:
    related = False
    for at, item in enumerate(row):
        if item.op == "text" or item.is_sign(r"\pmod") or (at and item.op == "name" and joint((item,))):
            return trimmed(row[:at]), row[at:]
        if item.op in ("sign", "group") and at and _ends(row, at, related):
            return trimmed(row[:at]), trimmed(row[at:])
        related = related or item.is_sign(*RELATIONS)
    return row, ()


def _ends(row: Items, at: int, related: bool) -> bool:
    """Whether the statement ends before this sign or bracket."""
    item, before = row[at], row[at - 1]
    if item.is_sign(r"\to"):
        return related and _states(row[at + 1 :])
    if item.is_sign(*ARROWS, r"\forall", r"\because"):
        return True
    if not related:
        return False
    if item.is_sign(*_PUNCTUATION):
        return not _lists(row, at)
    if item.is_sign(r"\vee", r"\wedge"):
        return row[at + 1 : at + 2] == row[:1] and _states(row[at + 1 :])
    head = next((earlier for earlier in reversed(row[max(at - 3, 0) : at]) if earlier.op not in ("^", "_")), before)
    if before.is_sign(*RELATIONS, *OPERATIONS, *GAPS, ",") or head.op == "word":
        return False
    following = next((later for later in row[at + 1 : at + 5] if not later.is_sign(*GAPS)), item)
    if item.is_sign(*GAPS):
        return not following.is_sign(*RELATIONS, r"\to", *OPERATIONS)
    is_test = at == len(row) - 1 and before.op in ("number", "group", "command") and _has(item.args, *RELATIONS)
    return _is_remark(item, before) or (is_test and item.text == "( )" and before.text != "1")


def _lists(row: Items, at: int) -> bool:
    """Whether a comma or a point is inside a side, as in `x = 1, 2` or `x = a.b`."""
    later = split(row[at + 1 : at + 40], ";", *GAPS)[0]
    if not later or row[at].text != ",":
        return bool(later) and row[at].text == "." and later[0].start == row[at].end + 1 and later[0].op == "name"
    if row[at - 1].is_sign(r"\dots"):
        return later[0].op != "text" and not _has(split(later, ",")[0], r"\forall", *RELATIONS)
    return (later[0].op == "number" or later[0].is_sign(r"\dots", "-")) and (
        _has(later[:5], r"\dots") or not _has(later, *RELATIONS)
    )


def _is_remark(group: Node, before: Node) -> bool:
    if group.text != "( )" or before.op in ("word", "_") or not group.args:
        return False
    return group.args[0].op == "text" or group.args[0].is_sign(r"\because", r"\forall")


def trailing_aside(rest: Items, is_constrained: bool) -> tuple[Items, Items]:
    """What follows a statement on its row is an aside, unless it is a statement of its own."""
    if not rest or joint(rest) or rest[0].is_sign(r"\to", *LINKS):
        return (), rest
    is_and = rest[0].op == "text" and rest[0].text.strip(" ,") in ("and", "so", "hence", "thus")
    if (is_and or rest[0].is_sign(r"\wedge")) and (following := trimmed(rest[1:])) and not _is_condition(following):
        return (), following
    is_remark = rest[0].op == "text" or rest[0].is_sign(r"\forall", r"\because", r"\pmod", r"\wedge")
    if not is_remark and (not _is_condition(rest) or (is_constrained and _states(rest) and not is_range(rest))):
        return (), rest
    stops = (at for at, item in enumerate(rest) if item.is_sign(r"\iff", r"\implies") and rest[0].op != "text")
    stop = next(stops, len(rest))
    return rest[:stop], rest[stop:]


def is_range(items: Items) -> bool:
    r"""`i = 1, \dots, n`."""
    return items[0].op == "name" and _has(items[1:2], "=") and _has(items[3:4], ",") and _has(items[4:9], r"\dots")


def _is_condition(items: Items) -> bool:
    """`r \\ge 0` and `i = 1, \\dots, n` are conditions; `c_2 = 4 / \\epsilon` is a statement."""
    main, rest = main_part(items)
    signs = [item.text for item in main if item.is_sign(*RELATIONS)]
    if signs == ["="]:
        return _has(split(main, "=")[1], ",") or _has(rest[:5], r"\dots")
    is_small = sum(len(list(item.walk())) for item in main) <= 12
    return not signs or (":=" not in signs and (is_small or signs[0] == r"\in"))


def _states(items: Items) -> bool:
    """Whether a relation comes before the next arrow, comma or word."""
    for item in trimmed(items):
        if item.is_sign(*RELATIONS):
            return True
        if item.op == "text" or item.is_sign(*ARROWS, r"\quad", ",", ";"):
            break
    return False


def _has(items: Items, *signs: str) -> bool:
    return any(item.is_sign(*signs) for item in items)
