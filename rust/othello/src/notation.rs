//! Moves and boards as text.

use std::fmt;
use std::str::FromStr;

use thiserror::Error;

use crate::board::{Board, Color};
use crate::square::{Move, Squares};
use crate::square_set::SquareSet;

const PASS_SPELLINGS: [&str; 4] = ["pass", "pa", "ps", "--"];
const QUOTED_CHARACTERS: usize = 12;
/// Far more than a game has. It bounds the memory that a huge text can ask for.
const MOST_MOVES: usize = 1000;

#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum NotationError {
    #[error("{0:?} is not a move: use a square from a1 to h8, or pass")]
    Move(String),
    #[error("move {number}: {text:?} is not a square from a1 to h8, or a pass")]
    MoveInList { number: usize, text: String },
    #[error("there are more than {MOST_MOVES} moves, and a game has at most 60 and its passes")]
    TooManyMoves,
    #[error("a board is 64 squares and the side to move, but this has {0} characters")]
    Length(usize),
    #[error("a board is 64 squares and the side to move: a square or the side to move is missing")]
    OneMissing,
    #[error("square {0} is {1:?}: digits are refused, as programs disagree on which colour 0 is")]
    Digit(Move, char),
    #[error("square {0} is {1:?}: use X for Black, O for White and - for empty")]
    Disc(Move, char),
    #[error("the side to move is {0:?}: use X for Black or O for White")]
    Turn(char),
}

/// Reads one move from the front of `text`, and returns it with the rest.
fn take_move(text: &str) -> Option<(Move, &str)> {
    if let [column, row @ b'1'..=b'8', ..] = *text.as_bytes()
        && let column @ b'a'..=b'h' = column.to_ascii_lowercase()
    {
        return Some((Move::new((row - b'1') * 8 + (column - b'a'))?, &text[2..]));
    }
    PASS_SPELLINGS.into_iter().find_map(|spelling| {
        let (head, rest) = text.split_at_checked(spelling.len())?;
        head.eq_ignore_ascii_case(spelling).then_some((Move::PASS, rest))
    })
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match take_move(text.trim()) {
            Some((played, "")) => Ok(played),
            _ => Err(NotationError::Move(text.chars().take(QUOTED_CHARACTERS).collect())),
        }
    }
}

/// Reads moves in any case, run together or parted by spaces or commas.
pub fn parse_moves(mut text: &str) -> Result<Vec<Move>, NotationError> {
    let mut moves = Vec::new();
    loop {
        text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',');
        if text.is_empty() {
            return Ok(moves);
        }
        let (played, rest) = take_move(text).ok_or_else(|| NotationError::MoveInList {
            number: moves.len() + 1,
            text: text.chars().take(2).collect(),
        })?;
        if moves.len() == MOST_MOVES {
            return Err(NotationError::TooManyMoves);
        }
        moves.push(played);
        text = rest;
    }
}

/// The PGN tags that begin `text` in the usual form, `[Name "value"]` on a line, and the rest of it.
pub fn plain_tags(mut text: &str) -> (Vec<(&str, &str)>, &str) {
    const LONGEST_NAME: usize = 60;
    fn take(text: &str) -> Option<((&str, &str), &str)> {
        let text = text.strip_prefix('[')?;
        let (name, rest) = text.split_at(text.bytes().position(|b| !b.is_ascii_alphanumeric())?);
        let rest = rest.strip_prefix(" \"")?;
        let (value, rest) = rest.split_at(rest.bytes().position(|b| b"\"\\\n".contains(&b))?);
        let rest = rest.strip_prefix("\"]\n")?;
        (1..=LONGEST_NAME).contains(&name.len()).then_some(((name, value), rest))
    }
    let mut tags = Vec::with_capacity(16);
    while let Some((tag, rest)) = take(text) {
        tags.push(tag);
        text = rest;
    }
    (tags, text)
}

/// The moves of a text such as `1. f5 d6 2. c3`, or nothing if it holds anything else.
pub fn numbered_moves(mut text: &str) -> Option<Vec<Move>> {
    let mut moves = Vec::with_capacity(64);
    while moves.len() < MOST_MOVES {
        text = text.trim_ascii_start();
        let digits = text.bytes().take(3).take_while(u8::is_ascii_digit).count();
        if text.is_empty() {
            return Some(moves);
        } else if digits > 0 {
            text = text[digits..].strip_prefix('.')?;
        } else {
            let (played, rest) = take_move(text)?;
            moves.push(played);
            text = rest;
        }
    }
    None
}

/// Reads the moves at the front of `text` that are written as in GGF and SGF, such as `B[f5/0.1]`.
///
/// With `in_nodes`, each must fill a node of SGF, and may be a point such as `fe`. It gives each
/// move with its side, and the bytes that they take.
pub fn sided_moves(text: &str, in_nodes: bool) -> (Vec<(Color, Move)>, usize) {
    let take = |text: &'_ str| -> Option<((Color, Move), usize)> {
        let rest = text.trim_ascii_start();
        let rest = if in_nodes { rest.strip_prefix(';')? } else { rest };
        let (side, value) = match rest.as_bytes() {
            [b'B', b'[', ..] => (Color::Black, &rest[2..]),
            [b'W', b'[', ..] => (Color::White, &rest[2..]),
            _ => return None,
        };
        let (played, rest) = match *value.as_bytes() {
            [column @ b'a'..=b'h', row @ b'a'..=b'h', ..] if in_nodes => {
                (Move::new((row - b'a') * 8 + (column - b'a'))?, &value[2..])
            }
            _ => take_move(value)?,
        };
        let numbers = if !in_nodes && rest.starts_with('/') { rest.find(['[', ']'])? } else { 0 };
        let rest = rest[numbers..].strip_prefix(']')?;
        let is_whole = !in_nodes || rest.trim_ascii_start().starts_with([';', '(', ')']);
        is_whole.then_some(((side, played), text.len() - rest.len()))
    };
    let (mut moves, mut taken) = (Vec::with_capacity(64), 0);
    while let Some((sided, length)) = take(&text[taken..]) {
        moves.push(sided);
        taken += length;
    }
    (moves, taken)
}

fn color_of(symbol: char) -> Option<Color> {
    match symbol.to_ascii_uppercase() {
        'X' | 'B' | '*' => Some(Color::Black),
        'O' | 'W' => Some(Color::White),
        _ => None,
    }
}

impl FromStr for Board {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let symbols = || text.trim().trim_end_matches(';').chars().filter(|c| !c.is_whitespace());
        let (65, Some(last)) = (symbols().count(), symbols().next_back()) else {
            return Err(match symbols().count() {
                64 => NotationError::OneMissing,
                count => NotationError::Length(count),
            });
        };
        let (mut black, mut white) = (0, 0);
        for (square, symbol) in Squares(u64::MAX).zip(symbols()) {
            match (color_of(symbol), symbol) {
                (Some(Color::Black), _) => black |= square.bit(),
                (Some(Color::White), _) => white |= square.bit(),
                (None, '-' | '.') => {}
                (None, '0'..='9') => return Err(NotationError::Digit(square.into(), symbol)),
                (None, _) => return Err(NotationError::Disc(square.into(), symbol)),
            }
        }
        let turn = color_of(last).ok_or(NotationError::Turn(last))?;
        let [black, white] = [black, white].map(SquareSet::from_bits);
        Ok(Self::new(black, white, turn).expect("each square has one colour"))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in Squares(u64::MAX) {
            let holds = |color| self.discs(color).contains(square);
            f.write_str(match (holds(Color::Black), holds(Color::White)) {
                (true, _) => "X",
                (_, true) => "O",
                _ => "-",
            })?;
        }
        f.write_str(if self.turn() == Color::Black { " X" } else { " O" })
    }
}
