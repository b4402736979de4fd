"""Reads a note with everything around it: its includes, the macros of its project, and its folder's steering."""

from __future__ import annotations

import os
import re
from pathlib import Path

from symbounds.documents.blocks import Document
from symbounds.documents.expansion import MAX_NESTING, PACKAGES, Expander
from symbounds.documents.latex import read_latex
from symbounds.documents.macros import Macros
from symbounds.documents.markdown import read_markdown
from symbounds.documents.markup import FRONT_MATTER
from symbounds.documents.outline import Outline
from symbounds.documents.project import SETTINGS, Project, is_whole_document, marked_root, supporting_text
from symbounds.documents.settings import read_settings
from symbounds.documents.site import header_names, settings_as_latex, site_files
from symbounds.documents.sources import read_cells, read_text
from symbounds.documents.stream import lex
from symbounds.errors import InputError, LimitError
from symbounds.syntax.tokens import Place, Token

MAX_INCLUDES = 2_000
NOTE_SUFFIXES = (".tex", ".md", ".markdown", ".qmd", ".rmd", ".ipynb")

_DEFINES = re.compile(r"\\(?:[a-z]*command|[gex]?def|let|new[a-z]+|Declare|New|input|include|import|usepackage)")


class Shelf:
    """Reads notes, and remembers what those of one project share."""

    def __init__(self) -> None:
        self._projects: dict[Path, Project] = {}
        self._site_macros: dict[Path, Macros] = {}

    def read(self, path: Path, within: Path | None = None) -> Document:
        """`within` is a folder known to be part of the project. Raises InputError if the note cannot be read."""
        if path.suffix.lower() not in NOTE_SUFFIXES:
            raise InputError("symbounds reads .tex, .md, .qmd, .Rmd, .ipynb and .py files")
        folder = Path(os.path.realpath(path)).parent
        root = marked_root(folder)
        top = root or (within.resolve() if within and folder.is_relative_to(within.resolve()) else folder)
        project = self._projects.setdefault(top, Project(top, marked=bool(root or within)))
        if path.suffix.lower() == ".tex":
            return _Reading(path, project, Macros()).latex()
        if top not in self._site_macros:
            self._site_macros[top] = _Reading(path, project, Macros()).site_macros()
        return _Reading(path, project, self._site_macros[top].copy()).markdown()


def read_document(path: str | os.PathLike[str]) -> Document:
    """Raises InputError if the note itself cannot be read. Trouble with what it includes is in the Document."""
    return Shelf().read(Path(path))


class _ReachedTheNote(Exception):
    """The parent has been read as far as the line that includes the note."""


class _Reading:
    def __init__(self, path: Path, project: Project, macros: Macros) -> None:
        self.given, self.path, self.project = path, Path(os.path.realpath(path)), project
        self.outline, self.expander = Outline(), Expander(macros, self._include_latex)
        self.folders = [self.path.parent]  # where includes are sought, after the folder of the file that names them
        self.included: list[str] = []
        self.only_learning = False

    def latex(self) -> Document:
        text = read_text(self.given)
        if not is_whole_document(text):
            self._learn_from_parent()
        self._steer()
        self.expander.open_files[:] = [str(self.given)]
        tokens = self.expander.expand(lex(text, Place(str(self.given))))
        read_latex(tokens, self.outline, self.expander.macros.theorems)
        return self._document()

    def markdown(self) -> Document:
        self._steer()
        self._read_markdown(self.given)
        return self._document()

    def site_macros(self) -> Macros:
        for path in site_files(self.project):
            self._learn_from_page(supporting_text(path), path)
        return self.expander.macros

    def _document(self) -> Document:
        blocks = self.outline.blocks
        end = blocks[-1].place if blocks else Place(str(self.given))
        troubles = dict.fromkeys((*self.expander.troubles, *self.outline.troubles))
        return Document(str(self.given), tuple(self.outline.finish(end)), tuple(troubles), tuple(self.included))

    def _shown(self, path: Path) -> str:
        """Other files are named as the note was: relative to the working folder, or in full."""
        if path == self.path:
            return str(self.given)
        return str(path) if self.given.is_absolute() else os.path.relpath(path)

    def _steer(self) -> None:
        folders = [folder for folder in reversed(self.path.parents) if folder.is_relative_to(self.project.root)]
        for path in (folder / SETTINGS for folder in folders if os.path.isfile(folder / SETTINGS)):
            place = Place(self._shown(path))
            try:
                settings = read_settings(path)
            except InputError as error:
                raise InputError(f"{place.file}: {error}") from error
            for command in ("declare", "assume"):
                for argument in settings.get(command, []):
                    self.outline.steer(f"{command} {argument}", place)

    def _find(self, place: Place, name: str, suffixes: tuple[str, ...]) -> Path:
        """The file to include. Raises InputError if it may not be."""
        here = Path(os.path.realpath(place.file)).parent
        path = self.project.find(name, [*self.folders, here, *here.parents], suffixes)
        if self._shown(path) in self.expander.open_files:
            raise InputError("it includes itself")
        if len(self.expander.open_files) > MAX_NESTING or len(self.included) >= MAX_INCLUDES:
            raise LimitError(f"the limit is {MAX_INCLUDES:,} includes, nested {MAX_NESTING} deep")
        return path

    def _not_included(self, place: Place, name: str, error: InputError) -> None:
        self.outline.troubles.append((place, "missing-include", f"{name} is not included: {error}"))

    def _include_latex(self, command: Token, name: str) -> list[Token]:
        is_package = command.text in PACKAGES
        try:
            path = self._find(command.place, name, (".sty", ".cls", ".tex", "") if is_package else (".tex", ""))
            if is_package and (path.suffix not in (".sty", ".cls") or self._shown(path) in self.included):
                return []
            if self.only_learning and path == self.path:
                raise _ReachedTheNote
            text = supporting_text(path) if self.only_learning or is_package else read_text(path)
        except InputError as error:
            if not is_package and not self.only_learning:
                self._not_included(command.place, name, error)
            return []
        self.included.append(self._shown(path))
        return [] if self.only_learning and not _DEFINES.search(text) else lex(text, Place(self._shown(path)))

    def _learn(self, text: str, path: Path) -> None:
        """Take the definitions of some LaTeX, and nothing else."""
        expander, count = Expander(self.expander.macros, self._include_latex), len(self.included)
        own, self.expander, self.only_learning = self.expander, expander, True
        expander.open_files.append(self._shown(path))
        try:
            expander.expand(lex(text, Place(self._shown(path))))
        except _ReachedTheNote:
            pass
        finally:
            self.expander, self.only_learning = own, False
            del self.included[count:]

    def _learn_from_parent(self) -> None:
        if main := self.project.main_file(self.path):
            if not self.project.holds(main):
                self.project = Project(main.parent, marked=False)
            self.folders = [main.parent]
            self._learn(supporting_text(main), main)
            return
        for path in sorted(self.path.parent.glob("*.sty")) + sorted(self.path.parent.glob("*.tex")):
            holds_macros = path.suffix == ".sty" or re.search("(?i)macro|preamble|defs|commands|header", path.stem)
            if holds_macros and path != self.path and self.project.holds(path):
                self._learn(supporting_text(path), path)

    def _learn_from_page(self, text: str, path: Path) -> None:
        """Take the definitions in a template or in settings, and in the header files that they name."""
        self._learn(settings_as_latex(text), path)
        if _DEFINES.search(text) and path.suffix not in (".js", ".py"):
            self._learn(text.replace("{%", "{").replace("%}", "}"), path)
        for name in header_names(text):
            try:
                header = self._find(Place(str(path)), name, ("",))
            except InputError:
                continue
            self._learn(settings_as_latex(content := supporting_text(header)) + content, header)

    def _read_markdown(self, path: Path) -> None:
        file = self._shown(Path(os.path.realpath(path)))
        texts: dict[int | None, str] = (
            dict(read_cells(path).items()) if path.suffix.lower() == ".ipynb" else {None: read_text(path)}
        )
        self.expander.open_files.append(file)
        for cell, text in texts.items():
            front = FRONT_MATTER.match(text)
            scripts = re.findall(r"<script\b[^<]*+(?:<(?!/?script)[^<]*+)*+", text)
            if front or scripts:
                self._learn_from_page((front[0] if front else "") + "".join(scripts), path)
            read_markdown(text, Place(file, cell=cell), self.outline, self.expander, self._include_markdown)
        self.expander.open_files.pop()

    def _include_markdown(self, place: Place, name: str) -> None:
        try:
            path = self._find(place, name, ("",))
            self.included.append(self._shown(path))
            self._read_markdown(path)
        except InputError as error:
            self._not_included(place, name, error)
