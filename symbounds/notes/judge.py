"""Reach the verdict on one link: from its own hypotheses first, and then with what was stated before it.

`alarms.py` states when a counterexample becomes an alarm.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from symbounds.check.findings import Remark, Step
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.errors import LimitError
from symbounds.notes.alarms import are_strangers, constraining, is_introduced, may_be_slip, objection
from symbounds.notes.conventions import cautions, conventions
from symbounds.notes.decimals import to_digits_shown
from symbounds.notes.examiner import BRIEF, Examiner
from symbounds.notes.hints import missing_fact
from symbounds.notes.links import Link, Role, UnreadLinkError
from symbounds.notes.outlines import in_outline
from symbounds.notes.problem import Problem, pose
from symbounds.notes.quantities import one_sided, parts, unrelated
from symbounds.notes.relevance import hypotheses_for, is_bound_on, is_same, statements_for
from symbounds.notes.scope import Premise
from symbounds.notes.standard import USUAL
from symbounds.syntax.latex.lexing.spelling import LOOSE
from symbounds.syntax.latex.tree import Node
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import REAL, E, Term

_OTHER_READINGS = {
    "call": "a name before a bracket is read the other way, as a function or as a factor",
    "slash": "a slash reaches further, or less far",
    "reach": "a sum or a supremum reaches to the end of its side",
    "start": "a sum whose lower limit is not written starts at 0",
    "log": "log has base 2",
    "power": "a power after a function's bracket is read the other way",
    "argument": "a function without brackets takes only its first factor",
    "mean": "a mean without square brackets reaches further, or less far",
}
_BEYOND_ALGEBRA = ("call", "Expect", "Prob", "Var", "Cov", "Sup", "Inf", "Integral", "matmul")
_INHERITED = "it may follow from the row above, which is wrong"
_NOT_SHOWN = "it does not hold by itself, and was not shown to follow from the statements before it"


@dataclass(frozen=True)
class Judge:
    """`verdict_of` waits for the verdict on an earlier link. `natural_log`: the note is one where log means ln."""

    examiner: Examiner
    verdict_of: Callable[[int], Verdict]
    natural_log: bool

    def verdict(self, link: Link) -> tuple[Step, list[Remark]]:
        blank = Step(
            link.place, link.start, link.end, Verdict.UNREAD, link.source, theorem=link.theorem, reason=link.reason
        )
        case = _Case(self, link, blank)
        try:
            return case.decided(), case.remarks
        except UnreadLinkError as error:
            remarks = [Remark(error.place, "sort-mismatch", error.message)] if error.misfit else []
            return replace(
                blank, message=f"{error.message} (column {error.place.column} of line {error.place.line})"
            ), remarks
        except LimitError as error:
            return replace(blank, message=error.message), []


class _Attempt(NamedTuple):
    """`gap` is a reason, found on the way, why a counterexample would prove nothing."""

    facts: list[Premise]
    problem: Problem
    outcome: Outcome
    gap: str = ""


class _Case:
    def __init__(self, judge: Judge, link: Link, blank: Step) -> None:
        self.judge, self.examiner, self.link, self.blank = judge, judge.examiner, link, blank
        self.remarks: list[Remark] = []
        self.ambiguities: set[str] = set()

    def decided(self) -> Step:
        link = self.link
        if link.role is Role.ELIDED:
            return replace(self.blank, verdict=Verdict.NEEDS_CONTEXT, message=link.role.value)
        tree = to_digits_shown(link.tree(link.setting(), self.ambiguities))
        if tree.text in LOOSE:
            return replace(self.blank, verdict=Verdict.UNKNOWN, message=f"{tree.text} is not checked")
        facts = hypotheses_for(link, tree)
        reached = self.attempt(tree, facts, BRIEF / 2) if link.role is Role.GOAL else None
        if reached and reached.outcome.verdict is Verdict.PROVED:
            return self.reported(reached)
        if link.role is not Role.STEP or any(is_same(fact.node, tree) for fact in facts):
            reading = pose(link, tree, [], link.setting()).written
            return replace(
                self.blank, verdict=Verdict.GIVEN, reading=reading, message=link.role.value or "it repeats a hypothesis"
            )
        alone = self.from_hypotheses(tree, facts)
        last = alone if alone.outcome.verdict is Verdict.PROVED else self.from_statements(tree, alone)
        if last.outcome.verdict in (Verdict.PROVED, Verdict.TESTED):
            return self.reported(self.pressed(last))
        return self.weighed(tree, alone, last)

    def weighed(self, tree: Node, alone: _Attempt, last: _Attempt) -> Step:
        """A link that was not seen to hold is wrong if it is introduced, closed or a slip."""
        inherited = "" if all(map(self.is_usable, self.link.premise)) else _INHERITED
        gap = last.gap or objection(self.link, last.problem) or inherited
        if last.outcome.verdict.is_alarm and not gap:
            return self.accused(last, is_slip=False)
        failures = [each for each in self.narrowed(tree, alone, last) if each.outcome.verdict is Verdict.REFUTED]
        if slip := next(filter(self.is_slip, failures), None):
            return self.accused(last if last.outcome.verdict.is_alarm else slip, is_slip=True)
        if failures:
            self.look_for_weaker(failures[0].problem)
        return self.excused(last, self.helpful(last) or gap) if gap else self.reported(last)

    def question(self, problem: Problem, effort: float, extra: Iterable[Term] = ()) -> Question:
        hypotheses = dict.fromkeys((*problem.facts, *conventions(problem, self.link.scope), *extra))
        return Question(problem.claim, tuple(hypotheses), tuple(problem.rules), assume_defined=True, effort=effort)

    def refutation(self, problem: Problem, effort: float, extra: Iterable[Term] = ()) -> Question:
        return replace(self.question(problem, effort, extra), prove=False)

    def attempt(self, tree: Node, facts: list[Premise], effort: float | None = None) -> _Attempt:
        problem = pose(self.link, tree, facts, self.link.setting())
        return _Attempt(facts, problem, self.examiner.settle(self.question(problem, effort or self.worth(problem))))

    def worth(self, problem: Problem) -> float:
        """Full effort where a failure would be an alarm, and next to none where the sides are strangers."""
        if not (self.link.scope.display and objection(self.link, problem)):
            return 1.0
        return BRIEF / 4 if are_strangers(problem) else BRIEF

    def from_hypotheses(self, tree: Node, facts: list[Premise]) -> _Attempt:
        """Hypotheses that contradict each other belong to different cases: the furthest ones are left out."""
        attempt, gap = self.attempt(tree, facts), ""
        while attempt.outcome.verdict is Verdict.VACUOUS and facts and self.link.scope.display:
            if cases := [fact for fact in facts if fact.is_case]:
                facts = [fact for fact in facts if fact is not cases[-1]]
            else:
                facts = facts[: len(facts) // 2]
                gap = "the hypotheses in force contradict each other, and some were left out"
            attempt = self.attempt(tree, facts)
        return attempt._replace(gap=gap)

    def from_statements(self, tree: Node, alone: _Attempt) -> _Attempt:
        """With the earlier statements too. A counterexample that does not meet them leaves a gap."""
        stated = [fact for fact in statements_for(self.link, tree, alone.facts) if self.is_usable(fact)]
        if not stated:
            return alone
        problem = pose(self.link, tree, alone.facts + stated, self.link.setting())
        fails = alone.outcome.verdict.is_alarm
        is_hopeless = are_strangers(problem) or (fails and unrelated(problem.claim, (*problem.facts, *problem.rules)))
        if is_hopeless or problem.facts.keys() == alone.problem.facts.keys():
            return alone
        outcome = self.examiner.settle(self.question(problem, 2 * BRIEF if fails else BRIEF))
        if outcome.verdict is Verdict.PROVED or outcome.verdict.is_alarm:
            return _Attempt(alone.facts + stated, problem, outcome, alone.gap)
        if not fails or outcome.verdict is Verdict.VACUOUS:
            return alone
        may_follow = outcome.verdict is Verdict.TESTED or not all(map(self.is_proved, constraining(problem)))
        return alone._replace(gap=_NOT_SHOWN) if may_follow else alone

    def pressed(self, attempt: _Attempt) -> _Attempt:
        """A rewriting that held at every point is worth a full search, without the facts that could distract it."""
        question = attempt.outcome.question
        own = tuple(term for term in question.hypotheses if term.free <= question.claim.free)
        lonely = unrelated(question.claim) if question.claim.op == "eq" else one_sided(question.claim)
        is_rewriting = not lonely or not parts(question.claim, _BEYOND_ALGEBRA)
        is_exhausted = question.effort == 1 and own == question.hypotheses and not question.lemmas
        if attempt.outcome.verdict is Verdict.TESTED and is_rewriting and not is_exhausted:
            outcome = self.examiner.settle(replace(question, hypotheses=own, lemmas=(), effort=1.0, refute=False))
            return attempt._replace(outcome=outcome) if outcome.verdict is Verdict.PROVED else attempt
        return attempt

    def narrowed(self, tree: Node, alone: _Attempt, last: _Attempt) -> Iterator[_Attempt]:
        """The link with ever less detail. What no model can be built for must not hide a slip."""
        yield from (alone,) if last.problem is alone.problem else (last, alone)
        if not self.link.scope.display or not may_be_slip(self.link, alone.problem):
            return
        own = [fact for fact in alone.facts if fact.defines or is_bound_on(fact, tree)]
        seen = [alone.problem]
        for facts in (own, []) if tree.text == "=" else (own,):
            whole = pose(self.link, tree, facts, self.link.setting())
            for problem in (whole, in_outline(whole)):
                if all((problem.claim, problem.facts) != (old.claim, old.facts) for old in seen):
                    seen.append(problem)
                    yield _Attempt(facts, problem, self.examiner.ask(self.refutation(problem, BRIEF / 2)))

    def is_proved(self, fact: Premise) -> bool:
        return fact.link is not None and self.judge.verdict_of(fact.link) is Verdict.PROVED

    def is_usable(self, fact: Premise) -> bool:
        return fact.link is None or not self.judge.verdict_of(fact.link).is_alarm

    def is_slip(self, attempt: _Attempt) -> bool:
        problem = attempt.problem
        if not may_be_slip(self.link, problem):
            return False
        usual = cautions(problem, self.link.scope, is_open=True) if problem.claim.op == "eq" else []
        return self.examiner.is_slip(self.question(problem, BRIEF, usual), not problem.substituted)

    def accused(self, attempt: _Attempt, is_slip: bool) -> Step:
        """The counterexample must survive the usual ranges, every other reading, and the likely missing facts."""
        problem, is_open = attempt.problem, is_slip or not is_introduced(self.link, attempt.problem)
        known = attempt.outcome.question.hypotheses
        usual = [term for term in cautions(problem, self.link.scope, is_open) if term not in known]
        if usual:
            outcome = self.examiner.settle(self.question(problem, 2 * BRIEF, usual))
            if outcome.verdict.is_alarm:
                attempt = attempt._replace(outcome=outcome)
            elif is_slip and outcome.verdict is not Verdict.PROVED:
                usual = []
            else:
                needed = [term for term in usual if term in outcome.used] or usual
                verb = "holds" if outcome.verdict is Verdict.PROVED else "may hold"
                return self.excused(attempt, f"{verb} if " + " and ".join(map(write_plain, needed)))
        excuse = self.other_reading(attempt, usual, is_slip) or (self.hint(problem, usual) if is_open else "")
        return self.excused(attempt, excuse) if excuse else self.reported(attempt)

    def other_reading(self, attempt: _Attempt, usual: list[Term], is_slip: bool) -> str:
        """Another reading excuses a slip if it holds, and any other failure unless it fails too."""
        link, (facts, problem, _, _) = self.link, attempt
        is_natural = parts(problem.claim, ("exp", E.op)) or (self.judge.natural_log and is_introduced(link, problem))
        for ambiguity in sorted(self.ambiguities - ({"log"} if is_natural else set())):
            setting = link.setting(frozenset([ambiguity]))
            try:
                problem = pose(link, to_digits_shown(link.tree(setting)), facts, setting)
            except UnreadLinkError:
                continue
            own = [term for term in usual if term.free <= problem.claim.free]
            verdict = self.examiner.ask(self.refutation(problem, 2 * BRIEF, own)).verdict
            if verdict is Verdict.TESTED or not (is_slip or verdict.is_alarm):
                return f"it may hold if {_OTHER_READINGS[ambiguity]}"
        return ""

    def hint(self, problem: Problem, usual: list[Term]) -> str:
        fact = missing_fact(self.question(problem, BRIEF, usual), self.examiner.ask)
        return f"holds if {write_plain(fact)}" if fact else ""

    def helpful(self, attempt: _Attempt) -> str:
        """The missing fact, for a link of a chain whose sides differ only in plain numbers."""
        problem = attempt.problem
        in_numbers = all(each.op == "var" and each.sort == REAL for each in one_sided(problem.claim))
        is_near = attempt.outcome.verdict.is_alarm and in_numbers and self.link.length > 1
        return self.hint(problem, cautions(problem, self.link.scope, is_open=False)) if is_near else ""

    def reported(self, attempt: _Attempt) -> Step:
        outcome = attempt.outcome
        step = replace(self.blank, verdict=outcome.verdict, outcome=outcome, message=outcome.message)
        rests_on = self.trusted(attempt.problem, outcome) if outcome.verdict is Verdict.PROVED else ()
        return replace(step, reading=attempt.problem.claim, rests_on=rests_on)

    def excused(self, attempt: _Attempt, gap: str) -> Step:
        outcome = replace(attempt.outcome, verdict=Verdict.NEEDS_CONTEXT, witness=None, message=gap)
        return self.reported(attempt._replace(outcome=outcome))

    def look_for_weaker(self, problem: Problem) -> None:
        """An `=` in a chain, where only an inequality can be shown."""
        claim = problem.claim
        if claim.op != "eq" or claim.free & problem.hidden or self.link.length == 1 or one_sided(claim):
            return
        for op, sign in (("le", "<="), ("ge", ">=")):
            weaker = replace(self.question(problem, BRIEF), claim=Term(op, claim.args))
            if self.examiner.ask(weaker).verdict is Verdict.PROVED:
                message = f"this is written =, but only {sign} can be shown"
                self.remarks.append(Remark(self.link.place, "only-an-inequality", message))
                return

    def trusted(self, problem: Problem, outcome: Outcome) -> tuple[str, ...]:
        sources = problem.facts | problem.rules
        used = [(term, sources.get(term)) for term in outcome.used]
        stated = [fact for _, fact in used if fact and fact.kind == "stated"]
        unproved = [fact for fact in stated if not self.is_proved(fact)]
        words = (
            *outcome.cited,
            *(f"the statement at line {fact.place.line}, which is not proved" for fact in unproved),
            *(f"the step at line {fact.place.line}" for fact in stated if fact not in unproved),
            *map(_definition_in_words, problem.substituted),
            *(f"the convention that {write_plain(term)}" for term, fact in used if not fact),
            *outcome.assumed,
        )
        return tuple(dict.fromkeys(words))


def _definition_in_words(fact: Premise) -> str:
    if fact.place is USUAL and fact.defines:
        return f"the usual meaning of {fact.defines.text}"
    return f"the definition at line {fact.place.line}"
