//! The kernel for any processor: one race at a time, with one look-up and one addition a roll.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Tally;
use super::streams::{COLUMNS, RACES_A_COLUMN, batch_sizes, seeders};
use crate::dice::Roll;
use crate::horse::Horse;
use crate::race::Race;

const WORDS_AT_ONCE: usize = 40;

pub fn run(start: &Race, races: u64, seed: u64) -> Tally {
    let slots = start.track().die.slots();
    let roll_of = |byte: u8| Roll {
        horse: Horse::from_bits(byte >> 4),
        steps: slots[usize::from(byte & 0x0f | (byte & 0x80) >> 3)],
    };
    let packed_steps: [u64; 256] = std::array::from_fn(|byte| match roll_of(byte as u8) {
        Roll { steps: 0, .. } => 0,
        roll => start.packed_steps(roll),
    });
    let seeders = seeders(seed);
    let (mut tally, mut words) = (Tally::default(), Vec::new());
    for column in 0..COLUMNS {
        let mut seeder = generator(seeders.map(|words| words[column]));
        for size in batch_sizes(races, column) {
            // The races of a column share each word of its dice, so that is drawn only once.
            let mut dice = generator(std::array::from_fn(|_| seeder.next_u64()));
            words.clear();
            for lane in 0..size.min(RACES_A_COLUMN) {
                let (mut race, mut made) = (*start, 0);
                while !race.is_over() {
                    if made == words.len() {
                        words.extend([(); WORDS_AT_ONCE].map(|()| dice.next_u64().to_le_bytes()));
                    }
                    let rolls =
                        words[made..].iter().map(|word| packed_steps[usize::from(word[lane])]);
                    made += race.run_until_a_finish(rolls);
                    if let Some(word) = words.get(made) {
                        race.roll(roll_of(word[lane]));
                        made += 1;
                    }
                }
                tally.record(&race);
            }
        }
    }
    tally
}

fn generator(state: [u64; 4]) -> Xoshiro256PlusPlus {
    let mut seed = [0; 32];
    seed.copy_from_slice(state.map(u64::to_le_bytes).as_flattened());
    Xoshiro256PlusPlus::from_seed(seed)
}
