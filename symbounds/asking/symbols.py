"""The symbols of a note, as they were understood.

>>> from symbounds.terms import var
>>> _in_words(Sort(shape=(var("d"),), random=True, takes=(Sort(),)), is_family=True)
'random vector of size d, with an index'
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable

from symbounds.notes.reading.model import Origin, Step
from symbounds.syntax.latex.meaning.atoms import Lexicon
from symbounds.syntax.latex.meaning.symbols import UNDECLARED
from symbounds.syntax.latex.tree import latex_name
from symbounds.syntax.marks import DIMENSION
from symbounds.syntax.write_plain import write_plain
from symbounds.terms import Sort, in_order

_KINDS = {"truth": "event", "element": "member of a set", "set": "set"}


def understood(steps: Iterable[Step], lexicon: Lexicon) -> dict[str, list[str]]:
    """For each sort, in words, the names that have it in these steps."""
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for step in steps:
        for variable in in_order(step.claim.free) if step.claim else ():
            if variable in lexicon.symbols and variable not in lexicon.opaque:
                key, symbol = lexicon.symbols[variable]
                name = step.position.name(key)
                is_said = name.origin is not Origin.IMPLICIT or name.is_defined or name.declared != UNDECLARED
                words = _in_words(variable.sort, symbol.is_family or key.endswith("_"))
                names[words if is_said else f"{words} (guessed)"][latex_name(lexicon.name(variable))] = None
    return {words: list(own) for words, own in sorted(names.items())}


def _in_words(sort: Sort, is_family: bool) -> str:
    noun = _KINDS.get(sort.kind) or ("number", "vector", "matrix")[len(sort.shape)]
    size = f" of size {' x '.join(map(write_plain, sort.shape))}" if sort.shape and DIMENSION not in sort.shape else ""
    value = f"random {noun}{size}" if sort.random and sort.kind == "real" else f"{noun}{size}"
    if not sort.takes:
        return value
    return f"{value}, with an index" if is_family else f"function, giving a {value}"
