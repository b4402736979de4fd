"""Gather what is known of a goal's atoms, and hand it to z3."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from symbounds.kernel.arithmetic.polynomials import read
from symbounds.kernel.fact import Fact, Refusal
from symbounds.kernel.inference import rules
from symbounds.kernel.inference.general import conjunct
from symbounds.kernel.knowledge import gap
from symbounds.library.cited import CITED
from symbounds.search.atoms import comparisons
from symbounds.search.goals import Goal, Plan, Setting, done
from symbounds.search.strategies.arithmetic import WORK, axioms_for, relevant
from symbounds.search.strategies.general.averages import average_facts
from symbounds.search.strategies.general.functions import consequences, function_facts
from symbounds.search.strategies.general.gram import Gram
from symbounds.search.strategies.general.instances import instances, members_for
from symbounds.search.strategies.general.plans import attempts, instance_of, knowing
from symbounds.search.strategies.general.telescoping import telescoping_facts
from symbounds.search.strategies.general.views import View, as_law, closed_parts, is_linear, objects_in
from symbounds.terms import FALSE, ONE, OUTCOME, TRUE, Term, all_of, body_at, conjuncts, function, make

MOST_HYPOTHESES = 16
MOST_ROUNDS = 2


def normal_of(setting: Setting, statement: Term) -> Term:
    return setting.context.normal(statement).term


def separate(facts: list[Fact]) -> list[Fact]:
    """One fact for each comparison that the facts state together."""
    parts = [(part, fact) for fact in facts for part in conjuncts(fact.claim)]
    return attempts(partial(conjunct, fact, part) for part, fact in parts)


def nearby(setting: Setting, term: Term) -> list[tuple[Fact, Term]]:
    """The hypotheses that share an atom or a family with a term, each with its normal form."""
    linked = all_of(term, *(normal for _, normal in relevant(setting, term)))
    families = {x for x in linked.free if x.sort.takes or x.sort.shape or x.sort.random}
    sharing = [poly.term for _, poly in comparisons(setting) if poly.term.free & families]
    return relevant(setting, all_of(term, *sharing[:MOST_HYPOTHESES]))


def _totals(view: View, about: Term) -> list[Fact]:
    """The totals of the comparisons that hold inside a sum, but for those that just give the range of a family."""
    stated = [fact for fact, _ in comparisons(view.inner)]
    if any(part.args[1] is not view.domain for part in view.outer.context.statements("ForAll")):
        bodies = (body_at(atom, view.k) for atom in objects_in(about) if atom.args[1:2] == (view.domain,))
        stated += instances(view.inner, all_of(*bodies))
    for atom in objects_in(about):
        if atom.op == "Sup" and atom.args[1] is view.domain:
            stated += instance_of(view.inner, "a supremum bounds each member", {**as_law(atom), "x": view.k})
    wanted = []
    for fact in dict.fromkeys(separate(stated)):
        if fact.claim.op in ("le", "lt", "eq"):
            poly = view.inner.context.normal(gap(fact.claim))
            is_relevant = view.moves(poly.term) and objects_in(poly.term) and poly.term.free & about.free
            if is_relevant and poly.affine[2].op != "at":
                wanted.append(fact)
    return attempts(partial(view.summed, fact, ONE) for fact in wanted)


class Background:
    """What bears on a statement, from the cheapest to the dearest."""

    def __init__(self, setting: Setting, statement: Term) -> None:
        self.setting, self.statement, self.normal = setting, statement, normal_of(setting, statement)
        self.hypotheses = nearby(setting, self.normal)
        self.around = all_of(*(normal for _, normal in self.hypotheses))

    @staticmethod
    def of(setting: Setting, statement: Term) -> Background:
        return setting.memo(("background", statement), lambda: Background(setting, statement))

    def everything(self, facts: list[Fact]) -> Term:
        return all_of(self.normal, self.around, *(normal_of(self.setting, fact.claim) for fact in facts))

    def written(self, facts: list[Fact]) -> list[Term]:
        return [self.statement, *(fact.claim for fact, _ in self.hypotheses), *(fact.claim for fact in facts)]

    def basic(self) -> list[Fact]:
        """What the unknown functions, the suprema and the sums say of their points and members."""

        def collect() -> list[Fact]:
            facts = function_facts(self.setting, self.normal, self.around)
            if facts:
                facts += instances(self.setting, self.everything(facts))
            for _ in range(MOST_ROUNDS):
                facts += [fact for fact in self._of_members(self.everything(facts)) if fact not in facts]
            return separate(facts)

        return self.setting.memo(("basic facts", self.statement), collect)

    def _of_members(self, about: Term) -> Iterator[Fact]:
        written = [part for part in closed_parts(all_of(*self.written([]))) if part.op == "Sum"]
        for atom in dict.fromkeys([*objects_in(about), *written]):
            if atom.op == "Sup" or (atom.op == "Sum" and is_linear(atom) and self.setting.context.range(atom).low >= 0):
                law = "a supremum bounds each member" if atom.op == "Sup" else "one term of a sum"
                for member in members_for(self.setting, atom, about):
                    yield from instance_of(self.setting, law, {**as_law(atom), "x": member})

    def summed(self) -> list[Fact]:
        """The totals of the hypotheses that hold for every index or outcome."""

        def collect() -> list[Fact]:
            about, found = self.everything([]), []
            domains = (part.args[1] for part in about.subterms() if part.op in ("Sum", "Sup", "ForAll"))
            for domain in dict.fromkeys(domain for domain in domains if domain.free <= about.free):
                if self.setting.context.statements("ForAll") and self.setting.known(make("finite", domain)):
                    found += _totals(View.of(self.setting, "Sum", domain, about), about)
            return found

        return self.setting.memo(("summed facts", self.statement), collect)

    def stages(self) -> Iterator[list[Fact]]:
        """Ever more facts."""
        facts = self.basic()
        yield facts
        if all(atom.op == "at" for atom in objects_in(self.everything(facts))):
            return
        facts = facts + self.summed()
        facts = facts + telescoping_facts(self.setting, self.statement, self.everything(facts))
        facts = facts + separate(average_facts(self.setting, self.everything(facts)))
        gram = Gram(self.setting, self.written(facts), self.everything(facts))
        plain = list(gram.plain())
        if self.normal.op in ("le", "lt") and len(plain) > 4:
            yield facts + separate(gram.facts(plain, read(self.normal.args[1])))
        yield facts + separate(gram.facts(plain))
        yield facts + separate(gram.facts([*plain, *gram.hidden()]))


def decide(goal: Goal, extra: list[Fact], work: int = WORK) -> Iterator[Plan]:
    setting = goal.setting
    about = all_of(normal_of(setting, goal.claim), *(normal_of(setting, fact.claim) for fact in extra))
    known = relevant(setting, FALSE if goal.claim is FALSE else about)
    axioms = axioms_for(setting, all_of(about, *(normal for _, normal in known)))
    with suppress(Refusal):
        yield done(rules.by_solver(goal.context, goal.claim, [*(fact for fact, _ in known), *extra, *axioms], work))


def solve(goal: Goal) -> Iterator[Plan]:
    return decide(goal, Background.of(goal.setting, goal.claim).basic())


def solve_with_inequalities(goal: Goal) -> Iterator[Plan]:
    """With Cauchy-Schwarz and Jensen's inequality."""
    stages = Background.of(goal.setting, goal.claim).stages()
    count = len(next(stages))
    for facts in stages:
        if len(facts) > count:
            yield from decide(goal, facts)
        count = len(facts)


def _of_gaussians(setting: Setting) -> Iterator[Fact]:
    for statement in setting.context.statements("gaussian"):
        values = dict(zip("Xmv", statement.args, strict=True))
        for law in ("the moments of a Gaussian", "the generating function of a Gaussian"):
            yield from instance_of(setting, law, values)
        for smooth in setting.context.statements("differentiable"):
            if smooth.args[0].op == "var" and not smooth.args[0].sort.takes[0].shape:
                yield from instance_of(setting, CITED["Stein's lemma"], {**values, "f": smooth.args[0]})


def _of_conditional_independence(setting: Setting, claim: Term) -> Iterator[Fact]:
    """At the values that a claim's events give the three variables."""
    tests = {function(OUTCOME, part.args[0]): part.args[1] for part in claim.subterms() if part.op == "eq"}
    for statement in setting.context.statements("independent_given"):
        if len(statement.args) == 3 and all(subject in tests for subject in statement.args):
            values = (*statement.args, *map(tests.__getitem__, statement.args))
            yield from instance_of(setting, CITED["conditional independence"], dict(zip("XYZxyz", values, strict=True)))


def learn(goal: Goal) -> Iterator[Plan]:
    """Make hypotheses of the instances that bear on the goal, and of what its stated properties imply."""
    setting = goal.setting
    rounds = setting.memo("rounds", lambda: 0)
    facts = [*consequences(setting), *_of_gaussians(setting), *_of_conditional_independence(setting, goal.claim)]
    facts = [fact for fact in facts if not all(part in goal.context.facts for part in conjuncts(fact.claim))]
    if not facts and rounds < MOST_ROUNDS:
        background = Background.of(setting, goal.claim)
        facts, rounds = instances(setting, background.normal if rounds else background.everything([])), rounds + 1
    if facts:
        plan = knowing(goal, facts)
        next(plan.goals()).setting.memo("rounds", lambda: rounds)
        yield plan


def learn_at_the_ends(goal: Goal) -> Iterator[Plan]:
    """A sum that telescopes leaves its first and last terms, of which the goal as written says nothing."""
    setting, normal = goal.setting, normal_of(goal.setting, goal.claim)
    sums = telescoping_facts(setting, TRUE, normal) if goal.context.statements("ForAll") else []
    if sums and (facts := instances(setting, all_of(*(normal_of(setting, fact.claim) for fact in sums)))):
        yield knowing(goal, facts)
