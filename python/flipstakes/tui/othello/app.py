"""Othello, full screen."""

from functools import partial

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from flipstakes._session.othello import OthelloSession, read_game, sentences
from flipstakes.othello import PASS, Game, Move, SearchResult, opening_name
from flipstakes.tui.drawing import ACCENT, BAD, QUIET, Lines, heading, prose, wrap
from flipstakes.tui.game_app import GameApp, Page, Panel, footer_keys
from flipstakes.tui.othello import board as board_view
from flipstakes.tui.othello import views

_STATUS_HEIGHT, _SIDE_WIDTH = 4, 38
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CONTROLS = """

To move\tClick a dotted square, type its name (d3), or use the arrows and Enter.
Marks\t[ ] is the last move, ( ) a disc that it flipped, and * the best move.
Paste\tPaste a game or a position, to play on from there."""


class OthelloApp(GameApp[OthelloSession]):
    TITLE = "Othello"
    CSS = f"""{GameApp.CSS}
    #top {{ height: 1fr; }}
    #side {{ width: 1fr; margin-left: 3; }}
    #status {{ height: {_STATUS_HEIGHT}; }}
    """

    BINDINGS = footer_keys(
        {"Hint": "t", "Pause": "p", "Scores": "s", "Hide scores": "s"}
        | {"Back": "left", "On": "right", "Next mistake": "m", "Try again": "a", "New game": "n"}
        | {"Undo": "u", "Redo": "r", "Rules": "?", "Quit": "q"}
    )

    def __init__(self, session: OthelloSession, pace: float) -> None:
        super().__init__(session, pace)
        self._hinted: SearchResult | None = None
        """The hint that last moved the cursor."""
        self._cursor: Move | None = None
        self._column = ""
        """The letter of a square that is half typed."""
        self._looking_at: int | None = None
        """The move that the review shows, by its index."""
        self._board_size = board_view.SIZES[-1]

    def game_changed(self) -> None:
        self._column, self._looking_at = "", None

    def redraw(self) -> None:
        scores = self.session.scores
        if self.session.wants_hint and scores and scores[0] is not self._hinted:
            self._hinted, self._cursor = scores[0], scores[0].move
        super().redraw()

    # Keys

    def take(self, key: str) -> None:
        session, column = self.session, self._column
        self._column = ""
        match key.split():
            case ["?"]:
                self.push_screen(Page("Othello", partial(prose, sentences.RULES + _CONTROLS)))
            case ["u" | "r"]:
                (session.undo if key == "u" else session.redo)()
            case ["n"] if session.is_over:
                self._start_again(Game())
            case ["a"] if session.is_over:
                if self._shown().board.is_over():
                    raise ValueError(
                        "first step back, with the arrows, to where you want to play on"
                    )
                session.try_again(len(self._shown().moves))
                self._cursor = None
            case _ if session.is_over:
                self._browse(key)
            case ["s"]:
                session.toggle_scores()
            case ["t"]:
                self._hinted = None
                session.ask_hint()
            case ["space" | "p"] if session.is_paused or not session.has_person:
                session.toggle_pause()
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
                self.session.load(read_game(text))
                self._cursor = None
        except ValueError as error:
            self.complain(error)
        self.redraw()

    def _start_again(self, game: Game) -> None:
        self.session.start_again(game)
        self._cursor = None

    def _move(self, move: Move) -> None:
        session = self.session
        if session.waits_for_computer:
            raise ValueError(f"it is the turn of {session.opponents[session.board.turn].name}")
        session.play(move)
        self._cursor = self._cursor and move

    def _steer(self, right: int, down: int) -> None:
        """The first arrow puts the cursor on a legal move."""
        if self._cursor is None:
            self._cursor = self.session.board.legal_moves()[0]
        else:
            row, column = divmod(self._cursor, 8)
            self._cursor = Move((row + down) % 8 * 8 + (column + right) % 8)

    def _browse(self, key: str) -> None:
        """Steps through the review. Past its last move is the final position."""
        if not self.session.review:
            raise ValueError("the review is not ready yet")
        moves = self.session.review.moves
        at = len(moves) if self._looking_at is None else self._looking_at
        stops = [index for index, each in enumerate(moves) if each.move != PASS]
        match key.split():
            case ["left" | "up"]:
                at = max((index for index in stops if index < at), default=at)
            case ["right" | "down"]:
                at = min((index for index in stops if index > at), default=len(moves))
            case ["m"]:
                marked = [
                    moves.index(each)
                    for each in sentences.mistakes(self.session.review, len(moves))
                ]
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

    def offered(self) -> list[str]:
        if self.session.is_over:
            return [
                "Back",
                "On",
                "Next mistake",
                "New game",
                "Undo" if self._looking_at is None else "Try again",
            ]
        scores = "Hide scores" if self.session.shows_scores else "Scores"
        return ["Hint" if self.session.has_person else "Pause", scores, "Undo", "Redo"]

    def arrange(self, width: int, height: int) -> None:
        self._board_size = board_view.size_for(width - _SIDE_WIDTH, height - _STATUS_HEIGHT)
        self.query_one("#board").styles.width = self._board_size.board[0]
        self.query_one("#top").styles.max_height = self._board_size.board[1] + 1

    def _shown(self) -> Game:
        """The game as far as the board shows it."""
        game = self.session.game
        if self._looking_at is None:
            return game
        return Game(game.moves[: self._looking_at + 1], game.start)

    def _draw_board(self, width: int, height: int) -> Lines:
        session = self.session
        game, marks = self._shown(), board_view.Marks()
        played = [step for step in zip(game.boards(), game.moves, strict=False) if step[1] != PASS]
        if played:
            before, marks.last = played[-1]
            marks.flipped = before.flips(marks.last)
        if session.review and self._looking_at is not None:
            marks.labels = {session.review.moves[self._looking_at].best: "*"}
        elif not game.board.is_over():
            legal = [] if session.waits_for_computer else game.board.legal_moves()
            labels = dict.fromkeys(legal, "·")
            if session.shows_scores:
                labels |= {each.move: sentences.score(each) for each in session.scores if each.move}
            elif session.wants_hint and session.scores and (best := session.scores[0].move):
                labels[best] = "*"
            marks.labels, marks.cursor = labels, self._cursor
        return board_view.draw(game.board, marks, self._board_size, self.has_colour)

    def _draw_side(self, width: int, height: int) -> Lines:
        session = self.session
        game, shown, names = session.game, self._shown(), session.names
        lines = [heading(Text("Othello", ACCENT), width)]
        lines += [*views.players(shown.board, names, width, self.has_colour), Text()]
        leads = [session.leads.get(board) for board in game.boards()]
        length, at = len(leads) + game.board.empties * (not game.board.is_over()), len(shown.moves)
        lines.append(heading(f"Expected result{sentences.lead(leads[at])}", width))
        lines += views.graph(leads, length, at, width, max(height // 3, 5))
        room = height - len(lines) - 3
        if session.review:
            found = views.review(session.review, names, width, room)
            return [*lines, Text(), heading("Review", width), *found]
        if game.board.is_over():
            return [*lines, Text(), heading("Review", width), Text("Thinking...", QUIET)]
        name = opening_name(game)
        title = f"Moves: {name}" if name else "Moves"
        return [*lines, Text(), heading(title, width), *views.moves(game, width, room)]

    def _draw_status(self, width: int, height: int) -> Lines:
        session = self.session
        news = Text(" ").join(
            Text(sentences.told(board, move, session.names), ACCENT if move == PASS else "")
            for board, move in sentences.recent(session.game)
        )
        if session.review:
            news = Text(session.review.conclusion)
            if self._looking_at is not None:
                news = Text(sentences.judged(session.review.moves[self._looking_at], session.names))
        note = self.message or Text(session.save_error, BAD) or self._guidance()
        lines = [*wrap(news, width)] if news else []
        notes = wrap(note, width)
        return [heading(self._state(), width), *lines[: max(height - 1 - len(notes), 0)], *notes]

    def _state(self) -> Text:
        session = self.session
        if session.is_over:
            return Text(sentences.verdict(session.board, session.names), ACCENT)
        if session.waits_for_computer:
            name = session.names[session.board.turn]
            return Text("Paused. Space goes on." if session.is_paused else f"{name} is thinking...")
        typed = f": {self._column}_" if self._column else ""
        return Text(sentences.turn(session.board, session.names) + typed, ACCENT)

    def _guidance(self) -> Text:
        session = self.session
        if session.wants_hint:
            return Text(sentences.hint(session.scores[0]) if session.scores else "Thinking...")
        if session.shows_scores and session.scores:
            best = session.scores[0]
            depth = "with perfect play" if best.exact else f"looking {best.depth} moves ahead"
            return Text(f"Scores are {session.board.turn}'s final lead, {depth}.", QUIET)
        if session.is_over or session.waits_for_computer:
            return Text()
        example = session.board.legal_moves()[0]
        return Text(f"Click a dot, type a square ({example}), or use the arrows and Enter.", QUIET)
