"""Serves our engine to GUIs and match runners."""

import sys
from collections.abc import Iterator
from typing import IO, Any, Literal

from flipstakes._support.arguments import one_of, wrong_type
from flipstakes._support.decoding import MAX_LINE
from flipstakes.othello._base_engine import BaseEngine
from flipstakes.othello._engine import Engine, any_engine, warm_up
from flipstakes.othello._protocols.served import ServedEngine


def serve(
    protocol: Literal["gtp", "nboard", "codingame"],
    engine: BaseEngine | None = None,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    time: float | None = None,
    level: float | None = None,
    commands: IO[str] | None = None,
    replies: IO[str] | None = None,
) -> None:
    """Serves an engine to a GUI or a referee, until `quit` or the end of the commands.

    `protocol` is `"gtp"`, `"nboard"` or `"codingame"`, and `engine` is by default `Engine()`.
    `commands` and `replies` are text files, by default standard input and output.

    A search stops at the first limit that it meets: `depth`, `nodes`, `time`, `level` or the
    controller's clock. With no limit at all, it takes a second, or a tenth for CodinGame.
    """
    from flipstakes.othello._protocols.codingame import CodinGameServer
    from flipstakes.othello._protocols.gtp import GtpServer
    from flipstakes.othello._protocols.nboard import NBoardServer

    one_of("protocol", protocol, "gtp", "nboard", "codingame")
    for name, stream, method in (("commands", commands, "readline"), ("replies", replies, "write")):
        if stream is not None and not hasattr(stream, method):
            raise wrong_type(name, "an open text file", stream)
    served = ServedEngine(any_engine(engine), depth=depth, nodes=nodes, time=time, level=level)
    if isinstance(served.engine, Engine):
        warm_up(served.engine)

    def say(line: str) -> None:
        print(line, file=replies or sys.stdout, flush=True)

    servers: dict[str, Any] = {
        "gtp": GtpServer,
        "nboard": NBoardServer,
        "codingame": CodinGameServer,
    }
    servers[protocol](served, say).run(_lines(commands or sys.stdin))


def _lines(stream: IO[str]) -> Iterator[str]:
    while line := stream.readline(MAX_LINE):
        if len(line) == MAX_LINE:
            raise ValueError(f"a command is longer than {MAX_LINE:,} characters")
        yield line.lstrip("\ufeff")
