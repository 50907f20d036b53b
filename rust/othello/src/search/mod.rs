//! Alpha-beta search, from the root down to where the endgame's small tiers take over.
//!
//! A *probe* asks whether a position's value lies above or below an odd *pivot*. Its answer is a bound
//! beyond the pivot: a lower bound if it is above, and an upper bound if it is below.

mod budget;
mod deepening;
mod draft;
mod leaves;
mod node;
mod ordering;
mod principal;
mod probcut;
mod probe;
mod request;
mod result;
mod root;
mod split;
mod table;
mod wipe_out;
mod worker;

pub(crate) use deepening::{Resources, search};
pub use probcut::shallow_depth;
pub use request::{Breadth, Clock, Hooks, Request};
pub use result::SearchResult;
pub(crate) use table::Table;
