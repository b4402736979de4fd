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
from symbounds.report.html.polish import RELATIONS, sign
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
    if len(_symbols(parts)) <= _MAX_SYMBOLS:
        for part in _differences(left, right[1:]):
            part.set("class", f"{part.get('class', '')} differs".strip())
    return wrapped(left, display=True), wrapped(right, display=True)


def _differences(left: _Parts, right: _Parts) -> list[Element]:
    """Each summand is compared with the one most like it. Sides with nothing in common are not marked."""
    ours, theirs = ([part[sign(part[0]) == "+" :] for part in summands(side) if part] for side in (left, right))
    likeness = {
        (i, j): SequenceMatcher(None, _symbols(our), _symbols(their), autojunk=False).ratio()
        for i, our in enumerate(ours)
        for j, their in enumerate(theirs)
    }
    partners: dict[int, int] = {}
    for (i, j), share in sorted(likeness.items(), key=lambda pair: -pair[1]):
        if share >= _ALIKE and i not in partners and j not in partners.values():
            partners[i] = j
    alone = [our for i, our in enumerate(ours) if i not in partners]
    alone += [their for j, their in enumerate(theirs) if j not in partners.values()]
    changed = [part for i, j in partners.items() for part in _changed(ours[i], theirs[j])]
    return [*changed, *(part for summand in alone for part in summand)] if partners else []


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


def _symbols(parts: _Parts) -> list[str]:
    """What is drawn, in order. Mere grouping is not."""
    return [each.text or each.tag for part in parts for each in part.iter() if each.tag not in ("mrow", "mspace")]
