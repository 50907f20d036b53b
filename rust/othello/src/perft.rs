//! Counts the leaves of the game tree: the test of move generation, and its benchmark.

use crate::kernel::{AnyKernel, Kernel};
use crate::position::Position;
use crate::square::Squares;
use crate::{ShouldStop, with_kernel};

/// Subtrees of this depth take a few milliseconds, so they are never interrupted.
const UNINTERRUPTED_DEPTH: u8 = 6;

/// A pass is a ply, and a finished game is one leaf. The count is void if `should_stop` said so.
pub fn perft(kernel: AnyKernel, position: Position, depth: u8, should_stop: ShouldStop) -> u64 {
    if depth == 0 {
        return 1;
    }
    with_kernel!(kernel, |kernel| count(kernel, position, depth, should_stop))
}

fn count<K: Kernel>(kernel: K, position: Position, depth: u8, should_stop: ShouldStop) -> u64 {
    kernel.enter(
        #[inline(always)]
        move || {
            if depth > UNINTERRUPTED_DEPTH && should_stop() {
                return 0;
            }
            let moves = kernel.moves(position);
            if depth == 1 {
                return u64::from(moves.count_ones().max(1));
            }
            if moves == 0 {
                let is_over = kernel.moves(position.passed()) == 0;
                return if is_over {
                    1
                } else {
                    count(kernel, position.passed(), depth - 1, should_stop)
                };
            }
            let mut leaves = 0;
            for square in Squares(moves) {
                let child = kernel.play(position, square);
                leaves += match depth {
                    2 => u64::from(kernel.moves(child).count_ones().max(1)),
                    _ => count(kernel, child, depth - 1, should_stop),
                };
            }
            leaves
        },
    )
}
