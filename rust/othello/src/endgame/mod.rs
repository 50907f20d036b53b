//! The exact solver's lower tiers, where nearly all of its nodes are. Scores here are whole discs.
//!
//! The fewer the empty squares, the less it pays to think before trying a move: so `sorted` orders moves
//! by the predictor or the replies they leave, `parity` only by region, and `last` does not even list them.

mod cache;
mod choices;
mod last;
mod parity;
mod sorted;
mod stability;

pub use cache::Cache;
pub use choices::reply_cost;
use stability::Edges;

use crate::kernel::Kernel;
use crate::position::Position;
use crate::proof_size::Predictor;

/// The most empty squares that [`Solver::null_window`] is meant for.
pub const SMALL_EMPTIES: u8 = 11;
pub struct Solver<'a, K> {
    kernel: K,
    predictor: &'a Predictor,
    cache: &'a mut Cache,
    edges: &'static Edges,
    nodes: u64,
}

impl<'a, K: Kernel> Solver<'a, K> {
    pub fn new(kernel: K, predictor: &'a Predictor, cache: &'a mut Cache) -> Self {
        Self { kernel, predictor, cache, edges: Edges::shared(), nodes: 0 }
    }

    /// A bound on the final score that lies beyond the odd `pivot`.
    #[inline(always)]
    pub fn null_window(&mut self, position: Position, pivot: i32) -> i32 {
        let (empties, odd) = (position.empties(), parity::odd_quadrants(position.empty()));
        let moves = self.kernel.moves(position);
        if empties > 5 {
            self.solve_sorted(position, pivot, moves, odd)
        } else if empties == 5 {
            self.solve_five(position, pivot, moves, odd)
        } else {
            self.solve_last(position, pivot)
        }
    }

    #[inline(always)]
    pub fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.nodes)
    }
}
