"""Go through a document in reading order, keeping track of what is known, and collect its links."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from symbounds.documents.blocks import Begin, Break, Directive, Document, End, Heading
from symbounds.notes.absorb import STATED, absorb
from symbounds.notes.clause import ASSUMING, Reading, Statement
from symbounds.notes.directives import directive_sentence
from symbounds.notes.displays import chain_links, side_links, tree_of
from symbounds.notes.links import Link, Role, Side
from symbounds.notes.properties import Subject
from symbounds.notes.prose import SentenceReader
from symbounds.notes.scope import OPPOSITE, Doubt, Premise, Scope
from symbounds.notes.sentences import Math, Sentence, aside_words, citations, read_parts
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.grammar.habits import Setting, survey
from symbounds.syntax.latex.lexing.chains import Chain, read_chains
from symbounds.syntax.latex.tree import NOTHING, Node, relation
from symbounds.syntax.tokens import Place

_SHORT = 4
"""A note with so few displays opens with all that its first one needs. A longer one leans on what went before it."""
_PARAGRAPHS = 3
"""For how many more paragraphs a passing remark, such as "with r = 4", stays in force."""


@dataclass(frozen=True)
class _Frame:
    """An open theorem or proof, and the scope to go back to."""

    begin: Begin
    outer: Scope
    title: str


class Walk:
    """`links` and `formulas` are in reading order."""

    def __init__(self, document: Document) -> None:
        parts = read_parts(document)
        self.formulas = [word for part in parts if isinstance(part, list) for word in part if isinstance(word, Math)]
        self.far = survey(math.items for math in self.formulas)
        self.links: list[Link] = []
        is_long = sum(math.display for math in self.formulas) > _SHORT
        self.scope, self.place = Scope(display=int(is_long)), Place(document.file)
        self.standing: list[Directive] = []
        self.labelled: dict[str, list[Link]] = {}
        self.cited: list[str] = []
        self.frames: list[_Frame] = []
        self.theorems: dict[str, tuple[Scope, str]] = {}
        self.recent: list[Subject] = []
        self.waiting: list[tuple[Link, Sentence]] = []
        self.explained: list[Link] = []
        self.condition: Node | None = None
        self.last: Side | None = None
        self.skips: list[Place] = []
        self.paragraphs: list[frozenset[Premise]] = []
        for part in parts:
            if isinstance(part, list):
                self.sentence(part)
            else:
                self.structure(part)

    def structure(self, block: Break | Heading | Begin | End | Directive) -> None:
        match block:
            case Heading() if re.match(r"(?i)\W*(proof|証明|证明)", block.title):
                self.scope = self.scope.in_proof()
            case Heading():
                self.theorems.pop("", None)
                self.scope, self.recent, self.explained, self.last = self.scope.in_new_section(), [], [], None
                for directive in self.standing:
                    self.steer(directive)
            case Break():
                self.paragraphs = [*self.paragraphs[-_PARAGRAPHS:], self.scope.remarks]
                self.scope = self.scope.without(self.paragraphs[0]) if self.paragraphs[_PARAGRAPHS:] else self.scope
            case Begin():
                self.begin(block)
            case End() if self.frames:
                self.end(self.frames.pop())
            case Directive(command="skip"):
                self.skips.append(block.place)
            case Directive():
                self.standing += [block] * block.place.file.endswith(".toml")
                self.steer(block)

    def steer(self, directive: Directive) -> None:
        explained, self.explained = self.explained, []
        self.sentence(directive_sentence(directive))
        self.explained = explained

    def begin(self, begin: Begin) -> None:
        outer, title = self.scope, begin.title
        if begin.kind == "proof":
            named = [label for label in re.findall(r"ref\{([^}]*)\}", begin.title) if label in self.theorems]
            stated, title = self.theorems.get(named[0] if named else "", (outer, ""))
            self.scope = replace(stated.in_proof(), display=outer.display)
            self.theorems.pop("", None)
        self.frames.append(_Frame(begin, outer, title))
        self.recent, self.explained, self.last = [], [], None

    def end(self, frame: _Frame) -> None:
        """What a theorem or a proof assumes dies with it. What a definition or an assumption says lives on."""
        if frame.begin.kind == "theorem":
            self.theorems[""] = self.theorems[frame.begin.label] = (self.scope, frame.title)
        if frame.begin.kind in ("theorem", "proof"):
            self.scope = replace(frame.outer, display=self.scope.display)
        self.explained, self.last = [], None

    @property
    def within(self) -> str:
        return self.frames[-1].begin.kind if self.frames else ""

    def setting(self, math: Math) -> Setting:
        return Setting(self.scope.declared, survey([math.items]), self.far, euclidean=self.scope.euclidean)

    def sentence(self, sentence: Sentence) -> None:
        mode = {"assumption": "assume", "definition": "goal"}.get(self.within, "")
        reader = SentenceReader(sentence, self.recent, self.setting, mode)
        self.cited = citations(sentence)
        for word in reader.read():
            if isinstance(word, Phrase):
                if self.waiting and word.meaning == "cue" and word.name in ("claim", "define"):
                    self.flush(reader.take())
                if word.meaning == "otherwise":
                    self.otherwise(reader)
                continue
            self.place = word.place
            if word is reader.chain:
                self.display(word, read_chains(word.items), reader)
            elif word.display and (chains := read_chains(word.items)):
                self.last = Side(chains[-1].sides[-1], word)
        self.flush(reader.take())

    def otherwise(self, reader: SentenceReader) -> None:
        """The case that was assumed last gives way to its opposite."""
        if self.condition:
            kept = tuple(fact for fact in self.scope.facts if fact.node != self.condition and fact.kind != "stated")
            self.scope = replace(self.scope, facts=kept)
            reader.state([relation(OPPOSITE[self.condition.text], *self.condition.args)], self.place)
            self.condition = None

    def display(self, math: Math, chains: list[Chain], reader: SentenceReader) -> None:
        mode = "where" if reader.display_mode == "assume" and self.waiting else reader.display_mode
        if mode not in ASSUMING or any(len(chain.signs) > 2 for chain in chains):
            self.flush(reader.take())
        nowhere, frame = Side((), math), self.frames[-1] if self.frames else None
        model = Link(
            0, nowhere, NOTHING, nowhere, Role.STEP, survey([math.items]), self.far,
            scope=self.scope, mode=mode, theorem=frame.title if frame else "", in_statement=self.within == "theorem",
        )  # fmt: skip
        above: list[Link] = []
        for chain in chains:
            premise = tuple(_facts_of(above)) if chain.opening not in ("", r"\impliedby") else ()
            beside = self.added(side_links(chain, math, replace(model, number=len(self.links))))
            premise += tuple(_facts_of([link for link in beside if link.role is Role.STEP]))
            above = self.added(
                chain_links(chain, math, replace(model, number=len(self.links), premise=premise), self.last)
            )
            self.last = Side(chain.sides[-1], math)
            aside = [word for items in chain.asides.values() for word in aside_words(items, math)]
            for link in (*beside, *above):
                self.hold(link, aside, reader)
            if self.within != "theorem":
                self.labelled |= dict.fromkeys(chain.labels, above)
        self.skips = []
        reader.mode = "" if reader.mode in ("goal", "claim") else reader.mode

    def added(self, links: Iterable[Link]) -> list[Link]:
        new = [replace(link, role=Role.SKIPPED) if self.is_skipped(link) else link for link in links]
        self.links += new
        return new

    def is_skipped(self, link: Link) -> bool:
        """A comment before a display skips all of it; one inside skips the link of its own line."""
        display = link.right.math.place
        inside = [place.line for place in self.skips if place.cell == display.cell and place.line > display.line]
        return len(inside) < len(self.skips) or link.place.line in inside

    def hold(self, link: Link, aside: Sentence, reader: SentenceReader) -> None:
        """A step waits for the rest of its sentence. What is given joins that sentence's statements."""
        if link.role not in (Role.DEFINITION, Role.ASSUMPTION):
            self.waiting.append((link, aside))
            return
        tree, own, statements = tree_of(link), self.aside(aside), reader.reading.statements
        if tree is None:
            reader.doubt(_names(link), Doubt.DESCRIBED)
            return
        is_assumed = link.role is Role.ASSUMPTION
        mode = "assume" if is_assumed else "define" if link.mode in ASSUMING else ""
        statements.append(Statement(tree, mode, link.place, reader.clause, displayed=True))
        statements += own.statements if is_assumed and not own.quantifiers else []
        for quantifier in own.quantifiers:
            reader.reading.quantifiers.append(replace(quantifier, clause=reader.clause, position=len(statements)))

    def aside(self, words: Sentence) -> Reading:
        reader = SentenceReader(words, [], self.setting, "assume")
        for _ in reader.read():
            reader.mode = reader.mode or "assume"
        return reader.take()

    def flush(self, reading: Reading) -> None:
        """Take in what has been read, and give the steps that waited for it their scope."""
        for each in reading.statements:
            if each.mode in ("assume", "goal") and each.node.text in OPPOSITE:
                self.condition = each.node
            if each.mode in ("reason", "where", ""):
                for link in self.explained:
                    link.reasons.append(Premise(each.node, "stated", each.place))
        self.scope = absorb(self.scope, reading, self.recent, self.place)
        self.recent = [subject for subject in reading.subjects if subject.member.op == "symbol"] or self.recent
        if self.waiting:
            self.release()
        elif reading.statements or reading.subjects:
            self.explained = []

    def release(self) -> None:
        self.explained = []
        for link, aside in self.waiting:
            scope = absorb(self.scope, self.aside(aside), [], link.place) if aside else self.scope
            cited = [earlier for label in self.cited + citations(aside) for earlier in self.labelled.get(label, ())]
            reasons = _facts_of([earlier for earlier in cited if earlier.number < link.number])
            self.links[link.number] = replace(link, scope=scope, reasons=reasons)
            self.explained.append(self.links[link.number])
        first, self.waiting = self.explained[0], []
        claimed = [link for link in self.explained if link.role is not Role.GOAL or link.sign.text == "="]
        stated = [replace(fact, expires=self.scope.display + STATED) for fact in _facts_of(claimed)]
        is_new = first.left.math is first.right.math and first.right.math.display
        self.scope = replace(self.scope, display=self.scope.display + is_new).with_facts(stated)
        for link in self.explained:
            if tree_of(link) is None:
                self.scope = self.scope.doubting(_names(link), Doubt.DESCRIBED, link.place)


def _facts_of(links: list[Link]) -> list[Premise]:
    trees = [(link, tree_of(link)) for link in links]
    return [Premise(tree, "stated", link.place, link=link.number) for link, tree in trees if tree]


def _names(link: Link) -> frozenset[str]:
    return frozenset(
        part.text for item in link.left.items + link.right.items for part in item.walk() if part.op == "name"
    )
