import codecs
import io
from pathlib import Path

import pytest

from flipstakes import othello

REFUSED = {
    "dat": "no format",
    "egbk3": "no format",
    "jou": "file of names",
    "trn": "file of names",
    "md": "no format",
}
BAD_GAMES = {
    "nboard_test2.ggf": ["game 1, line 1: its board size is 4"],
}
SMALL = [
    "ggf/ggs_komi_and_white_first.ggf",
    "ggf/ggs_synchro_pair_2009.ggf",
    "obf/fforum-1-19.obf",
    "openings/named_zebra.txt",
    "pgn/WTH_1977.pgn",
    "pgn/playok_normal.pgn",
    "transcripts/othello_quest_example.json",
    "transcripts/playok_paste_example.txt",
]
AS_SAVED = {
    "bom": lambda text: codecs.BOM_UTF8 + text.encode(),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n \n")).encode(),
    "latin-1 title": lambda text: f"Parties d'été (2024)\n{text}".encode("latin-1"),
    "upper": lambda text: text.upper().encode(),
    "lower": lambda text: text.lower().encode(),
}


def test_every_file_reads_or_is_refused_for_its_reason(data):
    # test_wthor.py reads the year files.
    for path in filter(Path.is_file, set(data.rglob("*")) - set(data.glob("wthor/*.wtb"))):
        if reason := REFUSED.get(path.suffix[1:].lower()):
            with pytest.raises(ValueError, match=reason):
                list(othello.read_games(path))
            continue
        errors = []
        assert list(othello.read_games(path, on_error=errors.append)), path
        for error, cause in zip(errors, BAD_GAMES.get(path.name, []), strict=True):
            assert cause in str(error)


@pytest.mark.parametrize("name", ["WTH_1977", "WTH_1980", "WTH_1985", "r_WTHOR-1980"])
def test_pgn_years_equal_their_wthor_years(data, name):
    year = name[-4:]
    stored = othello.read_games(data / "wthor" / f"WTH_{year}.wtb")
    for game, twin in zip(othello.read_games(data / "pgn" / f"{name}.pgn"), stored, strict=True):
        del twin.headers["TheoreticalResult"]
        for each in (game, twin):
            each.headers["Event"] = each.headers["Event"].removesuffix(year).rstrip(" -")
        assert game == twin


@pytest.mark.parametrize("suffix", ["pgn", "wtb"])
def test_a_year_with_accented_names_comes_back_whole(data, tmp_path, suffix):
    years = (list(othello.read_games(path)) for path in sorted(data.glob("wthor/*.wtb")))
    games = next(year for year in years if not all(g.headers["Event"].isascii() for g in year))
    othello.write_games(games, tmp_path / f"year.{suffix}")
    assert list(othello.read_games(tmp_path / f"year.{suffix}")) == games


@pytest.mark.filterwarnings("ignore:.* is not Unicode")
@pytest.mark.parametrize("how", AS_SAVED)
def test_files_as_people_save_them_give_the_same_games(data, how):
    for name in SMALL:
        clean = list(othello.read_games(data / name))
        changes_case = how in ("upper", "lower")
        if changes_case and name.endswith(".json"):
            continue
        saved = list(othello.read_games(io.BytesIO(AS_SAVED[how]((data / name).read_text()))))
        if changes_case:
            for game in clean + saved:
                game.headers = {name: value.lower() for name, value in game.headers.items()}
        assert saved == clean, name


def test_ggf_results_come_from_the_board_and_not_from_komi_or_a_wrong_sign(data):
    komi, white_first = othello.read_games(data / "ggf" / "ggs_komi_and_white_first.ggf")
    assert (komi.headers["Result"], komi.headers["Komi"]) == ("36-28", "-0.500")
    assert white_first.start.turn == othello.Color.WHITE
    (wrong_sign,) = othello.read_games(data / "ggf" / "ntest_written.ggf")
    assert wrong_sign.headers["Result"] == "31-33"
