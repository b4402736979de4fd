"""The second stage: a document's reading, which is all that the judge knows of it.

model.py       the reading, as data                   context.py     the open regions, and what each name means there
reader.py      the structure of a document            discourse.py   its sentences
cases.py       conditions, and how long they last     hypotheses.py  what descriptions and statements let one assume
displays.py    a formula, and what stands beside it   links.py       its links, and their roles
directives.py  steering, as sentences                 advice.py      the entries that are about steps
terms.py       trees as terms, once all symbols are sorted
lapses.py      words after which a hypothesis may no longer be meant
induction.py   the hypothesis of an induction
abbreviations.py  what a mean at a time is short for
"""

from symbounds.notes.reading.reader import read

__all__ = ["read"]
