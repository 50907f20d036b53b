"""Begins, opens and lists sittings, and sums up the progress."""

from typing import Any

from flipstakes._session.autosave import SaveFile
from flipstakes._session.opener import Opener
from flipstakes._session.othello.explorer import Explorer
from flipstakes._session.othello.practice import decks, lesson, progress, sentences
from flipstakes._session.othello.practice.exercise import Exercise
from flipstakes._session.othello.practice.schema import (
    Deck,
    PracticeOffer,
    PracticeOptions,
    StudyPractice,
    Tally,
)
from flipstakes._session.othello.practice.session import SITTINGS, Practice, Sitting
from flipstakes._session.othello.study import Study
from flipstakes._session.schema import Summary
from flipstakes._support.wording import Phrase, _, joined
from flipstakes.othello._internal import GRADES, SIDES, source_of


class PracticeOpener(Opener[PracticeOptions]):
    FOLDER, OPTIONS, UPLOADED_FORMAT = SITTINGS, PracticeOptions, None

    def __init__(self, explorer: Explorer) -> None:
        self._games = explorer.games

    def offer(self) -> PracticeOffer:
        known, now = progress.read(), progress.now()
        times = [time for time, exercise in progress.coming_back(known.values())]
        rows = {
            ("puzzle", grade): Tally(joined([sentences.TITLES["puzzles"], name], " · "), 0, 0)
            for grade, name in GRADES.items()
        }
        rows["mistake", 0] = Tally(sentences.TITLES["mistakes"], 0, 0)
        rows["drill", 0] = Tally(_("Lines of a repertoire"), 0, 0)
        for entry in known.values():
            row = rows.get((entry.exercise.kind, entry.exercise.grade))
            if row and entry.solved + entry.missed:
                row.tried += 1
                row.solved += not entry.missed
        return PracticeOffer(
            has_learnt=lesson.EXERCISES[-1].key in known,
            due=sum(time <= now for time in times),
            next_due=next((time.timestamp() for time in times if time > now), None),
            grades=list(GRADES.values()),
            tallies=[row for row in rows.values() if row.tried],
            games=len(self._games),
        )

    def begin(self, options: PracticeOptions) -> Practice:
        known = progress.read()
        match options.deck:
            case "lesson":
                exercises, lack = lesson.EXERCISES, None
            case "puzzles":
                games = [] if options.engine else self._games
                exercises = decks.puzzles(games, options.grade, known)
                lack = _("these games hold no such puzzle that you have not tried")
            case "missed":
                exercises = decks.missed_in_games(known)
                lack = _("your games hold no missed puzzle that you have not tried")
            case "due":
                exercises, lack = decks.due(known), _("nothing is due yet")
        return _sitting(options.deck, exercises, lack)

    def of_study(self, study: Study, name: str, options: StudyPractice) -> Practice:
        """`name` is what the view calls the study."""
        known, side = progress.read(), options.side
        source = source_of(study.tree.game(study.tree.root.end()))
        if options.deck == "drill":
            exercises = decks.drill(study.tree.root, side, source, known)
            lack = _("the analysis has no move for {side}", side=SIDES[side])
        else:
            mistakes = study.mistakes(side, options.first)
            exercises = [Exercise.of_mistake(each, source) for each in mistakes]
            lack = _("the review found no mistake by {side}", side=SIDES[side])
        return _sitting(options.deck, exercises, lack, name)

    def load(self, fields: dict[str, Any], file: SaveFile) -> Practice:
        session = Practice(sitting := Sitting.from_dict(fields), file)
        if sitting.unrecorded:
            session.save()
        return session

    def summary(self, fields: dict[str, Any]) -> Summary | None:
        """Only a sitting that was broken off is listed, as the progress holds the results."""
        sitting = Sitting.from_dict(fields)
        if not sitting.unrecorded and (
            sitting.is_over or all(sitting.outcomes) or not any(sitting.outcomes)
        ):
            return None
        done, count = sum(map(bool, sitting.outcomes)), len(sitting.exercises)
        detail = _("{done} of {count}", done=done, count=count)
        return Summary(
            sentences.TITLES[sitting.deck], detail, squares=sitting.game().board.to_text()
        )


def _sitting(
    deck: Deck, exercises: list[Exercise], lack: Phrase | None, origin: str = ""
) -> Practice:
    if not exercises:
        raise ValueError(lack)
    return Practice(Sitting.of(deck, exercises, origin), SaveFile(SITTINGS))
