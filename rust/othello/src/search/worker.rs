//! One thread's state in a search.

use super::budget::Budget;
use super::draft::{Confidence, Draft};
use super::history::History;
use super::node::Node;
use super::request::LastPass;
use super::table::Table;
use super::team::{SplitId, Team};
use crate::endgame::{self, Solver};
use crate::eval::{self, Evaluator, Score};
use crate::kernel::Kernel;
use crate::proof_size::Predictor;

/// A look-ahead checks the budget after so many steps, which take well under a millisecond.
const CHECKED_STEPS: u64 = 32;

/// The search of this subtree was abandoned: a limit was met, or another thread made it pointless.
#[derive(Debug)]
pub struct Halt;

/// What the threads of one search have in common.
#[derive(Clone, Copy)]
pub struct Shared<'a> {
    pub evaluator: Evaluator<'a>,
    pub predictor: &'a Predictor,
    pub table: &'a Table,
    pub budget: &'a Budget<'a>,
    pub team: &'a Team,
    pub last_pass: Option<LastPass>,
    /// Whether the limits will end the search before its exact pass.
    pub is_hurried: bool,
}

impl Shared<'_> {
    /// Whether a solve's moves are ordered for the sake of an exact pass: this one, or one to come.
    #[inline(always)]
    pub fn serves_proof(&self, draft: Draft) -> bool {
        !self.is_hurried || draft.confidence == Confidence::CERTAIN
    }
}

/// What one thread keeps from one search to the next.
#[derive(Default)]
pub struct Caches {
    pub endgames: endgame::Cache,
    evaluations: eval::Cache,
    /// Each search begins it anew. It is kept here only because it is too large to move about.
    history: Box<History>,
}

pub struct Worker<'a, K> {
    pub kernel: K,
    pub shared: Shared<'a>,
    pub solver: Solver<'a, K>,
    evaluations: &'a mut eval::Cache,
    /// The index of this thread in the team.
    pub seat: usize,
    /// The innermost shared node that this thread works under.
    pub split: Option<SplitId>,
    /// How many split points of its own it is inside.
    pub own_splits: usize,
    /// The team's count of cuts when this thread last looked whether one of them concerns it.
    seen_cuts: u64,
    is_abandoned: bool,
    pub history: &'a mut History,
    /// Nodes not yet added to the budget.
    pub nodes: u64,
    /// The budget is checked at this many. It starts small, as a new table's first nodes can each
    /// wait milliseconds for their page of memory.
    check_interval: u64,
    steps_ahead: u64,
}

impl<'a, K: Kernel> Worker<'a, K> {
    pub fn new(kernel: K, shared: Shared<'a>, caches: &'a mut Caches, seat: usize) -> Self {
        caches.history.forget();
        let solver = Solver::new(kernel, shared.predictor, &mut caches.endgames);
        Self {
            kernel,
            shared,
            solver,
            evaluations: &mut caches.evaluations,
            seat,
            split: None,
            own_splits: 0,
            seen_cuts: 0,
            is_abandoned: false,
            history: &mut caches.history,
            nodes: 0,
            check_interval: 8,
            steps_ahead: 0,
        }
    }

    #[inline(always)]
    pub fn evaluate(&mut self, node: &Node) -> Score {
        self.nodes += 1;
        self.evaluations.score_or(
            node.position,
            #[inline(always)]
            || self.shared.evaluator.evaluate(self.kernel, node.position, &node.indices),
        )
    }

    /// Counts an inner node, and tells whether to go on.
    #[inline(always)]
    pub fn visit(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        if self.nodes >= self.check_interval {
            let longer = self.check_interval + self.check_interval / 8;
            self.check_interval = longer.min(self.shared.budget.longest_interval());
            self.report_nodes();
            self.shared.budget.check();
        }
        self.go_on()
    }

    /// The same for a step of a look-ahead, which is no node. A whole look-ahead can take seconds.
    #[inline(always)]
    pub fn step_ahead(&mut self) -> Result<(), Halt> {
        self.steps_ahead += 1;
        if self.steps_ahead.is_multiple_of(CHECKED_STEPS) {
            self.shared.budget.check();
        }
        self.go_on()
    }

    #[inline(always)]
    fn go_on(&mut self) -> Result<(), Halt> {
        if self.shared.team.cuts() != self.seen_cuts {
            self.work_under(self.split);
        }
        if self.is_abandoned || self.shared.budget.is_spent() { Err(Halt) } else { Ok(()) }
    }

    /// Moves to `split`, and finds out whether work there still matters.
    #[inline(never)]
    pub fn work_under(&mut self, split: Option<SplitId>) {
        let team = self.shared.team;
        (self.split, self.seen_cuts) = (split, team.cuts());
        self.is_abandoned = split.is_some_and(|id| team.is_abandoned(id));
    }

    pub fn report_nodes(&mut self) {
        self.shared.budget.add_nodes(std::mem::take(&mut self.nodes));
    }
}
