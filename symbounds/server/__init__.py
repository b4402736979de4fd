"""The Model Context Protocol server. It needs the extra `mcp`.

serving.py      the protocol, and the list of tools      answers.py   the types of what the tools return
note_tools.py   check, explain, try and save entries     wording.py   steps and remarks, as those answers
claim_tools.py  prove, constants and parameters          pages.py     long answers, a page at a time
folder.py       the files that may be read and written   checking.py  a note's report, kept for the next page
trials.py       entries that are tried before they are saved
jobs.py         each call, as a job of the workspace
"""
