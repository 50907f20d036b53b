//! Looks for one position in many games, however it is turned and whatever moves led to it.

use crate::board::Board;
use crate::square::Move;
use crate::symmetry::Symmetry;

/// ```
/// use flipstakes_othello::{Board, PositionFinder, parse_moves};
///
/// let tiger = Board::START.replay(parse_moves("f5d6c3d3c4")?, |_| {})?;
/// let finder = PositionFinder::new(tiger);
/// assert_eq!(finder.find(Board::START, parse_moves("e6f4d3c4c3d6")?), Some(5));
/// assert_eq!(finder.find(Board::START, parse_moves("f5f6e6f4e3")?), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct PositionFinder {
    images: [Board; 8],
}

impl PositionFinder {
    pub fn new(board: Board) -> Self {
        Self { images: Symmetry::ALL.map(|symmetry| board.transformed(symmetry)) }
    }

    /// After how many of `moves`, which are legal and include the passes, the position stands.
    pub fn find<M>(&self, start: Board, moves: M) -> Option<usize>
    where
        M: IntoIterator<Item = Move, IntoIter: Clone>,
    {
        let moves = moves.into_iter();
        // Which squares are empty is known without playing, and rules out nearly every game.
        let (now, then) = (start.position(), self.images[0].position());
        let discs_to_come = now.empties().checked_sub(then.empties())?;
        let squares = moves.clone().filter_map(Move::square).take(discs_to_come.into());
        let empty = squares.fold(now.empty(), |empty, square| empty & !square.bit());
        self.images.iter().find(|image| image.position().empty() == empty)?;

        let (mut board, mut moves) = (start, moves);
        for made in 0.. {
            if board.position().empties() < then.empties() {
                break;
            }
            if self.images.contains(&board) {
                return Some(made);
            }
            board = board.play(moves.next()?).ok()?;
        }
        None
    }
}
