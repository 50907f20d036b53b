//! The parts of an edition that a race needs.

use crate::dice::Die;
use crate::horse::HORSES;

/// The course that the horses run, and the die that moves them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Track {
    /// The step that crosses the finish. The longest lane starts on 0.
    pub finish: u8,
    /// The first space past the No Bet line.
    pub no_bet: u8,
    /// Where each horse starts, and where a move back stops.
    pub starts: [u8; HORSES],
    pub die: Die,
}
