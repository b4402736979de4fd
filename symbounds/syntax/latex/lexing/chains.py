r"""Cut a display into chains of links, and set aside its conditions and reasons. `rows.py` says where a row is cut.

>>> from symbounds.syntax.latex.lexing.items import read_items
>>> from symbounds.syntax.tokens import tokenize
>>> (chain,) = read_chains(read_items(tokenize(r"a &\le b \quad \text{as } b > 0 \\ &= c.")))
>>> [sign.text for sign in chain.signs], chain.asides[0][0].text
(['\\le', '='], 'as')
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import groupby

from symbounds.syntax.latex.lexing.rows import GAPS, is_range, joint, leading_aside, main_part, rows_of, trailing_aside
from symbounds.syntax.latex.lexing.rows import trimmed as trimmed
from symbounds.syntax.latex.lexing.spelling import CONGRUENT, IN_LAW, LINKS, OPERATIONS, OPTIMAL, RELATIONS, TENDS
from symbounds.syntax.latex.tree import Items, Node

_SIGNS = RELATIONS | {r"\to", r"\mapsto"}


@dataclass
class Chain:
    r"""`sides[i]`, `signs[i]`, `sides[i + 1]` is a link. An empty first side continues an earlier display.

    A statement that is no link, such as `b \in S`, is a chain of one side.

    asides:  for a link's number, the words and conditions beside it.
    opening: how it follows the chain before: "" on the same row or in the same system, "row", "or", an arrow, or
             "s.t." for each constraint of a problem.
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
        """A sign that ends one row and starts the next counts once."""
        last = self.sides[-1][-1:] or tuple(self.signs[-1:])
        side = list(self.sides.pop())
        is_repeated = bool(last) and last[0].op == "sign" and items[:1] == last
        for item in items[1:] if is_repeated else items:
            if item.is_sign(*_SIGNS):
                self.signs.append(item)
                self.sides.append(tuple(side))
                side = []
            elif item.op in ("^", "_") and self.signs and not side:
                if (sign := self.signs[-1]).text in LINKS:
                    self.signs[-1] = replace(sign, text=IN_LAW if sign.text == "=" else r"\approx")
            elif not item.is_sign(*GAPS):
                side.append(item)
        self.sides.append(tuple(side))

    def note(self, items: Items) -> None:
        if items:
            at = max(len(self.signs) - 1, 0)
            self.asides[at] = (*self.asides.get(at, ()), *items, Node("sign", r"\quad"))


def read_chains(items: Items) -> list[Chain]:
    chains: list[Chain] = []
    opening, is_constrained = "", False
    waiting: Items = ()
    for row, usual in rows_of(items):
        tags = [part for item in row if item.op == "tag" for part in item.args]
        labels = [item.text for item in row if item.op == "label"]
        labels += [tag.text for tag in tags if len(tags) == 1 and tag.text.replace(".", "").isdigit()]
        row = trimmed(tuple(item for item in row if item.op not in ("tag", "label")))
        if chains and row and all(item.is_sign(r"\vdots", r"\dots", "=", *GAPS) for item in row):
            chains[-1].skipped.add(len(chains[-1].signs))
            continue
        opening = opening or usual
        while row:
            if found := joint(row):
                opening, row, is_constrained = found, trimmed(row[1:]), is_constrained or found == "s.t."
                continue
            before, row = leading_aside(row) if not (chains and opening == "row" and is_range(row)) else (row, ())
            if before and row:
                waiting += before
                continue
            main, row = main_part(row)
            if main and not (chains and _continues(chains[-1], main, opening)):
                chains.append(Chain(opening="s.t." if is_constrained else opening))
            elif main and opening == "row" and chains[-1].signs:
                seam = (*chains[-1].sides[-1][-1:], main[0])
                if len(seam) == 2 and all(item.op != "sign" for item in seam):
                    chains[-1].unjoined.append(main[0])
            aside, row = trailing_aside(row, is_constrained)
            waiting += before + aside
            if chains:
                chains[-1].extend(main)
                chains[-1].note(waiting)
                waiting = ()
            opening = ""
        if chains:
            chains[-1].note(tuple(tag for tag in tags if tag.text not in labels))
            chains[-1].labels += labels
    return [piece for chain in chains for piece in _pieces(_with_true_signs(chain))]


def with_optima_as_links(items: Items) -> Items:
    r"""`p \in \arg\min f` is a link, since it says the same as `p = \arg\min f`."""
    found = list(items)
    for at, item in enumerate(items):
        following = "".join(each.text for each in items[at + 1 : at + 3] if each.op == "word")
        if item.is_sign(r"\in") and following.startswith(("argmin", "argmax")):
            found[at] = replace(item, text=OPTIMAL)
    return tuple(found)


def _continues(chain: Chain, main: Items, opening: str) -> bool:
    if opening not in ("row", ""):
        return False
    last = chain.sides[-1]
    if not last or last[-1].is_sign(*OPERATIONS) or main[0].is_sign(*_SIGNS):
        return True
    has_link = any(item.is_sign(*_SIGNS) for item in main)
    return opening == "row" and (not has_link or main[0].is_sign("+", r"\cdot", r"\times") or not chain.signs)


def _with_true_signs(chain: Chain) -> Chain:
    """An arrow among links is a limit, and a modulus anywhere makes each equality a congruence."""
    if chain.signs and not chain.sides[-1] and chain.sides[-2]:
        chain.sides.pop()
        chain.signs.pop()
    texts = [sign.text for sign in chain.signs]
    reduced = [any(item.is_sign(r"\bmod") for item in side) for side in chain.sides]
    is_modular = reduced[-1] and not any(reduced[:-1]) and (len(texts) > 1 or ":=" in texts)
    for item in (item for aside in chain.asides.values() for item in aside):
        is_modular |= item.is_sign(r"\pmod", r"\bmod") or (
            item.op == "text" and bool(re.search(r"\bmod(ulo)?\b", item.text))
        )
    changes = dict.fromkeys(("=", ":="), CONGRUENT) if is_modular else {}
    changes |= {r"\to": TENDS} if LINKS.intersection(texts) - {TENDS} else {TENDS: r"\to"}
    chain.signs = [replace(sign, text=changes[sign.text]) if sign.text in changes else sign for sign in chain.signs]
    return chain


def _pieces(chain: Chain) -> Iterator[Chain]:
    r"""`a = b \in S` is a chain and a statement about its last side. `Y \mid X = x \sim D` is one statement."""
    is_link = [sign.text in LINKS for sign in chain.signs]
    if all(is_link):
        yield chain
        return
    if any(item.is_sign(r"\mid") for item in chain.sides[0]):
        is_link = [False] * len(is_link)
    for links, run in groupby(range(len(is_link)), is_link.__getitem__):
        places = list(run)
        first, last = places[0], places[-1]
        sides, signs = chain.sides[first : last + 2], chain.signs[first : last + 1]
        opening = chain.opening if not first or chain.opening == "s.t." else ""
        piece = Chain(sides, signs, {}, opening, {at - first for at in chain.skipped}, chain.labels)
        if not links:
            whole = [item for sign, side in zip(signs, sides[1:], strict=True) for item in (sign, *side)]
            piece.sides, piece.signs = [(*sides[0], *whole)], []
        piece.unjoined = [item for item in chain.unjoined if any(item is part for side in sides for part in side)]
        for at, aside in chain.asides.items():
            near = min(max(at - first, 0), max(len(piece.signs) - 1, 0))
            piece.asides[near] = piece.asides.get(near, ()) + aside
        yield piece
