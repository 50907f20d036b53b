//! The limits that Python callers put on a search.

use std::time::Duration;

use flipstakes_othello::{Clock, Level, Request};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::arguments::{shown, whole_number, wrong_type};

/// For a search that is given neither a limit nor a level.
const DEFAULT_DEPTH: u8 = 12;
const DEEPEST: u8 = 64;
const MOST_NODES: u64 = 1_000_000_000_000_000;
const MOST_SECONDS: f64 = 10_000_000.0;

pub type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[derive(Default)]
pub struct Limits<'a, 'py> {
    pub depth: Argument<'a, 'py>,
    pub time: Argument<'a, 'py>,
    pub nodes: Argument<'a, 'py>,
    pub clock: Argument<'a, 'py>,
    pub increment: Argument<'a, 'py>,
}

impl Limits<'_, '_> {
    pub fn is_empty(&self) -> bool {
        [self.depth, self.time, self.nodes, self.clock].iter().all(Option::is_none)
    }

    pub fn for_play(&self, level: Option<Level>) -> PyResult<Request> {
        let request = self.request()?;
        Ok(if self.is_empty() && level.is_none() {
            Request::to_depth(DEFAULT_DEPTH)
        } else {
            request
        })
    }

    pub fn request(&self) -> PyResult<Request> {
        let increment = seconds("increment", self.increment)?.unwrap_or_default();
        Ok(Request {
            depth: self.depth.map(|n| whole_number("depth", n, 1..=DEEPEST)).transpose()?,
            nodes: self.nodes.map(|n| whole_number("nodes", n, 1..=MOST_NODES)).transpose()?,
            time: seconds("time", self.time)?,
            clock: seconds("clock", self.clock)?.map(|remaining| Clock { remaining, increment }),
            ..Request::SOLVE
        })
    }
}

pub fn read_level(level: Argument) -> PyResult<Option<Level>> {
    let number = level.map(|n| whole_number("level", n, 1..=Level::HIGHEST)).transpose()?;
    Ok(number.and_then(Level::new))
}

fn seconds(name: &str, value: Argument) -> PyResult<Option<Duration>> {
    let Some(value) = value else { return Ok(None) };
    if value.is_instance_of::<PyBool>() {
        return Err(wrong_type(name, "a number of seconds", value));
    }
    match value.extract::<f64>() {
        Ok(seconds) if (0.0..=MOST_SECONDS).contains(&seconds) => {
            Ok(Some(Duration::from_secs_f64(seconds.abs())))
        }
        Err(_) if !value.hasattr("__float__")? => {
            Err(wrong_type(name, "a number of seconds", value))
        }
        _ => Err(PyValueError::new_err(format!(
            "{name} must be from 0 to {MOST_SECONDS} seconds, not {}",
            shown(value)
        ))),
    }
}
