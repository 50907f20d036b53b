//! The last two plies of a midgame search, where a table or a sorted list costs more than it saves.

use super::node::Node;
use super::worker::Worker;
use crate::eval::{DISC, MAX_SCORE, Score};
use crate::kernel::Kernel;
use crate::square::{C_SQUARES, CORNERS, Square, X_SQUARES, prefer};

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
                let killers = self.killers[usize::from(node.empties)];
                let mut best = -MAX_SCORE;
                while moves != 0 {
                    let square = killers.likeliest(moves);
                    moves ^= square.bit();
                    let child = node.after(square, kernel.flips(node.position, square));
                    best = best.max(if DEPTH == 1 {
                        -self.evaluate(&child)
                    } else {
                        -self.last_plies::<1>(&child, -beta, -alpha.max(best + 1))
                    });
                    if best > beta {
                        self.killers[usize::from(node.empties)] = killers.after(square);
                        break;
                    }
                }
                best
            },
        )
    }
}

/// The last moves that refuted a position at one ply, newest first, each as its bit.
#[derive(Clone, Copy, Default)]
pub struct Killers([u64; 3]);

impl Killers {
    #[inline(always)]
    fn after(self, refutation: Square) -> Self {
        let (new, [first, second, _]) = (refutation.bit(), self.0);
        Self([new, if new == first { second } else { first }, second])
    }

    /// The move to try next: the killers, then corners, and the squares beside corners last.
    #[inline(always)]
    fn likeliest(self, mut moves: u64) -> Square {
        let [first, second, third] = self.0;
        for preferred in [first, second, third, CORNERS, !(X_SQUARES | C_SQUARES)] {
            moves = prefer(moves, preferred);
        }
        Square::first_of(moves)
    }
}
