//! The moves of a small endgame, each played and weighed in a vector lane of its own.

use super::parity::lonely;
use crate::kernel::{Kernel, Portable, flips_by_shifts};
use crate::position::Position;
use crate::square::{C_SQUARES, CORNERS, Square, X_SQUARES, with_neighbours};

/// How much work the side to move can cause with `moves`, in sixteenths of a move. Corners and other
/// `prized` squares count more, and the empty squares that may become moves later count a little.
#[inline(always)]
pub fn reply_cost(position: Position, moves: u64, prized: u64) -> u64 {
    let count = |set: u64| u64::from(set.count_ones());
    let later = with_neighbours(position.other) & position.empty();
    16 * count(moves) + 12 * count(moves & (CORNERS | prized)) + 2 * count(later)
}

/// Up to eight moves, in any order.
#[repr(align(64))]
pub struct Choices {
    bits: [u64; 8],
    flips: [u64; 8],
    replies: [u64; 8],
    /// Each is a cost above its lane's number, so the least one is found without a branch.
    keys: [u16; 8],
    /// Keys below this were given out already.
    floor: u16,
}

impl Choices {
    /// Weighs `moves`, of which there are at most eight. The `odd` quadrants are preferred.
    #[inline(always)]
    pub fn new<K: Kernel>(kernel: K, position: Position, moves: u64, odd: u64, hint: u64) -> Self {
        let bits = kernel.first_eight(moves);
        let mut choices =
            Self { bits, flips: [0; 8], replies: [0; 8], keys: [u16::MAX; 8], floor: 0 };
        let prized = lonely(position.empty());
        for first in (0..8).step_by(K::LANES) {
            for lane in first..first + K::LANES {
                let bit = choices.bits[lane];
                let flips = match K::LANES {
                    1 => kernel.flips(position, Square::first_of(bit)),
                    _ => flips_by_shifts(position, bit),
                };
                let child =
                    Position { own: position.other ^ flips, other: position.own | flips | bit };
                let replies = Portable.moves(child);
                let unless_in = |set: u64, cost: u64| if set & bit == 0 { cost } else { 0 };
                let cost = reply_cost(child, replies, prized)
                    + unless_in(odd, 8)
                    + unless_in(CORNERS, 8)
                    + unless_in(!(X_SQUARES | C_SQUARES), 4)
                    + unless_in(hint, 1024)
                    + unless_in(u64::MAX, 2048);
                (choices.flips[lane], choices.replies[lane]) = (flips, replies);
                choices.keys[lane] = (cost << 3 | lane as u64) as u16;
            }
            if moves.count_ones() as usize <= first + K::LANES {
                break;
            }
        }
        choices
    }

    /// The likeliest move not yet taken, with its flips and the opponent's replies.
    #[inline(always)]
    pub fn take(&mut self) -> (Square, u64, u64) {
        // Keys below the floor wrap round to the top.
        let above =
            self.keys.iter().fold(u16::MAX, |least, key| least.min(key.wrapping_sub(self.floor)));
        let lane = usize::from((self.floor + above) % 8);
        self.floor += above + 1;
        (Square::first_of(self.bits[lane]), self.flips[lane], self.replies[lane])
    }
}
