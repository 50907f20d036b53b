"""A game of Long Shot that keeps a forecast as it goes, and reviews itself at its end."""

from collections.abc import Sequence

from flipstakes import longshot
from flipstakes._session.autosave import SaveFile
from flipstakes._session.background import Job
from flipstakes._session.longshot import parts
from flipstakes._session.longshot.schema import GameReview, TableState
from flipstakes._session.longshot.session import LongShotSession
from flipstakes.longshot import Forecast, Game, Review
from flipstakes.longshot._internal import Participant

_FORECAST_SECONDS = 0.2
_SECONDS_A_DECISION = 0.04


class AnalysedSession(LongShotSession):
    """While a view is attached, a longer forecast and the review fill in."""

    def __init__(
        self, game: Game, seats: Sequence[Participant], file: SaveFile, is_table: bool = False
    ) -> None:
        super().__init__(game, seats, file, is_table)
        self._outlook: Forecast | None = None
        """The last step's stays until the next is ready, so that figures do not flicker."""
        self._review: GameReview | None = None
        self._progress = 0.0
        self._forecaster = self._new_thinker()

    def state(self) -> TableState:
        state = super().state()
        state.progress, state.review = self._progress, self._review
        return state

    def _odds(self) -> Forecast | None:
        return self._outlook

    def _restart_analysis(self) -> None:
        super()._restart_analysis()
        self._review, self._progress = None, 0.0
        if self._view is None:
            return
        game, names = self.game.copy(), self._names

        def think(job: Job) -> Review | None:
            job.report(self._foreseen, self._foresee(game, _FORECAST_SECONDS))
            if not game.is_over():
                return None

            def on_progress(done: int, steps: int) -> None:
                job.report(self._progressed, done / steps)

            return longshot.review(
                game, time=_SECONDS_A_DECISION, seed=0, names=names, on_progress=on_progress
            )

        self._forecaster.start(think, self._take_review)

    def _foreseen(self, forecast: Forecast) -> None:
        self._outlook = forecast

    def _progressed(self, share: float) -> None:
        self._progress = share

    def _take_review(self, review: Review | None) -> None:
        self._review = parts.review(review, self._names, self._people) if review else None
