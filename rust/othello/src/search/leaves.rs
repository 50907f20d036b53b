//! The last two plies of a midgame search, where a table or a sorted list costs more than it saves.

use super::node::Node;
use super::worker::Worker;
use crate::eval::{DISC, MAX_SCORE, Score};
use crate::kernel::Kernel;

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn search_leaves(&mut self, node: &Node, alpha: Score, beta: Score, depth: u8) -> Score {
        match depth {
            0 => self.kernel.enter(
                #[inline(always)]
                || self.evaluate(node),
            ),
            1 => self.last_plies::<1>(node, alpha, beta),
            _ => self.last_plies::<2>(node, alpha, beta),
        }
    }

    fn last_plies<const DEPTH: u8>(&mut self, node: &Node, alpha: Score, beta: Score) -> Score {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let mut moves = kernel.moves(node.position);
                if moves == 0 {
                    return match kernel.moves(node.position.passed()) {
                        0 => node.position.final_score() * DISC,
                        _ => -self.last_plies::<DEPTH>(&node.passed(), -beta, -alpha),
                    };
                }
                let (mut best, mut failures) = (-MAX_SCORE, 0);
                while moves != 0 {
                    let square = self.history.likeliest(node, moves);
                    moves ^= square.bit();
                    let child = node.after(square, kernel.flips(node.position, square));
                    best = best.max(if DEPTH == 1 {
                        -self.evaluate(&child)
                    } else {
                        -self.last_plies::<1>(&child, -beta, -alpha.max(best + 1))
                    });
                    if best > beta {
                        self.history.record(node, square, failures);
                        break;
                    }
                    failures |= square.bit();
                }
                best
            },
        )
    }
}
