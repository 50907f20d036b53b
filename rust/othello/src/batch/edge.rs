//! A move in a search tree, with what its visits have found.

#[derive(Clone, Copy)]
pub struct Edge {
    pub prior: f64,
    /// The sum of its visits' values, for the side that makes the move.
    pub total: f64,
    pub visits: u32,
    pub child: u32,
}

impl Edge {
    /// It is 0 before the first visit.
    #[inline(always)]
    pub fn mean(&self) -> f64 {
        self.total / f64::from(self.visits).max(1.0)
    }
}
