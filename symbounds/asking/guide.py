"""How to write a reading: one text for people, for the prompt, for the server and for a coding agent's skill.

>>> guide().splitlines()[0]
'# Writing a reading'
"""

from __future__ import annotations

from importlib.resources import files

_FRONT_MATTER = """---
name: symbounds
description: Check the equations and inequalities of a LaTeX, Markdown or notebook note with proofs and certified \
counterexamples. Use it to find or confirm a mistake in a derivation, or to prove its steps.
---

"""


def guide() -> str:
    return files("symbounds.asking").joinpath("guide.md").read_text("utf-8")


def skill() -> str:
    """The content of a `SKILL.md`."""
    return _FRONT_MATTER + guide()
