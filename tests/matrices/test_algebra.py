"""Each rule for matrices refuses without its side condition."""

import pytest

from symbounds.errors import SortError
from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.kernel.matrices.algebra import Algebra
from symbounds.kernel.matrices.words import Forms
from symbounds.terms import TRUE, body_at, lower_hypothesis


@pytest.fixture
def knowing(read):
    def algebra(*statements):
        found = Algebra(Forms(lambda word: (len(word), *(letter.rank for letter in word)), lambda: None))
        for text in ("d in Z", "1 <= d", *statements):
            found.assume(read(text))
        return found

    return algebra


def concluded(algebra, statement):
    return algebra.conclude(statement, [], Context().fact(algebra.outline(statement)))


@pytest.mark.parametrize(
    ("claim", "need"),
    [
        ("inverse(A) - inverse(A) == 0", "det(A) != 0"),
        ("x/t == x/t", "t != 0"),
        ("dot(x, log(t)*y - log(t)*y) == 0", "log(t) == log(t)"),
        ("matpow(A, k) == matpow(A, k)", "k in Z and 0 <= k"),
        ("sqrtm(A) == sqrtm(A)", "sym A and preceq(0, A)"),
        ("Inf(dot(x, y), x) == Inf(dot(x, y), x)", "Inf(dot(x, y), x) == Inf(dot(x, y), x)"),
    ],
)
def test_what_cancels_must_have_a_value(knowing, read, claim, need):
    with pytest.raises(Refusal):
        concluded(knowing(), read(claim))
    assert concluded(knowing(need), read(claim))


def test_a_hypothesis_gives_no_value_to_what_it_guards(knowing, read):
    assert read("det(A) != 0") in knowing("trace(inverse(A)) > 0").known
    assert read("det(A) != 0") not in knowing("t > 0 or trace(inverse(A)) > 0").known
    assert read("det(A) != 0") not in knowing("Sum(trace(inverse(A)), (i, 1, m)) == 0").known


def test_a_conclusion_needs_a_proof_of_its_own_outline(knowing, read):
    with pytest.raises(Refusal):
        knowing().conclude(read("A@B == B@A"), [], Context().fact(TRUE))


def test_an_equation_is_solved_only_by_a_factor_that_is_not_zero(knowing, read):
    word, equation = (read("A"),), read("B == t*A")
    with pytest.raises(Refusal):
        knowing("B == t*A").orient(equation, word)
    with pytest.raises(Refusal):
        knowing("t != 0").orient(equation, word)
    algebra = knowing("B == t*A", "t != 0")
    algebra.orient(equation, word)
    fact = algebra.fact(concluded(algebra, read("t*A@x == B@x")))
    assert lower_hypothesis(read("t != 0")) in fact.hypotheses


@pytest.mark.parametrize(("matrix", "given"), [("A@A", "0 <= 1"), ("A@B", "sym A"), ("inverse(A)", "sym A")])
def test_the_spectral_theorem_needs_a_function_of_a_symmetric_matrix(knowing, read, matrix, given):
    with pytest.raises((Refusal, SortError)):
        knowing(given).spectrum(read(matrix), read("A"))


def test_a_chosen_vector_never_leaves(knowing, read):
    algebra = knowing()
    statement = algebra.apply("the operator norm is attained", {"A": read("A")})
    for escape in (algebra.fact, algebra.assume):
        with pytest.raises(Refusal):
            escape(statement)


def test_a_for_all_is_used_in_its_domain_and_proved_at_a_new_member(knowing, read):
    general = read("ForAll(f(x) >= 0, (x, S))")
    with pytest.raises(Refusal):
        knowing("ForAll(f(x) >= 0, (x, S))").specialise(general, read("y"))
    algebra = knowing("y in S", "f(y) >= 0")
    with pytest.raises(Refusal):
        algebra.generalise(algebra.any_member(general))
    x = algebra.any_member(true := read("ForAll(dot(x, y) == dot(y, x), (x, S))"))
    concluded(algebra, body_at(true, x))
    assert algebra.fact(algebra.generalise(x)).claim is lower_hypothesis(true)


@pytest.mark.parametrize(
    ("bound", "given", "other"),
    [
        ("ForAll(f(y) <= f(x), x)", "0 <= 1", None),
        ("ForAll(f(y) <= f(x), (x, S))", "differentiable(f) and y in S", None),
        ("ForAll(f(y) <= f(x), (x, S))", "differentiable(f) and y in S and z in S", "z"),
        ("ForAll(f(z) <= f(x), x)", "differentiable(f)", None),
    ],
)
def test_the_first_order_condition_needs_a_smooth_minimum_and_room(knowing, read, bound, given, other):
    algebra = knowing(bound, given, "f(y) == f(y)")
    with pytest.raises((Refusal, SortError)):
        algebra.fermat(read(bound), read("y"), other and read(other))


def test_optima_need_their_premises(knowing, read):
    with pytest.raises(Refusal):
        knowing().attained(read("Inf(f(x), x)"), read("y"))
    with pytest.raises(Refusal):
        knowing().same_optima(read("argmin(f(x), x) == argmax(f(x), x)"))
    with pytest.raises(SortError):
        knowing().same_optima(read("argmin(f(x), x) == argmin(f(x), (x, S))"))
