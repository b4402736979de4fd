"""What a clause says: patterns over the tags that `tagging.py` gives its words, tried in order at each place.

What no pattern takes is a doubt on the subjects beside it, and is never passed over.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from symbounds.notes.prose.clauses import Clause
from symbounds.notes.prose.descriptions import (
    alters,
    is_a_role,
    is_harmless,
    is_in_a_name,
    is_misapplied,
    is_of_an_operand,
)
from symbounds.notes.prose.properties import OF_CHANCE, SORTS, Doubt, Subject, filled
from symbounds.notes.prose.sentences import Math, Word, letters_in, means, text_of
from symbounds.notes.prose.subjects import Parse, named_by, quantified_by
from symbounds.notes.prose.tagging import SIZES, Tagged, tagged
from symbounds.notes.prose.words import Phrase
from symbounds.syntax.latex.grammar.limits import Bindings
from symbounds.syntax.latex.tree import NOTHING, Node, conjunction, free_names, number, relation

_NEXT_VARIABLE = r",?&e?[pu]*[XB](?!b)|,e?[XB](?=[,&w])|(?<=pX),X(?=p|$)"
_IN_TURN = r"[pj],?&[XV]?[pj]|q[XV],?&[XV]"
"""Two descriptions, of which "respectively" gives each subject one."""
_PATTERNS = [
    (re.compile(pattern), action)
    for pattern, action in [
        (r"[XBV]j", "parameter"),  # $L$-smooth
        (rf"[ex][pu]*[XB](?:{_NEXT_VARIABLE})*(?:n[XV])?(?:w[BF](?:&[BF])*)?", "quantifier"),
        (r"(?<=[FDB]),?[ie][BF](?:&B)*|(?<=[FD]),?z", "condition"),  # if $x > 0$; otherwise
        (r"(?<=[FB]),?e(?:[pu]*r[pur]*|&[XV]?[pu]*)X", "some_values"),  # for all even $t$; for all but one $t$
        (r"(?<=[XF]),B(?=[,&b]|$)", "range_of_index"),  # $x_t$, $t \in T$,
        (r"(?<=w)(?:c[XV][pu]+|[XV]pp+)|![bw]?u*[pjn]", "restriction"),  # with at most $s$ nonzero entries; not convex
        (r"(?<![bwo])[pu]*[XB](?:(?!,B,[bnw]),?&?[XB](?!j)|&u+X(?=t))*(?!j)|[XB](?=,?b)|(?<![^&,])t", "subjects"),
        (r"o?[pb]?q[obw]?c?[XBV]|o?qb?p|pq(?![XBVc])|c[XBV]", "quantity"),  # mean at most $m$; positive mean
        (r"n[pu]*[XBV](?:&X(?![bjn])|&V(?![bj]))?", "needs"),  # in the set $S$; between $a$ and $b$
        (r"\?[bw]?[pjr]", "waiver"),  # need not be independent
        (r"\?[BF]", "nothing"),  # without assuming $x > 1$
        (r"[pj]", "property"),
        (r"[FDB]", "statement"),
        (r"w", "addition"),
        (r"[,&bt]", "nothing"),
        (r".", "unread"),
    ]
]
_SIGNS = {"positive": ">", "nonnegative": r"\ge", "negative": "<", "nonpositive": r"\le", "nonzero": r"\ne"}
OTHER_NORMS = ("norm_1", "max_norm", "other_norm")
_NEAR = 4
_NARROWING = re.compile(
    r"(?!(?:possible|variable|trial|interval|signal|individual|objective|alternative|seed)$).+(?:[ai]ble|al|ive|ed)"
    r"|good|bad|correct|consistent|relevant|remaining|surviving"
)
_EUCLIDEAN = (r"$\|\cdot\|_{2}$", r"$\|\cdot\|$")


@dataclass
class Statement:
    """A formula that relates things. `tree` is None if it does not parse as one.

    is_direct: no unknown word stands just before it.
    is_hedged: a hedge stands near it.
    describes: the subjects that are said to satisfy it.
    """

    math: Math
    tree: Node | None
    bindings: Bindings = field(default_factory=list)
    conditions: list[Node] = field(default_factory=list)
    is_direct: bool = True
    is_hedged: bool = False
    follows_copula: bool = False
    describes: Sequence[Subject] = ()


@dataclass
class Quantifier:
    """`kind` is "all", "for" or "some". `subjects` and `conditions` are what it says of its variables."""

    kind: str
    bindings: Bindings
    subjects: list[Subject]
    conditions: list[Node]


@dataclass
class Said:
    """groups:  subjects that were described together, which "independent" speaks of as a whole.

    loose:   the properties that have no subject.
    doubt:   how much the words that belong to no subject may matter.
    hedge:   a word by which all this holds only in part.
    """

    groups: list[list[Subject]] = field(default_factory=list)
    statements: list[Statement] = field(default_factory=list)
    quantifiers: list[Quantifier] = field(default_factory=list)
    loose: set[str] = field(default_factory=set)
    doubt: Doubt = Doubt.NONE
    hedge: str = ""

    @property
    def subjects(self) -> list[Subject]:
        return [subject for group in self.groups for subject in group]


def read_clause(clause: Clause, parse: Parse, earlier: Sequence[Subject] = ()) -> Said:
    """`earlier` are the subjects that "they" would mean."""
    words = clause.words
    if _explains_an_order(words):
        words = [word for word in words if isinstance(word, Math) and any(item.is_sign(r"\to") for item in word.items)]
    tokens = tagged(replace(clause, words=words), parse)
    tags, reader, at = "".join(token.tag for token in tokens), _Reader(tokens, earlier, clause.mode.assumes), 0
    for subject in (each for token in tokens for each in token.subjects):
        subject.firm = set(subject.said)
    while at < len(tags):
        found, action = next((match, action) for pattern, action in _PATTERNS if (match := pattern.match(tags, at)))
        reader.before, reader.after = tags[:at], tags[found.end() :]
        getattr(reader, action)(tokens[at : found.end()])
        if any(is_misapplied(tokens, each) for each in range(at, found.end())):
            reader.qualify(reader.group, at)
        at = found.end()
    if clause.cue in ("fix", "fixing"):
        for subject in (each for each in reader.said.subjects if not each.said.keys() & OF_CHANCE):
            subject.add("fixed", ())
    if clause.cue == "given" and len(reader.said.groups) > 1 and "independent" in reader.said.groups[-1][0].said:
        reader.said.hedge = clause.cue
    if any(word.text == "respectively" for word in words) and re.search(_IN_TURN, tags):
        for subject in (each for group in reader.said.groups if len(group) > 1 for each in group):
            subject.retract()
    if re.search("[bo]$", tags):  # A cue cut the description short.
        reader.unread(tokens[-1:], Doubt.DESCRIBED)
    return reader.said


def _explains_an_order(words: Sequence[Word]) -> bool:
    """Whether they only say that a sign hides what it usually does: constants, or with a tilde logarithms."""
    has_tilde = any(isinstance(word, Math) and "tilde" in word.text for word in words)
    has_logarithms = any(isinstance(word, Phrase) and "log" in word.text for word in words)
    return any(means(word, "hides") for word in words) and (has_tilde or not has_logarithms)


class _Reader:
    """One method for each action of the patterns. `before` and `after` are the tags around the match."""

    def __init__(self, tokens: list[Tagged], earlier: Sequence[Subject], assumes: bool) -> None:
        self.said, self.tokens, self.earlier, self.assumes = Said(), tokens, earlier, assumes
        self.group: list[Subject] = []
        self.unbound: list[Subject | Statement] = []
        self.before = self.after = ""

    def nothing(self, tokens: list[Tagged]) -> None:
        pass

    def addition(self, tokens: list[Tagged]) -> None:
        """What follows "with" adds to a description, and leaves its earlier properties firm."""
        for subject in (each for each in self.group if not each.unread):
            subject.firm |= subject.said.keys()

    def waiver(self, tokens: list[Tagged]) -> None:
        for subject in self.group:
            subject.waived.add(tokens[-1].name)

    def distrust(self, tokens: list[Tagged]) -> None:
        for subject in self.group:
            subject.distrust(text_of(token.word for token in tokens))
            subject.suspect(Doubt.RESTRICTED if self.assumes and subject.unsure else Doubt.DESCRIBED)

    def qualify(self, subjects: Sequence[Subject], at: int) -> None:
        """The words from there on may change whatever words say of these subjects."""
        for subject in subjects:
            subject.unread = subject.unread or text_of(token.word for token in self.tokens[at : at + _NEAR])

    def restriction(self, tokens: list[Tagged]) -> None:
        self.unread(tokens[:1], Doubt.RESTRICTED)

    def some_values(self, tokens: list[Tagged]) -> None:
        self.said.hedge = " ".join(token.word.text for token in tokens)
        self.restriction(tokens)

    def subjects(self, tokens: list[Tagged]) -> None:
        """Names are described together unless they have ranges of their own."""
        self.group, words = [], [token for token in tokens if token.tag in "pu"]
        for token in tokens:
            if token.tag == "t" and self.said.groups and re.search("[XB],$", self.before):  # $A, B$, both symmetric
                self.group = self.said.groups[-1]
            elif token.tag == "t":
                self.group = [Subject(old.member, list(old.indices), anew=False) for old in self.earlier]
                self.said.groups.append(self.group)
            elif token.subjects:
                if not self.group or (self.group[-1].ranged and not _are_alike(self.group[-1], token.subjects[0])):
                    self.group = []
                    self.said.groups.append(self.group)
                self.group += token.subjects
                self.unbound += token.subjects
                if self.group is self.said.groups[-1]:
                    for word in words:
                        self.describe(token.subjects, word)
                    self.weigh(token.subjects, words)
                words = [] if token.tag == "B" else words
        is_argument = [each.word.text for each in self.tokens[len(self.before) + len(tokens) :][:2]] == [")", ":"]
        self.group = [] if tokens[-1].is_count or is_argument else self.group  # Geometric($p$): the number of flips

    def weigh(self, subjects: list[Subject], words: list[Tagged]) -> None:
        """Of the words before a name, those since the last article may qualify a property among them."""
        words = words[max((at for at, word in enumerate(words) if word.follows_article), default=0) :]
        if any(word.tag == "p" and word.name not in SORTS for word in words):
            for at in (self.tokens.index(word, len(self.before)) for word in words if word.tag == "u"):
                if not is_harmless(self.tokens, at):
                    self.qualify(subjects, at)

    def describe(self, subjects: list[Subject], token: Tagged) -> None:
        """A word before a name. An unknown one is only a name for it, if a formula gives its range."""
        for subject in subjects:
            if token.tag == "p":
                subject.add(token.name, token.arguments)
                subject.firm |= {token.name} if is_a_role(token) else set()
            elif not subject.ranged and "from" not in subject.said:
                subject.has_noun = True

    def add(self, name: str, arguments: tuple[Node, ...] = ()) -> None:
        for subject in self.group:
            subject.add(name, arguments)
        if (not self.group and (name == "law" or not arguments)) or name in ("complex", "norms", "logarithm"):
            self.said.loose.add(name)

    def aside(self, token: Tagged) -> None:
        """A range that is given in passing: "with constant $L > 0$"."""
        if token.tag == "B":
            self.said.groups.append([replace(subject, anew=False) for subject in token.subjects])

    def property(self, tokens: list[Tagged]) -> None:
        at = len(self.before)
        if is_of_an_operand(self.tokens[:at]):
            self.group = []
        if tokens[0].name == "lipschitz" and any("gradient" in subject.said for subject in self.group):
            self.parameter([Tagged("V", tokens[0].word), tokens[0]])
        elif tokens[0].name in ("average", "total") and [len(each.indices) for each in self.earlier] == [1]:
            self.add(tokens[0].name, (self.earlier[0].whole,))
        elif tokens[0].name == "flat" and len(self.earlier) == 1 and "on" in self.earlier[0].said:
            self.add("uniform", self.earlier[0].said["on"])
            self.add("mass")
        else:
            self.add(tokens[0].name, tokens[0].arguments)
        for subject in self.group if is_a_role(tokens[0]) else ():
            subject.firm.add(tokens[0].name)
        if is_in_a_name(tokens[0], self.tokens[at + 1 :]):
            for subject in self.group:
                subject.distrust(text_of(each.word for each in self.tokens[at : at + 2]), tokens[0].name)

    def parameter(self, tokens: list[Tagged]) -> None:
        value, word = tokens
        is_of_gradient = word.name == "lipschitz" and any("gradient" in subject.said for subject in self.group)
        self.add("smooth" if is_of_gradient else word.name, (value.value,) if value.tree else ())
        self.aside(value)

    def needs(self, tokens: list[Tagged]) -> None:
        name, values = tokens[0].name, [token for token in tokens[1:] if token.tag in "XBV"]
        is_of_noun = self.before.endswith("u") and all(token.tag == "X" for token in values)
        is_countable = values[0].value.op in ("range", "set")
        is_of_another = bool(re.search("[XB]u+[wu]p*u+$", self.before))  # $K$ arms with rewards in $[0, 1]$
        if is_of_another or (name == "between" and is_of_noun):  # the distance between $x$ and $y$
            self.unread(tokens[:1], Doubt.DESCRIBED)
        elif not all(token.tree for token in values) or (name == "at" and values[0].tag == "B"):
            self.unread(tokens[:1], Doubt.RESTRICTED if name != "at" else Doubt.DESCRIBED)
        elif name == "running" or (name == "function_of" and not self.group):
            for token in values:
                self.said.groups.append(
                    [Subject(each.member, said={"running": ()}, anew=False) for each in token.subjects]
                )
        elif tokens[0].word.text.startswith("uniform distribution") and self.before[-1:] == "b" and is_countable:
            self.add(name, (values[0].value,))
            self.add("mass")
        elif name != "norm_used" or values[0].word.text not in _EUCLIDEAN:
            self.add(name, tuple(token.value for token in values))
        for token in values:
            self.aside(token)
        for token in (each for each in tokens if each.tag == "u" and each.word.text.startswith("non")):
            self.distrust([token])  # onto the nonconvex set $C$
        words, named = [token for token in tokens if token.tag == "p"], values[0].subjects
        if named and (words or "from" in named[0].said):  # over a convex set $C$
            if values[0].tag == "B":
                named = self.said.groups.pop(-sum(token.tag == "B" for token in values))
            self.said.groups.insert(0, named)
            for word in words:
                self.describe(named, word)

    def quantity(self, tokens: list[Tagged]) -> None:
        by_tag = {token.tag: token for token in tokens}
        quantity, value = by_tag["q"].name if "q" in by_tag else "", tokens[-1]
        word = by_tag["p"].name if "p" in by_tag else ""
        if re.search("bqo", self.before[-1:] + "".join(token.tag for token in tokens)):  # is the mean of one run
            self.unread(tokens[:1], Doubt.DESCRIBED)
            return
        if not quantity and re.search("[ow]u+$", self.before):  # of degree at most $d$
            self.unread(tokens[:1], Doubt.RESTRICTED)
            self.aside(value)
            return
        if quantity and by_tag["q"].word.text == "length" and "c" not in by_tag and value.value.text in SIZES:
            self.add("within", (Node("space", "", (Node("numbers", "R"), value.value)),))
            return
        if value.tag in "XBV":
            sign, bound = by_tag["c"].name if "c" in by_tag else "=", value.value
            if word and word != "finite":
                self.add(word)
            self.aside(value)
        else:
            sign, bound = _SIGNS.get(word, ""), number(0)
        if not self.group or bound is NOTHING or not sign:
            self.unread(tokens[:1], Doubt.NONE if word == "finite" else Doubt.DESCRIBED)
        if word == "finite" and quantity in OF_CHANCE:
            self.add("random")
        if sign and bound is not NOTHING:
            for subject in self.group:
                subject.add_bound(quantity, sign, bound)

    def statement(self, tokens: list[Tagged]) -> None:
        (token,) = tokens
        if token.tag == "B":
            self.aside(token)
            self.unbound += self.said.groups[-1]
            return
        is_direct = not re.search(r"[upqnro][,b]*$|b[^FD]*uw$", self.before) or token.tag == "D"
        assert isinstance(token.word, Math)
        statement = Statement(token.word, token.tree, is_direct=is_direct, follows_copula=self.before.endswith("b"))
        statement.is_hedged = "h" in self.before[-_NEAR:] + self.after[:_NEAR]
        statement.describes = self.group if re.search("[XB]w(?:[FB],?&?)*$", self.before) else ()
        if self.before.endswith("uw") and all(not value.args for each in token.subjects for *_, value in each.bounds):
            statement.describes = token.subjects  # the rewards satisfy $0 \le r_t \le R$
        self.said.statements.append(statement)
        self.unbound.append(statement)
        is_named = token.tree and token.tree.text in ("=", ">", r"\ge") and self.after[:1] == "b"
        if token.tree and is_named and (named := named_by(token.tree.args[0])):
            self.said.groups.append(named)
            self.group = named

    def quantifier(self, tokens: list[Tagged]) -> None:
        """It binds what has been said of its variables. If nothing has, it is left for what follows."""
        kind = "some" if tokens[0].tag == "x" else "all" if tokens[0].name else "for"
        if kind == "for" and tokens[-1].tag == "X" and self.after[:1] == "u":  # for $T$ steps
            return
        if kind == "for" and self.are_constants(tokens):
            self.subjects(tokens[1:])
            return
        end = next((at for at, token in enumerate(tokens) if token.tag == "w"), len(tokens))
        conditions = [token.tree or NOTHING for token in tokens[end:] if token.tag in "BF"]
        quantifier, words = Quantifier(kind, [], [], conditions), list[Tagged]()
        place = tokens[end - 1] if tokens[end - 2].tag == "n" else None
        for token in tokens[1:end]:
            if token.tag in "pu":
                words.append(token)
            for word in words:
                self.describe(token.subjects, word)
            if token.subjects and token.tree and token is not place:
                quantifier.subjects += token.subjects
                quantifier.bindings += quantified_by(token.tree)
                signs = [word.name for word in words if word.name in _SIGNS]
                conditions += [filled(f"s {_SIGNS[sign]} 0", each.member) for sign in signs for each in token.subjects]
                words = words if words and words[-1].word.text.endswith("variables") else []
        is_narrowed = self.after[:1] in ("o", "n", "r") or any(self.narrows(token, kind) for token in tokens[1:end])
        is_narrowed |= self.assumes and self.before[-1:] in ("F", "B") and self.after[:2] == "uu"  # after the burn-in
        if place and tokens[end - 2].name == "within" and place.tree:  # for all $x$ in $S$
            conditions += [relation(r"\in", each.member, place.tree) for each in quantifier.subjects]
        elif kind != "some" and (place or is_narrowed):
            conditions.append(NOTHING)
        if kind == "some" or not bind(quantifier, self.unbound):
            self.said.quantifiers.append(quantifier)
        else:  # In "for all $t$, and $c > 0$" the last is a hypothesis of its own.
            used = frozenset().union(*map(_names_in, self.unbound))
            idle = [each for each in quantifier.subjects[1:] if each.ranged and each.member.text not in used]
            self.said.groups += [[replace(each, anew=False)] for each in idle]
        if kind == "some":
            self.group = quantifier.subjects

    def narrows(self, token: Tagged, kind: str) -> bool:
        """Whether a word before a quantified name leaves out some of its values, as in "every active arm `i`"."""
        if token.name == "large" or token.word.text in ("large", "small", "many"):
            return self.assumes
        return kind == "all" and token.tag == "u" and bool(_NARROWING.fullmatch(token.word.text))

    def are_constants(self, tokens: list[Tagged]) -> bool:
        """As the a of "`f(x) = ax` for a number `a > 0`" is, which the formula holds fixed."""
        tree = self.said.statements[-1].tree if re.search("F,?$", self.before) and self.said.statements else None
        if not tree or tree.text not in ("=", ":=") or tree.args[0].op != "call":
            return False
        names = {subject.member.text for token in tokens for subject in token.subjects}
        is_plain = all(token.tag in "puXB,&" for token in tokens[1:])
        return is_plain and names <= free_names(tree.args[1]) - free_names(tree.args[0])

    def range_of_index(self, tokens: list[Tagged]) -> None:
        token = tokens[-1]
        indices = {index.text for each in self.unbound[-4:] for index in _indices(each)}
        bindings = quantified_by(token.tree or NOTHING)
        if bindings and all(variable.text in indices for variable, _ in bindings):
            if not bind(quantifier := Quantifier("all", bindings, token.subjects, []), self.unbound):
                self.said.quantifiers.append(quantifier)
        elif re.match(",[bnw]", self.after):  # $X_1, X_k$ ($k > 1$) are
            self.aside(token)
        else:
            self.subjects([token])

    def condition(self, tokens: list[Tagged]) -> None:
        statements = self.said.statements
        conditions = [token.tree or NOTHING for token in tokens if token.tag in "BF"]
        if not statements or self.before[-1] == "B":
            self.said.hedge = tokens[-1].word.text
        elif conditions:
            statements[-1].conditions += conditions
        else:
            earlier = [each for statement in statements[:-1] for each in statement.conditions]
            statements[-1].conditions.append(Node("not", "", (conjunction(earlier),)) if earlier else NOTHING)

    def unread(self, tokens: list[Tagged], doubt: Doubt | None = None) -> None:
        tag, following = tokens[0].tag, self.after[:1]
        is_idle = doubt is Doubt.NONE  # with finite variance
        doubt = self.doubt_from(tokens[0]) if doubt is None else doubt
        if alters(tokens[0], self.before):
            self.distrust(self.tokens[len(self.before) :][:_NEAR])
        if tag in "Vu" and following == "b" and re.search("[,&]u*$", self.before):  # A subject without a name.
            self.group = []
        if not (is_idle or is_harmless(self.tokens, len(self.before))):
            self.qualify(self.group, len(self.before))
        if tag == "X" and "raised" in tokens[0].subjects[0].said:
            self.said.groups.append(tokens[0].subjects)
        if tokens[0].name in OTHER_NORMS:
            for subject in self.group:
                subject.retract()
        is_region = tokens[0].name in ("on", "within") or tokens[0].word.text == "among"
        for subject in self.group:
            if is_region and subject.said.keys() & {"minimises", "maximises"}:  # a minimiser over the unit ball
                subject.retract()
        if tag == "h":
            self.said.hedge = tokens[0].word.text
        for subject in (*self.group, *(each for token in tokens for each in token.subjects)):
            subject.suspect(doubt)
        if not self.group:
            self.said.doubt = max(self.said.doubt, doubt)
        is_described = tag == "X" and re.match("p|[XV]j", self.after)  # What follows is said of it, not of the group.
        leads_to_a_name = tag == "n" or (tag == "o" and following in "XBV") or (tag == "u" and following in ("X", "B"))
        if is_described or leads_to_a_name:
            self.group = []

    def doubt_from(self, token: Tagged) -> Doubt:
        """A lone noun is only a name for something that is described otherwise, as in "a rate in $(0, 1)$"."""
        tag, following = token.tag, self.after[:1]
        if tag in "rh!" or (token.is_adjective and self.group and following not in ("u", "p")):
            return Doubt.RESTRICTED
        is_noun = tag == "u" and self.before[-1:] not in tuple("uXBV,") and following in "nw,&"
        is_described = following in ("n", "w") or all(each.ranged or each.said.keys() - SORTS for each in self.group)
        return Doubt.NONE if (is_noun and is_described) or (tag == "o" and following in ("p", "q")) else Doubt.DESCRIBED


def _are_alike(first: Subject, second: Subject) -> bool:
    """They lie in the same set, or both are square matrices."""
    places = [subject.said.get("within", ()) for subject in (first, second)]
    sizes = [place.args[1:] for own in places for place in own[:1] if place.op == "space"]
    are_square = [len(size) == 2 and size[0] == size[1] for size in sizes] == [True, True]
    return bool(places[0]) and (places[0] == places[1] or are_square)


def _indices(each: Subject | Statement) -> list[Node]:
    tree = each.member if isinstance(each, Subject) else each.tree or NOTHING
    return [index for part in tree.walk() if part.op == "symbol" for index in part.args]


def bind(quantifier: Quantifier, said: Sequence[Subject | Statement]) -> bool:
    """Put a quantifier around each of these that uses one of its variables. False if none does."""
    is_used = False
    for each in said:
        own = each.indices if isinstance(each, Subject) else each.bindings
        bound = {variable for variable, _ in own}
        new = [(variable, domain) for variable, domain in quantifier.bindings if variable not in bound]
        new = [(variable, domain) for variable, domain in new if variable.text in _names_in(each)]
        if new and quantifier.conditions:
            variable, domain = new[-1]
            new[-1] = (variable, Node("such", "", (variable, domain, conjunction(quantifier.conditions))))
        own[:0] = new
        is_used = is_used or bool(new)
    return is_used


def _names_in(each: Subject | Statement) -> frozenset[str]:
    if isinstance(each, Subject):
        return frozenset().union(*map(free_names, each.member.args))
    return free_names(each.tree) if each.tree else letters_in(each.math.items)
