r"""LaTeX as MathML. Only known elements and attributes are written, so no markup in a note survives as markup.

>>> "<script" in mathml(r"\text{<script>} \href{javascript:x}{y}")
False
"""

from __future__ import annotations

import html
import re
from functools import lru_cache
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markupsafe import Markup

_MAX_CHARACTERS = 20_000
_ELEMENT = re.compile(
    r"m(ath|[ino]|text|space|row|frac|sqrt|root|style|su[bp]|subsup|under|over|underover|table|t[rd])"
)
_ATTRIBUTE = re.compile(r"display(style)?|mathvariant|stretchy|fence|form|accent|linethickness|(min|max)size|width")
# What the converter does not know, and what is shown in its place.
_STAND_INS = {
    r"\\(?:label|require)\s*\{[^{}]*\}|\\addtocounter(?:\{[^{}]*\}){2}": "",
    r"\\(?:nonumber|notag|qedhere|theequation|bf)\b": "",
    r"\{aligned\}": "{align*}",
    r"\\(?:eq|c|C)?ref\{([^{}]*)\}": r"(\1)",
    r"\\tag\b\*?": r"\\quad\\text",
    r"\\(?:(?:short)?intertext|textsc)\b": r"\\text",
    r"\\vdotswithin\{[^{}]*\}": r"\\vdots ",
    r"\\arg(?![A-Za-z])": r"\\operatorname{arg}",
    r"\\sim(?![A-Za-z])": r"\\thicksim ",
}


@lru_cache(maxsize=4096)
def mathml(latex: str, display: bool = False) -> Markup:
    """What cannot be typeset is shown as its source."""
    source = latex
    for pattern, stand_in in _STAND_INS.items():
        source = re.sub(pattern, stand_in, source)
    try:
        if len(source) <= _MAX_CHARACTERS:
            return Markup(_written(convert_to_element(source, display="block" if display else "inline")))
    except Exception:  # The converter's errors share no base class.
        pass
    return Markup("<code>{}</code>").format(latex)


def _written(element: Element) -> str:
    tag = element.tag if _ELEMENT.fullmatch(element.tag) else "mrow"
    attributes = "".join(
        f' {key}="{html.escape(value)}"' for key, value in element.items() if _ATTRIBUTE.fullmatch(key)
    )
    text = html.escape(html.unescape(element.text or ""))
    return f"<{tag}{attributes}>{text}{''.join(map(_written, element))}</{tag}>"
