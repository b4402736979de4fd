"""When a counterexample is an accusation, and when it only shows that context is missing.

Most links are false when taken alone. One is called wrong only on one of three grounds.

1. It is introduced: the prose just before it says what every symbol is, and all of that was understood.
2. It is closed: nothing that went unread can constrain it, and its sides are made of the same unknown things.
3. It is a slip: one changed sign, number or power makes it hold (`diagnose/nearness.py`). Missing context does not
   look like that, so this ground stands whatever went unread.

The counterexample must then survive the usual ranges of the symbols, every other reading and, on the last two grounds,
any simple bound that the author may have left unsaid. `judge.py` asks those questions.
"""

from __future__ import annotations

import re

from symbounds.notes.links import Link
from symbounds.notes.problem import Problem
from symbounds.notes.quantities import members, one_sided, parts, quantities, sides, unrelated, with_siblings
from symbounds.notes.scope import Doubt, Premise, labels
from symbounds.syntax.latex.meaning.meanings import EVALUATION
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import REAL, Term, in_order, substitute

_AVERAGES = ("Expect", "Prob", "Var", "Cov")
_PIECEWISE = ("Max", "Min", "ite")
_ESTIMATE = re.compile(r"\\(?:bar|hat)\{(.+)\}")


def objection(link: Link, problem: Problem) -> str:
    """Why the link is neither introduced nor closed, or "" if it is one of them."""
    claim = _expanded(problem)
    loose = [quantity for quantity in one_sided(claim) if not _is_tied(quantity, link, problem)]
    restated = _restated(link, problem)
    is_local = (link.length > 1 and not loose) or bool(restated)
    if unread := unaccounted(link, problem) or _unread(link, problem, is_local):
        return unread
    if is_introduced(link, problem):
        return ""
    if loose:
        return f"nothing that was read relates {write_plain(loose[0])[:60]} to the other side"
    if dependence := _dependence(link, problem):
        return f"it may depend on {dependence}"
    is_lone_equation = link.length == 1 and claim.op == "eq" and not restated and not problem.definitions
    return "it may be an equation to solve" if is_lone_equation and link.mode not in ("claim", "reason") else ""


def unaccounted(link: Link, problem: Problem) -> str:
    """A statement that opens a note rests on its prose alone, so no ground stands if any of that was not understood."""
    scope, claim = link.scope, problem.claim
    names = {problem.name_of(variable) for variable in claim.free | problem.written.free}
    is_closed = claim.op in ("le", "ge") and not parts(claim, ("Prob", "Indicator"))
    if not is_closed and (strict := names & scope.strict):
        return f"it may depend on what is said of {min(strict)} holding strictly"
    if scope.display or link.length > 1:
        return ""
    if scope.doubts:
        name = max(scope.doubts, key=lambda name: (scope.doubts[name][0], name in names))
        return f"what line {scope.doubts[name][1].line} says{f' about {name}' * bool(name)} was not understood"
    return next((f"it may depend on line {fact.place.line}, which was not understood" for fact in problem.unread), "")


def is_introduced(link: Link, problem: Problem) -> bool:
    """Whether the prose just before it introduces every symbol. In a short note, a mention is enough at first."""
    scope, claim = link.scope, _expanded(problem)
    fresh = {key for key, display in scope.introduced.items() if display >= scope.display - (link.length > 1)}
    mentioned = {name for fact in (*problem.facts.values(), *problem.substituted) for name in labels(fact.node)}
    opening = set() if scope.display else mentioned | {key.rstrip("_") for key in fresh}
    sizes = {size for variable in claim.free for size in variable.sort.shape}
    called = {part.args[0] for part in parts(claim, ("call",))}

    def is_known(variable: Term) -> bool:
        key = problem.keys.get(variable, variable.name)
        is_described = variable not in called or (key in scope.declared and bool(scope.declared[key].arguments))
        is_implied = variable.name == EVALUATION or (variable.name.startswith(r"\mathcal{I}_") and not scope.display)
        return is_implied or problem.name_of(variable) in opening or (key in fresh and is_described)

    is_doubted = any(since == scope.display and doubt > Doubt.PASSED for doubt, _, since in scope.doubts.values())
    if scope.display and (is_doubted or (link.length == 1 and parts(claim, _AVERAGES))):
        return False
    return bool(fresh or opening) and claim.free.isdisjoint(problem.hidden) and all(map(is_known, claim.free - sizes))


def may_be_slip(link: Link, problem: Problem) -> bool:
    """Whether a small change could make it hold. An inequality that stands alone is a claim, not a rewriting."""
    claim = _expanded(problem)
    if unaccounted(link, problem):
        return False
    if claim.op == "eq":
        is_evaluation = not all(side.free for side in claim.args)
        return not unrelated(claim, () if is_evaluation else (*problem.facts, *with_siblings(claim)))
    is_rewriting = link.length > 1 or bool(_restated(link, problem))
    is_read = all(problem.hidden.isdisjoint(quantity.free) for quantity in one_sided(claim))
    return is_rewriting and is_read and not are_strangers(problem)


def are_strangers(problem: Problem) -> bool:
    """Whether each side has a quantity of its own, of which nothing is known."""
    claim = _expanded(problem)
    strangers = set(unrelated(claim, (*problem.facts, *problem.rules)))
    return not any(strangers.isdisjoint(quantities(side)) for side in sides(claim))


def constraining(problem: Problem) -> list[Premise]:
    """The earlier statements that have no unknowns but the claim's own."""
    own = {*quantities(_expanded(problem)), *quantities(problem.claim)}
    return [fact for term, fact in problem.facts.items() if fact.kind == "stated" and own.issuperset(quantities(term))]


def _restated(link: Link, problem: Problem) -> list[Term]:
    """The statements of the row above that have just the link's own quantities."""
    own = set(quantities(problem.claim))
    return [term for term, fact in problem.facts.items() if fact in link.premise and set(quantities(term)) == own]


def _unread(link: Link, problem: Problem, is_local: bool) -> str:
    """A local step rewrites what stands before it: only a condition can excuse it, and a description cannot."""
    claim = _expanded(problem)
    names = {problem.name_of(variable) for variable in claim.free | problem.written.free}
    for name in sorted(names):
        if link.scope.doubt_on(name) >= (Doubt.RESTRICTED if is_local else Doubt.DESCRIBED):
            return f"what line {link.scope.doubts[name][1].line} says about {name} was not understood"
    for fact in problem.unread:
        if not is_local or (fact.kind != "stated" and fact.names <= names and claim.op != "eq"):
            return f"it may depend on line {fact.place.line}, which was not understood"
    return ""


def _dependence(link: Link, problem: Problem) -> str:
    """Some things have properties that authors state once, in words, or never."""
    claim, restated = _expanded(problem), _restated(link, problem)
    cases = ("SetOf", *_PIECEWISE) if claim.op == "eq" else ("SetOf",)
    dependences = {_AVERAGES: "how its random variables are distributed", cases: "which cases can occur"}
    for operators, dependence in dependences.items():
        is_carried = any(parts(term, operators) == parts(claim, operators) for term in restated)
        if len({parts(side, operators) for side in sides(claim)}) > 1 and not is_carried:
            return dependence
    if len({frozenset(members(side)) for side in sides(claim)}) > 1 and not restated:
        return "the members of its sum"
    for fact in problem.substituted:
        if any(node.op == "range" and not node.args[0].items and node.args[1].items for node in fact.node.walk()):
            return f"where the sum at line {fact.place.line} starts"
    names = {problem.name_of(variable) for variable in claim.free}
    for variable in in_order(claim.free):
        if len(variable.sort.shape) == 2:
            return "properties of its matrices"
        if (estimate := _ESTIMATE.fullmatch(problem.name_of(variable))) and estimate[1].lstrip("\\") in names:
            return f"how {write_plain(variable)} is defined"
    return ""


def _is_tied(quantity: Term, link: Link, problem: Problem) -> bool:
    """By a hypothesis that compares this number with the other symbols, or by the row that the link restates.

    In an equation, a mere bound ties nothing down.
    """
    if quantity.free & problem.hidden:
        return False
    own = set(quantities(problem.claim))
    hypotheses = (term for term, fact in problem.facts.items() if not fact.defines and fact.link is None)
    assumed = (set(quantities(term)) for term in hypotheses if term.op == "eq" or problem.claim.op != "eq")
    is_bounded = quantity.op == "var" and quantity.sort == REAL and any({quantity} < each <= own for each in assumed)
    return is_bounded or (quantity in own and bool(_restated(link, problem)))


def _expanded(problem: Problem) -> Term:
    claim, definitions = problem.claim, problem.definitions
    for _ in range(3 * bool(definitions)):
        claim = substitute(claim, definitions)
    return claim
