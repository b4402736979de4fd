"""Formulas in messages.

>>> shortened("a + b + c", 5), in_dollars("a + b")
('a + b ...', '$a + b$')
"""


def shortened(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[:longest] + " ..."


def in_dollars(latex: str, longest: int = 60) -> str:
    return f"${shortened(latex, longest)}$"
