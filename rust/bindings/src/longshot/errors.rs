//! Long Shot's exceptions. Python words their facts.

use flipstakes_longshot::FieldError;
use flipstakes_longshot::game::Forbidden;
use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::records::frozen;
use crate::callback::call;
use crate::registry::registered;

create_exception!(
    flipstakes.longshot,
    InvalidActionError,
    PyValueError,
    "The text names no action or roll at all, such as `\"fly\"`."
);
create_exception!(
    flipstakes.longshot,
    IllegalActionError,
    PyValueError,
    "An action or a roll that the rules forbid. The game is left as it was."
);

/// `step` is what was tried, as the message names it.
pub fn illegal(py: Python<'_>, step: &str, rule: &Forbidden) -> PyErr {
    let made = || call(&registered(py, "illegal_action")?, (step, frozen(py, rule)?), None);
    made().map_or_else(|failure| failure, PyErr::from_value)
}

pub fn bad_field(cause: FieldError) -> PyErr {
    Python::attach(|py| {
        let parts = (cause.seat, cause.field, frozen(py, &cause.problem)?);
        call(&registered(py, "bad_field")?, parts, None).map(PyErr::from_value)
    })
    .unwrap_or_else(|failure| failure)
}
