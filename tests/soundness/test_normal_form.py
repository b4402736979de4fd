"""Wherever a random term is defined, its normal form has its value, and its range holds that value."""

import re
from contextlib import suppress
from random import Random

import campaign
import generated
import oracle

from symbounds.kernel.context import Context
from symbounds.kernel.fact import Refusal
from symbounds.search.choices import Eager
from symbounds.syntax.read_plain import read_plain
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import lower

LEAVES = ["x", "x", "y", "y", "n", "0", "1", "2", "-1", "1/2", "-3/2", "2*x + 2", "x - y", "1 - x", "pi", "x*y"]
FORMS = [
    *["@ + @", "@ - @", "@*@", "@/@", "@**@", "Abs(@)", "sqrt(@)", "log(@)", "exp(@)"] * 2,
    *(f"@**({p})" for p in ("2", "3", "13", "-1", "-2", "1/3", "-1/2", "3/2", "n", "2*n + 1")),
    *(f"{name}(@)" for name in ("floor", "ceiling", "gamma", "factorial", "sin", "cos", "tan", "atan", "tanh", "asin")),
    "Max(@, @)", "Min(@, @)", "binomial(@, @)", "ite(@ <= @, @, @)", "Indicator(@ != 0 and @ < 1)",
    *(f"{name}(@*i + @**i, (i, {ends}))" for name in ("Sum", "Product", "Sup") for ends in ("1, n", "n, 1")),
    "Sum(@*Indicator(i == @), (i, 0, n))", "Product(@, (i, 1, n))",
]  # fmt: skip
GIVEN = ["x > 0", "x >= 0", "x <= 0", "y < 0", "y >= 1", "n >= 0", "n >= 1", "x < y", "x != 0", "y in Z", "x == 2*y"]


def expression(rng, depth):
    if not depth or rng.random() < 0.2:
        return rng.choice(LEAVES)
    return re.sub("@", lambda _: f"({expression(rng, depth - 1)})", rng.choice(FORMS))


def compared(seed):
    """At how many points the term was compared."""
    rng, count = Random(seed), 0
    text, given = expression(rng, rng.choice((2, 3))), ["n in Z", *rng.sample(GIVEN, 2)]
    context, term = Context([lower(read_plain(each)) for each in given], choices=Eager()), lower(read_plain(text))
    try:
        normal, values, is_defined = context.normal(term).term, context.range(term), context.defined(term)
    except Refusal:
        return 0
    written = re.sub(r"`(\d+)`", r"j\1", write_plain(normal))
    for model in (generated.model(rng, {"x", "y", "n"}) for _ in range(25)):
        standing = campaign.standing(generated.Claim(f"0*({text}) == 0", tuple(given), valid=True), model)
        assert not (is_defined and standing == "undefined"), (text, given, model)
        with suppress(oracle.UnsureError):
            if standing == "true":
                same = campaign.standing(generated.Claim(f"({text}) == ({written})", (), valid=True), model)
                assert same in ("true", "unsure"), (text, written, given, model)
                assert oracle.is_within(oracle.value(text, model), *values), (text, values, given, model)
                count += 1
    return count


def test_normal_forms_and_ranges():
    assert sum(map(compared, range(150))) > 400
