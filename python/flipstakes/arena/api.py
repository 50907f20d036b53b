"""`arena.match`: reads its arguments into one game's contest, and runs it."""

import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import Executor
from functools import partial
from typing import TYPE_CHECKING, Any, Literal

from flipstakes._core import MAX_SECONDS
from flipstakes._players import (
    DEFAULT_MARGIN,
    DEFAULT_TIMEOUT,
    Players,
    TimeControl,
    Timing,
    parse_players,
)
from flipstakes._support.arguments import check_callback, instance, one_of, real_number, wrong_type
from flipstakes._support.files import StrPath
from flipstakes.arena import runner
from flipstakes.arena.standings import Standings
from flipstakes.arena.stats.sprt import Sprt
from flipstakes.arena.unfit import UnfitPlayersError

if TYPE_CHECKING:  # A match loads only its own game.
    from flipstakes.longshot import Edition
    from flipstakes.othello._internal import Openings


def match(
    players: Players,
    *,
    game: Literal["othello", "longshot"] = "othello",
    games: int | None = None,
    seed: int = 0,
    gauntlet: bool = False,
    sprt: Sprt | tuple[float, float] | str | None = None,
    openings: "Openings | None" = None,
    opening_moves: int | None = None,
    encoding: str | None = None,
    shuffle: bool | None = None,
    tc: str | None = None,
    edition: "Edition | None" = None,
    cards: str | Iterable[str] | None = None,
    margin: float = DEFAULT_MARGIN,
    timeout: float | None = None,
    out: StrPath | None = None,
    jobs: int | None = None,
    executor: Executor | None = None,
    cluster: str | None = None,
    in_process: bool = False,
    on_progress: Callable[[Standings, int | None], object] | None = None,
    log: StrPath | None = None,
    skip_bad: bool = False,
) -> Standings:
    """Plays a match in which each opening is played from every seat, and returns the standings.

    Args:
        players: Descriptions such as `"depth=6"`, or callables that take a position and return a
            move. A mapping gives them names.
        game: In Long Shot all the players sit at one table, an opening is a deal and its dice, and
            a callable takes a `Game` and returns an action.
        games: How many in all. By default 50 openings from every seat, or what the SPRT needs.
        seed: With fixed limits, it decides every game, however they are shared among workers.
        gauntlet: Only the first player meets the others; otherwise all play all.
        sprt: Stops as soon as this test of two players is decided; `(elo0, elo1)` will do.
        openings: In place of the built-in ones: a file of move lists or board lines, or a list of
            such lines, of `Game`s or of `Board`s.
        opening_moves: Makes an opening of the first so many moves of each game in `openings`.
        encoding: Of the file of openings, if it is not what is detected.
        shuffle: Whether `seed` orders the openings. By default, only the built-in ones.
        tc: A clock for each player, such as `"10+0.1"`.
        edition: Long Shot's components, in place of the default ones.
        cards: Long Shot's card set or mix, as for `longshot.Game`.
        margin: The seconds by which a player may overrun its time.
        timeout: The seconds after which a player without a clock counts as hung. Left out, it is
            60, and binds neither built-in players nor callables in this process.
        out: A file that stores every game. The same call resumes it.
        jobs: How many games to play at once; with `executor`, how many workers that has.
        executor: Plays the games, in place of processes of our own.
        cluster: The address of a Dask scheduler whose workers play the games.
        in_process: Calls Python players in this process, where a hang cannot be ended.
        on_progress: Gets the standings so far and the games planned, a few times a second.
        log: A folder that gets a file for each player, with every line to and from it.
        skip_bad: In Othello, leaves out each player that cannot start, with a warning.

    Raises:
        ValueError: For a bad argument, a player that cannot start, or another match in `out`.
        RuntimeError: If a player changes during the match.

    Example:
        >>> from flipstakes import arena
        >>> standings = arena.match(["depth=2", "random"], games=20)
        >>> standings.games, standings.elo > 0
        (20, True)
    """
    one_of("game", game, "othello", "longshot")
    specs = parse_players(players)
    check_callback("on_progress", on_progress)
    if cluster is not None:
        instance("cluster", cluster, str)
    timing = Timing(
        control=None if tc is None else TimeControl.parse(tc),
        margin=real_number("margin", margin, 0, MAX_SECONDS),
        timeout=real_number(
            "timeout", DEFAULT_TIMEOUT if timeout is None else timeout, 0.001, MAX_SECONDS
        ),
        is_strict=timeout is not None,
    )
    if in_process and (jobs not in (None, 1) or executor is not None or cluster is not None):
        raise ValueError("players that stay in this process need one job and no cluster")
    if game == "othello":
        from flipstakes.arena.othello import othello_contest
        from flipstakes.othello._internal import opening_lines

        _refuse("Othello", edition=edition, cards=cards)
        if openings is None and opening_moves is not None:
            raise ValueError("opening_moves cuts the games of openings, so give those too")
        lines = None if openings is None else opening_lines(openings, encoding, opening_moves)
        contest = partial(
            othello_contest,
            timing=timing,
            in_process=in_process,
            given=lines,
            shuffle=shuffle,
            seed=seed,
        )
    else:
        from flipstakes.arena.longshot import longshot_contest

        _refuse(
            "Long Shot",
            openings=openings,
            opening_moves=opening_moves,
            encoding=encoding,
            shuffle=shuffle,
            tc=tc,
            gauntlet=gauntlet or None,
            skip_bad=skip_bad or None,
        )
        contest = partial(
            longshot_contest,
            timing=timing,
            in_process=in_process,
            edition=edition,
            cards=cards,
            seed=seed,
        )
    run = partial(
        runner.run,
        games=games,
        seed=seed,
        gauntlet=gauntlet,
        sprt=_as_sprt(sprt),
        out=out,
        log=log,
        jobs=jobs,
        executor=executor,
        cluster=cluster,
        on_progress=on_progress,
    )
    while True:
        try:
            return run(contest(specs))
        except UnfitPlayersError as unfit:
            fit = [spec for spec in specs if spec.name not in unfit.causes]
            can_go_on = game == "othello" and len(fit) > 1 and (fit[0] is specs[0] or not gauntlet)
            if not (skip_bad and can_go_on):
                raise unfit.reported("; --skip-bad leaves them out" * can_go_on) from None
            for line in unfit.lines():
                warnings.warn(f"left out: {line}", stacklevel=2)
            specs = fit


def batched(policy: Callable[[Any], Any], *, size: int = 256) -> Callable[[Any], object]:
    """An Othello player that is asked for up to `size` games at once, as suits a neural network.

    `policy` takes an (n, 2) array of positions, as in `othello.batch`, and returns n actions.
    """
    from flipstakes._players.othello import Batched

    return Batched(policy, size)


def _refuse(game: str, **arguments: object) -> None:
    for name, value in arguments.items():
        if value is not None:
            raise ValueError(f"{name} does not apply to a match of {game}")


def _as_sprt(test: Sprt | tuple[float, float] | str | None) -> Sprt | None:
    if test is None or isinstance(test, Sprt):
        return test
    if isinstance(test, str):
        return Sprt.parse(test)
    if not isinstance(test, tuple | list) or len(test) != 2:
        raise wrong_type("sprt", "an Sprt, text or the pair (elo0, elo1)", test)
    return Sprt(*test)
