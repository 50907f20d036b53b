//! The fastest-first tier: try first the move that leaves the opponent the fewest replies.

use arrayvec::ArrayVec;

use super::parity::quadrant;
use super::{Solver, parity_empties};
use crate::kernel::Kernel;
use crate::position::Position;
use crate::search::tune;
use crate::square::{C_SQUARES, CORNERS, Square, Squares, X_SQUARES, with_neighbours};

#[derive(Clone, Copy)]
struct Choice {
    child: Position,
    replies: u64,
    square: Square,
}

/// How much work the side to move can cause with `moves`, in sixteenths of a move. Corners count
/// more, and so do the empty squares that may become moves later.
#[inline(always)]
pub fn reply_cost(position: Position, moves: u64) -> i32 {
    let later = with_neighbours(position.other) & position.empty();
    16 * moves.count_ones() as i32
        + tune(23, 16) * (moves & CORNERS).count_ones() as i32
        + tune(24, 4) * later.count_ones() as i32
}

impl<K: Kernel> Solver<'_, K> {
    /// The move that last refuted `position`, if it is remembered.
    pub fn hint(&self, position: Position) -> Option<Square> {
        self.cache.load(position).best
    }

    pub(super) fn probe_sorted(
        &mut self,
        position: Position,
        pivot: i32,
        moves: u64,
        odd: u64,
    ) -> i32 {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match kernel.moves(position.passed()) {
                        0 => position.final_score(),
                        replies => -self.probe_sorted(position.passed(), -pivot, replies, odd),
                    };
                }
                let mut known = self.cache.load(position);
                if i32::from(known.lower) > pivot {
                    return known.lower.into();
                }
                if i32::from(known.upper) < pivot {
                    return known.upper.into();
                }
                if let Some(ceiling) = self.stable_ceiling(position, pivot) {
                    return ceiling;
                }

                let hint = known.best.map_or(0, Square::bit);
                let mut choices = ArrayVec::<Choice, 16>::new();
                // Each is a cost above the index of its choice, so the least is found without a branch.
                let mut keys = ArrayVec::<i32, 16>::new();
                for square in Squares(moves) {
                    let child = kernel.play(position, square);
                    let replies = kernel.moves(child);
                    let is_in = |set: u64| i32::from(set & square.bit() != 0);
                    let cost = reply_cost(child, replies)
                        - tune(25, 8) * is_in(odd)
                        - tune(26, 8) * is_in(CORNERS)
                        + tune(27, 8) * is_in(X_SQUARES)
                        + tune(28, 4) * is_in(C_SQUARES)
                        - 1024 * is_in(hint);
                    keys.push(cost << 4 | choices.len() as i32);
                    choices.push(Choice { child, replies, square });
                }

                let mut best = -64;
                for _ in 0..choices.len() {
                    let index =
                        keys.iter().fold(i32::MAX, |least, &key| least.min(key)) as usize % 16;
                    keys[index] = i32::MAX;
                    let Choice { child, replies, square } = choices[index];
                    let odd = odd ^ quadrant(square);
                    best = best.max(-if child.empties() > parity_empties() {
                        self.probe_sorted(child, -pivot, replies, odd)
                    } else {
                        self.probe_by_parity(child, -pivot, replies, odd)
                    });
                    if best > pivot {
                        (known.lower, known.best) = (best as i8, Some(square));
                        self.cache.store(known);
                        return best;
                    }
                }
                known.upper = best as i8;
                self.cache.store(known);
                best
            },
        )
    }
}
