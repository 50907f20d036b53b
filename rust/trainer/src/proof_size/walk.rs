//! Finds positions as a large solve meets them, without the solve, and measures their moves.
//!
//! A single random path down a proof would miss that most of a tree lies where the losing side has
//! many replies. So a crowd of positions goes down together: each step tries all replies of all, and
//! draws the next crowd from them by their predicted work.

use anyhow::Result;
use flipstakes_othello::eval::DISC;
use flipstakes_othello::kernel::Kernel;
use flipstakes_othello::proof_size::{DOUBLING, Predictor, Size};
use flipstakes_othello::{Engine, Hooks, Position, Request, Settings, Squares};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::sample::Sample;
use crate::selfplay::{Depths, play_games, ready_to_move};

const CROWD: usize = 12;
/// Positions count by this power of their work, so that the cheap ones are still learned.
const WORK_POWER: f64 = 0.8;
/// A move whose estimate lies so many discs above the pivot seldom fails.
const SAFE_MARGIN: i8 = 6;
const LEAST_MEASURED: u8 = 9;
/// The chance that a position is measured, by how many empty squares it has beyond the least.
const CHANCES: [f64; 8] = [0.5, 0.5, 0.5, 0.3, 0.15, 0.06, 0.02, 0.008];
/// Larger proofs take too long to measure in numbers, so a look-ahead labels their moves.
const LEAST_FORECAST: u8 = 16;
const FORECAST_CHANCE: f64 = 0.04;

/// A position in which the winning side moves, and where its likeliest move leads.
#[derive(Clone, Copy)]
struct Step {
    position: Position,
    after: Position,
    work: f64,
    /// Its part of the work of the step before it, which was drawn by that work already.
    share: f64,
}

fn nodes_of(size: Size) -> f64 {
    (f64::from(size) / f64::from(DOUBLING)).exp2()
}

/// Walks down from the late midgame of each of `games` new games, proving by `predictor`.
pub fn measure<K: Kernel>(
    kernel: K,
    settings: &Settings,
    predictor: &'static Predictor,
    seed: u64,
    games: usize,
) -> Result<Vec<Sample>> {
    let (mut engine, random) = (Engine::new(settings.clone())?, SeedableRng::seed_from_u64(!seed));
    engine.set_predictor(predictor);
    let mut walker = Walker { kernel, engine, settings, predictor, random, samples: Vec::new() };
    for game in play_games(settings, Depths { midgame: 2, solves_from: 0 }, seed, games)? {
        let empties = walker.random.random_range(18..=32);
        let mut positions = game.labelled(0.0).into_iter().map(|(position, _)| position);
        let Some(root) = positions.find(|at| at.empties() == empties) else { continue };
        let score = walker.engine.search(root, &Request::to_depth(4), Hooks::NONE).score / DISC;
        let pivot = (score - walker.random.random_range(0..=5)).clamp(-63, 63) | 1;
        walker.walk(root, pivot)?;
    }
    Ok(walker.samples)
}

struct Walker<'a, K> {
    kernel: K,
    engine: Engine,
    settings: &'a Settings,
    predictor: &'a Predictor,
    random: Xoshiro256PlusPlus,
    samples: Vec<Sample>,
}

impl<K: Kernel> Walker<'_, K> {
    /// Goes down the proof that the side to move in `root` beats `pivot`.
    fn walk(&mut self, root: Position, pivot: i32) -> Result<()> {
        let mut next = Vec::from_iter(self.step(root, pivot, 1.0));
        let mut empties = root.empties();
        while empties >= LEAST_MEASURED && !next.is_empty() {
            let drawn = next.sample_weighted(&mut self.random, CROWD, |step| step.share)?;
            let crowd: Vec<Step> = drawn.copied().collect();
            let chance = CHANCES.get(usize::from(empties - LEAST_MEASURED)).unwrap_or(&0.0);
            for step in &crowd {
                if self.random.random_bool(*chance) {
                    self.prove(step.position, pivot);
                } else if empties >= LEAST_FORECAST && self.random.random_bool(FORECAST_CHANCE) {
                    self.forecast(step.position, pivot);
                }
            }
            next.clear();
            for step in crowd {
                next.extend(
                    self.children(step.after).filter_map(|at| self.step(at, pivot, step.work)),
                );
            }
            empties -= 2;
        }
        Ok(())
    }

    /// Nothing if `position` looks lost: a solve would not have gone on from the move before it.
    fn step(&self, position: Position, pivot: i32, earlier_work: f64) -> Option<Step> {
        let best = self.cheapest(position, pivot)?.0;
        // A prediction also grows with the risk of failure, which is no work.
        let safe = Sample { estimate: best.estimate.max(best.pivot + SAFE_MARGIN), ..best };
        let work = nodes_of(safe.predicted(self.kernel, self.predictor, true)).powf(WORK_POWER);
        let step = Step { position, after: best.position(), work, share: work / earlier_work };
        (best.estimate + SAFE_MARGIN / 2 > best.pivot).then_some(step)
    }

    /// Keeps the moves of `position` with the nodes that their proofs take.
    fn prove(&mut self, position: Position, pivot: i32) {
        for mut sample in self.moves(position, pivot) {
            self.engine.clear();
            let (is_refuted, nodes) = self.engine.prove(sample.position(), -pivot);
            (sample.nodes, sample.succeeds) = (nodes as u32, (!is_refuted).into());
            self.samples.push(sample);
        }
    }

    /// Keeps the moves of `position`, each with the sum of the cheapest answers to its replies.
    fn forecast(&mut self, position: Position, pivot: i32) {
        let mut moves = self.moves(position, pivot);
        for sample in &mut moves {
            let answers = self.children(sample.position()).map(|at| self.cheapest(at, pivot));
            // A pass would need another look, and leaving those out costs few samples.
            let Some(nodes) = answers.map(|best| Some(best?.1)).sum::<Option<f64>>() else {
                return;
            };
            (sample.nodes, sample.succeeds) = (nodes as u32, 1);
        }
        if moves.iter().all(|sample| ready_to_move(sample.position()) == Some(sample.position())) {
            self.samples.extend(moves);
        }
    }

    /// The most promising move of `position`, and its predicted nodes.
    fn cheapest(&self, position: Position, pivot: i32) -> Option<(Sample, f64)> {
        let sized = |sample: Sample| {
            let size = self.kernel.enter(
                #[inline(always)]
                || sample.predicted(self.kernel, self.predictor, true),
            );
            (sample, size)
        };
        let best = self.moves(position, pivot).into_iter().map(sized).min_by_key(|(_, size)| *size);
        best.map(|(sample, size)| (sample, nodes_of(size)))
    }

    fn children(&self, position: Position) -> impl Iterator<Item = Position> + use<K> {
        let kernel = self.kernel;
        Squares(kernel.moves(position)).map(move |square| kernel.play(position, square))
    }

    /// The moves of `position`, with no sizes yet.
    fn moves(&self, position: Position, pivot: i32) -> Vec<Sample> {
        let sample = |(index, after): (usize, Position)| {
            let score = -self.kernel.enter(
                #[inline(always)]
                || self.settings.weights.evaluate_with(self.kernel, after),
            );
            Sample {
                discs: [after.own, after.other],
                nodes: 0,
                estimate: (score + DISC / 2).div_euclid(DISC) as i8,
                pivot: pivot as i8,
                succeeds: 0,
                is_first: (index == 0).into(),
            }
        };
        self.children(position).enumerate().map(sample).collect()
    }
}
