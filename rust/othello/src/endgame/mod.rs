//! The exact solver's lower tiers, where nearly all of its nodes are. Scores here are whole discs.
//!
//! The fewer the empty squares, the less it pays to think before trying a move: so `sorted` orders moves
//! by the predictor or the replies they leave, `parity` only by region, and `last` does not even list them.

mod cache;
mod choices;
mod last;
mod parity;
mod solver;
mod sorted;
mod stability;

pub use cache::Cache;
pub use choices::{Choice, Choices, reply_cost};
pub use solver::Solver;
pub use sorted::SMALL_EMPTIES;
pub use stability::stable_discs;
