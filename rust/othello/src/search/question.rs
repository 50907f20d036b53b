//! What a node of a solve is asked.

use super::draft::Draft;
use crate::endgame::Choice;
use crate::eval::Score;
use crate::position::Position;

/// Whether the final score of a position lies above a pivot.
#[derive(Clone, Copy)]
pub struct Question {
    pub position: Position,
    pub moves: u64,
    /// An odd number of whole discs.
    pub pivot: Score,
    pub draft: Draft,
    /// Whether the answer is expected to be yes.
    pub is_hopeful: bool,
}

impl Question {
    /// The opponent's question, to which this side hopes that the answer is no.
    #[inline(always)]
    pub fn after(&self, choice: Choice) -> Self {
        Self {
            position: choice.after(self.position),
            moves: choice.replies,
            pivot: -self.pivot,
            draft: self.draft.for_child(),
            is_hopeful: !self.is_hopeful,
        }
    }
}
