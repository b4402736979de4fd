r"""Terms for means, probabilities and densities.

A subscript is never dropped unless it names all that is random under the mean. `E_{z \sim q}` binds its variable.
Given an event, an average is the usual quotient, and `p(x \mid y)` is `p(x, y) / p(y)`. Under any other condition it
is an average over a distribution of which nothing is known.
"""

from __future__ import annotations

import re
from abc import ABC
from collections.abc import Sequence

from symbounds.syntax.latex.meaning.randomness import drawn_by
from symbounds.syntax.latex.meaning.statements import Statements
from symbounds.syntax.latex.meaning.symbols import Symbol, letter_of
from symbounds.syntax.latex.tree import NOTHING, Node, conjuncts, free_names, free_symbols, joined, latex_name, spell
from symbounds.terms import Sort, Term, all_of, make, shape, var

_BOLD = re.compile(r"\\(?:mathbf|boldsymbol)\{\\?([^{}]*)\}")
DENSITY = re.compile(r"[pqP]\^\{\[")
"""How the name of a density begins."""


class Averages(Statements, ABC):
    def average(self, node: Node) -> Term:
        under, given, body = node.args
        if variables := drawn_by(node, self.tree, self.symbols):
            return self.mean(node, variables, [])
        if node.text == "Prob" and not self.is_event(body):
            return self.density(node, Node("symbol", "P", _listed(under)), _listed(body), _listed(given), ())
        self.averages += 1
        try:
            parts = [self.statement(body)] if node.text == "Prob" else [self.value(part) for part in _listed(body)]
            event = self.statement(given) if given is not NOTHING and self.is_random_event(given) else None
        finally:
            self.averages -= 1
        if len(parts) != 1 + (node.text == "Cov") or (node.text != "Expect" and any(map(shape, parts))):
            return self.unknown(node, self.sort(node))
        if event and node.text in ("Prob", "Expect"):
            condition = self.condition(node, NOTHING)
            part = all_of(parts[0], event) if node.text == "Prob" else parts[0] * make("Indicator", event)
            return self.build(node, node.text, part, *condition) / self.build(node, "Prob", event, *condition)
        return self.build(node, node.text, *parts, *self.condition(node, given))

    def is_random_event(self, given: Node) -> bool:
        def is_one(part: Node) -> bool:
            if part.op == "relation":
                return part.text != r"\sim" and any(self.symbols.of(each).random for each in free_symbols(part))
            if part.op == "symbol":
                return self.symbols.of(part).declared.kind == "truth" or (is_chance and self.is_event(part))
            return part.op in ("list", "and", "union", "intersection", "complement") and all(map(is_one, part.args))

        is_chance = any(node.text == "Prob" and node.args[1] is given for node in self.tree.walk() if node.args[1:])
        return is_one(given.bare)

    def condition(self, average: Node, given: Node) -> list[Term]:
        """What an average holds fixed, or takes its law from."""
        under, _, body = average.args
        named = {_BOLD.sub(r"\1", name) for name in free_names(under)}
        random = {found.text for found in free_symbols(body) if self.symbols.of(found).random}
        is_whole = bool(random) and {_BOLD.sub(r"\1", name) for name in random} <= named
        if is_whole and not any(item.is_sign(r"\sim", r"\mid") for item in under.items):
            under = NOTHING
        if under is NOTHING and given is NOTHING:
            return []
        items = (*under.items, *([Node("sign", r"\mid")] if given.items else []), *given.items)
        on_values = given is not NOTHING and all(part.op == "relation" for part in conjuncts(given))
        law = self.unknown(Node("opaque", "", (under, given), items=items), Sort("set", random=not on_values))
        self.unread[law.args[0] if law.args else law] = joined(spell(average.items))
        return [law]

    def mean(self, node: Node, variables: list[Node], outer: list[Term]) -> Term:
        """One `Mean` for each variable that is drawn. The law of a later one may depend on the earlier ones."""
        under, _, body = node.args
        if len(outer) == len(variables):
            return self.value(body)
        name = variables[len(outer)]
        variable = var(name.text, Sort(shape=self.symbols.of(name).shape))
        drawn = free_names(Node("list", "", tuple(variables)))
        others = [self.bound[found] for found in sorted(free_names(under) - drawn) if found in self.bound]
        spelling = joined(spell(under.items)) + "'" * len(outer)
        law = var(spelling, Sort("set", takes=tuple(Sort(shape=shape(each)) for each in (*others, *outer))))
        self.unread.setdefault(law, joined(spell(node.items[:2])))
        with self.binding(name.text, variable):
            inner = self.mean(node, variables, [*outer, variable])
        return self.build(node, "Mean", variable, make("call", law, *others, *outer) if law.sort.takes else law, inner)

    def is_density(self, call: Node) -> bool:
        head = call.args[0]
        return self.symbols.of(head).is_density and head.text not in self.bound and call.text.count("|") <= 1

    def applied_density(self, call: Node) -> Term:
        head, *arguments = call.args
        separators = call.text.lstrip("[") or "," * (len(arguments) - 1)
        end = separators.find(";") + 1 if separators.find(";") > separators.find("|") else len(arguments)
        bar = separators.find("|") + 1 or end
        return self.density(call, head, arguments[:bar], arguments[bar:end], arguments[end:])

    def density(self, node: Node, head: Node, of: Sequence[Node], given: Sequence[Node], at: Sequence[Node]) -> Term:
        """`at` are parameters, as the theta of `p(x; \\theta)` is."""
        joint = self.joint(node, head, [*of, *given], at)
        return joint / self.joint(node, head, given, at) if given else joint

    def joint(self, node: Node, head: Node, variables: Sequence[Node], parameters: Sequence[Node]) -> Term:
        """A function of its own for each list of letters. In `q(x' \\mid x)` the order tells the two apart."""
        ordered = sorted(variables, key=lambda part: (letter_of(part), "".join(map(repr, part.args))))
        values = [part.args[1] if part.op == "relation" and part.text == "=" else part for part in ordered]
        args = [self.argument(part) for part in (*values, *parameters, *head.args)]
        letters = ",".join(latex_name(letter_of(part)) for part in ordered) + ";" * len(parameters)
        function = var(f"{head.text}^{{[{letters}]}}", Sort(takes=tuple(Sort(shape=shape(arg)) for arg in args)))
        self.lexicon.symbols[function] = (head.text, Symbol())
        self.unread.setdefault(function, joined(spell(node.items)))
        return self.build(node, "call", function, *args)


def _listed(node: Node) -> tuple[Node, ...]:
    return () if node is NOTHING else node.args if node.op in ("list", "and") else (node,)
