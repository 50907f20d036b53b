//! Parallel search by work stealing.
//!
//! A thread whose first moves have failed posts the rest of them, and goes on. An idle thread takes a
//! move from the deepest search on offer, so work is shared in large pieces and nobody hands it out.

use std::thread;
use std::time::Duration;

use super::draft::Draft;
use super::node::Node;
use super::ordering::{Child, squares_of};
use super::team::{SplitId, Task};
use super::worker::{Halt, Worker};
use crate::eval::Score;
use crate::kernel::Kernel;
use crate::square::Square;

/// Smaller subtrees take about as long as sharing them would.
const LEAST_DEPTH: u8 = 5;
const LEAST_EMPTIES: u8 = 15;
/// A shallower midgame node is over before a busy thread comes free, so it is only for an idle one.
const LASTING_DEPTH: u8 = 10;
/// An idle thread looks for work this often before it starts to sleep between looks.
const EAGER_LOOKS: u32 = 2000;

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn is_worth_splitting(&self, empties: u8, draft: Draft, moves_left: usize) -> bool {
        self.shared.team.has_helpers()
            && moves_left > 1
            && match draft.depth {
                depth if depth == empties => depth >= LEAST_EMPTIES,
                ..LEAST_DEPTH => false,
                LASTING_DEPTH.. => true,
                _ => self.shared.team.has_idle(),
            }
    }

    /// Whether the only other thread has nothing better to do than a move that may prove needless.
    #[inline(always)]
    pub fn has_idle_partner(&self) -> bool {
        let team = self.shared.team;
        !team.has_many_helpers() && team.has_idle()
    }

    /// Searches the moves on `squares` with whichever threads are free to help: all in full, or else as
    /// `search_ranked` does, starting at `ranked_from`.
    pub fn search_together(
        &mut self,
        node: &Node,
        squares: &[Square],
        ranked_from: Option<usize>,
        pivot: Score,
        draft: Draft,
    ) -> Result<(Score, Square), Halt> {
        let team = self.shared.team;
        let task = Task { position: node.position, pivot, draft, is_ranked: ranked_from.is_some() };
        let squares = squares.iter().copied();
        let first = ranked_from.unwrap_or(0);
        let id = team.post((self.seat, self.own_splits), self.split, task, squares, first);
        self.own_splits += 1;
        while let Some(index) = team.take_own(id) {
            self.search_shared_move(id, index, node);
        }
        team.close(id);
        self.help_until(Some(id), || team.split(id).is_deserted());
        self.own_splits -= 1;
        team.split(id).outcome().ok_or(Halt)
    }

    /// Lets all threads try moves that the caller is about to try one by one. It then finds their
    /// answers in the table, up to the first move that beats `pivot`.
    pub fn search_ahead(
        &mut self,
        node: &Node,
        children: &[Child],
        pivot: Score,
        draft: Draft,
    ) -> Result<(), Halt> {
        if self.is_worth_splitting(node.empties, draft, children.len()) {
            self.search_together(node, &squares_of(children), None, pivot, draft)?;
        }
        Ok(())
    }

    /// The whole life of a helper thread.
    pub fn serve(&mut self) {
        let budget = self.shared.budget;
        self.help_until(None, || budget.is_spent());
        self.report_nodes();
    }

    fn help_until(&mut self, under: Option<SplitId>, is_done: impl Fn() -> bool) {
        let team = self.shared.team;
        while !is_done() {
            let work = team.steal(under);
            if let Some((id, index)) =
                work.or_else(|| team.while_idle(|| self.wait(under, &is_done)))
            {
                self.search_shared_move(id, index, &Node::new(team.split(id).task().position));
            }
        }
    }

    /// A stolen move, or nothing once `is_done`.
    fn wait(&self, under: Option<SplitId>, is_done: impl Fn() -> bool) -> Option<(SplitId, usize)> {
        let (team, mut seen) = (self.shared.team, None);
        let mut looks = 0;
        while !is_done() {
            let offers = team.offers();
            if seen.replace(offers) != Some(offers)
                && let Some(work) = team.steal(under)
            {
                return Some(work);
            }
            if looks < EAGER_LOOKS {
                looks += 1;
                thread::yield_now();
            } else {
                self.shared.budget.check();
                thread::sleep(Duration::from_micros(100));
                seen = None;
            }
        }
        None
    }

    /// Searches the move of `node` that this thread has taken at a split point.
    fn search_shared_move(&mut self, id: SplitId, index: usize, node: &Node) {
        let split = self.shared.team.split(id);
        let Task { pivot, draft, is_ranked, .. } = split.task();
        let outer = self.split;
        self.work_under(Some(id));
        let outcome = self.kernel.enter(
            #[inline(always)]
            || {
                let child = Child::new(self.kernel, node, split.square(index));
                self.search_ranked(node, child, if is_ranked { index } else { 0 }, pivot, draft)
            },
        );
        self.work_under(outer);
        self.shared.team.leave(id, index, outcome.ok());
    }
}
