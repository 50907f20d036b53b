//! Checks users' data, with errors that name the field.

use std::fmt::Display;
use std::ops::RangeInclusive;

/// A wrong value in an edition, a race or a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}{}{problem}", if field.is_empty() { "" } else { ": " })]
pub struct FieldError {
    /// The path to the value, such as `seats[1].cash`.
    pub field: String,
    pub problem: String,
}

impl FieldError {
    pub(crate) fn new(field: impl Display, problem: impl Display) -> Self {
        Self { field: field.to_string(), problem: problem.to_string() }
    }

    /// The same error, seen from the value that holds the field.
    pub(crate) fn inside(self, parent: impl Display) -> Self {
        Self { field: format!("{parent}.{}", self.field), ..self }
    }
}

pub(crate) fn require(
    holds: bool,
    field: impl Display,
    problem: impl Display,
) -> Result<(), FieldError> {
    if holds { Ok(()) } else { Err(FieldError::new(field, problem)) }
}

pub(crate) fn within<T: PartialOrd + Display>(
    field: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, FieldError> {
    let (low, high) = (range.start(), range.end());
    let problem = format_args!("must be from {low} to {high}, not {value}");
    require(range.contains(&value), field, problem)?;
    Ok(value)
}
