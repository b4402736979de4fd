"""Read sentences: their clauses open cases, introduce symbols, and state hypotheses and steps."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from symbounds.errors import InputError
from symbounds.notes.prose.circumstances import is_only_words, leads_in_unread, looks_back, occasion_of
from symbounds.notes.prose.clauses import Clause, Mode, clauses
from symbounds.notes.prose.departures import departures
from symbounds.notes.prose.grammar import OTHER_NORMS, Quantifier, Said, Statement, bind, read_clause
from symbounds.notes.prose.properties import NOTATIONS, SORTS, Doubt, Subject
from symbounds.notes.prose.sentences import Math, Sentence, Word, cited_in, is_display, nodes_in, text_of
from symbounds.notes.prose.subjects import is_in_a_space, is_only_ranged, is_only_sorted
from symbounds.notes.prose.words import Phrase
from symbounds.notes.reading.abbreviations import without_abbreviation
from symbounds.notes.reading.advice import Advice
from symbounds.notes.reading.cases import Cases
from symbounds.notes.reading.context import Context
from symbounds.notes.reading.displays import Displays
from symbounds.notes.reading.hypotheses import (
    FOREIGN,
    Speech,
    assume,
    define,
    definiendum,
    describe,
    is_general,
    possible_keys,
    suppose,
    supposition,
    symbol_of,
)
from symbounds.notes.reading.induction import suppose_the_claim
from symbounds.notes.reading.links import Occasion
from symbounds.notes.reading.model import Departure, Kind, Link, Origin, Region, Role, Side, Standing, Step
from symbounds.notes.steering.entries import Entry
from symbounds.syntax.latex.grammar.habits import Declaration, Setting
from symbounds.syntax.latex.grammar.names import is_capital
from symbounds.syntax.latex.lexing.spelling import LINKS
from symbounds.syntax.latex.tree import NOTHING, Node, conjuncts, free_names, free_symbols, unprimed
from symbounds.syntax.marks import DIMENSION, IDENTITIES
from symbounds.syntax.tokens import Place

_OF_LAWS = frozenset(
    {"iid", "independent", "identical", "gaussian", "standard_gaussian", "unit_variance", "centred", "law"}
)
_OF_NAMES = frozenset({"logarithm", "positive", "convex", "smooth", "lipschitz", "strongly_convex"})
"""With no name beside them, these mostly recall what has been assumed."""
_INDUCTION = ("induction", "inductive", "inductively", "guess")
"""These appeal to a hypothesis that is seldom written out."""
_RESULTS = ("lemma", "theorem", "proposition", "corollary")
_DRAWING = ("then", "hence", "thus", "therefore", "so")
_QUOTED_WORDS = 14
_COUNTS = frozenset("KLNT")


@dataclass
class _Circumstances:
    """What holds of a whole sentence. `unread` quotes words that lead to its claim and were not understood."""

    place: Place
    cites: tuple[str, ...] = ()
    caveat: str = ""
    unread: str = ""
    is_foreign: bool = False
    has_matrices: bool = False
    is_definition: bool = False
    is_quoted: bool = False
    is_demanded: bool = False
    entry: Entry | None = None
    lasting: Region | None = None
    case: Region | None = None
    quantifiers: list[Quantifier] = field(default_factory=list)


class Discourse:
    """`lasting` is the region that hypotheses go to, if it is not the innermost."""

    def __init__(self, context: Context, advice: Advice) -> None:
        self.context, self.cases = context, Cases(context)
        self.displays = Displays(context, self.cases, advice, self.clause)
        self.lasting: Region | None = None
        self.subjects: list[Subject] = []
        self.now = _Circumstances(Place())
        self.latest: list[Step] = []
        """The steps of the last sentence."""
        self.in_words = ""
        """The last sentence, if a "then" after it draws on words that were not read."""

    def interrupt(self) -> None:
        """Nothing goes on across a heading, or the border of an environment."""
        self.subjects, self.latest, self.in_words = [], [], ""
        self.displays.interrupt()

    def sentence(self, sentence: Sentence, found: Sequence[Clause], is_definition: bool = False) -> None:
        phrases = [word for word in sentence.words if isinstance(word, Phrase)]
        meanings, names = {word.meaning for word in phrases}, {word.name for word in phrases}
        inline = " ".join(word.text for word in sentence.words if isinstance(word, Math) and not word.display)
        self.now = _Circumstances(
            sentence.place,
            cites=cited_in(phrases),
            caveat="it leads to a contradiction" if "absurd" in meanings else "",
            unread=self.in_words if found and found[0].cue in _DRAWING else "",
            is_foreign="complex" in names or bool(FOREIGN.search(inline)),
            has_matrices="matrix" in names,
            is_definition=is_definition,
            is_quoted="cites" not in meanings and _names_a_result(phrases),
            is_demanded="demand" in names,
            lasting=self.context.regions[0] if "lasting" in meanings else self.lasting,
        )
        names_the_norm = r"$\|\cdot\|$" in inline and not names.isdisjoint(OTHER_NORMS)
        self.context.euclidean &= not ("norms" in names or names_the_norm)
        if "nats" in names:
            self.context.flipped -= {"log"}
        elif "logarithm" in names:
            self.context.flipped |= {"log"}
        self.context.flipped |= names & {"differential"}
        if "absurd" in meanings:
            self.cases.reach_contradiction()
        self.cases.begin_sentence(sentence)
        if any(word.text in _INDUCTION and word.meaning == "unknown" for word in phrases):
            self.context.doubt(
                Doubt.RESTRICTED, (), _quoted(sentence.words), sentence.place, self.context.remark_region()
            )
        self.now.case = self.cases.entitled_by(sentence)
        conditions = [Clause(Mode.CASE, [word]) for word in sentence.words if isinstance(word, Math)]
        start, region = self.context.position().order, self.now.lasting or self.context.home
        if self.latest and looks_back(sentence.words, found):
            self.displays.excuse(self.latest, _quoted(sentence.words), sentence.place)
        steps = len(self.context.steps)
        for clause in conditions if self.now.case and conditions else found:
            self.clause(clause)
        self.latest = self.context.steps[steps:]
        self.in_words = _quoted(sentence.words) if is_only_words(found) else ""
        self.depart(sentence, region, start)
        suppose_the_claim(self.context, sentence)
        self.cases.end_sentence(is_definition or any(clause.mode is Mode.POSE for clause in found))

    def depart(self, sentence: Sentence, region: Region, start: int) -> None:
        orders = range(start, self.context.position().order)
        self.context.departures += [
            Departure(*each, sentence.place, region, orders) for each in departures(sentence.words)
        ]

    def directive(self, sentence: Sentence, entry: Entry, region: Region) -> None:
        """Raises InputError unless all of it is understood, and then nothing of it is kept."""
        context = self.context
        gaps, premises, names = len(context.gaps), len(context.premises), context.names
        self.now = _Circumstances(sentence.place, entry=entry, lasting=region)
        start = context.position().order
        for clause in clauses(sentence.words):
            self.clause(
                replace(clause, mode=Mode.DEFINE) if entry.command == "define" and clause.cue == "assume" else clause
            )
        is_idle = len(context.premises) == premises and context.names is names
        if is_idle or any(gap.doubt is not Doubt.STRICT for gap in context.gaps[gaps:]):
            del context.gaps[gaps:], context.premises[premises:]
            context.names = names
            raise InputError(f'"{entry.argument}" was not understood')
        self.depart(sentence, region, start)

    def clause(self, clause: Clause) -> None:
        context, now, mode = self.context, self.now, clause.mode
        clause = replace(clause, words=without_abbreviation(clause.words, context))
        said = read_clause(clause, context.parse, self.subjects)
        region = now.lasting
        if mode is Mode.CASE and not now.entry:
            region = now.case or self.cases.open(_keys(said))
        elif mode is Mode.ASSUME and not region:
            region = supposition(context)
        place = next((word.place for word in clause.words if isinstance(word, Math)), now.place)
        speech = Speech(mode, place, _quoted(clause.words, clause.cue), region, said.hedge, now.entry)
        if not now.entry and mode is not Mode.CASE and (occasion := occasion_of(clause.words)):
            speech = replace(speech, doubt=f'if "{occasion.strip(" ,")}" does not limit it')
        for quantifier in said.quantifiers:
            self.quantify(quantifier, said, speech)
        if mode.assumes:
            for quantifier in now.quantifiers:
                bind(quantifier, [*said.subjects, *said.statements])
        for group in said.groups:
            describe(context, group, speech, Origin.PARTICULAR if mode is Mode.INTRODUCE else None)
        self.subjects = next((group for group in said.groups if any(each.anew for each in group)), self.subjects)
        self.leftovers(said, speech)
        if not mode.assumes and leads_in_unread(clause):
            now.unread = speech.words
        for attached in clause.attached:
            self.clause(attached)
        for statement in said.statements:
            self.statement(statement, speech, clause)

    def quantify(self, quantifier: Quantifier, said: Said, speech: Speech) -> None:
        """In a hypothesis it binds what follows. Before a claim, it introduces its variables."""
        if speech.mode.assumes and quantifier.kind != "some":
            statements: list[Subject | Statement] = [*said.statements, *said.subjects]
            if bind(quantifier, statements) or not statements:
                self.now.quantifiers.append(quantifier)
                return
        is_constant = any("fixed" in each.said for each in quantifier.subjects)
        is_claimed = not speech.mode.assumes and (speech.mode is not Mode.NARRATE or is_constant)
        origin = Origin.ARBITRARY
        if quantifier.kind == "some":
            origin = Origin.CHOSEN if is_claimed else Origin.PARTICULAR
        self.introduce(quantifier, origin, speech)
        if origin is Origin.ARBITRARY:
            self.now.quantifiers.append(quantifier)
        if quantifier.kind == "some" and not speech.mode.assumes:
            self.now.caveat = self.now.caveat or "it is only claimed for some values"

    def introduce(self, quantifier: Quantifier, origin: Origin, speech: Speech) -> None:
        context, is_for = self.context, quantifier.kind == "for"
        is_range = is_for and any(each.ranged for each in quantifier.subjects)
        is_typed = is_range and any(map(is_in_a_space, quantifier.subjects))
        is_opening = is_typed and self.are_new(quantifier.subjects) and all(map(is_only_ranged, quantifier.subjects))
        is_range &= bool(quantifier.conditions) or not (is_opening or all(map(is_only_sorted, quantifier.subjects)))
        is_idle = is_for and not is_range and not any(each.said.keys() - {"applied"} for each in quantifier.subjects)
        if is_idle or speech.mode in (Mode.POSE, Mode.DENY, Mode.REMARK):
            return
        region = self.cases.open({each.member.key for each in quantifier.subjects}) if is_range else None
        speech = replace(speech, mode=Mode.CASE if is_range else Mode.INTRODUCE, region=region, hedge="")
        if quantifier.kind == "some":
            for subject in quantifier.subjects:  # "some $a_i$" picks an i.
                for index in (
                    each for each in subject.member.args if is_general(context, each) and not subject.indices
                ):
                    context.set_name(index.key, replace(context.new_meaning(), origin=origin))
        describe(context, quantifier.subjects, speech, None if is_range and not is_typed else origin)
        for condition in quantifier.conditions:
            suppose(context, condition, speech)
        if origin is Origin.ARBITRARY and not quantifier.conditions:
            self.cases.generalise(quantifier.bindings)

    def leftovers(self, said: Said, speech: Speech) -> None:
        """Words with no subject may concern any symbol nearby. A property that is in force already says nothing new."""
        context, mode = self.context, speech.mode
        is_of_all = speech.words.lower().startswith(("all ", "every ")) and mode is not Mode.CLAIM
        loose = said.loose - SORTS - NOTATIONS.keys() - ({"logarithm"} if is_of_all else _OF_NAMES)
        if mode in (Mode.POSE, Mode.GOAL):
            loose.clear()
        elif not mode.assumes:
            loose.discard("chance")
        doubt = said.doubt
        if loose and not loose <= self.assumed_words():
            doubt = Doubt.CHANCE if loose <= _OF_LAWS and said.doubt < Doubt.RESTRICTED else Doubt.RESTRICTED
        if doubt is Doubt.DESCRIBED and (not mode.assumes or mode is Mode.WHERE):
            return
        is_hypothesis = mode.assumes and (context.home.kind is Kind.THEOREM or speech.region)
        is_lasting = is_hypothesis or (is_of_all and loose)  # "All vectors below have positive entries."
        context.doubt(doubt, (), speech.words, speech.place, speech.region if is_lasting else context.remark_region())

    def assumed_words(self) -> set[str]:
        """The properties, among other things, that the hypotheses in force speak of."""
        return {part.text for each in self.context.in_force(Standing.ASSUMED) for part in each.usage.tree.walk()}

    def statement(self, statement: Statement, speech: Speech, clause: Clause) -> None:
        if speech.mode is Mode.NARRATE and not statement.math.display and self.are_new(statement.describes):
            speech = replace(speech, mode=Mode.ASSUME)
        math, mode = statement.math, speech.mode
        if self.now.has_matrices:
            self.declare_matrices(math)
        signs = [item.text for item in math.items if item.is_sign(*LINKS)]
        is_list = any(item.is_sign(",") for item in math.items)
        is_chain = len(signs) > 1 and ("=" in signs or len(signs) > 2) and not is_list
        is_stated = mode is Mode.NARRATE and self.context.home.kind is Kind.THEOREM and not self.now.is_definition
        is_claim = (mode in (Mode.CLAIM, Mode.REASON) or is_stated) and not _is_value(statement, is_stated)
        has_rows = len(signs) > 1 and any(item.is_sign("\\\\") for item in math.items)
        is_checked = math.display or is_chain or is_claim or has_rows or self.displays.advice.is_on(math)
        if signs and is_checked and not self.now.entry:
            occasion = self.occasion(math, speech, clause)
            if _recalls_a_range(statement, clause):
                occasion = replace(occasion, template=replace(occasion.template, caveat="it may recall a hypothesis"))
            self.displays.read(statement, occasion, self.now.unread)
        else:
            self.inline(statement, replace(speech, place=math.place))

    def are_new(self, subjects: Sequence[Subject]) -> bool:
        """Whether the text names them for the first time, so that what they satisfy says what they are."""
        context = self.context
        earlier = [each for each in context.premises if each.steps or each.position.paragraph < context.paragraph]
        keys = {each.member.key for each in subjects}
        is_mentioned = any(keys & each.keys for each in earlier) or any(context.name(key).is_defined for key in keys)
        return bool(subjects) and not is_mentioned

    def declare_matrices(self, math: Math) -> None:
        """In a sentence about matrices, a capital that nothing explains is one, unless it multiplies the identity."""
        lines = (math.items, *(part.args for part in nodes_in(math.items)))
        multiples = {factor for line in lines for factor, following in pairwise(line) if following.text in IDENTITIES}
        for at, item in enumerate(math.items):
            for part in item.walk():
                is_plain = part.op == "name" and is_capital(part.text) and part.text not in (*_COUNTS, "E", "P")
                is_member = part is item and math.items[at + 1 : at + 2] and math.items[at + 1].op == "_"
                name = self.context.name(part.text)
                is_unexplained = name.declared == Declaration() and not name.is_ranged
                if is_plain and is_unexplained and not (is_member or part in multiples):
                    square = Declaration(shape=(DIMENSION, DIMENSION))
                    self.context.set_name(part.text, replace(name, declared=square, paragraph=-1))

    def inline(self, statement: Statement, speech: Speech) -> None:
        """A statement in the prose that is no step."""
        context, tree, mode = self.context, statement.tree, speech.mode
        if mode in (Mode.GOAL, Mode.DENY, Mode.REMARK):
            return
        if tree is None or speech.hedge or NOTHING in statement.conditions:
            keys, words = possible_keys(statement.math.items), statement.math.text if tree is None else speech.words
            region = speech.region if mode.assumes else context.remark_region()
            context.doubt(Doubt.RESTRICTED, keys, words, speech.place, region)
            return
        values: list[Node] = []
        for part in conjuncts(tree):
            head = definiendum(part)
            key = head and symbol_of(head).key
            is_slope = head and head.op == "call" and unprimed(head.args[0]).key != key
            if is_slope and (statement.describes or mode is Mode.ASSUME):
                head = None  # A differential equation.
            is_value = bool(head) and not free_names(part.args[-1]) and not statement.follows_copula
            is_narrated = head and not is_value and self.defines_in_passing(head, statement, mode)
            if head and (part.text == ":=" or is_narrated or (mode.assumes and mode is not Mode.CASE)):
                is_point = is_value if mode is Mode.WHERE else mode is Mode.NARRATE and _equates_names(part)
                is_pointed_at = is_point and not statement.is_direct and not speech.entry
                doubt = "if that value is meant here" if is_pointed_at else ""  # "where f vanishes: the point x = 0"
                define(context, part, speech, statement.bindings, statement.conditions, doubt=doubt)
                values.append(part.args[-1])
            elif mode.assumes or (mode is Mode.NARRATE and part.text == r"\in" and part.args[0] in values):
                assume(context, part, speech, statement.bindings, statement.conditions)
            elif part.op == "relation" and (mode is not Mode.POSE or part.text == "="):
                assume(context, part, replace(speech, mode=Mode.REMARK), statement.bindings, statement.conditions)
                if key in ("e", "pi"):
                    context.set_name(key, replace(context.name(key), declared=Declaration(shape=())))

    def defines_in_passing(self, head: Node, statement: Statement, mode: Mode) -> bool:
        """Whether an equation with no "let" before it is a definition all the same."""
        if mode is Mode.NARRATE:
            key = symbol_of(head).key
            return bool(key) and (bool(statement.conditions) or not self.context.name(key).is_defined)
        is_recalled = mode in (Mode.CLAIM, Mode.REASON) and head.op == "call" and not statement.is_direct
        return is_recalled and self.are_new([Subject(head.args[0])])

    def occasion(self, math: Math, speech: Speech, clause: Clause) -> Occasion:
        now, nowhere, theorem = self.now, Side((), math), self.context.innermost(Kind.THEOREM, Kind.PROOF)
        template = Step(
            0, Link(nowhere, NOTHING, nowhere, Setting()), Role.STEP, self.context.position(), caveat=now.caveat,
            is_foreign=now.is_foreign, is_claimed=speech.mode in (Mode.CLAIM, Mode.REASON), cites=now.cites,
            theorem=theorem.title if theorem else "",
        )  # fmt: skip
        return Occasion(
            speech,
            template,
            is_put_forward=clause.cue == "consider" or now.is_definition,
            is_quoted=now.is_quoted,
            is_demanded=now.is_demanded,
        )


def _names_a_result(phrases: Sequence[Phrase]) -> bool:
    """As "the two lemmas" does. "Bayes' theorem" names a law, which holds for all values."""
    pairs = pairwise(phrases)
    return any(b.text.removesuffix("s") in _RESULTS and a.meaning != "unknown" for a, b in pairs)


def _is_value(statement: Statement, is_stated: bool) -> bool:
    """A value that is mentioned, as in "the curve at x = 0", or a name that a theorem's narration brings in."""
    if (tree := statement.tree) is None:
        return False
    if tree.op == "relation" and tree.text == "=":
        return definiendum(tree) is not None and (is_stated or not statement.is_direct)
    are_ranges = all(part.op == "relation" and part.args[0].op == "symbol" for part in conjuncts(tree))
    return are_ranges and not statement.is_direct


def _recalls_a_range(statement: Statement, clause: Clause) -> bool:
    r"""As "we used `\eta \le 1/L`" does. In "we used `x \le e^x`" the letter is on both sides."""
    said = f"{clause.cue} {text_of(clause.words)}".split()
    is_used = clause.mode is Mode.REASON and not {"use", "used", "uses", "using"}.isdisjoint(said)
    tree = statement.tree
    if not (is_used and tree and tree.op == "relation" and tree.text != "=") or statement.math.display:
        return False
    return tree.args[0].op == "symbol" and free_names(tree.args[0]).isdisjoint(free_names(tree.args[1]))


def _keys(said: Said) -> set[str]:
    trees = [statement.tree for statement in said.statements if statement.tree]
    return {found.key for tree in trees for found in free_symbols(tree)} | {each.member.key for each in said.subjects}


def _quoted(words: Sequence[Word], cue: str = "") -> str:
    """Near enough to what was written to be found again."""
    texts = [cue, *(word.text for word in words if not is_display(word))]
    shown = [text for text in texts if text and text != "."]
    quote = " ".join(shown[:_QUOTED_WORDS]).replace(" ,", ",").strip(" ,:")
    return f"{quote} ..." if len(shown) > _QUOTED_WORDS else quote


def _equates_names(relation: Node) -> bool:
    """As in "it is largest at $x = x_0$", which names a point and defines nothing."""
    return relation.text == "=" and all(side.op == "symbol" for side in relation.args)
