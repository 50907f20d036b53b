"""The `flipstakes` command. Each command is a module that parses, calls the library and prints."""

import gc
import sys
from contextlib import suppress


def main() -> None:
    # Imports make many objects and no garbage, and nothing need be collected on the way out.
    gc.set_threshold(100_000)
    # The imports are inside, so that Ctrl-C during start-up is quiet too.
    status = 130
    with suppress(KeyboardInterrupt):
        from flipstakes.cli import interrupts

        with suppress(KeyboardInterrupt), interrupts.watched():
            from flipstakes.cli.app import run

            status = run(sys.argv[1:])
        if status == 130:
            status = 128 + interrupts.first_signal()  # as a shell reports a kill by it
    gc.freeze()
    sys.exit(status)
