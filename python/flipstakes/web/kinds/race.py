"""A race of Long Shot that is followed by itself."""

from typing import Any

from flipstakes._session import SaveFile
from flipstakes._session.longshot import RACES, RaceSession, sentences
from flipstakes._session.othello import Explorer
from flipstakes._support.files import error_context
from flipstakes._support.text import counted
from flipstakes.longshot import Race, Roll
from flipstakes.web.kinds import tables

FOLDER = RACES
_TITLE = "Following a race"
_HELP = """\
Tap each roll: first the horse die, then the other. The horses on its bar move by themselves.
Correct\tEnter there each mark that a jersey adds to a bar, and each move by a bonus or an ability.
Odds\tWin is a horse's chance of 1st, and Value is what $1 on it returns on average, if nobody \
acts again."""


def choices() -> dict[str, Any]:
    return {}


def create(options: dict[str, Any], explorer: Explorer) -> RaceSession:
    return RaceSession.begin(Race(cards=tables.market(options)))


def resume(file: SaveFile, explorer: Explorer) -> RaceSession:
    fields = file.read()
    with error_context(file.path):
        return RaceSession.from_dict(fields, file)


def adopt(fields: dict[str, Any], explorer: Explorer) -> RaceSession | None:
    if fields.get("format") != RaceSession.FORMAT:
        return None
    return RaceSession.from_dict(fields, SaveFile(RACES))


def summary(fields: dict[str, Any]) -> dict[str, Any] | None:
    if (
        len((session := RaceSession.from_dict(fields, SaveFile(RACES))).stages) == 1
        and not session.undone
    ):
        return None
    game, rolls = session.game, sum(bool(stage.roll) for stage in session.stages)
    detail = tables.ending(game) if game.is_over() else counted(rolls, "roll")
    return {"title": _TITLE, "detail": detail, "positions": tables.thumbnail(game.race)}


def state(session: RaceSession) -> dict[str, Any]:
    game, stages = session.game, session.stages
    return tables.menu(game, True, not game.is_over()) | {
        "title": _TITLE,
        "step": tables.stamp(stages),
        "edition": tables.components(game.edition),
        "rules": _HELP,
        "horses": tables.horses(game.race, sentences.odds(game.race), {}),
        "oddsNote": "The odds if no player acts again",
        "table": tables.layout(game.race),
        "dice": stages[-1].roll and Roll(*stages[-1].roll)._asdict(),
        "question": tables.ending(game) if game.is_over() else "Which horse was rolled?",
        "log": [tables.entry(None, bool(stage.roll), *stage.told) for stage in stages[1:]],
        "canUndo": len(stages) > 1,
        "canRedo": bool(session.undone),
    }


def act(session: RaceSession, command: list[Any]) -> None:
    match command:
        case ["play", str(roll), int(stamp)]:
            tables.check_stamp(stamp, session.stages)
            session.play(roll)
        case ["correct", dict(fields)]:
            tables.correct(session.correct, fields, tables.RACE_FIELDS)
        case ["undo"]:
            session.undo()
        case ["redo"]:
            session.redo()
        case _:
            raise ValueError("there is no such command")
