//! Advice: every legal action, best first, in groups, with what it gains in dollars.

use std::mem::discriminant;

use flipstakes_support::ShouldStop;

use super::lookahead::Lookahead;
use super::ranking::{Purpose, Ranked, rank};
use super::{Bot, Limit, forecast};
use crate::game::{Action, Score, State};
use crate::odds::Estimate;
use crate::value::{Evaluator, Weights};

/// Two actions of one kind differ little within this chance to win, and these dollars of lead.
const LITTLE_CHANCE: f64 = 0.01;
const LITTLE_LEAD: f64 = 1.0;
/// The share of the budget that the forecast after the best action gets.
const FORECAST_SHARE: f64 = 0.25;
/// A chance nearer than this to none or to all has no odds to speak of.
const LEAST_CHANCE: f64 = 1e-4;

/// How the player fares after one action.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    pub action: Action,
    /// A shared win counts as its share.
    pub win_chance: Estimate,
    /// The final score.
    pub money: Estimate,
    pub playouts: u64,
    /// Actions that differ little have the same number. The best action's is 0.
    pub group: usize,
    /// Another action does all that it does, and costs less or brings more.
    pub pointless: bool,
    /// What the whole turn adds to each part of the score to expect, against doing nothing.
    pub gains: Score<f64>,
    /// What it adds to the player's later turns, as a wild or cash that is spent is missed there.
    pub later: f64,
    /// What it adds to each sheet's final score.
    pub changes: Vec<f64>,
}

/// Every legal action, best first; or nothing, if stopped at once. `master` ranks them, and the
/// chances and scores are for a game that `bots` then play on.
pub fn advise(
    state: &State,
    bots: &[Bot],
    limit: Limit,
    seed: u64,
    should_stop: ShouldStop<'_>,
) -> Vec<Advice> {
    let time = |share| limit.time.map(|time| time.mul_f64(share));
    let ranking = Limit { time: time(1.0 - FORECAST_SHARE), ..limit };
    let lookahead = Lookahead::new(Weights::player(), ranking, seed);
    let mut evaluator = lookahead.root_evaluator();
    let mut ranked = rank(state, Purpose::Advise, lookahead, should_stop);
    // A pointless action is not played out, so its rough figures could pass those of its better.
    for at in 0..ranked.len() {
        let better = state.outdone_by(ranked[at].action);
        if let Some(&better) = ranked.iter().find(|each| Some(each.action) == better) {
            let Ranked { win_chance, money, .. } = &mut ranked[at];
            win_chance.mean = win_chance.mean.min(better.win_chance.mean);
            money.mean = money.mean.min(better.money.mean);
        }
    }
    ranked.sort_by(|a, b| b.win_chance.mean.total_cmp(&a.win_chance.mean));
    if let Some(best) = ranked.first().copied().filter(|best| !best.after.is_over()) {
        let playouts = limit.playouts.map(|count| (count as f64 * FORECAST_SHARE).ceil() as u64);
        let limit = Limit { playouts, time: time(FORECAST_SHARE) };
        let (found, seat) = (forecast(&best.after, bots, limit, seed, should_stop), state.player());
        level(&mut ranked, found.win_chances[seat], found.money[seat], found.errors[seat]);
    }
    let mut heads: Vec<&Ranked> = Vec::new();
    let mut advice = Vec::new();
    for each in &ranked {
        let group =
            heads.iter().position(|head| differ_little(state, head, each)).unwrap_or_else(|| {
                heads.push(each);
                heads.len() - 1
            });
        advice.push(with_gains(state, each, group, &mut evaluator));
    }
    advice
}

/// Brings the first action to these figures, which have these errors. The others keep their odds and dollars against it.
fn level(ranked: &mut [Ranked], win_chance: f64, money: f64, errors: [f64; 2]) {
    let odds = |chance: f64| chance.max(LEAST_CHANCE) / (1.0 - chance).max(LEAST_CHANCE);
    let factor = odds(win_chance) / odds(ranked[0].win_chance.mean);
    let dollars = money - ranked[0].money.mean;
    for each in ranked {
        let Estimate { mean, error } = each.win_chance;
        let scaled = |chance: f64| 1.0 - 1.0 / (1.0 + factor * odds(chance));
        let error = (scaled(mean + error) - scaled(mean - error)) / 2.0;
        let mean = scaled(mean);
        let slope = mean * (1.0 - mean) / (win_chance * (1.0 - win_chance)).max(LEAST_CHANCE);
        each.win_chance = Estimate { mean, error: libm::hypot(error, slope * errors[0]) };
        each.money.error = libm::hypot(each.money.error, errors[1]);
        each.money.mean += dollars;
    }
}

fn differ_little(state: &State, a: &Ranked, b: &Ranked) -> bool {
    let kind = |&Ranked { action, .. }: &Ranked| {
        (discriminant(&action.kind), action.wild, state.is_pointless(action))
    };
    kind(a) == kind(b)
        && (a.win_chance.mean - b.win_chance.mean).abs() <= LITTLE_CHANCE
        && (a.lead - b.lead).abs() <= LITTLE_LEAD
}

fn with_gains(state: &State, ranked: &Ranked, group: usize, judge: &mut Evaluator<'_>) -> Advice {
    let Ranked { action, win_chance, money, playouts, after, .. } = *ranked;
    let mut idle = state.skipped();
    // A bonus that is still due belongs to this turn, whatever the answer to the question is.
    judge.finish_turn(&mut idle, state.player());
    let [(old, old_money), (new, new_money)] = [idle, after].map(|table| {
        let score = table.expected_score(state.player(), &judge.view(&table).outlook.returns);
        (score, judge.value(&table).money)
    });
    let gains = Score {
        purse: new.purse - old.purse,
        bets: new.bets - old.bets,
        sets: new.sets - old.sets,
        cash: new.cash - old.cash,
        abilities: new.abilities - old.abilities,
        total: new.total - old.total,
    };
    let changes: Vec<f64> =
        (0..state.sheets().len()).map(|seat| (new_money[seat] - old_money[seat]).into()).collect();
    let later = changes[state.player()] - gains.total;
    let pointless = state.is_pointless(action);
    Advice { action, win_chance, money, playouts, group, pointless, gains, later, changes }
}
