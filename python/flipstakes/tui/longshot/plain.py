"""Long Shot by typed lines, in sentences that a screen reader can speak."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby

from flipstakes import longshot
from flipstakes._session.longshot import (
    CORRECTION_HELP,
    MAX_SEATS,
    RACE_QUESTIONS,
    SEAT_EXAMPLE,
    UNDER_WAY_EXAMPLE,
    Answers,
    LongShotSession,
    Menu,
    Step,
    Table,
    grid_lines,
    grouped,
    market_hint,
    sentences,
    setup_help,
)
from flipstakes._session.longshot.sentences import listed
from flipstakes._support.text import sentence
from flipstakes.longshot._internal import parse_cards, with_names
from flipstakes.tui.lines import ask, say

_HELP = """\
Type the keys of a choice, such as b or b 3, or an action in words, such as bet 3 on 5.
Also: track, market, sheets, log, advice, undo, redo, back, rules, help, quit."""
_TO_CORRECT = "Type correct to change any value."
_CORRECTING = "To correct the table, or carry out a card by hand, type correct and one of these."
_ADVICE_SHOWN = 5


def ask_table(answers: Answers, edition: longshot.Edition, seed: int | None) -> Table | None:
    """Asks what lies on a real table until it makes a game, or the input ends."""
    say("The cells of the concession grid:", *grid_lines(edition))
    say(f"A seat reads like this. {SEAT_EXAMPLE}")
    say(f"In a race under way, add what it has and has used: {UNDER_WAY_EXAMPLE}")
    with suppress(EOFError):
        while True:
            try:
                return _ask_answers(answers, edition).table(edition, seed)
            except ValueError as error:
                say(sentence(error), "Once more, from the top.")
    return None


def _ask_answers(given: Answers, edition: longshot.Edition) -> Answers:
    def answer(question: str) -> str:
        while told := setup_help(edition, line := ask(question)):
            say(*told)
        if line.lower() in ("quit", "exit"):
            raise EOFError
        return line

    cards = given.cards or answer(f"Market: {market_hint(edition)}?")
    answers = Answers(cards, is_solo=given.is_solo)
    edition.market(parse_cards(answers.cards))
    while (number := len(answers.seats)) < (1 if given.is_solo else len(given.seats) or MAX_SEATS):
        start = "".join(given.seats[number : number + 1])
        typed = answer(start.strip() or f"Player {number + 1} (empty if no more):")
        if not (line := typed if ":" in typed else start + typed):
            break
        try:
            # Tried at once, beside a spare seat, so that a slip costs only its own line.
            Answers(answers.cards, [*answers.seats, line, "spare"][:MAX_SEATS]).table(edition, 0)
            answers.seats.append(line)
        except ValueError as error:
            say(sentence(error))
    question = "Is the race under way? (yes, or empty for no)"
    while (reply := answer(question).lower()[:1]) not in ("y", "n", ""):
        say("Type yes or no.")
    if reply == "y":
        for name, (label, hint) in RACE_QUESTIONS.items():
            answers.race[name] = answer(f"{label} ({hint}):")
    return answers


def play(session: LongShotSession, advice_seconds: float) -> None:
    say(f"Long Shot, with {listed(session.names)}.", *session.seat_hints, _HELP)
    if session.is_table:
        say(_TO_CORRECT)
    if session.game.rival:
        say(f"You play against the rival. {sentences.solo_label(session.game.edition)}")
    with suppress(EOFError):
        _Dialogue(session, advice_seconds).run()


class _Dialogue:
    def __init__(self, session: LongShotSession, advice_seconds: float) -> None:
        self._session, self._game = session, session.game
        self._names = sentences.sheet_names(session.game, session.names)
        self._advice_seconds = advice_seconds
        self._menu = Menu(self._game, session.is_table)
        self._reports: dict[str, Callable[[], Iterator[str]]] = {
            "track": self._track,
            "market": self._market,
            "sheets": self._sheets,
            "log": self._log,
            "advice": self._advice,
        }

    def run(self) -> None:
        session, game = self._session, self._game
        while True:
            if session.waits_for_computer:
                self._play(session.computer_step())
                continue
            if game.is_over():
                say(*self._scores())
                if not session.is_table:
                    return
            try:
                self._obey(ask(self._question()).lower())
            except ValueError as error:
                say(sentence(with_names(error, self._names)))
                if session.is_table and isinstance(error, longshot.InvalidActionError):
                    say(_TO_CORRECT)

    def _question(self) -> str:
        if self._game.is_over():
            return "Type undo to correct the last step, or quit."
        name, cash = self._names[self._game.player], self._game.seats[self._game.player].cash
        offered = [
            "press Enter" if choice.key == "space" else f"{choice.key} {choice.label}"
            for choice in self._menu.choices()
            if choice.is_allowed
        ]
        return f"{name} (${cash}), {self._menu.question.rstrip('?')}: {'; '.join(offered)}?"

    def _obey(self, line: str) -> None:
        line = {"a": "advice", "m": "market", "s": "sheets", "l": "log"}.get(line, line)
        match line:
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "?":
                say(_HELP, *[_TO_CORRECT] * self._session.is_table, *self._choices())
                say(sentences.ENDING)
            case "rules":
                say(sentences.all_rules(self._game).replace("\t", ": "))
            case _ if line.startswith("correct"):
                self._correct(line.removeprefix("correct").strip(": "))
            case "undo" | "u":
                say(f"Undone. {self._session.undo()}.")
                self._menu = Menu(self._game, self._session.is_table)
            case "redo":
                self._session.redo()
                say("Redone.")
                self._tell_step()
            case "back":
                del self._menu.typed[-1:]
            case _ if line in self._reports:
                say(*self._reports[line]())
            case "" | "roll" if self._game.needs_roll() and not self._session.is_table:
                self._play(None)
            case _ if line.startswith("roll") and not self._session.is_table:
                raise ValueError("the dice are typed in only with --table")
            case _ if re.search("[a-z]{3}", line):  # no three keys in a row are letters
                self._play(line)
            case _:
                self._press(line)

    def _choices(self) -> Iterator[str]:
        for about, alike in groupby(self._menu.choices(), lambda choice: choice.about):
            yield f"{listed(choice.label for choice in alike)}: {about}"

    def _press(self, keys: str) -> None:
        """All of the keys, or none."""
        before = list(self._menu.typed)
        steps: list[Step] = []
        try:
            for key in "".join(keys.split()):
                if steps:
                    raise ValueError(f"the choice is complete before the key {key!r}")
                steps = self._menu.press(key)
        except ValueError:
            self._menu.typed = before
            raise
        if steps:
            self._play(*steps)

    def _play(self, step: Step) -> None:
        self._session.play(step)
        self._tell_step()

    def _correct(self, text: str) -> None:
        if not self._session.is_table:
            raise ValueError("corrections are made only with --table")
        if text:
            self._session.correct_by_text(text)
            self._tell_step()
        else:
            say(_CORRECTING, CORRECTION_HELP.replace("\t", ": "))

    def _tell_step(self) -> None:
        self._menu = Menu(self._game, self._session.is_table)
        say(" ".join(sentences.told(self._game.log(self._session.names)[-1], self._names)))
        if self._session.save_error:
            say(self._session.save_error)

    def _track(self) -> Iterator[str]:
        race, edition = self._game.race, self._game.edition
        odds = self._session.outlook
        yield f"Bets close on space {edition.no_bet}, and the finish is {edition.finish}."
        for index, position in enumerate(race.positions):
            yield (
                f"Horse {index + 1}: space {position}, wins {odds.places[index, 0]:.0%}, "
                f"pays {listed(edition.odds[index])}; "
                f"$1 returns ${odds.bet_value[index]:.2f} on average."
            )
        chances = zip(self._session.names, odds.win_chances, strict=True)
        yield f"Chances to win: {listed(f'{name} {chance:.0%}' for name, chance in chances)}."
        yield "These odds are a forecast that allows for the players' actions."

    def _market(self) -> Iterator[str]:
        owners, bars = sentences.owners(self._game), self._game.race.bars
        for card in self._game.cards:
            owner = owners.get(card.horse)
            held = f"${card.cost}" if owner is None else f"owned by {self._names[owner]}"
            bar = listed(bars[card.horse])
            yield f"Horse {card.horse}, {held}, bar {bar}. {sentences.ability(card)}"

    def _sheets(self) -> Iterator[str]:
        edition = self._game.edition
        for number, (name, seat) in enumerate(zip(self._names, self._game.seats, strict=False)):
            bets = listed(f"${dollars} on {horse}" for horse, dollars in seat.bets.items())
            cells = [pair for row in edition.grid for pair in row.items()]
            free = listed(f"{n} at {at}" for at, n in cells if at not in seat.concessions)
            yield (
                f"{name}: ${seat.cash}. Bets: {bets}. Horses: {listed(seat.horses)}. "
                f"Helmets: {listed(seat.helmets)}. Jerseys: {listed(seat.jerseys)}. "
                f"Wilds left: {edition.wilds - seat.wilds_used}. Open cells: {free}. "
                f"Bonuses left: {sentences.bonuses_left(self._game, number)}."
            )
        if rival := self._game.rival:
            bets = listed(f"${dollars} on {horse}" for horse, dollars in rival.bets.items())
            yield f"{self._names[-1]}: ${rival.cash}. Bets: {bets}. Horses: {listed(rival.horses)}."

    def _log(self) -> Iterator[str]:
        entries = self._game.log(self._session.names)
        return (" ".join(sentences.told(entry, self._names)) for entry in entries)

    def _advice(self) -> Iterator[str]:
        self._menu.typed.clear()
        advice = longshot.advise(self._game, time=self._advice_seconds, names=self._session.names)
        for group in grouped(advice)[:_ADVICE_SHOWN]:
            each = group[0]
            yield (
                f"{sentence(each.text)} Wins {each.win_chance:.0%}, with ${each.money:.0f} "
                f"on average. {each.reason} Type {each.action}. {sentences.alternatives(group)}"
            ).strip()

    def _scores(self) -> Iterator[str]:
        yield sentence(sentences.podium(self._game))
        for number, items in sentences.ranking(self._game):
            parts = zip(sentences.SCORE_ITEMS, items, strict=True)
            yield f"{self._names[number]}: {listed(f'{n.lower()} ${d}' for n, d in parts)}."
        yield sentences.verdict(self._game, self._names)
