"""All that is known of one step. Each part is found when the decision first asks for it."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from symbounds.caching import cached_property
from symbounds.check import findings
from symbounds.check.outcome import Question, Verdict
from symbounds.notes.judging import departures, grounds, guesses, refusals
from symbounds.notes.judging.ambiguities import other_claims
from symbounds.notes.judging.decimals import Rounded, rounded
from symbounds.notes.judging.premises.binding import unbound
from symbounds.notes.judging.premises.indices import is_supplied
from symbounds.notes.judging.premises.quantities import free_in, one_sided, parts, sealed, sides, unrelated
from symbounds.notes.judging.premises.scope import UNQUOTED, Known, Scope
from symbounds.notes.judging.problems.conventions import cautions
from symbounds.notes.judging.problems.densities import Linking
from symbounds.notes.judging.problems.growth import (
    as_order,
    chosen_constant,
    from_the_start,
    guessed_fixed,
    is_bare_rate,
    where_constant_vanishes,
)
from symbounds.notes.judging.problems.problem import Problem, ProblemBuilder, as_means
from symbounds.notes.judging.proofs.hints import missing_fact
from symbounds.notes.judging.proofs.proving import BRIEF, FULL, GLANCE, Ask, Attempt, ProofSearch
from symbounds.notes.judging.proofs.recurrences import left_unrolled
from symbounds.notes.judging.rows import neighbours
from symbounds.notes.judging.rows.comparison import Comparison
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.reading.cases import LINGERING
from symbounds.notes.reading.hypotheses import definiendum
from symbounds.notes.reading.model import Gap, Role, Standing, Step
from symbounds.notes.steering.entries import SINGLED_OUT, Entry, Refusal
from symbounds.syntax.latex.meaning.averages import DENSITY
from symbounds.syntax.latex.meaning.calculus import is_unworked
from symbounds.syntax.latex.tree import Node
from symbounds.syntax.marks import DERIVATIVE, EVALUATED
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import REAL, RELATIONS, REVERSED, Term, all_of, eq, in_order, sort_of

_LARGE = 1000
_WORKED_OUT = (DERIVATIVE, EVALUATED)
_NOT_ALGEBRAIC = ("Abs", "norm", "sqrt", "log", "logb", "Max", "Min", "floor", "ceiling", "ite")


@dataclass(frozen=True)
class Oracle:
    """The questions that can be put about a note. `is_natural`: log means ln in it."""

    ask: Ask
    mended: Callable[[Question, bool, bool], Term | None]
    found: Callable[[int], findings.Step]
    is_natural: bool
    refusals: Sequence[Refusal]

    def verdict_of(self, number: int) -> Verdict:
        return self.found(number).verdict


def _with_unknowns(problem: Problem) -> Problem:
    """With means and integrals, which have no small model, as unknowns. Hypotheses on their insides are dropped."""
    claim, *terms = sealed(problem.claim, list(problem.hypotheses))
    pairs = zip(terms, problem.hypotheses.values(), strict=False)
    uses = {term: use for term, use in pairs if all(each.sort == REAL for each in term.free - claim.free)}
    usual = (*(term for term in problem.conventions if term.free <= claim.free), *terms[len(problem.hypotheses) :])
    return replace(problem, claim=claim, hypotheses=uses, conventions=usual)


def _has_idle_brackets(tree: Node) -> bool:
    r"""As `\sigma(2a)` has if it is a product."""
    pairs = (pair for part in tree.walk() if part.op == "mul" for pair in pairwise(part.args))
    return any(a.op == "symbol" and b.op == "paren" and b.bare.op == "mul" for a, b in pairs)


class Evidence:
    def __init__(self, scope: Scope, claim: Term, oracle: Oracle) -> None:
        self.scope, self.step, self.claim, self.oracle = scope, scope.step, claim, oracle
        self.builder = ProblemBuilder(scope)
        self.search = ProofSearch(self.builder, claim, oracle.ask)

    # What speaks for the step

    @cached_property
    def is_real(self) -> bool:
        """Whether it can be read in real numbers. An algebraic identity holds in complex ones and residues too."""
        return not self.step.is_foreign or (self.claim.op == "eq" and not parts(self.claim, _NOT_ALGEBRAIC))

    @cached_property
    def rounding(self) -> Rounded | None:
        return rounded(self.claim, self.step.usage.tree) if self.step.usage else None

    @cached_property
    def proof(self) -> Attempt | None:
        is_exact = self.step.link.sign.text != r"\approx"
        found = self.search.proof(FULL if self.is_introduced or self.step.entries else BRIEF) if is_exact else None
        if not found and self.rounding and self.rounding.surely is not self.claim and not self.plain.spelt_out.free:
            return ProofSearch(self.builder, self.rounding.surely, self.oracle.ask).proof(GLANCE)
        return self.firmest(found) or self.with_large_constant()

    def firmest(self, proof: Attempt | None) -> Attempt | None:
        """A proof from what is established, where the first that was found is from what is not."""
        if not proof or all(self.is_firm(use.known) or self.is_wrong(use.known) for use in proof.uses):
            return proof
        return self.search.combination(BRIEF, self.is_firm) or proof

    def is_firm(self, known: Known) -> bool:
        return not known.doubt and self.is_established(known)

    def with_large_constant(self) -> Attempt | None:
        """An inequality that is claimed "for some C" holds if it does for a large one, or as a rate from the start."""
        if not (constant := chosen_constant(self.claim, self.scope)):
            return None
        problem = replace(self.plain, conventions=(*self.plain.conventions, eq(constant, _LARGE)))
        attempt = Attempt(problem, self.oracle.ask(problem.question(BRIEF)))
        if not attempt.is_proof and self.rate and self.rate.is_proof:
            start = from_the_start(self.plain.spelt_out, constant, self.rate.outcome.used, self.scope)
            question = start and replace(self.plain.question(BRIEF), claim=start, assume_defined=False)
            attempt = self.rate if question and self.oracle.ask(question).verdict is Verdict.PROVED else attempt
        return attempt if attempt.is_proof and not any(use.guards for use in attempt.uses) else None

    @cached_property
    def rate(self) -> Attempt | None:
        """What is claimed "for some C", as a claim about growth."""
        constant = chosen_constant(self.claim, self.scope)
        problem = constant and self.with_all(as_order(self.claim, constant))
        return Attempt(problem, self.oracle.ask(problem.question(BRIEF))) if problem else None

    @cached_property
    def rate_failure(self) -> Attempt | None:
        """What shows that no constant will do: a path, or a point of the stated range where it is multiplied by 0."""
        if not (self.is_introduced and self.rate):
            return None
        attempt, idle = self.rate, where_constant_vanishes(self.whole.claim, self.whole.hypotheses, self.scope)
        if idle and attempt.outcome.verdict is not Verdict.REFUTED:
            attempt = self.refutation(replace(self.whole, conventions=(*self.whole.conventions, *idle)))
        return attempt if attempt.outcome.verdict is Verdict.REFUTED else None

    @cached_property
    def wrong_premise(self) -> Known | None:
        """One that the proof uses, though it is an alarm."""
        return next((use.known for use in self.proof.uses if self.is_wrong(use.known)), None) if self.proof else None

    def verdicts(self, known: Known) -> list[Verdict]:
        return [self.oracle.verdict_of(number) for number in known.premise.steps]

    def is_wrong(self, known: Known) -> bool:
        """Whether it is an alarm, or is the unsettled link just before a step whose rows show a mistake."""
        verdicts, before = self.verdicts(known), self.scope.before
        is_beside = before and before.number in known.premise.steps and Verdict.NEEDS_CONTEXT in verdicts
        return any(verdict.is_alarm for verdict in verdicts) or bool(is_beside and self.miscopy)

    def is_established(self, known: Known) -> bool:
        """Whether it is assumed or proved. What stands before an arrow is assumed in what stands after it."""
        steps = self.scope.index.reading.steps
        is_antecedent = self.step.arrow and set(known.premise.steps) & set(self.step.above)
        if known.standing is not Standing.STATED or is_antecedent:
            return True
        is_proved = all(
            (verdict is Verdict.PROVED and not steps[number].arrow)
            or (verdict is Verdict.GIVEN and steps[number].role is not Role.POSED)
            for number, verdict in zip(known.premise.steps, self.verdicts(known), strict=True)
        )
        return bool(known.premise.steps) and is_proved

    @cached_property
    def doubts(self) -> list[str]:
        """What the proof rests on that is not established."""
        return list(dict.fromkeys(self._doubts(self.proof))) if self.proof else []

    def tacit_values(self, known: Known) -> list[str]:
        """What the proof of an earlier step took to be defined, unless that is defined wherever this step is."""
        earlier = [each for each in map(self.oracle.found, known.premise.steps) if each.verdict is Verdict.PROVED]
        taken = [words for each in earlier for words in each.rests_on if words.endswith("is defined")]
        if not taken:
            return []
        theirs, own = (all_of(*(eq(x, x) for x in sides(each))) for each in (known.instance, self.claim))
        problem = self.builder.assumed(all_of(theirs, own))
        theirs, own = (self.builder.like(problem, each) for each in (theirs, own))
        question = replace(problem.question(GLANCE, [own]), claim=theirs, assume_defined=False)
        return [] if self.oracle.ask(question).verdict is Verdict.PROVED else taken

    def _doubts(self, proof: Attempt) -> Iterator[str]:
        steps = self.scope.index.reading.steps
        for known in (use.known for use in proof.uses):
            is_supplied = any(steps[number].is_intermediate for number in known.premise.steps)
            source = " and ".join(f"${steps[number].link.source}$" for number in known.premise.steps)
            named = known.name.replace("the step", "the statement")
            where = f"the intermediate step {source}" if is_supplied else named
            if not self.is_established(known):
                yield f"{where}, which is not proved"
            elif known.doubt:
                yield f"{where}, {known.doubt}"
            elif (is_supplied or self.first.outcome.verdict.is_alarm) and (values := self.tacit_values(known)):
                yield f"{where}, if {values[0]}"
        if self.step.restatement:
            for entry in self.step.advice("restate"):
                yield f"{entry}, which stands for ${self.step.link.source}$"
        for variable, entry in self.declarations.items():
            if not entry.is_backed and not (variable.sort.shape or variable.sort.random or variable.sort.takes):
                yield f"{entry}, {UNQUOTED}"
        for known, guard in proof.unshown:
            yield f"{write_plain(guard)}, which line {known.premise.place.line} needs and which was not shown"
        if self.redefinition:
            yield f"a definition that line {self.redefinition} may have replaced"
        if refused := refusals.lost_meaning(self.refusals):
            yield f"a reading without {refused}, which is refused"
        yield from self._contradicted(proof)
        yield from departures.doubts(self.claim, proof.uses, self.scope)
        yield from guesses.doubts(self.claim, proof, self.builder)
        for variable in self.guessed_numbers:
            yield f"the guess that {write_plain(variable)} is a number"
        for variable in grounds.guessed_constants(proof.problem.claim, self.scope):
            yield f"the guess that {write_plain(variable)} is not random"
        problem = proof.problem
        for variable in guessed_fixed(problem.spelt_out, problem.hypotheses, problem.conventions, self.scope):
            yield f"the guess that {write_plain(variable)} is a constant"

    def _contradicted(self, proof: Attempt) -> Iterator[str]:
        """Hypotheses from one line that contradict each other are no two cases, of which the nearer is meant."""
        clashing = list(dict.fromkeys(use.known for use in self.contradiction.uses)) if self.contradiction else []
        for known in (use.known for use in proof.uses if use.known in clashing):
            if sum(each.premise.place.line == known.premise.place.line for each in clashing) > 1:
                yield f"{known.name}, which contradicts another there"

    @cached_property
    def undefined(self) -> Attempt | None:
        """A point within the ranges that the text gives, where a root or a log on one side has no value."""
        assumed = [each for each in self.proof.outcome.assumed if each.endswith("is defined")] if self.proof else []
        if len(assumed) != 1 or not self.is_introduced or self.step.caveat or self.claim.op != "eq":
            return None
        outcome = self.oracle.ask(replace(self.whole.question(GLANCE), assume_defined=False, prove=False))
        part = outcome.witness and outcome.witness.undefined
        return Attempt(self.whole, outcome) if part and part.op in ("log", "sqrt", "logb") else None

    @cached_property
    def guessed_numbers(self) -> list[Term]:
        """What the words just before seem to call a vector or a matrix, but fits the formula only as a number."""
        usage, numbers = self.step.usage, (each for each in in_order(self.claim.free) if not each.sort.shape)
        shaped = {key for key in usage.recent if usage.declared[key].shape} if usage and self.step.is_alone else ()
        return [each for each in numbers if self.scope.lexicon.key(each) in shaped]

    @cached_property
    def declarations(self) -> dict[Term, Entry]:
        """The variables whose sort an entry has given."""
        names = {each: self.scope.name_of(each) for each in in_order(self.claim.free)}
        return {each: name.entry for each, name in names.items() if name.entry}

    # What speaks against it

    @property
    def is_complete(self) -> bool:
        """Whether an entry says that nothing is assumed of it but what was read."""
        return bool(self.step.advice("complete")) and not self.refusals

    @cached_property
    def refusals(self) -> list[Refusal]:
        """Those of the entries that could bear on it."""
        if not self.oracle.refusals:
            return []
        return refusals.bearing(self.oracle.refusals, self.variables | free_in(self.plain.hypotheses), self.scope)

    @cached_property
    def unheeded(self) -> str:
        """Why an entry about its symbols would not bind a counterexample, if there is one that would not."""
        if refused := refusals.lost_meaning(self.refusals):
            return f"it may rest on {refused}, which is refused"
        if self.is_complete and (strict := [gap for gap in self.gaps if gap.doubt is Doubt.STRICT]):
            return f'"{strict[0].words}" was read without its strictness'
        for entry, why in self.scope.misfits:
            return f"{entry} does not fit this step: {why}"
        if lost := self.scope.out_of_reach:
            return f"{lost[0]} names no formula that was read before this link"
        if self.may_define:
            return "it may be a definition: nothing else that was read speaks of its left side"
        whole = self.whole
        return next(unbound(whole.claim, whole.hypotheses, whole.uses, self.scope), "")

    @property
    def may_define(self) -> bool:
        """Whether `complete` alone has it checked, and its left side is a name that is free to take any value."""
        if not self.step.advice(SINGLED_OUT) or self.step.advice("role") or self.claim.op != "eq":
            return False
        is_name = self.step.usage and definiendum(self.step.usage.tree)
        return bool(is_name) and self.claim.args[0] in unrelated(self.whole.spelt_out, self.whole.hypotheses)

    @cached_property
    def departure(self) -> str:
        """A default that a counterexample would rest on, though the note departs from it."""
        said = departures.excuse(self.claim, self.plain.uses, self.scope)
        return said or guesses.excuse(self.claim, self.whole, self.builder)

    @cached_property
    def unrelated_notation(self) -> str:
        """Notation that was not read, and that neither the other side nor a hypothesis has."""
        problem, opaque = self.whole, self.scope.lexicon.opaque
        left, right = (side.free for side in sides(problem.spelt_out))
        lonely = (left ^ right).union(
            *(part.args[0].free for part in unrelated(problem.spelt_out) if part.op == "call")
        )
        lonely = lonely.difference(*(term.free for term in problem.hypotheses))
        unread = (
            each for each in in_order(lonely) if (each in opaque and not DENSITY.match(each.name)) or is_unworked(each)
        )
        return next((self.step.opaque.get(each) or next(iter(self.opaque), each.name) for each in unread), "")

    @property
    def plain(self) -> Problem:
        return self.search.plain

    @property
    def first(self) -> Attempt:
        """The attempt at `plain`, which has the definitions and hypotheses in force."""
        return self.search.assumed

    @cached_property
    def variables(self) -> frozenset[Term]:
        sources = (use.known.term.free for use in self.plain.uses if self.plain.explained)
        return self.claim.free.union(self.plain.spelt_out.free, *sources)

    @cached_property
    def gaps(self) -> list[Gap]:
        variables = self.variables | free_in(self.plain.hypotheses)
        keys = {self.scope.lexicon.key(variable) for variable in variables}
        keys |= {key.rstrip("_") for key in keys}  # What is said of u may be said of every u_t.
        keys |= {self.scope.lexicon.key(each) + "_" for each in variables if each.sort.shape}  # And of its entries.
        gaps = (grounds.as_it_matters(gap, self.plain.spelt_out, self.scope) for gap in self.scope.gaps(keys))
        return [gap for gap in gaps if gap.doubt]

    @cached_property
    def condition(self) -> Gap | None:
        """Words that were not understood, and may restrict its symbols."""
        return next((gap for gap in self.gaps if gap.doubt is not Doubt.DESCRIBED), None)

    @cached_property
    def left_out(self) -> Known | None:
        """A hypothesis on its names that a counterexample would not be tested against."""
        lexicon, used = self.scope.lexicon, {use.known for use in self.whole.hypotheses.values()}
        own = {(lexicon.key(each), len(each.sort.takes)) for each in self.variables}
        alike = [each for each, (key, _) in lexicon.symbols.items() if (key, len(each.sort.takes)) in own]
        assumed = (each for each in self.scope.about(alike) if each.is_sure and each.standing is Standing.ASSUMED)
        return next((each for each in assumed if each not in used and not self.is_idle(each)), None)

    @cached_property
    def name_in_two_senses(self) -> Term | None:
        """A name to which a counterexample could give two values."""
        return grounds.in_two_senses(self.whole, self.scope)

    def is_idle(self, known: Known) -> bool:
        """It repeats another, is about other members of a family, or only bounds other things by one of its numbers."""
        term, posed = known.term, self.whole.claim.free | free_in(self.whole.hypotheses)
        is_aside = [each.sort for each in term.free & self.variables] == [REAL] and len(term.free) > 1
        return is_aside or term.free <= posed or (term.free <= self.variables and term.op != "ForAll")

    @cached_property
    def induction(self) -> Known | None:
        return left_unrolled(self.whole, self.claim) if self.claim.op in RELATIONS else None

    @cached_property
    def open_case(self) -> Known | None:
        """A case that may or may not still be meant."""
        return next((each for each in self.scope.about(self.variables) if each.doubt == LINGERING), None)

    @cached_property
    def redefinition(self) -> int | None:
        """The line of a later formula for a name that only one side has, if it does not follow from the definition."""
        lonely = free_in(one_sided(self.claim))
        for use in self.plain.uses:
            if use.known.premise.defines and not lonely.isdisjoint(sides(use.known.instance)[0].free):
                for step in self.scope.later_formulas(use.known):
                    if self.oracle.verdict_of(step.number) is Verdict.NEEDS_CONTEXT:
                        return step.link.place.line
        return None

    @cached_property
    def opaque(self) -> list[str]:
        """The notation in it whose meaning was not read. What only one side has comes first."""
        lonely = free_in(one_sided(self.claim))
        spellings, free = ChainMap(dict(self.step.opaque), self.scope.lexicon.opaque), self.plain.spelt_out.free
        found = [
            each for each in self.variables if each in spellings and (each in free or each.name not in _WORKED_OUT)
        ]
        found = [each for each in found if each not in self.plain.explained]
        found = found or [each for each in self.claim.free if each in spellings and any(map(is_unworked, free))]
        return [spellings[each] for each in sorted(found, key=lambda each: (each not in lonely, each.rank))]

    @cached_property
    def is_named(self) -> bool:
        """Whether the text has just said what every symbol is, if in words that were not all understood."""
        return not (self.opaque or self.step.is_alone) and grounds.are_introduced(
            self.variables - self.plain.explained, self.plain, self.scope
        )

    @cached_property
    def is_introduced(self) -> bool:
        return not self.gaps and self.is_named

    @cached_property
    def constraints(self) -> list[Known]:
        """The earlier statements that may be why it holds, unless they are wrong or follow from the hypotheses."""
        stated = grounds.constraining(self.plain.spelt_out, self.claim, self.scope, self.is_introduced)
        return [each for each in stated if not self.is_wrong(each) and set(self.verdicts(each)) != {Verdict.PROVED}]

    @cached_property
    def whole(self) -> Problem:
        """With all that the note says of its symbols."""
        return self.with_all(self.rounding.possibly if self.rounding else self.claim)

    def with_all(self, claim: Term) -> Problem:
        linking = Linking.IN_FULL if self.is_introduced or self.is_complete else Linking.APART
        builder = ProblemBuilder(self.scope, linking, is_widened=True)
        return self.with_cautions(builder.assumed(claim, doubtful=True, stated=self.constraints))

    def with_cautions(self, problem: Problem) -> Problem:
        if self.step.advice("alone"):
            return problem
        usual = [
            term
            for each in (problem.claim, problem.spelt_out)
            for term in cautions(each, self.scope, self.is_introduced)
        ]
        known = {name for name, value in problem.values.items() if not value.free}
        usual = [term for term in usual if not term.free <= known]
        if not self.is_introduced:
            usual += grounds.nonempty_ranges(problem.claim)
        return replace(problem, conventions=(*problem.conventions, *usual))

    @cached_property
    def is_closed(self) -> bool:
        """The second of the grounds for an alarm. Its definitions must be near: words may have changed older ones."""
        defined = (*self.plain.uses, *(self.plain.hypotheses[eq(*pair)] for pair in self.plain.values.items()))
        is_fresh = all(self.scope.is_near(use.known.premise.position) for use in defined)
        is_plain = is_fresh and not (self.gaps or self.opaque or self.step.is_alone)
        if is_plain and is_bare_rate(self.plain.spelt_out, self.scope):
            return True
        return is_plain and grounds.is_closed(
            self.plain, self.step, [each.instance for each in self.constraints if each in self.scope.above]
        )

    @cached_property
    def may_be_slip(self) -> bool:
        """A bound that stands alone may rest on whatever the statement before it does."""
        is_lone_bound = self.claim.op != "eq" and self.step.link.length == 1 and not self.step.arrow
        is_loose = is_lone_bound and not neighbours.restated(self.scope, self.claim) and self.has_loose_ends
        return not is_loose and grounds.may_be_slip(self.plain, self.step, self.scope)

    @cached_property
    def miscopy(self) -> Comparison | None:
        """The comparison that shows a mistake in its rows, as they are written or with the definitions put in."""
        return self._miscopy_as_read or self.miscount

    @cached_property
    def _miscopy_as_read(self) -> Comparison | None:
        return None if self.rounding else neighbours.miscopied(self.scope, self.claim, self.plain.spelt_out)

    @cached_property
    def miscount(self) -> Comparison | None:
        """A mistake that only the sketches of its rows show, as happens where sorts were guessed wrongly."""
        rows = None if self.rounding else neighbours.miscounted(self.scope)
        return rows if rows and not self._miscopy_as_read else None

    @cached_property
    def is_reversed(self) -> bool:
        """The opposite inequality is proved, so a missing fact could at best make the sides equal."""
        claim = self.claim
        if claim.op not in REVERSED or self.step.link.length == 1 or not all(side.args for side in claim.args):
            return False
        if one_sided(claim) or not self.first.outcome.verdict.is_alarm:
            return False
        problem = as_means(self.builder.assumed(Term("le" if claim.op in ("ge", "gt") else "ge", claim.args)))
        opposite = Attempt(problem, self.oracle.ask(problem.question(BRIEF)))
        return opposite.is_proof and all(self.scope.is_near(use.known.premise.position) for use in opposite.uses)

    @cached_property
    def is_self_evident(self) -> bool:
        """Whether the formulas alone show a mistake, so that words which were not understood are no excuse."""
        if self.miscopy or self.is_reversed:
            return True
        if neighbours.is_rearranged(self.scope, self.claim):
            return bool(self.slip)
        is_blamed = neighbours.is_blamed_by_the_next(self.scope)
        return bool(is_blamed and self.slip and self.slip.args[0] is self.failure.problem.claim.args[0])

    @cached_property
    def wrong_row(self) -> Step | None:
        """The link before, if it is an alarm, and a mistake in the row that they share would explain this one too."""
        before, across = self.scope.before, neighbours.across(self.scope, self.claim)
        if self.is_complete or not (before and across and self.oracle.verdict_of(before.number).is_alarm):
            return None
        return None if self.refutation(self.with_all(across)).outcome.verdict.is_alarm else before

    @cached_property
    def failure(self) -> Attempt:
        """Under all that the note says. If that has no model, the failure of the part that was changed."""
        attempt = self.refutation(self.whole)
        if self.miscount and attempt.outcome.verdict is not Verdict.TESTED:
            return self.local_failure(self.miscount) or attempt
        if attempt.outcome.verdict is not Verdict.UNKNOWN or self.rounding:
            return attempt
        return (self.miscopy and self.local_failure(self.miscopy)) or self.sealed_slip() or attempt

    def local_failure(self, rows: Comparison) -> Attempt | None:
        """Under the ranges that are given nearby."""
        assert rows.change
        bare = self.builder.bare(rows.change.claim)
        near = {term: use for term, use in bare.hypotheses.items() if self.scope.is_near(use.known.premise.position)}
        supplied = ((term, use) for term, use in self.whole.hypotheses.items() if is_supplied(use.known))
        near |= {term: use for term, use in supplied if not term.free.isdisjoint(bare.claim.free)}
        part = self.with_cautions(replace(bare, hypotheses=near))
        attempt = self.refutation(part)
        if attempt.outcome.verdict is Verdict.UNKNOWN and Comparison((alone := _with_unknowns(part)).claim).is_mistaken:
            attempt = self.refutation(alone)
        return attempt if attempt.outcome.verdict.is_alarm else None

    def sealed_slip(self) -> Attempt | None:
        """A failure with means and integrals as unknowns. It counts only where a small change around them cures it."""
        attempt = self.refutation(_with_unknowns(self.whole)) if self.may_be_slip else None
        return attempt if attempt and attempt.outcome.verdict.is_alarm and self.mended(attempt.problem) else None

    def mended(self, problem: Problem) -> Term | None:
        as_written = not (problem.uses or parts(self.claim, ("partial",)))
        return self.oracle.mended(problem.question(BRIEF), as_written, self.is_named)

    @property
    def fails(self) -> bool:
        return self.failure.outcome.verdict.is_alarm

    @property
    def contradiction(self) -> Attempt | None:
        """Hypotheses in force that cannot all hold."""
        return self.search.contradiction

    def refutation(self, problem: Problem) -> Attempt:
        effort = FULL if self.is_introduced or self.is_complete else BRIEF
        question = replace(problem.question(effort), prove=False, assume_defined=self.has_value)
        return Attempt(problem, self.oracle.ask(question))

    @cached_property
    def has_value(self) -> bool:
        """False if the claim is undefined, or if no point could be evaluated and a single slip explains why."""
        verdict = self.first.outcome.verdict
        is_spoilt = verdict is Verdict.UNKNOWN and self.miscopy and self.miscopy.has_lost_its_value
        return not (is_spoilt or verdict is Verdict.UNDEFINED)

    @cached_property
    def slip(self) -> Term | None:
        """The claim with one sign, number, power or index changed, if that makes it hold."""
        return self.mended(self.failure.problem) if self.may_be_slip and not self.rounding and self.fails else None

    @cached_property
    def is_accountable(self) -> bool:
        """Whether a counterexample would show a mistake, and not just that context is missing."""
        if grounds.is_bare_bound(self.claim, self.step) or grounds.differs_in_what_is_unread(self.claim):
            return self.is_complete
        if self.is_complete or grounds.mixes_limits(self.plain.spelt_out):
            return self.is_complete or bool(self.miscopy)
        if self.is_introduced and not self.has_loose_ends:
            return True
        if grounds.picks_a_case(self.claim):
            return False
        return self.is_self_evident or (not self.usually_holds and bool(self.is_closed or self.slip))

    @property
    def usually_holds(self) -> bool:
        """An equality that needs no more than positive numbers, symmetric matrices, or `q = 1 - p`."""
        rows = Comparison(self.plain.spelt_out)
        return rows.is_identity or rows.is_complementary

    @property
    def has_loose_ends(self) -> bool:
        """Whether a nearby statement on its symbols needs context too, so that something about them was not read."""
        since = self.scope.here.paragraph - 1
        near = (each for each in self.scope.about(self.variables) if each.premise.position.paragraph >= since)
        return any(Verdict.NEEDS_CONTEXT in self.verdicts(each) for each in near)

    @cached_property
    def other_reading(self) -> str:
        """An ambiguity under whose other reading the step was not seen to fail."""
        kinds, usage = self.step.ambiguities, self.step.usage
        if "bracket" in kinds:
            return "bracket"
        if "call" in kinds and not self.is_introduced and usage and _has_idle_brackets(usage.tree):
            return "call"
        for kind, claim in other_claims(self.step, self.scope.lexicon, self.oracle.is_natural and self.is_introduced):
            verdict = self.refutation(self.with_all(claim)).outcome.verdict
            if verdict is Verdict.TESTED or not (verdict.is_alarm or self.miscopy or self.slip):
                return kind
        return ""

    @cached_property
    def missing_bound(self) -> Term | None:
        """A simple bound under which it is proved: a usual one, or one that compares its numbers."""
        problem = self.plain
        usual = [each for each in cautions(problem.spelt_out, self.scope, False) if each not in problem.conventions]
        outcome = self.oracle.ask(problem.question(2 * GLANCE, usual))
        if outcome.verdict is Verdict.PROVED:
            used = [term for term in usual if term in outcome.used]
            return all_of(*used) if used else None
        return missing_fact(problem.question(BRIEF, usual), self.oracle.ask, usual)

    @cached_property
    def differs_in_numbers(self) -> bool:
        """Whether its sides differ only in plain numbers, so that a bound on those may be all that is missing."""
        in_numbers = all(each.op == "var" and each.sort == REAL for each in one_sided(self.plain.spelt_out))
        return self.claim.op != "eq" and in_numbers and self.first.outcome.verdict.is_alarm

    @cached_property
    def weaker(self) -> str:
        """The inequality that can be shown, where a link of a chain is written `=`.

        Between probabilities or entropies that mostly shows an unread inclusion or independence, so it is not said.
        """
        is_in_chain = self.claim.op == "eq" and self.step.link.length > 1
        if not is_in_chain or self.opaque or one_sided(self.claim) or sort_of(self.claim.args[0]).shape:
            return ""
        if parts(self.plain.spelt_out, ("Prob", "Entropy")):
            return ""
        for op, sign in (("le", "<="), ("ge", ">=")):
            question = replace(self.plain.question(2 * GLANCE), claim=Term(op, self.plain.claim.args))
            if self.plain.claim.op == "eq" and self.oracle.ask(question).verdict is Verdict.PROVED:
                return "" if self.other_reading else sign
        return ""
