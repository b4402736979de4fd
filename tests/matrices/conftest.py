import re

import pytest

from symbounds.check.outcome import Question
from symbounds.check.settle import settle
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import REAL, Sort, var

D, N = var("d"), var("n")
SYMBOLS = {
    **{name: var(name, Sort(shape=(D, D))) for name in "ABC"},
    **{name: var(name, Sort(shape=(D,))) for name in "xyz"},
    "X": var("X", Sort(shape=(N, D))),
    "r": var("r", Sort(shape=(D,), random=True)),
    "s": var("s", Sort(shape=(D,), takes=(REAL,))),
    "f": var("f", Sort(takes=(Sort(shape=(D,)),))),
    "S": var("S", Sort("set")),
}


def _read(text):
    """Plain syntax, with `A'` for a transpose, `I` for the identity and `sym A` for a symmetry."""
    text = re.sub(r"(\w)'", r"transpose(\1)", re.sub(r"sym (\w)", r"\1' == \1", text))
    return read_plain(re.sub(r"\bI\b", "identity(d)", text), SYMBOLS)


@pytest.fixture
def read():
    return _read


@pytest.fixture
def settled():
    """The outcome of a claim, with its hypotheses after bars."""

    def outcome(text, **options):
        claim, *given = map(_read, text.split(" | "))
        return settle(Question(claim, tuple(given), timeout=120, **options))

    return outcome
