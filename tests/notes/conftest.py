import pytest

from symbounds.documents import read_document
from symbounds.notes import check_document


@pytest.fixture
def document(tmp_path):
    def read(text, name="note.md"):
        (tmp_path / name).write_text(text.replace("$$", "\n$$\n") + "\n", "utf-8")
        return read_document(tmp_path / name)

    return read


@pytest.fixture
def check(document):
    return lambda text, name="note.md", **options: check_document(document(text, name), **options)


@pytest.fixture
def verdicts(check):
    """A crash must not pass for a step that is not settled."""

    def found(text, name="note.md"):
        findings = check(text, name)
        assert not [each.message for each in findings.warnings if each.kind == "internal-error"]
        return [str(step.verdict) for step in findings.steps]

    return found
