import pytest

from symbounds.api.checking import check_files


@pytest.fixture
def note(tmp_path):
    """Writes a note, with its reading if there are tables."""

    def write(text, tables=None, name="n.md"):
        (tmp_path / name).write_text(text + "\n", "utf-8")
        if tables is not None:
            (tmp_path / f"{name}.reading.toml").write_text(f"version = 1\n{tables}\n", "utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def check(note):
    return lambda *arguments, **options: check_files(note(*arguments, **options))


@pytest.fixture
def verdicts(check):
    """Of a note whose reading draws no warning."""

    def found(*arguments, **options):
        report = check(*arguments, **options)
        assert not report.warnings and not report.errors
        return [str(step.verdict) for step in report.steps]

    return found
