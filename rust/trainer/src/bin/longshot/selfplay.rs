//! Plays a game by the network's own choices, and labels its tables by temporal differences.

use flipstakes_longshot::bots::{Bot, Breadth};
use flipstakes_longshot::game::{MAX_SEATS, State};
use flipstakes_longshot::odds::Tally;
use flipstakes_longshot::value::{Ends, Evaluator, Weights};
use flipstakes_longshot::{Edition, derive_seed};
use flipstakes_support::parallel;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::tables;

/// Behind each choice, and behind each label. The labels' races are others, so that a choice which
/// lucky races favoured does not look good for it.
const PLAYING_RACES: u64 = 256;
const JUDGING_RACES: u64 = 512;
/// How often a seat tries another action, so that the network learns what those lead to.
const EXPLORATION: f64 = 0.05;
/// It is drawn from one of these lists, since advice and reviews must judge poor actions too.
const EXPLORED: [Breadth; 3] =
    [Breadth::USUAL, Breadth::WIDE, Breadth { most: usize::MAX, dollars: f64::INFINITY }];
/// At each roll, the share of a label that comes from the rest of the game: TD's lambda.
const MONEY_HINDSIGHT: f32 = 0.75;
const PLACES_HINDSIGHT: f32 = 0.85;

/// What each seat gains beyond its score to expect if nobody acts again.
type Gains = [f32; MAX_SEATS];

pub struct Sample {
    pub state: State,
    pub tally: Tally,
    pub gains: Gains,
    /// Only for the tables between rounds, as playouts end on those.
    pub outcome: Option<Outcome>,
}

pub struct Outcome {
    pub ends: Ends,
    /// The game's real result. Chances that learn from their own later selves shrink towards even.
    pub wins: [f32; MAX_SEATS],
}

/// A table, and the step that was played from it.
struct Visit {
    state: State,
    /// The table from which the step's gains count. The luck of a roll's moves is left out: it
    /// averages zero, and would drown what the choices gain.
    base: State,
    /// Where the best action leads, if another was tried.
    best: Option<State>,
}

/// `weights` choose the actions, and `learner` gives the estimates in the labels.
pub fn play(weights: &Weights, learner: &Weights, mut state: State, seed: u64) -> Vec<Sample> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let mut player = Evaluator::new(weights, PLAYING_RACES, random.random());
    let mut visits = Vec::new();
    while !state.is_over() {
        let mut visit = Visit { state, base: state, best: None };
        if state.needs_roll() {
            let roll = state.race().track().die.roll(random.random());
            visit.base = state.raced(roll);
            state.roll_unchecked(roll);
            player = Evaluator::new(weights, PLAYING_RACES, random.random());
        } else {
            state.apply_unchecked(player.choose(&state).expect("it waits for an action"));
            if random.random_bool(EXPLORATION) {
                let breadth = EXPLORED[random.random_range(0..EXPLORED.len())];
                let others = player.short_list(&visit.state, breadth);
                let other = *others.choose(&mut random).expect("it waits for an action");
                visit.best = Some(std::mem::replace(&mut state, visit.state));
                state.apply_unchecked(other);
            }
        }
        visits.push(visit);
    }
    labelled(learner, &visits, &state, random.random())
}

/// Only the tables between rounds learn from the rest of the game. Those within a round learn the
/// network's own view of that round's end, which has no luck in it.
fn labelled(weights: &Weights, visits: &[Visit], end: &State, seed: u64) -> Vec<Sample> {
    let (mut judge, mut round) = (Evaluator::new(weights, JUDGING_RACES, seed), 0);
    let (mut near, mut ends) = (estimate(&mut judge, end), judge.ends(end));
    let wins = judge.value(end).wins;
    let (mut far, mut next, mut samples) = (near, end, Vec::with_capacity(visits.len()));
    for Visit { state, base, best } in visits.iter().rev() {
        if let Some(best) = best {
            (next, near) = (best, estimate(&mut judge, best));
            far = near;
        }
        let (before, after) = (bare_scores(&mut judge, base), bare_scores(&mut judge, next));
        for gains in [&mut near, &mut far] {
            (0..MAX_SEATS).for_each(|seat| gains[seat] += after[seat] - before[seat]);
        }
        next = state;
        if !state.needs_roll() {
            let tally = *judge.view(state).tally();
            samples.push(Sample { state: *state, tally, gains: near, outcome: None });
            continue;
        }
        blend(&mut far, &near, MONEY_HINDSIGHT);
        round += 1;
        judge = Evaluator::new(weights, JUDGING_RACES, derive_seed(seed, round));
        let tally = *judge.view(state).tally();
        samples.push(Sample {
            state: *state,
            tally,
            gains: far,
            outcome: Some(Outcome { ends, wins }),
        });
        near = estimate(&mut judge, state);
        blend(ends.as_flattened_mut(), judge.ends(state).as_flattened(), PLACES_HINDSIGHT);
    }
    samples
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

/// The share of two-seat games that the network wins with no search. Each call plays the same deals.
pub fn share_against_steady(weights: &Weights, games: usize, threads: usize) -> f64 {
    let play = |game: usize| {
        let (seat, seed) = (game % 2, game as u64 / 2);
        let mut state = tables::start(&Edition::default(), 2, seed);
        let (mut dice, mut step) = (Xoshiro256PlusPlus::seed_from_u64(!seed), 0);
        while !state.is_over() {
            step += 1;
            let action = match state.player() == seat && state.needs_action() {
                true => {
                    Evaluator::new(weights, JUDGING_RACES, derive_seed(seed, step)).choose(&state)
                }
                false => Bot::Steady.choose(&state, derive_seed(seed, step), &|| false),
            };
            match action {
                Some(action) => state.apply_unchecked(action),
                None => state.roll_unchecked(state.race().track().die.roll(dice.random())),
            }
        }
        f64::from(state.winners().contains(seat)) / f64::from(state.winners().count())
    };
    parallel::map(threads, games, play).iter().sum::<f64>() / games as f64
}
