//! What a table is worth to each seat, by networks that were learned from the bots' games.
//!
//! The race kernel gives each seat's score to expect if nobody acts again. One network adds what
//! the seat's later turns will bring, and [`Spread`] turns the sums into chances to win. A second
//! network corrects the horses' chances for what the players will do to them. The weights that
//! choose actions are not those that forecast: see [`Role`].

mod chances;
mod evaluator;
mod features;
mod network;
mod places;
mod race_view;
mod skill;
mod weights;

pub use chances::{Chances, Spread};
pub(crate) use evaluator::merit;
pub use evaluator::{Evaluator, Value};
pub use features::{CONTEXT_INPUTS, DENSE_INPUTS, DOLLARS_AN_OUTPUT, Features};
pub use network::{
    Activations, HIDDEN, ITEM_HIDDEN, Inputs, LAST_HIDDEN, Network, OUTPUTS, POOLED, POOLING,
    add_scaled,
};
pub use places::{Ends, OUTCOMES};
pub use race_view::RaceView;
pub use skill::Skill;
pub use weights::{Role, Weights, WeightsError};
