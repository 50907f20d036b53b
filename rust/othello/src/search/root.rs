//! The moves at the root: what is known of each, and one pass over them at a given draft.

use super::draft::{Confidence, Draft};
use super::node::Node;
use super::ordering::{Child, Children};
use super::question::Question;
use super::request::{Breadth, LastPass, Request};
use super::solve_order::Order;
use super::worker::{Halt, Worker};
use crate::endgame::Choices;
use crate::eval::{DISC, MAX_SCORE, Score};
use crate::kernel::Kernel;
use crate::position::Position;
use crate::square::{Move, Squares};

const ASPIRATION: Score = DISC;
/// In the last pass, a move that comes this near to the bar gets a second look.
const NEAR_MISS: Score = 4 * DISC;

#[derive(Clone, Copy)]
pub struct RootMove {
    pub played: Move,
    pub child: Node,
    /// The latest value, or an upper bound on it where the move was only shown to be too poor.
    pub score: Score,
    /// The value of the last pass but one, which had the parity of the next.
    earlier_score: Score,
    pub is_valued: bool,
    /// Proven bounds on the final score.
    pub lower: Score,
    pub upper: Score,
}

pub struct Root {
    /// Best first.
    pub moves: Vec<RootMove>,
    pub breadth: Breadth,
    node: Node,
    /// A solve does not tell apart scores beyond the ends of this.
    window: (Score, Score),
}

impl Root {
    pub fn new<K: Kernel>(kernel: K, position: Position, request: &Request) -> Self {
        let node = Node::new(position);
        let unknown = |played, child| RootMove {
            played,
            child,
            score: 0,
            earlier_score: 0,
            is_valued: false,
            lower: -MAX_SCORE,
            upper: MAX_SCORE,
        };
        let mut moves: Vec<_> = Squares(kernel.moves(position))
            .map(|square| {
                unknown(square.into(), node.after(square, kernel.flips(position, square)))
            })
            .collect();
        if moves.is_empty() && kernel.moves(position.passed()) != 0 {
            moves.push(unknown(Move::PASS, node.passed()));
        }
        Self { moves, breadth: request.breadth, node, window: request.window }
    }

    /// Searches every move to `draft`. If halted, it keeps proofs, and a new best move if it has one.
    pub fn search<K: Kernel>(&mut self, worker: &mut Worker<K>, draft: Draft) -> Result<(), Halt> {
        let mut found = Vec::with_capacity(self.moves.len());
        let outcome = self.search_moves(worker, draft, &mut found);
        if outcome.is_ok() || self.breadth == Breadth::Position {
            for (root_move, &(score, is_valued)) in self.moves.iter_mut().zip(&found) {
                root_move.earlier_score = if draft.depth > 1 { root_move.score } else { score };
                (root_move.score, root_move.is_valued) = (score, is_valued);
            }
            // Stable, so that of equal moves the earlier favourite stays in front.
            self.moves[..found.len()].sort_by_key(RootMove::rank);
        }
        if outcome.is_err() && self.breadth != Breadth::Position {
            self.apply_proofs();
        }
        outcome
    }

    /// Orders the moves as an inner node of a solve would: by the size of the proof, not by score.
    pub fn sort_by_size<K: Kernel>(
        &mut self,
        worker: &mut Worker<K>,
        pivot: Score,
    ) -> Result<(), Halt> {
        let (kernel, position) = (worker.kernel, self.node.position);
        let squares = self.moves.iter().filter_map(|root_move| root_move.played.square());
        let moves = squares.fold(0, |moves, square| moves | square.bit());
        if moves == 0 {
            return Ok(());
        }
        let draft = Draft::exact(self.node.empties);
        let mut choices = Choices::new(kernel, position, moves, 0);
        let mut sorted = Order::new(&mut choices);
        let question = Question { position, moves, pivot, draft, is_hopeful: true };
        worker.sort_quickly(question, &mut sorted);
        worker.sort_carefully(question, &mut sorted, false)?;
        let order = Vec::from_iter((0..sorted.len()).map(|_| sorted.take(kernel, position).square));
        self.moves.sort_by_key(|root_move| {
            order.iter().position(|&square| Some(square) == root_move.played.square())
        });
        Ok(())
    }

    /// The moves from index `first` on, as an inner node lists them.
    fn children(&self, kernel: impl Kernel, first: usize) -> Children {
        let squares = self.moves[first..].iter().filter_map(|root_move| root_move.played.square());
        squares.map(|square| Child::new(kernel, &self.node, square)).collect()
    }

    /// Corrects the last full pass, scores and order, by what an unfinished one has proven.
    fn apply_proofs(&mut self) {
        for root_move in &mut self.moves {
            root_move.is_valued |= root_move.lower > root_move.score;
            root_move.score = root_move.score.clamp(root_move.lower, root_move.upper);
        }
        self.moves.sort_by_key(RootMove::rank);
    }

    /// Adds to `found` each move's score, and whether that is its value rather than a bound.
    fn search_moves<K: Kernel>(
        &mut self,
        worker: &mut Worker<K>,
        draft: Draft,
        found: &mut Vec<(Score, bool)>,
    ) -> Result<(), Halt> {
        let is_solving = draft.depth == self.node.empties;
        let (step, (floor, horizon)) =
            if is_solving { (DISC, self.window) } else { (1, (-MAX_SCORE, MAX_SCORE)) };
        let pass = LastPass { empties: self.node.empties, depth: draft.depth };
        let doubt = if worker.shared.last_pass == Some(pass) { NEAR_MISS } else { 0 };
        for root_move in &self.moves {
            worker.hunt_wipe_outs(root_move.child.position, draft)?;
        }
        let mut values = Vec::new();
        let mut shared_bar = None;
        for index in 0..self.moves.len() {
            let mut least = floor;
            let bar = score_to_beat(self.breadth, &values, step).filter(|&bar| bar >= least);
            // A solve keeps all threads busy within one move, and wastes less that way.
            if let Some(bar) = bar
                && !is_solving
                && worker.shared.team.has_helpers()
                && shared_bar.replace(bar) != Some(bar)
            {
                let later = self.children(worker.kernel, index);
                worker.search_ahead(&self.node, &later, lowered(bar + step, doubt), draft)?;
            }
            let root_move = &mut self.moves[index];
            let draft = if root_move.played == Move::PASS { draft } else { draft.for_child() };
            // A deeper pass prunes more, and could lose sight of a wipe-out that is proven.
            if root_move.upper == -MAX_SCORE && !is_solving {
                found.push((-MAX_SCORE, bar.is_none()));
                values.extend(bar.is_none().then_some(-MAX_SCORE));
                continue;
            }
            if let Some(bar) = bar {
                let pivot = bar + step;
                least =
                    if bar < horizon { root_move.test(worker, pivot, doubt, draft)? } else { bar };
                if least < pivot {
                    found.push((least, false));
                    continue;
                }
            }
            let outcome = match is_solving {
                true => root_move.converge(worker, (least, horizon), draft),
                false => root_move.aspire(worker, bar.map(|_| least), draft),
            };
            // A move that has beaten the bar is the better one, even if there is no time to value it.
            if outcome.is_ok() || bar.is_some() {
                let score = *outcome.as_ref().unwrap_or(&least);
                found.push((score, true));
                values.insert(values.partition_point(|&value| value >= score), score);
            }
            outcome?;
        }
        Ok(())
    }
}

/// What a move must exceed to deserve a value, given the `values` so far, best first.
fn score_to_beat(breadth: Breadth, values: &[Score], step: Score) -> Option<Score> {
    match breadth {
        Breadth::Position => values.first().copied(),
        Breadth::Best(count) => values.get(count.max(1) - 1).copied(),
        Breadth::Within(loss) => Some(values.first()? - (loss / (2 * step) + 1) * 2 * step),
    }
}

fn lowered(pivot: Score, doubt: Score) -> Score {
    if pivot - doubt > -MAX_SCORE { pivot - doubt } else { pivot }
}

impl RootMove {
    fn rank(&self) -> (bool, Score) {
        (!self.is_valued, -self.score)
    }

    /// A bound on the side of `pivot` where the move lies. One that misses by less than `doubt` is
    /// searched again as a principal line, which is how an analysis would value it.
    fn test<K: Kernel>(
        &mut self,
        worker: &mut Worker<K>,
        pivot: Score,
        doubt: Score,
        draft: Draft,
    ) -> Result<Score, Halt> {
        let low = lowered(pivot, doubt);
        let score = self.null_window(worker, low, draft)?;
        if low == pivot || score < low {
            return Ok(score);
        }
        // A window with no width would accept a pruned refutation without searching it again.
        let score = -worker.search_window(&self.child, -pivot, -low, draft)?;
        self.record(score, (low, pivot), draft);
        Ok(score)
    }

    fn null_window<K: Kernel>(
        &mut self,
        worker: &mut Worker<K>,
        pivot: Score,
        draft: Draft,
    ) -> Result<Score, Halt> {
        let score = -worker.null_window(&self.child, -pivot, draft)?;
        self.record(score, (pivot, pivot), draft);
        Ok(score)
    }

    /// Keeps what a search of the window proved. No estimate reaches a wipe-out, so one is a proof.
    fn record(&mut self, score: Score, (alpha, beta): (Score, Score), draft: Draft) {
        let is_solve = draft.depth == self.child.empties && draft.confidence == Confidence::CERTAIN;
        if score > alpha && (is_solve || score == MAX_SCORE) {
            self.lower = self.lower.max(score);
        }
        if score < beta && (is_solve || score == -MAX_SCORE) {
            self.upper = self.upper.min(score);
        }
    }

    /// Closes in on a final score by null windows alone: there are few scores, and the guess is good.
    fn converge<K: Kernel>(
        &mut self,
        worker: &mut Worker<K>,
        (mut lower, mut upper): (Score, Score),
        draft: Draft,
    ) -> Result<Score, Halt> {
        let horizon = upper;
        let mut guess = (self.score + DISC).div_euclid(2 * DISC) * 2 * DISC;
        let mut searches = 0;
        while lower < upper {
            // A guess that was far off is left in growing strides.
            let stride = DISC + 2 * DISC * (searches / 3);
            let pivot = if guess <= lower { guess + stride } else { guess - stride };
            let pivot = pivot.clamp(lower + DISC, upper - DISC);
            guess = self.null_window(worker, pivot, draft)?;
            *(if guess > pivot { &mut lower } else { &mut upper }) = guess;
            searches += 1;
        }
        Ok(lower.min(horizon))
    }

    /// Finds a midgame value through narrow windows that widen when it lies outside them.
    fn aspire<K: Kernel>(
        &mut self,
        worker: &mut Worker<K>,
        at_least: Option<Score>,
        draft: Draft,
    ) -> Result<Score, Halt> {
        let mut width = if draft.depth < 4 { 2 * MAX_SCORE } else { ASPIRATION };
        let guess = at_least.unwrap_or(self.earlier_score);
        let (mut alpha, mut beta) = (guess - 1 - at_least.map_or(width, |_| 0), guess + width + 1);
        loop {
            (alpha, beta) = (alpha.max(-MAX_SCORE - 1), beta.min(MAX_SCORE + 1));
            let score = -worker.search_window(&self.child, -beta, -alpha, draft)?;
            self.record(score, (alpha, beta), draft);
            width *= 2;
            if score < alpha {
                alpha = score - width - 1;
            } else if score > beta {
                beta = score + width + 1;
            } else {
                return Ok(score);
            }
        }
    }
}
