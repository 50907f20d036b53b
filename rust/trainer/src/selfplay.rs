//! Games of the engine against itself, varied by random openings and the odd blunder.

use anyhow::Result;
use flipstakes_othello::kernel::{Kernel, Portable};
use flipstakes_othello::{Engine, Hooks, Position, Request, Settings, Square, Squares};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::record::{Game, Ply};

/// A search spends most of its time after bad moves, so the evaluation must know such positions.
const BLUNDER_CHANCE: f64 = 0.04;

#[derive(Clone, Copy)]
pub struct Recipe {
    pub depth: u8,
    pub solves_from: u8,
}

pub fn play_games(
    settings: &Settings,
    recipe: Recipe,
    seed: u64,
    count: usize,
) -> Result<Vec<Game>> {
    let mut engine = Engine::new(settings.clone())?;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    Ok((0..count).map(|_| play_game(&mut engine, recipe, &mut random)).collect())
}

fn play_game(engine: &mut Engine, recipe: Recipe, random: &mut Xoshiro256PlusPlus) -> Game {
    let longest_opening = if random.random_bool(0.2) { 44 } else { 14 };
    let mut position = Position::START;
    for _ in 0..random.random_range(1..=longest_opening) {
        let Some(ready) = ready_to_move(position) else { break };
        position = Portable.play(ready, random_move(ready, random));
    }
    let mut game = Game { start: position, plies: Vec::new() };
    // After a solve the whole line is known, until a blunder leaves it.
    let mut solved_line = Vec::new();
    let mut first_side_score = 0;
    let mut sign = 1;
    while let Some(ready) = ready_to_move(position) {
        sign *= if ready == position { 1 } else { -1 };
        if solved_line.is_empty() {
            let is_solve = ready.empties() <= recipe.solves_from;
            let request = if is_solve { Request::SOLVE } else { Request::to_depth(recipe.depth) };
            let result = engine.search(ready, &request, Hooks::NONE);
            let trusted = if is_solve { result.line.len() } else { 1 };
            solved_line
                .extend(result.line[..trusted].iter().rev().filter_map(|step| step.square()));
            first_side_score = sign * result.score;
        }
        let best = solved_line.pop().expect("a position with a move has a line");
        // Early blunders also keep games with short openings from repeating each other.
        let chance = if ready.empties() > 50 { 4.0 * BLUNDER_CHANCE } else { BLUNDER_CHANCE };
        let square = if random.random_bool(chance) { random_move(ready, random) } else { best };
        if square != best {
            solved_line.clear();
        }
        game.plies.push(Ply { square, score: sign * first_side_score, is_best: square == best });
        position = Portable.play(ready, square);
        sign = -sign;
    }
    game
}

/// `position`, after a pass if one is forced. Nothing if the game is over.
fn ready_to_move(position: Position) -> Option<Position> {
    [position, position.passed()].into_iter().find(|&side| Portable.moves(side) != 0)
}

fn random_move(position: Position, random: &mut Xoshiro256PlusPlus) -> Square {
    let mut moves = Squares(Portable.moves(position));
    moves.nth(random.random_range(0..moves.len())).expect("the index is below the length")
}
