r"""Terms for entropies, mutual information, and the divergences and named densities that a text uses undefined.

`H(X \mid Y)` is `H(X, Y) - H(Y)`. A divergence is the total that defines it.
"""

from __future__ import annotations

import re
from abc import ABC
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from symbounds.syntax.latex.grammar.names import is_capital
from symbounds.syntax.latex.meaning.atoms import Joint
from symbounds.syntax.latex.meaning.averages import Averages, divergence_kind
from symbounds.syntax.latex.meaning.symbols import DENSITIES, Form
from symbounds.syntax.latex.tree import NOTHING, Node, free_names, joined, latex_name, spell, symbol
from symbounds.terms import PI, REAL, ZERO, Sort, Term, add, exp, fresh, log, make, shape, var

_NORMAL = re.compile(r"\\mathcal\{N\}|N|\\mathrm\{(N|Normal)\}")
_BERNOULLI = re.compile(r"\\mathrm\{Ber[a-z]*\}")


def _jointly(group: Node) -> Node:
    """In an entropy, `XY` is the pair, and no product."""
    group = group.bare
    if group.op == "list":
        joint = (_jointly(part) for part in group.args)
        return group.with_args(each for part in joint for each in (part.args if part.op == "list" else [part]))
    is_joint = group.op == "mul" and not group.text and all(x.op == "symbol" and is_capital(x.text) for x in group.args)
    return replace(group, op="list") if is_joint else group


class Information(Averages, ABC):
    def entropy(self, node: Node) -> Term:
        _, given, body = node.args
        groups, condition = [self.observed(_jointly(group)) for group in body.args], self.observed(_jointly(given))
        if not all(groups) or (given is not NOTHING and not condition):
            return self.unknown(node, REAL)
        if node.text == "Differential":
            return self.differential(node, [*groups[0], *condition])

        def given_the_rest(*parts: list[Term]) -> Term:
            joint = self.build(node, "Entropy", *(each for part in parts for each in part), *condition)
            return joint - make("Entropy", *condition) if condition else joint

        if node.text == "Entropy":
            return given_the_rest(*groups)
        return add(*(given_the_rest(group) for group in groups)) - given_the_rest(*groups)

    def differential(self, node: Node, variables: list[Term]) -> Term:
        """The differential entropy of one number is the mean of minus the logarithm of its density."""
        x, *others = variables
        if others or x.op != "var" or shape(x):
            return self.unknown(node, REAL)
        density = var(rf"\mathrm{{density}}_{{{latex_name(x.name)}}}", Sort(takes=(REAL,)))
        self.lexicon.owners[density], self.unread[density] = x.name, joined(spell(node.items))
        return make("Expect", -log(make("call", density, x)))

    def divergence(self, call: Node) -> Term | None:
        """The usual meaning of `KL(p, q)`, `TV(p, q)`, `H(p)` or a named density, unless the text has its own."""
        head, *arguments = call.args
        declared, kind = self.symbols.of(head).declared, divergence_kind(call)
        is_own = head.text in self.bound or (len(declared.arguments or ()) == len(arguments) and not declared.law)
        if kind == "KL" or (head.text == "D" and call.text == "‖" and not is_own):
            nats = self.of_named_laws(*arguments[:2]) or self.between(call, is_kl=True)
            is_in_bits = any(part.text == "logb" and part.args[1].text == "2" for part in self.tree.walk())
            return nats / log(2) if nats and is_in_bits else nats
        if is_own or kind:
            return None if is_own else self.between(call, is_kl=False)
        if head.text == "H" and len(arguments) == 1 and self.is_distribution(arguments[0]):
            total, (mass,) = self.masses(call)
            return -total(mass * log(mass))
        return self.named_density(call)

    def between(self, call: Node, *, is_kl: bool) -> Term | None:
        total, masses = self.masses(call)
        if len(masses) != 2:
            return None
        p, q = masses
        return total(p * log(p / q)) if is_kl else total(make("Abs", p - q)) / 2

    def is_distribution(self, node: Node) -> bool:
        return node.op == "symbol" and (bool(self.symbols.of(node).declared.law) or self.is_weights(node))

    def is_weights(self, node: Node) -> bool:
        return self.symbols.of(node).declared.is_weights and len(self.symbols.of(node).shape) == 1

    def masses(self, call: Node) -> tuple[Callable[[Term], Term], list[Term]]:
        r"""How to add up over a variable, and the mass of each argument at it.

        The arguments are names of distributions, probability vectors, or densities such as `q(z \mid x)`.
        """
        laws = call.args[1:]
        if all(law.op == "call" and law.args[0].text in DENSITIES and law.args[1].op == "symbol" for law in laws):
            name = laws[0].args[1]
            x = self.bound_variable(name)
            is_alike = all(law.args[1] == name and not (law.args[2:] and law.text[:1] in ("", ",")) for law in laws)
            with self.binding(name.text, x):
                masses = [self.value(law) for law in laws] if is_alike and not name.args else []
            return partial(self.total, call, x), masses
        x = fresh("x", [var(name) for name in free_names(self.tree)])
        if all(map(self.is_weights, laws)) and len(sizes := {shape(self.value(law)) for law in laws}) == 1:
            entries = [make("at", self.value(law), x) for law in laws]
            return partial(self.build, call, "Sum", x, make("Range", 1, *sizes.pop())), entries
        return partial(self.total, call, x), [make("call", self.law_named(law), x) for law in laws if self.is_law(law)]

    def is_law(self, node: Node) -> bool:
        """A name for a distribution, and not for a number or a vector."""
        own = self.symbols.of(node)
        is_undeclared = own.declared.shape is None and own.form is None and not own.random
        is_usual = node.text in ("P", "Q", "mu", "nu", "rho", "pi", "p", "q") and is_undeclared
        is_number = any(part.op in ("add", "div") and node in part.args for part in self.tree.walk())
        is_other = is_number or (not node.args and f"{node.text}_" in self.symbols)
        return node.op == "symbol" and (bool(own.declared.law) or (is_usual and not is_other))

    def law_named(self, node: Node) -> Term:
        law = self.function_symbol(node)
        root = law.args[0] if law.args else law
        self.lexicon.joints.setdefault(root, Joint(root.name, ("",)))
        declared = self.symbols.of(node).declared
        if declared.law == "mass" and declared.points and declared.points[0].op in ("range", "set", "symbol"):
            self.lexicon.supports[root] = self.set_term(declared.points[0])
        if not declared.law:
            self.unread.setdefault(root, latex_name(node.text))
        return law

    def of_named_laws(self, first: Node, second: Node) -> Term | None:
        """The divergence between two normal laws, or between two coins."""
        parameters = [self.parameters(law, _NORMAL, 2) for law in (first, second)]
        if all(parameters):
            (m, v), (n, w) = parameters
            return (log(w / v) + (v + (m - n) ** 2) / w - 1) / 2
        chances = [self.parameters(law, _BERNOULLI, 1) or self.chance(law) for law in (first, second)]
        if all(chances):
            (p,), (q,) = chances
            return add(*(make("ite", make("eq", a, 0), ZERO, a * log(a / b)) for a, b in ((p, q), (1 - p, 1 - q))))
        return None

    def chance(self, node: Node) -> list[Term]:
        is_number = node.op == "number" or (node.op == "symbol" and self.symbols.of(node).declared.shape == ())
        return [self.value(node)] if is_number and not self.symbols.of(node).declared.law else []

    def parameters(self, law: Node, name: re.Pattern[str], count: int, skipped: int = 0) -> list[Term]:
        """Those of a named law of one number. A bare sigma may be a deviation or a variance, and is not read."""
        parts = law.args[1 + skipped :]
        if law.op != "call" or not name.fullmatch(law.args[0].text) or len(parts) != count or symbol("sigma") in parts:
            return []
        if any(self.forms.of(part) is not Form.NUMBER or part.text in ("Sigma", "I") for part in law.args[1:]):
            return []
        return [self.value(part) for part in parts]

    def named_density(self, call: Node) -> Term | None:
        r"""`\mathcal{N}(x \mid \mu, \sigma^2)` or `\mathrm{Ber}(x \mid p)`."""
        if call.text[:1] not in ("|", ";") or call.args[1].op == "relation" or shape(x := self.argument(call.args[1])):
            return None
        if normal := self.parameters(call, _NORMAL, 2, skipped=1):
            mean, variance = normal
            return exp(-((x - mean) ** 2) / (2 * variance)) / make("sqrt", 2 * PI * variance)
        coin = self.parameters(call, _BERNOULLI, 1, skipped=1)
        return coin[0] ** x * (1 - coin[0]) ** (1 - x) if coin else None
