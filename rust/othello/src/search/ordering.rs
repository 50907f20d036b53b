//! The moves of an inner node, and their order in the midgame: by how good a move looks, and how few replies it leaves.

use arrayvec::ArrayVec;

use super::draft::Draft;
use super::node::Node;
use super::worker::{Halt, Worker};
use crate::endgame::reply_cost;
use crate::eval::{DISC, MAX_SCORE, Score};
use crate::kernel::Kernel;
use crate::position::Position;
use crate::square::{Square, Squares};

/// Moves further than this from the window need not be told apart.
const WINDOW: Score = 8 * DISC;
/// What each reply that a move leaves counts against it.
const REPLY_WEIGHT: Score = 20;

#[derive(Clone, Copy)]
pub struct Child {
    pub flips: u64,
    pub square: Square,
    /// Lower is tried first.
    pub cost: i32,
}

impl Child {
    #[inline(always)]
    pub fn new(kernel: impl Kernel, parent: &Node, square: Square) -> Self {
        Self { flips: kernel.flips(parent.position, square), square, cost: 0 }
    }

    #[inline(always)]
    pub fn position(self, parent: &Node) -> Position {
        parent.position.after(self.square, self.flips)
    }
}

/// Made-up positions can have far more moves than those of real games.
pub type Children = ArrayVec<Child, 64>;

/// Sorts `child` in among the first `count` of `children`, which then are one more.
#[inline(always)]
fn insert(children: &mut [Child], count: usize, child: Child) {
    let mut place = count;
    while place > 0 && children[place - 1].cost > child.cost {
        children[place] = children[place - 1];
        place -= 1;
    }
    children[place] = child;
}

pub fn squares_of(children: &[Child]) -> ArrayVec<Square, 64> {
    children.iter().map(|child| child.square).collect()
}

impl<K: Kernel> Worker<'_, K> {
    /// Lists `moves`, and starts to load the table's lines for them.
    #[inline(always)]
    pub fn children(&self, node: &Node, moves: u64) -> Children {
        let mut children = Children::new();
        for square in Squares(moves) {
            let child = Child::new(self.kernel, node, square);
            self.shared.table.slot(child.position(node));
            children.push(child);
        }
        children
    }

    #[inline(always)]
    pub fn sort(
        &mut self,
        node: &Node,
        children: &mut [Child],
        (alpha, beta): (Score, Score),
        draft: Draft,
    ) -> Result<(), Halt> {
        if children.len() < 2 {
            return Ok(());
        }
        let look = Draft::midgame(draft.depth.saturating_sub(8) / 3);
        let low = ((-beta - WINDOW) | 1).max(-MAX_SCORE - 1);
        let high = ((-alpha + WINDOW) | 1).min(MAX_SCORE + 1);
        for index in 0..children.len() {
            let mut child = children[index];
            let next = node.after(child.square, child.flips);
            let replies = reply_cost(
                next.position.own,
                next.position.other,
                self.kernel.moves(next.position),
                0,
            ) as i32;
            child.cost = self.search_window(&next, low, high, look)? + replies * REPLY_WEIGHT / 16;
            insert(children, index, child);
        }
        Ok(())
    }
}
