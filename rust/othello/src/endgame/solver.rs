//! What one thread needs to solve small endgames. Each tier adds its own methods.

use super::cache::Cache;
use super::stability::Edges;
use crate::kernel::Kernel;
use crate::position::Position;
use crate::proof_size::Predictor;

pub struct Solver<'a, K> {
    pub(super) kernel: K,
    pub(super) predictor: &'a Predictor,
    pub(super) cache: &'a mut Cache,
    pub(super) nodes: u64,
    edges: &'static Edges,
}

impl<'a, K: Kernel> Solver<'a, K> {
    pub fn new(kernel: K, predictor: &'a Predictor, cache: &'a mut Cache) -> Self {
        Self { kernel, predictor, cache, nodes: 0, edges: Edges::shared() }
    }

    #[inline(always)]
    pub fn take_nodes(&mut self) -> u64 {
        std::mem::take(&mut self.nodes)
    }

    /// An upper bound below `pivot`, if the opponent's stable discs give one.
    #[inline(always)]
    pub fn stable_ceiling(&self, position: Position, empties: u8, pivot: i32) -> Option<i32> {
        let ceiling = |stable: u64| 64 - 2 * stable.count_ones() as i32;
        // Some discs are always loose, and more of them the emptier the board is.
        let loose = 10 + 3 * i32::from(empties) / 2;
        if ceiling(position.other) + loose >= pivot {
            return None;
        }
        Some(ceiling(self.edges.stable_discs(position))).filter(|&ceiling| ceiling < pivot)
    }
}
