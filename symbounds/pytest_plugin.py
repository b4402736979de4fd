"""`pytest --symbounds PATH` makes a test of each note and derivation. Without the flag nothing more is imported."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from symbounds.api.checking import Inputs


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--symbounds", action="store_true", help="check notes and derivations with symbounds")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not parent.config.getoption("symbounds") or file_path.match("test_*.py") or file_path.name == "conftest.py":
        return None
    from symbounds.api.checking import is_checked

    return CheckedFile.from_parent(parent, path=file_path) if is_checked(file_path) else None


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A file that another includes is tested through that one."""
    if not (checks := [item for item in items if isinstance(item, Check)]):
        return
    included = {
        Path(name).resolve() for check in checks for document in check.inputs.documents for name in document.included
    }
    items[:] = [item for item in items if not (isinstance(item, Check) and item.path.resolve() in included)]


class CheckedFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield Check.from_parent(self, name="symbounds")


class Check(pytest.Item):
    @cached_property
    def inputs(self) -> Inputs:
        from symbounds.api.checking import gather

        return gather([self.path])

    def runtest(self) -> None:
        from symbounds.api.checking import check_inputs
        from symbounds.report.terminal import Terminal

        report = check_inputs(self.inputs)
        if report.exit_status():
            pytest.fail("\n".join(Terminal().report(report)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"symbounds: {self.path.name}"
