"""Warnings, as a compiler gives them: what looks wrong, without a verdict. They need only the reading.

rule.py      what a rule is                     note.py     the note, as the rules see it
brackets.py  brackets without a partner         signs.py    signs that are missing or doubled
indices.py   indices that are out of place      symbols.py  wrong symbols
repeats.py   terms copied and not changed       shapes.py   shapes that do not fit
operators.py operators that a row drops         formulas.py formulas that are misquoted
silence.py   the comments that silence a warning
"""

from __future__ import annotations

from symbounds.check.findings import Remark
from symbounds.notes.reading.model import Reading
from symbounds.notes.warnings import brackets, formulas, indices, operators, repeats, shapes, signs, symbols
from symbounds.notes.warnings.note import Note
from symbounds.syntax.tokens import Place

__all__ = ["RULES", "warnings_on"]

RULES = (
    brackets.unbalanced_bracket,
    signs.missing_sign,
    signs.doubled_sign,
    indices.index_hides_limit,
    indices.index_bound_twice,
    indices.unused_index,
    indices.index_outside_sum,
    indices.free_index,
    indices.missing_index,
    symbols.lone_symbol,
    symbols.wrong_argument,
    repeats.cancelling_term,
    repeats.repeated_term,
    repeats.broken_run,
    shapes.sort_mismatch,
    shapes.missing_transpose,
    operators.dropped_operator,
    formulas.restated_definition,
    formulas.misquoted_formula,
)


def warnings_on(reading: Reading, file: str) -> list[Remark]:
    note = Note(reading)
    return [warning for each in RULES for warning in each.warnings(note, Place(file))]
