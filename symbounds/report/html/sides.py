r"""The two sides of a link, to stand one above the other, with what differs between them marked.

>>> import re
>>> [re.findall(r'class="differs">(\w)', side) for side in sides(r"a + \frac{2x}{y} \le \frac{3x}{y} + a")]
[['2'], ['3']]
"""

from __future__ import annotations

from collections.abc import Sequence
from difflib import SequenceMatcher
from xml.etree.ElementTree import Element

from markupsafe import Markup

from symbounds.report.html.dialect import dialect
from symbounds.report.html.lines import split, summands, typeset, wrapped
from symbounds.report.html.mathml import elements
from symbounds.report.html.polish import CLOSING, OPENING, RELATIONS, SUMMING, is_tall, make_tall, sign
from symbounds.syntax.tokens import tokenize

_ALIKE = 0.6  # the share of two summands that must agree, for their parts to be compared
_MAX_SYMBOLS = 400
_Parts = Sequence[Element]


def sides(latex: str) -> tuple[Markup, ...]:
    """The second starts with the sign. A statement that is not one relation comes whole."""
    parts = elements(dialect(tokenize(latex))) or []
    found = list(split(parts, lambda before, after, depth: depth <= 0 and sign(after) in RELATIONS))
    if len(found) != 2:
        return (typeset(latex, display=True),)
    left, right = found
    _grow_brackets(parts)
    if len(_symbols(parts)) <= _MAX_SYMBOLS:
        for part in _differences(left, right[1:]):
            part.set("class", f"{part.get('class', '')} differs".strip())
    return wrapped(left, display=True), wrapped(right, display=True)


def look_alike(first: str, second: str) -> bool:
    """Whether two formulas show the same symbols in the same arrangement."""
    ours, theirs = ([_shape(part) for part in elements(dialect(tokenize(each))) or []] for each in (first, second))
    return first == second or (bool(ours) and "".join(ours) == "".join(theirs))


def _shape(part: Element) -> str:
    """A group counts only as the argument of a fraction, a root or a script."""
    inner = [_shape(child) for child in part]
    return part.text or ("".join(inner) if _is_grouping(part) else f"{part.tag}{inner}")


def _grow_brackets(parts: _Parts) -> None:
    """A step's source has lost the sizes of its brackets."""
    opened = []
    for at, part in enumerate(parts):
        if sign(part) in OPENING:
            opened.append(at)
        elif sign(part) in CLOSING and opened and any(map(is_tall, parts[(start := opened.pop()) + 1 : at])):
            for bracket in (parts[start], part):
                make_tall(next(bracket.iter("mo")))


def _differences(left: _Parts, right: _Parts) -> list[Element]:
    """Each summand is compared with the one most like it. Sides with nothing in common are not marked."""
    ours, theirs = ([summand for summand in summands(side) if summand] for side in (left, right))
    likeness = {
        (i, j): SequenceMatcher(None, _symbols(_unsigned(our)), _symbols(_unsigned(their)), autojunk=False).ratio()
        for i, our in enumerate(ours)
        for j, their in enumerate(theirs)
    }
    partners: dict[int, int] = {}
    for (i, j), share in sorted(likeness.items(), key=lambda pair: -pair[1]):
        if share >= _ALIKE and i not in partners and j not in partners.values():
            partners[i] = j
    alone = [our for i, our in enumerate(ours) if i not in partners]
    alone += [their for j, their in enumerate(theirs) if j not in partners.values()]
    changed = []
    for our, their in ((ours[i], theirs[j]) for i, j in partners.items()):
        changed += _changed(_unsigned(our), _unsigned(their))
        signs = [summand[0] for summand in (our, their) if sign(summand[0]) in SUMMING]
        changed += signs if _sign_of(our) != _sign_of(their) else []
    return [*changed, *(part for summand in alone for part in summand)] if partners else []


def _sign_of(summand: _Parts) -> str:
    return sign(summand[0]) if sign(summand[0]) in SUMMING else "+"


def _unsigned(summand: _Parts) -> _Parts:
    return summand[1:] if sign(summand[0]) in SUMMING else summand


def _changed(ours: _Parts, theirs: _Parts) -> list[Element]:
    found = []
    our_keys, their_keys = ([tuple(_symbols([part])) for part in parts] for parts in (ours, theirs))
    for change, i, end_i, j, end_j in SequenceMatcher(None, our_keys, their_keys, autojunk=False).get_opcodes():
        old, new = ours[i:end_i], theirs[j:end_j]
        if change == "equal":
            continue
        if len(old) != len(new):
            found += [*old, *new]
            continue
        for our, their in zip(old, new, strict=True):
            is_alike = our.tag == their.tag and len(our) and len(their)
            found += _changed(list(our), list(their)) if is_alike else [our, their]
    return found


def _is_grouping(part: Element) -> bool:
    return part.tag in ("mrow", "mspace") and "class" not in part.attrib


def _symbols(parts: _Parts) -> list[str]:
    """What is drawn, in order. Mere grouping is not."""
    drawn = (each for part in parts for each in part.iter() if not _is_grouping(each))
    return [each.text or each.tag for each in drawn]
