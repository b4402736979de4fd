"""The premises and the gaps that reach a step, and on what terms.

A premise is in force while its region is open and its names keep their meaning. After that, a definition from
elsewhere may still be meant, which is a doubt; and a lemma or a case holds under the hypotheses of its region.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from symbounds.caching import cached_property
from symbounds.notes.judging.premises.fitting import Fitting
from symbounds.notes.judging.premises.quantities import sides
from symbounds.notes.prose.properties import Doubt
from symbounds.notes.reading.model import (
    Gap,
    Kind,
    Name,
    Origin,
    Position,
    Premise,
    Reading,
    Region,
    Role,
    Standing,
    Step,
)
from symbounds.notes.steering.entries import HYPOTHESES, Entry, Refusal
from symbounds.notes.steering.formulas import formulas_in, letters_of
from symbounds.terms import Term, substitute

_NEAREST = 40
"""How many of the premises about one variable are looked at."""
_LATEST_STEPS = 120
_BETWEEN = 8
"""How many steps of the prose may stand between two displays of one chain."""
_LOCAL = (Kind.PARAGRAPH, Kind.SUPPOSITION, Kind.CASE)
_PRIVATE = (Kind.PROOF, Kind.EXAMPLE)
_TAKEN = (Standing.ASSUMED, Standing.DEFINED)
UNQUOTED = "which quotes no words of the note that state it"


@dataclass(frozen=True, eq=False)
class Known:
    """A premise as a step may use it. `guards` must be shown first, and `general` may stand for anything."""

    premise: Premise
    term: Term
    instance: Term
    doubt: str = ""
    guards: tuple[Term, ...] = ()
    general: frozenset[Term] = frozenset()
    is_cited: bool = False

    @property
    def standing(self) -> Standing:
        return self.premise.standing

    @property
    def name(self) -> str:
        """As a report names it."""
        entry = self.premise.entry
        noun = "step" if self.premise.steps else self.standing.value
        return str(entry) if entry else f"the {noun} at line {self.premise.place.line}"

    @property
    def is_sure(self) -> bool:
        """Whether it can be relied on without a proof."""
        return self.standing is not Standing.STATED and not self.doubt and not self.guards


class Index:
    """The premises and gaps of a reading, by what they speak of."""

    def __init__(self, reading: Reading) -> None:
        self.reading, self.fitting = reading, Fitting(reading)
        self.about: dict[Term, list[Premise]] = defaultdict(list)
        self.named: dict[str, list[Premise]] = defaultdict(list)
        self.inside: dict[Region, list[Premise]] = defaultdict(list)
        self.of_step: dict[int, list[Premise]] = defaultdict(list)
        self.gaps: dict[str, list[Gap]] = defaultdict(list)
        for premise in reading.premises:
            is_claim = premise.steps and not is_in_proof(premise.position)
            theorems = [region for region in premise.position.within if region.names and is_claim]
            for name in (*premise.labels, *(name for region in theorems for name in region.names)):
                self.named[name].append(premise)
            for variable in premise.term.free if premise.term else ():
                self.about[variable].append(premise)
            for number in premise.steps[-1:]:
                self.of_step[number].append(premise)
            self.inside[premise.region].append(premise)
        circular = (each.entry for each in reading.remarks if isinstance(each, Refusal) and each.is_circular)
        self.repeated = {entry: _written_like(entry, reading.steps) for entry in circular if entry}
        """For each hypothesis that was refused as a step of the note, the steps that it may be."""
        for gap in reading.gaps:
            for key in gap.keys or [""]:
                self.gaps[key].append(gap)


class Scope:
    def __init__(self, index: Index, step: Step) -> None:
        self.index, self.step, self.here = index, step, step.position
        self.lexicon = index.reading.lexicon
        self._known: dict[Premise, Known | None] = {}
        names = [name for name in step.cites if name.startswith("via!") or not step.advice("alone")]
        self._cited = {premise for name in names for premise in index.named.get(name, ())}
        self._cited |= {premise for entry in step.advice("uses") for premise in self.named_by(entry)}
        self._cited |= {premise for entry in index.repeated for premise in self._repeated_by(entry)}
        self._dropped = [each.target for each in step.advice("drop") if each.target]
        self._about: dict[Term, list[Known]] = {}

    def name_of(self, variable: Term) -> Name:
        """What the text has said, up to here, of the name that a variable stands for."""
        return self.here.name(self.lexicon.key(variable))

    def named_by(self, uses: Entry) -> list[Premise]:
        if uses.target:
            return [each for each in self.index.reading.premises if uses.target.holds_line(each.place)]
        return [each for name in (uses.argument, uses.argument.lower()) for each in self.index.named.get(name, ())]

    def _repeated_by(self, entry: Entry) -> list[Premise]:
        """To assume an earlier step is to use it, wherever the entry would have held."""
        steps = self.index.repeated.get(entry, ())
        if self.step in steps:
            return []
        earlier = [each for each in steps if each.position.order < self.here.order]
        if entry.region == "sentence":
            earlier = [each for each in earlier if each.position.paragraph == self.here.paragraph]
        lasting = (each for each in earlier if all(r.kind in _LOCAL for r in each.position.within - self.here.within))
        return [each for step in lasting for each in self.index.of_step.get(step.number, ()) if len(each.steps) == 1]

    def stands_in_for(self, entry: Entry) -> bool:
        """Whether an earlier step does here what a refused hypothesis would have done."""
        return any(map(self.known, self._repeated_by(entry)))

    def about(self, variables: Iterable[Term]) -> list[Known]:
        """Nearest first."""
        found: dict[Known, None] = {}
        for variable in variables:
            if variable not in self._about:
                usable = map(self.known, self._said_of(variable))
                alike = (known for known in usable if known and known not in self._refitted)
                self._about[variable] = list(islice(alike, _NEAREST))
                self._about[variable] += [known for known in self._refitted if variable in known.term.free]
            found |= dict.fromkeys(self._about[variable])
        return sorted(found, key=lambda known: -known.premise.position.order)

    def _said_of(self, variable: Term) -> Iterator[Premise]:
        """Backwards from here. Only the latest steps are looked at, so a long note costs no more for each."""
        steps = 0
        for premise in reversed(self.index.about.get(variable, ())):
            if premise.position.order < self.here.order:
                steps += bool(premise.steps)
                if steps <= _LATEST_STEPS or not premise.steps:
                    yield premise

    @cached_property
    def _refitted(self) -> dict[Known, None]:
        """The hypotheses that have other variables here than where they were stated."""
        usable = map(self.known, self.index.fitting.sorted_otherwise(self.step))
        return dict.fromkeys(known for known in usable if known and known.term is not known.premise.term)

    @cached_property
    def misfits(self) -> list[tuple[Entry, str]]:
        """The entries in force that cannot be read with the sorts of the step, each with the reason."""
        supplied = (each for each in self.index.fitting.sorted_otherwise(self.step) if each.entry and self.known(each))
        tried = {each.entry: self.index.fitting.fitted(each, self.step) for each in supplied}
        return [(entry, why) for entry, why in tried.items() if entry and isinstance(why, str)]

    @cached_property
    def out_of_reach(self) -> list[Entry]:
        """Each `uses` that names nothing which may serve the step."""
        named = {entry: self.named_by(entry) for entry in self.step.advice("uses")}
        return [entry for entry in named if not any(_may_serve(each.position, self.here) for each in named[entry])]

    @cached_property
    def cited(self) -> list[Known]:
        return self._all(self._cited)

    @cached_property
    def above(self) -> list[Known]:
        """What the rows above state."""
        return self._all(premise for number in self.step.above for premise in self.index.of_step.get(number, ()))

    @cached_property
    def before(self) -> Step | None:
        """The link that ends with the row that this one starts with."""
        steps, row = self.index.reading.steps[: self.step.number], self.step.link.left.items
        return next((each for each in steps[:-_BETWEEN:-1] if row and each.link.right.items is row), None)

    @cached_property
    def after(self) -> Step | None:
        steps, row = self.index.reading.steps[self.step.number + 1 :], self.step.link.right.items
        return next((each for each in steps[:_BETWEEN] if row and each.link.left.items is row), None)

    @cached_property
    def theorems(self) -> set[Region]:
        """Those that are being stated or proved."""
        return {region for region in self.here.within if region.kind is Kind.THEOREM}

    def is_near(self, there: Position) -> bool:
        """In this paragraph or the one before, or in the theorem."""
        is_before = there.order < self.here.order and there.paragraph >= self.here.paragraph - 1
        return is_before or not self.theorems.isdisjoint(there.within)

    def _all(self, premises: Iterable[Premise]) -> list[Known]:
        earlier = sorted(
            (each for each in premises if each.position.order < self.here.order), key=lambda each: -each.position.order
        )
        return [known for each in earlier if (known := self.known(each))]

    def known(self, premise: Premise) -> Known | None:
        if premise not in self._known:
            known = None if self._begs_the_question(premise) or self.is_dropped(premise) else self._reach(premise)
            fitted = self.index.fitting.fitted(premise, self.step) if known else premise
            if known and isinstance(fitted, Premise) and fitted is not premise and fitted.term and fitted.instance:
                known = replace(known, term=fitted.term, instance=fitted.instance)
            self._known[premise] = known
        return self._known[premise]

    def is_dropped(self, premise: Premise) -> bool:
        is_unasked = self.step.advice("alone") and not premise.entry and premise not in self._cited
        return bool(is_unasked) or any(target.holds_line(premise.place) for target in self._dropped)

    @cached_property
    def _to_be_proved(self) -> set[Term | None]:
        theorems = [region.proves for region in self.here.within if region.proves]
        stated = [each for region in theorems for each in self.index.reading.premises if region in each.position.within]
        return {each.instance for each in stated if each.standing is Standing.STATED and not is_in_proof(each.position)}

    def _begs_the_question(self, premise: Premise) -> bool:
        """A theorem is no premise in its own proof, wherever else it is stated."""
        is_own = self.step.number in premise.steps
        return is_own or (premise.standing is Standing.STATED and premise.instance in self._to_be_proved)

    def _reach(self, premise: Premise) -> Known | None:
        assert premise.term and premise.instance
        region, link, is_cited = premise.region, self.step.link, premise in self._cited
        renamed = self._renamed(premise.position, [premise.defines] if premise.defines else premise.keys)
        closed = premise.position.within - self.here.within
        plain = Known(premise, premise.term, premise.instance, premise.doubt, is_cited=is_cited)
        if premise.lapse and premise.lapse.reaches(self.here):
            plain = replace(plain, doubt=f"if that is still meant after line {premise.lapse.place.line}")
        if (entry := premise.entry) and entry.command in HYPOTHESES:
            is_own = entry.command == "assume" and entry.target and entry.target.meets(link.place, link.end)
            if is_own or not entry.is_backed:
                plain = replace(plain, doubt=UNQUOTED)
            if not (entry.is_authors and entry.region == "here"):
                renamed = set()
        if premise.steps and not is_cited and self._is_spent(premise, closed):
            return None
        if premise.steps or premise.standing is Standing.CITED:
            is_lemma = is_cited or any(each.kind is Kind.THEOREM for each in closed)
            return self._guarded(plain, closed) if is_lemma or not renamed else None
        if renamed and not is_cited:
            return None
        if region in self.here.within:
            return plain
        is_notation = premise.defines and region.kind not in _LOCAL and _has_symbols(premise)
        if region.kind is Kind.SECTION or is_cited or is_notation:
            return replace(plain, doubt=f"if what {region.kind.value} says is still meant")
        return None

    def _is_spent(self, stated: Premise, closed: frozenset[Region]) -> bool:
        """It belongs to a proof or an example that has ended, or it was never claimed to hold beyond its own place."""
        if any(region.kind in _PRIVATE for region in closed):
            return True
        if not set(stated.steps).isdisjoint(self.step.above):
            return False
        steps, last = self.index.reading.steps, stated.steps[-1]
        is_posed = any(steps[number].role is Role.POSED for number in stated.steps)
        is_old = stated.position.paragraph < self.here.paragraph - 1
        is_equivalent = any(each.arrow == r"\iff" for each in steps[stated.steps[0] : last + 2])
        is_value = not steps[last].link.right.math.display and not any(side.args for side in stated.usage.tree.args)
        is_passed = is_value and stated.usage.tree.text == "=" and self.step.number > last + 2
        return (is_posed and is_old) or is_equivalent or is_passed

    def _renamed(self, there: Position, keys: Iterable[str]) -> set[str]:
        return {key for key in keys if there.name(key).meaning != self.here.name(key).meaning}

    def _guarded(self, plain: Known, closed: frozenset[Region]) -> Known:
        """A statement, under the hypotheses of the regions that have ended since."""
        premise, term, instance = plain.premise, plain.term, plain.instance
        said = [each for region in closed for each in self.index.inside.get(region, ())]
        said = [each for each in said if each.position.order < premise.position.order and each.standing in _TAKEN]
        said = [each for each in said if not self._renamed_between(each, premise)]
        guards: list[Term] = []
        variables = set(term.free)
        for each in [*said[::-1], *said]:
            assert each.term
            subjects = each.term.args[0].free if each.defines else each.term.free
            if each.term not in guards and not variables.isdisjoint(subjects):
                is_defined_here = each.defines and self.here.name(each.defines).is_defined
                if each.defines and each.term.op == "eq" and not is_defined_here and each.region.kind is Kind.THEOREM:
                    value = {each.term.args[0]: each.term.args[1]}
                    term, instance = substitute(term, value), substitute(instance, value)
                elif not each.defines or each.term.op == "eq":
                    guards.append(each.term)
                variables |= each.term.free
        gaps = [gap for key in (*premise.keys, "") for gap in self.index.gaps.get(key, ()) if gap.region in closed]
        unread = any(gap.keys and gap.doubt is Doubt.RESTRICTED for gap in gaps)
        private = next((region for region in closed if region.kind in _PRIVATE and not plain.is_cited), None)
        doubt = "if its hypotheses that were not understood hold" if unread else ""
        doubt = f"if what {private.kind.value} says is still meant" if private else doubt
        is_lemma = any(region.kind is Kind.THEOREM for region in closed) and (plain.is_cited or not gaps)
        outer = {key for key, name in premise.position.names.items() if name == self.here.name(key)}
        outer |= {key for key in premise.keys if is_in_proof(premise.position) and _is_particular(premise, key)}
        general = frozenset(each for each in term.free if is_lemma and self.lexicon.key(each) not in outer)
        return Known(premise, term, instance, doubt or plain.doubt, tuple(guards), general, plain.is_cited)

    def _renamed_between(self, earlier: Premise, later: Premise) -> bool:
        return any(earlier.position.name(key).meaning != later.position.name(key).meaning for key in earlier.keys)

    def gaps(self, keys: Iterable[str]) -> list[Gap]:
        """Those that may concern these names, nearest first."""
        found = [gap for key in (*keys, "") for gap in self.index.gaps.get(key, ()) if self._is_reached_by(gap, key)]
        return sorted(found, key=lambda gap: abs(self.here.order - gap.position.order))

    def _is_reached_by(self, gap: Gap, key: str) -> bool:
        """A gap about a name also reaches back over its paragraph and, if it restricts the name, past its section."""
        here, there = self.here, gap.position
        is_before, is_open = there.order < here.order, gap.region in here.within
        if not key:
            return self.step.number in gap.steps if gap.steps else is_before and is_open
        is_due = is_before or there.paragraph == here.paragraph
        is_lasting = gap.region.kind is Kind.SECTION and gap.doubt is Doubt.RESTRICTED
        return is_due and (is_open or is_lasting or there.order > here.order) and not self._renamed(there, [key])

    def later_formulas(self, definition: Known) -> list[Step]:
        """The lone equations, between a definition and this step, that have the same left side."""
        head, start = sides(definition.instance)[0], definition.premise.position.order
        numbers = {number for name in head.free for each in self.index.about.get(name, ()) for number in each.steps}
        steps = (self.index.reading.steps[number] for number in sorted(numbers))
        lone = (each for each in steps if each.link.length == 1 and start < each.position.order < self.here.order)
        return [each for each in lone if each.claim and each.claim.op == "eq" and each.claim.args[0] is head]

    def elsewhere(self, variable: Term) -> Term | None:
        """The nearest range that the note gives a symbol anywhere, if it gives none here."""
        said = [each for each in self.index.about.get(variable, ()) if each.standing is Standing.ASSUMED and each.term]
        said = [each for each in said if each.term and each.term.free == {variable} and not self.is_dropped(each)]
        recent = range(self.here.paragraph - 2, self.here.paragraph)
        said = [each for each in said if each.region.kind not in _LOCAL or each.position.paragraph in recent]
        nearest = min(said, key=lambda each: abs(each.position.order - self.here.order), default=None)
        return nearest.term if nearest else None


def _written_like(entry: Entry, steps: Sequence[Step]) -> list[Step]:
    """Those from the paragraph of its anchor on that have only its letters."""
    letters = set().union(*map(letters_of, formulas_in(entry.argument)))
    found = [each for each in steps if each.role is Role.STEP and letters_of(each.link.source) <= letters]
    if not entry.anchor or entry.region == "document":
        return found
    start = entry.anchor.start
    before = [each.position.paragraph for each in steps if each.link.place < start]
    return [each for each in found if each.position.paragraph >= max(before, default=0)]


def is_in_proof(position: Position) -> bool:
    return any(region.proves in position.within for region in position.within)


def _is_particular(premise: Premise, key: str) -> bool:
    name = premise.position.name(key)
    return name.is_defined or name.origin in (Origin.PARTICULAR, Origin.CHOSEN)


def _has_symbols(definition: Premise) -> bool:
    return len(definition.keys) > 1 or definition.usage.tree.op == "big"


def _may_serve(there: Position, here: Position) -> bool:
    """What stands before a step may serve it, and so may the proof of the theorem that claims it."""
    is_own_proof = not is_in_proof(here) and any(region.proves in here.within for region in there.within)
    return there.order < here.order or is_own_proof
