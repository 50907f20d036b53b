//! How the horses will end, once the players have pushed them and marked their bars.

use super::features::{CONTEXT_INPUTS, Features};
use super::network::{Inputs, Network, OUTPUTS};
use crate::horse::{HORSES, Horse, PLACES, per_horse};
use crate::race::Race;

/// The places, then unplaced past the No Bet line, then neither.
pub const OUTCOMES: usize = PLACES + 2;
/// For each horse, the chance of each outcome.
pub type Ends = [[f32; OUTCOMES]; HORSES];

pub(super) const HORSE_INPUTS: usize = CONTEXT_INPUTS + OUTCOMES;
/// The players can bring about what none of the kernel's races showed.
const LEAST_CHANCE: f32 = 0.003;
const BALANCING_ROUNDS: usize = 12;

impl Features<'_> {
    /// Whether the horse's outcome is still open.
    pub fn is_open(&self, horse: Horse) -> bool {
        let race = self.state.race();
        race.running().contains(horse) && !self.state.is_over()
    }

    /// Each horse's inputs: its column of every seat's.
    #[inline(always)]
    pub fn of_horses(&self, seats: &[Inputs]) -> [Inputs; HORSES] {
        per_horse(|horse| {
            let mut inputs = Inputs::EMPTY;
            for (seat, own) in seats.iter().enumerate() {
                for (row, own) in inputs.items.iter_mut().zip(&own.items) {
                    row[seat] = own[horse];
                }
            }
            self.push_context(None, &mut inputs);
            for (index, chance) in self.bare_ends(horse).into_iter().enumerate() {
                inputs.push(CONTEXT_INPUTS + index, chance);
            }
            inputs
        })
    }

    /// The bare odds, each multiplied by the exponential of the network's output for it.
    pub fn ends_of(&self, horse: Horse, outputs: &[f32; OUTPUTS]) -> [f32; OUTCOMES] {
        let mut chances = self.bare_ends(horse);
        if self.is_open(horse) {
            let open = self.state.race().podium().len()..OUTCOMES;
            // Only differences count. Under a fixed limit, training would push an output past it for ever.
            let largest = outputs[open.clone()].iter().copied().fold(f32::MIN, f32::max);
            for outcome in open {
                let factor = libm::expf((outputs[outcome] - largest).max(-30.0));
                chances[outcome] = (chances[outcome] + LEAST_CHANCE) * factor;
            }
        }
        normalised(chances)
    }

    #[inline(always)]
    pub(super) fn ends(&self, network: &Network) -> Ends {
        let seats: Vec<_> = (0..self.state.sheets().len()).map(|seat| self.of_seat(seat)).collect();
        let mut ends = [[0.0; OUTCOMES]; HORSES];
        for (horse, inputs) in Horse::all().zip(&self.of_horses(&seats)) {
            ends[horse] = self.ends_of(horse, &network.run(inputs).outputs);
        }
        balanced(ends, self.state.race())
    }

    fn bare_ends(&self, horse: Horse) -> [f32; OUTCOMES] {
        let tally = &self.view.tally;
        let ([first, second, third], refunds) = (tally.places[horse], tally.refunds[horse]);
        let rest = tally.races - first - second - third - refunds;
        [first, second, third, refunds, rest].map(|count| count as f32 / tally.races as f32)
    }
}

fn normalised(chances: [f32; OUTCOMES]) -> [f32; OUTCOMES] {
    let sum: f32 = chances.iter().sum();
    chances.map(|chance| chance / sum)
}

/// Scales rows and columns in turn, until each place also goes to exactly one horse.
fn balanced(mut ends: Ends, race: &Race) -> Ends {
    for _ in 0..BALANCING_ROUNDS {
        ends = ends.map(normalised);
        for place in race.podium().len()..PLACES {
            let sum: f32 = ends.iter().map(|chances| chances[place]).sum();
            ends.iter_mut().for_each(|chances| chances[place] /= sum);
        }
    }
    ends
}
