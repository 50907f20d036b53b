//! `othello.Board`.

use flipstakes_othello as othello;
use othello::{Color, Move, SquareSet, Symmetry};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyType};

use super::vocabulary::{
    Vocabulary, color_word, illegal_move, invalid_move, move_list, read_color, read_move,
};
use crate::arguments::{value_error, whole_number, wrong_type};
use crate::callback::call;
use crate::registry::registered;

/// An Othello position: the discs and the side to move. Immutable, hashable and picklable.
///
/// `Board()` is the start. In the bitboards `black` and `white`, bit 0 is a1, bit 7 is h1 and bit 63
/// is h8. Black moves unless `turn` is `Color.WHITE` or `"white"`.
///
/// `board["d4"]` is the `Color` of the disc on a square, or `None`.
///
/// Example:
///     >>> from flipstakes import othello
///     >>> board = othello.Board().play("f5")
///     >>> board.turn, board.discs(), board.legal_moves()
///     (Color.WHITE, (4, 1), [Move('f4'), Move('d6'), Move('f6')])
#[pyclass(frozen, eq, hash, mapping, module = "flipstakes.othello")]
#[derive(PartialEq, Eq, Hash)]
pub struct Board(pub othello::Board);

#[pymethods]
impl Board {
    #[new]
    #[pyo3(signature = (black=None, white=None, turn=None))]
    fn new(
        black: Option<&Bound<'_, PyAny>>,
        white: Option<&Bound<'_, PyAny>>,
        turn: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let start = othello::Board::START;
        let (black, white) = match (black, white) {
            (None, None) => (start.discs(Color::Black), start.discs(Color::White)),
            (Some(text), _) if text.is_instance_of::<PyString>() => {
                return Err(PyTypeError::new_err(
                    "for text, use Board.from_moves or Board.from_text",
                ));
            }
            (Some(black), Some(white)) => (
                SquareSet::from_bits(whole_number("black", black, 0..=u64::MAX)?),
                SquareSet::from_bits(whole_number("white", white, 0..=u64::MAX)?),
            ),
            _ => return Err(PyTypeError::new_err("give both black and white, or neither")),
        };
        let turn = turn.map_or(Ok(Color::Black), |turn| read_color("turn", turn))?;
        othello::Board::new(black, white, turn).map(Self).map_err(value_error)
    }

    /// The board after `moves`, a text such as `"f5d6c3"` or an iterable. Passes may be left out.
    ///
    /// A bad move raises `InvalidMoveError` or `IllegalMoveError`.
    #[staticmethod]
    fn from_moves(moves: &Bound<'_, PyAny>) -> PyResult<Self> {
        /// More than any game has, so that an endless iterable ends in an illegal move.
        const MOST_MOVES: usize = 256;
        let py = moves.py();
        let moves = if let Ok(text) = moves.cast::<PyString>() {
            othello::parse_moves(&text.to_string_lossy())
                .map_err(|cause| invalid_move(py, cause))?
        } else {
            let items =
                moves.try_iter().map_err(|_| wrong_type("moves", "text or moves", moves))?;
            items.take(MOST_MOVES).map(|item| read_move(&item?)).collect::<PyResult<_>>()?
        };
        let board = othello::Board::START.replay(moves, |_| {});
        board.map(Self).map_err(|cause| illegal_move(py, cause))
    }

    /// The board of a `text` of 64 squares, a1 b1 … h8, and then the side to move.
    ///
    /// X is Black, O is White and - is empty. Any other text is a `ValueError`.
    #[staticmethod]
    fn from_text(text: &Bound<'_, PyString>) -> PyResult<Self> {
        text.to_string_lossy().parse().map(Self).map_err(value_error)
    }

    /// The line that `from_text` reads.
    fn to_text(&self) -> String {
        self.0.to_string()
    }

    /// The side to move.
    #[getter]
    fn turn<'py>(&self, py: Python<'py>) -> PyResult<&'py Py<PyAny>> {
        Ok(Vocabulary::get(py)?.of_color(self.0.turn()))
    }

    /// Black's discs, as a bitboard.
    #[getter]
    fn black(&self) -> u64 {
        self.0.discs(Color::Black).bits()
    }

    /// White's discs, as a bitboard.
    #[getter]
    fn white(&self) -> u64 {
        self.0.discs(Color::White).bits()
    }

    /// The discs of the side to move, as a bitboard.
    #[getter]
    fn own(&self) -> u64 {
        self.0.position().own
    }

    /// The discs of the side that is not to move, as a bitboard.
    #[getter]
    fn other(&self) -> u64 {
        self.0.position().other
    }

    /// The squares on which the side to move may play, as a bitboard.
    #[getter]
    fn legal_bits(&self) -> u64 {
        self.0.moves().bits()
    }

    /// The discs of the side to move, less its opponent's.
    #[getter]
    fn lead<'py>(&self, py: Python<'py>) -> PyResult<&'py Py<PyAny>> {
        let othello::Position { own, other } = self.0.position();
        Ok(Vocabulary::get(py)?.of_lead(own.count_ones() as i32 - other.count_ones() as i32))
    }

    /// A bitboard of both colours' discs that can never be flipped, as far as the edges, full lines
    /// and stable neighbours show it.
    fn stable(&self) -> u64 {
        othello::stable_discs(self.0.position())
    }

    /// A bitboard of both colours' discs that touch an empty square.
    fn frontier(&self) -> u64 {
        self.0.position().frontier()
    }

    /// Each of `legal_moves()`, paired with the board after it.
    fn children<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        super::children::children(py, self.0)
    }

    /// A (2, 8, 8) array of the mover's discs and the opponent's. It is bool, unless `out` is given as
    /// int8, uint8 or float32.
    #[pyo3(signature = (out=None))]
    fn planes<'py>(
        &self,
        py: Python<'py>,
        out: Option<Bound<'py, PyAny>>,
    ) -> PyResult<Bound<'py, PyAny>> {
        super::planes::planes(py, self.0.position(), out)
    }

    /// The number of empty squares.
    #[getter]
    fn empties(&self) -> u8 {
        self.0.position().empties()
    }

    /// The legal moves, a1 first: `[PASS]` when the side must pass, and `[]` when the game is over.
    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        match self.0.moves() {
            SquareSet::EMPTY => move_list(py, self.0.must_pass().then_some(Move::PASS).into_iter()),
            moves => move_list(py, moves.iter().map(Move::from)),
        }
    }

    /// The colour of the disc on a square, or `None`: `board["d4"]`.
    fn __getitem__<'py>(&self, square: &Bound<'py, PyAny>) -> PyResult<Option<&'py Py<PyAny>>> {
        let py = square.py();
        let square =
            read_move(square)?.square().ok_or_else(|| invalid_move(py, "a pass is no square"))?;
        let holds = |&color: &Color| self.0.discs(color).contains(square);
        let vocabulary = Vocabulary::get(py)?;
        Ok([Color::Black, Color::White]
            .into_iter()
            .find(holds)
            .map(|color| vocabulary.of_color(color)))
    }

    /// Whether `play` would take the move. What is no move at all raises `InvalidMoveError`.
    #[pyo3(signature = (r#move))]
    fn is_legal(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        Ok(self.0.play(read_move(r#move)?).is_ok())
    }

    /// The squares whose discs a move would turn, a1 first: none for a pass or an illegal move.
    #[pyo3(signature = (r#move))]
    fn flips<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
        move_list(r#move.py(), self.0.flips(read_move(r#move)?).iter().map(Move::from))
    }

    /// The board after `move`, which is a `Move`, an int or a name.
    ///
    /// Raises `IllegalMoveError` if the rules forbid it, and `InvalidMoveError` if it is no move.
    #[pyo3(signature = (r#move))]
    fn play(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Self> {
        self.0.play(read_move(r#move)?).map(Self).map_err(|cause| illegal_move(r#move.py(), cause))
    }

    /// Whether neither side can move.
    fn is_over(&self) -> bool {
        self.0.is_over()
    }

    /// Black's and White's discs, as counted on the board.
    fn discs(&self) -> (u32, u32) {
        (self.0.discs(Color::Black).len(), self.0.discs(Color::White).len())
    }

    /// Black's lead if the game ends here, with the empty squares given to the winner.
    fn final_score(&self) -> i32 {
        self.0.final_score()
    }

    /// Who has won: `None` for a draw, and while the game goes on.
    fn winner<'py>(&self, py: Python<'py>) -> PyResult<Option<&'py Py<PyAny>>> {
        let vocabulary = Vocabulary::get(py)?;
        Ok(self.0.winner().map(|color| vocabulary.of_color(color)))
    }

    /// One of the eight images of the board. In `symmetry`, 1 mirrors left and right, 2 then mirrors
    /// top and bottom, and 4 then swaps rows and columns.
    fn transformed(&self, symmetry: &Bound<'_, PyAny>) -> PyResult<Self> {
        let index: usize = whole_number("symmetry", symmetry, 0..=7)?;
        Ok(Self(self.0.transformed(Symmetry::ALL[index])))
    }

    /// The one image that stands for all eight.
    fn canonical(&self) -> Self {
        Self(self.0.canonical())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let class: Bound<'py, PyType> = py.get_type::<Self>();
        // A `Color` would take most of the time, and a callable in a match is sent every board.
        let turn = color_word(self.0.turn());
        Ok((class, (self.black(), self.white(), turn)).into_pyobject(py)?.into_any())
    }

    fn __repr__(&self) -> String {
        format!("Board.from_text('{}')", self.0)
    }

    fn __str__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        draw(this, "board_text")
    }

    fn _repr_svg_<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyAny>> {
        draw(this, "board_svg")
    }
}

fn draw<'py>(board: &Bound<'py, Board>, style: &str) -> PyResult<Bound<'py, PyAny>> {
    call(&registered(board.py(), style)?, (board,), None)
}
