//! Kernels, perft and symmetries against the square-by-square reference and published counts.

mod reference;

use flipstakes_othello::kernel::{AnyKernel, Kernel};
use flipstakes_othello::{Position, Square, Squares, Symmetry, perft, with_kernel};
use reference::{played_position, random, strewn_position};

const PERFT: [u64; 12] =
    [4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288, 24_571_284, 212_258_800, 1_939_886_636];

fn reference_moves(position: Position) -> u64 {
    let legal = Squares(position.empty()).filter(|&square| reference::flips(position, square) != 0);
    legal.map(Square::bit).sum()
}

fn check_kernel(kernel: impl Kernel, position: Position) {
    let moves = (reference_moves(position), reference_moves(position.passed()));
    assert_eq!(kernel.moves(position), moves.0, "{position:x?}");
    assert_eq!(kernel.moves_of_both(position), moves, "{position:x?}");
    for square in Squares(position.empty()) {
        assert_eq!(kernel.flips(position, square), reference::flips(position, square));
    }
}

#[test]
fn every_kernel_equals_the_reference() {
    let mut random = random(1);
    for round in 0..12_000 {
        let empties = (round % 60) as u8 + 1;
        let position = match round % 7 {
            0 => played_position(&mut random, empties),
            _ => strewn_position(&mut random, empties),
        };
        for kernel in AnyKernel::available() {
            with_kernel!(kernel, |kernel| check_kernel(kernel, position));
        }
    }
}

#[test]
fn perft_gives_the_published_counts() {
    let count = |kernel, depth| perft(kernel, Position::START, depth, &|| false);
    for kernel in AnyKernel::available() {
        for (depth, leaves) in (1..=11).zip(PERFT) {
            assert_eq!(count(kernel, depth), leaves, "{kernel:?} at depth {depth}");
        }
    }
    assert_eq!(count(AnyKernel::chosen().unwrap(), 12), PERFT[11]);
}

#[test]
fn symmetries_move_each_square_as_documented() {
    for (symmetry, square) in
        Symmetry::ALL.into_iter().flat_map(|s| Squares(!0).map(move |q| (s, q)))
    {
        let has = |bit| symmetry.index() & bit != 0;
        let column = if has(1) { 7 - square.column() } else { square.column() };
        let row = if has(2) { 7 - square.row() } else { square.row() };
        let image = symmetry.square(square);
        assert_eq!(
            (image.column(), image.row()),
            if has(4) { (row, column) } else { (column, row) }
        );
        assert_eq!(symmetry.inverse().square(image), square);
    }
}
