//! The hunt for forced wipe-outs near the root.
//!
//! The evaluation likes having few discs, so pruning cuts the very lines in which the last ones are
//! taken. This search needs no evaluation and is small, as nearly any reply refutes an attempt. It
//! leaves its proofs in the table, where the passes that follow find them.

use super::draft::{Confidence, Draft};
use super::table::Entry;
use super::worker::{Halt, Worker};
use crate::eval::{MAX_SCORE, Score};
use crate::kernel::Kernel;
use crate::position::Position;
use crate::square::{Square, Squares};

/// A side with more discs than this has got away.
const PREY_DISCS: u32 = 10;
/// Before the pass of each depth, how many moves the hunter gets.
const HUNTS: [(u8, u8); 3] = [(8, 3), (12, 4), (16, 5)];

impl<K: Kernel> Worker<'_, K> {
    /// Looks for a wipe-out of either side in `position`, which a root move of `draft` leads to.
    pub fn hunt_wipe_outs(&mut self, position: Position, draft: Draft) -> Result<(), Halt> {
        let hunt = HUNTS.iter().find(|(depth, _)| *depth == draft.depth);
        if let Some(&(_, turns)) = hunt
            && draft.confidence != Confidence::CERTAIN
            && !self.can_wipe_out(position, turns)?
        {
            self.is_doomed(position, turns - 1)?;
        }
        Ok(())
    }

    /// Whether the side to move takes every disc within `turns` of its moves, whatever the replies.
    fn can_wipe_out(&mut self, position: Position, turns: u8) -> Result<bool, Halt> {
        if position.other.count_ones() > PREY_DISCS {
            return Ok(false);
        }
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                self.visit()?;
                for square in Squares(kernel.moves(position)) {
                    let next = kernel.play(position, square);
                    if next.own == 0 || (turns > 1 && self.is_doomed(next, turns - 1)?) {
                        self.store_proof(position, MAX_SCORE, square);
                        return Ok(true);
                    }
                }
                Ok(false)
            },
        )
    }

    /// Whether the side to move loses every disc within `turns` of the other's moves.
    #[inline(always)]
    fn is_doomed(&mut self, position: Position, turns: u8) -> Result<bool, Halt> {
        let mut last = None;
        for square in Squares(self.kernel.moves(position)) {
            if !self.can_wipe_out(self.kernel.play(position, square), turns)? {
                return Ok(false);
            }
            last = Some(square);
        }
        let Some(square) = last else { return self.can_wipe_out(position.passed(), turns) };
        self.store_proof(position, -MAX_SCORE, square);
        Ok(true)
    }

    fn store_proof(&self, position: Position, score: Score, square: Square) {
        // The deepest entries are the last to be replaced.
        let draft = Draft::exact(position.empties());
        let entry = Entry::new(score, (-MAX_SCORE - 1, MAX_SCORE + 1), square, draft);
        self.shared.table.slot(position).store(entry);
    }
}
