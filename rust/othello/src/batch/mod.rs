//! Many boards at once, for machine learning.

mod edge;
mod games;
mod gumbel;
mod planes;
mod trees;
pub mod versus;

pub use games::{Batch, StepError};
pub use gumbel::Halving;
pub use planes::{MASK_SIZE, PLANES_SIZE, write_masks, write_planes};
pub use trees::{EvaluationError, Method, Trees};
