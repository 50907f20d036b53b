//! What each generation plays and learns from.

use crate::calibrate::Reach;
use crate::fit::Schedule;
use crate::selfplay::Depths;

/// From this generation on, one has games enough to improve on any earlier weights by itself.
const FIRST_THOROUGH: usize = 13;
/// It takes out the noise that the larger steps left in the weights.
const POLISH: Schedule = Schedule { epochs: 1, pace: 0.03 };

/// Early generations are quick and rough: they only have to teach the next one how to play.
pub struct Plan {
    pub games: usize,
    pub depths: Depths,
    /// How much of a label comes from later in the game rather than from the position's own search.
    /// Later scores know more, but carry the noise of the mistakes in between.
    pub hindsight: f32,
    /// The fit uses the games of this generation and the later ones.
    pub oldest_used: usize,
    /// The fits, one after the other.
    pub schedules: Vec<Schedule>,
    pub reach: Reach,
}

pub fn plan(generation: usize) -> Plan {
    let (games, depth, solves_from, hindsight, oldest_used, epochs, pace) = match generation {
        0 => (20_000, 1, 6, 1.0, 0, 2, 1.0),
        1..=3 => (60_000, 1, 8, 0.9, generation, 2, 1.0),
        4..=5 => (200_000, 2, 10, 0.8, generation, 2, 1.0),
        6 => (600_000, 2, 11, 0.7, 6, 2, 1.0),
        7 => (1_000_000, 2, 11, 0.7, 6, 2, 0.8),
        8..FIRST_THOROUGH => (500_000, 4, 12, 0.7, (generation - 3).max(7), 2, 0.7),
        _ => (2_000_000, 7, 16, 0.6, FIRST_THOROUGH, 2, 0.5),
    };
    let (depths, schedule) = (Depths { midgame: depth, solves_from }, Schedule { epochs, pace });
    let (schedules, reach) = match generation < FIRST_THOROUGH {
        true => (vec![schedule], Reach { depth: 8, longest_solve: 18 }),
        false => (vec![schedule, POLISH], Reach { depth: 18, longest_solve: 26 }),
    };
    Plan { games, depths, hindsight, oldest_used, schedules, reach }
}
