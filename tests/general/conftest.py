import pytest

from symbounds.syntax.read_plain import read_plain
from symbounds.terms import REAL, Sort, lower_hypothesis, var

VECTOR = Sort(shape=(var("d"),))
SORTS = {
    "a b p": Sort(takes=(REAL,)),
    "x y u": VECTOR,
    "w g": Sort(shape=VECTOR.shape, takes=(REAL,)),
    "M": Sort(shape=VECTOR.shape * 2),
    "f": Sort(takes=(VECTOR,)),
    "phi psi": Sort(takes=(REAL,)),
    "X Y": Sort(random=True),
    "V": Sort(shape=VECTOR.shape, random=True),
    "W s": Sort(random=True, takes=(REAL,)),
    "A B": Sort("truth", random=True),
    "C": Sort("truth", random=True, takes=(REAL,)),
    "F": Sort(takes=(REAL, REAL)),
    "H": Sort("set"),
}
SYMBOLS = {name: var(name, sort) for names, sort in SORTS.items() for name in names.split()}


@pytest.fixture
def core():
    """Reads plain text in which each name has the sort that the table above gives it."""
    return lambda text: lower_hypothesis(read_plain(text, SYMBOLS))
