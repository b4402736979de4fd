"""The sums of differences that bear on a goal: those of its shifted terms, and those of its terms at the ends."""

from __future__ import annotations

from collections.abc import Iterator

from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.fact import Fact
from symbounds.search.goals import Setting
from symbounds.search.strategies.general.plans import instance_of
from symbounds.search.strategies.general.views import View, is_linear, objects_in
from symbounds.terms import Term, function, make, minus, substitute
from symbounds.terms.domain import is_series

MOST_POTENTIALS = 8


def _indexed(term: Term) -> list[Term]:
    return [
        part for part in term.subterms() if part.op == "at" and part.args[0].op == "var" and part.args[0].sort.takes
    ]


def _shifted(view: View, atom: Term) -> Iterator[Term]:
    """The body of a sum whose families all stand one step ahead, or one behind, as a potential."""
    for monomial in read(atom).parts:
        for body, _ in view.openings(monomial):
            indices = (part.args[1] for part in _indexed(body) if view.moves(part.args[1]))
            steps = {read(minus(index, view.k)).value for index in indices} - {None}
            if steps in ({1}, {-1}):
                yield substitute(body, {view.k: view.k + -1}) if steps == {1} else body


def _at_an_end(view: View, atom: Term) -> Iterator[Term]:
    """An atom that selects from a family at an end of the range, or next to it, as a potential."""
    low, high = view.domain.args
    for end in (low, high + 1):
        changes = {}
        for part in _indexed(atom):
            if (step := read(minus(part.args[1], end)).value) in (0, -1):
                changes[part] = make("at", part.args[0], view.k + step)
        if changes:
            yield substitute(atom, changes)


def telescoping_facts(setting: Setting, written: Term, about: Term) -> list[Fact]:
    totals = [atom for atom in objects_in(about) if is_linear(atom)]
    inside = [part for atom in totals for part in atom.subterms() if part.op == "Sum" and not is_series(part)]
    ranges = [
        part.args[1]
        for part in inside
        if part.args[1].op == "Range"
        and part.args[1].free <= about.free
        and any(part.args[0] in index.args[1].free for index in _indexed(part))
    ]
    found: list[Fact] = []
    for domain in dict.fromkeys(ranges):
        view = View.of(setting, "Sum", domain, make("and", written, about))
        potentials = [potential for atom in totals for potential in _shifted(view, atom)]
        potentials += [potential for atom in objects_in(written) for potential in _at_an_end(view, atom)]
        for potential in list(dict.fromkeys(potentials))[:MOST_POTENTIALS]:
            step = minus(substitute(potential, {view.k: view.k + 1}), potential)
            values = {"f": function(view.k, step), "g": function(view.k, potential)}
            found += instance_of(setting, "telescoping", {**values, "a": domain.args[0], "b": domain.args[1]})
    return found
