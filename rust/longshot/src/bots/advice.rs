//! Advice: every legal action, best first, in groups, with what it gains in dollars.

use std::mem::discriminant;

use flipstakes_support::ShouldStop;

use super::Limit;
use super::lookahead::Lookahead;
use super::ranking::{Purpose, Ranked, rank};
use crate::game::{Action, Score, State};
use crate::odds::Estimate;
use crate::value::{Evaluator, Weights};

/// Two actions of one kind differ little within this chance to win, and these dollars of lead.
const LITTLE_CHANCE: f64 = 0.01;
const LITTLE_LEAD: f64 = 1.0;

/// How the player fares after one action, if everybody then plays as the network does.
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
    /// What the whole turn adds to each part of the score to expect, against doing nothing.
    pub gains: Score<f64>,
    /// What it adds to the player's later turns, as a wild or cash that is spent is missed there.
    pub later: f64,
    /// What it adds to each sheet's final score.
    pub changes: Vec<f64>,
}

/// Every legal action, best first; or nothing, if stopped at once.
pub fn advise(state: &State, limit: Limit, seed: u64, should_stop: ShouldStop<'_>) -> Vec<Advice> {
    let lookahead = Lookahead::new(Weights::built_in(), limit, seed);
    let mut evaluator = lookahead.root_evaluator();
    let mut ranked = rank(state, Purpose::Advise, lookahead, should_stop);
    ranked.sort_by(|a, b| b.win_chance.mean.total_cmp(&a.win_chance.mean));
    let mut heads: Vec<&Ranked> = Vec::new();
    let mut advice = Vec::new();
    for each in &ranked {
        let group = heads.iter().position(|head| differ_little(head, each)).unwrap_or_else(|| {
            heads.push(each);
            heads.len() - 1
        });
        advice.push(with_gains(state, each, group, &mut evaluator));
    }
    advice
}

fn differ_little(a: &Ranked, b: &Ranked) -> bool {
    let kind = |each: &Ranked| (discriminant(&each.action.kind), each.action.wild);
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
    Advice { action, win_chance, money, playouts, group, gains, later, changes }
}
