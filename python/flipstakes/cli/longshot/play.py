"""`flipstakes longshot play`."""

from pathlib import Path
from typing import Annotated

import typer

from flipstakes import longshot
from flipstakes._support.arguments import real_number
from flipstakes.cli import playing
from flipstakes.cli.longshot import options
from flipstakes.tui.lines import has_terminal
from flipstakes.tui.longshot import plain as plain_play
from flipstakes.tui.longshot import setup, typed
from flipstakes.tui.longshot.sitting import GAME, Sitter, Sitting, seat
from flipstakes.tui.saves import SaveFile


def command(
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[SEAT]...",
            show_default=False,
            help="Up to eight: a person's name, or a bot (random, greedy, expert, py=FILE.py:F).",
        ),
    ] = None,
    table: Annotated[
        bool, typer.Option("--table", help="Follow a game on a real table, with its own dice.")
    ] = False,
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

    With no seats, you play against a bot. The game is saved after every step.

    Examples:
      flipstakes longshot play
      flipstakes longshot play Ann Bob greedy expert --cards star
      flipstakes longshot play --table Ann Bob Cy
      flipstakes longshot play --resume
    """
    real_number("--time", time, 0.001, 60)
    seats, plain = seats or [], plain or not has_terminal()
    if len(seats) > setup.MAX_SEATS:
        raise ValueError(f"there are {setup.MAX_SEATS} seats, not {len(seats)}")
    if resume:
        playing.refuse_with_resume(from_=from_, cards=cards, edition=edition, seed=seed)
        if len(seats) == 1 and save is None:
            save = Path(seats.pop())
        sitting = Sitting.resume(SaveFile.existing(GAME, save), seats, table)
    else:
        file, box = SaveFile.new(GAME, save), options.load_edition(edition)
        if from_:
            if cards:
                raise ValueError("--from names the cards itself, so leave out --cards")
            game = longshot.Game.load(from_, edition=box).copy(seed=seed)
            unnamed = [f"Player {n + 1}" for n in range(len(seats), game.players) if table]
            sitters = seat([*seats, *unnamed], game.players)
        elif table:
            answers = setup.Answers(cards or "", [f"{name}: " for name in seats])
            if not (found := _ask_table(answers, box or longshot.Edition(), seed, plain)):
                return
            game, sitters = found
        else:
            sitters = seat(seats)
            market = typed.card_names(cards)
            game = longshot.Game(len(sitters), seed=seed, edition=box, cards=market)
        sitting = Sitting(game, sitters, file, table)
        if table:
            sitting.save()  # the set-up took some typing
    with playing.seated(sitting):
        if plain:
            plain_play.play(sitting, time)
        else:
            from flipstakes.tui.longshot.app import LongShotApp

            LongShotApp(sitting, pace, time).sit()


def _ask_table(
    answers: setup.Answers, edition: longshot.Edition, seed: int | None, plain: bool
) -> tuple[longshot.Game, list[Sitter]] | None:
    edition.market(typed.card_names(answers.cards))
    if len(answers.seats) == 1:
        raise ValueError("name all the seats at the table, or none")
    if plain:
        return plain_play.ask_table(answers, edition, seed)
    from flipstakes.tui.longshot.setup_form import SetupForm

    return SetupForm(answers, edition, seed).sit()
