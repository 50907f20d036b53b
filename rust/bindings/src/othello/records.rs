//! The parts of reading game files that go over every character or every move.

use flipstakes_othello as othello;
use othello::brackets::{Scanner, Syntax};
use othello::{Color, Move};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyString};

#[pyclass(module = "flipstakes._core.othello")]
pub struct BracketScanner(Syntax, Scanner);

#[pymethods]
impl BracketScanner {
    #[new]
    fn new(brackets: [u8; 2], quotes: [u8; 2], escape: &[u8]) -> Self {
        Self(Syntax { brackets, quotes, escape: escape.first().copied() }, Scanner::default())
    }

    /// The places of the outermost brackets, and how deep any have nested.
    fn scan(&mut self, piece: &Bound<'_, PyString>) -> PyResult<(Vec<usize>, usize)> {
        Ok((self.1.scan(self.0, &characters(piece)?), self.1.deepest()))
    }

    /// Gives up the record that is open.
    fn restart(&mut self) {
        self.1 = Scanner::default();
    }
}

/// Text in which half a surrogate pair is still one character, so that places hold in Python.
fn characters<'a>(text: &'a Bound<'_, PyString>) -> PyResult<std::borrow::Cow<'a, str>> {
    text.to_cow().or_else(|_| {
        let encoded: Vec<u8> = text.call_method1("encode", ("utf-8", "replace"))?.extract()?;
        Ok(String::from_utf8_lossy(&encoded).into_owned().into())
    })
}

/// The names and values of the usual PGN tags that begin `text`, and the rest of it.
#[pyfunction]
pub fn plain_tags<'py>(text: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
    match text.to_str() {
        Ok(whole) => othello::plain_tags(whole).into_bound_py_any(text.py()),
        // Half a surrogate pair is left to the general reader, which keeps it.
        Err(_) => (PyList::empty(text.py()), text).into_bound_py_any(text.py()),
    }
}

/// A byte for each move of a text such as `1. f5 d6 2. c3`, or `None` if it holds anything else.
#[pyfunction]
pub fn numbered_moves<'py>(text: &Bound<'py, PyString>) -> Option<Bound<'py, PyBytes>> {
    let moves = othello::numbered_moves(&text.to_string_lossy())?;
    Some(PyBytes::new(text.py(), &moves.into_iter().map(Move::code).collect::<Vec<_>>()))
}

/// The moves such as `B[f5]` that begin `text`: a byte for each, their sides' letters, and their length.
#[pyfunction]
pub fn sided_moves(
    text: &Bound<'_, PyString>,
    in_nodes: bool,
) -> PyResult<(Vec<u8>, String, usize)> {
    let text = characters(text)?;
    let (moves, taken) = othello::sided_moves(&text, in_nodes);
    let sides = moves.iter().map(|&(side, _)| if side == Color::Black { 'B' } else { 'W' });
    let codes = moves.iter().map(|(_, played)| played.code());
    Ok((codes.collect(), sides.collect(), text[..taken].chars().count()))
}
