//! Multi-ProbCut: a shallow search that lies far enough from the pivot stands in for the deep one.

use super::draft::{Draft, LEAF_DEPTH};
use super::node::Node;
use super::request::LastPass;
use super::worker::{Halt, Worker};
use crate::eval::{DISC, MAX_ESTIMATE, Score};
use crate::kernel::Kernel;

/// Smaller endgames are solved faster than they are estimated.
pub const LEAST_EMPTIES: u8 = 13;
/// The evaluation alone cuts if it clears the margin by this much more, in sixteenths of its error.
const STATIC_EXTRA: i32 = 30;
/// In the midgame, a side that leads needs so much less of a margin and one that trails so much more.
/// A single good move bears a lead out, while any move may overturn a deficit.
const LEAD_ALLOWANCE: i32 = 3;
/// Added to the margin right after a move of the root, in the [`LastPass`].
const LAST_PASS_EXTRA: i32 = 12;
/// A shallow search is paid for only if the evaluation falls short of the margin by less than this.
const SHORTFALL: i32 = 8;
/// The whole margin just above the leaves.
const LEAF_MARGIN: i32 = 24;
/// The evaluation likes having few discs, and cannot see that the last ones are about to be taken.
const FEW_DISCS: u32 = 5;
/// The least depth of a shallow search that may vouch for a side with so few.
const FRAGILE_DEPTH: u8 = 3;

/// The depth of the search that predicts one of `depth`. It has the same parity, as scores swing
/// between odd and even depths. A solve is far cheaper than a midgame search, and so is its predictor.
#[inline(always)]
pub const fn shallow_depth(empties: u8, depth: u8) -> u8 {
    let half = if depth == empties { depth.saturating_sub(8) / 4 } else { depth / 4 };
    2 * half + depth % 2
}

/// Whether the side that has the `lead` might be wiped out, which only a search can tell.
#[inline(always)]
fn is_fragile(node: &Node, lead: Score) -> bool {
    let leader = if lead > 0 { node.position.own } else { node.position.other };
    leader.count_ones() <= FEW_DISCS
}

impl<K: Kernel> Worker<'_, K> {
    /// Lets the evaluation stand in for the last plies, which are too few for a shallow search.
    #[inline(always)]
    pub fn cut_leaves(&mut self, node: &Node, pivot: Score, draft: Draft) -> Option<Score> {
        if draft != Draft::midgame(LEAF_DEPTH) || pivot.abs() >= MAX_ESTIMATE - DISC {
            return None;
        }
        let lead = self.search_leaves(node, pivot, pivot, 0) - pivot;
        let [static_error, _] = self.shared.evaluator.errors(node.empties, LEAF_DEPTH);
        let is_clear = lead.abs() > static_error * LEAF_MARGIN / 16;
        (is_clear && !is_fragile(node, lead)).then_some(pivot + lead.signum())
    }

    #[inline(always)]
    pub fn probcut(
        &mut self,
        node: &Node,
        pivot: Score,
        draft: Draft,
    ) -> Result<Option<Score>, Halt> {
        let Some(sixteenths) = draft.confidence.margin() else { return Ok(None) };
        let [static_error, shallow_error] = self.shared.evaluator.errors(node.empties, draft.depth);
        let lead = self.evaluate(node) - pivot;
        let side = lead.signum();
        let parent = LastPass { empties: node.empties + 1, depth: draft.depth + 1 };
        let care = if self.shared.last_pass == Some(parent) { LAST_PASS_EXTRA } else { 0 };
        let (step, sixteenths) = match draft.depth == node.empties {
            true => (DISC, sixteenths),
            false => (1, sixteenths + care - side * LEAD_ALLOWANCE),
        };
        let nearest_score = pivot + side * step;
        let shallow_pivot = pivot + side * (shallow_error * sixteenths / 16);
        // Near a wipe-out estimates mean little, and one must never pose as a wipe-out.
        if lead == 0 || pivot.abs().max(shallow_pivot.abs()) >= MAX_ESTIMATE {
            return Ok(None);
        }
        let is_fragile = is_fragile(node, lead);
        if lead.abs() > static_error * (sixteenths + STATIC_EXTRA) / 16 && !is_fragile {
            return Ok(Some(nearest_score));
        }
        if lead.abs() < shallow_error * (sixteenths - SHORTFALL) / 16 {
            return Ok(None);
        }
        let shallow = Draft::midgame(shallow_depth(node.empties, draft.depth));
        if is_fragile && shallow.depth < FRAGILE_DEPTH {
            return Ok(None);
        }
        let score = self.null_window(node, shallow_pivot | 1, shallow)?;
        Ok(((score - (shallow_pivot | 1)).signum() == side).then_some(nearest_score))
    }
}
