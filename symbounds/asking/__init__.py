"""Ask a person or a model for the reading of a note. No answer is believed: the kernel decides.

guide.py      how to write a reading, for everyone       questions.py  what is open, ranked
quoting.py    anchors that are known to be unique        symbols.py    the symbols, as they were understood
worksheet.py  the two lists, as comments to fill in      prompts.py    the same, for a model
drafts.py     a reading with new tables, tried           storing.py    the reading file on disk
rounds.py     the conversation with a model              commands.py   the model, as a command
surveys.py    the note, checked under a draft            sections.py   a long note, in parts
"""
