//! How a game will end, if every seat plays as the network does.

use flipstakes_support::ShouldStop;

use super::Limit;
use super::lookahead::Lookahead;
use super::ranking::{Purpose, rank};
use crate::dice::derive_seed;
use crate::game::State;
use crate::horse::{HORSES, Horse, PLACES, per_horse};
use crate::value::{Evaluator, OUTCOMES, Weights, flattened};

/// Behind the judgement of a playout's last table.
const JUDGING_RACES: u64 = 1024;
/// The network's view of the present table counts as so many playouts.
const PRIOR_PLAYOUTS: f64 = 12.0;
/// Favourites lose more often among `master` bots than among the network's own choices. These powers
/// were fitted to such games: one on the horses' chances, and one on the seats' for each round left.
const HORSE_UPSETS: f32 = 0.87;
const SEAT_UPSETS: f64 = 0.993;
const DECIDING_PLAYOUTS: u64 = 32;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Forecast {
    pub places: [[f64; PLACES]; HORSES],
    /// What a bet of $1 returns, refunds included.
    pub bet_value: [f64; HORSES],
    /// The purse that each horse wins for its owner.
    pub owner_value: [f64; HORSES],
    /// For each sheet. A shared win counts as its share.
    pub win_chances: Vec<f64>,
    pub money: Vec<f64>,
    pub playouts: u64,
}

struct Sums {
    weight: f64,
    ends: [[f64; OUTCOMES]; HORSES],
    wins: Vec<f64>,
    money: Vec<f64>,
}

impl Sums {
    fn add(&mut self, state: &State, weight: f64, mut judge: Evaluator<'_>) {
        let (value, ends) = (judge.value(state), judge.ends(state));
        self.weight += weight;
        let sums = [self.ends.as_flattened_mut(), &mut self.wins, &mut self.money];
        for (sums, found) in sums.into_iter().zip([ends.as_flattened(), &value.wins, &value.money])
        {
            sums.iter_mut().zip(found).for_each(|(sum, &x)| *sum += weight * f64::from(x));
        }
    }
}

/// It is exact once the game is over. If stopped, it has the playouts so far.
pub fn forecast(state: &State, limit: Limit, seed: u64, should_stop: ShouldStop<'_>) -> Forecast {
    let (weights, zeros) = (Weights::built_in(), vec![0.0; state.sheets().len()]);
    let mut lookahead = Lookahead::new(weights, limit, seed);
    // A playout's short list can miss the best action, so an open decision is made as `master` makes it.
    let half = Limit { playouts: Some(DECIDING_PLAYOUTS), time: limit.time.map(|time| time / 2) };
    let deciding = Lookahead::new(weights, half, seed);
    let ranked = state.needs_action().then(|| rank(state, Purpose::Choose, deciding, should_stop));
    let state = ranked.iter().flatten().next().map_or(state, |best| &best.after);
    let mut sums =
        Sums { weight: 0.0, ends: Default::default(), wins: zeros.clone(), money: zeros };
    let mut root = lookahead.root_evaluator();
    let power = libm::pow(SEAT_UPSETS, root.view(state).outlook.rounds);
    sums.add(state, PRIOR_PLAYOUTS, root);
    let mut playouts = 0;
    while !(state.is_over() || lookahead.is_spent() || should_stop()) {
        let end = lookahead.play(*state, playouts, &mut lookahead.evaluator(playouts));
        // Other races than the players saw, or their choices would look better than they are.
        sums.add(
            &end,
            1.0,
            Evaluator::new(weights, JUDGING_RACES, derive_seed(seed ^ 1, playouts)),
        );
        playouts += 1;
    }
    let mean = |sum: &f64| sum / sums.weight;
    let ends = sums.ends.map(|sums| sums.map(|sum| mean(&sum) as f32));
    let ends = flattened(ends, HORSE_UPSETS, state.race()).map(|chances| chances.map(f64::from));
    let wins = sums.wins.iter().map(|sum| libm::pow(*sum, power));
    let all_wins: f64 = wins.clone().sum();
    let money = &state.rules().money;
    let paid = |horse: Horse, pays: [i32; PLACES]| -> f64 {
        ends[horse].iter().zip(pays).map(|(chance, pay)| chance * f64::from(pay)).sum()
    };
    Forecast {
        places: ends.map(|chances| std::array::from_fn(|place| chances[place])),
        bet_value: per_horse(|horse| {
            paid(horse, money.odds[horse]) + ends[horse][PLACES] * f64::from(money.refund)
        }),
        owner_value: per_horse(|horse| paid(horse, money.purses)),
        win_chances: wins.map(|win| win / all_wins).collect(),
        money: sums.money.iter().map(mean).collect(),
        playouts,
    }
}
