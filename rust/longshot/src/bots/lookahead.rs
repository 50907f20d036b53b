//! Playouts that are cut off after a few rolls, where the network judges the table.

use std::ops::Range;
use std::time::Instant;

use super::{Breadth, Limit};
use crate::dice::{Roll, below, derive_seed};
use crate::game::{Action, State};
use crate::horse::{HORSES, Horse};
use crate::value::{Evaluator, Weights};

/// So many playouts in a row meet each number of the horse die once, at every roll.
pub const BLOCK: u64 = HORSES as u64;
/// The playouts that look one roll ahead. Four times as many look two ahead, and so on.
const SHORTEST: u64 = 6 * BLOCK;
/// Behind the network's view of a real table, and of each table in a playout.
const ROOT_RACES: u64 = 4096;
const PLAYOUT_RACES: u64 = 512;

/// The dice and the budget of one search.
pub struct Lookahead<'a> {
    weights: &'a Weights,
    seed: u64,
    limit: Limit,
    began: Instant,
    played: u64,
    is_hasty: bool,
}

impl<'a> Lookahead<'a> {
    pub fn new(weights: &'a Weights, limit: Limit, seed: u64) -> Self {
        Self { weights, seed, limit, began: Instant::now(), played: 0, is_hasty: false }
    }

    /// In its shortest playouts the seats weigh fewer actions. That is about four times as quick, and
    /// nearly as true at a small budget.
    pub fn hasty(self) -> Self {
        Self { is_hasty: true, ..self }
    }

    pub fn is_spent(&self) -> bool {
        self.limit.spent(self.played, self.began) >= 1.0
    }

    /// Whether the budget is only the network's first look, which counts as one playout.
    pub fn is_first_look(&self) -> bool {
        self.limit.playouts == Some(1)
    }

    pub fn root_evaluator(&self) -> Evaluator<'a> {
        Evaluator::new(self.weights, ROOT_RACES, self.seed)
    }

    /// For all the playouts with this number.
    pub fn evaluator(&self, number: u64) -> Evaluator<'a> {
        Evaluator::new(self.weights, PLAYOUT_RACES, derive_seed(!self.seed, number))
    }

    /// The table at the end of a round. Playouts with the same `number` meet the same dice.
    pub fn play(&mut self, mut state: State, number: u64, evaluator: &mut Evaluator<'_>) -> State {
        let rolls = self.begin(number);
        let breadths = if self.is_hasty && rolls == 1 { Breadth::HASTY } else { Breadth::QUICK };
        let mut choose = |state: &State| evaluator.choose_from(state, breadths);
        self.play_on(&mut state, number, 0..rolls, &mut choose);
        state
    }

    /// Counts the playout with this number, and says how many rolls it looks ahead.
    pub fn begin(&mut self, number: u64) -> u32 {
        self.played += 1;
        1 + (1 + 3 * number / SHORTEST).ilog(4)
    }

    /// Finishes the round, and plays those of these rolls, with `choose` in every seat.
    pub fn play_on(
        &self,
        state: &mut State,
        number: u64,
        mut rolls: Range<u32>,
        choose: &mut impl FnMut(&State) -> Option<Action>,
    ) {
        loop {
            while state.needs_action()
                && let Some(action) = choose(state)
            {
                state.apply_unchecked(action);
            }
            let Some(depth) = rolls.next().filter(|_| state.needs_roll()) else { return };
            state.roll_unchecked(self.roll(state, number, depth));
        }
    }

    /// The first roll takes every pair of dice in turn, which leaves no luck in their average.
    fn roll(&self, state: &State, number: u64, depth: u32) -> Roll {
        let faces = state.race().track().die.faces();
        let (block, place) = (number / BLOCK, number % BLOCK);
        let block_of_dice = if depth == 0 { 0 } else { block };
        let bits = derive_seed(derive_seed(self.seed, block_of_dice), depth.into());
        let face = below(faces.len(), bits) as u64 + block + place;
        Roll {
            // An odd stride spreads a block that is cut short over the horses.
            horse: Horse::from_bits((bits as u8).wrapping_add(3 * place as u8)),
            steps: faces[(face % faces.len() as u64) as usize],
        }
    }
}
