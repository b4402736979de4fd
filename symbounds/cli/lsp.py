"""`symbounds lsp`: serve an editor."""

from __future__ import annotations

from argparse import Namespace
from importlib.util import find_spec

from symbounds.api.settings import check_settings
from symbounds.errors import InputError


def run(options: Namespace) -> int:
    check_settings(options.timeout)
    if find_spec("pygls") is None:
        raise InputError("the server needs the extra `lsp`\nhelp: in a checkout of symbounds, pip install '.[lsp]'")
    from symbounds.lsp.serving import serve

    return serve(options.timeout, options.hints)
