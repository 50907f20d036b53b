"""`flipstakes bench`: this machine's speeds."""

from dataclasses import asdict
from typing import Annotated

import typer

import flipstakes
from flipstakes.cli.output import JsonFlag, note, print_json, print_table


def command(
    seconds: Annotated[float, typer.Option(metavar="N", help="How long to time each.")] = 0.5,
    as_json: JsonFlag = False,
) -> None:
    """Measure this machine's speeds on one thread, and show the kernel in use.

    Examples:
      flipstakes bench
      FLIPSTAKES_KERNEL=portable flipstakes bench --json
    """
    found = flipstakes.bench(seconds)
    if not found.optimised:
        note("warning: this build has debug checks, which make it slower than a release")
    if as_json:
        print_json(asdict(found))
        return
    print(f"Flipstakes {found.version} on {found.machine}, {found.kernel} kernel\n")
    rows = [(speed.name, f"{speed.per_second:,.0f}", speed.unit) for speed in found.speeds]
    print_table(["Work", "Per second", ""], rows, "<><")
    print(f"\nSearch signature: {found.signature} nodes")
