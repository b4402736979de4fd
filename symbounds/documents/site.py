r"""The macros that a web page defines outside its formulas, in the settings of MathJax or KaTeX.

>>> settings_as_latex(r'macros: {RR: "\\mathbb{R}", abs: ["|#1|", 1]}')
'\\newcommand{\\RR}[0]{\\mathbb{R}}\\newcommand{\\abs}[1]{|#1|}'
"""

from __future__ import annotations

import re
from pathlib import Path

from symbounds.documents.project import Project

_MAX_SETTINGS_CHARACTERS = 200_000  # a longer script is a library, not settings
_STRING = r"""(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
_START = re.compile(r"""\b[Mm]acros["']?\s*[:=]\s*\{?""")
_ENTRY = re.compile(
    rf"""(?:[\s,]|//[^\n]*|/\*.{{0,500}}?\*/)*+["']?\\*(?P<name>[A-Za-z]+)["']?\s*:\s*
    (?:(?P<plain>{_STRING})|\[\s*(?P<body>{_STRING})\s*(?:,\s*(?P<count>\d)\s*)?(?:,\s*(?P<default>{_STRING})\s*)?,?\s*\])""",
    re.VERBOSE | re.DOTALL,
)
_HEADER_FILE = re.compile(r"[\w./-]{1,200}\.(?:tex|sty|html|qmd|js)\b")
_SITE_FILES = ("_quarto.yml", "_metadata.yml", "_output.yml", "_config.yml", "mkdocs.yml", "conf.py", "index.Rmd")


def settings_as_latex(text: str) -> str:
    definitions = [r"\require{physics}"] if "[tex]/physics" in text else []
    for start in _START.finditer(text):
        position = start.end()
        while entry := _ENTRY.match(text, position):
            body = _unquoted(entry["plain"] or entry["body"])
            count = entry["count"] or max(re.findall(r"#(\d)", body), default="0")
            default = f"[{_unquoted(entry['default'])}]" if entry["default"] else ""
            definitions.append(rf"\newcommand{{\{entry['name']}}}[{count}]{default}{{{body}}}")
            position = entry.end()
    return "".join(definitions)


def _unquoted(string: str) -> str:
    return string[1:-1].replace("\\\\", "\\")


def header_names(settings: str) -> list[str]:
    """The files that YAML settings add to the head of each page."""
    sections = re.findall(r"(?:in[-_]header|before[-_]body|header-includes)\s*:.*(?:\n\s*(?:- |file:).*)*", settings)
    return [name for section in sections for name in _HEADER_FILE.findall(section)]


def site_files(project: Project) -> list[Path]:
    """The templates, scripts and settings of a site that may define macros for all its pages."""
    if not project.marked:
        return []
    candidates = (
        path
        for path in project.files
        if path.name in _SITE_FILES or (path.suffix in (".html", ".js") and _is_shared(path.relative_to(project.root)))
    )
    return [path for path in candidates if len(project.text_of(path)) < _MAX_SETTINGS_CHARACTERS]


def _is_shared(path: Path) -> bool:
    in_templates = {"_includes", "_layouts", "layouts", "overrides", "_templates"} & set(path.parts)
    return bool(in_templates or re.search(r"(?i)math|katex|macro|config|^index\.html", path.name))
