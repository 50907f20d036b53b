"""A user's program that touches every public name. It must run, and pass `mypy --strict`.

A member counts as used when it is reached through its class, or through a variable that is
annotated with that class. `typed` holds the annotations to what the values really are.
"""

import io
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

import flipstakes
from flipstakes import arena, envs, longshot, othello
from flipstakes.othello import batch

MOVES = "e6f6f5f4e3c5c6d3c3f2f3e2e1d7g4d6c4h3h5c2d2g3f1g5e7d8f8d1c7f7g6h7e8g8h4g1h2b6b8g7b5c8h8h6"
ENDGAME = MOVES + "a6h1g2b7b4a4a5a7"


def typed(
    *,
    ints: Sequence[int | None] = (),
    floats: Sequence[float | None] = (),
    texts: Sequence[str | None] = (),
    flags: Sequence[bool] = (),
    lists: Sequence[Sequence[object] | None] = (),
    tables: Sequence[Mapping[Any, object]] = (),
    arrays: Sequence[NDArray[Any]] = (),
) -> None:
    assert all(isinstance(each, int | None) for each in ints), ints
    assert all(isinstance(each, float | int | None) for each in floats), floats
    assert all(isinstance(each, str | None) for each in texts), texts
    assert all(isinstance(each, bool) for each in flags), flags
    assert all(isinstance(each, list | tuple | None) for each in lists), lists
    assert all(isinstance(each, Mapping) for each in tables), tables
    assert all(isinstance(each, np.ndarray) for each in arrays), arrays


def use_bench() -> None:
    found: flipstakes.Bench = flipstakes.bench(0)
    assert (found.version, found.kernel) == (flipstakes.__version__, othello.kernel())
    speed: flipstakes.Speed = found.speeds[0]
    typed(texts=[found.machine, speed.name, speed.unit], floats=[speed.per_second])
    typed(flags=[found.optimised], ints=[found.signature])


def use_boards() -> None:
    board: othello.Board = othello.Board.from_moves("f5d6")
    assert othello.Board.from_text(board.to_text()) == board
    assert othello.Board(board.black, board.white, board.turn) == board
    assert board.transformed(3).canonical() == board.canonical()
    assert (board.discs(), board.empties, board.final_score()) == ((3, 3), 58, 0)
    assert (board.is_over(), board.winner()) == (False, None)
    color: othello.Color = othello.Color.BLACK
    assert board.play(othello.Move("c3")).turn == color.opponent == othello.Color.WHITE
    assert othello.PASS not in board.legal_moves()
    assert othello.perft(board, 1) == 5
    for name in ("a1", "z9"):
        try:
            board.play(name)
        except (othello.IllegalMoveError, othello.InvalidMoveError):
            continue
        raise AssertionError(name)


def use_the_engine() -> None:
    engine: othello.Engine = othello.Engine(threads=1, hash_mb=1)
    board = othello.Board.from_moves(ENDGAME)
    result: othello.SearchResult = engine.solve(board)
    assert result.exact
    assert result.lower == result.score == result.upper
    assert result.move == result.pv[0]
    assert [each.score for each in othello.solve_many([board], jobs=1)] == [result.score]
    typed(ints=[result.depth, result.nodes, engine.threads], texts=[engine.fingerprint])
    typed(floats=[result.seconds, engine.evaluate(board), engine.search(board, depth=1).score])
    typed(lists=[engine.analyze(board, depth=1), *othello.analyze_many([board], depth=1, jobs=1)])
    engine.stop()
    engine.clear()
    replies = io.StringIO()
    othello.serve("gtp", engine, commands=io.StringIO("protocol_version\n"), replies=replies)
    assert replies.getvalue().split() == ["=", "2"]


def use_analyses_and_other_engines() -> None:
    board: othello.Board = othello.Game("f5").play("d6").board
    assert (board["d4"], board.is_legal("c3")) == (othello.Color.WHITE, True)
    typed(lists=[board.flips("c3")], texts=[othello.svg(board, marks=["d6"])])
    limit: othello.Limit = othello.Limit(depth=2)
    typed(ints=[limit.depth, limit.nodes], floats=[limit.level])
    typed(floats=[limit.time, limit.clock, limit.increment])
    engine: othello.Engine
    analysis: othello.Analysis
    with othello.Engine(hash_mb=1) as engine, engine.analysis(board, limit) as analysis:
        result: othello.SearchResult = list(analysis)[-1][0]
        analysis.stop()
    engine.close()
    typed(lists=[analysis.results], tables=[result.to_dict()])

    server = [sys.executable, "-m", "flipstakes", "othello", "engine", "--protocol=nboard"]
    other: othello.ExternalEngine = othello.ExternalEngine.nboard(server)
    assert other.analyze(board, limit)[0].score == result.score
    typed(lists=[list(other.analysis(board, limit)), other.search(board, limit).pv])
    typed(flags=[other.solve(othello.Board.from_moves(ENDGAME)).exact], ints=[other.threads])
    typed(texts=[other.name, other.fingerprint])
    other.stop()
    other.clear()
    other.close()
    try:
        othello.ExternalEngine.gtp(["no-such-program"])
    except othello.EngineError as caught:
        error: othello.EngineError = caught
    assert (error.reason, error.sent, error.received, error.stderr) == ("crash", b"", b"", b"")


def use_game_files() -> None:
    game: othello.Game = othello.Game(MOVES, headers={"Black": "Ann"})
    assert game.play("a6").start == game.start
    boards = list(game.boards())
    assert (boards[0], boards[-1], len(boards)) == (game.start, game.board, len(game.moves) + 1)
    note: othello.Note = game.notes[0]
    typed(texts=[note.comment], floats=[note.score, note.seconds])
    assert list(othello.find_games([game], player="ann", position="f5")) == [game]
    tree: othello.Game = othello.opening_tree([othello.Game("f5d6"), othello.Game("f5f6")], least=1)
    assert [tree.variations[1][0].transcript(), len(tree.lines())] == ["f6", 2]
    assert othello.count_moves([game], game.start)[0].games == 1
    assert othello.write_games([game], "games.pgn") == 1
    assert [each.transcript() for each in othello.read_games("games.pgn")] == [game.transcript()]
    Path("problems.obf").write_text(f"{game.start.to_text()}; f5:+0;\n")
    problem: othello.Problem = next(othello.read_problems("problems.obf"))
    assert problem.board == game.start
    typed(ints=[problem.score], tables=[problem.move_scores, game.headers])
    typed(texts=othello.built_in_openings()[:1])
    assert othello.opening_name(othello.Game("f5d6")) == "Perpendicular"
    assert len(list(othello.generate_openings(1, moves=2, depth=1, within=64))) == 1

    othello.build_book([game], "book.sqlite", moves=2, depth=1, jobs=1)
    book: othello.Book
    with othello.Book("book.sqlite") as book:
        entry: othello.BookMove = book.moves(game.start)[0]
        assert book.games == 1
    book.close()
    assert othello.grow_book("book.sqlite", positions=1, depth=1) == 1
    assert othello.convert_book("book.sqlite", "book.dat") == 2
    with othello.Book.built_in() as book:
        typed(ints=[book.positions, othello.Engine(book=book).search(game.start).nodes])
    typed(ints=[entry.move, entry.games, entry.wins, entry.draws, entry.losses])
    typed(floats=[entry.score])


def use_reviews() -> None:
    review: othello.Review = othello.review(MOVES[:12], depth=1)
    move: othello.ReviewedMove = review.turning_point or review.moves[0]
    assert move.board in review.game.boards()
    typed(floats=[move.score, move.best_score, move.loss, review.loss(move.color)])
    typed(ints=[move.number, move.move, move.best], texts=[move.mark, review.conclusion])
    typed(flags=[move.exact], lists=[move.pv], tables=[move.to_dict(), review.to_dict()])
    review.write_html("review.html")
    assert review.annotated().notes[0].score == review.moves[0].score

    summary: othello.ReviewSummary
    summary = othello.ReviewSummary(othello.review_many([review.game], depth=1, jobs=1))
    totals: othello.PlayerTotals = summary.players[0]
    typed(lists=[summary.reviews], tables=[summary.to_dict()], texts=[totals.name])
    typed(ints=[totals.games, totals.moves, totals.mistakes])
    typed(floats=[totals.loss, totals.exact_loss])
    typed(tables=[totals.by_reason, totals.by_phase])
    summary.write_html("reviews.html")

    (move,) = othello.review("f5f6e6f4g7", depth=2, skip=4).moves
    reason: othello.Reason = move.explain()[0]
    assert reason.board.empties < move.board.empties
    typed(texts=[reason.key, reason.text], lists=[reason.squares, move.reasons, move.line])
    typed(lists=[review.moments(move.color)])
    puzzle: othello.Problem = next(othello.puzzles())
    typed(
        ints=[puzzle.grade, othello.write_puzzles([puzzle], "puzzles.obf")], texts=[puzzle.source]
    )


def use_batches() -> None:
    games: batch.Batch = batch.Batch(4, seed=1)
    typed(arrays=[*games.step(games.random_actions()), games.turns()])
    assert (batch.observations(games.positions()) == games.observations()).all()
    assert (batch.legal_masks(batch.from_boards(games)) == games.legal_masks()).all()
    games.reset()
    assert (len(games), games[0]) == (4, next(iter(batch.Batch.from_boards([othello.Board()]))))
    examples: batch.Examples = batch.from_games([othello.Game(ENDGAME + "b3a3a8a2b2a1b1c1")])
    last = examples.positions[-3:]
    assert batch.analyze(last, depth=1).shape == (len(last), 65)
    results: batch.Results = batch.solve(last, jobs=1)
    typed(arrays=[examples.outcomes, examples.games, results.actions, results.scores])
    typed(arrays=[results.exact, batch.evaluate(last), batch.search(last, depth=1).scores])
    typed(arrays=[batch.transform_positions(last, 1), batch.transform_actions(examples.actions, 1)])
    typed(arrays=[batch.transform_policies(games.legal_masks(), 1)])


def use_an_evaluation() -> None:
    start: othello.Board = othello.Board()
    assert (start.frontier(), start.stable(), start.lead) == (start.own | start.other, 0, 0)
    assert start.legal_bits.bit_count() == len(start.children()) == start.planes().sum()
    blank: othello.Evaluation = othello.Evaluation(mobility=0)
    fitted: othello.Evaluation = blank.fit(batch.from_boards([start]), [0])
    fitted.save("mine.npz")
    mine: othello.Evaluation = othello.Evaluation.load("mine.npz")
    typed(flags=[mine.is_fitted], ints=[mine.stages], tables=[mine.weights], floats=[mine(start)])


def use_learning() -> None:
    def network(planes: NDArray[Any], masks: NDArray[Any]) -> tuple[NDArray[Any], NDArray[Any]]:
        return np.zeros(masks.shape), np.zeros(len(masks))

    positions = batch.Batch(2).positions()
    found: batch.MctsResults = batch.mcts(positions, network, simulations=4, seed=1)
    assert (found.policies.shape, found.values.shape) == ((2, 65), (2,))
    assert batch.play(positions, found.actions).shape == (2, 2)

    def policy(positions: NDArray[Any]) -> NDArray[Any]:
        return batch.mcts(positions, network, simulations=1).actions

    player = arena.batched(policy)
    assert arena.match([player, "random"], games=2, in_process=True).games == 2
    table: longshot.Batch = longshot.Batch(2, players=3, seed=1)
    assert table.actions[table.bot_actions("greedy")[0]] in table[0].legal_actions()
    rewards, done = table.step(table.random_actions())
    table.reset(done)
    assert (
        len(rewards) == len(table.observations()) == len(table.legal_masks()) == len(table.turns())
    )


def use_editions() -> None:
    edition: longshot.Edition = longshot.Edition()
    edition.save("box.toml")
    assert longshot.Edition.load("box.toml") == longshot.Edition.from_toml(edition.to_toml())
    assert edition.default_set in edition.sets
    card: longshot.Card = edition.market("star")[0]
    start: longshot.StartingCard = edition.starting_cards[0]
    bonus: longshot.BonusBoxes = edition.bonuses["cash"]
    typed(ints=[edition.finish, edition.no_bet, edition.starting_cash, edition.max_bet])
    typed(ints=[edition.refund, edition.pair_value, edition.wilds, bonus.boxes, bonus.amount])
    typed(lists=[edition.movement_die, edition.purses, edition.odds, edition.grid, edition.cards])
    typed(lists=[edition.distances])
    typed(lists=[edition.actions, card.marks, start.concessions], ints=[card.horse, card.cost])
    typed(texts=[edition.name, card.name, card.text, start.name])
    typed(tables=[edition.to_dict(), start.bets])


def use_races() -> None:
    race: longshot.Race = longshot.Race([3, 0, 5, 1, 0, 0, 2, 0], {1: [4]})
    assert longshot.Race(race.positions, race.marks, race.finished, edition=race.edition) == race
    odds: longshot.Odds = race.odds(100, seed=1)
    typed(arrays=[odds.places, odds.error, odds.bet_value, odds.bet_error])
    typed(arrays=[odds.owner_value, odds.owner_error], ints=[odds.races], floats=[odds.seconds])
    typed(tables=[race.bars, odds.to_dict()], lists=[race.cards])


def use_a_game_of_long_shot() -> None:
    game: longshot.Game = longshot.Game.from_table([longshot.Seat(cash=9), {"horses": [1]}], seed=1)
    roll: longshot.Roll = game.roll()
    assert (game.rolled, game.rolls) == (roll.horse, [(roll.horse, roll.move)])
    for text in ("fly", "bonus cash"):
        try:
            game.apply(text)
        except (longshot.InvalidActionError, longshot.IllegalActionError):
            continue
        raise AssertionError(text)

    prompt: longshot.Prompt = game.prompt
    advice: longshot.Advice = longshot.advise(game, playouts=1)[0]
    action: longshot.Action = advice.action
    assert longshot.Action(str(action)) in game.legal_actions()
    assert game.describe(action) == advice.text
    typed(texts=[prompt.kind, prompt.text, action.kind, action.cell, action.bonus])
    typed(ints=[prompt.card, prompt.horse, prompt.amount, prompt.bonuses_due, advice.playouts])
    typed(ints=[action.horse, action.amount, action.mark, *action.horses], flags=[action.wild])
    typed(floats=[advice.win_chance, advice.win_error, advice.money, advice.money_error])
    typed(tables=[advice.to_dict()], ints=[game.player, game.active, game.players, game.seed])

    bot: longshot.Bot = longshot.Bot("random", seed=1)
    while not game.is_over():
        if game.needs_roll():
            game.roll()
        else:
            game.apply(bot(game))
    score: longshot.Score = game.scores()[game.winners()[0]]
    assert score.purse + score.bets + score.sets + score.cash + score.abilities == score.total
    seat: longshot.Seat = game.seats[0]
    typed(ints=[seat.cash, seat.wilds_used, *seat.helmets, *seat.jerseys, *seat.horses])
    typed(tables=[seat.bets, seat.bonuses_used], texts=[*seat.concessions])
    entry: longshot.LogEntry = game.log()[-1]
    twin: longshot.Game = game.copy()
    assert twin.undo() == entry.step == game.history[-1]
    typed(ints=[entry.seat], texts=[entry.text, *entry.effects])
    assert (game.race.cards, game.race.edition) == (game.cards, game.edition)
    game.save("game.json")
    assert longshot.Game.load("game.json") == longshot.Game.from_dict(game.to_dict())


def use_a_solo_game_and_its_analysis() -> None:
    game: longshot.Game = longshot.Game(players=1, seed=1, difficulty="normal")
    sheet: longshot.SoloSheet = game.edition.solo
    edition: longshot.Edition = game.edition
    assert game.rival == longshot.Seat(cash=edition.solo.cash, bets=sheet.bets)
    typed(texts=[sheet.name], ints=[sheet.cash, sheet.otherwise], tables=[sheet.actions])
    typed(texts=[game.difficulty], tables=[sheet.extra_cash])
    game.correct(seats={0: {"cash": 9}})
    game.roll()
    advice: longshot.Advice = longshot.advise(game, playouts=1, names=["Ann"])[0]
    typed(
        ints=[advice.group], texts=[advice.reason], tables=[advice.gains], flags=[advice.pointless]
    )
    game.apply(advice.action)
    assert game.rival_score() is not None

    outlook: longshot.Forecast = longshot.forecast(game, bots=["master"], playouts=1)
    assert outlook.bots == ("master",)
    assert outlook.places.shape == (8, 3)
    assert outlook.bet_value.shape == outlook.owner_value.shape
    assert outlook.win_chances.shape == outlook.money.shape
    typed(floats=[outlook.rival_money], ints=[outlook.playouts], tables=[outlook.to_dict()])

    review: longshot.Review = longshot.review(game, playouts=1)
    decision: longshot.Decision = review.decisions[0]
    roll: longshot.RollLuck = review.rolls[0]
    seat: longshot.SeatReview = review.seats[0]
    assert advice.action == decision.action
    typed(ints=[decision.step, decision.round, decision.seat, seat.decisions])
    typed(ints=[roll.step, roll.round, roll.horse, roll.move], lists=[review.win_chances])
    typed(texts=[decision.text, decision.best.kind, decision.best_text, seat.name])
    typed(floats=[decision.loss, decision.dollars, seat.loss, seat.luck, seat.dollars, *roll.luck])
    typed(floats=[seat.error_rate], tables=[review.to_dict()])
    review.write_html("longshot-review.html")


def use_a_balance_report() -> None:
    balance: longshot.Balance = longshot.simulate(2, bot="random")
    group: longshot.BalanceGroup = balance.seats[0]
    typed(lists=[balance.horses, balance.cards, balance.starting_cards, balance.places])
    typed(ints=[balance.games, balance.players, group.games], texts=[balance.bot, group.name])
    typed(floats=[balance.rounds, balance.seconds, group.win_share, group.win_error, group.money])
    typed(floats=[group.worth, group.worth_error], ints=[balance.seed], texts=[balance.edition])
    assert balance.against is None
    balance = longshot.simulate(4, against=longshot.Edition())
    change: longshot.BalanceChange = balance.changes[0]
    typed(texts=[change.group, change.name, change.figure], flags=[change.exceeds_noise])
    typed(floats=[change.change, change.error, group.bought])
    typed(tables=[balance.to_dict()])
    balance.write_csv("balance.csv")
    balance.write_html("balance.html")


def always_pass(board: othello.Board) -> othello.Move:
    return othello.PASS


def use_matches() -> None:
    test: arena.Sprt = arena.Sprt.parse("0,10")
    assert test == arena.Sprt(test.elo0, test.elo1, test.alpha, test.beta, test.model)
    arena.match(["random", always_pass], games=4, sprt=test, out="run.jsonl", in_process=True)
    found: arena.Standings = arena.read_results("run.jsonl")
    assert found.sprt is not None
    status: arena.SprtStatus = found.sprt
    player: arena.PlayerStanding = found.players[0]
    forfeit: arena.Forfeit = found.forfeits[0]
    assert (status.lower, status.upper) == test.bounds
    assert (status.decided_by_forfeits, found.forfeited_rounds, found.unequal_times) == (
        False,
        2,
        [],
    )
    pooled: arena.Standings = arena.pool_results(["run.jsonl"], anchor=("random", 0))
    assert (pooled.players[0].rating, player.seconds_per_move is None) == (0, False)
    clock: arena.TimeLeft = arena.TimeLeft(10.0, 0.1, None)
    assert (clock.left, clock.increment, clock.per_move) == (10, 0.1, None)
    assert (player.wins, player.draws, player.losses) == (found.games, 0, 0)
    typed(floats=[status.elo0, status.elo1, status.alpha, status.beta, status.llr, found.los])
    typed(floats=[found.elo, found.elo_error, found.normalized_elo, found.normalized_elo_error])
    typed(floats=[player.share, player.share_error, player.rating, player.rating_error])
    typed(floats=[*(player.rating_interval or ())])
    typed(floats=[player.mean_score, test.llr([1, 2, 3, 2, 1])])
    typed(texts=[status.model, status.result, found.game, found.score_label, player.name])
    typed(texts=[forfeit.player, forfeit.reason, forfeit.detail])
    typed(ints=[forfeit.number, found.repeats], lists=[found.cross_table, found.pentanomial])
    typed(tables=[player.faults, found.to_dict()])
    found.write_html("run.html")


def play_out(env: envs.OthelloEnv | envs.LongShotEnv) -> None:
    env.reset(seed=1)
    assert env.agents == env.possible_agents
    assert env.render_mode in env.metadata["render_modes"]
    typed(texts=[env.render()], tables=[env.action_spaces, env.observation_spaces])
    for agent in env.agent_iter():
        _, _, is_over, _, _ = env.last()
        seen = env.observe(agent)
        assert env.observation_space(agent).contains(seen)
        env.step(None if is_over else env.action_space(agent).sample(seen["action_mask"]))
    env.close()


def use_environments() -> None:
    first: envs.OthelloEnv = envs.OthelloEnv(render_mode="ansi")
    second: envs.LongShotEnv = envs.LongShotEnv(render_mode="ansi")
    play_out(first)
    play_out(second)
    assert first.board.is_over()
    assert second.actions == second.game.edition.actions

    env: envs.OthelloVersusEnv = envs.OthelloVersusEnv(1, color="black", render_mode="ansi")
    assert env.observation_space.contains(env.reset(seed=1)[0])
    env.step(int(env.action_space.sample(env.action_masks())))
    assert env.render_mode in env.metadata["render_modes"]
    assert env.render() == str(env.board)
    env.close()


if __name__ == "__main__":
    for name, use in list(globals().items()):
        if name.startswith("use_"):
            use()
