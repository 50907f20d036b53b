//! Move ordering in the inner nodes of a solve: the larger the proof, the more thought it is worth.

use super::draft::{Confidence, Draft};
use super::forecast::{Candidates, Forecast, HOPELESS, count_near};
use super::question::Question;
use super::worker::{Halt, Worker};
use crate::endgame::{Choice, Choices, SMALL_EMPTIES};
use crate::eval::{DISC, Score};
use crate::kernel::Kernel;
use crate::position::Position;
use crate::proof_size::{DOUBLING, Size};
use crate::square::Square;

/// A move is predicted unless it costs more than the likeliest by this much, plus the second number for
/// each square beyond the small tiers.
const NEAR_COST: (u16, u16) = (40, 6);
/// For a proof of this predicted size, the predictor is told each move's evaluation.
const EVALUATED_SIZE: Size = 10 * DOUBLING;
/// From so many empty squares, a move must pass a selective solve before an exact one begins with it.
const CHECKED_EMPTIES: u8 = 19;

/// A look-ahead compares up to four moves, if they are this close.
const CANDIDATES: usize = 4;
const CANDIDATE_GAP: Size = DOUBLING * 3 / 2;
/// It pays for proofs of this size, and its evaluations pay for those of the next.
const FORECAST_SIZE: Size = DOUBLING * 23 / 2;
const CAREFUL_SIZE: Size = 13 * DOUBLING;
/// Each further pair of moves costs ten times as much, so it needs a proof that much larger.
const SECOND_PAIR_SIZE: Size = DOUBLING * 35 / 2;
const PAIR_SIZE: Size = DOUBLING * 7 / 2;
/// If no move comes this near the pivot, all will be tried and their order does not matter.
const SHORTFALL: Score = 6 * DISC;

/// Gives out first the moves that were sorted by size, and then the others.
pub struct Order<'a> {
    sorted: Candidates,
    given: usize,
    others: &'a mut Choices<16>,
}

impl<'a> Order<'a> {
    #[inline(always)]
    pub fn new(others: &'a mut Choices<16>) -> Self {
        Self { sorted: Candidates::new(), given: 0, others }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.sorted.len() - self.given + self.others.len()
    }

    /// The moves, given out or not, in no useful order.
    #[inline(always)]
    pub fn all(&self) -> impl Iterator<Item = Choice> {
        self.others.iter()
    }

    /// No move has been given out yet.
    pub fn remove(&mut self, square: Square) {
        self.sorted.retain(|candidate| candidate.choice.square != square);
        self.others.remove(square);
    }

    #[inline(always)]
    pub fn take(&mut self, kernel: impl Kernel, position: Position) -> Choice {
        let Some(next) = self.sorted.get(self.given) else {
            return self.others.take(kernel, position);
        };
        self.given += 1;
        next.choice
    }
}

impl<K: Kernel> Worker<'_, K> {
    /// Sorts the likeliest moves by the predicted sizes of their proofs.
    #[inline(always)]
    pub fn sort_quickly(
        &self,
        Question { position, pivot, draft, .. }: Question,
        order: &mut Order,
    ) {
        let gap = match draft.depth {
            CHECKED_EMPTIES.. => u16::MAX,
            empties => NEAR_COST.0 + NEAR_COST.1 * u16::from(empties.saturating_sub(SMALL_EMPTIES)),
        };
        let near = order.others.near(gap);
        if near.count_ones() > 1 {
            self.predict(position, order.others.take_lanes(near), pivot, &mut order.sorted);
        }
    }

    /// Goes on from there, to put first the move that is likely to beat the pivot at the least cost.
    /// A node `is_doomed` if a selective solve has found no such move.
    #[inline(always)]
    pub fn sort_carefully(
        &mut self,
        question: Question,
        Order { sorted, .. }: &mut Order,
        is_doomed: bool,
    ) -> Result<(), Halt> {
        let Question { position, pivot, draft, .. } = question;
        if sorted.len() < 2 || sorted[0].size < EVALUATED_SIZE {
            return Ok(());
        }
        let best_score = self.predict_carefully(position, pivot, sorted);
        if is_doomed || !self.shared.serves_proof(draft) {
            return Ok(());
        }
        let (size, count) = (sorted[0].size, count_near(sorted, CANDIDATE_GAP).min(CANDIDATES));
        let pairs = pairs_worth(size, draft);
        if pairs > 0 && count > 1 && best_score.is_some_and(|score| score > pivot - SHORTFALL) {
            let forecast = Forecast { pivot, pairs, is_careful: size >= CAREFUL_SIZE };
            self.look_ahead(position, &mut sorted[..count], forecast, HOPELESS)?;
        }
        if draft.confidence == Confidence::CERTAIN && draft.depth >= CHECKED_EMPTIES {
            let draft = Draft { confidence: Confidence::MIDGAME, ..draft };
            let mut check = Question { draft, ..question };
            for index in 0..sorted.len() {
                if -self.solve(check.after(sorted[index].choice))? > pivot {
                    sorted[..=index].rotate_right(1);
                    break;
                }
                check.is_hopeful = false;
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
    most.min(1 + ((size - SECOND_PAIR_SIZE + PAIR_SIZE).max(0) / PAIR_SIZE) as u8)
}
