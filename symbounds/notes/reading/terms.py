"""Finish a reading: sort all the symbols of the document, and then make each tree a term."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from symbounds.check.findings import Remark
from symbounds.errors import InputError
from symbounds.notes.faults import contained
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.prose.sentences import Math
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.links import parse_link
from symbounds.notes.reading.model import Gap, Link, Premise, Reading, Role, Standing, Step
from symbounds.notes.steering.entries import HYPOTHESES
from symbounds.notes.steering.formulas import RUN
from symbounds.syntax.latex.lexing.spelling import LOOSE
from symbounds.syntax.latex.meaning.atoms import Lexicon
from symbounds.syntax.latex.meaning.averages import divergence_kind
from symbounds.syntax.latex.meaning.elaborate import Elaborator
from symbounds.syntax.latex.meaning.sorting import Usage, sort_symbols, sorted_alone
from symbounds.syntax.latex.meaning.symbols import Symbols
from symbounds.syntax.latex.tree import MisfitError, Node, free_names, free_symbols, joined, latex_name, spell
from symbounds.terms import REVERSED, TRUE, Term
from symbounds.terms.binding import likeness
from symbounds.terms.operators.rates import has_orders

CHECKED_LOOSE = (r"\propto", r"\preceq", r"\succeq")
"""The loose signs that have an exact meaning."""
_MOST_SORTINGS = 20


def finished(context: Context, formulas: Sequence[Math]) -> Reading:
    lexicon, remarks, gaps = Lexicon(), list(context.remarks), list(context.gaps)
    timeline = [(step.position.order, step.usage) for step in context.steps if step.usage]
    timeline += [(each.position.order, each.usage) for each in context.premises if not each.steps]
    timeline += [(step.position.order, step.restatement) for step in context.steps if step.restatement]
    usages = list({id(usage): usage for _, usage in sorted(timeline, key=lambda pair: pair[0])}.values())
    symbols = dict(zip(map(id, usages), sort_symbols(usages), strict=True))
    steps, premises = list(context.steps), []
    for step in context.steps:
        with contained(step.link.place, remarks):
            steps[step.number] = _claimed(step, symbols[id(step.usage)], lexicon) if step.usage else step
            steps[step.number] = _restated(steps[step.number], symbols, lexicon, remarks)
    for premise in context.premises:
        stated, tree = [steps[number] for number in premise.steps], premise.usage.tree
        own = [step.symbols for step in stated] or [symbols[id(premise.usage)]]
        if len(stated) == 1 and stated[0].usage and stated[0].usage.tree is tree and _is_exact(tree):
            if not (claim := stated[0].claim):
                gaps.append(_gap(premise))
            elif not has_orders(claim):  # Two things that are both O(n) need not be equal.
                premises.append(replace(premise, term=claim, instance=claim))
            continue
        with contained(premise.place, remarks):
            sorts = Symbols({key: each for part in own for key, each in part.items()})
            found, misfit = _first_fit(premise, _sortings(premise, sorts, steps), lexicon, context.euclidean)
            if trouble := _refusal(found, misfit, steps, lexicon):
                remarks.append(trouble)
            elif found.term is None:
                gaps.append(_gap(premise))
            elif found.term is not TRUE:
                premises.append(found)
    departures = tuple(context.departures)
    return Reading(tuple(steps), tuple(premises), tuple(gaps), lexicon, tuple(formulas), tuple(remarks), departures)


def _is_exact(tree: Node) -> bool:
    return tree.op != "relation" or tree.text not in LOOSE or tree.text in CHECKED_LOOSE


def _elaborated(tree: Node, symbols: Symbols, lexicon: Lexicon, euclidean: bool) -> tuple[Term, dict[Term, str]]:
    """With the notation in it that was not read. A relation that is not checked is read as `=`, to show its sides."""
    reader = Elaborator(tree, symbols, lexicon, {}, euclidean)
    term = reader.statement(tree if _is_exact(tree) else replace(tree, text="="))
    lexicon.opaque.update(reader.unread)
    return term, reader.unread


def _claimed(step: Step, symbols: Symbols, lexicon: Lexicon) -> Step:
    assert step.usage
    link, failure = step.link, None
    for sorts in chain([symbols], sorted_alone(step.usage, symbols)):
        try:
            claim, opaque = _elaborated(step.usage.tree, sorts, lexicon, link.setting.euclidean)
            return replace(step, symbols=sorts, claim=claim, opaque=opaque, is_alone=sorts is not symbols)
        except InputError as error:
            failure = error
            if not isinstance(error, MisfitError) or (sorts is not symbols and _is_sure(step.usage, error)):
                break
    assert failure
    is_left = link.left.math is not link.right.math and failure.position > link.right.items[-1].end
    place = (link.left if is_left else link.right).math.place_of(failure.position)
    kind = "sort-mismatch" if isinstance(failure, MisfitError) and _is_sure(step.usage, failure) else "unread"
    return replace(step, symbols=sorts, trouble=Remark(place, kind, failure.message))


def _restated(step: Step, symbols: dict[int, Symbols], lexicon: Lexicon, remarks: list[Remark]) -> Step:
    """The author's own text is what is checked, unless some of it was not read."""
    if not step.restatement:
        return step
    new = _claimed(replace(step, usage=step.restatement, trouble=None), symbols[id(step.restatement)], lexicon)
    is_read = step.claim and not step.opaque
    if is_read or new.trouble:
        why = new.trouble.message if new.trouble else "the author's own text was read, and is what is checked"
        remarks.append(step.advice("restate")[0].refusal(f"restate is not used: {why}"))
        return replace(step, restatement=None)
    return new


def _refusal(premise: Premise, misfit: str, steps: Sequence[Step], lexicon: Lexicon) -> Remark | None:
    """An entry's hypothesis must be read, and in a reading it may not be one of the steps that it would serve."""
    entry = premise.entry
    if not entry or entry.command not in HYPOTHESES:
        return None
    if not premise.instance:
        return entry.refusal(f'"{entry.argument}" does not fit the sorts of its symbols: {misfit}')
    if entry.command == "define" and not (entry.is_authors or _gives_a_meaning(premise, lexicon)):
        left = "a name, unread notation, or hold a function that the right side lacks"
        return entry.refusal(f"a definition's left side must be {left}; any other is an [[assume]]")
    if run := _stray_run(premise, steps):
        return entry.refusal(f"{run} is read as one name, which no step has; for a product, write it between dollars")
    reached = [step for step in steps if premise.region in step.position.within]
    if entry.region == "sentence" and not reached:
        return entry.refusal("its sentence has no link, so it is not used; anchor it inside the display")
    served = (step for step in reached if step.role is Role.STEP and not _recalls_a_range(step))
    same = next((step for step in served if step.claim and _upright(step.claim) is _upright(premise.instance)), None)
    if same and not entry.is_authors and same.position.order > premise.position.order:
        advice = "if the note assumes, defines or cites it there, say so with role or cite in a [[step]]"
        message = f"this is the step at line {same.link.place.line} itself, and is not used; {advice}"
        return entry.refusal(message, is_circular=True)
    return None


def _stray_run(premise: Premise, steps: Sequence[Step]) -> str:
    """Letters that plain syntax has joined into a name, though a step has them as symbols of their own."""
    assert premise.entry
    for run in filter(None, map(RUN.fullmatch, sorted(premise.keys))):
        used = {key for step in steps if step.usage for key in free_names(step.usage.tree)}
        is_named = run[0] in premise.entry.argument or run[0] in used
        if not is_named and set(run[1]) <= used and not (premise.defines and premise.entry.command == "define"):
            return run[1]
    return ""


def _gives_a_meaning(definition: Premise, lexicon: Lexicon) -> bool:
    """Whether its left side has something of its own. `KL(p, q)` has a usual meaning, which may be spelt out."""
    equation, tree = definition.instance, definition.usage.tree
    if definition.defines or not equation or equation.op != "eq":
        return True
    left, right = equation.args
    is_divergence = tree.op == "relation" and tree.args[0].op == "call" and divergence_kind(tree.args[0])
    has_own = any(each.sort.takes for each in left.free - right.free)
    return bool(is_divergence) or has_own or not lexicon.opaque.keys().isdisjoint(left.free)


def _recalls_a_range(step: Step) -> bool:
    """Such as "since $t > 0$", which derives nothing."""
    is_bound = step.claim and step.claim.op in ("le", "lt", "ge", "gt") and not any(x.args for x in step.claim.args)
    return bool(is_bound) and not step.link.right.math.display


def _upright(statement: Term) -> Term:
    is_mirrored = statement.op in ("ge", "gt")
    return likeness(Term(REVERSED[statement.op], statement.args[::-1]) if is_mirrored else statement)


def _is_sure(usage: Usage, error: InputError) -> bool:
    """Only a vector that the text has just declared, beside a number, is surely the author's mistake."""
    is_plain = not any(node.op in ("opaque", "operator", "call", "derivative") for node in usage.tree.walk())
    has_vector = any(len(usage.declared[key].shape or ()) == 1 for key in usage.recent)
    return is_plain and has_vector and "a vector" in error.message and "a number" in error.message


def _sortings(premise: Premise, own: Symbols, steps: Sequence[Step]) -> Iterator[Symbols]:
    """An entry may stand far from the step that it is for, and so may be sorted as a later step is."""
    yield own
    if premise.entry and not premise.steps:
        later = (step for step in steps if step.position.order > premise.position.order)
        related = (step.symbols for step in later if not premise.keys.isdisjoint(step.symbols))
        yield from (Symbols(own | symbols) for symbols in islice(related, _MOST_SORTINGS))
    yield from sorted_alone(premise.usage, own)


def _first_fit(premise: Premise, sortings: Iterable[Symbols], lexicon: Lexicon, euclidean: bool) -> tuple[Premise, str]:
    """If none fits, the premise has no term, and the words say what was wrong with the first."""
    misfit = ""
    for symbols in sortings:
        try:
            return with_terms(premise, symbols, lexicon, euclidean), ""
        except InputError as error:
            misfit = misfit or error.message + _shapes(premise, symbols)
    return premise, misfit


def _shapes(premise: Premise, symbols: Symbols) -> str:
    named = {latex_name(found.text): symbols.of(found).shape for found in free_symbols(premise.usage.tree)}
    said = [f"{name} is a {'matrix' if shape[1:] else 'vector'}" for name, shape in named.items() if shape]
    return f", where {' and '.join(said)}" if said else ""


def with_terms(premise: Premise, symbols: Symbols, lexicon: Lexicon, euclidean: bool) -> Premise:
    """Raises InputError if it does not fit these sorts."""
    tree = instance = premise.usage.tree
    while instance.op == "big" and instance.text == "ForAll" and premise.standing is not Standing.ASSUMED:
        instance = instance.args[2]
    if not _is_exact(instance):
        return replace(premise, term=TRUE)
    term, _ = _elaborated(tree, symbols, lexicon, euclidean)
    written = term if instance is tree else _elaborated(instance, symbols, lexicon, euclidean)[0]
    if has_orders(term) and not premise.steps:
        raise InputError("an order of growth cannot be assumed")
    return replace(premise, symbols=symbols, term=TRUE if has_orders(term) else term, instance=written)


def _gap(premise: Premise) -> Gap:
    parts = [part for part in premise.usage.tree.walk() if part.items][:2]
    words = " ... ".join(f"${joined(spell(part.items))}$" for part in parts)
    doubt = Doubt.RESTRICTED if premise.standing is Standing.ASSUMED else Doubt.DESCRIBED
    return Gap(doubt, premise.keys, words, premise.place, premise.region, premise.position)


def reread(step: Step, link: Link, lexicon: Lexicon) -> Term | None:
    """The claim of a step whose link has been edited, or is parsed another way. Its symbols keep their sorts."""
    tree = parse_link(link)
    if isinstance(tree, Remark):
        return None
    try:
        return _elaborated(tree, step.symbols, lexicon, link.setting.euclidean)[0]
    except InputError:
        return None
