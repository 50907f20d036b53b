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
pub use fields::{FieldError, Problem};
pub use grid::{Cell, Cells};
pub use horse::{HORSES, Horse, Horses, PLACES};
pub use race::{Race, RaceLayout};
pub use reading::{Data, read_data, unpasted};
pub use track::Track;

/// The names of all facts, by their family, so that a test can hold a catalogue complete.
pub fn fact_names() -> [(&'static str, &'static [&'static str]); 10] {
    use strum::VariantNames;
    [
        ("question", game::Question::VARIANTS),
        ("deed", game::Deed::VARIANTS),
        ("reward", game::Reward::VARIANTS),
        ("rule", game::Forbidden::VARIANTS),
        ("event", game::Event::VARIANTS),
        ("change", game::SheetChange::VARIANTS),
        ("rival", game::RivalMove::VARIANTS),
        ("problem", Problem::VARIANTS),
        ("trigger", edition::Trigger::VARIANTS),
        ("effect", edition::Effect::VARIANTS),
    ]
}
