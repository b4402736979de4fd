"""A link and its facts as terms: the claim, with definitions put in, and the hypotheses beside it."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from symbounds.errors import LimitError, SortError
from symbounds.notes.absorb import INDEX_NAMES
from symbounds.notes.links import Link, UnreadLinkError
from symbounds.notes.scope import Premise, labels
from symbounds.syntax.latex.grammar.habits import Setting
from symbounds.syntax.latex.grammar.limits import nested
from symbounds.syntax.latex.grammar.parse import is_statement
from symbounds.syntax.latex.meaning.elaborate import Elaborator
from symbounds.syntax.latex.tree import ALL, MisfitError, Node, UnreadError, free_symbols, rewritten, symbol
from symbounds.terms import ANYTHING, REAL, Term, conjuncts, lower, make, sort_of, substitute
from symbounds.terms.calculus import derivative

MAX_SIZE = 800


@dataclass
class Problem:
    """written:  the claim before any definition was put in.

    facts:    each hypothesis, with the fact that it came from.
    rules:    update rules for every index, which a proof may use and a counterexample cannot be tested on.
    unread:   the facts that could not be made terms.
    hidden:   the variables that stand for parts that were not understood.
    keys:     the symbol that each variable came from.
    """

    claim: Term
    written: Term
    facts: dict[Term, Premise] = field(default_factory=dict)
    rules: dict[Term, Premise] = field(default_factory=dict)
    substituted: list[Premise] = field(default_factory=list)
    unread: list[Premise] = field(default_factory=list)
    hidden: frozenset[Term] = frozenset()
    keys: dict[Term, str] = field(default_factory=dict)

    def name_of(self, variable: Term) -> str:
        return self.keys.get(variable, variable.name).rstrip("_")

    @property
    def definitions(self) -> dict[Term, Term]:
        """The definitions of numbers, which stay hypotheses."""
        return {
            term.args[0]: term.args[1]
            for term, fact in self.facts.items()
            if fact.kind == "defined" and term.op == "eq"
        }


def pose(link: Link, tree: Node, facts: list[Premise], setting: Setting) -> Problem:
    """Facts or declarations from afar may use a letter in another sense; the link is then read without them."""
    recent = {name for name, display in link.scope.introduced.items() if display == link.scope.display}
    local = replace(setting, declared={key: known for key, known in setting.declared.items() if key in recent})
    for chosen, known in ((facts, setting), (facts, local), ([], local)):
        try:
            problem = _posed(tree, chosen, known)
        except UnreadError as error:
            failure = error
        else:
            problem.unread += [fact for fact in facts if fact not in chosen]
            return problem
    in_left = link.left.math is not link.right.math and failure.position > link.right.items[-1].end
    place = (link.left if in_left else link.right).math.place_of(failure.position)
    raise UnreadLinkError(failure.message, place, isinstance(failure, MisfitError) and _is_sure(tree, failure))


def _is_sure(tree: Node, failure: UnreadError) -> bool:
    """Sorts that rest on an opaque part, on a matrix or on a guessed size may be the reader's mistake."""
    is_plain = not any(node.op == "opaque" and node.text != "MATRIX" for node in tree.walk())
    return is_plain and "vector" in failure.message and not re.search("matri|size|due|needs", failure.message)


def _posed(tree: Node, facts: list[Premise], setting: Setting) -> Problem:
    sets = {fact.node.args[0]: fact.node.args[1].bare for fact in facts if fact.defines and _is_set(fact.node.args[1])}
    tree = rewritten(tree, sets)
    nodes = {
        fact: rewritten(_closed(fact, tree), sets) for fact in facts if not (fact.defines and fact.node.args[0] in sets)
    }
    nodes = _shortened(nodes, tree)
    reader = Elaborator([tree, *nodes.values()], setting)
    claim = reader.statement(tree)
    problem = Problem(claim, claim, substituted=[fact for fact in facts if fact not in nodes])
    terms: dict[Premise, Term] = {}
    for fact, node in nodes.items():
        try:
            terms[fact] = reader.statement(node)
        except UnreadError:
            problem.unread.append(fact)
    problem.hidden, problem.keys = frozenset(reader.hidden), reader.keys
    for fact, term in terms.items():
        if (term.free & problem.hidden) - claim.free:
            problem.unread.append(fact)
        elif not fact.defines or _is_number_definition(term):
            problem.facts |= dict.fromkeys(conjuncts(term), fact)
    definitions = {
        fact: term
        for fact, term in terms.items()
        if fact.defines and term not in problem.facts and fact not in problem.unread
    }
    for fact in [*definitions, *definitions]:
        _put_in(problem, fact, definitions[fact])
    problem.claim = _differentiated(problem.claim, problem.definitions)
    problem.facts = {_differentiated(term, problem.definitions): fact for term, fact in problem.facts.items()}
    if problem.claim in problem.facts and problem.facts[problem.claim].kind == "stated":
        del problem.facts[problem.claim]
    return problem


def _differentiated(term: Term, definitions: dict[Term, Term]) -> Term:
    """Work out the derivatives of explicit formulas, unless a symbol in one is defined through its variable."""
    if all(part.op != "grad" for part in term.subterms()):
        return term
    term = term.with_args(*(_differentiated(arg, definitions) for arg in term.args))
    if term.op != "call" or term.args[0].op != "grad" or term.args[0].args[0].op != "Lambda":
        return term
    variable, _, body = term.args[0].args[0].args
    is_plain = variable.sort == REAL and all(not each.sort.random and not each.sort.shape for each in body.free)
    depends = any(variable in definitions[each].free for each in body.free if each in definitions)
    has_families = any(each.sort.takes for each in body.free)
    slope = derivative(lower(body), variable) if is_plain and not depends and not has_families else None
    return substitute(slope, {variable: term.args[1]}) if slope else term


def _is_set(node: Node) -> bool:
    return node.op in ("such", "set", "union", "intersection", "space") or (node.op == "paren" and is_statement(node))


def _closed(fact: Premise, claim: Node) -> Node:
    """An index that the step does not have is meant "for all"."""
    if fact.defines:
        return nested("ForAll", [(variable, ALL) for variable in fact.general], fact.node)
    bound = INDEX_NAMES | {node.args[0].text for node in claim.walk() if node.op == "big"}
    names = {name for found in free_symbols(fact.node) for index in found.args for name in labels(index)}
    loose = sorted(names & bound & (fact.names - labels(claim)))
    is_general = fact.kind == "assumed" or (fact.link is None and not fact.since)
    return nested("ForAll", [(symbol(name), ALL) for name in loose], fact.node) if is_general else fact.node


def _shortened(nodes: dict[Premise, Node], claim: Node) -> dict[Premise, Node]:
    """What is said of each member of an endless sequence is only needed of those that the step sums over."""
    formulas = [claim, *(node for fact, node in nodes.items() if fact.defines)]
    parts = [part for formula in formulas for part in formula.walk()]
    ranges = {part for part in parts if part.op == "range"}
    indices = {index for part in parts if part.op == "symbol" for index in part.args}
    if len(ranges) != 1:
        return nodes
    used = ranges.pop()
    if not indices <= {*used.args, *(part.args[0] for part in parts if part.op == "big")}:
        return nodes
    change = {used.with_args([used.args[0], Node("constant", "oo")]): used}
    is_shifted = {
        fact: any(index.op == "add" for part in node.walk() if part.op == "symbol" for index in part.args)
        for fact, node in nodes.items()
    }
    return {fact: node if is_shifted[fact] else rewritten(node, change) for fact, node in nodes.items()}


def _is_number_definition(term: Term) -> bool:
    return term.op == "eq" and term.args[0].op == "var" and term.args[0].sort == sort_of(term.args[1]) == REAL


def _put_in(problem: Problem, fact: Premise, definition: Term) -> None:
    equation, variables = definition, []
    while equation.op == "ForAll":
        variables.append(equation.args[0])
        equation = equation.args[2]
    if equation.op != "eq" or sort_of(equation.args[0]).random > sort_of(equation.args[1]).random:
        problem.unread.append(fact)
        return
    head, value = equation.args
    parameters: list[Term] = []
    while head.op in ("at", "call"):
        head, parameters = head.args[0], [*head.args[1:], *parameters]
    is_explicit = (
        head not in value.free and len(set(parameters)) == len(parameters) and set(parameters) <= set(variables)
    )
    if is_explicit:
        for parameter in reversed(parameters):
            value = make("Lambda", parameter, ANYTHING, value)
    elif fact in problem.substituted:
        return
    elif variables:
        problem.rules[definition] = fact
    change = {head if is_explicit else equation.args[0]: value}
    try:
        claim, facts = (
            substitute(problem.claim, change),
            {substitute(term, change): old for term, old in problem.facts.items()},
        )
        for term in (claim, *facts):
            sort_of(term)
    except (SortError, LimitError):
        problem.unread.append(fact)
        return
    if claim.size > MAX_SIZE:
        problem.unread.append(fact)
    elif claim is not problem.claim or facts.keys() != problem.facts.keys():
        problem.claim, problem.facts = claim, facts
        if fact not in problem.substituted:
            problem.substituted.append(fact)
