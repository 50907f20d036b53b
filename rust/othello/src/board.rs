//! A position with its colours, and moves that are checked.

use std::fmt;

use thiserror::Error;

use crate::kernel::{Kernel, Portable};
use crate::position::Position;
use crate::square::{Move, Square, Squares};
use crate::symmetry::Symmetry;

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

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum BoardError {
    #[error("black and white overlap: both have a disc on {0}")]
    Overlap(Square),
}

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    position: Position,
    turn: Color,
}

impl Board {
    pub const START: Self = Self { position: Position::START, turn: Color::Black };

    pub fn new(black: u64, white: u64, turn: Color) -> Result<Self, BoardError> {
        if let Some(square) = Squares(black & white).next() {
            return Err(BoardError::Overlap(square));
        }
        let for_black = Position { own: black, other: white };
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

    pub fn discs(self, color: Color) -> u64 {
        if color == self.turn { self.position.own } else { self.position.other }
    }

    /// The squares open to the side to move.
    #[inline]
    pub fn moves(self) -> u64 {
        Portable.moves(self.position)
    }

    pub fn is_over(self) -> bool {
        self.moves() == 0 && self.passed().moves() == 0
    }

    pub fn must_pass(self) -> bool {
        self.moves() == 0 && self.passed().moves() != 0
    }

    /// Black's lead if the game ends here, with the empty squares given to the winner.
    pub fn final_score(self) -> i32 {
        self.position.final_score() * if self.turn == Color::Black { 1 } else { -1 }
    }

    #[inline]
    pub fn play(self, played: Move) -> Result<Self, IllegalMove> {
        match played.square() {
            Some(square) if self.position.empty() & square.bit() != 0 => {
                let flips = Portable.flips(self.position, square);
                if flips != 0 {
                    let position = self.position.after(square, flips);
                    return Ok(Self { position, turn: self.turn.opponent() });
                }
            }
            None if self.must_pass() => return Ok(self.passed()),
            _ => {}
        }
        Err(self.why_illegal(played))
    }

    /// Plays `moves`, in which passes may be left out, and calls `visit` with each move made, passes
    /// included. Passes after the end of the game, which some programs write, are dropped.
    pub fn replay(
        mut self,
        moves: impl IntoIterator<Item = Move>,
        mut visit: impl FnMut(Move),
    ) -> Result<Self, ReplayError> {
        for (index, played) in moves.into_iter().enumerate() {
            let outcome = match self.play(played) {
                Err(IllegalMove::MustPass(..)) => {
                    visit(Move::PASS);
                    self.passed().play(played)
                }
                Err(IllegalMove::GameOver(Move::PASS)) => continue,
                outcome => outcome,
            };
            self = outcome.map_err(|cause| ReplayError { number: index + 1, cause })?;
            visit(played);
        }
        Ok(self)
    }

    pub fn transformed(self, symmetry: Symmetry) -> Self {
        Self { position: symmetry.position(self.position), turn: self.turn }
    }

    fn passed(self) -> Self {
        Self { position: self.position.passed(), turn: self.turn.opponent() }
    }

    #[cold]
    fn why_illegal(self, played: Move) -> IllegalMove {
        match played.square() {
            _ if self.is_over() => IllegalMove::GameOver(played),
            None => IllegalMove::CanMove(self.turn),
            Some(square) if self.position.empty() & square.bit() == 0 => IllegalMove::Taken(square),
            Some(square) if self.moves() == 0 => IllegalMove::MustPass(square, self.turn),
            Some(square) => IllegalMove::FlipsNothing(square, self.turn),
        }
    }
}
