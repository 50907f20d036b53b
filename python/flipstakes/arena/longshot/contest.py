"""Describes a Long Shot match to the runner: all the players sit at one table."""

from collections.abc import Iterable
from functools import partial

from flipstakes.arena.contest import Contest
from flipstakes.arena.longshot.players import recipe
from flipstakes.arena.longshot.referee import LongShotReferee
from flipstakes.arena.players.spec import PlayerSpec
from flipstakes.arena.schedule import derive_seed
from flipstakes.longshot import Edition, Game


def longshot_contest(
    specs: list[PlayerSpec],
    timeout: float,
    in_process: bool,
    edition: Edition | None,
    cards: str | Iterable[str] | None,
    seed: int,
) -> Contest:
    sample = Game(len(specs), edition=edition, cards=cards)
    market = [card.name for card in sample.cards]
    recipes = {spec.name: recipe(spec, timeout, in_process) for spec in specs}
    return Contest(
        game="longshot",
        names=list(recipes),
        table_size=len(specs),
        score_label="Money",
        # With the whole edition, the file alone is enough to replay its games.
        settings={"cards": market, "timeout": timeout, "edition": sample.edition.to_toml()},
        opening=lambda deal: str(derive_seed(seed, "deal", deal)),
        referee=partial(LongShotReferee, recipes, sample.edition, market),
    )
