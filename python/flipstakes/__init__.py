"""Fast engines for Othello and Long Shot: The Dice Game."""

# Nothing is imported here, not even `typing`: until `cli.main` runs, Ctrl-C shows a traceback.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from flipstakes._bench import Bench, Speed
    from flipstakes._core import __version__
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(
            import_module("._core" if name == "__version__" else "._bench", __name__), name
        )

    def __dir__():
        return sorted({*globals(), *__all__})


del TYPE_CHECKING

__all__ = ["Bench", "Speed", "__version__", "bench"]


def bench(seconds: float = 0.5) -> "Bench":
    """Measures this machine's speeds on one thread, each for about `seconds`."""
    from flipstakes._bench import measure

    return measure(seconds)
