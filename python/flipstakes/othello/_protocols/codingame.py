"""Both ends of CodinGame's protocol, in which a process plays one game and is shown each board."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import Any

from flipstakes._core.othello import Board
from flipstakes._support.files import error_context
from flipstakes._support.process import ChildError
from flipstakes._support.text import shorten
from flipstakes.othello._game import Game
from flipstakes.othello._protocols.client import Answer, Client, Pace
from flipstakes.othello._protocols.served import ServedEngine
from flipstakes.othello._vocabulary import PASS, Color, Move

FIRST_MOVE_SECONDS = 2.0
"""What the site allows for the first answer, as the program is still starting."""

_SECONDS = 0.1  # The site allows 0.15 for a move.
_OURS, _THEIRS = "-XO", ".01"


class CodinGameClient(Client):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._board = Board()
        self._is_expert = False

    def greet(self) -> str:
        return ""

    def probe(self) -> bool:
        """The protocol has no greeting, so only a move shows that the program runs."""
        try:
            self.best_move([], None, min(self._timeout, 5 * FIRST_MOVE_SECONDS))
        except ChildError as error:
            if error.reason != "hang":
                raise
            raise self._process.error(
                "hang", f"{error.detail}; does it flush its output?"
            ) from None
        return True

    def set_pace(self, pace: Pace) -> str:
        return ""

    def configure(self, command: str) -> None:
        self._send(command, timeout=self._timeout)

    def new_game(self, opening: Game) -> None:
        self._board = opening.board

    def best_move(
        self, played: Sequence[tuple[Move, float]], time_left: float | None, timeout: float
    ) -> Answer:
        for move, _ in played[max(self._moves_known - 1, 0) :]:
            self._board = self._board.play(move)
        lines = [] if self._moves_known else [str(int(self._board.turn is Color.WHITE)), "8"]
        lines += re.findall(".{8}", self._board.to_text().translate(str.maketrans(_OURS, _THEIRS)))
        if self._is_expert:
            since = [move for move, _ in played[self._moves_known :] if move != PASS]
            lines.append("".join(f"{move};" for move in since or [PASS]))
        self._moves_known, legal = len(played) + 1, self._board.legal_moves()
        self._send(*lines, str(len(legal)), *map(str, legal), timeout=timeout)
        answer, _, _ = self._process.read_line().lower().partition("msg")
        self._is_expert |= "expert" in answer
        return Answer(answer.replace("expert", "").strip())

    def close(self) -> None:
        """Such a program expects to be killed, and may spin at the end of its input."""
        self._process.close()


class CodinGameServer:
    def __init__(self, served: ServedEngine, say: Callable[[str], None]) -> None:
        self._served, self._say = served, say

    def run(self, lines: Iterator[str]) -> None:
        words = (word for line in lines for word in line.split())
        if not (opening := list(islice(words, 2))):
            return
        if opening not in (["0", "8"], ["1", "8"]):
            found = shorten(" ".join(opening))
            raise ValueError(f"a game begins with the id, 0 or 1, and the size 8, not {found!r}")
        turn, limits = "XO"[int(opening[0])], self._served.limits(default=_SECONDS)
        while rows := "".join(islice(words, 8)):
            with error_context(f"the rows {shorten(rows, 80)!r}"):
                board = Board.from_text(f"{rows.translate(str.maketrans(_THEIRS, _OURS))} {turn}")
                if not (count := next(words, "")).isdecimal() or int(count) > PASS:
                    raise ValueError(f"the number of moves must follow, not {shorten(count)!r}")
            list(islice(words, int(count)))
            move = self._served.engine.search(board, **limits).move
            self._say(str(PASS if move is None else move))
