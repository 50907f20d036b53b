//! Plays a game out by rules of thumb, within a budget.

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::heuristic::{Heuristic, Outlook};
use crate::dice::derive_seed;
use crate::game::{Action, Prompt, State};
use crate::odds::Kernel;

/// Behind the outlook for the real decision, and for each round of a playout.
const ROOT_RACES: u64 = 2048;
const PLAYOUT_RACES: u64 = 256;

/// A search ends at the first limit that it reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub playouts: Option<u64>,
    pub time: Option<Duration>,
}

impl Limit {
    /// The share of the budget that is gone; all of it, if there is no limit.
    pub(super) fn spent(self, played: u64, began: Instant) -> f64 {
        let by_count = self.playouts.map(|limit| played as f64 / limit as f64);
        let by_time = self.time.map(|limit| began.elapsed().div_duration_f64(limit));
        by_count.into_iter().chain(by_time).reduce(f64::max).unwrap_or(1.0)
    }
}

/// How a playout ended for the player who is deciding.
pub struct Outcome {
    /// The share of the win.
    pub win: f64,
    /// Dollars ahead of the best rival.
    pub margin: f64,
}

/// The playouts of one decision.
pub struct Playouts<'a> {
    state: &'a State,
    outlook: Outlook,
    kernel: Kernel,
    seed: u64,
    limit: Limit,
    began: Instant,
    played: u64,
}

impl<'a> Playouts<'a> {
    pub fn new(state: &'a State, limit: Limit, seed: u64) -> Self {
        let (began, kernel) = (Instant::now(), Kernel::chosen_or_fastest());
        let outlook = Outlook::new(state, kernel, ROOT_RACES, seed);
        Self { state, outlook, kernel, seed, limit, began, played: 0 }
    }

    /// The legal actions with what the rules of thumb say they are worth, best first.
    pub fn rated_actions(&self) -> Vec<(Action, f64)> {
        let heuristic = Heuristic::new(self.state, &self.outlook);
        let mut rated = Vec::new();
        self.state.for_each_action(|action| rated.push((action, heuristic.rate(action))));
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        rated
    }

    pub fn spent(&self) -> f64 {
        self.limit.spent(self.played, self.began)
    }

    /// Playouts with the same `number` meet the same dice, so luck cancels out of their differences.
    pub fn play(&mut self, first: Action, number: u64) -> Outcome {
        self.played += 1;
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(derive_seed(self.seed, number));
        let mut state = *self.state;
        state.apply_unchecked(first);
        finish_round(&mut state, &self.outlook);
        while state.prompt() == Prompt::Roll {
            state.roll_unchecked(state.race().track().die.roll(dice.next_u64()));
            let outlook = Outlook::new(&state, self.kernel, PLAYOUT_RACES, dice.next_u64());
            finish_round(&mut state, &outlook);
        }
        outcome(&state, self.state.player())
    }
}

fn finish_round(state: &mut State, outlook: &Outlook) {
    while state.needs_action()
        && let Some(action) = Heuristic::new(state, outlook).pick()
    {
        state.apply_unchecked(action);
    }
}

fn outcome(end: &State, seat: usize) -> Outcome {
    let totals = end.totals();
    let winners = end.leaders(&totals);
    let rivals = (0..end.sheets().len()).filter(|&rival| rival != seat);
    let best_rival = rivals.map(|rival| totals[rival]).max().unwrap_or_default();
    Outcome {
        win: f64::from(winners.contains(seat)) / f64::from(winners.count()),
        margin: (totals[seat] - best_rival).into(),
    }
}
