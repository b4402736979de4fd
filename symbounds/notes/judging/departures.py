"""Whether a verdict rests on a default that the note has departed from.

Such a proof is conditional. Such a counterexample is no alarm, if the step may hold as the note means it.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from symbounds.notes.judging.premises.quantities import parts
from symbounds.notes.judging.premises.rewriting import Use
from symbounds.notes.judging.premises.scope import Scope
from symbounds.notes.prose.departures import Default
from symbounds.notes.prose.sentences import letters_in
from symbounds.notes.reading.model import Departure
from symbounds.syntax.marks import DIMENSION
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import ZERO, Term, all_of, conjuncts, in_order, lt, make, shape, sort_of
from symbounds.terms.build import LAWS
from symbounds.terms.operators.analysis import OPTIMA
from symbounds.terms.operators.rates import ORDERS

_EXCUSING = (
    Default.COLUMNS,
    Default.CHAIN_RULE,
    Default.SHANNON,
    Default.PLAIN_ORDER,
    Default.PARAMETERS,
    Default.NOTATION,
    Default.RADIANS,
    Default.RATE,
)
"""A departure from one of these may make a false step true. One from any other only puts a proof in doubt."""
_HARMLESS = (Default.PLAIN_ORDER, Default.RATE)
"""A proof stands in spite of these: it shows which reading the author has in mind."""


@dataclass(frozen=True)
class _View:
    """A step, as one departure sees it.

    named: the variables of the claim that the departure may concern.
    used:  all the premises of the verdict.
    said:  those of them that the departure's own sentence gave.
    """

    claim: Term
    named: frozenset[Term]
    used: Term
    said: Term
    is_meant: bool
    """Whether the step has one of the departure's letters, or the departure has none."""
    is_defined: bool
    """Whether the verdict uses a definition of one of those letters."""
    is_spelt: bool
    """Whether the step is written with the departure's notation."""
    laws: frozenset[Term]
    """The named laws of the claim's variables that the departure's sentence gives, or all if it gives none."""


def _needs_square(view: _View) -> bool:
    guessed = {each for each in view.named if each.sort.shape == (DIMENSION, DIMENSION)}
    is_inverted = any(part.args[0] in guessed for part in parts(view.claim, ("inverse",)))
    is_turned = bool(parts(view.claim, ("identity",)) and parts(view.used, ("identity",)))
    has_determinant = any(part.free & guessed for part in parts(view.claim, ("det",)))
    return is_inverted or has_determinant or (is_turned and bool(guessed))


def _transposed(claim: Term) -> set[Term]:
    return {part.args[0] for part in parts(claim, ("transpose",))}


def _has_jacobian(view: _View) -> bool:
    turned = _transposed(view.claim)
    return any(all(map(shape, part.args)) and part not in turned for part in parts(view.claim, ("partial",)))


def _has_gradient_layout(view: _View) -> bool:
    turned = _transposed(view.claim)
    marks = (part for part in parts(view.claim, ("partial",)) if len(shape(part)) == 2)
    return any((part in turned) == bool(shape(part.args[0])) for part in marks)


def _is_differentiated(view: _View) -> bool:
    bodies = (part.args[0].free - part.args[1].free for part in parts(view.claim, ("partial",)))
    return any(not each.sort.takes for body in bodies for each in body & view.named)


def _is_held_fixed(view: _View) -> bool:
    orders = parts(view.claim, tuple(ORDERS))
    return _is_differentiated(view) or bool(orders and view.named.difference(*(each.free for each in orders)))


def _is_of_all_points(view: _View) -> bool:
    bounds = (part for part in parts(view.said, ("ForAll",)) if part.args[1].op in ("Reals", "Anything"))
    is_solved = view.is_meant and parts(view.claim, tuple(OPTIMA))
    return bool(is_solved or parts(view.said, tuple(OPTIMA))) or any(part.args[2].op in ("le", "ge") for part in bounds)


def _has_total(view: _View) -> bool:
    heads = (part.args[2].args[0] for part in parts(view.claim, ("Integral", "Sum")) if part.args[2].op == "call")
    return not view.named.isdisjoint(heads)


def _has_natural_unit(view: _View) -> bool:
    """The unit does not matter to a sign."""
    logs = (part for total in parts(view.claim, ("Integral", "Sum")) for part in parts(total, ("log",)))
    return view.claim.op != "eq" and ZERO not in view.claim.args and any(part.free for part in logs)


_RESTS_ON: dict[Default, Callable[[_View], object]] = {
    Default.SQUARE: _needs_square,
    Default.INVERTIBLE: lambda view: any(part.args[0] in view.named for part in parts(view.claim, ("inverse",))),
    Default.COLUMNS: lambda view: any(
        arg in view.named for part in parts(view.claim, ("dot", "outer")) for arg in part.args
    ),
    Default.NUMERATOR_LAYOUT: _has_jacobian,
    Default.DENOMINATOR_LAYOUT: _has_gradient_layout,
    Default.MATRIX_KIND: lambda view: parts(view.said, ("transpose", "preceq")),
    Default.FREE_MINIMUM: _is_of_all_points,
    Default.CHAIN_RULE: lambda view: view.is_defined and parts(view.claim, ("partial",)),
    Default.UNRELATED: _is_held_fixed,
    Default.FILTRATION: lambda view: (
        view.is_meant and any(sort_of(part).kind == "element" for part in parts(view.claim, ("at",)))
    ),
    Default.PLAIN_LAW: lambda view: not parts(view.claim, ("given",)) and parts(view.said, (*LAWS, "independent")),
    Default.PARAMETERS: lambda view: view.laws,
    Default.RATE: lambda view: view.laws,
    Default.UNCONDITIONED: lambda view: view.is_meant and parts(view.used, LAWS) and not parts(view.claim, ("given",)),
    Default.NOTATION: lambda view: view.is_spelt,
    Default.RADIANS: lambda view: parts(view.claim, ("sin", "cos", "tan")),
    Default.COMMUTING: lambda view: sum(not each.sort.shape for each in view.named) > 1,
    Default.NORMALISED: _has_total,
    Default.SHANNON: lambda view: view.is_meant and parts(view.claim, ("Entropy",)),
    Default.NATS: _has_natural_unit,
    Default.PLAIN_ORDER: lambda view: parts(view.claim, tuple(ORDERS)),
}


def _in_force(scope: Scope) -> Iterator[Departure]:
    here = scope.here
    for each in scope.index.reading.departures:
        if each.region in here.within and each.orders.start < here.order:
            yield each


def _view(departure: Departure, claim: Term, uses: Sequence[Use], scope: Scope) -> _View:
    link, own = scope.step.link, departure.letters
    named = frozenset(each for each in claim.free if not own or scope.lexicon.key(each).rstrip("_") in own)
    premises = [use.known for use in uses]
    said = [each.term for each in premises if each.premise.position.order in departure.orders]
    is_meant = not own or not own.isdisjoint(letters_in(link.items))
    is_defined = any(each.premise.defines.rstrip("_") in own for each in premises)
    is_spelt = departure.default is Default.NOTATION and any(re.search(each, link.source) for each in own)
    used = all_of(*(each.term for each in premises))
    return _View(claim, named, used, all_of(*said), is_meant, is_defined, is_spelt, _laws(departure, claim, scope))


def _laws(departure: Departure, claim: Term, scope: Scope) -> frozenset[Term]:
    if departure.default not in (Default.PARAMETERS, Default.RATE):
        return frozenset()
    laws = [each.premise for each in scope.about(claim.free) if parts(each.term, LAWS)]
    said = (each.term for each in scope.index.reading.premises if each.position.order in departure.orders)
    is_general = not any(term and parts(term, LAWS) for term in said)
    return frozenset(
        each.term for each in laws if each.term and (is_general or each.position.order in departure.orders)
    )


def _against(departures: Iterator[Departure], claim: Term, uses: Sequence[Use], scope: Scope) -> Iterator[str]:
    for each in departures:
        if _RESTS_ON[each.default](_view(each, claim, uses, scope)):
            yield f'the reading that {each.default.value}, though line {each.place.line} has "{each.words}"'
    defined = {use.known.premise.defines for use in uses} - {""}
    arguments = {each.key for key in defined for each in scope.here.name(key).declared.parameters}
    if arguments & defined and r"\partial" in scope.step.link.source:
        yield f"the reading that {Default.CHAIN_RULE.value}, also that of another argument"


def doubts(claim: Term, uses: Sequence[Use], scope: Scope) -> Iterator[str]:
    """What a proof from these premises takes for granted against the note."""
    wary = (each for each in _in_force(scope) if each.default not in _HARMLESS)
    yield from _against(wary, claim, uses, scope)
    for part in in_order(parts(claim, ("inverse",))):
        if _lacks_rank(part.args[0], scope):
            yield f"an inverse of {write_plain(part.args[0])}, whose rank is too low"


def excuse(claim: Term, uses: Sequence[Use], scope: Scope) -> str:
    """What a counterexample would take for granted against the note, if anything."""
    return next(_against((each for each in _in_force(scope) if each.default in _EXCUSING), claim, uses, scope), "")


def _lacks_rank(matrix: Term, scope: Scope) -> bool:
    """Whether it is a product through a size that is said to be smaller than its own."""
    if matrix.op != "matmul":
        return matrix.op == "outer"
    size, inner = shape(matrix)[0], shape(matrix.args[0])[-1]
    stated = {part for each in scope.about(size.free | inner.free) for part in conjuncts(each.term)}
    return not stated.isdisjoint((lt(inner, size), make("gt", size, inner)))
