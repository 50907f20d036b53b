//! Checks users' data, with errors that name the field.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

/// A wrong value in an edition, a race or a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FieldError {
    /// The seat whose sheet holds the field, if the rules refuse a sheet.
    pub seat: Option<usize>,
    /// The path to the value, such as `money.odds[2]`.
    pub field: String,
    /// A seat that the value clashes with. It is then the subject of `problem`.
    pub other_seat: Option<usize>,
    pub problem: String,
}

impl FieldError {
    pub(crate) fn new(field: impl Display, problem: impl Display) -> Self {
        let (field, problem) = (field.to_string(), problem.to_string());
        Self { seat: None, field, other_seat: None, problem }
    }

    /// The same error, seen from the value that holds the field.
    pub(crate) fn inside(self, parent: impl Display) -> Self {
        let dot = if self.field.is_empty() { "" } else { "." };
        Self { field: format!("{parent}{dot}{}", self.field), ..self }
    }
}

impl Display for FieldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(seat) = self.seat {
            write!(f, "seats[{seat}].")?;
        }
        if !self.field.is_empty() {
            write!(f, "{}: ", self.field)?;
        }
        if let Some(seat) = self.other_seat {
            write!(f, "seat {seat} ")?;
        }
        f.write_str(&self.problem)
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
