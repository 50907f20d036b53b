"""The `flipstakes` command. Each command is a module that parses, calls the library and prints."""

import sys
from typing import NoReturn


def main() -> NoReturn:
    try:
        from flipstakes.cli.app import run  # here, so that Ctrl-C during start-up is quiet too

        sys.exit(run(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
