//! The records of Edax's and Egaroucid's books. Edax's hold more, so books pass through that form.
//!
//! Egaroucid counts squares from h8, which is the same as turning the board half round. Both keep
//! only the least image of a position, so the boards and moves of the one serve for the other.

use std::collections::{HashMap, HashSet, TryReserveError};

use thiserror::Error;

use crate::board::{Board, Color};
use crate::position::Position;
use crate::square::Move;
use crate::symmetry::Symmetry;

pub const EGAROUCID_RECORD: usize = 25;
const BEFORE_LINKS: usize = 40;
const NO_MOVE: u8 = 65;
const NO_SCORE: i8 = -127;
const EGAROUCID_NO_SCORE: i8 = -126;
const HIGHEST_LEVEL: i8 = 60;
const NO_LEAF: [u8; 2] = [NO_SCORE.cast_unsigned(), NO_MOVE];

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("a position has two discs on one square, or a move that is no square")]
pub struct DamagedBook;

/// Edax's records, one after another, each of a least image.
#[derive(Default)]
pub struct Records {
    pub bytes: Vec<u8>,
    pub count: usize,
}

/// The whole records that `data` begins with.
pub fn edax_records(mut data: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let links = usize::from(*data.get(BEFORE_LINKS - 2)?);
        data.split_off(..BEFORE_LINKS + 2 * links + 2)
    })
}

/// Checks the whole records that `data` begins with, and turns any that is not a least image.
pub fn read_edax(data: &[u8]) -> Result<Records, DamagedBook> {
    let mut read = Records::default();
    for record in edax_records(data) {
        let (position, symmetry) = least_image(record)?;
        read.bytes.extend(key(position));
        read.bytes.extend(&record[16..BEFORE_LINKS]);
        for &[score, code] in record[BEFORE_LINKS..].as_chunks().0 {
            if code > NO_MOVE {
                return Err(DamagedBook);
            }
            read.bytes.extend([score, turned(code, symmetry)]);
        }
        read.count += 1;
    }
    Ok(read)
}

/// Egaroucid's records for Edax's. It looks past a forced pass, so such a link needs no record.
pub fn to_egaroucid(records: &[u8]) -> Vec<u8> {
    let score = |discs: i16| known(discs).unwrap_or(EGAROUCID_NO_SCORE).cast_unsigned();
    let mut written = Vec::new();
    for record in edax_records(records) {
        let (leaf_score, leaf) = (record[record.len() - 2], record[record.len() - 1]);
        if record[BEFORE_LINKS - 2] == 1 && record[BEFORE_LINKS + 1] == Move::PASS.code() {
            continue;
        }
        let level = record[BEFORE_LINKS - 1];
        written.extend(&record[..16]);
        written.extend([score(i16::from_le_bytes([record[32], record[33]])), level]);
        written.extend(&record[28..32]);
        written.extend([score(leaf_score.cast_signed().into()), leaf, level]);
    }
    written
}

/// Finds the links that Egaroucid does not store. It must `learn` the whole book first.
pub struct Linker {
    values: HashMap<[u8; 16], i8>,
    passes: HashSet<Position>,
}

impl Linker {
    pub fn new(positions: usize) -> Result<Self, TryReserveError> {
        let mut values = HashMap::new();
        values.try_reserve(positions)?;
        Ok(Self { values, passes: HashSet::new() })
    }

    pub fn learn(&mut self, data: &[u8]) -> Result<(), DamagedBook> {
        for record in data.as_chunks::<EGAROUCID_RECORD>().0 {
            let (position, _) = least_image(record)?;
            if let Some(value) = known(record[16].cast_signed().into()) {
                self.values.insert(key(position), value);
            }
        }
        Ok(())
    }

    /// Edax's records for Egaroucid's, and one more for each forced pass between two of them.
    pub fn link(&mut self, data: &[u8]) -> Result<Records, DamagedBook> {
        let (mut linked, mut links) = (Records::default(), Vec::new());
        for record in data.as_chunks::<EGAROUCID_RECORD>().0 {
            let (position, symmetry) = least_image(record)?;
            let board = Board::from_position(position, Color::Black);
            let level = record[17].cast_signed().clamp(0, HIGHEST_LEVEL).cast_unsigned();
            links.clear();
            for (played, after) in board.children() {
                if let Some(value) = self.value(after, level, &mut linked) {
                    links.push([(-value).cast_unsigned(), played.code()]);
                }
            }
            let leaf = [record[22], turned(record[23], symmetry)];
            let is_leaf = known(leaf[0].cast_signed().into()).is_some()
                && Move::new(leaf[1]).is_some_and(|played| board.play(played).is_ok())
                && links.iter().all(|link| link[1] != leaf[1]);
            let value = known(record[16].cast_signed().into()).unwrap_or(NO_SCORE);
            links.push(if is_leaf { leaf } else { NO_LEAF });
            linked.push(position, &record[18..22], value, level, &links);
        }
        Ok(linked)
    }

    /// For the side to move. A forced pass that leads into the book is added to `linked`, once.
    fn value(&mut self, board: Board, level: u8, linked: &mut Records) -> Option<i8> {
        let position = board.canonical().position();
        if let Some(&value) = self.values.get(&key(position)) {
            return Some(value);
        }
        let passed = board.play(Move::PASS).ok()?.canonical();
        let value = -*self.values.get(&key(passed.position()))?;
        if self.passes.insert(position) {
            let moves = [[value.cast_unsigned(), Move::PASS.code()], NO_LEAF];
            linked.push(position, &[0; 4], value, level, &moves);
        }
        Some(value)
    }
}

impl Records {
    /// The last of `moves` is the leaf.
    fn push(&mut self, position: Position, lines: &[u8], value: i8, level: u8, moves: &[[u8; 2]]) {
        self.bytes.extend(key(position));
        self.bytes.extend([0; 12]);
        self.bytes.extend(lines);
        self.bytes.extend([i16::from(value).to_le_bytes(); 3].as_flattened());
        self.bytes.extend([moves.len() as u8 - 1, level]);
        self.bytes.extend(moves.as_flattened());
        self.count += 1;
    }
}

fn least_image(record: &[u8]) -> Result<(Position, Symmetry), DamagedBook> {
    let boards = record.as_chunks().0;
    let [own, other] = [boards[0], boards[1]].map(u64::from_le_bytes);
    let symmetry = Symmetry::to_canonical(Position { own, other });
    let least = symmetry.position(Position { own, other });
    if own & other == 0 { Ok((least, symmetry)) } else { Err(DamagedBook) }
}

fn key(position: Position) -> [u8; 16] {
    (u128::from(position.other) << 64 | u128::from(position.own)).to_le_bytes()
}

fn turned(code: u8, symmetry: Symmetry) -> u8 {
    Move::new(code).map_or(code, |played| symmetry.of_move(played).code())
}

/// Both programs write a number beyond 64 discs where they have no score.
fn known(discs: i16) -> Option<i8> {
    (-64..=64).contains(&discs).then_some(discs as i8)
}
