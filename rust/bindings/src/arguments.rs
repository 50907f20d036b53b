//! Checks of Python arguments, with errors that name the argument.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyBool;

/// The longest time that any search or clock may be given.
pub const MAX_SECONDS: f64 = 10_000_000.0;

/// An argument that may be `None`.
pub type Argument<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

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

/// Reads any number. One that no `f64` holds is NaN, which every range refuses.
pub fn real_number(name: &str, wanted: &str, value: &Bound<'_, PyAny>) -> PyResult<f64> {
    let number = value.extract::<f64>();
    if value.is_instance_of::<PyBool>() || (number.is_err() && !value.hasattr("__float__")?) {
        return Err(wrong_type(name, wanted, value));
    }
    Ok(number.unwrap_or(f64::NAN))
}

/// Reads a time, for either game.
pub fn seconds(name: &str, value: &Bound<'_, PyAny>, may_be_zero: bool) -> PyResult<Duration> {
    let number = real_number(name, "a number of seconds", value)?;
    let fits = |&n: &f64| n <= MAX_SECONDS && (n > 0.0 || (may_be_zero && n == 0.0));
    Some(number).filter(fits).map(|n| Duration::from_secs_f64(n.abs())).ok_or_else(|| {
        let low = if may_be_zero { "from 0 to" } else { "more than 0 and at most" };
        value_error(format!("{name} must be {low} {MAX_SECONDS} seconds, not {}", shown(value)))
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
