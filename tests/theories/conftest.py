import pytest

from symbounds.check.outcome import Question
from symbounds.check.settle import settle
from symbounds.syntax.read_plain import read_plain
from symbounds.terms import REAL, Sort, lower_hypothesis, var

VECTOR = Sort(shape=(var("d"),))
SORTS = {
    "X Y Z U": Sort(random=True),
    "G H": Sort("element", random=True),
    "F": Sort("element", random=True, takes=(REAL,)),
    "D": Sort(random=True, takes=(REAL,)),
    "f q": Sort(takes=(REAL,)),
    "S": Sort("set"),
    "g w": Sort(shape=VECTOR.shape, random=True),
    "u": VECTOR,
    "h": Sort(takes=(VECTOR,)),
}
SYMBOLS = {name: var(name, sort) for names, sort in SORTS.items() for name in names.split()}


@pytest.fixture
def lowered():
    return lambda text: lower_hypothesis(read_plain(text, SYMBOLS))


@pytest.fixture
def outcome():
    """Of a claim and its hypotheses, with semicolons between."""

    def of(text, **options):
        claim, *hypotheses = (read_plain(part, SYMBOLS) for part in text.split(";"))
        return settle(Question(claim, tuple(hypotheses), assume_defined=True, timeout=120, **options))

    return of
