//! `Limit` and `scope`: the one place that checks the limits of an Othello search.

use std::time::Duration;

use flipstakes_othello::{self as othello, Level, Move, Scope, SquareSet};
use pyo3::prelude::*;
use pyo3::types::PyType;

use super::board::Board;
use crate::arguments::{Argument, real_number, seconds, shown, value_error, whole_number};

const DEEPEST: u8 = 64;
const MOST_NODES: u64 = 1_000_000_000_000_000;

type Fields = (Option<u8>, Option<f64>, Option<u64>, Option<Number>, Option<f64>, Option<f64>);

/// A search ends at the first limit that it meets: `depth` in moves, `time` in seconds, `nodes`, the
/// depth of a `level`, or its share of a `clock` of so many seconds that gains `increment` a move.
#[pyclass(frozen, eq, module = "flipstakes.othello")]
#[derive(PartialEq)]
pub struct Limit(pub othello::Limit);

#[pymethods]
impl Limit {
    #[new]
    #[pyo3(signature = (depth=None, time=None, nodes=None, level=None, clock=None, increment=None))]
    fn new(
        depth: Argument,
        time: Argument,
        nodes: Argument,
        level: Argument,
        clock: Argument,
        increment: Argument,
    ) -> PyResult<Self> {
        let duration = |name, value: Argument| value.map(|n| seconds(name, n, true)).transpose();
        Ok(Self(othello::Limit {
            level: read_level(level)?,
            depth: depth.map(|n| whole_number("depth", n, 1..=DEEPEST)).transpose()?,
            nodes: nodes.map(|n| whole_number("nodes", n, 1..=MOST_NODES)).transpose()?,
            time: duration("time", time)?,
            clock: duration("clock", clock)?,
            increment: duration("increment", increment)?,
        }))
    }

    #[getter]
    fn depth(&self) -> Option<u8> {
        self.0.depth
    }

    #[getter]
    fn time(&self) -> Option<f64> {
        self.0.time.as_ref().map(Duration::as_secs_f64)
    }

    #[getter]
    fn nodes(&self) -> Option<u64> {
        self.0.nodes
    }

    #[getter]
    fn level(&self) -> Option<Number> {
        self.0.level.map(Number::of)
    }

    #[getter]
    fn clock(&self) -> Option<f64> {
        self.0.clock.as_ref().map(Duration::as_secs_f64)
    }

    #[getter]
    fn increment(&self) -> Option<f64> {
        self.0.increment.as_ref().map(Duration::as_secs_f64)
    }

    fn __hash__(this: &Bound<'_, Self>) -> PyResult<isize> {
        this.get().__reduce__(this.py()).1.into_pyobject(this.py())?.hash()
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let mut given = Vec::new();
        for name in ["depth", "time", "nodes", "level", "clock", "increment"] {
            let value = this.getattr(name)?;
            given.extend((!value.is_none()).then(|| format!("{name}={value}")));
        }
        Ok(format!("Limit({})", given.join(", ")))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Fields) {
        let fields =
            (self.depth(), self.time(), self.nodes(), self.level(), self.clock(), self.increment());
        (py.get_type::<Self>(), fields)
    }
}

/// `moves` has a byte for each move.
pub fn scope(board: &Board, moves: Option<&[u8]>, selective: bool) -> PyResult<Scope> {
    let squares = |moves: &[u8]| {
        let squares = moves.iter().filter_map(|&code| Move::new(code)?.square());
        SquareSet::from_bits(squares.fold(0, |bits, square| bits | square.bit()))
    };
    let (root_moves, legal) = (moves.map(squares), board.0.moves());
    if root_moves.is_some_and(|chosen| !legal.is_empty() && chosen.intersection(legal).is_empty()) {
        return Err(value_error("moves must hold a legal move"));
    }
    Ok(Scope { selective, root_moves })
}

/// A level's number. A whole one is an `int`, so that it prints without a decimal.
#[derive(IntoPyObject)]
pub enum Number {
    Whole(u8),
    Fractional(f64),
}

impl Number {
    pub fn of(level: Level) -> Self {
        let number = level.number();
        if number.fract() == 0.0 { Self::Whole(number as u8) } else { Self::Fractional(number) }
    }
}

pub fn read_level(level: Argument) -> PyResult<Option<Level>> {
    let read = |value| {
        Level::new(real_number("level", "a number", value)?).ok_or_else(|| {
            let (low, high) = (Level::LOWEST, Level::HIGHEST);
            value_error(format!("level must be from {low} to {high}, not {}", shown(value)))
        })
    };
    level.map(read).transpose()
}
