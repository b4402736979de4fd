"""`symbounds guide`: how to write a reading."""

from __future__ import annotations

from argparse import Namespace

from symbounds.asking.guide import guide, skill
from symbounds.cli.output import show


def run(options: Namespace) -> int:
    show((skill() if options.skill else guide()).splitlines())
    return 0
