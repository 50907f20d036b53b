//! Predicts how much work a move needs to refute its position, so that a solve tries the cheapest first.
//!
//! Most positions in a solve have several moves that are good enough, and the sizes of their proofs
//! differ far more than their scores suggest. The prediction is the expected number of nodes divided
//! by the chance of success, which is the best order for trying things until one of them works.

mod network;
mod patterns;

pub use network::{
    FRONTIER_CLASSES, Head, MARGIN_CLASSES, Mobility, OUTPUT_PER_DOUBLING, PIVOT_CLASSES,
    Predictor, REPLY_CLASSES, Row, STAGES, Stage, margin_class, pivot_class, stage_of,
};
pub use patterns::{Indices, PATTERNS, ROWS};

/// The logarithm of a number of nodes, in units of which [`DOUBLING`] double it.
pub type Size = i32;

pub const DOUBLING: Size = 256;
