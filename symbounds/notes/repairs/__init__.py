"""The last stage: what an alarm should have been, in the author's own LaTeX.

slips.py      the edits of a side that may undo a slip
originals.py  what the author typed
proposals.py  the best edits
"""

from symbounds.notes.repairs.proposals import with_repairs

__all__ = ["with_repairs"]
