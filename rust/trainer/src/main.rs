//! Learns the Othello evaluation from self-play. `docs/training.md` explains the method.

mod calibrate;
mod fit;
mod parallel;
mod record;
mod selfplay;
mod workspace;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use flipstakes_othello::Settings;
use flipstakes_othello::eval::{DISC, Model, Weights};
use flipstakes_othello::kernel::AnyKernel;

use crate::fit::Anchor;
use crate::selfplay::Recipe;
use crate::workspace::Workspace;

const BATCH_GAMES: usize = 2_000;
/// From this generation on, the games only correct the weights, and no earlier games are needed.
const FIRST_REFINEMENT: usize = 9;

/// Plays and fits generation after generation. Run it again to resume.
#[derive(Parser)]
struct Arguments {
    /// Where the games and each generation's weights are kept.
    folder: PathBuf,
    /// Stop once this many generations exist.
    #[arg(long, default_value_t = 12)]
    generations: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// The result does not depend on it. [default: all cores]
    #[arg(long)]
    threads: Option<usize>,
    /// Go on from these weights, as the result of the generation before `--at`.
    #[arg(long, requires = "at")]
    from: Option<PathBuf>,
    /// The first generation to play after `--from`.
    #[arg(long, requires = "from", value_parser = clap::value_parser!(u16).range(FIRST_REFINEMENT as i64..))]
    at: Option<u16>,
    /// Scales the number of games, for a quick trial or a longer run.
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
}

/// Early generations are quick and rough: they only have to teach the next one how to play.
struct Plan {
    games: usize,
    recipe: Recipe,
    /// How much of a label comes from later in the game rather than from the position's own search.
    /// Later scores know more, but carry the noise of the mistakes in between.
    hindsight: f32,
    anchor: Anchor,
    /// The fit uses the games of this generation and the later ones.
    oldest_used: usize,
}

fn plan(generation: usize) -> Plan {
    let (games, depth, solves_from, hindsight, oldest_used) = match generation {
        0..=1 => (30_000, 1, 6, 1.0, generation),
        2..=4 => (50_000, 1, 8, 0.95, generation),
        5..=6 => (100_000, 2, 9, 0.9, generation - 1),
        7 => (500_000, 2, 10, 0.85, 6),
        8 => (1_000_000, 2, 11, 0.8, 7),
        9..=10 => (300_000, 4, 13, 0.85, generation),
        _ => (150_000, 6, 15, 0.85, generation),
    };
    let anchor = if generation < FIRST_REFINEMENT { Anchor::Zero } else { Anchor::Model };
    Plan { games, recipe: Recipe { depth, solves_from }, hindsight, anchor, oldest_used }
}

fn main() -> Result<()> {
    let arguments = Arguments::parse();
    let threads = arguments.threads.unwrap_or(std::thread::available_parallelism()?.get()).max(1);
    let workspace = Workspace::open(&arguments.folder, arguments.seed)?;
    let kernel = AnyKernel::chosen()?;
    let settings_for = |model: &Model| -> Result<Settings> {
        let weights = Arc::new(Weights::from_bytes(model.to_bytes())?);
        Ok(Settings { kernel, weights, threads: 1, table_bytes: 1 << 16 })
    };

    let mut model = match &arguments.from {
        Some(path) => workspace::read_model(path)?,
        None => Model::blank(6 * DISC as i16),
    };
    for generation in arguments.at.map_or(0, usize::from)..arguments.generations {
        if let Some(finished) = workspace.model(generation)? {
            model = finished;
            continue;
        }
        let (started, plan) = (Instant::now(), plan(generation));
        let games = ((plan.games as f64 * arguments.scale) as usize).max(100);
        let settings = settings_for(&model)?;
        let batches = parallel::map(threads, games.div_ceil(BATCH_GAMES), |batch| {
            workspace.ensure_batch(generation, batch, || {
                let seed = arguments.seed << 40 ^ (generation as u64) << 24 ^ batch as u64;
                let count = BATCH_GAMES.min(games - batch * BATCH_GAMES);
                selfplay::play_games(&settings, plan.recipe, seed, count)
            })
        });
        batches.into_iter().collect::<Result<()>>()?;
        println!("generation {generation}: {games} games played, {:.0?}", started.elapsed());

        let games = workspace.games(plan.oldest_used..=generation)?;
        let errors = fit::fit(&mut model, &games, plan.hindsight, plan.anchor, threads);
        println!("  held-out error in discs, by stage: {errors:.2?}");
        let settings = settings_for(&model)?;
        calibrate::calibrate(&mut model, &settings, &games, threads)?;
        let path = workspace.save_model(generation, &model)?;
        println!(
            "  fitted to {} games, {:.0?}: {}",
            games.len(),
            started.elapsed(),
            path.display()
        );
    }
    Ok(())
}
