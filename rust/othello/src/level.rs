//! Playing strengths from 1 to 10.
//!
//! A level errs as people do: it looks a little way ahead, and prefers a move that appeals to it
//! to one that is slightly better. Corners appeal, and so do the squares beside them and
//! many flips. Chance does the rest.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::eval::{DISC, MAX_SCORE, Score};
use crate::kernel::{Kernel, Portable};
use crate::position::Position;
use crate::search::{Breadth, Request};
use crate::square::{C_SQUARES, CORNERS, Square, X_SQUARES};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Level {
    number: f64,
    depth: u8,
    /// It sees to the end of the game from this many empty squares.
    solves_from: u8,
    /// How many discs the greatest appeal is worth to it, and so the most that it knowingly loses.
    slack: f64,
}

/// The depth, `solves_from` and slack of each half step, fitted so that the steps gain alike.
const STEPS: [(u8, u8, f64); 19] = [
    (1, 0, 1000.0),
    (1, 0, 178.0),
    (1, 2, 105.0),
    (1, 2, 73.0),
    (1, 4, 52.0),
    (1, 4, 38.0),
    (1, 6, 27.0),
    (2, 6, 26.0),
    (2, 8, 18.0),
    (2, 8, 10.0),
    (3, 10, 9.0),
    (4, 10, 6.5),
    (5, 12, 5.0),
    (6, 14, 3.5),
    (7, 16, 2.0),
    (9, 17, 1.5),
    (12, 19, 1.0),
    (15, 20, 0.6),
    (18, 22, 0.25),
];

/// The parts of a move's appeal, which is at most 1.
const CORNER: f64 = 0.38;
const BESIDE_CORNER: f64 = 0.17;
const FLIPS: f64 = 0.15;
const CHANCE: f64 = 1.0 - CORNER - FLIPS;
/// More flips than this appeal no more.
const MANY_FLIPS: u32 = 8;

impl Level {
    pub const LOWEST: u8 = 1;
    pub const HIGHEST: u8 = 10;

    /// Between two half steps it looks as far as the lower one, with a slack between theirs.
    pub fn new(number: f64) -> Option<Self> {
        (f64::from(Self::LOWEST)..=f64::from(Self::HIGHEST)).contains(&number).then(|| {
            let steps = 2.0 * (number - f64::from(Self::LOWEST));
            let (depth, solves_from, below) = STEPS[steps as usize];
            let (_, _, above) = STEPS[steps.ceil() as usize];
            let slack = 1.0 / ((1.0 - steps.fract()) / below + steps.fract() / above);
            Self { number, depth, solves_from, slack }
        })
    }

    pub fn number(self) -> f64 {
        self.number
    }

    /// `request`, going no deeper than this level looks.
    pub fn limit(self, position: Position, request: &Request) -> Request {
        let empties = position.empties();
        let depth = if empties <= self.solves_from { empties.max(1) } else { self.depth };
        Request { depth: Some(request.depth.map_or(depth, |given| given.min(depth))), ..*request }
    }

    /// The moves that their appeal could make up for.
    pub(crate) fn breadth(self) -> Breadth {
        Breadth::Within(((self.slack * f64::from(DISC)) as Score).min(2 * MAX_SCORE))
    }

    /// What a move with this `score` is worth to the level. A seed always gives the same answer.
    #[inline(always)]
    pub(crate) fn liking(self, position: Position, seed: u64, square: Square, score: Score) -> i64 {
        let mut random = SplitMix64::seed_from_u64(position.hashes().0 ^ seed ^ square.bit());
        let flips = Portable.flips(position, square).count_ones().min(MANY_FLIPS);
        let place = match square.bit() {
            bit if bit & CORNERS != 0 => CORNER,
            bit if bit & (X_SQUARES | C_SQUARES) != 0 => BESIDE_CORNER,
            _ => 0.0,
        };
        let appeal = place
            + FLIPS * f64::from(flips) / f64::from(MANY_FLIPS)
            + CHANCE * random.random::<f64>();
        // The fine unit keeps ties rare, so the order in which moves come does not matter.
        ((f64::from(score) + self.slack * f64::from(DISC) * appeal) * 65536.0) as i64
    }
}
