//! The moves of a position in a solve, each played and weighed in a vector lane of its own.

use std::array::from_fn;

use crate::kernel::lanes::{self, with_neighbours};
use crate::kernel::{Kernel, Lanes};
use crate::position::Position;
use crate::proof_size::Size;
use crate::square::{
    C_SQUARES, CORNERS, Square, Squares, X_SQUARES, lonely, odd_quadrants, prefer,
};

/// How much work the side to move can cause with `moves`, in sixteenths of a move. Corners and other
/// `prized` squares count more, and the empty squares that may become moves later count a little.
#[inline(always)]
pub fn reply_cost<L: Lanes>(own: L, other: L, moves: L, prized: u64) -> L {
    let (later, good) =
        (with_neighbours(other) & !(own | other), moves.within(CORNERS | prized).count());
    (moves.count() << 4) + (good << 3) + (good << 2) + (later.count() << 1)
}

/// A key is a cost above the number of its lane, so the least one is found without a branch.
const LANE_BITS: u32 = 4;
const NUMBERS: [u64; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15];
/// Above the cost of any move. It puts the others behind the hint, or behind those that were predicted.
const BEHIND: u16 = 1 << 11;

#[derive(Clone, Copy)]
pub struct Choice {
    pub square: Square,
    pub flips: u64,
    /// The opponent's moves after it.
    pub replies: u64,
}

impl Choice {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, position: Position, square: Square) -> Self {
        let flips = kernel.flips(position, square);
        Self { square, flips, replies: kernel.moves(position.after(square, flips)) }
    }

    #[inline(always)]
    pub fn after(self, position: Position) -> Position {
        position.after(self.square, self.flips)
    }
}

/// Gives out a position's moves, the likeliest first. `LANES` is 8 or 16.
#[repr(align(64))]
pub struct Choices<const LANES: usize> {
    squares: [u64; LANES],
    flips: [u64; LANES],
    replies: [u64; LANES],
    keys: [u16; LANES],
    count: usize,
    /// Keys below this were given out already.
    floor: u16,
    /// A bit for each lane that is still to be given out.
    left: u32,
    /// The moves that found no lane. They come last.
    spare: u64,
}

impl<const LANES: usize> Choices<LANES> {
    /// Weighs `moves` by the replies that they leave. The `hint` comes first, if it is one of them.
    #[inline(always)]
    pub fn new<K: Kernel>(kernel: K, position: Position, all_moves: u64, hint: u64) -> Self {
        let mut moves = all_moves;
        while moves.count_ones() as usize > LANES {
            moves ^= Square::first_of(prefer(moves & !hint, !CORNERS)).bit();
        }
        let count = moves.count_ones() as usize;
        let mut choices = Self {
            squares: [0; LANES],
            flips: [0; LANES],
            replies: [0; LANES],
            keys: [u16::MAX; LANES],
            count,
            floor: 0,
            left: (1 << count) - 1,
            spare: all_moves ^ moves,
        };
        // Most positions need one register, or two. A loop would prepare for more, and spill it all.
        let width = K::Lanes::COUNT;
        choices.weigh(kernel, position, &mut moves, hint, 0);
        if width < LANES && width < count {
            choices.weigh(kernel, position, &mut moves, hint, width);
            for first in (2 * width..count.min(LANES)).step_by(width) {
                choices.weigh(kernel, position, &mut moves, hint, first);
            }
        }
        choices
    }

    /// Takes as many of `moves` as a register holds, into the lanes from `first` on.
    #[inline(always)]
    fn weigh<K: Kernel>(
        &mut self,
        kernel: K,
        position: Position,
        moves: &mut u64,
        hint: u64,
        first: usize,
    ) {
        let (own, other) = (kernel.lanes(position.own), kernel.lanes(position.other));
        let square = kernel.take_squares(moves);
        let bit = own.filled(1).shifted(square);
        let flips = kernel.flips_in_lanes(own, other, square);
        let (next_own, next_other) = (other ^ flips, own | flips | bit);
        let replies = lanes::moves(next_own, next_other);
        let on = |set: u64, cost: u64| kernel.lanes(cost).where_any(bit.within(set));
        let by_square = on(!odd_quadrants(position.empty()), 8)
            + on(!CORNERS, 8)
            + on(X_SQUARES | C_SQUARES, 4)
            + on(if hint == 0 { 0 } else { !hint }, BEHIND.into());
        let cost = reply_cost(next_own, next_other, replies, lonely(position.empty())) + by_square;
        // A lane with no move gets the highest key.
        let number = !(!own.loaded(&NUMBERS[first..])).where_any(bit);
        let mut keys = [0; 8];
        (cost << LANE_BITS | number).store(&mut keys);
        for (key, wide) in self.keys[first..][..K::Lanes::COUNT].iter_mut().zip(keys) {
            *key = wide as u16;
        }
        square.store(&mut self.squares[first..]);
        flips.store(&mut self.flips[first..]);
        replies.store(&mut self.replies[first..]);
    }

    /// How many moves are still to be given out.
    #[inline(always)]
    pub fn len(&self) -> usize {
        (self.left.count_ones() + self.spare.count_ones()) as usize
    }

    /// The moves in all lanes, given out or not, in no useful order.
    #[inline(always)]
    pub fn iter(&self) -> impl Iterator<Item = Choice> {
        (0..self.count).map(|lane| self.at(lane))
    }

    #[inline(always)]
    fn at(&self, lane: usize) -> Choice {
        let lane = lane % LANES;
        let square = Square::new(self.squares[lane] as u8 % 64).expect("it is below 64");
        Choice { square, flips: self.flips[lane], replies: self.replies[lane] }
    }

    /// The cost of the likeliest move left.
    #[inline(always)]
    pub fn least_cost(&self) -> u16 {
        (self.least_key() >> LANE_BITS) % BEHIND
    }

    /// The lanes whose moves cost at most `gap` more than the likeliest one left, as bits.
    #[inline(always)]
    pub fn near(&self, gap: u16) -> u32 {
        let limit = self.least_key().saturating_add(gap.saturating_mul(1 << LANE_BITS));
        let mut lanes = 0;
        for lane in 0..LANES {
            lanes |= u32::from(self.keys[lane] <= limit) << lane;
        }
        lanes & self.left
    }

    /// Puts `lanes` first, in the order of their `size`. No move has been given out, nor was there a hint.
    #[inline(always)]
    pub fn promote(&mut self, lanes: u32, size: impl Fn(Choice) -> Size) {
        let mut keys = self.keys.map(|key| key | BEHIND << LANE_BITS);
        for lane in lanes_in(lanes) {
            let cost = (size(self.at(lane)) >> 1).clamp(0, Size::from(BEHIND) - 1) as u16;
            // A store to one lane would stall the load of all.
            keys = from_fn(|at| if at == lane { cost << LANE_BITS | at as u16 } else { keys[at] });
        }
        self.keys = keys;
    }

    /// Gives out `lanes` at once, in no useful order.
    #[inline(always)]
    pub fn take_lanes(&mut self, lanes: u32) -> impl Iterator<Item = Choice> {
        for lane in 0..LANES {
            self.keys[lane] |= if lanes as u16 & 1 << lane != 0 { u16::MAX } else { 0 };
        }
        self.left &= !lanes;
        lanes_in(lanes).map(|lane| self.at(lane))
    }

    /// Leaves out the move on `square`, if it is still to be given out.
    pub fn remove(&mut self, square: Square) {
        self.spare &= !square.bit();
        if let Some(lane) = lanes_in(self.left).find(|&lane| self.at(lane).square == square) {
            (self.keys[lane], self.left) = (u16::MAX, self.left ^ 1 << lane);
        }
    }

    /// Gives out the likeliest move left. There must be one.
    #[inline(always)]
    pub fn take(&mut self, kernel: impl Kernel, position: Position) -> Choice {
        if self.left == 0 {
            let square = Square::first_of(self.spare);
            self.spare ^= square.bit();
            return Choice::new(kernel, position, square);
        }
        let key = self.least_key();
        let lane = usize::from(key) % LANES;
        (self.floor, self.left) = (key + 1, self.left ^ 1 << lane);
        self.at(lane)
    }

    #[inline(always)]
    fn least_key(&self) -> u16 {
        // Keys below the floor wrap round to the top.
        let above = |least: u16, key: &u16| least.min(key.wrapping_sub(self.floor));
        self.keys.iter().fold(u16::MAX, above).wrapping_add(self.floor)
    }
}

#[inline(always)]
fn lanes_in(bits: u32) -> impl Iterator<Item = usize> {
    Squares(bits.into()).map(Square::index)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::AnyKernel;
    use crate::with_kernel;

    fn check<const LANES: usize>(kernel: impl Kernel, position: Position) {
        let moves = kernel.moves(position);
        let (hint, removed) = (Square::first_of(moves), Squares(moves).nth(1).unwrap());
        let mut choices = Choices::<LANES>::new(kernel, position, moves, hint.bit());
        choices.remove(removed);
        let given = Vec::from_iter((0..choices.len()).map(|_| choices.take(kernel, position)));
        assert_eq!(given[0].square, hint);
        assert_eq!(
            given.iter().map(|choice| choice.square.bit()).sum::<u64>(),
            moves ^ removed.bit()
        );
        for choice in given {
            assert_eq!(choice.after(position), kernel.play(position, choice.square));
            assert_eq!(choice.replies, kernel.moves(choice.after(position)));
        }
    }

    #[test]
    fn each_move_is_given_once_even_if_the_lanes_are_too_few() {
        // Every square of the rim is a move.
        let position = Position { own: 0x0000_3c3c_3c3c_0000, other: 0x007e_4242_4242_7e00 };
        for kernel in AnyKernel::available() {
            with_kernel!(kernel, |kernel| {
                assert!(kernel.moves(position).count_ones() > 16);
                check::<8>(kernel, position);
                check::<16>(kernel, position);
            });
        }
    }
}
