//! Long Shot's exceptions. Each keeps the parts of its sentence as attributes.

use flipstakes_longshot::game::Forbidden;
use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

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
create_exception!(
    flipstakes._core.longshot,
    SheetError,
    PyValueError,
    "A seat's sheet holds what the rules make impossible."
);

/// `step` is what was tried, as the sentence names it.
pub fn illegal(py: Python<'_>, step: &str, rule: &Forbidden) -> PyErr {
    let error = IllegalActionError::new_err(format!("{step} is not allowed: {rule}"));
    let waits_for = if let Forbidden::RoundUnfinished(seat) = *rule { Some(seat) } else { None };
    let described = || {
        error.value(py).setattr("rule", rule.to_string())?;
        error.value(py).setattr("waits_for", waits_for)
    };
    described().err().unwrap_or(error)
}

pub fn refused_table(py: Python<'_>, cause: flipstakes_longshot::FieldError) -> PyErr {
    let Some(seat) = cause.seat else { return PyValueError::new_err(cause.to_string()) };
    let error = SheetError::new_err(cause.to_string());
    let described = || {
        let value = error.value(py);
        value.setattr("seat", seat)?;
        value.setattr("field", cause.field)?;
        value.setattr("other_seat", cause.other_seat)?;
        value.setattr("problem", cause.problem)
    };
    described().err().unwrap_or(error)
}
