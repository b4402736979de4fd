import pytest

from symbounds.documents import read_document


@pytest.fixture
def read(tmp_path):
    def read(name, text):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return read_document(tmp_path / name)

    return read
