//! A self-play game, its stored form, and the labels that it gives.

use anyhow::{Context, Result, ensure};
use flipstakes_othello::eval::{DISC, Score};
use flipstakes_othello::kernel::{Kernel, Portable};
use flipstakes_othello::{Position, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ply {
    pub square: Square,
    /// The searched score before the move, for its player.
    pub score: Score,
    /// Whether the move is the search's choice, so that what follows bears on this position.
    pub is_best: bool,
}

/// A game from some start to its end, passes left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    pub start: Position,
    pub plies: Vec<Ply>,
}

impl Game {
    /// Each position in which a move was made, with its label in discs, last position first.
    pub fn labelled(&self, hindsight: f32) -> Vec<(Position, f32)> {
        let mut position = self.start;
        let mut positions = Vec::with_capacity(self.plies.len());
        for ply in &self.plies {
            let has_passed = Portable.flips(position, ply.square) == 0;
            if has_passed {
                position = position.passed();
            }
            positions.push((position, has_passed));
            position = Portable.play(position, ply.square);
        }
        let mut outcome = -position.final_score() as f32;
        let backwards = self.plies.iter().zip(positions).rev();
        let label = |(ply, (position, has_passed)): (&Ply, (Position, bool))| {
            let score = ply.score as f32 / DISC as f32;
            let label = if ply.is_best { score + hindsight * (outcome - score) } else { score };
            outcome = if has_passed { label } else { -label };
            (position, label)
        };
        backwards.map(label).collect()
    }

    /// What a fit learns from. A search also evaluates positions in which a side must pass.
    pub fn samples(&self, hindsight: f32) -> impl Iterator<Item = (Position, f32)> {
        self.labelled(hindsight).into_iter().flat_map(|(position, label)| {
            let before = position.passed();
            let pass = (Portable.moves(before) == 0).then_some((before, -label));
            pass.into_iter().chain([(position, label)])
        })
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.start.own.to_le_bytes());
        bytes.extend(self.start.other.to_le_bytes());
        bytes.push(self.plies.len() as u8);
        for ply in &self.plies {
            bytes.push(ply.square.index() as u8 | u8::from(ply.is_best) << 7);
            bytes.extend((ply.score as i16).to_le_bytes());
        }
    }

    /// Reads one game from the front of `bytes`.
    pub fn read(bytes: &mut &[u8]) -> Result<Self> {
        let own = u64::from_le_bytes(take(bytes)?);
        let other = u64::from_le_bytes(take(bytes)?);
        ensure!(own & other == 0, "a game's discs overlap");
        let [count] = take(bytes)?;
        let mut plies = Vec::with_capacity(count.into());
        for _ in 0..count {
            let [played, low, high] = take(bytes)?;
            let square = Square::new(played & 127).context("a move is off the board")?;
            let score = i16::from_le_bytes([low, high]).into();
            plies.push(Ply { square, score, is_best: played > 127 });
        }
        Ok(Self { start: Position { own, other }, plies })
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N]> {
    let (head, rest) = bytes.split_first_chunk().context("a game is cut off")?;
    *bytes = rest;
    Ok(*head)
}

#[cfg(test)]
mod tests {
    use flipstakes_othello::eval::Weights;
    use flipstakes_othello::kernel::AnyKernel;
    use flipstakes_othello::{Engine, Hooks, Request, Settings};

    use super::*;
    use crate::selfplay::{Depths, play_games};

    #[test]
    fn late_labels_are_exact_across_passes_and_blunders() {
        let (kernel, weights) = (AnyKernel::chosen().unwrap(), Weights::built_in());
        let settings = Settings { kernel, weights, threads: 1, table_bytes: 1 << 16 };
        let mut engine = Engine::new(settings.clone()).unwrap();
        let mut passes = 0;
        for game in play_games(&settings, Depths { midgame: 1, solves_from: 9 }, 1, 200).unwrap() {
            let mut bytes = Vec::new();
            game.write(&mut bytes);
            assert_eq!(Game::read(&mut bytes.as_slice()).unwrap(), game);
            for (position, label) in game.samples(0.8).filter(|(at, _)| at.empties() <= 9) {
                passes += usize::from(Portable.moves(position) == 0);
                assert_eq!(
                    label,
                    engine.search(position, &Request::SOLVE, Hooks::NONE).lower as f32
                );
            }
        }
        assert!(passes > 50, "{passes}");
    }
}
