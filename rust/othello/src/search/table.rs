//! The transposition table that all threads share.
//!
//! An entry is two atomic words: its data, and its data XOR a 64-bit check. Two writers can mix their
//! words, but then the check fails, so no lock is needed. The check is independent of the hash that
//! picks the line: a false match has a chance of 2⁻⁶² a look-up.

use std::io;

use super::atomic::{AtomicU64, Ordering::Relaxed};
use super::draft::{Confidence, Draft};
use crate::eval::{MAX_SCORE, Score};
use crate::memory::{Line, Lines, prefetch};
use crate::position::Position;
use crate::square::Square;

const LAST_GENERATION: u32 = (1 << 22) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub lower: Score,
    pub upper: Score,
    pub best: Option<Square>,
    pub draft: Draft,
}

impl Entry {
    /// What a search of the window from `alpha` to `beta` learned by returning `score`.
    #[inline(always)]
    pub fn new(score: Score, (alpha, beta): (Score, Score), best: Square, draft: Draft) -> Self {
        Self {
            lower: if score > alpha { score } else { -MAX_SCORE },
            upper: if score < beta { score } else { MAX_SCORE },
            best: (score > alpha).then_some(best),
            draft,
        }
    }

    /// No estimate reaches a wipe-out, so one is a proof at any draft.
    #[inline(always)]
    fn is_wipe_out(self) -> bool {
        self.lower == MAX_SCORE || self.upper == -MAX_SCORE
    }

    /// The answer to a null-window search, if this entry holds it.
    #[inline(always)]
    pub fn answer(self, pivot: Score, draft: Draft) -> Option<Score> {
        match self.draft.covers(draft) || self.is_wipe_out() {
            true if self.lower > pivot => Some(self.lower),
            true if self.upper < pivot => Some(self.upper),
            _ => None,
        }
    }

    #[inline(always)]
    fn updated_by(self, new: Self) -> Self {
        let (lower, upper) = (self.lower.max(new.lower), self.upper.min(new.upper));
        let best = new.best.or(self.best);
        if new.is_wipe_out() {
            Self { best, ..new }
        } else if self.is_wipe_out() {
            self
        } else if self.draft == new.draft && lower <= upper {
            Self { lower, upper, best, draft: new.draft }
        } else if self.draft != new.draft && self.draft.covers(new.draft) {
            Self { best: self.best.or(new.best), ..self }
        } else {
            Self { best, ..new }
        }
    }

    /// The generation and the depth come first, so that the least word is the one to replace.
    #[inline(always)]
    fn pack(self, generation: u32) -> u64 {
        u64::from(generation) << 42
            | u64::from(self.draft.depth) << 35
            | u64::from(self.draft.confidence.0) << 33
            | self.best.map_or(64, |square| square.index() as u64) << 26
            | ((self.lower + MAX_SCORE) as u64) << 13
            | (self.upper + MAX_SCORE) as u64
    }

    #[inline(always)]
    fn unpack(data: u64) -> Self {
        let field = |shift: u32, bits: u32| data >> shift & ((1 << bits) - 1);
        Self {
            draft: Draft { depth: field(35, 7) as u8, confidence: Confidence(field(33, 2) as u8) },
            best: Square::new(field(26, 7) as u8),
            lower: field(13, 13) as Score - MAX_SCORE,
            upper: field(0, 13) as Score - MAX_SCORE,
        }
    }
}

pub struct Table {
    lines: Lines,
    generation: u32,
    /// Smaller data words were written before the last `clear`, and count as empty.
    least_live: u64,
    /// How many of the first lines are known to be mapped.
    touched: usize,
}

impl Table {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self { lines: Lines::new(bytes)?, generation: 1, least_live: 1 << 42, touched: 0 })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(self.lines.as_slice())
    }

    /// Writes to every page, so that the system maps it now and not during a search. It changes nothing.
    pub fn touch_pages(&mut self, should_stop: impl Fn() -> bool) {
        const PAGE: usize = 4096 / size_of::<Line>();
        let parts = self.lines.as_slice()[self.touched..].chunks(512 * PAGE);
        for part in parts.take_while(|_| !should_stop()) {
            for line in part.iter().step_by(PAGE) {
                let _ = line[0][0].compare_exchange(0, 0, Relaxed, Relaxed);
            }
            self.touched += part.len();
        }
    }

    /// Forgets everything without touching the memory, so it is cheap enough for every game.
    pub fn clear(&mut self) {
        self.begin_search();
        self.least_live = u64::from(self.generation) << 42;
    }

    /// Makes all that is stored so far the first to be replaced.
    pub fn begin_search(&mut self) {
        if self.generation == LAST_GENERATION {
            for word in self.lines.as_slice().as_flattened().as_flattened() {
                word.store(0, Relaxed);
            }
            (self.generation, self.least_live) = (0, 1 << 42);
        }
        self.generation += 1;
    }

    /// Finds where `position` belongs, and starts to load that line.
    #[inline(always)]
    pub fn slot(&self, position: Position) -> Slot<'_> {
        let (spread, check) = position.hashes();
        let lines = self.lines.as_slice();
        let line = &lines[((u128::from(spread) * lines.len() as u128) >> 64) as usize];
        prefetch(line);
        Slot { table: self, line, check }
    }
}

/// The place of one position in the table.
#[derive(Clone, Copy)]
pub struct Slot<'a> {
    table: &'a Table,
    line: &'a Line,
    check: u64,
}

impl Slot<'_> {
    #[inline(always)]
    pub fn load(self) -> Option<Entry> {
        self.line.iter().find_map(|words| self.entry_in(words))
    }

    #[inline(always)]
    pub fn store(self, mut entry: Entry) {
        let (mut target, mut least) = (&self.line[0], u64::MAX);
        for words in self.line {
            if let Some(old) = self.entry_in(words) {
                (target, entry) = (words, old.updated_by(entry));
                break;
            }
            let worth = words[0].load(Relaxed).saturating_sub(self.table.least_live) >> 33;
            if worth < least {
                (target, least) = (words, worth);
            }
        }
        let data = entry.pack(self.table.generation);
        target[0].store(data, Relaxed);
        target[1].store(data ^ self.check, Relaxed);
    }

    #[inline(always)]
    fn entry_in(self, words: &[AtomicU64; 2]) -> Option<Entry> {
        let data = words[0].load(Relaxed);
        let matches = data ^ words[1].load(Relaxed) == self.check && data >= self.table.least_live;
        matches.then(|| Entry::unpack(data))
    }
}
