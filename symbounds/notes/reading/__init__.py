"""The second stage: a document's reading, which is all that the judge knows of it.

model.py       the reading, as data                   context.py     the open regions, and what each name means there
reader.py      structure and sentences                hypotheses.py  what descriptions and statements let one assume
links.py       a formula's links, and their roles     terms.py       trees as terms, once all symbols are sorted
directives.py  steering, as sentences
"""

from symbounds.notes.reading.reader import read

__all__ = ["read"]
