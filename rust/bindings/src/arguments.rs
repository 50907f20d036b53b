//! Checks of Python arguments, with errors that name the argument.

use std::fmt::Display;
use std::ops::RangeInclusive;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBool;

/// Reads a whole number of any size; one outside `range` is a `ValueError`, never an `OverflowError`.
pub fn whole_number<T>(
    name: &str,
    value: &Bound<'_, PyAny>,
    range: RangeInclusive<T>,
) -> PyResult<T>
where
    T: TryFrom<u64> + PartialOrd + Display,
{
    let number = match value.extract::<u64>() {
        Ok(number) if !value.is_instance_of::<PyBool>() => T::try_from(number).ok(),
        Err(error) if error.is_instance_of::<PyOverflowError>(value.py()) => None,
        _ => return Err(wrong_type(name, "a whole number", value)),
    };
    number.filter(|n| range.contains(n)).ok_or_else(|| {
        let (low, high) = (range.start(), range.end());
        PyValueError::new_err(format!("{name} must be from {low} to {high}, not {}", shown(value)))
    })
}

/// A number as a message quotes it. Python refuses to print one of thousands of digits.
pub fn shown(number: &Bound<'_, PyAny>) -> String {
    let text = number.str().ok().map(|text| text.to_string());
    text.filter(|text| text.len() <= 60).unwrap_or("a huge number".into())
}

pub fn wrong_type(name: &str, wanted: &str, value: &Bound<'_, PyAny>) -> PyErr {
    let found = value.get_type().name();
    let found = found.map_or("that".into(), |name| name.to_string());
    PyTypeError::new_err(format!("{name} must be {wanted}, not {found}"))
}

pub fn value_error(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}
