//! The race as anyone would first write it: the yardstick for the kernels' speed and answers.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Tally;
use crate::horse::{Horse, PLACES, per_horse};
use crate::race::Race;

/// Runs races in a loop over an array of horses. It has its own dice, and shares no rule with
/// [`Race::roll`] or the kernels.
pub fn plain_loop(race: &Race, races: u64, seed: u64) -> Tally {
    let track = race.track();
    let bars = per_horse(|horse| Vec::from(race.bar(horse)));
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut tally = Tally { races, ..Tally::default() };
    let mut podium = Vec::new();
    for _ in 0..races {
        let mut positions = race.positions();
        podium.clear();
        podium.extend(race.podium());
        while podium.len() < PLACES {
            let roll = track.die.roll(dice.next_u64());
            let mut advance = |horse: Horse, steps: u8| {
                if positions[horse] < track.finish {
                    positions[horse] += steps;
                    if positions[horse] >= track.finish {
                        podium.push(horse);
                    }
                }
            };
            advance(roll.horse, roll.steps);
            for &horse in &bars[roll.horse] {
                advance(horse, 1);
            }
        }
        for (place, &horse) in podium[..PLACES].iter().enumerate() {
            tally.places[horse][place] += 1;
            positions[horse] = 0;
        }
        for horse in Horse::all() {
            let stopped_at = positions[horse].min(track.finish - 1);
            tally.refunds[horse] += u64::from(stopped_at >= track.no_bet);
        }
    }
    tally
}
