//! The size of a move's proof, from the predictor alone or by looking ahead.
//!
//! A proof answers every reply, so its size is the sum, over the replies, of the cheapest answer's.
//! High in the tree, where a choice decides over millions of nodes, that sum is worked out for a few
//! pairs of moves before the predictor takes over. None of this counts as nodes.

use super::draft::Draft;
use super::node::Node;
use super::ordering::{Child, insert, sort_by_cost};
use super::worker::{Halt, Worker};
use crate::eval::{DISC, Score};
use crate::kernel::Kernel;
use crate::position::Position;
use crate::proof_size::{DOUBLING, Indices, Mobility, Size};

/// Far beyond any proof, and yet many of them add up within an `f32`.
pub const HOPELESS: Size = 60 * DOUBLING;
/// A move that the quick prediction puts further behind the first is not worth an evaluation.
const CAREFUL_GAP: Size = DOUBLING * 3 / 2;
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

impl<K: Kernel> Worker<'_, K> {
    /// Sorts `children` by their predicted sizes. Those that are near the first get a second
    /// prediction if it `is_careful`, and the result is then their best evaluation.
    #[inline(always)]
    pub fn predict(
        &mut self,
        node: &Node,
        children: &mut [Child],
        pivot: Score,
        is_careful: bool,
    ) -> Option<Score> {
        let before = Indices::of(self.kernel, node.position);
        for child in &mut *children {
            *child = self.sized(node, &before, *child, pivot, None);
        }
        sort_by_cost(children);
        let count = count_near(children, CAREFUL_GAP);
        if !is_careful || count == 1 {
            return None;
        }
        let mut best = None;
        for index in 0..count {
            let next = node.after(children[index].square, children[index].flips);
            let score = -self.shared.evaluator.evaluate(self.kernel, next.position, &next.indices);
            best = best.max(Some(score));
            let child = self.sized(node, &before, children[index], pivot, Some(score));
            insert(children, index, child);
        }
        best
    }

    /// `child` with its predicted size as its cost. `before` are the indices of `node`.
    #[inline(always)]
    fn sized(
        &self,
        node: &Node,
        before: &Indices,
        child: Child,
        pivot: Score,
        score: Option<Score>,
    ) -> Child {
        let (indices, after) =
            (before.after(self.kernel, child.square, child.flips), child.position(node));
        let mobility = Mobility::new(after, self.kernel.moves(after));
        let (predictor, margin) = (self.shared.predictor, score.map(|score| score - pivot));
        let cost =
            predictor.size(self.kernel, &indices, node.empties, pivot / DISC, mobility, margin);
        Child { cost, ..child }
    }

    /// Sorts `children` again, by looking ahead. Sizes above `limit` need not be told apart.
    #[inline(always)]
    pub fn look_ahead(
        &mut self,
        node: &Node,
        children: &mut [Child],
        forecast: Forecast,
        mut limit: Size,
    ) -> Result<(), Halt> {
        for index in 0..children.len() {
            let mut child = children[index];
            let next = node.after(child.square, child.flips);
            // The move's own prediction keeps a sixteenth of the say.
            let sum = self.sum_over_replies(&next, forecast, (16 * limit - child.cost) / 15)?;
            child.cost = (child.cost + 15 * sum) / 16;
            limit = limit.min(child.cost);
            insert(children, index, child);
        }
        Ok(())
    }

    /// The size of the proof that no reply in `node` helps. Once that is sure to pass `limit`, it is
    /// only a guess above it.
    fn sum_over_replies(
        &mut self,
        node: &Node,
        forecast: Forecast,
        limit: Size,
    ) -> Result<Size, Halt> {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                self.step_ahead()?;
                let moves = kernel.moves(node.position);
                if moves == 0 {
                    return self.cheapest_answer(&node.passed(), forecast, limit);
                }
                let replies = self.children(node, moves);
                let mut sum = 0.0;
                for (done, reply) in (1..).zip(&replies) {
                    let (next, room) =
                        (node.after(reply.square, reply.flips), nodes_of(limit) - sum);
                    sum += nodes_of(self.cheapest_answer(&next, forecast, size_of_nodes(room))?);
                    if size_of_nodes(sum) > limit {
                        // The replies that are left count as half as large as those so far.
                        let all = sum * (replies.len() + done) as f32 / (2 * done) as f32;
                        return Ok(size_of_nodes(all));
                    }
                }
                Ok(size_of_nodes(sum))
            },
        )
    }

    #[inline(always)]
    fn cheapest_answer(
        &mut self,
        node: &Node,
        forecast: Forecast,
        limit: Size,
    ) -> Result<Size, Halt> {
        let Forecast { pivot, pairs, is_careful } = forecast;
        if let Some(score) = self.proven(node.position, pivot) {
            return Ok(if score > pivot { 0 } else { HOPELESS });
        }
        let moves = self.kernel.moves(node.position);
        if moves == 0 {
            return match self.kernel.moves(node.position.passed()) {
                0 if node.position.final_score() * DISC > pivot => Ok(0),
                0 => Ok(HOPELESS),
                _ => {
                    self.sum_over_replies(&node.passed(), Forecast { pairs: 1, ..forecast }, limit)
                }
            };
        }
        let mut answers = self.children(node, moves);
        self.predict(node, &mut answers, pivot, is_careful);
        // What another line has proven already is free, so proofs are drawn to transpositions.
        for answer in &answers {
            if self.proven(answer.position(node), -pivot).is_some_and(|reply| -reply > pivot) {
                return Ok(0);
            }
        }
        if pairs > 1 && answers[0].cost < limit + OVERSHOOT {
            let count = count_near(&answers, ANSWER_GAP).min(ANSWERS);
            self.look_ahead(
                node,
                &mut answers[..count],
                Forecast { pairs: pairs - 1, ..forecast },
                limit,
            )?;
        }
        Ok(answers[0].cost)
    }

    #[inline(always)]
    fn proven(&self, position: Position, pivot: Score) -> Option<Score> {
        self.shared.table.slot(position).load()?.answer(pivot, Draft::exact(position.empties()))
    }
}

/// How many of the first `children` cost at most `gap` more than the very first.
#[inline(always)]
pub fn count_near(children: &[Child], gap: Size) -> usize {
    children.iter().take_while(|child| child.cost <= children[0].cost + gap).count()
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
