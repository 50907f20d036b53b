//! Ranks actions for `master`, advice and reviews.
//!
//! The network judges the table after each action's whole turn. Short playouts then correct its
//! view of the actions that could be best. Each is compared on the same dice with the network's
//! favourite, so most luck cancels.

use std::array::from_fn;

use flipstakes_support::ShouldStop;

use super::lookahead::{BLOCK, Lookahead};
use super::policy::Breadth;
use crate::game::{Action, State};
use crate::odds::Estimate;
use crate::value::{Value, merit};

/// The network's own view counts as so many playouts.
const PRIOR_PLAYOUTS: f64 = 8.0;
/// About how far, in dollars, two actions' results differ in one playout.
const PLAYOUT_DEVIATION: f64 = 3.0;
/// How many errors above its merit an action is given the benefit of. It takes many, as the
/// network's own faults stay with it through a short playout.
const BENEFIT_OF_DOUBT: f64 = 5.0;

/// The chance to win, the final score, and the lead over the average rival.
type Figures = [f64; 3];

fn figures(value: &Value, seat: usize) -> Figures {
    [value.wins[seat], value.money[seat], value.lead(seat)].map(f64::from)
}

/// A running mean that begins with the network's guess.
#[derive(Clone, Copy)]
struct Mean {
    count: f64,
    sums: Figures,
    squares: Figures,
}

impl Mean {
    fn new(guess: Figures, deviations: Figures) -> Self {
        let squares = from_fn(|at| PRIOR_PLAYOUTS * (guess[at].powi(2) + deviations[at].powi(2)));
        Self { count: PRIOR_PLAYOUTS, sums: guess.map(|x| PRIOR_PLAYOUTS * x), squares }
    }

    fn add(&mut self, found: Figures) {
        self.count += 1.0;
        self.sums = from_fn(|at| self.sums[at] + found[at]);
        self.squares = from_fn(|at| self.squares[at] + found[at].powi(2));
    }

    fn estimates(&self) -> [Estimate; 3] {
        from_fn(|at| Estimate::from_sums(self.count as u64, self.sums[at], self.squares[at]))
    }

    fn merit(&self, errors: f64) -> f64 {
        let [win, _, lead] = self.estimates().map(|each| each.mean + errors * each.error);
        merit(win, lead)
    }
}

/// How the player fares after one action.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ranked {
    pub action: Action,
    /// A shared win counts as its share.
    pub win_chance: Estimate,
    /// The final score.
    pub money: Estimate,
    /// Dollars ahead of the average rival.
    pub lead: f64,
    /// The network's own view is one, cut off at once.
    pub playouts: u64,
    /// The table once the player's turn is done.
    pub after: State,
}

/// What a ranking is for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// It takes only a short list, and ends as soon as only one action could be best.
    Choose,
    /// It spreads the whole budget over more actions.
    Advise,
    /// As for a choice, but this action is measured however bad it looks.
    Review(Action),
}

struct Candidate {
    action: Action,
    after: State,
    /// Its figures, less the favourite's.
    gap: Mean,
}

/// Best first, and the pointless last. It is empty if it was stopped before the network had judged every action.
pub fn rank(
    state: &State,
    purpose: Purpose,
    mut lookahead: Lookahead<'_>,
    should_stop: ShouldStop<'_>,
) -> Vec<Ranked> {
    let (seat, mut evaluator) = (state.player(), lookahead.root_evaluator());
    let mut judged = Vec::new();
    let mut actions = match purpose {
        Purpose::Advise => state.legal_actions(),
        _ => evaluator.short_list(state, Breadth::WIDE),
    };
    if let Purpose::Review(played) = purpose
        && !actions.contains(&played)
    {
        actions.push(played);
    }
    for action in actions {
        if should_stop() {
            return Vec::new();
        }
        let mut after = *state;
        after.apply_unchecked(action);
        evaluator.finish_turn(&mut after, seat);
        judged.push((action, after, evaluator.value(&after)));
    }
    judged.sort_by(|a, b| b.2.merit(seat).total_cmp(&a.2.merit(seat)));
    judged.sort_by_key(|each| state.is_pointless(each.0));
    let Some(favourite) = judged.first().map(|best| figures(&best.2, seat)) else {
        return Vec::new();
    };
    let deviations = deviations(favourite[0], evaluator.view(state).rounds());
    let gap = |own: Figures, other: Figures| from_fn(|at| own[at] - other[at]);
    let candidate = |(action, after, value): (Action, State, Value)| {
        let deviations = if after.is_over() { [0.0; 3] } else { deviations };
        Candidate {
            action,
            after,
            gap: Mean::new(gap(figures(&value, seat), favourite), deviations),
        }
    };
    let mut candidates: Vec<_> = judged.into_iter().map(candidate).collect();
    let is_exact = candidates.iter().all(|each| each.after.is_over());
    let mut level = Mean::new(favourite, if is_exact { [0.0; 3] } else { deviations });
    candidates[0].gap = Mean::new([0.0; 3], [0.0; 3]);

    let mut contenders = Vec::new();
    for number in (0..).take_while(|_| !is_exact) {
        if number % BLOCK == 0 {
            contenders = contenders_among(&candidates, state, purpose);
        }
        if (contenders.is_empty() && purpose != Purpose::Advise)
            || (purpose == Purpose::Choose && lookahead.is_first_look())
            || lookahead.is_spent()
            || should_stop()
        {
            break;
        }
        let mut evaluator = lookahead.evaluator(number);
        let mut play = |candidate: &Candidate| {
            let end = lookahead.play(candidate.after, number, &mut evaluator);
            figures(&evaluator.value(&end), seat)
        };
        let base = play(&candidates[0]);
        level.add(base);
        candidates[0].gap.add([0.0; 3]);
        for &index in &contenders {
            let found = play(&candidates[index]);
            candidates[index].gap.add(gap(found, base));
        }
    }
    candidates.sort_by(|a, b| b.gap.merit(0.0).total_cmp(&a.gap.merit(0.0)));
    candidates.sort_by_key(|each| state.is_pointless(each.action));
    candidates.iter().map(|candidate| candidate.ranked(&level)).collect()
}

impl Candidate {
    fn ranked(&self, level: &Mean) -> Ranked {
        let (level, gap) = (level.estimates(), self.gap.estimates());
        let [win, money, lead] = from_fn(|at| Estimate {
            mean: level[at].mean + gap[at].mean,
            error: (level[at].error.powi(2) + gap[at].error.powi(2)).sqrt(),
        });
        Ranked {
            action: self.action,
            win_chance: Estimate { mean: win.mean.clamp(0.0, 1.0), ..win },
            money,
            lead: lead.mean,
            playouts: (self.gap.count - PRIOR_PLAYOUTS) as u64 + 1,
            after: self.after,
        }
    }
}

/// What a playout's deviation in dollars comes to in each figure, in a game that stands so.
fn deviations(win: f64, rounds: f32) -> Figures {
    let spread_of_leads = (25.0 + 50.0 * f64::from(rounds)).sqrt();
    let a_dollar = 1.7 * (win * (1.0 - win)).max(1e-4) / spread_of_leads;
    [a_dollar, 1.0, 1.0].map(|worth| worth * PLAYOUT_DEVIATION)
}

/// The indices of the actions that the next block of playouts compares with the favourite.
fn contenders_among(candidates: &[Candidate], state: &State, purpose: Purpose) -> Vec<usize> {
    let best = candidates.iter().map(|each| each.gap.merit(0.0)).fold(0.0, f64::max);
    let hope = |index: usize| candidates[index].gap.merit(BENEFIT_OF_DOUBT);
    let is_hopeful = |&index: &usize| {
        !state.is_pointless(candidates[index].action)
            && (purpose == Purpose::Advise || hope(index) > best)
    };
    let mut contenders: Vec<_> = (1..candidates.len()).filter(is_hopeful).collect();
    contenders.sort_by(|&a, &b| hope(b).total_cmp(&hope(a)));
    contenders.truncate(if purpose == Purpose::Advise { 5 } else { 3 });
    if let Purpose::Review(action) = purpose {
        let played = candidates.iter().position(|each| each.action == action);
        contenders.extend(played.filter(|index| *index > 0 && !contenders.contains(index)));
    }
    contenders
}
