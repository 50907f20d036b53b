//! The limits on a running search, and how a clock is shared out over a game.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam_utils::CachePadded;

use super::request::{Clock, Request};
use crate::ShouldStop;

/// Kept back from a clock, for the caller's own work and for a busy machine.
const RESERVE: Duration = Duration::from_millis(150);
/// For the first solve, which may take far longer than usual, and for the moves after it.
const SPARE_SHARES: u32 = 3;
/// A new pass begins until this percentage of a move's share, by how often its best move was confirmed.
const BEGINS_UNTIL: [u32; 6] = [132, 114, 96, 78, 60, 42];
/// Near enough for any machine, where a proof's size is only known to a factor of ten.
const NODES_A_SECOND: f64 = 20e6;

pub struct Budget<'a> {
    started: Instant,
    /// This move's share of a clock.
    share: Option<Duration>,
    hard_time: Duration,
    max_nodes: u64,
    should_stop: ShouldStop<'a>,
    /// All threads write it, so it keeps away from what they read at every node.
    nodes: CachePadded<AtomicU64>,
    spent: AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(request: &Request, empties: u8, should_stop: ShouldStop<'a>) -> Self {
        let (share, most) = request.clock.map(|clock| share_of(clock, empties)).unzip();
        Self {
            started: Instant::now(),
            share,
            hard_time: most.into_iter().chain(request.time).min().unwrap_or(Duration::MAX),
            max_nodes: request.nodes.unwrap_or(u64::MAX),
            should_stop,
            nodes: CachePadded::default(),
            spent: AtomicBool::new(false),
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
    }

    /// Whether it lasts for a usual exact solve.
    pub fn affords_proof(&self, empties: u8) -> bool {
        u32::from(empties) <= solvable(self.hard_time) && self.max_nodes >> empties.min(63) > 0
    }

    /// How many nodes a thread may search between two calls of [`Self::check`].
    pub fn longest_interval(&self) -> u64 {
        (self.max_nodes / 64).min(8192)
    }

    pub fn check(&self) {
        let is_late = self.hard_time != Duration::MAX && self.elapsed() >= self.hard_time;
        if is_late || self.nodes() >= self.max_nodes || (self.should_stop)() {
            self.end();
        }
    }

    /// `confirmations` counts the latest passes that left the best move as it was.
    pub fn allows_another_depth(&self, confirmations: usize) -> bool {
        self.check();
        let percent = BEGINS_UNTIL[confirmations.min(BEGINS_UNTIL.len() - 1)];
        let is_early = |share: Duration| self.elapsed() < (share / 100).saturating_mul(percent);
        !self.is_spent() && self.share.is_none_or(is_early)
    }

    pub fn end(&self) {
        self.spent.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.spent.load(Relaxed)
    }
}

/// The empty squares of a usual exact solve that fits in `time`. It takes twice the nodes for each.
fn solvable(time: Duration) -> u32 {
    match (time.as_secs_f64() * NODES_A_SECOND) as u64 {
        u64::MAX => 64,
        nodes => nodes.max(1).ilog2(),
    }
}

/// The share of one move, and the most that it may take.
fn share_of(clock: Clock, empties: u8) -> (Duration, Duration) {
    let usable = clock.remaining.saturating_sub(RESERVE).max(clock.remaining / 8);
    // The moves after the first solve take next to no time, and a longer clock gets to that solve sooner.
    let share_until = |solved: u32| {
        let moves_left = u32::from(empties).saturating_sub(solved) / 2 + SPARE_SHARES;
        (usable / moves_left).saturating_add(clock.increment)
    };
    let share = share_until(solvable(share_until(solvable(usable))));
    (share, share.saturating_mul(3).min(usable / 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_gets_its_share_of_a_clock_and_never_more_than_half() {
        let second = Duration::from_secs(1);
        let clock = |seconds, increment| Clock { remaining: seconds * second + RESERVE, increment };
        // A second solves 24 empty squares, which are seven moves away.
        assert_eq!(share_of(clock(10, Duration::ZERO), 38), (second, 3 * second));
        assert_eq!(share_of(clock(10, 9 * second), 38).1, 5 * second);
        // With eight times the time, the solve comes a move sooner.
        assert_eq!(share_of(clock(81, Duration::ZERO), 39).0, 9 * second);
    }

    #[test]
    fn a_proof_is_in_reach_unless_a_limit_is_too_small_for_it() {
        let reach = |request: Request| {
            let budget = Budget::new(&request, 30, &|| false);
            (0..=64).take_while(|&empties| budget.affords_proof(empties)).last()
        };
        assert_eq!(reach(Request::SOLVE), Some(64));
        assert_eq!(reach(Request { nodes: Some(1 << 20), ..Request::SOLVE }), Some(20));
        assert_eq!(
            reach(Request { time: Some(Duration::from_secs(1)), ..Request::SOLVE }),
            Some(24)
        );
    }
}
