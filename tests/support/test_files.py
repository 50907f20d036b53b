import io

import pytest

from flipstakes._support import files
from flipstakes._support.text import csv_cell, printable


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_text_reads_the_same_however_it_was_saved(encoding, ending):
    saved = f"Sébastien{ending}f5d6".encode(encoding)
    assert files.decode(saved) == "Sébastien\nf5d6"
    stream = io.BufferedReader(io.BytesIO(saved))
    assert list(files.text_lines(stream)) == [(1, "Sébastien"), (2, "f5d6")]
    assert not stream.closed


def test_input_past_a_limit_is_refused(tmp_path):
    path = tmp_path / "long"
    path.write_text("\n" + "x" * (files.MAX_LINE + 1))
    with pytest.raises(ValueError, match="limit of 10 bytes"):
        files.read_text(path, limit=10)
    with path.open("rb") as file, pytest.raises(ValueError, match="line 2 is longer"):
        list(files.text_lines(file))


def test_a_failed_write_leaves_the_old_file(tmp_path):
    path = tmp_path / "page.html"
    files.write_text(path, "old")
    with pytest.raises(TypeError), files.atomic_writer(path) as file:
        file.writelines([b"new", None])
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("page.html", "old")]


def test_a_write_error_names_the_users_path(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"missing.page"):
        files.write_text(tmp_path / "missing" / "page", "")


def test_text_stays_text():
    assert printable("a\x1b[2J\nb\u202eé") == r"a\x1b[2J\nb\u202eé"
    assert [csv_cell(text) for text in ("=1+1", " @x", "name")] == ["'=1+1", "' @x", "name"]
