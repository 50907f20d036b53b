//! The last four squares, unrolled: there is no move list, and the very last only has its flips counted.

use std::hint::select_unpredictable;

use super::solver::Solver;
use crate::kernel::Kernel;
use crate::kernel::lines::last_flips;
use crate::position::Position;
use crate::square::{CORNERS, Square, lonely, prefer};

/// Below every score: no move has been found yet.
const NO_MOVE: i32 = -65;

impl<K: Kernel> Solver<'_, K> {
    /// For four empty squares or fewer. Fewer come only from the root, and need no speed.
    pub(super) fn solve_last(&mut self, position: Position, pivot: i32) -> i32 {
        match position.empties() {
            0 => position.final_score(),
            1 => solve_one(position, Square::first_of(position.empty())),
            2 => self.solve_few::<2>(position, position.empty(), pivot),
            3 => self.solve_few::<3>(position, position.empty(), pivot),
            _ => self.solve_few::<4>(position, position.empty(), pivot),
        }
    }

    /// The caller knows `empty` before it knows its flips, so the CPU can start on the squares early.
    #[inline(always)]
    pub(super) fn solve_few<const EMPTIES: u8>(
        &mut self,
        position: Position,
        empty: u64,
        pivot: i32,
    ) -> i32 {
        self.nodes += 1;
        match self.try_each::<EMPTIES>(position, empty, pivot) {
            NO_MOVE => self.solve_after_pass::<EMPTIES>(position, pivot),
            best => best,
        }
    }

    #[inline(never)]
    fn solve_after_pass<const EMPTIES: u8>(&mut self, position: Position, pivot: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || match self.try_each::<EMPTIES>(position.passed(), position.empty(), -pivot) {
                NO_MOVE => position.final_score(),
                best => -best,
            },
        )
    }

    #[inline(always)]
    fn try_each<const EMPTIES: u8>(&mut self, position: Position, empty: u64, pivot: i32) -> i32 {
        if EMPTIES == 2 {
            return self.try_both(position, empty);
        }
        // The flips of all squares overlap in the CPU, where each guess at a legal one would wait.
        let (all_flips, mut moves) = self.kernel.flips_of_few::<EMPTIES>(position, empty);
        let first = lonely(empty);
        let mut best = NO_MOVE;
        while moves != 0 {
            let square = Square::first_of(prefer(prefer(moves, first), CORNERS));
            moves ^= square.bit();
            let rank = (empty & (square.bit() - 1)).count_ones() as usize;
            let child = position.after(square, all_flips[rank % 4]);
            best = best.max(-match EMPTIES {
                4 => self.solve_few::<3>(child, empty ^ square.bit(), -pivot),
                _ => self.solve_few::<2>(child, empty ^ square.bit(), -pivot),
            });
            if best > pivot {
                break;
            }
        }
        best
    }

    /// Playing out both of two squares costs less than the wrong guesses at whether one will do.
    #[inline(always)]
    fn try_both(&mut self, position: Position, empty: u64) -> i32 {
        let squares = [Square::first_of(empty), Square::first_of(empty & (empty - 1))];
        let flips = self.kernel.flips_of_two(position, squares);
        if flips[0] | flips[1] == 0 {
            return NO_MOVE;
        }
        let mut best = NO_MOVE;
        for first in 0..2 {
            let score =
                -solve_one(position.after(squares[first], flips[first]), squares[1 - first]);
            best = best.max(select_unpredictable(flips[first] != 0, score, NO_MOVE));
            self.nodes += u64::from(flips[first] != 0);
        }
        best
    }
}

#[inline(always)]
fn solve_one(position: Position, square: Square) -> i32 {
    let lead = 2 * position.own.count_ones() as i32 - 63;
    let (gain, loss) = last_flips(square, position.own);
    let after_pass = select_unpredictable(loss > 0 || lead < 0, lead - 1 - 2 * loss, lead + 1);
    select_unpredictable(gain > 0, lead + 1 + 2 * gain, after_pass)
}
