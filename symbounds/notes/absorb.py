"""Take what a sentence says into the scope: declarations, facts with their quantifiers, definitions and doubts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from symbounds.errors import InputError
from symbounds.notes.clause import ASSUMING, Quantifier, Reading, Statement
from symbounds.notes.properties import Subject, facts_about, facts_between
from symbounds.notes.scope import LASTING, Doubt, Premise, Scope, labels
from symbounds.notes.subjects import declaration_of, listed, settled
from symbounds.syntax.latex.grammar.habits import Declaration, Setting
from symbounds.syntax.latex.grammar.limits import Bindings, bindings, nested
from symbounds.syntax.latex.lexing.spelling import LOOSE
from symbounds.syntax.latex.meaning.usage import IDENTITIES
from symbounds.syntax.latex.tree import (
    ALL,
    Node,
    conjunction,
    conjuncts,
    free_symbols,
    number,
    relation,
    rewritten,
    symbol,
)
from symbounds.syntax.tokens import Place

INDEX_NAMES = frozenset("ijkt")
_OF_FAMILIES = frozenset({"independent", "identical", "sums_to_one", "uncorrelated", "sequence"})
_OF_FORMS = {r"\preceq": r"\le", r"\succeq": r"\ge"}
_OF_INDICES = frozenset({"within", "integer", "natural"})
_PASSING, STATED = 1, 8
"""For how many further displays a remark, and a displayed statement, stay in force."""


def absorb(scope: Scope, reading: Reading, recent: list[Subject], place: Place) -> Scope:
    statements = _quantified(reading)
    anew = frozenset(subject.member.text for subject in reading.subjects if _starts_afresh(subject, scope))
    scope = scope.forgetting(anew)
    facts: list[Premise] = []
    convex = {subject.member for subject in (*recent, *reading.subjects) if "convex" in subject.said}
    for subject in reading.subjects:
        _settle_projection(subject, convex, scope)
        try:
            scope = _declared(scope, settled(subject))
        except InputError:
            subject.suspect(Doubt.RESTRICTED)
    for subject in reading.subjects:
        declared = scope.declared.get(subject.member.key, Declaration())
        facts += [Premise(node, "assumed", place) for node in (*facts_about(subject, declared), *_counts(subject))]
        statements += _summaries(subject, reading.subjects + recent, place)
    for name, subjects in reading.groups:
        described = [subject for subject in subjects if name in subject.said]
        facts += [Premise(node, "assumed", place) for node in (facts_between(described, name) if described else ())]
    strict = {subject.member.text for subject in reading.subjects if "strict" in subject.said}
    for subject in reading.subjects:
        scope = scope.doubting(labels(subject.member) - INDEX_NAMES or labels(subject.member), subject.doubt, place)
    for names, doubt in reading.doubts:
        scope = scope.doubting(names, doubt, place)
    for statement in statements:
        statement.node = _in_forms(statement.node)
        facts += _facts(statement, scope)
        if statement.node.text in LOOSE or (statement.mode == "goal" and not statement.displayed):
            scope = scope.doubting(labels(statement.node), Doubt.PASSED, place)
    scope = replace(scope, signed=scope.signed | _signed(facts), euclidean=scope.euclidean and not reading.other_norms)
    return replace(scope, strict=scope.strict | strict).with_facts(facts)


def _settle_projection(subject: Subject, convex: set[Node], scope: Scope) -> None:
    """Only a projection onto a convex set has its angle property. No model has a convex set, so none can refute."""
    said = subject.said
    if "function" in said and len(said.get("projection", ())) == 2:
        said["projects"] = said.pop("projection")[1:]
    for name in said.keys() & {"projection", "projects"}:
        subject.suspect(Doubt.RESTRICTED)
        said[name] *= not convex.isdisjoint(said[name])
    if said.get("projects") and (shape := scope.declared.get(said["projects"][0].key, Declaration()).shape):
        space = Node("space", "", (Node("numbers", "R"), symbol(shape[0].name)))
        said |= {"on": (space,), "within": (space,)}


def _in_forms(node: Node) -> Node:
    """An order between matrices is one between their quadratic forms."""
    if node.op != "relation" or node.text not in _OF_FORMS:
        return node
    point = symbol("z_{0}")

    def form(side: Node) -> Node:
        factors = [factor for factor in (side.args if side.op == "mul" else [side]) if factor.text not in IDENTITIES]
        image = Node("mul", "", (*factors, point)) if factors else point
        return side if side == number(0) else Node("inner", "", (point, image))

    return nested("ForAll", [(point, ALL)], relation(_OF_FORMS[node.text], *map(form, node.args)))


def _starts_afresh(subject: Subject, scope: Scope) -> bool:
    """ "Let x be..." rebinds x, unless x was introduced since the last display."""
    is_new = all(key.rstrip("_") != subject.member.text for key, at in scope.introduced.items() if at == scope.display)
    return (
        subject.anew
        and is_new
        and subject.member.op == "symbol"
        and bool(subject.said.keys() - {"fixed"})
        and not (subject.member.args and not subject.indices)
    )


def _declared(scope: Scope, subject: Subject) -> Scope:
    member = subject.member
    if member.op != "symbol":
        return scope
    old = scope.declared.get(member.key, Declaration())
    new = declaration_of(subject, old, Setting(scope.declared))
    for place in subject.said.get("within", ()):
        if place.op == "symbol" and new.shape and scope.declared.get(place.key, new).kind == "real":
            subject.said.pop("within", None)
            subject.suspect(Doubt.PASSED)
    declared = {**scope.declared, member.key: new} if new != Declaration() else scope.declared
    has_range = {"real", "within", "integer"} & subject.said.keys()
    means = {name for quantity, _, value in subject.bounds if quantity == "mean" for name in labels(value)}
    is_introduced = not scope.display or subject.said or subject.ranged or subject.anew or subject.bounds
    limits = {name for _, domain in subject.indices for name in labels(domain)}
    described = {name for parts in subject.said.values() for part in parts for name in labels(part)}
    described |= {name for _, _, value in subject.bounds for name in labels(value)}
    names = {member.key, *limits, *described} if is_introduced else set()
    return replace(
        scope,
        declared=declared,
        introduced={**scope.introduced, **dict.fromkeys(sorted(names), scope.display)},
        signed=scope.signed | means | ({member.text} if has_range else set()),
    )


def _counts(subject: Subject) -> Iterator[Node]:
    """`a_1, \\dots, a_n` has at least one member."""
    for _, domain in subject.indices:
        if domain.op == "range" and domain.args[1].op == "symbol":
            yield relation(r"\ge", domain.args[1], domain.args[0])


def _summaries(subject: Subject, others: list[Subject], place: Place) -> Iterator[Statement]:
    """ "Their average" and "their sum" define the subject."""
    if not {"average", "total"} & subject.said.keys():
        return
    families = [other for other in others if len(other.indices) == 1 and other.indices[0][1].op == "range"]
    if len({family.member for family in families}) != 1 or families[0].indices[0][1].args[0] != number(1):
        subject.suspect(Doubt.RESTRICTED)
        return
    total = nested("Sum", families[0].indices, families[0].member)
    value = Node("div", "", (total, families[0].indices[0][1].args[1])) if "average" in subject.said else total
    yield Statement(relation("=", subject.member, value), "define", place, 0)


def _bindings(quantifier: Quantifier) -> Bindings:
    variables: Bindings = []
    for condition in quantifier.conditions + _in_words(quantifier):
        if variables and labels(condition) & {variable.text for variable, _ in variables}:
            variable, domain = variables.pop()
            variables.append((variable, Node("such", "", (variable, domain, condition))))
        else:
            parts = [each for part in conjuncts(condition) for each in (part.args if part.op == "list" else [part])]
            variables += bindings(conjunction(parts))
    return variables


def _in_words(quantifier: Quantifier) -> list[Node]:
    """The conditions in "for all positive $x$" and "for all $x$ in $S$"."""
    written = {part for condition in quantifier.conditions for part in conjuncts(condition)}
    subjects = [each for each in quantifier.said.subjects if labels(each.member) and quantifier.conditions]
    facts = [fact for subject in subjects for fact in facts_about(subject, Declaration())]
    return [fact for fact in facts if fact not in written and fact.op == "relation"]


def _index_families(reading: Reading) -> None:
    """ "$a_i$ for $i = 1, \\dots, n$" and "$X_t$, $t \\in T$," are families."""
    ranges = [pair for quantifier in reading.quantifiers for pair in _bindings(quantifier)]
    indices = {index for subject in reading.subjects for index in subject.member.args}
    for subject in list(reading.subjects):
        if (
            subject.member in indices
            and "within" in subject.said
            and not subject.member.args
            and subject is not reading.subjects[0]
        ):
            ranges.append((subject.member, subject.said["within"][0]))
            reading.subjects.remove(subject)
            is_described = len(subject.said["within"]) > 1 or subject.bounds or subject.said.keys() - _OF_INDICES
            reading.doubts.append((labels(subject.member), Doubt.PASSED if is_described else subject.doubt))
            for _, group in reading.groups:
                group[:] = [other for other in group if other is not subject]
    for subject in reading.subjects:
        if not subject.indices and subject.member.op == "symbol":
            subject.indices = [
                (variable, domain) for variable, domain in dict(ranges).items() if variable in subject.member.args
            ]
            if not subject.indices and subject.said.keys() & _OF_FAMILIES:
                subject.indices = [(index, ALL) for index in subject.member.args if index.text in (*INDEX_NAMES, "n")]


def _quantified(reading: Reading) -> list[Statement]:
    """A "for all" binds the statements beside it. If there are none, it introduces its variables for the step."""
    statements, added = reading.statements, []
    for quantifier in reading.quantifiers:
        variables, said = _bindings(quantifier), quantifier.said
        indices = {
            variable for variable, _ in variables if any(variable in old.member.args for old in reading.subjects)
        }
        bound = _bound_by(quantifier, statements, {variable.text for variable, _ in variables}, bool(indices))
        is_unclear = any(subject.doubt for subject in said.subjects)
        for statement in bound:
            used = [pair for pair in variables if pair[0].text in labels(statement.node) or pair[1].op == "such"]
            statement.node = nested("ForAll", used, statement.node)
            statement.mode = "goal" if is_unclear else statement.mode
            if is_unclear:
                reading.doubts.append((labels(statement.node), Doubt.RESTRICTED))
        spent = {variable.text for variable, _ in variables if bound or variable in indices}
        for subject in said.subjects:
            if subject.member.text not in spent:
                subject.anew = subject.ranged = True
                subject.said |= {} if subject.said or said.statements else {"global": ()}
                reading.subjects.append(subject)
        reading.quantifiers += [replace(inner, clause=-1) for inner in said.quantifiers if _binds_within(inner, said)]
        added += [statement for statement in said.statements if spent.isdisjoint(labels(statement.node))]
        for statement in said.statements if indices and not bound else ():
            if any(indices.intersection(found.args) for found in free_symbols(statement.node)):
                reading.doubts.append((labels(statement.node), Doubt.DESCRIBED))
        reading.groups += said.groups
        reading.doubts += said.doubts
    _index_families(reading)
    return statements + added


def _binds_within(inner: Quantifier, said: Reading) -> bool:
    """Bind the conditions of one "for all" by another that stands among them, and say whether it is still free."""
    variables = _bindings(inner)
    bound = _bound_by(inner, said.statements, {variable.text for variable, _ in variables}, False)
    for statement in bound:
        statement.node = nested("ForAll", variables, statement.node)
    return not bound


def _bound_by(quantifier: Quantifier, statements: list[Statement], names: set[str], is_index: bool) -> list[Statement]:
    """Those before it in its clause, or else those after it. The index of a family reaches to the sentence's end."""
    before, after = statements[: quantifier.position], statements[quantifier.position :]
    before = [each for each in before if each.clause == quantifier.clause and names & labels(each.node)]
    return before or [
        each for each in after if (is_index or each.clause == quantifier.clause) and names & labels(each.node)
    ]


def definiendum(node: Node) -> bool:
    """Whether the equation `node` has the form of a definition, or of an update rule."""
    if node.op != "relation" or node.text not in ("=", ":="):
        return False
    left, right = node.args
    if left.op == "call":
        parameters = left.args[1:]
        is_plain = all(part.op == "symbol" for part in parameters) and len(set(parameters)) == len(parameters)
        return is_plain and left.args[0].text not in labels(right)
    return left.op == "symbol" and left.key not in ("e", "pi") and left not in free_symbols(right)


def _facts(statement: Statement, scope: Scope) -> Iterator[Premise]:
    node, general = statement.node, []
    while node.op == "big" and node.text == "ForAll":
        general.append(node.args[0])
        node = node.args[2]
    if node.op == "relation" and node.text == "=:":
        node = relation(":=", *node.args[::-1])
    is_assumed = statement.mode in ASSUMING or node.text == ":="
    is_formula = definiendum(node) and node.args[0].op == "call"
    if (
        definiendum(node)
        and statement.mode != "goal"
        and (is_assumed or is_formula or not scope.is_defined(node.args[0]))
    ):
        yield from _definition(node, general, statement, scope)
    elif (
        statement.mode != "goal"
        and node.op != "property"
        and node.text not in LOOSE
        and node.args[-1:] != (Node("constant", "oo"),)
    ):
        if node.op not in ("relation", "and", "or", "not", "implies", "big"):
            return
        life = LASTING if is_assumed else scope.display + (STATED if statement.displayed else _PASSING)
        yield Premise(
            statement.node, "assumed" if is_assumed else "stated", statement.place, life, is_case=statement.is_case
        )


def _definition(node: Node, general: list[Node], statement: Statement, scope: Scope) -> Iterator[Premise]:
    left, right = node.args
    if right.op == "extremiser":
        variable, domain, body = right.args[0].args
        best = relation(r"\le" if right.args[0].text == "Inf" else r"\ge", rewritten(body, {variable: left}), body)
        yield Premise(nested("ForAll", [(variable, domain)], best), "assumed", statement.place)
        if domain != ALL:
            yield Premise(relation(r"\in", left, domain), "assumed", statement.place)
        return
    head = left.args[0] if left.op == "call" else left
    indices = [
        symbol(name)
        for index in head.args
        for name in sorted(labels(index))
        if name in INDEX_NAMES or name in labels(right) or symbol(name) in general
    ]
    parameters = left.args[1:] if left.op == "call" else ()
    is_value = all(part.text not in labels(right) for part in parameters) and bool(parameters)
    if is_value or (listed(right) and not head.args and statement.mode not in ASSUMING):
        yield Premise(
            statement.node,
            "assumed" if statement.mode in ASSUMING else "stated",
            statement.place,
            scope.display + STATED,
        )
        return
    is_number = left.op == "symbol" and not indices
    is_remark = not labels(right) or (is_number and statement.mode not in ASSUMING and not statement.displayed)
    life = scope.display + (_PASSING if is_remark else STATED if is_number else LASTING)
    yield Premise(relation("=", left, right), "defined", statement.place, life, (*dict.fromkeys(indices), *parameters))


def _signed(facts: list[Premise]) -> frozenset[str]:
    """The symbols whose sign is settled by a lower bound, or left open on purpose."""
    names = set()
    for node in (fact.node for fact in facts if fact.kind == "assumed" and fact.node.op == "relation"):
        low, high = node.args[::-1] if node.text in (r"\ge", ">") else node.args
        if not labels(low) and high.op == "symbol":
            names.add(high.text)
        elif low.op == "symbol" and (node.text == r"\ne" or high == number(0) or high.op == "neg"):
            names.add(low.text)
    return frozenset(names)
