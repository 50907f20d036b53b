//! Bots and advice. They are given a [`State`], which does not hold the dice to come.

mod advice;
mod expert;
mod forecast;
mod greedy;
mod heuristic;
mod lookahead;
mod playout;
mod policy;
mod ranking;
pub mod review;

pub use advice::{Advice, advise};
use flipstakes_support::ShouldStop;
pub use forecast::{Forecast, forecast};
pub(crate) use heuristic::Outlook;
pub use playout::Limit;
pub use policy::Breadth;

use self::lookahead::Lookahead;
use self::ranking::{Purpose, rank};
use crate::dice::{below, derive_seed};
use crate::game::{Action, State};
use crate::value::Weights;

/// A way to choose actions.
///
/// ```
/// use flipstakes_longshot::bots::Bot;
/// use flipstakes_longshot::game::Game;
/// use flipstakes_longshot::{Cards, Edition};
///
/// let mut game = Game::new(Edition::default(), Cards::default(), 2, 1)?;
/// while !game.state().is_over() {
///     match Bot::Steady.choose(game.state(), game.decision_seed(7), &|| false) {
///         Some(action) => game.apply(action)?,
///         None => game.roll(game.next_roll())?,
///     }
/// }
/// assert!(game.state().winners().count() >= 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Bot {
    /// Takes any legal action, each as likely as the others.
    Random,
    /// Takes the action that leaves it the most expected money, were nobody to act again.
    Greedy,
    /// Takes the action that the rules of thumb price highest, with no search.
    Steady,
    /// Plays whole games out after its best candidates, and takes the one that wins most.
    Expert(Limit),
    /// Judges tables by a learned network, and checks its best candidates by short playouts.
    Master(Limit),
}

impl Bot {
    /// `None` if the game waits for no action.
    pub fn choose(self, state: &State, seed: u64, should_stop: ShouldStop<'_>) -> Option<Action> {
        let actions = state.legal_actions();
        match self {
            _ if actions.len() < 2 => actions.first().copied(),
            Self::Random => Some(actions[below(actions.len(), derive_seed(seed, 0))]),
            Self::Greedy => greedy::choose(state, seed),
            Self::Steady => heuristic::choose(state, seed),
            Self::Expert(limit) => expert::choose(state, limit, seed, should_stop),
            Self::Master(limit) => {
                let lookahead = Lookahead::new(Weights::player(), limit, seed);
                let ranked = rank(state, Purpose::Choose, lookahead, should_stop);
                Some(ranked.first().map_or(actions[0], |best| best.action))
            }
        }
    }
}

/// Keeps the first of the actions with the highest value.
struct Best {
    action: Option<Action>,
    value: f64,
}

impl Best {
    const NONE: Self = Self { action: None, value: f64::NEG_INFINITY };

    fn consider(&mut self, action: Action, value: f64) {
        if value > self.value {
            *self = Self { action: Some(action), value };
        }
    }
}
