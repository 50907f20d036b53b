//! Many boards at once, for machine learning.

mod games;
mod planes;
mod trees;

pub use games::{Batch, StepError};
pub use planes::{MASK_SIZE, PLANES_SIZE, write_masks, write_planes};
pub use trees::{EvaluationError, Trees};
