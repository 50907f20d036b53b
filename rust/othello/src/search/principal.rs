//! Principal-variation search: the midgame nodes whose value is wanted, not only a bound on it.

use super::draft::{Draft, LEAF_DEPTH};
use super::node::Node;
use super::table::Entry;
use super::worker::{Halt, Worker};
use crate::eval::{DISC, MAX_SCORE, Score};
use crate::kernel::Kernel;

impl<K: Kernel> Worker<'_, K> {
    /// The value of `node` if it lies between the odd bounds `alpha` and `beta`, or else a bound on it.
    #[inline(always)]
    pub fn search_window(
        &mut self,
        node: &Node,
        alpha: Score,
        beta: Score,
        draft: Draft,
    ) -> Result<Score, Halt> {
        if draft.depth <= LEAF_DEPTH {
            return Ok(self.search_leaves(node, alpha, beta, draft.depth));
        }
        self.search_principal(node, alpha, beta, draft)
    }

    fn search_principal(
        &mut self,
        node: &Node,
        alpha: Score,
        beta: Score,
        draft: Draft,
    ) -> Result<Score, Halt> {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                self.visit()?;
                let slot = self.shared.table.slot(node.position);
                let moves = kernel.moves(node.position);
                if moves == 0 {
                    return Ok(match kernel.moves(node.position.passed()) {
                        0 => node.position.final_score() * DISC,
                        _ => -self.search_principal(&node.passed(), -beta, -alpha, draft)?,
                    });
                }
                let hint = slot.load().and_then(|entry| entry.best);
                let mut children = self.children(node, moves);
                // All moves will be tried here, so only the choice of the first deserves a search.
                let sorting = if hint.is_some() { Draft::midgame(0) } else { draft };
                self.sort(node, &mut children, (alpha, beta), sorting)?;
                if let Some(index) = children.iter().position(|child| Some(child.square) == hint) {
                    children[..=index].rotate_right(1);
                }

                let (mut best, mut best_square) = (-MAX_SCORE, children[0].square);
                let mut shared_floor = None;
                for (index, choice) in children.iter().enumerate() {
                    let child = node.after(choice.square, choice.flips);
                    let floor = alpha.max(best + 1);
                    if index > 0 && shared_floor.replace(floor) != Some(floor) {
                        self.search_ahead(node, &children[index..], floor, draft)?;
                    }
                    // A later move is probably worse, and a null window shows that most cheaply.
                    let mut score = match index {
                        0 => beta - 1,
                        _ => -self.null_window(&child, -floor, draft.for_child())?,
                    };
                    if index == 0 || (floor < score && score < beta) {
                        score = -self.search_window(&child, -beta, -floor, draft.for_child())?;
                    }
                    if score > best {
                        (best, best_square) = (score, choice.square);
                    }
                    if best > beta || best == MAX_SCORE {
                        break;
                    }
                }
                slot.store(Entry::new(best, (alpha, beta), best_square, draft));
                Ok(best)
            },
        )
    }
}
