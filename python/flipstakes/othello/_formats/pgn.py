"""PGN as Othello sites and programs use it: tags, then numbered moves with Black's first."""

import re
from collections.abc import Iterable, Iterator

from flipstakes._core.othello import Board
from flipstakes._support.text import shorten
from flipstakes.othello._formats import headers, pasted
from flipstakes.othello._formats.entries import (
    ANTI,
    MAX_GAME,
    TOO_LONG,
    Entry,
    parse_each,
    refuse_size,
)
from flipstakes.othello._formats.source import Source
from flipstakes.othello._game import Game
from flipstakes.othello._vocabulary import PASS, Color

_BEGINNING = re.compile(r'^[ \t]*+\[[ \t]*+\w++[ \t]*+["“]', re.M)
_TAG = re.compile(r'\[\s*+(\w++)\s*+"((?:[^"\\]++|\\.)*+)"\s*+\]\s*+')
_TAG_WITH_BARE_QUOTES = re.compile(r'\[\s*+(\w++)\s*+["“](.*)["”]\s*+\]')
_ASIDE = re.compile(r"\{[^{}]*+\}|;.*|^%.*|\$\d+|[!?]+", re.M)
_OUTCOME = re.compile(r"(?:1/2-1/2|½-½|\*|(?<![\w-])\d{1,2}-\d{1,2})\Z")
_SIZE = re.compile(r"\b(\d+) ?x ?\d+\b")


def recognises(source: Source) -> bool:
    return bool(_BEGINNING.search(source.head_text))


def read(source: Source) -> Iterator[Entry]:
    return parse_each(_games(source.lines()), parse)


def parse(text: str) -> Game:
    tags: list[tuple[str, str]] = []
    rest: list[str] = []
    for line in text.split("\n"):
        rest.append(_take_tags(line, tags) if _BEGINNING.match(line) else line)
    known = headers.tidy(tags)
    _check_variant(known)
    known.pop("SetUp", None)
    start = _from_fen(known.pop("FEN")) if "FEN" in known else Board()
    moves = _main_line(_ASIDE.sub(" ", "\n".join(rest))).strip()
    if closing := _OUTCOME.search(moves, max(0, len(moves) - 7)):
        moves = moves[: closing.start()]
        known |= headers.tidy([("Result", known.get("Result", closing[0]))])
    return Game(pasted.bare_moves(pasted.normal(moves)), start, known)


def compose(game: Game) -> str:
    tags = {"Event": "?"} | game.headers
    tags = {
        name: value
        for name, value in tags.items()
        if re.fullmatch(r"\w+", name, re.ASCII) and name.lower() not in ("fen", "setup")
    }
    if game.start != Board():
        tags |= {"SetUp": "1", "FEN": _to_fen(game.start)}
    lines = [f'[{name} "{_escaped(value)}"]' for name, value in tags.items()]
    names = ["--" if move == PASS else str(move) for move in game.moves]
    if game.start.turn == Color.WHITE and names:
        names.insert(0, "...")
    pairs = [f"{at // 2 + 1}. {' '.join(names[at : at + 2])}" for at in range(0, len(names), 2)]
    result = game.headers.get("Result", "")
    pairs.append(result if _OUTCOME.match(result) else "*")
    rows = (" ".join(pairs[at : at + 8]) for at in range(0, len(pairs), 8))
    return "\n".join([*lines, "", *rows, "", ""])


def _games(lines: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str | ValueError]]:
    """A game ends at the first tag after its moves, or at a second `Event`."""
    parts: list[str] = []
    first = size = 0
    has_moves = has_event = False
    for number, line in lines:
        if not (line := line.strip(" \t\x1a\xa0")) or line.startswith("```"):
            continue
        is_tag = line[0] == "[" and bool(_BEGINNING.match(line))
        is_event = is_tag and line[:7].lower() == "[event "
        if is_tag and (has_moves or (is_event and has_event)):
            yield first, "\n".join(parts)
            parts, size, has_moves, has_event = [], 0, False, False
        if not parts and not is_tag and not pasted.looks_like_moves(line):
            continue  # a title
        first = first if parts else number
        parts.append(line)
        has_event |= is_event
        has_moves |= line[0] not in "[%;" or (is_tag and bool(_TAG.match(line)) and line[-1] != "]")
        if (size := size + len(line)) > MAX_GAME:
            raise ValueError(f"the game at line {first}: {TOO_LONG}")
    if parts:
        yield first, "\n".join(parts)


def _take_tags(line: str, tags: list[tuple[str, str]]) -> str:
    """Adds the tags that begin `line` to `tags`, and returns the rest of it."""
    position = 0
    while found := _TAG.match(line, position):
        tags.append((found[1], re.sub(r'\\([\\"])', r"\1", found[2])))
        position = found.end()
    if not position:
        if not (found := _TAG_WITH_BARE_QUOTES.fullmatch(line)):
            raise ValueError(f'{shorten(line)!r} is not a tag such as [Black "Name"]')
        tags.append((found[1], found[2]))
        return ""
    return line[position:]


def _main_line(moves: str) -> str:
    """Leaves out the variations, which stand in brackets."""
    if "{" in moves or "}" in moves:
        raise ValueError("the braces of a comment do not pair up")
    kept, depth = [], 0
    for part in re.split("([()])", moves):
        if part == "(" or (part == ")" and depth):
            depth += 1 if part == "(" else -1
        elif not depth:
            kept.append(part)
    if depth:
        raise ValueError("a variation is left open")
    return "".join(part if part == ")" else f" {part}" for part in kept)


def _check_variant(tags: dict[str, str]) -> None:
    lowered = {name.lower(): value.lower() for name, value in tags.items()}
    variant = " ".join(lowered.get(name, "") for name in ("variant", "gametype", "rules"))
    if re.search(r"anti|mis[eè]re|\breversed?\b", variant):
        raise ValueError(ANTI)
    stated = lowered.get("boardsize") or lowered.get("size") or "8"
    for size in [*_SIZE.findall(variant), stated.partition("x")[0].strip()]:
        if size != "8":
            refuse_size(size)


def _from_fen(fen: str) -> Board:
    """As Edax has it: row 8 comes first, `p` is Black and `P` is White."""
    ranks, turn, *_ = [*fen.split(), ""]
    if "/" not in ranks:
        return Board.from_text(fen)
    if ranks.count("/") != 7:
        refuse_size(ranks.count("/") + 1)
    rows = [re.sub("[1-8]", lambda run: "-" * int(run[0]), row) for row in ranks.split("/")]
    if not all(re.fullmatch("[-pP]{8}", row) for row in rows):
        raise ValueError(f"its FEN, {shorten(fen)!r}, is not an Othello position")
    return Board.from_text("".join(reversed(rows)).replace("p", "X").replace("P", "O") + turn)


def _to_fen(board: Board) -> str:
    squares = board.to_text()[:64].replace("X", "p").replace("O", "P")
    rows = "/".join(squares[at : at + 8] for at in range(56, -1, -8))
    return f"{re.sub('-+', lambda run: str(len(run[0])), rows)} {board.turn.value[0]} - - 0 1"


def _escaped(value: str) -> str:
    return headers.one_line(value).replace("\\", "\\\\").replace('"', '\\"')
