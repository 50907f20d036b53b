"""A game of Othello with its two players, undo and redo, hints and a review."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from itertools import islice
from typing import Any, Self, assert_never

from flipstakes._core import StopToken
from flipstakes._players.othello import describe
from flipstakes._session.autosave import SaveFile
from flipstakes._session.background import Job
from flipstakes._session.base import YOU, Session, refuse_program
from flipstakes._session.othello import schema, sentences
from flipstakes._session.othello.analyzer import Analyzer
from flipstakes._session.othello.opponent import plain_level, player_label, start_opponent
from flipstakes._session.othello.schema import GameCommand, GameState, Score, Step, Verdict
from flipstakes._session.schema import Pause, Redo, Undo
from flipstakes._support.files import error_context
from flipstakes._support.seeds import derive_seed
from flipstakes._support.text import printable, shorten
from flipstakes._support.wording import Language, Phrase, _
from flipstakes.othello import PASS, Board, Color, Game, Move, Review, SearchResult, read_games
from flipstakes.othello._internal import (
    HIGHEST_LEVEL,
    SIDES,
    BaseEngine,
    Pasted,
    SavedGame,
    must_pass,
    opening_phrase,
    without_ending,
)

GAME = "othello"
HUMAN = "human"
BEST_DEFENCE = f"level={HIGHEST_LEVEL}"
"""Who answers a given position, unless a player is named: a weak one lets a losing move win."""


def is_human(player: str) -> bool:
    return player.strip().lower() == HUMAN


def side_names(headers: Mapping[str, str], computers: Mapping[Color, str]) -> dict[Color, str]:
    """A person keeps the name that the game came with."""
    names: dict[Color, str] = {c: YOU if computers else SIDES[c] for c in Color}
    for color in Color:
        if (name := headers.get(str(color), HUMAN)) != HUMAN:
            names[color] = shorten(printable(name), 20)
    names |= computers
    if len(set(names.values())) == 1:
        return {c: _("{name} ({side})", name=names[c], side=SIDES[c]) for c in Color}
    return names


def saved_names(saved: SavedGame) -> dict[Color, str]:
    computers = {c: player_label(p) for c, p in saved.players.items() if not is_human(p)}
    return side_names(saved.game.headers, computers)


class OthelloSession(Session[GameState, GameCommand, Move]):
    """`players` has `human` or a match's player for each side. Passes play themselves.

    While a view is attached, leads, scores and the review fill in as the analyzer gets to them.
    """

    COMMANDS = schema.SharedGameCommand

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
        self._analyzer, self._seed, self._unnamed = analyzer, seed, unnamed
        self._leads: dict[Board, float] = {}
        """Black's expected lead in each position that has been looked at."""
        self._scores: list[SearchResult] = []
        self._review: Review | None = None
        self._verdicts: list[Verdict] = []
        self._shows_scores = self._wants_hint = False
        self._players = {color: describe(player) for color, player in players.items()}
        self.opponents = {
            color: start_opponent(player, game.start)
            for color, player in self._players.items()
            if not is_human(player)
        }
        self.game = game
        self._undone: list[Move] = []
        self._take_game(game)

    @classmethod
    def resume(cls, file: SaveFile, players: Mapping[Color, str], analyzer: Analyzer) -> Self:
        """`players` replace the saved ones."""
        fields = file.read()
        with error_context(file.path):
            saved = read_saved(fields, players)
        return cls.of_saved(saved, file, analyzer)

    @classmethod
    def of_saved(cls, saved: SavedGame, file: SaveFile, analyzer: Analyzer) -> Self:
        session = cls(saved.game, saved.players, saved.seed, file, analyzer)
        session._undone = [*saved.game.moves, *saved.undone][len(session.game.moves) :]
        session.is_paused = bool(session._undone) and not session._has_person
        return session

    @property
    def is_over(self) -> bool:
        return self.game.board.is_over()

    @property
    def waits_for_computer(self) -> bool:
        return not self.is_over and self.game.board.turn in self.opponents

    @property
    def side(self) -> Color | None:
        """That of the only person."""
        return next(iter(self.opponents)).opponent if len(self.opponents) == 1 else None

    def state(self) -> GameState:
        game, board, names, scores = self.game, self.game.board, self._names, self._scores
        boards = list(game.boards())
        leads = self._leads
        line = [Step(game.start, None, None, 0, leads.get(game.start))] + [
            Step(after, move, before.turn, game.start.empties - after.empties, leads.get(after))
            for before, move, after in zip(boards, game.moves, boards[1:], strict=False)
        ]
        latest = list(zip(boards, game.moves, strict=False))[
            -3 if PASS in game.moves[-2:] else -2 :
        ]
        result, review = sentences.result(board, names), self._review
        return GameState(
            title=sentences.title(names),
            names=names,
            turn=None if result else board.turn,
            legal=board.legal_moves(),
            result=result,
            opening=opening_phrase(game),
            shows_scores=self._shows_scores,
            scores=Score.of(scores if self._shows_scores else []),
            line=line,
            headline=result or self._headline(),
            news=[sentences.played(before, move, names) for before, move in latest],
            is_thinking=self.waits_for_computer,
            is_paused=self.is_paused,
            can_pause=not result and (self.is_paused or not self._has_person),
            can_undo=bool(self._stops(game)),
            can_redo=bool(self._undone),
            wants_hint=self._wants_hint,
            hint=sentences.suggestion(scores[0]) if scores and self._wants_hint else None,
            review=sentences.totals(review) if review else None,
            verdicts=self._verdicts,
            side=self.side,
            next_level=self._next_level(),
        )

    def act(self, command: GameCommand) -> None:
        match command:
            case schema.Play(move):
                self._require_person()
                self._play(move)
            case schema.Hint():
                self._require_person()
                self._wants_hint = True
                self._analyze()
            case schema.Scores():
                self._shows_scores = not self._shows_scores
                self._analyze()
            case Undo():
                self._undo()
            case Redo():
                self._redo()
            case Pause():
                self._toggle_pause()
            case schema.Restart(None):
                self._start_again(Game())
            case schema.Restart(length):
                self._start_again(Game(self.game.moves[:length], self.game.start, self._headers))
                self.save()
            case schema.Load(text):
                self._load(text)
            case _:
                assert_never(command)

    def think_now(self) -> None:
        if self.is_over:
            self._reviewed(self._analyzer.review(self.game))
        elif self._shows_scores or self._wants_hint:
            self._scores = self._analyzer.score_moves(self.game.board)

    def to_dict(self) -> dict[str, Any]:
        return self._saved().to_dict()

    def record(self, language: Language) -> Game:
        """The game with its players' names, and its result if it has one."""
        game = self._saved().record()
        game.headers |= {
            str(color): language.word(name)
            for color, name in self._names.items()
            if color in self.opponents or str(color) not in self._headers
        }
        return game

    def close(self) -> None:
        super().close()
        for opponent in self.opponents.values():
            opponent.close()

    @property
    def _has_person(self) -> bool:
        return len(self.opponents) < len(Color)

    @property
    def _mover_name(self) -> str:
        return self._names[self.game.board.turn]

    def _headline(self) -> Phrase:
        if not self.waits_for_computer:
            return sentences.turn(self.game.board, self._names)
        return _("Paused") if self.is_paused else _("{name} is thinking…", name=self._mover_name)

    def _next_level(self) -> schema.NextLevel | None:
        """A game from a given position says little about a player."""
        if not (self.is_over and (side := self.side) and self.game.start == Board()):
            return None
        if not (level := plain_level(self._players[side.opponent])):
            return None
        lead = self.game.board.final_score()
        return sentences.next_level(level, lead if side == Color.BLACK else -lead)

    def _play(self, step: Move) -> None:
        if not self.game.board.is_legal(step):
            raise ValueError(sentences.refusal(self.game.board, step))
        if self._undone[:1] != [step]:
            self._before_branching()
            self._undone = [step]
        self._go_to(len(self.game.moves) + 1)

    def _undo(self) -> None:
        """Goes back to a person's last move, or by one move if nobody but engines plays."""
        if not (stops := self._stops(self.game)):
            raise ValueError(_("there is nothing to undo"))
        self._before_undo()
        self.is_paused = not self._has_person
        self._go_to(stops[-1])

    def _redo(self) -> None:
        if not self._undone:
            raise ValueError(_("there is nothing to redo"))
        whole = Game([*self.game.moves, *self._undone], self.game.start)
        later = (index for index in self._stops(whole) if index > len(self.game.moves))
        self.is_paused = not self._has_person
        self._go_to(next(later, len(whole.moves)))

    def _load(self, text: str) -> None:
        games = list(islice(read_games(Pasted(text)), 2))
        if len(games) != 1:
            found = "more" if games else "none"
            raise ValueError(f"{Pasted.name} must hold one game, but has {found}")
        for color in self._unnamed:
            weaker = self.opponents[color]
            self.opponents[color] = start_opponent(BEST_DEFENCE, games[0].start)
            self._players[color] = BEST_DEFENCE
            weaker.close()
        self._unnamed = ()
        self._start_again(games[0])
        self.save()

    def _start_again(self, game: Game) -> None:
        self._begin_file()
        self.is_paused = False
        self._take_game(game)
        self._proceed()

    def _saved(self) -> SavedGame:
        game = Game(self.game.moves, self.game.start, self._headers)
        return SavedGame(game, self._players, self._seed, self._undone)

    def _take_game(self, game: Game) -> None:
        self._headers = without_ending(game.headers)
        self._names = side_names(self._headers, {c: o.name for c, o in self.opponents.items()})
        self._undone = []
        self.game = _with_pass(game.start, game.moves)

    def _stops(self, game: Game) -> list[int]:
        """The indexes of the moves at which undo and redo come to rest."""
        skipped = self.opponents if self._has_person else ()
        steps = enumerate(zip(game.boards(), game.moves, strict=False))
        return [at for at, (board, move) in steps if move != PASS and board.turn not in skipped]

    def _go_to(self, length: int) -> None:
        moves = [*self.game.moves, *self._undone]
        self.game = _with_pass(self.game.start, moves[:length])
        self._undone = moves[len(self.game.moves) :]
        self._save_and_proceed()

    def _computer_turn(self) -> Callable[[StopToken], Move]:
        color = self.game.board.turn
        seed = derive_seed(self._seed * 2 + (color == Color.WHITE), len(self.game.moves))
        return partial(self.opponents[color].choose, self.game, seed)

    def _restart_analysis(self) -> None:
        self._scores, self._review, self._verdicts, self._wants_hint = [], None, [], False
        self._analyze()

    def _analyze(self) -> None:
        """Fills in the graph, and then reviews the game or scores the moves, as wanted."""
        if self._view is None:
            return
        game, analyzer = self.game, self._analyzer
        unseen = [board for board in game.boards() if board not in self._leads]
        wants_scores = self._shows_scores or self._wants_hint

        def think(job: Job) -> Review | None:
            leads = {board: analyzer.lead(board) for board in unseen}
            job.report(self._leads.update, leads)
            if game.board.is_over():
                return analyzer.review(game)
            if wants_scores:
                analyzer.score_moves(game.board, partial(job.report, self._scored))
            return None

        self._analyst.start(think, self._reviewed)

    def _scored(self, scores: list[SearchResult]) -> None:
        self._scores = scores

    def _reviewed(self, review: Review | None) -> None:
        moves = review.moves if review else ()
        self._review, self._verdicts = review, sentences.verdicts(review) if review else []
        for each in moves:
            self._leads[each.board] = each.best_score * (1 if each.color == Color.BLACK else -1)


def read_saved(fields: Mapping[str, Any], players: Mapping[Color, str]) -> SavedGame:
    """`players` replace the saved ones, of which none may run a program."""
    saved = SavedGame.from_dict(fields)
    for color, player in saved.players.items():
        if color not in players:
            refuse_program(player, f"to allow that, name it again with --{color.value}")
    return saved._replace(players={**saved.players, **players})


def _with_pass(start: Board, moves: list[Move]) -> Game:
    game = Game(moves, start)
    return Game([*game.moves, PASS], start) if must_pass(game.board) else game
