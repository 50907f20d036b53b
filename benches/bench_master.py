"""Long Shot's `master` against the release's, from dealt and from unusual tables.

`FLIPSTAKES_PEERS` names the release, and `FLIPSTAKES_BENCH_GAMES` sets the games from dealt tables.
"""

import json
import subprocess
import time
from functools import partial

import numpy as np

from benches.inputs import release_python
from benches.longshot_games import played, shares, unusual_table
from benches.matches import measured
from benches.measure import GAMES, Figure
from flipstakes import longshot

SECONDS = 0.02
FIRST_SEED = 100_000  # past those on which anything was tuned
# It uses only what the release had. It gets the table and the steps, and never the dice to come.
SERVER = """
import json, sys
from flipstakes import longshot
for line in sys.stdin:
    table, seed, steps = json.loads(line)
    if table:
        game = longshot.Game.from_table(**table)
        bot = longshot.Bot("master", time=float(sys.argv[1]), seed=seed)
    for step in steps:
        game.apply(step)
    print(bot(game), flush=True)
"""


def dealt_table(number):
    return longshot.Game(2, seed=number).to_dict()["table"]


def pair(release, draw_table, number):
    """Our share of the wins in two games with the same table and dice, one from each seat.

    Then the mean seconds of our decisions, and of the release's.
    """
    seed = FIRST_SEED + number
    table, ours, won = draw_table(seed), longshot.Bot("master", time=SECONDS, seed=seed), 0
    seconds = {}

    def timed(name, bot, game):
        began, action = time.perf_counter(), bot(game)
        seconds.setdefault(name, []).append(time.perf_counter() - began)
        return action

    for seat in range(2):
        told = 0

        def theirs(game):
            nonlocal told
            message = [None if told else table, seed, game.history[told:]]
            print(json.dumps(message), file=release.stdin, flush=True)
            told = len(game.history)
            return release.stdout.readline().strip()

        game = longshot.Game.from_table(**table, seed=seed)
        bots = [partial(timed, "ours", ours), partial(timed, "theirs", theirs)]
        won += shares(played(game, bots[::-1] if seat else bots))[seat]
    return won / 2, np.mean(seconds["ours"]), np.mean(seconds["theirs"])


def figures():
    command, pipe = [release_python(), "-I", "-c", SERVER, str(SECONDS)], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as release:
        for name, draw_table, pairs, target in [
            ("dealt", dealt_table, GAMES // 2, 55),
            ("unusual", partial(unusual_table, players=2), GAMES // 8, 60),
        ]:
            found = measured(f"master, {name}", partial(pair, release, draw_table), pairs)
            won, ours, theirs = np.array(found).T
            detail = f"± {196 * won.std() / pairs**0.5:.1f} in {2 * pairs:,} games, "
            detail += f"{ours.mean():.4f} s and {theirs.mean():.4f} s a decision"
            label = f"% won against the release's master, {name} tables"
            yield Figure(label, 100 * won.mean(), detail, target)
