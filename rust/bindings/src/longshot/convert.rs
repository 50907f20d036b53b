//! Moves plain data across the border, and checks the arguments that several calls share.

use std::num::NonZero;
use std::thread::available_parallelism;

use flipstakes_longshot::read_fields;
use pyo3::prelude::*;
use pythonize::{Depythonizer, pythonize};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::arguments::{value_error, whole_number};

pub type Object<'py> = Bound<'py, PyAny>;

const MAX_THREADS: usize = 1024;

/// Reads dicts, lists, numbers and text. An error names the field.
pub fn from_python<T: DeserializeOwned>(data: &Object<'_>) -> PyResult<T> {
    read_fields(&mut Depythonizer::from_object(data), |error| {
        let message = error.to_string();
        match message.split_once("Error: ") {
            Some(("Overflow", _)) => "the number is too large".to_owned(),
            Some(("Type", problem)) => problem.to_owned(),
            _ => message,
        }
    })
    .map_err(value_error)
}

pub fn to_python<'py>(py: Python<'py>, data: &impl Serialize) -> PyResult<Object<'py>> {
    Ok(pythonize(py, data)?)
}

pub fn seed(value: &Object<'_>) -> PyResult<u64> {
    whole_number("seed", value, 0..=u64::MAX)
}

/// `None` means one for each core.
pub fn threads(value: &Object<'_>) -> PyResult<usize> {
    if value.is_none() {
        return Ok(available_parallelism().map_or(1, NonZero::get));
    }
    whole_number("threads", value, 1..=MAX_THREADS)
}
