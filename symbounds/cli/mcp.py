"""`symbounds mcp`: serve the working folder to a language model's client."""

from __future__ import annotations

from argparse import Namespace
from importlib.util import find_spec

from symbounds.errors import InputError


def run(options: Namespace) -> int:
    if find_spec("mcp") is None:
        raise InputError("the server needs the extra `mcp`\nhelp: in a checkout of symbounds, pip install '.[mcp]'")
    from symbounds.server.serving import serve

    serve()
    return 0
