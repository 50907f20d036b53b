//! The parts of an edition that a race needs.

use crate::dice::Die;

/// The course that the horses run, and the die that moves them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Track {
    /// The step that crosses the finish. The start is 0.
    pub finish: u8,
    /// The first space past the No Bet line.
    pub no_bet: u8,
    pub die: Die,
}
