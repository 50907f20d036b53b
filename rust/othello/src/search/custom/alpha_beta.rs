//! One thread's principal variation search. It prunes nothing by estimate, so it equals minimax.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use arrayvec::ArrayVec;

use super::evaluation::{Evaluation, Failure};
use super::table::{Entry, Table};
use super::value::{self, BELOW_ALL};
use crate::board::Board;
use crate::kernel::Kernel;
use crate::search::budget::Budget;
use crate::square::{Square, Squares};

/// From this depth a thread puts off a move that another is searching, as in ABDADA.
const SHARED_DEPTH: u8 = 4;
pub const BUSY_SLOTS: usize = 256;
/// Moves are ordered in units of one reply: so much history is worth one, and the best look so many.
const HISTORY_A_REPLY: f32 = 1024.0;
const BEST_LOOK: f32 = 10.0;

/// The search has met a limit, or its evaluation has failed.
pub struct Halt;

pub struct Shared<'a> {
    pub evaluation: &'a Evaluation,
    pub table: &'a Table,
    pub budget: &'a Budget<'a>,
    pub failure: Mutex<Option<Box<Failure>>>,
    /// The checks of positions that some thread is searching. It is empty for a single thread.
    pub busy: Vec<AtomicU64>,
}

pub struct AlphaBeta<'a, K> {
    pub kernel: K,
    pub shared: &'a Shared<'a>,
    /// Nothing halts the first pass, so that there is always a move to give.
    pub may_halt: bool,
    is_slow: bool,
    nodes: u64,
    /// How lately each square was best, by the number of empty squares.
    history: Box<[[i16; 64]; 65]>,
}

type Moves = ArrayVec<(f32, Square), 64>;

impl<'a, K: Kernel> AlphaBeta<'a, K> {
    pub fn new(kernel: K, shared: &'a Shared<'a>) -> Self {
        let (is_slow, history) = (shared.evaluation.is_slow(), Box::new([[0; 64]; 65]));
        Self { kernel, shared, may_halt: false, is_slow, nodes: 0, history }
    }

    pub fn report_nodes(&mut self) {
        self.shared.budget.add_nodes(std::mem::take(&mut self.nodes));
    }

    /// The value of `board`, or a bound on it beyond the window.
    pub fn search(&mut self, board: Board, depth: u8, alpha: f64, beta: f64) -> Result<f64, Halt> {
        self.kernel.enter(
            #[inline(always)]
            || match depth {
                0 => self.leaf(board),
                _ => self.branch(board, depth, alpha, beta),
            },
        )
    }

    #[inline(always)]
    fn branch(&mut self, board: Board, depth: u8, alpha: f64, beta: f64) -> Result<f64, Halt> {
        self.check_limits()?;
        let position = board.position();
        let moves = self.kernel.moves(position);
        if moves == 0 {
            return match self.kernel.moves(position.passed()) {
                0 => Ok(value::of_ending(position.final_score())),
                _ => Ok(-self.search(board.passed(), depth, -beta, -alpha)?),
            };
        }
        if depth == 1 && !self.is_slow {
            return self.last_move(board, moves, beta);
        }
        let slot = self.shared.table.slot(board);
        let known = slot.load();
        // A deeper result would be a better one, but would make the score depend on earlier searches.
        if let Some(entry) = known.filter(|entry| entry.depth == depth)
            && (entry.is_lower_bound && (entry.is_upper_bound || entry.value >= beta)
                || entry.is_upper_bound && entry.value <= alpha)
        {
            return Ok(entry.value);
        }
        let hint = known.and_then(|entry| entry.best).filter(|square| moves & square.bit() != 0);
        let (mut best, mut favourite) = (BELOW_ALL, None);
        if let Some(square) = hint {
            (best, favourite) =
                (-self.search(self.play(board, square), depth - 1, -beta, -alpha)?, hint);
        }
        if best < beta {
            let mut waiting = self.weighed(board, moves ^ hint.map_or(0, Square::bit), depth)?;
            while best < beta && !waiting.is_empty() {
                let (weight, square) = take_heaviest(&mut waiting);
                let child = self.play(board, square);
                let may_wait = favourite.is_some() && weight > f32::MIN && !waiting.is_empty();
                let value = match self.claim(child, depth) {
                    Some((_, true)) if may_wait => {
                        waiting.push((f32::MIN, square));
                        continue;
                    }
                    _ if favourite.is_none() => -self.search(child, depth - 1, -beta, -alpha)?,
                    claim => {
                        let value = self.challenge(child, depth - 1, alpha.max(best), beta)?;
                        claim.inspect(|(mark, _)| mark.store(0, Relaxed));
                        value
                    }
                };
                if value > best {
                    (best, favourite) = (value, Some(square));
                }
                self.remember(board, square, value >= beta || (value == best && best > alpha));
            }
        }
        let (is_lower_bound, is_upper_bound) = (best > alpha, best < beta);
        slot.store(Entry { value: best, depth, is_lower_bound, is_upper_bound, best: favourite });
        Ok(best)
    }

    /// The value of a later move, which is searched in full only if it beats `alpha`.
    #[inline(always)]
    pub fn challenge(
        &mut self,
        child: Board,
        depth: u8,
        alpha: f64,
        beta: f64,
    ) -> Result<f64, Halt> {
        let bound = -self.search(child, depth, -alpha.next_up(), -alpha)?;
        if bound <= alpha || bound >= beta || depth == 0 {
            return Ok(bound);
        }
        Ok(-self.search(child, depth, -beta, -bound.next_down())?)
    }

    /// With a quick evaluation, the last move repays neither the table nor a list.
    #[inline(always)]
    fn last_move(&mut self, board: Board, moves: u64, beta: f64) -> Result<f64, Halt> {
        let row = usize::from(board.position().empties());
        let first = Squares(moves).max_by_key(|square| self.history[row][square.index()]);
        let first = first.expect("there is a move");
        let (mut best, mut favourite) = (-self.leaf(self.play(board, first))?, first);
        for square in Squares(moves ^ first.bit()) {
            if best >= beta {
                break;
            }
            let value = -self.leaf(self.play(board, square))?;
            if value > best {
                (best, favourite) = (value, square);
            }
        }
        if favourite != first {
            self.remember(board, first, false);
        }
        self.remember(board, favourite, true);
        Ok(best)
    }

    #[inline(always)]
    fn leaf(&mut self, board: Board) -> Result<f64, Halt> {
        self.nodes += 1;
        let position = board.position();
        if self.kernel.moves(position) == 0 && self.kernel.moves(position.passed()) == 0 {
            return Ok(value::of_ending(position.final_score()));
        }
        if !self.is_slow {
            return self.estimate(board);
        }
        let slot = self.shared.table.slot(board);
        let known = slot.load();
        if let Some(entry) = known.filter(|entry| entry.depth == 0) {
            return Ok(entry.value);
        }
        let (value, best) = (self.estimate(board)?, known.and_then(|entry| entry.best));
        slot.store(Entry { value, depth: 0, is_lower_bound: true, is_upper_bound: true, best });
        Ok(value)
    }

    #[inline(always)]
    fn estimate(&self, board: Board) -> Result<f64, Halt> {
        let score = self.shared.evaluation.evaluate(self.kernel, board);
        score.map(value::of_estimate).map_err(|failure| self.fail(failure))
    }

    #[cold]
    fn fail(&self, failure: Box<Failure>) -> Halt {
        if let Ok(mut first) = self.shared.failure.lock() {
            first.get_or_insert(failure);
        }
        self.shared.budget.end();
        Halt
    }

    /// A move is promising if it looks good, has been good lately, and leaves few replies.
    #[inline(always)]
    fn weighed(&mut self, board: Board, moves: u64, depth: u8) -> Result<Moves, Halt> {
        let history = &self.history[usize::from(board.position().empties())];
        let weigh = |square: Square| (f32::from(history[square.index()]) / HISTORY_A_REPLY, square);
        let mut list: Moves = Squares(moves).map(weigh).collect();
        if depth < 2 || list.len() < 2 {
            return Ok(list);
        }
        let looks = depth >= if self.is_slow { 4 } else { 2 };
        let mut values = ArrayVec::<f64, 64>::new();
        for (weight, square) in &mut list {
            let child = self.play(board, *square);
            *weight -= self.kernel.moves(child.position()).count_ones() as f32;
            if looks {
                values.push(-self.search(
                    child,
                    depth.saturating_sub(4) / 2,
                    BELOW_ALL,
                    -BELOW_ALL,
                )?);
            }
        }
        // The evaluation's scale is unknown, so only a move's place among the others counts.
        let (least, most) =
            values.iter().fold((f64::MAX, f64::MIN), |(a, b), &v| (a.min(v), b.max(v)));
        for ((weight, _), value) in list.iter_mut().zip(values).filter(|_| least < most) {
            *weight += BEST_LOOK * ((value - least) / (most - least)) as f32;
        }
        Ok(list)
    }

    #[inline(always)]
    fn remember(&mut self, board: Board, square: Square, was_good: bool) {
        let score = &mut self.history[usize::from(board.position().empties())][square.index()];
        *score += (if was_good { 4096 } else { -4096 } - *score) >> 4;
    }

    /// Marks `child` as being searched, and tells whether another thread had.
    #[inline(always)]
    fn claim(&self, child: Board, depth: u8) -> Option<(&'a AtomicU64, bool)> {
        (depth >= SHARED_DEPTH && !self.shared.busy.is_empty()).then(|| {
            let check = self.shared.table.slot(child).check;
            let mark = &self.shared.busy[(check >> 32) as usize % BUSY_SLOTS];
            (mark, mark.swap(check, Relaxed) == check)
        })
    }

    #[inline(always)]
    pub fn play(&self, board: Board, square: Square) -> Board {
        Board::from_position(self.kernel.play(board.position(), square), board.turn().opponent())
    }

    #[inline(always)]
    fn check_limits(&mut self) -> Result<(), Halt> {
        self.nodes += 1;
        let budget = self.shared.budget;
        // A slow evaluation may take milliseconds, so the clock is read at every branch.
        if self.is_slow || self.nodes > budget.longest_interval().min(512) {
            self.report_nodes();
            budget.check();
        }
        if self.may_halt && budget.is_spent() { Err(Halt) } else { Ok(()) }
    }
}

#[inline(always)]
fn take_heaviest(moves: &mut Moves) -> (f32, Square) {
    let heaviest =
        (1..moves.len()).fold(0, |best, at| if moves[at].0 > moves[best].0 { at } else { best });
    moves.swap_remove(heaviest)
}
