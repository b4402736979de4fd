"""Reads a note with everything around it: its includes, the macros of its project, and its folder's steering."""

from __future__ import annotations

import os
import re
from dataclasses import replace
from pathlib import Path

from symbounds.documents.blocks import Document
from symbounds.documents.expansion import IMPORTS, MAX_NESTING, PACKAGES, Expander
from symbounds.documents.latex import read_latex
from symbounds.documents.macros import Macros
from symbounds.documents.markdown import read_markdown
from symbounds.documents.markup import FRONT_MATTER
from symbounds.documents.outline import Outline
from symbounds.documents.project import OUTSIDE, SETTINGS, Project, is_whole_document
from symbounds.documents.settings import Skips, read_settings
from symbounds.documents.site import header_names, settings_as_latex, site_files
from symbounds.documents.sources import read_text, read_texts
from symbounds.documents.storage import is_file, members_under, real
from symbounds.documents.stream import PARAGRAPH, STEERING, holds_maths, lex
from symbounds.errors import InputError, LimitError
from symbounds.syntax.tokens import Place, Token

MAX_INCLUDES = 2_000
NOTE_SUFFIXES = (".tex", ".md", ".markdown", ".qmd", ".rmd", ".ipynb")

_DEFINES = re.compile(r"\\(?:[a-z]*command|[gex]?def|let|new[a-z]+|Declare|New|input|include|import|usepackage)")
_TITLE = re.compile(r"^title:[ \t]*([^|>\s].*)", re.MULTILINE)
_MACRO_FILE = re.compile("(?i)macro|preamble|defs|commands|header|notation")
_PICTURES = (".pdf_tex", ".pdf_t", ".eps_tex", ".pstex_t", ".tikz", ".pgf")


class Loader:
    """Reads notes, and remembers what those of one project share. It takes nothing from above the folder `fence`."""

    def __init__(self, fence: Path | None = None) -> None:
        self._fence = fence
        self._projects: dict[Path, Project] = {}
        self._site_macros: dict[Path, Macros] = {}

    @property
    def consulted(self) -> list[str]:
        """Every file that was opened for the sake of a note."""
        return sorted({str(path) for project in self._projects.values() for path in project.consulted})

    def read(self, path: Path, within: Path | None = None) -> Document:
        """`within` is a folder known to be part of the project. Raises InputError if the note cannot be read."""
        if path.suffix.lower() not in NOTE_SUFFIXES:
            raise InputError("symbounds reads .tex, .md, .qmd, .Rmd, .ipynb and .py files")
        found = Project.around(real(path).parent, within, self._fence)
        top, project = found.root, self._projects.setdefault(found.root, found)
        if path.suffix.lower() == ".tex":
            return _NoteLoader(path, project, Macros()).latex()
        if top not in self._site_macros:
            self._site_macros[top] = _NoteLoader(path, project, Macros()).site_macros()
        return _NoteLoader(path, project, self._site_macros[top].copy()).markdown()


def read_document(path: str | os.PathLike[str]) -> Document:
    """Raises InputError if the note itself cannot be read. Trouble with what it includes is in the Document."""
    return Loader().read(Path(path))


def latex_document(text: str) -> Document:
    """LaTeX that is in no file, and has no macros."""
    outline, start = Outline(), Place("<text>")
    read_latex(lex(text, start), outline, {})
    blocks = outline.finish(start)
    return Document(start.file, tuple(blocks), printed=tuple(outline.print.among(blocks)))


class _NoteLoader:
    def __init__(self, path: Path, project: Project, macros: Macros) -> None:
        self.given, self.path, self.project = path, real(path), project
        self.outline = Outline(macros, only_labelled=path.suffix.lower() != ".tex")
        self.expander = Expander(macros, self._include_latex)
        self.folders = [self.path.parent]  # where includes are sought, after the folder of the file that names them
        self.included: list[str] = []
        self.imported: dict[str, Path] = {}  # the folder in which each imported file's own includes are sought first
        self.own_files: list[str] = []  # as a parent is read: the note, once it is reached, and what it includes
        self.borrowed: set[Path] = set()
        self.skips = Skips()
        self.steering: list[Token] = []  # from the settings
        self.only_learning = False

    def latex(self) -> Document:
        if self._is_left_out():
            return Document(str(self.given), ())
        text = read_text(self.given)
        main = None if is_whole_document(text) else self.project.main_file(self.path)
        if main and (chapter := self._within(main)):
            return chapter
        if not main and not is_whole_document(text):
            self._learn_from_neighbours()
        read_latex(self._expanded(text, str(self.given)), self.outline, self.expander.macros.theorems)
        return self._document()

    def _expanded(self, text: str, file: str) -> list[Token]:
        self.expander.open_files[:] = [file]
        return self.expander.expand(lex(text, Place(file)))

    def _within(self, main: Path) -> Document | None:
        """The note as the end of its parent. If the parent does not come to it, only the parent's macros are kept."""
        if not self.project.holds(main):
            self.project = self.project.widened(main.parent)
        self.folders = [main.parent]
        parent = _NoteLoader(self.given, self.project, self.expander.macros)
        parent.folders, parent.skips, parent.steering = self.folders, self.skips, self.steering
        try:
            tokens = parent._expanded(self.project.text_of(main), self._shown(main))
        except LimitError:
            return None
        own = frozenset(parent.own_files)
        last = next((at for at in reversed(range(len(tokens))) if tokens[at].place.file in own), None)
        if last is None:
            return None
        end = next((at for at in range(last, len(tokens)) if tokens[at].text == PARAGRAPH), len(tokens))
        read_latex(tokens[:end], parent.outline, parent.expander.macros.theorems)
        document = parent._document()
        reported = own | {token.place.file for token in self.steering}
        troubles = tuple(trouble for trouble in document.troubles if trouble[0].file in reported)
        return replace(document, troubles=troubles, included=tuple(parent.own_files[1:]), reported=reported)

    def markdown(self) -> Document:
        if self._is_left_out():
            return Document(str(self.given), ())
        self._read_markdown(self.given)
        return self._document()

    def site_macros(self) -> Macros:
        for path in site_files(self.project):
            self._learn_from_page(self.project.text_of(path), path)
        return self.expander.macros

    def _document(self) -> Document:
        blocks = self.outline.blocks
        end = blocks[-1].place if blocks else Place(str(self.given))
        opening = Outline()  # The settings come first, but are expanded last, when the author's macros are known.
        for token in self.expander.expand(self.steering):
            opening.steer(token.text.removeprefix(STEERING), token.place)
        troubles = dict.fromkeys((*self.expander.troubles, *opening.troubles, *self.outline.troubles))
        own = self.outline.finish(end)
        return Document(
            str(self.given), (*opening.blocks, *own), tuple(troubles), tuple(self.included), self.skips,
            self.expander.macros, title=self.outline.title, printed=tuple(self.outline.print.among(own)),
            targets=self.outline.counters.targets,
        )  # fmt: skip

    def _shown(self, path: Path) -> str:
        """Other files are named as the note was: relative to the working folder, or in full."""
        if path == self.path:
            return str(self.given)
        return str(path) if self.given.is_absolute() else os.path.relpath(path)

    def _is_left_out(self) -> bool:
        self._steer()
        return self.skips.leaves_out(str(self.path))

    def _steer(self) -> None:
        folders = [folder for folder in reversed(self.path.parents) if folder.is_relative_to(self.project.root)]
        for path in (folder / SETTINGS for folder in folders if is_file(folder / SETTINGS)):
            place = Place(self._shown(path))
            self.project.consulted.add(path)
            try:
                settings = read_settings(path)
            except InputError as error:
                raise InputError(f"{place.file}: {error}") from error
            self.skips = Skips((*self.skips.entries, *((path.parent, pattern) for pattern in settings.pop("skip"))))
            for command, arguments in settings.items():
                self.steering += [Token(f"{STEERING}{command} {argument}", place) for argument in arguments]

    def _find(self, place: Place, name: str, suffixes: tuple[str, ...]) -> Path:
        """The file to include. Raises InputError if it may not be."""
        here = real(place.file).parent
        imported = [self.imported[file] for file in reversed(self.expander.open_files) if file in self.imported]
        path = self.project.find(name, [*imported, *self.folders, here, *here.parents], suffixes)
        if self._shown(path) in self.expander.open_files:
            raise InputError("it includes itself")
        if len(self.expander.open_files) > MAX_NESTING or len(self.included) >= MAX_INCLUDES:
            raise LimitError(f"the limit is {MAX_INCLUDES:,} includes, nested {MAX_NESTING} deep")
        return path

    def _not_included(self, place: Place, name: str, error: InputError) -> None:
        self.outline.troubles.append((place, "missing-include", f"{name} is not included: {error}"))

    def _include_latex(self, command: Token, name: str) -> list[Token]:
        is_within_note = str(self.given) in self.expander.open_files
        if name.endswith(_PICTURES) or (self.own_files and not is_within_note and not self.only_learning):
            return []
        is_package = command.text in PACKAGES
        suffixes = (".sty", ".cls", ".tex", "") if is_package else (".tex", "")
        if nearby := self.project.find_nearby(name, self.folders[0], suffixes):
            self._borrow(nearby, command.place)
            return []
        try:
            path = self._find(command.place, name, suffixes)
            if is_package and (path.suffix not in (".sty", ".cls") or self._shown(path) in self.included):
                return []
            text = self.project.text_of(path) if self.only_learning or is_package else read_text(path)
        except InputError as error:
            if is_package and (style := self.project.find_style(name, self.folders[0])):
                self._borrow(style, command.place, quietly=True)
            elif not is_package and not self.only_learning:
                self._not_included(command.place, name, error)
            return []
        self.included.append(self._shown(path))
        if command.text in IMPORTS or command.text == r"\subfile":
            self.imported[self._shown(path)] = path.parent
        if not self.only_learning and (path == self.path or (self.own_files and is_within_note)):
            self.own_files.append(self._shown(path))
        return [] if self.only_learning and not _DEFINES.search(text) else lex(text, Place(self._shown(path)))

    def _borrow(self, path: Path, place: Place, quietly: bool = False) -> None:
        """Take the definitions of a file outside the project, once, and say so if it holds more."""
        if path in self.borrowed:
            return
        if len(self.borrowed) >= MAX_NESTING:
            self._not_included(place, path.name, LimitError(f"the limit is {MAX_NESTING} files outside the project"))
            return
        self.borrowed.add(path)
        rest = self._learn(self.project.text_of(path), path)
        if not (self.only_learning or quietly) and holds_maths(rest):
            self._not_included(place, f"the text of {path.name}", InputError(OUTSIDE))

    def _learn(self, text: str, path: Path) -> list[Token]:
        """Take the definitions of some LaTeX. What is left of it is returned, and is no part of the note."""
        outer, count = (self.expander, self.only_learning), len(self.included)
        self.expander, self.only_learning = Expander(self.expander.macros, self._include_latex), True
        self.expander.open_files.append(self._shown(path))
        try:
            return self.expander.expand(lex(text, Place(self._shown(path))))
        finally:
            self.expander, self.only_learning = outer
            del self.included[count:]

    def _learn_from_neighbours(self) -> None:
        folder = self.path.parent
        beside = sorted(path for path in members_under(folder) or folder.glob("*") if path.parent == folder)
        for path in (path for suffix in (".sty", ".tex") for path in beside if path.suffix == suffix):
            holds_macros = path.suffix == ".sty" or _MACRO_FILE.search(path.stem)
            if holds_macros and path != self.path and self.project.holds(path):
                self._learn(self.project.text_of(path), path)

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
            self._learn(settings_as_latex(content := self.project.text_of(header)) + content, header)

    def _read_markdown(self, path: Path) -> None:
        file = self._shown(real(path))
        texts = read_texts(path)
        self.expander.open_files.append(file)
        for cell, text in texts.items():
            front = FRONT_MATTER.match(text)
            if front and (title := _TITLE.search(front[0])):
                self.outline.title = self.outline.title or title[1].strip("\"' ")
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
