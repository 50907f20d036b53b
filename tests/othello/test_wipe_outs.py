"""Pruning must not hide the loss of every disc, which the evaluation cannot see coming."""

import pytest

from flipstakes.othello import Board, Engine


@pytest.mark.parametrize("depth", [9, 14])
@pytest.mark.parametrize(
    "text",
    [
        "f5f4g3g6f3g4e3e2c4d3f2d2c3c2f1e1c1h3d1e6h5c6g5h4h2h6h7f6c5d6c7",
        "----------X--X----X-X-----XXX---XXXXX-O---XXXXX---XXO-X---XXXXX- O",
        "---X-------X-XX-X-XXXX--XXXXX---XOXXOX--XXXXXXX-X-XXXX----XXXXX- O",
        "-----------X------OXX-X---XXXX--XXXXXX--XXXXXXX---XXOX----XXXXX- O",
        "-------------------X-------XXXX--XXXX-------X------OOX------X-X- O",
    ],
)
def test_pruning_does_not_hide_a_wipe_out(text, depth):
    board = Board.from_text(text) if " " in text else Board.from_moves(text)
    scores = {each.move: each.score for each in Engine().analyze(board, depth=6, selective=False)}
    assert min(scores.values()) == -64 < scores[Engine().search(board, depth=depth).move]


@pytest.mark.parametrize(
    ("moves", "blunder", "punishment", "depth"),
    [
        ("f5f4g3g6f3g4e3f6h4d3e6h3h2h5h6", "g5", "c3", 12),
        ("f5f6d3c5e6d6c7e3b5c4c3f4g6f3f2b4a4a5a6a3a2b3c6b6a7", "f7", "g8", 8),
    ],
)
def test_a_wipe_out_from_many_discs_is_seen_by_both_sides(moves, blunder, punishment, depth):
    before, after = Board.from_moves(moves), Board.from_moves(moves + blunder)
    assert Engine().search(after, depth=7, selective=False).lower == 64
    result = Engine().search(after, depth=depth)
    assert (str(result.move), result.lower) == (punishment, 64)
    uppers = {str(each.move): each.upper for each in Engine().analyze(before, depth=depth)}
    assert uppers[blunder] == -64 < uppers[str(Engine().search(before, depth=depth).move)]


def proofs(board, **limits):
    results = Engine(hash_mb=1).analyze(board, **limits)
    return {(each.move, each.lower) for each in results if abs(each.lower + each.upper) == 128}


@pytest.mark.parametrize(
    "game",
    [
        "f5f4g3g6f3g4e3f6h4d3e6h3h2h5h6g5c3d6c7c4b4c5b5",
        "f5f6d3c5e6d6c7e3b5c4c3f4g6f3f2b4a4a5a6a3a2b3c6b6a7f7g8d7e8e7f8",
    ],
)
def test_around_a_wipe_out_a_pruned_search_proves_what_a_full_one_does(game):
    line = [Board.from_moves(game[: -2 * plies]) for plies in range(4, 9)]
    found = 0
    for board in (each.play(move) for each in line for move in each.legal_moves()):
        quick, pruned = proofs(board, depth=6, selective=False), proofs(board, depth=8)
        assert quick <= pruned, board.to_text()
        assert pruned == quick or pruned <= proofs(board, depth=8, selective=False)
        found += len(quick)
    assert found >= 5
