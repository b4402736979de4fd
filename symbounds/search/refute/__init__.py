"""Look for counterexamples. Nothing here is trusted: the kernel certifies what is found."""

from symbounds.search.refute.refuter import Refuter
from symbounds.search.refute.second import second_check

__all__ = ["Refuter", "second_check"]
