r"""The words of a clause, each with a letter for what it is. `grammar.py` matches patterns against those letters.

X  names: `x, y`, `f : A \to B`     p  a property                b  be             e  for all     ,  a comma
B  names with a range: `x > 0`      j  one joined by a hyphen    w  with           x  for some    &  and
F  any other statement              n  one that needs a formula  o  of             i  if          t  they
D  a display with links             q  a quantity                c  at most        z  otherwise   !  not
V  any other formula, or a number   u  an unknown word           r  a restriction  h  a hedge     ?  need not
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace
from itertools import pairwise, takewhile

from symbounds.errors import InputError
from symbounds.notes.prose.clauses import Clause, Mode
from symbounds.notes.prose.english import STATEMENTS
from symbounds.notes.prose.laws import is_law
from symbounds.notes.prose.properties import BY_ENTRY, COMPOUNDS, MATRICES, Subject, filled
from symbounds.notes.prose.sentences import STOP, Math, Word, means
from symbounds.notes.prose.subjects import (
    Parse,
    drawn_given,
    introduced_by,
    markov_chain,
    named_by,
    ranged_by,
    tending,
    typed_by,
)
from symbounds.notes.prose.words import Phrase
from symbounds.syntax.latex.grammar.names import has_relation, is_capital
from symbounds.syntax.latex.grammar.parse import is_statement
from symbounds.syntax.latex.lexing.chains import trimmed
from symbounds.syntax.latex.lexing.spelling import LINKS
from symbounds.syntax.latex.meaning.symbols import variable_of
from symbounds.syntax.latex.tree import NOTHING, Node, conjunction, free_names, number, split

_TAGS = {
    "property": "p", "needs": "n", "quantity": "q", "compare": "c", "copula": "b", "with": "w", "of": "o", "each": "e",
    "exists": "x", "otherwise": "z", "comma": ",", "open": ",", "close": ",", "and": "&", "they": "t", "negation": "!",
    "waiver": "?", "unknown": "u", "restricts": "r", "hedge": "h", "number": "V", "aside": "u", "hides": "r",
    "conditioned": "h",
}  # fmt: skip
SIZES = tuple("dkmnpKMN")
"""A vector of such a length has that many entries."""
_COUNTED = ("matrices", "points", "units", "vectors")
_POINTS = ("points", "elements", "outcomes", "symbols", "atoms")
_VALUES = Phrase("property", "finite_set", "a finite set")
_OF_MATRICES = (*MATRICES, *BY_ENTRY, "orthogonal")
_OPERATIONS = ("square", "value")
"""These say nothing, except before "of"."""
_NOUNS = ("function", "gradient", "matrix")
_NO_ADJECTIVE = re.compile(r"[^us]s$|ed$|ing$|ly$|[^ -~]")
_NUMBERS = {"zero": 0, "one": 1}


@dataclass
class Tagged:
    tag: str
    word: Word
    tree: Node | None = None
    subjects: list[Subject] = field(default_factory=list)
    is_adjective: bool = False
    is_definite: bool = False
    follows_article: bool = False
    is_count: bool = False
    arguments: tuple[Node, ...] = ()

    @property
    def name(self) -> str:
        return self.word.name if isinstance(self.word, Phrase) else ""

    @property
    def value(self) -> Node:
        """The formula as a value. Of `L > 0` that is L, and of `f : A \\to B` it is f."""
        return self.subjects[0].member if self.tag == "B" or self.tree is NOTHING else self.tree or NOTHING


def tagged(clause: Clause, parse: Parse) -> list[Tagged]:
    """Each word gets a tag by itself, which the words around it may then change."""
    tokens = []
    for before, word in pairwise((STOP, *clause.words)):
        if token := _token_of(word, parse):
            is_predicate = token.tag == "u" and means(before, "copula")
            token.is_adjective = is_predicate and not _NO_ADJECTIVE.search(word.text)
            token.follows_article = before.text in ("a", "an", "the")
            token.is_definite = before.text == "the"
            if token.tag == "o" and before.text in _OPERATIONS:
                tokens.append(Tagged("u", before))
            tokens.append(token)
    tokens = _of_formulas(_joined_up(_with_chain(tokens, parse)))
    if clause.mode in (Mode.INTRODUCE, Mode.ASSUME, Mode.DEFINE):
        tokens = _from_the_definition(tokens, clause.mode)
    if clause.cue == "assumed" and re.match("b?p", "".join(token.tag for token in tokens)):
        tokens.insert(0, Tagged("t", Phrase("they", "", "")))
    for at, token in enumerate(tokens):
        is_explained = clause.mode.assumes and [each.tag for each in tokens[at + 1 : at + 2]] == ["b"]
        if token.tag == "V" and token.tree and (is_explained or token.word.text.endswith("^{1}$")):
            token.subjects = introduced_by(token.tree)
            token.tag = "X" if token.subjects else "V"
        if at and tokens[at - 1].tag == "q" and _says_finite(token.tree):
            assert token.tree
            tokens[at] = Tagged("V", token.word, token.tree.args[0])
        if token.tag == "V" and _leads_to_a_matrix(tokens[at + 1 :]):
            tokens[at] = _as_size(token)
        if token.tag == "B" and _is_asserted(token, "".join(each.tag for each in tokens[:at]), clause.mode):
            token.tag = "F"
    return tokens


def _token_of(word: Word, parse: Parse) -> Tagged | None:
    if isinstance(word, Phrase):
        if word.text in _NUMBERS or word.meaning == "number":
            return Tagged("V", word, Node("number", str(_NUMBERS.get(word.text, word.text))))
        if word.meaning == "cue":
            return Tagged("i", word) if word.name == "case" else None
        if word.text in ("algebra", "field") and not word.is_joined:
            return Tagged("u", Phrase("unknown", "", word.text))
        tag = "j" if word.is_joined and word.meaning == "property" else _TAGS.get(word.meaning)
        return Tagged(tag, word) if tag else None
    items = trimmed(tuple(item for item in word.items if item.op not in ("tag", "label")))
    if word.display and any(item.is_sign(*LINKS) for item in items):
        return Tagged("D", word)
    try:
        if subjects := typed_by(items, parse) or tending(items, parse) or drawn_given(items, parse):
            return Tagged("X", word, NOTHING, subjects)
        tree = parse(items)
    except InputError:
        return Tagged("F" if has_relation(items) else "V", word)
    if is_statement(tree):
        subjects = ranged_by(tree)
        return Tagged("B" if subjects else "F", word, tree, subjects)
    subjects = named_by(tree)
    return Tagged("X" if subjects else "V", word, tree, subjects)


def _with_chain(tokens: list[Tagged], parse: Parse) -> list[Tagged]:
    r"""The words "Markov chain" say what `X \to Y \to Z` means."""
    named = [token for token in tokens if token.word.text.startswith("markov chain")]
    if not named:
        return tokens
    for token in tokens:
        if isinstance(token.word, Math) and (subjects := markov_chain(trimmed(token.word.items), parse)):
            at, chain = tokens.index(named[0]), [Tagged("X", token.word, NOTHING, subjects)]
            spent = [*named, *(each for each in tokens[at - 1 : at] if each.tag == "b")]
            if at < tokens.index(token):
                chain.insert(0, Tagged(",", STOP))
            return [part for each in tokens if each not in spent for part in (chain if each is token else [each])]
    return tokens


def _joined_up(tokens: list[Tagged]) -> list[Tagged]:
    r"""The sigma of "`\sigma`-algebra" is part of a word, and "n large enough" is "large enough n"."""
    found: list[Tagged] = []
    tags = "".join("l" if token.name in ("mass", "density") else token.tag for token in tokens)
    for at, token in enumerate(tokens):
        if _leads_on(tokens, tags, at):
            found.append(replace(token, tag=","))
        elif token.tag == "X" and tags[:at].endswith("lo") and found[-1].tag == ",":
            found.append(replace(token, subjects=[replace(each, anew=False) for each in token.subjects]))
        elif token.name == "algebra" and token.tag == "j":
            found[-1:] = [replace(token, tag="p")]
        elif token.name == "discrete" and token.word.text.startswith("on ") and tags[at + 1 : at + 2] == "X":
            found += [token, Tagged("n", Phrase("needs", "on", "on"))]
        elif token.name == "discrete" and "values in" in token.word.text and tags[at + 1 : at + 2] == "X":
            found += [token, Tagged("n", Phrase("needs", "within", "in")), Tagged("p", _VALUES)]
        elif token.tree and is_law(token.tree) and found and (found[-1].tag in "bpw" or found[-1].word.text == "prior"):
            found = found[:-1] if found[-1].tag == "u" else found
            found.append(Tagged("p", Phrase("property", "law", token.word.text), arguments=(token.tree,)))
        elif token.word.text in _POINTS and tags[:at].endswith("nX") and found[-2].name in ("on", "uniform"):
            found[-1] = Tagged("V", found[-1].word, Node("range", "", (number(1), found[-1].value)))
        elif _counts_things(tokens, at):
            found.append(replace(token, tag="V"))
        elif token.tag == "B" and _is_before_a_plural(tokens, at):
            found.append(replace(token, is_count=True))
        elif token.tag == "e" and not token.name and tags[:at].endswith("X") and tags[at + 1 :] in ("p", "p&"):
            found.append(replace(token, tag="b"))  # write $S$ for their sum
        elif token.tag == "F" and (title := re.search("(?<=w)[upr]{0,2}u$", tags[:at])) and _is_title(found[-1]):
            found[-len(title[0]) :] = [token]  # satisfy the Lyapunov equation $F$
        elif token.word.text.startswith("covariance matri") and re.search("bp*q[^XBVc]$", tags.ljust(at + 2)[: at + 2]):
            found.append(Tagged("p", Phrase("property", "gram", token.word.text)))
        elif token.tag == "r" and token.word.text.endswith(("matrix", "matrices")):
            found += [token, Tagged("p", Phrase("property", "matrix", "matrix"))]
        elif token.word.text == "minimizer" and re.match("p?nXw", tags) and at < 2:  # its minimiser $x$ satisfies
            found.append(Tagged("u", token.word))
        elif token.name == "entrywise" and _are_entries(tokens[:at], tokens[at + 1 : at + 2]):
            found.append(Tagged("n", Phrase("needs", "entries", token.word.text)))
        elif token.name == "large" and [each.tag for each in found[-2:]] == ["e", "X"]:
            found.insert(-1, token)
        else:
            found.append(token)
    return found


def _leads_on(tokens: list[Tagged], tags: str, at: int) -> bool:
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


def _from_the_definition(tokens: list[Tagged], mode: Mode) -> list[Tagged]:
    """In "let the loss be `f(x) = x^2`" or "write `r = y - x` for the error", words only name what is defined."""
    tags = ("u" if token.name in _NOUNS else token.tag for token in tokens)
    name = "[uq]{1,3}" if mode is Mode.ASSUME else "[uqr]{1,5}"
    found = re.match(rf"(?:{name}b?)?(F)(e[uq]{{1,3}}(?:[,&]*$))?", "".join(tags))
    tree = tokens[found.start(1)].tree if found else None
    is_named = tree and tree.text in ("=", ":=") and named_by(tree.args[0]) and free_names(tree.args[1])
    return [tokens[found.start(1)], *tokens[found.end() :]] if found and is_named else tokens


def _of_formulas(tokens: list[Tagged]) -> list[Tagged]:
    """What is said of a matrix that has no name, as in "with `I - A` invertible", is a statement."""
    tags = "".join("m" if token.tag == "p" and token.name in MATRICES else token.tag for token in tokens)
    for found in reversed([*re.finditer("(?<![^,&w])Vb?m(?:&?m)*(?![^,&])", tags)]):
        formula, *words = tokens[found.start() : found.end()]
        names = [part for word in words if word.tag == "p" for part in COMPOUNDS.get(word.name, [word.name])]
        if formula.tree and any(map(is_capital, free_names(formula.tree))):
            facts = [filled(MATRICES[name], formula.tree) for name in dict.fromkeys(names) if name in MATRICES]
            tokens[found.start() : found.end()] = [replace(formula, tag="F", tree=conjunction(facts))]
    return tokens


def _are_entries(before: list[Tagged], after: list[Tagged]) -> bool:
    """As in "`A` with entries `a_{ij}`", where they have a letter of their own."""
    names = {subject.member.text for token in before for subject in token.subjects}
    members = [subject.member for token in after for subject in token.subjects]
    return bool(names) and before[-1].tag == "w" and any(each.args and each.text not in names for each in members)


def _is_title(token: Tagged) -> bool:
    return token.word.text.removesuffix("s") in STATEMENTS


def _counts_things(tokens: list[Tagged], at: int) -> bool:
    """In "we ask `k` questions" and in "`n` points" nothing is said of the letter."""
    following = tokens[at + 1].word.text if tokens[at].tag == "X" and tokens[at + 1 :] else ""
    if following in _COUNTED and tokens[at].value.op == "symbol" and not tokens[at].value.args:
        return True
    around = "".join(token.tag for token in tokens[max(at - 1, 0) : at + 3])
    return bool(re.fullmatch("uXu[,&]?", around)) and _is_before_a_plural(tokens, at)


def _is_before_a_plural(tokens: list[Tagged], at: int) -> bool:
    """What follows "`K > 1` arms" is said of the arms."""
    name, following = tokens[at].value, tokens[at + 1 : at + 2]
    is_plural = any(each.tag == "u" and each.word.text.endswith("s") for each in following)
    return name.text in (*SIZES, "T") and not name.args and is_plural


def _says_finite(tree: Node | None) -> bool:
    r"""As in "with variance `\sigma^2 < \infty`"."""
    return tree is not None and (tree.op, tree.text) == ("relation", "<") and tree.args[1].text == "oo"


def _leads_to_a_matrix(tokens: list[Tagged]) -> bool:
    words = takewhile(lambda token: token.tag in "purq,", tokens)
    return any(re.search("matri(x|ces)$", token.word.text) for token in words)


def _as_size(token: Tagged) -> Tagged:
    r"""The `n \times m` of "an `n \times m` matrix" says where it lies."""
    tree = token.tree or NOTHING
    if tree.op != "mul" or len(tree.args) != 2 or len(split(tree.items, r"\times")) != 2:
        return token
    space = Node("space", "", (Node("numbers", "R"), *tree.args))
    return Tagged("p", Phrase("property", "within", token.word.text), arguments=(space,))


def _is_asserted(token: Tagged, before: str, mode: Mode) -> bool:
    """`x > 0` is a statement after "hence", and `R \\le 2T` is one unless it is assumed."""
    bounds = [value for subject in token.subjects for *_, value in subject.bounds]
    if mode.assumes or not bounds or re.search(r"[exi][puXB,&w]*$|[nq]$", before):
        return False
    is_range = not any(map(free_names, bounds))
    return not (is_range and (mode is Mode.NARRATE or before[-1:] in ("u", "p", "w")))
