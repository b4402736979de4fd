"""Steering for a whole folder: the `assume` and `declare` lists of each `symbounds.toml` above a note."""

from __future__ import annotations

import tomllib
from pathlib import Path

from symbounds.documents.sources import read_text
from symbounds.errors import InputError

COMMANDS = ("declare", "assume")


def read_settings(path: Path) -> dict[str, list[str]]:
    """Raises InputError unless every key is known and holds a list of text."""
    try:
        settings = tomllib.loads(read_text(path))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"this is not valid TOML: {error}") from error
    for key, value in settings.items():
        if key not in COMMANDS:
            raise InputError(f"'{key}' is not one of {', '.join(COMMANDS)}")
        if not isinstance(value, list) or not all(isinstance(item, str) for item in value):
            raise InputError(f'write {key} as a list of text: {key} = ["..."]')
    return settings
