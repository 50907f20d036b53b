//! A position in the tree, with what the evaluation needs of it.

use crate::eval::Indices;
use crate::position::Position;
use crate::square::Square;

#[derive(Clone, Copy)]
pub struct Node {
    pub indices: Indices,
    pub position: Position,
    pub empties: u8,
    /// At the root, a square of the centre stands in for it.
    pub last_move: Square,
}

impl Node {
    #[inline(always)]
    pub fn new(position: Position) -> Self {
        Self {
            indices: Indices::of(position),
            position,
            empties: position.empties(),
            last_move: Square::first_of(Position::START.own),
        }
    }

    #[inline(always)]
    pub fn after(&self, square: Square, flips: u64) -> Self {
        Self {
            indices: self.indices.after(square, flips),
            position: self.position.after(square, flips),
            empties: self.empties - 1,
            last_move: square,
        }
    }

    #[inline(always)]
    pub fn passed(&self) -> Self {
        Self { indices: self.indices.passed(), position: self.position.passed(), ..*self }
    }
}
