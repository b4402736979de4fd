"""Where a note's project begins, and which of its files belong together. No text outside it is ever included."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice
from pathlib import Path

from symbounds.documents.archives import archive_around
from symbounds.documents.sources import read_text
from symbounds.documents.storage import is_file, members_under, real
from symbounds.errors import InputError

MAX_PROJECT_FILES = 20_000  # looked at in the search for a parent or for a site's settings
SETTINGS = "symbounds.toml"
OUTSIDE = f"it lies outside the project; a {SETTINGS} in a higher folder marks where that begins"
REPORT_MARK = '<meta name="generator" content="symbounds">'

_REPOSITORY_MARKS = (".git", ".hg", "LICENSE", "LICENSE.md", "LICENSE.txt", "LICENCE", "COPYING")
_SITE_MARKS = (SETTINGS, "_quarto.yml", "_config.yml", "_bookdown.yml", "mkdocs.yml", "latexmkrc", ".latexmkrc")
_UNMARKED_LEVELS = 4
_NEARBY = re.compile(r"(?:\.\./){1,3}(?:[^./][^/]*/)*[^./][^/]*\.(?:tex|sty|cls)")
_GENERATED = {"node_modules", "__pycache__", "site-packages", "venv", "__MACOSX"}
_GENERATED |= {"_site", "_book", "_build", "_freeze", "build", "dist"}
_STYLE_FOLDERS = ("macros", "styles", "style", "sty", "tex", "latex", "texmf", "common")
_COMMENT = re.compile(r"(?<!\\)%[^\n]*")
_INCLUDE = re.compile(
    r"\\(?:input|include|subfile|(?:sub)?(?:import|inputfrom|includefrom)\*?\{([^{}]*)\})\s*\{?([^{}\n]+)"
)
_CLASS = re.compile(r"\\document(?:class|style)\s*(?:\[[^\[\]]*\])?\s*\{(?!subfiles|standalone)")


def walk(folder: Path) -> Iterator[Path]:
    """The files under a folder, in order, without hidden or generated ones; then the folders that cannot be listed."""
    if (members := members_under(folder)) is not None:
        yield from (path for path in members if not any(map(_is_passed_over, path.relative_to(folder).parts)))
        return
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not _is_passed_over(name))
        yield from (Path(parent, name) for name in sorted(names) if not name.startswith("."))
    yield from (Path(error.filename) for error in errors)


def _is_passed_over(name: str) -> bool:
    return name.startswith(".") or name in _GENERATED


def marked_root(folder: Path) -> Path | None:
    """The archive that holds the folder, or else the top of its repository, or else of its site."""
    if archive := archive_around(folder):
        return archive
    folders = [folder, *folder.parents]
    for candidates, marks in ((folders, _REPOSITORY_MARKS), (folders[::-1], _SITE_MARKS)):
        for candidate in candidates:
            if any(os.path.exists(candidate / mark) for mark in marks):
                return candidate
    return None


def is_whole_document(text: str) -> bool:
    return bool(_CLASS.search(_COMMENT.sub("", text)))


class Project:
    """The surroundings of the notes in a repository or, where nothing marks one, in one folder.

    marked:    all the folders below the root belong to it.
    closed:    a mark says where it begins, so not even macros are taken from above.
    consulted: the files that have been found or searched so far. No report may overwrite one.
    """

    def __init__(self, root: Path, marked: bool, closed: bool) -> None:
        self.root, self.marked, self.closed = root, marked, closed
        self.consulted: set[Path] = set()

    @staticmethod
    def around(folder: Path, within: Path | None = None, fence: Path | None = None) -> Project:
        """`within` is a folder known to be part of it. It is cut off at `fence`, and borrows nothing from above."""
        root = marked_root(folder)
        if fence:
            return Project(root if root and root.is_relative_to(fence) else fence, marked=True, closed=True)
        top = root or (within.resolve() if within and folder.is_relative_to(within.resolve()) else folder)
        return Project(top, marked=bool(root or within), closed=bool(root))

    def widened(self, root: Path) -> Project:
        """The project of a parent document that was found in a higher folder."""
        wider = Project(root, marked=False, closed=False)
        wider.consulted = self.consulted
        return wider

    def text_of(self, path: Path) -> str:
        """The text of a file that is only searched for definitions: empty if it cannot be read or is our own report."""
        try:
            text = read_text(path)
        except InputError:
            return ""
        if REPORT_MARK in text[:500]:
            return ""
        self.consulted.add(path)
        return text

    @cached_property
    def files(self) -> list[Path]:
        if self.marked:
            found = islice(walk(self.root), MAX_PROJECT_FILES)  # The walk enters no link.
            return [path for path in found if not os.path.islink(path) or self.holds(path)]
        folders = [self.root, *self.root.parents][:_UNMARKED_LEVELS]
        return [path for folder in folders for path in sorted(folder.glob("*.tex")) if not path.is_symlink()]

    def holds(self, path: Path) -> bool:
        return real(path).is_relative_to(self.root)

    def find(self, name: str, folders: Iterable[Path], suffixes: Iterable[str]) -> Path:
        """The file that an include names. An absolute path from the author's computer is sought by its last parts."""
        places = [os.path.join(folder, name) for folder in dict.fromkeys((*folders, self.root))]
        if name.startswith(("/", "~")) or name[1:2] == ":":
            parts = Path(name).parts[-8:]
            places += [os.path.join(self.root, *parts[start:]) for start in range(1, len(parts))]
        candidates = [place + suffix for place in places for suffix in suffixes]
        for candidate in map(Path, filter(is_file, candidates)):
            if self.holds(candidate):
                self.consulted.add(candidate)
                return candidate.resolve()
        if not self.holds(Path(candidates[0])):
            raise InputError(OUTSIDE)
        raise InputError("there is no such file")

    def find_style(self, name: str, folder: Path) -> Path | None:
        """A class or a package that TeX finds by its search path: the nearest in the project, or in `../macros`."""
        if found := self._styles.get(name):
            return max(found, key=lambda path: len(os.path.commonpath([path, folder])))
        nearby = (self.find_nearby(f"../{other}/{name}", folder, (".sty", ".cls")) for other in _STYLE_FOLDERS)
        return next(filter(None, nearby), None)

    def find_nearby(self, name: str, folder: Path, suffixes: Iterable[str]) -> Path | None:
        """Where nothing marks the project, LaTeX named as `../macros` may lend its definitions, but never its text."""
        for written in (name + suffix for suffix in suffixes if not self.closed):
            path = Path(os.path.normpath(folder / written))
            is_plain = _NEARBY.fullmatch(written) and os.path.isfile(path) and path.resolve() == path
            if is_plain and not self.holds(path):
                return path
        return None

    def main_file(self, path: Path) -> Path | None:
        """The document that a LaTeX file is part of: the top of the chain that includes it, or else the nearest one."""
        chain = [path]
        while chain[-1] not in self._documents and (parent := self._parent(chain)):
            chain.append(parent)
        if len(chain) > 1 and chain[-1] in self._documents:
            return chain[-1]
        for folder in path.parents:
            beside = [main for main in self._documents if main.parent == folder and main != path]
            naming = [main for main in beside if re.search(rf"[{{/]{re.escape(path.stem)}[}}.]", self._latex[main])]
            if naming or ((self.marked or folder == path.parent) and len(beside) == 1):
                return (naming or beside)[0]
        return chain[-1] if len(chain) > 1 else None

    def _parent(self, chain: list[Path]) -> Path | None:
        child = chain[-1].with_suffix("").parts
        parents = [parent for parent, parts in self._includes.get(child[-1], []) if child[-len(parts) :] == parts]
        nearest_first = sorted(parents, key=lambda parent: -len(os.path.commonpath([parent, chain[-1]])))
        return next((parent for parent in nearest_first if parent not in chain), None)

    @cached_property
    def _styles(self) -> dict[str, list[Path]]:
        styles: dict[str, list[Path]] = {}
        for path in self.files:
            if path.suffix in (".sty", ".cls"):
                styles.setdefault(path.stem, []).append(path)
        return styles

    @cached_property
    def _latex(self) -> dict[Path, str]:
        return {path: self.text_of(path) for path in self.files if path.suffix == ".tex"}

    @cached_property
    def _documents(self) -> dict[Path, None]:
        return dict.fromkeys(path for path, text in self._latex.items() if is_whole_document(text))

    @cached_property
    def _includes(self) -> dict[str, list[tuple[Path, tuple[str, ...]]]]:
        """By the stem of the included file: who includes it, and the plain folders in the name. Comments count too."""
        includes: dict[str, list[tuple[Path, tuple[str, ...]]]] = {}
        for path, text in self._latex.items():
            for folder, name in _INCLUDE.findall(text):
                written = Path(folder, name.strip().removesuffix(".tex")).parts
                if parts := tuple(part for part in written if part != ".." and "\\" not in part):
                    includes.setdefault(parts[-1], []).append((path, parts))
        return includes
