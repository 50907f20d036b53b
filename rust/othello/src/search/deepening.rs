//! Iterative deepening: ever deeper midgame passes, then ever surer solves, and their results.

use std::thread;

use super::budget::Budget;
use super::draft::{Confidence, Draft};
use super::node::Node;
use super::request::{Breadth, Hooks, Request};
use super::result::SearchResult;
use super::root::{Root, RootMove};
use super::table::Table;
use super::team::Team;
use super::worker::{Caches, Shared, Worker};
use crate::eval::{DISC, MAX_ESTIMATE, MAX_SCORE, Score, Weights};
use crate::kernel::Kernel;
use crate::position::Position;
use crate::proof_size::Predictor;
use crate::square::{Move, Squares};

/// Searches smaller than these end before a thread has started.
const THREADED_DEPTH: u8 = 8;
const THREADED_EMPTIES: u8 = 17;

/// From how many empty squares each selective solve repays itself in the next.
const SELECTIVE_EMPTIES: [u8; Confidence::CERTAIN.0 as usize] = [15, 19, 22];

/// A surer guess repays itself only through the table, which other workers lack and a kill loses.
const GUESS_CONFIDENCE: Confidence = Confidence(1);

/// A search this deep has found the quick wipe-outs, and is believed if it sees a slow one coming.
const ROUT_DEPTH: u8 = 16;

/// What an engine lends to a search. Each thread has caches of its own.
pub struct Resources<'a> {
    pub weights: &'a Weights,
    pub predictor: &'a Predictor,
    pub table: &'a Table,
    pub caches: &'a mut [Caches],
}

/// The moves that `request.breadth` asks for, best first. A finished game gives one empty line.
pub fn search<K: Kernel>(
    kernel: K,
    Resources { weights, predictor, table, caches }: Resources,
    position: Position,
    request: &Request,
    hooks: Hooks,
) -> Vec<SearchResult> {
    let empties = position.empties();
    let is_large = empties >= THREADED_EMPTIES && request.depth.is_none_or(|d| d >= THREADED_DEPTH);
    let threads = if is_large { caches.len() } else { 1 };
    let (budget, team) = (Budget::new(request, empties, hooks.should_stop), Team::new(threads));
    let (evaluator, last_pass) = (weights.evaluator(), request.last_pass(empties));
    // A guess is the first part of a proof, however few nodes it gets.
    let is_hurried = !request.is_guess && !budget.affords_proof(empties);
    let shared =
        Shared { evaluator, predictor, table, budget: &budget, team: &team, last_pass, is_hurried };
    let (own_cache, spare_caches) =
        caches[..threads].split_first_mut().expect("one thread at least");
    let mut lead = || {
        let _ends_helpers = EndOnDrop(&budget);
        deepen(&mut Worker::new(kernel, shared, own_cache, 0), position, request, hooks)
    };
    if threads == 1 {
        return lead();
    }
    // Threads live for one search only, so a forked child inherits none.
    let mut results = thread::scope(|scope| {
        for (seat, cache) in (1..).zip(spare_caches) {
            let serve = move || Worker::new(kernel, shared, cache, seat).serve();
            // The search needs no helper, so one that the system refuses is simply missing.
            let _ = thread::Builder::new().stack_size(8 << 20).spawn_scoped(scope, serve);
        }
        lead()
    });
    results.iter_mut().for_each(|result| result.nodes = budget.nodes());
    results
}

/// Whether the final score of `position` lies above the odd number of discs in `pivot`, and how many
/// nodes that took: one exact search on one thread, with no passes before it.
pub fn prove<K: Kernel>(
    kernel: K,
    Resources { weights, predictor, table, caches }: Resources,
    position: Position,
    pivot: i32,
) -> (bool, u64) {
    let (budget, team) = (Budget::new(&Request::SOLVE, 0, &|| false), Team::new(1));
    let (evaluator, last_pass, is_hurried) = (weights.evaluator(), None, false);
    let shared =
        Shared { evaluator, predictor, table, budget: &budget, team: &team, last_pass, is_hurried };
    let mut worker = Worker::new(kernel, shared, &mut caches[0], 0);
    let score =
        worker.null_window(&Node::new(position), pivot * DISC, Draft::exact(position.empties()));
    worker.report_nodes();
    (score.expect("nothing limits it") > pivot * DISC, budget.nodes())
}

struct EndOnDrop<'a>(&'a Budget<'a>);

impl Drop for EndOnDrop<'_> {
    fn drop(&mut self) {
        self.0.end();
    }
}

fn deepen<K: Kernel>(
    worker: &mut Worker<K>,
    position: Position,
    request: &Request,
    hooks: Hooks,
) -> Vec<SearchResult> {
    let budget = worker.shared.budget;
    let mut root = Root::new(worker.kernel, position, request);
    root.moves.retain(|root_move| {
        root_move.played.square().is_none_or(|square| request.root_moves.contains(square))
    });
    if root.moves.is_empty() {
        let discs = position.final_score();
        let (line, elapsed) = (Vec::new(), budget.elapsed());
        let (score, lower, upper) = (discs * DISC, discs, discs);
        return vec![SearchResult {
            line,
            score,
            lower,
            upper,
            depth: 0,
            nodes: 1,
            elapsed,
            estimate: None,
        }];
    }
    let (mut depth, mut favourite, mut confirmations) = (0, None, 0);
    for draft in drafts(position.empties(), request) {
        // Near a wipe-out nothing is pruned, so a midgame pass soon costs more than the whole solve.
        let is_rout = depth >= ROUT_DEPTH && root.moves[0].score.abs() >= MAX_ESTIMATE - DISC;
        if is_rout && draft.depth < position.empties() && request.is_whole_solve(position.empties())
        {
            continue;
        }
        if let Some(pivot) = request.pivot()
            && depth == 1
            && root.sort_by_size(worker, pivot).is_err()
        {
            break;
        }
        // The first pass is too shallow to be halted, so there is always a move to give.
        if (depth > 0 && !budget.allows_another_depth(confirmations))
            || root.search(worker, draft).is_err()
        {
            break;
        }
        depth = draft.depth;
        let best = root.moves[0].played;
        confirmations = if favourite.replace(best) == Some(best) { confirmations + 1 } else { 0 };
        worker.report_nodes();
        if let Some(on_depth) = hooks.on_depth {
            on_depth(&results(worker, &root, depth));
        }
        let is_forced = root.moves.len() == 1 && request.clock.is_some() && depth >= 6;
        if is_forced {
            break;
        }
    }
    results(worker, &root, depth)
}

/// The passes of a search, in order.
fn drafts(empties: u8, request: &Request) -> impl Iterator<Item = Draft> + use<> {
    let target = request.depth.unwrap_or(empties).max(1).min(empties);
    let is_solve = target == empties;
    let is_limited = !request.is_whole_solve(empties);
    let confidence = if request.selective { Confidence::MIDGAME } else { Confidence::CERTAIN };
    // Past this depth, a first selective solve costs less than another midgame pass. Under a limit
    // the midgame goes on a little longer, as it may have to supply the move.
    let handover =
        empties.saturating_sub(if is_limited { 10 } else { 12 }).max(u8::from(empties > 8));
    // A single bound is part of a larger proof, whose moves are not ordered by midgame scores.
    let handover = if request.pivot().is_some() { handover.min(1) } else { handover };
    let midgame = (1..=if is_solve { handover } else { target })
        .map(move |depth| Draft { depth, confidence });

    let is_selective = request.selective;
    let is_guess = request.is_guess && is_selective && empties >= SELECTIVE_EMPTIES[0];
    let is_worthwhile = move |level: &u8| match Confidence(*level) {
        confidence if is_guess && confidence > GUESS_CONFIDENCE => false,
        Confidence::CERTAIN => is_solve,
        _ => is_solve && is_selective && empties >= SELECTIVE_EMPTIES[usize::from(*level)],
    };
    let levels = (0..=Confidence::CERTAIN.0).filter(is_worthwhile);
    midgame.chain(levels.map(move |level| Draft { depth: empties, confidence: Confidence(level) }))
}

fn results<K: Kernel>(worker: &mut Worker<K>, root: &Root, depth: u8) -> Vec<SearchResult> {
    let best = root.moves[0].score;
    let valued = root.moves.iter().take_while(|root_move| root_move.is_valued);
    let wanted = valued.enumerate().take_while(|(index, root_move)| match root.breadth {
        Breadth::Position => *index == 0,
        Breadth::Best(count) => *index < count.max(1),
        Breadth::Within(loss) => root_move.score >= best - loss,
    });
    let mut results: Vec<_> =
        wanted.map(|(_, root_move)| result(worker, root_move, depth)).collect();
    if root.breadth == Breadth::Position {
        let highest = root.moves.iter().map(|root_move| root_move.upper / DISC).max();
        results[0].upper = highest.unwrap_or(results[0].upper);
    }
    worker.report_nodes();
    let (nodes, elapsed) = (worker.shared.budget.nodes(), worker.shared.budget.elapsed());
    for result in &mut results {
        (result.nodes, result.elapsed) = (nodes, elapsed);
    }
    results
}

fn result<K: Kernel>(worker: &mut Worker<K>, root_move: &RootMove, depth: u8) -> SearchResult {
    let RootMove { lower, upper, .. } = *root_move;
    let is_solved = lower == upper && depth >= root_move.child.empties;
    let mut line = vec![root_move.played];
    extend_line(worker, root_move.child, is_solved.then_some(-lower), depth, &mut line);
    SearchResult {
        line,
        score: root_move.score.clamp(lower, upper),
        lower: lower / DISC,
        upper: upper / DISC,
        depth,
        nodes: 0,
        elapsed: Default::default(),
        estimate: None,
    }
}

/// Follows the table's moves from `node`. Given its `exact` score, proves each move instead.
fn extend_line<K: Kernel>(
    worker: &mut Worker<K>,
    mut node: Node,
    mut exact: Option<Score>,
    depth: u8,
    line: &mut Vec<Move>,
) {
    let kernel = worker.kernel;
    while exact.is_some() || line.len() < usize::from(depth) {
        let moves = kernel.moves(node.position);
        exact = exact.map(|score| -score);
        if moves == 0 {
            if kernel.moves(node.position.passed()) == 0 {
                return;
            }
            line.push(Move::PASS);
            node = node.passed();
            continue;
        }
        let hint = worker.shared.table.slot(node.position).load().and_then(|entry| entry.best);
        let hint = hint.or_else(|| worker.solver.hint(node.position));
        let hinted = hint.map_or(0, |square| square.bit()) & moves;
        let mut candidates = Squares(hinted).chain(Squares(exact.map_or(0, |_| moves ^ hinted)));
        node = loop {
            let Some(square) = candidates.next() else { return };
            let child = node.after(square, kernel.flips(node.position, square));
            let draft = Draft::exact(child.empties);
            let keeps_score = match exact.filter(|&score| score < MAX_SCORE) {
                Some(score) => {
                    worker.null_window(&child, score + DISC, draft).map(|reply| reply <= score)
                }
                None => Ok(true),
            };
            match keeps_score {
                Ok(true) => {
                    line.push(square.into());
                    break child;
                }
                Ok(false) => {}
                Err(_) => return,
            }
        };
    }
}
