r"""Terms for means, probabilities and densities.

A subscript is never dropped unless it names all that is random under the mean. `E_{z \sim q}` binds its variable.
Given an event, an average is the usual quotient, and `p(x \mid y)` is `p(x, y) / p(y)`. Given random variables or a
sigma-algebra it is a conditional one, and `E_t` is given the past. Under any other condition it is an average over a
distribution of which nothing is known.
"""

from __future__ import annotations

import re
from abc import ABC
from collections.abc import Sequence
from dataclasses import replace

from symbounds.syntax.latex.grammar.dots import with_runs
from symbounds.syntax.latex.meaning.atoms import Joint
from symbounds.syntax.latex.meaning.randomness import drawn_by
from symbounds.syntax.latex.meaning.statements import Statements
from symbounds.syntax.latex.meaning.symbols import DENSITIES, Form, Symbol, letter_of
from symbounds.syntax.latex.tree import (
    NOTHING,
    Node,
    conjuncts,
    free_names,
    free_symbols,
    joined,
    latex_name,
    spell,
    symbol,
)
from symbounds.terms import Sort, Term, all_of, make, shape, sort_of, var

_BOLD = re.compile(r"\\(?:mathbf|boldsymbol)\{\\?([^{}]*)\}")
DENSITY = re.compile(r"[pqP]\^\{\[")
"""How the name of a density begins."""
SUPPORT = var(r"\mathrm{support}", Sort("set"))
_PAST = var(r"\mathrm{past}", Sort("element", random=True, takes=(Sort(),)))
_DIVERGENCE = re.compile(r"(?:\\math[a-z]+\{)?(?:(?:D|d|\\delta)\}?_\{?(?:\\[a-z]+\{)?)?(?P<kind>KL|kl|TV)\}*")


class Averages(Statements, ABC):
    def average(self, node: Node) -> Term:
        under, given, body = node.args
        if weighted := self.weighted(node):
            return weighted
        if variables := drawn_by(node, self.tree, self.symbols):
            return self.mean(node, variables, [])
        if spelt_out := self.by_means(node):
            return spelt_out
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
            both = all_of(*(x for each in (parts[0], event) for x in (each.args if each.op == "and" else [each])))
            part = both if node.text == "Prob" else parts[0] * make("Indicator", event)
            return self.build(node, node.text, part, *condition) / self.build(node, "Prob", event, *condition)
        return self.build(node, node.text, *parts, *self.condition(node, given))

    def by_means(self, node: Node) -> Term | None:
        r"""A variance or a covariance under `x \sim p`: its own subscript, or the only one of the means beside it."""
        under, given, body = node.args
        parts = _listed(body) * (2 if node.text == "Var" else 1)
        if node.text not in ("Var", "Cov") or given is not NOTHING or len(parts) != 2:
            return None
        others = {each.args[0] for each in self.tree.walk() if each.op == "average"} - {NOTHING}
        has_density = any(each.op == "call" and each.args[0].text in DENSITIES for each in self.tree.walk())
        if under is NOTHING and len(others) == 1 and not has_density:
            under = others.pop()
        means = [replace(node, text="Expect", args=(under, NOTHING, part)) for part in (Node("mul", "", parts), *parts)]
        drawn = {each.text for each in drawn_by(means[0], self.tree, self.symbols)}
        if not drawn or not drawn <= free_names(body) - self.bound.keys():
            return None
        if any(self.forms.of(part) is not Form.NUMBER for part in parts):
            return None
        both, first, second = map(self.average, means)
        return both - first * second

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
        if under is NOTHING and (observed := self.observed(given)):
            return [self.build(average, "given", *observed)]
        if given is NOTHING and _is_time(under) and not self.symbols.of(under).random:
            self.unread[_PAST] = joined(spell(average.items))
            return [make("given", make("at", _PAST, self.value(under)))]
        items = (*under.items, *([Node("sign", r"\mid")] if given.items else []), *given.items)
        on_values = given is not NOTHING and all(part.op == "relation" for part in conjuncts(given))
        law = self.unknown(Node("opaque", "", (under, given), items=items), Sort("set", random=not on_values))
        self.unread[law.args[0] if law.args else law] = joined(spell(average.items))
        return [law]

    def observed(self, listed: Node) -> list[Term]:
        """The random variables and sigma-algebras of a list, such as `X_1, \\dots, X_t, Y`. Empty if it has more."""
        listed = listed.bare
        is_generated = listed.op == "call" and listed.args[0] == symbol("sigma")
        parts = with_runs("Tuple", list(listed.args[1:] if is_generated else _listed(listed)))
        if any(part.op in ("relation", "dots", "opaque") for part in parts):
            return []
        subjects = [self.subject(part) for part in parts]
        return subjects if all(sort_of(each).random and sort_of(each).kind != "truth" for each in subjects) else []

    def weighted(self, average: Node) -> Term | None:
        r"""`E_{z \sim q}`, `E_{q(z)}` or `E_q` as the total against the density, if the formula has that elsewhere."""
        under, given, body = average.args
        drawn, law = under.args if under.op == "relation" and under.text == r"\sim" else (NOTHING, under)
        head = law.args[0] if law.op == "call" else law
        is_named = head.op == "symbol" and (head.text in DENSITIES or self.symbols.of(head).declared.law)
        if average.text != "Expect" or given is not NOTHING or not is_named:
            return None
        own = {id(part) for each in self.tree.walk() if each.op == "average" for part in each.args[0].walk()}
        others = [part for part in self.tree.walk() if id(part) not in own and part.op == "call"]
        calls = [call for call in others if call.args[0] == head]
        is_compared = any(divergence_kind(call) and head in call.args[1:] for call in others)
        has_one_form = len({(call.args[1:], call.text) for call in calls}) == 1
        if law.op != "call" and has_one_form and drawn in (NOTHING, calls[0].args[1]):
            law = calls[0]
        name = law.args[1] if law.op == "call" else drawn
        is_law = self.symbols.of(head).declared.law or (law.op == "call" and self.is_density(law))
        if not (is_law and (calls or is_compared)) or name.op != "symbol" or name.args or drawn not in (NOTHING, name):
            return None
        if law.op == "call" and law.text[:1] in ("", ",") and law.args[2:]:
            return None
        variable = self.bound_variable(name)
        with self.binding(name.text, variable):
            weight = self.value(law) if law.op == "call" else make("call", self.function_symbol(head), variable)
            return self.total(average, variable, weight * self.value(body))

    def total(self, node: Node, variable: Term, body: Term) -> Term:
        """Over all the values of a variable. It becomes a sum where the note sums over them."""
        return self.build(node, "Integral", variable, SUPPORT, body)

    def mean(self, node: Node, variables: list[Node], outer: list[Term]) -> Term:
        """One `Mean` for each variable that is drawn. The law of a later one may depend on the earlier ones."""
        under, _, body = node.args
        if len(outer) == len(variables):
            return self.value(body)
        name = variables[len(outer)]
        variable = self.bound_variable(name)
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
        law = self.symbols.of(head).declared.law
        self.lexicon.symbols[function] = (head.key if law else head.text, Symbol())
        self.lexicon.joints[function] = Joint(head.text, tuple(map(letter_of, ordered)), law == "mass")
        if not law:
            self.unread.setdefault(function, joined(spell(node.items)))
        return self.build(node, "call", function, *args)


def divergence_kind(call: Node) -> str:
    """Either "KL" or "TV", or else "" for any other call."""
    name = _DIVERGENCE.fullmatch(call.args[0].text) if len(call.args) == 3 else None
    return name["kind"].upper() if name else ""


def _is_time(under: Node) -> bool:
    """The `t` or `t - 1` of a mean that is taken given the past."""
    time = under.args[0] if under.op == "add" and not free_names(under.args[1]) else under
    return time in (symbol("t"), symbol("k"))


def _listed(node: Node) -> tuple[Node, ...]:
    return () if node is NOTHING else node.args if node.op in ("list", "and") else (node,)
