//! Measures every legal action by playouts.
//!
//! The next playouts always go to the action that could be best, given its error. One that starts
//! with a lucky streak is so tried until it falls back, and the top of the list is the best known.

use flipstakes_support::ShouldStop;

use super::playout::{Limit, Outcome, Playouts};
use crate::game::{Action, State};
use crate::odds::Estimate;

/// An action is played out this often at a time, and at least this often whatever the limit.
const BATCH: u64 = 8;
/// How many errors above its win chance an action is given the benefit of.
const BENEFIT_OF_DOUBT: f64 = 2.0;

/// How the player fares after one action, if everybody then plays by rules of thumb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    pub action: Action,
    /// A shared win counts as its share.
    pub win_chance: Estimate,
    /// The final score.
    pub money: Estimate,
    pub playouts: u64,
}

/// Every legal action, best first; or nothing, if stopped before each had its first playouts.
pub fn advise(state: &State, limit: Limit, seed: u64, should_stop: ShouldStop<'_>) -> Vec<Advice> {
    let mut playouts = Playouts::new(state, limit, seed);
    let mut candidates = Vec::new();
    for (action, _) in playouts.rated_actions() {
        if should_stop() {
            return Vec::new();
        }
        let mut candidate = Candidate { action, playouts: 0, wins: [0.0; 2], money: [0.0; 2] };
        candidate.play_batch(&mut playouts);
        candidates.push(candidate);
    }
    while playouts.spent() < 1.0
        && !should_stop()
        && let Some(candidate) =
            candidates.iter_mut().rev().max_by(|a, b| a.hope().total_cmp(&b.hope()))
    {
        candidate.play_batch(&mut playouts);
    }
    let mut advice: Vec<_> = candidates.iter().map(Candidate::advice).collect();
    advice.sort_by(|a, b| {
        let by_wins = b.win_chance.mean.total_cmp(&a.win_chance.mean);
        by_wins.then(b.money.mean.total_cmp(&a.money.mean))
    });
    advice
}

struct Candidate {
    action: Action,
    playouts: u64,
    /// The sum, and the sum of squares.
    wins: [f64; 2],
    money: [f64; 2],
}

impl Candidate {
    fn play_batch(&mut self, playouts: &mut Playouts<'_>) {
        for _ in 0..BATCH {
            let Outcome { win, money, .. } = playouts.play(self.action, self.playouts);
            self.playouts += 1;
            self.wins = [self.wins[0] + win, self.wins[1] + win * win];
            self.money = [self.money[0] + money, self.money[1] + money * money];
        }
    }

    /// With two more wins and two more losses, which keep a streak from passing for certainty.
    fn cautious_win_chance(&self) -> Estimate {
        Estimate::from_sums(self.playouts + 4, self.wins[0] + 2.0, self.wins[1] + 2.0)
    }

    fn hope(&self) -> f64 {
        let Estimate { mean, error } = self.cautious_win_chance();
        mean + BENEFIT_OF_DOUBT * error
    }

    fn advice(&self) -> Advice {
        let Self { action, playouts, wins, money } = *self;
        Advice {
            action,
            win_chance: Estimate { mean: wins[0] / playouts as f64, ..self.cautious_win_chance() },
            money: Estimate::from_sums(playouts, money[0], money[1]),
            playouts,
        }
    }
}
