"""Headers as people and apps write them beside a game: `Black: Ann (1500)`, `White wins 40-24`."""

import re
from functools import lru_cache

from flipstakes.othello._formats import headers

# For each header, the labels that it goes by once spaces and punctuation are gone.
_LABELS = {
    "Black": "(?:player)?black(?:player)?(?:name)?|黒番?|先手番?|흑(?:번|돌)?|선공|●",
    "White": "(?:player)?white(?:player)?(?:name)?|白番?|後手番?|백(?:번|돌)?|후공|○",
    "BlackElo": "black(?:elo|rating)|ratingblack",
    "WhiteElo": "white(?:elo|rating)|ratingwhite",
    "BlackDiscs": "black(?:dis[ck]s|score)",
    "WhiteDiscs": "white(?:dis[ck]s|score)",
    "Event": "event|tournament|大会名?|대회명?",
    "Site": "site|place|server",
    "Date": "(?:game)?date(?:time|played)?|year|played(?:on|at)?|日付|日時|対局日|날짜|일자|대국일",
    "Round": "round",
    "Result": "result|(?:final)?score|結果|결과",
    "Opening": "opening",
    "Variant": "variant",
    "Comment": "comments?|notes?|memo",
}
_LABEL = re.compile("|".join(f"(?P<{name}>{labels})" for name, labels in _LABELS.items()), re.I)
_ENDINGS = (("resign", headers.RESIGNATION), ("on time", headers.TIME))
_FIELD = re.compile(r"([^:=]{1,30})[:=](.*)|([●○])(.*)")
_PLAYER = r"([^()\[\]]{1,80}?)\s*+[(\[](?:R|rating:? ?)?(\d{1,4}(?:\.\d+)?)[)\]]"
_RATED = re.compile(_PLAYER, re.I)
_DISCS = r"(\d{1,2})\s*+[-:]\s*+(\d{1,2})"
_PAIRING = re.compile(rf"{_PLAYER}\s*+(?:vs?\.?\s|対|[-/]|{_DISCS}\s)\s*+{_PLAYER}[\s:,.]*+", re.I)
_NAME_AND_SIDE = r"([^()]{1,80}?)\s*+\((black|white)\)"
_SIDES = re.compile(rf"{_NAME_AND_SIDE}\s*+(?:vs?\.?\s|[-/,])\s*+{_NAME_AND_SIDE}[\s:,.]*+", re.I)
_NEXT_FIELD = re.compile(r"[\s,|/]++(?=(\w++(?: \w++)?):)")
_WIN = re.compile(
    rf"\b(?:(black|white) (wins|won|resign(?:s|ed)|los(?:es|t))|drawn?)\b(?:\D{{0,20}}{_DISCS})?",
    re.I,
)


@lru_cache(maxsize=1024)
def header_name(label: str) -> str | None:
    found = _LABEL.fullmatch(re.sub(r"[\s_*-]+", "", label))
    return found and found.lastgroup


def fields_in(line: str) -> dict[str, str] | None:
    """The headers that a line of text gives, or None if it is of no such form."""
    line = line[:400]
    found = _FIELD.fullmatch(line)
    if found and (name := header_name(found[1] or found[3])):
        value, rest = _before_next_field(name, found[2] or found[4] or "")
        return field(name, value.strip()) | (fields_in(rest) or {})
    if (found := _SIDES.fullmatch(line)) and found[2].lower() != found[4].lower():
        return {found[2].title(): found[1], found[4].title(): found[3]}
    if found := _PAIRING.fullmatch(line):
        black, black_elo, *discs, white, white_elo = found.groups()
        result = {"Result": "-".join(discs)} if discs[0] else {}
        pair = {"Black": black, "BlackElo": black_elo, "White": white, "WhiteElo": white_elo}
        return pair | result
    return result_in(line)


def _before_next_field(name: str, text: str) -> tuple[str, str]:
    """Parts `Ann, White: Bo` after the name. A comment keeps all that follows it."""
    for gap in _NEXT_FIELD.finditer(text) if name != "Comment" else ():
        if header_name(gap[1]) and text[: gap.start()].strip():
            return re.sub(r"\s(?:vs?\.?|-)\Z", "", text[: gap.start()]), text[gap.end() :]
    return text, ""


def field(name: str, value: str) -> dict[str, str]:
    if name in ("Black", "White") and (rated := _RATED.fullmatch(value)):
        return {name: rated[1], f"{name}Elo": rated[2]}
    if name in ("Black", "White") and re.fullmatch(r"\d{1,2}", value):
        name += "Discs"
    if name == "Date":
        return headers.date_and_time(value)
    if name == "Result" and (discs := re.fullmatch(_DISCS, value)):
        return {name: "-".join(discs.groups())}
    return (name == "Result" and result_in(value)) or {name: value}


def result_in(sentence: str) -> dict[str, str] | None:
    """Whichever number comes first in `White wins 40-24`, the winner has the larger."""
    if not (found := _WIN.match(sentence)):
        return None
    discs = sorted(map(int, filter(None, found.groups()[2:])))
    if not found[1]:
        is_sure = bool(discs) or not sentence[found.end() :].strip(" .!")
        return {"Result": "-".join(map(str, discs)) or "1/2-1/2"} if is_sure else None
    black_won = (found[1].lower() == "black") == (found[2].lower() in ("wins", "won"))
    ending = next((name for word, name in _ENDINGS if word in sentence.lower()), "")
    result = "-".join(map(str, (discs or [0, 1])[:: -1 if black_won else 1]))
    return {"Result": result, "Termination": ending}


def finished(found: dict[str, str]) -> dict[str, str]:
    """The headers of a game, once all its fields are in."""
    found = headers.tidy(found.items())
    if "BlackDiscs" in found and "WhiteDiscs" in found:
        found.setdefault("Result", f"{found.pop('BlackDiscs')}-{found.pop('WhiteDiscs')}")
    return found
