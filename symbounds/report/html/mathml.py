r"""LaTeX as MathML. Only known elements and attributes are written, so no markup in a note survives as markup.

>>> print(math(elements(r"\text{<b>} \href{javascript:x}{y}")))
<math><mrow><mtext>&lt;b&gt;</mtext>...<mi>y</mi>...</math>
"""

from __future__ import annotations

import html
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

from symbounds.report.html.polish import polish

_MAX_CHARACTERS = 20_000
_MAX_DEPTH = 100
_ARITY = {"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}
_ELEMENT = re.compile(
    r"m([ino]|text|space|row|frac|sqrt|root|style|su[bp]|subsup|under|over|underover|table|t[rd]|phantom)"
)
_ATTRIBUTE = re.compile(
    r"displaystyle|scriptlevel|mathvariant|stretchy|symmetric|fence|form|accent|linethickness|(min|max)size|width"
    r"|[lr]space|movablelimits|columnalign|class"
)


def elements(latex: str) -> list[Element] | None:
    """The parts of a formula that is in the converter's dialect, or None if it cannot be typeset."""
    if not latex.strip():
        return []
    if len(latex) > _MAX_CHARACTERS:
        return None
    try:
        row = convert_to_element(latex)[0]
    except Exception:  # The converter's errors share no base class.
        return None
    if _is_too_deep(row):
        return None
    polish(row)
    if any(len(part) != _ARITY.get(part.tag, len(part)) for part in row.iter()):
        return None
    while len(row) == 1 and row[0].tag == "mrow" and not row[0].attrib and not row[0].findall("mo[@fence='true']"):
        row = row[0]
    return list(row)


def math(parts: Iterable[Element], display: bool = False) -> Markup:
    """The parts are one row, in which Firefox breaks no line of its own."""
    style = ' displaystyle="true"' if display else ""
    return Markup(f"<math{style}><mrow>{''.join(map(written, parts))}</mrow></math>")


def written(element: Element) -> str:
    tag = element.tag if _ELEMENT.fullmatch(element.tag) else "mrow"
    attributes = "".join(
        f' {key}="{html.escape(value)}"' for key, value in element.items() if _ATTRIBUTE.fullmatch(key)
    )
    return f"<{tag}{attributes}>{html.escape(element.text or '')}{''.join(map(written, element))}</{tag}>"


def _is_too_deep(row: Element) -> bool:
    level = [row]
    for _ in range(_MAX_DEPTH):
        level = [child for parent in level for child in parent]
    return bool(level)
