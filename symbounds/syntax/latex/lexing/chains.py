r"""Cut a display into chains of links, and set aside its conditions and reasons.

>>> from symbounds.syntax.latex.lexing.items import read_items
>>> from symbounds.syntax.tokens import tokenize
>>> (chain,) = read_chains(read_items(tokenize(r"a &\le b \quad \text{as } b > 0 \\ &= c.")))
>>> [sign.text for sign in chain.signs], chain.asides[0][0].text
(['\\le', '='], 'as')
"""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from symbounds.syntax.latex.lexing.spelling import ARROWS, LINKS, OPERATIONS, RELATIONS
from symbounds.syntax.latex.tree import Items, Node, split

_GAPS = ("&", r"\quad")
_PUNCTUATION = (",", ".", ";")


@dataclass
class Chain:
    """`sides[i]`, `signs[i]`, `sides[i + 1]` is a link. An empty first side continues an earlier display.

    asides:  for a link's number, the words and conditions beside it.
    opening: how it follows the chain before: "" on the same row, "row", or an arrow.
    skipped: the links before which rows were left out.
    labels:  the names by which it can be cited.
    unjoined: the first item of each row that follows a complete row with no sign between them.
    """

    sides: list[Items] = field(default_factory=lambda: [()])
    signs: list[Node] = field(default_factory=list)
    asides: dict[int, Items] = field(default_factory=dict)
    opening: str = ""
    skipped: set[int] = field(default_factory=set)
    labels: list[str] = field(default_factory=list)
    unjoined: list[Node] = field(default_factory=list)

    def extend(self, items: Items) -> None:
        for item in items:
            if item.is_sign(*LINKS):
                self.signs.append(item)
                self.sides.append(())
            elif item.op in ("^", "_") and self.signs and not self.sides[-1]:
                self.signs[-1] = replace(self.signs[-1], text=r"\approx")
            elif not item.is_sign(*_GAPS, "."):
                self.sides[-1] += (item,)

    def note(self, items: Items) -> None:
        if items:
            at = max(len(self.signs) - 1, 0)
            self.asides[at] = (*self.asides.get(at, ()), *items, Node("sign", r"\quad"))


def read_chains(items: Items) -> list[Chain]:
    chains: list[Chain] = []
    opening = ""
    waiting: Items = ()
    for row in split(items, "\\\\"):
        tags = [part for item in row if item.op == "tag" for part in item.args]
        labels = [item.text for item in row if item.op == "label"]
        labels += [tag.text for tag in tags if len(tags) == 1 and tag.text.replace(".", "").isdigit()]
        row = trimmed(tuple(item for item in row if item.op not in ("tag", "label")))
        if chains and row and all(item.is_sign(r"\vdots", r"\dots", "=", *_GAPS) for item in row):
            chains[-1].skipped.add(len(chains[-1].signs))
            continue
        opening = opening or "row"
        while row:
            if row[0].is_sign(*ARROWS):
                opening, row = row[0].text, trimmed(row[1:])
                continue
            before, row = _leading_aside(row)
            main, row = _main_part(row)
            if main and not (chains and _continues(chains[-1], main, opening)):
                chains.append(Chain(opening=opening))
            elif main and opening == "row" and chains[-1].signs:
                seam = (*chains[-1].sides[-1][-1:], main[0])
                chains[-1].unjoined += main[:1] * (len(seam) == 2 and all(item.op != "sign" for item in seam))
            aside, row = _trailing_aside(row)
            waiting += before + aside
            if chains:
                chains[-1].extend(main)
                chains[-1].note(waiting)
                waiting = ()
            opening = ""
        if chains:
            chains[-1].note(tuple(tag for tag in tags if tag.text not in labels))
            chains[-1].labels += labels
    return chains


def trimmed(items: Items) -> Items:
    """Without the spacing and punctuation at its ends."""
    kept = [at for at, item in enumerate(items) if not item.is_sign(*_GAPS, *_PUNCTUATION, "\\\\") and item.text != "."]
    return items[kept[0] : kept[-1] + 1] if kept else ()


def _continues(chain: Chain, main: Items, opening: str) -> bool:
    if opening not in ("row", ""):
        return False
    last = chain.sides[-1]
    if not last or last[-1].is_sign(*OPERATIONS) or main[0].is_sign(*LINKS):
        return True
    has_link = any(item.is_sign(*RELATIONS) for item in main)
    return opening == "row" and (not has_link or main[0].is_sign("+", r"\cdot", r"\times") or not chain.signs)


def _leading_aside(row: Items) -> tuple[Items, Items]:
    """Words or a quantifier before the statement."""
    if row[0].op == "text" or _is_remark(row[0], row[0]):
        return row[:1], trimmed(row[1:])
    if not row[0].is_sign(r"\forall", r"\exists"):
        return (), row
    stops = [at for at, item in enumerate(row) if item.is_sign(":", *_GAPS)]
    stops = stops or [at for at, item in enumerate(row) if item.is_sign(",")][-1:] or [len(row)]
    return row[: stops[0]], trimmed(row[stops[0] + 1 :])


def _main_part(row: Items) -> tuple[Items, Items]:
    related = False
    for at, item in enumerate(row):
        following = next((later for later in row[at + 1 : at + 5] if not later.is_sign(*_GAPS)), item)
        complete = related and not row[at - 1].is_sign(*RELATIONS, *OPERATIONS, *_GAPS)
        spaced = item.is_sign(*_GAPS) and complete and not following.is_sign(*LINKS, *OPERATIONS)
        bracketed = item.op == "group" and complete and _is_remark(item, row[at - 1])
        ends = item.is_sign(*ARROWS, r"\forall", r"\because") and (related or item.text != r"\to")
        if item.op == "text" or spaced or bracketed or ends or (related and item.is_sign(*_PUNCTUATION)):
            return trimmed(row[:at]), trimmed(row[at:])
        related = related or item.is_sign(*RELATIONS)
    return row, ()


def _is_remark(group: Node, before: Node) -> bool:
    if group.text != "( )" or before.op in ("word", "_") or not group.args:
        return False
    return group.args[0].op == "text" or group.args[0].is_sign(r"\because", r"\forall")


def _trailing_aside(rest: Items) -> tuple[Items, Items]:
    """What follows a statement on its row is an aside, unless it is a statement of its own."""
    if not rest or rest[0].is_sign(*ARROWS, *LINKS):
        return (), rest
    if rest[0].op == "text" and rest[0].text.strip(" ,") in ("and", "so", "hence", "thus") and len(rest) > 1:
        following = trimmed(rest[1:])
        if following and not _is_condition(following):
            return (), following
    if rest[0].op == "text" or rest[0].is_sign(r"\forall", r"\because") or _is_condition(rest):
        return rest, ()
    return (), rest


def _is_condition(items: Items) -> bool:
    """`r \\ge 0` and `i = 1, \\dots, n` are conditions; `c_2 = 4 / \\epsilon` is a statement."""
    main, rest = _main_part(items)
    signs = [item.text for item in main if item.is_sign(*RELATIONS)]
    if signs == ["="]:
        return any(item.is_sign(r"\dots") for item in rest[:5])
    return sum(len(list(item.walk())) for item in main) <= 12 or r"\in" in signs or not signs
