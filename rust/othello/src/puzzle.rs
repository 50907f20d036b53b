//! Endgames in which only one move keeps the win or the draw.

use crate::board::Board;
use crate::engine::Engine;
use crate::eval::DISC;
use crate::search::{Breadth, Hooks, Request, SearchResult};
use crate::square::Move;

/// With fewer moves to choose from, a guess is too often right.
const FEWEST_MOVES: u32 = 3;
/// The difficulties at which the second and third grades begin.
const GRADES: [f64; 2] = [-6.0, 1.0];
/// One empty square more makes a puzzle as much harder as a wrong move that looks this much better.
const DISCS_FOR_A_SQUARE: f64 = 1.0;
const USUAL_EMPTIES: f64 = 10.0;

pub struct Puzzle {
    /// The exact result of every legal move, the answer first.
    pub moves: Vec<SearchResult>,
    /// From 1 to 3.
    pub grade: u8,
}

impl Puzzle {
    /// The puzzle at `board`, unless it is none or `unless_answer` solves it.
    pub fn at(
        engine: &mut Engine,
        board: Board,
        unless_answer: Option<Move>,
        hooks: Hooks,
    ) -> Option<Self> {
        if board.moves().len() < FEWEST_MOVES {
            return None;
        }
        let position = board.position();
        let mut scored = |count, request: Request| {
            engine.analyze(position, &Request { breadth: Breadth::Best(count), ..request }, hooks)
        };
        let [best, second] = &scored(2, Request::SOLVE)[..] else { return None };
        if best.score.signum() == second.score.signum() || best.best_move() == unless_answer {
            return None;
        }
        let moves = scored(64, Request::SOLVE);
        if !moves.iter().all(SearchResult::is_exact) {
            return None; // It was stopped.
        }
        let glance = |found: &SearchResult| {
            let after = board.play(found.line[0]).map_or(position, Board::position);
            -engine.weights().evaluate(after)
        };
        let lure = moves[1..].iter().map(glance).max()? - glance(&moves[0]);
        let size = f64::from(position.empties()) - USUAL_EMPTIES;
        let difficulty = f64::from(lure) / f64::from(DISC) + DISCS_FOR_A_SQUARE * size;
        let grade = 1 + GRADES.iter().filter(|&&least| difficulty >= least).count() as u8;
        Some(Self { moves, grade })
    }
}
