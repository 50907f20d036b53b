import re
import subprocess
import sys

import pytest

import flipstakes
from flipstakes.cli.app import _with_wildcards_expanded
from flipstakes.cli.output import print_json, print_long_json, print_table
from flipstakes.cli.table import COMMANDS, GROUPS
from tests.processes import IS_WINDOWS


def test_version(cli):
    assert cli("--version").out == f"flipstakes {flipstakes.__version__}\n"


@pytest.mark.parametrize("words", [(), *map(str.split, GROUPS), *COMMANDS], ids=" ".join)
def test_every_help_has_an_example(cli, words):
    shown = cli(*words, "--help")
    assert shown.status == 0
    assert " ".join(["flipstakes", *words]) in shown.out.partition("Examples:")[2]


def test_help_imports_no_command_and_no_heavy_library():
    script = (
        "import sys; from flipstakes.cli.app import run; run(['--help']);"
        "print(*sys.modules, file=sys.stderr)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert "Usage: flipstakes" in done.stdout
    heavy = {"numpy", "rich", "jinja2", "flipstakes.arena", "flipstakes.cli.output"}
    assert not heavy & set(done.stderr.split())


def test_bad_usage_is_one_line(cli):
    assert "Did you mean 'othello'" in cli("otello").refusal
    assert "--nope" in cli("--nope").refusal


def test_json_has_no_infinities(capsys):
    print_json({"elo": [float("inf"), float("nan"), 1.5]})
    assert "".join(capsys.readouterr().out.split()) == '{"elo":[null,null,1.5]}'


def test_a_long_list_has_no_infinities_either(capsys):
    print_long_json("games", iter([{"loss": float("nan")}, 1.5]), elo=float("inf"))
    assert "".join(capsys.readouterr().out.split()) == '{"elo":null,"games":[{"loss":null},1.5]}'


def test_tables_align_wide_characters_and_show_escapes(capsys):
    print_table(["name", "n"], [["黒石", 10], ["\x1b", 2]])
    assert capsys.readouterr().out == "name   n\n黒石  10\n\\x1b   2\n"


@pytest.mark.parametrize(
    ("arguments", "ending"),
    [
        ("analyze f5 --depth x", r"'--depth': (it must be a whole number|'x' is not a valid)"),
        ("analyze f5 --time x", r"'--time': (it must be a number|'x' is not a valid)"),
        ("engine --protocol x", r"'--protocol': 'x' is not one of"),
    ],
)
def test_a_bad_value_is_named_in_plain_words(cli, arguments, ending):
    assert re.search(ending, cli("othello", *arguments.split()).err)


def test_wildcards_are_expanded_where_the_shell_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("b[1].txt", "a.txt", "c.pgn", "-x"):
        (tmp_path / name).touch()
    words = ["*.txt", "?[1].txt", "*.ggf", "-*", "---*O---", "c.pgn"]
    assert _with_wildcards_expanded(words) == ["a.txt", "b[1].txt", "b[1].txt", *words[2:]]


@pytest.mark.skipif(not IS_WINDOWS, reason="elsewhere the shell expands wildcards")
def test_a_command_takes_wildcards_on_windows(cli, tmp_path):
    (tmp_path / "a.txt").write_text("f5d6")
    (tmp_path / "b.txt").write_text("f5f6")
    assert cli("othello", "games", tmp_path / "*.txt", "--json").json["count"] == 2
