//! The bot that plays for the most expected money, one turn deep.

use std::collections::HashMap;

use super::Best;
use crate::edition::Bonus;
use crate::game::{Action, Prompt, Returns, State};
use crate::odds::Kernel;
use crate::race::Race;

/// Behind each estimate. All use the same dice, so small changes to a race still compare well.
const RACES: u64 = 512;
/// The choices that it looks through: enough for a concession, an ability, a bonus and its target.
const DEPTH: u32 = 4;

pub fn choose(state: &State, seed: u64) -> Option<Action> {
    let kernel = Kernel::chosen_or_fastest();
    let mut greedy = Greedy { seat: state.player(), seed, kernel, known: HashMap::new() };
    greedy.best(state, DEPTH, false).action
}

struct Greedy {
    seat: usize,
    seed: u64,
    kernel: Kernel,
    known: HashMap<Race, Returns>,
}

impl Greedy {
    fn best(&mut self, state: &State, depth: u32, had_bonus: bool) -> Best {
        let had_bonus = had_bonus || state.prompt() == Prompt::Bonus;
        let mut best = Best::NONE;
        state.for_each_action(|action| {
            let mut next = *state;
            next.apply_unchecked(action);
            best.consider(action, self.value(&next, depth - 1, had_bonus));
        });
        best
    }

    fn value(&mut self, state: &State, depth: u32, had_bonus: bool) -> f64 {
        let at_bonus = state.prompt() == Prompt::Bonus;
        let goes_on = state.needs_action() && state.prompt() != Prompt::Turn;
        if !goes_on || state.player() != self.seat {
            self.money(state)
        } else if depth > 0 && !(at_bonus && had_bonus) {
            self.best(state, depth, had_bonus).value
        } else {
            // Pairs of bonuses are too many to try, so count those beyond the first as cash.
            let bonuses = i32::from(state.bonuses_due()) + i32::from(at_bonus);
            self.money(state) + f64::from(bonuses * state.dollars(Bonus::Cash))
        }
    }

    fn money(&mut self, state: &State) -> f64 {
        let returns = self.known.entry(*state.race()).or_insert_with(|| {
            Returns::new(&self.kernel.run(state.race(), RACES, self.seed), &state.rules().money)
        });
        state.expected_score(self.seat, returns).total
    }
}
