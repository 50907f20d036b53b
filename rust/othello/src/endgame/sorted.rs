//! The fastest-first tier: try first the move that leaves the opponent the fewest replies.
//!
//! A position is *hopeful* if its side to move is expected to beat the pivot. Only there does the order of
//! the moves matter much, as elsewhere all of them will be tried.

use super::choices::Choices;
use super::solver::Solver;
use crate::kernel::Kernel;
use crate::position::Position;
use crate::proof_size::{Indices, Mobility};
use crate::square::Square;

/// The most empty squares that [`Solver::null_window`] is meant for.
pub const SMALL_EMPTIES: u8 = 11;
/// From here it pays to look whether the cache already holds a refutation after one of the moves.
const LOOK_UP_EMPTIES: u8 = 7;
/// From here a better order can repay the predictor.
const PREDICTED_EMPTIES: u8 = 10;
/// It does if even the likeliest move costs this much, less the second number for each further square.
const PREDICTED_COST: (u16, u16) = (80, 20);
/// A move that costs this much more than another is seldom the cheaper.
const NEAR_COST: u16 = 28;

impl<K: Kernel> Solver<'_, K> {
    /// A bound on the final score that lies beyond the odd `pivot`. The side to move has `moves`.
    #[inline(always)]
    pub fn null_window(
        &mut self,
        (position, empties, moves): (Position, u8, u64),
        pivot: i32,
        is_hopeful: bool,
    ) -> i32 {
        match empties {
            ..5 => self.solve_last(position, pivot),
            5 => self.solve_five(position, pivot, moves),
            6 => self.solve_sorted::<6>(position, pivot, moves, is_hopeful),
            7 => self.solve_sorted::<7>(position, pivot, moves, is_hopeful),
            8 => self.solve_sorted::<8>(position, pivot, moves, is_hopeful),
            9 => self.solve_sorted::<9>(position, pivot, moves, is_hopeful),
            10 => self.solve_sorted::<10>(position, pivot, moves, is_hopeful),
            _ => self.solve_sorted::<SMALL_EMPTIES>(position, pivot, moves, is_hopeful),
        }
    }

    /// The move that last refuted `position`, if it is remembered.
    pub fn hint(&self, position: Position) -> Option<Square> {
        self.cache.load(position).best
    }

    /// A move that is known to beat `pivot`, and its score.
    #[inline(always)]
    pub fn known_refutation<const LANES: usize>(
        &self,
        position: Position,
        choices: &Choices<LANES>,
        pivot: i32,
    ) -> Option<(i32, Square)> {
        for choice in choices.iter() {
            let score = -i32::from(self.cache.load(choice.after(position)).upper);
            if score > pivot {
                return Some((score, choice.square));
            }
        }
        None
    }

    /// With a copy for each size, the small ones are spared all that only the large ones need.
    fn solve_sorted<const EMPTIES: u8>(
        &mut self,
        position: Position,
        pivot: i32,
        moves: u64,
        is_hopeful: bool,
    ) -> i32 {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    let passed = position.passed();
                    return match kernel.moves(passed) {
                        0 => position.final_score(),
                        moves => -self.solve_sorted::<EMPTIES>(passed, -pivot, moves, !is_hopeful),
                    };
                }
                if let Some(ceiling) = self.stable_ceiling(position, EMPTIES, pivot) {
                    return ceiling;
                }
                let mut known = self.cache.load(position);
                if i32::from(known.lower) > pivot {
                    return known.lower.into();
                }
                if i32::from(known.upper) < pivot {
                    return known.upper.into();
                }
                let hint = known.best.map_or(0, Square::bit);
                let (score, square) =
                    self.solve_choices::<EMPTIES>(position, pivot, moves, hint, is_hopeful);
                if score > pivot {
                    (known.lower, known.best) = (score as i8, Some(square));
                } else {
                    known.upper = score as i8;
                }
                self.cache.store(known);
                score
            },
        )
    }

    /// The best score found, and the last move tried.
    #[inline(always)]
    fn solve_choices<const EMPTIES: u8>(
        &mut self,
        position: Position,
        pivot: i32,
        moves: u64,
        hint: u64,
        mut is_hopeful: bool,
    ) -> (i32, Square) {
        let kernel = self.kernel;
        let mut choices = Choices::<8>::new(kernel, position, moves, hint);
        if EMPTIES >= LOOK_UP_EMPTIES && is_hopeful {
            if let Some(refutation) = self.known_refutation(position, &choices, pivot) {
                return refutation;
            }
            if EMPTIES >= PREDICTED_EMPTIES && hint == 0 {
                self.predict(position, EMPTIES, &mut choices, pivot);
            }
        }
        let (mut best, mut left) = (-64, moves.count_ones());
        loop {
            let choice = choices.take(kernel, position);
            let child = (choice.after(position), EMPTIES - 1, choice.replies);
            best = best.max(-self.null_window(child, -pivot, !is_hopeful));
            left -= 1;
            if best > pivot || left == 0 {
                return (best, choice.square);
            }
            is_hopeful = false;
        }
    }

    /// Weighs the likeliest moves again, by the predicted sizes of their proofs.
    #[inline(always)]
    fn predict(&self, position: Position, empties: u8, choices: &mut Choices<8>, pivot: i32) {
        let least = PREDICTED_COST.0 - PREDICTED_COST.1 * u16::from(empties - PREDICTED_EMPTIES);
        let near = choices.near(NEAR_COST);
        if near.is_power_of_two() || choices.least_cost() < least {
            return;
        }
        let (kernel, before) = (self.kernel, Indices::of(self.kernel, position));
        choices.promote(
            near,
            #[inline(always)]
            |choice| {
                let indices = before.after(kernel, choice.square, choice.flips);
                let mobility = Mobility::new(choice.after(position), choice.replies);
                self.predictor.size(kernel, &indices, empties, pivot, mobility, None)
            },
        );
    }
}
