//! Null-window search of the midgame's inner nodes.

use super::draft::{Confidence, Draft, LEAF_DEPTH};
use super::node::Node;
use super::ordering::{Child, squares_of};
use super::question::Question;
use super::table::Entry;
use super::worker::{Halt, Worker};
use crate::eval::{DISC, MAX_SCORE, Score};
use crate::kernel::Kernel;
use crate::square::Square;

/// Below this depth, looking the children up costs more than it saves.
const LOOK_UP_DEPTH: u8 = 6;
/// Moves sorted this late are searched less deeply at first, from this depth up.
const LATE_RANK: usize = 2;
const REDUCTION_DEPTH: u8 = 6;

impl<K: Kernel> Worker<'_, K> {
    /// When solving, `pivot` is an odd number of whole discs.
    #[inline(always)]
    pub fn null_window(&mut self, node: &Node, pivot: Score, draft: Draft) -> Result<Score, Halt> {
        if draft.depth == node.empties {
            let (position, moves) = (node.position, self.kernel.moves(node.position));
            return self.solve(Question { position, moves, pivot, draft, is_hopeful: true });
        }
        if draft.depth <= LEAF_DEPTH {
            if let Some(score) = self.cut_leaves(node, pivot, draft) {
                return Ok(score);
            }
            return Ok(self.search_leaves(node, pivot, pivot, draft.depth));
        }
        self.null_window_inner(node, pivot, draft)
    }

    #[inline(always)]
    pub fn search_child(
        &mut self,
        node: &Node,
        child: Child,
        pivot: Score,
        draft: Draft,
    ) -> Result<Score, Halt> {
        Ok(-self.null_window(&node.after(child.square, child.flips), -pivot, draft.for_child())?)
    }

    /// Searches the move that sorting put at `rank`. A late one must first pass a shallower search.
    #[inline(always)]
    pub fn search_ranked(
        &mut self,
        node: &Node,
        child: Child,
        rank: usize,
        pivot: Score,
        draft: Draft,
    ) -> Result<Score, Halt> {
        if rank >= LATE_RANK
            && (REDUCTION_DEPTH..node.empties).contains(&draft.depth)
            && draft.confidence == Confidence::MIDGAME
        {
            // Two plies, as scores swing between odd and even depths.
            let score = self.search_child(node, child, pivot, Draft::midgame(draft.depth - 2))?;
            if score < pivot {
                return Ok(score);
            }
        }
        self.search_child(node, child, pivot, draft)
    }

    fn null_window_inner(
        &mut self,
        node: &Node,
        pivot: Score,
        draft: Draft,
    ) -> Result<Score, Halt> {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                let slot = self.shared.table.slot(node.position);
                self.visit()?;
                let moves = kernel.moves(node.position);
                if moves == 0 {
                    return Ok(match kernel.moves(node.position.passed()) {
                        0 => node.position.final_score() * DISC,
                        _ => -self.null_window_inner(&node.passed(), -pivot, draft)?,
                    });
                }

                let entry = slot.load();
                if let Some(score) = entry.and_then(|entry| entry.answer(pivot, draft)) {
                    return Ok(score);
                }
                if let Some(score) = self.probcut(node, pivot, draft)? {
                    return Ok(score);
                }
                let (score, square) = self.search_moves(node, moves, entry, pivot, draft)?;
                slot.store(Entry::new(score, (pivot, pivot), square, draft));
                Ok(score)
            },
        )
    }

    /// The best score and move found, trying as few of `moves` as it can.
    #[inline(always)]
    fn search_moves(
        &mut self,
        node: &Node,
        moves: u64,
        entry: Option<Entry>,
        pivot: Score,
        draft: Draft,
    ) -> Result<(Score, Square), Halt> {
        let mut children = self.children(node, moves);
        let mut best = (-MAX_SCORE, children[0].square);

        // The table may already refute this node, or rule some of its moves out.
        if draft.depth >= LOOK_UP_DEPTH {
            let mut index = 0;
            while let Some(&child) = children.get(index) {
                let entry = self.shared.table.slot(child.position(node)).load();
                match entry.and_then(|entry| entry.answer(-pivot, draft.for_child())) {
                    Some(reply) if -reply > pivot => return Ok((-reply, child.square)),
                    Some(reply) => {
                        best = best.max((-reply, child.square));
                        children.swap_remove(index);
                    }
                    None => index += 1,
                }
            }
        }

        // The table's move usually cuts, and then the others need no sorting.
        let hint = entry.and_then(|entry| entry.best);
        if let Some(index) = children.iter().position(|child| Some(child.square) == hint) {
            let child = children.swap_remove(index);
            best = best.max((self.search_child(node, child, pivot, draft)?, child.square));
            if best.0 > pivot {
                return Ok(best);
            }
        }
        self.sort(node, &mut children, (pivot, pivot), draft)?;

        for (index, &child) in children.iter().enumerate() {
            // Young brothers wait: moves are shared out only once the likeliest has failed.
            let likeliest_failed = index > 0 || hint.is_some();
            if (likeliest_failed || self.has_idle_partner())
                && self.is_worth_splitting(node.empties, draft, children.len() - index)
            {
                let rest =
                    self.search_together(node, &squares_of(&children), Some(index), pivot, draft)?;
                return Ok(best.max(rest));
            }
            best = best.max((self.search_ranked(node, child, index, pivot, draft)?, child.square));
            if best.0 > pivot {
                break;
            }
        }
        Ok(best)
    }
}
