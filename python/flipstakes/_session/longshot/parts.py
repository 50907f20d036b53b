"""Makes the parts of a state from a game, for a whole one and a race alike."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import astuple
from zlib import crc32

from flipstakes._session.longshot import schema, sentences
from flipstakes._support.text import printable
from flipstakes._support.wording import _, named, sentence
from flipstakes.longshot import (
    Advice,
    Edition,
    Forecast,
    Game,
    LogEntry,
    Odds,
    Race,
    Review,
)
from flipstakes.longshot._internal import RIVAL, grouped, is_costly, step_kind

_DECISIONS_SHOWN = 6


def components(edition: Edition) -> schema.Components:
    def cards(horse: int) -> list[schema.Named]:
        own = [card.name for card in edition.cards if card.horse == horse]
        return [schema.Named(name, sentences.card_name(name)) for name in (*own, f"Blank {horse}")]

    return schema.Components(
        finish=edition.finish,
        starts=[edition.finish - steps for steps in edition.distances],
        no_bet=edition.no_bet,
        wilds=edition.wilds,
        grid=[list(row.items()) for row in edition.grid],
        bonuses=[
            schema.Bonus(name, sentences.bonus_label(name, each.amount), each.boxes)
            for name, each in edition.bonuses.items()
        ],
        odds=list(edition.odds),
        cards=[cards(horse) for horse in range(1, 9)],
        solo_name=named("edition", printable(edition.solo.name)),
        solo_note=sentences.solo_note(edition),
        solo_rows=[
            schema.SoloRow(face, list(map(sentences.rival_action, actions)))
            for face, actions in edition.solo.actions.items()
        ],
    )


def horses(
    race: Race, odds: Odds | Forecast | None, owners: Mapping[int, str]
) -> list[schema.Horse]:
    places, bars = {horse: place for place, horse in enumerate(race.finished, 1)}, race.bars
    return [
        schema.Horse(
            horse=card.horse,
            name=sentences.card_name(card.name),
            text=card.text,
            cost=card.cost,
            position=race.positions[row],
            place=places.get(card.horse),
            bar=bars[card.horse],
            pays=race.edition.odds[row],
            owner=owners.get(card.horse),
            places=odds.places[row].tolist() if odds else None,
            value=float(odds.bet_value[row]) if odds else None,
            purse=float(odds.owner_value[row]) if odds else None,
        )
        for row, card in enumerate(race.cards)
    ]


def sheets(
    game: Game, names: Sequence[str], people: Collection[int], odds: Forecast | None
) -> list[schema.Sheet]:
    """The seats', and then the solo rival's."""
    chances = [*odds.win_chances.tolist(), 1 - float(odds.win_chances[0])] if odds else None
    return [
        schema.Sheet(
            name=[*names, RIVAL][number],
            is_person=number in people,
            is_rival=number == game.players,
            chance=chances[number] if chances else None,
            cash=seat.cash,
            bets=dict(seat.bets),
            concessions=list(seat.concessions),
            helmets=list(seat.helmets),
            jerseys=list(seat.jerseys),
            horses=list(seat.horses),
            wilds_used=seat.wilds_used,
            bonuses_used=dict(seat.bonuses_used),
        )
        for number, seat in enumerate([*game.seats, *filter(None, [game.rival])])
    ]


def owners(seats: Sequence[schema.Sheet]) -> dict[int, str]:
    return {horse: seat.name for seat in seats for horse in seat.horses}


def entry(logged: LogEntry, name: str | None) -> schema.Entry:
    kind = step_kind(logged.step)
    if kind == "correction":
        return schema.Entry(None, False, _("Corrected."), logged.effects)
    text = _("{sentence}.", sentence=logged.text) if name else sentence(logged.text)
    return schema.Entry(name, kind == "roll", text, logged.effects)


def advice(ranked: Sequence[Advice]) -> list[list[schema.AdviceLine]]:
    return [
        [
            schema.AdviceLine(
                str(a.action), sentence(a.text), a.reason, a.win_chance, a.win_error, a.money
            )
            for a in group
        ]
        for group in grouped(ranked)
    ]


def result(game: Game, names: Sequence[str]) -> schema.Result:
    winners = game.winners() or [game.players]
    rows = [
        schema.ScoreRow([*names, RIVAL][number], number in winners, list(astuple(score)))
        for number, score in enumerate([*game.scores(), *filter(None, [game.rival_score()])])
    ]
    rows.sort(key=lambda row: (not row.has_won, -row.amounts[-1]))
    verdict, podium = sentences.verdict(game, names), sentence(sentences.podium(game))
    return schema.Result(verdict, podium, sentences.SCORE_ITEMS, rows)


def review(found: Review, names: Sequence[str], people: Collection[int]) -> schema.GameReview:
    """People want to learn from their own decisions, and not from the bots'."""
    decisions = [each for each in found.decisions if each.seat in people or not people]
    worst = sorted(decisions, key=lambda each: -each.dollars)[:_DECISIONS_SHOWN]
    return schema.GameReview(
        chances=found.win_chances,
        seats=[schema.ReviewedSeat(s.name, s.dollars, s.error_rate, s.luck) for s in found.seats],
        worst=[
            schema.CostlyDecision(d.step, d.round, names[d.seat], d.text, d.best_text, d.dollars)
            for d in worst
            if is_costly(d)
        ],
    )


def progress(race: Race) -> list[float]:
    return [position / race.edition.finish for position in race.positions]


def stamp(history: object) -> int:
    return crc32(ascii(history).encode())


def check_stamp(given: int, history: object) -> None:
    if given != stamp(history):
        raise ValueError(_("the game has gone on meanwhile, so that was not played"))
