"""The slip of the pen that explains why two rows differ. Missing context does not look like one.

>>> from symbounds.syntax.read_plain import read_plain
>>> claim = read_plain("log(a*b) == log(a) + b")
>>> slip = next(slips(Change(*claim.args), Worlds(claim)))
>>> slip.old, slip.new
(b, log(b))
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from symbounds.diagnose.edits import Spot, spots
from symbounds.errors import InputError
from symbounds.notes.judging.premises.quantities import one_sided, parts
from symbounds.notes.judging.rows.changes import Change
from symbounds.notes.judging.rows.worlds import Worlds
from symbounds.terms import REAL, Term, in_order, log, make, num, shape, sort_of

_LARGEST, _MOST_LONELY = 160, 1
_MISCOUNT, _OTHER = True, False
_ARITHMETIC = ("num", "neg", "add", "mul", "div")
_FACTORS = (num(-2), num(Fraction(-1, 2)), num(4), num(Fraction(1, 4)))
"""What a whole side is off by, when a derivative or a square has lost a sign and a 2, or two of them."""
_Edits = Iterator[tuple[bool, Term]]


@dataclass(frozen=True)
class Slip:
    """With `new` for `old` in one `side`, the change is an identity.

    is_miscount: it is a sign or a number, and no use of a hypothesis changes just that.
    is_copy:     the mended sides are the same but for their order, so the step would have done nothing there.
    is_whole:    it scales all of a side.
    is_scripted: it lies in an index, a limit or a numerical exponent.
    """

    side: int
    old: Term
    new: Term
    is_miscount: bool
    is_copy: bool
    is_whole: bool
    is_scripted: bool


def slips(change: Change, worlds: Worlds) -> Iterator[Slip]:
    part = change.claim
    lonely = one_sided(part)
    if part.size > _LARGEST or len(lonely) > _MOST_LONELY:
        return
    names = [] if lonely else _names(part)
    for spot in spots(part):
        for is_miscount, new in _edits(spot, names):
            if (mended := _put(spot, new)) and worlds.agree(*mended.args):
                is_copy = _outline(mended.args[0]) == _outline(mended.args[1])
                is_whole = is_miscount and spot.above is None
                yield Slip(spot.path[0], spot.term, new, is_miscount, is_copy, is_whole, _is_scripted(spot))


def _is_scripted(spot: Spot) -> bool:
    is_power = spot.is_exponent and not spot.term.free
    return is_power or spot.parent.op in ("at", "Range") or bool(spot.above and _is_scripted(spot.above))


def _put(spot: Spot, new: Term) -> Term | None:
    try:
        sort_of(mended := spot.put(new))
    except InputError:
        return None
    return mended


def _outline(term: Term) -> Counter[object]:
    """Its symbols, functions and quotients, as often as it has them."""
    is_counted = term.op not in _ARITHMETIC or (term.op == "div" and bool(term.args[1].free))
    return sum(map(_outline, term.args), Counter([term.op if term.args else term] if is_counted else []))


def _names(claim: Term) -> list[Term]:
    """What may have been written for one another. Under a mean, random variables with one law rightly are."""
    names = in_order(claim.free | parts(claim, ("at",)))
    return [each for each in names if not (sort_of(each).takes or sort_of(each).random)]


def _edits(spot: Spot, names: list[Term]) -> _Edits:
    term, parent, sort = spot.term, spot.parent, sort_of(spot.term)
    if sort.kind != "real" or sort.takes:
        return
    is_index = parent.op in ("at", "Range")
    is_summand = parent.op in ("add", "eq", "exp", "sqrt", "log") or spot.is_exponent
    if is_summand:
        yield _MISCOUNT, -term
    if term.op == "num":
        values = dict.fromkeys(map(Fraction, (term.data - 1, term.data + 1, Fraction(term.data, 2), term.data * 2)))
        kind = _OTHER if is_index or spot.is_exponent else _MISCOUNT
        yield from ((kind, num(value)) for value in values if value.denominator == 1 and (value or is_index))
    elif is_index or spot.is_exponent:
        yield from ((_OTHER, term + 1), (_OTHER, term - 1))
    if is_summand and term.op != "num":
        yield from ((_MISCOUNT, 2 * term), (_MISCOUNT, term / 2))
    if parent.op == "eq" and term.free:
        yield from ((_MISCOUNT, factor * term) for factor in _FACTORS)
    if is_summand:
        numbers = [name for name in names if name.op == "var" and name.sort == REAL]
        yield from ((_OTHER, new) for name in numbers for new in (name * term, term / name))
    if term in names and parent.op not in ("Sup", "Inf"):  # Which member is largest is a matter of context.
        yield from ((_OTHER, name) for name in names if name is not term and shape(name) == sort.shape)
    if term.free and not sort.shape and not is_index:
        yield from ((_OTHER, new) for new in _operations(term, parent))


def _operations(term: Term, parent: Term) -> Iterator[Term]:
    """A square, a root or a logarithm is lost or left over, or a fraction is upside down."""
    if term.op not in ("neg", "mul", "div", "pow"):
        yield from (term**2, make("sqrt", term))
    if term.op != "neg" and parent.op in ("add", "neg", "mul", "Sum", "eq"):
        yield log(term)
    if term.op in ("log", "exp"):
        yield term.args[0]
    if term.op == "div":
        yield term.args[1] / term.args[0]
