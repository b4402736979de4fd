"""The language server. It needs the extra `lsp`, and only `serving.py` and `positions.py` know the protocol.

serving.py    requests and notifications              positions.py  places, in the units that the editor counts
session.py    the open notes, and what to check next  changes.py    what an edit leaves of the last diagnostics
hovering.py   a step in full, as Markdown             fixes.py      repairs, directives and entries, as edits
"""
