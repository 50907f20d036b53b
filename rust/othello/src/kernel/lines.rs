//! Tables of the rays and lines through each square, and of flips within one line of eight.

use crate::square::{FILE_A, Square};

/// The squares seen from one square along a row, a column and the two diagonals.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Rays {
    /// Towards higher bits, in steps of 1, 8, 9 and 7.
    pub up: [u64; 4],
    /// The opposite ways.
    pub down: [u64; 4],
}

pub static RAYS: [Rays; 64] = {
    let steps = [(1, 0), (0, 1), (1, 1), (-1, 1)];
    let mut rays = [Rays { up: [0; 4], down: [0; 4] }; 64];
    let mut index = 0;
    while index < 64 * 4 {
        let (square, way) = (index / 4, index % 4);
        rays[square].up[way] = ray(square, steps[way].0, steps[way].1);
        rays[square].down[way] = ray(square, -steps[way].0, -steps[way].1);
        index += 1;
    }
    rays
};

/// Both diagonals through each square.
pub static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut square = 0;
    while square < 64 {
        let Rays { up, down } = RAYS[square];
        diagonals[square] = [up[2] | down[2], up[3] | down[3]];
        square += 1;
    }
    diagonals
};

/// For each square's four lines, which of the tables in [`LAST_FLIPS`] is theirs.
static LINE_KINDS: [[u8; 4]; 64] = last_flip_tables().0;
/// By a line's kind and one side's discs in it: how many discs that side flips on its only empty
/// square, plus 256 times those that the other side flips.
static LAST_FLIPS: [[u16; 256]; 64] = last_flip_tables().1;

/// By place and the opponent's discs: the places just past the runs that touch the move.
pub static RUN_ENDS: [[u8; 256]; 8] = line_table(LineTable::RunEnds);
/// By place and the mover's discs: all between the move and the nearest such disc on each side.
pub static ENCLOSED: [[u8; 256]; 8] = line_table(LineTable::Enclosed);

/// The discs that a move at `place` turns within one line.
#[inline(always)]
pub fn line_flips(place: usize, own: u8, other: u8) -> u8 {
    ENCLOSED[place][usize::from(RUN_ENDS[place][usize::from(other)] & own)]
}

/// How many discs the owner of `own` flips on the only empty square, and how many the other side does.
#[inline(always)]
pub fn last_flips(square: Square, own: u64) -> (i32, i32) {
    let (lines, kinds) = (lines_through(square, own), &LINE_KINDS[square.index()]);
    let mut both = 0;
    for way in 0..4 {
        both += i32::from(LAST_FLIPS[usize::from(kinds[way]) % 64][usize::from(lines[way])]);
    }
    (both % 256, both / 256)
}

/// The row, the column and the diagonals through `square`, each as a byte. A square's place is its
/// row in the column, and its column in the others.
#[inline(always)]
pub fn lines_through(square: Square, discs: u64) -> [u8; 4] {
    let [falling, rising] = DIAGONALS[square.index()];
    [
        (discs >> (8 * square.row())) as u8,
        column_byte(discs, square.column()),
        ((discs & falling).wrapping_mul(FILE_A) >> 56) as u8,
        ((discs & rising).wrapping_mul(FILE_A) >> 56) as u8,
    ]
}

#[inline(always)]
pub const fn column_byte(discs: u64, column: usize) -> u8 {
    ((discs >> column & FILE_A).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The inverse of [`column_byte`] for column a.
pub static FILE_A_OF_BYTE: [u64; 256] = {
    let mut files = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        files[byte] = files[byte / 2] << 8 | (byte as u64 & 1);
        byte += 1;
    }
    files
};

const fn ray(square: usize, across: i32, down: i32) -> u64 {
    let (mut column, mut row) = (square as i32 % 8 + across, square as i32 / 8 + down);
    let mut squares = 0;
    while 0 <= column && column < 8 && 0 <= row && row < 8 {
        squares |= 1 << (8 * row + column);
        column += across;
        row += down;
    }
    squares
}

/// Every line through a square has the places of the falling diagonal through some square, its kind.
const fn last_flip_tables() -> ([[u8; 4]; 64], [[u16; 256]; 64]) {
    let (mut kinds, mut flips) = ([[0; 4]; 64], [[0; 256]; 64]);
    let mut index = 0;
    while index < 64 * 4 {
        let (square, way) = (index / 4, index % 4);
        let (column, row) = (square % 8, square / 8);
        kinds[square][way] = match way {
            0 => 9 * column,
            1 => 9 * row,
            2 => square,
            _ => square ^ 56,
        } as u8;
        index += 1;
    }
    let mut index = 0;
    while index < 64 * 256 {
        let (kind, own) = (index / 256, index as u8);
        let other = own ^ (DIAGONALS[kind][0].wrapping_mul(FILE_A) >> 56) as u8;
        let enclosed = &ENCLOSED[kind % 8];
        let (gain, loss) =
            (enclosed[own as usize].count_ones(), enclosed[other as usize].count_ones());
        flips[kind][own as usize] = (gain + 256 * loss) as u16;
        index += 1;
    }
    (kinds, flips)
}

#[derive(Clone, Copy)]
enum LineTable {
    RunEnds,
    Enclosed,
}

const fn line_table(kind: LineTable) -> [[u8; 256]; 8] {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, discs) = (index / 256, index as u8);
        let stops = if matches!(kind, LineTable::RunEnds) { !discs } else { discs };
        let (left, right) = (walk(place, -1, stops), walk(place, 1, stops));
        table[place][discs as usize] = match kind {
            LineTable::RunEnds => left.1 | right.1,
            LineTable::Enclosed => left.0 | right.0,
        };
        index += 1;
    }
    table
}

/// The places walked over before the first of `stops`, and that stop; nothing if there is none.
const fn walk(from: usize, step: i32, stops: u8) -> (u8, u8) {
    let (mut place, mut walked) = (from as i32 + step, 0);
    while 0 <= place && place < 8 {
        if stops >> place & 1 != 0 {
            return (walked, 1 << place);
        }
        walked |= 1 << place;
        place += step;
    }
    (0, 0)
}
