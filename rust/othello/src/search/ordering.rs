//! Move ordering in inner nodes: by how good a move looks, and how few replies it leaves.

use arrayvec::ArrayVec;

use super::draft::Draft;
use super::node::Node;
use super::tune;
use super::worker::{Halt, Worker};
use crate::endgame::{reply_cost, small_empties};
use crate::eval::{DISC, MAX_SCORE, Score};
use crate::kernel::Kernel;
use crate::position::Position;
use crate::square::{Square, Squares};

#[derive(Clone, Copy)]
pub struct Child {
    pub flips: u64,
    pub square: Square,
    /// Lower is tried first.
    cost: i32,
}

impl Child {
    #[inline(always)]
    pub fn position(self, parent: &Node) -> Position {
        parent.position.after(self.square, self.flips)
    }
}

/// Made-up positions can have far more moves than those of real games.
pub type Children = ArrayVec<Child, 64>;

impl<K: Kernel> Worker<'_, K> {
    /// Lists `moves`, and starts to load the table's lines for them.
    #[inline(always)]
    pub fn children(&self, node: &Node, moves: u64) -> Children {
        let mut children = Children::new();
        for square in Squares(moves) {
            let child = Child { flips: self.kernel.flips(node.position, square), square, cost: 0 };
            if node.empties > small_empties() + 1 {
                self.shared.table.slot(child.position(node));
            }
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
        let is_solving = draft.depth == node.empties;
        let look = Draft::midgame(if is_solving {
            ((i32::from(node.empties) - tune(6, 15)).max(0) * 4 / tune(7, 12)) as u8
        } else {
            ((i32::from(draft.depth) - tune(8, 5)).max(0) / 3) as u8
        });
        let low = ((-beta - tune(9, 10) * DISC) | 1).max(-MAX_SCORE - 1);
        let high = ((-alpha + tune(10, 10) * DISC) | 1).min(MAX_SCORE + 1);
        let reply_weight = if is_solving {
            tune(11, 32) + tune(12, 0) * (i32::from(node.empties) - 12)
        } else {
            tune(13, 8)
        };
        for index in 0..children.len() {
            let mut child = children[index];
            let next = node.after(child.square, child.flips);
            let replies = reply_cost(next.position, self.kernel.moves(next.position));
            let mut value = self.search_window(&next, low, high, look)?;
            if is_solving {
                // Of moves that are all good enough, the quickest is the best.
                let enough = -beta - tune(14, 6) * DISC;
                value -= (value - enough).min(0) * tune(15, 8) / 16;
            }
            child.cost = value + replies * reply_weight / 16;
            let mut place = index;
            while place > 0 && children[place - 1].cost > child.cost {
                children[place] = children[place - 1];
                place -= 1;
            }
            children[place] = child;
        }
        Ok(())
    }
}
