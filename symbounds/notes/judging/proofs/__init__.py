"""The choice of premises for a proof.

proving.py     ever more premises, until one set does    unknowns.py     statements as arithmetic
chaining.py    a step that combines such statements      recurrences.py  a step that sums or unrolls one
hints.py       the bound that would close a gap
"""
