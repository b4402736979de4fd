"""What authors leave unsaid of conditions: sigma-algebras grow with time, and what is taken out of a mean is known."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence

from symbounds.notes.judging.premises.quantities import parts
from symbounds.notes.judging.premises.rewriting import everywhere, occurrences
from symbounds.notes.judging.premises.scope import Scope
from symbounds.syntax.latex.meaning.averages import DENSITY
from symbounds.terms import AVERAGES, BINDERS, Sort, Term, all_of, in_order, integer, make, member, sort_of
from symbounds.terms.build import LAWS


def filtrations(terms: Sequence[Term]) -> Iterator[Term]:
    """A family of sigma-algebras with a variable index is a filtration, and that index is an integer."""
    whole = all_of(*terms)
    for family, *indices in (part.args for part in in_order(parts(whole, ("at",)))):
        if family.op == "var" and family.sort.kind == "element" and len(indices) == 1 and indices[0].free:
            yield make("filtration", family)
            yield from map(integer, in_order(indices[0].free & whole.free))


def supports(claim: Term) -> Iterator[Term]:
    """A sum of the probabilities that X is x, over a set that is not spelt out, is over all the values of X."""
    for part, binders in occurrences(claim):
        if part.op != "eq" or not sort_of(part.args[0]).random:
            continue
        for total in binders:
            x, domain, _ = total.args
            if total.op == "Sum" and part.args[1] is x and domain.op == "var" and domain.name.startswith(r"\mathcal"):
                yield everywhere(member(part.args[0], domain), binders)


def go_without_saying(variables: Collection[Term], claim: Term, scope: Scope) -> set[Term]:
    """What needs no introduction: the time of a filtration, and the values and the marginals of a distribution."""
    members = [part for part in parts(claim, ("at",)) if sort_of(part).kind == "element"]
    found = {time for member in members for index in member.args[1:] for time in index.free}
    if any(each in scope.lexicon.joints for each in variables):
        made = {each for each in variables if each not in scope.lexicon.symbols}
        found |= {each for each in made if each.sort.kind == "set" or DENSITY.match(each.name)}
        densities = [call for call in parts(claim, ("call",)) if call.args[0] in (*found, *scope.lexicon.joints)]
        found |= {value for call in densities for value in call.args[1:] if value.op == "var"}
    return found


def have_laws(claim: Term, scope: Scope) -> bool:
    """Whether it has one random variable, whose distribution the text has just named. Words can add nothing to that."""
    random = [each for each in claim.free if each.sort.random]
    near = (each.term for each in scope.about(random) if each.is_sure and scope.is_near(each.premise.position))
    return len(random) == 1 and any(term.op in LAWS and term.args[0] is random[0] for term in near)


def adapted(claim: Term, is_introduced: bool) -> Iterator[Term]:
    """For a counterexample: what stands beside a mean given a sigma-algebra is known, if it is part of a process."""
    means = [each for each in _outside_means(claim) if each.op in AVERAGES and each.args[-1].op == "given"]
    algebras = [each for mean in means for each in mean.args[-1].args if sort_of(each).kind == "element"]
    if len(set(algebras)) != 1:
        return
    for value in _outside_means(claim):
        is_value = value.op == "at" or (value.op == "var" and not value.sort.takes)
        if is_value and sort_of(value).random and (not is_introduced or value.op == "at" or "_" in value.name):
            yield make("measurable", value, algebras[0])


def density_points(claim: Term) -> set[Term]:
    """The numbers at which densities are taken, and of which nothing else is computed."""
    inside, outside = set[Term](), set[Term]()
    for part in claim.subterms():
        is_density = part.op == "call" and part.args[0].op == "var" and DENSITY.match(part.args[0].name)
        (inside if is_density else outside).update(part.args[1:] if part.op in ("call", *BINDERS) else part.args)
    return inside - outside


def independent_events(claim: Term) -> Iterator[Term]:
    """For a counterexample to an equation between probabilities: its events may be independent without saying."""
    events = [each for each in in_order(claim.free) if each.sort == Sort("truth", random=True)]
    if claim.op == "eq" and len(events) > 1:
        yield make("independent", *events)


def _outside_means(term: Term) -> Iterator[Term]:
    yield term
    if term.op not in (*AVERAGES, *BINDERS, "at"):
        for arg in term.args:
            yield from _outside_means(arg)
