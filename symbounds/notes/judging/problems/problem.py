"""A claim with some of its premises, as a question for the kernel."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from symbounds.caching import cached_property
from symbounds.check.outcome import Question
from symbounds.errors import InputError
from symbounds.notes.judging.premises.indices import is_supplied
from symbounds.notes.judging.premises.instances import instances, stays_endless
from symbounds.notes.judging.premises.quantities import free_in, one_sided, quantities
from symbounds.notes.judging.premises.rewriting import Rewriter, Rewriting, Use, peeled
from symbounds.notes.judging.premises.scope import Known, Scope
from symbounds.notes.judging.problems.conventions import conventions, usual_meanings
from symbounds.notes.judging.problems.densities import Densities, Linking
from symbounds.notes.judging.problems.formulas import DensityFormulas
from symbounds.notes.judging.problems.looseness import has_loose_variable
from symbounds.notes.judging.problems.matrices import with_domains
from symbounds.notes.reading.model import Standing
from symbounds.syntax.latex.meaning.calculus import integrals_as_means, is_unworked, worked_out
from symbounds.syntax.marks import is_mark
from symbounds.syntax.write_latex import write_latex
from symbounds.terms import BINDERS, PROPERTIES, REAL, Term, conjuncts, sort_of, substitute
from symbounds.terms.operators.rates import has_orders

MOST_HYPOTHESES, MOST_STATEMENTS = 14, 4
_RANGE_SIZE = 16


@dataclass(frozen=True)
class Problem:
    """`hypotheses` says where each one comes from. `uses` are the equations that were put into the claim."""

    claim: Term
    hypotheses: dict[Term, Use]
    uses: tuple[Use, ...] = ()
    conventions: tuple[Term, ...] = ()
    meanings: tuple[str, ...] = ()
    """The functions that were given their usual meaning."""
    evident: tuple[Term, ...] = ()
    """What is true of the things that its unknowns stand for: a norm is not negative."""
    explained: frozenset[Term] = frozenset()
    """The densities that were given a formula, and the variables that this brought in."""
    cited: tuple[str, ...] = ()
    """Where those formulas come from."""

    def question(self, effort: float, more: Iterable[Term] = ()) -> Question:
        hypotheses = dict.fromkeys((*self.hypotheses, *self.conventions, *self.evident, *more))
        return Question(self.claim, tuple(hypotheses), assume_defined=True, effort=effort)

    @cached_property
    def values(self) -> dict[Term, Term]:
        """The definitions of plain numbers, which stay hypotheses so that a counterexample can show them."""
        defined = (term for term, use in self.hypotheses.items() if use.known.standing is Standing.DEFINED)
        return {term.args[0]: term.args[1] for term in defined if term.op == "eq" and term.args[0].op == "var"}

    @cached_property
    def spelt_out(self) -> Term:
        """The claim, with those put in too."""
        claim = self.claim
        for _ in range(3 if self.values else 0):
            claim = substitute(claim, self.values)
        return claim

    @cached_property
    def is_hopeless(self) -> bool:
        """Whether it is an equation that no proof need be sought for."""
        return has_loose_variable(self.claim, (*self.hypotheses, *self.conventions))

    def without(self, known: Known) -> Problem:
        return replace(self, hypotheses={term: use for term, use in self.hypotheses.items() if use.known is not known})


class ProblemBuilder:
    """Makes the problems of one step. `is_widened`: an entry with a free index holds at every index."""

    def __init__(self, scope: Scope, linking: Linking = Linking.AS_NEEDED, is_widened: bool = False) -> None:
        self.scope, self.rewriter, self.linking = scope, Rewriter(scope, is_widened), linking
        self.varies = lru_cache(maxsize=None)(self._varies)

    def bare(self, claim: Term, stated: Sequence[Known] = ()) -> Problem:
        """With only the ranges of its own symbols, besides what is `stated`."""
        return self.rewritten(Rewriting(claim), stated)

    def rewritten(self, rewriting: Rewriting, stated: Sequence[Known] = ()) -> Problem:
        if has_orders(rewriting.claim):  # What has a definition must not be taken for a constant.
            return self.assumed(rewriting.claim, doubtful=True, stated=stated)
        free = rewriting.claim.free.union(*(each.instance.free for each in stated))
        known = [each for each in self.scope.about(free) if _is_range(each) and each.term.free <= free]
        return self.built(rewriting, [*stated, *known[:MOST_HYPOTHESES]])

    def assumed(self, claim: Term, doubtful: bool = False, stated: Sequence[Known] = ()) -> Problem:
        """With the definitions put in, and the hypotheses that bear on what is left."""
        doubtful |= has_orders(claim)
        numbers = self._numbers(claim, stated, doubtful)
        first = self.rewriter.expanded(claim, [each.instance for each in stated], numbers, doubtful)
        variables = _with_sizes(claim.free.union(first.claim.free, *(each.instance.free for each in stated)))
        known = [*stated, *self._connected(variables, numbers, doubtful)]
        numbers |= self._numbers(claim, known, doubtful)
        terms = [each.term for each in known if each.standing is not Standing.DEFINED]
        rewriting = self.rewriter.expanded(claim, terms, numbers, doubtful)
        left = rewriting.claim.free.union(*(rewriting.applied(term).free for term in terms)) - numbers
        defined = [
            each for each in self.scope.about(left) if each.standing is Standing.DEFINED and _is_taken(each, doubtful)
        ]
        known += [each for each in defined if not _defined_by(each).isdisjoint(left)][:MOST_STATEMENTS]
        supplied = (each for each in self.scope.about(left) if is_supplied(each) and _is_taken(each, doubtful))
        known += [each for each in supplied if each not in known and _is_about(each, left - variables)]
        return self.built(rewriting, known, claim)

    def _numbers(self, claim: Term, others: Sequence[Known], doubtful: bool) -> frozenset[Term]:
        """The plain numbers that have a definition, and that nothing here differentiates or sums over."""
        terms = [claim, *(each.term for each in others)]
        parts = [part for term in terms for part in term.subterms()]
        if any(map(is_mark, parts)):
            return frozenset()
        bound = {part.args[0] for part in parts if part.op in BINDERS and part.op != "ForAll"}
        found, variables = set(), _with_sizes(free_in(terms))
        for _ in range(3):
            for each in self.scope.about(variables):
                if _is_number_definition(each) and (doubtful or not each.doubt):
                    name = each.term.args[0]
                    if not any(self.varies(name, x) for x in bound):
                        found.add(name)
                    if name in variables:
                        variables |= each.term.free
        return frozenset(found)

    def _connected(self, variables: frozenset[Term], numbers: frozenset[Term], doubtful: bool) -> list[Known]:
        """The hypotheses on these variables, then those on the variables that they bring in."""
        found: dict[Known, None] = {}
        defined: set[Term] = set()
        for _ in range(3):
            fitting = [each for each in self.scope.about(variables) if each not in found and _is_taken(each, doubtful)]
            fitting = [each for each in fitting if not _bounds_another_set(each.term, variables)]
            for each in sorted(fitting, key=lambda each: len(each.term.free - variables)):
                name = each.term.args[0] if _is_number_definition(each) else None
                is_wanted = name in numbers and name in variables and name not in defined
                if each.standing is Standing.DEFINED and not is_wanted:
                    continue
                if len(found) < MOST_HYPOTHESES or each.premise.entry:
                    found[each] = None
                    if name:
                        defined.add(name)
            variables = variables.union(*(each.term.free for each in found))
        return list(found)

    def statements(self, claim: Term) -> list[Known]:
        """The earlier statements that are likeliest to help: cited, adjacent, or about what only one side has."""
        own, lonely = set(quantities(claim)), set(one_sided(claim))
        roots = free_in(lonely)

        def merit(known: Known) -> float:
            theirs = set(quantities(known.instance))
            shared = 2 * len(theirs & lonely) + len(roots & known.term.free) + len(theirs & own) / 2
            return shared / (2 + len(theirs - own)) if theirs & own or known.term is not known.instance else 0

        stated = [each for each in self.scope.about(claim.free) if each.standing is not Standing.ASSUMED]
        stated = [each for each in stated if each.standing is not Standing.DEFINED or not _is_explicit(each)]
        ranked = sorted((each for each in stated if merit(each) >= 0.7), key=merit, reverse=True)
        above = [each for each in self.scope.above if not each.term.free.isdisjoint(claim.free)]
        return list(dict.fromkeys([*self.scope.cited[:3], *above[:2], *ranked]))[:MOST_STATEMENTS]

    def built(self, rewriting: Rewriting, known: Iterable[Known], written: Term | None = None) -> Problem:
        hypotheses: dict[Term, Use] = {}
        stated: dict[Term, Use] = {}
        meanings: list[str] = []
        claim = usual_meanings(rewriting.claim, self.scope, meanings)
        formulas = DensityFormulas(claim, self.scope)
        brought = formulas.claim.free - claim.free
        ranges = (each for each in self.scope.about(brought) if _is_range(each) and each.term.free <= brought)
        claim, known = formulas.claim, [each for each in (*known, *ranges) if not formulas.has_spent(each)]
        rewriting = replace(rewriting, changes=(*rewriting.changes, *formulas.values.items()))
        endless = [each.term for each in known if stays_endless(each, claim)]
        for each in known:
            wide = self.rewriter.widened(each)
            others = [other.term for other in known if is_supplied(each) and other.term.op != "ForAll"]
            beside = (*endless, *map(rewriting.applied, others)) if wide.term.op == "ForAll" else ()
            for target in dict.fromkeys((written or claim, claim, *beside)):
                for term, use in instances(wide, target):
                    is_own = each.standing is Standing.DEFINED and term.op == "eq" and term.args[0].op == "var"
                    try:
                        if is_own:
                            term = term.with_args(term.args[0], rewriting.applied(term.args[1]))
                        else:
                            term = rewriting.applied(term)
                        sort_of(self.finished(term := usual_meanings(term, self.scope, meanings)))
                    except InputError:
                        continue
                    stated.setdefault(term, replace(use, known=each))
        densities = Densities(claim, stated, self.scope.lexicon, self.linking)
        for term, use in stated.items():
            for part in conjuncts(self.finished(densities.restated(term))):
                is_trivial = part.op == "eq" and part.args[0] is part.args[1]
                if not is_trivial and (has_orders(claim) or not _is_for_orders(part)):
                    hypotheses.setdefault(part, use)
        claim = self.finished(densities.restated(claim))
        usual = [*conventions(claim, list(hypotheses), self.scope), *map(self.finished, densities.facts)]
        usual += dict.fromkeys(formulas.facts)
        uses = (*rewriting.uses, *formulas.uses.values())
        problem = Problem(claim, hypotheses, uses, tuple(usual), tuple(dict.fromkeys(meanings)))
        return replace(problem, explained=frozenset(formulas.explained), cited=tuple(formulas.cited))

    def like(self, problem: Problem, claim: Term) -> Term:
        """Another claim, with the definitions put in that `problem` has put in."""
        expanded = self.rewriter.expanded(claim, (), frozenset(problem.values), doubtful=True) if problem.uses else None
        return self.finished(usual_meanings(expanded.claim if expanded else claim, self.scope, []))

    def finished(self, term: Term) -> Term:
        worked = with_domains(worked_out(term, self.varies), self.scope)
        for mark in (part for part in term.subterms() if part.op == "partial"):
            self.scope.lexicon.opaque |= {each: write_latex(mark) for each in worked.free if is_unworked(each)}
        return integrals_as_means(worked, with_limits=False)

    def _varies(self, variable: Term, x: Term, depth: int = 0) -> bool:
        lexicon = self.scope.lexicon
        if variable in lexicon.symbols and lexicon.name(x) in lexicon.symbols[variable][1].varies_with:
            return True
        equations = (peeled(each.instance)[0] for each in self.scope.about([variable]) if each.premise.defines)
        value = next((each.args[1] for each in equations if each.op == "eq" and each.args[0] is variable), None)
        parts = value.free if value and depth < 4 else ()
        return any(each is x or self._varies(each, x, depth + 1) for each in parts)


def as_means(problem: Problem) -> Problem:
    """With the integrals that have limits as means too."""
    hypotheses = {integrals_as_means(term, with_limits=True): use for term, use in problem.hypotheses.items()}
    usual = tuple(integrals_as_means(term, with_limits=True) for term in problem.conventions)
    claim = integrals_as_means(problem.claim, with_limits=True)
    return replace(problem, claim=claim, hypotheses=hypotheses, conventions=usual)


def _with_sizes(variables: frozenset[Term]) -> frozenset[Term]:
    return variables.union(*(size.free for each in variables for size in each.sort.shape))


def _is_for_orders(hypothesis: Term) -> bool:
    """What tends where, and that a derivative has one too."""
    return hypothesis.op == "tends" or (hypothesis.op == "differentiable" and hypothesis.args[0].op == "grad")


def _bounds_another_set(hypothesis: Term, variables: frozenset[Term]) -> bool:
    """As a diameter does, where only the number is in question. No counterexample would have to model the set."""
    has_set = any(each.sort.kind == "set" for each in hypothesis.free - variables)
    is_of_pairs = hypothesis.op == "ForAll" and hypothesis.args[2].op == "ForAll"
    return is_of_pairs and has_set and all(each.sort == REAL for each in hypothesis.free & variables)


def _is_about(known: Known, variables: frozenset[Term]) -> bool:
    return known.standing is Standing.ASSUMED and not known.term.free.isdisjoint(variables)


def _is_taken(known: Known, doubtful: bool) -> bool:
    if known.standing is Standing.STATED:
        return doubtful and not known.premise.steps and known.term.size <= _RANGE_SIZE
    return known.standing is not Standing.CITED and (doubtful or not known.doubt)


def _is_range(known: Known) -> bool:
    is_plain = known.term.size <= _RANGE_SIZE and all(part.op not in PROPERTIES for part in known.term.subterms())
    return known.is_sure and known.standing is Standing.ASSUMED and is_plain


def _defined_by(definition: Known) -> frozenset[Term]:
    """The variable, family or function that stands on its left. Of longer notation, what only that side has."""
    head, value = peeled(definition.term)[0].args[:2]
    while head.op in ("at", "call", "div"):
        head = head.args[0]
    return head.free - value.free if head.args else head.free


def _is_explicit(known: Known) -> bool:
    """Whether a definition can simply be put in, as an update rule or one by cases cannot."""
    body, variables, ranges, conditions = peeled(known.term)
    is_plain = body.op == "eq" and not ranges and not conditions
    return is_plain and body.args[0].free.isdisjoint(body.args[1].free - set(variables))


def _is_number_definition(known: Known) -> bool:
    term = known.term
    is_number = term.op == "eq" and term.args[0].op == "var" and term.args[0].sort == sort_of(term.args[1]) == REAL
    return known.standing is Standing.DEFINED and is_number
