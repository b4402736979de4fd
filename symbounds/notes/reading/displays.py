"""Read a display, or a claim in the prose: its chains, what stands beside their rows, and the advice on its links."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace

from symbounds.check.findings import Remark
from symbounds.errors import InputError
from symbounds.notes.prose.clauses import Clause, Mode, clauses
from symbounds.notes.prose.grammar import Statement
from symbounds.notes.prose.properties import Doubt, Subject
from symbounds.notes.prose.sentences import Math, cited_in, means, spoken
from symbounds.notes.prose.subjects import quantified_by
from symbounds.notes.reading.advice import Advice, advised_role, written_in
from symbounds.notes.reading.cases import Cases
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.hypotheses import describe, suppose
from symbounds.notes.reading.links import (
    ANTECEDENT,
    Occasion,
    add_chain,
    links_of,
    parsed,
    reason_beside,
    roles,
    side_links,
)
from symbounds.notes.reading.model import Gap, Kind, Origin, Position, Role, Side, Step
from symbounds.notes.steering.entries import Entry
from symbounds.syntax.latex.lexing.chains import Chain, read_chains
from symbounds.syntax.latex.tree import ALL, Node, conjuncts, free_names
from symbounds.syntax.tokens import Place

_ARROWS = (r"\implies", r"\iff")
_LONGEST_POSED = {Mode.POSE: 1, Mode.GOAL: 2}
"""A chain with more links is a derivation, whatever its sentence asks for."""
_CAVEATS = {"or": 'it is one branch of an "or"', r"\to": "it may be a limit", r"\impliedby": ANTECEDENT}
_PIECEWISE = re.compile(r"\||\\(max|min|sqrt)")


def _may_rest_on_words(step: Step) -> bool:
    """A link that stands alone may, unless it is arithmetic, or rewrites a formula in several names."""
    tree = step.usage.tree if step.usage else None
    if not tree or tree.op != "relation" or step.link.length > 1 or step.arrow:
        return False
    left, right = map(free_names, tree.args)
    is_rewriting = tree.text == "=" and left == right and len(left) > 1 and not _PIECEWISE.search(step.link.source)
    return bool(left | right) and not is_rewriting


class Displays:
    """`read_reason` takes in a clause that stands beside a row."""

    def __init__(self, context: Context, cases: Cases, advice: Advice, read_reason: Callable[[Clause], None]) -> None:
        self.context, self.cases, self.advice, self.read_reason = context, cases, advice, read_reason
        self.last: Side | None = None
        self.above: tuple[int, ...] = ()

    def interrupt(self) -> None:
        self.last, self.above = None, ()

    def read(self, statement: Statement, occasion: Occasion, unread: str = "") -> None:
        """`occasion` is that of the whole formula. Each chain gets its own. `unread` are words that lead to it."""
        chains, speech = read_chains(statement.math.items), occasion.speech
        before = self.above if occasion.template.is_claimed else ()
        for at, chain in enumerate(chains):
            arrow = chain.opening if chain.opening in _ARROWS else ""
            following = chains[at + 1].opening if at + 1 < len(chains) else ""
            is_worked_out = len(chain.signs) > _LONGEST_POSED.get(speech.mode, len(chain.signs))
            is_unclaimed = speech.mode in (Mode.DENY, Mode.GOAL, Mode.POSE) and not is_worked_out
            caveats = (
                _CAVEATS.get(chain.opening) or _CAVEATS.get(following, ""),
                occasion.template.caveat,
                ANTECEDENT if following in _ARROWS and not arrow and len(chain.signs) == 1 else "",
                f'it is qualified by "{speech.hedge}"' if speech.hedge and statement.is_hedged else "",
                "" if statement.is_direct else f'it may only be mentioned, in "{speech.words}"',
                "it may be quoted from another result" if occasion.is_quoted and len(chain.signs) == 1 else "",
                "it may be a condition" if occasion.is_demanded and len(chain.signs) == 1 and not arrow else "",
                "it is not claimed to follow" if is_unclaimed and not arrow else "",
            )
            above = self.above if arrow or (chain.opening == "row" and at) else before
            template = replace(occasion.template, caveat=next(filter(None, caveats), ""), above=above, arrow=arrow)
            own = replace(
                occasion, template=template, bindings=[*statement.bindings], conditions=[*statement.conditions],
                labels=tuple(chain.labels), is_put_forward=occasion.is_put_forward or chain.opening == "s.t.",
                is_antecedent=following in _ARROWS,
            )  # fmt: skip
            start, position = len(self.context.steps), self.context.position()
            self.chain(chain, statement.math, own)
            if unread:
                self._leave_gap(filter(_may_rest_on_words, self.context.steps[start:]), unread, speech.place, position)
        if statement.math.display:
            self.advice.waiting.clear()

    def excuse(self, steps: list[Step], words: str, place: Place) -> None:
        """Words after these steps may say what they rest on. Equalities that rewrite a formula need no such thing."""
        open_ones = (each for each in steps if each.link.sign.text != "=" or _may_rest_on_words(each))
        self._leave_gap(open_ones, words, place, steps[0].position)

    def _leave_gap(self, steps: Iterable[Step], words: str, place: Place, position: Position) -> None:
        if numbers := tuple(each.number for each in steps):
            note = self.context.regions[0]
            self.context.gaps.append(Gap(Doubt.DESCRIBED, frozenset(), words, place, note, position, numbers))

    def chain(self, chain: Chain, math: Math, occasion: Occasion) -> None:
        context = self.context
        reasons = self.beside(chain, math, occasion)
        links = [parsed(link) for link in links_of(chain, math, context, self.last if math.display else None)]
        self.last = Side(chain.sides[-1], math) if math.display else self.last
        if not links:
            return
        theorem = context.innermost(Kind.THEOREM, Kind.PROOF)
        is_claim = theorem and theorem.kind is Kind.THEOREM and not occasion.speech.mode.assumes
        labels = (*chain.labels, *(theorem.names if theorem and is_claim else ()))
        advice = self.advice.on([each.link for each in links], labels)
        found = [
            Role.ELIDED if at in chain.skipped else role for at, role in enumerate(roles(links, occasion, context))
        ]
        found = [advised_role(role, entries) for role, entries in zip(found, advice, strict=True)]
        with self.cases.local():
            if found[0] not in (Role.DEFINITION, Role.ASSUMPTION):
                self.take_as_hypotheses(occasion)
            for clause in reasons:
                self.read_reason(clause)
            aside = Occasion(
                replace(occasion.speech, mode=Mode.REASON),
                replace(occasion.template, above=(), arrow="", is_claimed=True),
            )
            for link in side_links(chain, math, context):
                add_chain([parsed(link)], [Role.DEFINITION if link.sign.text == "=:" else Role.STEP], aside, context)
            templates = [self.advised(occasion.template, entries, aside) for entries in advice]
            templates = [replace(template, reason=reason_beside(chain, at)) for at, template in enumerate(templates)]
            self.above = tuple(step.number for step in add_chain(links, found, occasion, context, templates))

    def advised(self, template: Step, entries: tuple[Entry, ...], aside: Occasion) -> Step:
        """With its intermediate steps taken in before it, and cited by it."""
        template = replace(template, entries=entries)
        for entry in template.advice("via", "restate"):
            try:
                links = written_in(entry, self.context)
            except InputError as error:
                self.context.remarks.append(Remark(entry.place, "bad-reading", error.message))
                continue
            if entry.command == "restate" and isinstance(links[0].tree, Node):
                template = replace(template, restatement=self.context.usage(links[0].tree))
            elif entry.command == "via":
                label, helps = f"via!{len(self.context.steps)}", tuple(template.advice("uses"))
                step = replace(
                    aside.template,
                    is_intermediate=True,
                    entries=helps,
                    cites=template.cites,
                    caveat="it is not the author's",
                )
                add_chain(links, [Role.STEP] * len(links), replace(aside, template=step, labels=(label,)), self.context)
                template = replace(template, cites=(*template.cites, label))
        return template

    def beside(self, chain: Chain, math: Math, occasion: Occasion) -> list[Clause]:
        """Take the conditions from what stands beside a chain's rows. The clauses that are left are its reasons."""
        reasons: list[Clause] = []
        for items in chain.asides.values():
            words = spoken(items, math)
            occasion.template = replace(occasion.template, cites=occasion.template.cites + cited_in(words))
            is_remark = len(chain.signs) > 1 and items[0].is_group("( )") and not any(means(w, "each") for w in words)
            for clause in clauses(words, Mode.REASON if is_remark else Mode.CASE):
                if clause.mode is not Mode.CASE or not self.take_conditions(clause, occasion):
                    is_uncued = clause.mode is Mode.CASE and not clause.cue
                    reasons.append(replace(clause, mode=Mode.REASON) if is_uncued else clause)
        return reasons

    def take_conditions(self, clause: Clause, occasion: Occasion) -> bool:
        """False if the clause has words that make it more than conditions."""
        if not all(isinstance(word, Math) or means(word, "each", "comma", "and", "plain") for word in clause.words):
            return False
        try:
            trees = [self.context.parse(word.items) for word in clause.words if isinstance(word, Math)]
        except InputError:
            return False
        for tree in trees:
            is_range = any(means(word, "each") for word in clause.words) or any(
                part.text == r"\in" for part in conjuncts(tree)
            )
            if is_range and (bindings := quantified_by(tree)):
                occasion.bindings += bindings
            elif tree.op in ("relation", "and"):
                occasion.conditions.append(tree)
        return True

    def take_as_hypotheses(self, occasion: Occasion) -> None:
        """What would be a quantifier or a condition of a hypothesis is a hypothesis of a step."""
        context, bindings = self.context, occasion.bindings
        if not (bindings or occasion.conditions):
            return
        region = self.cases.open({variable.key for variable, _ in bindings})
        speech = replace(occasion.speech, mode=Mode.CASE, hedge="", region=region)
        describe(
            context, [Subject(name, said={} if over == ALL else {"within": (over,)}) for name, over in bindings], speech
        )
        for variable, _ in bindings:
            context.set_name(variable.key, replace(context.name(variable.key), origin=Origin.ARBITRARY))
        for condition in occasion.conditions:
            suppose(context, condition, speech)
        self.cases.generalise([] if occasion.conditions else bindings)
        occasion.bindings, occasion.conditions = [], []
