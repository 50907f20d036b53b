//! The evaluation's inputs that come from legal moves, which patterns of discs show poorly.

use super::patterns::TURNS;

/// The squares by a1 on which it matters most who may play.
pub const NEAR_CORNER: u64 = 0x0001_0307;
pub const CORNER_CLASSES: usize = 1 << 12;

pub const BOARD_CLASSES: usize = 65 * 65;

const QUADRANTS: [u64; TURNS] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0xf0f0_f0f0 << 32, 0x0f0f_0f0f << 32];
pub const QUADRANT_CLASSES: usize = 17 * 17 * 17;

/// The moves of the side to move, and those that its opponent would have.
pub type Moves = (u64, u64);

/// Who may play where by a1.
#[inline(always)]
pub fn left_corner((own, other): Moves) -> usize {
    // The product lays the three rows side by side in its top six bits.
    let gather = |moves: u64| (moves & NEAR_CORNER).wrapping_mul(1 << 58 | 1 << 53 | 1 << 47) >> 58;
    (gather(own) << 6 | gather(other)) as usize
}

/// Who may play where by h1.
#[inline(always)]
pub fn right_corner((own, other): Moves) -> usize {
    let gather = |moves: u64| (moves & 0x0080_c0e0).wrapping_mul(1 << 53 | 1 << 47 | 1 << 40) >> 58;
    (gather(own) << 6 | gather(other)) as usize
}

/// How many moves each side has in a quadrant, and how many empty squares it has.
#[inline(always)]
pub fn quadrant_class((own, other): Moves, empty: u64, turn: usize) -> usize {
    let count = |set: u64| (set & QUADRANTS[turn]).count_ones() as usize;
    (count(empty) * 17 + count(own)) * 17 + count(other)
}

/// How many moves each side has in all.
#[inline(always)]
pub fn board_class((own, other): Moves) -> usize {
    own.count_ones() as usize * 65 + other.count_ones() as usize
}

/// The quadrant class whose row `class` uses: more than seven moves count as seven.
pub fn capped_quadrant_class(class: usize) -> usize {
    (class / 17 / 17 * 17 + (class / 17 % 17).min(7)) * 17 + (class % 17).min(7)
}

/// The board class whose row `class` uses: more than 23 moves count as 23.
pub fn capped_board_class(class: usize) -> usize {
    (class / 65).min(23) * 65 + (class % 65).min(23)
}
