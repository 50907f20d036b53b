"""An analysis board: a tree of moves with live scores, a review, and mistakes to try again."""

import time
from collections.abc import Mapping
from functools import lru_cache, partial
from typing import Any, Self

from flipstakes import othello
from flipstakes._session.autosave import SaveFile
from flipstakes._session.background import Job
from flipstakes._session.base import BaseSession
from flipstakes._session.othello.analyzer import Analyzer
from flipstakes._session.othello.explorer import Explorer, Findings
from flipstakes._session.othello.saved_study import FORMAT, SavedStudy
from flipstakes._session.othello.tree import Node, Tree
from flipstakes.othello import Board, Book, BookMove, Game, Move, Review, ReviewedMove, SearchResult

STUDIES = "othello-studies"
_MOVES_OF_A_LINE = 12


class Study(BaseSession):
    """While a view is attached, `leads`, `scores`, `findings`, `review` and `attempt` fill in."""

    FORMAT = FORMAT

    def __init__(
        self, saved: SavedStudy, file: SaveFile, analyzer: Analyzer, explorer: Explorer
    ) -> None:
        super().__init__(file)
        saved.tree.check_text()
        self.tree, self.current = saved.tree, saved.current
        self.shows_scores, self.wants_review = saved.shows_scores, saved.wants_review
        self.mistake = saved.mistake
        """The move that is being tried again. Scores stay hidden meanwhile."""
        self.attempt: ReviewedMove | None = None
        """The verdict on the move that was tried in its place."""
        self.leads: dict[Board, float] = {}
        self.scores: list[SearchResult] = []
        self.is_searching = False
        self.findings: Findings | None = None
        self.review: Review | None = None
        self.verdicts: dict[Node, ReviewedMove] = {}
        self.reviewed = 0.0
        """The share of the review that is done."""
        self.analyzer, self.explorer = analyzer, explorer
        self._reviewer, self._finder = self._new_worker(), self._new_worker()
        self._under_review: Node | None = None

    @classmethod
    def of(cls, game: Game, analyzer: Analyzer, explorer: Explorer) -> Self:
        """It stands at the end of the game."""
        tree = Tree(game)
        return cls(SavedStudy(tree, tree.root.end()), SaveFile(STUDIES), analyzer, explorer)

    @classmethod
    def from_dict(
        cls, fields: Mapping[str, Any], file: SaveFile, analyzer: Analyzer, explorer: Explorer
    ) -> Self:
        return cls(SavedStudy.from_dict(fields), file, analyzer, explorer)

    def to_dict(self) -> dict[str, Any]:
        place = (self.current, self.mistake, self.shows_scores, self.wants_review)
        return SavedStudy(self.tree, *place).to_dict()

    @property
    def line(self) -> list[Node]:
        """From the start, through the current move, to the end of its variation."""
        return [self.tree.root, *self.current.end().path()]

    @property
    def book_moves(self) -> list[BookMove]:
        return _book_moves(self.current.board)

    def record(self) -> Game:
        """The current line, with the review's verdicts if that is the reviewed one."""
        game = self.tree.game(end := self.current.end())
        if self.review and end is self._under_review:
            return Review(game, self.review.moves).annotated()
        return game

    def go(self, node: Node) -> None:
        self.current = node
        if self.mistake and self.mistake.parent not in (node, node.before_pass().parent):
            self.mistake = None
        self._save_and_proceed()

    def play(self, *moves: Move) -> None:
        """A move that differs from the one that follows here starts a variation."""
        if len(moves) > 1:
            Game(moves, self.current.board)  # so that no part of a bad line is added
        self.go(self.tree.add_line(self.current, moves).after_pass())

    def promote(self) -> None:
        self.tree.promote(self.current)
        self.mistake = None
        self.go(self.current)

    def remove(self) -> None:
        before, self.mistake = self.tree.remove(self.current), None
        self.go(before)

    def comment(self, node: Node, text: str) -> None:
        if not node.parent:
            raise ValueError("a comment belongs to a move")
        self.tree.check_text(len(text) - len(node.note.comment))
        node.note = node.note._replace(comment=text.strip())
        self.save()

    def toggle_scores(self) -> None:
        self.shows_scores = not self.shows_scores
        self.go(self.current)

    def ask_review(self) -> None:
        """From now on the main line is reviewed, and again whenever it changes."""
        self.wants_review = True
        self.go(self.current)

    def retry(self, node: Node | None) -> None:
        """Goes to the position before a mistake. None ends the exercise where it stands."""
        if node and not (node in self.verdicts and self.verdicts[node].mark):
            raise ValueError("the review found no mistake there")
        self.mistake = node
        self.go((node and node.parent) or self.current)

    def show_answer(self) -> None:
        if not (self.mistake and self.mistake.parent and self.mistake in self.verdicts):
            raise ValueError("no mistake is being tried again")
        self.go(self.tree.add(self.mistake.parent, self.verdicts[self.mistake].best).after_pass())

    def show_better_line(self) -> None:
        """Adds the line that the current move missed as a variation, and goes to its first move."""
        verdict, parent = self.verdicts.get(self.current), self.current.parent
        if not (verdict and verdict.loss and parent):
            raise ValueError("the review found nothing better there")
        self.tree.add_line(parent, verdict.pv[:_MOVES_OF_A_LINE])
        self.go(self.tree.add(parent, verdict.best).after_pass())

    def detach(self) -> None:
        super().detach()
        if not self.review:
            self._under_review = None

    def _restart_analysis(self) -> None:
        self.scores, self.attempt, self.findings, self.is_searching = [], None, None, False
        if self._view is None:
            return
        self._restart_review()
        board = self.current.board
        if self.explorer.games:
            look_up = partial(self.explorer.look_up, board)
            self._finder.start(lambda job: look_up(partial(_give_way, job)), self._found)
        if self.mistake:
            self._judge(self.mistake, self.current.before_pass())
        else:
            self._analyze(board)

    def _analyze(self, board: Board) -> None:
        analyzer, boards = self.analyzer, [node.board for node in self.line]
        self.leads = {each: self.leads[each] for each in boards if each in self.leads}
        unseen = [each for each in boards if each not in self.leads]
        self.is_searching = wants_scores = self.shows_scores and not board.is_over()

        def think(job: Job) -> None:
            job.report(self.leads.update, {each: analyzer.lead(each) for each in unseen})
            if wants_scores:
                analyzer.score_moves(board, partial(job.report, self._scored))

        self._analyst.start(think, self._searched)

    def _judge(self, mistake: Node, tried: Node) -> None:
        """The review's word stands for the two moves that it knows, so the two never disagree."""
        self._analyst.cancel()
        if not (known := self.verdicts.get(mistake)) or tried.parent is not mistake.parent:
            return
        if tried is mistake:
            self.attempt = known
        elif tried.move == known.best:
            self._judged(known, (known.best, known.best_score))
        else:
            game = Game([tried.move], known.board)
            self._analyst.start(
                lambda job: othello.review(game).moves[-1],
                lambda found: self._judged(known, (found.move, found.score)),
            )

    def _judged(self, known: ReviewedMove, tried: tuple[Move, float]) -> None:
        move, score = tried
        best = max(score, known.best_score)
        self.attempt = ReviewedMove(
            known.number, known.board, move, score, best, known.exact, known.pv
        )

    def _restart_review(self) -> None:
        end = self.tree.root.end()
        if not self.wants_review or end is self._under_review:
            return
        self._under_review, self.review, self.verdicts, self.reviewed = end, None, {}, 0.0
        game = self.tree.game(end)

        def think(job: Job) -> Review:
            done = iter(range(1, len(game.moves) + 1))

            def on_move(_: ReviewedMove) -> None:
                job.wait()
                job.report(self._progressed, next(done) / len(game.moves))

            # An engine of its own makes the verdicts the same each time that the study is opened.
            return othello.review(game, on_move=on_move)

        self._reviewer.start(think, partial(self._take_review, end))

    def _take_review(self, end: Node, review: Review) -> None:
        self.review = review
        self.verdicts = dict(zip(reversed(end.path()), reversed(review.moves), strict=False))
        if self.mistake:
            self._restart_analysis()

    def _progressed(self, share: float) -> None:
        self.reviewed = share

    def _scored(self, scores: list[SearchResult]) -> None:
        self.scores = scores

    def _searched(self, _: None) -> None:
        self.is_searching = False

    def _found(self, findings: Findings) -> None:
        self.findings = findings


@lru_cache(maxsize=256)
def _book_moves(board: Board) -> list[BookMove]:
    """A view asks again at each depth of a search."""
    with Book.built_in() as book:
        return book.moves(board)


def _give_way(job: Job) -> None:
    """Work in Python holds the GIL, and the view would wait 5 ms for it at each turn."""
    time.sleep(0)
    job.wait()
