"""Reach the verdict on one link: from its own hypotheses first, and then with what was stated before it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from symbounds.check.findings import Remark, Step
from symbounds.check.outcome import Outcome, Question, Verdict
from symbounds.errors import LimitError
from symbounds.notes.alarms import constraining, is_rewriting, is_self_contained, objection, one_sided
from symbounds.notes.conventions import cautions, conventions
from symbounds.notes.hints import is_slip, missing_fact
from symbounds.notes.links import Link, Role, UnreadLinkError
from symbounds.notes.problem import Problem, pose
from symbounds.notes.relevance import hypotheses_for, is_same, statements_for
from symbounds.notes.scope import Fact
from symbounds.syntax.latex.spelling import LOOSE
from symbounds.syntax.latex.tree import Node
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import REAL, Term, le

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


@dataclass(frozen=True)
class Judge:
    """`ask` answers a question. `verdict_of` waits for the verdict on an earlier link."""

    ask: Callable[[Question], Outcome]
    verdict_of: Callable[[int], Verdict]
    timeout: float
    digits: int
    natural_log: bool

    def within_budget(self, question: Question) -> Outcome:
        """A question of little effort gets little time as well."""
        return self.ask(replace(question, timeout=self.timeout * question.effort**1.5, digits=self.digits))

    def verdict(self, link: Link) -> tuple[Step, list[Remark]]:
        blank = Step(
            link.place, link.start, link.end, Verdict.UNREAD, link.source, theorem=link.theorem, reason=link.reason
        )
        case = _Case(self, link, blank)
        try:
            return case.decided(), case.remarks
        except UnreadLinkError as error:
            remarks = [Remark(error.place, "sort-mismatch", error.message)] * error.misfit
            return replace(
                blank, message=f"{error.message} (column {error.place.column} of line {error.place.line})"
            ), remarks
        except LimitError as error:
            return replace(blank, message=error.message), []


class _Case:
    def __init__(self, judge: Judge, link: Link, blank: Step) -> None:
        self.judge, self.link, self.blank = judge, link, blank
        self.remarks: list[Remark] = []
        self.ambiguities: set[str] = set()
        self.left_out = ""
        self.slips: dict[Term, bool] = {}

    def decided(self) -> Step:
        link = self.link
        if link.role is Role.ELIDED:
            return replace(self.blank, verdict=Verdict.NEEDS_CONTEXT, message=link.role.value)
        tree = link.tree(link.setting(), self.ambiguities)
        if link.sign.text in LOOSE:
            return replace(self.blank, verdict=Verdict.UNKNOWN, message=f"{link.sign.text} is not checked")
        facts = hypotheses_for(link, tree)
        if link.role is Role.GOAL and (reached := self.reached(tree, facts)):
            return reached
        if link.role is not Role.STEP or any(is_same(fact.node, tree) for fact in facts):
            reading = pose(link, tree, [], link.setting()).written
            return replace(
                self.blank, verdict=Verdict.GIVEN, reading=reading, message=link.role.value or "it repeats a hypothesis"
            )
        problem, outcome = self.first_attempt(tree, facts)
        if outcome.verdict is not Verdict.PROVED:
            stated = [fact for fact in statements_for(link, tree, facts) if self.is_usable(fact)]
            if stated:
                problem, outcome = self.second_attempt(tree, facts + stated, problem, outcome)
        step = replace(
            self.blank, verdict=outcome.verdict, reading=problem.claim, outcome=outcome, message=outcome.message
        )
        if outcome.verdict is Verdict.PROVED:
            return replace(step, rests_on=self.trusted(problem, outcome))
        gap = objection(link, problem) or self.left_out
        if gap and not (outcome.verdict is Verdict.REFUTED and self.looks_like_slip(problem)):
            in_numbers = all(atom.op == "var" and atom.sort == REAL for atom in one_sided(problem.claim))
            is_near = outcome.verdict is Verdict.REFUTED and link.length > 1 and in_numbers
            return self.excused(
                step, problem, (is_near and self.hint(problem, cautions(problem, link.scope, False))) or gap
            )
        return self.accused(step, problem, facts) if outcome.verdict.is_alarm else step

    def reached(self, tree: Node, facts: list[Fact]) -> Step | None:
        """A goal is never called wrong, but it may be proved as it stands."""
        problem = pose(self.link, tree, facts, self.link.setting())
        outcome = self.answer(replace(self.question(problem), effort=0.3, refute=False))
        if outcome.verdict is not Verdict.PROVED:
            return None
        rests_on = self.trusted(problem, outcome)
        return replace(self.blank, verdict=outcome.verdict, reading=problem.claim, outcome=outcome, rests_on=rests_on)

    def looks_like_slip(self, problem: Problem) -> bool:
        if problem.claim not in self.slips:
            is_likely = (self.link.length > 1 or problem.claim.op == "eq") and is_rewriting(problem)
            self.slips[problem.claim] = is_likely and is_slip(self.question(problem), self.judge.within_budget)
        return self.slips[problem.claim]

    def is_proved(self, fact: Fact) -> bool:
        return fact.link is not None and self.judge.verdict_of(fact.link) is Verdict.PROVED

    def is_usable(self, fact: Fact) -> bool:
        return fact.link is None or not self.judge.verdict_of(fact.link).is_alarm

    def question(self, problem: Problem, extra: Iterable[Term] = ()) -> Question:
        usual = conventions(problem, self.link.scope)
        return Question(
            problem.claim, tuple(dict.fromkeys((*problem.facts, *usual, *extra))), tuple(problem.rules),
            assume_defined=True,
        )  # fmt: skip

    def answer(self, question: Question) -> Outcome:
        """A proof that was never seen to hold at a point may rest on a contradiction."""
        outcome = self.judge.within_budget(question)
        if outcome.verdict is Verdict.PROVED and not outcome.points and len(outcome.used) > 1:
            absurd = replace(question, claim=le(1, 0), hypotheses=outcome.used, lemmas=(), effort=0.3, refute=False)
            if self.judge.within_budget(absurd).verdict in (Verdict.PROVED, Verdict.VACUOUS):
                return Outcome(question, Verdict.VACUOUS, "the hypotheses contradict each other")
        return outcome

    def first_attempt(self, tree: Node, facts: list[Fact]) -> tuple[Problem, Outcome]:
        """Hypotheses that contradict each other belong to different cases: the furthest ones are left out."""
        while True:
            problem = pose(self.link, tree, facts, self.link.setting())
            effort = 0.3 if self.link.scope.display and objection(self.link, problem) else 1.0
            outcome = self.answer(replace(self.question(problem), effort=effort))
            if outcome.verdict is not Verdict.VACUOUS or not (facts and self.link.scope.display):
                return problem, outcome
            cases = [fact for fact in facts if fact.is_case]
            if cases:
                facts.remove(cases[-1])
            else:
                del facts[len(facts) // 2 :]
                self.left_out = "the hypotheses in force contradict each other, and some were left out"

    def second_attempt(self, tree: Node, facts: list[Fact], first: Problem, before: Outcome) -> tuple[Problem, Outcome]:
        """With the earlier statements. A counterexample must meet those that can constrain the link's own terms."""
        problem = pose(self.link, tree, facts, self.link.setting())
        related = frozenset().union(*(term.free for term in (*problem.facts, *problem.rules)))
        is_hopeless = before.verdict.is_alarm and any(
            related.isdisjoint(atom.free) for atom in one_sided(problem.claim)
        )
        if problem.facts.keys() == first.facts.keys() or is_hopeless:
            return problem, before
        outcome = self.answer(replace(self.question(problem), effort=0.3 if one_sided(first.claim) else 1.0))
        if outcome.verdict is Verdict.PROVED or outcome.verdict.is_alarm:
            return problem, outcome
        if not before.verdict.is_alarm or outcome.verdict is Verdict.VACUOUS or self.looks_like_slip(first):
            return first, before
        binding = {term: fact for term, fact in constraining(problem).items() if not self.is_proved(fact)}
        if not one_sided(first.claim) and binding.keys() != problem.facts.keys():
            problem = replace(problem, facts=binding)
            outcome = self.answer(replace(self.question(problem), effort=0.3))
        if outcome.verdict.is_alarm:
            return problem, outcome
        message = "it does not hold by itself, and was not shown to follow from the statements before it"
        return first, replace(before, verdict=Verdict.NEEDS_CONTEXT, message=message, witness=None)

    def trusted(self, problem: Problem, outcome: Outcome) -> tuple[str, ...]:
        sources = problem.facts | problem.rules
        used = [(term, sources.get(term)) for term in outcome.used]
        unproved = [fact for _, fact in used if fact and fact.kind == "stated" and not self.is_proved(fact)]
        inherited = [fact for _, fact in used if fact and fact.kind == "stated" and fact not in unproved]
        return tuple(
            dict.fromkeys(
                (
                    *outcome.cited,
                    *(f"the statement at line {fact.place.line}, which is not proved" for fact in unproved),
                    *(f"the step at line {fact.place.line}" for fact in inherited),
                    *(f"the definition at line {fact.place.line}" for fact in problem.substituted),
                    *(f"the convention that {write_plain(term)}" for term, fact in used if not fact),
                    *outcome.assumed,
                )
            )
        )

    def excused(self, step: Step, problem: Problem, gap: str) -> Step:
        if step.verdict is Verdict.TESTED:
            return step
        if step.verdict.is_alarm and not one_sided(problem.claim):
            self.look_for_weaker(problem)
        outcome = step.outcome and replace(step.outcome, verdict=Verdict.NEEDS_CONTEXT, witness=None, message=gap)
        return replace(step, verdict=Verdict.NEEDS_CONTEXT, message=gap, outcome=outcome)

    def look_for_weaker(self, problem: Problem) -> None:
        """An `=` where only an inequality can be shown."""
        if problem.claim.op != "eq" or problem.claim.free & problem.hidden or self.link.length == 1:
            return
        for op, sign in (("le", "<="), ("ge", ">=")):
            weaker = replace(self.question(problem), claim=Term(op, problem.claim.args), effort=0.3)
            if not problem.claim.args[0].free or self.judge.within_budget(weaker).verdict is Verdict.PROVED:
                self.remarks.append(
                    Remark(self.link.place, "only-an-inequality", f"this is written =, but only {sign} can be shown")
                )
                return

    def accused(self, step: Step, problem: Problem, facts: list[Fact]) -> Step:
        """The counterexample must survive the usual ranges, every other reading, and the likely missing facts."""
        question, is_open = self.question(problem), not is_self_contained(self.link, problem)
        careful = [term for term in cautions(problem, self.link.scope, is_open) if term not in question.hypotheses]
        if careful:
            outcome = self.answer(self.question(problem, careful))
            holds = outcome.verdict in (Verdict.PROVED, Verdict.TESTED)
            if holds or not (outcome.verdict.is_alarm or self.looks_like_slip(problem)):
                needed = [term for term in careful if term in outcome.used] or careful
                verb = "holds" if outcome.verdict is Verdict.PROVED else "may hold"
                return self.excused(step, problem, f"{verb} if " + " and ".join(map(write_plain, needed)))
            if outcome.verdict.is_alarm:
                step = replace(step, verdict=outcome.verdict, outcome=outcome, message=outcome.message)
            else:
                careful = []
        if other := self.other_reading(facts, careful):
            return self.excused(step, problem, f"it may hold if {_OTHER_READINGS[other]}")
        if is_open and (hint := self.hint(problem, careful)):
            return self.excused(step, problem, hint)
        return step

    def hint(self, problem: Problem, careful: list[Term]) -> str:
        fact = missing_fact(self.question(problem, careful), self.judge.within_budget)
        return f"holds if {write_plain(fact)}" if fact else ""

    def other_reading(self, facts: list[Fact], careful: list[Term]) -> str:
        link = self.link
        for ambiguity in sorted(self.ambiguities - ({"log"} if self.judge.natural_log else set())):
            setting = link.setting(frozenset([ambiguity]))
            try:
                problem = pose(link, link.tree(setting), facts, setting)
            except UnreadLinkError:
                continue
            if not self.judge.within_budget(replace(self.question(problem, careful), prove=False)).verdict.is_alarm:
                return ambiguity
        return ""
