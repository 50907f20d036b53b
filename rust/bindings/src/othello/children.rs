//! The pairs that `Board.children` gives. Making and freeing them was a third of a search in Python,
//! so a pair that its caller has dropped is filled again, as Python's own `zip` does.
#![allow(unsafe_code)]

use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use flipstakes_othello::{self as othello, Move};
use pyo3::ffi::Py_REFCNT;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyTuple};

use super::board::Board;
use super::vocabulary::Vocabulary;

/// A search holds one pair of a move for each ply, at most.
const SPARES_A_MOVE: usize = 8;

/// A tuple of a move and a board, and that board.
struct Spare(Py<PyTuple>, Py<Board>);

impl Spare {
    fn new(py: Python<'_>, played: Move, child: othello::Board) -> PyResult<Self> {
        let board = Py::new(py, Board(child))?;
        let pair = (Vocabulary::get(py)?.of_move(played), &board).into_pyobject(py)?;
        Ok(Self(pair.unbind(), board))
    }

    /// The pair with `child` as its board, unless Python can still reach either.
    #[inline(always)]
    fn refilled<'py>(&self, py: Python<'py>, child: othello::Board) -> Option<Bound<'py, PyTuple>> {
        let Self(pair, board) = self;
        // SAFETY: both objects are alive, and the GIL is held.
        if unsafe { Py_REFCNT(pair.as_ptr()) != 1 || Py_REFCNT(board.as_ptr()) != 2 } {
            return None;
        }
        let contents = board.as_ptr().with_addr(ptr::from_ref(board.get()).addr()).cast::<Board>();
        // SAFETY: only this spare and its own tuple refer to the board, which takes no weak
        // references, so nobody sees it change. No Python code runs before the count goes up again.
        unsafe { contents.write(Board(child)) };
        Some(pair.bind(py).clone())
    }
}

/// Those of one move, and the index of the last to be used, which is the likeliest to be free again.
struct Spares(Vec<Spare>, AtomicUsize);

/// By the move's code.
fn spares(py: Python<'_>) -> PyResult<&Vec<Spares>> {
    static SPARES: PyOnceLock<Vec<Spares>> = PyOnceLock::new();
    SPARES.get_or_try_init(py, || {
        // From 3.14 a tuple remembers its hash, so it must never change.
        let count = if py.version_info() < (3, 14) { SPARES_A_MOVE } else { 0 };
        let of = |played| {
            let all = (0..count).map(|_| Spare::new(py, played, othello::Board::START));
            Ok(Spares(all.collect::<PyResult<_>>()?, AtomicUsize::new(0)))
        };
        (0..).map_while(Move::new).map(of).collect()
    })
}

pub fn children(py: Python<'_>, board: othello::Board) -> PyResult<Bound<'_, PyList>> {
    let (spares, children) = (spares(py)?, board.children());
    let pair =
        |&(played, child): &(Move, _)| Pair(&spares[usize::from(played.code())], played, child);
    PyList::new(py, children.iter().map(pair))
}

/// It becomes a Python object only as the list takes it.
struct Pair<'a>(&'a Spares, Move, othello::Board);

impl<'py> IntoPyObject<'py> for Pair<'_> {
    type Target = PyTuple;
    type Output = Bound<'py, PyTuple>;
    type Error = PyErr;

    #[inline(always)]
    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        let Self(Spares(spares, last), played, child) = self;
        let first = last.load(Relaxed);
        for at in (first..first + spares.len()).map(|at| at % SPARES_A_MOVE) {
            if let Some(pair) = spares[at].refilled(py, child) {
                last.store(at, Relaxed);
                return Ok(pair);
            }
        }
        (Vocabulary::get(py)?.of_move(played), Board(child)).into_pyobject(py)
    }
}
