r"""Finds the prose, formulas and structure in Markdown, as GitHub, Jekyll, Quarto, R and Jupyter write it.

Formulas are found before any other markup, as MathJax finds them: a row that starts with `+` is not a list.

>>> from symbounds.documents.macros import Macros
>>> from symbounds.documents.stream import spell
>>> outline = Outline()
>>> read_markdown("It costs $5 or $6 if `$a$` and $x > 0$.", Place(), outline, Expander(Macros()))
>>> [spell(block.tokens) for block in outline.blocks if hasattr(block, "tokens")]
['x > 0']
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable

from symbounds.documents.blocks import Look, Reference, Run
from symbounds.documents.definitions import DEFINERS
from symbounds.documents.expansion import Expander
from symbounds.documents.latex import without_ensuremath
from symbounds.documents.lists import BULLET
from symbounds.documents.markup import blank_code, unescape_maths
from symbounds.documents.outline import Outline, statement
from symbounds.documents.sources import Lines
from symbounds.documents.stream import STEERING, lex
from symbounds.documents.vocabulary import DISPLAYS, environment_noun, heading_noun
from symbounds.syntax.tokens import Place, Token

_IN_PARAGRAPH = r"(?:[^\n]|\n(?![ \t]*\n))"
_DEFINER = "|".join(re.escape(name) for name in sorted(DEFINERS))
_MARKS = {
    "comment": r"<!--(?P<remark>.*?)(?:-->|\Z)|\{%-?\s*comment\s*-?%\}.*?(?:endcomment\s*-?%\}|\Z)",
    "aside": r"^[ \t]*+%%(?P<block>.*?)%%|%%(?P<within>[^\n]*?)%%|^[ ]{0,3}%(?P<to_end>[^\n]*)",
    "hidden": r"<(?P<element>script|style|pre|code)\b.*?(?:</(?P=element)>|(?=<(?P=element)\b)|\Z)",
    "include": r"\{\{<\s*include\s+(?P<quarto>[^>\n]{1,300}?)\s*>\}\}"
    r"|\{%\s*include_relative\s+(?P<jekyll>\S{1,300})\s*%\}",
    "heading": r"^[ ]{0,3}(?P<hashes>\#{1,6})[ \t]+(?P<title>[^\n]*)",
    "underlined": r"(?<![^\n]\n)^(?P<line>[^\s$\\<:|*-][^\n]*+)\n(?P<underline>={3,}|-{3,})[ ]*$",
    "rule": r"^[ ]{0,3}(?:-{3,}|\*{3,}|_{3,})[ ]*$",
    "div": r"^[ \t]*+:{3,}+(?P<attributes>[^\n]*)",
    "item": r"^(?P<indent>[ \t]*+)(?:[-+*]|(?P<ordinal>\d{1,3})[.)])[ \t]+",
    "blank": r"\n[ \t]*+(?=\n)",
    "role": r"(?:\{math\}|:math:)`(?P<in_role>[^`]{1,2000})`",
    "code": r"(?<!`)(?P<ticks>`{1,3}+)(?!`)[^\n]{1,500}?(?<!`)(?P=ticks)(?!`)",
    "liquid": r"\{%\s*(?P<tag>math|katex|latex)\b[^%\n]{0,40}%\}(?P<held>.{1,20000}?)\{%\s*end(?P=tag)\s*%\}",
    "display": r"\$\$",
    "inline": r"\$",
    "bracket": r"\\\\?[\[(]",
    "environment": r"\\begin\{(?P<begun>[A-Za-z]+\*?)\}",
    "end": r"\\end\{(?P<ended>[A-Za-z]+\*?)\}",
    "definition": rf"(?:{_DEFINER})(?![A-Za-z])",
    "reference": r"\\(?:eq|c|C|auto)?ref\{(?P<tex>[^{}\n]{1,99})\}|\\@ref\((?P<bookdown>[^()\n]{1,99})\)"
    r"|(?<!\w)@(?P<crossref>(?:eq|thm|lem|cor|prp|def)-[\w-]+)|(?:\{eq\}|:eqref:)`(?P<cited>[^`\n]{1,99})`",
    "escape": r"\\(?P<escaped>[^\w\s]|_)",
    "emphasis": r"(?P<stars>\*{1,3}+|(?<!\w)_{1,3}+)(?P<stressed>[^\s*_][^*_\n]{0,120})(?P=stars)"
    r"|<(?:b|strong|em|i)>(?P<tagged>[^<\n]{1,120})</\w+>|【(?P<lenticular>[^】\n]{1,40})】",
    "markup": r"</?[A-Za-z][\w-]*+(?:\s[^<>$]{0,500})?/?>|\{%[^%\n]{0,300}%\}"
    r"|\]\([^()\n]{0,500}\)|\{[:#.][^{}\n]{0,200}\}|^:(?:class|enumerated|label|name|nonumber):[^\n$]{0,200}",
}
_MARK = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in _MARKS.items()), re.DOTALL | re.MULTILINE)
_INLINE = re.compile(rf"((?:\\(?:text\w*|mbox)\{{[^{{}}\n]*+\}}|\\.|(?!\$){_IN_PARAGRAPH})++)\$", re.DOTALL)
_DISPLAY_END = re.compile(r"(?<!\\)(?:\\\\)*+(?P<mark>\$\$)|(?<=\\\\\\)\$\$")
_LONE_DOLLAR = re.compile(r"(?<![$\\])\$(?!\$)")
_TEXT_GROUP = re.compile(r"\\[A-Za-z]+\*?\s*\{(?:[^{}]|\{[^{}]*+\})*+\}|%[^\n]*")
_SENTENCE = re.compile(
    r"(?<![\\\w])[A-Za-z]{2,}+,? [A-Za-z]{2,}+,? [A-Za-z]{2,}|[\u3040-\ud7af]{4}|^#+ |\$", re.MULTILINE
)
_PLAIN_HEADING = re.compile(r"[^\n.:\uff1a。$\\<*`]{1,60}(?:[.:\uff1a。](?!\d)|$)", re.MULTILINE)
# Authors seldom indent a display, or the rest of its sentence, to keep it in an item.
_NEW_PARAGRAPH = re.compile(r"\n(?P<indent>[ \t]*+)(?![\na-z]|\$\$|\\\\?\[|\\begin|[-+*][ \t]|\d{1,3}[.)][ \t])")
_PRICE = re.compile(r"\d[\d,.]*+\w?[,.;)]? [A-Za-z]{2}")  # an amount, and then words
_AS_COMMAND = {"@": r"\cref", "\\": r"\ref", "{": r"\eqref", ":": r"\eqref"}  # by a reference's first character
_TABLE_RULE = re.compile(r"\n[ \t]*+\|[-:| \t]++(?=\n|$)")
_LABEL_AFTER = re.compile(r"[ \t]*(?:\{#([\w:-]+)[^{}\n]*\}|\n:eqlabel:`([^`\n]+)`)")


def read_markdown(
    text: str,
    start: Place,
    outline: Outline,
    expander: Expander,
    include: Callable[[Place, str], None] = lambda place, name: None,
) -> None:
    """Add the blocks of a file or a cell. `include` is called to add those of another file."""
    _Reader(text, start, outline, expander, include).read()


def _plain(text: str) -> str:
    return html.unescape(re.sub(r"\*+|(?<!\w)_+|_+(?!\w)|~~|!?\[(?=[^\[\]]*$)", "", text))


class _Reader:
    """Each kind of mark has a method of its name, which may move `position` on past what the mark opens."""

    def __init__(
        self, text: str, start: Place, outline: Outline, expander: Expander, include: Callable[[Place, str], None]
    ) -> None:
        self.text = blank_code(text)
        self.lines = Lines(self.text, start)
        self.outline, self.expander, self.include = outline, expander, include
        self.position = 0
        self.divs: list[str] = []
        self.stressed_until = self.stress_closed = 0  # where the last emphasised words end, and their closing mark
        self.ordinals: dict[str, tuple[str, int]] = {}  # by indent: the last as written, and as printed
        self.double_is_display = bool(_LONE_DOLLAR.search(self.text))

    def read(self) -> None:
        while match := _MARK.search(self.text, self.position):
            self._prose(self.position, match.start())
            self.position = match.end()
            getattr(self, f"_{match.lastgroup}")(match, self.lines.place(match.start()))
        self._prose(self.position, len(self.text))
        self._leave_items(self.lines.place(len(self.text)))

    def _leave_items(self, place: Place, indent: str = "") -> None:
        """End the paragraph, and the items whose marks are indented as far as this."""
        self.outline.pause(place)
        self.outline.end_items(len(indent.expandtabs(4)), place)

    def _prose(self, start: int, end: int) -> None:
        text = self.text[start:end]
        if not text:
            return
        place = self.lines.place(end - len(text.lstrip()))
        heading = _PLAIN_HEADING.match(self.text, end - len(text.lstrip())) if self.outline.at_paragraph_start else None
        if heading and heading.end() <= end and self.outline.run_in(heading[0], place):
            start = heading.end()
        cut = min(max(self.stressed_until, start), end)
        self.outline.words(_plain(self.text[start:end]), place, printed=_plain(self.text[start:cut]))
        if end >= self.stressed_until:
            self.outline.print.look = Look()
        rest = _TABLE_RULE.sub("", self.text[cut:end]).replace("|\n|", "|\N{LINE SEPARATOR}|")
        self.outline.print.write(_plain(rest), place)

    def _maths(self, start: int, end: int) -> list[Token]:
        tokens = lex(unescape_maths(self.text[start:end]), self.lines.place(start))
        return without_ensuremath(self.expander.expand(tokens))

    def _formula(self, start: int, end: int, after: int, place: Place, display: bool) -> None:
        tokens, self.position = self._maths(start, end), after
        if label := _LABEL_AFTER.match(self.text, after):
            tokens += lex(rf"\label{{{label[1] or label[2]}}}", self.lines.place(end))
            self.position = label.end()
        self.outline.formula(tokens, place, display)

    def _is_formula(self, start: int, end: int) -> bool:
        """A display may hold blank lines, but not paragraphs of words: then its closing mark is missing."""
        inside = self.text[start:end]
        return not re.search(r"\n[ \t]*\n", inside) or not _SENTENCE.search(_TEXT_GROUP.sub("", inside))

    def _display(self, match: re.Match[str], place: Place) -> None:
        closing = _DISPLAY_END.search(self.text, match.end())
        if not closing or not self._is_formula(match.end(), closing.end() - 2):
            return self.outline.unclosed_formula(place, "$$")
        start, end = match.end(), closing.end() - 2
        opens_line = not self.text[max(match.start() - 80, 0) : match.start()].rpartition("\n")[2].strip(" \t*-")
        ends_line = not self.text[end + 2 : end + 82].partition("\n")[0].strip(" \t.,")
        is_statement = re.search(r"[=<>]|\\[lg]e", self.text[start:end])
        alone = (ends_line and (opens_line or is_statement)) or "\n" in self.text[start:end]
        return self._formula(start, end, end + 2, place, self.double_is_display or bool(alone))

    def _liquid(self, match: re.Match[str], place: Place) -> None:
        """The tags of GitBook and Jekyll, which hold a display if they stand on lines of their own."""
        return self._formula(*match.span("held"), match.end(), place, display="\n" in match["held"])

    def _inline(self, match: re.Match[str], place: Place) -> None:
        inside = _INLINE.match(self.text, match.end())
        following = self.text[inside.end() : inside.end() + 1] if inside else ""
        if not inside or (inside[1][0].isdigit() and following.isdigit()) or self._is_currency(inside):
            return self.outline.words("$", place)
        ticks = int(inside[1][0] == inside[1][-1] == "`")
        return self._formula(inside.start() + ticks, inside.end() - 1 - ticks, inside.end(), place, display=False)

    def _is_currency(self, inside: re.Match[str]) -> bool:
        """Whether the dollar sign before this stands with an amount, so that the next one does not close it."""
        if re.search(r"[\\=<>^_\u2264\u2265]", inside[1]):
            return False
        before = self.text[max(inside.start() - 4, 0) : inside.start() - 1]
        after = self.text[inside.end() : inside.end() + 1]
        has_amount = inside[1][0].isdigit() or (re.search(r"(?:\d ?|US)$", before) and not inside[1][0].isalpha())
        next_opens = inside[1][-1] in " \n(" and re.match(r"[A-Za-z0-9\\$|({-]", after)
        return bool((has_amount and next_opens) or _PRICE.match(inside[1]))

    def _role(self, match: re.Match[str], place: Place) -> None:
        self._formula(match.start("in_role"), match.end("in_role"), match.end(), place, display=False)

    def _bracket(self, match: re.Match[str], place: Place) -> None:
        r"""`\[` opens a display, but it is also how Markdown writes a plain bracket."""
        display = match[0].endswith("[")
        closing = match[0][:-1] + ("]" if display else ")")
        end = self._find(closing, match)
        if end < 0 and display and self.text.startswith(("\n", " "), match.end()):
            self.outline.unclosed_formula(place, closing)
        elif end < 0 or (display and not re.search(r"[\\=<>^_\u2264\u2265]", self.text[match.end() : end])):
            self.outline.words(match[0][-1], place)
        else:
            self._formula(match.end(), end, end + len(closing), place, display)

    def _find(self, closing: str, opening: re.Match[str]) -> int:
        """Where the formula closes, or -1. It cannot run past the next mark like its opening one."""
        marks = re.compile(rf"(?<!\\){re.escape(opening[0])}|{re.escape(closing)}")
        found = marks.search(self.text, opening.end(), opening.end() + 50_000)
        return found.start() if found and found[0] == closing and self._is_formula(opening.end(), found.start()) else -1

    def _environment(self, match: re.Match[str], place: Place) -> None:
        name = match["begun"]
        closing = rf"\end{{{name}}}"
        if noun := environment_noun(name):
            self.outline.begin(name, self.outline.captioned(statement(noun, "", place), "", noun.title()))
        elif name.rstrip("*") in (*DISPLAYS, "array", "cases") or match[0] in self.expander.macros.table:
            if (end := self._find(closing, match)) < 0:
                return self.outline.unclosed_formula(place, closing)
            self._formula(match.start(), end + len(closing), end + len(closing), place, display=True)
        return None

    def _end(self, match: re.Match[str], place: Place) -> None:
        self.outline.end(match["ended"], place)

    def _definition(self, match: re.Match[str], place: Place) -> None:
        """Pandoc lets a definition stand outside any formula. It runs to the end of a line with its braces closed."""
        depth = 0
        for sign in re.compile(r"\\.|[{}]|\n[ \t]*\n|\n|\Z").finditer(self.text, match.end()):
            depth += (sign[0] == "{") - (sign[0] == "}")
            self.position = sign.start()
            if sign[0].count("\n") > (depth > 0):
                break
        self._maths(match.start(), self.position)

    def _comment(self, match: re.Match[str], place: Place) -> None:
        self._steer(match["remark"] or "", place)
        if match["remark"] is not None and not match[0].endswith("-->"):
            self.outline.troubles.append((place, "unclosed", "this comment is never closed, so the rest is not read"))

    def _aside(self, match: re.Match[str], place: Place) -> None:
        """A comment of Obsidian, between `%%`, or of MyST, on a line that starts with `%`."""
        self._steer(match["block"] or match["within"] or match["to_end"] or "", place)

    def _steer(self, comment: str, place: Place) -> None:
        if steering := re.match(r"-?\s*symbounds:(.*)", comment, re.DOTALL):
            for token in self.expander.expand([Token(STEERING + steering[1].rstrip("-"), place)]):
                self.outline.steer(token.text.removeprefix(STEERING), place)

    def _hidden(self, match: re.Match[str], place: Place) -> None:
        if not match[0].endswith(f"</{match['element']}>"):
            self.position = match.start() + 1
            self.outline.words("<", place)

    def _include(self, match: re.Match[str], place: Place) -> None:
        self.include(place, (match["quarto"] or match["jekyll"]).strip("\"'"))

    def _heading(self, match: re.Match[str], place: Place) -> None:
        title = re.sub(r"\{[#.-][^{}]*\}|<[^<>$]*>|[*#]", "", match["title"]).strip()
        if self.divs and self.divs[-1] and self.outline.at_paragraph_start and self.outline.retitle(title):
            return
        self._leave_items(place, match[0].partition("#")[0])
        self.outline.heading(len(match["hashes"]), title, place)

    def _underlined(self, match: re.Match[str], place: Place) -> None:
        if "$" in match["line"] or "\\" in match["line"]:
            self.position = match.start() + 1
            self.outline.words(match[0][0], place)
        else:
            self._leave_items(place)
            self.outline.heading(1 if match["underline"][0] == "=" else 2, match["line"].strip(), place)

    def _rule(self, match: re.Match[str], place: Place) -> None:
        self._leave_items(place)

    def _div(self, match: re.Match[str], place: Place) -> None:
        attributes = match["attributes"].strip(" :")
        self._leave_items(place, match[0].partition(":")[0])
        if not attributes:
            if self.divs and (name := self.divs.pop()):
                self.outline.end(name, place)
            return
        label = re.search(r"#([\w:-]+)", attributes)
        title = re.search(r"""(?:name|title)=["']([^"']*)|^\{[\w:-]+\}\s+(.+)""", attributes)
        names = re.findall(r"(?:^|[#.]|^\{(?:prf:)?)([A-Za-z]+)", attributes)
        quoted, bare = title.groups("") if title else ("", "")
        noun = next(filter(None, map(environment_noun, names)), "") or heading_noun(quoted)
        self.divs.append(f"div {len(self.divs)}" if noun else "")
        if noun:
            begin = statement(noun, quoted or bare, place, label[1] if label else "")
            self.outline.begin(self.divs[-1], self.outline.captioned(begin, noun if label else "", noun.title()))
            if label:
                self.outline.label(label[1], place)

    def _item(self, match: re.Match[str], place: Place) -> None:
        """A list may give all its items one number, and is counted from it all the same."""
        indent, ordinal, mark = match["indent"], match["ordinal"] or "", BULLET
        written, printed = self.ordinals.pop(indent, ("", 0))
        if ordinal:
            goes_on = ordinal == written and self.outline.is_in_item(len(indent.expandtabs(4)))
            self.ordinals[indent] = ordinal, printed + 1 if goes_on else int(ordinal)
            mark = f"{self.ordinals[indent][1]}."
        self.outline.item(len(indent.expandtabs(4)), ordinal, place, mark)

    def _blank(self, match: re.Match[str], place: Place) -> None:
        if paragraph := _NEW_PARAGRAPH.match(self.text, match.end()):
            self._leave_items(place, paragraph["indent"])
        else:
            self.outline.pause(place)

    def _code(self, match: re.Match[str], place: Place) -> None:
        self.outline.words(" ", place, printed="")
        self.outline.print.add(Run(match[0].strip("`"), place, Look("code")))

    def _reference(self, match: re.Match[str], place: Place) -> None:
        label = match["tex"] or match["bookdown"] or match["crossref"] or match["cited"]
        command = match[0].partition("{")[0] if match["tex"] else _AS_COMMAND[match[0][0]]
        command = r"\eqref" if (match["bookdown"] or "").startswith("eq:") else command
        self.outline.reference(Reference.by(command, label, place))

    def _escape(self, match: re.Match[str], place: Place) -> None:
        self.outline.words(match["escaped"], place)

    def _emphasis(self, match: re.Match[str], place: Place) -> None:
        group = next(name for name in ("stressed", "tagged", "lenticular") if match[name])
        opens_line = self.text[max(match.start() - 8, 0) : match.start()].rstrip(" ").endswith("\n")
        if self.text.endswith("\n", 0, match.start()) and heading_noun(match[group].strip()):
            self._leave_items(place)
        if not ((opens_line or self.outline.at_paragraph_start) and self.outline.run_in(match[group].strip(), place)):
            self.position = match.start(group)
            if group != "lenticular" and match.start() >= self.stress_closed:
                is_strong = match[0].startswith(("**", "__", "<b>", "<strong>"))
                self.outline.print.look = Look("strong" if is_strong else "emphasis")
                self.stressed_until, self.stress_closed = match.end(group), match.end()

    def _markup(self, match: re.Match[str], place: Place) -> None:
        if re.match(r"</?(?:p|div|li|tr|details|summary|blockquote)\b", match[0]):
            self.outline.pause(place)
        elif match[0].startswith("<br"):
            self.outline.words(" ", place, printed="\N{LINE SEPARATOR}")
