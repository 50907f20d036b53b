"""Edax's and Egaroucid's books, against files that are packed and unpacked here."""

import random
import shutil
import struct
from pathlib import Path

import pytest

from flipstakes import othello
from flipstakes.othello import PASS, Board, Book, Color, Game, convert_book

MUST_PASS = Game("f5f6d3g5h5h4f7h6")


def boards_of(board):
    return (board.black, board.white)[:: 1 if board.turn == Color.BLACK else -1]


def least(board):
    return min((board.transformed(each) for each in range(8)), key=boards_of)


def edax_positions(path):
    """By its boards, each position's numbers and its moves, the leaf last."""
    data, at, found = path.read_bytes(), 42, {}
    while at < len(data):
        own, other, *numbers = struct.unpack_from("<QQ4I3hBB", data, at)
        end = at + 42 + 2 * numbers[-2]
        assert (own, other) not in found
        found[own, other], at = (numbers, list(struct.iter_unpack("bB", data[at + 40 : end]))), end
    assert (data[:9], struct.unpack_from("<i", data, 38)) == (b"XADEKOOB\4", (len(found),))
    return found


def negamaxed(seed):
    """Some random lines and one with a pass: each least image, with its links and its leaf."""
    rng, boards = random.Random(seed), {*MUST_PASS.boards(), MUST_PASS.board.play(PASS)}
    for _ in range(30):
        board = Board()
        for _ in range(7):
            boards.add(board := board.play(rng.choice(board.legal_moves())))
    book = {}
    for board in sorted(
        map(least, boards), key=lambda b: (b.empties, b.is_legal(PASS), boards_of(b))
    ):
        after = {move: least(board.play(move)) for move in board.legal_moves()}
        links = [(-book[each][0], move) for move, each in after.items() if each in book]
        rest = [(rng.randint(-9, 9), move) for move, each in after.items() if each not in book]
        moves = [*links, (*rest, (-127, 65))[0]]
        book[board] = max(moves)[0], moves
    return book


def write_edax(path, book, claimed=None):
    count = len(book) if claimed is None else claimed
    data = b"XADEKOOB\4\4" + bytes(8) + struct.pack("<6i", 12, 20, 3, 1, 0, count)
    for board, (value, moves) in book.items():
        numbers = (1, 2, 3, 7, value, value - 2, value + 2, len(moves) - 1, 12)
        data += struct.pack("<QQ4I3hBB", *boards_of(board), *numbers)
        data += b"".join(struct.pack("bB", *each) for each in moves)
    path.write_bytes(data)
    return path


def scores(book, board):
    return {board.play(each.move).canonical(): each.score for each in book.moves(board)}


def test_an_edax_book_gives_its_scores_and_comes_back_whole(tmp_path):
    source, told = write_edax(tmp_path / "in.dat", wanted := negamaxed(1)), []
    ours = tmp_path / "ours.sqlite"
    assert convert_book(source, ours, on_progress=lambda *n: told.append(n)) == len(wanted)
    assert told[-1] == (len(wanted), len(wanted))
    with Book(ours) as book:
        assert book.positions == len(wanted)
        for board, (_, moves) in wanted.items():
            listed = {board.play(move).canonical(): score for score, move in moves if move != 65}
            assert scores(book, board.transformed(5)) == listed
    convert_book(ours, back := tmp_path / "back.DAT")
    assert edax_positions(back) == edax_positions(source)
    assert back.read_bytes()[18:42] == source.read_bytes()[18:42]


def test_egaroucid_stores_no_links_and_no_passes_and_they_are_found_again(tmp_path):
    source = write_edax(tmp_path / "in.dat", wanted := negamaxed(2))
    middle = tmp_path / "book.egbk3"
    assert convert_book(source, middle) == len(wanted) - 1
    records = list(struct.iter_unpack("<QQbbIbBb", middle.read_bytes()[14:]))
    assert middle.read_bytes()[:14] == b"DICUORAGE\3" + struct.pack("<i", len(records))
    by_boards = {record[:2]: record for record in records}
    for board, (value, moves) in wanted.items():
        if not board.is_legal(PASS):
            # With a1 as bit 63, the same numbers are the board turned half round.
            score, move = moves[-1]
            assert by_boards[boards_of(board)][2:] == (value, 12, 7, max(score, -126), move, 12)
    convert_book(middle, back := tmp_path / "back.dat")
    kept, given = (
        {key: (numbers[4], moves) for key, (numbers, moves) in edax_positions(path).items()}
        for path in (back, source)
    )
    assert kept == given


@pytest.mark.parametrize("kind", ["grown", "games"])
def test_our_books_keep_their_moves_and_whole_scores(tmp_path, kind):
    ours, games = tmp_path / "ours.sqlite", [MUST_PASS, Game("f5d6c3"), Game("f5d6c5")]
    if kind == "grown":
        othello.grow_book(ours, positions=40, depth=2, jobs=1)
    else:
        othello.build_book(games, ours, depth=2, jobs=1)
    convert_book(ours, theirs := tmp_path / "book.dat")
    convert_book(theirs, tmp_path / "back.sqlite")
    positions = edax_positions(theirs)
    for (own, other), (numbers, moves) in positions.items():
        assert numbers[4] == max(moves)[0]
        for _, move in moves[:-1]:
            assert boards_of(least(Board(own, other, Color.BLACK).play(move))) in positions
    assert len(positions[boards_of(least(Board()))][1]) == 4 + 1
    with Book(ours) as book, Book(tmp_path / "back.sqlite") as back:
        for board in (board for game in games for board in game.boards()):
            if wanted := scores(book, board):
                kept = scores(back, board)
                assert [kept.pop(key) for key in wanted] == [*map(round, wanted.values())]
                assert len(kept) <= (kind == "games")  # the best move, if nobody played it
                assert all(score > max(wanted.values()) for score in kept.values())


def test_the_public_books(data, tmp_path):
    for path in data.glob("books/*.dat"):
        convert_book(path, tmp_path / "ours.sqlite")
        convert_book(tmp_path / "ours.sqlite", tmp_path / "back.dat")
        assert edax_positions(tmp_path / "back.dat") == edax_positions(path)
    assert convert_book(data / "books" / "egaroucid-1.egbk3", tmp_path / "ours.sqlite") == 1
    with Book(tmp_path / "ours.sqlite") as book:
        assert [(str(each.move), each.score) for each in book.moves(Board())] == [("f5", 0)]


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("in.dat", lambda data: data[:30], "cut off in its header"),
        ("in.dat", lambda data: data[:-1], "cut off within a position"),
        ("in.dat", lambda data: data[:-44], "cut off"),
        (
            "in.dat",
            lambda data: data[:38] + b"\xff\xff\xff\x7f" + data[42:],
            "claims 2,147,483,647",
        ),
        ("in.dat", lambda data: data[:42] + b"\xff" * 16 + data[58:], "two discs on one square"),
        ("in.egbk3", lambda data: data[:-25], "claims"),
        ("in.egbk3", lambda data: data[:9] + b"\2" + data[10:], "version 2"),
        ("book.bin", lambda data: struct.pack(">2HI", 2718, 2818, 0), "Zebra's book"),
        ("JA_s12.book", lambda data: b"\2\0\0\0" + bytes(40), "NTest's book"),
        ("notes.dat", lambda data: b"f5d6c3" * 100, "not a Flipstakes book"),
    ],
)
def test_a_bad_book_is_refused_and_leaves_no_file(tmp_path, name, spoil, cause):
    good = write_edax(tmp_path / "good.dat", negamaxed(3))
    if name.endswith("3"):
        convert_book(good, good := tmp_path / "good.egbk3")
    (tmp_path / name).write_bytes(spoil(good.read_bytes()))
    before = set(tmp_path.iterdir())
    with pytest.raises(ValueError, match=f"{name}: .*{cause}"):
        convert_book(tmp_path / name, tmp_path / "out.sqlite")
    assert set(tmp_path.iterdir()) == before


def test_a_stopped_conversion_leaves_no_file(tmp_path):
    def stop(done, total):
        raise KeyboardInterrupt

    source = write_edax(tmp_path / "in.dat", negamaxed(3))
    with pytest.raises(KeyboardInterrupt):
        convert_book(source, tmp_path / "out.sqlite", on_progress=stop)
    assert list(tmp_path.iterdir()) == [source]


def test_the_commands_name_the_conversion_and_spare_the_target(cli, tmp_path):
    source, ours = write_edax(tmp_path / "book.dat", negamaxed(4)), tmp_path / "book.sqlite"
    refusal = cli("othello", "book", "show", "--book", source).err
    assert "Edax's book" in refusal
    assert "book convert" in refusal
    assert cli("othello", "book", "convert", source, ours, "--json").json["positions"] > 100
    assert "--force" in cli("othello", "book", "convert", source, ours).err
    assert "must end in" in cli("othello", "book", "convert", source, tmp_path / "a.pgn").err


def test_the_frozen_sample_opens(tmp_path):
    path = shutil.copy(Path(__file__).parents[1] / "samples" / "othello-book-v4.sqlite", tmp_path)
    with Book(path) as book:
        assert [(str(each.move), each.score) for each in book.moves(Board())] == [("f5", -1)]
        assert list(scores(book, Board.from_moves("f5")).values()) == [1]
