import pytest

from flipstakes._support import decoding, files
from flipstakes._support.text import csv_cell, printable


def test_input_past_a_limit_is_refused(tmp_path):
    path = tmp_path / "long"
    path.write_text("\n" + "x" * (decoding.MAX_LINE + 1))
    with pytest.raises(ValueError, match="limit of 10 bytes"):
        files.read_text(path, limit=10)
    with path.open() as file, pytest.raises(ValueError, match="line 2 is longer"):
        list(decoding.text_lines(file, "utf-8"))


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
