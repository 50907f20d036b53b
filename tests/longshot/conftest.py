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
