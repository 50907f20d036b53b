import pytest

from flipstakes import longshot


@pytest.fixture(scope="session")
def edited():
    """The default edition's text with the first match of each `(old, new)` pair replaced."""

    def edit(*changes):
        text = longshot.Edition().to_toml()
        for old, new in changes:
            assert old in text
            text = text.replace(old, new, 1)
        return text

    return edit


@pytest.fixture(scope="session")
def table():
    """A game in seat 0's turn. Keywords are for seat 0's sheet, or else for `from_table`."""

    def set_up(rolled=5, rival=None, **fields):
        own = {name: fields.pop(name) for name in vars(longshot.Seat(cash=0)) if name in fields}
        seats = [{"cash": 12, **own}, {"cash": 12, **(rival or {})}]
        return longshot.Game.from_table(seats, rolled=rolled, **{"seed": 1, **fields})

    return set_up


@pytest.fixture(scope="session")
def play():
    """Applies steps that semicolons separate, and returns the game."""

    def apply_all(game, steps):
        for step in filter(None, steps.split(";")):
            game.apply(step)
        return game

    return apply_all


@pytest.fixture(scope="session")
def play_on():
    """Lets a bot play to the end, or until the history has so many steps."""

    def go_on(game, steps=10**6, bot=None):
        bot = bot or longshot.Bot("random", seed=1)
        while not game.is_over() and len(game.history) < steps:
            game.roll() if game.needs_roll() else game.apply(bot(game))
        return game

    return go_on
