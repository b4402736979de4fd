"""`pytest --symbounds PATH` makes a test of each note and derivation. Without the flag nothing more is imported."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--symbounds", action="store_true", help="check notes and derivations with symbounds")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if not parent.config.getoption("symbounds") or file_path.match("test_*.py") or file_path.name == "conftest.py":
        return None
    from symbounds.api.checking import is_checked

    return CheckedFile.from_parent(parent, path=file_path) if is_checked(file_path) else None


class CheckedFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        yield Check.from_parent(self, name="symbounds")


class Check(pytest.Item):
    def runtest(self) -> None:
        from symbounds.api.checking import check_files
        from symbounds.report.terminal import Terminal

        report = check_files(self.path)
        if report.exit_status():
            pytest.fail("\n".join(Terminal().report(report)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, f"symbounds: {self.path.name}"
