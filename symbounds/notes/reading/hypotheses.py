"""What descriptions and statements let one assume, and over which of their variables."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from symbounds.notes.prose.clauses import Mode
from symbounds.notes.prose.laws import is_law
from symbounds.notes.prose.properties import (
    AMONG,
    EUCLIDEAN,
    OF_FUNCTIONS,
    SORTS,
    Doubt,
    Subject,
    facts_about,
    facts_between,
)
from symbounds.notes.prose.sentences import letters_in
from symbounds.notes.prose.subjects import declaration, expand_properties, is_in_a_space, parameters_of
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.model import Kind, Origin, Region, Standing
from symbounds.notes.steering.entries import Entry
from symbounds.syntax.latex.grammar.habits import Declaration
from symbounds.syntax.latex.grammar.limits import Bindings, nested
from symbounds.syntax.latex.meaning.averages import divergence_kind
from symbounds.syntax.latex.meaning.symbols import DENSITIES, UNDECLARED, variable_of
from symbounds.syntax.latex.tree import (
    ALL,
    NOTHING,
    Items,
    Node,
    conjunction,
    free_names,
    free_symbols,
    joined,
    latex_name,
    number,
    relation,
    spell,
)
from symbounds.syntax.tokens import Place

Binding = tuple[Node, Node]
_INDICES = frozenset("ijklmnst") | {r"\ell"}
FOREIGN = re.compile(r"\\math(bb|bf)\{[CF]\}|\\mathbb\{Z\}(_\{[a-z1-9]|/)")
_RANGES = frozenset(
    {"real", "integer", "natural", "count", "positive", "nonnegative", "negative", "nonpositive", "nonzero", "any_sign"}
    | {"within", "between", "strictly_between", "chance", "binary", "sign", "bounded"}
)


@dataclass(frozen=True)
class Speech:
    """How something is said. `region` is where it goes, if not to the innermost one. `words` are for quoting."""

    mode: Mode
    place: Place
    words: str = ""
    region: Region | None = None
    hedge: str = ""
    entry: Entry | None = None
    doubt: str = ""


def _is_foreign(place: Node) -> bool:
    """Whether a set is one of complex numbers or of residues."""
    return bool(FOREIGN.search(joined(spell(place.items))))


def describe(context: Context, group: Sequence[Subject], speech: Speech, origin: Origin | None = None) -> None:
    """Take in what is said of some subjects. With an `origin`, they are introduced."""
    if speech.mode in (Mode.GOAL, Mode.POSE, Mode.DENY, Mode.REMARK):
        return
    for subject in group:
        expand_properties(subject)
        domain = subject.said.get("on", (ALL,))[0]
        is_everywhere = domain.op in ("all", "space", "numbers")
        is_local = bool(subject.said.keys() & (OF_FUNCTIONS - {"function"})) and not is_everywhere
        if is_local and domain.op == "symbol":
            speech = replace(speech, doubt=f"if all the points lie in {latex_name(domain.text)}")
        is_in_other_norm = not context.euclidean and subject.said.keys() & set(EUCLIDEAN)
        if speech.hedge or (is_local and not speech.doubt) or is_in_other_norm:
            subject.retract()
        _declare(context, subject, speech, origin)
    facts = _facts_of_group(context, group)
    unsure = next((words for subject in group for words in (*subject.unsure.values(), subject.unread) if words), "")
    firm = _facts_of_group(context, [_sure_part(subject) for subject in group]) if unsure else facts
    if speech.mode in (Mode.CLAIM, Mode.REASON) and any("tends" in subject.said for subject in group):
        speech = replace(speech, mode=Mode.CASE, region=context.remark_region())  # "As n grows" gives no reason.
    for fact in facts:
        assume(context, fact, speech if fact in firm else replace(speech, doubt=f'if "{unsure}" does not change it'))
    for subject in group:
        is_mention = speech.mode in (Mode.CLAIM, Mode.REASON) and subject.doubt < Doubt.RESTRICTED
        doubt = Doubt.NONE if is_mention else subject.doubt
        region = speech.region if speech.mode.assumes or speech.mode is Mode.NARRATE else context.remark_region()
        context.doubt(doubt, [subject.member.key], speech.words, speech.place, region)
        if "strict" in subject.said:
            context.doubt(Doubt.STRICT, [subject.member.key], speech.words, speech.place, region)


def _declare(context: Context, subject: Subject, speech: Speech, origin: Origin | None) -> None:
    key, said = subject.member.key, subject.said
    old = context.name(key)
    is_quantified = origin is Origin.ARBITRARY and subject.ranged
    is_new = origin and subject.anew and (old.paragraph < context.paragraph or is_quantified)
    name = context.new_meaning() if is_new else old
    if origin and (subject.anew or name.origin is Origin.IMPLICIT):
        name = replace(name, origin=origin)
    elif name.origin is Origin.IMPLICIT and (subject.ranged or said.keys() & _RANGES):
        is_introduced = speech.mode is not Mode.CASE or is_in_a_space(subject)
        name = replace(name, origin=Origin.PARTICULAR) if is_introduced else name
    if not subject.indices:
        subject.indices = [(index, ALL) for index in subject.member.args if is_general(context, index)]
    if speech.mode is Mode.NARRATE and said.keys() <= {"applied"} and not subject.bounds:
        return
    declared = declaration(subject, name.declared, context.declared)
    if is_new and declared == UNDECLARED:
        declared = replace(old.declared, random=None) if key not in ("e", "pi") else Declaration(shape=())
    is_ranged = bool(said.keys() & _RANGES) or any(not quantity for quantity, _, _ in subject.bounds)
    foreign = "complex" in said or any(map(_is_foreign, said.get("within", ())))
    name = replace(
        name,
        declared=declared,
        is_ranged=name.is_ranged or is_ranged,
        foreign_in=context.passage if foreign else name.foreign_in,
    )
    if speech.entry and speech.region and (speech.entry.command == "declare" or not speech.entry.is_authors):
        name = replace(name, entry=speech.entry if declared != old.declared else name.entry)
        context.pinned[key] = (name, speech.region)
    context.set_name(key, replace(name, paragraph=context.paragraph) if origin or declared != old.declared else name)
    if not origin:
        return
    for parameter in parameters_of(subject):
        own = context.name(parameter.key)
        if own.origin is Origin.IMPLICIT and parameter not in dict(subject.indices) and not parameter.args:
            own = replace(own, origin=Origin.PARTICULAR)
        if parameter not in dict(subject.indices):  # A range that follows is of this one, and of no new one.
            context.set_name(parameter.key, replace(own, paragraph=context.paragraph))


def _sure_part(subject: Subject) -> Subject:
    """Beside words that were not read, only its sort is sure, and what formulas say of it."""
    said = {name: parts for name, parts in subject.said.items() if name not in subject.unsure}
    if not subject.unread:
        return replace(subject, said=said)
    kept = SORTS | subject.firm | ({"within"} if is_in_a_space(subject) else set())
    bounds = [bound for bound in subject.bounds if subject.ranged and not bound[0]]
    return replace(subject, said={name: said[name] for name in said if name in kept}, bounds=bounds)


def _facts_of_group(context: Context, group: Sequence[Subject]) -> list[Node]:
    facts = [fact for subject in group for fact in _facts(context, subject)]
    for name in AMONG:
        if members := [subject for subject in group if name in subject.said]:
            facts += facts_between(members, name)
    if not any(context.name(each.member.key).declared.shape for each in group):
        facts += _shared_facts(group)
    return facts


def _facts(context: Context, subject: Subject) -> Iterator[Node]:
    declared = context.name(subject.member.key).declared
    spoken = replace(subject, said={name: parts for name, parts in subject.said.items() if name != "complex"})
    if "within" in spoken.said:
        spoken.said["within"] = tuple(place for place in spoken.said["within"] if not _is_foreign(place))
    if not (spoken.indices or declared.shape or declared.arguments):
        spoken.bounds = [bound for bound in spoken.bounds if bound[0] != "total"]
    if declared.kind == "set" and not declared.member and any("norm" in bound[0] for bound in spoken.bounds):
        spoken.bounds = []  # They are on its members, which have no name.
        spoken.suspect(Doubt.RESTRICTED)
    yield from facts_about(spoken, declared)
    subject.suspect(spoken.doubt)
    for _, domain in subject.indices:
        if domain.op == "range" and domain.args[1].op == "symbol" and domain.args[0].op == "number":
            yield relation(r"\ge", *domain.args[::-1])
    for name in subject.said.keys() & {"average", "total"}:
        yield from _summary(subject, name)


def _summary(subject: Subject, name: str) -> Iterator[Node]:
    """What "their sum" or "their average" says, of a family that is numbered from 1."""
    family = next(iter(subject.said[name]), NOTHING)
    domain = family.args[1] if family.text == "Tuple" else NOTHING
    if domain.op != "range" or domain.args[0].text != "1" or domain.args[1].op != "symbol":
        subject.suspect(Doubt.DESCRIBED)
        return
    total = replace(family, text="Sum")
    yield relation("=", subject.member, total if name == "total" else Node("div", "", (total, domain.args[1])))


def _shared_facts(group: Sequence[Subject]) -> list[Node]:
    """Plain numbers that sum to something do so together."""
    totals = [bound for subject in group[:1] for bound in subject.bounds if bound[0] == "total"]
    if len(group) < 2 or any(subject.indices for subject in group):
        return []
    return [relation(sign, Node("add", "", tuple(each.member for each in group)), value) for _, sign, value in totals]


def assume(
    context: Context,
    tree: Node,
    speech: Speech,
    bindings: Sequence[Binding] = (),
    conditions: Sequence[Node] = (),
    labels: tuple[str, ...] = (),
) -> None:
    """A hypothesis, if the mode makes it one. Otherwise it is only stated, and lasts to the end of the paragraph."""
    closed, entry = closure(context, tree, bindings, conditions), speech.entry
    if _redefines_the_mean(tree):
        context.doubt(Doubt.RESTRICTED, (), speech.words, speech.place)
    elif speech.mode.assumes or speech.mode is Mode.NARRATE:
        is_of_notation = entry and entry.command == "define" and tree.text == "="
        standing = Standing.DEFINED if is_of_notation else Standing.ASSUMED
        context.add(closed, standing, speech.place, speech.region, entry=entry, labels=labels, doubt=speech.doubt)
    elif all(each.usage.tree != closed for each in context.in_force(Standing.ASSUMED)):
        context.add(closed, Standing.STATED, speech.place, context.remark_region())


def _redefines_the_mean(tree: Node) -> bool:
    """In `E(w) = w^2` the E is an error or an energy."""
    if tree.op != "relation" or tree.text not in ("=", ":=") or tree.args[0].text != "Expect":
        return False
    argument, formula = tree.args[0].args[-1].bare, tree.args[1]
    parts = list(formula.walk())
    is_plain = all(part.op not in ("average", "big") for part in parts)
    return argument.op == "symbol" and argument in parts[1:] and is_plain


def suppose(context: Context, condition: Node, speech: Speech) -> None:
    """A condition that could not be parsed is NOTHING, and may concern any symbol."""
    if condition is NOTHING:
        context.doubt(Doubt.RESTRICTED, (), speech.words, speech.place, speech.region)
    else:
        assume(context, condition, speech)


def define(
    context: Context, tree: Node, speech: Speech, bindings: Bindings, conditions: Sequence[Node], **more: object
) -> None:
    """`tree` is an equation that `definiendum` accepts. A value for a plain name lasts no longer than its section."""
    head = definiendum(tree)
    assert head is not None
    own = symbol_of(head)
    old = context.name(own.key)
    is_whole = not conditions and not bindings and all(index.op == "symbol" for index in own.args)
    is_again = old.is_defined and is_whole and not speech.entry
    name = replace(context.new_meaning(), declared=old.declared) if is_again else old
    if head.op == "call" and "|" not in head.text:
        arguments = name.declared.arguments or (None,) * (len(head.args) - 1)
        name = replace(name, declared=replace(name.declared, arguments=arguments, parameters=head.args[1:]))
    if head.op == "symbol" and not head.args:
        name = replace(name, declared=replace(name.declared, stands_for=tree.args[1:] if is_law(tree.args[1]) else ()))
    if own.key in ("e", "pi") and head.op == "symbol":
        name = replace(name, declared=Declaration(shape=()))
    context.set_name(own.key, replace(name, is_defined=name.is_defined or is_whole))
    parameters, varying = _parameters(context, tree, speech.mode), set(head.walk())
    bindings = [each for each in bindings or quantified(context, tree) if each[0] in varying]
    parameters += [index for index in own.args if is_general(context, index) or _has_only_a_sort(context, index)]
    bindings += [(each, ALL) for each in dict.fromkeys(parameters) if each not in dict(bindings)]
    fixed = set(free_symbols(tree.args[1])) - varying
    indices = {index for each in fixed for index in each.args} - varying
    if tree.args[1].op == "paren" and any(is_general(context, index) for index in indices):  # A = (a_{ij})
        context.doubt(Doubt.DESCRIBED, [own.key], speech.words, speech.place)
        return
    closed = closure(context, tree, bindings, conditions, fixed)
    is_value = not free_names(tree.args[1]) - {"e", "pi"} and head.op == "symbol"
    region = speech.region or (supposition(context) if is_value else None)
    context.add(closed, Standing.DEFINED, speech.place, region, defines=own.key, entry=speech.entry, **more)


def supposition(context: Context) -> Region | None:
    """A region of its own for something that is supposed in running text, so that it can be taken back."""
    is_running_text = context.home.kind in (Kind.SECTION, Kind.PROOF, Kind.EXAMPLE)
    return context.open(Region(Kind.SUPPOSITION)) if is_running_text else None


def definiendum(tree: Node) -> Node | None:
    """The left side of an equation, if it is a name that the right side explains."""
    if tree.op != "relation" or tree.text not in ("=", ":="):
        return None
    left, right = tree.args
    is_call = left.op == "call" and all(arg.op in ("symbol", "relation") for arg in left.args[1:])
    heads = {part.args[0].text for part in right.walk() if part.op == "call"}
    is_total = any(part.op in ("big", "average", "opaque") for part in right.walk())
    is_total |= "H" in heads or any(part.op == "call" and divergence_kind(part) for part in right.walk())
    is_divergence = is_call and is_total and divergence_kind(left) == "KL"
    owned = {part.args[0].text for part in right.walk() if part.op == "call" and variable_of(part.args[0])}
    densities = heads.intersection(DENSITIES) | (owned if is_call and variable_of(left.args[0]) else set())
    is_known = is_divergence or (is_call and left.args[0].text in densities)
    is_stationary = is_call and left.args[0].text.endswith("'") and right == number(0)
    is_own = left in right.walk() or is_known or is_stationary
    return left if (left.op == "symbol" or is_call) and not is_own and not left.key.endswith("'_") else None


def symbol_of(head: Node) -> Node:
    """The f of `f(x)`. Any other definiendum is a symbol itself."""
    return head.args[0] if head.op == "call" else head


def possible_keys(items: Items) -> set[str]:
    """Those that the letters of a formula may have, with up to two indices, where it does not parse."""
    return {letter + marks for letter in letters_in(items) for marks in ("", "_", "__")}


def _parameters(context: Context, tree: Node, mode: Mode) -> list[Node]:
    """The arguments for which a function's definition holds. "Let p be a point with g(p) = p" is of one point.

    So is `L(P) := a + b`, whose other names may depend on P.
    """
    left, right = tree.args
    plain = [arg for arg in left.args[1:] if left.op == "call" and arg.op == "symbol" and not arg.args]
    letters = [arg for arg in plain if re.fullmatch(r"(\\(math|bold)[a-z]+\{)?\\?[A-Za-z]+\}?", arg.text)]
    others = free_names(right) - free_names(left) - {"e", "pi"}
    may_be_constant = mode in (Mode.DEFINE, Mode.INTRODUCE) and not others

    def is_fixed(arg: Node) -> bool:
        name = context.name(arg.key)
        is_named_here = name.origin is Origin.PARTICULAR and name.paragraph == context.paragraph
        is_constant = arg.text not in free_names(right) and not may_be_constant
        is_function = any(part.op == "call" and part.args[0] == arg for part in right.walk())
        is_picked = is_named_here and mode in (Mode.INTRODUCE, Mode.ASSUME, Mode.CASE)
        return name.is_defined or is_constant or is_function or is_picked

    return list(dict.fromkeys(arg for arg in letters if not is_fixed(arg)))


def is_general(context: Context, index: Node) -> bool:
    """Whether an index stands for every one. It does unless the text has picked it, or assumed something of it."""
    if index.op != "symbol" or index.args:
        return False
    name = context.name(index.key)
    if name.origin is not Origin.IMPLICIT or name.is_defined or index.text not in _INDICES:
        return False
    return not any(index.key in each.keys for each in context.in_force(Standing.ASSUMED))


def _has_only_a_sort(context: Context, index: Node) -> bool:
    """An index is not picked by an entry that declares it for the whole note, or by a range that only lingers."""
    if index.op != "symbol" or index.text not in _INDICES:
        return False
    said = [each for each in context.in_force(Standing.ASSUMED) if index.key in each.keys]
    entries = (each.entry for each in said if not each.doubt)
    is_sort = all(entry and (entry.command, entry.region) == ("declare", "document") for entry in entries)
    return bool(said) and is_sort and not context.name(index.key).is_defined


def closure(
    context: Context,
    tree: Node,
    bindings: Sequence[Binding] = (),
    conditions: Sequence[Node] = (),
    fixed: Iterable[Node] = (),
) -> Node:
    """`tree`, under its conditions, for all values of its quantified variables, and of general indices not `fixed`."""
    body = Node("implies", "", (conjunction(list(conditions)), tree)) if conditions else tree
    whole = nested("ForAll", list(bindings), body)
    limits = {found for part in whole.walk() if part.op == "range" for found in free_symbols(part)}
    free = set(free_symbols(whole)).difference(limits, fixed)
    indices = (part for found in free_symbols(whole) for index in found.args for part in index.walk())
    general = [(each, ALL) for each in dict.fromkeys(indices) if each in free and is_general(context, each)]
    return nested("ForAll", general, whole)


def quantified(context: Context, tree: Node) -> Bindings:
    """The variables of `tree` that a "for all" has introduced, and is still in force for."""
    free = set(free_symbols(tree))
    return [
        (variable, domain)
        for variable, (domain, region, meaning, since) in context.general.items()
        if variable in free and region in context.regions and context.name(variable.key).meaning == meaning
        if context.name(variable.key).declared.kind != "element"  # No term quantifies over sigma-algebras.
        if not _is_tied(context, variable, {each.key for each in free}, since)
    ]


def _is_tied(context: Context, variable: Node, keys: set[str], since: int) -> bool:
    """Whether more has been assumed of it since its "for all", or one of the names `keys` has been defined by it."""
    later = [each for each in context.premises[since:] if each.region in context.regions and not each.doubt]
    for each in reversed(later):
        keys = keys | each.keys if each.defines in keys else keys
    return any(
        variable.key in each.keys and (each.standing is Standing.ASSUMED or each.defines in keys) for each in later
    )


def stated_closure(context: Context, tree: Node) -> Node:
    """A step holds for all that it was stated for. A formula for a function holds at all its arguments."""
    bindings = quantified(context, tree)
    constrained = frozenset().union(*(each.keys for each in context.in_force(Standing.ASSUMED)))
    parameters = _parameters(context, tree, Mode.ASSUME) if definiendum(tree) else []
    bindings += [(each, ALL) for each in parameters if each.key not in constrained and each not in dict(bindings)]
    return closure(context, tree, bindings)
