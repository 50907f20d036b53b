//! A position with its colours, and moves that are checked.

use std::fmt;

use arrayvec::ArrayVec;
use thiserror::Error;

use crate::kernel::{Kernel, Portable};
use crate::position::Position;
use crate::square::{Move, Square};
use crate::square_set::SquareSet;
use crate::symmetry::Symmetry;

/// A side. Black moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Color {
    Black,
    White,
}

impl Color {
    pub const fn opponent(self) -> Self {
        match self {
            Self::Black => Self::White,
            Self::White => Self::Black,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Black { "Black" } else { "White" })
    }
}

/// Why some discs make no board.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum BoardError {
    #[error("black and white overlap: both have a disc on {0}")]
    Overlap(Square),
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum IllegalMove {
    #[error("{0} is illegal: the game is over")]
    GameOver(Move),
    #[error("{0} is illegal: the square is taken")]
    Taken(Square),
    #[error("{0} is illegal: it flips nothing for {1}")]
    FlipsNothing(Square, Color),
    #[error("{0} is illegal: {1} has no move and must pass")]
    MustPass(Square, Color),
    #[error("pass is illegal: {0} has a move")]
    CanMove(Color),
}

/// An illegal move in a list. `number` counts the list's entries from 1.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("move {number}: {cause}")]
pub struct ReplayError {
    pub number: usize,
    pub cause: IllegalMove,
}

/// The discs and the side to move. Playing a move checks it, and gives a new board.
///
/// ```
/// use flipstakes_othello::{Board, Color, IllegalMove, parse_moves};
///
/// let board = Board::START.play("f5".parse()?)?;
/// assert_eq!((board.turn(), board.discs(Color::Black).len()), (Color::White, 4));
/// assert!(matches!(board.play("a1".parse()?), Err(IllegalMove::FlipsNothing(..))));
///
/// let end = Board::START.replay(parse_moves("e6f4e3f6g5d6e7f5c5")?, |_| {})?;
/// assert_eq!((end.winner(), end.final_score()), (Some(Color::Black), 64));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    position: Position,
    turn: Color,
}

impl Board {
    pub const START: Self = Self { position: Position::START, turn: Color::Black };

    pub fn new(black: SquareSet, white: SquareSet, turn: Color) -> Result<Self, BoardError> {
        if let Some(square) = black.intersection(white).iter().next() {
            return Err(BoardError::Overlap(square));
        }
        let for_black = Position { own: black.bits(), other: white.bits() };
        let position = if turn == Color::Black { for_black } else { for_black.passed() };
        Ok(Self { position, turn })
    }

    pub const fn from_position(position: Position, turn: Color) -> Self {
        Self { position, turn }
    }

    pub const fn position(self) -> Position {
        self.position
    }

    pub const fn turn(self) -> Color {
        self.turn
    }

    pub fn discs(self, color: Color) -> SquareSet {
        let Position { own, other } = self.position;
        SquareSet::from_bits(if color == self.turn { own } else { other })
    }

    /// The squares open to the side to move.
    #[inline]
    pub fn moves(self) -> SquareSet {
        SquareSet::from_bits(Portable.moves(self.position))
    }

    /// Each legal move with the board after it: a pass if that is forced, and none at the end.
    pub fn children(self) -> ArrayVec<(Move, Self), 64> {
        let after = |square| Self {
            position: Portable.play(self.position, square),
            turn: self.turn.opponent(),
        };
        let mut children: ArrayVec<_, 64> =
            self.moves().iter().map(|square| (square.into(), after(square))).collect();
        if children.is_empty() && self.must_pass() {
            children.push((Move::PASS, self.passed()));
        }
        children
    }

    /// The discs that a move would turn: none for a pass, and none if it is illegal.
    pub fn flips(self, played: Move) -> SquareSet {
        let square = played.square().filter(|&square| self.is_empty(square));
        SquareSet::from_bits(square.map_or(0, |square| Portable.flips(self.position, square)))
    }

    /// Whether neither side can move.
    pub fn is_over(self) -> bool {
        self.moves().is_empty() && self.passed().moves().is_empty()
    }

    /// Whether the side to move has no move, and its opponent has one.
    pub fn must_pass(self) -> bool {
        self.moves().is_empty() && !self.passed().moves().is_empty()
    }

    /// Black's lead if the game ends here, with the empty squares given to the winner.
    pub fn final_score(self) -> i32 {
        self.position.final_score() * if self.turn == Color::Black { 1 } else { -1 }
    }

    /// Who has won: nobody in a draw, or while the game goes on.
    pub fn winner(self) -> Option<Color> {
        let lead = self.final_score();
        (lead != 0 && self.is_over()).then_some(if lead > 0 { Color::Black } else { Color::White })
    }

    #[inline]
    pub fn play(self, played: Move) -> Result<Self, IllegalMove> {
        let after = match played.square() {
            Some(square) => self.place(Portable, square),
            None => self.must_pass().then(|| self.passed()),
        };
        after.ok_or_else(|| self.why_illegal(played))
    }

    /// Plays on `square`, after a pass if the side to move has no move. Records leave such passes
    /// out, so `visit` is told of each move made. Gives nothing if the move is illegal.
    #[inline(always)]
    pub(crate) fn play_recorded<K: Kernel>(
        self,
        kernel: K,
        square: Square,
        mut visit: impl FnMut(Move),
    ) -> Option<Self> {
        let mut after = self.place(kernel, square);
        if after.is_none() && kernel.moves(self.position) == 0 {
            after = Some(self.passed().place(kernel, square)?);
            visit(Move::PASS);
        }
        after.inspect(|_| visit(square.into()))
    }

    /// Plays `moves`, in which passes may be left out, and calls `visit` with each move made, passes
    /// included. Passes after the end of the game, which some programs write, are dropped.
    pub fn replay(
        mut self,
        moves: impl IntoIterator<Item = Move>,
        mut visit: impl FnMut(Move),
    ) -> Result<Self, ReplayError> {
        for (index, played) in moves.into_iter().enumerate() {
            let after = match played.square() {
                Some(square) => self.play_recorded(Portable, square, &mut visit).ok_or_else(|| {
                    let mover = if self.must_pass() { self.passed() } else { self };
                    mover.why_illegal(played)
                }),
                None if self.is_over() => continue,
                None => self.play(played).inspect(|_| visit(played)),
            };
            self = after.map_err(|cause| ReplayError { number: index + 1, cause })?;
        }
        Ok(self)
    }

    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self { position: symmetry.position(self.position), turn: self.turn }
    }

    /// The one that stands for all its turns and mirror images.
    pub fn canonical(self) -> Self {
        self.transformed(Symmetry::to_canonical(self.position))
    }

    #[inline(always)]
    fn is_empty(self, square: Square) -> bool {
        self.position.empty() & square.bit() != 0
    }

    #[inline(always)]
    fn place<K: Kernel>(self, kernel: K, square: Square) -> Option<Self> {
        let flips = if self.is_empty(square) { kernel.flips(self.position, square) } else { 0 };
        let position = self.position.after(square, flips);
        (flips != 0).then_some(Self { position, turn: self.turn.opponent() })
    }

    #[inline(always)]
    pub(crate) fn passed(self) -> Self {
        Self { position: self.position.passed(), turn: self.turn.opponent() }
    }

    #[cold]
    fn why_illegal(self, played: Move) -> IllegalMove {
        match played.square() {
            _ if self.is_over() => IllegalMove::GameOver(played),
            None => IllegalMove::CanMove(self.turn),
            Some(square) if !self.is_empty(square) => IllegalMove::Taken(square),
            Some(square) if self.moves().is_empty() => IllegalMove::MustPass(square, self.turn),
            Some(square) => IllegalMove::FlipsNothing(square, self.turn),
        }
    }
}
