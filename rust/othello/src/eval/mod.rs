//! The learned evaluation: a small integer network whose inputs are patterns of discs and of moves.

mod cache;
mod file;
pub mod layout;
mod mobility;
pub mod network;
mod patterns;
mod weights;

pub(crate) use cache::Cache;
pub use file::{Head, Model, WeightsError};
pub use patterns::{Indices, TURNS};
pub(crate) use weights::Evaluator;
pub use weights::Weights;

/// A value for the side to move, in units of which [`DISC`] make a disc.
///
/// Every score is even and every search bound is odd, so a score never equals a bound.
pub type Score = i32;

pub const DISC: Score = 32;
/// A wipe-out. Only a finished game scores this much: estimates stay within [`MAX_ESTIMATE`].
pub const MAX_SCORE: Score = 64 * DISC;
pub const MAX_ESTIMATE: Score = 63 * DISC;
