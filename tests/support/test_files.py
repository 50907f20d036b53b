import io

import pytest

from flipstakes._support import decoding, files
from flipstakes._support.text import csv_cell, printable


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_however_it_was_saved(encoding, ending):
    saved = f"Sébastien{ending}f5d6".encode(encoding)
    assert decoding.decode(saved) == "Sébastien\nf5d6"
    stream = io.BufferedReader(io.BytesIO(saved))
    assert list(decoding.text_lines(stream)) == [(1, "Sébastien"), (2, "f5d6")]
    assert not stream.closed


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    ["f5", "-" * 27 + "OX", "Núñez,f5d6", "café", "(;PB[Zoë])\x1a", "f5d6\n" * 50_000 + "André"],
    ids=lambda text: ascii(text[-9:]),
)
def test_short_text_and_a_late_accent_read_the_same(text, encoding):
    assert decoding.decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("encoding", "damage"),
    [("utf-8", b"\xe9"), ("utf-8-sig", b"\xff"), ("utf-16", b"\0\xd8"), ("cp1252", b"\x81")],
)
def test_bytes_that_do_not_decode_are_named_after_the_lines_before_them(encoding, damage):
    first = "André " + "f5d6" * 20
    lines = decoding.text_lines(io.BytesIO(f"{first}\n".encode(encoding) + damage + b"ab"))
    assert next(lines) == (1, first)
    with pytest.raises(ValueError, match=f"line 2: .*encoding.* bytes {damage.hex(' ')}"):
        next(lines)


def test_input_past_a_limit_is_refused(tmp_path):
    path = tmp_path / "long"
    path.write_text("\n" + "x" * (decoding.MAX_LINE + 1))
    with pytest.raises(ValueError, match="limit of 10 bytes"):
        files.read_text(path, limit=10)
    with path.open("rb") as file, pytest.raises(ValueError, match="line 2 is longer"):
        list(decoding.text_lines(file))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "page.html"
    files.write_text(path, "old")
    with pytest.raises(TypeError), files.atomic_writer(path) as file:
        file.writelines([b"new", None])
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("page.html", "old")]


def test_a_write_error_names_the_users_path(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing[/\\]+page"):
        files.write_text(tmp_path / "missing" / "page", "")


def test_text_stays_text():
    assert printable("a\x1b[2J\nb\u202eé") == r"a\x1b[2J\nb\u202eé"
    assert [csv_cell(text) for text in ("=1+1", " @x", "name")] == ["'=1+1", "' @x", "name"]


def test_a_file_is_replaced_though_another_is_reading_it_just_then(tmp_path, monkeypatch):
    (path := tmp_path / "save").write_text("old")
    with path.open() as reader:
        monkeypatch.setattr("time.sleep", lambda _: reader.close())
        files.write_text(path, "new")
    assert path.read_text() == "new"
