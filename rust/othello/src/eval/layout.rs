//! Where each input's row of weights lies: in a full table for speed, or a packed one for storage.

use std::iter;

use super::mobility::{self, Moves, NEAR_CORNER};
use super::patterns::{Home, Indices, SHAPES, Shape, TURNS};
use crate::square::Square;
use crate::symmetry::Symmetry;

/// The rows that one evaluation adds: the patterns, two for each corner's moves, and the mobility.
pub const INPUTS: usize = (SHAPES.len() + 2) * TURNS + 1;
/// Rows are first added up by group: four corners, four edges, and the whole board.
pub const GROUPS: usize = 2 * TURNS + 1;
pub const BOARD_GROUP: usize = GROUPS - 1;

const QUADRANT_START: usize = mobility::BOARD_CLASSES;
const LEFT_START: usize = QUADRANT_START + mobility::QUADRANT_CLASSES;
const RIGHT_START: usize = LEFT_START + mobility::CORNER_CLASSES;
const SHAPE_STARTS: [usize; SHAPES.len()] = {
    let mut starts = [RIGHT_START + mobility::CORNER_CLASSES; SHAPES.len()];
    let mut shape = 1;
    while shape < SHAPES.len() {
        let skipped = if SHAPES[shape].is_twin { 0 } else { SHAPES[shape - 1].size() };
        starts[shape] = starts[shape - 1] + skipped;
        shape += 1;
    }
    starts
};
/// Room for any 16-bit index past the last shape's start, so that look-ups need no bounds check.
pub(super) const FULL_ROWS: usize = SHAPE_STARTS[SHAPES.len() - 1] + (1 << 16);
pub const PACKED_ROWS: usize = 211_605;

/// The groups that the quadrant of one corner sees.
#[inline(always)]
pub const fn groups_around(corner: usize) -> [usize; 4] {
    [corner, TURNS + corner, TURNS + (corner + TURNS - 1) % TURNS, BOARD_GROUP]
}

/// Calls `visit` with each input's group, and its place in a full table.
#[inline(always)]
pub fn for_each_input(
    indices: &Indices,
    moves: Moves,
    empty: u64,
    mut visit: impl FnMut(usize, usize),
) {
    // Written out, as the compiler keeps a loop this long, and with it a bounds check on each row.
    macro_rules! visit_shapes {
        ($($shape:literal)*) => {
            const { assert!([$($shape),*].len() == SHAPES.len()) };
            $(visit_shapes!(@ $shape: 0 1 2 3);)*
        };
        (@ $shape:literal: $($turn:literal)*) => {$(
            visit(
                const { SHAPES[$shape].home as usize * TURNS } + $turn,
                const { SHAPE_STARTS[$shape] } + usize::from(indices.0[const { $shape * TURNS } + $turn]),
            );
        )*};
    }
    visit_shapes!(0 1 2 3 4 5 6 7 8 9 10 11);
    let upside_down = (moves.0.swap_bytes(), moves.1.swap_bytes());
    visit(0, LEFT_START + mobility::left_corner(moves));
    visit(1, RIGHT_START + mobility::right_corner(moves));
    visit(2, RIGHT_START + mobility::right_corner(upside_down));
    visit(3, LEFT_START + mobility::left_corner(upside_down));
    for turn in 0..TURNS {
        visit(turn, QUADRANT_START + mobility::quadrant_class(moves, empty, turn));
    }
    visit(BOARD_GROUP, mobility::board_class(moves));
}

/// For each place in a full table, its place in a packed one, where mirror images share a row.
pub fn packed_places() -> Vec<u32> {
    let boards = (0..mobility::BOARD_CLASSES).map(mobility::capped_board_class);
    let quadrants = (0..mobility::QUADRANT_CLASSES).map(mobility::capped_quadrant_class);
    let mut images: Vec<_> = boards.chain(quadrants.map(|class| QUADRANT_START + class)).collect();
    images.resize(SHAPE_STARTS[0], 0);
    for own in subsets(NEAR_CORNER) {
        for other in subsets(NEAR_CORNER) {
            let seen = |symmetry: Symmetry| (symmetry.bits(own), symmetry.bits(other));
            let place = LEFT_START + mobility::left_corner((own, other));
            images[place] = LEFT_START + mobility::left_corner(seen(mirror(Home::Corner)));
            images[RIGHT_START + mobility::right_corner(seen(mirror(Home::Edge)))] = place;
        }
    }
    for (index, &shape) in SHAPES.iter().enumerate().filter(|(_, shape)| !shape.is_twin) {
        match SHAPES.get(index + 1).is_some_and(|next| next.is_twin) {
            true => images.extend(images.len()..images.len() + shape.size()),
            false => add_mirror_images(shape, &mut images),
        }
    }
    let (mut places, mut fresh) = (Vec::with_capacity(images.len()), 0..);
    for (place, image) in images.into_iter().enumerate() {
        let shared = places.get(image).copied().filter(|_| image < place);
        places.extend(shared.or_else(|| fresh.next()));
    }
    debug_assert_eq!(fresh.start as usize, PACKED_ROWS);
    places
}

/// The mirror that leaves `home` where it is.
fn mirror(home: Home) -> Symmetry {
    match home {
        Home::Corner => Symmetry::ALL[4],
        Home::Edge => Symmetry::ALL[1],
    }
}

fn subsets(set: u64) -> impl Iterator<Item = u64> {
    iter::successors(Some(set), move |&subset| Some(subset.checked_sub(1)? & set))
}

/// Appends, for each index of `shape`, the place of its mirror image.
fn add_mirror_images(shape: Shape, images: &mut Vec<usize>) {
    let squares: Vec<_> =
        (0..shape.length()).map(|digit| Square::first_of(1 << shape.square(digit))).collect();
    let start = images.len();
    images.push(start);
    for &square in &squares {
        let digit = squares.iter().position(|&image| image == mirror(shape.home).square(square));
        let step = 3usize.pow(digit.expect("the mirror keeps the shape") as u32);
        for place in start..start + 2 * (images.len() - start) {
            images.push(images[place] + step);
        }
    }
}
