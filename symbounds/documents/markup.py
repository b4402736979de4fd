r"""Undoes what Markdown does to a note's text. Every character that stays keeps its line and column.

>>> blank_code("> $$a$$\n```python\nx = '$b$'\n```").split()
['$$a$$']
>>> unescape_maths(r"a\_1 &lt; b \\\ ")
'a _1 <    b \\\\  '
"""

from __future__ import annotations

import html
import re

from symbounds.documents.vocabulary import environment_noun

FRONT_MATTER = re.compile(
    r"""\A---[ \t]*\n(?=---|["']?[\w.-]+["']?[ \t]*:|(?:\#[^\n]*\n|\n)++[a-z][\w-]*:).*?^(?:---|\.\.\.)[ \t]*$""",
    re.DOTALL | re.MULTILINE,
)

_QUOTE = re.compile(r"[ \t]*+(?:[-*+] +)?(?:>[ \t]*+)+")
_FENCE = re.compile(r"[ \t]*+(?:[-*+] +|\d+\. +)?(?P<fence>`{3,}+|~{3,}+)[ \t]*(?P<info>[^`]*)$")
_COLON_FENCE = re.compile(r"[ \t]*+(?P<fence>:{3,}+)[ \t]*(?P<info>\{(?:math|include|code[\w-]*)\}.*|)$")
_OPTION = re.compile(r"\s*:[\w-]+:(?: |$)")
# The blocks of MyST, Quarto and bookdown that hold text. Any other holds code.
_TEXT_DIRECTIVES = re.compile(
    r"latex|tex|asis|block2?|admonition|attention|caution|danger|error|hint|important|note|seealso|tip|warning"
    r"|dropdown|toggle|margin|sidebar|aside|topic|epigraph|card|grid|tab|tabbed|div|container|figure|table|list"
)
_CONTAINER = re.compile(r"[ \t]*+(?:[-*+] |\d+[.)] |!!!|\?\?\?|===|<|:|\[\^)")
_ESCAPE = re.compile(r"\\{3,4}(?=\s|$)|\\\\|\\[_*<>]|&(?:lt|gt|amp|nbsp);|<br ?/?>|\(\\#(?P<label>eq:[\w-]+)\)")


def blank_code(text: str) -> str:
    """Blank out front matter, code and quotation marks; turn fenced mathematics into `$$`, and theorems into divs."""
    if front := FRONT_MATTER.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    lines: list[str] = []
    fences: list[tuple[str, str]] = []  # each open fence, and the mark that stands for it
    in_display = in_container = in_quote = in_indented_code = False
    for line in text.split("\n"):
        quote = _QUOTE.match(line) if in_quote or not in_display else None
        if quote:
            line = " " * quote.end() + line[quote.end() :]
        fence = _FENCE.match(line) or _colon_fence(line, fences[-1][0] if fences else "")
        if fences and fence and not fence["info"].strip() and fence["fence"].startswith(fences[-1][0]):
            line, in_display = fences.pop()[1], False
        elif fences and not fences[-1][1]:
            line = ""
        elif fence:
            mark, line = _fence_marks(fence)
            fences.append((fence["fence"], mark))
            in_display, in_quote = mark == "$$", bool(quote)
        elif fences and fences[-1][1] == "$$":
            line = "" if _OPTION.match(line) else line.replace("$$", "  ")
        elif not line.strip():
            in_display = False
        elif quote or in_display or not line.startswith(("    ", "\t")):
            in_indented_code, in_quote = False, bool(quote) or (in_quote and in_display)
            in_container = bool(_CONTAINER.match(line)) or (
                in_container and (line[0] == " " or bool(lines[-1].strip()))
            )
            in_display ^= line.count("$$") % 2 == 1
        else:
            follows_blank = not lines or not lines[-1].strip()
            in_indented_code = in_indented_code or (follows_blank and not in_container and _is_code(line))
            line = "" if in_indented_code else line
            in_display ^= line.count("$$") % 2 == 1
        lines.append(line)
    return "\n".join(lines)


def _is_code(line: str) -> bool:
    """Authors indent formulas and sentences too, so only what does not look like them is taken for code."""
    return not re.search(r"\$\$|\\[A-Za-z\[(]|^\s*[&$=+-]|\$[^$]+\$[ ,.]", line)


def _colon_fence(line: str, open_fence: str) -> re.Match[str] | None:
    """MyST's `:::{math}` and the like, and the line that closes one. Other colons mark a div."""
    fence = _COLON_FENCE.match(line)
    return fence if fence and (fence["info"] or open_fence.startswith(":")) else None


def _fence_marks(fence: re.Match[str]) -> tuple[str, str]:
    """What stands for the closing line of a fence, and what for the opening one."""
    info = fence["info"].strip()
    if maths := re.fullmatch(r"(?:math|katex)|\{(?:math|katex)\}(.*)", info):
        return "$$", "$$".ljust(fence.start("info") + maths.start(1)) + maths[1] if maths[1] else "$$"
    if included := re.fullmatch(r"\{include\}\s*(.+)", info):
        return "", f"{{{{< include {included[1]} >}}}}"
    if child := re.match(r"""\{r\b.*\bchild\s*=\s*["']([^"']+)""", info):
        return "", f"{{{{< include {child[1]} >}}}}"
    directive = re.match(r"\{(?:prf:|=)?(\w+)", info)
    if directive and (environment_noun(directive[1]) or _TEXT_DIRECTIVES.fullmatch(directive[1])):
        return ":::", f"::: {info}"
    return "", ""


def unescape_maths(text: str) -> str:
    """Undo the escapes that carry a formula through Markdown to MathJax."""
    if re.search(r"\\\\[A-Za-z]{2}", text) and not re.search(r"(?<!\\)\\[A-Za-z]|&", text):
        text = re.sub(
            r"\\\\(?=[^\s\\])|\\\\\\\\", lambda match: match[0][len(match[0]) // 2 :].rjust(len(match[0])), text
        )
    if r"\\{" in text and r"\\}" in text:
        text = re.sub(r"(?<!\\)\\\\([{}|])", r" \\\1", text)
    return _ESCAPE.sub(_unescaped, text)


def _unescaped(match: re.Match[str]) -> str:
    text = match[0]
    if match["label"]:
        return rf"\label{{{match['label']}}}"
    if text.startswith("\\\\"):
        return "\\\\".ljust(len(text))
    if text.startswith("\\"):
        return text if text == r"\>" else " " + text[1]
    return ("" if text.startswith("<") else html.unescape(text)).ljust(len(text))
