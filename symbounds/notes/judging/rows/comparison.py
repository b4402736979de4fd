"""Whether the difference between two rows is a mistake, whatever the words around them say.

>>> from symbounds.syntax.read_plain import read_plain
>>> Comparison(read_plain("R + (a + b)**2 == a**2 + a*b + b**2 + R")).is_mistaken
True
>>> Comparison(read_plain("R + (a + b)**2 == a**2 + b**2 + R")).is_mistaken  # as it is where a*b vanishes
False
"""

from __future__ import annotations

from contextlib import suppress
from itertools import combinations

from symbounds.caching import cached_property
from symbounds.errors import SortError
from symbounds.notes.judging.premises.quantities import one_sided, parts, quantities
from symbounds.notes.judging.premises.rewriting import replaced
from symbounds.notes.judging.rows.changes import Change, changed
from symbounds.notes.judging.rows.probability import is_garbled_rule
from symbounds.notes.judging.rows.slips import Slip, slips
from symbounds.notes.judging.rows.worlds import Worlds
from symbounds.terms import FUNCTIONS, MINUS_ONE, ONE, ZERO, Term, all_of, in_order, sort_of

_LARGEST, _SMALLEST_COPY, _SMALLEST_FORMULA, _FEW = 500, 16, 8, 5
_PLAIN = frozenset({*FUNCTIONS, "sqrt", "logb", "pow", "neg", "add", "mul", "div", "num", "var", "e", "pi", "at", "eq"})
_UNMODELLED = ("Integral", "Prob", "Sup", "Inf", "SetOf", "call")
_FAITHFUL = frozenset({"neg", "exp", "log", "sqrt", "Sum", "Product", "matmul", "dot", "trace", "transpose"})
"""A sign or a number that is miscopied under one of these is not made good by a symmetry."""


class Comparison:
    """Of the sides of an equality. `before` and `after` are the links beside it, which share a row with it."""

    def __init__(self, claim: Term, before: Term | None = None, after: Term | None = None, is_chain: bool = True):
        self.claim, self.after, self.is_chain = claim, after, is_chain
        self.links = [link for link in (before, claim, after) if link]
        self.worlds = Worlds(all_of(*self.links))

    @property
    def is_identity(self) -> bool:
        return self.claim.op == "eq" and bool(self.worlds.agree(*self.claim.args))

    @cached_property
    def change(self) -> Change | None:
        return changed(self.claim, self.worlds) if self.claim.op == "eq" and self.claim.size <= _LARGEST else None

    @cached_property
    def slips(self) -> list[Slip]:
        change = self.change
        with suppress(SortError):  # What is left of two rows, once they are cancelled, need not fit together.
            return [slip for slip in slips(change, self.worlds) if self._is_telling(slip, change)] if change else []
        return []

    @property
    def is_mistaken(self) -> bool:
        is_odd = self.slips or (self.is_chain and (self._is_detour or self._is_false_formula or self._is_evaluation))
        return (bool(is_odd) and not self.is_complementary) or self._is_garbled_rule

    @property
    def is_miscounted(self) -> bool:
        return any(slip.is_miscount and not slip.is_scripted for slip in self.slips)

    @property
    def has_lost_its_value(self) -> bool:
        return bool(self.slips and self.change and self.worlds.agree(self.change.left, self.change.right) is None)

    @property
    def is_sound_as_sketch(self) -> bool:
        """A sketch says nothing of a value that is worked out, or of a norm that comes or goes."""
        left, right = self.claim.args
        return bool(left.free and right.free) and parts(left, ("Abs",)) == parts(right, ("Abs",))

    @property
    def _is_garbled_rule(self) -> bool:
        return bool(self.change) and is_garbled_rule(self.claim, self.worlds)

    def _is_telling(self, slip: Slip, change: Change) -> bool:
        """What equals 0 may be scaled. And nobody writes `a = a`, so a slip must leave a step that does something."""
        is_zero = any(ZERO in link.args for link in self.links)
        if is_zero and (slip.is_whole or ZERO in self.claim.args):
            return False
        if not slip.is_miscount:
            return not slip.is_copy and not self.holds_at_edges
        return not slip.is_copy or (self.is_chain and change.within <= _FAITHFUL and self.claim.size >= _SMALLEST_COPY)

    @cached_property
    def _numbers(self) -> list[Term]:
        part = self.change.claim if self.change else ZERO
        found = dict.fromkeys((*quantities(part), *in_order(parts(part, ("at",)))))
        return [each for each in found if not (sort_of(each).shape or sort_of(each).takes)][:_FEW]

    def _holds_with(self, number: Term, value: Term) -> bool:
        return bool(self.change and self.worlds.agree(*replaced(self.change.claim, number, value).args))

    @cached_property
    def is_complementary(self) -> bool:
        """It holds of two numbers that sum to 1, as `p` and `q` do without saying."""
        return any(self._holds_with(x, 1 - y) for x, y in combinations(self._numbers, 2))

    @cached_property
    def holds_at_edges(self) -> bool:
        """It holds of a bit, of a sign, or of two numbers of which either vanishes."""
        zeros = [x for x in self._numbers if self._holds_with(x, ZERO)]
        ones = (x for x in self._numbers if self._holds_with(x, ONE))
        return len(zeros) > 1 or any(x in zeros or self._holds_with(x, MINUS_ONE) for x in ones)

    @property
    def _is_detour(self) -> bool:
        """The rows above and below agree with each other. The one between differs, and brings in nothing new."""
        if not (self.change and self.after and self.after.op == "eq"):
            return False
        above, row = self.claim.args
        is_made_of_it = bool(row.free) and set(quantities(row)) <= set(quantities(above))
        is_alike = parts(row, _UNMODELLED) <= parts(above, _UNMODELLED)
        return is_made_of_it and is_alike and bool(self.worlds.agree(above, self.after.args[1]))

    @property
    def _is_false_formula(self) -> bool:
        """The same one or two numbers on both sides: any fact that made this hold would leave them no freedom."""
        change = self.change
        if not change or self.worlds.agree(change.left, change.right) is None:
            return False
        part, own = change.claim, set(quantities(change.claim))
        is_plain = change.within <= _PLAIN - {"at"} and all(each.op in _PLAIN for each in part.subterms())
        are_numbers = not any(sort_of(each).shape or sort_of(each).random for each in own)
        is_formula = min(change.left.size, change.right.size) > 2 and part.size >= _SMALLEST_FORMULA
        is_signless = bool(parts(change.left, ("Abs",))) == bool(parts(change.right, ("Abs",)))
        is_closed = 0 < len(own) <= 2 and all(map(self._cancels, one_sided(part)))
        return is_plain and are_numbers and is_formula and is_signless and is_closed and not self.holds_at_edges

    def _cancels(self, number: Term) -> bool:
        """Whether the part that changed has it, and yet does not depend on it."""
        sides = self.change.claim.args if self.change else ()
        return all(self.worlds.agree(side, replaced(side, number, number + 1)) for side in sides)

    @property
    def _is_evaluation(self) -> bool:
        """All that changed is that a sum or an integral with no unknowns was given a value, which the kernel checks."""
        part = self.change.claim if self.change else ZERO
        return not part.free and bool(parts(part, ("Sum", "Product", "Integral")))
