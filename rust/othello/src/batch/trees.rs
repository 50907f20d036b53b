//! Tree search of many positions at once. The caller evaluates one leaf of each tree in a round.

use thiserror::Error;

use super::edge::Edge;
use super::gumbel::{self, Halving};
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

/// How a simulation chooses its moves.
#[derive(Clone, Copy)]
pub enum Method {
    /// As AlphaZero does, with this weight for the priors.
    Puct(f64),
    Gumbel(Halving),
}

#[derive(Clone, Copy)]
struct Node {
    position: Position,
    /// Its edges follow the order of these squares. With none, it has a pass or is over.
    squares: u64,
    first_edge: u32,
    visits: u32,
    /// The network's.
    value: f64,
}

impl Node {
    const OVER: u32 = u32::MAX;

    #[inline(always)]
    fn new(kernel: impl Kernel, position: Position) -> Self {
        let squares = kernel.moves(position);
        let is_over = squares == 0 && kernel.moves(position.passed()) == 0;
        Self {
            position,
            squares,
            first_edge: if is_over { Self::OVER } else { 0 },
            visits: 1,
            value: 0.0,
        }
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
    /// What Gumbel search adds to the logit of each of the root's edges, if anything.
    noise: Vec<f64>,
}

impl Tree {
    #[inline(always)]
    fn descend(&mut self, kernel: impl Kernel, method: Method) {
        self.path.clear();
        let mut at = ROOT;
        while !self.nodes[at].is_over() {
            let node = self.nodes[at];
            self.nodes[at].visits += 1;
            let chosen = self.select(node, at == ROOT, method);
            let edge = node.edges().start + chosen;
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

    /// The place of the first of the best edges among the node's.
    #[inline(always)]
    fn select(&self, node: Node, is_root: bool, method: Method) -> usize {
        let edges = &self.edges[node.edges()];
        match method {
            Method::Puct(c_puct) => {
                let root_of_visits = f64::from(node.visits).sqrt();
                gumbel::first_best(edges.len(), |at| {
                    let Edge { prior, visits, .. } = edges[at];
                    edges[at].mean() + c_puct * prior * root_of_visits / (1.0 + f64::from(visits))
                })
            }
            Method::Gumbel(halving) if is_root => {
                let visits = halving.visits_wanted(edges.len(), node.visits - 1);
                gumbel::at_root(edges, node.value, &self.noise, visits)
            }
            Method::Gumbel(_) => gumbel::below_root(edges, node.value),
        }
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
        (self.nodes[last].first_edge, self.nodes[last].value) = (first as u32, value);
        self.is_waiting = false;
        self.back_up(value);
    }
}

fn greatest_legal(node: Node, logits: &[f64; MASK_SIZE]) -> f64 {
    node.actions().map(|action| logits[action]).fold(f64::NEG_INFINITY, f64::max)
}

/// One search tree for each position. The roots are the first leaves.
///
/// ```
/// use flipstakes_othello::batch::{MASK_SIZE, Method, Trees};
/// use flipstakes_othello::{Position, kernel::AnyKernel};
///
/// let (kernel, method) = (AnyKernel::chosen()?, Method::Puct(1.5));
/// let mut trees = Trees::new(kernel, method, &[Position::START], 8).expect("it is small");
/// trees.expand(&[[0.0; MASK_SIZE]], &[0.0])?;
/// for _ in 0..8 {
///     trees.descend();
///     trees.expand(&[[0.0; MASK_SIZE]], &[0.0])?;
/// }
/// let (mut policies, mut values) = ([[0.0; MASK_SIZE]], [1.0]);
/// trees.write_results(&mut [0], &mut policies, &mut values);
/// assert_eq!(policies[0].iter().filter(|&&share| share == 0.25).count(), 4);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Trees {
    kernel: AnyKernel,
    method: Method,
    trees: Vec<Tree>,
}

impl Trees {
    /// What is set aside for each position and simulation, the root's included.
    pub const BYTES_A_NODE: usize = size_of::<Node>() + EDGES_A_NODE * size_of::<Edge>();
    /// So that even 64 edges a node can be numbered in 32 bits.
    pub const MAX_SIMULATIONS: usize = 10_000_000;

    /// Nothing if there is no memory for them.
    pub fn new(
        kernel: AnyKernel,
        method: Method,
        roots: &[Position],
        simulations: usize,
    ) -> Option<Self> {
        let mut trees = Vec::new();
        trees.try_reserve_exact(roots.len()).ok()?;
        for &root in roots {
            let (mut nodes, mut edges) = (Vec::new(), Vec::new());
            nodes.try_reserve_exact(simulations + 1).ok()?;
            edges.try_reserve_exact((simulations + 1) * EDGES_A_NODE).ok()?;
            let root = with_kernel!(kernel, |kernel| Node::new(kernel, root));
            nodes.push(root);
            trees.push(Tree {
                nodes,
                edges,
                path: Vec::new(),
                is_waiting: !root.is_over(),
                noise: Vec::new(),
            });
        }
        Some(Self { kernel, method, trees })
    }

    pub fn size(&self) -> usize {
        self.trees.len()
    }

    /// Begins a simulation in each tree. One that meets the end of the game needs no evaluation.
    pub fn descend(&mut self) {
        with_kernel!(self.kernel, |kernel| kernel.enter(
            #[inline(always)]
            || for tree in &mut self.trees {
                tree.descend(kernel, self.method);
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

    /// PUCT gives `share` of each evaluated root's priors to `noise`, scaled over the legal actions.
    /// Gumbel search adds that share of it to the logits.
    pub fn add_noise(&mut self, noise: &[[f64; MASK_SIZE]], share: f64) {
        for (tree, noise) in self.trees.iter_mut().zip(noise) {
            let root = tree.nodes[ROOT];
            if let Method::Gumbel(_) = self.method {
                tree.noise = root.actions().map(|action| share * noise[action]).collect();
                continue;
            }
            let drawn = root.actions().map(|action| noise[action].max(f64::MIN_POSITIVE));
            let sum: f64 = drawn.clone().sum();
            for (edge, drawn) in tree.edges[root.edges()].iter_mut().zip(drawn) {
                edge.prior = (1.0 - share) * edge.prior + share * drawn / sum;
            }
        }
    }

    /// Each root's best action, its policy to learn, and its mean value. A finished game has its own.
    pub fn write_results(
        &self,
        actions: &mut [i64],
        policies: &mut [[f32; MASK_SIZE]],
        values: &mut [f32],
    ) {
        let rows = actions.iter_mut().zip(policies.iter_mut().zip(values));
        for (tree, (action, (policy, value))) in self.trees.iter().zip(rows) {
            let root = tree.nodes[ROOT];
            let edges = &tree.edges[root.edges()];
            let visits = f64::from(edges.iter().map(|edge| edge.visits).sum::<u32>().max(1));
            let (best, shares) = match self.method {
                Method::Puct(_) => {
                    let share = |at: usize| f64::from(edges[at].visits) / visits;
                    (gumbel::first_best(edges.len(), share), (0..edges.len()).map(share).collect())
                }
                Method::Gumbel(_) => {
                    let most = edges.iter().map(|edge| edge.visits).max().unwrap_or(0);
                    let best = gumbel::at_root(edges, root.value, &tree.noise, most);
                    (best, gumbel::softmax(gumbel::improved_logits(edges, root.value)))
                }
            };
            *action = root.actions().nth(best).unwrap_or(Move::PASS.code().into()) as i64;
            policy.fill(0.0);
            root.actions().zip(shares).for_each(|(action, share)| policy[action] = share as f32);
            let mean = edges.iter().map(|edge| edge.total).sum::<f64>() / visits;
            *value = if root.is_over() { root.outcome() } else { mean } as f32;
        }
    }
}
