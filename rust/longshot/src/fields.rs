//! Checks users' data, with errors that name the field.

use std::fmt::{self, Display};
use std::ops::RangeInclusive;

use serde::Serialize;
use strum::VariantNames;

/// What is wrong with a value. Those that a player can meet at the table are typed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, VariantNames)]
#[serde(tag = "problem")]
pub enum Problem {
    /// A fault that only a file or a program can have, for its author to read.
    Malformed {
        text: String,
    },
    OutOfRange {
        low: i64,
        high: i64,
        value: i64,
    },
    TooManyFinishers {
        most: usize,
        count: usize,
    },
    TooManyBonuses {
        used: i32,
        lines: usize,
    },
    AlsoOwns {
        seat: usize,
        horse: u8,
    },
    NothingChanges,
    QuestionOpen,
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed { text } => f.write_str(text),
            typed => write!(f, "{typed:?}"),
        }
    }
}

/// A wrong value in an edition, a race or a table.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct FieldError {
    /// The seat whose sheet holds the field, if the rules refuse a sheet.
    pub seat: Option<usize>,
    /// The path to the value, such as `money.odds[2]`.
    pub field: String,
    pub problem: Problem,
}

impl FieldError {
    pub(crate) fn new(field: impl Display, text: impl Display) -> Self {
        Self::of(field, Problem::Malformed { text: text.to_string() })
    }

    pub(crate) fn of(field: impl Display, problem: Problem) -> Self {
        Self { seat: None, field: field.to_string(), problem }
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
        self.problem.fmt(f)
    }
}

pub(crate) fn require(
    holds: bool,
    field: impl Display,
    problem: impl Display,
) -> Result<(), FieldError> {
    if holds { Ok(()) } else { Err(FieldError::new(field, problem)) }
}

pub(crate) fn within<T: PartialOrd + Copy + TryInto<i64>>(
    field: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Result<T, FieldError> {
    if range.contains(&value) {
        return Ok(value);
    }
    let [low, high, value] =
        [*range.start(), *range.end(), value].map(|each| each.try_into().unwrap_or(i64::MAX));
    Err(FieldError::of(field, Problem::OutOfRange { low, high, value }))
}
