"""A real `symbounds mcp` process, driven by the official client."""

import json
import os
import sys
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest
from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters

import symbounds


class Session:
    """The client checks each answer against the schema that the server has published."""

    def __init__(self, folder, portal, client):
        self.folder, self.portal, self.client = folder, portal, client

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, "utf-8")
        return name

    def result(self, tool, arguments, **options):
        return self.portal.call(partial(self.client.call_tool, tool, arguments, **options))

    def ask(self, tool, **arguments):
        result = self.result(tool, arguments)
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self.result(tool, arguments)
        assert result.is_error, result.content
        assert "at fault" not in result.content[0].text
        return result.content[0].text


@contextmanager
def _started_in(folder, **options):
    environment = os.environ | {"PYTHONPATH": str(Path(symbounds.__file__).parents[1])}
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "symbounds", "mcp"], cwd=folder, env=environment
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(command, **options)) as client:
        yield Session(folder, portal, client)


@pytest.fixture(scope="session")
def started_in():
    return _started_in


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It serves the folder `served`, so that a test can put files beside that."""
    folder = tmp_path_factory.mktemp("server") / "served"
    folder.mkdir()
    with _started_in(folder) as session:
        yield session
