//! The top of a proof: positions, merged under symmetry, with what is proven and what is guessed.

use std::collections::HashMap;

use crate::board::Board;
use crate::position::Position;
use crate::square::Move;
use crate::symmetry::Symmetry;

/// Final scores from `lower` to `upper`, in discs for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    pub const ANY: Self = Self { lower: -64, upper: 64 };
    /// The window that tells apart a loss, a draw and a win.
    pub const OUTCOMES: Self = Self { lower: -2, upper: 2 };

    /// The scores within `reach` of `score`.
    pub fn around(score: i32, reach: i32) -> Self {
        Self { lower: score - reach, upper: score + reach }.clamped(Self::ANY)
    }

    /// Whether the score lies above the odd `pivot`, if these bounds tell.
    pub fn beats(self, pivot: i32) -> Option<bool> {
        (self.lower > pivot || self.upper < pivot).then_some(self.lower > pivot)
    }

    pub fn clamped(self, within: Self) -> Self {
        let clamp = |score: i32| score.max(within.lower).min(within.upper);
        Self { lower: clamp(self.lower), upper: clamp(self.upper) }
    }

    pub fn is_exact(self) -> bool {
        self.lower == self.upper
    }

    /// Whether these are scores that a game can end with, in order.
    pub fn is_possible(self) -> bool {
        let Self { lower, upper } = self;
        -64 <= lower && lower <= upper && upper <= 64 && (lower | upper) % 2 == 0
    }

    /// Those of a position whose moves lead to `children`.
    fn of_best(children: impl Iterator<Item = Self>) -> Option<Self> {
        let for_mover = children.map(|child| Self { lower: -child.upper, upper: -child.lower });
        for_mover.reduce(|a, b| Self { lower: a.lower.max(b.lower), upper: a.upper.max(b.upper) })
    }
}

pub type NodeId = usize;

pub struct Node {
    pub proven: Bounds,
    /// What searches from its parents have estimated.
    pub guessed: Bounds,
    /// The guess, corrected by what is proven and by the children, whose guesses look deeper.
    pub likely: Bounds,
    children: Vec<NodeId>,
    parents: Vec<NodeId>,
}

/// A move, as played on the board that was asked about, and where it leads.
#[derive(Clone, Copy)]
pub struct Edge {
    pub played: Move,
    pub board: Board,
    pub node: NodeId,
}

#[derive(Default)]
pub struct Tree {
    pub nodes: Vec<Node>,
    /// How many nodes have been expanded.
    pub expansions: usize,
    ids: HashMap<Position, NodeId>,
}

impl Tree {
    /// The node of `board`, which is added if it is new.
    pub fn node_of(&mut self, board: Board) -> NodeId {
        let position = board.position();
        *self.ids.entry(Symmetry::to_canonical(position).position(position)).or_insert_with(|| {
            let proven = if board.is_over() {
                Bounds::around(position.final_score(), 0)
            } else {
                Bounds::ANY
            };
            let (children, parents) = (Vec::new(), Vec::new());
            self.nodes.push(Node {
                proven,
                guessed: Bounds::ANY,
                likely: proven,
                children,
                parents,
            });
            self.nodes.len() - 1
        })
    }

    /// Every legal move of `board`, a forced pass included.
    pub fn edges(&mut self, board: Board) -> Vec<Edge> {
        let moves = board.moves().iter().map(Move::from).chain([Move::PASS]);
        let boards = moves.filter_map(|played| Some((played, board.play(played).ok()?)));
        boards.map(|(played, board)| Edge { played, board, node: self.node_of(board) }).collect()
    }

    /// From now on, the node's bounds follow those at the ends of `edges`.
    pub fn expand(&mut self, id: NodeId, edges: &[Edge]) {
        if self.nodes[id].children.is_empty() && !edges.is_empty() {
            self.expansions += 1;
            self.nodes[id].children = edges.iter().map(|edge| edge.node).collect();
            edges.iter().for_each(|edge| self.nodes[edge.node].parents.push(id));
            self.update(id, |_| {});
        }
    }

    /// Changes a node, and backs the change up as far as it matters.
    pub fn update(&mut self, id: NodeId, change: impl FnOnce(&mut Node)) {
        let before = (self.nodes[id].proven, self.nodes[id].likely);
        change(&mut self.nodes[id]);
        self.back_up(id, before);
    }

    fn back_up(&mut self, id: NodeId, before: (Bounds, Bounds)) {
        let best = |bounds: fn(&Node) -> Bounds| {
            let children = self.nodes[id].children.iter().map(|&child| bounds(&self.nodes[child]));
            Bounds::of_best(children).unwrap_or(Bounds::ANY)
        };
        let (proven, likely) = (best(|child| child.proven), best(|child| child.likely));
        let node = &mut self.nodes[id];
        node.proven = proven.clamped(node.proven);
        node.likely = node.guessed.clamped(likely).clamped(node.proven);
        if (node.proven, node.likely) != before {
            for parent in node.parents.clone() {
                self.back_up(parent, (self.nodes[parent].proven, self.nodes[parent].likely));
            }
        }
    }
}
