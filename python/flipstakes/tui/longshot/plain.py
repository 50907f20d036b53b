"""Long Shot by typed lines, in sentences that a screen reader can speak."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import groupby

from flipstakes import longshot
from flipstakes._session import Redo
from flipstakes._session.longshot import (
    CORRECTION_HELP,
    MAX_SEATS,
    RACE_QUESTIONS,
    SEAT_EXAMPLE,
    UNDER_WAY_EXAMPLE,
    Answers,
    LongShotSession,
    SeatedGame,
    grid_lines,
    market_hint,
    parse_correction,
    schema,
    sentences,
    setup_help,
)
from flipstakes._support.wording import sentence
from flipstakes.longshot._internal import alternatives, parse_cards
from flipstakes.tui.lines import ask, say
from flipstakes.tui.longshot import wording
from flipstakes.tui.longshot.walk import Walk
from flipstakes.tui.longshot.wording import listed

_HELP = """\
Type the keys of a choice, such as b or b 3, or an action in words, such as bet 3 on 5.
Also: track, market, sheets, log, advice, undo, redo, back, rules, help, quit."""
_TO_CORRECT = "Type correct to change any value."
_CORRECTING = "To correct the table, or carry out a card by hand, type correct and one of these."
_ADVICE_SHOWN = 5


def ask_table(answers: Answers, edition: longshot.Edition, seed: int | None) -> SeatedGame | None:
    """Asks what lies on a real table until it makes a game, or the input ends."""
    say("The cells of the concession grid:", *grid_lines(edition))
    say(f"A seat reads like this. {SEAT_EXAMPLE}")
    say(f"In a race under way, add what it has and has used: {UNDER_WAY_EXAMPLE}")
    with suppress(EOFError):
        while True:
            try:
                return _ask_answers(answers, edition).table(edition, seed)
            except ValueError as error:
                say(sentence(str(error)), "Once more, from the top.")
    return None


def _ask_answers(given: Answers, edition: longshot.Edition) -> Answers:
    def answer(question: str) -> str:
        while told := setup_help(edition, line := ask(question)):
            say(*told)
        if line.lower() in ("quit", "exit"):
            raise EOFError
        return line

    cards = given.cards or answer(f"Market: {market_hint(edition)}?")
    answers = Answers(cards, is_solo=given.is_solo, difficulty=given.difficulty)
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
            say(sentence(str(error)))
    question = "Is the race under way? (yes, or empty for no)"
    while (reply := answer(question).lower()[:1]) not in ("y", "n", ""):
        say("Type yes or no.")
    if reply == "y":
        for name, (label, hint) in RACE_QUESTIONS.items():
            answers.race[name] = answer(f"{label} ({hint}):")
    return answers


def play(session: LongShotSession) -> None:
    state = session.state()
    names = listed(seat.name for seat in state.seats if not seat.is_rival)
    say(f"Long Shot, with {names}.", *wording.seat_hints(state), _HELP)
    if state.is_table:
        say(_TO_CORRECT)
    if state.seats[-1].is_rival:
        say(f"You play against the rival. {state.edition.solo_note}")
    with suppress(EOFError):
        _Dialogue(session).run()


class _Dialogue:
    def __init__(self, session: LongShotSession) -> None:
        self._session = session
        self._look()
        self._reports: dict[str, Callable[[], Iterator[str]]] = {
            "track": self._track,
            "market": self._market,
            "sheets": self._sheets,
            "log": lambda: map(_entry, self._state.log),
            "advice": self._advice,
        }

    def run(self) -> None:
        while True:
            if self._state.is_thinking:
                self._session.play_computer()
                self._tell_step()
                continue
            if result := self._state.result:
                say(*_scores(result))
                if not self._state.is_table:
                    return
            try:
                self._obey(ask(self._question()).lower())
            except ValueError as error:
                say(sentence(str(error)))
                if self._state.is_table and isinstance(error, longshot.InvalidActionError):
                    say(_TO_CORRECT)

    def _look(self) -> None:
        self._state = self._session.state()
        self._walk = Walk(self._state.menus)

    def _question(self) -> str:
        if self._state.result:
            return "Type undo to correct the last step, or quit."
        seat = self._state.seats[self._state.player]
        offered = [
            "press Enter" if choice.key == "space" else f"{choice.key} {choice.label}"
            for choice in self._walk.choices
            if not choice.refusal
        ]
        return (
            f"{seat.name} (${seat.cash}), {self._walk.question.rstrip('?')}: {'; '.join(offered)}?"
        )

    def _obey(self, line: str) -> None:
        state = self._state
        line = {"a": "advice", "m": "market", "s": "sheets", "l": "log"}.get(line, line)
        match line:
            case "quit" | "q" | "exit":
                raise EOFError
            case "help" | "?":
                say(_HELP, *[_TO_CORRECT] * state.is_table, *self._choices(), sentences.ENDING)
            case "rules":
                say(wording.rules(state).replace("\t", ": "))
            case _ if line.startswith("correct"):
                self._correct(line.removeprefix("correct").strip(": "))
            case "undo" | "u":
                say(wording.undo(self._session))
                self._look()
            case "redo":
                self._session.act(Redo())
                say("Redone.")
                self._tell_step()
            case "back":
                self._walk.back()
            case _ if line in self._reports:
                say(*self._reports[line]())
            case "" | "roll" if not (state.rolled or state.is_table):
                self._play(None)
            case _ if line.startswith("roll") and not state.is_table:
                raise ValueError("the dice are typed in only with --table")
            case _ if state.result or re.search("[a-z]{3}", line):  # no three keys are letters
                self._play(line)
            case _:
                self._press(line)

    def _choices(self) -> Iterator[str]:
        for about, alike in groupby(self._walk.choices, lambda each: each.refusal or each.about):
            yield f"{listed(choice.label for choice in alike)}: {about}"

    def _press(self, keys: str) -> None:
        """All of the keys, or none."""
        before, chosen = self._walk.path, None
        try:
            for key in "".join(keys.split()):
                if chosen:
                    raise ValueError(f"the choice is complete before the key {key!r}")
                chosen = self._walk.press(key)
        except ValueError:
            self._walk.path = before
            raise
        if chosen:
            self._play(chosen.step)

    def _play(self, step: str | None) -> None:
        self._session.act(schema.Play(step, self._state.stamp))
        self._tell_step()

    def _correct(self, text: str) -> None:
        if not self._state.is_table:
            raise ValueError("corrections are made only with --table")
        if text:
            self._session.act(schema.Correct(parse_correction(text, self._state)))
            self._tell_step()
        else:
            say(_CORRECTING, CORRECTION_HELP.replace("\t", ": "))

    def _tell_step(self) -> None:
        told = len(self._state.log)
        self._look()
        say(*map(_entry, self._state.log[told:]))
        if self._session.save_error:
            say(self._session.save_error)

    def _track(self) -> Iterator[str]:
        self._session.think_now()
        self._state = self._session.state()
        edition = self._state.edition
        yield f"Bets close on space {edition.no_bet}, and the finish is {edition.finish}."
        for each in self._state.horses:
            yield (
                f"Horse {each.horse}: space {each.position}, wins {(each.places or [0])[0]:.0%}, "
                f"pays {listed(each.pays)}; $1 returns ${each.value:.2f} on average."
            )
        chances = (f"{seat.name} {seat.chance:.0%}" for seat in self._state.seats)
        yield f"Chances to win: {listed(chances)}."
        yield f"{self._state.odds_note.rstrip('.')}."

    def _market(self) -> Iterator[str]:
        for each in self._state.horses:
            held = f"owned by {each.owner}" if each.owner else f"${each.cost}"
            yield f"Horse {each.horse}, {held}, bar {listed(each.bar)}. {wording.ability(each)}"

    def _sheets(self) -> Iterator[str]:
        edition = self._state.edition
        cells = [pair for row in edition.grid for pair in row]
        for seat in self._state.seats:
            bets = listed(f"${dollars} on {horse}" for horse, dollars in seat.bets.items())
            holds = f"{seat.name}: ${seat.cash}. Bets: {bets}. Horses: {listed(seat.horses)}."
            free = listed(f"{n} at {at}" for at, n in cells if at not in seat.concessions)
            marks = (
                f" Helmets: {listed(seat.helmets)}. Jerseys: {listed(seat.jerseys)}. "
                f"Wilds left: {edition.wilds - seat.wilds_used}. Open cells: {free}. "
                f"Bonuses left: {wording.bonuses_left(self._state, seat)}."
            )
            yield holds if seat.is_rival else holds + marks

    def _advice(self) -> Iterator[str]:
        self._session.act(schema.Advise())
        self._session.think_now()
        self._look()
        for best, *others in self._state.advice[:_ADVICE_SHOWN]:
            yield (
                f"{best.text} Wins {best.chance:.0%}, with ${best.money:.0f} on average. "
                f"{best.reason} Type {best.step}. {alternatives([each.step for each in others])}"
            ).strip()


def _entry(entry: schema.Entry) -> str:
    return " ".join([wording.step(entry), *entry.effects])


def _scores(result: schema.Result) -> Iterator[str]:
    yield result.podium
    for row in result.rows:
        parts = zip(result.items, row.amounts, strict=True)
        yield f"{row.name}: {listed(f'{name.lower()} ${dollars}' for name, dollars in parts)}."
    yield result.verdict
