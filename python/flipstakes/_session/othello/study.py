"""An analysis board: a tree of moves with live scores, comments and a review."""

import time
from collections import Counter
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, assert_never

from flipstakes import othello
from flipstakes._session.autosave import SaveFile
from flipstakes._session.background import Job
from flipstakes._session.base import BaseSession
from flipstakes._session.othello import schema, sentences
from flipstakes._session.othello.analyzer import Analyzer
from flipstakes._session.othello.explorer import Explorer, Findings, checked
from flipstakes._session.othello.saved_study import Ledger, SavedStudy
from flipstakes._session.othello.schema import BookEntry, Score, StudyCommand, StudyState, Verdict
from flipstakes._support.wording import Language, _
from flipstakes.othello import (
    PASS,
    Board,
    Book,
    Color,
    Game,
    Move,
    Review,
    ReviewedMove,
    SearchResult,
)
from flipstakes.othello._internal import Node, opening_phrase

STUDIES = "othello-studies"
_MOVES_OF_A_LINE = 12
_MOST_SAVED_AT_EACH_STEP = 1000


class Study(BaseSession[StudyState, StudyCommand]):
    """While a view is attached, leads, scores, the explorer's findings and the review fill in."""

    COMMANDS = StudyCommand

    def __init__(
        self, saved: SavedStudy, file: SaveFile, analyzer: Analyzer, explorer: Explorer
    ) -> None:
        super().__init__(file)
        saved.tree.check_text()
        self.tree, self.current = saved.tree, saved.current
        self._ledger, self._is_place_unsaved = Ledger(self.tree), False
        self._shows_scores, self._wants_review = saved.shows_scores, saved.wants_review
        self._side = saved.side
        self._leads: dict[Board, float] = {}
        self._scores: list[SearchResult] = []
        self._is_searching = False
        self._conditions = schema.Conditions()
        self._findings: Findings | None = None
        self._review: Review | None = None
        self._reviewed: dict[Node, ReviewedMove] = {}
        self._verdicts: dict[Node, Verdict] = {}
        self._progress = 0.0
        self._analyzer, self._explorer = analyzer, explorer
        self._reviewer, self._finder = self._new_thinker(), self._new_thinker()
        self._under_review: Node | None = None

    def state(self) -> StudyState:
        tree, board, review = self.tree, self.current.board, self._review
        whole = tree.game(tree.root.end())
        names, heading = sentences.recorded_names(whole), sentences.heading(whole)
        turning_point = review.turning_point if review else None
        shown = tree.shown(self.current)
        listed = Counter(node.parent for node in shown)
        return StudyState(
            title=heading.title,
            detail=heading.detail,
            names=names,
            turn=None if board.is_over() else board.turn,
            legal=[move for move in board.legal_moves() if move != PASS],
            result=sentences.result(board, names),
            opening=opening_phrase(tree.game(self.current)),
            shows_scores=self._shows_scores,
            scores=Score.of(self._scores),
            nodes=[self._shown(node, turning_point, listed[node]) for node in shown],
            current=self.current.id,
            is_searching=self._is_searching,
            book=_book_entries(board),
            explorer=self._explorer.shown(self._conditions, self._findings),
            progress=self._progress if self._wants_review and not review else None,
            review=sentences.totals(review) if review else None,
            side=self._side,
        )

    def act(self, command: StudyCommand) -> None:
        match command:
            case schema.Play(move):
                self._play(move)
            case schema.Go(node):
                self._go(self.tree[node])
            case schema.Promote():
                self.tree.promote(self.current)
                self._go(self.current)
            case schema.Remove():
                self._go(self.tree.remove(self.current))
            case schema.Comment(moves, text):
                self._comment(self.tree.find(moves, self.current), text)
            case schema.Scores():
                self._shows_scores = not self._shows_scores
                self._go(self.current)
            case schema.Review():
                self._wants_review = True
                self._go(self.current)
            case schema.Side(color):
                self._side = color
                self.save()
            case schema.Better():
                self._show_better_line()
            case schema.Explore(conditions):
                self._conditions = checked(conditions)
                self._proceed()
            case _:
                assert_never(command)

    def mistakes(self, side: Color, first: int | None) -> list[ReviewedMove]:
        """One side's, from the node `first` on and round again, or else its moments first."""
        if not (review := self._review):
            raise ValueError(_("the game is not reviewed yet"))
        own = [each for each in review.moves if each.mark and each.color == side]
        if first is None:
            moments = review.moments(side)
            return moments + [each for each in own if each not in moments]
        if (move := self._reviewed.get(self.tree[first])) not in own:
            raise ValueError(_("the review found no mistake there"))
        return own[own.index(move) :] + own[: own.index(move)]

    def follow(self, game: Game, side: Color | None) -> None:
        """Reviews a game that has changed since. What was added to it stays, as variations."""
        end = self.tree.add_line(self.tree.root, game.moves)
        if end not in self.tree.root.line():
            self.tree.promote(end)
        if end.board != self.tree.recorded_end:
            self.tree.record(end, game.headers)
            self.current = end
        self._side, self._wants_review = self._side or side, bool(game.moves)
        self._save_and_proceed()

    def to_dict(self) -> dict[str, Any]:
        return self._saved().to_dict()

    def save(self) -> None:
        """Moves and comments are written at once. A step in a large tree waits for `detach`."""
        is_step = self._view is not None and self._ledger.is_current()
        self._is_place_unsaved = is_step and len(self.tree.nodes) > _MOST_SAVED_AT_EACH_STEP
        if not self._is_place_unsaved:
            self.file.write(self._saved().fields(self._ledger))

    def record(self, language: Language) -> Game:
        """The whole game, with the review's verdicts if its main line is reviewed."""
        game = self.tree.whole()
        if self._review and self.tree.root.end() is self._under_review:
            return replace(self._review, game=game).annotated()
        return game

    def detach(self) -> None:
        super().detach()
        if self._is_place_unsaved:
            self.save()
        if not self._review:
            self._under_review = None

    def _saved(self) -> SavedStudy:
        place = (self.current, self._side, self._shows_scores, self._wants_review)
        return SavedStudy(self.tree, *place)

    def _shown(self, node: Node, turning_point: ReviewedMove | None, children: int) -> schema.Node:
        parent, reviewed, lead = node.parent, self._reviewed.get(node), self._leads.get(node.board)
        if reviewed:
            lead = reviewed.score if reviewed.color == Color.BLACK else -reviewed.score
        return schema.Node(
            board=node.board,
            move=node.move if parent else None,
            color=parent.board.turn if parent else None,
            number=self.tree.root.board.empties - node.board.empties,
            lead=lead,
            id=node.id,
            parent=parent.id if parent else None,
            comment=node.note.comment.encode(errors="replace").decode(),
            review=self._verdicts.get(node),
            is_turning_point=reviewed is not None and reviewed is turning_point,
            is_folded=children < len(node.children),
        )

    def _go(self, node: Node) -> None:
        self.current = node
        self._save_and_proceed()

    def _play(self, move: Move) -> None:
        node = self.current if move == PASS else self.current.after_pass()
        if not node.board.is_legal(move):
            raise ValueError(sentences.refusal(node.board, move))
        self._go(self.tree.add(node, move).after_pass())

    def _comment(self, node: Node, text: str) -> None:
        if not node.parent:
            raise ValueError(_("a comment belongs to a move"))
        self.tree.comment(node, text)
        self._ledger.commented.add(node)
        self.save()

    def _show_better_line(self) -> None:
        reviewed, parent = self._reviewed.get(self.current), self.current.parent
        if not (reviewed and reviewed.loss and parent):
            raise ValueError(_("the review found nothing better there"))
        self.tree.add_line(parent, reviewed.pv[:_MOVES_OF_A_LINE])
        self._go(self.tree.add(parent, reviewed.best).after_pass())

    def _restart_analysis(self) -> None:
        self._scores, self._findings, self._is_searching = [], None, False
        if self._view is None:
            return
        self._restart_review()
        board = self.current.board
        if self._explorer.games:
            look_up = partial(self._explorer.look_up, board, self._conditions)
            self._finder.start(lambda job: look_up(partial(_give_way, job)), self._found)
        self._analyze(board)

    def _analyze(self, board: Board) -> None:
        analyzer = self._analyzer
        boards = [node.board for node in (self.tree.root, *self.current.end().path())]
        self._leads = {each: self._leads[each] for each in boards if each in self._leads}
        unseen = [each for each in boards if each not in self._leads]
        self._is_searching = wants_scores = self._shows_scores and not board.is_over()

        def think(job: Job) -> None:
            job.report(self._leads.update, {each: analyzer.lead(each) for each in unseen})
            if wants_scores:
                analyzer.score_moves(board, partial(job.report, self._scored))

        self._analyst.start(think, self._searched)

    def _restart_review(self) -> None:
        end = self.tree.root.end()
        if not self._wants_review or end is self._under_review:
            return
        self._under_review, self._review, self._reviewed, self._progress = end, None, {}, 0.0
        self._verdicts = {}
        game = self.tree.game(end)

        def think(job: Job) -> Review:
            done = iter(range(1, len(game.moves) + 1))

            def on_move(move: ReviewedMove) -> None:
                job.wait()
                job.report(self._progressed, next(done) / len(game.moves))

            # An engine of its own makes the verdicts the same each time that the study is opened.
            return othello.review(game, on_move=on_move)

        self._reviewer.start(think, partial(self._take_review, end))

    def _take_review(self, end: Node, review: Review) -> None:
        self._review = review
        self._reviewed = dict(zip(reversed(end.path()), reversed(review.moves), strict=False))
        self._verdicts = dict(
            zip(self._reviewed, reversed(sentences.verdicts(review)), strict=True)
        )

    def _progressed(self, share: float) -> None:
        self._progress = share

    def _scored(self, scores: list[SearchResult]) -> None:
        self._scores = scores

    def _searched(self, nothing: None) -> None:
        self._is_searching = False

    def _found(self, findings: Findings) -> None:
        self._findings = findings


@lru_cache(maxsize=256)
def _book_entries(board: Board) -> list[BookEntry]:
    """A view asks again at each depth of a search."""
    with Book.built_in() as book:
        moves = book.moves(board)
    return [BookEntry(m.move, m.score, opening_phrase(board.play(m.move))) for m in moves]


def _give_way(job: Job) -> None:
    """Work in Python holds the GIL, and the view would wait 5 ms for it at each turn."""
    time.sleep(0)
    job.wait()
