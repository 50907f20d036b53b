//! The parity tier: try first the quadrants with an odd number of empty squares, to move last there.

use std::hint::select_unpredictable;

use super::Solver;
use crate::kernel::Kernel;
use crate::position::Position;
use crate::square::{CORNERS, Square};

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

/// The first of `squares` that is `preferred`, or else the first of them all.
#[inline(always)]
pub fn prefer(squares: u64, preferred: u64) -> u64 {
    select_unpredictable(squares & preferred != 0, squares & preferred, squares)
}

impl<K: Kernel> Solver<'_, K> {
    /// For five empty squares or more.
    pub(super) fn probe_by_parity(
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
                        replies => -self.probe_by_parity(position.passed(), -pivot, replies, odd),
                    };
                }
                if let Some(ceiling) = self.stable_ceiling(position, pivot) {
                    return ceiling;
                }
                let mut best = -64;
                loop {
                    let square = Square::first_of(prefer(prefer(moves, odd), CORNERS));
                    moves ^= square.bit();
                    let (child, odd) = (kernel.play(position, square), odd ^ quadrant(square));
                    best = best.max(-if position.empties() > 5 {
                        self.probe_by_parity(child, -pivot, kernel.moves(child), odd)
                    } else {
                        self.probe_four(child, -pivot, odd)
                    });
                    if best > pivot || moves == 0 {
                        return best;
                    }
                }
            },
        )
    }
}
