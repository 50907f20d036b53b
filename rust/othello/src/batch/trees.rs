//! PUCT over many positions at once. The caller evaluates one leaf of each tree in a round.

use thiserror::Error;

use super::planes::MASK_SIZE;
use crate::board::{Board, Color};
use crate::kernel::{AnyKernel, Kernel};
use crate::position::Position;
use crate::square::{Move, Square, Squares};
use crate::with_kernel;

/// Room is set aside for this many moves a node. Games average about eight.
const EDGES_A_NODE: usize = 12;
const ROOT: usize = 0;
/// The root is nobody's child, so its index can stand for none.
const UNVISITED: u32 = ROOT as u32;

#[derive(Clone, Copy, Debug, Error, PartialEq)]
pub enum EvaluationError {
    #[error("logits[{0}] holds NaN")]
    NanLogit(usize),
    #[error("logits[{0}] needs a finite greatest value among the legal actions, but has {1}")]
    NoPrior(usize, f64),
    #[error("values[{0}] is {1}")]
    Value(usize, f64),
}

#[derive(Clone, Copy)]
struct Edge {
    prior: f64,
    /// The sum of its visits' values, for the side that makes the move.
    total: f64,
    visits: u32,
    child: u32,
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// Its edges follow the order of these squares. With none, it has a pass or is over.
    squares: u64,
    first_edge: u32,
    visits: u32,
}

impl Node {
    const OVER: u32 = u32::MAX;

    #[inline(always)]
    fn new(kernel: impl Kernel, position: Position) -> Self {
        let squares = kernel.moves(position);
        let is_over = squares == 0 && kernel.moves(position.passed()) == 0;
        Self { position, squares, first_edge: if is_over { Self::OVER } else { 0 }, visits: 1 }
    }

    fn is_over(self) -> bool {
        self.first_edge == Self::OVER
    }

    fn outcome(self) -> f64 {
        self.position.final_score().signum().into()
    }

    fn edges(self) -> std::ops::Range<usize> {
        let count = if self.is_over() { 0 } else { self.squares.count_ones().max(1) };
        let first = if self.is_over() { 0 } else { self.first_edge as usize };
        first..first + count as usize
    }

    fn actions(self) -> impl Iterator<Item = usize> + Clone {
        let pass = (self.squares == 0 && !self.is_over()).then_some(Move::PASS.code().into());
        Squares(self.squares).map(Square::index).chain(pass)
    }
}

struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    /// The edges from the root to the latest leaf.
    path: Vec<u32>,
    /// Whether the last node has yet to be evaluated.
    is_waiting: bool,
}

impl Tree {
    #[inline(always)]
    fn descend(&mut self, kernel: impl Kernel, c_puct: f64) {
        self.path.clear();
        let mut at = ROOT;
        while !self.nodes[at].is_over() {
            let node = self.nodes[at];
            self.nodes[at].visits += 1;
            let (chosen, edge) = self.select(node, c_puct);
            self.path.push(edge as u32);
            if self.edges[edge].child == UNVISITED {
                let square = Squares(node.squares).nth(chosen);
                let next = match square {
                    Some(square) => kernel.play(node.position, square),
                    None => node.position.passed(),
                };
                self.edges[edge].child = self.nodes.len() as u32;
                self.nodes.push(Node::new(kernel, next));
                self.is_waiting = !self.nodes[self.nodes.len() - 1].is_over();
                if self.is_waiting {
                    return;
                }
            }
            at = self.edges[edge].child as usize;
        }
        self.back_up(self.nodes[at].outcome());
    }

    /// The first of the best edges: its place among the node's, and among all.
    #[inline(always)]
    fn select(&self, node: Node, c_puct: f64) -> (usize, usize) {
        let root_of_visits = f64::from(node.visits).sqrt();
        let (mut chosen, mut best) = (0, f64::NEG_INFINITY);
        for (index, edge) in self.edges[node.edges()].iter().enumerate() {
            let visits = f64::from(edge.visits);
            let mean = edge.total / visits.max(1.0);
            let score = mean + c_puct * edge.prior * root_of_visits / (1.0 + visits);
            if score > best {
                (chosen, best) = (index, score);
            }
        }
        (chosen, node.edges().start + chosen)
    }

    /// `value` is for the side to move at the leaf. Passes are edges, so the sides alternate.
    fn back_up(&mut self, mut value: f64) {
        for &edge in self.path.iter().rev() {
            value = -value;
            let edge = &mut self.edges[edge as usize];
            edge.total += value;
            edge.visits += 1;
        }
    }

    fn leaf(&self) -> Option<Node> {
        self.nodes.last().copied().filter(|_| self.is_waiting)
    }

    fn expand(&mut self, leaf: Node, logits: &[f64; MASK_SIZE], value: f64) {
        let (first, greatest) = (self.edges.len(), greatest_legal(leaf, logits));
        let weights = leaf.actions().map(|action| (logits[action] - greatest).exp());
        self.edges.extend(weights.map(|prior| Edge {
            prior,
            total: 0.0,
            visits: 0,
            child: UNVISITED,
        }));
        let sum: f64 = self.edges[first..].iter().map(|edge| edge.prior).sum();
        self.edges[first..].iter_mut().for_each(|edge| edge.prior /= sum);
        let last = self.nodes.len() - 1;
        (self.nodes[last].first_edge, self.is_waiting) = (first as u32, false);
        self.back_up(value);
    }
}

fn greatest_legal(node: Node, logits: &[f64; MASK_SIZE]) -> f64 {
    node.actions().map(|action| logits[action]).fold(f64::NEG_INFINITY, f64::max)
}

/// One search tree for each position. The roots are the first leaves.
///
/// ```
/// use flipstakes_othello::batch::{MASK_SIZE, Trees};
/// use flipstakes_othello::{Position, kernel::AnyKernel};
///
/// let mut trees = Trees::new(AnyKernel::chosen()?, &[Position::START], 8).expect("it is small");
/// trees.expand(&[[0.0; MASK_SIZE]], &[0.0])?;
/// for _ in 0..8 {
///     trees.descend(1.5);
///     trees.expand(&[[0.0; MASK_SIZE]], &[0.0])?;
/// }
/// let (mut policies, mut values) = ([[0.0; MASK_SIZE]], [1.0]);
/// trees.write_results(&mut policies, &mut values);
/// assert_eq!(policies[0].iter().filter(|&&share| share == 0.25).count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Trees {
    kernel: AnyKernel,
    trees: Vec<Tree>,
}

impl Trees {
    /// What is set aside for each position and simulation, the root's included.
    pub const BYTES_A_NODE: usize = size_of::<Node>() + EDGES_A_NODE * size_of::<Edge>();
    /// So that even 64 edges a node can be numbered in 32 bits.
    pub const MAX_SIMULATIONS: usize = 10_000_000;

    /// Nothing if there is no memory for them.
    pub fn new(kernel: AnyKernel, roots: &[Position], simulations: usize) -> Option<Self> {
        let mut trees = Vec::new();
        trees.try_reserve_exact(roots.len()).ok()?;
        for &root in roots {
            let (mut nodes, mut edges) = (Vec::new(), Vec::new());
            nodes.try_reserve_exact(simulations + 1).ok()?;
            edges.try_reserve_exact((simulations + 1) * EDGES_A_NODE).ok()?;
            let root = with_kernel!(kernel, |kernel| Node::new(kernel, root));
            nodes.push(root);
            trees.push(Tree { nodes, edges, path: Vec::new(), is_waiting: !root.is_over() });
        }
        Some(Self { kernel, trees })
    }

    pub fn size(&self) -> usize {
        self.trees.len()
    }

    /// Begins a simulation in each tree. One that meets the end of the game needs no evaluation.
    pub fn descend(&mut self, c_puct: f64) {
        with_kernel!(self.kernel, |kernel| kernel.enter(
            #[inline(always)]
            || for tree in &mut self.trees {
                tree.descend(kernel, c_puct);
            }
        ));
    }

    pub fn is_waiting(&self) -> bool {
        self.trees.iter().any(|tree| tree.is_waiting)
    }

    /// Each tree's leaf and its legal squares. The start stands in where there is none to evaluate.
    pub fn leaves(&self) -> impl Iterator<Item = (Position, u64)> {
        let start = Board::from_position(Position::START, Color::Black).moves().bits();
        let shown = move |leaf: Option<Node>| {
            leaf.map_or((Position::START, start), |leaf| (leaf.position, leaf.squares))
        };
        self.trees.iter().map(Tree::leaf).map(shown)
    }

    /// Ends the simulations with a row for each tree, or changes nothing if a needed row is unfit.
    pub fn expand(
        &mut self,
        logits: &[[f64; MASK_SIZE]],
        values: &[f64],
    ) -> Result<(), EvaluationError> {
        for (row, (tree, (logits, &value))) in
            self.trees.iter().zip(logits.iter().zip(values)).enumerate()
        {
            let Some(leaf) = tree.leaf() else { continue };
            let greatest = greatest_legal(leaf, logits);
            if logits.iter().fold(false, |found, logit| found | logit.is_nan()) {
                return Err(EvaluationError::NanLogit(row));
            } else if !greatest.is_finite() {
                return Err(EvaluationError::NoPrior(row, greatest));
            } else if !value.is_finite() {
                return Err(EvaluationError::Value(row, value));
            }
        }
        for (tree, (logits, &value)) in self.trees.iter_mut().zip(logits.iter().zip(values)) {
            if let Some(leaf) = tree.leaf() {
                tree.expand(leaf, logits, value);
            }
        }
        Ok(())
    }

    /// Gives `share` of each evaluated root's priors to `noise`, scaled over the legal actions.
    pub fn add_noise(&mut self, noise: &[[f64; MASK_SIZE]], share: f64) {
        for (tree, noise) in self.trees.iter_mut().zip(noise) {
            let root = tree.nodes[ROOT];
            let drawn = root.actions().map(|action| noise[action].max(f64::MIN_POSITIVE));
            let sum: f64 = drawn.clone().sum();
            for (edge, drawn) in tree.edges[root.edges()].iter_mut().zip(drawn) {
                edge.prior = (1.0 - share) * edge.prior + share * drawn / sum;
            }
        }
    }

    /// Each action's share of the root's visits, and their mean value. A finished game has its own.
    pub fn write_results(&self, policies: &mut [[f32; MASK_SIZE]], values: &mut [f32]) {
        for (tree, (policy, value)) in self.trees.iter().zip(policies.iter_mut().zip(values)) {
            let root = tree.nodes[ROOT];
            let edges = &tree.edges[root.edges()];
            let visits = f64::from(edges.iter().map(|edge| edge.visits).sum::<u32>().max(1));
            policy.fill(0.0);
            for (action, edge) in root.actions().zip(edges) {
                policy[action] = (f64::from(edge.visits) / visits) as f32;
            }
            let mean = edges.iter().map(|edge| edge.total).sum::<f64>() / visits;
            *value = if root.is_over() { root.outcome() } else { mean } as f32;
        }
    }
}
