//! Judges tables: it runs the race kernel once for each race, and the networks for each table.

use std::collections::HashMap;

use super::chances::Chances;
use super::features::Features;
use super::places::Ends;
use super::race_view::RaceView;
use super::skill::Skill;
use super::weights::Weights;
use crate::game::{MAX_SEATS, State};
use crate::odds::Kernel;

/// The chance of winning that a dollar of lead stands for. Money is judged more surely than
/// chances are, and it decides once a game is won or lost.
const WORTH_OF_A_DOLLAR: f64 = 0.002;

/// What a player makes as large as it can.
pub(crate) fn merit(win_chance: f64, lead: f64) -> f64 {
    win_chance + WORTH_OF_A_DOLLAR * lead
}

/// What each sheet comes to. The solo rival's follows the player's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Value {
    /// A shared win counts as its share.
    pub wins: [f32; MAX_SEATS],
    /// The final score.
    pub money: [f32; MAX_SEATS],
    sheets: usize,
}

impl Value {
    fn at_end(state: &State) -> Self {
        let totals = state.totals();
        let winners = state.leaders(&totals);
        let wins =
            std::array::from_fn(|seat| f32::from(winners.contains(seat)) / winners.count() as f32);
        Self { wins, money: totals.map(|total| total as f32), sheets: state.sheets().len() }
    }

    /// Dollars ahead of the average rival.
    pub fn lead(&self, seat: usize) -> f32 {
        let rivals = self.money.iter().sum::<f32>() - self.money[seat];
        self.money[seat] - rivals / (self.sheets - 1) as f32
    }

    pub fn merit(&self, seat: usize) -> f64 {
        merit(self.wins[seat].into(), self.lead(seat).into())
    }
}

/// For the tables of one game. All its races meet the same dice, so small changes compare well.
pub struct Evaluator<'a> {
    weights: &'a Weights,
    skills: &'a [Skill],
    kernel: Kernel,
    races: u64,
    seed: u64,
    views: HashMap<[u64; 3], Box<RaceView>>,
}

impl<'a> Evaluator<'a> {
    pub fn new(weights: &'a Weights, races: u64, seed: u64) -> Self {
        let kernel = Kernel::chosen_or_fastest();
        Self { weights, skills: &[], kernel, races, seed, views: HashMap::new() }
    }

    /// A forecaster needs one for each player.
    pub fn with_skills(self, skills: &'a [Skill]) -> Self {
        Self { skills, ..self }
    }

    /// For the tests, which check that all kernels give the same values.
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    pub fn view(&mut self, state: &State) -> &RaceView {
        self.views.entry(state.race().key()).or_insert_with(|| {
            Box::new(RaceView::new(state, self.kernel.run(state.race(), self.races, self.seed)))
        })
    }

    /// It is exact once the game is over.
    pub fn value(&mut self, state: &State) -> Value {
        if state.is_over() {
            return Value::at_end(state);
        }
        let Self { weights, skills, kernel, .. } = *self;
        let view = self.view(state);
        kernel.enter(
            #[inline(always)]
            || {
                let (features, sheets) = (Features::new(state, view, skills), state.sheets().len());
                let (mut money, mut spreads) = ([0.0; MAX_SEATS], [[0.0; 2]; MAX_SEATS]);
                for seat in 0..sheets {
                    let inputs = features.of_seat(seat);
                    let outputs = weights.money.run(&inputs).outputs;
                    money[seat] = features.money(seat, outputs[0]);
                    spreads[seat] = weights.spread.of(&inputs, &outputs);
                }
                Value { wins: Chances::new(&features, &money, &spreads).wins, money, sheets }
            },
        )
    }

    /// Only for a forecaster.
    pub fn ends(&mut self, state: &State) -> Ends {
        let Self { weights, skills, kernel, .. } = *self;
        let (view, places) = (self.view(state), weights.places.as_ref().expect("it forecasts"));
        kernel.enter(
            #[inline(always)]
            || Features::new(state, view, skills).ends(places),
        )
    }
}
