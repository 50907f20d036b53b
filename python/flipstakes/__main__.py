"""Runs the command line as `python -m flipstakes`."""

from flipstakes.cli import main

if __name__ == "__main__":
    main()
