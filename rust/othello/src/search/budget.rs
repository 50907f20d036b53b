//! The limits on a running search, and how a clock is shared out over a game.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use crossbeam_utils::CachePadded;

use super::request::{Clock, Request};
use crate::ShouldStop;

/// Kept back from a clock, for the caller's own work and for a busy machine.
const RESERVE: Duration = Duration::from_millis(150);
/// With this few empty squares a move takes no time worth planning for.
const INSTANT_EMPTIES: u8 = 16;

pub struct Budget<'a> {
    started: Instant,
    /// After this, no new depth begins.
    soft_time: Duration,
    hard_time: Duration,
    max_nodes: u64,
    should_stop: ShouldStop<'a>,
    /// All threads write it, so it keeps away from what they read at every node.
    nodes: CachePadded<AtomicU64>,
    spent: AtomicBool,
}

impl<'a> Budget<'a> {
    pub fn new(request: &Request, empties: u8, should_stop: ShouldStop<'a>) -> Self {
        let time = request.time.unwrap_or(Duration::MAX);
        let (soft, hard) = request.clock.map_or((time, time), |clock| share_of(clock, empties));
        Self {
            started: Instant::now(),
            soft_time: soft.min(time),
            hard_time: hard.min(time),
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

    pub fn allows_another_depth(&self) -> bool {
        self.check();
        !self.is_spent() && (self.soft_time == Duration::MAX || self.elapsed() < self.soft_time)
    }

    pub fn end(&self) {
        self.spent.store(true, Relaxed);
    }

    #[inline(always)]
    pub fn is_spent(&self) -> bool {
        self.spent.load(Relaxed)
    }
}

/// The soft and the hard limit for one move.
fn share_of(clock: Clock, empties: u8) -> (Duration, Duration) {
    let usable = clock.remaining.saturating_sub(RESERVE).max(clock.remaining / 8);
    let moves_left = u32::from(empties.saturating_sub(INSTANT_EMPTIES)) / 2 + 2;
    let share = (usable / moves_left).saturating_add(clock.increment);
    let hard = share.saturating_mul(2).min(usable / 2);
    ((share / 5 * 3).min(hard), hard)
}
