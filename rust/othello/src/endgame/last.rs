//! The last four squares, unrolled: each is simply tried, and the very last only has its flips counted.

use std::hint::select_unpredictable;

use super::Solver;
use super::parity::lonely;
use crate::kernel::Kernel;
use crate::kernel::lanes::with_neighbours;
use crate::kernel::lines::{ENCLOSED_COUNT, lines_through};
use crate::position::Position;
use crate::square::{Square, prefer};

/// Below every score: no move has been found yet.
const NO_MOVE: i32 = -65;

impl<K: Kernel> Solver<'_, K> {
    /// For four empty squares or fewer. Fewer come only from the root, and need no speed.
    pub(super) fn probe_last(&mut self, position: Position, pivot: i32) -> i32 {
        match position.empties() {
            0 => position.final_score(),
            1 => self.solve_one(position, Square::first_of(position.empty())),
            2 => self.probe_few::<2>(position, pivot),
            3 => self.probe_few::<3>(position, pivot),
            _ => self.probe_few::<4>(position, pivot),
        }
    }

    #[inline(always)]
    pub(super) fn probe_few<const EMPTIES: u8>(&mut self, position: Position, pivot: i32) -> i32 {
        self.nodes += 1;
        match self.try_each::<EMPTIES>(position, pivot) {
            NO_MOVE => self.probe_after_pass::<EMPTIES>(position, pivot),
            best => best,
        }
    }

    #[inline(never)]
    fn probe_after_pass<const EMPTIES: u8>(&mut self, position: Position, pivot: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || match self.try_each::<EMPTIES>(position.passed(), -pivot) {
                NO_MOVE => position.final_score(),
                best => -best,
            },
        )
    }

    #[inline(always)]
    fn try_each<const EMPTIES: u8>(&mut self, position: Position, pivot: i32) -> i32 {
        let empty = position.empty();
        let first = if EMPTIES > 2 { lonely(empty) } else { 0 };
        let mut untried = empty & with_neighbours(position.other);
        let mut best = NO_MOVE;
        while untried != 0 {
            let square = Square::first_of(prefer(untried, first));
            untried ^= square.bit();
            let flips = self.kernel.flips(position, square);
            if flips == 0 {
                continue;
            }
            let child = position.after(square, flips);
            best = best.max(-match EMPTIES {
                4 => self.probe_few::<3>(child, -pivot),
                3 => self.probe_few::<2>(child, -pivot),
                _ => self.solve_one(child, Square::first_of(empty ^ square.bit())),
            });
            if best > pivot {
                break;
            }
        }
        best
    }

    #[inline(always)]
    fn solve_one(&mut self, position: Position, square: Square) -> i32 {
        self.nodes += 1;
        let lead = 2 * position.own.count_ones() as i32 - 63;
        let (gain, loss) = (last_flips(position.own, square), last_flips(position.other, square));
        let after_pass = select_unpredictable(loss > 0 || lead < 0, lead - 1 - 2 * loss, lead + 1);
        select_unpredictable(gain > 0, lead + 1 + 2 * gain, after_pass)
    }
}

/// How many discs the owner of `discs` flips on the only empty square.
#[inline(always)]
fn last_flips(discs: u64, square: Square) -> i32 {
    let [row, column, falling, rising] = lines_through(square, discs).map(usize::from);
    let (across, down) = (&ENCLOSED_COUNT[square.column()], &ENCLOSED_COUNT[square.row()]);
    i32::from(across[row] + down[column] + across[falling] + across[rising])
}
