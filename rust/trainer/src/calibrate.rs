//! Compares shallow searches with deep ones: to remove their bias, and to set ProbCut's margins.

use anyhow::{Result, ensure};
use flipstakes_othello::eval::{DISC, Model, Score};
use flipstakes_othello::{Engine, Hooks, Position, Request, Settings, shallow_depth};
use flipstakes_support::parallel;

use crate::record::Game;
use crate::workspace::Workspace;

/// Deeper searches would take too long without pruning, so they prune by the old margins.
const DEEPEST_UNPRUNED: u8 = 8;
/// So many positions are measured and kept at a time. A stop loses no more on each thread.
const BATCH: usize = 20;
/// In a stored ladder, in place of an exact score.
const UNSOLVED: i16 = i16::MIN;
const TABLE_BYTES: usize = 1 << 23;
/// Errors change slowly with the empty squares, so each figure pools its neighbours this far away.
const POOL: u8 = 4;
/// Searches matter where the game is still open, and lopsided positions have far larger errors.
const OPEN_GAME: f32 = 24.0;

/// The errors of deeper searches are extrapolated, and longer solves get those of the longest measured.
#[derive(Clone, Copy)]
pub struct Reach {
    /// How many to measure at most. The fewer there are, the noisier the offsets.
    pub positions: usize,
    /// An even depth, of at least [`DEEPEST_UNPRUNED`].
    pub depth: u8,
    pub longest_solve: u8,
}

impl Reach {
    pub const QUICK: Self = Self { positions: 4_000, depth: 8, longest_solve: 18 };
    /// This is slow, so only weights that are to be shipped get it.
    pub const THOROUGH: Self = Self { positions: 15_000, depth: 18, longest_solve: 26 };
}

/// One position's scores at each depth from 0, and its exact score if that was affordable.
struct Ladder {
    empties: u8,
    scores: Vec<Score>,
    exact: Option<Score>,
}

impl Ladder {
    fn to_bytes(&self) -> impl Iterator<Item = u8> {
        let head = [self.empties.into(), self.exact.map_or(UNSOLVED, |exact| exact as i16)];
        head.into_iter()
            .chain(self.scores.iter().map(|&score| score as i16))
            .flat_map(i16::to_le_bytes)
    }

    fn from_bytes(bytes: &[u8]) -> Self {
        let numbers =
            Vec::from_iter(bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)));
        Self {
            empties: numbers[0] as u8,
            exact: (numbers[1] != UNSOLVED).then_some(numbers[1].into()),
            scores: numbers[2..].iter().map(|&score| score.into()).collect(),
        }
    }
}

/// `settings` must hold the weights of `model`. What a stopped run has measured is not measured again.
pub fn calibrate(
    workspace: &Workspace,
    model: &mut Model,
    settings: &Settings,
    games: &[Game],
    reach: Reach,
    threads: usize,
) -> Result<()> {
    // Each game gives one position, at a place that moves on from game to game.
    let picks = games.iter().rev().take(reach.positions).enumerate();
    let picks = picks.filter_map(|(index, game)| game.labelled(0.0).get(4 + index % 54).copied());
    let positions: Vec<_> = picks.filter(|(_, label)| label.abs() < OPEN_GAME).collect();
    let batches = Vec::from_iter(positions.chunks(BATCH));
    // The folder fixes the seed, so these decide the positions and their scores.
    let run = format!("{:08x}-{}-{}", settings.weights.checksum(), reach.depth, games.len());
    let measured = parallel::map(threads, batches.len(), |index| {
        let name = format!("ladders-{run}-{index:04}.bin");
        let bytes = workspace.kept(&name, || {
            let mut bytes = Vec::new();
            for &(position, _) in batches[index] {
                bytes.extend(climb(settings, position, reach)?.to_bytes());
            }
            Ok(bytes)
        })?;
        let size = size_of::<i16>() * (3 + usize::from(reach.depth));
        ensure!(bytes.len() == size * batches[index].len(), "{name} is damaged: delete it");
        Ok(Vec::from_iter(bytes.chunks(size).map(Ladder::from_bytes)))
    });
    let mut ladders = Vec::new();
    for batch in measured {
        ladders.extend(batch?);
    }
    remove_bias(model, &mut ladders, reach);

    for empties in 0..64 {
        for depth in 0..=empties {
            model.head.errors[usize::from(empties)][usize::from(depth)] = match depth == empties {
                true => solve_errors(&ladders, empties.min(reach.longest_solve)),
                false => midgame_errors(&ladders, empties, depth, reach.depth),
            };
        }
    }
    Ok(())
}

/// Shifts each stage by a constant, which changes no choice of move but makes depths comparable.
fn remove_bias(model: &mut Model, ladders: &mut [Ladder], reach: Reach) {
    // A search flatters whoever moves last in it, as that side picks the luckiest estimate.
    let tempo = |leaves: u8| {
        let rungs = ladders
            .iter()
            .flat_map(|ladder| (4..DEEPEST_UNPRUNED).map(move |depth| (ladder, depth)));
        let near = rungs.filter(|(of, depth)| {
            of.empties > depth + 1 && (of.empties - depth).abs_diff(leaves.min(52)) <= POOL
        });
        mean(near.map(|(of, depth)| {
            let score = |depth: u8| f64::from(of.scores[usize::from(depth)]);
            sign(depth) * (score(depth - 1) + score(depth + 1) - 2.0 * score(depth)) / 4.0
        }))
    };
    let parity = parities(ladders, reach.depth);
    let shifts: Vec<_> = (0..64).map(|at| tempo(at) + sign(at) * parity[usize::from(at)]).collect();

    for (offset, shift) in model.head.offsets.iter_mut().zip(&shifts) {
        *offset += (shift / 2.0).round() as i16;
    }
    for ladder in ladders {
        for (depth, score) in (0..ladder.empties).zip(&mut ladder.scores) {
            *score += (sign(depth) * shifts[usize::from(ladder.empties - depth)]) as Score;
        }
    }
}

/// By empty squares, how far shallow self-play overrates having the last move of the game. The solver
/// tells where it can. Before that a deep search does, once its own leaves are put right.
fn parities(ladders: &[Ladder], deepest: u8) -> Vec<f64> {
    // In the mean of two depths, it makes no difference who moves last in the search.
    let both = |of: &Ladder, depth: u8| {
        f64::from(of.scores[usize::from(depth) - 1] + of.scores[usize::from(depth)]) / 2.0
    };
    let mut parities: Vec<f64> = Vec::new();
    for leaves in 0..64 {
        let near = ladders.iter().filter(|of| of.empties.abs_diff(leaves.min(52) + 1) <= POOL);
        let overrated = mean(near.map(|of| {
            let (deep, left) = match of.exact {
                Some(exact) => (f64::from(exact), 0.0),
                None => (both(of, deepest), parities[usize::from(of.empties - deepest)]),
            };
            sign(of.empties) * (deep - both(of, 2)) + left
        }));
        parities.push(overrated);
    }
    parities
}

fn sign(count: u8) -> f64 {
    if count.is_multiple_of(2) { 1.0 } else { -1.0 }
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    sum / f64::from(count.max(1))
}

fn climb(settings: &Settings, position: Position, reach: Reach) -> Result<Ladder> {
    let mut engine = Engine::new(Settings { table_bytes: TABLE_BYTES, ..settings.clone() })?;
    let empties = position.empties();
    let mut score = |request| engine.search(position, &request, Hooks::NONE).score;
    let mut scores = vec![settings.weights.evaluate(position)];
    for depth in 1..=reach.depth {
        let selective = depth > DEEPEST_UNPRUNED;
        scores.push(score(Request { selective, ..Request::to_depth(depth) }));
    }
    let exact = (empties <= reach.longest_solve).then(|| score(Request::SOLVE));
    Ok(Ladder { empties, scores, exact })
}

fn midgame_errors(ladders: &[Ladder], empties: u8, depth: u8, deepest: u8) -> [i16; 2] {
    let measured = if depth <= deepest { depth } else { deepest - depth % 2 };
    let near = || ladders.iter().filter(|ladder| ladder.empties.abs_diff(empties.min(56)) <= POOL);
    let error = |shallow: u8| {
        let miss = |of: &Ladder| of.scores[usize::from(measured)] - of.scores[usize::from(shallow)];
        root_mean_square(near().map(miss))
    };
    // Further plies move a score further from the evaluation, but the shallow search deepens too.
    let unmeasured = f64::from(depth - measured).min(16.0);
    let shallow = shallow_depth(64, measured);
    [error(0) * (1.0 + 0.025 * unmeasured), error(shallow) * (1.0 + 0.015 * unmeasured)]
        .map(|e| e as i16)
}

fn solve_errors(ladders: &[Ladder], empties: u8) -> [i16; 2] {
    let near = || ladders.iter().filter(|ladder| ladder.empties.abs_diff(empties) <= POOL / 2);
    [0, shallow_depth(empties, empties)].map(|shallow| {
        let miss = |of: &Ladder| Some(of.exact? - of.scores[usize::from(shallow)]);
        root_mean_square(near().filter_map(miss)) as i16
    })
}

/// One made-up miss of six discs keeps a figure cautious where there are few real ones.
fn root_mean_square(misses: impl Iterator<Item = Score>) -> f64 {
    mean(misses.chain([6 * DISC]).map(|miss| f64::from(miss).powi(2))).sqrt()
}
