"""Writes the page's JSDoc types from Python's definitions: `python -m scripts.page_types`."""

import json
from pathlib import Path

from msgspec import inspect

from flipstakes._session.longshot import box
from flipstakes._session.longshot import page_schema as page
from flipstakes._session.longshot import schema as longshot
from flipstakes._session.othello import schema as othello
from flipstakes._session.othello.practice import schema as practice
from flipstakes.web import schema as web
from flipstakes.web.phones import Invitation

PATH = Path(__file__).parents[1] / "python" / "flipstakes" / "web" / "static" / "types.js"
RECORDS = (
    *(practice.PracticeState, practice.PracticeOffer),
    *(web.Update, web.Saves, web.Contents),
    *(othello.GameState, othello.StudyState, othello.GameOptions, othello.StudyOptions),
    *(othello.GameOffer, longshot.TableOffer, longshot.TableOptions),
    *(page.PageState, longshot.RaceState, longshot.Draft, page.Moment, page.Attempt, Invitation),
    *(box.schema.BoxState, box.schema.BoxDraft),
)
UNIONS = {
    "OthelloGameCommand": othello.SharedGameCommand,
    "OthelloPracticeCommand": practice.PracticeCommand,
    "OthelloStudyCommand": othello.StudyCommand,
    "LongshotTableCommand": page.PageCommand,
    "LongshotPhoneCommand": page.PhoneCommand,
    "LongshotEdit": longshot.Edit,
}
_PLAIN = {
    inspect.BoolType: "boolean",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.CustomType: "string",  # phrases, boards and moves
    inspect.NoneType: "null",
}


def source() -> str:
    blocks: dict[str, list[str]] = {}

    def name_of(kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType(array_like=True):
                parts = [f"{each.name}: {name_of(each.type)}" for each in kind.fields]
                return f"[{', '.join([f'verb: {json.dumps(kind.tag)}', *parts])}]"
            case inspect.StructType() | inspect.DataclassType():
                return define(kind)
            case inspect.UnionType():
                alias = (n for n, union in UNIONS.items() if inspect.type_info(union) == kind)
                return next(alias, None) or " | ".join(map(name_of, kind.types))
            case inspect.ListType() | inspect.VarTupleType():
                return f"Array<{name_of(kind.item_type)}>"
            case inspect.TupleType():
                return f"[{', '.join(map(name_of, kind.item_types))}]"
            case inspect.DictType():
                return f"Record<{name_of(kind.key_type)}, {name_of(kind.value_type)}>"
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.EnumType():
                return " | ".join(json.dumps(each.value) for each in kind.cls)
        return _PLAIN[type(kind)]

    def define(kind: inspect.StructType | inspect.DataclassType) -> str:
        if not kind.fields:
            return "object"
        games = {"othello", "longshot"} & {*kind.cls.__module__.split(".")}
        name = "".join(games).title() + kind.cls.__name__
        if name not in blocks:
            blocks[name] = [f"@typedef {{object}} {name}"]
            blocks[name] += [
                f"@property {{{name_of(f.type)}}} {f.encode_name}" for f in kind.fields
            ]
        return name

    for record in RECORDS:
        name_of(inspect.type_info(record))
    for name, union in UNIONS.items():
        members = [f"  | {name_of(each)}" for each in inspect.type_info(union).types]
        blocks[name] = ["@typedef {(", *members, f")}} {name}"]
    comments = ("/**\n" + "".join(f" * {line}\n" for line in b) + " */\n" for b in blocks.values())
    head = "// What the server sends and takes. scripts/page_types.py writes this from Python.\n"
    return "\n".join([head, *comments, "export {};\n"])


if __name__ == "__main__":
    PATH.write_text(source(), "utf-8", newline="\n")
