"""A game as Othello Quest exports it, once its JSON is parsed."""

import re
from functools import partial
from typing import Any

from flipstakes.othello._formats import headers
from flipstakes.othello._formats.entries import ANTI, move_codes, refuse_size
from flipstakes.othello._game import Game
from flipstakes.othello._notes import Note, aligned, number_in
from flipstakes.othello._vocabulary import PASS, Color

_ENDINGS = {"RESIGN": headers.RESIGNATION, "TIMEUP": headers.TIME}


def parse(record: dict[str, Any]) -> Game:
    """`record` has a list at `position.moves`."""
    position = record["position"]
    if position.get("size", 8) not in (8, "8"):
        refuse_size(position["size"])
    if "anti" in str(record.get("gtype")).lower():
        raise ValueError(ANTI)
    steps = position["moves"]
    if not all(isinstance(step, dict) for step in steps):
        raise ValueError("position.moves holds something other than moves")
    names = [str(step["m"]) for step in steps if "m" in step]
    times = [step.get("t") for step in steps if "m" in step]
    opening = re.findall(r"\w\w?", str(position.get("startPos") or ""))
    if [name.lower() for name in names[: len(opening)]] != [name.lower() for name in opening]:
        names, times = opening + names, [None] * len(opening) + times
    game = Game(codes := move_codes(["pass" if name == "-" else name for name in names]))
    game._notes = partial(_notes, codes, times, game._moves)
    found = _headers(record) | _result(steps[-1] if steps else {}, game)
    game.headers = headers.tidy((found | {"Opening": "".join(opening).lower()}).items())
    return game


def _notes(given: bytes, milliseconds: list[object], moves: bytes) -> list[Note]:
    numbers = (number_in(str(each)) for each in milliseconds)
    return aligned(given, (Note(seconds=each and each / 1000) for each in numbers), moves)


def _headers(record: dict[str, Any]) -> dict[str, str]:
    found = {"Site": "Othello Quest", **headers.date_and_time(str(record.get("created") or ""))}
    players = record.get("players")
    for color, player in zip(Color, players if isinstance(players, list) else [], strict=False):
        if isinstance(player, dict):
            found[str(color)] = str(player.get("name") or "")
            if isinstance(rating := player.get("oldR"), int | float):
                found[f"{color}Elo"] = str(rating).partition(".")[0]
    return found


def _result(last: dict[str, Any], game: Game) -> dict[str, str]:
    """The last step's status, such as `LOSE:RESIGN`, is that of the player whose step it is."""
    outcome, _, reason = str(last.get("s")).partition(":")
    ending, board = _ENDINGS.get(reason, ""), game.board
    if board.is_over() and not ending:
        return {"Result": headers.result_of(board.final_score())}
    if outcome not in ("WIN", "LOSE"):
        return {"Result": "1/2-1/2" if outcome == "DRAW" else "", "Termination": ending}
    player = board.turn.opponent if "m" in last or board.is_legal(PASS) else board.turn
    black_won = (player == Color.BLACK) == (outcome == "WIN")
    return {"Result": "1-0" if black_won else "0-1", "Termination": ending}
