//! Playing strengths from 1 to 10.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::eval::{DISC, Score};
use crate::position::Position;
use crate::search::{Breadth, Request};

/// How deep a level looks, and how many discs it may give away on a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level {
    depth: u8,
    /// It sees to the end of the game from this many empty squares.
    solves_from: u8,
    /// The most that a move may lose. Each move draws its own budget, from nothing up to this.
    slack: Score,
}

const LEVELS: [Level; 10] = [
    Level { depth: 1, solves_from: 0, slack: 28 * DISC },
    Level { depth: 1, solves_from: 2, slack: 20 * DISC },
    Level { depth: 1, solves_from: 4, slack: 13 * DISC },
    Level { depth: 1, solves_from: 6, slack: 8 * DISC },
    Level { depth: 2, solves_from: 8, slack: 5 * DISC },
    Level { depth: 3, solves_from: 10, slack: 5 * DISC / 2 },
    Level { depth: 5, solves_from: 12, slack: DISC },
    Level { depth: 8, solves_from: 16, slack: DISC / 2 },
    Level { depth: 12, solves_from: 19, slack: DISC / 2 },
    Level { depth: 18, solves_from: 22, slack: DISC / 4 },
];

impl Level {
    pub const HIGHEST: u8 = LEVELS.len() as u8;

    pub fn new(number: u8) -> Option<Self> {
        LEVELS.get(usize::from(number).checked_sub(1)?).copied()
    }

    pub fn number(self) -> u8 {
        LEVELS.iter().take_while(|&&level| level != self).count() as u8 + 1
    }

    /// `request`, going no deeper than this level looks.
    pub fn limit(self, position: Position, request: &Request) -> Request {
        let empties = position.empties();
        let depth = if empties <= self.solves_from { empties.max(1) } else { self.depth };
        Request { depth: Some(request.depth.map_or(depth, |given| given.min(depth))), ..*request }
    }

    /// The moves that this level may choose from. The same seed and position give the same answer.
    pub(crate) fn breadth(self, position: Position, seed: u64) -> Breadth {
        Breadth::Within(self.loss(position, seed))
    }

    pub(crate) fn loss(self, position: Position, seed: u64) -> Score {
        let mut random = SplitMix64::seed_from_u64(position.hashes().0 ^ seed);
        random.random_range(0..=self.slack)
    }
}
