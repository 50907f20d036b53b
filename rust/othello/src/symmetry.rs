//! The eight ways to turn and mirror the board.

use crate::position::Position;
use crate::square::{Move, Square};

/// Bit 0 mirrors left and right, bit 1 then mirrors top and bottom, bit 2 then swaps rows and columns.
///
/// ```
/// use flipstakes_othello::Symmetry;
///
/// assert_eq!(Symmetry::ALL[1].of_move("a2".parse()?).to_string(), "h2");
/// assert_eq!(Symmetry::ALL[4].of_move("a2".parse()?).to_string(), "b1");
/// # Ok::<(), flipstakes_othello::NotationError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(u8);

impl Symmetry {
    pub const ALL: [Self; 8] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6), Self(7)];

    pub const fn bits(self, mut set: u64) -> u64 {
        if self.0 & 1 != 0 {
            set = set.reverse_bits().swap_bytes();
        }
        if self.0 & 2 != 0 {
            set = set.swap_bytes();
        }
        if self.0 & 4 != 0 {
            set = swap_bits(set, 0x00aa_00aa_00aa_00aa, 7);
            set = swap_bits(set, 0x0000_cccc_0000_cccc, 14);
            set = swap_bits(set, 0x0000_0000_f0f0_f0f0, 28);
        }
        set
    }

    pub const fn square(self, square: Square) -> Square {
        Square::first_of(self.bits(square.bit()))
    }

    /// A pass stays a pass.
    pub fn of_move(self, played: Move) -> Move {
        played.square().map_or(played, |square| self.square(square).into())
    }

    pub const fn position(self, position: Position) -> Position {
        Position { own: self.bits(position.own), other: self.bits(position.other) }
    }

    /// The symmetry that gives the least image of `position`, which all eight images share.
    pub fn to_canonical(position: Position) -> Self {
        Self::ALL.into_iter().min_by_key(|symmetry| symmetry.position(position)).unwrap_or(Self(0))
    }
}

const fn swap_bits(set: u64, mask: u64, distance: u32) -> u64 {
    let differing = (set ^ set >> distance) & mask;
    set ^ differing ^ differing << distance
}
