"""Othello, full screen."""

import time
from collections.abc import Iterator
from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from flipstakes.othello import PASS, Board, Color, Game, Move, Review, SearchResult
from flipstakes.tui.drawing import ACCENT, BAD, QUIET, Lines, button, heading, prose, wrap
from flipstakes.tui.othello import board as board_view
from flipstakes.tui.othello import views, words
from flipstakes.tui.othello.coach import Coach
from flipstakes.tui.othello.given import read_game
from flipstakes.tui.othello.sitting import Sitting
from flipstakes.tui.shell import Page, Panel, Shell
from flipstakes.tui.thinker import Job

_STATUS_HEIGHT, _SIDE_WIDTH = 4, 38
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CONTROLS = """

To move\tClick a dotted square, type its name (d3), or use the arrows and Enter.
Marks\t[ ] is the last move, ( ) a disc that it flipped, and * the best move.
Paste\tPaste a game or a position, to play on from there."""


class OthelloApp(Shell):
    TITLE = "Othello"
    CSS = f"""{Shell.CSS}
    #top {{ height: 1fr; }}
    #side {{ width: 1fr; margin-left: 3; }}
    #status {{ height: {_STATUS_HEIGHT}; }}
    """

    def __init__(self, sitting: Sitting, pace: float, coach: Coach) -> None:
        super().__init__()
        self.sitting = sitting
        self.review: Review | None = None
        self._pace, self._coach = pace, coach
        self._mover = self.thinker(self._stop_rivals)
        self._analyst = self.thinker(coach.stop)
        self._leads: dict[Board, float] = {}
        """Black's expected lead in each position that has been looked at."""
        self._scores: list[SearchResult] = []
        self._shows_scores = self._wants_hint = self._is_paused = False
        self._cursor: Move | None = None
        self._column = ""
        """The letter of a square that is half typed."""
        self._looking_at: int | None = None
        """The move that the review shows, by its index."""
        self._board_size = board_view.SIZES[-1]

    # Thinking

    def proceed(self) -> None:
        self._mover.cancel()
        self._scores, self._wants_hint, self._column = [], False, ""
        self.review = self._looking_at = None
        if (rival := self.sitting.rival_to_move) and not self._is_paused:
            game, due = self.sitting.game, time.monotonic() + self._pace

            def think(job: Job) -> Move:
                move = rival.choose(game)
                job.pause(due - time.monotonic())
                return move

            self._mover.start(think, self._play)
        self._analyse()

    def halt(self) -> None:
        self._is_paused = self.sitting.rival_to_move is not None

    def _stop_rivals(self) -> None:
        for rival in self.sitting.rivals.values():
            rival.stop()

    def _play(self, move: Move) -> None:
        self.sitting.play(move)
        self.proceed()

    def _analyse(self) -> None:
        """Fills in the graph, and then reviews the game or scores the moves, as wanted."""
        game, coach = self.sitting.game, self._coach
        unseen = [board for board in game.boards() if board not in self._leads]
        wants_scores = self._shows_scores or self._wants_hint

        def think(job: Job) -> Review | None:
            leads = {}
            for board in unseen:
                job.pause(0)
                leads[board] = coach.lead(board)
            job.report(self._leads.update, leads)
            if game.board.is_over():
                return coach.review(game, lambda move: job.pause(0))
            if wants_scores:
                coach.score_moves(game.board, partial(job.report, self._scored))
            return None

        self._analyst.start(think, self._reviewed)

    def _scored(self, scores: list[SearchResult]) -> None:
        self._scores = scores
        if self._wants_hint:
            self._cursor = scores[0].move

    def _reviewed(self, review: Review | None) -> None:
        self.review = review
        for each in review.moves if review else ():
            self._leads[each.board] = each.best_score * (1 if each.color == Color.BLACK else -1)

    # Keys

    def take(self, key: str) -> None:
        sitting, column = self.sitting, self._column
        self._column = ""
        match key.split():
            case ["?"]:
                self.open(Page("Othello", partial(prose, words.RULES + _CONTROLS)))
            case ["u" | "r"]:
                (sitting.undo if key == "u" else sitting.redo)()
                self._is_paused = not sitting.has_person
                self.proceed()
            case ["n"] if sitting.is_over:
                self._start_again(Game())
            case _ if sitting.is_over:
                self._browse(key)
            case ["s"]:
                self._shows_scores = not self._shows_scores
                self._analyse()
            case ["t"]:
                self._wants_hint = True
                self._analyse()
            case ["space" | "p"] if self._is_paused or not sitting.has_person:
                self._is_paused = not self._is_paused
                self.proceed()
            case ["square", name]:
                self._move(Move(name))
            case [arrow] if arrow in _ARROWS:
                self._steer(*_ARROWS[arrow])
            case ["enter" | "space"] if self._cursor:
                self._move(self._cursor)
            case [letter] if len(letter) == 1 and letter in "abcdefgh":
                self._column = letter
            case [digit] if column and len(digit) == 1 and digit in "12345678":
                self._move(Move(column + digit))
            case ["escape" | "backspace"]:
                self._cursor = None
            case _:
                raise ValueError("a square is a letter from a to h, and then a digit from 1 to 8")

    def on_paste(self, event: events.Paste) -> None:
        """One square is a move, and anything longer a game to go on with."""
        self.message = Text()
        try:
            if len(text := event.text.strip()) == 2:
                self._move(Move(text))
            else:
                self._start_again(read_game(text))
                self.sitting.save()
        except ValueError as error:
            self.complain(error)
        self.redraw()

    def _start_again(self, game: Game) -> None:
        self.sitting.start_again(game)
        self._cursor, self._is_paused = None, False
        self.proceed()

    def _move(self, move: Move) -> None:
        if rival := self.sitting.rival_to_move:
            raise ValueError(f"it is the turn of {rival.name}")
        self._play(move)
        self._cursor = self._cursor and move

    def _steer(self, right: int, down: int) -> None:
        """The first arrow puts the cursor on a legal move."""
        if self._cursor is None:
            self._cursor = self.sitting.board.legal_moves()[0]
        else:
            row, column = divmod(self._cursor, 8)
            self._cursor = Move((row + down) % 8 * 8 + (column + right) % 8)

    def _browse(self, key: str) -> None:
        """Steps through the review. Past its last move is the final position."""
        if not self.review:
            raise ValueError("the review is not ready yet")
        moves = self.review.moves
        at = len(moves) if self._looking_at is None else self._looking_at
        stops = [index for index, each in enumerate(moves) if each.move != PASS]
        match key.split():
            case ["left" | "up"]:
                at = max((index for index in stops if index < at), default=at)
            case ["right" | "down"]:
                at = min((index for index in stops if index > at), default=len(moves))
            case ["m"]:
                marked = [moves.index(each) for each in words.mistakes(self.review, len(moves))]
                at = next((index for index in marked if index > at), next(iter(marked), at))
            case ["show", index]:
                at = int(index)
            case ["home" | "end" | "escape"]:
                at = next(iter(stops), at) if key == "home" else len(moves)
            case _:
                raise ValueError("the game is over: the arrows step through it, and n begins anew")
        self._looking_at = at if at < len(moves) else None

    # Drawing

    def panels(self) -> ComposeResult:
        board, side = Panel("board", self._draw_board), Panel("side", self._draw_side)
        yield Horizontal(board, side, id="top")
        yield Panel("status", self._draw_status)

    def buttons(self) -> Iterator[Text]:
        if self.sitting.is_over:
            yield from (button("left", "Back", "←"), button("right", "On", "→"))
            yield from (button("m", "Next mistake"), button("n", "New game"), button("u", "Undo"))
            return
        yield button("t", "Hint") if self.sitting.has_person else button("p", "Pause")
        yield button("s", "Hide scores" if self._shows_scores else "Scores")
        yield from (button("u", "Undo"), button("r", "Redo"))

    def arrange(self, width: int, height: int) -> None:
        self._board_size = board_view.size_for(width - _SIDE_WIDTH, height - _STATUS_HEIGHT)
        self.query_one("#board").styles.width = self._board_size.board[0]
        self.query_one("#top").styles.max_height = self._board_size.board[1] + 1

    def _shown(self) -> Game:
        """The game as far as the board shows it."""
        game = self.sitting.game
        if self._looking_at is None:
            return game
        return Game(game.moves[: self._looking_at + 1], game.start)

    def _draw_board(self, width: int, height: int) -> Lines:
        game, marks = self._shown(), board_view.Marks()
        played = [step for step in zip(game.boards(), game.moves, strict=False) if step[1] != PASS]
        if played:
            before, marks.last = played[-1]
            marks.flipped = words.flips(before, game.board)
        if self.review and self._looking_at is not None:
            marks.labels = {self.review.moves[self._looking_at].best: "*"}
        elif not game.board.is_over():
            legal = [] if self.sitting.rival_to_move else game.board.legal_moves()
            labels = dict.fromkeys(legal, "·")
            if self._shows_scores:
                labels |= {each.move: words.score(each) for each in self._scores if each.move}
            elif self._wants_hint and self._scores and (best := self._scores[0].move):
                labels[best] = "*"
            marks.labels, marks.cursor = labels, self._cursor
        return board_view.draw(game.board, marks, self._board_size, self.has_colour)

    def _draw_side(self, width: int, height: int) -> Lines:
        game, shown, names = self.sitting.game, self._shown(), self.sitting.names
        lines = [heading(Text("Othello", ACCENT), width)]
        lines += [*views.players(shown.board, names, width, self.has_colour), Text()]
        leads = [self._leads.get(board) for board in game.boards()]
        length, at = len(leads) + game.board.empties * (not game.board.is_over()), len(shown.moves)
        lines.append(heading(f"Expected result{words.lead(leads[at])}", width))
        lines += views.graph(leads, length, at, width, max(height // 3, 5))
        room = height - len(lines) - 3
        if self.review:
            found = views.review(self.review, names, width, room)
            return [*lines, Text(), heading("Review", width), *found]
        if game.board.is_over():
            return [*lines, Text(), heading("Review", width), Text("Thinking...", QUIET)]
        return [*lines, Text(), heading("Moves", width), *views.moves(game, width, room)]

    def _draw_status(self, width: int, height: int) -> Lines:
        sitting = self.sitting
        news = Text(" ").join(
            Text(each, ACCENT if each.endswith("passed.") else "")
            for each in words.recent(sitting.game, sitting.names)
        )
        if self.review:
            news = Text(self.review.conclusion)
            if self._looking_at is not None:
                news = Text(words.judged(self.review.moves[self._looking_at], sitting.names))
        note = self.message or Text(sitting.file.trouble, BAD) or self._guidance()
        lines = [*wrap(news, width)] if news else []
        notes = wrap(note, width)
        return [heading(self._state(), width), *lines[: max(height - 1 - len(notes), 0)], *notes]

    def _state(self) -> Text:
        sitting = self.sitting
        if sitting.is_over:
            return Text(words.verdict(sitting.board, sitting.names), ACCENT)
        if sitting.rival_to_move:
            name = sitting.names[sitting.board.turn]
            return Text("Paused. Space goes on." if self._is_paused else f"{name} is thinking...")
        typed = f": {self._column}_" if self._column else ""
        return Text(words.turn(sitting.board, sitting.names) + typed, ACCENT)

    def _guidance(self) -> Text:
        if self._wants_hint:
            return Text(words.hint(self._scores[0]) if self._scores else "Thinking...")
        if self._shows_scores and self._scores:
            best = self._scores[0]
            depth = "with perfect play" if best.exact else f"looking {best.depth} moves ahead"
            return Text(f"Scores are {self.sitting.board.turn}'s final lead, {depth}.", QUIET)
        if self.sitting.is_over or self.sitting.rival_to_move:
            return Text()
        example = self.sitting.board.legal_moves()[0]
        return Text(f"Click a dot, type a square ({example}), or use the arrows and Enter.", QUIET)
