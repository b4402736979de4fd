"""Cut a document into sentences of phrases and formulas. Its other blocks pass through."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from symbounds.caching import cached_property
from symbounds.documents.blocks import Block, Break, Formula, Prose
from symbounds.errors import LimitError
from symbounds.notes.prose.words import Phrase, phrases
from symbounds.syntax.latex.grammar.names import has_relation
from symbounds.syntax.latex.lexing.chains import with_optima_as_links
from symbounds.syntax.latex.lexing.items import read_items
from symbounds.syntax.latex.tree import Items, Node, joined, spell
from symbounds.syntax.tokens import Place, Token

_STOP = re.compile(
    r"(?<!\b[A-Za-z])(?<!\bcf)(?<!\b[Ee]q)(?<!\bresp)[.?!](?=\s|$)|[。\uff0e]"
    r"|\.(?=\s+(?:Then|Let|By|For|Put|Set|We|The|If|Suppose|Assume|Write|Define|Hence|Thus|It|Fix|Using|Applying)\b)"
    r"|(?:(?<=\ba\.s\.)|(?<=\br\.v\.)|(?<=\br\.v\.s\.))\s(?=[A-Z])"
)
STOP = Phrase("stop", "", ".")
_BOUNDS_BY_ONE = ("at most one", "at least one")
_GIVING = ("gives", "yields")
_MAY_BE_NO_CUE = ("write", "given", "take", "by", "use", "used")
_NORMS = {"1": "norm_1", "2": "norm", r"\infty": "max_norm"}
_SPOKEN = {r"\forall": "for all", r"\exists": "for some", r"\because": "because"}
_BEFORE_A_NOUN = ("a", "the", "some", "any", "closed", "compact", "bounded")


@dataclass(frozen=True, eq=False)
class Math:
    """A formula, as items. `refusal` says why it has none."""

    items: Items
    tokens: tuple[Token, ...]
    place: Place
    display: bool = False
    refusal: str = ""

    def place_of(self, token: int) -> Place:
        return self.tokens[min(token, len(self.tokens) - 1)].place if self.tokens else self.place

    def part(self, items: Iterable[Node]) -> Math:
        """Some of its items, as an inline formula."""
        own = tuple(items)
        return Math(own, self.tokens, self.place_of(own[0].start) if own else self.place)

    @cached_property
    def text(self) -> str:
        return f"${joined(spell(self.items))}$"


Word = Phrase | Math


@dataclass(frozen=True)
class Sentence:
    words: tuple[Word, ...]
    place: Place


def is_display(word: Word | None) -> bool:
    return isinstance(word, Math) and word.display


def means(word: Word | None, *meanings: str) -> bool:
    return isinstance(word, Phrase) and word.meaning in meanings


def text_of(words: Iterable[Word]) -> str:
    return " ".join(word.text for word in words)


def cited_in(words: Iterable[Word]) -> tuple[str, ...]:
    """The labels and the results that the words refer to."""
    return tuple(word.name for word in words if isinstance(word, Phrase) and word.meaning == "cites")


def nodes_in(items: Iterable[Node]) -> Iterator[Node]:
    """The items, with all that is inside them."""
    return (part for item in items for part in item.walk())


def letters_in(items: Iterable[Node]) -> frozenset[str]:
    """The names in a formula, which need not parse."""
    return frozenset(part.text for part in nodes_in(items) if part.op == "name")


def read_math(formula: Formula) -> Math:
    try:
        items = read_items(formula.tokens)
        return Math(
            with_optima_as_links(items) if formula.display else items, formula.tokens, formula.place, formula.display
        )
    except LimitError as error:
        return Math((), formula.tokens, formula.place, formula.display, error.message)


def read_sentences(blocks: Iterable[Block]) -> list[Sentence | Block]:
    """A display stays with the words that lead to it, and with those that go on after it or explain it."""
    parts: list[Sentence | Block] = []
    for part in _cut(blocks):
        before = next((earlier for earlier in parts[:-3:-1] if not isinstance(earlier, Break)), None)
        if isinstance(part, Sentence) and isinstance(before, Sentence) and _goes_on(before.words, part.words):
            del parts[-2 if isinstance(parts[-1], Break) else -1 :]
            part = Sentence(before.words + part.words, before.place)
        parts.append(part)
    return [
        Sentence(tuple(_with_cues_first(_in_context(part.words))), part.place) if isinstance(part, Sentence) else part
        for part in parts
    ]


def _cut(blocks: Iterable[Block]) -> Iterator[Sentence | Block]:
    words: list[Word] = []
    place = Place()
    for block in blocks:
        place = place if words else block.place
        if isinstance(block, Formula):
            math = read_math(block)
            is_quantifier = bool(math.items) and math.items[0].is_sign(*_SPOKEN) and not math.display
            words += spoken(math.items, math) if is_quantifier else [math]
            ends = [item for item in math.items[-3:] if item.op != "label" and not item.is_sign("\\\\")]
            pieces = ["", ""] if ends and ends[-1].is_sign(".") else []
        elif isinstance(block, Prose):
            pieces = _STOP.split(block.text)
            if words and is_display(words[-1]) and re.match(r"\s*[A-Z]", block.text):
                pieces.insert(0, "")
        else:
            yield from [Sentence(tuple(words), place), block] if words else [block]
            words = []
            continue
        for at, piece in enumerate(pieces):
            if at and words:
                yield Sentence((*words, STOP), place)
                words, place = [], block.place
            words += phrases(piece)
    if words:
        yield Sentence(tuple(words), place)


def _goes_on(before: tuple[Word, ...], words: tuple[Word, ...]) -> bool:
    first, is_stopped = words[0], before[-1] is STOP
    if is_display(first):
        return not is_stopped and not is_display(before[-1])
    if not any(map(is_display, before[-2:])) or not isinstance(first, Phrase):
        return False
    explains = first.meaning in ("back", "holds") or first.name == "where" or first.text == "provided"
    is_lower_case = first.text.isascii() and first.meaning in ("each", "exists", "cue", "with", "and", "hedge", "plain")
    return explains or (not is_stopped and (is_lower_case or first.meaning == "closing"))


def _in_context(sentence: Iterable[Word]) -> list[Word]:
    """Some words have two meanings: "a set" and "set", "with parameter" and "a parameter"."""
    words: list[Word] = []
    for word in sentence:
        last = words[-1] if words else STOP
        before = last if isinstance(last, Phrase) else Phrase("math", "", "")
        text = word.text if isinstance(word, Phrase) else ""
        if text == "set" and (before.meaning in ("property", "unknown") or before.text in _BEFORE_A_NOUN):
            word = Phrase("property", "set", text)
        elif text in ("parameter", "parameters", "bias") and before.meaning not in ("with", "and", "property", "of"):
            word = Phrase("unknown", "", text)
        elif before.text in ("the event", "the events") and isinstance(word, Math) and not has_relation(word.items):
            words[-1] = Phrase("property", "event", before.text)
        elif text in _BOUNDS_BY_ONE and before.meaning in ("quantity", "copula"):
            words += phrases(text.removesuffix("one"))
            word = Phrase("plain", "", "one")
        elif text == "norm" and isinstance(last, Math) and (order := _order_of(last)):
            words.pop()
            word = Phrase("quantity", _NORMS.get(order, "other_norm"), text)
        elif text in _MAY_BE_NO_CUE and before.meaning in ("copula", "unknown", "math"):
            word = Phrase("hedge" if text == "given" and before.meaning == "math" else "plain", "", text)
        elif text in ("solve", "solves", "follow", "evolve", "evolves") and before.meaning == "math":
            word = Phrase("with", "", text)
        elif text.startswith(("th row", "th column")) and before.meaning == "math":
            words.pop()
        elif before.text == "solving" and (means(word, "comma") or (means(word, "cue") and text in _GIVING)):
            words[-1] = Phrase("cue", "claim", before.text)
        elif text == "arbitrary" and before.meaning == "copula":
            word = Phrase("property", text, text)
        elif text == "write" and before.text in ("can", "may", "to"):
            word = Phrase("cue", "claim", text)
        elif text in ("that", "which") and before.meaning in ("unknown", "property"):
            word = Phrase("with", "", text)
        elif text == "as" and before.meaning in ("stop", "comma"):
            word = Phrase("cue", "reason", text)
        elif text == "case" and before is not STOP:
            word = Phrase("unknown", "", text)
        elif text == "so that" and (before.meaning == "comma" or is_display(last)):
            word = Phrase("cue", "claim", text)
        words.append(word)
    return words


def _order_of(math: Math) -> str:
    r"""The p of `\ell_p`."""
    found = re.fullmatch(r"(?:\\ell|L)[_^]\{(.+)\}|(1|2|p|\\infty)", joined(spell(math.items)))
    return (found[1] or found[2]) if found else ""


def _with_cues_first(sentence: list[Word]) -> list[Word]:
    """Move each cue that closes its clause to the clause's start, and drop brackets that only comment."""
    words: list[Word] = []
    start, skipping = 0, False
    for word, following in zip(sentence, [*sentence[1:], STOP], strict=True):
        skipping = (skipping or (means(word, "open") and means(following, "aside"))) and not is_display(word)
        if skipping:
            skipping = not means(word, "close")
        elif isinstance(word, Phrase) and word.meaning == "closing":
            words.insert(start, word._replace(meaning="cue"))
            words.append(Phrase("pause", "", ""))
            start = len(words)
        else:
            words.append(word)
            if means(word, "cue", "stop") or (is_display(word) and means(following, "unknown")):
                start = len(words)
    return words


def spoken(items: Items, within: Math) -> list[Word]:
    """A mixture of text and formulas, such as what stands beside a link, as the words of a sentence."""
    words: list[Word] = []
    run: list[Node] = []
    for item in (*items, Node("sign", r"\quad")):
        is_remark = item.is_group("( )") and not run
        ends_quantifier = item.is_sign(":") and bool(words) and means(words[-1], "each", "exists")
        if item.op in ("text", "braces") or is_remark or ends_quantifier or item.is_sign(r"\quad", "&", *_SPOKEN):
            if run:
                words.append(within.part(run))
            run = []
            if item.op in ("braces", "group"):
                words += spoken(item.args, within)[:-1]
            else:
                words += phrases(item.text if item.op == "text" else _SPOKEN.get(item.text, ","))
        else:
            run.append(item)
    return words
