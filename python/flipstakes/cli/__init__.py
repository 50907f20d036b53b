"""The `flipstakes` command. Each command is a module that parses, calls the library and prints."""

import sys


def main() -> None:
    # The imports are inside, so that Ctrl-C during start-up is quiet too.
    try:
        from flipstakes.cli.interrupts import watched

        with watched():
            from flipstakes.cli.app import run

            status = run(sys.argv[1:])
    except KeyboardInterrupt:
        status = 130
    sys.exit(status)
