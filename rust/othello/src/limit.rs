//! The limits that a caller puts on an engine, and what they mean to each kind of search.

use std::collections::HashMap;
use std::time::Duration;

use crate::engine::Engine;
use crate::level::Level;
use crate::position::Position;
use crate::search::{Breadth, Clock, Hooks, Request, SearchResult};
use crate::square_set::SquareSet;

/// A search ends at the first of these that it meets.
///
/// ```
/// use flipstakes_othello::Limit;
///
/// assert_eq!(Limit::default().for_play().depth, Some(Limit::DEFAULT_DEPTH));
/// assert_eq!(Limit { nodes: Some(1000), ..Limit::default() }.for_play().depth, None);
/// assert_eq!(Limit::default().for_solve().depth, None);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limit {
    /// In moves, passes not counted.
    pub depth: Option<u8>,
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    pub level: Option<Level>,
    /// The time left for the rest of the game.
    pub clock: Option<Duration>,
    /// What each move adds to `clock`. Alone, it limits nothing.
    pub increment: Option<Duration>,
}

impl Limit {
    /// For a search that nothing else limits.
    pub const DEFAULT_DEPTH: u8 = 12;

    pub fn is_unlimited(&self) -> bool {
        Self { increment: None, ..*self } == Self::default()
    }

    /// A request that goes on to the end of the game unless it meets a limit. It ignores the level.
    pub fn for_solve(&self) -> Request {
        let increment = self.increment.unwrap_or_default();
        let clock = self.clock.map(|remaining| Clock { remaining, increment });
        Request { depth: self.depth, nodes: self.nodes, time: self.time, clock, ..Request::SOLVE }
    }

    /// As `for_solve`, but with the default depth if there is no limit at all.
    pub fn for_play(&self) -> Request {
        if self.is_unlimited() { Request::to_depth(Self::DEFAULT_DEPTH) } else { self.for_solve() }
    }
}

/// Which lines a search looks at.
#[derive(Clone, Copy, Debug)]
pub struct Scope {
    /// Whether lines may be pruned by estimate.
    pub selective: bool,
    /// The first moves to choose among, if not all. One at least must be legal.
    pub root_moves: Option<SquareSet>,
}

impl Scope {
    pub const DEFAULT: Self = Self { selective: true, root_moves: None };

    pub fn applied_to(self, request: Request) -> Request {
        let root_moves = self.root_moves.unwrap_or(request.root_moves);
        Request { selective: self.selective, root_moves, ..request }
    }
}

/// How an engine plays when a search names no level of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strength {
    /// With none, it plays the best move that it finds.
    pub level: Option<Level>,
    /// Varies a level's choices.
    pub seed: u64,
}

impl Strength {
    /// One for each of a batch's positions. A level would answer equal positions alike, so each
    /// repeat gets another seed.
    pub fn for_each(self, positions: &[Position]) -> impl Iterator<Item = Self> {
        const ODD: u64 = 0xd6e8_feb8_6659_fd93;
        let mut seen = HashMap::<Position, u64>::new();
        positions.iter().map(move |&position| {
            let repeats = self
                .level
                .map_or(0, |_| *seen.entry(position).and_modify(|n| *n += 1).or_default());
            Self { seed: self.seed ^ repeats.wrapping_mul(ODD), ..self }
        })
    }

    /// The move of the limit's level, or of this one, or else the best move.
    pub fn search(
        self,
        engine: &mut Engine,
        position: Position,
        limit: &Limit,
        scope: Scope,
        hooks: Hooks,
    ) -> SearchResult {
        let limit = Limit { level: limit.level.or(self.level), ..*limit };
        let request = scope.applied_to(limit.for_play());
        match limit.level {
            Some(level) => engine.play_at(level, self.seed, position, &request, hooks),
            None => engine.search(position, &request, hooks),
        }
    }

    /// The request for the `best` so many moves, or for all. A level only sets its depth, and this
    /// one counts only where there is no other limit.
    pub fn analysis(self, position: Position, limit: &Limit, best: Option<usize>) -> Request {
        let level = if limit.is_unlimited() { self.level } else { limit.level };
        let breadth = Breadth::Best(best.unwrap_or(64));
        let request = Request { breadth, ..Limit { level, ..*limit }.for_play() };
        level.map_or(request, |level| level.limit(position, &request))
    }
}
