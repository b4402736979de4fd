"""Read plain syntax. The text is parsed, never evaluated, and what was written is kept.

>>> read_plain("0 < x/x <= 1")
and(lt(0, div(x, x)), le(div(x, x), 1))

A name is a real variable unless `symbols` says otherwise. A name in backquotes may hold any text.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from fractions import Fraction
from typing import NamedTuple, NoReturn

from symbounds.errors import InputError, LimitError, SortError
from symbounds.terms import (
    ANYTHING,
    BINDERS,
    FALSE,
    FUNCTIONS,
    INFINITY,
    INTEGERS,
    OPERATORS,
    PI,
    PROPERTIES,
    REALS,
    RELATIONS,
    TRUE,
    E,
    Term,
    all_of,
    function,
    make,
    num,
    shape,
    sort_of,
    var,
)
from symbounds.terms.operators.analysis import OPTIMA

MAX_LENGTH = 100_000
MAX_NESTING = 50
MAX_DIGITS = 1000

CONSTANTS = {"e": E, "pi": PI, "oo": INFINITY, "True": TRUE, "False": FALSE}
NUMBER_SETS = {"Z": INTEGERS, "Integers": INTEGERS, "R": REALS, "Reals": REALS, "Anything": ANYTHING}
_MANY = 1000
_SIGNATURES = {name: text.partition(")")[0].split(", ") for name, text in PROPERTIES.items()}
_ARITIES = {
    **{name: (record.arity, record.arity) for name, record in FUNCTIONS.items()},
    **{name: (len(parts) - 1, _MANY) if "..." in parts else (len(parts),) * 2 for name, parts in _SIGNATURES.items()},
    **dict.fromkeys(("Max", "Min", "independent", "identical"), (1, _MANY)),
    **{name: record.arity for name, record in OPERATORS.items()},
    **dict.fromkeys(("sqrt", "log2", "log10", "Indicator", "Card", "grad"), (1, 1)),
    **dict.fromkeys(("Range", "Interval", "implies"), (2, 2)),
    "log": (1, 2),
    "ite": (3, 3),
}
_SPELLINGS = {
    **{spelling: name for name, record in FUNCTIONS.items() for spelling in record.spellings},
    **{name.lower(): name for name in ("Max", "Min", "Sum", "Product", "Integral")},
    "prod": "Product",
    "integrate": "Integral",
}
_SIGNS = {"≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≠": "!=", "=": "==", ":=": "==", "^": "**", "∈": "in"}
_SIGNS |= {"−": "-", "–": "-", "·": "*", "⋅": "*", "×": "*", "÷": "/", "∞": "oo", "π": "pi", "ℤ": "Z", "ℝ": "R"}  # noqa: RUF001
_RELATIONS = {sign: op for op, sign in RELATIONS.items()}
_RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_DIGITS = "[0-9]+(?:_[0-9]+)*"
_GROUPED = re.compile(r"[0-9]\.?[\s,.'\u2019][0-9]")
_THOUSANDS = re.compile(r"(?<=[0-9])(?<![^0-9]0),[0-9]{3}(?![0-9])")
_ONE_NUMBER = "write a number without commas or spaces, as in 10000, 10_000 or 0.5, and a space after a comma in a list"
_TOKEN = re.compile(
    rf"""(?P<number>(?:{_DIGITS}\.?(?:{_DIGITS})?|\.{_DIGITS})(?:[eE][-+]?[0-9]+)?%?) | (?P<raised>[{_RAISED}]+)
    | (?P<name>[^\W\d][^\W{_RAISED}]*'*) | `(?P<quoted>[^`!]+)` | (?P<sign>\*\*|[<>=!:]=|[^\s\ufeff\u200b])""",
    re.VERBOSE,
)


class _Token(NamedTuple):
    kind: str
    text: str
    position: int


def read_plain(text: str, symbols: Mapping[str, Term] | None = None) -> Term:
    """The term that `text` spells. Raises InputError, which points at the place."""
    if len(text) > MAX_LENGTH:
        raise LimitError(f"the formula is longer than {MAX_LENGTH:,} characters")
    parser = _Parser(text, symbols or {})
    term = parser.statement()
    while sort_of(term).kind == "truth" and (comma := parser.next).text == "," and parser.accept(","):
        following = parser.statement()
        if sort_of(following).kind != "truth" or _THOUSANDS.match(text, comma.position):
            parser.refuse_split_number(comma)
        term = parser.build(comma, "and", term, following)
    if parser.next.kind != "end":
        parser.unexpected()
    return term


def _in_words(fewest: int, most: int) -> str:
    if fewest == most:
        return "1 argument" if most == 1 else f"{most} arguments"
    if most == _MANY and fewest > 1:
        return f"at least {fewest} arguments"
    return f"{fewest} {'or' if most == fewest + 1 else 'to'} {most} arguments"


class _Parser:
    def __init__(self, text: str, symbols: Mapping[str, Term]) -> None:
        self.text, self.symbols, self.nesting = text, symbols, 0
        self.tokens = [_Token("end", "", len(text))]
        for match in reversed(list(_TOKEN.finditer(text))):
            kind = str(match.lastgroup)
            word = match[kind] if kind == "quoted" else _SIGNS.get(match[kind], match[kind])
            self.tokens.append(_Token("name" if word == "oo" else kind, word, match.start()))

    @property
    def next(self) -> _Token:
        return self.tokens[-1]

    def fail(self, message: str, token: _Token | None = None, error: type[InputError] = InputError) -> NoReturn:
        raise error(message, self.text, (token or self.next).position)

    def refuse_split_number(self, token: _Token) -> None:
        """For a place where no list goes on, so that digits on both sides of a comma or a space are one number."""
        if any(_GROUPED.match(self.text, max(token.position - back, 0)) for back in (1, 2)):
            self.fail(_ONE_NUMBER, token)

    def unexpected(self, wanted: str = "") -> NoReturn:
        if self.next.kind == "number" or self.next.text in (",", "'", "\u2019"):
            self.refuse_split_number(self.next)
        if self.next.kind == "end":
            self.fail(f"the formula ends too early; {wanted or 'a number or a name'} is missing")
        if self.next.text == "," and not wanted:
            self.fail("unexpected ','; write each statement in full, as in `x > 0, y > 0`")
        if self.next.text in ("<", ">") and self.text[: self.next.position].endswith("="):
            self.fail(f"write {self.next.text}= for ={self.next.text}")
        if self.next.text == "%":
            self.fail("% stands only directly after a number, as in 5%; write a - b*floor(a/b) for a remainder")
        if self.next.text == "|":
            self.fail("write Abs(x) for |x|")
        if self.next.kind in ("name", "number") or self.next.text == "(":
            self.fail(f"an operator is missing before {self.next.text!r}; write * for a product")
        self.fail(f"unexpected {self.next.text!r}" + (f"; {wanted} was expected" if wanted else ""))

    def accept(self, *signs: str) -> str | None:
        return self.tokens.pop().text if self.next.text in signs and self.next.kind != "quoted" else None

    def expect(self, sign: str) -> None:
        if not self.accept(sign):
            self.unexpected(repr(sign))

    def build(self, token: _Token, op: str, *args: Term | int) -> Term:
        """A term whose parts are checked to fit; a misfit is blamed on `token`."""
        try:
            term = make(op, *args)
            sort_of(term)
        except (SortError, LimitError) as error:
            self.fail(error.message, token, type(error))
        logical = op in ("and", "or", "not", "implies")
        numerical = op in (*RELATIONS, *FUNCTIONS, "add", "neg", "mul", "div", "pow", "sqrt", "Max", "Min")
        if (logical or numerical) and any((sort_of(arg).kind == "truth") != logical for arg in term.args):
            wanted = "a statement, such as x <= 1," if logical else "a number, not a statement,"
            self.fail(f"{wanted} is needed on each side here", token)
        return term

    def nested(self, read: Callable[[], Term]) -> Term:
        self.nesting += 1
        if self.nesting > MAX_NESTING:
            self.fail(f"the formula is nested more than {MAX_NESTING} levels deep", error=LimitError)
        term = read()
        self.nesting -= 1
        return term

    def joined(self, op: str, read: Callable[[], Term]) -> Term:
        token, parts = self.next, [read()]
        while self.accept(op):
            parts.append(read())
        return self.build(token, op, *parts) if len(parts) > 1 else parts[0]

    def statement(self) -> Term:
        return self.nested(lambda: self.joined("or", lambda: self.joined("and", self.chain)))

    def chain(self) -> Term:
        token = self.next
        if self.accept("not"):
            return self.build(token, "not", self.nested(self.chain))
        left, links = self.sum(), []
        if self.accept("in"):
            return self.membership(left)
        while self.next.text in _RELATIONS:
            token, right = self.tokens.pop(), self.sum()
            links.append(self.build(token, _RELATIONS[token.text], left, right))
            left = right
        return all_of(*links) if links else left

    def membership(self, element: Term) -> Term:
        token = self.next
        if opening := self.accept("[", "("):
            low = self.sum()
            self.expect(",")
            high = self.sum()
            closing = self.accept("]", ")") or self.unexpected("']' or ')'")
            above = self.build(token, "le" if opening == "[" else "lt", low, element)
            return all_of(above, self.build(token, "le" if closing == "]" else "lt", element, high))
        return make("in", element, self.domain())

    def domain(self) -> Term:
        token = self.next
        if token.text in NUMBER_SETS and token.text not in self.symbols:
            return NUMBER_SETS[self.tokens.pop().text]
        domain = self.sum()
        if sort_of(domain).kind != "set":
            self.fail("this is not a set; write `n in Z` for an integer, and `n >= 1` for its sign", token)
        return domain

    def sum(self) -> Term:
        token, parts = self.next, [self.product()]
        while sign := self.accept("+", "-"):
            parts.append(self.product() if sign == "+" else self.build(token, "neg", self.product()))
        return self.build(token, "add", *parts) if len(parts) > 1 else parts[0]

    def product(self) -> Term:
        token, parts = self.next, [self.signed()]

        def so_far() -> Term:
            return self.build(token, "mul", *parts) if len(parts) > 1 else parts[0]

        while sign := self.accept("*", "/", "@"):
            if sign == "@":
                parts = [self.matrix_product(token, so_far(), self.signed())]
                continue
            parts = [*parts, self.signed()] if sign == "*" else [self.build(token, "div", so_far(), self.signed())]
        return so_far()

    def matrix_product(self, token: _Token, left: Term, right: Term) -> Term:
        """As in numpy, a vector on the left is a row."""
        if len(shape(left)) == 1 and len(shape(right)) == 2:
            return self.build(token, "matmul", make("transpose", right), left)
        return self.build(token, "dot" if len(shape(left)) == 1 else "matmul", left, right)

    def signed(self) -> Term:
        token = self.next
        if sign := self.accept("-", "+", "√"):
            operand = self.nested(self.signed)
            return operand if sign == "+" else self.build(token, "neg" if sign == "-" else "sqrt", operand)
        base = self.suffixed(self.primary())
        return self.build(token, "pow", base, self.nested(self.signed)) if self.accept("**") else base

    def suffixed(self, term: Term) -> Term:
        while True:
            token = self.next
            if token.kind == "raised":
                term = self.build(token, "pow", term, self.number(self.tokens.pop()))
            elif self.text.startswith("!!", token.position):
                self.fail("a double factorial is not read; write (n!)! for the factorial of a factorial")
            elif self.accept("!"):
                term = self.build(token, "factorial", term)
            elif (sort_of(term).takes or sort_of(term).shape) and self.accept("["):
                term = self.build(token, "at", term, *self.arguments("]"))
            elif sort_of(term).takes and self.accept("("):
                term = self.build(token, "call", term, *self.arguments(")"))
            else:
                return term

    def primary(self) -> Term:
        if self.accept("("):
            inner = self.statement()
            self.expect(")")
            return inner
        if self.next.kind not in ("number", "name", "quoted"):
            self.unexpected("a number or a name")
        token = self.tokens.pop()
        if token.kind == "number":
            return self.number(token)
        if token.kind == "name" and any("FRACTION" in unicodedata.name(letter, "") for letter in token.text):
            self.fail("write a fraction with a slash, as in 1/2", token)
        known = self.symbols.get(token.text)
        if token.kind == "name" and not (known and sort_of(known).takes) and self.accept("("):
            return self.call(token)
        return known or (CONSTANTS.get(token.text) if token.kind == "name" else None) or var(token.text)

    def number(self, token: _Token) -> Term:
        digits, _, exponent = unicodedata.normalize("NFKC", token.text).lower().rstrip("%").partition("e")
        if re.match("0[0-9]", digits) and re.search("[0-9],$", self.text[: token.position]):
            self.fail(_ONE_NUMBER, token)
        if len(token.text) > MAX_DIGITS or abs(int(exponent or 0)) > MAX_DIGITS:
            self.fail(f"a number may have at most {MAX_DIGITS:,} digits", token, LimitError)
        value = Fraction(digits) * Fraction(10) ** int(exponent or 0)
        return num(value / 100 if token.text.endswith("%") else value)

    def arguments(self, closing: str, count_is_open: bool = False) -> list[Term]:
        """Where their count is open, `2,500` could be one argument or two."""
        args = [self.statement()]
        while (comma := self.next).text == "," and self.accept(","):
            if count_is_open and _THOUSANDS.match(self.text, comma.position):
                self.fail(_ONE_NUMBER, comma)
            args.append(self.statement())
        self.expect(closing)
        return args

    def call(self, token: _Token) -> Term:
        name = _SPELLINGS.get(token.text, token.text)
        if name in BINDERS:
            return self.binder(name, token)
        if name in ("diff", *OPTIMA):
            return self.analysis(name, token)
        if name not in _ARITIES:
            near = get_close_matches(name, [*_ARITIES, *BINDERS], 1, 0.6) if len(name) > 2 else []
            advice = f"did you mean {near[0]}?" if near else f"for a product, write {name}*(...)"
            self.fail(f"unknown function {name!r}; {advice}", token)
        fewest, most = _ARITIES[name]
        args = self.arguments(")", count_is_open=fewest < most or most == 1)
        if not fewest <= len(args) <= most:
            self.fail(f"{name} takes {_in_words(fewest, most)}, not {len(args)}", token)
        if name in ("log2", "log10"):
            name, args = "log", [args[0], num(int(name[3:]))]
        if name == "norm" and len(args) == 1:
            args.append(num(2))
        return self.build(token, "logb" if name == "log" and len(args) == 2 else name, *args)

    def analysis(self, name: str, token: _Token) -> Term:
        """`diff(body, x)`, `diff(body, x, y)` for a second derivative, and `argmin(body, x)` with a binder's ranges."""
        if name in OPTIMA:
            return self.build(token, name, Term("Tuple", self.binder("Inf", token).args))
        term, *variables = self.arguments(")")
        if not variables or any(x.op != "var" for x in variables):
            self.fail("write diff(body, x), where x is a variable; for one entry, write diff(body, x)[k]", token)
        for x in variables:
            term = self.build(token, "derivative", function(x, term), x)
        return term

    def binder(self, name: str, token: _Token) -> Term:
        """`Sum(body, (k, lo, hi))`, `Sum(body, (k, S))`, or `ForAll(body, x)` over all reals."""
        term = self.statement()
        if self.next.text != ",":
            self.fail(f"write {name}(body, (k, low, high))")
        while self.accept(","):
            bracketed, place = self.accept("("), self.next
            variable, domain = self.primary(), ANYTHING if name == "Lambda" else REALS
            if variable.op != "var":
                self.fail(f"a variable is needed here; write {name}(body, (k, low, high))", place)
            if bracketed:
                self.expect(",")
                domain = self.limits("Interval" if name == "Integral" else "Range")
            elif name in ("Sum", "Product", "Integral", "Tuple", "Mean"):
                self.fail(f"the limits are missing; write {name}(body, ({variable.name}, low, high))", place)
            term = self.build(token, name, variable, domain, term)
        self.expect(")")
        return term

    def limits(self, op: str) -> Term:
        token = self.next
        if token.text in NUMBER_SETS and self.tokens[-2].text == ")":
            first = self.domain()
        elif sort_of(first := self.sum()).kind != "set":
            self.expect(",")
            first = self.build(token, op, first, self.sum())
        self.expect(")")
        return first
