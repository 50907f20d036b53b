"""Long Shot in the arena: all the players sit at one table, and a referee rolls the dice."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from flipstakes._matchfile import ROLL, GameRecord
from flipstakes._players import Clock, Fault, PlayerConfig, PlayerSpec, Timing, ask, begin
from flipstakes._players.longshot import LongShotPosition, configure
from flipstakes._support.arguments import whole_number
from flipstakes._support.seeds import derive_seed
from flipstakes.arena.contest import Contest
from flipstakes.arena.referee import Fixture, Referee, forfeited
from flipstakes.longshot import Edition, Game


def longshot_contest(
    specs: list[PlayerSpec],
    timing: Timing,
    in_process: bool,
    edition: Edition | None,
    cards: str | Iterable[str] | None,
    seed: int,
) -> Contest:
    whole_number("players", len(specs), 2, 8)
    sample = Game(len(specs), edition=edition, cards=cards)
    market = [card.name for card in sample.cards]
    configs = [configure(spec, timing, in_process) for spec in specs]
    return Contest(
        game="longshot",
        names=[spec.name for spec in specs],
        table_size=len(specs),
        score_label="Money",
        # With the whole edition, the file alone is enough to replay its games.
        settings={"cards": market, "timeout": timing.timeout, "edition": sample.edition.to_toml()},
        opening=lambda deal: str(derive_seed(seed, "deal", deal)),
        referee=partial(LongShotReferee, configs, sample.edition, market),
        timed_threads=max(config.timed_threads for config in configs),
    )


class LongShotReferee(Referee[LongShotPosition]):
    """A fixture's opening is the game's seed, which deals the starting cards and rolls the dice."""

    def __init__(
        self,
        configs: list[PlayerConfig[LongShotPosition]],
        edition: Edition,
        cards: list[str],
        log: Path | None = None,
    ) -> None:
        super().__init__(configs, log)
        self._edition = edition
        self._cards = cards

    def play(self, fixture: Fixture) -> GameRecord:
        players = [self._players[index] for index in fixture.seats]
        clocks = [Clock(self._configs[index].timing) for index in fixture.seats]
        dice = int(fixture.opening)
        game = Game(len(players), seed=dice, edition=self._edition, cards=self._cards)
        position, seat = LongShotPosition(game), 0
        steps: list[tuple[str, float]] = []  # who made each, and its seconds
        try:
            for seat, player in enumerate(players):
                begin(player, position, derive_seed(fixture.seed, seat), clocks[seat])
            while not game.is_over():
                if game.needs_roll():
                    game.roll()
                    steps.append((ROLL, 0))
                    continue
                seat = game.player
                action, seconds, _ = ask(players[seat], position, clocks[seat])
                game.apply(action)
                steps.append((str(seat), seconds))
        except Fault as fault:
            others = [other for other in range(len(players)) if other != seat]
            return forfeited(_record(fixture, game, steps, others, None), seat, fault)
        totals = [score.total for score in game.scores()]
        return _record(fixture, game, steps, game.winners(), totals)


def _record(
    fixture: Fixture,
    game: Game,
    steps: list[tuple[str, float]],
    winners: list[int],
    scores: list[int] | None,
) -> GameRecord:
    return GameRecord(
        number=fixture.number,
        seats=fixture.seats,
        opening=fixture.opening,
        moves="; ".join(game.history),
        times_us=[int(seconds * 1e6) for _, seconds in steps],
        points=[(seat in winners) / len(winners) for seat in range(len(fixture.seats))],
        scores=scores,
        movers="".join(mover for mover, _ in steps),
    )
