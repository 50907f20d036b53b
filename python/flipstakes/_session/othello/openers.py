"""Begins, opens and lists games and studies of Othello."""

import random
from typing import Any

from flipstakes._session.autosave import SaveFile, folder
from flipstakes._session.opener import Opener
from flipstakes._session.othello import sentences
from flipstakes._session.othello.analyzer import Analyzer
from flipstakes._session.othello.explorer import Explorer
from flipstakes._session.othello.saved_study import FORMAT, SavedStudy
from flipstakes._session.othello.schema import GameOffer, GameOptions, StudyOptions
from flipstakes._session.othello.session import GAME, HUMAN, OthelloSession, read_saved, saved_names
from flipstakes._session.othello.study import STUDIES, Study
from flipstakes._session.othello.tree import Tree
from flipstakes._session.schema import Summary
from flipstakes._support.arguments import real_number
from flipstakes._support.text import printable
from flipstakes._support.wording import _
from flipstakes.othello import Board, Color, Game, built_in_openings
from flipstakes.othello._internal import HIGHEST_LEVEL, SavedGame

_LONGEST_NAME = 20
_SECONDS = 60
"""The longest that the scores of one position deepen."""


class GameOpener(Opener[GameOptions]):
    FOLDER, OPTIONS = GAME, GameOptions
    UPLOADED_FORMAT = None  # it opens as a study, so the players that it names are never made

    def offer(self) -> GameOffer:
        return GameOffer(HIGHEST_LEVEL, Board())

    def begin(self, options: GameOptions) -> OthelloSession:
        game = _game(options.moves, options.start)
        if options.opening:
            moves = random.choice(built_in_openings())
            game = Game(moves, headers={"Opening": moves})
        players = {Color.BLACK: _player(options.black), Color.WHITE: _player(options.white)}
        for color, name in options.names.items():
            if players[color] == HUMAN and (name := printable(name.strip())[:_LONGEST_NAME]):
                game.headers[str(color)] = name
        seed = random.getrandbits(52)
        return OthelloSession(game, players, seed, SaveFile(GAME), Analyzer(_SECONDS))

    def load(self, fields: dict[str, Any], file: SaveFile) -> OthelloSession:
        return OthelloSession.of_saved(read_saved(fields, {}), file, Analyzer(_SECONDS))

    def summary(self, fields: dict[str, Any]) -> Summary | None:
        saved = SavedGame.from_dict(fields)
        if (board := saved.game.board) == Board() and not saved.undone:
            return None
        names = saved_names(saved)
        detail = sentences.result(board, names) or sentences.length(saved.game)
        return Summary(sentences.title(names), detail, squares=board.to_text())


class StudyOpener(Opener[StudyOptions]):
    FOLDER, OPTIONS, UPLOADED_FORMAT = STUDIES, StudyOptions, FORMAT

    def __init__(self, explorer: Explorer) -> None:
        self._explorer = explorer

    def begin(self, options: StudyOptions) -> Study:
        game = _game(options.moves, options.start)
        if options.example is None:
            return self.of(game)
        if not 0 <= options.example < len(self._explorer.games):
            raise ValueError(_("the explorer has no such game"))
        study, wanted = self.of(self._explorer.games[options.example]), game.board.canonical()
        found = (node for node in study.tree.root.below() if node.board.canonical() == wanted)
        study.current = next(found, study.current)
        return study

    def of(self, game: Game, review: bool = False, name: str | None = None) -> Study:
        """A study that stands at the end of the game. Its file has the `name`, or a new one."""
        tree = Tree.of(game)
        saved = SavedStudy(tree, tree.root.end(), wants_review=review and bool(game.moves))
        file = SaveFile(STUDIES, folder(STUDIES) / f"{name}.json" if name else None)
        return Study(saved, file, Analyzer(_SECONDS), self._explorer)

    def load(self, fields: dict[str, Any], file: SaveFile) -> Study:
        return Study(SavedStudy.from_dict(fields), file, Analyzer(_SECONDS), self._explorer)

    def summary(self, fields: dict[str, Any]) -> Summary | None:
        tree = SavedStudy.from_dict(fields).tree
        if (game := tree.game(tree.root.end())).board == Board():
            return None
        heading = sentences.heading(game)
        return Summary(heading.title, heading.detail, squares=game.board.to_text())


def _game(moves: str, start: str | None) -> Game:
    if start is None:
        return Game(moves)
    if (board := Board.from_text(start)).is_over():
        raise ValueError(_("neither side has a move in that position"))
    return Game(moves, board)


def _player(level: float | None) -> str:
    return HUMAN if level is None else f"level={real_number('level', level, 1, HIGHEST_LEVEL):.3g}"
