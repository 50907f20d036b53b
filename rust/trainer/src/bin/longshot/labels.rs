//! Labels the tables of a line of play by temporal differences.

use std::sync::Arc;

use flipstakes_longshot::game::{Action, MAX_SEATS, State};
use flipstakes_longshot::odds::Tally;
use flipstakes_longshot::value::{Ends, Evaluator, Role, Skill, Weights};
use flipstakes_longshot::{HORSES, Horse, Roll, derive_seed};

/// The labels' races are not those that the players saw, so that a choice which lucky races
/// favoured does not look good for it.
pub const JUDGING_RACES: u64 = 1024;
/// At each roll, the share of a label that comes from the rest of the line: TD's lambda.
const MONEY_HINDSIGHT: f32 = 0.8;
const PLACES_HINDSIGHT: f32 = 0.85;

/// What each seat gains beyond its score to expect if nobody acts again.
type Gains = [f32; MAX_SEATS];

pub struct Sample {
    pub state: State,
    pub round: u64,
    pub tally: Tally,
    pub skills: Arc<[Skill]>,
    pub gains: Gains,
    /// Only for a forecaster.
    pub ends: Option<Ends>,
    /// The game's real result. Chances that learn from their own later selves shrink towards even.
    pub wins: Option<[f32; MAX_SEATS]>,
}

/// Tables at the same moment of lines that met the same dice. One may also stand alone.
pub type Twins = Vec<Sample>;

/// A table, and the step that was played from it.
pub struct Visit {
    pub state: State,
    /// How many rolls of the game came before.
    pub round: u64,
    roll: Option<Roll>,
}

/// Play from some table on, up to the end of a round.
pub struct Line {
    pub visits: Vec<Visit>,
    pub end: State,
    pub round: u64,
}

impl Line {
    pub fn new(state: State, round: u64) -> Self {
        Self { visits: Vec::new(), end: state, round }
    }

    /// `choose` gets the table and a seed. Lines with the same `seed` meet the same dice.
    pub fn play_to(
        &mut self,
        round: u64,
        seed: u64,
        mut choose: impl FnMut(&State, u64) -> Action,
    ) {
        while self.end.needs_action() || (self.end.needs_roll() && self.round < round) {
            let (state, bits) = (self.end, derive_seed(seed, self.round));
            let roll = state.needs_roll().then(|| state.race().track().die.roll(bits));
            self.visits.push(Visit { state, round: self.round, roll });
            if let Some(roll) = roll {
                self.end.roll_unchecked(roll);
                self.round += 1;
            } else {
                self.end.apply_unchecked(choose(&state, derive_seed(bits, 0)));
            }
        }
    }

    /// Only the tables between rounds learn from the rest of the line. Those within a round learn the
    /// network's own view of that round's end, which has no luck in it, and a forecaster skips them.
    /// If there is a `luck_judge`, the labels also lose the luck of which numbers the die offered.
    pub fn labelled(
        &self,
        weights: &Weights,
        skills: &Arc<[Skill]>,
        mut luck_judge: Option<&mut Evaluator<'_>>,
        seed: u64,
    ) -> Vec<Sample> {
        let forecasts = weights.role() == Role::Forecaster;
        let judge_of = |round| {
            Evaluator::new(weights, JUDGING_RACES, derive_seed(!seed, round)).with_skills(skills)
        };
        let (mut judge, mut next) = (judge_of(self.round), &self.end);
        let (mut near, mut ends) =
            (estimate(&mut judge, next), forecasts.then(|| judge.ends(next)));
        let (mut far, mut samples) = (near, Vec::with_capacity(self.visits.len()));
        for (at, &Visit { ref state, round, roll }) in self.visits.iter().enumerate().rev() {
            if forecasts && !state.needs_roll() {
                continue;
            }
            // The luck of a roll's moves averages zero, and would drown what the choices gain.
            let base = roll.map_or(*state, |roll| state.raced(roll));
            let (before, after) = (bare_scores(&mut judge, &base), bare_scores(&mut judge, next));
            let lucks = roll.zip(luck_judge.as_mut()).map(|(roll, judge)| luck(judge, state, roll));
            let luck = lucks.unwrap_or_default();
            for gains in [&mut near, &mut far] {
                (0..MAX_SEATS)
                    .for_each(|seat| gains[seat] += after[seat] - before[seat] - luck[seat]);
            }
            next = state;
            if state.needs_roll() {
                blend(&mut far, &near, MONEY_HINDSIGHT);
                judge = judge_of(round);
            }
            samples.push(Sample {
                state: *state,
                round,
                tally: *judge.view(state).tally(),
                skills: skills.clone(),
                gains: if state.needs_roll() { far } else { near },
                ends,
                wins: None,
            });
            if state.needs_roll() && at > 0 {
                near = estimate(&mut judge, state);
                if let Some(ends) = &mut ends {
                    let guesses = judge.ends(state);
                    blend(ends.as_flattened_mut(), guesses.as_flattened(), PLACES_HINDSIGHT);
                }
            }
        }
        samples
    }
}

/// Each sheet's share of the win.
pub fn result(end: &State) -> [f32; MAX_SEATS] {
    let winners = end.winners();
    std::array::from_fn(|seat| f32::from(winners.contains(seat)) / winners.count() as f32)
}

/// What this number on the horse die offers each seat, beyond the average number. It averages zero,
/// whatever the judge's faults.
fn luck(judge: &mut Evaluator<'_>, state: &State, roll: Roll) -> Gains {
    let mut luck = Gains::default();
    for horse in Horse::all() {
        let (other, mut next) = (Roll { horse, ..roll }, *state);
        next.roll_unchecked(other);
        let (money, bare) = (judge.value(&next).money, bare_scores(judge, &state.raced(other)));
        let share = f32::from(other == roll) - 1.0 / HORSES as f32;
        (0..MAX_SEATS).for_each(|seat| luck[seat] += share * (money[seat] - bare[seat]));
    }
    luck
}

fn bare_scores(judge: &mut Evaluator<'_>, state: &State) -> [f32; MAX_SEATS] {
    let (view, seats) = (judge.view(state), state.sheets().len());
    std::array::from_fn(|seat| if seat < seats { view.bare_score(state, seat) } else { 0.0 })
}

fn estimate(judge: &mut Evaluator<'_>, state: &State) -> Gains {
    let (value, bare) = (judge.value(state), bare_scores(judge, state));
    std::array::from_fn(|seat| value.money[seat] - bare[seat])
}

fn blend(later: &mut [f32], guesses: &[f32], hindsight: f32) {
    for (later, guess) in later.iter_mut().zip(guesses) {
        *later = hindsight * *later + (1.0 - hindsight) * guess;
    }
}
