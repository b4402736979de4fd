"""Syntax trees and chains, before any meaning is given to them."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from symbounds.errors import InputError
from symbounds.syntax.latex.grammar.habits import Declaration, Setting, survey
from symbounds.syntax.latex.grammar.parse import parse
from symbounds.syntax.latex.lexing.chains import read_chains
from symbounds.syntax.latex.lexing.items import read_items
from symbounds.syntax.latex.lexing.spelling import LINKS, LOOSE
from symbounds.syntax.latex.tree import joined, spell
from symbounds.syntax.tokens import tokenize


def items_of(latex):
    return read_items(tokenize(latex))


def shown(node):
    """`x[i]` is a symbol, `<...>` is opaque, `_` is NOTHING, and the rest is `op:text(arguments)`."""
    args = ", ".join(map(shown, node.args))
    if node.op in ("symbol", "number", "constant"):
        return f"{node.text}[{args}]" if args else node.text
    if node.op in ("opaque", "empty"):
        return f"<{node.text}>" if node.op == "opaque" else "_"
    text = "" if node.op in ("mul", "paren") else node.text
    return node.op + f":{text}" * bool(text) + f"({args})" * bool(args)


def read(latex, elsewhere=(), flipped=(), declared=None):
    """The tree and the ambiguities of a formula, in a document that also has the formulas `elsewhere`."""
    items, doubts = items_of(latex), set()
    far = survey([items, *map(items_of, elsewhere)])
    tree = parse(items, Setting(declared or {}, survey([items]), far, frozenset(flipped)), doubts)
    return shown(tree), doubts


def table(text):
    return [tuple(cell.strip() for cell in row.split("  ::  ")) for row in text.strip().splitlines()]


def cut(latex):
    """Each chain as `opening: side sign side`, with bars between the chains."""
    found = []
    for chain in read_chains(items_of(latex)):
        sides = [joined(spell(side)) for side in chain.sides]
        links = [f" {sign.text} {side}" for sign, side in zip(chain.signs, sides[1:], strict=True)]
        found.append(f"{chain.opening}: " * (chain.opening not in ("", "row")) + sides[0] + "".join(links))
    return " | ".join(found)


TREES = r"""
10\,000 x  ::  mul(10000, x)
10,000 + 1{,}500  ::  add(10000, 1500)
1,000,000  ::  1000000
3.141\,592  ::  3.141592
0{,}50  ::  0.50
1e-3 + 2.5E4  ::  add(1e-3, 2.5E4)
66.7\%  ::  div(66.7, 100)
0.1\overline{6}  ::  div(1, 6)
3.14\ldots  ::  3.14
2\frac32  ::  mul(2, div(3, 2))
\{1,100\}  ::  set(1, 100)
(10,000)  ::  list:( )(10, <000>)
x_{1,100}  ::  x[1, 100]
{(a+b)}^2  ::  pow(paren(add(a, b)), 2)
{x_i}^2  ::  pow(x[i], 2)
{\mathbf{w}}^T x  ::  mul(transpose(\mathbf{w}), x)
p(x, y \mid z; \theta)  ::  call:,|;(p, x, y, z, theta)
KL(p \| q)  ::  call:‖(\mathrm{KL}, p, q)
D(p(x|z) || q)  ::  call:‖(D, call:|(p, x, z), q)
F[X|Y]  ::  call:[|(F, X, Y)
\mathbb{G}[X + Y]  ::  call:[(\mathbb{G}, add(X, Y))
p(X = x \mid y)  ::  call:|(p, relation:=(X, x), y)
f(x_1, \dots, x_n)  ::  call(f, x[1], dots, x[n])
K(\cdot, x)  ::  call(K, <\cdot>, x)
w^T(t) x  ::  mul(transpose(call(w, t)), x)
f^2(x)  ::  pow(call(f, x), 2)
f^{-1}(y)  ::  call(f^{-1}, y)
f^{(k)}(x)  ::  call(f^{(\cdot)}[k], x)
\ln{u(v+w)} + v u  ::  add(function:log(mul(u, paren(add(v, w)))), mul(v, u))
\exp{-x} y  ::  mul(function:exp(neg(x)), y)
\exp\{a + b\}  ::  function:exp(add(a, b))
(f \circ g)(x)  ::  <(f\circ g)(x)>
E_x[f(x)]  ::  average:Expect(x, _, call(f, x))
\mathrm{E}_{z \sim q}[z]  ::  average:Expect(relation:\sim(z, q), _, z)
\mathbb{E}{}[X \mid Y, Z = z]  ::  average:Expect(_, list(Y, relation:=(Z, z)), X)
\mathbb{E}^\pi[X]  ::  average:Expect(<^{\pi}>, _, X)
Var[X] + Cov(X, Y)  ::  add(average:Var(_, _, X), average:Cov(_, _, list(X, Y)))
\int_0^1 x \, dx  ::  big:Integral(x, list:[ ](0, 1), x)
\int dx\, f(x)  ::  big:Integral(x, all, call(f, x))
\int \frac{dx}{x}  ::  big:Integral(x, all, div(1, x))
\int_A f(\mathbf{x}) d\mathbf{x}  ::  big:Integral(\mathbf{x}, A, call(f, \mathbf{x}))
\iint x y \,dx\,dy  ::  big:Integral(y, all, big:Integral(x, all, mul(x, y)))
\int f(x_1, x_2) dx_1  ::  big:Integral(x_{1}, all, call(f, x_{1}, x[2]))
\int_A x \,d\mu(x)  ::  big:Integral(x, <\mu_{A}>, x)
\int x \,\mu(dx)  ::  big:Integral(x, <\mu>, x)
\int_0^t B_s dB_s  ::  <\int_{0}^{t}B_{s}dB_{s}>
\int f d\mu  ::  <\int fd\mu>
\lim_{n \to \infty} a_n  ::  big:Limit(n, oo, a[n])
\lim_{x \to 0^+} x  ::  big:Limit(x, <\lim\to0^{+}>, x)
\limsup_{n \to \infty} a_n  ::  big:Limit(n, <\operatorname{limsup}\to\infty>, a[n])
\sum x_i \sum y_i  ::  mul(big:Sum(i, all, x[i]), big:Sum(i, all, y[i]))
\sum_{ij} a_{ij}  ::  big:Sum(i, all, big:Sum(j, all, a[i, j]))
\sum_1^n x_i  ::  big:Sum(i, range(1, n), x[i])
\sum_{i=1} x_i  ::  big:Sum(i, all, x[i])
\sum_{x_1} p(x_1, x_2)  ::  big:Sum(x_{1}, all, call(p, x_{1}, x[2]))
\sum_{x_2} p(x_1, \dots, x_n)  ::  <\sum_{x_{2}}p(x_{1},\dots,x_{n})>
\sum_{\mathbf{z}} z_k  ::  <\sum_{\mathbf{z}}z_{k}>
\sum_{i \ne j}^n a_i  ::  big:Sum(i, such(i, range(1, n), relation:\ne(i, j)), a[i])
\sum_i \sum_{i \ne j} a_j  ::  big:Sum(i, all, big:Sum(j, such(j, all, relation:\ne(i, j)), a[j]))
\sum_{i + j = n} a_i b_j  ::  <\sum_{i+j=n}a_{i}b_{j}>
\prod_{j=1}^m a_j \times \prod_j b_j  ::  mul(big:Product(j, range(1, m), a[j]), big:Product(j, all, b[j]))
\sup_{1 \le t \le 2} t  ::  big:Sup(t, such(t, all, and(relation:\le(1, t), relation:\le(t, 2))), t)
\max_{1 \le t \le T} a_t  ::  big:Sup(t, range(1, T), a[t])
1 + 2 + \dots + n  ::  big:Sum(i, range(1, n), i)
b + a_1 + \dots + a_n  ::  add(b, big:Sum(i, range(1, n), a[i]))
1 + 2 + \dots + 2^k  ::  big:Sum(i, range(0, k), pow(2, i))
1 + \dots + n^2  ::  big:Sum(i, range(1, n), pow(i, 2))
\frac12 + \frac14 + \dots + \frac1n  ::  <\frac{1}{2}+\frac{1}{4}+\dots+\frac{1}{n}>
a_t + \dots + a_{t-k}  ::  <a_{t}+\dots+a_{t-k}>
\frac{\partial L}{\partial w_i}  ::  derivative:partial(L, w[i])
\frac{d^2}{dx^2} x^3  ::  derivative:total(derivative:total(pow(x, 3), x), x)
\frac{\partial^2 f}{\partial x \partial y}  ::  derivative:partial(derivative:partial(f, y), x)
\partial_x f  ::  derivative:partial(f, x)
dy/dx  ::  derivative:total(y, x)
\frac{d}{d + 1}  ::  div(d, add(d, 1))
\nabla_x (x^T y)  ::  derivative:gradient(paren(mul(transpose(x), y)), x)
\nabla f(x)  ::  gradient(call(f, x))
[x^2]_a^b  ::  evaluated(pow(x, 2), _, a, b)
u v \Big|_0^1 - w \Big|_0^1  ::  add(evaluated(mul(u, v), _, 0, 1), neg(evaluated(w, _, 0, 1)))
\left. x + y \right|_{x=a}  ::  evaluated(add(x, y), x, _, a)
x \frac{d}{dx} f(x) |_{x=0}  ::  mul(x, evaluated(derivative:total(call(f, x), x), x, _, 0))
x^2 + x |_0^1  ::  <x^{2}+x\mid_{0}^{1}>
\det(A) \cot x  ::  mul(operator:\det(A), operator:\cot(x))
a \odot b c + d  ::  add(operator:\odot(a, mul(b, c)), d)
a \pm b  ::  add(a, operator:\pm(b))
(AB)^* + A^\dagger  ::  add(operator:^*(paren(mul(A, B))), operator:^\dagger(A))
(uv)'  ::  operator:'(paren(mul(u, v)))
\overline{x^2} - \bar{x}^2  ::  add(operator:\overline(pow(x, 2)), neg(pow(\bar{x}, 2)))
(AB)_{ij}  ::  operator:entry(paren(mul(A, B)), i, j)
\begin{pmatrix} a & b \\ c & 1 \end{pmatrix}  ::  operator:matrix 2x2(a, b, c, 1)
\begin{vmatrix} a & b \\ c & 1 \end{vmatrix}  ::  operator:\det(operator:matrix 2x2(a, b, c, 1))
\begin{pmatrix} a \\ \vdots \\ c \end{pmatrix}  ::  <COLUMN>
\begin{cases} 1 & \text{if } x > 0 \\ 0 & \text{otherwise} \end{cases}  ::  cases(1, relation:>(x, 0), 0)
x_{i1} + x_{1i} + x_{2j} + x_{12}  ::  add(x[i, 1], x[1, i], x[2, j], x[1, 2])
a_{2n} + a_{12} + J_{01}  ::  add(a[mul(2, n)], a[12], J[0, 1])
x_{(i)} + x_{s|t} + x_{s,t}  ::  add(x_{(\cdot)}[i], x_{\mid}[s, t], x[s, t])
x_{[i]} + x_i  ::  add(x[paren(i)], x[i])
f(x + y) \mathrm{dom}(f)  ::  mul(call(f, add(x, y)), call(\mathrm{dom}, f))
\mu_{Y = k}  ::  \mu_{Y=k}[k]
A_1 \cup A_2 \cup \dots \cup A_n  ::  big:Exists(i, range(1, n), A[i])
\int_0^1 dx\, x + x^2 + 1  ::  add(big:Integral(x, list:[ ](0, 1), add(x, pow(x, 2))), 1)
p^k (1 - p)^n + p(x)  ::  add(mul(pow(p, k), pow(paren(add(1, neg(p))), n)), call(p, x))
\mathbb{I}[X : Y]  ::  call:[:(\mathbb{I}, X, Y)
\mathbf{P} x  ::  mul(\mathbf{P}, x)
\frac{df}{dx}(x)  ::  derivative:total(call(f, x), x)
\frac{df}{dx}(0)  ::  <\frac{df}{dx}(0)>
\partial_x u \partial_y v  ::  mul(derivative:partial(u, x), derivative:partial(v, y))
\begin{cases} 1, & x = 0 \\ 2, & x \ne 0 \end{cases}  ::  cases(1, relation:=(x, 0), 2)
x^{(k)}  ::  x^{(\cdot)}[k]
X'X  ::  mul(transpose(X), X)
x'\beta  ::  mul(transpose(x), beta)
X^t X  ::  mul(transpose(X), X)
y' y  ::  mul(y', y)
\text{Bias}^2 + MSE  ::  add(pow(\mathrm{Bias}, 2), \mathrm{MSE})
\frac{\text{number of wins}}{n}  ::  div(\mathrm{number of wins}, n)
abc + cba  ::  add(mul(a, b, c), mul(c, b, a))
\foo{a + b} c + d  ::  add(<\foo{a+b}c>, d)
a \equiv b \pmod n  ::  relation:\equiv(a, b)
"""


@pytest.mark.parametrize(("latex", "tree"), table(TREES))
def test_tree(latex, tree):
    assert read(latex)[0] == tree


AMBIGUITIES = r"""
2\frac12  ::  mixed  ::  paren(add(2, div(1, 2)))  ::  mul(2, div(1, 2))
{x+1}^2  ::  braces  ::  add(x, pow(1, 2))  ::  pow(paren(add(x, 1)), 2)
\ln{1 + x}  ::  braces  ::  function:log(add(1, x))  ::  add(function:log(1), x)
3e-4  ::  exponent  ::  3e-4  ::  add(mul(3, e), neg(4))
2e-1  ::  exponent  ::  add(mul(2, e), neg(1))  ::  2e-1
a (1 - b  ::  bracket  ::  mul(a, paren(add(1, neg(b))))  ::  <a(1-b>
(a + b))  ::  bracket  ::  paren(add(a, b))  ::  <(a+b))>
\partial_x u v  ::  operand  ::  derivative:partial(mul(u, v), x)  ::  mul(derivative:partial(u, x), v)
\partial_x x + x  ::  reach  ::  add(derivative:partial(x, x), x)  ::  derivative:partial(add(x, x), x)
2 loss  ::  word  ::  mul(2, \mathrm{loss})  ::  mul(2, l, o, s, s)
"""


@pytest.mark.parametrize(("latex", "kind", "first", "other"), table(AMBIGUITIES))
def test_both_readings(latex, kind, first, other):
    tree, doubts = read(latex)
    assert (tree, kind in doubts) == (first, True)
    assert read(latex, flipped=[kind])[0] == other


@pytest.mark.parametrize("latex", [r"{(a+b)}^2", r"{x_i}^2", r"{\mathbf{w}}^T", r"1e-3", r"\ln{uv}"])
def test_no_ambiguity(latex):
    assert not read(latex)[1]


@pytest.mark.parametrize("latex", [r"2 \, 3", r"f(x - g(y)", r"a + b) c", r"a \foo b"])
def test_refuses(latex):
    with pytest.raises(InputError):
        read(latex)


def test_a_bracket_is_not_guessed_silently():
    with pytest.raises(InputError, match="no partner"):
        parse(items_of("(a + b"), Setting())


@pytest.mark.parametrize("latex", [r"O_p(n)", r"\text{const}", r"x + \text{higher-order terms}"])
def test_vague_quantities_are_orders(latex):
    assert "<order" in read(latex)[0]


def test_a_sum_over_a_pair_binds_what_has_no_value():
    both = r"big:Sum(i, all, big:Sum(j, such(j, all, relation:<(i, j)), a[i, j]))"
    assert read(r"\sum_{i < j} a_{ij}") == (both, {"pair", "start"})
    assert read(r"b_j + \sum_{i < j} a_{ij}")[0].count("big") == 1


def test_superscripts_are_indices_where_a_name_is_updated():
    update = [r"x^{k+1} = x^k - \eta g"]
    assert read("x^k + x^0", update) == (r"add(x^{(\cdot)}[k], x^{(\cdot)}[0])", {"raised"})
    assert read("x^k", update, ["raised"])[0] == "pow(x, k)"
    assert read(r"\eta^k x^2 x^p", update)[0] == "mul(pow(eta, k), pow(x, 2), pow(x, p))"
    for powers in (r"x^{n+1} = x \cdot x^n", r"x^{n+1} = x^n + x^{n-1}", r"\frac{x^{n+1}}{n+1}"):
        assert read("x^n", [powers])[0] == "pow(x, n)"


def test_a_name_declared_raised_has_no_powers():
    declared = {"w": replace(Declaration(), raised=True)}
    assert read("w_i^2 + (w^t)^2", declared=declared)[0] == r"add(w^{(\cdot)}[i, 2], pow(paren(w^{(\cdot)}[t]), 2))"


def test_primes_are_transposes_only_by_habit():
    assert read(r"(y - b)' z", ["X'X"])[0] == "mul(transpose(paren(add(y, neg(b)))), z)"
    assert read(r"f'(x) + k(x, x')", ["X'X"])[0] == "add(call(f', x), call(k, x, x'))"
    assert read(r"a' z")[0] == "mul(a', z)"


def test_letters_are_a_word_only_if_they_stay_together():
    assert read("NPV + 1", ["NPV > 0"])[0] == r"add(\mathrm{NPV}, 1)"
    assert read("NPV + 1", ["NPV > 0", "N + P + V"])[0] == "add(mul(N, P, V), 1)"


CHAINS = r"""
\text{total cost} = a + \text{fixed cost}  ::  \mathrm{total cost} = a+\mathrm{fixed cost}
\hbox{mean} &=& a \\ &=& b  ::  \mathrm{mean} = a = b
a &= b \\ \text{by convexity} &\le c && \text{as before}  ::  a = b \le c
H_0: \mu = 0  ::  \mu = 0
(a) \quad x = y  ::  x = y
(a) b = a b  ::  (a)b = ab
x = 1 \text{ or } 2  ::  x = 1 | or: 2
a = \max_x \quad b  ::  a = \max_{x}b
(a)(b) = c  ::  (a)(b) = c
f: X \to Y  ::  f:X\to Y
x = 1,100,200  ::  x = 1,100,200
n = 10,000  ::  n = 10000
a \overset{(d)}{=} b \overset{\text{def}}{=} c  ::  a = b := c
a \equiv b  ::  a := b
x = 1 \text{ or } x = 2  ::  x = 1 | or: x = 2
x = 1 \lor x = 2  ::  x = 1 | or: x = 2
a = b \iff c = d  ::  a = b | \iff: c = d
a = b \to c = d  ::  a = b | \to: c = d
a = b \xrightarrow{p} c = d  ::  a = b \longrightarrow c = d
a \xrightarrow{p} c  ::  a\to c
a = b \sim D  ::  a = b | b\sim D
a = b \in S  ::  a = b | b\in S
Y \mid X = x \sim D  ::  Y\mid X=x\sim D
\min_x f \text{ s.t. } x \ge 0, y = 1 \\ z \le 2  ::  \min_{x}f | s.t.: x \ge 0 | s.t.: y = 1 | s.t.: z \le 2
\begin{cases} x + y = 1 \\ x = y \end{cases}  ::  x+y = 1 | x = y
a = \\ = b - \\ - c  ::  a = b-c
a_i = b \\ i = 1, \dots, n  ::  a_{i} = b
"""


@pytest.mark.parametrize(("latex", "chains"), table(CHAINS))
def test_chains(latex, chains):
    assert cut(latex) == chains


@pytest.mark.parametrize(
    "link",
    [
        *(r"\overset{d}{=} c", r"\stackrel{?}{=} c", r"\overset{?}{\le} c", r"\overset{!}{=} 0"),
        *(r"\xrightarrow{p} c", r"\to 0", r"\\ &\to 0", r"\equiv c \pmod n", r"= c \ (\text{mod } n)", r"= c \mod n"),
    ],
)
def test_loose_links_are_never_equalities(link):
    (chain,) = read_chains(items_of(r"a &\le b " + link))
    assert [sign.text in LOOSE for sign in chain.signs] == [False, True]


PIECES = r"""
x y n i j d e X T A p E P \mu \mathbf{x} \mathrm{d} 0 1 2 000 . + - \pm = \le \ne < \in \sim \to \iff \equiv \pmod \bmod
( ) [ ] \{ \} { } | \| \langle \rangle ^ _ , ; : ' ! / * \dots \sum \max \arg \int \iint \lim \partial \frac \sqrt \log
\det \mathbb{E} \Pr \\ & \quad \nabla f \text{a} \text{} \text{or} \text{s.t.} \forall \cdot \odot \left \right \left.
\right| \begin{cases} \end{cases} \begin{matrix} \end{matrix} \hat \bar \top \mid \mathbb{R} \mathbb{1} \foo \tag \over
\overset \underset \underbrace \xrightarrow \norm \inner _i ^2 _{i=1} ^{k+1} (x) dx \, \% \neg \wedge \cup $ ² é
"""
KINDS = frozenset({"braces", "mixed", "raised", "prime", "bracket", "operand", "pair", "call", "reach", "argument"})
pieces = st.sampled_from(PIECES.split())
wrappers = st.sampled_from(["(%s)", "[%s]", "{%s}", "_{%s}", "^{%s}", "|%s|", r"\{%s\}", r"\frac{%s}{dx}", "f(%s)"])
formulas = st.recursive(
    pieces,
    lambda parts: st.lists(parts, min_size=2, max_size=6).map(" ".join) | st.builds(str.__mod__, wrappers, parts),
    max_leaves=14,
)


@settings(derandomize=True, max_examples=500, deadline=None)
@given(formulas, st.booleans())
def test_any_text_is_read_or_refused(latex, flip):
    try:
        items = items_of(latex)
    except InputError:
        return
    chains, habits = read_chains(items), survey([items])
    assert all(len(chain.sides) == len(chain.signs) + 1 for chain in chains)
    assert all(sign.text in LINKS for chain in chains for sign in chain.signs)
    flipped = KINDS if flip else frozenset()
    for side in (items, *(side for chain in chains for side in chain.sides)):
        try:
            assert parse(side, Setting({}, habits, habits, flipped), set()).op != "empty"
        except InputError as error:
            assert error.message
