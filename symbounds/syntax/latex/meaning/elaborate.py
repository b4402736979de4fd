r"""From a syntax tree to a written term: arithmetic and linear algebra.

>>> from symbounds.syntax.latex.meaning.sorting import Usage, sort_symbols
>>> from symbounds.syntax.latex.meaning.atoms import Lexicon
>>> from symbounds.syntax.latex.tree import symbol
>>> tree = Node("norm", "", (symbol("x"), NOTHING))
>>> Elaborator(tree, sort_symbols([Usage(tree)])[0], Lexicon(), {}).value(tree)
norm(x, 2)
"""

from __future__ import annotations

from fractions import Fraction

from symbounds.syntax.latex.meaning.information import Information
from symbounds.syntax.latex.meaning.matrices import Matrices
from symbounds.syntax.latex.meaning.randomness import OF_VARIABLES
from symbounds.syntax.latex.meaning.symbols import Form
from symbounds.syntax.latex.tree import ALL, NOTHING, Node, UnreadError, free_symbols, joined, latex_name, spell
from symbounds.syntax.marks import EVALUATED
from symbounds.terms import INFINITY, REAL, Sort, Term, function, make, mul, num, shape, sort_of, var

_HILBERT = (r"\mathcal{H}", r"\mathbb{H}")


class Elaborator(Information, Matrices):
    """Reads one formula, whose symbols have their sorts."""

    def value(self, node: Node) -> Term:
        args = node.args
        if term := self.of_matrices(node):
            return term
        match node.op:
            case "number":
                return num(Fraction(node.text))
            case "constant":
                return INFINITY
            case "symbol":
                return self.symbol(node)
            case "call":
                return self.applied_density(node) if self.is_density(node) else self.divergence(node) or self.call(node)
            case "paren" if args[0].op in ("relation", "and") and node.text == "[ ]":
                return self.build(node, "Indicator", self.statement(args[0]))
            case "paren":
                return self.value(args[0])
            case "add" if all(map(self.is_declared_a_set, args)):  # Sets do not cancel, and A + A is not 2A.
                return self.opaque(node)
            case "add" | "neg" | "div":
                return self.build(node, node.op, *map(self.value, args))
            case "mul":
                return self.product(node)
            case "pow":
                return self.power(node)
            case "function":
                return self.function(node)
            case "cases":
                return self.cases(node, args)
            case "average":
                return self.entropy(node) if node.text in OF_VARIABLES else self.average(node)
            case "order" if self.forms.of(node) is Form.NUMBER and not shape(size := self.argument(args[0])):
                return self.build(node, node.text.split()[-1], size)
            case "operator":
                return self.uninterpreted(node, _operation(node.text), [self.argument(arg) for arg in args])
            case "list" if node.text and not any(arg.op == "dots" for arg in args):
                return self.uninterpreted(node, _operation("tuple"), [self.argument(arg) for arg in args])
            case "dots":
                raise UnreadError("a number is needed here", node)
        return self.analysis(node) or self.geometry(node) or self.opaque(node)

    def is_declared_a_set(self, term: Node) -> bool:
        name = term.args[0] if term.op == "neg" else term
        return name.op == "symbol" and self.symbols.of(name).declared.kind == "set"

    def product(self, node: Node) -> Term:
        """Numbers keep their order; vectors and matrices multiply from the left. A row is held as its column."""
        factors: list[Term] = []
        held, form = None, Form.NUMBER
        for part in node.args:
            term, other = self.value(part), self.forms.of(part)
            if not shape(term):
                factors.append(term)
                continue
            if held is not None:
                term = self.contracted(node, held, term, (form, other))
            form = form.times(other)
            held = term if shape(term) else None
            if not shape(term):
                factors.append(term)
        if held:
            factors.append(held)
        return self.build(node, "mul", *factors) if len(factors) > 1 else factors[0]

    def contracted(self, node: Node, left: Term, right: Term, forms: tuple[Form, Form]) -> Term:
        match forms:
            case Form.ROW, Form.COLUMN:
                return self.build(node, "dot", left, right)
            case Form.COLUMN, Form.COLUMN if node.text == r"\cdot":
                return self.build(node, "dot", left, right)
            case Form.COLUMN, Form.ROW:
                return self.build(node, "outer", left, right)
            case Form.ROW, Form.MATRIX:
                return self.build(node, "matmul", self.build(node, "transpose", right), left)
            case Form.MATRIX, Form.MATRIX | Form.COLUMN:
                return self.build(node, "matmul", left, right)
        result = {Form.NUMBER: (), Form.MATRIX: (shape(left)[0], shape(right)[-1])}.get(Form.times(*forms))
        sort = Sort(shape=shape(right)[-1:] if result is None else result)
        return self.uninterpreted(node, _operation("product"), [left, right], sort)

    def power(self, node: Node) -> Term:
        base, exponent = self.value(node.args[0]), node.args[1]
        parts = [base, self.argument(exponent)]
        if any(map(shape, parts)) or self.forms.of(node) is not Form.NUMBER:
            sort = Sort(shape=shape(base)) if len(shape(base)) == 2 else self.sort(node)
            return self.uninterpreted(node, _operation("power"), parts, sort)
        return self.build(node, "pow", *parts)

    def function(self, node: Node) -> Term:
        if node.text == "Indicator":
            return self.build(node, node.text, self.statement(node.args[0]))
        args = [self.value(arg) for arg in node.args]
        if node.text == "trace" and not shape(args[0]):
            return args[0]
        if node.text != "trace" and any(map(shape, args)):
            return self.uninterpreted(node, _operation(node.text), args, Sort(shape=shape(args[0])))
        return args[0] if node.text in ("Max", "Min") and len(args) == 1 else self.build(node, node.text, *args)

    def cases(self, node: Node, parts: tuple[Node, ...]) -> Term:
        if len(parts) == 1:
            return self.value(parts[0])
        return self.build(node, "ite", self.statement(parts[1]), self.value(parts[0]), self.cases(node, parts[2:]))

    def analysis(self, node: Node) -> Term | None:
        match node.op, node.args:
            case "big", (name, target, body) if node.text == "Limit":
                variable = self.bound_variable(name)
                with self.binding(name.text, variable):
                    inner = self.value(body)
                if target.op != "opaque" and sort_of(inner) == REAL == variable.sort:
                    return self.build(node, "Limit", function(variable, inner), self.value(target))
                parts = [function(variable, inner), *([] if target.op == "constant" else [self.argument(target)])]
                return self.uninterpreted(node, r"\lim", parts, Sort(shape=shape(inner)))
            case "big", (name, domain, body) if node.text == "Integral" and domain.op != "list":
                variable = self.bound_variable(name)
                with self.binding(name.text, variable):
                    inner = self.value(body)
                return self.build(node, "Integral", variable, self.region(name, domain), inner)
            case "big", _ if node.text not in ("ForAll", "Exists", "Tuple"):
                return self.binder(node)
            case "extremiser", (extreme,):
                best = self.binder(extreme)
                if best.args[1].op in ("Reals", "var") and not best.args[1].free - {best.args[1]}:
                    operation = _operation(f"arg{extreme.text.lower()}") + f"_{{{latex_name(str(best.args[1]))}}}"
                    return self.uninterpreted(node, operation, [function(best.args[0], best.args[2])])
            case "evaluated", (body, name, low, high) if varied := self.evaluation_variable(body, name):
                inner, variable = self.value(body), self.value(varied)
                values = [self.value(end) for end in (high, low) if end is not NOTHING]
                at = [
                    self.uninterpreted(node, EVALUATED, [inner, variable, end], Sort(shape=shape(inner)))
                    for end in values
                ]
                return at[0] - at[1] if at[1:] else at[0]
        return None

    def evaluation_variable(self, body: Node, name: Node) -> Node | None:
        """If it is not written: the one variable that there is, or the one that the formula integrates over."""
        names = {found for found in free_symbols(body) if found.text not in ("e", "pi")}
        integrated = {part.args[0] for part in self.tree.walk() if part.op == "big" and part.text == "Integral"}
        candidates = {name} if name is not NOTHING else names if len(names) == 1 else names & integrated
        return candidates.pop() if len(candidates) == 1 else None

    def region(self, name: Node, domain: Node) -> Term:
        """What an integral without limits is taken over."""
        if domain == ALL:
            region = var(rf"\mathrm{{d}}{latex_name(name.text)}", Sort("set"))
            self.unread.setdefault(region, rf"\int \dots {region.name}")
            return region
        return self.unknown(domain, Sort("set"))

    def geometry(self, node: Node) -> Term | None:
        match node.op, node.args:
            case "bars", (inner,):
                return self.bars(node, inner)
            case "norm", (inner, order):
                return self.norm(node, self.value(inner), order)
            case "inner", parts:
                terms = [self.value(part) for part in parts]
                return self.build(node, "dot", *terms) if any(map(shape, terms)) else mul(*terms)
            case "transpose", (inner,):
                term = self.value(inner)
                return self.build(node, "transpose", term) if len(shape(term)) == 2 else term
            case "gradient", (call,) if not self.is_density(call):
                applied = self.call(call)
                if applied.op == "call" and len(applied.args) == 2 and not shape(applied):
                    return self.build(node, "call", self.build(node, "grad", applied.args[0]), applied.args[1])
        return None

    def bars(self, node: Node, inner: Node) -> Term | None:
        if inner.op == "symbol" and self.symbols.of(inner).is_set:
            return make("Card", self.set_symbol(inner))
        if inner.op == "symbol" and inner.text.startswith(r"\mathcal"):
            return self.unknown(node, REAL, is_opaque=False)
        if inner.op in ("set", "such", "union", "intersection", "minus"):
            return None
        term = self.value(inner)
        if len(size := shape(term)) == 2:
            return make("det", term) if size[0] is size[1] else None
        return self.build(node, "norm", term, num(2)) if shape(term) else self.build(node, "Abs", term)

    def norm(self, node: Node, term: Term, order: Node) -> Term:
        is_power = (
            order.op == "constant" or order.text in ("p", "q") or (order.op == "number" and float(order.text) >= 1)
        )
        if len(shape(term)) < 2 and ((order is NOTHING and self.euclidean) or order.text in _HILBERT):
            return self.build(node, "norm", term, num(2))
        if len(shape(term)) < 2 and is_power:
            return self.build(node, "norm", term, self.value(order))
        others = [self.bound[found.text] for found in free_symbols(order) if found.text in self.bound]
        name = rf"\|\cdot\|_{{{joined(spell(order.items))}}}"
        return make("Abs", self.uninterpreted(node, name, [term, *others], REAL))


def _operation(name: str) -> str:
    return name if name.startswith("\\") and name != r"\det" else rf"\operatorname{{{name.removeprefix(chr(92))}}}"
