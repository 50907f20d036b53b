//! The solve of one very hard position, as jobs whose answers can be logged and come in any order.
//!
//! Guesses only choose which jobs are asked for. The score rests on proven bounds alone.

mod job;
mod tree;

use std::collections::{HashMap, HashSet};

use thiserror::Error;

pub use job::Job;
pub use tree::Bounds;
use tree::{Edge, NodeId, Tree};

use crate::board::Board;
use crate::eval::DISC;
use crate::search::SearchResult;
use crate::square::Move;
use crate::square_set::SquareSet;

/// Jobs lie so many moves below the root: few enough to share the table, and each a small loss.
const TOP_MOVES: u8 = 4;
/// A smaller job would cost more to hand over than to do.
const LEAST_JOB_EMPTIES: u8 = 18;
const ROOT: NodeId = 0;

#[derive(Debug, Error, PartialEq, Eq)]
pub enum AnswerError {
    #[error("its moves or scores are not possible in this position")]
    Impossible,
    #[error("it contradicts what was proven before")]
    Contradiction,
}

pub struct Proof {
    root: Board,
    root_edges: Vec<Edge>,
    /// Scores at or beyond its ends need not be told apart.
    goal: Bounds,
    job_empties: u8,
    tree: Tree,
    /// The jobs that were handed out and are not answered yet.
    running: HashSet<(NodeId, Bounds)>,
    /// Perfect lines from solved jobs to the end of the game.
    endings: HashMap<Board, Vec<Move>>,
}

impl Proof {
    /// The empty squares from which a position below `root` is best solved as one job.
    pub fn job_empties(root: Board) -> u8 {
        let below = root.position().empties().saturating_sub(TOP_MOVES);
        below.clamp(LEAST_JOB_EMPTIES, job::MOST_JOB_EMPTIES)
    }

    /// `root_moves` must hold a legal move, unless there is no square to play.
    pub fn new(root: Board, root_moves: SquareSet, goal: Bounds, job_empties: u8) -> Self {
        let mut tree = Tree::default();
        tree.node_of(root);
        let mut root_edges = tree.edges(root);
        root_edges.retain(|edge| edge.played.square().is_none_or(|at| root_moves.contains(at)));
        tree.expand(ROOT, &root_edges);
        let (running, endings) = Default::default();
        Self { root, root_edges, goal, job_empties, tree, running, endings }
    }

    /// The first job, in the order of the tree, that is needed if the guesses hold.
    ///
    /// There is none while all such jobs are running, and none once the proof is finished.
    pub fn next_job(&mut self) -> Option<Job> {
        loop {
            let expansions = self.tree.expansions;
            let job = self.find_job();
            // A node that is expanded may meet known positions, and so change what is needed.
            if job.is_some() || self.tree.expansions == expansions {
                return job;
            }
        }
    }

    pub fn is_finished(&mut self) -> bool {
        let proven = self.tree.nodes[ROOT].proven;
        let lacks_line = proven.is_exact() && !self.perfect_line().1.is_over();
        proven.clamped(self.goal).is_exact() && !lacks_line
    }

    /// Takes in the result of a job that ran to its end, in this solve or an earlier one.
    pub fn record(&mut self, job: &Job, answer: &SearchResult) -> Result<(), AnswerError> {
        let (board, _) = job.search(self.root).ok_or(AnswerError::Impossible)?;
        let end = job::after(board, &answer.line).ok_or(AnswerError::Impossible)?;
        let bounds = Bounds { lower: answer.lower, upper: answer.upper };
        if !bounds.is_possible() || (job.path.is_empty() && !job.is_guess()) {
            return Err(AnswerError::Impossible);
        }
        job.path.iter().try_fold(self.root, |on_path, &played| {
            self.expanded(on_path);
            on_path.play(played).ok()
        });
        let id = self.tree.node_of(board);
        self.running.remove(&(id, job.window));
        if job.is_guess() {
            self.record_guess(job, board, answer);
            return Ok(());
        }
        let proven = self.tree.nodes[id].proven;
        if bounds.lower > proven.upper || bounds.upper < proven.lower {
            return Err(AnswerError::Contradiction);
        }
        self.tree.update(id, |node| node.proven = bounds.clamped(proven));
        if bounds.is_exact() && end.is_over() {
            self.endings.insert(board, answer.line.clone());
        }
        Ok(())
    }

    /// What is known so far, with no nodes or time. Its depth is 0 until there is an estimate.
    pub fn result(&mut self) -> SearchResult {
        let tree::Node { proven, likely, .. } = self.tree.nodes[ROOT];
        let is_settled = proven.clamped(self.goal).is_exact();
        let line = if proven.is_exact() {
            self.perfect_line().0
        } else {
            let best = self.root_edges.iter().min_by_key(|edge| {
                let child = &self.tree.nodes[edge.node];
                (is_settled.then_some(child.proven.upper), child.likely.upper, child.likely.lower)
            });
            best.map(|edge| edge.played).into_iter().collect()
        };
        let has_estimate = is_settled || likely.is_exact();
        SearchResult {
            estimate: None,
            line,
            score: 0.clamp(likely.lower, likely.upper) * DISC,
            lower: proven.lower,
            upper: proven.upper,
            depth: if has_estimate { self.root.position().empties() } else { 0 },
            nodes: 0,
            elapsed: Default::default(),
        }
    }

    fn record_guess(&mut self, job: &Job, board: Board, answer: &SearchResult) {
        let score = answer.score.saturating_add(DISC).div_euclid(2 * DISC) * 2;
        let (score, window) = (score.clamp(job.window.lower, job.window.upper), job.window);
        for edge in self.expanded(board) {
            self.tree.update(edge.node, |child| {
                let Bounds { lower, upper } = &mut child.guessed;
                if score > window.lower && answer.best_move() == Some(edge.played) {
                    (*lower, *upper) = (-score.max(-*lower), -score.max(-*upper));
                }
                if score < window.upper && job.candidates.contains(&edge.played) {
                    (*lower, *upper) = (-score.min(-*lower), -score.min(-*upper));
                }
            });
        }
        if job.path.is_empty() && self.goal.clamped(window) == self.goal {
            self.tree.update(ROOT, |root| root.guessed = Bounds::around(score, 0));
        }
    }

    /// The moves that count in `board`, whose node follows them from now on.
    fn expanded(&mut self, board: Board) -> Vec<Edge> {
        if board == self.root {
            return self.root_edges.clone();
        }
        let (id, edges) = (self.tree.node_of(board), self.tree.edges(board));
        self.tree.expand(id, &edges);
        edges
    }

    /// As much of a perfect line as is known, and where it ends. The root must be solved.
    fn perfect_line(&mut self) -> (Vec<Move>, Board) {
        let (mut line, mut board) = (Vec::new(), self.root);
        let mut score = self.tree.nodes[ROOT].proven.lower;
        loop {
            if let Some(ending) = self.endings.get(&board) {
                line.extend(ending);
                return (line, job::after(board, ending).expect("it was checked when recorded"));
            }
            let edges =
                if line.is_empty() { self.root_edges.clone() } else { self.tree.edges(board) };
            let keeps_score = |edge: &&Edge| self.tree.nodes[edge.node].proven.upper == -score;
            let Some(edge) = edges.iter().find(keeps_score) else { return (line, board) };
            line.push(edge.played);
            (board, score) = (edge.board, -score);
        }
    }

    fn find_job(&mut self) -> Option<Job> {
        let tree::Node { proven, guessed, likely, .. } = self.tree.nodes[ROOT];
        if self.is_finished() {
            return None;
        }
        if proven.is_exact() {
            let (path, board) = self.perfect_line();
            let score = if path.len() % 2 == 0 { proven.lower } else { -proven.lower };
            return self.hand_out(board, &path, Bounds::around(score, 2), Vec::new());
        }
        if !guessed.is_exact() {
            let candidates = self.root_edges.iter().map(|edge| edge.played).collect();
            return self.hand_out(self.root, &[], self.goal, candidates);
        }
        // The likely score is proven by showing that it is no less, and no more.
        let (score, open) = (likely.clamped(self.goal).lower, proven.clamped(self.goal));
        let mut pivots = [score - 1, score + 1].into_iter().filter(|&p| open.beats(p).is_none());
        pivots.find_map(|pivot| self.job_under(self.root, &mut Vec::new(), pivot))
    }

    /// A job towards telling whether the score of `board`, at the end of `path`, beats `pivot`.
    fn job_under(&mut self, board: Board, path: &mut Vec<Move>, pivot: i32) -> Option<Job> {
        let (id, window) = (self.tree.node_of(board), Bounds::around(pivot, 1));
        let is_job = !path.is_empty() && board.position().empties() <= self.job_empties;
        let mut edges = if is_job { Vec::new() } else { self.expanded(board) };
        let nodes = &self.tree.nodes;
        if nodes[id].proven.beats(pivot).is_some() {
            return None;
        }
        if is_job {
            return self.hand_out(board, path, window, Vec::new());
        }
        let is_refuted = |edge: &Edge| nodes[edge.node].likely.beats(-pivot);
        if let Some(&winner) = edges.iter().find(|edge| is_refuted(edge) == Some(false)) {
            edges = vec![winner];
        } else if nodes[id].likely.beats(pivot) != Some(false) {
            let untried = edges.iter().filter(|edge| is_refuted(edge).is_none());
            let candidates = untried.map(|edge| edge.played).collect();
            return self.hand_out(board, path, window, candidates);
        }
        edges.into_iter().find_map(|edge| {
            path.push(edge.played);
            let job = self.job_under(edge.board, path, -pivot);
            path.pop();
            job
        })
    }

    fn hand_out(
        &mut self,
        board: Board,
        path: &[Move],
        window: Bounds,
        candidates: Vec<Move>,
    ) -> Option<Job> {
        let is_new = self.running.insert((self.tree.node_of(board), window));
        is_new.then(|| Job { path: path.to_vec(), window, candidates })
    }
}
