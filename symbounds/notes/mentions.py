"""What a formula does in a sentence: it names subjects, completes a description, quantifies, or states something."""

from __future__ import annotations

from symbounds.errors import InputError
from symbounds.notes.clause import ASSUMING, Clause, Quantifier
from symbounds.notes.properties import PARAMETRISED, Subject
from symbounds.notes.scope import Doubt, labels
from symbounds.notes.sentences import Math, Word, means
from symbounds.notes.subjects import introduced_by, listed, mapped_by
from symbounds.notes.words import Phrase
from symbounds.syntax.latex.chains import trimmed
from symbounds.syntax.latex.habits import Setting
from symbounds.syntax.latex.names import has_relation
from symbounds.syntax.latex.parse import is_statement, parse
from symbounds.syntax.latex.tree import Node, joined, relation, spell, symbol
from symbounds.syntax.tokens import Place


class Mentions(Clause):
    def formula(self, at: int, math: Math, setting: Setting) -> None:
        self.at, items = at, trimmed(math.items)
        if not items or self.is_about_norms(math):
            return
        try:
            if items[0].is_sign(r"\nabla") and len(items) == 2:
                items, self.last = items[1:], "gradient"
            if len(items) == 2 and items[1].is_group("( )") and joined(spell(items[1].args)) == r"\cdot":
                self.introduce([Subject(symbol(items[0].text), said={"function": ()})])
            elif subjects := mapped_by(items, setting):
                self.introduce(subjects)
            else:
                self.parsed(parse(items, setting), math.place)
        except InputError:
            names = frozenset(part.text for item in items for part in item.walk() if part.op == "name")
            if has_relation(items) or self.describing:
                self.doubt(names, Doubt.DESCRIBED if self.mode not in ASSUMING else Doubt.RESTRICTED)
                self.unknown = max(self.unknown, Doubt.DESCRIBED)
            self.needs, self.quantity = "", None

    def is_about_norms(self, math: Math) -> bool:
        r"""`\|\cdot\|`, or `\ell_2` before the word "norm"."""
        text = joined(spell(math.items))
        following = self.sentence[self.at + 1 : self.at + 2]
        named = text.startswith(r"\ell_") and any(
            isinstance(word, Phrase) and word.name == "norm" for word in following
        )
        if not (named or text.startswith((r"\|\cdot\|", r"\langle\cdot"))):
            return False
        if "_" in text and not text.endswith("_{2}"):
            self.waiting.append(("norm_used", ()))
            self.reading.other_norms |= "=" in text or "*" in text
        elif not self.needs and not self.describing:
            self.new_clause()
        self.needs = ""
        return True

    def parsed(self, node: Node, place: Place) -> None:
        following: Word | None = self.sentence[self.at + 1] if self.at + 1 < len(self.sentence) else None
        if (
            isinstance(following, Phrase)
            and following.name in PARAMETRISED
            and not is_statement(node)
            and not self.is_subject(node)
        ):
            self.parameter = (node.bare,)
            return
        if isinstance(following, Phrase) and following.text == "valued":
            self.waiting.append(("within", (node,)))
            return
        if isinstance(following, Phrase) and following.name == "matrix" and node.op == "mul":
            self.waiting.append(("within", (Node("space", "", (Node("numbers", "R"), *node.args)),)))
            return
        subjects, statements = introduced_by(node)
        expected = self.quantity == "probability" or (
            bool(self.needs or self.quantity is not None) and bool(self.current or self.waiting)
        )
        if expected and (
            not is_statement(node)
            or (subjects and self.needs not in ("within", "on", "at", "from"))
            or node.text == "="
        ):
            self.argument(node if not is_statement(node) else subjects[0].member if subjects else node.args[0])
            self.mention(node, subjects, statements, place)
        elif self.quantifier and (not self.quantifier.conditions or self.continues_quantifier(node)):
            self.quantify(self.quantifier, node, subjects, place)
        elif is_statement(node) or subjects:
            self.quantifier, self.has_content = None, True
            self.introduce(subjects)
            self.state(statements, place)
        else:
            self.expression(node, place)
        if not expected:
            self.needs, self.quantity, self.sign = "", None, ""

    def continues_quantifier(self, node: Node) -> bool:
        is_listed = self.follows("and", "comma") and not is_statement(node) and bool(listed(node))
        following = self.sentence[self.at + 1 : self.at + 2]
        conditions = self.quantifier.conditions if self.quantifier else []
        is_related = not self.follows("with") or any(labels(node) & labels(other) for other in conditions)
        return (self.listing or is_listed) and is_related and not any(means(word, "copula") for word in following)

    def is_subject(self, node: Node) -> bool:
        """In "let f be L-smooth" the formula is a parameter; in "assume f smooth" it is the subject."""
        return not self.current and node.text in tuple("fghF") and not self.waiting

    def mention(self, node: Node, subjects: list[Subject], statements: list[Node], place: Place) -> None:
        """A formula that completes a description introduces its symbols in passing."""
        words, self.of_argument = self.of_argument, []
        for subject in subjects:
            subject.said |= dict.fromkeys(words, ())
        if is_statement(node) or words:
            self.reading.subjects += subjects
            self.state(statements, place)
        elif node.op in ("symbol", "pow", "list"):
            self.reading.subjects += [
                Subject(symbol(name)) for name in sorted(labels(node)) if node.op != "symbol" or not node.args
            ]

    def quantify(self, quantifier: Quantifier, node: Node, subjects: list[Subject], place: Place) -> None:
        if not quantifier.conditions:
            self.reading.quantifiers.append(quantifier)
            quantifier.place = place
        quantifier.conditions.append(node)
        if self.waiting or self.unknown:
            self.introduce([Subject(subject.member, subject.indices) for subject in subjects])
        self.listing = True

    def introduce(self, subjects: list[Subject]) -> None:
        if not subjects:
            self.attach()
            return
        for subject in subjects:
            subject.anew = self.anew and not self.describing
            subject.suspect(Doubt.RESTRICTED if self.exists else Doubt.NONE)
        self.reading.subjects += subjects
        if self.describing and getattr(self.sentence[self.at - 1], "text", "") in ("of", "to"):
            self.attach()
        is_prefixed = bool(self.waiting) or self.unknown is Doubt.RESTRICTED
        if self.describing and self.follows("copula", "plain") and not self.listing and not is_prefixed:
            self.doubt(frozenset(subject.member.text for subject in self.current + subjects), Doubt.DESCRIBED)
            return
        if self.describing and self.unknown and not self.waiting:
            self.attach()
            self.doubt(frozenset(subject.member.text for subject in subjects if not subject.ranged), Doubt.DESCRIBED)
        shared = [] if self.describing or is_prefixed or not self.follows("and", "comma") else self.current
        if shared and shared[-1].ranged != subjects[0].ranged and not any(old.member.args for old in shared):
            shared = []
        before = self.sentence[self.at - 1]
        if is_prefixed:
            self.plural = list(self.waiting) if isinstance(before, Phrase) and before.text.endswith("s") else []
        elif shared:
            self.waiting += self.plural
        else:
            self.plural = []
        self.current, self.describing = shared + subjects, False
        self.attach()

    def expression(self, node: Node, place: Place) -> None:
        """A formula that is neither a name nor a statement: "let m be $(a + b)/2$", or "assume $1 - x$ is positive"."""
        is_last = all(
            means(word, "comma", "stop", "and", "cue", "each") for word in self.sentence[self.at + 1 : self.at + 2]
        )
        if (
            is_last
            and self.describing
            and len(self.current) == 1
            and self.mode in ASSUMING
            and not self.unknown
            and not self.listing
        ):
            self.waiting = []
            self.state([relation("=", self.current[0].member, node)], place)
        elif self.describing:
            self.unknown = max(self.unknown, Doubt.DESCRIBED)
        elif node.op == "call" and listed(node.args[0]) and all(map(listed, node.args[1:])):
            self.introduce([Subject(node.args[0], said={"function": (), "on": (Node("all"),) * len(node.args[1:])})])
        elif node.text == "Indicator":
            self.new_clause()
        elif node.op != "number":
            self.unknown = (
                max(self.unknown, Doubt.DESCRIBED) if self.mode in ASSUMING and self.current else self.unknown
            )
            self.attach()
            self.current = [Subject(node)]
            self.reading.subjects += self.current
