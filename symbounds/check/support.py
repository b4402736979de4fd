"""Establish the lemmas that a step names: earlier theorems at their instances, and statements to prove first."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields, replace

from symbounds.check.decided import ADVICE, is_decided
from symbounds.check.instances import TheoremInstance, has_value, instances, particulars
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.check.records import Applied, Derivation, TheoremReport, Trust, Use, counted, stands, trust_in
from symbounds.check.rounds import Ask
from symbounds.check.spelling import canonical
from symbounds.errors import InputError, SortError
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import BINDERS, Sort, Term, all_of, lower_hypothesis, sort_of
from symbounds.terms.binding import likeness


def unchecked(uses: Iterable[Use]) -> list[Derivation]:
    return [use.theorem for use in uses if isinstance(use.theorem, Derivation)]


def is_simple(statement: Term) -> bool:
    """Whether it binds no variable, which makes it cheap to know."""
    return all(part.op not in BINDERS for part in statement.subterms())


@dataclass(frozen=True)
class Support:
    """What the lemmas that a step names come to. `troubles` are those that could not be established.

    `given` are those that rest on a citation. They say more than the hypotheses, so a counterexample must meet them.
    """

    lemmas: tuple[Term, ...] = ()
    given: tuple[Term, ...] = ()
    names: tuple[str, ...] = ()
    ledger: tuple[Trust, ...] = ()
    troubles: tuple[Outcome, ...] = ()
    applied: tuple[Applied, ...] = ()

    def __add__(self, other: Support) -> Support:
        return Support(*(getattr(self, part.name) + getattr(other, part.name) for part in fields(self)))

    def added_to(self, question: Question) -> Question:
        """The first search starts from what the step names; if it names nothing, without the costly earlier facts."""
        hypotheses, lemmas = (*question.hypotheses, *self.given), (*self.lemmas, *question.lemmas)
        if self.names:
            grounds = (*filter(is_simple, question.hypotheses), *self.given, *self.lemmas)
        else:
            grounds = () if self.lemmas or all(map(is_simple, lemmas)) else hypotheses
        return replace(question, hypotheses=tuple(dict.fromkeys(hypotheses)), lemmas=lemmas, grounds=grounds)


def support_for(
    question: Question,
    uses: Iterable[Use],
    statements: Iterable[Term],
    ask: Ask,
    report_of: Callable[[Derivation], TheoremReport],
) -> Support:
    """Establish the theorems that a step uses, and the statements that it takes as lemmas."""
    support = Support()
    for lemma in statements:
        outcome = ask(replace(question, claim=lemma))
        proved = outcome.verdict is Verdict.PROVED
        message = f"the lemma {write_plain(lemma)} is {outcome.verdict}, so it was left out"
        if is_decided(lemma):
            message = f"a lemma was left out: {ADVICE}"
        support += Support((lemma,), ledger=tuple(trust_in(outcome))) if proved else _trouble(outcome, message)
    for use in uses:
        theorem = report_of(use.theorem) if isinstance(use.theorem, Derivation) else use.theorem
        support += _applying(use, theorem, question, ask)
    return support


def _trouble(outcome: Outcome, message: str) -> Support:
    return Support(troubles=(replace(outcome, message=message),))


def _applying(use: Use, theorem: TheoremReport, question: Question, ask: Ask) -> Support:
    unsettled = Outcome(question, Verdict.UNKNOWN)
    if not stands(theorem.verdict):
        return _trouble(unsettled, f"this rests on {theorem.title}, which is not proved")

    def is_false_in_general(citation: Term) -> bool:
        general = Question(citation, theorem.hypotheses, assume_defined=True, effort=0.2, prove=False)
        return ask(general).verdict.is_alarm

    try:
        found = instances(use, theorem, question, particulars(theorem, is_false_in_general))
    except SortError as error:
        return _trouble(unsettled, _misfit(use, theorem.title) or error.message)
    except InputError as error:
        return _trouble(unsettled, error.message)
    tries: list[Support] = []
    for group in found:
        tries += [_at(instance, question, ask) for instance in group]
        if valid := [attempt for attempt in tries if not attempt.troubles]:
            return sum(valid, Support())
    return tries[0]


def _misfit(use: Use, title: str) -> str:
    """What is wrong with the first value that cannot stand for its variable, whatever the others are."""
    for variable, value in use.values:
        name, wanted, given = variable.name, variable.sort, sort_of(value)
        if _noun(wanted) != _noun(given):
            return f"{name} is {_noun(wanted)} in {title}, but its value here is {_noun(given)}"
        if given.random and not wanted.random:
            return f"the value for {name} is random, but {name} is not random in {title}; declare it as random there"
    return ""


def _noun(sort: Sort) -> str:
    if sort.takes:
        return f"a function or family of {counted(len(sort.takes), 'argument')}"
    if sort.kind == "real":
        return {0: "a number", 1: "a vector"}.get(len(sort.shape), "a matrix")
    return {"truth": "an event", "element": "a member of a set", "set": "a set"}[sort.kind]


def _kind_of(condition: Term) -> str:
    """Conditions of one kind are tried together."""
    is_definedness = condition.op == "eq" and condition.args[0] is condition.args[1]
    return "a value" if is_definedness else "every outcome" if sort_of(condition).random else "a proof"


def _as_known(condition: Term, question: Question) -> Outcome | None:
    """The proof of a condition that a premise states, perhaps in another spelling."""
    spelling, key = canonical(condition), likeness(lower_hypothesis(condition))
    for premise in (*question.hypotheses, *question.lemmas):
        if canonical(premise) is spelling or likeness(lower_hypothesis(premise)) == key:
            return Outcome(replace(question, claim=premise), Verdict.PROVED, used=(premise,))
    return None


def _at(instance: TheoremInstance, question: Question, ask: Ask) -> Support:
    """Conditions are asked one by one only to say which of them fails.

    One that is known but for the order of its `and` and `or` needs only to have a value.
    """
    known, ledger = (*question.hypotheses, *question.lemmas), [*instance.ledger]
    cores = set(map(lower_hypothesis, known))
    keys = set(map(likeness, cores))
    spellings = {canonical(statement) for statement in known}
    unproved = [
        each for each in instance.conditions if lower_hypothesis(each) not in cores and canonical(each) not in spellings
    ]
    wanted = [has_value(each) if likeness(lower_hypothesis(each)) in keys else each for each in unproved]
    conditions: list[Term] = []
    proofs = [_as_known(each, question) for each in instance.conditions]
    for need in dict.fromkeys(map(_kind_of, wanted)):
        group = [condition for condition in wanted if _kind_of(condition) == need]
        grounds = tuple(filter(is_simple, known)) if need == "a value" or all(map(is_simple, group)) else known
        outcome = ask(replace(question, claim=all_of(*group), refute=False, digits=0, grounds=grounds))
        ledger += trust_in(outcome)
        if outcome.verdict is not Verdict.PROVED:
            conditions += group
        elif need != "a value":
            proofs.append(outcome)
    for condition in conditions:
        outcome = ask(replace(question, claim=condition, grounds=known))
        if outcome.verdict is not Verdict.PROVED:
            standing = "fails" if outcome.verdict.is_alarm else "is not proved"
            message = f"{instance.name} needs {write_plain(condition)}, which {standing} here"
            return _trouble(outcome, f"{message}: {outcome.message}" if outcome.message else message)
        ledger += trust_in(outcome)
        proofs.append(outcome)
    applied = Applied(instance.title, instance.values, tuple(filter(None, proofs)))
    support = Support(names=(instance.name,), ledger=tuple(ledger), applied=(applied,))
    conclusions = tuple(
        question.claim if canonical(each) is canonical(question.claim) else each for each in instance.conclusions
    )
    if any(entry.statement for entry in instance.ledger):
        return replace(support, given=conclusions)
    return replace(support, lemmas=conclusions)
