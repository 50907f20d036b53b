//! Moves, colours and errors across the border. Their classes are written in Python, since a native
//! class cannot extend `int` or be an enum under the stable ABI.

use std::fmt::Display;

use flipstakes_othello::{Color, EngineError, Move};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyInt, PyList, PyString};

use crate::arguments::{shown, wrong_type};
use crate::registry::registered;

/// One object for each move and colour, so that listing moves allocates only the list.
pub struct Vocabulary {
    moves: Vec<Py<PyAny>>,
    /// From -64 to 64. Python keeps no object ready for most negative numbers.
    leads: Vec<Py<PyAny>>,
    black: Py<PyAny>,
    white: Py<PyAny>,
}

impl Vocabulary {
    pub fn get(py: Python<'_>) -> PyResult<&Self> {
        static VOCABULARY: PyOnceLock<Vocabulary> = PyOnceLock::new();
        VOCABULARY.get_or_try_init(py, || {
            let color = registered(py, "Color")?;
            Ok(Self {
                moves: registered(py, "MOVES")?.extract()?,
                leads: (-64..=64).map(|lead| PyInt::new(py, lead).into_any().unbind()).collect(),
                black: color.getattr("BLACK")?.unbind(),
                white: color.getattr("WHITE")?.unbind(),
            })
        })
    }

    pub fn of_move(&self, played: Move) -> &Py<PyAny> {
        &self.moves[usize::from(played.code())]
    }

    pub fn of_lead(&self, lead: i32) -> &Py<PyAny> {
        &self.leads[(lead + 64) as usize]
    }

    pub fn of_color(&self, color: Color) -> &Py<PyAny> {
        if color == Color::Black { &self.black } else { &self.white }
    }
}

pub fn move_list(
    py: Python<'_>,
    moves: impl ExactSizeIterator<Item = Move>,
) -> PyResult<Bound<'_, PyList>> {
    let vocabulary = Vocabulary::get(py)?;
    PyList::new(py, moves.map(|played| vocabulary.of_move(played)))
}

pub fn read_move(value: &Bound<'_, PyAny>) -> PyResult<Move> {
    if let Ok(text) = value.cast::<PyString>() {
        return text.to_string_lossy().parse().map_err(|cause| invalid_move(value.py(), cause));
    }
    let is_bool = value.is_instance_of::<PyBool>();
    match value.extract::<u8>().ok().and_then(Move::new) {
        Some(played) if !is_bool => Ok(played),
        None if value.hasattr("__index__")? => {
            let cause =
                format!("{} is not a move: squares are 0 to 63, and PASS is 64", shown(value));
            Err(invalid_move(value.py(), cause))
        }
        _ => Err(wrong_type("a move", "a Move, an int or a name such as 'f5'", value)),
    }
}

/// The value of a `Color` in Python.
pub fn color_word(color: Color) -> &'static str {
    if color == Color::Black { "black" } else { "white" }
}

pub fn read_color(name: &str, value: &Bound<'_, PyAny>) -> PyResult<Color> {
    let vocabulary = Vocabulary::get(value.py())?;
    let is_named = |&color: &Color| {
        value.is(vocabulary.of_color(color))
            || value.cast::<PyString>().is_ok_and(|word| word == color_word(color))
    };
    let found = [Color::Black, Color::White].into_iter().find(is_named);
    found.ok_or_else(|| wrong_type(name, "Color.BLACK or Color.WHITE", value))
}

pub fn invalid_move(py: Python<'_>, cause: impl Display) -> PyErr {
    error(py, "InvalidMoveError", cause)
}

pub fn illegal_move(py: Python<'_>, cause: impl Display) -> PyErr {
    error(py, "IllegalMoveError", cause)
}

pub fn table_error(cause: EngineError) -> PyErr {
    PyMemoryError::new_err(cause.to_string())
}

fn error(py: Python<'_>, class: &str, cause: impl Display) -> PyErr {
    let made = registered(py, class).and_then(|class| class.call1((cause.to_string(),)));
    made.map_or_else(|failure| failure, PyErr::from_value)
}
