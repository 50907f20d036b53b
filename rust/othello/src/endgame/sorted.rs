//! The fastest-first tier: try first the move that leaves the opponent the fewest replies.

use super::Solver;
use super::choices::Choices;
use super::parity::quadrant;
use crate::kernel::Kernel;
use crate::position::Position;
use crate::square::Square;

/// From here a better order repays the predictor.
const PREDICTED_EMPTIES: u8 = 10;

impl<K: Kernel> Solver<'_, K> {
    /// The move that last refuted `position`, if it is remembered.
    pub fn hint(&self, position: Position) -> Option<Square> {
        self.cache.load(position).best
    }

    /// For six empty squares or more.
    pub(super) fn solve_sorted(
        &mut self,
        position: Position,
        pivot: i32,
        moves: u64,
        odd: u64,
    ) -> i32 {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match kernel.moves(position.passed()) {
                        0 => position.final_score(),
                        replies => -self.solve_sorted(position.passed(), -pivot, replies, odd),
                    };
                }
                if let Some(ceiling) = self.stable_ceiling(position, pivot) {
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
                let (score, square) = self.solve_choices(position, pivot, moves, odd, hint);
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
    fn solve_choices(
        &mut self,
        position: Position,
        pivot: i32,
        mut moves: u64,
        odd: u64,
        hint: u64,
    ) -> (i32, Square) {
        let mut best = -64;
        loop {
            // Rarely there are more than eight moves. The others then wait for a second round.
            let mut round = moves;
            while round.count_ones() > 8 {
                round ^= Square::first_of(round & !hint).bit();
            }
            moves ^= round;
            let mut choices = Choices::new(self.kernel, position, round, odd, hint);
            if position.empties() >= PREDICTED_EMPTIES && hint == 0 {
                choices.predict(self.kernel, self.predictor, position, pivot);
            }
            while round != 0 {
                let (square, flips, replies) = choices.take();
                round ^= square.bit();
                let (child, odd) = (position.after(square, flips), odd ^ quadrant(square));
                best = best.max(-match position.empties() {
                    6 => self.solve_five(child, -pivot, replies, odd),
                    _ => self.solve_sorted(child, -pivot, replies, odd),
                });
                if best > pivot || round | moves == 0 {
                    return (best, square);
                }
            }
        }
    }
}
