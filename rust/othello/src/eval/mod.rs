//! The learned evaluation: a sum of weights looked up by pattern, mobility and empty squares.

mod file;
pub mod layout;
mod patterns;
mod weights;

pub use file::{Errors, Model, WeightsError};
pub use patterns::Indices;
pub use weights::Weights;
pub(crate) use weights::evaluate;

/// A value for the side to move, in units of which [`DISC`] make a disc.
///
/// Every score is even and every search bound is odd, so a score never equals a bound.
pub type Score = i32;

pub const DISC: Score = 32;
/// A wipe-out. Only a finished game scores this much: estimates stay within [`MAX_ESTIMATE`].
pub const MAX_SCORE: Score = 64 * DISC;
pub const MAX_ESTIMATE: Score = 63 * DISC;
/// Weights are finer than scores, so that fifty rounding errors add up to little.
pub const WEIGHT_UNITS_PER_DISC: i32 = 128;
