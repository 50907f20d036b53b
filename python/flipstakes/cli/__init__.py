"""The `flipstakes` command. Each command is a module that parses, calls the library and prints."""

import gc
import sys


def main() -> None:
    # Imports make many objects and no garbage, and nothing need be collected on the way out.
    gc.set_threshold(100_000)
    # The imports are inside, so that Ctrl-C during start-up is quiet too.
    try:
        from flipstakes.cli.interrupts import watched

        with watched():
            from flipstakes.cli.app import run

            status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    gc.freeze()
    sys.exit(status)
