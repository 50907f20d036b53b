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
    let (mut untaken, mut listed, mut found) =
        (position.empty(), Squares(position.empty()), [0; 8]);
    while untaken != 0 {
        let (squares, mut indices) = (kernel.take_squares(&mut untaken), [0; 8]);
        squares.store(&mut indices);
        kernel.flips_in_lanes(own, other, squares).store(&mut found);
        for lane in 0..K::Lanes::COUNT {
            let expected = listed.next().map_or((lanes::NO_SQUARE, 0), |square| {
                (square.index() as u64, reference::flips(position, square))
            });
            assert_eq!((indices[lane], found[lane]), expected, "{position:x?}");
        }
        assert_eq!(untaken, listed.0);
    }
    lanes::moves(own, other).count().store(&mut found);
    assert_eq!(found[K::Lanes::COUNT - 1], moves.0.count_ones().into());
}

/// `squares` are four of the empty ones, in order.
fn check_last_squares(kernel: impl Kernel, position: Position, squares: [Square; 4]) {
    let flips = squares.map(|square| reference::flips(position, square));
    let (four, legal) = (squares.map(Square::bit).iter().sum(), reference_moves(position));
    assert_eq!(kernel.flips_of_few::<4>(position, four), (flips, four & legal));
    let three = four ^ squares[3].bit();
    let (found, moves) = kernel.flips_of_few::<3>(position, three);
    assert_eq!((&found[..3], moves), (&flips[..3], three & legal));
    assert_eq!(kernel.flips_of_two(position, [squares[3], squares[0]]), [flips[3], flips[0]]);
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
            if let Some(&squares) = Vec::from_iter(Squares(position.empty())).first_chunk() {
                with_kernel!(kernel, |kernel| check_last_squares(kernel, position, squares));
            }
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
