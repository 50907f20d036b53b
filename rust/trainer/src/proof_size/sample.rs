//! A move with the size of its proof, as the predictor learns from it and as it is stored.

use bytemuck::{Pod, Zeroable};
use flipstakes_othello::Position;
use flipstakes_othello::eval::DISC;
use flipstakes_othello::kernel::Kernel;
use flipstakes_othello::proof_size::{Indices, Mobility, Predictor, Size};

/// One move. Scores are whole discs for its player.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Sample {
    /// The position after it.
    pub discs: [u64; 2],
    pub nodes: u32,
    pub estimate: i8,
    pub pivot: i8,
    /// 1 if its score lies above the pivot, or else 0.
    pub succeeds: u8,
    /// 1 for the first of a position's moves. The others follow it.
    pub is_first: u8,
}

impl Sample {
    #[inline(always)]
    pub fn position(&self) -> Position {
        Position { own: self.discs[0], other: self.discs[1] }
    }

    #[inline(always)]
    pub fn predicted(&self, kernel: impl Kernel, predictor: &Predictor, is_careful: bool) -> Size {
        let (after, pivot) = (self.position(), i32::from(self.pivot));
        let mobility = Mobility::new(after, kernel.moves(after));
        let margin = is_careful.then_some((i32::from(self.estimate) - pivot) * DISC);
        predictor.size(
            kernel,
            &Indices::of(kernel, after.passed()),
            after.empties() + 1,
            pivot,
            mobility,
            margin,
        )
    }

    /// Upside down. The patterns share their rows among turns, but learn mirror images apart.
    pub fn mirrored(&self) -> Self {
        Self { discs: self.discs.map(u64::swap_bytes), ..*self }
    }

    /// The moves of each position in `samples`.
    pub fn choices(samples: &[Self]) -> Vec<&[Self]> {
        samples.chunk_by(|_, next| next.is_first == 0).collect()
    }
}
