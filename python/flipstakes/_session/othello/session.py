"""A game of Othello with its two players, undo and redo, hints and a review."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import islice
from typing import Any, Self

from flipstakes._core import StopToken
from flipstakes._players.othello import describe
from flipstakes._session.autosave import SaveFile
from flipstakes._session.background import Job
from flipstakes._session.base import YOU, Session, refuse_program
from flipstakes._session.othello.analyzer import Analyzer
from flipstakes._session.othello.opponent import start_opponent
from flipstakes._session.othello.tree import still_true
from flipstakes._support.files import error_context
from flipstakes._support.seeds import derive_seed
from flipstakes._support.text import printable, shorten
from flipstakes.othello import PASS, Board, Color, Game, Move, Review, SearchResult, read_games
from flipstakes.othello._internal import HIGHEST_LEVEL, BaseEngine, Pasted, SavedGame, must_pass

GAME = "othello"
HUMAN = "human"
BEST_DEFENCE = f"level={HIGHEST_LEVEL}"
"""Who answers a given position, unless a player is named: a weak one lets a losing move win."""


def is_human(player: str) -> bool:
    return player.strip().lower() == HUMAN


def read_game(text: str) -> Game:
    """The one game that play is to go on from, in pasted text of any format."""
    games = list(islice(read_games(Pasted(text)), 2))
    if len(games) != 1:
        raise ValueError(f"{Pasted.name} must hold one game, but has {'more' if games else 'none'}")
    return games[0]


class OthelloSession(Session[Move]):
    """`players` has `human` or a match's player for each side. Passes play themselves.

    While a view is attached, `leads`, `scores` and `review` fill in as the analyzer gets to them.
    """

    def __init__(
        self,
        game: Game,
        players: Mapping[Color, str | BaseEngine],
        seed: int,
        file: SaveFile,
        analyzer: Analyzer,
        unnamed: Collection[Color] = (),
    ) -> None:
        """`unnamed` are the computer's sides whose player nobody asked for."""
        super().__init__(file)
        self._unnamed = unnamed
        self.analyzer = analyzer
        self.leads: dict[Board, float] = {}
        """Black's expected lead in each position that has been looked at."""
        self.scores: list[SearchResult] = []
        self.review: Review | None = None
        self.shows_scores = self.wants_hint = False
        self._players = {color: describe(player) for color, player in players.items()}
        self._seed = seed
        self.opponents = {
            color: start_opponent(player, game.start)
            for color, player in self._players.items()
            if not is_human(player)
        }
        self._take_headers(game)
        self._undone: list[Move] = []
        self._set_game(game.start, game.moves)

    @classmethod
    def resume(cls, file: SaveFile, players: Mapping[Color, str], analyzer: Analyzer) -> Self:
        """`players` replace the saved ones."""
        fields = file.read()
        with error_context(file.path):
            saved = SavedGame.from_dict(fields)
            for color, player in saved.players.items():
                if color not in players:
                    refuse_program(player, f"to allow that, name it again with --{color.value}")
        session = cls(saved.game, {**saved.players, **players}, saved.seed, file, analyzer)
        whole = [*saved.game.moves, *saved.undone]
        session._undone = whole[len(session.game.moves) :]
        session.is_paused = bool(session._undone) and not session.has_person
        return session

    @property
    def board(self) -> Board:
        return self.game.board

    @property
    def is_over(self) -> bool:
        return self.board.is_over()

    @property
    def waits_for_computer(self) -> bool:
        return not self.is_over and self.board.turn in self.opponents

    @property
    def has_person(self) -> bool:
        return len(self.opponents) < len(Color)

    @property
    def can_undo(self) -> bool:
        return bool(self._stops(self.game))

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def play(self, step: Move) -> None:
        self.board.play(step)  # its error does not number the move, as a game's would
        if self._undone[:1] != [step]:
            self._before_branching()
            self._undone = []
        whole = [*self.game.moves, *self._undone]
        self._set_game(self.game.start, [*self.game.moves, step])
        self._undone = whole[len(self.game.moves) :]
        self._save_and_proceed()

    def undo(self) -> None:
        """Goes back to a person's last move, or by one move if nobody but engines plays."""
        if not (stops := self._stops(self.game)):
            raise ValueError("there is nothing to undo")
        self._before_undo()
        self._go_to(stops[-1])

    def redo(self) -> None:
        if not self._undone:
            raise ValueError("there is nothing to redo")
        whole = Game([*self.game.moves, *self._undone], self.game.start)
        later = (index for index in self._stops(whole) if index > len(self.game.moves))
        self._go_to(next(later, len(whole.moves)))

    def start_again(self, game: Game) -> None:
        """Another game for the same players, in a new file."""
        self._begin_file()
        self._undone, self.is_paused = [], False
        self._take_headers(game)
        self._set_game(game.start, game.moves)
        self._proceed()

    def load(self, game: Game) -> None:
        """Plays on from a given game, in a new file."""
        for color in self._unnamed:
            self._players[color] = BEST_DEFENCE
            weaker, self.opponents[color] = (
                self.opponents[color],
                start_opponent(BEST_DEFENCE, game.start),
            )
            weaker.close()
        self._unnamed = ()
        self.start_again(game)
        self.save()

    def try_again(self, length: int) -> None:
        """Plays on from after so many moves, in a new file, so the finished game stays whole."""
        self.start_again(Game(self.game.moves[:length], self.game.start, self._headers))
        self.save()

    def toggle_scores(self) -> None:
        self.shows_scores = not self.shows_scores
        self._analyze()

    def ask_hint(self) -> None:
        self.wants_hint = True
        self._analyze()

    def to_dict(self) -> dict[str, Any]:
        return self._saved().to_dict()

    def record(self) -> Game:
        """The game with its players' names, and its result if it has one."""
        game = self._saved().record()
        game.headers |= {
            str(color): name
            for color, name in self.names.items()
            if color in self.opponents or str(color) not in self._headers
        }
        return game

    def close(self) -> None:
        super().close()
        for opponent in self.opponents.values():
            opponent.close()

    def _saved(self) -> SavedGame:
        game = Game(self.game.moves, self.game.start, self._headers)
        return SavedGame(game, self._players, self._seed, self._undone)

    def _take_headers(self, game: Game) -> None:
        self._headers = still_true(game.headers)
        self.names = {color: YOU if self.opponents else str(color) for color in Color}
        for color in Color:
            if (name := self._headers.get(str(color), HUMAN)) != HUMAN:
                self.names[color] = shorten(printable(name), 20)
        self.names |= {color: opponent.name for color, opponent in self.opponents.items()}
        if len(set(self.names.values())) == 1:
            self.names = {color: f"{name} ({color})" for color, name in self.names.items()}

    def _stops(self, game: Game) -> list[int]:
        """The indexes of the moves at which undo and redo come to rest."""
        return [
            index
            for index, (board, move) in enumerate(zip(game.boards(), game.moves, strict=False))
            if move != PASS and not (self.has_person and board.turn in self.opponents)
        ]

    def _go_to(self, length: int) -> None:
        moves = [*self.game.moves, *self._undone]
        self._set_game(self.game.start, moves[:length])
        self._undone = moves[len(self.game.moves) :]
        self.is_paused = not self.has_person
        self._save_and_proceed()

    def _set_game(self, start: Board, moves: list[Move]) -> None:
        self.game = Game(moves, start)
        if must_pass(self.game.board):
            self.game = Game([*self.game.moves, PASS], start)

    def _computer_turn(self) -> Callable[[StopToken], Move]:
        color = self.board.turn
        seed = derive_seed(self._seed * 2 + (color == Color.WHITE), len(self.game.moves))
        return partial(self.opponents[color].choose, self.game, seed)

    def _restart_analysis(self) -> None:
        self.scores, self.review, self.wants_hint = [], None, False
        self._analyze()

    def _analyze(self) -> None:
        """Fills in the graph, and then reviews the game or scores the moves, as wanted."""
        if self._view is None:
            return
        game, analyzer = self.game, self.analyzer
        unseen = [board for board in game.boards() if board not in self.leads]
        wants_scores = self.shows_scores or self.wants_hint

        def think(job: Job) -> Review | None:
            leads = {board: analyzer.lead(board) for board in unseen}
            job.report(self.leads.update, leads)
            if game.board.is_over():
                return analyzer.review(game)
            if wants_scores:
                analyzer.score_moves(game.board, partial(job.report, self._scored))
            return None

        self._analyst.start(think, self._reviewed)

    def _scored(self, scores: list[SearchResult]) -> None:
        self.scores = scores

    def _reviewed(self, review: Review | None) -> None:
        self.review = review
        for each in review.moves if review else ():
            self.leads[each.board] = each.best_score * (1 if each.color == Color.BLACK else -1)
