//! Searches over a user's evaluation: iterative deepening, and then the exact solver.
//!
//! The main search cannot serve. Its pruning and its 16-bit scores belong to our own network.

mod alpha_beta;
mod evaluation;
mod table;
mod value;

use std::{io, thread};

use self::alpha_beta::{AlphaBeta, BUSY_SLOTS, Halt, Shared};
pub use self::evaluation::{Cause, Evaluation, Failure};
use self::table::Table;
use self::value::BELOW_ALL;
use super::budget::Budget;
use super::{Breadth, Hooks, Request, SearchResult};
use crate::board::{Board, Color};
use crate::eval::DISC;
use crate::kernel::Kernel;
use crate::position::Position;
use crate::square::Move;

/// Searches shallower than this end before a thread has started.
const THREADED_DEPTH: u8 = 8;
/// With fewer moves than this between a pass and the end of the game, the solver is the quicker.
const HANDOVER: u8 = 8;

/// What an engine keeps for a user's evaluation from one search to the next.
pub struct Custom {
    evaluation: Evaluation,
    table: Table,
    /// The side to move at the root, which only a function of a whole board can see.
    pub turn: Color,
    /// Why the latest search ended early, if its evaluation was the cause.
    pub failure: Option<Box<Failure>>,
}

#[derive(Clone, Copy)]
struct RootMove {
    played: Move,
    child: Board,
    /// Or an upper bound on it, for a move that was not wanted.
    value: f64,
}

impl Custom {
    pub fn new(evaluation: Evaluation, table_bytes: usize) -> io::Result<Self> {
        Ok(Self { evaluation, table: Table::new(table_bytes)?, turn: Color::Black, failure: None })
    }

    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// `solve` is the engine's own search. Only what it proves is used, and never its estimates.
    pub fn search<K: Kernel>(
        &mut self,
        kernel: K,
        threads: usize,
        position: Position,
        request: &Request,
        hooks: Hooks,
        solve: &mut dyn FnMut(&Request, Hooks) -> Vec<SearchResult>,
    ) -> Vec<SearchResult> {
        let (board, empties) = (Board::from_position(position, self.turn), position.empties());
        if board.is_over() {
            return solve(request, hooks);
        }
        let target = request.depth.unwrap_or(empties).clamp(1, empties);
        let deepest = match target == empties {
            false => target,
            true if request.is_whole_solve(empties) => 1,
            true => empties.saturating_sub(HANDOVER).max(1),
        };
        let is_threaded = deepest >= THREADED_DEPTH && !self.evaluation.is_slow();
        let helpers = if is_threaded { threads - 1 } else { 0 };
        self.table.size_for(deepest + 2 * u8::from(self.evaluation.is_slow()));
        let budget = Budget::new(request, empties, hooks.should_stop);
        let busy = (0..BUSY_SLOTS * helpers.min(1)).map(|_| 0.into()).collect();
        let (evaluation, table, failure) = (&self.evaluation, &self.table, None.into());
        let shared = Shared { evaluation, table, budget: &budget, failure, busy };
        let (mut found, may_go_on) = thread::scope(|scope| {
            let walk = || AlphaBeta::new(kernel, &shared);
            for _ in 0..helpers {
                let (board, request) = (board, *request);
                let help = move || deepen(&mut walk(), board, deepest, &request, None);
                // The search needs no helper, so one that the system refuses is simply missing.
                let _ = thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, help);
            }
            let found = deepen(&mut walk(), board, deepest, request, Some(hooks));
            let may_go_on = found[0].depth == deepest && budget.allows_another_depth(0);
            budget.end();
            (found, may_go_on)
        });
        self.failure = shared.failure.into_inner().ok().flatten();
        if target == empties && may_go_on {
            let rest = Request {
                time: request.time.map(|time| time.saturating_sub(budget.elapsed())),
                nodes: request.nodes.map(|nodes| nodes.saturating_sub(budget.nodes()).max(1)),
                ..*request
            };
            let solved = solve(&rest, Hooks { on_depth: None, ..hooks });
            budget.add_nodes(solved[0].nodes);
            let (floor, ceiling) = request.window;
            let is_proven = |each: &SearchResult| {
                each.is_exact() || each.lower * DISC >= ceiling || each.upper * DISC <= floor
            };
            if solved.iter().all(is_proven) {
                found = solved;
                hooks.on_depth.inspect(|report| report(&found));
            }
        }
        found
            .iter_mut()
            .for_each(|each| (each.nodes, each.elapsed) = (budget.nodes(), budget.elapsed()));
        found
    }
}

/// The results of the last pass that it finished. A helper has no `hooks`, and only fills the table.
fn deepen<K: Kernel>(
    search: &mut AlphaBeta<K>,
    board: Board,
    deepest: u8,
    request: &Request,
    hooks: Option<Hooks>,
) -> Vec<SearchResult> {
    let is_asked = |played: Move| played.square().is_none_or(|at| request.root_moves.contains(at));
    let asked = board.children().into_iter().filter(|&(played, _)| is_asked(played));
    let mut moves =
        Vec::from_iter(asked.map(|(played, child)| RootMove { played, child, value: 0.0 }));
    // It is never seen, as only a failure can end the first pass.
    let mut found = vec![result(search, moves[0], 0, request.breadth)];
    let mut confirmations = 0;
    for depth in 1..=deepest {
        search.may_halt = depth > 1;
        let budget = search.shared.budget;
        if search.may_halt && hooks.is_some() && !budget.allows_another_depth(confirmations) {
            break;
        }
        let Ok(wanted) = pass(search, &mut moves, depth, request.breadth) else { break };
        confirmations =
            if found[0].best_move() == Some(moves[0].played) { confirmations + 1 } else { 0 };
        search.report_nodes();
        found = moves[..wanted]
            .iter()
            .map(|&each| result(search, each, depth, request.breadth))
            .collect();
        hooks.and_then(|hooks| hooks.on_depth).inspect(|report| report(&found));
    }
    search.report_nodes();
    found
}

/// Sorts the moves by their values at `depth`, and returns how many of them `breadth` asks for.
fn pass<K: Kernel>(
    search: &mut AlphaBeta<K>,
    moves: &mut [RootMove],
    depth: u8,
    breadth: Breadth,
) -> Result<usize, Halt> {
    // What a move must beat to be wanted, given those before it.
    let bar = |before: &[RootMove]| match breadth {
        Breadth::Position => before.first().map(|best| best.value),
        Breadth::Best(count) => before.get(count.max(1) - 1).map(|last| last.value),
        Breadth::Within(loss) => {
            before.first().map(|best| value::within(best.value, loss).next_down())
        }
    };
    for at in 0..moves.len() {
        let RootMove { played, child, .. } = moves[at];
        let left = depth - u8::from(played != Move::PASS);
        moves[at].value = match bar(&moves[..at]) {
            Some(bar) => search.challenge(child, left, bar, -BELOW_ALL)?,
            None => -search.search(child, left, BELOW_ALL, -BELOW_ALL)?,
        };
        let place = moves[..at].partition_point(|earlier| earlier.value >= moves[at].value);
        moves[place..=at].rotate_right(1);
    }
    Ok(match breadth {
        Breadth::Position => 1,
        Breadth::Best(count) => count.clamp(1, moves.len()),
        Breadth::Within(_) => moves.partition_point(|each| Some(each.value) > bar(moves)),
    })
}

fn result<K: Kernel>(
    search: &AlphaBeta<K>,
    root: RootMove,
    depth: u8,
    breadth: Breadth,
) -> SearchResult {
    let (mut line, mut board) = (vec![root.played], root.child);
    while line.len() < usize::from(depth) {
        let hint = search.shared.table.slot(board).load().and_then(|entry| entry.best);
        let played = hint.map_or(Move::PASS, Move::from);
        let Ok(after) = board.play(played) else { break };
        line.push(played);
        board = after;
    }
    // Each side would have taken any estimate over a lost ending, so such a line is forced.
    let ending = value::discs(root.value);
    let is_final = root.child.is_over() && breadth != Breadth::Position;
    let (lower, upper) = match ending {
        _ if is_final => (ending.unwrap_or(0), ending.unwrap_or(0)),
        Some(discs) if discs > 0 => (discs, 64),
        discs => (-64, discs.unwrap_or(64)),
    };
    let (estimate, budget) = (value::shown(root.value), search.shared.budget);
    let score = (estimate.clamp(-64.0, 64.0) * f64::from(DISC)).round() as i32;
    let (nodes, elapsed, estimate) = (budget.nodes(), budget.elapsed(), Some(estimate));
    SearchResult { line, score, lower, upper, depth, nodes, elapsed, estimate }
}
