"""Read sentences: their clauses open cases, introduce symbols, and state hypotheses and steps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from symbounds.errors import InputError
from symbounds.notes.prose.clauses import Clause, Mode, clauses
from symbounds.notes.prose.grammar import Quantifier, Said, Statement, bind, read_clause
from symbounds.notes.prose.properties import SORTS, Doubt, Subject
from symbounds.notes.prose.sentences import Math, Sentence, Word, means, spoken
from symbounds.notes.prose.subjects import quantified_by
from symbounds.notes.prose.words import Phrase
from symbounds.notes.reading.cases import Cases
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.hypotheses import (
    FOREIGN,
    Speech,
    assume,
    define,
    definiendum,
    describe,
    supposition,
)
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
from symbounds.notes.reading.model import Kind, Link, Origin, Region, Role, Side, Standing, Step
from symbounds.syntax.latex.grammar.habits import Declaration, Setting
from symbounds.syntax.latex.grammar.names import is_capital
from symbounds.syntax.latex.grammar.parse import parse
from symbounds.syntax.latex.lexing.chains import Chain, read_chains
from symbounds.syntax.latex.lexing.spelling import LINKS
from symbounds.syntax.latex.meaning.symbols import DIMENSION
from symbounds.syntax.latex.tree import ALL, NOTHING, Items, Node, conjuncts, free_names, free_symbols
from symbounds.syntax.tokens import Place

_QUOTED_WORDS = 14
_COUNTS = frozenset("KLNT")
_CAVEATS = {
    r"\to": "it may be a limit",
    "or": 'it is one branch of an "or"',
    r"\impliedby": ANTECEDENT,
}


@dataclass
class _Circumstances:
    """What holds of a whole sentence."""

    place: Place
    cites: tuple[str, ...] = ()
    caveat: str = ""
    is_foreign: bool = False
    has_matrices: bool = False
    is_definition: bool = False
    is_everywhere: bool = False
    lasting: Region | None = None
    quantifiers: list[Quantifier] = field(default_factory=list)


class Discourse:
    """`lasting` is the region that hypotheses go to, if it is not the innermost. `skips` wait for the next display."""

    def __init__(self, context: Context) -> None:
        self.context, self.cases = context, Cases(context)
        self.lasting: Region | None = None
        self.skips: list[Place] = []
        self.subjects: list[Subject] = []
        self.last: Side | None = None
        self.above: tuple[int, ...] = ()
        self.now = _Circumstances(Place())

    def interrupt(self) -> None:
        """Nothing goes on across a heading, or the border of an environment."""
        self.subjects, self.last, self.above = [], None, ()

    def has_case(self, region: Region) -> bool:
        return self.cases.was_opened_in(region)

    def sentence(self, sentence: Sentence, found: Sequence[Clause], is_definition: bool = False) -> None:
        phrases = [word for word in sentence.words if isinstance(word, Phrase)]
        meanings, names = {word.meaning for word in phrases}, {word.name for word in phrases}
        inline = " ".join(word.text for word in sentence.words if isinstance(word, Math) and not word.display)
        self.now = _Circumstances(
            sentence.place,
            cites=tuple(word.name for word in phrases if word.meaning == "cites"),
            caveat="it leads to a contradiction" if "absurd" in meanings else "",
            is_foreign="complex" in names or bool(FOREIGN.search(inline)),
            has_matrices="matrix" in names,
            is_definition=is_definition,
            lasting=self.context.regions[0] if "lasting" in meanings else self.lasting,
        )
        self.context.euclidean &= "norms" not in names
        self.context.flipped |= {"log"} if "logarithm" in names else set()
        if "absurd" in meanings:
            self.cases.reach_contradiction()
        self.cases.begin_sentence(sentence)
        for clause in found:
            self.clause(clause)
        self.cases.end_sentence(is_definition or any(clause.mode is Mode.POSE for clause in found))

    def directive(self, sentence: Sentence, is_everywhere: bool) -> None:
        """Raises InputError unless all of it is understood."""
        context, known = self.context, len(self.context.gaps)
        self.now = _Circumstances(sentence.place, is_everywhere=is_everywhere)
        self.now.lasting = context.regions[0] if is_everywhere else context.home
        for clause in clauses(sentence.words):
            self.clause(clause)
        if any(gap.doubt is not Doubt.STRICT for gap in context.gaps[known:]):
            raise InputError(f'"{_quoted(sentence.words[1:])}" was not understood')

    def parse(self, items: Items) -> Node:
        return parse(items, self.context.setting(Math(items, (), Place())))

    def clause(self, clause: Clause) -> None:
        context, now, mode = self.context, self.now, clause.mode
        said = read_clause(clause, self.parse, self.subjects)
        region = now.lasting
        if mode is Mode.CASE:
            region = self.cases.open(_keys(said))
        elif mode is Mode.ASSUME and not region:
            region = supposition(context)
        place = next((word.place for word in clause.words if isinstance(word, Math)), now.place)
        speech = Speech(mode, place, _quoted(clause.words, clause.cue), region, said.hedge, now.is_everywhere)
        for quantifier in said.quantifiers:
            self.quantify(quantifier, said, speech)
        if mode.assumes:
            for quantifier in now.quantifiers:
                bind(quantifier, [*(each for group in said.groups for each in group), *said.statements])
        for group in said.groups:
            describe(context, group, speech, Origin.PARTICULAR if mode is Mode.INTRODUCE else None)
        self.subjects = next((group for group in said.groups if any(each.anew for each in group)), self.subjects)
        self.leftovers(said, speech)
        for attached in clause.attached:
            self.clause(attached)
        for statement in said.statements:
            self.statement(statement, speech, clause)

    def quantify(self, quantifier: Quantifier, said: Said, speech: Speech) -> None:
        """In a hypothesis it binds what follows. Before a claim, it introduces its variables."""
        if speech.mode.assumes and quantifier.kind != "some":
            statements = [*said.statements, *(each for group in said.groups for each in group)]
            if bind(quantifier, statements) or not statements:
                self.now.quantifiers.append(quantifier)
                return
        is_chosen = quantifier.kind == "some" and not speech.mode.assumes and speech.mode is not Mode.NARRATE
        origin = Origin.CHOSEN if is_chosen else Origin.PARTICULAR if quantifier.kind == "some" else Origin.ARBITRARY
        self.introduce(quantifier, origin, speech)
        self.now.quantifiers += [quantifier] if origin is Origin.ARBITRARY else []
        if quantifier.kind == "some" and not speech.mode.assumes:
            self.now.caveat = self.now.caveat or "it is only claimed for some values"

    def introduce(self, quantifier: Quantifier, origin: Origin, speech: Speech) -> None:
        context, is_range = self.context, quantifier.kind == "for"
        if speech.mode in (Mode.POSE, Mode.DENY, Mode.REMARK) or (
            is_range and not any(each.ranged for each in quantifier.subjects)
        ):
            return
        region = self.cases.open({each.member.key for each in quantifier.subjects}) if is_range else None
        speech = replace(speech, mode=Mode.CASE if is_range else Mode.INTRODUCE, region=region, hedge="")
        describe(context, quantifier.subjects, speech, None if is_range else origin)
        for condition in quantifier.conditions:
            self.hypothesis(condition, speech)
        if origin is Origin.ARBITRARY and not quantifier.conditions:
            self.cases.generalise(quantifier.bindings)

    def hypothesis(self, tree: Node, speech: Speech) -> None:
        if tree is NOTHING:
            self.context.doubt(Doubt.RESTRICTED, (), speech.words, speech.place, speech.region)
        else:
            assume(self.context, tree, speech)

    def leftovers(self, said: Said, speech: Speech) -> None:
        """Words with no subject may concern any symbol nearby. A property that is in force already says nothing new."""
        context = self.context
        loose = said.loose - SORTS - {"logarithm", "positive", "convex", "smooth", "lipschitz", "strongly_convex"}
        known = (
            {part.text for each in context.in_force(Standing.ASSUMED) for part in each.usage.tree.walk()}
            if loose
            else set()
        )
        doubt = Doubt.RESTRICTED if loose - known else said.doubt
        if doubt is Doubt.DESCRIBED and (not speech.mode.assumes or speech.mode is Mode.WHERE):
            return
        is_hypothesis = speech.mode.assumes and (context.home.kind is Kind.THEOREM or speech.region)
        context.doubt(
            doubt, (), speech.words, speech.place, speech.region if is_hypothesis else context.remark_region()
        )

    def statement(self, statement: Statement, speech: Speech, clause: Clause) -> None:
        math, mode = statement.math, speech.mode
        if self.now.has_matrices:
            self.declare_matrices(math)
        signs = [item.text for item in math.items if item.is_sign(*LINKS)]
        is_chain = (
            len(signs) > 1 and ("=" in signs or len(signs) > 2) and not any(item.is_sign(",") for item in math.items)
        )
        is_stated = mode is Mode.NARRATE and self.context.home.kind is Kind.THEOREM and not self.now.is_definition
        is_claim = (mode in (Mode.CLAIM, Mode.REASON) or is_stated) and not _is_value(statement, is_stated)
        if signs and (math.display or is_chain or is_claim):
            self.display(statement, speech, clause)
        else:
            self.inline(statement, replace(speech, place=math.place))

    def declare_matrices(self, math: Math) -> None:
        """In a sentence that speaks of matrices, the capitals that nothing else explains are they."""
        for at, item in enumerate(math.items):
            for part in item.walk():
                is_plain = part.op == "name" and is_capital(part.text) and part.text not in (*_COUNTS, "E", "P")
                is_applied = part is item and math.items[at + 1 : at + 2] and math.items[at + 1].op == "_"
                name = self.context.name(part.text)
                if is_plain and not is_applied and name.declared == Declaration() and not name.is_ranged:
                    self.context.set_name(
                        part.text, replace(name, declared=Declaration(shape=(DIMENSION,) * 2), paragraph=-1)
                    )

    def inline(self, statement: Statement, speech: Speech) -> None:
        """A statement in the prose that is no step."""
        context, tree, mode = self.context, statement.tree, speech.mode
        if mode in (Mode.GOAL, Mode.DENY, Mode.REMARK):
            return
        if tree is None or speech.hedge or NOTHING in statement.conditions:
            names = {part.text for item in statement.math.items for part in item.walk() if part.op == "name"}
            keys = {name + "_" * marks for name in names for marks in range(3)}
            region = speech.region if mode.assumes else context.remark_region()
            context.doubt(
                Doubt.RESTRICTED, keys, statement.math.text if tree is None else speech.words, speech.place, region
            )
            return
        for part in conjuncts(tree):
            head = definiendum(part)
            key = head and (head.args[0] if head.op == "call" else head).key
            is_value = bool(head) and not free_names(part.args[-1]) and not statement.follows_copula
            is_narrated = (
                mode is Mode.NARRATE
                and key
                and not is_value
                and (statement.conditions or not context.name(key).is_defined)
            )
            if head and (part.text == ":=" or is_narrated or (mode.assumes and mode is not Mode.CASE)):
                define(context, part, speech, statement.bindings, statement.conditions)
            elif mode.assumes:
                assume(context, part, speech, statement.bindings, statement.conditions)
            elif part.op == "relation" and (mode is not Mode.POSE or part.text == "="):
                assume(context, part, replace(speech, mode=Mode.REMARK), statement.bindings, statement.conditions)
                if key in ("e", "pi"):
                    context.set_name(key, replace(context.name(key), declared=Declaration(shape=())))

    def display(self, statement: Statement, speech: Speech, clause: Clause) -> None:
        math, chains = statement.math, read_chains(statement.math.items)
        above: tuple[int, ...] = self.above if speech.mode in (Mode.CLAIM, Mode.REASON) else ()
        for at, chain in enumerate(chains):
            opening = chain.opening if chain.opening in (r"\implies", r"\iff") else ""
            following = chains[at + 1].opening if at + 1 < len(chains) else ""
            caveat = _CAVEATS.get(chain.opening) or _CAVEATS.get(following) or self.now.caveat
            if following in (r"\implies", r"\iff") and not opening and len(chain.signs) == 1:
                caveat = caveat or ANTECEDENT
            if (speech.hedge and statement.is_hedged) or not statement.is_direct:
                caveat = caveat or f'it is qualified by "{speech.hedge or speech.words}"'
            if speech.mode in (Mode.DENY, Mode.GOAL, Mode.POSE) and not opening:
                caveat = caveat or "it is not claimed to follow"
            model = self.model(math, speech, caveat)
            model = replace(
                model, above=self.above if opening or chain.opening == "row" and at else above, arrow=opening
            )
            is_put_forward = clause.cue == "consider" or self.now.is_definition or chain.opening == "s.t."
            occasion = Occasion(
                speech, model, [*statement.bindings], [*statement.conditions], tuple(chain.labels), is_put_forward
            )
            self.chain(chain, math, occasion)
        self.skips = [] if math.display else self.skips

    def model(self, math: Math, speech: Speech, caveat: str) -> Step:
        nowhere, theorem = Side((), math), self.context.innermost(Kind.THEOREM, Kind.PROOF)
        return Step(
            0, Link(nowhere, NOTHING, nowhere, Setting()), Role.STEP, self.context.position(), caveat=caveat,
            is_foreign=self.now.is_foreign, is_claimed=speech.mode in (Mode.CLAIM, Mode.REASON), cites=self.now.cites,
            theorem=theorem.title if theorem else "",
        )  # fmt: skip

    def chain(self, chain: Chain, math: Math, occasion: Occasion) -> None:
        context = self.context
        reasons = self.beside(chain, math, occasion)
        links = links_of(chain, math, context, self.last if math.display else None)
        self.last = Side(chain.sides[-1], math) if math.display else self.last
        if not links:
            return
        trees = [parsed(link) for link in links]
        found = roles(trees, occasion, context)
        found = [Role.ELIDED if at in chain.skipped else role for at, role in enumerate(found)]
        found = [Role.SKIPPED if self.is_skipped(link) else role for link, role in zip(links, found, strict=True)]
        with self.cases.local():
            if found[0] not in (Role.DEFINITION, Role.ASSUMPTION):
                self.suppose(occasion)
            for clause in reasons:
                self.clause(clause)
            for link in side_links(chain, math, context):
                role = Role.DEFINITION if link.sign.text == "=:" else Role.STEP
                claim = replace(occasion.model, above=(), arrow="", is_claimed=True)
                add_chain([parsed(link)], [role], Occasion(replace(occasion.speech, mode=Mode.REASON), claim), context)
            steps = add_chain(trees, found, occasion, context)
        for at, step in enumerate(steps):
            context.steps[step.number] = replace(step, reason=reason_beside(chain, at))
        self.above = tuple(step.number for step in steps)

    def beside(self, chain: Chain, math: Math, occasion: Occasion) -> list[Clause]:
        """Take the conditions from what stands beside a chain's rows. The clauses that are left are its reasons."""
        reasons: list[Clause] = []
        for items in chain.asides.values():
            words = spoken(items, math)
            cited = tuple(word.name for word in words if isinstance(word, Phrase) and word.meaning == "cites")
            occasion.model = replace(occasion.model, cites=occasion.model.cites + cited)
            is_remark = (
                len(chain.signs) > 1
                and len(words) > 0
                and not means(words[0], "each", "cue")
                and "(" in str(items[0].text)
            )
            for clause in clauses(words, Mode.REASON if is_remark else Mode.CASE):
                if clause.mode is not Mode.CASE or not self.take_conditions(clause, occasion):
                    reasons.append(replace(clause, mode=Mode.REASON) if clause.mode is Mode.CASE else clause)
        return reasons

    def take_conditions(self, clause: Clause, occasion: Occasion) -> bool:
        """False if the clause has words that make it more than conditions."""
        if not all(isinstance(word, Math) or means(word, "each", "comma", "and", "plain") for word in clause.words):
            return False
        for word in clause.words:
            if isinstance(word, Math):
                try:
                    tree = self.parse(word.items)
                except InputError:
                    return False
                is_quantified = any(means(each, "each") for each in clause.words) or any(
                    part.text == r"\in" for part in conjuncts(tree)
                )
                if is_quantified and (bindings := quantified_by(tree)):
                    occasion.bindings += bindings
                elif tree.op in ("relation", "and"):
                    occasion.conditions.append(tree)
        return True

    def suppose(self, occasion: Occasion) -> None:
        """What is a quantifier or a condition of a hypothesis, is a hypothesis of a step."""
        if not (occasion.bindings or occasion.conditions):
            return
        speech = replace(occasion.speech, mode=Mode.CASE, hedge="", region=None)
        speech = replace(speech, region=self.cases.open({variable.key for variable, _ in occasion.bindings}))
        subjects = [
            Subject(name, said={} if domain == ALL else {"within": (domain,)}) for name, domain in occasion.bindings
        ]
        describe(self.context, subjects, speech)
        for subject in subjects:
            name = self.context.name(subject.member.key)
            self.context.set_name(subject.member.key, replace(name, origin=Origin.ARBITRARY))
        for condition in occasion.conditions:
            self.hypothesis(condition, speech)
        self.cases.generalise([] if occasion.conditions else occasion.bindings)
        occasion.bindings, occasion.conditions = [], []

    def is_skipped(self, link: Link) -> bool:
        """A comment before a display skips all of it; one inside skips the link of its own line."""
        display = link.right.math.place
        inside = [place.line for place in self.skips if place.cell == display.cell and place.line > display.line]
        return link.right.math.display and (len(inside) < len(self.skips) or link.place.line in inside)


def _is_value(statement: Statement, is_stated: bool) -> bool:
    """A value that is mentioned, as in "the curve at x = 0", or a name that a theorem's narration brings in."""
    tree = statement.tree
    if tree is None or tree.op != "relation" or tree.text != "=":
        return (
            tree is not None
            and not statement.is_direct
            and all(part.op == "relation" and part.args[0].op == "symbol" for part in conjuncts(tree))
        )
    return definiendum(tree) is not None and (is_stated or not statement.is_direct)


def _keys(said: Said) -> set[str]:
    trees = [statement.tree for statement in said.statements if statement.tree]
    return {found.key for tree in trees for found in free_symbols(tree)} | {
        subject.member.key for group in said.groups for subject in group
    }


def _quoted(words: Sequence[Word], cue: str = "") -> str:
    """Near enough to what was written to be found again."""
    texts = [cue, *(word.text for word in words if not (isinstance(word, Math) and word.display))]
    shown = [text for text in texts if text and text != "."]
    return " ".join(shown[:_QUOTED_WORDS]).replace(" ,", ",").strip(" ,:") + " ..." * (len(shown) > _QUOTED_WORDS)
