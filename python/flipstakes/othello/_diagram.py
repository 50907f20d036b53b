"""A board as a picture: text for terminals, SVG for notebooks."""

from flipstakes._core.othello import Board

_COLUMNS = "abcdefgh"
_CELL = 36
_MARGIN = 20


def as_text(board: Board) -> str:
    squares = board.to_text()
    rows = [f"{row + 1} {' '.join(squares[8 * row : 8 * row + 8])}" for row in range(8)]
    return "\n".join([f"  {' '.join(_COLUMNS)}", *rows, _status(board)])


def as_svg(board: Board) -> str:
    size = _MARGIN + 8 * _CELL
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{size}" height="{size}" role="img" '
        f'viewBox="0 0 {size} {size}" font-family="sans-serif" font-size="12" '
        f'text-anchor="middle"><title>{_status(board)}</title>'
    ]
    for index, column in enumerate(_COLUMNS):
        middle = _MARGIN + index * _CELL + _CELL // 2
        parts.append(f'<text x="{middle}" y="14" fill="gray">{column}</text>')
        parts.append(f'<text x="10" y="{middle + 4}" fill="gray">{index + 1}</text>')
    moves = board.legal_moves()
    for square, symbol in enumerate(board.to_text()[:64]):
        x, y = _MARGIN + square % 8 * _CELL, _MARGIN + square // 8 * _CELL
        parts.append(
            f'<rect x="{x}" y="{y}" width="{_CELL}" height="{_CELL}" '
            'fill="#2e7d4f" stroke="#17432a"/>'
        )
        if symbol != "-" or square in moves:
            radius, fill = {"X": (15, "#111"), "O": (15, "#fafafa"), "-": (4, "#17432a")}[symbol]
            centre = f'cx="{x + _CELL // 2}" cy="{y + _CELL // 2}"'
            parts.append(f'<circle {centre} r="{radius}" fill="{fill}"/>')
    return "".join(parts) + "</svg>"


def _status(board: Board) -> str:
    black, white = board.discs()
    state = "Game over" if board.is_over() else f"{board.turn} to move"
    return f"{state}. Black (X) {black}, White (O) {white}"
