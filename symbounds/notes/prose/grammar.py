r"""What a clause says: patterns over the tags of its words, tried in order at each place.

    X  names: `x, y`, `f : A \to B`       p  a property            b  be          e  for all      ,  a comma
    B  names with a range: `x > 0`        j  one joined by a hyphen  w  with      x  for some     &  and
    F  any other statement                n  one that needs a formula  o  of      i  if           t  they
    D  a display with links               q  a quantity            c  at most     z  otherwise    !  not
    V  any other formula, or a number     u  an unknown word       r  a restriction  h  a hedge   ?  need not

What no pattern takes is a doubt on the subjects beside it, and is never passed over.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from symbounds.errors import InputError
from symbounds.notes.prose.clauses import Clause, Mode
from symbounds.notes.prose.laws import is_law
from symbounds.notes.prose.properties import BY_ENTRY, COMPOUNDS, MATRICES, OF_CHANCE, SORTS, Doubt, Subject, filled
from symbounds.notes.prose.sentences import STOP, Math, Word, letters_in, means
from symbounds.notes.prose.subjects import (
    drawn_given,
    introduced_by,
    markov_chain,
    named_by,
    quantified_by,
    ranged_by,
    tending,
    typed_by,
)
from symbounds.notes.prose.words import Phrase
from symbounds.syntax.latex.grammar.limits import Bindings
from symbounds.syntax.latex.grammar.names import has_relation, is_capital
from symbounds.syntax.latex.grammar.parse import is_statement
from symbounds.syntax.latex.lexing.chains import trimmed
from symbounds.syntax.latex.lexing.spelling import LINKS
from symbounds.syntax.latex.meaning.symbols import variable_of
from symbounds.syntax.latex.tree import NOTHING, Items, Node, conjunction, free_names, number, relation, split

_TAGS = {
    "property": "p", "needs": "n", "quantity": "q", "compare": "c", "copula": "b", "with": "w", "of": "o", "each": "e",
    "exists": "x", "otherwise": "z", "comma": ",", "open": ",", "close": ",", "and": "&", "they": "t", "negation": "!",
    "waiver": "?", "unknown": "u", "restricts": "r", "hedge": "h", "number": "V", "aside": "u", "hides": "r",
    "conditioned": "h",
}  # fmt: skip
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
        (r"\?[bw]?[pjr]", "nothing"),  # need not be independent
        (r"[pj]", "property"),
        (r"[FDB]", "statement"),
        (r"[,&bwt]", "nothing"),
        (r".", "unread"),
    ]
]
_SIGNS = {"positive": ">", "nonnegative": r"\ge", "negative": "<", "nonpositive": r"\le", "nonzero": r"\ne"}
OTHER_NORMS = ("norm_1", "max_norm", "other_norm")
_SIZES = tuple("dkmnpKMN")
"""A vector of such a length has that many entries."""
_COUNTED = ("matrices", "points", "units", "vectors")
_POINTS = ("points", "elements", "outcomes", "symbols", "atoms")
_VALUES = Phrase("property", "finite_set", "a finite set")
_OF_MATRICES = (*MATRICES, *BY_ENTRY, "orthogonal")
_STATEMENTS = ("equation", "inequality", "condition", "relation", "recursion", "recurrence", "system", "dynamic")
_NOUNS = ("function", "gradient", "matrix")
_NEAR = 4
_NO_ADJECTIVE = re.compile(r"[^us]s$|ed$|ing$|ly$|[^ -~]")
_NARROWING = re.compile(
    r"(?!(?:possible|variable|trial|interval|signal|individual|objective|alternative|seed)$).+(?:[ai]ble|al|ive|ed)"
    r"|good|bad|correct|consistent|relevant|remaining|surviving"
)
_COLLECTION = re.compile(
    r"(?:pair|triple|tuple|list|array|collection|set|dataset|sample|batch|stream|serie|system|basi|choice|draw|copy"
    r"|copie|realization|realisation|instance|example|consist|consisting)s?"
)
"""What is said of the members of these is said of them. A difference of convex functions, though, is not convex."""
_NUMBERS = {"zero": 0, "one": 1}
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


@dataclass
class _Token:
    tag: str
    word: Word
    tree: Node | None = None
    subjects: list[Subject] = field(default_factory=list)
    is_adjective: bool = False
    is_count: bool = False
    arguments: tuple[Node, ...] = ()

    @property
    def name(self) -> str:
        return self.word.name if isinstance(self.word, Phrase) else ""

    @property
    def value(self) -> Node:
        """The formula as a value. Of `L > 0` that is L, and of `f : A \\to B` it is f."""
        return self.subjects[0].member if self.tag == "B" or self.tree is NOTHING else self.tree or NOTHING


def read_clause(clause: Clause, parse: Callable[[Items], Node], earlier: Sequence[Subject] = ()) -> Said:
    """`earlier` are the subjects that "they" would mean."""
    tokens, words = [], clause.words
    if _explains_an_order(words):
        words = [word for word in words if isinstance(word, Math) and any(item.is_sign(r"\to") for item in word.items)]
    for before, word in pairwise((STOP, *words)):
        if token := _tagged(word, parse):
            is_predicate = token.tag == "u" and means(before, "copula")
            token.is_adjective = is_predicate and not _NO_ADJECTIVE.search(word.text)
            tokens.append(token)
    tokens = _of_formulas(_joined_up(_with_chain(tokens, parse)))
    if clause.mode in (Mode.INTRODUCE, Mode.ASSUME, Mode.DEFINE):
        tokens = _from_the_definition(tokens, clause.mode)
    if clause.cue == "assumed" and re.match("b?p", "".join(token.tag for token in tokens)):
        tokens.insert(0, _Token("t", Phrase("they", "", "")))
    for at, token in enumerate(tokens):
        is_explained = clause.mode.assumes and [each.tag for each in tokens[at + 1 : at + 2]] == ["b"]
        if token.tag == "V" and token.tree and (is_explained or token.word.text.endswith("^{1}$")):
            token.subjects = introduced_by(token.tree)
            token.tag = "X" if token.subjects else "V"
        if at and tokens[at - 1].tag == "q" and _says_finite(token.tree):
            assert token.tree
            tokens[at] = _Token("V", token.word, token.tree.args[0])
        if token.tag == "V" and _leads_to_a_matrix(tokens[at + 1 :]):
            tokens[at] = _as_size(token)
        if token.tag == "B" and _is_asserted(token, "".join(each.tag for each in tokens[:at]), clause.mode):
            token.tag = "F"
    tags, reader, at = "".join(token.tag for token in tokens), _Reader(earlier, clause.mode.assumes), 0
    while at < len(tags):
        found, action = next((match, action) for pattern, action in _PATTERNS if (match := pattern.match(tags, at)))
        reader.before, reader.after = tags[:at], tags[found.end() :]
        getattr(reader, action)(tokens[at : found.end()])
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


def _with_chain(tokens: list[_Token], parse: Callable[[Items], Node]) -> list[_Token]:
    r"""The words "Markov chain" say what `X \to Y \to Z` means."""
    named = [token for token in tokens if token.word.text.startswith("markov chain")]
    for token in tokens if named else ():
        if isinstance(token.word, Math) and (subjects := markov_chain(trimmed(token.word.items), parse)):
            at, chain = tokens.index(named[0]), [_Token("X", token.word, NOTHING, subjects)]
            spent = [*named, *(each for each in tokens[at - 1 : at] if each.tag == "b")]
            if at < tokens.index(token):
                chain.insert(0, _Token(",", STOP))
            return [part for each in tokens if each not in spent for part in (chain if each is token else [each])]
    return tokens


def _joined_up(tokens: list[_Token]) -> list[_Token]:
    r"""The sigma of "`\sigma`-algebra" is part of a word, and "n large enough" is "large enough n"."""
    found: list[_Token] = []
    tags = "".join("l" if token.name in ("mass", "density") else token.tag for token in tokens)
    for at, token in enumerate(tokens):
        if _leads_on(tokens, tags, at):
            found.append(replace(token, tag=","))
        elif token.tag == "X" and tags[:at].endswith("lo") and found[-1].tag == ",":
            found.append(replace(token, subjects=[replace(each, anew=False) for each in token.subjects]))
        elif token.name == "algebra" and token.tag == "j":
            found[-1:] = [replace(token, tag="p")]
        elif token.name == "discrete" and token.word.text.startswith("on ") and tags[at + 1 : at + 2] == "X":
            found += [token, _Token("n", Phrase("needs", "on", "on"))]
        elif token.name == "discrete" and "values in" in token.word.text and tags[at + 1 : at + 2] == "X":
            found += [token, _Token("n", Phrase("needs", "within", "in")), _Token("p", _VALUES)]
        elif token.tree and is_law(token.tree) and found and (found[-1].tag in "bpw" or found[-1].word.text == "prior"):
            found = found[:-1] if found[-1].tag == "u" else found
            found.append(_Token("p", Phrase("property", "law", token.word.text), arguments=(token.tree,)))
        elif token.word.text in _POINTS and tags[:at].endswith("nX") and found[-2].name in ("on", "uniform"):
            found[-1] = _Token("V", found[-1].word, Node("range", "", (number(1), found[-1].value)))
        elif _counts_things(tokens, at):
            found.append(replace(token, tag="V"))
        elif token.tag == "B" and _is_before_a_plural(tokens, at):
            found.append(replace(token, is_count=True))
        elif token.tag == "e" and not token.name and tags[:at].endswith("X") and tags[at + 1 :] in ("p", "p&"):
            found.append(replace(token, tag="b"))  # write $S$ for their sum
        elif token.tag == "F" and (title := re.search("(?<=w)[upr]{0,2}u$", tags[:at])) and _is_title(found[-1]):
            found[-len(title[0]) :] = [token]  # satisfy the Lyapunov equation $F$
        elif token.word.text == "covariance matrix" and re.search("bp*q[^XBVc]$", tags.ljust(at + 2)[: at + 2]):
            found.append(_Token("p", Phrase("property", "gram", token.word.text)))
        elif token.word.text == "minimizer" and re.match("p?nXw", tags) and at < 2:  # its minimiser $x$ satisfies
            found.append(_Token("u", token.word))
        elif token.name == "entrywise" and _are_entries(tokens[:at], tokens[at + 1 : at + 2]):
            found.append(_Token("n", Phrase("needs", "entries", token.word.text)))
        elif token.name == "large" and [each.tag for each in found[-2:]] == ["e", "X"]:
            found.insert(-1, token)
        else:
            found.append(token)
    return found


def _leads_on(tokens: list[_Token], tags: str, at: int) -> bool:
    """Whether a word only leads to other subjects. In `tags` a density is "l".

    So does the "with" of "with density `p`" or of "with `X` integrable", and the "of" of "`f_Y` is the density of `Y`".
    """
    following = next((token.tree for token in tokens[at + 1 : at + 2]), None)
    if tags[at] == "o" and tags[:at].endswith("l") and following:
        owners = {variable_of(each.member) for token in tokens[:at] for each in token.subjects} - {""}
        return (following.args[0] if following.text == "=" else following).text in owners
    is_named_again = re.match("X(p|[XV]j|$)", tags[at + 1 :]) and any(x.tree == following for x in tokens[:at])
    is_qualified = re.match("[XB]p+([,&]|$)", tags[at + 1 :]) and tokens[at + 2].name in _OF_MATRICES
    return tags[at] == "w" and bool(is_named_again or is_qualified or re.match("p*lX|X&X[np]", tags[at + 1 :]))


def _from_the_definition(tokens: list[_Token], mode: Mode) -> list[_Token]:
    """In "let the loss be `f(x) = x^2`" or "write `r = y - x` for the error", words only name what is defined."""
    tags = ("u" if token.name in _NOUNS else token.tag for token in tokens)
    name = "[uq]{1,3}" if mode is Mode.ASSUME else "[uqr]{1,5}"
    found = re.match(rf"(?:{name}b?)?(F)(e[uq]{{1,3}}(?:[,&]*$))?", "".join(tags))
    tree = tokens[found.start(1)].tree if found else None
    is_named = tree and tree.text in ("=", ":=") and named_by(tree.args[0]) and free_names(tree.args[1])
    return [tokens[found.start(1)], *tokens[found.end() :]] if found and is_named else tokens


def _of_formulas(tokens: list[_Token]) -> list[_Token]:
    """What is said of a matrix that has no name, as in "with `I - A` invertible", is a statement."""
    tags = "".join("m" if token.tag == "p" and token.name in MATRICES else token.tag for token in tokens)
    for found in reversed([*re.finditer("(?<![^,&w])Vb?m(?:&?m)*(?![^,&])", tags)]):
        formula, *words = tokens[found.start() : found.end()]
        names = [part for word in words if word.tag == "p" for part in COMPOUNDS.get(word.name, [word.name])]
        if formula.tree and any(map(is_capital, free_names(formula.tree))):
            facts = [filled(MATRICES[name], formula.tree) for name in dict.fromkeys(names) if name in MATRICES]
            tokens[found.start() : found.end()] = [replace(formula, tag="F", tree=conjunction(facts))]
    return tokens


def _are_entries(before: list[_Token], after: list[_Token]) -> bool:
    """As in "`A` with entries `a_{ij}`", where they have a letter of their own."""
    names = {subject.member.text for token in before for subject in token.subjects}
    members = [subject.member for token in after for subject in token.subjects]
    return bool(names) and before[-1].tag == "w" and any(each.args and each.text not in names for each in members)


def _is_title(token: _Token) -> bool:
    return token.word.text.removesuffix("s") in _STATEMENTS


def _counts_things(tokens: list[_Token], at: int) -> bool:
    """In "we ask `k` questions" and in "`n` points" nothing is said of the letter."""
    following = tokens[at + 1].word.text if tokens[at].tag == "X" and tokens[at + 1 :] else ""
    if following in _COUNTED and tokens[at].value.op == "symbol" and not tokens[at].value.args:
        return True
    around = "".join(token.tag for token in tokens[max(at - 1, 0) : at + 3])
    return bool(re.fullmatch("uXu[,&]?", around)) and _is_before_a_plural(tokens, at)


def _is_before_a_plural(tokens: list[_Token], at: int) -> bool:
    """What follows "`K > 1` arms" is said of the arms."""
    name, following = tokens[at].value, tokens[at + 1 : at + 2]
    is_plural = any(each.tag == "u" and each.word.text.endswith("s") for each in following)
    return name.text in (*_SIZES, "T") and not name.args and is_plural


def _says_finite(tree: Node | None) -> bool:
    r"""As in "with variance `\sigma^2 < \infty`"."""
    return tree is not None and (tree.op, tree.text) == ("relation", "<") and tree.args[1].text == "oo"


def _leads_to_a_matrix(tokens: list[_Token]) -> bool:
    words = takewhile(lambda token: token.tag in "purq,", tokens)
    return any(re.search("matri(x|ces)$", token.word.text) for token in words)


def _as_size(token: _Token) -> _Token:
    r"""The `n \times m` of "an `n \times m` matrix" says where it lies."""
    tree = token.tree or NOTHING
    if tree.op != "mul" or len(tree.args) != 2 or len(split(tree.items, r"\times")) != 2:
        return token
    space = Node("space", "", (Node("numbers", "R"), *tree.args))
    return _Token("p", Phrase("property", "within", token.word.text), arguments=(space,))


def _is_asserted(token: _Token, before: str, mode: Mode) -> bool:
    """`x > 0` is a statement after "hence", and `R \\le 2T` is one unless it is assumed."""
    bounds = [value for subject in token.subjects for *_, value in subject.bounds]
    if mode.assumes or not bounds or re.search(r"[exi][puXB,&w]*$|[nq]$", before):
        return False
    is_range = not any(map(free_names, bounds))
    return not (is_range and (mode is Mode.NARRATE or before[-1:] in ("u", "p", "w")))


def _tagged(word: Word, parse: Callable[[Items], Node]) -> _Token | None:
    if isinstance(word, Phrase):
        if word.text in _NUMBERS or word.meaning == "number":
            return _Token("V", word, Node("number", str(_NUMBERS.get(word.text, word.text))))
        if word.meaning == "cue":
            return _Token("i", word) if word.name == "case" else None
        if word.text in ("algebra", "field") and not word.is_joined:
            return _Token("u", Phrase("unknown", "", word.text))
        tag = "j" if word.is_joined and word.meaning == "property" else _TAGS.get(word.meaning)
        return _Token(tag, word) if tag else None
    items = trimmed(tuple(item for item in word.items if item.op not in ("tag", "label")))
    if word.display and any(item.is_sign(*LINKS) for item in items):
        return _Token("D", word)
    try:
        if subjects := typed_by(items, parse) or tending(items, parse) or drawn_given(items, parse):
            return _Token("X", word, NOTHING, subjects)
        tree = parse(items)
    except InputError:
        return _Token("F" if has_relation(items) else "V", word)
    if is_statement(tree):
        subjects = ranged_by(tree)
        return _Token("B" if subjects else "F", word, tree, subjects)
    subjects = named_by(tree)
    return _Token("X" if subjects else "V", word, tree, subjects)


class _Reader:
    """One method for each action of the patterns. `before` and `after` are the tags around the match."""

    def __init__(self, earlier: Sequence[Subject], assumes: bool) -> None:
        self.said, self.earlier, self.assumes = Said(), earlier, assumes
        self.group: list[Subject] = []
        self.unbound: list[Subject | Statement] = []
        self.before = self.after = ""

    def nothing(self, tokens: list[_Token]) -> None:
        pass

    def restriction(self, tokens: list[_Token]) -> None:
        self.unread(tokens[:1], Doubt.RESTRICTED)

    def some_values(self, tokens: list[_Token]) -> None:
        self.said.hedge = " ".join(token.word.text for token in tokens)
        self.restriction(tokens)

    def subjects(self, tokens: list[_Token]) -> None:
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
                for word in words if self.group is self.said.groups[-1] else ():
                    self.describe(token.subjects, word)
                words = [] if token.tag == "B" else words
        self.group = [] if tokens[-1].is_count else self.group

    def describe(self, subjects: list[Subject], token: _Token) -> None:
        """A word before a name. An unknown one is only a name for it, if a formula gives its range."""
        for subject in subjects:
            if token.tag == "p":
                subject.add(token.name, token.arguments)
            elif not subject.ranged and "from" not in subject.said:
                subject.has_noun = True

    def add(self, name: str, arguments: tuple[Node, ...] = ()) -> None:
        for subject in self.group:
            subject.add(name, arguments)
        if (not self.group and (name == "law" or not arguments)) or name in ("complex", "norms", "logarithm"):
            self.said.loose.add(name)

    def aside(self, token: _Token) -> None:
        """A range that is given in passing: "with constant $L > 0$"."""
        if token.tag == "B":
            self.said.groups.append([replace(subject, anew=False) for subject in token.subjects])

    def property(self, tokens: list[_Token]) -> None:
        if tokens[0].name == "lipschitz" and any("gradient" in subject.said for subject in self.group):
            self.parameter([_Token("V", tokens[0].word), tokens[0]])
        elif tokens[0].name in ("average", "total") and [len(each.indices) for each in self.earlier] == [1]:
            self.add(tokens[0].name, (self.earlier[0].whole,))
        elif tokens[0].name == "flat" and len(self.earlier) == 1 and "on" in self.earlier[0].said:
            self.add("uniform", self.earlier[0].said["on"])
            self.add("mass")
        else:
            self.add(tokens[0].name, tokens[0].arguments)

    def parameter(self, tokens: list[_Token]) -> None:
        value, word = tokens
        is_of_gradient = word.name == "lipschitz" and any("gradient" in subject.said for subject in self.group)
        self.add("smooth" if is_of_gradient else word.name, (value.value,) if value.tree else ())
        self.aside(value)

    def needs(self, tokens: list[_Token]) -> None:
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
        words, named = [token for token in tokens if token.tag == "p"], values[0].subjects
        if named and (words or "from" in named[0].said):  # over a convex set $C$
            if values[0].tag == "B":
                named = self.said.groups.pop(-sum(token.tag == "B" for token in values))
            self.said.groups.insert(0, named)
            for word in words:
                self.describe(named, word)

    def quantity(self, tokens: list[_Token]) -> None:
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
        if quantity and by_tag["q"].word.text == "length" and "c" not in by_tag and value.value.text in _SIZES:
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
        for subject in self.group if sign and bound is not NOTHING else ():
            subject.add_bound(quantity, sign, bound)

    def statement(self, tokens: list[_Token]) -> None:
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

    def quantifier(self, tokens: list[_Token]) -> None:
        """It binds what has been said of its variables. If nothing has, it is left for what follows."""
        kind = "some" if tokens[0].tag == "x" else "all" if tokens[0].name else "for"
        if kind == "for" and tokens[-1].tag == "X" and self.after[:1] == "u":  # for $T$ steps
            return
        if kind == "for" and self.are_constants(tokens):
            self.subjects(tokens[1:])
            return
        end = next((at for at, token in enumerate(tokens) if token.tag == "w"), len(tokens))
        conditions = [token.tree or NOTHING for token in tokens[end:] if token.tag in "BF"]
        quantifier, words = Quantifier(kind, [], [], conditions), list[_Token]()
        place = tokens[end - 1] if tokens[end - 2].tag == "n" else None
        for token in tokens[1:end]:
            words += [token] if token.tag in "pu" else []
            for word in words if token.subjects else ():
                self.describe(token.subjects, word)
            if token.subjects and token.tree and token is not place:
                quantifier.subjects += token.subjects
                quantifier.bindings += quantified_by(token.tree)
                signs = [word.name for word in words if word.name in _SIGNS]
                conditions += [filled(f"s {_SIGNS[sign]} 0", each.member) for sign in signs for each in token.subjects]
                words = words if words and words[-1].word.text.endswith("variables") else []
        is_narrowed = self.after[:1] in ("o", "n", "r") or any(self.narrows(token, kind) for token in tokens[1:end])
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

    def narrows(self, token: _Token, kind: str) -> bool:
        """Whether a word before a quantified name leaves out some of its values, as in "every active arm `i`"."""
        if token.name == "large" or token.word.text in ("large", "small", "many"):
            return self.assumes
        return kind == "all" and token.tag == "u" and bool(_NARROWING.fullmatch(token.word.text))

    def are_constants(self, tokens: list[_Token]) -> bool:
        """As the a of "`f(x) = ax` for a number `a > 0`" is, which the formula holds fixed."""
        tree = self.said.statements[-1].tree if re.search("F,?$", self.before) and self.said.statements else None
        if not tree or tree.text not in ("=", ":=") or tree.args[0].op != "call":
            return False
        names = {subject.member.text for token in tokens for subject in token.subjects}
        is_plain = all(token.tag in "puXB,&" for token in tokens[1:])
        return is_plain and names <= free_names(tree.args[1]) - free_names(tree.args[0])

    def range_of_index(self, tokens: list[_Token]) -> None:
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

    def condition(self, tokens: list[_Token]) -> None:
        statements = self.said.statements
        conditions = [token.tree or NOTHING for token in tokens if token.tag in "BF"]
        if not statements or self.before[-1] == "B":
            self.said.hedge = tokens[-1].word.text
        elif conditions:
            statements[-1].conditions += conditions
        else:
            earlier = [each for statement in statements[:-1] for each in statement.conditions]
            statements[-1].conditions.append(Node("not", "", (conjunction(earlier),)) if earlier else NOTHING)

    def unread(self, tokens: list[_Token], doubt: Doubt | None = None) -> None:
        tag, following = tokens[0].tag, self.after[:1]
        doubt = self.doubt_from(tokens[0]) if doubt is None else doubt
        if tag in "Vu" and following == "b" and re.search("[,&]u*$", self.before):  # A subject without a name.
            self.group = []
        if tag == "X" and "raised" in tokens[0].subjects[0].said:
            self.said.groups.append(tokens[0].subjects)
        for subject in self.group if tokens[0].name in OTHER_NORMS else ():
            subject.retract()
        is_region = tokens[0].name in ("on", "within") or tokens[0].word.text == "among"
        for subject in self.group if is_region else ():  # a minimiser over the unit ball
            if subject.said.keys() & {"minimises", "maximises"}:
                subject.retract()
        if tag == "h":
            self.said.hedge = tokens[0].word.text
        for subject in (*self.group, *(each for token in tokens for each in token.subjects)):
            subject.suspect(doubt)
        if not self.group:
            self.said.doubt = max(self.said.doubt, doubt)
        is_described = tag == "X" and re.match("p|[XV]j", self.after)  # What follows is said of it, not of the group.
        is_derived = tag in "ur" and self.after[:2] == "op" and not _COLLECTION.fullmatch(tokens[0].word.text)
        leads_to_a_name = tag == "n" or (tag == "o" and following in "XBV") or (tag == "u" and following in ("X", "B"))
        if is_described or is_derived or leads_to_a_name:
            self.group = []

    def doubt_from(self, token: _Token) -> Doubt:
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
