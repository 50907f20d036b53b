//! The kernel for any processor: one race at a time, with one look-up and one addition a roll.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Tally;
use super::streams::{COLUMNS, RACES_A_COLUMN, batch_sizes, seeders};
use crate::dice::Roll;
use crate::horse::Horse;
use crate::race::Race;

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
    let mut tally = Tally::default();
    for column in 0..COLUMNS {
        let mut seeder = generator(seeders.map(|words| words[column]));
        for size in batch_sizes(races, column) {
            let column_dice = generator(std::array::from_fn(|_| seeder.next_u64()));
            for lane in 0..size.min(RACES_A_COLUMN) {
                let (mut race, mut dice) = (*start, column_dice.clone());
                while !race.is_over() {
                    let finishing_byte = loop {
                        let byte = (dice.next_u64() >> (8 * lane)) as u8;
                        if !race.try_all_at_once(packed_steps[usize::from(byte)]) {
                            break byte;
                        }
                    };
                    race.roll(roll_of(finishing_byte));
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
