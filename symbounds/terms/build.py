"""Every operator, and short ways to build terms.

Operators marked * are only written: `lowering.py` restates them, and the kernel never sees them.

Numbers     num  var  pi  oo  *e  add  mul  pow  *neg  *div  Max  Min  ite(test, a, b)  *Indicator
            the functions of `functions.py`, *sqrt and *logb(x, base)
Applying    at(a, i, ...) is `a_i`, a member of a family or a coordinate;  *call(f, x, ...) is `f(x)`
            grad(f) is a function too: `call(grad(f), x)` is the gradient, or the derivative, at x
            *partial(body, x) is a derivative in a note, until the definitions are put in and it is worked out
Theories    *those of `operators/`, which have records.  Sums, scalar multiples and `Sum` work on vectors and matrices,
            and 0 has any shape.  Events are statements.
Sets        Reals  Integers  Anything  Range(lo, hi) of integers  Interval(lo, hi), closed  Card(S)
            Given(outcome, X, ...), the law of the outcome among those that agree with this one on X, ...
            SetOf(x, S, test).  A vector variable over `Reals` ranges over its whole space.
Binders     Sum  Product  Sup  Inf over a set;  Integral over an Interval, oriented;  Mean over a distribution
            Tuple(i, S, x_i), the family as one object;  Lambda(x, Anything, body);  ForAll  Exists
Statements  le  lt  eq  ne  *ge  *gt  in  and  or  not  *implies  true  false, and PROPERTIES

>>> le(0, exp(var("x")))
le(0, exp(x))
"""

from __future__ import annotations

from collections.abc import Iterable

from symbounds.terms.term import Operand, Sort, Term, lift, num, var

ZERO, ONE, MINUS_ONE = num(0), num(1), num(-1)
E, PI, INFINITY = Term("e"), Term("pi"), Term("oo")
TRUE, FALSE = Term("true"), Term("false")
REALS, INTEGERS, ANYTHING = Term("Reals"), Term("Integers"), Term("Anything")
OUTCOMES = var("Omega!", Sort("set"))
"""The distribution that `Expect` averages over. No reader produces a name with `!`."""
OUTCOME = var("omega!", Sort("element"))
"""What a random variable is applied to. It stays free in a claim about random variables themselves."""

RELATIONS = {"le": "<=", "lt": "<", "ge": ">=", "gt": ">", "eq": "==", "ne": "!="}
REVERSED = {"le": "ge", "ge": "le", "lt": "gt", "gt": "lt"}

PROPERTIES = {
    "convex": "convex(f): on its whole space",
    "concave": "concave(f): on its whole space",
    "strongly_convex": "strongly_convex(f, mu): f(x) - mu/2 |x|^2 is convex",
    "differentiable": "differentiable(f): grad(f) exists everywhere",
    "smooth": "smooth(f, L): f is differentiable, and its gradient is L-Lipschitz in the 2-norm",
    "lipschitz": "lipschitz(f, L): in the 2-norm",
    "increasing": "increasing(f): x <= y gives f(x) <= f(y)",
    "decreasing": "decreasing(f): x <= y gives f(x) >= f(y)",
    "independent": "independent(X, Y, ...): mutually; a Tuple stands for all of its members",
    "identical": "identical(X, Y, ...): the same distribution; a Tuple stands for all of its members",
    "independent_given": "independent_given(X, Y, Z, ...): X and Y are independent, given the others",
    "measurable": "measurable(X, Y, ...): X is a function of the others, which may be sigma-algebras",
    "filtration": "filtration(F): F[s] is measurable with respect to F[t] wherever s <= t",
    "gaussian": "gaussian(X, mean, variance)",
    "binomial_law": "binomial_law(X, trials, chance)",
    "poisson": "poisson(X, mean)",
    "geometric": "geometric(X, chance): the number of trials up to the first success, which counts",
    "uniform": "uniform(X, low, high): on an interval",
    "exponential": "exponential(X, rate)",
    "laplace": "laplace(X, mean, scale)",
    "gamma_law": "gamma_law(X, shape, rate)",
    "beta_law": "beta_law(X, a, b)",
    "chi_squared": "chi_squared(X, degrees)",
    "tends": "tends(x, target): orders of growth, such as O(x), are meant as x tends to the target",
    "large": "large(n): the claim is made only from some value of n on",
    "finite": "finite(S)",
    "nonempty": "nonempty(S)",
}
"""Statements that words stand for. Anything else (a minimiser, a subgradient, a random sign) is spelt out."""

LAWS = (
    "gaussian", "binomial_law", "poisson", "geometric", "uniform", "exponential", "laplace", "gamma_law", "beta_law",
    "chi_squared",
)  # fmt: skip
OF_CHANCE = frozenset({"independent", "identical", "independent_given", "measurable", *LAWS})
"""The properties that speak of random variables as wholes, and not of their values."""

STATEMENTS = frozenset(
    {*RELATIONS, *PROPERTIES, "in", "and", "or", "not", "implies", "true", "false", "ForAll", "Exists"}
)


def make(op: str, *args: Operand) -> Term:
    return Term(op, tuple(map(lift, args)))


def _joined(op: str, parts: Iterable[Operand], empty: Term) -> Term:
    args = tuple([part if isinstance(part, Term) else num(part) for part in parts])
    if empty in args:
        args = tuple([term for term in args if term is not empty])
    return Term(op, args) if len(args) > 1 else args[0] if args else empty


def add(*parts: Operand) -> Term:
    return _joined("add", parts, ZERO)


def mul(*parts: Operand) -> Term:
    return _joined("mul", parts, ONE)


def function(variable: Term, body: Term) -> Term:
    return make("Lambda", variable, ANYTHING, body)


def minus(a: Operand, b: Operand) -> Term:
    """A difference in the core language. `a - b` is the written one: it holds a `neg`, which the kernel never sees.

    >>> minus(1, var("x")), 1 - var("x")
    (add(1, mul(-1, x)), add(1, neg(x)))
    """
    return a + MINUS_ONE * b


def all_of(*statements: Term) -> Term:
    return _joined("and", statements, TRUE)


def any_of(*statements: Term) -> Term:
    return _joined("or", statements, FALSE)


def exp(x: Operand) -> Term:
    return make("exp", x)


def log(x: Operand) -> Term:
    return make("log", x)


def le(a: Operand, b: Operand) -> Term:
    return make("le", a, b)


def lt(a: Operand, b: Operand) -> Term:
    return make("lt", a, b)


def eq(a: Operand, b: Operand) -> Term:
    return make("eq", a, b)


def ne(a: Operand, b: Operand) -> Term:
    return make("ne", a, b)


def member(x: Operand, domain: Term) -> Term:
    return make("in", x, domain)


def integer(x: Operand) -> Term:
    return member(x, INTEGERS)


def negation(statement: Term) -> Term:
    """The opposite statement, with `not` pushed inwards. Both are defined at the same points."""
    args = statement.args
    match statement.op:
        case "le" | "lt":
            return Term("lt" if statement.op == "le" else "le", args[::-1])
        case "and" | "or":
            return Term("or" if statement.op == "and" else "and", tuple(map(negation, args)))
        case "ForAll" | "Exists":
            return make("Exists" if statement.op == "ForAll" else "ForAll", *args[:2], negation(args[2]))
        case "not":
            return args[0]
    opposite = {"eq": "ne", "ne": "eq", "ge": "lt", "gt": "le", "true": "false", "false": "true"}.get(statement.op)
    return Term(opposite, args) if opposite else make("not", statement)


def conjuncts(statement: Term) -> list[Term]:
    if statement.op == "and":
        return [part for arg in statement.args for part in conjuncts(arg)]
    return [] if statement is TRUE else [statement]
