//! What a caller asks of a search.

use std::time::Duration;

use super::draft::LEAF_DEPTH;
use super::result::SearchResult;
use crate::ShouldStop;
use crate::eval::{DISC, MAX_SCORE, Score};
use crate::square_set::SquareSet;

/// The time left for the rest of the game, and what each move adds to it.
#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
}

/// Which moves get a score of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breadth {
    /// The best one. Its bounds are those of the position, so they take all moves into account.
    Position,
    /// The best so many, at least one.
    Best(usize),
    /// Those that lose no more than this against the best.
    Within(Score),
}

/// The search ends at the first limit that it meets. With none, it solves the position.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// In moves, passes not counted. A depth that reaches the end of the game is a solve.
    pub depth: Option<u8>,
    pub nodes: Option<u64>,
    pub time: Option<Duration>,
    pub clock: Option<Clock>,
    /// Whether lines may be pruned by estimate. A solve that finishes is exact either way.
    pub selective: bool,
    pub breadth: Breadth,
    /// Only the legal moves among these are searched. There must be one, unless there is no square
    /// to play.
    pub root_moves: SquareSet,
    /// A solve does not tell apart the final scores at or beyond either end of this.
    pub window: (Score, Score),
    /// Whether a solve ends after its first selective passes, with an estimate in place of a proof.
    pub is_guess: bool,
}

impl Request {
    pub const SOLVE: Self = Self {
        depth: None,
        nodes: None,
        time: None,
        clock: None,
        selective: true,
        breadth: Breadth::Position,
        root_moves: SquareSet::from_bits(u64::MAX),
        window: (-MAX_SCORE, MAX_SCORE),
        is_guess: false,
    };

    /// A solve that proves only win, draw or loss.
    pub const OUTCOME: Self = Self { window: (-2 * DISC, 2 * DISC), ..Self::SOLVE };

    /// Whether only a stop can end it before a position with so many `empties` is solved.
    pub(crate) fn is_whole_solve(&self, empties: u8) -> bool {
        let is_limited = self.time.is_some() || self.nodes.is_some() || self.clock.is_some();
        !is_limited && self.depth.is_none_or(|depth| depth >= empties)
    }

    /// The odd number of discs, as a score, if all that a solve asks is which side of it is true.
    pub(super) fn pivot(&self) -> Option<Score> {
        let (lower, upper) = self.window;
        (upper - lower == 2 * DISC).then_some(lower + DISC)
    }

    /// `None` where no depth ends the search short of a solve, or nothing is pruned.
    pub(super) fn last_pass(&self, empties: u8) -> Option<LastPass> {
        let depth = self.depth.filter(|&depth| self.selective && depth < empties)?;
        (depth > LEAF_DEPTH + 1).then_some(LastPass { empties, depth })
    }

    pub const fn to_depth(depth: u8) -> Self {
        Self { depth: Some(depth), ..Self::SOLVE }
    }
}

/// The midgame pass that ends a search to a fixed depth. It prunes less after the root's moves, so that
/// its choice agrees with an analysis to that depth. Under a limit of time, depth repays more.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct LastPass {
    pub empties: u8,
    pub depth: u8,
}

type OnDepth<'a> = &'a dyn Fn(&[SearchResult]);

/// How a caller watches a search and ends it. Any of the search's threads may call `should_stop`,
/// but only the caller's own calls `on_depth`.
#[derive(Clone, Copy)]
pub struct Hooks<'a> {
    pub should_stop: ShouldStop<'a>,
    pub on_depth: Option<OnDepth<'a>>,
}

impl Hooks<'_> {
    pub const NONE: Self = Self { should_stop: &|| false, on_depth: None };
}
