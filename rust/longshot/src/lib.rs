//! Long Shot: The Dice Game: editions, races and their odds, the whole game, and bots.

pub mod balance;
mod bit_set;
pub mod bots;
mod dice;
pub mod edition;
mod fields;
pub mod game;
mod grid;
mod horse;
pub mod odds;
mod race;
mod reading;
mod track;
pub mod value;

pub use dice::{Die, Roll, derive_seed};
pub use edition::{Cards, Edition};
pub use fields::FieldError;
pub use grid::{Cell, Cells};
pub use horse::{HORSES, Horse, Horses, PLACES};
pub use race::{Race, RaceLayout};
pub use reading::{Data, read_data, unpasted};
pub use track::Track;
