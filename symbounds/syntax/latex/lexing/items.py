r"""From tokens to items: one spelling for each sign, commands with their arguments, and brackets paired.

>>> from symbounds.syntax.tokens import tokenize
>>> [(item.op, item.text) for item in read_items(tokenize(r"\left|x\right| \leq \hat\theta"))]
[('group', '| |'), ('sign', '\\le'), ('name', '\\hat{\\theta}')]
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import replace

from symbounds.errors import LimitError
from symbounds.syntax.latex.lexing import spelling as table
from symbounds.syntax.latex.lexing.brackets import MAX_NESTING, UNSEEN_OPENER, paired
from symbounds.syntax.latex.lexing.numerals import numeral
from symbounds.syntax.latex.lexing.words import stacked_sign, with_quantities
from symbounds.syntax.latex.tree import NOTHING, UPRIGHT, Items, Node, joined, latex_name, spell
from symbounds.syntax.tokens import Token

MAX_TOKENS = 20_000
_REFERENCES = (r"\ref", r"\eqref", r"\cref", r"\Cref", r"\autoref")
_STACKED = (r"\stackrel", r"\overset", r"\underset")
_SCRIPTS = dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹", "^") | dict.fromkeys("₀₁₂₃₄₅₆₇₈₉", "_")
_BOLD_TRANSPOSES = ([r"\mathbf{T}"], ["-", r"\mathbf{T}"])
_AVERAGES = {r"\mathbb{E}": "E", r"\mathbf{E}": "E", r"\mathbb{P}": "P", r"\mathbb{V}": "V"}


def read_items(tokens: Sequence[Token]) -> Items:
    if len(tokens) > MAX_TOKENS:
        raise LimitError(f"the formula has more than {MAX_TOKENS:,} tokens")
    return paired(_Lexer([token.text for token in tokens]).run())


class _Lexer:
    def __init__(self, words: list[str]) -> None:
        self.words, self.at, self.depth = words, 0, 0

    def peek(self) -> str:
        while self.at < len(self.words) and self.words[self.at] == " ":
            self.at += 1
        return self.words[self.at] if self.at < len(self.words) else ""

    def accept(self, word: str) -> bool:
        found = self.peek() == word
        self.at += found
        return found

    def made(self, op: str, text: str, start: int, args: Sequence[Node] = ()) -> list[Node]:
        return [Node(op, text, tuple(args), start, max(start, self.at - 1))]

    def run(self, closing: str = "") -> list[Node]:
        """The items up to `closing`, which is consumed."""
        found: list[Node] = []
        start = self.at - 1
        while (word := self.peek()) and word != closing:
            found += self.argument_of(found) if word == "{" else self.item()
        if closing and not self.accept(closing):
            found.insert(0, Node("stray", self.words[start], (), start, start))
        for at, item in enumerate(found):
            if item.is_sign(r"\over", r"\choose"):
                parts = [Node("braces", "", paired(part)) for part in (found[:at], found[at + 1 :])]
                return self.made("command", r"\frac" if item.text == r"\over" else r"\binom", max(start, 0), parts)
        return with_quantities(found)

    def argument_of(self, before: list[Node]) -> list[Node]:
        r"""Braces do not show, but those of `\ln{u(v + w)}` say how far the argument goes."""
        last, start = next((item for item in reversed(before) if item.op not in ("^", "_")), NOTHING), self.at
        inner = self.item()
        if last.op != "word" or last.text not in table.FUNCTION_WORDS or not inner or inner[0].op == "braces":
            return inner
        if len(inner) == 1 and inner[0].op == "name" and self.peek() in ("(", "_", "'", r"\left"):
            return inner
        return self.made("braces", "argument", start, paired(inner))

    def argument(self) -> list[Node]:
        if self.accept("{"):
            return self.run("}")
        if self.peek().isalnum() and self.peek().isascii():
            self.at += 1
            word = self.words[self.at - 1]
            return self.made("number" if word.isdigit() else "name", word, self.at - 1)
        return self.item() if self.peek() not in ("", "}") else []

    def braces(self) -> Node:
        start = self.at
        return self.made("braces", "", start, paired(self.argument()))[0]

    def verbatim(self) -> str:
        """An argument as it was typed."""
        if not self.accept("{"):
            self.at += 1
            return "".join(self.words[self.at - 1 : self.at])
        start, depth = self.at, 1
        while depth and self.at < len(self.words):
            depth += {"{": 1, "}": -1}.get(self.words[self.at], 0)
            self.at += 1
        return "".join(self.words[start : self.at - 1])

    def item(self) -> list[Node]:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise LimitError(f"the formula is nested more than {MAX_NESTING} levels deep")
        start, word = self.at, self.words[self.at]
        self.at += 1
        found = self.command(word, start) if word[0] == "\\" and word not in table.SIGNS else None
        found = self.character(word, start) if found is None else found
        self.depth -= 1
        return found

    def character(self, word: str, start: int) -> list[Node]:
        if word in table.SPACES:
            return []
        if word.isascii() and word.isalpha():
            return self.letters(start)
        if word == "{":
            return self.bare_braces(start)
        if word in ("^", "_") and self.peek() not in ("", "}"):
            script = paired(self.argument(), is_enclosed=word == "_")
            if word == "^" and [item.text for item in script] in _BOLD_TRANSPOSES:
                script = (*script[:-1], replace(script[-1], op="sign", text=r"\top"))
            return self.made(word, "", start, script) if script else []
        if word in _SCRIPTS:
            digit = self.made("number", unicodedata.normalize("NFKC", word), start)
            return self.made(_SCRIPTS[word], "", start, digit)
        if word in "0123456789." and re.match(r"\.?[0-9]", "".join(self.words[start : start + 2])):
            length, item = numeral(self.words, start)
            self.at = start + length
            return [item]
        if word == "." and self.words[start : start + 3] == ["."] * 3:
            self.at += 2
            return self.made("sign", r"\dots", start)
        if word == "√":
            return self.made("command", r"\sqrt", start, [self.braces()])
        if word in table.WORD_SIGNS or word in table.INTEGRALS:
            return self.made("word", table.WORD_SIGNS.get(word, "int"), start) * table.INTEGRALS.get(word, 1)
        if word in table.LETTERS:
            return self.name(table.LETTERS[word], start)
        if word.isalpha():
            return self.made("text", word, start)
        return self.sign(word, start)

    def bare_braces(self, start: int) -> list[Node]:
        """They matter only under a script: `{x + 1}^2` is marked "bare", and `{x^2}^3` is a power of a power."""
        inner = self.run("}")
        if self.peek() not in ("^", "_") or len(items := paired(inner)) < 2:
            return inner
        if any(item.op not in ("^", "_") and not item.is_sign("'") for item in items[1:]):
            return self.made("braces", "bare", start, items)
        return self.made("braces", "", start, items) if any(item.op == self.peek() for item in items) else inner

    def letters(self, start: int) -> list[Node]:
        """One letter, unless a word that is often typed without its backslash starts here."""
        end = start + 1
        while end < min(len(self.words), start + 9) and self.words[end].isascii() and self.words[end].isalpha():
            end += 1
        run, following = "".join(self.words[start:end]), "".join(self.words[end : end + 3])
        run = run[:-1] if run[:-1] in ("ln", "log") else run
        is_applied = run in table.BARE_NAMES and following.startswith(("(", "[", r"\left"))
        is_whole = run in table.ACRONYMS and not (start and self.words[start - 1].isalpha())
        if run in table.BARE_WORDS or is_applied or is_whole:
            self.at = start + len(run)
            return self.upright(run, start)
        if run + following == "s.t.":
            self.at += 3
            return self.made("text", "s.t.", start)
        return self.made("name", run[0], start)

    def name(self, name: str, start: int) -> list[Node]:
        return self.made("word", _AVERAGES[name], start) if name in _AVERAGES else self.made("name", name, start)

    def sign(self, word: str, start: int) -> list[Node]:
        if word == ":" and self.words[self.at : self.at + 2] == ["&", "="]:
            self.at += 1
        if word in (r"\cup", r"\cap") and self.peek() == "_":
            return self.made("word", "big" + word[1:], start)
        if (pair := word + self.peek()) in table.DIGRAPHS:
            self.at += 1
            return self.made("sign", table.DIGRAPHS[pair], start)
        if word == "\\\\" and re.match(r"\[-?[0-9.]+ ?[a-z]{2}\]", "".join(self.words[self.at : self.at + 12])):
            self.at = self.words.index("]", self.at) + 1
        if word not in table.SIGNS and word[1:].isalpha() and self.words[start + 1 : start + 2] == ["{"]:
            arguments = []
            while self.words[self.at : self.at + 1] == ["{"]:
                arguments.append(self.braces())
            return self.made("unknown", word, start, arguments)
        if word not in table.SIGNS:
            op = "stray" if word == "}" else "unknown" if word[1:].isalpha() else "sign"
            return [Node(op, word, (), start, start)]
        side = "right" if word in (r"\rvert", r"\rVert") else ""
        return [Node("sign", table.SIGNS[word], (Node(side),) if side else (), start, start)]

    def command(self, word: str, start: int) -> list[Node] | None:
        if word in table.FRACTIONS:
            return self.made("command", table.FRACTIONS[word], start, [self.braces(), self.braces()])
        if word == r"\sqrt":
            degree = [Node("braces", "", paired(self.run("]")))] if self.accept("[") else []
            return self.made("command", word, start, [self.braces(), *degree])
        if word in table.ENCLOSING:
            return self.enclosed(table.ENCLOSING[word], start)
        if word in table.GLOSSARY:
            self.at += self.peek() in ("+", "*")
            return self.upright(re.sub("[^A-Za-z0-9]", "", self.verbatim()), start)
        if word in table.FONTS:
            return self.font(word, start)
        if word in table.ACCENTS:
            return self.accent(table.ACCENTS[word], start)
        if word in table.TEXTS:
            return self.text(start)
        if word[1:] in table.WORDS and word not in table.LETTERS:
            return self.made("word", word[1:], start)
        return self.layout(word, start)

    def enclosed(self, brackets: str, start: int) -> list[Node]:
        r"""`\norm{x}`. An inner product comes as `\inner{x}{y}` or as `\inner{x, y}`."""
        self.accept("*")
        inner = paired(self.argument())
        if brackets == r"\langle \rangle" and self.peek() == "{" and not any(item.is_sign(",") for item in inner):
            inner = (*inner, Node("sign", ","), *paired(self.argument()))
        return self.made("group", brackets, start, inner)

    def layout(self, word: str, start: int) -> list[Node] | None:
        if word in table.SIZES:
            return self.sized(word)
        if word in table.UNSEEN or word == r"\textcolor":
            self.accept("*")
            for _ in range(1 + word.endswith("tocounter")):
                self.verbatim()
            return self.argument() if word == r"\textcolor" else []
        if word in table.TRANSPARENT:
            inner = self.argument()
            return [replace(item, text=",") if item.is_sign("\\\\") else item for item in inner]
        if word in (r"\underbrace", r"\overbrace"):
            braced = self.braces()
            remark = paired(self.argument()) if self.accept("_") or self.accept("^") else ()
            return [replace(braced, items=remark)]
        if word in _STACKED:
            return self.stacked(word, start)
        if word in (r"\xrightarrow", r"\xRightarrow"):
            remarks = (*paired(self.run("]") if self.accept("[") else []), *self.braces().args)
            arrow = self.made("sign", table.TENDS if word == r"\xrightarrow" else r"\implies", start)
            return arrow + self.made("tag", "", start, [Node("text", joined(spell(remarks)))])
        if word in table.REMARKS:
            self.accept("*")
            tag = self.made("tag", "", start, self.sentence())
            if word == r"\marginnote" and self.accept("["):
                self.run("]")
            return tag
        if word in (r"\label", *_REFERENCES):
            label = self.verbatim()
            return self.made("label", label, start) if word == r"\label" else self.made("text", f"({label})", start)
        if word == r"\vdotswithin":
            self.verbatim()
            return self.made("sign", r"\vdots", start)
        return self.environment(start) if word == r"\begin" else None

    def sized(self, size: str) -> list[Node]:
        if self.accept(".") or not self.peek():
            return self.made("sign", UNSEEN_OPENER, self.at - 1) if size == r"\left" else []
        found = self.item()
        if found and found[0].is_sign(r"\{") and self.is_cases():
            self.at += 1
            return self.environment(found[0].start, is_cases=True)
        if len(found) != 1 or found[0].op != "sign":
            return found
        text = {"<": r"\langle", ">": r"\rangle"}.get(found[0].text, found[0].text)
        if size == r"\middle" or size.endswith("m"):
            return [replace(found[0], text={"|": r"\mid", r"\|": r"\parallel"}.get(text, text))]
        side = size[1:] if size in (r"\left", r"\right") else {"l": "left", "r": "right"}.get(size[-1], "")
        return [replace(found[0], text=text, args=(Node(side),) if side else ())]

    def is_cases(self) -> bool:
        r"""Whether an array follows, and then `\right.`."""
        if self.peek() != r"\begin" or r"\end" not in self.words[self.at :]:
            return False
        end = self.words.index(r"\end", self.at)
        return bool(re.match(r"\\end ?\{[a-z*]+\} ?\\right ?\.", "".join(self.words[end : end + 20])))

    def stacked(self, word: str, start: int) -> list[Node]:
        """A reason above a relation, or limits under an operator."""
        before = self.at
        typed = self.verbatim()
        self.at = before
        note, base = paired(self.argument()), self.argument()
        if base and base[0].op == "sign" and all(item.op == "tag" for item in base[1:]):
            reason = re.sub(r"\\[a-z]*text[a-z]*|\\math[a-z]+|\\(rm|tiny|small|scriptsize)\b|[{}]", "", typed)
            sign = replace(base[0], text=stacked_sign(base[0].text, reason.strip()))
            return [sign] if sign.text == ":=" else [sign, Node("tag", "", (Node("text", reason),), start, start)]
        if base and base[0].op != "word" and any(part.is_sign(r"\times") for item in note for part in item.walk()):
            return base
        return [*base, *self.made("_" if word == r"\underset" else "^", "", start, note)] if note else base

    def environment(self, start: int, is_cases: bool = False) -> list[Node]:
        name = self.verbatim().rstrip("*")
        if name in ("array", "aligned") and re.match(r"\[[tbc]\]", "".join(self.words[self.at : self.at + 3])):
            self.at += 3
        if name in ("array", "alignat", "alignedat", "subarray", "IEEEeqnarray"):
            self.verbatim()
        inner = self.run(r"\end")
        self.verbatim()
        is_layout = name != "array" or any(item.is_sign(*table.LINKS) for item in inner)
        if name in table.ALIGNMENTS and is_layout and not is_cases:
            return inner
        made = self.made("command", "cases" if is_cases or "cases" in name else "matrix", start, paired(inner))
        bars = {"vmatrix": "| |", "Vmatrix": r"\| \|"}.get(name)
        return self.made("group", bars, start, made) if bars else made

    def font(self, word: str, start: int) -> list[Node]:
        font, inner = table.FONTS[word], []
        if word == r"\operatorname":
            self.accept("*")
        if word in table.FONT_SWITCHES and self.peek() != "{":
            while self.peek().isalnum() or self.peek() in table.LETTERS:
                inner += self.argument()
        else:
            inner = self.argument()
        letters = "".join(item.text for item in inner)
        is_long_enough = len(letters) >= len(inner) >= (1 if font == r"\mathrm" else 3)
        if is_long_enough and re.fullmatch(r"[A-Za-z][A-Za-z0-9.-]*", letters) and letters not in table.GREEK:
            return self.upright(letters, start)
        if letters in table.WORDS and len(letters) > 1:
            return self.made("word", letters, start)
        if font == r"\mathrm" or letters == "0":
            return inner
        return [self.styled(font, item) if item.op == "name" or letters == "1" else item for item in inner]

    def styled(self, font: str, item: Node) -> Node:
        font = r"\boldsymbol" if font == r"\mathbf" and item.text in table.GREEK else font
        return self.name(f"{font}{{{latex_name(item.text)}}}", item.start)[0]

    def upright(self, letters: str, start: int) -> list[Node]:
        if letters in table.WORDS and letters != "V":
            return self.made("word", letters, start)
        if letters.lower() in table.PROSE:
            return self.made("text", letters, start)
        if letters == "mod":
            return self.made("sign", r"\pmod", start)
        if len(letters) == 1:
            return [Node("name", letters, (), start, max(start, self.at - 1), UPRIGHT)]
        return self.made("name", rf"\mathrm{{{letters}}}", start)

    def accent(self, accent: str, start: int) -> list[Node]:
        inner = self.argument()
        marks = ("_",) if accent == r"\bar" else ("^", "_")
        if inner and inner[0].op in ("name", "word") and all(item.op in marks or _is_mark(item) for item in inner[1:]):
            return [Node("name", f"{accent}{{{spell(inner[:1])[0]}}}", (), start, inner[0].end), *inner[1:]]
        return self.made("command", accent, start, [Node("braces", "", paired(inner))])

    def text(self, start: int) -> list[Node]:
        before = self.at
        typed = self.verbatim()
        set_apart = {r"\quad", r"\qquad"} & set(self.words[max(start - 2, 0) : start])
        word = re.sub(r"\\(text|math)[a-z]*|\\(bf|rm|it|sf|tt|sc) |[{}]", "", typed)
        if re.fullmatch("[A-Za-z]", word) and "bf" in self.words[start] + typed:
            return self.name(rf"\mathbf{{{word}}}", start)
        if re.fullmatch(r"[0-9]+(\.[0-9]+)?|[.,;]", word.strip()) and not (set_apart and word.isdigit()):
            return self.made("sign" if word.strip() in ".,;" else "number", word.strip(), start)
        if word.strip() in ("mod", *table.FUNCTION_WORDS, "Var", "Cov") or (
            re.fullmatch("[A-Za-z]", word.strip()) and self.words[start - 2] == "^"
        ):
            return self.upright(word.strip(), start)
        if re.fullmatch(r"[A-Za-z-][A-Za-z0-9-]*", word) and not set_apart:
            return self.upright(word, start)
        self.at = before
        parts = self.sentence()
        return [item for part in parts for item in (part.args if part.op == "braces" else [part])]

    def sentence(self) -> list[Node]:
        """Words, with the formulas among them in `braces`."""
        parts: list[Node] = []
        depth, start, words = int(self.accept("{")), self.at, ""
        while depth and self.at < len(self.words):
            word = self.words[self.at]
            self.at += 1
            depth += {"{": 1, "}": -1}.get(word, 0)
            if word in ("$", r"\(") or not depth:
                if words.strip():
                    parts += self.made("text", words.strip(), start)
                start, words = self.at, ""
                if depth:
                    parts += self.made("braces", "", start, paired(self.run("$" if word == "$" else r"\)")))
            elif word in _REFERENCES:
                words += f"({self.verbatim()})"
            elif word not in "{}":
                words += " " if word[0] in "\\~" else word
        return parts


def _is_mark(item: Node) -> bool:
    """A prime, a star or a bracketed index, as opposed to a power."""
    return item.is_sign("'") or (item.op == "^" and item.args[0].op in ("sign", "group") and len(item.args) == 1)
