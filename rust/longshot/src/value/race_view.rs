//! What the networks see of a race, whoever is looking. One view serves every table with that race.

use crate::bots::Outlook;
use crate::dice::Roll;
use crate::game::State;
use crate::horse::{HORSES, Horse, Horses, per_horse};
use crate::odds::Tally;

/// One number for each horse.
pub(super) type PerHorse = [f32; HORSES];

pub(super) const RACE_INPUTS: usize = 15;
/// A longer race looks like one of this many rounds, the longest that training has shown.
const MOST_ROUNDS: f32 = 45.0;

pub struct RaceView {
    pub(crate) outlook: Outlook,
    pub(super) tally: Tally,
    /// About how many rounds are left.
    pub(super) rounds: f32,
    /// The chance that the next roll ends the race.
    pub(super) ends_next: f32,
    pub(super) inputs: [PerHorse; RACE_INPUTS],
    /// What $1 returns, and what an owner wins.
    pub(super) bet: PerHorse,
    pub(super) purse: PerHorse,
    /// The variance of whether each horse places, and of whether it wins.
    pub(super) doubts: [PerHorse; 2],
}

impl RaceView {
    pub fn new(state: &State, tally: Tally) -> Self {
        let (outlook, race) = (Outlook::of(state, &tally), state.race());
        let (track, returns) = (race.track(), &outlook.returns);
        let [wins, placed, bet, purse] = [returns.wins, returns.placed, returns.bet, returns.purse]
            .map(|values| values.map(|value| value as f32));
        let doubts = [placed, wins].map(|chances| chances.map(|chance| chance * (1.0 - chance)));
        let rounds = (outlook.rounds as f32).min(MOST_ROUNDS);
        let faces = track.die.faces();
        let die = faces.iter().map(|&face| f32::from(face)).sum::<f32>() / faces.len() as f32;
        let rolls_to = |space: u8| {
            race.positions().map(|at| (f32::from(space.saturating_sub(at)) / (7.0 * die)).min(2.0))
        };
        let marks = Horse::all().map(|card| race.bar(card).as_bytes()).sum::<u64>().to_le_bytes();
        let (mut finishes, mut crosses, mut ends_next) = ([0.0; HORSES], [0.0; HORSES], 0.0);
        let (share, running) = (1.0 / (HORSES * faces.len()) as f32, race.running());
        let stride = faces.iter().max().map_or(0, |steps| steps + 1);
        let near = |horse: Horse| race.positions()[horse] + stride >= track.no_bet;
        if !race.is_over() && running.iter().any(near) {
            for horse in Horse::all() {
                for &steps in faces {
                    let mut next = *race;
                    next.roll(Roll { horse, steps });
                    let crossed = next.past_line() & !race.past_line();
                    (running & !next.running()).iter().for_each(|each| finishes[each] += share);
                    crossed.iter().for_each(|each| crosses[each] += share);
                    ends_next += share * f32::from(next.is_over());
                }
            }
        }
        // The share of its way that each horse covers in the rounds that are left.
        let reach = per_horse(|horse| match track.finish - race.positions()[horse] {
            0 => 0.0,
            spaces => rounds * (die + f32::from(marks[horse])) / (8.0 * f32::from(spaces)),
        });
        let inputs = [
            [1.0; HORSES],
            wins,
            placed,
            doubts[0].map(|doubt| 4.0 * doubt),
            bet.map(|dollars| dollars / 4.0),
            purse.map(|dollars| dollars / 25.0),
            rolls_to(track.finish),
            rolls_to(track.no_bet),
            flags(race.running()),
            marks.map(|count| f32::from(count) / 4.0),
            state.rules().money.odds.map(|odds| odds[1] as f32 / 8.0),
            [rounds / 15.0; HORSES],
            reach.map(|share| share.min(2.0)),
            finishes.map(|chance| 3.0 * chance),
            crosses.map(|chance| 3.0 * chance),
        ];
        Self { outlook, tally, rounds, ends_next, inputs, bet, purse, doubts }
    }

    /// Each sheet's score to expect if nobody acts again.
    pub fn bare_score(&self, state: &State, seat: usize) -> f32 {
        state.expected_score(seat, &self.outlook.returns).total as f32
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn rounds(&self) -> f32 {
        self.rounds
    }
}

#[inline(always)]
pub(super) fn flags(horses: Horses) -> PerHorse {
    let bytes = horses.as_bytes().to_le_bytes();
    per_horse(|horse| f32::from(bytes[horse]))
}
