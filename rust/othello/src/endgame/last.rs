//! The last four squares, unrolled: each is simply tried, and the very last only has its flips counted.

use super::Solver;
use super::parity::{lonely, prefer};
use crate::kernel::Kernel;
use crate::kernel::lines::{ENCLOSED_COUNT, lines_through};
use crate::position::Position;
use crate::square::{Square, Squares};

/// Below every score: no move has been found yet.
const NO_MOVE: i32 = -65;

impl<K: Kernel> Solver<'_, K> {
    /// For four empty squares or fewer. Fewer come only from the root, and need no speed.
    pub(super) fn probe_last(&mut self, position: Position, pivot: i32) -> i32 {
        let squares: Vec<_> = Squares(position.empty()).collect();
        match squares[..] {
            [] => position.final_score(),
            [a] => self.solve_one(position, a),
            [a, b] => self.probe_two(position, pivot, [a, b]),
            [a, b, c] => self.probe_three(position, pivot, [a, b, c]),
            _ => self.probe_four(position, pivot),
        }
    }

    pub(super) fn probe_four(&mut self, position: Position, pivot: i32) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let mut empty = position.empty();
                let lonely = lonely(empty);
                let mut squares = [Square::first_of(empty); 4];
                for square in &mut squares {
                    *square = Square::first_of(prefer(empty, lonely));
                    empty ^= square.bit();
                }
                let [a, b, c, d] = squares;
                let tries = [(a, [b, c, d]), (b, [a, c, d]), (c, [d, a, b]), (d, [c, a, b])];
                self.probe_each(
                    position,
                    pivot,
                    tries,
                    #[inline(always)]
                    |solver, child, pivot, rest| solver.probe_three(child, pivot, rest),
                )
            },
        )
    }

    #[inline(always)]
    fn probe_three(&mut self, position: Position, pivot: i32, [a, b, c]: [Square; 3]) -> i32 {
        self.kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let tries = [(a, [b, c]), (b, [a, c]), (c, [a, b])];
                self.probe_each(
                    position,
                    pivot,
                    tries,
                    #[inline(always)]
                    |solver, child, pivot, rest| solver.probe_two(child, pivot, rest),
                )
            },
        )
    }

    #[inline(always)]
    fn probe_two(&mut self, position: Position, pivot: i32, [a, b]: [Square; 2]) -> i32 {
        self.nodes += 1;
        self.probe_each(
            position,
            pivot,
            [(a, b), (b, a)],
            #[inline(always)]
            |solver, child, _, last| solver.solve_one(child, last),
        )
    }

    /// Tries each square with `probe_rest` for the others, and again for the opponent if none is legal.
    #[inline(always)]
    fn probe_each<const N: usize, Rest: Copy>(
        &mut self,
        mut position: Position,
        mut pivot: i32,
        tries: [(Square, Rest); N],
        probe_rest: impl Fn(&mut Self, Position, i32, Rest) -> i32,
    ) -> i32 {
        let mut sign = 1;
        loop {
            let mut best = NO_MOVE;
            for (square, rest) in tries {
                let flips = self.kernel.flips(position, square);
                if flips != 0 {
                    best = best.max(-probe_rest(self, position.after(square, flips), -pivot, rest));
                    if best > pivot {
                        break;
                    }
                }
            }
            if best != NO_MOVE {
                return sign * best;
            }
            if sign < 0 {
                return -position.final_score();
            }
            (position, pivot, sign) = (position.passed(), -pivot, -1);
        }
    }

    #[inline(always)]
    fn solve_one(&mut self, position: Position, square: Square) -> i32 {
        self.nodes += 1;
        let lead = 2 * position.own.count_ones() as i32 - 63;
        let (gain, loss) = (last_flips(position.own, square), last_flips(position.other, square));
        let after_pass =
            std::hint::select_unpredictable(loss > 0 || lead < 0, lead - 1 - 2 * loss, lead + 1);
        std::hint::select_unpredictable(gain > 0, lead + 1 + 2 * gain, after_pass)
    }
}

/// How many discs the owner of `discs` flips on the only empty square.
#[inline(always)]
fn last_flips(discs: u64, square: Square) -> i32 {
    let [row, column, falling, rising] = lines_through(square, discs).map(usize::from);
    let (across, down) = (&ENCLOSED_COUNT[square.column()], &ENCLOSED_COUNT[square.row()]);
    i32::from(across[row] + down[column] + across[falling] + across[rising])
}
