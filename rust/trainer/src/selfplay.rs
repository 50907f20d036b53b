//! Games of the engine against itself, varied by random openings and the odd blunder.

use anyhow::Result;
use flipstakes_othello::eval::Score;
use flipstakes_othello::kernel::{Kernel, Portable};
use flipstakes_othello::{Engine, Hooks, Position, Request, Settings, Square, Squares};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::record::{Game, Ply};

/// A search spends most of its time after bad moves, so the evaluation must know such positions.
const BLUNDER_CHANCE: f64 = 0.04;

#[derive(Clone, Copy)]
pub struct Depths {
    pub midgame: u8,
    /// With so few empty squares, moves come from the solver.
    pub solves_from: u8,
}

pub fn play_games(
    settings: &Settings,
    depths: Depths,
    seed: u64,
    count: usize,
) -> Result<Vec<Game>> {
    let mut engine = Engine::new(settings.clone())?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut tables: Vec<_> = (0..count).map(|_| Table::after_random_opening(&mut random)).collect();
    // All games advance in step, so that the weights of their stage stay in the CPU's cache.
    for empties in (1..60).rev() {
        for table in tables.iter_mut().filter(|table| table.position.empties() == empties) {
            table.play_move(&mut engine, depths, &mut random);
        }
    }
    Ok(tables.into_iter().map(|table| table.game).collect())
}

/// A game in progress.
struct Table {
    game: Game,
    position: Position,
    /// The moves to come, last first. After a solve they are all known, until a blunder leaves them.
    line: Vec<Square>,
    /// The value of `line` for the side to move.
    score: Score,
}

impl Table {
    fn after_random_opening(random: &mut Xoshiro256PlusPlus) -> Self {
        let longest = if random.random_bool(0.2) { 44 } else { 14 };
        let mut position = Position::START;
        for _ in 0..random.random_range(1..=longest) {
            let Some(ready) = ready_to_move(position) else { break };
            position = Portable.play(ready, random_move(ready, random));
        }
        Self {
            game: Game { start: position, plies: Vec::new() },
            position,
            line: Vec::new(),
            score: 0,
        }
    }

    fn play_move(&mut self, engine: &mut Engine, depths: Depths, random: &mut Xoshiro256PlusPlus) {
        let Some(ready) = ready_to_move(self.position) else { return };
        self.score *= if ready == self.position { 1 } else { -1 };
        if self.line.is_empty() {
            let is_solve = ready.empties() <= depths.solves_from;
            let request = if is_solve { Request::SOLVE } else { Request::to_depth(depths.midgame) };
            let result = engine.search(ready, &request, Hooks::NONE);
            let trusted = if is_solve { result.line.len() } else { 1 };
            self.line.extend(result.line[..trusted].iter().rev().filter_map(|step| step.square()));
            self.score = result.score;
        }
        let best = self.line.pop().expect("a position with a move has a line");
        // Early blunders also keep games with short openings from repeating each other.
        let chance = if ready.empties() > 50 { 4.0 * BLUNDER_CHANCE } else { BLUNDER_CHANCE };
        let square = if random.random_bool(chance) { random_move(ready, random) } else { best };
        if square != best {
            self.line.clear();
        }
        self.game.plies.push(Ply { square, score: self.score, is_best: square == best });
        (self.position, self.score) = (Portable.play(ready, square), -self.score);
    }
}

/// `position`, after a pass if one is forced. Nothing if the game is over.
pub fn ready_to_move(position: Position) -> Option<Position> {
    [position, position.passed()].into_iter().find(|&side| Portable.moves(side) != 0)
}

fn random_move(position: Position, random: &mut Xoshiro256PlusPlus) -> Square {
    let mut moves = Squares(Portable.moves(position));
    moves.nth(random.random_range(0..moves.len())).expect("the index is below the length")
}
