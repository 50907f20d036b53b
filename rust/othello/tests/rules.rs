//! Kernels, perft and symmetries against the square-by-square reference and published counts.

mod reference;

use flipstakes_othello::kernel::{AnyKernel, Kernel, Lanes, lanes};
use flipstakes_othello::{Position, Square, Squares, Symmetry, perft, with_kernel};
use reference::{played_position, random, strewn_position};

const PERFT: [u64; 12] =
    [4, 12, 56, 244, 1396, 8200, 55092, 390_216, 3_005_288, 24_571_284, 212_258_800, 1_939_886_636];

fn reference_moves(position: Position) -> u64 {
    let legal = Squares(position.empty()).filter(|&square| reference::flips(position, square) != 0);
    legal.map(Square::bit).sum()
}

fn check_kernel<K: Kernel>(kernel: K, position: Position) {
    let moves = (reference_moves(position), reference_moves(position.passed()));
    assert_eq!(kernel.moves(position), moves.0, "{position:x?}");
    assert_eq!(kernel.moves_of_both(position), moves, "{position:x?}");
    for square in Squares(position.empty()) {
        assert_eq!(kernel.flips(position, square), reference::flips(position, square));
    }

    let (own, other) = (kernel.lanes(position.own), kernel.lanes(position.other));
    let (squares, mut found) = (kernel.first_eight(position.empty()), [0; 8]);
    let listed = Squares(position.empty())
        .map(|square| square.index() as u64)
        .chain(std::iter::repeat(lanes::NO_SQUARE));
    assert!(listed.take(8).eq(squares));
    lanes::flips(own, other, own.loaded(&squares)).store(&mut found);
    for (square, flips) in Squares(position.empty()).zip(&found[..K::Lanes::COUNT]) {
        assert_eq!(*flips, reference::flips(position, square));
    }
    lanes::moves(own, other).count().store(&mut found);
    assert_eq!(found[K::Lanes::COUNT - 1], moves.0.count_ones().into());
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
    for ((index, symmetry), square) in
        Symmetry::ALL.into_iter().enumerate().flat_map(|s| Squares(!0).map(move |q| (s, q)))
    {
        let has = |bit| index & bit != 0;
        let column = if has(1) { 7 - square.column() } else { square.column() };
        let row = if has(2) { 7 - square.row() } else { square.row() };
        let image = symmetry.square(square);
        assert_eq!(
            (image.column(), image.row()),
            if has(4) { (row, column) } else { (column, row) }
        );
    }
}
