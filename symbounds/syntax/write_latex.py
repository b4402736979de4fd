r"""Write a term as LaTeX that needs only amsmath and amssymb.

>>> from symbounds.syntax.read_plain import read_plain
>>> print(write_latex(read_plain("c1*sqrt(x) <= (1 + eps/n)**n")))
c_1 \sqrt{x} \le \left(1 + \frac{\varepsilon}{n}\right)^{n}
"""

from __future__ import annotations

import re
from collections.abc import Sequence

from symbounds.syntax.names import latex_name
from symbounds.syntax.tidy import chained, digits, shown
from symbounds.syntax.write_plain import Precedence
from symbounds.terms import ANYTHING, AVERAGES, BINDERS, FUNCTIONS, OPERATORS, PROPERTIES, REALS, Term, num, shape
from symbounds.terms.build import LAWS

SIGNS = {"le": r"\le", "lt": "<", "ge": r"\ge", "gt": ">", "eq": "=", "ne": r"\ne", "in": r"\in"}
_TEMPLATES = {
    **{name: record.latex for name, record in FUNCTIONS.items()},
    **{name: record.latex for name, record in OPERATORS.items() if record.latex},
    "e": "e", "pi": r"\pi", "oo": r"\infty", "true": r"\text{true}", "false": r"\text{false}",
    "Reals": r"\mathbb{R}", "Integers": r"\mathbb{Z}", "Anything": r"\text{anything}",
    "sqrt": r"\sqrt{#1}", "logb": r"\log_{#2}\left(#1\right)",
    "ite": r"\begin{cases} #2 & \text{if } #1 \\ #3 & \text{otherwise} \end{cases}",
    "Indicator": r"\mathbf{1}\left[#1\right]", "Card": r"\left|#1\right|",
    "Range": r"\left\{#1, \dots, #2\right\}", "Interval": r"\left[#1, #2\right]",
}  # fmt: skip
_LISTS = {"Max": r"\max", "Min": r"\min", "Entropy": "H"}
_AVERAGES = {"Expect": (r"\mathbb{E}", "[]"), "Prob": (r"\mathbb{P}", "()")}
_AVERAGES |= {"Var": (r"\operatorname{Var}", "()"), "Cov": (r"\operatorname{Cov}", "()")}
_BIG = {"Sum": r"\sum", "Product": r"\prod", "Sup": r"\sup", "Inf": r"\inf", "Integral": r"\int"}
_QUANTIFIERS = {"ForAll": r"\forall", "Exists": r"\exists"}
_TALL = re.compile(r"\\(frac|binom|sum|prod|int|sup|inf|left|begin|sqrt)(?![A-Za-z])|\\(max|min)_")
_SIZED = re.compile(r"\\(left|right)(?![A-Za-z])")


def write_latex(term: Term) -> str:
    return _write(shown(term))[0]


def latex_pieces(term: Term) -> list[str]:
    """The formula, cut wherever a line may be broken: between its summands, or else between its factors."""
    term = shown(term)
    if term.op == "mul":
        first, *others = _factors(term.args)
        return [first, *(rf"\cdot {factor}" for factor in others)]
    return _summands(term.args) if term.op == "add" else [_part(term)]


def _bracketed(text: str, pair: Sequence[str] = "()") -> str:
    return rf"\left{pair[0]}{text}\right{pair[1]}" if _TALL.search(text) else f"{pair[0]}{text}{pair[1]}"


def _part(term: Term, least: Precedence = Precedence.OR) -> str:
    text, precedence = _write(term)
    return text if precedence >= least else _bracketed(text)


def _script(term: Term) -> str:
    """An exponent or a limit, where a fraction reads better with a slash."""
    if term.op == "neg" and term.args[0].op == "div":
        return f"-{_script(term.args[0])}"
    if term.op == "div":
        return f"{_part(term.args[0], Precedence.PRODUCT)}/{_part(term.args[1], Precedence.SIGN)}"
    return _part(term)


def _listed(terms: Sequence[Term]) -> str:
    return ", ".join(map(_part, terms))


def _write(term: Term) -> tuple[str, Precedence]:
    match term.op, term.args:
        case "add", parts:
            return " ".join(_summands(parts)), Precedence.SUM
        case "mul" | "matmul", parts:
            return _juxtaposed(parts), Precedence.PRODUCT
        case "outer", (a, b):
            return _juxtaposed([a, Term("transpose", (b,))]), Precedence.PRODUCT
        case "div", (top, bottom):
            return rf"\frac{{{_part(top)}}}{{{_part(bottom)}}}", Precedence.SIGN
        case "neg", (operand,):
            return f"-{_unsigned(operand)}", Precedence.PRODUCT
        case "pow", (base, power):
            return f"{_base(base)}^{{{_script(power)}}}", Precedence.POWER
        case "transpose" | "inverse", (matrix,):
            return _base(matrix) + (r"^{\top}" if term.op == "transpose" else "^{-1}"), Precedence.POWER
        case "partial", (body, x):
            sign = rf"\nabla_{{{_part(x)}}}" if shape(x) else rf"\frac{{\partial}}{{\partial {_part(x)}}}"
            return f"{sign} {_part(body, Precedence.ATOM)}", Precedence.PRODUCT
        case "derivative", (function, point):
            x, text = function.args[0], _part(Term("partial", (function.args[2], function.args[0])))
            return text if point is x else rf"\left.{text}\right|_{{{_part(x)}={_part(point)}}}", Precedence.PRODUCT
        case "argmin" | "argmax", (family,):
            return r"\arg" + re.sub(
                r"^\\(inf|min)", rf"\\{term.op[3:]}", _binder("Inf", *family.args)[0]
            ), Precedence.SUM
        case "stack", rows:
            lines = (" & ".join(map(_part, row.args)) if row.op == "stack" else _row(row) for row in rows)
            return r"\begin{pmatrix} " + r" \\ ".join(lines) + r" \end{pmatrix}", Precedence.ATOM
        case "Limit", (function, target):
            x, _, body = function.args
            return rf"\lim_{{{_part(x)} \to {_part(target)}}} {_unsigned(body)}", Precedence.PRODUCT
        case "factorial", (n,):
            return f"{_base(n)}!", Precedence.POWER
        case op, (variable, domain, body) if op in BINDERS:
            return _binder(op, variable, domain, body)
        case op, _ if op in (*SIGNS, *PROPERTIES, "and", "or", "not", "implies"):
            return _statement(term)
    return _atom(term), Precedence.POWER if term.op in ("exp", "log", "logb", "sqrt") else Precedence.ATOM


def _row(term: Term) -> str:
    return _part(Term("transpose", (term,)) if shape(term) else term)


def _base(term: Term) -> str:
    text = _part(term, Precedence.ATOM)
    return _bracketed(text) if term.op in ("var", "at") and re.search(r"[\^']", text) else text


def _unsigned(term: Term) -> str:
    text = _part(term, Precedence.PRODUCT)
    return _bracketed(text) if text.startswith("-") else text


def _runs_on(term: Term) -> bool:
    """Whether the term ends in a big operator, whose body would seem to take in what follows."""
    return term.op in _BIG or (term.op in ("mul", "neg") and _runs_on(term.args[-1]))


def _summands(parts: Sequence[Term]) -> list[str]:
    first, *others = parts
    signed = [f"- {_unsigned(part.args[0])}" if part.op == "neg" else f"+ {_unsigned(part)}" for part in others]
    return [_part(first, Precedence.PRODUCT), *signed]


def _factors(parts: Sequence[Term]) -> list[str]:
    texts = [_part(parts[0], Precedence.PRODUCT), *map(_unsigned, parts[1:])]
    closed = [_bracketed(text) if _runs_on(part) else text for part, text in zip(parts[:-1], texts, strict=False)]
    return [*closed, texts[-1]]


def _juxtaposed(parts: Sequence[Term]) -> str:
    text, *others = _factors(parts)
    for factor in others:
        clash = factor[0].isdigit() or (factor.startswith((r"\frac", r"\mathbf{1}")) and text[-1].isdigit())
        text += rf" \cdot {factor}" if clash else f" {factor}"
    return text


def _statement(term: Term) -> tuple[str, Precedence]:
    match term.op, term.args:
        case op, (left, right) if op in SIGNS:
            return f"{_part(left, Precedence.SUM)} {SIGNS[op]} {_part(right, Precedence.SUM)}", Precedence.RELATION
        case "and", links if chained(term):
            rest = "".join(f" {SIGNS[link.op]} {_part(link.args[1], Precedence.SUM)}" for link in links)
            return _part(links[0].args[0], Precedence.SUM) + rest, Precedence.RELATION
        case "and" | "or", parts:
            sign = rf" \text{{ {term.op} }} "
            return sign.join(_part(part, Precedence.RELATION) for part in parts), Precedence[term.op.upper()]
        case "implies", (cause, effect):
            return rf"{_part(cause, Precedence.AND)} \implies {_part(effect, Precedence.AND)}", Precedence.OR
        case "not", (statement,):
            if statement.op in ("var", "at"):
                return f"{_base(statement)}^{{c}}", Precedence.POWER
            return rf"\neg {_part(statement, Precedence.ATOM)}", Precedence.RELATION
    return _property(term), Precedence.RELATION


def _property(term: Term) -> str:
    match term.op, term.args:
        case "gaussian", (subject, *parameters):
            return rf"{_part(subject)} \sim \mathcal{{N}}{_bracketed(_listed(parameters))}"
        case "independent" | "identical", subjects:
            words = "independent" if term.op == "independent" else "identically distributed"
            return rf"{_listed(subjects)} \text{{ are {words}}}"
        case "independent_given", (x, y, *given):
            return rf"{_part(x)} \perp {_part(y)} \mid {_listed(given)}"
        case "measurable", (subject, *given):
            return rf"{_part(subject)} \text{{ is determined by }} {_listed(given)}"
        case "tends", (x, target):
            return rf"{_part(x)} \to {_part(target)}"
        case "large", (x,):
            return rf"{_part(x)} \text{{ is large enough}}"
        case op, (subject, *parameters) if op in LAWS:
            name = op.removesuffix("_law").title().replace("_", "")
            return rf"{_part(subject)} \sim \mathrm{{{name}}}{_bracketed(_listed(parameters))}"
        case "filtration", (family,):
            return rf"{_part(family)} \text{{ is a filtration}}"
    subject, *constant = term.args
    word = "Lipschitz" if term.op == "lipschitz" else term.op.replace("_", " ")
    quality = rf"\text{{ is }} {_listed(constant)}\text{{-{word}}}" if constant else rf"\text{{ is {word}}}"
    return f"{_part(subject)} {quality}"


def _binder(op: str, variable: Term, domain: Term, body: Term) -> tuple[str, Precedence]:
    name = _part(variable)
    scope = name if domain in (REALS, ANYTHING) else rf"{name} \in {_part(domain)}"
    if op in _QUANTIFIERS:
        return rf"{_QUANTIFIERS[op]} {scope} : {_part(body)}", Precedence.OR
    match op:
        case "Lambda":
            return rf"{name} \mapsto {_part(body)}", Precedence.OR
        case "SetOf":
            return _bracketed(f"{scope} : {_part(body)}", (r"\{", r"\}")), Precedence.ATOM
        case "Tuple":
            return f"{_bracketed(_part(body))}_{{{scope}}}", Precedence.POWER
        case "Mean":
            return rf"\mathbb{{E}}_{{{name} \sim {_part(domain)}}}{_bracketed(_part(body), '[]')}", Precedence.ATOM
    limits, tail = f"_{{{scope}}}", rf" \, d{name}" if op == "Integral" else ""
    if domain.op == ("Interval" if op == "Integral" else "Range"):
        low, high = map(_script, domain.args)
        if op in ("Sup", "Inf"):
            limits = rf"_{{{low} \le {name} \le {high}}}"
            return f"{_LISTS['Max' if op == 'Sup' else 'Min']}{limits} {_unsigned(body)}", Precedence.PRODUCT
        limits = f"_{{{low}}}^{{{high}}}" if tail else f"_{{{name}={low}}}^{{{high}}}"
    return f"{_BIG[op]}{limits} {_unsigned(body)}{tail}", Precedence.PRODUCT


def _atom(term: Term) -> str:
    match term.op, term.args:
        case "num", _:
            return str(digits(term.data))
        case "var", _:
            return latex_name(term.name)
        case "at", (head, *index):
            text = _part(head, Precedence.ATOM)
            return f"{_bracketed(text) if '_' in text else text}_{{{','.join(map(_script, index))}}}"
        case "call", (head, *arguments):
            return _part(head, Precedence.ATOM) + _bracketed(_listed(arguments))
        case "grad", (function,):
            return rf"\nabla {_part(function, Precedence.ATOM)}"
        case "norm", (vector, p):
            bars = _bracketed(_part(vector), (r"\|", r"\|"))
            return bars if p is num(2) else f"{bars}_{{{_script(p)}}}"
        case op, parts if op in _AVERAGES:
            inside = r" \mid ".join(_listed(each) for each in (parts[: AVERAGES[op]], parts[AVERAGES[op] :]) if each)
            return _AVERAGES[op][0] + _bracketed(inside, _AVERAGES[op][1])
        case "given", parts:
            return _listed(parts)
        case op, parts if op in _TEMPLATES:
            texts = [_part(part) for part in parts]
            plain = not any(_TALL.search(text) or "|" in text for text in texts)
            template = _SIZED.sub("", _TEMPLATES[op]) if plain else _TEMPLATES[op]
            return re.sub(r"#(\d)", lambda slot: texts[int(slot[1]) - 1], template)
    return (_LISTS.get(term.op) or latex_name(term.op)) + _bracketed(_listed(term.args))
