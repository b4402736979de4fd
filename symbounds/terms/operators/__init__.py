"""One record for each operator of a theory. The readers, the writers, sorts and lowering all follow the record."""

from symbounds.terms.operators import analysis, chance, linear, matrices, rates
from symbounds.terms.operators.record import Operator

OPERATORS = {record.name: record for record in (*linear.RECORDS, *chance.RECORDS, *rates.RECORDS)}
OPERATORS |= {record.name: record for record in (*matrices.RECORDS, *analysis.RECORDS)}

__all__ = ["OPERATORS", "Operator"]
