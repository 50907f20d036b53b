"""Othello on a list of 64 characters, as plainly as it can be written: a truth to test against."""

from functools import cache

AXES = ((1, 0), (0, 1), (1, 1), (1, -1))
WAYS = (*AXES, *((-x, -y) for x, y in AXES))
CORNERS = {0, 7, 56, 63}
OTHER = {"X": "O", "O": "X"}
EDGES = (range(8), range(56, 64), range(0, 64, 8), range(7, 64, 8))


@cache
def ray(square, way):
    x, y = square % 8 + way[0], square // 8 + way[1]
    return (x + 8 * y, *ray(x + 8 * y, way)) if 0 <= x < 8 and 0 <= y < 8 else ()


def neighbours(square):
    return {line[0] for way in WAYS if (line := ray(square, way))}


def trapped(squares, line, side):
    for count, at in enumerate(line):
        if squares[at] != OTHER[side]:
            return list(line[:count]) if squares[at] == side else []
    return []


def flips(squares, side, square):
    if squares[square] != "-":
        return []
    return [at for way in WAYS for at in trapped(squares, ray(square, way), side)]


def moves(squares, side):
    return {square for square in range(64) if flips(squares, side, square)}


def placed(squares, side, turned):
    return "".join(side if at in turned else each for at, each in enumerate(squares))


def play(squares, side, square):
    return placed(squares, side, {square, *flips(squares, side, square)})


def along(board, line):
    """The squares before a line, and after each of its moves and passes."""
    squares, side = board.to_text().split()
    found = [squares]
    for move in line:
        found.append(found[-1] if move == 64 else play(found[-1], side, move))
        side = OTHER[side]
    return found


@cache
def outcome(squares, side):
    """1, 0 or -1 for the side to move, with perfect play."""
    if not (legal := moves(squares, side)):
        if moves(squares, OTHER[side]):
            return -outcome(squares, OTHER[side])
        lead = squares.count(side) - squares.count(OTHER[side])
        return (lead > 0) - (lead < 0)
    best = -1
    for square in legal:
        if (best := max(best, -outcome(play(squares, side, square), OTHER[side]))) == 1:
            break
    return best


def frontier(squares, side):
    touches = (at for at in range(64) if any(squares[n] == "-" for n in neighbours(at)))
    return {at for at in touches if squares[at] == side}


def stable(squares):
    """Discs that no play on an edge flips, and those that lean on them or on full lines."""
    found = {edge[at] for edge in EDGES for at in _kept("".join(squares[at] for at in edge))}

    def is_safe(square, axis):
        lines = ray(square, axis), ray(square, (-axis[0], -axis[1]))
        leans = any(not r or (r[0] in found and squares[r[0]] == squares[square]) for r in lines)
        return leans or all(squares[at] != "-" for line in lines for at in line)

    discs = [at for at in range(64) if squares[at] != "-"]
    while more := {at for at in discs if at not in found and all(is_safe(at, a) for a in AXES)}:
        found |= more
    return found


@cache
def _kept(edge):
    kept = {at for at in range(8) if edge[at] != "-"}
    for at, side in ((at, side) for at in range(8) if edge[at] == "-" for side in OTHER):
        turned = trapped(edge, range(at + 1, 8), side) + trapped(edge, range(at - 1, -1, -1), side)
        kept = (kept - set(turned)) & _kept(placed(edge, side, {at, *turned}))
    return kept
