//! Games of the engine against itself, varied by their openings and by mistakes.

use anyhow::Result;
use flipstakes_othello::eval::{DISC, Score, Weights};
use flipstakes_othello::kernel::{Kernel, Portable};
use flipstakes_othello::{Engine, Hooks, Position, Request, Settings, Square, Squares};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::record::{Game, Ply};

/// A search spends most of its time after bad moves, so the evaluation must know such positions.
const BLUNDER_CHANCE: f64 = 0.04;
/// Blunders make most games one-sided, yet matches are decided in close ones. In this share of the
/// games the mistakes are smaller, and mostly the leader's.
const CLOSE_GAMES: f64 = 0.4;
/// A move that looks so many discs worse is *e* times less likely to be chosen as a plausible one.
const TEMPERATURE: f32 = 4.0;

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
    let weights = &*settings.weights;
    let mut tables: Vec<_> = (0..count).map(|_| Table::opened(weights, &mut random)).collect();
    // All games advance in step, so that the weights of their stage stay in the CPU's cache.
    for empties in (1..60).rev() {
        for table in tables.iter_mut().filter(|table| table.position.empties() == empties) {
            table.play_move(&mut engine, weights, depths, &mut random);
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
    is_close: bool,
}

impl Table {
    fn opened(weights: &Weights, random: &mut Xoshiro256PlusPlus) -> Self {
        let is_close = random.random_bool(CLOSE_GAMES);
        let moves = match is_close {
            true => 4..=14,
            false => 1..=if random.random_bool(0.2) { 44 } else { 14 },
        };
        let mut position = Position::START;
        for _ in 0..random.random_range(moves) {
            let Some(ready) = ready_to_move(position) else { break };
            let plausible =
                if is_close { plausible_move(weights, ready, None, random) } else { None };
            let square = plausible.unwrap_or_else(|| random_move(ready, random));
            position = Portable.play(ready, square);
        }
        let game = Game { start: position, plies: Vec::new() };
        Self { game, position, line: Vec::new(), score: 0, is_close }
    }

    fn play_move(
        &mut self,
        engine: &mut Engine,
        weights: &Weights,
        depths: Depths,
        random: &mut Xoshiro256PlusPlus,
    ) {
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
        let square = if !random.random_bool(self.mistake_chance(depths)) {
            best
        } else if self.is_close && random.random_bool(0.7) {
            plausible_move(weights, ready, Some(best), random).unwrap_or(best)
        } else {
            random_move(ready, random)
        };
        if square != best {
            self.line.clear();
        }
        self.game.plies.push(Ply { square, score: self.score, is_best: square == best });
        (self.position, self.score) = (Portable.play(ready, square), -self.score);
    }

    fn mistake_chance(&self, depths: Depths) -> f64 {
        let (empties, lead) = (self.position.empties(), f64::from(self.score) / f64::from(DISC));
        match self.is_close {
            // A mistake here would cost a second solve, or cut earlier labels off from the first.
            true if empties.abs_diff(depths.solves_from) <= 2 => 0.01,
            true => (0.05 + 0.015 * lead).clamp(0.01, 0.3),
            // Early blunders also keep games with short openings from repeating each other.
            false if empties > 50 => 4.0 * BLUNDER_CHANCE,
            false => BLUNDER_CHANCE,
        }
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

/// Any move but `avoided`, the likelier the better it looks.
fn plausible_move(
    weights: &Weights,
    position: Position,
    avoided: Option<Square>,
    random: &mut Xoshiro256PlusPlus,
) -> Option<Square> {
    let moves = Squares(Portable.moves(position)).filter(|&square| Some(square) != avoided);
    let odds = |square| {
        let reply = weights.evaluate(Portable.play(position, square)) as f32 / DISC as f32;
        libm::expf(-reply / TEMPERATURE)
    };
    let moves: Vec<_> = moves.map(|square| (square, odds(square))).collect();
    moves.choose_weighted(random, |&(_, odds)| odds).ok().map(|&(square, _)| square)
}
