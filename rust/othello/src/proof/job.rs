//! One question of a proof, which any engine anywhere can answer.

use super::tree::Bounds;
use crate::board::Board;
use crate::eval::DISC;
use crate::search::Request;
use crate::square::Move;
use crate::square_set::SquareSet;

/// No position with more empty squares is solved in one job, which would take too long to lose.
pub const MOST_JOB_EMPTIES: u8 = 30;
/// A guess about such a position ends here, after a minute or so.
const MOST_GUESS_NODES: u64 = 2_000_000_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job {
    /// The moves from the root to the position in question, passes included.
    pub path: Vec<Move>,
    /// Scores at or beyond its ends need not be told apart.
    pub window: Bounds,
    /// The moves among which to guess the best. With none, the job is to prove the score.
    pub candidates: Vec<Move>,
}

impl Job {
    pub fn is_guess(&self) -> bool {
        !self.candidates.is_empty()
    }

    /// The position to search, and how. There is none if no proof of `root` could ask for this.
    pub fn search(&self, root: Board) -> Option<(Board, Request)> {
        let board = after(root, &self.path)?;
        let are_legal = self.candidates.iter().all(|&played| board.play(played).is_ok());
        let window = (are_legal && self.window.is_possible()).then_some(self.window)?;
        let mut request =
            Request { window: (window.lower * DISC, window.upper * DISC), ..Request::SOLVE };
        if self.is_guess() {
            let squares = self.candidates.iter().filter_map(|played| played.square());
            request.root_moves =
                SquareSet::from_bits(squares.fold(0, |bits, square| bits | square.bit()));
            request.is_guess = true;
            request.nodes =
                (board.position().empties() > MOST_JOB_EMPTIES).then_some(MOST_GUESS_NODES);
        }
        Some((board, request))
    }
}

pub fn after(board: Board, moves: &[Move]) -> Option<Board> {
    moves.iter().try_fold(board, |board, &played| board.play(played).ok())
}
