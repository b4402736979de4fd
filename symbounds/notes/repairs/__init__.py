"""The last stage: what an alarm should have been, in the author's own LaTeX.

edits.py      the edits of a side that may undo a slip
originals.py  what the author typed
proposals.py  the best edits
"""

from symbounds.notes.repairs.proposals import SUSPECT_ROW, with_repairs

__all__ = ["SUSPECT_ROW", "with_repairs"]
