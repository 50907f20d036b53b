//! What a search found out about one move.

use std::time::Duration;

use crate::eval::{DISC, Score};
use crate::square::Move;

#[derive(Clone, Debug, PartialEq)]
pub struct SearchResult {
    /// The expected line of play: empty only in a finished game, and to the end after a solve.
    pub line: Vec<Move>,
    /// For the side to move. It never lies outside the proven bounds.
    pub score: Score,
    /// Proven bounds on the final disc difference.
    pub lower: i32,
    pub upper: i32,
    pub depth: u8,
    pub nodes: u64,
    pub elapsed: Duration,
    /// From a user's evaluation, the score on its own scale, which `score` cannot hold.
    pub estimate: Option<f64>,
}

impl SearchResult {
    pub fn best_move(&self) -> Option<Move> {
        self.line.first().copied()
    }

    pub fn is_exact(&self) -> bool {
        self.lower == self.upper
    }

    pub fn discs(&self) -> f64 {
        self.estimate.unwrap_or(f64::from(self.score) / f64::from(DISC))
    }
}
