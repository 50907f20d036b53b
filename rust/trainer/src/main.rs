//! Learns the Othello evaluation from self-play. `docs/training.md` explains the method.

mod calibrate;
mod channels;
mod fit;
mod network;
mod plan;
mod proof_size;
mod record;
mod selfplay;
mod workspace;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use flipstakes_othello::eval::{DISC, Model, Weights};
use flipstakes_othello::kernel::AnyKernel;
use flipstakes_othello::{Settings, with_kernel};
use flipstakes_support::parallel;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::calibrate::Reach;
use crate::network::Network;
use crate::plan::{Plan, SAMPLING, plan};
use crate::record::Game;
use crate::workspace::Workspace;

const BATCH_GAMES: usize = 2_000;
/// The newest games, one in this many, only measure the fit.
const HELD_OUT: usize = 200;
const FEWEST_POSITIONS: usize = 100;

/// Plays and fits generation after generation. Run it again to resume.
#[derive(Parser)]
struct Arguments {
    /// Where the games and each generation's weights are kept.
    folder: PathBuf,
    /// Stop once this many generations exist.
    #[arg(long, default_value_t = 10)]
    generations: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// For the games. The result does not depend on it. [default: all cores]
    #[arg(long)]
    threads: Option<usize>,
    /// Go on from these weights, as the result of the generation before `--at`.
    #[arg(long, requires = "at")]
    from: Option<PathBuf>,
    /// The first generation to play after `--from`.
    #[arg(long, requires = "from")]
    at: Option<usize>,
    /// Learn the predictor of proof sizes instead, in so many rounds.
    #[arg(long, value_name = "ROUNDS", conflicts_with_all = ["generations", "from"])]
    proof_size: Option<usize>,
    /// Only measure the constants and ProbCut's margins of these weights, into `calibrated.bin`.
    #[arg(long, value_name = "WEIGHTS", conflicts_with_all = ["generations", "from", "proof_size"])]
    calibrate: Option<PathBuf>,
    /// Scales the number of games, for a quick trial or a longer run.
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let threads = arguments.threads.unwrap_or(std::thread::available_parallelism()?.get()).max(1);
    let workspace = Workspace::open(&arguments.folder, arguments.seed)?;
    if let Some(rounds) = arguments.proof_size {
        let settings = settings_with(Weights::built_in())?;
        let Arguments { scale, seed, .. } = arguments;
        return proof_size::train(&workspace, &settings, rounds, scale, seed, threads);
    }
    if let Some(path) = &arguments.calibrate {
        let mut model = workspace::read_model(path)?;
        let (settings, reach) = (settings_for(&model)?, Reach::THOROUGH);
        let games = ((reach.positions as f64 * arguments.scale) as usize).max(FEWEST_POSITIONS);
        let games = selfplay::play_games(&settings, SAMPLING, arguments.seed, games)?;
        calibrate::calibrate(&workspace, &mut model, &settings, &games, reach, threads)?;
        let path = workspace.save_calibrated(&model)?;
        println!("calibrated on {} games: {}", games.len(), path.display());
        return Ok(());
    }
    let mut model = match &arguments.from {
        Some(path) => workspace::read_model(path)?,
        None => Model::blank(6 * DISC as i16),
    };
    for generation in arguments.at.unwrap_or(0)..arguments.generations {
        if let Some(finished) = workspace.model(generation)? {
            model = finished;
            continue;
        }
        let (started, plan) = (Instant::now(), plan(generation));
        let seed = arguments.seed << 40 ^ (generation as u64) << 24;
        let games = ((plan.games as f64 * arguments.scale) as usize).max(HELD_OUT);
        let settings = settings_for(&model)?;
        let batches = parallel::map(threads, games.div_ceil(BATCH_GAMES), |batch| {
            workspace.ensure_batch(generation, batch, || {
                let count = BATCH_GAMES.min(games - batch * BATCH_GAMES);
                selfplay::play_games(&settings, plan.depths, seed ^ batch as u64, count)
            })
        });
        batches.into_iter().collect::<Result<()>>()?;
        println!("generation {generation}: {games} games played, {:.0?}", started.elapsed());

        let games = workspace.games(plan.oldest_used..=generation)?;
        learn(&mut model, &games, &plan, !seed)?;
        let settings = settings_for(&model)?;
        // A quick trial has few games, and should not spend most of its time here.
        let positions = (games.len() / 30).clamp(FEWEST_POSITIONS, Reach::QUICK.positions);
        let reach = Reach { positions, ..Reach::QUICK };
        calibrate::calibrate(&workspace, &mut model, &settings, &games, reach, threads)?;
        let path = workspace.save_model(generation, &model)?;
        let elapsed = started.elapsed();
        println!("  fitted to {} games, {elapsed:.0?}: {}", games.len(), path.display());
    }
    Ok(())
}

fn settings_for(model: &Model) -> Result<Settings> {
    settings_with(Arc::new(Weights::from_bytes(&model.to_bytes())?))
}

fn settings_with(weights: Arc<Weights>) -> Result<Settings> {
    Ok(Settings { kernel: AnyKernel::chosen()?, weights, threads: 1, table_bytes: 1 << 19 })
}

fn learn(model: &mut Model, games: &[Game], plan: &Plan, seed: u64) -> Result<()> {
    let labelled = |games: &[Game]| -> Vec<_> {
        games.iter().flat_map(|game| game.samples(plan.hindsight)).collect()
    };
    let (taught, held_out) = games.split_at(games.len() - games.len() / HELD_OUT);
    let held_out = labelled(held_out);
    let error = |model: &Model| -> Result<f32> {
        let weights = settings_for(model)?.weights;
        let misses =
            held_out.iter().map(|&(at, label)| weights.evaluate(at) as f32 / DISC as f32 - label);
        Ok(misses.map(f32::abs).sum::<f32>() / held_out.len().max(1) as f32)
    };
    let mut network = Network::from_model(model);
    // This drops the offsets, which the new network does not have yet either.
    network.round_into(model);
    println!("  mean error on held-out games: {:.3} discs", error(model)?);
    let (mut samples, mut random) = (labelled(taught), Xoshiro256PlusPlus::seed_from_u64(seed));
    network.wake_idle_channels(&mut random);
    with_kernel!(AnyKernel::chosen()?, |kernel| {
        fit::fit(kernel, &mut network, &mut samples, plan.schedule, &mut random)
    });
    network.round_into(model);
    println!("  after the fit: {:.3}", error(model)?);
    Ok(())
}
