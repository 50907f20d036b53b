"""Othello, full screen."""

from functools import partial
from itertools import pairwise

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.containers import Horizontal

from flipstakes._session import Pause, Redo, Undo
from flipstakes._session.othello import OthelloSession, schema
from flipstakes.othello import PASS, Move
from flipstakes.tui.drawing import ACCENT, BAD, QUIET, Lines, heading, prose, wrap
from flipstakes.tui.game_app import GameApp, Page, Panel, footer_keys
from flipstakes.tui.othello import board as board_view
from flipstakes.tui.othello import views, wording

_STATUS_HEIGHT, _SIDE_WIDTH = 4, 38
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_CONTROLS = """

To move\tClick a dotted square, type its name (d3), or use the arrows and Enter.
Marks\t[ ] is the last move, ( ) a disc that it flipped, and * the best move.
Paste\tPaste a game or a position, to play on from there."""


class OthelloApp(GameApp[OthelloSession, schema.GameState]):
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
        self._hinted: Move | None = None
        """The hint that last moved the cursor."""
        self._cursor: Move | None = None
        self._column = ""
        """The letter of a square that is half typed."""
        self._looking_at: int | None = None
        """The move that the review shows, by its index."""
        self._board_size = board_view.SIZES[-1]

    def game_changed(self) -> None:
        self._column, self._looking_at, self._hinted = "", None, None

    def redraw(self) -> None:
        super().redraw()
        if (hint := self.state.hint) and hint.move != self._hinted:
            self._hinted = self._cursor = hint.move

    # Keys

    def take(self, key: str) -> None:
        act, state, column = self.session.act, self.state, self._column
        self._column = ""
        match key.split():
            case ["?"]:
                self.push_screen(Page("Othello", partial(prose, wording.RULES + _CONTROLS)))
            case ["u" | "r"]:
                act(Undo() if key == "u" else Redo())
            case ["n"] if state.result:
                self._start_again(schema.Restart())
            case ["a"] if state.result:
                if self._shown()[-1].board.is_over():
                    raise ValueError(
                        "first step back, with the arrows, to where you want to play on"
                    )
                self._start_again(schema.Restart(len(self._shown()) - 1))
            case _ if state.result:
                self._browse(key)
            case ["s"]:
                act(schema.Scores())
            case ["t"]:
                self._hinted = None
                act(schema.Hint())
            case ["space" | "p"] if state.can_pause:
                act(Pause())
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
                self._start_again(schema.Load(text))
        except ValueError as error:
            self.complain(error)
        self.redraw()

    def _start_again(self, command: schema.Restart | schema.Load) -> None:
        self.session.act(command)
        self._cursor = None

    def _move(self, move: Move) -> None:
        self.session.act(schema.Play(move))
        self._cursor = self._cursor and move

    def _steer(self, right: int, down: int) -> None:
        """The first arrow puts the cursor on a legal move."""
        if self._cursor is None:
            self._cursor = self.state.legal[0]
        else:
            row, column = divmod(self._cursor, 8)
            self._cursor = Move((row + down) % 8 * 8 + (column + right) % 8)

    def _browse(self, key: str) -> None:
        """Steps through the review. Past its last move is the final position."""
        if not self.state.review:
            raise ValueError("the review is not ready yet")
        moves = self.state.verdicts
        at = len(moves) if self._looking_at is None else self._looking_at
        stops = [index for index, each in enumerate(moves) if each.move != PASS]
        match key.split():
            case ["left" | "up"]:
                at = max((index for index in stops if index < at), default=at)
            case ["right" | "down"]:
                at = min((index for index in stops if index > at), default=len(moves))
            case ["m"]:
                marked = [index for index, each in enumerate(moves) if each.mark]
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
        if self.state.result:
            return [
                "Back",
                "On",
                "Next mistake",
                "New game",
                "Undo" if self._looking_at is None else "Try again",
            ]
        scores = "Hide scores" if self.state.shows_scores else "Scores"
        return ["Pause" if self.state.can_pause else "Hint", scores, "Undo", "Redo"]

    def arrange(self, width: int, height: int) -> None:
        self._board_size = board_view.size_for(width - _SIDE_WIDTH, height - _STATUS_HEIGHT)
        self.query_one("#board").styles.width = self._board_size.board[0]
        self.query_one("#top").styles.max_height = self._board_size.board[1] + 1

    def _shown(self) -> list[schema.Step]:
        """The game as far as the board shows it."""
        return self.state.line[: None if self._looking_at is None else self._looking_at + 2]

    def _draw_board(self, width: int, height: int) -> Lines:
        state, line, marks = self.state, self._shown(), board_view.Marks()
        for before, step in pairwise(line):
            if step.move and step.move != PASS:
                marks.last, marks.flipped = step.move, before.board.flips(step.move)
        if state.review and self._looking_at is not None:
            marks.labels = {state.verdicts[self._looking_at].best: "*"}
        elif not state.result:
            labels = dict.fromkeys([] if state.is_thinking else state.legal, "·")
            if state.shows_scores:
                labels |= {each.move: wording.score(each) for each in state.scores}
            elif state.hint:
                labels[state.hint.move] = "*"
            marks.labels, marks.cursor = labels, self._cursor
        return board_view.draw(line[-1].board, marks, self._board_size, self.has_colour)

    def _draw_side(self, width: int, height: int) -> Lines:
        state, shown = self.state, self._shown()
        lines = [heading(Text("Othello", ACCENT), width)]
        lines += [*views.players(shown[-1].board, state.names, width, self.has_colour), Text()]
        leads, at = [step.lead for step in state.line], len(shown) - 1
        length = len(leads) + state.line[-1].board.empties * (not state.result)
        lines.append(heading(f"Expected result{wording.lead(leads[at])}", width))
        lines += views.graph(leads, length, at, width, max(height // 3, 5))
        room = height - len(lines) - 3
        if state.result:
            found = (
                views.review(state, width, room) if state.review else [Text("Thinking...", QUIET)]
            )
            return [*lines, Text(), heading("Review", width), *found]
        title = f"Moves: {state.opening}" if state.opening else "Moves"
        return [*lines, Text(), heading(title, width), *views.moves(state.line, width, room)]

    def _draw_status(self, width: int, height: int) -> Lines:
        state = self.state
        latest = zip(state.news, state.line[-len(state.news) :], strict=False)
        news = Text(" ").join(Text(text, ACCENT * (step.move == PASS)) for text, step in latest)
        if state.review:
            news = Text(state.review.conclusion)
            if self._looking_at is not None:
                news = Text(wording.judged(state, state.verdicts[self._looking_at]))
        note = self.message or Text(self.session.save_error, BAD) or self._guidance()
        lines = [*wrap(news, width)] if news else []
        notes = wrap(note, width)
        return [heading(self._headline(), width), *lines[: max(height - 1 - len(notes), 0)], *notes]

    def _headline(self) -> Text:
        state = self.state
        if state.is_thinking:
            return Text(state.headline + ". Space goes on." * state.is_paused)
        return Text(state.headline + (f": {self._column}_" if self._column else ""), ACCENT)

    def _guidance(self) -> Text:
        state = self.state
        if state.wants_hint:
            return Text(state.hint.text if state.hint else "Thinking...")
        if state.scores:
            best = state.scores[0]
            depth = "with perfect play" if best.exact else f"looking {best.depth} moves ahead"
            return Text(f"Scores are {state.turn}'s final lead, {depth}.", QUIET)
        if state.result or state.is_thinking:
            return Text()
        example = state.legal[0]
        return Text(f"Click a dot, type a square ({example}), or use the arrows and Enter.", QUIET)
