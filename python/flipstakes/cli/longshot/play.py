"""`flipstakes longshot play`."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from flipstakes import longshot
from flipstakes._session import SaveFile
from flipstakes._session.longshot import GAME, MAX_SEATS, Answers, LongShotSession, fill_seats
from flipstakes._support.arguments import real_number
from flipstakes.cli import playing
from flipstakes.cli.longshot import options
from flipstakes.longshot._internal import parse_cards
from flipstakes.tui import has_terminal
from flipstakes.tui.longshot import ask_table, play


def command(
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SEAT]...",
            show_default=False,
            help="Up to eight: a person's name, or a bot (random, greedy, steady, expert, master, "
            "py=FILE.py:F).",
        ),
    ] = None,
    table: Annotated[
        bool, typer.Option("--table", help="Follow a game on a real table, with its own dice.")
    ] = False,
    solo: Annotated[
        bool, typer.Option("--solo", help="Play alone, against the edition's solo sheet.")
    ] = False,
    difficulty: Annotated[
        Literal["easy", "normal", "hard"] | None,
        typer.Option(case_sensitive=False, help="The solo rival's strength; normal by default."),
    ] = None,
    from_: Annotated[
        Path | None,
        typer.Option("--from", metavar="FILE", help="Start from a table file or a saved game."),
    ] = None,
    cards: options.Cards = None,
    edition: options.Edition = None,
    seed: playing.Seed = None,
    save: playing.Save = None,
    resume: playing.Resume = False,
    plain: playing.Plain = False,
    pace: playing.Pace = 0.8,
    time: Annotated[float, typer.Option(metavar="SECONDS", help="How long advice thinks.")] = 1.5,
) -> None:
    """Play Long Shot, or keep the odds and the score of a game on your table.

    With no seats, you play against the bot master. The game is saved after every step.

    Examples:
      flipstakes longshot play
      flipstakes longshot play Ann Bob steady master --cards star
      flipstakes longshot play --solo --difficulty hard
      flipstakes longshot play --table Ann Bob Cy
      flipstakes longshot play --resume
    """
    real_number("--time", time, 0.001, 60)
    seats, plain = seats or [], plain or not has_terminal()
    if len(seats) > MAX_SEATS:
        raise ValueError(f"there are {MAX_SEATS} seats, not {len(seats)}")
    if solo and len(seats) > 1:
        raise ValueError(f"--solo has one seat, not {len(seats)}")
    if resume:
        playing.refuse_with_resume(
            from_=from_, solo=solo, difficulty=difficulty, cards=cards, edition=edition, seed=seed
        )
        if len(seats) == 1 and save is None:
            save = Path(seats.pop())
        session = LongShotSession.resume(SaveFile.existing(GAME, save), seats, table)
    else:
        if difficulty and (from_ or not solo):
            raise ValueError("--difficulty is for a new game with --solo; a table file has its own")
        file, box = SaveFile.new(GAME, save), options.load_edition(edition)
        rival = difficulty or "normal"
        if from_:
            if cards:
                raise ValueError("--from names the cards itself, so leave out --cards")
            game = longshot.Game.load(from_, edition=box).copy(seed=seed)
            if solo and game.players > 1:
                raise ValueError(f"--solo has one seat, but {from_} has {game.players}")
            unnamed = [f"Player {n + 1}" for n in range(len(seats), game.players) if table]
            participants = fill_seats([*seats, *unnamed], game.players)
        elif table:
            box = box or longshot.Edition()
            box.market(parse_cards(cards))
            if len(seats) == 1 and not solo:
                raise ValueError("name all the seats at the table, or none; or add --solo")
            answers = Answers(
                cards or "", [f"{name}: " for name in seats], is_solo=solo, difficulty=rival
            )
            if not (found := ask_table(answers, box, seed, plain)):
                return
            game, participants = found
        else:
            participants = fill_seats(seats, 1 if solo else 2)
            market = parse_cards(cards)
            game = longshot.Game(
                len(participants),
                seed=seed,
                edition=box,
                cards=market,
                difficulty=rival,
            )
        session = LongShotSession(game, participants, file, table)
        if table:
            session.save()  # the set-up took some typing
    session.advice_seconds = time
    with playing.closing_session(session):
        play(session, plain, pace)
