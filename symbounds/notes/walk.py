"""Go through a document in reading order, keeping track of what is known, and collect its links."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from symbounds.documents.blocks import Begin, Break, Directive, Document, End, Heading
from symbounds.notes.absorb import absorb
from symbounds.notes.directives import directive_sentence
from symbounds.notes.displays import chain_links, tree_of
from symbounds.notes.links import Link, Role, Side
from symbounds.notes.properties import Subject
from symbounds.notes.prose import ASSUMING, Reading, SentenceReader, Statement
from symbounds.notes.scope import OPPOSITE, Doubt, Fact, Scope
from symbounds.notes.sentences import Math, Sentence, aside_words, read_parts
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.chains import Chain, read_chains
from symbounds.syntax.latex.habits import Setting, survey
from symbounds.syntax.latex.spelling import LINKS
from symbounds.syntax.latex.tree import NOTHING, Node, relation
from symbounds.syntax.tokens import Place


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
        self.scope, self.steering, self.place = Scope(), Scope(), Place(document.file)
        self.frames: list[_Frame] = []
        self.theorems: dict[str, tuple[Scope, str]] = {}
        self.recent: list[Subject] = []
        self.waiting: list[tuple[Link, Sentence]] = []
        self.explained: list[Link] = []
        self.condition: Node | None = None
        self.last: Side | None = None
        self.skipping = False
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
            case Begin():
                self.begin(block)
            case End() if self.frames:
                self.end(self.frames.pop())
            case Directive(command="skip"):
                self.skipping = True
            case Directive():
                explained, self.explained = self.explained, []
                self.sentence(directive_sentence(block))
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

    def setting(self, math: Math) -> Setting:
        return Setting(self.scope.declared, survey([math.items]), self.far, euclidean=self.scope.euclidean)

    def sentence(self, sentence: Sentence) -> None:
        kind = self.frames[-1].begin.kind if self.frames else ""
        reader = SentenceReader(
            sentence, self.recent, "assume" if kind == "assumption" else "goal" if kind == "definition" else ""
        )
        for at, word in enumerate(sentence):
            if isinstance(word, Phrase):
                if self.waiting and word.meaning == "cue" and word.name in ("claim", "define"):
                    self.flush(reader.take())
                reader.phrase(at, word)
                if word.meaning == "otherwise":
                    self.otherwise(reader)
                continue
            self.place, reader.at = word.place, at
            chains = read_chains(word.items) if word.display or _is_derivation(word, reader) else []
            if any(chain.signs for chain in chains):
                self.display(word, chains, reader)
            else:
                reader.formula(at, word, self.setting(word))
                self.last = Side(chains[-1].sides[-1], word) if chains else self.last
        self.flush(reader.take())

    def otherwise(self, reader: SentenceReader) -> None:
        """The case that was assumed last gives way to its opposite."""
        if self.condition:
            self.scope = replace(
                self.scope, facts=tuple(fact for fact in self.scope.facts if fact.node != self.condition)
            )
            reader.state([relation(OPPOSITE[self.condition.text], *self.condition.args)], self.place)
            self.condition = None

    def display(self, math: Math, chains: list[Chain], reader: SentenceReader) -> None:
        mode = "where" if reader.display_mode == "assume" and self.waiting else reader.display_mode
        is_given = mode in ASSUMING and all(len(chain.signs) <= 2 for chain in chains)
        if not is_given:
            self.flush(reader.take())
        role = Role.SKIPPED if self.skipping else Role.STEP
        nowhere = Side((), math)
        model = Link(0, nowhere, NOTHING, nowhere, role, survey([math.items]), self.far, scope=self.scope, mode=mode)
        model = replace(model, theorem=self.frames[-1].title if self.frames else "")
        above: list[Link] = []
        for chain in chains:
            premise = tuple(self.facts_of(above)) if chain.opening != r"\impliedby" and chain.opening else ()
            model = replace(model, number=len(self.links), premise=premise)
            above = list(chain_links(chain, math, model, self.last))
            self.links += above
            self.last = Side(chain.sides[-1], math)
            for at, link in enumerate(above):
                aside = (
                    [word for items in chain.asides.values() for word in aside_words(items, math)]
                    if at == 0 or chain.asides
                    else []
                )
                self.hold(link, aside, reader)
        self.skipping = False
        reader.mode = "" if reader.mode in ("goal", "claim") else reader.mode

    def hold(self, link: Link, aside: Sentence, reader: SentenceReader) -> None:
        """A step waits for the rest of its sentence. What is given joins that sentence's statements."""
        if link.role not in (Role.DEFINITION, Role.ASSUMPTION):
            self.waiting.append((link, aside))
        elif tree := tree_of(link):
            own = self.aside(aside)
            mode = (
                "define"
                if link.role is Role.DEFINITION and link.mode in ASSUMING
                else "assume"
                if link.role is Role.ASSUMPTION
                else ""
            )
            reader.reading.statements.append(Statement(tree, mode, link.place, reader.clause, displayed=True))
            reader.reading.statements += [] if own.quantifiers or link.role is Role.DEFINITION else own.statements
            for quantifier in own.quantifiers:
                reader.reading.quantifiers.append(
                    replace(quantifier, clause=reader.clause, position=len(reader.reading.statements))
                )
        else:
            reader.doubt(_names(link), Doubt.DESCRIBED)

    def aside(self, words: Sentence) -> Reading:
        reader = SentenceReader(words, [], "assume")
        for at, word in enumerate(words):
            if isinstance(word, Phrase):
                reader.phrase(at, word)
            else:
                reader.formula(at, word, self.setting(word))
        return reader.take()

    def facts_of(self, links: list[Link]) -> list[Fact]:
        trees = [(link, tree_of(link)) for link in links if link.sign.text in LINKS]
        return [Fact(tree, "stated", link.place, link=link.number) for link, tree in trees if tree]

    def flush(self, reading: Reading) -> None:
        """Take in what has been read, and give the steps that waited for it their scope."""
        conditions = [
            each.node for each in reading.statements if each.mode in ("assume", "goal") and each.node.text in OPPOSITE
        ]
        self.condition = conditions[-1] if conditions else self.condition
        mentioned = [each for each in reading.statements if each.mode in ("reason", "where", "")]
        for link in self.explained:
            link.later.extend(Fact(each.node, "stated", each.place) for each in mentioned)
        self.scope = absorb(self.scope, reading, self.recent, self.place)
        self.recent = [subject for subject in reading.subjects if subject.member.op == "symbol"] or self.recent
        steps, self.explained = [], [] if reading.statements or reading.subjects or self.waiting else self.explained
        for link, aside in self.waiting:
            scope = absorb(self.scope, self.aside(aside), [], link.place) if aside else self.scope
            self.links[link.number] = replace(link, scope=scope, later=[])
            steps.append(self.links[link.number])
        if steps:
            self.explained, self.waiting = steps, []
            is_new = steps[0].left.math is steps[0].right.math and steps[0].right.math.display
            stated = [replace(fact, expires=self.scope.display + 8) for fact in self.facts_of(steps)]
            self.scope = replace(self.scope, display=self.scope.display + is_new).with_facts(stated)
            for link in steps:
                self.scope = (
                    self.scope if tree_of(link) else self.scope.doubting(_names(link), Doubt.DESCRIBED, link.place)
                )


def _names(link: Link) -> frozenset[str]:
    return frozenset(
        part.text for item in link.left.items + link.right.items for part in item.walk() if part.op == "name"
    )


def _is_derivation(math: Math, reader: SentenceReader) -> bool:
    """Whether an inline formula is a chain of steps, and not a range such as `0 < x \\le 1`."""
    signs = [item.text for item in math.items if item.is_sign(*LINKS)]
    if len(signs) < 2 or reader.quantifier or any(item.is_sign(",") for item in math.items[:-1]):
        return False
    is_long = sum(len(list(item.walk())) for item in math.items) > 14
    return reader.mode not in (*ASSUMING, "goal") and not reader.describing and ("=" in signs or is_long)
