"""Steering for a folder: the `declare`, `assume`, `define` and `skip` lists of each `symbounds.toml` above a note."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from pathlib import Path

from symbounds.check.findings import NOT_ALL_READ, Findings, Remark, Step
from symbounds.check.outcome import Verdict
from symbounds.documents.project import SETTINGS
from symbounds.documents.sources import read_text
from symbounds.documents.storage import real
from symbounds.errors import InputError
from symbounds.syntax.tokens import Place

_KEYS = ("declare", "assume", "define", "skip")


def read_settings(path: Path) -> dict[str, list[str]]:
    """Raises InputError unless every key is known and holds a list of text."""
    text = read_text(path)
    try:
        settings = tomllib.loads(text)
    except (ValueError, RecursionError) as error:  # A number with too many digits is a plain ValueError.
        raise InputError(f"this is not valid TOML: {error}") from error
    for key, value in settings.items():
        if key not in _KEYS:
            raise InputError(f"'{key}' is not one of {', '.join(_KEYS)}")
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise InputError(f'write {key} as a list of text: {key} = ["..."]')
    return {key: settings.get(key, []) for key in _KEYS}


@dataclass(frozen=True)
class Skips:
    """Each entry is a folder and a pattern for the files or folders below it, for one `file:line`, or for
    one kind of warning, as `file:code`.

    >>> skips = Skips(((Path("/notes"), "draft*"),))
    >>> skips.leaves_out("/notes/drafts/a.md"), skips.leaves_out("/notes/a.md")
    (True, False)
    """

    entries: tuple[tuple[Path, str], ...] = ()

    def leaves_out(self, file: str) -> bool:
        return self._match(file, "")

    def applied(self, findings: Findings) -> Findings:
        """Nothing is said of a file that is left out. The steps on a skipped line are given."""
        steps = (self._given(step) for step in findings.steps if not self.leaves_out(step.place.file))
        warnings = (warning for warning in findings.warnings if not self._silences(warning))
        return replace(findings, steps=tuple(steps), warnings=tuple(warnings))

    def _silences(self, warning: Remark) -> bool:
        """A warning that some mathematics was not read cannot be silenced by its code."""
        is_named = warning.kind not in NOT_ALL_READ and self._match(warning.place.file, f":{warning.kind}")
        return is_named or self.leaves_out(warning.place.file) or self._has_line(warning.place)

    def _given(self, step: Step) -> Step:
        if not self._has_line(step.place):
            return step
        return replace(
            step, verdict=Verdict.GIVEN, message=f"skipped in {SETTINGS}", outcome=None, rests_on=(), is_waived=True
        )

    def _has_line(self, place: Place) -> bool:
        return self._match(place.file, f":{place.line}" if place.cell is None else f":{place.cell}:{place.line}")

    def _match(self, file: str, ending: str) -> bool:
        for folder, pattern in self.entries:
            path = real(file)
            names = [name.relative_to(folder) for name in (path, *path.parents) if folder in name.parents]
            if any(fnmatchcase(name.as_posix() + ending, Path(pattern).as_posix()) for name in names):
                return True
        return False
