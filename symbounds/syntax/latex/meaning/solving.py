r"""The forms under which a formula makes sense, for one that inference got wrong. Inference never goes back; this does.

A letter in bold type, or with a stated size, never becomes a number.

>>> from symbounds.syntax.latex.tree import relation, symbol
>>> symbols = Symbols(A=Symbol(form=Form.MATRIX), x=Symbol(form=Form.COLUMN), b=Symbol(form=Form.NUMBER))
>>> solve_forms(relation("=", Node("mul", "", (symbol("A"), symbol("x"))), symbol("b")), symbols, symbols)
True
>>> symbols["b"].form
<Form.COLUMN: 1>
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from operator import itemgetter

from symbounds.syntax.latex.grammar.names import is_capital
from symbounds.syntax.latex.lexing.spelling import MATRIX_ORDERS, ORDERS
from symbounds.syntax.latex.meaning.forms import Forms, by_typography
from symbounds.syntax.latex.meaning.symbols import Form, Symbol, Symbols, key_of
from symbounds.syntax.latex.tree import Node, number
from symbounds.syntax.marks import DIMENSION

_MOST_COST, _MOST_TRIES, _MOST_SYMBOLS = 6, 600, 30
_OVERRULING = 4
"""The cost of taking as a number what words have called a vector or a matrix. It can be paid only once."""
_USUAL_NUMBERS = frozenset({*"ijkmnNT", "alpha", "delta", "eta", "gamma", "lambda", "rho", "sigma", "tau"})
_PRODUCTS = {
    (Form.ROW, Form.COLUMN), (Form.COLUMN, Form.ROW), (Form.ROW, Form.MATRIX), (Form.MATRIX, Form.COLUMN),
    (Form.MATRIX, Form.MATRIX),
}  # fmt: skip


def solve_forms(tree: Node, symbols: Symbols, around: Symbols) -> bool:
    """Give the symbols the forms that fit, and that depart least from those `around`. False if there are none."""
    choices: dict[Symbol, dict[Form, int]] = {}
    checks: list[list[Node]] = [[]]
    for node in _bottom_up(tree):
        if key_of(node) in symbols and symbols.of(node) not in choices:
            choices[symbols.of(node)] = _costs(node, symbols.of(node), around.of(node))
            checks.append([])
        checks[-1].append(node)
    best = _cheapest(list(choices.items()), checks[1:], Forms(symbols)) if len(choices) <= _MOST_SYMBOLS else None
    for symbol, form in zip(choices, best or (), strict=False):
        symbol.form, symbol.arguments = form, {}
    return best is not None


def _bottom_up(node: Node) -> Iterator[Node]:
    for arg in node.args[1:] if node.op == "call" else node.args:
        yield from _bottom_up(arg)
    yield node


def _costs(node: Node, symbol: Symbol, around: Symbol) -> dict[Form, int]:
    """The forms that a part may have."""
    if symbol.form and symbol.evidence == "declared":
        is_firm = any(size is not DIMENSION for size in around.declared.shape or ()) or by_typography(node)
        return {symbol.form: 0} if is_firm else {Form.NUMBER: _OVERRULING, symbol.form: 0}
    liked = around.form
    name, is_name = node.args[0].text if node.op == "call" else node.text, node.op == "symbol"
    is_large = is_capital(name) or by_typography(node) is Form.MATRIX or node.op not in ("symbol", "call")
    cost = 3 if name in _USUAL_NUMBERS else 1
    costs = {Form.COLUMN: cost + 1, Form.MATRIX: cost} if is_large else {Form.COLUMN: cost}
    if not (is_name and by_typography(node)):
        costs[Form.NUMBER] = _OVERRULING if is_name and liked is Form.MATRIX else 2
    if (usual := liked or by_typography(node) or Form.NUMBER) in costs:
        costs[usual] = 0
    return costs


def _cheapest(
    choices: Sequence[tuple[Symbol, dict[Form, int]]], checks: Sequence[Sequence[Node]], forms: Forms
) -> list[Form | None] | None:
    """By branch and bound. `checks` has, for each symbol, the parts whose last new symbol it is."""
    best, bound, tries = None, _MOST_COST + 1, 0

    def extend(at: int, spent: int) -> None:
        nonlocal best, bound, tries
        if at == len(choices):
            best, bound = [symbol.form for symbol, _ in choices], spent
            return
        symbol, costs = choices[at]
        for symbol.form, cost in sorted(costs.items(), key=itemgetter(1)):
            tries += 1
            if spent + cost < bound and tries < _MOST_TRIES and all(_fits(node, forms) for node in checks[at]):
                extend(at + 1, spent + cost)

    extend(0, 0)
    return best


def _fits(node: Node, forms: Forms) -> bool:
    """Whether the parts of `node` have forms that it can take."""
    parts = [forms.of(arg) for arg in node.args] if node.op != "call" else []
    alike = {form for form, arg in zip(parts, node.args, strict=False) if arg.bare != number(0)}
    match node.op:
        case "add":
            return len(alike) <= 1
        case "relation" if node.text in MATRIX_ORDERS or ORDERS.get(node.text) in ("eq", "ne"):
            return len(alike) <= 1
        case "relation" if node.text in ORDERS:
            return alike <= {Form.NUMBER} or alike == {Form.COLUMN}
        case "mul":
            return _can_multiply([form for form in parts if form is not Form.NUMBER], node.text == r"\cdot")
        case "div" | "pow":
            return parts[1] is Form.NUMBER and (node.op == "div" or parts[0] in (Form.NUMBER, Form.MATRIX))
        case "transpose" | "norm":
            return parts[0] is not Form.NUMBER
        case "inner":
            return alike == {Form.COLUMN}
        case "function":
            return alike == {Form.MATRIX} if node.text == "trace" else alike <= {Form.NUMBER}
        case "gradient" | "symbol" | "range":
            return alike <= {Form.NUMBER}
    return True


def _can_multiply(factors: Sequence[Form], has_dot: bool) -> bool:
    held = Form.NUMBER
    for factor in factors:
        if held is not Form.NUMBER and (held, factor) not in _PRODUCTS and not (has_dot and held is factor):
            return False
        held = held.times(factor)
    return True
