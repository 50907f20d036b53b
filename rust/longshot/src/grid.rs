//! Cells of the concession grid, and sets of them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::bit_set::{set_bits, set_operations};
use crate::reading::shorten;

/// The most rows, and the most columns, that a grid may have.
pub const MAX_SIDE: usize = 8;

/// One cell. Its name is a column letter and a row number: `a1` is at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Cell(u8);

impl Cell {
    pub fn new(row: usize, column: usize) -> Option<Self> {
        (row < MAX_SIDE && column < MAX_SIDE).then(|| Self((row * MAX_SIDE + column) as u8))
    }

    pub const fn row(self) -> usize {
        self.0 as usize / MAX_SIDE
    }

    pub const fn column(self) -> usize {
        self.0 as usize % MAX_SIDE
    }

    pub const fn alone(self) -> Cells {
        Cells(1 << self.0)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column() as u8), self.row() + 1)
    }
}

impl FromStr for Cell {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match *text.trim().to_ascii_lowercase().as_bytes() {
            [column @ b'a'..=b'z', row @ b'1'..=b'9'] => {
                Self::new((row - b'1').into(), (column - b'a').into())
            }
            _ => None,
        }
        .ok_or_else(|| {
            format!("a cell is a column and a row, as in \"b3\", not {:?}", shorten(text))
        })
    }
}

impl TryFrom<String> for Cell {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Cell> for String {
    fn from(cell: Cell) -> Self {
        cell.to_string()
    }
}

/// A set of cells. It iterates row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Cell>", into = "Vec<Cell>")]
pub struct Cells(u64);

impl Cells {
    pub const NONE: Self = Self(0);

    pub const fn contains(self, cell: Cell) -> bool {
        self.0 & cell.alone().0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = Cell> {
        set_bits(self.0).map(Cell)
    }

    /// A byte for each row, with a bit for each column.
    pub(crate) const fn bytes(self) -> [u8; MAX_SIDE] {
        self.0.to_le_bytes()
    }

    pub const fn in_row(self, row: usize) -> Self {
        Self(self.0 & 0xff << (row * MAX_SIDE))
    }

    pub const fn in_column(self, column: usize) -> Self {
        Self(self.0 & 0x0101_0101_0101_0101 << column)
    }

    /// How many rows, and how many columns, of `grid` lie wholly in this set.
    pub fn complete_lines(self, grid: Self) -> (usize, usize) {
        let count = |line: fn(Self, usize) -> Self| {
            let is_complete = |cells: &Self| !cells.is_empty() && (*cells & !self).is_empty();
            (0..MAX_SIDE).map(|index| line(grid, index)).filter(is_complete).count()
        };
        (count(Self::in_row), count(Self::in_column))
    }
}

set_operations!(Cells of Cell);
