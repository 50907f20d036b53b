//! The parity tier: try first the quadrants with an odd number of empty squares, to move last there.

use super::solver::Solver;
use crate::kernel::Kernel;
use crate::position::Position;
use crate::square::{CORNERS, Square, lonely, odd_quadrants, prefer};

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn solve_five(&mut self, position: Position, pivot: i32, mut moves: u64) -> i32 {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match kernel.moves(position.passed()) {
                        0 => position.final_score(),
                        replies => -self.solve_five(position.passed(), -pivot, replies),
                    };
                }
                if let Some(ceiling) = self.stable_ceiling(position, 5, pivot) {
                    return ceiling;
                }
                let (first, odd) = (lonely(position.empty()), odd_quadrants(position.empty()));
                let mut best = -64;
                loop {
                    let square =
                        Square::first_of(prefer(prefer(prefer(moves, first), odd), CORNERS));
                    moves ^= square.bit();
                    let child = kernel.play(position, square);
                    best = best.max(-self.solve_few::<4>(
                        child,
                        position.empty() ^ square.bit(),
                        -pivot,
                    ));
                    if best > pivot || moves == 0 {
                        return best;
                    }
                }
            },
        )
    }
}
