"""One record for each operator of a theory. The readers, the writers, sorts and lowering all follow the record."""

from symbounds.terms.operators import analysis, chance, linear, matrices, rates
from symbounds.terms.operators.record import Operator

_THEORIES = (linear, chance, rates, matrices, analysis)
OPERATORS: dict[str, Operator] = {record.name: record for theory in _THEORIES for record in theory.RECORDS}

__all__ = ["OPERATORS", "Operator"]
