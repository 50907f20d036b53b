//! A batch of games that all move at once, each in a vector lane.

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use thiserror::Error;

use crate::board::{Board, Color, IllegalMove};
use crate::kernel::{AnyKernel, Kernel, Lanes, Portable, lanes};
use crate::position::Position;
use crate::square::Move;
use crate::square_set::SquareSet;
use crate::with_kernel;

/// Games are kept in groups that fill the widest register.
const GROUP: usize = 8;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum StepError {
    #[error("actions[{0}] is {1}: squares are 0 to 63, and a pass is 64")]
    NoMove(usize, i64),
    #[error("actions[{0}]: {1}")]
    Illegal(usize, IllegalMove),
}

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Group {
    own: [u64; GROUP],
    other: [u64; GROUP],
    moves: [u64; GROUP],
    /// The square about to be played, or nothing for a pass.
    chosen: [u64; GROUP],
    is_white: [bool; GROUP],
    is_over: [bool; GROUP],
}

impl Group {
    fn position(&self, lane: usize) -> Position {
        Position { own: self.own[lane], other: self.other[lane] }
    }

    fn set(&mut self, lane: usize, board: Board) {
        (self.own[lane], self.other[lane]) = (board.position().own, board.position().other);
        (self.moves[lane], self.is_over[lane]) = (board.moves().bits(), board.is_over());
        self.is_white[lane] = board.turn() == Color::White;
    }

    #[inline(always)]
    fn play_chosen<K: Kernel>(&mut self, kernel: K) {
        for first in (0..GROUP).step_by(K::Lanes::COUNT) {
            let load = |values: &[u64; GROUP]| kernel.lanes(0).loaded(&values[first..]);
            let (own, other, bit) = (load(&self.own), load(&self.other), load(&self.chosen));
            let flips = lanes::flips(own, other, bit.less_one().count());
            let (own, other) = (other ^ flips, own | flips | bit);
            own.store(&mut self.own[first..]);
            other.store(&mut self.other[first..]);
            lanes::moves(own, other).store(&mut self.moves[first..]);
        }
    }
}

/// Games that each make one move in a step.
///
/// ```
/// use flipstakes_othello::batch::Batch;
/// use flipstakes_othello::kernel::AnyKernel;
///
/// let mut batch = Batch::new(AnyKernel::chosen()?, 3).expect("three games fit in memory");
/// let (mut actions, mut scores, mut ended) = ([0; 3], [0.0; 3], [0; 3]);
/// batch.random_moves(1, &mut actions);
/// batch.step(&actions, true, &mut scores, &mut ended)?;
/// assert!(batch.positions().all(|position| position.empties() == 59));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Batch {
    kernel: AnyKernel,
    groups: Vec<Group>,
    size: usize,
}

impl Batch {
    /// `size` games at the start. Nothing if there is no memory for them.
    pub fn new(kernel: AnyKernel, size: usize) -> Option<Self> {
        let (mut group, mut groups) = (Group::default(), Vec::new());
        (0..GROUP).for_each(|lane| group.set(lane, Board::START));
        groups.try_reserve_exact(size.div_ceil(GROUP)).ok()?;
        groups.resize(size.div_ceil(GROUP), group);
        Some(Self { kernel, groups, size })
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn board(&self, row: usize) -> Board {
        let (group, lane) = (&self.groups[row / GROUP], row % GROUP);
        Board::from_position(
            group.position(lane),
            if group.is_white[lane] { Color::White } else { Color::Black },
        )
    }

    pub fn set(&mut self, row: usize, board: Board) {
        self.groups[row / GROUP].set(row % GROUP, board);
    }

    pub fn positions(&self) -> impl Iterator<Item = Position> {
        self.rows().map(|(group, lane)| group.position(lane))
    }

    /// Each game's legal squares, and whether it must pass.
    pub fn legal(&self) -> impl Iterator<Item = (SquareSet, bool)> {
        self.rows().map(|(group, lane)| {
            let moves = SquareSet::from_bits(group.moves[lane]);
            (moves, moves.is_empty() && !group.is_over[lane])
        })
    }

    /// A uniformly random legal move for each game, and a pass for a finished one.
    pub fn random_moves(&self, seed: u64, actions: &mut [i64]) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        with_kernel!(self.kernel, |kernel| kernel.enter(
            #[inline(always)]
            || for ((moves, _), action) in self.legal().zip(actions) {
                let index = (u64::from(random.random::<u32>()) * u64::from(moves.len())) >> 32;
                *action =
                    moves.iter().nth(index as usize).map_or(64, |square| square.index() as i64);
            }
        ));
    }

    /// Plays one action in each game, or none at all if any is illegal. A finished game ignores its own.
    ///
    /// A game that this ends gets its mover's final score in `scores`, where all others get 0. With
    /// `restarts` it then begins anew. `ended` marks those games, and the ones that were over already.
    pub fn step(
        &mut self,
        actions: &[i64],
        restarts: bool,
        scores: &mut [f32],
        ended: &mut [u8],
    ) -> Result<(), StepError> {
        self.choose(actions)?;
        let outputs = scores.chunks_mut(GROUP).zip(ended.chunks_mut(GROUP));
        with_kernel!(self.kernel, |kernel| kernel.enter(
            #[inline(always)]
            || for (group, (scores, ended)) in self.groups.iter_mut().zip(outputs) {
                group.play_chosen(kernel);
                for (lane, (score, ended)) in scores.iter_mut().zip(ended).enumerate() {
                    group.is_white[lane] ^= true;
                    (*score, *ended) = (0.0, 0);
                    if group.moves[lane] == 0 && Portable.moves(group.position(lane).passed()) == 0
                    {
                        (*score, *ended) = (finish(group, lane, restarts), 1);
                    }
                }
            }
        ));
        Ok(())
    }

    fn choose(&mut self, actions: &[i64]) -> Result<(), StepError> {
        for (row, &action) in actions.iter().enumerate() {
            let (group, lane) = (&mut self.groups[row / GROUP], row % GROUP);
            let bit = if (0..64).contains(&action) { 1 << action } else { 0 };
            let moves = group.moves[lane];
            group.chosen[lane] = bit & moves;
            if bit & moves == 0 && !(moves == 0 && action == 64) && !group.is_over[lane] {
                let played = u8::try_from(action).ok().and_then(Move::new);
                return Err(match played.map(|played| self.board(row).play(played)) {
                    Some(Err(cause)) => StepError::Illegal(row, cause),
                    _ => StepError::NoMove(row, action),
                });
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn rows(&self) -> impl Iterator<Item = (&Group, usize)> {
        (0..self.size).map(|row| (&self.groups[row / GROUP], row % GROUP))
    }
}

/// Settles a game in which nobody can move after a step, and returns its mover's score.
#[cold]
fn finish(group: &mut Group, lane: usize, restarts: bool) -> f32 {
    let before = group.position(lane).passed();
    let score = if group.is_over[lane] { 0 } else { before.final_score() };
    if restarts {
        group.set(lane, Board::START);
    } else if std::mem::replace(&mut group.is_over[lane], true) {
        // It was over already, and the step only changed its sides: change them back.
        (group.own[lane], group.other[lane]) = (before.own, before.other);
        group.is_white[lane] ^= true;
    }
    score as f32
}
