"""When a counterexample is an accusation. Most links are false when taken alone, so it needs one of three grounds.

1. The step is *introduced*: the text just before it says what every symbol is.
2. It is *closed*: plain algebra, whose sides have the same unknowns, or those of the row that it restates.
3. It is a *slip*: one changed sign, number, power or index makes it hold.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import permutations

from symbounds.notes.judging.premises.quantities import (
    free_in,
    members,
    one_sided,
    parts,
    quantities,
    sides,
    unrelated,
    with_siblings,
)
from symbounds.notes.judging.premises.scope import Known, Scope
from symbounds.notes.judging.problems.chance import go_without_saying, have_laws
from symbounds.notes.judging.problems.growth import is_bare_rate
from symbounds.notes.judging.problems.problem import Problem
from symbounds.notes.judging.rows.neighbours import restated
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.reading.model import Gap, Kind, Origin, Standing, Step
from symbounds.syntax.latex.meaning.atoms import EVALUATION
from symbounds.syntax.latex.meaning.statements import IMPLIED
from symbounds.syntax.latex.tree import symbol, unprimed
from symbounds.terms import (
    AVERAGES,
    INFINITY,
    ONE,
    REAL,
    RELATIONS,
    ZERO,
    Term,
    all_of,
    in_order,
    le,
    sort_of,
    unquantified,
)
from symbounds.terms.operators.analysis import OPTIMA

_BEYOND_ALGEBRA = (*AVERAGES, "Mean", "SetOf", "Max", "Min", "ite", "Sup", "Inf", "call", "matmul", "inverse")
_DERIVED = re.compile(r"\\(?:bar|hat|tilde)\{|.*\^\*")
_VARIABLES = tuple("UVWXYZ")
_OPERATIONS = (r"\operatorname{product}", r"\operatorname{power}", r"\operatorname{tuple}")
_MOST_CONSTRAINTS = 6
_NEAR = 2


def are_introduced(variables: Collection[Term], problem: Problem, scope: Scope) -> bool:
    """Whether this paragraph, the one before or the present theorem says what each is, in words that were read."""
    here, lexicon, claim = scope.here, scope.lexicon, problem.spelt_out
    theorems = scope.theorems
    own_chain = {scope.index.reading.steps[number].link.place for number in scope.step.above}
    has_random = any(scope.name_of(variable).declared.random for variable in variables)

    def is_known(variable: Term) -> bool:
        key = lexicon.key(variable)
        name, near = here.name(key), [each for each in scope.about([variable]) if scope.is_near(each.premise.position)]
        is_whole = not variable.sort.takes
        sure = [each for each in near if each.is_sure and each.premise.place not in own_chain]
        is_spoken_of = any(
            each.standing is Standing.ASSUMED or is_whole or _is_of_any_member(each.term, variable) for each in sure
        )
        is_described_as_random = name.declared.kind == "element" or (name.declared.random and key in _VARIABLES)
        has_origin = name.origin is not Origin.IMPLICIT or bool(is_described_as_random) or name.declared.runs
        is_named = has_origin and (name.paragraph >= here.paragraph - 1 or bool(theorems))
        is_described = is_whole or key.endswith("_") or bool(name.declared.arguments)
        is_guessed = has_random and variable.sort.random and not (name.declared.random or name.is_defined)
        is_guessed &= variable.sort.kind != "element"
        return (is_spoken_of or (is_named and is_described)) and not is_guessed

    sizes = {size for variable in variables for size in variable.sort.shape}
    sizes |= {each for part in parts(claim, ("Range",)) for each in part.free}
    is_indexed = not parts(claim, ("Prob", "call"))
    points = (call.args[1] for call in parts(scope.step.claim or claim, ("call",)) if call.args[0] in problem.explained)
    sizes |= {each for each in points if each.op == "var"}
    implied = {each for each in variables if each.name == EVALUATION or (each.name.startswith(IMPLIED) and is_indexed)}
    exempt = sizes | implied | go_without_saying(variables, all_of(claim, *problem.hypotheses), scope)
    exempt |= _placeholders(problem, scope)
    named = [variable for variable in variables if variable not in exempt]
    is_read = all(lexicon.opaque.keys().isdisjoint(term.free - problem.explained) for term in problem.hypotheses)
    is_read &= not _has_unread_derivative(problem, scope)
    is_read &= not any(gap.region in theorems and gap.doubt > Doubt.NONE for gap in scope.index.reading.gaps)
    return is_read and bool(named) and not _gives_a_value(problem, scope.step) and all(map(is_known, named))


def _has_unread_derivative(problem: Problem, scope: Scope) -> bool:
    r"""The text has an `x'(t)` or a `\dot{x}` that was read as a name of its own, and may be the derivative of x."""
    lexicon, whole = scope.lexicon, all_of(problem.claim, scope.step.claim or problem.claim, *problem.hypotheses)
    marked = {lexicon.name(each) for each in lexicon.symbols if each.sort.takes or each.name.startswith(r"\dot")}
    slopes = {plain: name for name in marked if (plain := unprimed(symbol(name)).text) != name}
    own = set(map(lexicon.name, whole.free))
    if parts(whole, ("grad", "partial")):
        return not own.isdisjoint(slopes)
    return any(name in own and scope.here.name(plain).declared.parameters for plain, name in slopes.items())


def _placeholders(problem: Problem, scope: Scope) -> set[Term]:
    """The point or the coordinate of a derivative, and the index of an iterate: they stand for any value."""
    claim, written = problem.spelt_out, scope.step.claim or problem.claim
    points = {part.args[1] for part in parts(written, ("partial",))}
    points |= {part.args[1] for part in parts(written, ("call",)) if part.args[0].op == "grad"}
    times = {each for part in parts(claim, ("at",)) if sort_of(part).shape for each in part.args[1].free}
    found = (points | times).intersection(*(side.free for side in sides(claim)))
    found |= {index for point in points if point.op == "at" for index in point.args[1:] if index.op == "var"}
    assumed = (term.free for term, use in problem.hypotheses.items() if not use.known.premise.defines)
    return {each for each in found.difference(*assumed) if not scope.name_of(each).is_defined}


def in_two_senses(problem: Problem, scope: Scope) -> Term | None:
    """A name that is a number in one place of the problem and a matrix in another, or random in one place only."""
    senses: dict[tuple[str, int], tuple[int, bool]] = {}
    for each in in_order(problem.claim.free.union(*(term.free for term in problem.hypotheses))):
        sense = (len(each.sort.shape), each.sort.random)
        is_named = each in scope.lexicon.symbols and each.sort.kind == "real"
        if is_named and senses.setdefault((each.name, len(each.sort.takes)), sense) != sense:
            return each
    return None


def _is_of_any_member(definition: Term, family: Term) -> bool:
    """Whether it defines the general member of a family, and not just one such as a starting value."""
    member = definition.args[0].args if definition.args[0].op == "at" else ()
    return (
        definition.op == "ForAll"
        or definition.args[0].op == "call"
        or (member[:1] == (family,) and all(index.free for index in member[1:]))
    )


def _gives_a_value(problem: Problem, step: Step) -> bool:
    """Such an equation is an evaluation on data, a condition or a substitution, whatever was introduced."""
    claim = problem.spelt_out
    if claim.op != "eq":
        return False
    for own, other in permutations(claim.args):
        limits = free_in(parts(own, ("Range",)))
        if (limits & own.free) - other.free and any(not part.free for part in parts(other, ("Range",))):
            return True
    if not all(side.free for side in claim.args):
        is_optimal = any(term.op == "in" and term.args[1].op in OPTIMA for term in problem.hypotheses)
        if is_optimal and parts(claim, ("grad",)):
            return False  # A first-order condition.
        return any(side.op in ("at", "call") for side in claim.args) or bool(unrelated(claim, problem.hypotheses))
    alone = {side for side in claim.args if side.op in ("var", "at")}.intersection(one_sided(claim))
    is_mentioned = step.link.length == 1 and not step.link.right.math.display
    return any(is_mentioned or (side.op == "at" and not side.args[1].free) for side in alone)


def as_it_matters(gap: Gap, claim: Term, scope: Scope) -> Gap:
    """The gap, with its doubt for this claim. Words that are far off or name no symbol seldom explain a chain."""
    here, is_algebra = scope.here, claim.op == "eq" and not parts(claim, _BEYOND_ALGEBRA)
    if gap.doubt is Doubt.STRICT:
        return gap if claim.op not in ("le", "ge") or parts(claim, ("Prob", "Indicator")) else _as(gap, Doubt.NONE)
    if gap.doubt is Doubt.CHANCE:
        return _as(gap, Doubt.NONE if is_algebra or have_laws(claim, scope) else Doubt.RESTRICTED)
    if gap.doubt is Doubt.DESCRIBED and not gap.keys and (is_bare_rate(claim, scope) or have_laws(claim, scope)):
        return _as(gap, Doubt.NONE)
    if scope.step.link.length == 1 or gap.position.paragraph >= here.paragraph:
        return gap
    are_ranged = all(each.sort == REAL and scope.name_of(each).is_ranged for each in claim.free)
    is_far = gap.position.paragraph < here.paragraph - _NEAR and gap.region.kind not in (Kind.THEOREM, Kind.CASE)
    if not gap.keys and (not claim.free or (is_algebra and (are_ranged or is_far))):
        return _as(gap, Doubt.NONE)
    return _as(gap, Doubt.DESCRIBED) if is_far and claim.op == "eq" else gap


def _as(gap: Gap, doubt: Doubt) -> Gap:
    return replace(gap, doubt=doubt)


def constraining(claim: Term, written: Term, scope: Scope, is_introduced: bool) -> list[Known]:
    """The earlier statements that have no unknowns but the claim's own. If it is introduced, all about its symbols."""
    own = {*quantities(claim), *quantities(written)}
    variables = claim.free | written.free
    stated = [
        each for each in (*scope.cited, *scope.about(variables)) if each.standing in (Standing.STATED, Standing.CITED)
    ]
    return [
        each
        for each in dict.fromkeys(stated)
        if not each.general
        and (is_introduced or each.is_cited or own.issuperset(quantities(each.instance)) or each.term.free <= variables)
    ][:_MOST_CONSTRAINTS]


def is_closed(problem: Problem, step: Step, above: Sequence[Term]) -> bool:
    """The second ground. An inequality about families is never closed: it mostly rests on their sum, or the like."""
    claim = problem.spelt_out
    own, length = set(quantities(claim)), step.link.length
    if not own:
        return not problem.values or step.is_claimed or length > 1
    if parts(claim, _BEYOND_ALGEBRA) or any(sort_of(each).random or _DERIVED.match(each.name) for each in claim.free):
        return False
    if not _is_scalar(claim) and not (unquantified(claim).op == "eq" and step.link.right.math.display):
        return False
    if (step.arrow or step.is_claimed) and length == 1 and any(set(quantities(each)) == own for each in above):
        return True
    if one_sided(claim) or len({(side.free, frozenset(members(side))) for side in sides(claim)}) > 1:
        return False
    is_computed = claim is not step.claim or bool(parts(claim, ("Sum", "Product", "Integral")))
    return length > 1 or (len(own) > 1 or is_computed if claim.op == "eq" else step.is_claimed)


def is_bare_bound(claim: Term, step: Step) -> bool:
    """Such as `1 <= t` or `log(n) > 0` in the prose, which mostly recalls a range and derives nothing."""
    is_sign = claim.op in ("lt", "gt") and ZERO in claim.args
    is_bare = claim.op != "eq" and not any(side.args for side in sides(claim))
    return (is_sign or is_bare) and not step.link.right.math.display


def mixes_limits(claim: Term) -> bool:
    """One sum has limits and another has none, and the same are meant."""
    domains = [part.args[1] for part in parts(claim, ("Sum", "Product"))]
    is_implied = any(each.op == "var" and each.name.startswith(IMPLIED) for each in domains)
    return is_implied and any(each.op == "Range" for each in domains)


def nonempty_ranges(claim: Term) -> list[Term]:
    """A sum is not meant to be empty, or to run backwards."""
    ranges = (part for part in in_order(parts(claim, ("Range",))) if part.free and part.free <= claim.free)
    return [le(*part.args) for part in ranges if INFINITY not in part.subterms() and part.args[0] is not ONE]


def differs_in_what_is_unread(claim: Term) -> bool:
    """Its sides differ in an operation that was not read, in things that words name, or in the letters of their limits.

    An operation may be linear, two wordings or two runs with dots may mean the same, and such letters may be tied.
    """
    if claim.op not in RELATIONS:
        return False
    calls = [{x for x in parts(side, ("call",)) if _is_operation(x.args[0]) or _has_dots(x)} for side in claim.args]
    worded = [{x for x in side.free if x.name.strip().count(" ") > 2 and "\\text" in x.name} for side in claim.args]
    limits = [{x for part in parts(side, ("Range",)) for x in part.free & claim.free} for side in claim.args]
    is_recounted = bool(limits[0] - claim.args[1].free) and len(limits[1] - claim.args[0].free) > 1
    return calls[0] != calls[1] or worded[0] != worded[1] or is_recounted


def _is_operation(head: Term) -> bool:
    return head.op == "var" and head.name in _OPERATIONS


def _has_dots(call: Term) -> bool:
    return any(each.op == "var" and each.name == r"\dots" for each in call.args)


def picks_a_case(claim: Term) -> bool:
    """As `min(a, b) = a` does, which rests on a fact about b."""
    compared = {each for part in parts(claim, ("Min", "Max")) for each in quantities(part)}
    return claim.op == "eq" and not compared.isdisjoint(one_sided(claim))


def _is_scalar(claim: Term) -> bool:
    return all(each.sort == REAL for each in claim.free)


def may_be_slip(problem: Problem, step: Step, scope: Scope) -> bool:
    """Whether a small change could make it hold. An inequality that stands alone is a claim, not a rewriting."""
    claim, is_alone, is_display = problem.spelt_out, step.link.length == 1, step.link.right.math.display
    are_compound = all(side.args for side in sides(step.claim or claim))
    if is_alone and not is_display and not (claim.op == "eq" and are_compound and _is_scalar(claim)):
        return False
    if claim.op == "eq":
        is_evaluation = not all(side.free for side in claim.args)
        is_equation = is_evaluation and is_alone and not step.above and len(claim.free) == 1 and claim is step.claim
        facts = () if is_evaluation else (*problem.hypotheses, *with_siblings(claim), *restated(scope, claim))
        return not is_equation and not unrelated(claim, facts)
    if not any(side.args for side in sides(claim)):  # A bare bound, such as k <= 0, is no rewriting.
        return False
    unrelated_ones = set(unrelated(claim, (*problem.hypotheses, *(each.instance for each in scope.above))))
    are_unrelated = not any(unrelated_ones.isdisjoint(quantities(side)) for side in sides(claim))
    is_read = all(scope.lexicon.opaque.keys().isdisjoint(quantity.free) for quantity in one_sided(claim))
    return (not is_alone or bool(step.above)) and is_read and not are_unrelated


def guessed_constants(claim: Term, scope: Scope) -> list[Term]:
    """What is taken as constant under a mean, though the text has called it random. And what a step moves in or out of
    one, though it carries the same index as something random.
    """
    averages = parts(claim, tuple(AVERAGES))
    inside = {part for average in averages for part in quantities(average.args[0])}
    plain = (part for part in in_order(inside) if part.op == "var" and not part.sort.random)
    if declared := [part for part in plain if scope.name_of(part).declared.random]:
        return declared
    random = {scope.lexicon.key(root) for part in inside for root in part.free if root.sort.random}
    if not any(key.endswith("_") for key in random):
        return []

    def outside(term: Term) -> set[Term]:
        return set() if term in averages else {term}.union(*map(outside, term.args))

    def is_guessed(part: Term) -> bool:
        root = part.args[0] if part.op == "at" else part
        _, symbol = scope.lexicon.symbols.get(root, ("", None))
        is_indexed = part.op == "at" or root.name.endswith(("_t", "_k"))
        is_stated = symbol is None or symbol.declared.random is False
        return root.op == "var" and is_indexed and not sort_of(part).random and not is_stated

    return [part for part in in_order(inside & outside(claim)) if part.op != "call" and is_guessed(part)]
