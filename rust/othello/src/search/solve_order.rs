//! Move ordering in the inner nodes of a solve: the larger the proof, the more thought it is worth.

use super::draft::{Confidence, Draft};
use super::forecast::{Forecast, HOPELESS, count_near};
use super::node::Node;
use super::ordering::Child;
use super::worker::{Halt, Worker};
use crate::eval::{DISC, Score};
use crate::kernel::Kernel;
use crate::proof_size::{DOUBLING, Size};

/// From so many empty squares the predictor is told each move's evaluation.
const EVALUATED_EMPTIES: u8 = 14;
/// From so many, a move must pass a selective solve before an exact one begins with it.
const CHECKED_EMPTIES: u8 = 20;

/// A look-ahead compares up to four moves, if they are this close.
const CANDIDATES: usize = 4;
const CANDIDATE_GAP: Size = DOUBLING * 3 / 2;
/// It pays for proofs of this size, and its evaluations pay for those of the next.
const FORECAST_SIZE: Size = 11 * DOUBLING;
const CAREFUL_SIZE: Size = 14 * DOUBLING;
/// Each further pair of moves costs ten times as much, so it needs a proof that much larger.
const PAIR_SIZE: Size = DOUBLING * 7 / 2;
/// If no move comes this near the pivot, all will be tried and their order does not matter.
const SHORTFALL: Score = 6 * DISC;

impl<K: Kernel> Worker<'_, K> {
    /// Puts first the move that is likely to beat `pivot` at the least cost. A node `is_doomed` if a
    /// selective solve has found no such move.
    #[inline(always)]
    pub fn sort_by_size(
        &mut self,
        node: &Node,
        children: &mut [Child],
        pivot: Score,
        draft: Draft,
        is_doomed: bool,
    ) -> Result<(), Halt> {
        if children.len() < 2 {
            return Ok(());
        }
        let best_score = self.predict(node, children, pivot, node.empties >= EVALUATED_EMPTIES);
        if is_doomed || !self.shared.serves_proof(draft) {
            return Ok(());
        }
        let (size, count) = (children[0].cost, count_near(children, CANDIDATE_GAP).min(CANDIDATES));
        let pairs = pairs_worth(size, draft);
        if pairs > 0 && count > 1 && best_score.is_some_and(|score| score > pivot - SHORTFALL) {
            let forecast = Forecast { pivot, pairs, is_careful: size >= CAREFUL_SIZE };
            self.look_ahead(node, &mut children[..count], forecast, HOPELESS)?;
        }
        if draft.confidence == Confidence::CERTAIN && node.empties >= CHECKED_EMPTIES {
            let check = Draft { confidence: Confidence::MIDGAME, ..draft };
            for index in 0..children.len() {
                if self.search_child(node, children[index], pivot, check)? > pivot {
                    children[..=index].rotate_right(1);
                    break;
                }
            }
        }
        Ok(())
    }
}

/// How many pairs of moves to look ahead for a proof of the predicted `size`.
#[inline(always)]
fn pairs_worth(size: Size, draft: Draft) -> u8 {
    if size < FORECAST_SIZE {
        return 0;
    }
    // A prediction grows with the risk of failure too, so the empty squares set a limit. A selective
    // solve is smaller than predicted, and is worth the thought only as the exact one reuses its moves.
    let (first, second) = if draft.confidence == Confidence::CERTAIN { (14, 21) } else { (17, 23) };
    let most = u8::from(draft.depth >= first) + (draft.depth + 4).saturating_sub(second) / 4;
    most.min(1 + ((size - CAREFUL_SIZE).max(0) / PAIR_SIZE) as u8)
}
