//! What each generation plays and learns from.

use crate::fit::Schedule;
use crate::selfplay::Depths;

/// From here on the network has seen enough games that its rare rows need little restraint.
const FIRST_BROAD: usize = 13;
/// From here on large steps add more noise than the games take out.
const FIRST_SLOW: usize = 18;
/// Many quick games teach the most for their time, but also the faults of a shallow search. From here
/// on, fewer and deeper games take those out.
const FIRST_DEEP: usize = 22;

/// Enough for games that only have to supply a calibration with positions.
pub const SAMPLING: Depths = Depths { midgame: 4, solves_from: 12 };

/// Early generations are quick and rough: they only have to teach the next one how to play.
pub struct Plan {
    pub games: usize,
    pub depths: Depths,
    /// How much of a label comes from later in the game rather than from the position's own search.
    /// Later scores know more, but carry the noise of the mistakes in between.
    pub hindsight: f32,
    /// The fit uses the games of this generation and the later ones.
    pub oldest_used: usize,
    pub schedule: Schedule,
}

pub fn plan(generation: usize) -> Plan {
    let (games, depth, solves_from, hindsight, oldest_used, epochs, pace) = match generation {
        0 => (20_000, 1, 6, 1.0, 0, 2, 1.0),
        1..=3 => (60_000, 1, 8, 0.9, generation, 2, 1.0),
        4..=5 => (200_000, 2, 10, 0.8, generation, 2, 1.0),
        6 => (600_000, 2, 11, 0.7, 6, 2, 1.0),
        7 => (1_000_000, 2, 11, 0.7, 6, 2, 0.8),
        8..FIRST_BROAD => (500_000, 4, 12, 0.7, (generation - 3).max(7), 2, 0.7),
        FIRST_BROAD..FIRST_SLOW => {
            (2_000_000, 2, 10, 0.6, (generation - 1).max(FIRST_BROAD), 1, 0.25)
        }
        FIRST_SLOW => (2_000_000, 2, 10, 0.6, generation - 1, 1, 0.08),
        19..FIRST_DEEP => (1_000_000, 4, 12, 0.6, (generation - 2).max(19), 1, 0.05),
        // Deep games alone are too few, and a fit to them adds as much noise as it takes out.
        _ => (500_000, 7, 16, 0.6, (generation - 5).max(20), 1, 0.03),
    };
    let decay = match generation {
        ..FIRST_BROAD => 0.256,
        FIRST_BROAD..FIRST_SLOW => 0.03,
        _ => 0.01,
    };
    let depths = Depths { midgame: depth, solves_from };
    let schedule = Schedule { epochs, pace, decay };
    Plan { games, depths, hindsight, oldest_used, schedule }
}
