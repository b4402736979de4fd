r"""What the text says that `\mathbb{E}_t` is short for."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from symbounds.errors import InputError
from symbounds.notes.prose.sentences import Math, Word, means
from symbounds.notes.reading.context import Context
from symbounds.syntax.latex.grammar.habits import TIMED_MEAN, Declaration
from symbounds.syntax.latex.tree import Items, free_names, split

_MEANS = ("E", r"\mathbb{E}", r"\mathrm{E}", r"\mathbf{E}")


def without_abbreviation(words: Sequence[Word], context: Context) -> list[Word]:
    r"""Take in `E_t[\cdot] = E[\cdot \mid F_t]` or "`E_t` is the mean given `F_t`", and give the other words."""
    for at, word in enumerate(words):
        if not isinstance(word, Math) or not _is_timed_mean(word.items):
            continue
        condition, count = _in_symbols(word) or _in_words(words[at + 1 :])
        with suppress(InputError):
            time, given = context.parse(word.items[1].args), context.parse(condition)
            if time.op == "symbol" and time.text in free_names(given):
                declared = Declaration(stands_for=(time, given))
                context.set_name(TIMED_MEAN, replace(context.new_meaning(), declared=declared))
                return [*words[:at], *words[at + 1 + count :]]
    return list(words)


def _is_timed_mean(items: Items) -> bool:
    return len(items) > 1 and items[0].text in _MEANS and items[1].op == "_"


def _in_symbols(math: Math) -> tuple[Items, int] | None:
    """The condition of an equation whose means are both of a dot."""
    sides = split(math.items, "=", ":=")
    if len(sides) != 2 or len(sides[0]) > 3 or len(sides[1]) < 2 or sides[1][0].text not in _MEANS:
        return None
    body, *condition = split(sides[1][1].args, r"\mid")
    is_general = len(body) == 1 and body[0].is_sign(r"\cdot") and all(item.op == "sign" for item in sides[1][2:])
    return (condition[0], 0) if is_general and len(condition) == 1 else None


def _in_words(words: Sequence[Word]) -> tuple[Items, int]:
    """The condition, and how many words lead up to it."""
    said = [(at, word) for at, word in enumerate(words) if not means(word, "plain", "each", "copula")][:2]
    if len(said) == 2 and means(said[0][1], "conditioned") and isinstance(last := said[1][1], Math):
        return last.items, said[1][0] + 1
    return (), 0
