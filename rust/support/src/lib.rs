//! What both games need of the machine: its threads and its instruction sets. It knows no game.

pub mod kernel;
pub mod parallel;

/// Asked often during long work, from any thread. Once it answers `true`, the work ends promptly.
pub type ShouldStop<'a> = &'a (dyn Fn() -> bool + Sync);
