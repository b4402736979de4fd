"""The format of a reading file: its version, its tables and their keys.

>>> checked("step", {"at": "x < 1", "uses": "eq:2"})
{'at': 'x < 1', 'uses': ['eq:2']}
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from symbounds.errors import InputError, LimitError
from symbounds.notes.steering.entries import REGIONS, ROLES
from symbounds.notes.steering.tables import parsed

VERSION, MOST_TABLES = 1, 2_000
BLANK = "..."
"""What a table that is ready to fill in has in place of a value, or of the right side of a definition."""
_WHERE = {"quote": str, "at": str, "region": str}
_ADVICE = {
    "role": str, "uses": list, "via": list, "cite": str, "complete": bool, "drop": list, "alone": bool, "restate": str,
}  # fmt: skip
TABLES: dict[str, dict[str, type]] = {
    "symbol": {"name": str, "is": str, **_WHERE},
    "assume": {"fact": str, **_WHERE},
    "define": {"formula": str, **_WHERE},
    "step": {"at": str, "within": str, **_ADVICE},
}
NAMES = ", ".join(f"[[{name}]]" for name in TABLES)
_REQUIRED = {"symbol": ("name", "is"), "assume": ("fact",), "define": ("formula",), "step": ("at",)}
_CHOICES = {"role": ROLES, "region": REGIONS}
_KINDS = {str: "text in quotes", list: "a list of text, such as ['a', 'b']", bool: "true or false"}


def tables_of(text: str) -> dict[str, list[dict[str, Any]]]:
    """Raises InputError unless it is a reading file. Its tables are not looked into."""
    tables = parsed(text)
    if tables and repr(tables.pop("version", None)) != repr(VERSION):
        raise InputError(f"it must begin with version = {VERSION}, the version of the format that this symbounds reads")
    for kind, listed in tables.items():
        if kind not in TABLES or not isinstance(listed, list) or not all(isinstance(table, dict) for table in listed):
            raise InputError(f"'{kind}' is not one of the tables {NAMES}, each in double brackets")
    if sum(map(len, tables.values())) > MOST_TABLES:
        raise LimitError(f"it has more than the limit of {MOST_TABLES:,} tables")
    return tables


def checked(kind: str, table: Mapping[str, Any]) -> dict[str, Any]:
    """Without the keys that say nothing. Raises InputError unless it is well formed."""
    values = {key: _checked(kind, key, value) for key, value in table.items()}
    values = {key: value for key, value in values.items() if value}
    if missing := [key for key in _REQUIRED[kind] if key not in values]:
        raise InputError(f"it needs {missing[0]}")
    if kind == "step" and table.keys().isdisjoint(_ADVICE):
        raise InputError(f"it says nothing of the step; give one of {', '.join(_ADVICE)}")
    return values


def _checked(kind: str, key: str, value: object) -> object:
    """One text may stand for a list of one."""
    if key not in TABLES[kind]:
        raise InputError(f"'{key}' is not one of its keys: {', '.join(TABLES[kind])}")
    wanted = TABLES[kind][key]
    value = [value] if wanted is list and isinstance(value, str) else value
    texts = value if isinstance(value, list) else [str(value)]
    if not isinstance(value, wanted) or not all(isinstance(text, str) for text in texts):
        raise InputError(f"{key} must be {_KINDS[wanted]}")
    if BLANK in texts or (key == "formula" and texts[0].endswith(f"= {BLANK}")):
        raise InputError(f"fill in the dots of {key}, or take it away")
    if key in _CHOICES and value not in _CHOICES[key]:
        raise InputError(f"{key} must be one of {', '.join(_CHOICES[key])}")
    return value.strip() if isinstance(value, str) else value
