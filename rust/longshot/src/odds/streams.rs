//! Fixes which dice each race gets, so that every kernel gives the same counts for a seed.
//!
//! Races run in batches of 64. A batch has eight *columns*, each a xoshiro256++ generator whose
//! every output holds one byte for each of eight races. A column takes its state for the next
//! batch from its own *seeder*, so it does not matter how long a kernel lets it run.
//!
//! Bits 4 to 6 of a byte pick the horse. The other five pick a slot of the movement die.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

pub const COLUMNS: usize = 8;
pub const RACES_A_COLUMN: usize = 8;
pub const RACES_A_BATCH: u64 = (COLUMNS * RACES_A_COLUMN) as u64;

/// The four state words of each column's seeder, word by word.
pub fn seeders(seed: u64) -> [[u64; COLUMNS]; 4] {
    let mut words = SplitMix64::seed_from_u64(seed);
    std::array::from_fn(|_| std::array::from_fn(|_| words.next_u64()))
}

/// For each batch, how many races count from `first_column` on. It may be more than a kernel's width.
pub fn batch_sizes(races: u64, first_column: usize) -> impl Iterator<Item = usize> {
    let first_race = (first_column * RACES_A_COLUMN) as u64;
    let firsts = (first_race..races).step_by(RACES_A_BATCH as usize);
    firsts.map(move |first| (races - first).min(RACES_A_BATCH) as usize)
}
