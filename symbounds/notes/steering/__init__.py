"""What a person or a model adds to the built-in reading.

entries.py  one correction, from a directive or from a reading file    file.py    the reading file, as entries
anchors.py  quoted text, found in the note                             schema.py  its tables and keys
tables.py   any text, cut into tables                                  formulas.py  the formulas in an entry's text
"""
