"""Cut a document into sentences of phrases and formulas. Its other blocks pass through."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from symbounds.documents.blocks import Begin, Break, Directive, Document, End, Formula, Heading, Prose
from symbounds.errors import LimitError
from symbounds.notes.words import Phrase, phrases
from symbounds.syntax.latex.lexing.items import read_items
from symbounds.syntax.latex.tree import Items, Node, joined, spell
from symbounds.syntax.tokens import Place, Token

_STOP = re.compile(
    r"(?<!\b[A-Za-z])(?<!\bcf)(?<!\bEq)(?<!\bresp)[.?!](?=\s|$)|[。\uff0e]"
    r"|\.(?=\s+(?:Then|Let|By|For|Put|Set|We|The|If|Suppose|Assume|Write|Define|Hence|Thus|It|Fix|Using|Applying)\b)"
    r"|(?:(?<=\ba\.s\.)|(?<=\br\.v\.)|(?<=\br\.v\.s\.))\s(?=[A-Z])"
)
_DETERMINERS = ("a", "an", "the", "some", "any", "each", "every", "this", "same", "one", "bounded", "closed", "compact")
_OPENERS = ("say", "say that", "should", "were", "remember", "picture", "once")
_AFTERTHOUGHTS = ("provided", "as long as", "so long as")
_NORMS = {"1": "norm_1", "2": "norm", r"\infty": "max_norm"}
_FILLERS = ("let", "us", "now", "so")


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


Word = Phrase | Math
Sentence = list[Word]
Part = Sentence | Break | Heading | Begin | End | Directive


def read_math(formula: Formula) -> Math:
    try:
        return Math(read_items(formula.tokens), formula.tokens, formula.place, formula.display)
    except LimitError as error:
        return Math((), formula.tokens, formula.place, formula.display, error.message)


def read_parts(document: Document) -> list[Part]:
    """A display stays with the words that lead to it, and with a following sentence that explains it."""
    parts: list[Part] = []
    for part in _cut(document):
        before = next((earlier for earlier in parts[:-3:-1] if not isinstance(earlier, Break)), None)
        if isinstance(part, list) and isinstance(before, list) and _belongs_to(before, part):
            if isinstance(parts[-1], Break):
                parts.pop()
            before += part
        else:
            parts.append(part)
    return [_with_cues_first(_in_context(part)) if isinstance(part, list) else part for part in parts]


def _cut(document: Document) -> Iterator[Part]:
    sentence: Sentence = []
    for block in document.blocks:
        if isinstance(block, Formula):
            math = read_math(block)
            sentence.append(math)
            ends = [item for item in math.items[-3:] if item.op != "label" and not item.is_sign("\\\\")]
            pieces = ["", ""] if ends and ends[-1].is_sign(".") else []
        elif isinstance(block, Prose):
            pieces = _STOP.split(block.text)
            if sentence and is_display(sentence[-1]) and re.match(r"\s*[A-Z]", block.text):
                pieces.insert(0, "")
        else:
            yield from [sentence, block] if sentence else [block]
            sentence = []
            continue
        for at, piece in enumerate(pieces):
            if at and sentence:
                yield [*sentence, Phrase("stop", "", ".")]
                sentence = []
            sentence += phrases(piece)
    if sentence:
        yield sentence


def is_display(word: Word) -> bool:
    return isinstance(word, Math) and word.display


def means(word: Word, *meanings: str) -> bool:
    return isinstance(word, Phrase) and word.meaning in meanings


def citations(sentence: Sentence) -> list[str]:
    return [word.name for word in sentence if isinstance(word, Phrase) and word.meaning == "cites"]


def _belongs_to(before: Sentence, sentence: Sentence) -> bool:
    first, stopped = sentence[0], means(before[-1], "stop")
    if is_display(first):
        return not stopped and not is_display(before[-1])
    if not any(map(is_display, before[-2:])) or not isinstance(first, Phrase):
        return False
    return (
        first.meaning == "back"
        or first.name == "where"
        or first.text in _AFTERTHOUGHTS
        or (not stopped and first.meaning == "each" and first.text.isascii())
    )


def _in_context(sentence: Sentence) -> Sentence:
    """Some words have two meanings: "a set" and "set", "with parameter" and "a parameter", "say" and "we can say"."""
    words: Sentence = []
    for word in sentence:
        before = words[-1] if words and isinstance(words[-1], Phrase) else Phrase("", "", "")
        text = word.text if isinstance(word, Phrase) else ""
        if text == "set" and (before.meaning in ("property", "noun", "unknown") or before.text in _DETERMINERS):
            word = Phrase("property", "set", text)
        elif text in ("parameter", "parameters") and before.meaning not in ("with", "and", "property", "comma"):
            word = word if before.text == "of" else Phrase("noun", "", text)
        elif text == "norm" and words and isinstance(words[-1], Math) and (order := _order_of(words[-1])):
            words.pop()
            word = Phrase("quantity", _NORMS.get(order, "other_norm"), "euclidean norm" if order == "2" else text)
        elif text == "write" and any(isinstance(each, Phrase) and each.name == "claim" for each in words[-2:]):
            word = Phrase("plain", "", text) if before.text.split(" ")[-1] in ("can", "may", "to") else word
        elif text == "map" and words and isinstance(words[-1], Math):
            word = Phrase("needs", "from", text)
        elif text == "means" and before.meaning in ("with", "property", "plain", "and") and before.text != "which":
            word = Phrase("quantity", "mean", text)
        elif (
            text in _OPENERS and before.meaning not in ("", "comma", "and", "open") and before.text not in _FILLERS
        ) or (text in _OPENERS and words and isinstance(words[-1], Math)):
            word = Phrase("copula" if text == "were" else "plain", "", text)
        words.append(word)
    return words


def _order_of(math: Math) -> str:
    r"""The p of `\ell_p`."""
    found = re.fullmatch(r"(?:\\ell|L)[_^]\{(.+)\}|(1|2|p|\\infty)", joined(spell(math.items)))
    return (found[1] or found[2]) if found else ""


def _with_cues_first(sentence: Sentence) -> Sentence:
    """Move each cue that closes its clause to the clause's start, and drop brackets that only comment."""
    words: Sentence = []
    start, skipping = 0, False
    for word, following in zip(sentence, [*sentence[1:], sentence[-1]], strict=True):
        skipping = (skipping or (means(word, "open") and means(following, "aside"))) and not is_display(word)
        if skipping:
            skipping = not means(word, "close")
        elif isinstance(word, Phrase) and word.meaning == "closing":
            words.insert(start, word._replace(meaning="cue"))
            start = len(words)
        else:
            words.append(word)
            claims = isinstance(word, Phrase) and word.meaning == "cue"
            start = (
                len(words)
                if claims or means(word, "stop") or (is_display(word) and means(following, "unknown"))
                else start
            )
    return words


def aside_words(items: Items, within: Math) -> Sentence:
    """What stands beside a link, as a sentence."""
    words: Sentence = []
    run: list[Node] = []
    for item in (*items, Node("sign", r"\quad")):
        is_remark = item.is_group("( )") and not run
        if (
            item.op in ("text", "braces")
            or is_remark
            or item.is_sign(r"\quad", "&", r"\forall", r"\exists", r"\because")
        ):
            words += [Math(tuple(run), within.tokens, within.place_of(run[0].start))] if run else []
            run = []
            spoken = {r"\forall": "for all", r"\exists": "for some", r"\because": "because"}.get(item.text, ",")
            words += (
                aside_words(item.args, within)
                if item.op in ("braces", "group")
                else phrases(item.text if item.op == "text" else spoken)
            )
        else:
            run.append(item)
    return words
