//! The search's own source files, compiled on loom's atomics.
//!
//! Loom runs each test for every order of its threads' steps, and for every stale value that a
//! processor with a weak memory order, such as an ARM one, may read.

#![allow(dead_code, reason = "the search uses more of these files than the tests do")]

use loom::sync::atomic;
use loom::thread::spawn;

#[path = "../../../othello/src/search/draft.rs"]
mod draft;
#[path = "../../../othello/src/position.rs"]
mod position;
#[path = "../../../othello/src/square.rs"]
mod square;
#[path = "../../../othello/src/search/table.rs"]
mod table;
#[path = "../../../othello/src/search/team.rs"]
mod team;

mod sharing;
mod storing;

/// Loom makes every atomic anew for each order, so a seat has only the split points that it needs.
const NESTING: usize = 2;

/// All that those files need of the evaluation.
mod eval {
    pub type Score = i32;
    pub const MAX_SCORE: Score = 2048;
}

/// A table of one line. Loom's atomics cannot lie in mapped memory.
mod memory {
    pub type Line = [[super::atomic::AtomicU64; 2]; 4];

    pub struct Lines([Line; 1]);

    impl Lines {
        pub fn new(_bytes: usize) -> std::io::Result<Self> {
            Ok(Self(Default::default()))
        }

        pub fn as_slice(&self) -> &[Line] {
            &self.0
        }
    }

    pub fn prefetch<T>(_: &T) {}
}

/// Runs `test` for every order in which threads are preempted at most twice, or as often as
/// `LOOM_MAX_PREEMPTIONS` says.
fn explore(test: fn()) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound.get_or_insert(2);
    model.check(test);
}
