"""A file reads the same however it was saved, and a guess is never silent."""

import io

import pytest

from flipstakes import othello
from flipstakes._support import decoding

NAMES = {"cp1252": "Sébastien Müller", "cp932": "高梨悠介", "cp949": "김동권 이영희"}


def pgn(name):
    return f'[Black "{name}"]\n\n1. f5 d6 *\n'


def black(data, **options):
    return [game.headers["Black"] for game in othello.read_games(io.BytesIO(data), **options)]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
)
@pytest.mark.parametrize("name", NAMES.values())
def test_unicode_needs_no_word(name, encoding, ending):
    assert black(pgn(name).replace("\n", ending).encode(encoding)) == [name]


@pytest.mark.parametrize(("encoding", "name"), NAMES.items())
def test_a_code_page_is_read_and_named_once(encoding, name):
    with pytest.warns(UserWarning, match=f"read as {encoding}.*--encoding") as said:
        assert black(3 * pgn(name).encode(encoding)) == 3 * [name]
    assert len(said) == 1


@pytest.mark.parametrize(
    ("encoding", "name"), [*NAMES.items(), ("cp1251", "Иван"), ("gbk", "王伟")]
)
def test_a_named_encoding_overrules_the_guess(cli, encoding, name):
    data = pgn(name).encode(encoding)
    assert black(data, encoding=encoding) == [name]
    done = cli("othello", "convert", "-", "--to", "pgn", "--encoding", encoding, stdin=data)
    assert (name in done.out, done.err) == (True, "")


def test_a_late_accent_counts():
    data = (pgn("Ann") * 20_000 + pgn("André Müller")).encode("cp1252")
    with pytest.warns(UserWarning, match="cp1252"):
        assert black(data)[-1] == "André Müller"


@pytest.mark.parametrize(
    ("declared", "encoding", "name"),
    [
        ("ISO-8859-1", "cp1252", "Núñez"),
        ("ISO-8859-1", "utf-8", "Núñez"),
        ("gb2312", "gbk", "朱镕"),
        ("euc-kr", "cp949", "똠방"),
        ("Shift_JIS", "cp932", "髙橋"),
        ("Shift_JIS", "utf-8", "髙橋"),
    ],
)
def test_sgf_is_read_as_it_declares_unless_it_was_saved_as_unicode(declared, encoding, name):
    assert black(f"(;GM[2]CA[{declared}]PB[{name}];B[f5])".encode(encoding)) == [name]


@pytest.mark.parametrize("name", ["klingon", "hex", ""])
def test_an_unknown_encoding_is_refused(name):
    with pytest.raises(ValueError, match="encoding must be one such as utf-8"):
        black(b"f5", encoding=name)


@pytest.mark.parametrize(
    ("encoding", "damage"), [("utf-8", b"\xe9"), ("utf-16", b"\0\xd8"), ("cp1252", b"\x81")]
)
def test_bytes_that_do_not_decode_are_named_after_the_lines_before_them(encoding, damage):
    blocks = ["André\n".encode(encoding), damage + b"ab"]
    lines = decoding.text_lines(decoding.decoded(blocks, encoding), encoding)
    assert next(lines) == (1, "André")
    with pytest.raises(ValueError, match=f"line 2: .*not {encoding}.* bytes {damage.hex(' ')}"):
        next(lines)
