"""A link with earlier equations put in, so that its sides speak of the same things.

>>> from symbounds.syntax.read_plain import read_plain
>>> earlier = Equations()
>>> earlier.add([read_plain("s"), read_plain("a + b")], line=3)
>>> list(earlier.forms(read_plain("2*s == 2*a + b")))[-1]
Form(claim=eq(mul(2, add(a, b)), add(mul(2, a), b)), lines=(3,))
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import islice, permutations
from typing import NamedTuple

from symbounds.notes.judging.premises.quantities import one_sided, parts
from symbounds.notes.judging.premises.rewriting import replaced
from symbounds.terms import Term, in_order, substitute

_DEEPEST, _MOST_FORMS, _MOST_VALUES, _LARGEST = 3, 12, 3, 300


class Form(NamedTuple):
    claim: Term
    lines: tuple[int, ...] = ()


class _Equation(NamedTuple):
    name: Term
    value: Term
    line: int


class Equations:
    def __init__(self) -> None:
        self._about: dict[Term, list[_Equation]] = {}

    def add(self, rows: Sequence[Term], line: int) -> None:
        """The rows of a chain of equalities. Of those between its ends, nothing is kept."""
        for name, value in permutations((rows[0], rows[-1])):
            if name.free and name not in value.subterms():
                for key in (name, name.args[0]) if _is_general(name) else (name,):
                    self._about.setdefault(key, []).append(_Equation(name, value, line))

    def forms(self, claim: Term) -> Iterator[Form]:
        """The claim itself comes first."""
        return islice(self._forms(claim), _MOST_FORMS)

    def _forms(self, claim: Term) -> Iterator[Form]:
        queue, seen = deque([Form(claim)]), {claim}
        while queue:
            yield (form := queue.popleft())
            if len(form.lines) >= _DEEPEST:
                continue
            for new, line in self._rewritings(form.claim):
                if new not in seen and new.size <= _LARGEST:
                    seen.add(new)
                    queue.append(Form(new, (*form.lines, line)))

    def _rewritings(self, claim: Term) -> Iterator[tuple[Term, int]]:
        """Only what one side lacks is replaced, and never by more that it lacks."""
        lonely = one_sided(claim)
        for part in in_order({each for each in claim.subterms() if self._of(each)}):
            if not set(part.subterms()).isdisjoint(lonely):
                for equation in self._of(part)[: -_MOST_VALUES - 1 : -1]:
                    new = replaced(claim, part, _value_at(equation, part))
                    if len(one_sided(new)) <= len(lonely) or parts(new, ("partial",)):
                        yield new, equation.line

    def _of(self, part: Term) -> list[_Equation]:
        """The equations about just this, or else about the function or the family at any letters."""
        if part.op == "var" and part.sort.takes:
            return []
        return self._about.get(part) or (self._about.get(part.args[0], []) if part.op in ("at", "call") else [])


def _is_general(name: Term) -> bool:
    return name.op in ("at", "call") and all(arg.op == "var" for arg in name.args)


def _value_at(equation: _Equation, part: Term) -> Term:
    if equation.name is part:
        return equation.value
    return substitute(equation.value, dict(zip(equation.name.args[1:], part.args[1:], strict=True)))
