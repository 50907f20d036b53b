//! Bots and advice. They are given a [`State`], which does not hold the dice to come.

mod advice;
mod expert;
mod greedy;
mod heuristic;
mod playout;

pub use advice::{Advice, advise};
use flipstakes_support::ShouldStop;
pub use playout::Limit;

use crate::dice::{below, derive_seed};
use crate::game::{Action, State};

/// A way to choose actions.
///
/// ```
/// use flipstakes_longshot::bots::Bot;
/// use flipstakes_longshot::game::{Game, Step};
/// use flipstakes_longshot::{Cards, Edition};
///
/// let mut game = Game::new(Edition::default(), Cards::default(), 2, 1)?;
/// while !game.state().is_over() {
///     let action = Bot::Greedy.choose(game.state(), game.decision_seed(7), &|| false);
///     game.play(action.map_or(Step::Roll(game.next_roll()), Step::Action))?;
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
    /// Plays whole games out after its best candidates, and takes the one that wins most.
    Expert(Limit),
}

impl Bot {
    /// `None` if the game waits for no action.
    pub fn choose(self, state: &State, seed: u64, should_stop: ShouldStop<'_>) -> Option<Action> {
        let actions = state.legal_actions();
        match self {
            _ if actions.len() < 2 => actions.first().copied(),
            Self::Random => Some(actions[below(actions.len(), derive_seed(seed, 0))]),
            Self::Greedy => greedy::choose(state, seed),
            Self::Expert(limit) => expert::choose(state, limit, seed, should_stop),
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
