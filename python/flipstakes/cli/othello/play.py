"""`flipstakes othello play`."""

import random
from pathlib import Path
from typing import Annotated

import typer

from flipstakes._session import SaveFile
from flipstakes._session.othello import (
    BEST_DEFENCE,
    GAME,
    HUMAN,
    Analyzer,
    OthelloSession,
    is_human,
)
from flipstakes._support.arguments import real_number
from flipstakes.cli import playing
from flipstakes.cli.othello.position import Encoding, GameNumber, MoveNumber, is_file, read_game
from flipstakes.othello import Board, Color, Game, built_in_openings
from flipstakes.tui import has_terminal
from flipstakes.tui.othello import play

_LEVEL = 2
_SECONDS_ON_SCREEN, _SECONDS_IN_PLAIN = 10.0, 1.0

Player = Annotated[
    str | None,
    typer.Option(metavar="PLAYER", help="human, or any player of a match, such as level=5."),
]


def command(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]",
            show_default=False,
            help="Moves, a position or a file to go on from. With --resume, the saved game.",
        ),
    ] = None,
    number: GameNumber = None,
    move: MoveNumber = None,
    black: Player = None,
    white: Player = None,
    level: Annotated[
        float | None,
        typer.Option(
            metavar="N",
            help=f"The engine's strength, 1 to 10. By default {_LEVEL}, or 10 in a given position.",
        ),
    ] = None,
    opening: Annotated[
        bool, typer.Option("--opening", help="Start from a random, balanced opening.")
    ] = False,
    seed: playing.Seed = None,
    save: playing.Save = None,
    resume: playing.Resume = False,
    plain: playing.Plain = False,
    pace: playing.Pace = 0.7,
    time: Annotated[
        float | None, typer.Option(metavar="SECONDS", help="How long hints and scores deepen.")
    ] = None,
    encoding: Encoding = None,
) -> None:
    """Play Othello against the engine or a friend, or watch two engines.

    You play Black unless you say otherwise, or the side to move in a file's position or at --move.
    The game is saved after every move.

    Examples:
      flipstakes othello play
      flipstakes othello play --white human --level 5
      flipstakes othello play --black human --white human f5d6c3
      flipstakes othello play --black level=3 --white depth=8 --opening
      flipstakes othello play games.pgn --game 7 --move 31
      flipstakes othello play --resume
    """
    plain = plain or not has_terminal()
    if time is None:
        time = _SECONDS_IN_PLAIN if plain else _SECONDS_ON_SCREEN
    analyzer = Analyzer(real_number("--time", time, 0.001, 3600))
    named = {Color.BLACK: black, Color.WHITE: white}
    players = {color: player for color, player in named.items() if player is not None}
    if resume:
        playing.refuse_with_resume(level=level, opening=opening, seed=seed, game=number, move=move)
        if game and save:
            raise ValueError("name the game to resume once, with --save or without")
        file = SaveFile.existing(GAME, Path(game) if game else save)
        session = OthelloSession.resume(file, players, analyzer)
    else:
        seed = random.getrandbits(52) if seed is None else seed
        start = _start(game, encoding, number, move, opening, seed)
        is_from_file = game is not None and is_file(game)
        is_puzzle = move is not None or (is_from_file and not start.moves)
        if is_puzzle and not players:
            players = {start.board.turn: HUMAN}
        is_given = is_from_file or is_puzzle or start.start != Board()
        both = _both_sides(players, level, BEST_DEFENCE if is_given else f"level={_LEVEL}")
        unnamed = [c for c in Color if level is None and c not in players and not is_human(both[c])]
        session = OthelloSession(start, both, seed, SaveFile.new(GAME, save), analyzer, unnamed)
    with playing.closing_session(session):
        play(session, plain, pace)


def _start(
    game: str | None,
    encoding: str | None,
    number: int | None,
    move: int | None,
    opening: bool,
    seed: int,
) -> Game:
    if game is not None and opening:
        raise ValueError("give a game or --opening, not both")
    if game == "-":
        raise ValueError("standard input is for playing, so give the game as text or a file")
    if game is not None:
        return read_game(game, encoding, number, move)
    if (number, move) != (None, None):
        raise ValueError("--game and --move need a file or a game to pick from")
    if opening:
        moves = random.Random(seed).choice(built_in_openings())
        return Game(moves, headers={"Opening": moves})
    return Game()


def _both_sides(players: dict[Color, str], level: float | None, default: str) -> dict[Color, str]:
    """An open side goes to the engine if a person has the other or a level is given."""
    engine = default if level is None else f"level={level:g}"
    if len(players) == len(Color):
        if level is not None:
            raise ValueError("--level is for an open side, and both are taken")
        return players
    color, player = next(iter(players.items()), (Color.BLACK, HUMAN))
    wants_engine = is_human(player) or level is not None
    return {color: player, color.opponent: engine if wants_engine else HUMAN}
