r"""Integrals, derivatives, limits and evaluation bars: `\int f \, dx`, `\partial_x f`, `\lim`, `F(x) \big|_a^b`."""

from __future__ import annotations

import re
from abc import ABC
from dataclasses import replace
from functools import reduce
from itertools import product

from symbounds.syntax.latex.grammar.habits import habit_name, is_argument_list
from symbounds.syntax.latex.grammar.limits import bindings, with_plain_variables
from symbounds.syntax.latex.grammar.names import Names, has_relation, is_capital
from symbounds.syntax.latex.lexing.spelling import RELATIONS
from symbounds.syntax.latex.tree import (
    ALL,
    ENDLESS,
    NOTHING,
    Items,
    Node,
    free_names,
    free_symbols,
    number,
    split,
    symbol,
)

_MAX_ORDER = 4
_USUAL_VARIABLE = re.compile(r"(\\mathbf\{)?\\?(x|w|theta|beta)\}?")
_AXES = (tuple(map(symbol, "xyz")), tuple(symbol("x", number(k)) for k in (1, 2, 3)))
_COORDINATES = [axes[:count] for axes in _AXES for count in (2, 3)]


class Calculus(Names, ABC):
    def integral(self, since: int, scripts: dict[str, Items]) -> Node:
        found = self.integrand()
        if found is None:
            if self.starts_operand():
                self.product()
            return self.opaque(since)
        inner, differentials = found
        body = self.inside(inner) if inner else number(1)
        if body.op == "mul" and body.args[0] == number(1):
            body = body.with_args(body.args[1:]) if len(body.args) > 2 else body.args[1]
        for differential in differentials:
            variable, measure = self.measured(differential)
            domain = self.region(variable, scripts, measure)
            is_idle = variable.text not in free_names(body) and body.op != "number"
            is_process = is_capital(variable.text) and bool(variable.args)
            if variable.op != "symbol" or (scripts and len(differentials) > 1) or (is_idle and domain.op != "list"):
                return self.opaque(since)
            plain = with_plain_variables([(variable, domain)], body, self.fixed, has_parts=True)
            if not plain or is_process or (is_idle and variable.text in ("mu", "nu", "P", "F")):
                return self.opaque(since)
            body = self.node(since, "big", "Integral", *plain[0][0], plain[1])
        return body

    def integrand(self) -> tuple[Items, list[Items]] | None:
        """The integrand, and its differentials without their d. Those may come first, or in a numerator."""
        depth, first = 1, self.at
        while depth and self.ahead() is not NOTHING and not self.ahead().is_sign(",", *RELATIONS):
            stop, item = self.at, self.ahead()
            differential, rest = _differential(self.items, self.at)
            self.at += len(differential) + (item.text == "d") if differential and not rest else 1
            depth += (item.op == "word" and item.text == "int") - bool(differential)
        if depth:
            self.at = first
            return None
        inner, differentials = self.items[first:stop] + rest, [differential]
        while self.ahead().text == "d" and (more := _differential(self.items, self.at)[0]):
            differentials.append(more)
            self.at += len(more) + 1
        after, name = self.at, differential[0].text
        if rest or not inner or item.text != "d":
            if self.ahead().is_sign(r"\cdot") and self.uses(name, 1):
                self.take()
            if self.starts_operand() and (not inner or self.uses(name)):
                self.product()
            while not inner and self.ahead().is_sign("+", "-") and self.uses(name, 1):
                self.signed()
            inner += self.items[after : self.at]
        return (inner[:-1] if inner and inner[-1].is_sign(r"\cdot", r"\times") else inner), differentials

    def uses(self, name: str, skipped: int = 0) -> bool:
        """Whether the next term uses a name. After a sign, one with its own integral or derivative does not count."""
        term = split(self.items[self.at + skipped :], "+", "-", ",", *RELATIONS)[0]
        parts = [part for item in term for part in item.walk()]
        is_own = skipped and any(part.text in ("int", "d", r"\partial", r"\nabla") for part in parts)
        return not is_own and any(part.op == "name" and part.text == name for part in parts)

    def measured(self, differential: Items) -> tuple[Node, Items]:
        r"""The variable of `dx`, `d\mu(x)` or `\mu(dx \mid y)`, and the measure without it."""
        *measure, last = differential
        if not last.is_group("( )"):
            return self.part(differential), ()
        variable = split(last.args, r"\mid", ",", ";")[0]
        others = (last.with_args(last.args[len(variable) :]),) if last.args != variable else ()
        if others and others[0].args[0].is_sign(",") and len(last.args) > len(variable) + 1:
            return NOTHING, ()
        has_d = len(variable) > 1 and variable[0].text == "d"
        return self.part(variable[1:] if has_d else variable), (*measure, *others)

    def region(self, variable: Node, scripts: dict[str, Items], measure: Items) -> Node:
        if measure or list(scripts) == ["^"]:
            written = (Node(op, "", items, items[0].start, items[-1].end) for op, items in sorted(scripts.items()))
            return self.aside((*measure, *written))
        if "^" in scripts:
            return Node("list", "[ ]", (self.part(split(scripts["_"], "=")[-1]), self.part(scripts["^"])))
        under = self.part(scripts["_"]) if scripts else variable
        if under.op not in ("relation", "and"):
            return ALL if under == variable else under
        found = bindings(under, indices=frozenset())
        return found[0][1] if [each for each, _ in found] == [variable] else self.aside(scripts["_"])

    def limit(self, since: int, word: str, scripts: dict[str, Items]) -> Node:
        under = scripts.get("_", ())
        name, *targets = split(under, r"\to", r"\downarrow", r"\uparrow")
        variable = self.part(name)
        body = self.body(frozenset(part.text for part in name if part.op == "name"))
        if variable.op != "symbol" or len(targets) > 1 or not (targets or variable.text in tuple("nmkN")):
            return self.opaque(since)
        target = self.part(targets[0]) if targets else ENDLESS
        is_one_sided = bool(targets) and (not under[len(name)].is_sign(r"\to") or _has_side(targets[0]))
        if is_one_sided or word != "lim":
            target = self.aside((self.items[since], *under[len(name) :]))
        plain = with_plain_variables([(variable, target)], body, self.fixed)
        return self.node(since, "big", "Limit", *plain[0][0], plain[1]) if plain else self.opaque(since)

    def derivative(self, since: int, top: Items, bottom: Items) -> Node:
        r"""`\frac{top}{bottom}`, each of which starts with a d."""
        order, operand = (top[1].args, top[2:]) if len(top) > 1 and top[1].op == "^" else ((), top[1:])
        starts = [at for at, item in enumerate(bottom) if item == bottom[0]]
        variables: list[Node] = []
        for start, stop in zip(starts, [*starts[1:], len(bottom)], strict=True):
            written = bottom[start + 1 : stop]
            variable = self.part(written).bare
            times = _order(variable.args[1]) if variable.op == "pow" else 1
            variables += [variable.args[0] if variable.op == "pow" else variable] * times or [NOTHING]
        body = self.part(operand) if operand else self.operand(variables)
        if not order and len(starts) == 1 and len(variables) == 2:  # In a variance: sigma^2 moves as 2 sigma.
            slope = self.differentiated(since, "partial", body, variables[:1])
            return self.node(since, "div", "", slope, Node("mul", "", (number(2), variables[0])))
        if len(variables) != (_order(self.part(order)) if order else 1):
            return self.opaque(since)
        return self.differentiated(since, "total" if top[0].text == "d" else "partial", body, variables[::-1])

    def differentiated(self, since: int, kind: str, body: Node, variables: list[Node]) -> Node:
        """A derivative that is then applied to another point is opaque, and so is one along a row."""
        is_applied = self.ahead().is_group("( )") and is_argument_list(self.ahead())
        point = self.part(self.take().args) if is_applied else NOTHING
        if body.op == "symbol" and {point} == set(variables):
            body, is_applied = Node("call", "", (body, point), body.start, body.end, body.items), False
        variables = [each.args[0] if each.op == "transpose" else each for each in variables]
        if (parameters := self.parameters_of(body)) and all(
            each in parameters or symbol(each.text) in parameters for each in variables
        ):
            is_meant = kind != "total" or len(parameters) == 1
            body = Node("call", "", (body, *parameters), body.start, body.end, body.items) if is_meant else body
        kind += "'" if self.unusual("layout") else ""
        along_row = len(variables) > 1 and any(each.text.endswith("'") for each in variables)
        if is_applied or along_row or body is NOTHING or any(each.op != "symbol" for each in variables):
            return self.opaque(since)
        for variable in variables:
            body = self.node(since, "derivative", kind, body, variable)
        return body

    def parameters_of(self, function: Node) -> tuple[Node, ...]:
        """The parameters in the formula of a function that is written without arguments."""
        known = self.setting.declared.get(function.key) if function.op == "symbol" else None
        return known.parameters if known else ()

    def in_coordinates(self, since: int, call: Node, order: int) -> Node:
        """The gradient or the Hessian of `f(x, y)`, as a table of partial derivatives."""
        cells = []
        for variables in product(call.args[1:], repeat=order):
            cells.append(reduce(lambda body, x: self.node(since, "derivative", "partial", body, x), variables, call))
        return self.node(since, "operator", f"matrix {len(call.args) - 1}x{len(cells) // (len(call.args) - 1)}", *cells)

    def operand(self, variables: list[Node]) -> Node:
        """What a derivative acts on: a product, or only its first factor if no other shows the variable."""
        if not (self.starts_operand() or self.ahead().is_sign("-")):
            return NOTHING
        since, names = self.at, frozenset(each.text for each in variables)
        body = self.body(names, is_derived=True)
        is_open = body.op != "paren" and self.ahead().is_sign("+", "-") and any(self.uses(name, 1) for name in names)
        if is_open and self.unusual("reach"):
            while self.ahead().is_sign("+", "-"):
                self.signed()
            return self.part(self.items[since : self.at])
        if body.op != "mul" or body.args[0].op in ("number", "div") or not body.args[0].items:
            return body
        first, *others = (not names.isdisjoint(free_names(factor)) for factor in body.args)
        if (first and not any(others)) == self.unusual("operand"):
            return body
        self.at = since + len(body.args[0].items)
        return body.args[0]

    def slashed_derivative(self) -> Node | None:
        """`dy/dx`."""
        since, mark = self.at, self.ahead()
        slash = next((at for at in range(2, 7) if self.ahead(at).is_sign("/")), 0)
        top = self.items[since : since + slash]
        if not slash or self.ahead(slash + 1) != mark or self.ahead(slash + 2).op != "name":
            return None
        if any(item.op == "sign" for item in top[1:]):
            return None
        self.at = habit_name(self.items, since + slash + 2)[1]
        return self.derivative(since, top, self.items[since + slash + 1 : self.at])

    def partial(self, since: int) -> Node:
        r"""`\partial_x f`. Without a variable it is a boundary or a subdifferential."""
        scripts = self.scripts()
        under = scripts.get("_", ())
        variables = self.indices(under) if under else []
        if not variables or any(each.text in tuple("ijk") for each in variables):
            if self.starts_operand():
                self.factor()
            return self.opaque(since)
        times = _order(self.part(scripts["^"])) if "^" in scripts else len(variables)
        if len(variables) == 1:
            variables *= times
        elif len(variables) != times:
            variables = []
        return self.differentiated(since, "partial", self.operand(variables), variables or [NOTHING])

    def gradient(self, since: int) -> Node:
        scripts = self.scripts()
        variable = self.part(scripts["_"]) if "_" in scripts else NOTHING
        is_named = self.ahead().op == "name" and not self.operator_word()
        is_call = is_named and self.items[habit_name(self.items, self.at)[1] :][:1] and self.is_applied_here()
        operand = (
            self.named(applied=True) if is_call or (is_named and variable is NOTHING) else self.operand([variable])
        )
        order = _order(self.part(scripts["^"])) if "^" in scripts else 1
        if order not in (1, 2):
            return self.opaque(since, "MATRIX")
        if variable is NOTHING and operand.op in ("paren", "norm", "pow", "function"):
            usual = [part for part in set(free_symbols(operand)) if _USUAL_VARIABLE.fullmatch(part.text)]
            variable = usual[0] if len(usual) == 1 and not usual[0].args else NOTHING
        has_one_argument = operand.op == "call" and len(operand.args) == 2 and not operand.text
        if has_one_argument and variable in (NOTHING, operand.args[1]):
            return self.node(since, *(("gradient", "") if order == 1 else ("operator", "hessian")), operand)
        point = operand.args[1:] if operand.op == "call" and variable is NOTHING else ()
        if point in _COORDINATES and point == self.parameters_of(operand.args[0]):
            return self.in_coordinates(since, operand, order)
        if variable is NOTHING or (operand.op == "call" and variable.text not in free_names(operand)):
            return self.opaque(since, "MATRIX" if order == 2 else "")
        return self.differentiated(since, "gradient", operand, [variable] * order)

    def is_applied_here(self) -> bool:
        habit, end = habit_name(self.items, self.at)
        return self.items[end].is_group("( )") and habit not in self.setting.near.bare

    def evaluated(self, since: int, body: Node, scripts: dict[str, Items]) -> Node:
        """`|_a^b`, `|_{x=a}^b` or `|_{x=a}`. A bar with one bare limit may restrict a function."""
        ends = [split(scripts[end], "=") for end in "_^" if end in scripts]
        names = {parts[0] for parts in ends if len(parts) == 2}
        variable = self.part(next(iter(names))) if names else NOTHING
        is_plain = len(names) < 2 and all(len(parts) < 3 and not has_relation(parts[-1]) for parts in ends)
        is_point = bool(names) or body.bare.op in ("derivative", "gradient")
        if not is_plain or variable.op not in ("symbol", "empty") or "_" not in scripts or not (ends[1:] or is_point):
            return self.opaque(since)
        limits = [NOTHING, *(self.part(parts[-1]) for parts in ends)][-2:]
        return self.node(since, "evaluated", "", body, variable, *limits)


def is_derivative(fraction: Node) -> bool:
    top, bottom = (part.args for part in fraction.args)
    if not top or len(bottom) < 2 or top[0] != bottom[0]:
        return False
    return top[0].is_sign(r"\partial") or (
        top[0].text == "d" and (bottom[1].op in ("name", "word") or bool(top[0].items))
    )


def _order(node: Node) -> int:
    """0 if it is not a small whole number."""
    return int(node.text) if node.op == "number" and node.text in map(str, range(1, _MAX_ORDER + 1)) else 0


def _has_side(target: Items) -> bool:
    last = target[-1:] and (target[-1].args[-1:] if target[-1].op in ("^", "_") else target[-1:])
    return bool(last) and last[0].is_sign("+", "-")


def _differential(items: Items, at: int) -> tuple[Items, Items]:
    r"""The differential at `at`, without a leading d, and what is left of the fraction if it is inside one."""
    item = items[at]
    if item.op == "command" and item.text == r"\frac" and not is_derivative(item):
        top = item.args[0].args
        for start in range(len(top)):
            if top[start].text == "d" and (found := _differential(top, start)[0]):
                rest = top[:start] + top[start + 1 + len(found) :] or (replace(top[0], op="number", text="1"),)
                return found, (item.with_args([item.args[0].with_args(rest), item.args[1]]),)
    if item.op not in ("name", "word"):
        return (), ()
    is_led = item.text == "d" and at + 1 < len(items) and (items[at + 1].op == "name" or items[at + 1].text == "P")
    end = habit_name(items, at + is_led)[1]
    group = items[end] if end < len(items) and items[end].is_group("( )") else NOTHING
    if is_led:
        return items[at + 1 : end + (is_argument_list(group) and items[at + 1] not in group.args)], ()
    is_measure = len(group.args) > 1 and group.args[0].text == "d" and group.args[1].op == "name"
    return (items[at : end + 1] if is_measure and item.text not in ("log", "ln", "exp") else ()), ()
