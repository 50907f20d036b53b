//! Null-window search of the top of a solve, above the endgame's small tiers.

use arrayvec::ArrayVec;

use super::draft::Confidence;
use super::node::Node;
use super::probcut;
use super::question::Question;
use super::solve_order::Order;
use super::table::Entry;
use super::worker::{Halt, Worker};
use crate::endgame::{Choice, Choices, SMALL_EMPTIES};
use crate::eval::{DISC, MAX_SCORE, Score};
use crate::kernel::Kernel;
use crate::square::{Square, Squares};

/// From so many empty squares even a position that is not hopeful has its moves looked up and predicted.
const WARY_EMPTIES: u8 = 16;

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn solve(&mut self, question: Question) -> Result<Score, Halt> {
        let Question { position, moves, pivot, draft, is_hopeful } = question;
        if draft.depth > SMALL_EMPTIES {
            return self.solve_inner(question);
        }
        let discs =
            self.solver.null_window((position, draft.depth, moves), pivot / DISC, is_hopeful);
        self.nodes += self.solver.take_nodes();
        Ok(discs * DISC)
    }

    fn solve_inner(&mut self, mut question: Question) -> Result<Score, Halt> {
        let kernel = self.kernel;
        kernel.enter(
            #[inline(always)]
            move || {
                let Question { position, moves, pivot, draft, is_hopeful } = question;
                let slot = self.shared.table.slot(position);
                self.visit()?;
                if let Some(ceiling) =
                    self.solver.stable_ceiling(position, draft.depth, pivot / DISC)
                {
                    return Ok(ceiling * DISC);
                }
                if moves == 0 {
                    let (position, moves) = (position.passed(), kernel.moves(position.passed()));
                    let passed =
                        Question { position, moves, pivot: -pivot, draft, is_hopeful: !is_hopeful };
                    return Ok(-if moves == 0 {
                        position.final_score() * DISC
                    } else {
                        self.solve_inner(passed)?
                    });
                }
                // Nothing below is pruned by estimate, so later passes can reuse the result.
                if draft.depth < probcut::LEAST_EMPTIES {
                    question.draft.confidence = Confidence::CERTAIN;
                }
                let (draft, entry) = (question.draft, slot.load());
                if let Some(score) = entry.and_then(|entry| entry.answer(pivot, draft)) {
                    return Ok(score);
                }
                if draft.confidence != Confidence::CERTAIN
                    && let Some(score) = self.probcut(&Node::new(position), pivot, draft)?
                {
                    return Ok(score);
                }
                let (score, square) = self.solve_moves(question, entry)?;
                slot.store(Entry::new(score, (pivot, pivot), square, draft));
                Ok(score)
            },
        )
    }

    /// The best score and move found, trying as few moves as it can.
    #[inline(always)]
    fn solve_moves(
        &mut self,
        mut question: Question,
        entry: Option<Entry>,
    ) -> Result<(Score, Square), Halt> {
        let Question { position, moves, pivot, draft, .. } = question;
        // A midgame search chose its move by score alone, which is no guide to the size of a proof.
        let is_by_size = self.shared.serves_proof(draft);
        let entry = entry.filter(|entry| !is_by_size || entry.draft.depth == draft.depth);
        let is_doomed = entry.is_some_and(|entry| entry.upper < pivot);
        question.is_hopeful =
            !is_doomed && (question.is_hopeful || entry.is_some_and(|entry| entry.lower > pivot));
        let mut choices = Choices::new(self.kernel, position, moves, 0);
        let mut best = (-MAX_SCORE, Square::first_of(moves));
        let is_thoughtful = question.is_hopeful || draft.depth >= WARY_EMPTIES;
        let is_in_table = self.prefetch_children(position, &choices);
        if is_thoughtful
            && !is_in_table
            && let Some((discs, square)) =
                self.solver.known_refutation(position, &choices, pivot / DISC)
        {
            return Ok((discs * DISC, square));
        }
        let mut order = Order::new(&mut choices);
        if is_thoughtful {
            // The table's lines arrive meanwhile.
            self.sort_quickly(question, &mut order);
        }

        // The table may already refute this node, or rule some of its moves out.
        let mut settled = 0;
        if is_thoughtful && is_in_table {
            for choice in order.all() {
                let entry = self.shared.table.slot(choice.after(position)).load();
                if let Some(reply) = entry.and_then(|entry| entry.answer(-pivot, draft.for_child()))
                {
                    best = best.max((-reply, choice.square));
                    if -reply > pivot {
                        return Ok(best);
                    }
                    settled |= choice.square.bit();
                }
            }
        }
        // The table's move usually cuts, and then the others need no more thought.
        let hint =
            entry.and_then(|entry| entry.best).filter(|hint| hint.bit() & moves & !settled != 0);
        if let Some(square) = hint {
            let choice = Choice::new(self.kernel, position, square);
            best = best.max((-self.solve(question.after(choice))?, square));
            if best.0 > pivot {
                return Ok(best);
            }
            settled |= square.bit();
        }
        for square in Squares(settled) {
            order.remove(square);
        }
        self.sort_carefully(question, &mut order, is_doomed)?;
        question.is_hopeful &= hint.is_none();

        // Young brothers wait: moves are shared out only once the likeliest has failed. In a solve
        // the second often cuts too, and many threads would waste more there than they gain.
        let alone = 1 + usize::from(!is_doomed && self.shared.team.has_many_helpers());
        let count = order.len();
        for index in 0..count {
            if index >= alone && self.is_worth_splitting(draft.depth, draft, count - index) {
                let rest: ArrayVec<_, 64> =
                    (index..count).map(|_| order.take(self.kernel, position).square).collect();
                return Ok(best.max(self.search_together(
                    &Node::new(position),
                    &rest,
                    None,
                    pivot,
                    draft,
                )?));
            }
            let choice = order.take(self.kernel, position);
            best = best.max((-self.solve(question.after(choice))?, choice.square));
            if best.0 > pivot {
                break;
            }
            question.is_hopeful = false;
        }
        Ok(best)
    }
}
