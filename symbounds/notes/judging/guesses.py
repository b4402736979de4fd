"""Whether a verdict rests on a guess about a symbol, against which the note gives a sign.

Where a note is silent, a letter is not random, does not vary with another, and has its usual sign and limit. A sign
against that is a hypothesis on the letter, or any words about it that were not understood, unless they call it a
magnitude. A proof is then conditional.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import combinations

from symbounds.notes.judging.premises.quantities import free_in, parts, quantities
from symbounds.notes.judging.premises.scope import Scope
from symbounds.notes.judging.problems.problem import Problem, ProblemBuilder
from symbounds.notes.judging.proofs.proving import Attempt
from symbounds.notes.prose.departures import Default
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.reading.model import Origin, Standing
from symbounds.notes.steering.formulas import letters_of
from symbounds.syntax.latex.grammar.names import is_capital
from symbounds.syntax.latex.tree import latex_name
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import AVERAGES, REAL, REVERSED, ZERO, Term, all_of, in_order, integer, sort_of, unquantified
from symbounds.terms.build import LAWS
from symbounds.terms.operators.analysis import OPTIMA
from symbounds.terms.operators.rates import ORDERS

_CONTINUOUS = frozenset(LAWS) - {"binomial_law", "poisson", "geometric"}
_COUNTING = tuple("knKNT")
"""Only a description of its own puts the sign of one of these in doubt."""
_BY_SIGN = ("Abs", "norm", "Max", "Min", "sqrt", "log", "logb", "ite")
_BY_CHANCE = re.compile(
    r"\b(random|stopping time|first time|fitted|estimated|learned|empirical|sample (?!size)\w+"
    r"|number of (pulls|visits|times|mistakes|successes))\b"
)
_DERIVED = re.compile(r"\b(its|their|residual)\b")
_COUNT = "number|size|count|dimension|horizon|length|rounds|iterations|samples|steps|budget|width|depth"
_SMALL = "step|rate|small|accuracy|tolerance|precision|probability|confidence|spacing|mesh|bandwidth|perturbation"
_MAGNITUDE = re.compile(
    f"({_COUNT}|step|rate|small|large|enough|accuracy|tolerance|precision|probability|confidence|spacing|mesh|bandwidth"
    "|constant|parameter|bound|radius|diameter|norm|distance|variance|deviation|scale|level|factor|weight|strength"
    "|temperature|margin|gap|time|period|mass|modulus|lipschitz|smoothness|convexity|regulari[sz]\\w+|penalty|momentum"
    "|decay|loss|cost|total|threshold|range)s?"
)
_OF_THE_LAW = re.compile("mean|median|variance|deviation|moment|expect|bound|dimension|parameter|support")
_AFTER_THE_NOUN = re.compile(r" (?:of|for|in|on|at|to|from|with|between|that|which|such|used|per|\.\.\.)(?!\w)|[,(:]")
_GROWING, _SHRINKING = re.compile(f"{_COUNT}|time|large|index|round"), re.compile(f"{_SMALL}|error|parameter")
_Guesses = Iterator[tuple[Term, str]]
"""Each variable, with what is guessed of it."""


def doubts(claim: Term, proof: Attempt, builder: ProblemBuilder) -> Iterator[str]:
    """What this proof guesses against the note."""
    scope, problem = builder.scope, proof.problem
    used = [each for each in problem.conventions if each in proof.outcome.used]
    yield from _worded(_not_random(problem.claim, scope), _random_indices(claim, proof))
    yield from _worded(_held_fixed(claim, builder), _tied(claim, builder))
    yield from _worded(_discrete(claim, scope), _signs(used, problem.spelt_out, scope), _limits(problem, scope))
    yield from _worded(_commuting(claim, scope))


def excuse(claim: Term, problem: Problem, builder: ProblemBuilder) -> str:
    """What a counterexample would guess against the note, if anything. Words that were not understood count already."""
    scope = builder.scope
    found = _worded(_tied(claim, builder), _discrete(claim, scope), _atoms(claim, scope), _limits(problem, scope))
    return next(found, "")


def _worded(*guesses: _Guesses) -> Iterator[str]:
    return (f"the guess that {write_plain(variable)} {said}" for each in guesses for variable, said in each)


def _description(variable: Term, scope: Scope) -> str:
    """What words that were not understood say that it is: those after "x is", up to the next such subject."""
    name = re.escape(latex_name(scope.lexicon.name(variable)))
    said = re.compile(rf"\${name}\$ (?:be|is|denotes?) (.+?)(?=,? (?:and )?\$[^$]*\$ (?:be|is|the|its)\b| and |$)")
    for gap in scope.gaps([scope.lexicon.key(variable)]):
        if found := said.search(gap.words) or re.search(rf"(\\to) ?{name}\$", gap.words):
            return found[1]
    return ""


def _nouns(variable: Term, scope: Scope) -> list[str]:
    """What it may be called, in words that were not understood: the head of its description, or the words beside it."""
    name = re.escape(latex_name(scope.lexicon.name(variable)))
    if words := _description(variable, scope):
        return re.findall("[a-z]+", re.sub(r"\$[^$]*\$", "", _AFTER_THE_NOUN.split(words)[0]))[-1:] or [words]
    gaps = [gap for gap in scope.gaps([scope.lexicon.key(variable)]) if gap.keys and gap.doubt > Doubt.NONE]
    beside = re.compile(rf"(\w*) ?\$[^$]*{name}(?![a-z])[^$]*\$ ?(?:(?:be|are|denote) (?:the )?)?(\w*)")
    return [word for gap in gaps[:1] for found in beside.findall(gap.words) or [("",)] for word in found]


def _is_unexplained(variable: Term, scope: Scope) -> bool:
    """Whether words about it were not understood, and do not call it a magnitude."""
    nouns = _nouns(variable, scope)
    return bool(nouns) and not any(map(_MAGNITUDE.fullmatch, nouns))


def _mentions(words: str, variables: Iterable[Term]) -> bool:
    own = set().union(*(letters_of(latex_name(each.name)) for each in variables))
    return any(own & letters_of(formula) for formula in words.split("$")[1::2])


def _assumed(variable: Term, scope: Scope) -> list[Term]:
    return [each.term for each in scope.about([variable]) if each.standing is not Standing.STATED]


def _not_random(claim: Term, scope: Scope) -> _Guesses:
    """What is fixed under a mean, though it may be found from what is random there. Above all, an index."""
    bodies = all_of(*parts(claim, tuple(AVERAGES)))
    random = [each for each in bodies.free if each.sort.random]
    for variable in in_order(bodies.free & claim.free):
        if variable.sort.random or variable.sort.takes or scope.name_of(variable).declared.random is False:
            continue
        words = _description(variable, scope)
        is_open = _mentions(words, random) or (_is_moved(variable, claim) and _is_unexplained(variable, scope))
        is_drawn = _BY_CHANCE.search(words) or (words and is_open and not _OF_THE_LAW.search(words))
        if is_drawn or (variable in _indices(claim) and _is_picked(variable, claim, scope)):
            yield variable, "is not random"


def _random_indices(claim: Term, proof: Attempt) -> _Guesses:
    """What holds of the mean of each member of a family need not hold of a member that is picked by chance."""
    general = (use.known for use in proof.uses if use.known.general or use.known.term.op == "ForAll")
    if any(parts(each.term, tuple(AVERAGES)) for each in general):
        yield from ((each, "is not random") for each in in_order(_indices(claim)) if each.sort.random)


def _indices(term: Term) -> frozenset[Term]:
    """The variables that pick a member of a random family, under a mean."""
    members = parts(all_of(*parts(term, tuple(AVERAGES))), ("at",))
    return free_in(index for each in members if sort_of(each.args[0]).random for index in each.args[1:])


def _is_moved(variable: Term, term: Term) -> bool:
    """Whether it also stands outside every mean."""
    return term is variable or (term.op not in AVERAGES and any(_is_moved(variable, each) for each in term.args))


def _is_picked(index: Term, claim: Term, scope: Scope) -> bool:
    """Whether the text singles it out in a way that was not followed, and does not count up to it."""
    name, said = scope.name_of(index), _assumed(index, scope)
    if name.declared.random or any(part.op in OPTIMA for each in said for part in each.subterms()):
        return True
    words = _description(index, scope)
    is_count = index in free_in(parts(all_of(claim, *said), ("Range",))) or re.search(f"{_COUNT}|current|fixed", words)
    is_singled_out = name.origin is Origin.PARTICULAR and not name.is_ranged and not name.is_defined
    return not is_count and bool(words or (is_singled_out and index.name not in tuple("ijkmnst")))


def _beside_derivatives(claim: Term, builder: ProblemBuilder) -> Iterator[tuple[Term, Term]]:
    """Each variable that a derivative takes to be constant, with the variable of that derivative."""
    for mark in in_order(parts(claim, ("partial",))):
        point = mark.args[1].args[0] if mark.args[1].op == "at" else mark.args[1]
        indices = free_in(index for part in parts(mark, ("at",)) for index in part.args[1:])
        others = in_order(mark.args[0].free - mark.args[1].free - indices) if point.op == "var" else ()
        yield from ((each, point) for each in others if not each.sort.takes and not builder.varies(each, point))


def _held_fixed(claim: Term, builder: ProblemBuilder) -> _Guesses:
    """What is described by the variable of a derivative."""
    for variable, point in _beside_derivatives(claim, builder):
        words = _description(variable, builder.scope)
        if _mentions(words, [point]) or _DERIVED.search(words):
            yield variable, f"does not vary with {write_plain(point)}"


def _tied(claim: Term, builder: ProblemBuilder) -> _Guesses:
    """A number that a nearby hypothesis ties to the variable of a derivative, by an equation."""
    scope = builder.scope
    for variable, point in _beside_derivatives(claim, builder):
        near = (each for each in scope.about([variable]) if each.premise.entry or scope.is_near(each.premise.position))
        said = (each.term for each in near if each.standing is Standing.ASSUMED)
        if variable.sort == REAL and any(each.op == "eq" and point in each.free for each in said):
            yield variable, f"does not vary with {write_plain(point)}"


def _laws(variable: Term, scope: Scope) -> set[str]:
    said = map(unquantified, _assumed(variable, scope))
    return {each.op for each in said if each.op in LAWS and variable in each.args[0].free}


def _discrete(claim: Term, scope: Scope) -> _Guesses:
    """Shannon's entropy, of a variable with a continuous law."""
    observed = (each for part in parts(claim, ("Entropy",)) for each in part.args if each.op in ("var", "at"))
    return ((each, "is discrete") for each in in_order(free_in(observed)) if _laws(each, scope) & _CONTINUOUS)


def _atoms(claim: Term, scope: Scope) -> _Guesses:
    """A variable that is called continuous, where the claim turns on the chance that it equals a level."""
    tests = {test for part in parts(claim, ("Prob",)) for test in parts(part.args[0], (*REVERSED, "eq", "ne"))}
    below = {(each.args if each.op in ("le", "gt") else each.args[::-1]) for each in tests if each.op in REVERSED}
    levels = [pair for pair in below if pair[::-1] in below] + [each.args for each in tests if each.op not in REVERSED]
    said = (each for each in scope.index.reading.departures if each.default is Default.SHANNON)
    letters = {letter for each in said if each.region in scope.here.within for letter in each.letters}
    for variable in in_order(free_in(side for pair in levels for side in pair)):
        if variable.sort.random and scope.lexicon.key(variable).rstrip("_") in letters and not _laws(variable, scope):
            yield variable, "may take one value with a positive chance"


def _signs(used: Iterable[Term], claim: Term, scope: Scope) -> _Guesses:
    """A letter that is usually positive, though words or formulas suggest otherwise, and no root or log needs it so."""
    needed = {part.args[-1] for part in parts(claim, ("sqrt", "log"))} | free_in(parts(claim, ("Range",)))
    positive = {each.args[1] for each in used if each.op == "lt" and each.args[0] is ZERO} - needed
    if claim.op == "eq":  # Elsewhere in an equation, its sign only keeps it from being 0.
        positive &= free_in(parts(claim, _BY_SIGN))
    for variable in in_order({each for each in positive if each.op == "var"}):
        is_count = variable.name in _COUNTING and not _description(variable, scope)
        if (_is_unexplained(variable, scope) and not is_count) or _is_used_with_a_sign(variable, claim, scope):
            yield variable, "is positive"


def _is_used_with_a_sign(variable: Term, claim: Term, scope: Scope) -> bool:
    """Its absolute value is taken, or it is the offset of a model such as `y = w x + epsilon`."""
    said = _assumed(variable, scope)
    sums = (each.args[1].args for each in said if each.op == "eq" and each.args[1].op == "add")
    is_offset = any(variable in each and any(len(other.free) > 1 for other in each) for each in sums)
    return is_offset or any(part.args[0] is variable for part in parts(all_of(claim, *said), ("Abs",)))


def _commuting(claim: Term, scope: Scope) -> _Guesses:
    """Capitals that are multiplied in both orders, and that words may have made matrices: "the Hessians"."""
    factors = [part.args for part in parts(claim, ("mul",))]
    factors += [part.args[:1] * 2 for part in parts(claim, ("pow",))]
    pairs = (pair for each in factors for pair in combinations(each, 2)) if claim.op == "eq" else ()
    orders = {(a, b) for left, right in pairs for a in quantities(left) for b in quantities(right) if a is not b}
    for pair in sorted((pair for pair in orders if pair[::-1] in orders), key=lambda pair: write_plain(pair[0])):
        if all(_may_be_a_matrix(each, scope) for each in pair):
            yield pair[0], "is a number"


def _may_be_a_matrix(quantity: Term, scope: Scope) -> bool:
    root = quantity.args[0] if quantity.op == "at" else quantity
    if root.op != "var" or sort_of(quantity) != REAL or scope.name_of(root).declared.shape is not None:
        return False
    return is_capital(root.name.split("_")[0]) and bool(_nouns(root, scope))


def _limits(problem: Problem, scope: Scope) -> _Guesses:
    """A limit by convention. An h tends to 0 only in the remainder of an expansion, or where the words agree."""
    claim = problem.claim
    for variable, target in (each.args for each in problem.conventions if each.op == "tends"):
        words = _description(variable, scope)
        if words:
            is_against = not (_SHRINKING if target is ZERO else _GROWING).search(words)
        else:
            gaps = scope.gaps([scope.lexicon.key(variable)])
            is_against = any(gap.keys and gap.doubt is Doubt.RESTRICTED for gap in gaps)
            is_against |= variable.name == "h" and claim.args[-1].op in ORDERS and not _is_increment(variable, claim)
        if is_against or (target is ZERO and integer(variable) in problem.hypotheses):
            yield variable, "tends to 0" if target is ZERO else "grows"


def _is_increment(h: Term, claim: Term) -> bool:
    return any(h in part.args[-1].free for part in parts(claim, ("call", "div", "sin", "cos", "tan", "exp")))
