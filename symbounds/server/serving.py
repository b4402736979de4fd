"""The tools, served on standard input and output."""

from __future__ import annotations

import json
import warnings
from importlib.metadata import version
from inspect import getdoc
from typing import Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError, UnexpectedToolError
from mcp.types import CallToolResult, InputRequiredResult, TextContent, ToolAnnotations

from symbounds.api.workspace import Workspace
from symbounds.check.faults import Fault, fault
from symbounds.diagnose import FaultWarning
from symbounds.errors import InputError
from symbounds.server.claim_tools import compare, optimise, prove, sample_size, sharpest, slack
from symbounds.server.jobs import queued
from symbounds.server.note_tools import check, explain, guide, save_entries, try_entries

_TOOLS = (check, explain, guide, try_entries, save_entries, prove, sharpest, optimise, sample_size, compare, slack)
_INSTRUCTIONS = """\
symbounds checks the equations and inequalities in mathematical notes. Only `proved` is a proof. `refuted` and \
`undefined` are alarms, with a certified counterexample. Any other verdict leaves the step unchecked or open. \
Start with `check`, and `explain` a step to see whether it was read as its author meant. Where it was not, read the \
`guide`, then `try_entries`, and `save_entries` that are faithful to the note."""


def serve() -> None:
    """Returns when the client closes standard input."""
    server = _Server("symbounds", instructions=_INSTRUCTIONS, version=version("symbounds"), log_level="WARNING")
    workspace = Workspace()
    for tool in _TOOLS:
        hints = ToolAnnotations(read_only_hint=tool is not save_entries, destructive_hint=False, open_world_hint=False)
        server.add_tool(tool if tool is guide else queued(tool, workspace), description=getdoc(tool), annotations=hints)
    warnings.filterwarnings("error", category=FaultWarning, module="symbounds.api")  # or a crash would be "not found"
    server.run("stdio")


class _Server(MCPServer):
    """The SDK's own keeps the cause of an exception from the client, and indents the text copy of an answer."""

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        try:
            result = await super().call_tool(name, arguments, context)
        except UnexpectedToolError as error:
            raise ToolError(_complaint(error.__cause__ or error)) from error
        if isinstance(result, CallToolResult):
            text = json.dumps(result.structured_content, separators=(",", ":"), ensure_ascii=False)
            result.content = [TextContent(type="text", text=text)]
        return result


def _complaint(error: BaseException) -> str:
    return str(error) if isinstance(error, InputError | OSError | Fault | FaultWarning) else fault(error)
