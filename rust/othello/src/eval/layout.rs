//! Where each weight lies: by stage, then in a full table for speed or a packed one for storage.

use std::sync::LazyLock;

use super::patterns::{Indices, PATTERNS, SHAPES, TURNS, shape_length, shape_size, shape_square};
use crate::square::Square;
use crate::symmetry::Symmetry;

pub const STAGES: usize = 26;
/// The weights that one evaluation adds: the patterns, the two mobilities, and the empty squares.
pub const TERMS: usize = PATTERNS + 2;

const MOBILITY_CLASSES: usize = 24;

/// Where each shape begins in a full table; the last entry is where they end.
const SHAPE_STARTS: [usize; SHAPES + 1] = {
    let mut starts = [0; SHAPES + 1];
    let mut shape = 0;
    while shape < SHAPES {
        starts[shape + 1] = starts[shape] + shape_size(shape);
        shape += 1;
    }
    starts
};
const MOBILITY_START: usize = SHAPE_STARTS[SHAPES];
const EMPTIES_START: usize = MOBILITY_START + MOBILITY_CLASSES * MOBILITY_CLASSES;
const FULL_SIZE: usize = EMPTIES_START + 65;
/// Room for any 16-bit index past the last shape's start, so that look-ups need no bounds check.
pub(super) const PADDED_SIZE: usize = SHAPE_STARTS[SHAPES - 1] + (1 << 16);

/// Who moves last decides much, so a stage holds counts of empty squares of one parity.
#[inline(always)]
pub const fn stage_of(empties: u8) -> usize {
    let band = if empties < 48 { empties / 4 } else { 12 };
    (band * 2 + empties % 2) as usize
}

/// Calls `visit` with the place of each term in a full table.
#[inline(always)]
pub fn for_each_term(
    indices: &Indices,
    (own_moves, other_moves): (u64, u64),
    empties: u8,
    mut visit: impl FnMut(usize),
) {
    // Written out, as the compiler keeps a loop this long, and with it a bounds check on each term.
    macro_rules! visit_shapes {
        ($($shape:literal)*) => {
            const { assert!([$($shape),*].len() == SHAPES) };
            $(for turn in 0..TURNS {
                visit(const { SHAPE_STARTS[$shape] } + usize::from(indices.0[$shape * TURNS + turn]));
            })*
        };
    }
    visit_shapes!(0 1 2 3 4 5 6 7 8 9 10 11);
    let class = |moves: u64| (moves.count_ones() as usize).min(MOBILITY_CLASSES - 1);
    visit(MOBILITY_START + class(own_moves) * MOBILITY_CLASSES + class(other_moves));
    visit(EMPTIES_START + usize::from(empties));
}

/// For each place in a full table, its place in a packed one, where mirror images share a weight.
pub static PACKED_PLACES: LazyLock<Vec<u32>> = LazyLock::new(|| {
    let mut places = Vec::with_capacity(FULL_SIZE);
    let mut fresh = 0..;
    for (shape, &start) in SHAPE_STARTS[..SHAPES].iter().enumerate() {
        for (index, image) in mirror_images(shape).into_iter().enumerate() {
            let shared = (image < index).then(|| places[start + image]);
            places.extend(shared.or_else(|| fresh.next()));
        }
    }
    places.extend(fresh.take(FULL_SIZE - MOBILITY_START));
    places
});

/// The packed place of the weight that every position with `empties` empty squares adds.
pub fn constant_place(empties: u8) -> usize {
    PACKED_PLACES[EMPTIES_START + usize::from(empties)] as usize
}

/// The number of weights in one packed stage.
pub fn packed_size() -> usize {
    PACKED_PLACES[FULL_SIZE - 1] as usize + 1
}

/// For each index of `shape`, the index of its mirror image.
fn mirror_images(shape: usize) -> Vec<usize> {
    let squares: Vec<_> = (0..shape_length(shape))
        .map(|digit| Square::first_of(1 << shape_square(shape, digit)))
        .collect();
    let set = squares.iter().fold(0, |set, square| set | square.bit());
    let mirror = Symmetry::ALL[1..].iter().find(|symmetry| symmetry.bits(set) == set);
    let mirror = mirror.expect("each shape has a mirror image");
    let mut images = vec![0];
    for &square in &squares {
        let digit = squares.iter().position(|&image| image == mirror.square(square));
        let step = 3usize.pow(digit.expect("the mirror keeps the shape") as u32);
        let known = images.len();
        for index in 0..2 * known {
            images.push(images[index] + step);
        }
    }
    images
}
