//! The size of a move's proof, from the predictor alone or by looking ahead.
//!
//! A proof answers every reply, so its size is the sum, over the replies, of the cheapest answer's.
//! High in the tree, where a choice decides over millions of nodes, that sum is worked out for a few
//! pairs of moves before the predictor takes over. None of this counts as nodes.

use arrayvec::ArrayVec;

use super::draft::Draft;
use super::node::Node;
use super::worker::{Halt, Worker};
use crate::endgame::{Choice, Choices, SMALL_EMPTIES};
use crate::eval::{DISC, Score};
use crate::kernel::Kernel;
use crate::position::Position;
use crate::proof_size::{DOUBLING, Indices, Mobility, Size};

/// Far beyond any proof, and yet many of them add up within an `f32`.
pub const HOPELESS: Size = 60 * DOUBLING;
/// A move that the quick prediction puts further behind the first is not worth an evaluation.
const CAREFUL_GAP: Size = DOUBLING * 3 / 2;
/// An answer that costs this much more than the likeliest is not worth a prediction.
const ANSWER_COST: u16 = 60;
/// The look-ahead follows up to two answers to a reply, if they are this close.
const ANSWERS: usize = 2;
const ANSWER_GAP: Size = DOUBLING * 5 / 8;
/// An answer that is predicted this far past the limit would not come back under it.
const OVERSHOOT: Size = 2 * DOUBLING;

/// How a look-ahead goes on.
#[derive(Clone, Copy)]
pub struct Forecast {
    /// What the winning side must beat.
    pub pivot: Score,
    /// Each is a reply and its answer.
    pub pairs: u8,
    /// Whether the predictor is told the evaluation.
    pub is_careful: bool,
}

#[derive(Clone, Copy)]
pub struct Candidate {
    pub choice: Choice,
    pub size: Size,
}

pub type Candidates = ArrayVec<Candidate, 16>;

impl<K: Kernel> Worker<'_, K> {
    /// Starts to load the table's lines for the positions after `choices`, if it holds such positions.
    #[inline(always)]
    pub fn prefetch_children(&self, position: Position, choices: &Choices<16>) -> bool {
        let is_in_table = position.empties() > SMALL_EMPTIES + 1;
        if is_in_table {
            for choice in choices.iter() {
                self.shared.table.slot(choice.after(position));
            }
        }
        is_in_table
    }

    /// Puts `choices` into the empty `sorted`, by their predicted sizes.
    #[inline(always)]
    pub fn predict(
        &self,
        position: Position,
        choices: impl Iterator<Item = Choice>,
        pivot: Score,
        sorted: &mut Candidates,
    ) {
        let before = Indices::of(self.kernel, position);
        for (index, choice) in choices.enumerate() {
            sorted.push(self.sized(position, &before, choice, pivot, None));
            settle(sorted, index);
        }
    }

    /// Predicts again the moves that are near the first, and gives their best evaluation.
    #[inline(always)]
    pub fn predict_carefully(
        &self,
        position: Position,
        pivot: Score,
        sorted: &mut [Candidate],
    ) -> Option<Score> {
        let count = count_near(sorted, CAREFUL_GAP);
        if count == 1 {
            return None;
        }
        let (node, before) = (Node::new(position), Indices::of(self.kernel, position));
        let mut best = None;
        for index in 0..count {
            let choice = sorted[index].choice;
            let next = node.after(choice.square, choice.flips);
            let score = -self.shared.evaluator.evaluate(self.kernel, next.position, &next.indices);
            best = best.max(Some(score));
            sorted[index] = self.sized(position, &before, choice, pivot, Some(score));
            settle(sorted, index);
        }
        best
    }

    /// `before` are the indices of `position`.
    #[inline(always)]
    fn sized(
        &self,
        position: Position,
        before: &Indices,
        choice: Choice,
        pivot: Score,
        score: Option<Score>,
    ) -> Candidate {
        let indices = before.after(self.kernel, choice.square, choice.flips);
        let mobility = Mobility::new(choice.after(position), choice.replies);
        let (predictor, margin) = (self.shared.predictor, score.map(|score| score - pivot));
        let size = predictor.size(
            self.kernel,
            &indices,
            position.empties(),
            pivot / DISC,
            mobility,
            margin,
        );
        Candidate { choice, size }
    }

    /// Sorts `candidates` again, by looking ahead. Sizes above `limit` need not be told apart.
    #[inline(always)]
    pub fn look_ahead(
        &mut self,
        position: Position,
        candidates: &mut [Candidate],
        forecast: Forecast,
        mut limit: Size,
    ) -> Result<(), Halt> {
        for index in 0..candidates.len() {
            let Candidate { choice, size } = candidates[index];
            // The move's own prediction keeps a sixteenth of the say.
            let room = (16 * limit - size) / 15;
            let sum =
                self.sum_over_replies(choice.after(position), choice.replies, forecast, room)?;
            candidates[index].size = (size + 15 * sum) / 16;
            limit = limit.min(candidates[index].size);
            settle(candidates, index);
        }
        Ok(())
    }

    /// The size of the proof that none of `moves` helps the losing side. Once that is sure to pass
    /// `limit`, it is only a guess above it.
    fn sum_over_replies(
        &mut self,
        position: Position,
        moves: u64,
        forecast: Forecast,
        limit: Size,
    ) -> Result<Size, Halt> {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                self.step_ahead()?;
                if moves == 0 {
                    let passed = position.passed();
                    return self.cheapest_answer(passed, kernel.moves(passed), forecast, limit);
                }
                let mut replies = Choices::<16>::new(kernel, position, moves, 0);
                self.prefetch_children(position, &replies);
                let (mut sum, count) = (0.0, replies.len());
                for done in 1..=count {
                    let reply = replies.take(kernel, position);
                    let (next, room) =
                        (reply.after(position), size_of_nodes(nodes_of(limit) - sum));
                    sum += nodes_of(self.cheapest_answer(next, reply.replies, forecast, room)?);
                    if size_of_nodes(sum) > limit {
                        // The replies that are left count as half as large as those so far.
                        return Ok(size_of_nodes(sum * (count + done) as f32 / (2 * done) as f32));
                    }
                }
                Ok(size_of_nodes(sum))
            },
        )
    }

    #[inline(always)]
    fn cheapest_answer(
        &mut self,
        position: Position,
        moves: u64,
        forecast: Forecast,
        limit: Size,
    ) -> Result<Size, Halt> {
        let Forecast { pivot, pairs, is_careful } = forecast;
        if let Some(score) = self.proven(position, pivot) {
            return Ok(if score > pivot { 0 } else { HOPELESS });
        }
        if moves == 0 {
            let passed = position.passed();
            return match self.kernel.moves(passed) {
                0 if position.final_score() * DISC > pivot => Ok(0),
                0 => Ok(HOPELESS),
                moves => {
                    self.sum_over_replies(passed, moves, Forecast { pairs: 1, ..forecast }, limit)
                }
            };
        }
        let mut choices = Choices::<16>::new(self.kernel, position, moves, 0);
        let is_in_table = self.prefetch_children(position, &choices);
        let (near, mut answers) = (choices.near(ANSWER_COST), Candidates::new());
        self.predict(position, choices.take_lanes(near), pivot, &mut answers);
        if is_careful {
            self.predict_carefully(position, pivot, &mut answers);
        }
        // What another line has proven already is free, so proofs are drawn to transpositions.
        for answer in choices.iter().filter(|_| is_in_table) {
            if self.proven(answer.after(position), -pivot).is_some_and(|reply| -reply > pivot) {
                return Ok(0);
            }
        }
        if pairs > 1 && answers[0].size < limit + OVERSHOOT {
            let count = count_near(&answers, ANSWER_GAP).min(ANSWERS);
            let forecast = Forecast { pairs: pairs - 1, ..forecast };
            self.look_ahead(position, &mut answers[..count], forecast, limit)?;
        }
        Ok(answers[0].size)
    }

    #[inline(always)]
    fn proven(&self, position: Position, pivot: Score) -> Option<Score> {
        self.shared.table.slot(position).load()?.answer(pivot, Draft::exact(position.empties()))
    }
}

/// How many of the first `candidates` are at most `gap` larger than the very first.
#[inline(always)]
pub fn count_near(candidates: &[Candidate], gap: Size) -> usize {
    let limit = candidates[0].size + gap;
    candidates.iter().position(|each| each.size > limit).unwrap_or(candidates.len())
}

/// Moves the candidate at `place` in among those before it, which are in order.
#[inline(always)]
fn settle(candidates: &mut [Candidate], mut place: usize) {
    let moved = candidates[place];
    while place > 0 && candidates[place - 1].size > moved.size {
        candidates[place] = candidates[place - 1];
        place -= 1;
    }
    candidates[place] = moved;
}

/// Two to the power of a size, near enough: a float's bits are nearly its logarithm. Unlike `exp2`,
/// this gives the same result on every system.
#[inline(always)]
fn nodes_of(size: Size) -> f32 {
    f32::from_bits(((size.clamp(0, HOPELESS) + 127 * DOUBLING) * ((1 << 23) / DOUBLING)) as u32)
}

#[inline(always)]
fn size_of_nodes(nodes: f32) -> Size {
    nodes.max(1.0).to_bits() as Size / ((1 << 23) / DOUBLING) - 127 * DOUBLING
}
