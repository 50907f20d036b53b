//! The transposition table of a search over a user's evaluation, whose values need a whole word.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::board::{Board, Color};
use crate::memory::Lines;
use crate::square::Square;

/// The low bits of an entry's first word hold its move, bounds and depth, and the rest its check.
const FIELDS: u64 = 0xffff;

#[derive(Clone, Copy)]
pub struct Entry {
    pub value: f64,
    pub depth: u8,
    pub is_lower_bound: bool,
    pub is_upper_bound: bool,
    pub best: Option<Square>,
}

pub struct Table {
    lines: Lines,
    /// How many entries are in use.
    size: usize,
    /// It changes every check, which empties the table at no cost.
    salt: u64,
}

#[derive(Clone, Copy)]
pub struct Slot<'a> {
    words: &'a [AtomicU64; 2],
    pub check: u64,
}

impl Table {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self { lines: Lines::new(bytes)?, size: 1, salt: 0 })
    }

    pub fn clear(&mut self) {
        self.salt = self.salt.wrapping_add(0x9e37_79b9_7f4a_7c15);
    }

    /// A shallow search keeps to the table's first part, which stays in the cache.
    pub fn size_for(&mut self, depth: u8) {
        self.size = (self.lines.as_slice().len() * 4).min(64 << depth.min(40));
    }

    #[inline(always)]
    pub fn slot(&self, board: Board) -> Slot<'_> {
        let (spread, check) = board.position().hashes();
        let index = ((u128::from(spread) * self.size as u128) >> 64) as usize;
        // A function of a board may tell the colours apart.
        let turn = u64::from(board.turn() == Color::White) << 63;
        Slot {
            words: &self.lines.as_slice()[index / 4][index % 4],
            check: (check ^ self.salt ^ turn) & !FIELDS,
        }
    }
}

impl Slot<'_> {
    #[inline(always)]
    pub fn load(self) -> Option<Entry> {
        let value = self.words[1].load(Relaxed);
        let word = self.words[0].load(Relaxed) ^ scrambled(value);
        (word & !FIELDS == self.check).then(|| Entry {
            value: f64::from_bits(value),
            depth: (word >> 9) as u8 & 127,
            is_lower_bound: word >> 8 & 1 == 1,
            is_upper_bound: word >> 7 & 1 == 1,
            best: Square::new(word as u8 & 127),
        })
    }

    #[inline(always)]
    pub fn store(self, entry: Entry) {
        let best = entry.best.map_or(64, |square| square.index() as u64);
        let bounds = u64::from(entry.is_lower_bound) << 8 | u64::from(entry.is_upper_bound) << 7;
        let (word, value) =
            (self.check | u64::from(entry.depth) << 9 | bounds | best, entry.value.to_bits());
        self.words[0].store(word ^ scrambled(value), Relaxed);
        self.words[1].store(value, Relaxed);
    }
}

/// If two threads each wrote one word of an entry, this spoils its check.
#[inline(always)]
fn scrambled(value: u64) -> u64 {
    (value ^ value >> 32).wrapping_mul(0xd6e8_feb8_6659_fd93)
}
