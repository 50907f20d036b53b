//! The moves of a small endgame, each played and weighed in a vector lane of its own.

use crate::kernel::lanes::{self, with_neighbours};
use crate::kernel::{Kernel, Lanes};
use crate::position::Position;
use crate::proof_size::{Indices, Mobility, Predictor};
use crate::square::{C_SQUARES, CORNERS, Square, X_SQUARES, lonely};

/// How much work the side to move can cause with `moves`, in sixteenths of a move. Corners and other
/// `prized` squares count more, and the empty squares that may become moves later count a little.
#[inline(always)]
pub fn reply_cost<L: Lanes>(own: L, other: L, moves: L, prized: u64) -> L {
    let (later, good) =
        (with_neighbours(other) & !(own | other), moves.within(CORNERS | prized).count());
    (moves.count() << 4) + (good << 3) + (good << 2) + (later.count() << 1)
}

/// A move that leaves two and a half replies more than another is seldom the cheaper.
const NEAR_COST: u16 = 40;

/// Up to eight moves, in any order.
#[repr(align(64))]
pub struct Choices {
    squares: [u64; 8],
    flips: [u64; 8],
    replies: [u64; 8],
    /// Each is a cost above its lane's number, so the least one is found without a branch.
    keys: [u16; 8],
    /// Keys below this were given out already.
    floor: u16,
}

#[inline(always)]
fn square_at(index: u64) -> Square {
    Square::new(index as u8 % 64).expect("it is below 64")
}

impl Choices {
    /// Weighs `moves`, of which there are at most eight. The `odd` quadrants are preferred.
    #[inline(always)]
    pub fn new<K: Kernel>(kernel: K, position: Position, moves: u64, odd: u64, hint: u64) -> Self {
        let squares = kernel.first_eight(moves);
        let (mut all_flips, mut all_replies, mut keys) = ([0; 8], [0; 8], [u64::MAX; 8]);
        let (own, other) = (kernel.lanes(position.own), kernel.lanes(position.other));
        let prized = lonely(position.empty());
        for first in (0..8).step_by(K::Lanes::COUNT) {
            let square = own.loaded(&squares[first..]);
            let bit = own.filled(1).shifted(square);
            let flips = match K::Lanes::COUNT {
                1 => kernel.lanes(kernel.flips(position, square_at(squares[first]))),
                _ => lanes::flips(own, other, square),
            };
            let (next_own, next_other) = (other ^ flips, own | flips | bit);
            let replies = lanes::moves(next_own, next_other);
            let on = |set: u64, cost: u64| kernel.lanes(cost).where_any(bit.within(set));
            let cost = reply_cost(next_own, next_other, replies, prized)
                + on(!odd, 8)
                + on(!CORNERS, 8)
                + on(X_SQUARES | C_SQUARES, 4)
                + on(!hint, 1024);
            let key = cost << 3 | own.loaded(&[0, 1, 2, 3, 4, 5, 6, 7][first..]);
            // A lane with no move gets the highest key.
            (!(!key).where_any(bit)).store(&mut keys[first..]);
            flips.store(&mut all_flips[first..]);
            replies.store(&mut all_replies[first..]);
            if moves.count_ones() as usize <= first + K::Lanes::COUNT {
                break;
            }
        }
        Self {
            squares,
            flips: all_flips,
            replies: all_replies,
            keys: keys.map(|key| key as u16),
            floor: 0,
        }
    }

    /// Weighs the likeliest moves again, by the predicted sizes of their proofs.
    #[inline(always)]
    pub fn predict(
        &mut self,
        kernel: impl Kernel,
        predictor: &Predictor,
        position: Position,
        pivot: i32,
    ) {
        let near = self.keys.iter().fold(u16::MAX, |least, &key| least.min(key)) + (NEAR_COST << 3);
        let mut lanes = 0u32;
        for lane in 0..8 {
            lanes |= u32::from(self.keys[lane] <= near) << lane;
        }
        if lanes.is_power_of_two() {
            return;
        }
        let before = Indices::of(kernel, position);
        // The other moves keep their order, behind these.
        let mut keys = self.keys.map(|key| key | 1 << 15);
        while lanes != 0 {
            let lane = lanes.trailing_zeros() as usize % 8;
            lanes &= lanes - 1;
            let square = square_at(self.squares[lane]);
            let indices = before.after(kernel, square, self.flips[lane]);
            let mobility =
                Mobility::new(position.after(square, self.flips[lane]), self.replies[lane]);
            let size = predictor.size(kernel, &indices, position.empties(), pivot, mobility, None);
            let key = (size.clamp(0, 4095) << 3) as u16 | lane as u16;
            // A store to one lane would stall the load of all.
            keys = std::array::from_fn(|at| if at == lane { key } else { keys[at] });
        }
        self.keys = keys;
    }

    /// The likeliest move not yet taken, with its flips and the opponent's replies.
    #[inline(always)]
    pub fn take(&mut self) -> (Square, u64, u64) {
        // Keys below the floor wrap round to the top.
        let above =
            self.keys.iter().fold(u16::MAX, |least, key| least.min(key.wrapping_sub(self.floor)));
        let lane = usize::from((self.floor + above) % 8);
        self.floor += above + 1;
        (square_at(self.squares[lane]), self.flips[lane], self.replies[lane])
    }
}
