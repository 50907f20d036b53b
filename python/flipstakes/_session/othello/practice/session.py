"""A sitting: exercises one after another, with each answer judged at once."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Self, assert_never

import msgspec

from flipstakes._session.autosave import SaveFile
from flipstakes._session.base import YOU, BaseSession
from flipstakes._session.othello import sentences as shared
from flipstakes._session.othello.practice import lesson, progress, schema, sentences
from flipstakes._session.othello.practice.exercise import Exercise, Ruling, best_answer, judge
from flipstakes._session.othello.practice.schema import (
    Deck,
    Outcome,
    PracticeCommand,
    PracticeState,
)
from flipstakes._session.othello.schema import Play
from flipstakes._support.arguments import whole_number
from flipstakes._support.files import error_context
from flipstakes._support.saves import checked_save
from flipstakes._support.text import printable
from flipstakes._support.wording import Phrase, _, cause_of, joined, paragraph
from flipstakes.othello import Board, Color, Game, Move
from flipstakes.othello._internal import GRADES, SIDES

SITTINGS = "othello-practice"
FORMAT, VERSION = "flipstakes-othello-practice", 1


class Sitting(msgspec.Struct):
    """What its file holds."""

    deck: Deck
    exercises: list[Exercise]
    outcomes: list[Outcome | None]
    origin: str = ""
    index: int = 0
    """Past the last exercise once the sitting is over."""
    moves: list[str] = []
    """The right answers to the present exercise so far, and their replies."""
    unrecorded: list[progress.Result] = []
    """The results that the file of progress could not yet take."""

    @classmethod
    def of(cls, deck: Deck, exercises: list[Exercise], origin: str = "") -> Self:
        return cls(deck, exercises, [None] * len(exercises), origin)

    @classmethod
    def from_dict(cls, fields: Mapping[str, Any]) -> Self:
        sitting = checked_save(fields, FORMAT, "sitting of exercises", VERSION, cls)
        count = whole_number("the number of exercises", len(sitting.exercises), 1, 1000)
        whole_number("the number of outcomes", len(sitting.outcomes), count, count)
        whole_number("index", sitting.index, 0, count)
        for at, exercise in enumerate(sitting.exercises):
            with error_context(f"exercises[{at}]"):
                exercise.start()
        with error_context("moves"):
            game, exercise = sitting.game(), sitting.exercise
            is_on_line = exercise.kind == "puzzle" or len(game.moves) < len(exercise.line)
            if game.board.is_over() or not is_on_line:
                raise ValueError("they go past the end of the exercise")
        return sitting

    @property
    def exercise(self) -> Exercise:
        return self.exercises[min(self.index, len(self.exercises) - 1)]

    @property
    def is_over(self) -> bool:
        return self.index == len(self.exercises)

    def follow(self, made: int, move: Move) -> None:
        """Where a repertoire has a choice, the answer picks among the lines that are to come."""
        present = self.exercise
        if (made, str(move)) not in present.others or self.outcomes[self.index]:
            return
        wanted = (present.board, present.given, (*present.line[:made], str(move)))
        for at, each in enumerate(self.exercises[self.index :], self.index):
            if (each.board, each.given, each.line[: made + 1]) == wanted:
                self.exercises[self.index], self.exercises[at] = each, present
                return

    def game(self) -> Game:
        start = self.exercise.start()
        return Game([*start.moves, *self.moves], start.start)


class Practice(BaseSession[PracticeState, PracticeCommand]):
    """An exercise counts as solved only if no answer was wrong or shown."""

    COMMANDS = PracticeCommand

    def __init__(self, sitting: Sitting, file: SaveFile) -> None:
        super().__init__(file)
        self._sitting, self._progress_error = sitting, ""
        self._answer: Move | None = None
        self._enter()

    def state(self) -> PracticeState:
        sitting, ruling, exercise = self._sitting, self._ruling, self._sitting.exercise
        stage, side = lesson.stage_of(exercise), exercise.start().board.turn
        shown = (
            Game(ruling.moves, self._asked)
            if ruling
            else Game(self._game.moves[-1:], self._before())
        )
        if self._checking:
            shown = Game([self._checking], self._game.board)
            heading, detail = _("Checking {move}…", move=self._checking), None
        elif ruling:
            heading, detail = sentences.ruled(exercise, self._asked, ruling)
        else:
            heading, detail = sentences.task(exercise, shown.board)
        is_wrong = ruling and ruling.status == "wrong" and not self._checking
        shows_moves = self._takes_answer and (not stage or stage.shows_moves)
        is_fresh = not (ruling or sitting.moves or self._checking)
        return PracticeState(
            deck=sitting.deck,
            title=sentences.TITLES[sitting.deck],
            origin=sitting.origin,
            index=sitting.index,
            outcomes=sitting.outcomes,
            source=printable(exercise.source),
            grade=GRADES.get(exercise.grade),
            side=side,
            names={color: YOU if color == side else SIDES[color] for color in Color},
            boards=list(shown.boards()),
            moves=shown.moves,
            legal=shown.board.legal_moves() if shows_moves else [],
            ringed=list(map(Move, stage.ringed.split())) if stage and is_fresh else [],
            answer=self._answer,
            status="checking" if self._checking else ruling.status if ruling else "open",
            heading=heading,
            detail=detail,
            reasons=shared.unspoiled(ruling.review)
            if is_wrong and ruling and ruling.review
            else [],
            summary=self._summary(),
        )

    def act(self, command: PracticeCommand) -> None:
        match command:
            case Play(move):
                self._play(move)
            case schema.Again():
                self._take_back()
            case schema.Answer():
                self._take_back()
                self._answer = best_answer(self._sitting.exercise, self._game)
                self._count("missed")
            case schema.Next(index):
                self._leave_exercise(index, drops=isinstance(command, schema.Drop))
            case _:
                assert_never(command)
        self._save_and_proceed()

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, "version": VERSION, **msgspec.to_builtins(self._sitting)}

    def save(self) -> None:
        """A result waits in the sitting's own file for as long as the progress cannot take it."""
        self._progress_error = ""
        if self._sitting.unrecorded:
            try:
                progress.record(self._sitting.unrecorded)
                self._sitting.unrecorded = []
            except (OSError, ValueError) as error:
                self._progress_error = cause_of(error)
        super().save()

    @property
    def save_error(self) -> str:
        return joined(filter(None, [super().save_error, self._progress_error]), "\n")

    def retry_saving(self) -> None:
        self.save()

    @property
    def _takes_answer(self) -> bool:
        is_open = not self._ruling or self._ruling.status == "right"
        return is_open and not self._checking and not self._sitting.is_over

    def _enter(self) -> None:
        self._game = self._sitting.game()
        """Up to the position that waits for a right answer."""
        self._asked = self._game.board
        """The position of the latest answer."""
        self._ruling: Ruling | None = None
        self._checking: Move | None = None
        self._answer = None

    def _before(self) -> Board:
        return Game(self._game.moves[:-1], self._game.start).board

    def _play(self, move: Move) -> None:
        if not self._takes_answer:
            raise ValueError(_("no answer is being asked for"))
        if not self._game.board.is_legal(move):
            raise ValueError(shared.refusal(self._game.board, move))
        self._sitting.follow(len(self._game.moves), move)
        self._checking = move
        if self._view is None:
            self._ruled(judge(self._sitting.exercise, self._game, move))

    def _take_back(self) -> None:
        if self._sitting.is_over or (self._ruling and self._ruling.status == "solved"):
            raise ValueError(_("no answer is being asked for"))
        self._enter()

    def _leave_exercise(self, index: int, drops: bool) -> None:
        sitting = self._sitting
        if index != sitting.index or sitting.is_over:
            return
        if drops:
            sitting.unrecorded.append(progress.Result(sitting.exercise, "dropped", progress.now()))
        sitting.index, sitting.moves, self._checking = index + 1, [], None
        if not sitting.is_over:
            self._enter()

    def _restart_analysis(self) -> None:
        self._analyst.cancel()
        if self._checking and self._view:
            work = partial(judge, self._sitting.exercise, self._game, self._checking)
            self._analyst.start(lambda job: work(), self._ruled)

    def _ruled(self, ruling: Ruling) -> None:
        self._asked, self._ruling, self._checking = self._game.board, ruling, None
        self._answer = None
        if ruling.status == "right":
            self._sitting.moves += map(str, ruling.moves)
            self._game = self._sitting.game()
        elif ruling.status != "aside":
            self._count("solved" if ruling.status == "solved" else "missed")
        self.save()

    def _count(self, outcome: Outcome) -> None:
        sitting = self._sitting
        if sitting.outcomes[sitting.index] is None:
            sitting.outcomes[sitting.index] = outcome
            sitting.unrecorded.append(progress.Result(sitting.exercise, outcome, progress.now()))

    def _summary(self) -> Phrase | None:
        sitting = self._sitting
        if not sitting.is_over:
            return None
        if sitting.deck == "lesson":
            return _("You know all the rules. Level 1 is a good first opponent.")
        return paragraph(
            sentences.score(sitting.outcomes),
            _("What you missed will come back.") if "missed" in sitting.outcomes else None,
        )
