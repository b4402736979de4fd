import pytest

from symbounds.errors import SortError
from symbounds.terms import REAL, Sort, make, sort_of, var


def test_a_function_is_no_parameter_of_a_law():
    x = var("X", Sort(random=True))
    assert sort_of(make("exponential", x, var("rate"))).kind == "truth"
    with pytest.raises(SortError, match="used as a number"):
        sort_of(make("exponential", x, var("rate", Sort(takes=(REAL,)))))
