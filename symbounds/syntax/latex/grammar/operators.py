r"""Operators and what they act on: sums, suprema, integrals, named functions and averages."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import replace

from symbounds.syntax.latex.grammar.dots import find_run
from symbounds.syntax.latex.grammar.limits import between, bindings, nested, sole_index
from symbounds.syntax.latex.grammar.names import Names
from symbounds.syntax.latex.lexing.spelling import AVERAGE_WORDS, BIG, FUNCTION_WORDS
from symbounds.syntax.latex.tree import (
    ALL,
    NOTHING,
    Items,
    Node,
    UnreadError,
    binding,
    conjunction,
    free_names,
    joined,
    number,
    rewritten,
    spell,
    split,
    symbol,
)

ROUND = ("( )", "[ ]", r"\{ \}")


class Operators(Names, ABC):
    @abstractmethod
    def product(self, stop: Callable[[], bool] = ...) -> Node: ...

    @abstractmethod
    def signed(self) -> Node: ...

    @abstractmethod
    def factor(self) -> Node: ...

    @abstractmethod
    def primary(self) -> Node: ...

    def filled(self, group: Node) -> Node:
        if not group.args:
            raise UnreadError("there is nothing in these brackets", group)
        return self.inside(group.args)

    def operator(self, since: int, word: str) -> Node:
        if word == "arg" and self.ahead().op == "word":
            word += self.take().text
        scripts = self.scripts()
        if word in ("argmin", "argmax") and scripts:
            extreme = self.big(since, BIG[word[3:]], scripts)
            return self.node(since, "extremiser", "", extreme) if extreme.op == "big" else extreme
        if word in AVERAGE_WORDS:
            return self.average(since, AVERAGE_WORDS[word], scripts)
        if word in FUNCTION_WORDS:
            return self.function(since, word, scripts)
        if word in ("max", "min", "sup", "inf") and not scripts and self.ahead().is_group(*ROUND):
            return self.extreme(since, BIG[word])
        if word == "int":
            return self.integral(since, scripts)
        if word in BIG:
            return self.big(since, BIG[word], scripts)
        self.body(frozenset()) if scripts else self.factor()
        return self.opaque(since)

    def body(self, names: frozenset[str]) -> Node:
        """What an operator acts on: a product, up to a further operator that does not use `names`."""

        def stop() -> bool:
            item = self.ahead()
            divides = item.is_sign("/") and self.ahead(1).op == "word"
            if not (divides or item.is_sign(r"\cdot", r"\times") or (item.op == "word" and item.text in BIG)):
                return False
            rest = split(self.items[self.at :], "+", "-", "=", r"\le", r"\ge", ",")[0]
            rebound = {
                part.args[0].text
                for part in rest[:3]
                if part.op == "_" and part.args and part.args[1:2] != (Node("sign", "'"),)
            }
            used = {part.text for later in rest for part in later.walk() if part.op == "name"}
            return names.isdisjoint(used - rebound if item.op == "word" or divides else used)

        return self.signed() if self.ahead().is_sign("-") else self.product(stop)

    def big(self, since: int, kind: str, scripts: dict[str, Items]) -> Node:
        try:
            under = conjunction([self.inside(part) for part in split(scripts["_"], ":", r"\mid")]) if scripts else None
            variables = [] if under is None else between(under, self.inside(scripts["^"])) if "^" in scripts else []
        except (UnreadError, KeyError):
            self.body(frozenset())
            return self.opaque(since)
        if under and "^" not in scripts:
            variables = bindings(under, counting=kind in ("Sum", "Product"))
            variables = [(variable, self.started(domain, under)) for variable, domain in variables]
        names = frozenset(variable.text for variable, _ in variables) or (free_names(under) if under else frozenset())
        body = self.body(names or frozenset("ijklst"))
        variables = variables if under else sole_index(body)
        plain = {name: symbol(joined(spell(name.items))) for name, _ in variables if name.args}
        if plain and not any(part.op == "opaque" for part in body.walk()):
            variables = [(plain.get(name, name), rewritten(domain, plain)) for name, domain in variables]
            body = rewritten(body, plain)
        is_idle = kind in ("Sup", "Inf") and any(
            domain == ALL and name.text not in free_names(body) for name, domain in variables
        )
        if not variables or is_idle or any(variable.args for variable, _ in variables):
            return self.opaque(since)
        whole = self.node(since, "big")
        for variable, domain in reversed(variables):
            body = replace(whole, text=kind, args=(variable, domain, body))
        return body

    def started(self, domain: Node, under: Node) -> Node:
        """A sum over `j \\le i` starts at 1, or else at 0."""
        is_guess = domain.op == "range" and domain.args[0] == number(1) and number(1) not in under.walk()
        return domain.with_args([number(0), domain.args[1]]) if is_guess and self.unusual("start") else domain

    def extreme(self, since: int, kind: str) -> Node:
        group = self.take()
        halves = split(group.args, ":", r"\mid")
        if len(halves) == 2 and (variables := bindings(self.inside(halves[1]))):
            return self.node(since, "paren", "", nested(kind, variables, self.inside(halves[0])))
        if len(halves) > 1 or (inner := self.filled(group)).op != "list":
            return self.opaque(since)
        parts = list(inner.args)
        if run := find_run(parts):
            parts[run.first : run.last + 1] = [binding(kind, run.variable, run.domain, run.member)]
        return self.node(since, "function", "Max" if kind == "Sup" else "Min", *parts)

    def integral(self, since: int, scripts: dict[str, Items]) -> Node:
        depth, first = 1, self.at
        while depth and self.ahead() is not NOTHING:
            item = self.take()
            depth += (item.op == "word" and item.text == "int") - (item.text == "d" and self.ahead().op == "name")
        if depth:
            self.at = first
            self.product()
            return self.opaque(since)
        inner, variable = self.items[first : self.at - 1], symbol(self.take().text)
        if len(scripts) < 2 or self.ahead().is_group("( )") or self.ahead().op == "_":
            self.scripts()
            self.at += self.ahead().is_group("( )")
            return self.opaque(since)
        limits = Node("list", "[ ]", (self.inside(split(scripts["_"], "=")[-1]), self.inside(scripts["^"])))
        return self.node(since, "big", "Integral", variable, limits, self.inside(inner) if inner else number(1))

    def function(self, since: int, word: str, scripts: dict[str, Items]) -> Node:
        name, args = FUNCTION_WORDS[word], [self.function_argument(word)]
        if word == "lg" or "_" in scripts:
            name, args = "logb", [*args, self.inside(scripts["_"]) if "_" in scripts else number(2)]
        elif word == "log" and self.unusual("log"):
            name, args = "logb", [*args, number(2)]
        node = self.node(since, "function", name, *args)
        if "^" not in scripts:
            return node
        power = self.inside(scripts["^"])
        return self.opaque(since) if power.op == "neg" else self.node(since, "pow", "", node, power)

    def function_argument(self, word: str) -> Node:
        if self.ahead().is_group(*ROUND) or self.ahead().op == "braces":
            power = self.ahead(1)
            if power.op == "^" and word != "exp":
                is_square = [part.op for part in power.args] == ["number"]
                if is_square == self.unusual("power"):
                    return self.factor()
            return self.primary().bare
        since, parts = self.at, [self.signed() if self.ahead().is_sign("-") else self.factor()]
        if parts[0] == number(1) and self.accept("/"):
            return self.node(since, "div", "", parts[0], self.factor())
        while self.ahead().op == "name" and parts[0].op in ("number", "symbol") and not self.unusual("argument"):
            parts.append(self.factor())
        return self.node(since, "mul", "", *parts) if len(parts) > 1 else parts[0]

    def average(self, since: int, kind: str, scripts: dict[str, Items]) -> Node:
        """`average(under, given, body)`. Under and given are opaque: only their spelling and names count."""
        under, given = self.aside(scripts.get("_", ())), NOTHING
        group = self.ahead()
        if kind == "Expect" and not self.is_whole_argument():
            body = self.product(
                lambda: bool(self.operator_word() in AVERAGE_WORDS or self.ahead().is_sign(r"\cdot", "/"))
            )
        elif group.is_group(*ROUND):
            self.take()
            inner, *conditions = split(group.args, r"\mid")
            given = self.aside(group.args[len(inner) + 1 :]) if conditions else NOTHING
            try:
                body = self.filled(group.with_args(inner))
            except UnreadError:
                return self.opaque(since)
        else:
            body = self.factor()
        node = self.node(since, "average", kind, under, given, body)
        if kind in ("Prob", "Expect") and under is NOTHING and self.is_made_of_events(given):
            node = _given_event(node, self.inside(given.items))
        return self.node(since, "pow", "", node, self.inside(scripts["^"])) if "^" in scripts else node

    def is_made_of_events(self, given: Node) -> bool:
        """A superscript c is a complement."""
        declared = [self.setting.declared.get(name.key) for name in given.args if name.text != "c"]
        return bool(declared) and all(each and each.kind == "truth" for each in declared)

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

    def aside(self, items: Items) -> Node:
        if not items:
            return NOTHING
        reader = type(self)(items, self.setting, self.doubts)
        reader.at = len(items)
        return reader.opaque(0)


def _given_event(average: Node, event: Node) -> Node:
    """A probability or an expectation given an event is a quotient."""
    body = average.args[2]
    both = Node("intersection", "", (body, event))
    weighted = Node("mul", "", (body, Node("function", "Indicator", (event,))))
    part = replace(average, args=(NOTHING, NOTHING, both if average.text == "Prob" else weighted))
    chance = Node("average", "Prob", (NOTHING, NOTHING, event))
    return replace(average, op="div", text="", args=(part, chance))
