//! How a game will end, if each seat plays as a given bot does.
//!
//! The bots play a few rolls ahead, and the forecaster judges where that leads. A bot that searches
//! is too slow for that, so the network's first look stands in for it during those rolls.

use std::array::from_fn;

use flipstakes_support::ShouldStop;

use super::lookahead::Lookahead;
use super::ranking::{Purpose, rank};
use super::{Bot, Limit};
use crate::dice::derive_seed;
use crate::game::{MAX_SEATS, State};
use crate::horse::{HORSES, Horse, PLACES, per_horse};
use crate::odds::Estimate;
use crate::value::{Evaluator, OUTCOMES, Skill, Weights};

/// Behind the judgement of a playout's last table.
const JUDGING_RACES: u64 = 1024;
/// The forecaster's view of the present table counts as so many short playouts.
const PRIOR_PLAYOUTS: f64 = 12.0;
/// Quick bots also play each playout to the end, which is noisy but has none of the forecaster's
/// faults. All the short playouts together count as so many of those games.
const PRIOR_GAMES: f64 = 120.0;
/// The same for `master` alone. One seat of it is quick enough, and the forecaster underrates it.
const PRIOR_SOLO_GAMES: f64 = 24.0;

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
    /// For each sheet, the standard errors of its chance to win and of its money.
    #[serde(skip)]
    pub errors: Vec<[f64; 2]>,
}

#[derive(Default)]
struct Sums {
    weight: f64,
    ends: [[f64; OUTCOMES]; HORSES],
    wins: [f64; MAX_SEATS],
    money: [f64; MAX_SEATS],
    /// Of each sheet's wins and money.
    squares: [[f64; 2]; MAX_SEATS],
}

impl Sums {
    fn add(&mut self, state: &State, weight: f64, judge: &mut Evaluator<'_>) {
        let (value, ends) = (judge.value(state), judge.ends(state));
        self.weight += weight;
        let found = ends.as_flattened().iter().chain(&value.wins).chain(&value.money);
        self.figures().zip(found).for_each(|(sum, &x)| *sum += weight * f64::from(x));
        for (seat, squares) in self.squares.iter_mut().enumerate() {
            let found = [value.wins[seat], value.money[seat]].map(f64::from);
            *squares = from_fn(|at| squares[at] + weight * found[at] * found[at]);
        }
    }

    /// The errors that these sums give a mean in which they have this share.
    fn errors(&self, seat: usize, share: f64) -> [f64; 2] {
        let (count, sums) = ((self.weight as u64).max(1), [self.wins[seat], self.money[seat]]);
        from_fn(|at| share * Estimate::from_sums(count, sums[at], self.squares[seat][at]).error)
    }

    /// Adds the other's means, as if they came from so many games.
    fn absorb(&mut self, mut other: Self, weight: f64) {
        let scale = weight / other.weight;
        self.weight += weight;
        self.figures().zip(other.figures()).for_each(|(sum, x)| *sum += scale * *x);
    }

    fn figures(&mut self) -> impl Iterator<Item = &mut f64> {
        self.ends.as_flattened_mut().iter_mut().chain(&mut self.wins).chain(&mut self.money)
    }
}

/// `bots` has one for each player. It is exact once the game is over. If stopped, it has the
/// playouts so far, and always at least the forecaster's first look.
pub fn forecast(
    state: &State,
    bots: &[Bot],
    limit: Limit,
    seed: u64,
    should_stop: ShouldStop<'_>,
) -> Forecast {
    let skills = Vec::from_iter(bots.iter().copied().map(Skill::of));
    // Other races than the players saw, or their choices would look better than they are.
    let judge = |races, number| {
        Evaluator::new(Weights::forecaster(), races, derive_seed(seed ^ 1, number))
            .with_skills(&skills)
    };
    let mut lookahead = Lookahead::new(Weights::player(), limit, seed);
    let state = &decided(state, bots, seed, should_stop);
    let (is_quick, prior_games) = match bots {
        [Bot::Master(_)] => (true, PRIOR_SOLO_GAMES),
        _ => (bots.iter().all(|bot| matches!(bot, Bot::Steady | Bot::Random)), PRIOR_GAMES),
    };
    let (mut short, mut whole, mut playouts) = (Sums::default(), Sums::default(), 0);
    loop {
        let (mut player, mut table) = (lookahead.evaluator(playouts), *state);
        let mut choices = derive_seed(seed ^ 2, playouts);
        let mut choose = |state: &State| match bots[state.player()] {
            Bot::Expert(_) | Bot::Master(_) => player.choose(state),
            bot => {
                choices = choices.wrapping_add(1);
                bot.choose(state, choices, &|| false)
            }
        };
        // The forecaster knows only the tables between rounds.
        lookahead.play_on(&mut table, playouts, 0..0, &mut choose);
        if playouts == 0 {
            let weight = if state.needs_action() { 1.0 } else { PRIOR_PLAYOUTS };
            short.add(&table, weight, &mut judge(4 * JUDGING_RACES, u64::MAX));
        }
        if state.is_over() || lookahead.is_spent() || should_stop() {
            break;
        }
        let (rolls, mut judge) = (lookahead.begin(playouts), judge(JUDGING_RACES, playouts));
        lookahead.play_on(&mut table, playouts, 0..rolls, &mut choose);
        short.add(&table, 1.0, &mut judge);
        if is_quick {
            lookahead.play_on(&mut table, playouts, rolls..u32::MAX, &mut choose);
            whole.add(&table, 1.0, &mut judge);
        }
        playouts += 1;
    }
    let share = whole.weight / (whole.weight + prior_games);
    let errors = Vec::from_iter((0..state.sheets().len()).map(|seat| {
        let (whole, short) = (whole.errors(seat, share), short.errors(seat, 1.0 - share));
        from_fn(|at| libm::hypot(whole[at], short[at]))
    }));
    whole.absorb(short, prior_games);
    let mean = |sum: &f64| sum / whole.weight;
    let (ends, sheets) = (whole.ends.map(|sums| sums.map(|sum| mean(&sum))), state.sheets().len());
    let money = &state.rules().money;
    let paid = |horse: Horse, pays: [i32; PLACES]| -> f64 {
        ends[horse].iter().zip(pays).map(|(chance, pay)| chance * f64::from(pay)).sum()
    };
    Forecast {
        places: ends.map(|chances| from_fn(|place| chances[place])),
        bet_value: per_horse(|horse| {
            paid(horse, money.odds[horse]) + ends[horse][PLACES] * f64::from(money.refund)
        }),
        owner_value: per_horse(|horse| paid(horse, money.purses)),
        win_chances: whole.wins[..sheets].iter().map(mean).collect(),
        money: whole.money[..sheets].iter().map(mean).collect(),
        playouts,
        errors,
    }
}

/// A playout's short list can miss the best action, so `master` makes its open decisions from a long one.
fn decided(state: &State, bots: &[Bot], seed: u64, stop: ShouldStop<'_>) -> State {
    let (first_look, mut state) = (Limit { playouts: Some(1), time: None }, *state);
    while state.needs_action() && matches!(bots[state.player()], Bot::Master(_)) {
        let lookahead = Lookahead::new(Weights::player(), first_look, seed);
        let ranked = rank(&state, Purpose::Choose, lookahead, stop);
        let Some(best) = ranked.first() else { break };
        state = best.after;
    }
    state
}
