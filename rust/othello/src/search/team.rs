//! What the threads of a search use to share work. It has no lock, and allocates only when it is made.
//!
//! Each thread has a stack of split points. One word of a split point says which move is next and how
//! many threads are in it, and its owner does not use it again until they have left. So whoever has
//! taken a move may read the rest of it, and of all the split points above it.
//!
//! That word also orders the memory: each change of it releases and each reading acquires, so the
//! other fields can be relaxed. `open` and `idle` are sequentially consistent, so that of a thread that
//! posts and one that goes idle, at least one sees the other. `rust/interleavings` tests all but that.

use std::iter;

use crossbeam_utils::CachePadded;

use super::NESTING;
use super::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release, SeqCst};
use super::atomic::{AtomicI32, AtomicU8, AtomicU32, AtomicU64, AtomicUsize};
use super::draft::{Confidence, Draft};
use crate::eval::{MAX_SCORE, Score};
use crate::position::Position;
use crate::square::Square;

/// More threads at one node would mostly search moves that an earlier one is about to make pointless.
const MOST_THREADS: u8 = 3;

/// A split point's place in its team.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct SplitId(u32);

/// A null-window search whose moves are shared.
#[derive(Clone, Copy)]
pub struct Task {
    pub position: Position,
    pub pivot: Score,
    pub draft: Draft,
    /// Whether late moves may be searched less deeply, as their owner would search them.
    pub is_ranked: bool,
}

/// The word that threads compete for.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
struct Progress {
    /// Tells this use of the split point from the earlier ones.
    serial: u32,
    next: u8,
    count: u8,
    threads: u8,
    /// 1 once a move was given up unfinished.
    is_halted: u8,
}

pub struct SplitPoint {
    progress: AtomicU64,
    /// The best score so far times 64, plus the index of its move.
    best: AtomicI32,
    /// Itself, if it has none.
    parent: AtomicU32,
    discs: [AtomicU64; 2],
    pivot: AtomicI32,
    /// The depth, the confidence, and whether it is ranked.
    manner: [AtomicU8; 3],
    squares: [AtomicU8; 64],
}

impl SplitPoint {
    fn new() -> Self {
        Self {
            progress: AtomicU64::new(0),
            best: AtomicI32::new(0),
            parent: AtomicU32::new(0),
            discs: Default::default(),
            pivot: AtomicI32::new(0),
            manner: Default::default(),
            squares: std::array::from_fn(|_| AtomicU8::new(0)),
        }
    }

    pub fn task(&self) -> Task {
        let [own, other] = self.discs.each_ref().map(|discs| discs.load(Relaxed));
        let [depth, confidence, is_ranked] = self.manner.each_ref().map(|byte| byte.load(Relaxed));
        Task {
            position: Position { own, other },
            pivot: self.pivot.load(Relaxed),
            draft: Draft { depth, confidence: Confidence(confidence) },
            is_ranked: is_ranked == 1,
        }
    }

    pub fn square(&self, index: usize) -> Square {
        Square::first_of(1 << self.squares[index].load(Relaxed))
    }

    pub fn is_cut(&self) -> bool {
        self.best.load(Relaxed) >> 6 > self.pivot.load(Relaxed)
    }

    pub fn is_deserted(&self) -> bool {
        self.progress().threads == 0
    }

    /// The best score and its move, once it is deserted. Nothing if a move that matters was halted.
    pub fn outcome(&self) -> Option<(Score, Square)> {
        let (is_halted, best) = (self.progress().is_halted == 1, self.best.load(Relaxed));
        (self.is_cut() || !is_halted).then(|| (best >> 6, self.square(best as usize % 64)))
    }

    fn progress(&self) -> Progress {
        bytemuck::cast(self.progress.load(Acquire))
    }

    /// Applies `change` at one stroke, and returns what was there. It may refuse.
    fn update(&self, change: impl Fn(Progress) -> Option<Progress>) -> Option<Progress> {
        let on_word = |word| change(bytemuck::cast(word)).map(bytemuck::cast);
        self.progress.fetch_update(AcqRel, Acquire, on_word).ok().map(bytemuck::cast)
    }
}

struct Seat {
    /// A bit for each split point that may have moves left. Idle threads read no others.
    open: CachePadded<AtomicU64>,
    splits: [CachePadded<SplitPoint>; NESTING],
}

#[derive(Default)]
pub struct Team {
    seats: Vec<Seat>,
    idle: CachePadded<AtomicUsize>,
    /// Counts the splits made while a thread was idle, which then has only this to watch.
    offers: CachePadded<AtomicU64>,
    /// Counts the cuts that left a thread with pointless work. Until it changes, none need look.
    cuts: CachePadded<AtomicU64>,
}

impl Team {
    pub fn new(threads: usize) -> Self {
        let seat = |_| Seat {
            open: CachePadded::default(),
            splits: std::array::from_fn(|_| SplitPoint::new().into()),
        };
        // One thread shares nothing, and a tiny search should not pay for an allocation.
        Self {
            seats: (0..if threads > 1 { threads } else { 0 }).map(seat).collect(),
            ..Self::default()
        }
    }

    #[inline(always)]
    pub fn has_helpers(&self) -> bool {
        !self.seats.is_empty()
    }

    #[inline(always)]
    pub fn has_many_helpers(&self) -> bool {
        self.seats.len() > 2
    }

    #[inline(always)]
    pub fn has_idle(&self) -> bool {
        self.idle.load(SeqCst) > 0
    }

    #[inline(always)]
    pub fn cuts(&self) -> u64 {
        self.cuts.load(Acquire)
    }

    pub fn offers(&self) -> u64 {
        self.offers.load(Acquire)
    }

    /// Counts the caller as idle during `wait`.
    pub fn while_idle<R>(&self, wait: impl FnOnce() -> R) -> R {
        self.idle.fetch_add(1, SeqCst);
        let result = wait();
        self.idle.fetch_sub(1, Relaxed);
        result
    }

    pub fn split(&self, SplitId(id): SplitId) -> &SplitPoint {
        &self.seats[id as usize / NESTING].splits[id as usize % NESTING]
    }

    /// Offers `squares`, from index `first` on, at split point number `level` of `seat`.
    pub fn post(
        &self,
        (seat, level): (usize, usize),
        parent: Option<SplitId>,
        task: Task,
        squares: impl ExactSizeIterator<Item = Square>,
        first: usize,
    ) -> SplitId {
        let (id, split) =
            (SplitId((seat * NESTING + level) as u32), &self.seats[seat].splits[level]);
        let (next, count) = (first as u8, squares.len() as u8);
        split.parent.store(parent.unwrap_or(id).0, Relaxed);
        split.discs[0].store(task.position.own, Relaxed);
        split.discs[1].store(task.position.other, Relaxed);
        split.pivot.store(task.pivot, Relaxed);
        split.best.store(-MAX_SCORE << 6 | first as i32, Relaxed);
        let manner = [task.draft.depth, task.draft.confidence.0, task.is_ranked.into()];
        iter::zip(&split.manner, manner).for_each(|(byte, value)| byte.store(value, Relaxed));
        iter::zip(&split.squares, squares)
            .for_each(|(byte, at)| byte.store(at.index() as u8, Relaxed));
        let serial = split.progress().serial.wrapping_add(1);
        let progress = Progress { serial, next, count, threads: 0, is_halted: 0 };
        split.progress.store(bytemuck::cast(progress), Release);
        self.seats[seat].open.fetch_or(1 << level, SeqCst);
        if self.has_idle() {
            self.offers.fetch_add(1, Release);
        }
        id
    }

    /// The index of the owner's next move. The caller must [`Self::leave`] after it.
    pub fn take_own(&self, id: SplitId) -> Option<usize> {
        self.take(id, |_| true)
    }

    /// A move from the largest search on offer; with `under`, only one that helps to finish that.
    pub fn steal(&self, under: Option<SplitId>) -> Option<(SplitId, usize)> {
        loop {
            let offers = (0..self.seats.len()).filter_map(|seat| self.offer(seat, under));
            let (id, serial) =
                offers.max_by_key(|&(id, _)| self.split(id).manner[0].load(Relaxed))?;
            // While the serial is the same, so is all that the choice was based on.
            if let Some(index) =
                self.take(id, |now| now.serial == serial && now.threads < MOST_THREADS)
            {
                return Some((id, index));
            }
        }
    }

    /// Ends a move with its score, or with none if it was halted.
    pub fn leave(&self, id: SplitId, index: usize, score: Option<Score>) {
        let split = self.split(id);
        if let Some(score) = score {
            split.best.fetch_max(score << 6 | index as i32, Relaxed);
        }
        let (is_cut, is_halted) = (split.is_cut(), score.is_none());
        let before = split.update(|now| {
            let next = if is_cut || is_halted { now.count } else { now.next };
            let is_halted = now.is_halted | u8::from(is_halted);
            Some(Progress { next, threads: now.threads - 1, is_halted, ..now })
        });
        if is_cut && !is_halted && before.is_some_and(|before| before.threads > 1) {
            self.cuts.fetch_add(1, Release);
        }
    }

    /// Whether this node, or one above it, is already refuted.
    pub fn is_abandoned(&self, id: SplitId) -> bool {
        self.lineage(id).any(|above| self.split(above).is_cut())
    }

    fn take(&self, id: SplitId, is_allowed: impl Fn(Progress) -> bool) -> Option<usize> {
        let taken = self.split(id).update(|now| {
            let is_free = now.next < now.count && is_allowed(now);
            is_free.then(|| Progress { next: now.next + 1, threads: now.threads + 1, ..now })
        });
        taken.map(|before| before.next.into())
    }

    /// Tells idle threads that the owner's split point has no move left.
    pub fn close(&self, SplitId(id): SplitId) {
        self.seats[id as usize / NESTING].open.fetch_and(!(1 << (id as usize % NESTING)), Relaxed);
    }

    /// The outermost split point of `seat` that could use another thread, and its serial.
    fn offer(&self, seat: usize, under: Option<SplitId>) -> Option<(SplitId, u32)> {
        let open = self.seats[seat].open.load(SeqCst);
        let levels = iter::successors(Some(open), |rest| Some(rest & rest.wrapping_sub(1)));
        levels.take_while(|&rest| rest != 0).find_map(|rest| {
            let id = SplitId((seat * NESTING) as u32 + rest.trailing_zeros());
            let now = self.split(id).progress();
            let is_wanted = now.next < now.count
                && now.threads < MOST_THREADS
                && under.is_none_or(|top| self.lineage(id).any(|above| above == top))
                && !self.is_abandoned(id);
            is_wanted.then_some((id, now.serial))
        })
    }

    /// The limit matters only to a reader that has taken no move, under whom the links may change.
    fn lineage(&self, id: SplitId) -> impl Iterator<Item = SplitId> {
        let parent = |&id: &SplitId| {
            Some(SplitId(self.split(id).parent.load(Relaxed))).filter(|&up| up != id)
        };
        iter::successors(Some(id), parent).take(NESTING)
    }
}
