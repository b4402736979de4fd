r"""Operators and what they act on: sums, suprema, named functions and averages."""

from __future__ import annotations

from abc import ABC
from dataclasses import replace

from symbounds.syntax.latex.grammar.calculus import Calculus, is_derivative
from symbounds.syntax.latex.grammar.dots import find_run
from symbounds.syntax.latex.grammar.habits import COUNTERS, TIMED_MEAN, Declaration
from symbounds.syntax.latex.grammar.limits import (
    Bindings,
    between,
    bindings,
    indices_of,
    nested,
    sole_index,
    with_plain_variables,
)
from symbounds.syntax.latex.grammar.names import has_relation
from symbounds.syntax.latex.lexing.spelling import AVERAGE_WORDS, BIG, FUNCTION_WORDS, LIMIT_WORDS, OPERATOR_WORDS
from symbounds.syntax.latex.tree import (
    ALL,
    MINUS_ONE,
    NOTHING,
    Items,
    Node,
    UnreadError,
    binding,
    conjunction,
    conjuncts,
    free_names,
    number,
    rewritten,
    split,
)

_INVERSES = {"sin": "asin", "tan": "atan"}
_INFORMATION = {
    **dict.fromkeys(("H", r"\mathbb{H}", r"\mathrm{H}"), "Entropy"),
    **dict.fromkeys(("I", r"\mathbb{I}", r"\mathrm{I}"), "Information"),
}
ROUND = ("( )", "[ ]", r"\{ \}")


def _written_under(items: Items) -> Items:
    """The subscript of the operator that they begin with."""
    return next((item.args for item in items[1:3] if item.op == "_"), ())


def _binds_its_first_letter(under: Items) -> bool:
    r"""`i \le n` does. `i' \le n` binds another, and `i < j \le n` the one in the middle."""
    is_range = len(under) > 3 and all(sign.is_sign("<", r"\le") for sign in (under[1], under[3]))
    return not is_range and under[1:2] != (Node("sign", "'"),)


def _free_letters(items: Items) -> set[str]:
    r"""The names among the items, but for an index from where an `i = 1` or an `i \in S` plainly binds it."""
    found: set[str] = set()
    for at, item in reversed(list(enumerate(items))):
        found |= {item.text} if item.op == "name" else _free_letters(item.args)
        under = _written_under(items[at:]) if item.op == "word" and item.text in (*BIG, *LIMIT_WORDS) else ()
        if under and all(sign.is_sign("=", r"\in") for sign in under[1:2]):
            found.discard(under[0].text)
    return found


class Operators(Calculus, ABC):
    def filled(self, group: Node) -> Node:
        if not group.args:
            raise UnreadError("there is nothing in these brackets", group)
        return self.inside(group.args)

    def operator(self, since: int, word: str) -> Node:
        if word + self.ahead().text in ("argmin", "argmax", "limsup", "liminf") and self.ahead().op == "word":
            word += self.take().text
        scripts = self.scripts()
        if word in ("argmin", "argmax") and scripts:
            extreme = self.big(since, BIG[word[3:]], scripts)
            return self.node(since, "extremiser", "", extreme) if extreme.op == "big" else extreme
        if word in AVERAGE_WORDS:
            return self.average(since, AVERAGE_WORDS[word], scripts)
        if word in LIMIT_WORDS:
            return self.limit(since, word, scripts)
        if word in FUNCTION_WORDS or word in OPERATOR_WORDS:
            return self.function(since, word, scripts)
        if word in ("max", "min", "sup", "inf") and not scripts and self.ahead().is_group(*ROUND):
            return self.extreme(since, BIG[word])
        if word == "int":
            return self.integral(since, scripts)
        if word in BIG:
            return self.big(since, BIG[word], scripts)
        if scripts:
            self.body(frozenset())
        else:
            self.factor()
        return self.opaque(since)

    def body(self, names: frozenset[str], is_derived: bool = False) -> Node:
        """What an operator acts on: a product, up to a sign or a further operator after which `names` are not used.

        If it `is_derived`, it also ends at an evaluation bar and at the next derivative.
        """

        def stop() -> bool:
            item = self.ahead()
            if item.is_sign(r"\mid", r"\nabla", r"\partial") or (item.text == r"\frac" and is_derivative(item)):
                return is_derived
            is_parted = item.is_sign(r"\cdot", r"\times") or (item.is_sign("/") and self.ahead(1).op == "word")
            binds = self.ahead(is_parted).op == "word" and self.ahead(is_parted).text in (*BIG, *LIMIT_WORDS)
            if not (is_parted or binds):
                return False
            rest = split(self.items[self.at + is_parted :], "+", "-", "=", r"\le", r"\ge", ",")[0]
            used = _free_letters(rest)
            if binds:
                under = _written_under(rest)
                if not under and rest[0].text in ("sum", "prod") and names >= COUNTERS:
                    return True
                if under and _binds_its_first_letter(under):
                    used.discard(under[0].text)
            return names.isdisjoint(used)

        outer = self.bound
        self.bound |= names if len(names) < len(COUNTERS) else frozenset()
        try:
            return self.signed() if self.ahead().is_sign("-") else self.product(stop)
        finally:
            self.bound = outer

    def big(self, since: int, kind: str, scripts: dict[str, Items]) -> Node:
        counts = kind in ("Sum", "Product")
        under = self.condition(scripts.get("_", ()))
        end = self.part(scripts["^"]) if "^" in scripts else None
        is_unnamed = under is NOTHING or (under.op == "number" and end is not None)
        variables = [] if is_unnamed else between(under, end) if end else bindings(under, counts)
        names = frozenset(variable.text for variable, _ in variables)
        body = self.body(COUNTERS if is_unnamed else names or free_names(under))
        if is_unnamed:
            whole = Node("range", "", (number(1) if under is NOTHING else under, end)) if end else ALL
            variables = [(variable, whole) for variable, _ in sole_index(body, self.bound)]
        elif not end:
            variables = variables if counts else bindings(under, indices=indices_of(body))
            variables = [(variable, self.started(domain, under)) for variable, domain in variables]
        variables = self.completed(variables, under, end, body)
        is_idle = any(domain == ALL and name.text not in free_names(body) for name, domain in variables)
        plain = with_plain_variables(variables, body, self.fixed, has_parts=counts)
        if not variables or not plain or (is_idle and (not counts or names - COUNTERS)):
            return self.opaque(since)
        variables, body = plain
        for variable, domain in reversed(variables):
            body = self.node(since, "big", kind, variable, domain, body)
        return body

    def condition(self, under: Items) -> Node:
        """What is written under an operator. `ij` is two indices."""
        if len(under) > 1 and all(item.op == "name" and item.text in COUNTERS for item in under):
            return Node("list", "", tuple(self.inside((item,)) for item in under))
        parts = [self.part(part) for part in split(under, ":", r"\mid")] if under else [NOTHING]
        is_divisor = len(split(under, r"\mid")) > 1 and parts[-1].op == "symbol"
        return Node("opaque", "", tuple(parts)) if is_divisor else conjunction(parts)

    def completed(self, variables: Bindings, under: Node, end: Node | None, body: Node) -> Bindings:
        r"""`i \ne j` binds whichever of the two has no value yet. Nothing, if more may be bound than was seen."""
        tests = [test for test in conjuncts(under) if test.op == "relation"]
        if len(tests) == 1 and tests[0].text in (r"\ne", "<", r"\le", ">"):
            first, second = tests[0].args
            is_pair = first.op == second.op == "symbol" and (first.text < second.text or first.text in self.bound)
            is_loose = is_pair and second.text in tuple("ijkl") and second.text not in self.fixed
            if is_loose and second.text in indices_of(body) and len(variables) == 1:
                rest = Node("such", "", (second, Node("range", "", (number(1), end)) if end else ALL, under))
                if first.text in self.bound:
                    return [(second, rest)]
                if not self.unusual("pair"):
                    return [(first, rest.args[1]), (second, rest)]
        names = {variable.text for variable, _ in variables}
        for test in tests:
            is_open = test.text == "=" and not end and test.args[0].op == "symbol" and not test.args[0].args
            if is_open and test.args[0].text in names and len(tests) == 1:
                return [(test.args[0], ALL)] if test.args[1] == number(1) else []
            is_joint = test.args[0].op != "symbol" and names & free_names(test.args[0]) and under == test
            if is_joint and free_names(test.args[0]) & free_names(body) - names - self.fixed:
                return []
        return variables

    def started(self, domain: Node, under: Node) -> Node:
        """A sum over `j \\le i` starts at 1, or else at 0."""
        is_guess = domain.op == "range" and domain.args[0] == number(1) and number(1) not in under.walk()
        return domain.with_args([number(0), domain.args[1]]) if is_guess and self.unusual("start") else domain

    def extreme(self, since: int, kind: str) -> Node:
        group = self.take()
        halves = split(group.args, ":", r"\mid")
        inner = self.part(halves[0])
        if len(halves) == 2 and (variables := bindings(self.part(halves[1]), indices=indices_of(inner))):
            is_plain = not any(variable.args for variable, _ in variables) and variables[0][0].text in free_names(inner)
            return self.node(since, "paren", "", nested(kind, variables, inner)) if is_plain else self.opaque(since)
        if len(halves) > 1 or inner.op != "list":
            return self.opaque(since)
        parts = list(inner.args)
        if run := find_run(parts):
            parts[run.first : run.last + 1] = [binding(kind, run.variable, run.domain, run.member)]
        if any(part.op == "dots" for part in parts):
            return self.opaque(since)
        return self.node(since, "function", "Max" if kind == "Sup" else "Min", *parts)

    def function(self, since: int, word: str, scripts: dict[str, Items]) -> Node:
        name, args = FUNCTION_WORDS.get(word, ""), [self.function_argument(word)]
        power = self.part(scripts["^"]) if "^" in scripts else None
        if power == MINUS_ONE and name in _INVERSES:
            name, power = _INVERSES[name], None
        if ("_" in scripts and name != "log") or (power and power.op in ("neg", "opaque", "paren")):
            return self.opaque(since)
        if word == "lg" or "_" in scripts:
            name, args = "logb", [*args, self.part(scripts["_"]) if "_" in scripts else number(2)]
        elif word == "log" and self.unusual("ten"):
            name, args = "logb", [*args, number(10)]
        elif word == "log" and self.unusual("log"):
            name, args = "logb", [*args, number(2)]
        if name:
            node = self.node(since, "function", name, *args)
        else:
            node = self.node(since, "operator", "\\" + word, *(args[0].args if args[0].op == "list" else args))
        return self.node(since, "pow", "", node, power) if power else node

    def function_argument(self, word: str) -> Node:
        if self.ahead().is_group(*ROUND) or self.ahead().op == "braces":
            power = self.ahead(1)
            if power.op == "^" and word != "exp":
                is_square = [part.op for part in power.args] == ["number"]
                if is_square == self.unusual("power"):
                    return self.factor()
            return self.primary().bare
        since, parts = self.at, [self.signed() if self.ahead().is_sign("-") else self.factor()]
        is_divided = self.ahead().is_sign("/") and self.ahead(1).op in ("name", "number")
        if is_divided and (parts[0] == number(1) or self.unusual("argument")):
            self.take()
            return self.node(since, "div", "", parts[0], self.factor())
        usually_goes_on = parts[0].op in ("number", "symbol") or word in ("tr", "Tr")
        while self.ahead().op == "name" and usually_goes_on != self.unusual("argument"):
            parts.append(self.factor())
        if self.ahead().op == "command" and self.ahead().text in (r"\sqrt", r"\frac") and self.unusual("argument"):
            parts.append(self.factor())
        return self.node(since, "mul", "", *parts) if len(parts) > 1 else parts[0]

    def average(self, since: int, kind: str, scripts: dict[str, Items]) -> Node:
        """A superscript is a power if it is a number, and else says with the subscript which law is meant."""
        power = self.part(scripts["^"]) if "^" in scripts else NOTHING
        under, given, group = self.listed(scripts.get("_", ())), NOTHING, self.ahead()
        if power.op not in ("number", "empty"):
            under, power = self.aside(self.items[since + 1 : self.at]), NOTHING
        if not (self.starts_operand() or group.is_sign("-")):
            return self.opaque(since)
        if kind == "Expect" and not self.is_whole_argument():
            body = self.product(
                lambda: bool(self.operator_word() in AVERAGE_WORDS or self.ahead().is_sign(r"\cdot", "/"))
            )
        elif group.is_group(*ROUND):
            self.take()
            inner = split(group.args, r"\mid")[0]
            given = self.listed(group.args[len(inner) + 1 :])
            body = self.listed(inner) if len(split(inner, ";")) == 1 else NOTHING
            if body is NOTHING:
                return self.opaque(since)
        else:
            body = self.factor()
        time, condition = self.setting.declared.get(TIMED_MEAN, Declaration()).stands_for or (NOTHING, NOTHING)
        if kind != "Prob" and given is NOTHING and free_names(under) == {time.text} and not has_relation(under.items):
            under, given = NOTHING, rewritten(condition, {time: under})
        node = self.node(since, "average", kind, under, given, body)
        return node if power is NOTHING else self.node(since, "pow", "", node, power)

    def entropy(self) -> Node | None:
        r"""`H(X \mid Y)` or `I(X; Y)`, of random variables, unless the text has made something else of the letter."""
        since, name, group = self.at, self.ahead(), self.ahead(1)
        kind = _INFORMATION.get(name.text) if name.op == "name" and group.is_group("( )", "[ ]") else None
        is_differential = name.text == "h" or (kind == "Entropy" and "h" not in self.setting.far.applied)
        if is_differential and group.is_group("( )", "[ ]") and "differential" in self.setting.flipped:
            kind = "Differential"
        declared = replace(self.setting.declared.get(name.text, Declaration()), arguments=None, parameters=())
        is_function = self.setting.declared.get(name.text, declared) != declared
        if not kind or declared != Declaration() or (is_function and name.text not in self.setting.far.conditioned):
            return None
        inner, *given = split(group.args, r"\mid")
        groups = split(inner, ";")
        is_of_variables = any(self.is_declared_random(item) or item.text in tuple("XYZ") for item in group.walk())
        if not is_of_variables or given[1:] or has_relation(group.args) or len(groups) != 1 + (kind == "Information"):
            return None
        self.at += 2
        body = Node("list", "", tuple(Node("paren", "", (self.listed(each),)) for each in groups))
        nats = self.node(since, "average", kind, NOTHING, self.listed(given[0] if given else ()), body)
        is_in_bits = self.unusual("bits") or self.setting.near.has_bits or "log" in self.setting.flipped
        return self.node(since, "div", "", nats, Node("function", "log", (number(2),))) if is_in_bits else nats

    def listed(self, items: Items) -> Node:
        r"""In `A, X = x` the relation is not shared, as it is in `x, y \sim D` and `X, Y > 0`."""
        parts = split(items, ",", ";")
        is_mixed = any(map(has_relation, parts)) and not all(map(has_relation, parts)) and all(parts)
        if not is_mixed or (has_relation(parts[-1]) and len(split(items, "=")) == 1):
            return replace(self.part(items), items=items) if items else NOTHING
        return Node("list", "", tuple(map(self.part, parts)), items[0].start, items[-1].end, items)

    def is_whole_argument(self) -> bool:
        """`E[X]^2` squares the mean, but `E(X - m)^2` and `E(X - m)(Y - m)` usually do not."""
        group, following = self.ahead(), self.ahead(1)
        if not group.is_group(*ROUND):
            return False
        compound = any(item.is_sign("+", "-") for item in group.args)
        goes_on = following.op == "^" or following.is_group("( )")
        if group.text != "( )" or not goes_on or any(item.is_sign(r"\mid") for item in group.args):
            return True
        return compound == self.unusual("mean")
