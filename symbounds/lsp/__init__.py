"""The language server. It needs the extra `lsp`. Only the files on the left know the protocol.

serving.py    requests and notifications          session.py   the open notes, and what to check next
positions.py  places, as the editor counts them   changes.py   what an edit leaves of the last diagnostics
progress.py   the sign that a check is under way  hovering.py  a step in full
                                                  fixes.py     repairs, directives and entries, as edits
"""
