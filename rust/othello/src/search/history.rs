//! How well each square has lately refuted positions in the last plies of the midgame search.

use super::node::Node;
use crate::square::{C_SQUARES, CORNERS, Square, Squares, X_SQUARES};

/// Each outcome moves a merit an eighth of the way to its end.
const PACE: u32 = 3;

type Merits = [u16; 64];

pub struct History {
    by_empties: [Merits; 64],
    /// By the parity of the empty squares, which stands for the side, and the move to be answered.
    by_last_move: [[Merits; 64]; 2],
}

impl Default for History {
    fn default() -> Self {
        Self { by_empties: [first_merits(); 64], by_last_move: [[first_merits(); 64]; 2] }
    }
}

/// Corners come first, and the squares beside them last.
fn first_merits() -> Merits {
    std::array::from_fn(|square| {
        let on = |set: u64| (set >> square & 1) as u16;
        4096 * (8 + on(CORNERS) - on(X_SQUARES)) - 2048 * on(C_SQUARES)
    })
}

impl History {
    pub fn forget(&mut self) {
        let first = first_merits();
        self.by_empties.fill(first);
        self.by_last_move.as_flattened_mut().fill(first);
    }

    /// The one of `moves` to try next.
    #[inline(always)]
    pub fn likeliest(&self, node: &Node, moves: u64) -> Square {
        let (empties, last) = (usize::from(node.empties) % 64, node.last_move.index());
        let (general, special) = (&self.by_empties[empties], &self.by_last_move[empties % 2][last]);
        let mut best = 0;
        for at in Squares(moves).map(Square::index) {
            best = best.max((usize::from(general[at]) + usize::from(special[at])) * 64 + at);
        }
        Square::first_of(1 << (best % 64))
    }

    #[inline(always)]
    pub fn record(&mut self, node: &Node, refutation: Square, failures: u64) {
        let (empties, last) = (usize::from(node.empties) % 64, node.last_move.index());
        let (general, special) =
            (&mut self.by_empties[empties], &mut self.by_last_move[empties % 2][last]);
        for at in Squares(failures).map(Square::index) {
            general[at] -= general[at] >> PACE;
            special[at] -= special[at] >> PACE;
        }
        let at = refutation.index();
        general[at] += (u16::MAX - general[at]) >> PACE;
        special[at] += (u16::MAX - special[at]) >> PACE;
    }
}
