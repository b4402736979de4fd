"""Each call of a tool is a job of the workspace: it waits its turn, and ends when the client cancels it."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextvars import ContextVar
from functools import partial, wraps
from typing import Any, TypeVar

from symbounds.api.workspace import Workspace
from symbounds.check.supervision import check_cancelled

T = TypeVar("T")

_loop: ContextVar[asyncio.AbstractEventLoop] = ContextVar("loop")


def queued(tool: Callable[..., T], workspace: Workspace) -> Callable[..., Awaitable[T]]:
    @wraps(tool)
    async def call(**arguments: Any) -> T:
        _loop.set(asyncio.get_running_loop())
        return await workspace.submit(partial(tool, **arguments)).awaited()

    return call


def in_loop(message: Coroutine[Any, Any, None]) -> None:
    """From a job, have the server's loop send a message. Raises Cancelled if the call is."""
    asyncio.run_coroutine_threadsafe(message, _loop.get())
    check_cancelled()
