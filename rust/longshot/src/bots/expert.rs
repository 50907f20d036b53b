//! The bot that plays to win, by playing whole games out after its best candidates.
//!
//! The budget goes in equal stages, and after each the worse half drops out (sequential halving).

use flipstakes_support::ShouldStop;

use super::playout::{Limit, Outcome, Playouts};
use crate::game::{Action, State};

/// The margin, in dollars, over which a playout's merit turns from a loss to a win. A narrow result
/// says little about the next one, so counting it as nearly a draw takes out much of the noise.
const CLOSE_MARGIN: f64 = 8.0;
/// The merit, in playouts won, that a dollar of heuristic counts for. It decides short searches.
const HEURISTIC_WEIGHT: f64 = 0.3;
/// It tries one candidate for each so many playouts, within `CANDIDATES`.
const PLAYOUTS_A_CANDIDATE: u64 = 50;
const CANDIDATES: (u64, u64) = (3, 16);

struct Candidate {
    action: Action,
    heuristic: f64,
    merit: f64,
}

impl Candidate {
    fn standing(&self) -> f64 {
        self.merit + HEURISTIC_WEIGHT * self.heuristic
    }
}

pub fn choose(state: &State, limit: Limit, seed: u64, stop: ShouldStop<'_>) -> Option<Action> {
    let mut playouts = Playouts::new(state, limit, seed);
    let width = limit.playouts.map_or(u64::MAX, |playouts| playouts / PLAYOUTS_A_CANDIDATE);
    let best_rated = playouts.rated_actions().into_iter();
    let mut candidates: Vec<_> = best_rated
        .take(width.clamp(CANDIDATES.0, CANDIDATES.1) as usize)
        .map(|(action, heuristic)| Candidate { action, heuristic, merit: 0.0 })
        .collect();
    let stages = candidates.len().next_power_of_two().ilog2();
    let mut dice = 0;
    for stage in 1..=stages {
        while playouts.spent() < f64::from(stage) / f64::from(stages) && !stop() {
            for candidate in &mut candidates {
                candidate.merit += merit(&playouts.play(candidate.action, dice));
            }
            dice += 1;
        }
        candidates.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
        candidates.truncate(candidates.len().div_ceil(2));
    }
    candidates.first().map(|best| best.action)
}

/// From -½ for a clear loss to ½ for a clear win.
fn merit(outcome: &Outcome) -> f64 {
    let margin = outcome.margin + outcome.win - 0.5; // winning a tie is worth half a dollar
    0.5 * margin / (margin * margin + CLOSE_MARGIN * CLOSE_MARGIN).sqrt()
}
