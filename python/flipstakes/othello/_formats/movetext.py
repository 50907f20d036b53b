"""The moves of a PGN game, with their comments. Scores and times are commands in a comment."""

import re
from decimal import Decimal

from flipstakes._core.othello import parse_moves
from flipstakes.othello._formats import comments, pasted
from flipstakes.othello._notes import NO_NOTE, Note, number_in, seconds_in

_ASIDE = re.compile(r"\{([^{}]*+)\}|;(.*)|^%.*|\$(\d+)|([!?]+)|([(){}])", re.M)
_BEGINS_ASIDE = re.compile(r"[{};%$!?()]")  # far quicker to look for
_COMMAND = re.compile(r"\[%(eval|emt)\s++([^\]]{0,400}+)\]")
_GLYPHS = {"1": "!", "2": "?", "3": "!!", "4": "??", "5": "!?", "6": "?!"}


def main_line(text: str) -> tuple[str, list[tuple[int, str]]]:
    """The text without variations and comments, and each comment with the place where it stood."""
    if not _BEGINS_ASIDE.search(text):
        return text, []
    kept, remarks = "", []
    depth = position = 0
    for found in _ASIDE.finditer(text):
        if not depth:
            kept += text[position : found.start()] + " "
        position, bracket = found.end(), found[5]
        if bracket in ("{", "}"):
            raise ValueError("the braces of a comment do not pair up")
        if bracket == "(" or (bracket and depth):
            depth += 1 if bracket == "(" else -1
        elif bracket:
            kept = kept[:-1] + bracket  # as in "1) f5"
        elif not depth and (remark := found[1] or found[2] or found[4] or _GLYPHS.get(found[3])):
            remarks.append((len(kept), remark))
    if depth:
        raise ValueError("a variation is left open")
    return kept + text[position:], remarks


def read_notes(moves: str, remarks: list[tuple[int, str]]) -> list[Note]:
    """A note for the whole game, and then one for each move in what `main_line` gave."""
    notes, position = [NO_NOTE], 0
    for place, remark in [*remarks, (len(moves), "")]:
        notes += [NO_NOTE] * len(parse_moves(bare(moves[position:place])))
        position, (comment, score, seconds) = place, notes[-1]
        for command, value in _COMMAND.findall(remark):
            if command == "eval":
                score = number_in(value.partition(",")[0])
            else:
                seconds = seconds_in(value)
        words = " ".join(filter(None, map(str.strip, _COMMAND.sub(" ", remark).split("\n"))))
        notes[-1] = Note(f"{comment} {comments.unescaped(words)}".strip(), score, seconds)
    return notes


def bare(moves: str) -> str:
    return pasted.bare_moves(pasted.normal(moves))


def note_text(note: Note) -> str:
    """It begins with a space, unless there is nothing to say."""
    parts = [comments.escaped(note.comment, "{}").replace("[%e", "%5B%e")]
    if note.score is not None:
        parts.append(f"[%eval {float(note.score)!r}]")
    if note.seconds is not None:
        parts.append(f"[%emt {_clock(float(note.seconds))}]")
    return f" {{{text}}}" if (text := " ".join(filter(None, parts))) else ""


def _clock(seconds: float) -> str:
    """Hours, minutes and seconds, as chess programs read them, if that loses no digit."""
    minutes, rest = divmod(Decimal(repr(seconds)), 60)
    text = f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{'0' * (rest < 10)}{rest:f}"
    return text if seconds_in(text) == seconds else repr(seconds)
