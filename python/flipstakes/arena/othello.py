"""Othello in the arena: the description of a match."""

from functools import partial

from flipstakes._players import PlayerSpec, Timing, of_bytes
from flipstakes._players.othello import configure
from flipstakes._support.arguments import whole_number
from flipstakes._support.seeds import shuffled
from flipstakes.arena.contest import Contest
from flipstakes.arena.othello_referee import BatchReferee, OthelloReferee
from flipstakes.arena.unfit import configured
from flipstakes.othello._internal import built_in_lines


def othello_contest(
    specs: list[PlayerSpec],
    timing: Timing,
    in_process: bool,
    given: tuple[str, ...] | None,
    shuffle: bool | None,
    seed: int,
) -> Contest:
    openings = given or built_in_lines()
    shuffle = given is None if shuffle is None else bool(shuffle)
    settings = {
        "openings": of_bytes("\n".join(openings).encode()),
        "shuffle": shuffle,
        "margin": timing.margin,
        "timeout": timing.timeout,
    }
    if shuffle:
        openings = shuffled(openings, whole_number("seed", seed, 0, 2**64 - 1))
    sets_boards = given is not None and any(" " in opening for opening in openings)
    check = partial(configure, timing=timing, in_process=in_process, sets_boards=sets_boards)
    configs = [configured(check, spec) for spec in specs]
    is_batched = any(config.batch_size for config in configs)
    return Contest(
        game="othello",
        names=[spec.name for spec in specs],
        table_size=2,
        score_label="Discs",
        settings=settings,
        opening=openings.__getitem__,
        referee=partial(BatchReferee if is_batched else OthelloReferee, configs),
        batch_size=min(config.copies for config in configs) if is_batched else None,
        timed_threads=max(config.timed_threads for config in configs),
        openings=len(openings),
    )
