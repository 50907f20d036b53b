//! The parity tier: try first the quadrants with an odd number of empty squares, to move last there.

use super::Solver;
use crate::kernel::Kernel;
use crate::position::Position;
use crate::square::{CORNERS, Square, prefer};

const FIRST_QUADRANT: u64 = 0x0f0f_0f0f;

#[inline(always)]
pub fn quadrant(square: Square) -> u64 {
    FIRST_QUADRANT << (square.index() & 0b100_100)
}

/// All squares of the quadrants that hold an odd number of `empty` ones.
#[inline(always)]
pub fn odd_quadrants(empty: u64) -> u64 {
    let mut odd = 0;
    for shift in [0, 4, 32, 36] {
        let quadrant = FIRST_QUADRANT << shift;
        odd |= quadrant * u64::from((empty & quadrant).count_ones() % 2);
    }
    odd
}

impl<K: Kernel> Solver<'_, K> {
    pub(super) fn solve_five(
        &mut self,
        position: Position,
        pivot: i32,
        mut moves: u64,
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
                        replies => -self.solve_five(position.passed(), -pivot, replies, odd),
                    };
                }
                if let Some(ceiling) = self.stable_ceiling(position, pivot) {
                    return ceiling;
                }
                let mut best = -64;
                loop {
                    let square = Square::first_of(prefer(prefer(moves, odd), CORNERS));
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
