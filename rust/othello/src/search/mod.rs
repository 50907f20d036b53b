//! Alpha-beta search, from the root down to where the endgame's small tiers take over.
//!
//! A *null-window* search asks whether a position's value lies above or below an odd *pivot*. Its answer is a bound
//! beyond the pivot: a lower bound if it is above, and an upper bound if it is below.

mod budget;
pub mod custom;
mod deepening;
mod draft;
mod forecast;
mod history;
mod leaves;
mod node;
mod null_window;
mod ordering;
mod principal;
mod probcut;
mod question;
mod request;
mod result;
mod root;
mod solve;
mod solve_order;
mod split;
mod table;
mod team;
mod wipe_out;
mod worker;

// `team` and `table` take these from here, so that `rust/interleavings` can give them others.
use std::sync::atomic;
/// Each of a thread's split points is shallower than the one before, so there are never more.
const NESTING: usize = 64;

pub(crate) use deepening::{Resources, prove, search};
pub use probcut::shallow_depth;
pub use request::{Breadth, Clock, Hooks, Request};
pub use result::SearchResult;
pub(crate) use table::Table;
pub(crate) use worker::Caches;
