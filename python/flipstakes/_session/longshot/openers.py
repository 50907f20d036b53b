"""Begins, opens and lists games of Long Shot, and races that are followed by themselves."""

from typing import Any

from flipstakes._players.longshot import BOTS
from flipstakes._session.autosave import SaveFile
from flipstakes._session.longshot import box, guide, parts, saved_race, sentences
from flipstakes._session.longshot.page import PageSession
from flipstakes._session.longshot.race import RACES, TITLE, RaceSession
from flipstakes._session.longshot.saved_race import SavedRace, Stage
from flipstakes._session.longshot.schema import (
    BoxOffer,
    Named,
    RaceOptions,
    TableOffer,
    TableOptions,
)
from flipstakes._session.longshot.seats import MAX_SEATS, distinct_names
from flipstakes._session.longshot.session import GAME, MAX_STEPS, read_seating
from flipstakes._session.opener import Opener
from flipstakes._session.schema import Summary
from flipstakes._support.text import printable, shorten
from flipstakes._support.wording import _, capitalised, cause_of, listed, named, ngettext, sentence
from flipstakes.longshot import Game, Race, Seat
from flipstakes.longshot._internal import DIFFICULTIES, GAME_FORMAT, Participant, Seating


class TableOpener(Opener[TableOptions]):
    FOLDER, OPTIONS, UPLOADED_FORMAT = GAME, TableOptions, GAME_FORMAT

    def offer(self) -> TableOffer:
        return TableOffer(
            bots=[Named(name, sentences.BOT_NAMES[name]) for name in BOTS],
            boxes=list(map(_offered, [*box.shelf.boxes(), None])),
            difficulties=[Named(name, sentences.DIFFICULTIES[name]) for name in DIFFICULTIES],
            most_seats=MAX_SEATS,
        )

    def begin(self, options: TableOptions) -> PageSession:
        """At a real table the sheets begin blank, for the players to enter their starting cards."""
        if options.guided:
            session = PageSession(guide.first_game(), guide.SEATS, SaveFile(GAME))
            session.is_guided = True
            return session
        seats, cards = options.seats, options.cards
        _check_bots(seats)
        edition, level = box.shelf.edition_of(options.box), options.difficulty
        game = Game(len(seats), edition=edition, cards=cards, difficulty=level)
        if options.table:
            dealt = zip(seats, game.seats, strict=True)
            sheets: list[Seat | dict[str, Any]] = [sheet if who.bot else {} for who, sheet in dealt]
            game = Game.from_table(sheets, edition=edition, cards=cards, difficulty=level)
        return PageSession(game, seats, SaveFile(GAME), options.table)

    def load(self, fields: dict[str, Any], file: SaveFile) -> PageSession:
        return PageSession.from_dict(fields, file)

    def adopt(self, fields: dict[str, Any]) -> PageSession:
        seating, history = Seating.from_dict(fields) or Seating(False, []), fields.get("history")
        if isinstance(history, list) and len(history) + len(seating.undone) > MAX_STEPS:
            raise ValueError(_("a game holds at most {most:,} steps", most=MAX_STEPS))
        _check_bots(seating.seats)
        return self.load(fields, SaveFile(GAME))

    def summary(self, fields: dict[str, Any]) -> Summary | None:
        game = Game.from_dict(fields)
        seating = read_seating(fields, game)
        if not (game.history or seating.undone or seating.table):
            return None
        names, detail = distinct_names(seating.seats), _("Round {round}", round=len(game.rolls))
        detail = sentences.verdict(game, names) if game.is_over() else detail
        return Summary(listed(names), detail, progress=parts.progress(game.race))


class RaceOpener(Opener[RaceOptions]):
    FOLDER, OPTIONS, UPLOADED_FORMAT = RACES, RaceOptions, saved_race.FORMAT

    def begin(self, options: RaceOptions) -> RaceSession:
        race = Race(edition=box.shelf.edition_of(options.box), cards=options.cards)
        return RaceSession(SavedRace(race.edition, [Stage.of(race)], []), SaveFile(RACES))

    def load(self, fields: dict[str, Any], file: SaveFile) -> RaceSession:
        return RaceSession(SavedRace.from_dict(fields), file)

    def summary(self, fields: dict[str, Any]) -> Summary | None:
        edition, stages, undone = SavedRace.from_dict(fields)
        if len(stages) == 1 and not undone:
            return None
        game, rolls = stages[-1].game(edition), sum(bool(stage.roll) for stage in stages)
        detail = ngettext("{count} roll", "{count} rolls", rolls)
        detail = sentences.race_ending(game) if game.is_over() else detail
        return Summary(TITLE, detail, progress=parts.progress(game.race))


def _offered(name: str | None) -> BoxOffer:
    try:
        edition = box.shelf.edition_of(name)
    except (ValueError, OSError) as error:
        return BoxOffer(name, name or "", [], sentence(cause_of(error)))
    sets = sorted(edition.sets, key=lambda each: each != edition.default_set)
    cards = {card.name for each in sets for card in edition.market(each)}
    return BoxOffer(
        name,
        printable(edition.name) if name else _("Our guesses"),
        [Named(each, capitalised(named("set", each))) for each in sets],
        box.guess_note(box.rows_of(edition), cards),
    )


def _check_bots(seats: list[Participant]) -> None:
    """A bot's bare name, and never a description, which could name a script or a long search."""
    for bot in (each.bot for each in seats if each.bot not in (None, *BOTS)):
        raise ValueError(f"a bot here is one of {', '.join(BOTS)}, not {shorten(bot or '')!r}")
