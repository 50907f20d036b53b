//! Parallel search by work stealing.
//!
//! A thread whose first moves have failed posts the rest of them, and goes on. An idle thread takes a
//! move from the deepest search on offer, so work is shared in large pieces and nobody hands it out.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicI32, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{iter, thread};

use super::draft::Draft;
use super::node::Node;
use super::ordering::Child;
use super::worker::{Halt, Worker};
use crate::eval::{MAX_SCORE, Score};
use crate::kernel::Kernel;
use crate::square::Square;

/// Smaller subtrees take about as long as sharing them would.
const LEAST_DEPTH: u8 = 5;
const LEAST_EMPTIES: u8 = 15;
/// A shallower midgame node is over before a busy thread comes free, so it is only for an idle one.
const LASTING_DEPTH: u8 = 10;
/// An idle thread looks for work this often before it starts to sleep between looks.
const EAGER_LOOKS: u32 = 2000;

/// A node whose remaining moves any thread may take.
pub struct Split {
    parent: Option<Arc<Split>>,
    node: Node,
    pivot: Score,
    draft: Draft,
    children: Vec<Child>,
    /// Whether late moves may be searched less deeply, as their owner would search them.
    is_ranked: bool,
    taken: AtomicUsize,
    finished: AtomicUsize,
    /// The best score so far times 64, plus the index of its child.
    best: AtomicI32,
}

impl Split {
    /// Whether this node, or one above it, is already refuted.
    #[inline]
    pub fn is_abandoned(&self) -> bool {
        self.lineage().any(Self::is_cut)
    }

    fn lineage(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |split| split.parent.as_deref())
    }

    fn is_cut(&self) -> bool {
        self.best.load(Relaxed) >> 6 > self.pivot
    }

    fn has_work(&self) -> bool {
        self.taken.load(Relaxed) < self.children.len() && !self.is_abandoned()
    }
}

pub struct Team {
    /// Each thread's posted nodes, outermost first. A list each keeps the threads off one lock.
    lists: Vec<Apart<Mutex<Vec<Arc<Split>>>>>,
    /// How many threads are looking for work.
    idle: Apart<AtomicUsize>,
}

/// On cache lines of its own, so that writing it does not slow the readers of its neighbours.
#[derive(Default)]
#[repr(align(128))]
struct Apart<T>(T);

impl Team {
    pub fn new(threads: usize) -> Self {
        // One thread posts nothing, and a tiny search should not pay for an allocation.
        let lists = (0..if threads > 1 { threads } else { 0 }).map(|_| Apart::default()).collect();
        Self { lists, idle: Apart::default() }
    }

    fn posted(&self, seat: usize) -> MutexGuard<'_, Vec<Arc<Split>>> {
        self.lists[seat].0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The largest job on offer; with `under`, only one that helps to finish that node.
    fn find_work(&self, under: Option<&Split>) -> Option<Arc<Split>> {
        let helps = |split: &Split| {
            under.is_none_or(|top| split.lineage().any(|above| std::ptr::eq(above, top)))
        };
        let offers = self.lists.iter().filter_map(|posted| {
            posted.0.try_lock().ok()?.iter().find(|split| split.has_work() && helps(split)).cloned()
        });
        offers.max_by_key(|split| split.draft.depth)
    }
}

impl<K: Kernel> Worker<'_, K> {
    #[inline(always)]
    pub fn has_helpers(&self) -> bool {
        !self.shared.team.lists.is_empty()
    }

    #[inline(always)]
    pub fn is_worth_splitting(&self, node: &Node, draft: Draft, moves_left: usize) -> bool {
        self.has_helpers()
            && moves_left > 1
            && match draft.depth {
                depth if depth == node.empties => depth >= LEAST_EMPTIES,
                ..LEAST_DEPTH => false,
                LASTING_DEPTH.. => true,
                _ => self.shared.team.idle.0.load(Relaxed) > 0,
            }
    }

    /// Probes `children` with whichever threads are free to help: all in full, or else as
    /// `probe_ranked` does, starting at `ranked_from`.
    pub fn probe_together(
        &mut self,
        node: &Node,
        children: &[Child],
        ranked_from: Option<usize>,
        pivot: Score,
        draft: Draft,
    ) -> Result<(Score, Square), Halt> {
        let first = ranked_from.unwrap_or(0);
        let split = Arc::new(Split {
            parent: self.split.clone(),
            node: *node,
            pivot,
            draft,
            children: children.to_vec(),
            is_ranked: ranked_from.is_some(),
            taken: AtomicUsize::new(first),
            finished: AtomicUsize::new(first),
            best: AtomicI32::new(-MAX_SCORE << 6 | first as i32),
        });
        self.shared.team.posted(self.seat).push(split.clone());
        while self.take_move(&split) {}
        self.shared.team.posted(self.seat).pop();

        let is_settled = || split.is_cut() || split.finished.load(Acquire) == children.len();
        self.help_until(Some(&split), is_settled)?;
        let best = split.best.load(Relaxed);
        Ok((best >> 6, children[best as usize % 64].square))
    }

    /// Lets all threads probe moves that the caller is about to probe one by one. It then finds their
    /// answers in the table, up to the first move that beats `pivot`.
    pub fn probe_ahead(
        &mut self,
        node: &Node,
        children: &[Child],
        pivot: Score,
        draft: Draft,
    ) -> Result<(), Halt> {
        if self.is_worth_splitting(node, draft, children.len()) {
            self.probe_together(node, children, None, pivot, draft)?;
        }
        Ok(())
    }

    /// The whole life of a helper thread.
    pub fn serve(&mut self) {
        let Halt = self.help_until(None, || false).expect_err("only a halt ends it");
        self.report_nodes();
    }

    fn help_until(
        &mut self,
        under: Option<&Split>,
        is_done: impl Fn() -> bool,
    ) -> Result<(), Halt> {
        while !is_done() {
            let idle = &self.shared.team.idle.0;
            idle.fetch_add(1, Relaxed);
            let work = self.wait_for_work(under, &is_done);
            idle.fetch_sub(1, Relaxed);
            if let Some(split) = work? {
                self.take_move(&split);
            }
        }
        Ok(())
    }

    fn wait_for_work(
        &self,
        under: Option<&Split>,
        is_done: impl Fn() -> bool,
    ) -> Result<Option<Arc<Split>>, Halt> {
        let mut looks = 0;
        while !is_done() {
            if self.is_halted() {
                return Err(Halt);
            }
            if let Some(split) = self.shared.team.find_work(under) {
                return Ok(Some(split));
            }
            if looks < EAGER_LOOKS {
                looks += 1;
                thread::yield_now();
            } else {
                self.shared.budget.check();
                thread::sleep(Duration::from_micros(100));
            }
        }
        Ok(None)
    }

    /// Searches one more move of `split`, and tells whether it is worth asking for another.
    fn take_move(&mut self, split: &Arc<Split>) -> bool {
        let index = split.taken.fetch_add(1, Relaxed);
        let Some(&child) = split.children.get(index) else { return false };
        let rank = if split.is_ranked { index } else { 0 };
        let outer = self.split.replace(split.clone());
        let outcome = self.kernel.enter(
            #[inline(always)]
            || self.probe_ranked(&split.node, child, rank, split.pivot, split.draft),
        );
        self.split = outer;
        // A halted move stays unfinished: whatever halted it ends the owner's wait too.
        let Ok(score) = outcome else { return false };
        split.best.fetch_max(score << 6 | index as i32, Relaxed);
        split.finished.fetch_add(1, AcqRel);
        !split.is_cut()
    }
}
