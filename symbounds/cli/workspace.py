"""`symbounds check` as a job of a workspace, which may hold standard input, or repeat the job as files change."""

from __future__ import annotations

import re
import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from symbounds.api.workspace import Workspace
from symbounds.cli import check
from symbounds.cli.paths import paths_and_line
from symbounds.documents.reading import NOTE_SUFFIXES
from symbounds.documents.sources import decoded, size_limit
from symbounds.errors import InputError, LimitError

STDIN = "-"
_LATEX = re.compile(r"^\s*(?:%|\\(?:documentclass|usepackage|chapter|(?:sub)*section|begin\{document\}))", re.MULTILINE)
_MARKDOWN = re.compile(r"^(?:#{1,6} |```|~~~|<!--)", re.MULTILINE)
_NOTEBOOK = re.compile(r'\s*\{\s*"')


def run(options: Namespace) -> int:
    workspace, work = Workspace(), partial(check.run, options)
    if STDIN in options.paths:
        if options.watch:
            raise InputError("--watch needs files or folders, since standard input is read only once")
        name, text = _piped(options.stdin_name)
        workspace.write(name, text)
        options.paths = [name if path == STDIN else path for path in options.paths]
    elif options.stdin_name:
        raise InputError("--stdin-name names what comes on standard input; give - as a path")
    if options.watch:
        from symbounds.cli.watch import watch

        watch(workspace, work, paths_and_line(options.paths)[0], options.html)
    return workspace.submit(work).result()


def _piped(name: str | None) -> tuple[str, str]:
    if name and Path(name).suffix.lower() not in NOTE_SUFFIXES:
        raise InputError(f"--stdin-name must be the name of a note, ending in one of {', '.join(NOTE_SUFFIXES)}")
    if sys.stdin is None:
        raise InputError("standard input is closed")
    limit = size_limit(Path(name or "any.ipynb"))
    if len(data := sys.stdin.buffer.read(limit + 1)) > limit:
        raise LimitError(f"standard input is larger than the limit of {limit // 10**6} MB; split it")
    try:
        text = decoded(data).removeprefix("\ufeff")
    except InputError as error:
        raise InputError(f"standard input: {error}") from error
    return name or f"<stdin>{_suffix(text)}", text


def _suffix(text: str) -> str:
    """Text with the marks of neither format reads alike in both, but for Markdown's own forms of mathematics."""
    if _NOTEBOOK.match(text):
        return ".ipynb"
    lines = text.replace("\r", "\n")
    is_latex = _LATEX.search(lines)
    if is_latex and _MARKDOWN.search(lines):
        raise InputError("standard input may be LaTeX or Markdown; say which, as in --stdin-name notes.tex")
    return ".tex" if is_latex else ".md"
