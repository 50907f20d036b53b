//! Learns Long Shot's networks from the bots' games. `docs/training.md` explains the method.

mod bot_games;
mod fit;
mod gradient;
mod labels;
mod noise;
mod scramble;
mod selfplay;
mod tables;
mod whitening;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use cpu_time::ProcessTime;
use flipstakes_longshot::derive_seed;
use flipstakes_longshot::value::{Role, Weights};
use flipstakes_support::parallel;
use flipstakes_trainer::write_whole;

use crate::tables::Tables;

const GENERATIONS_A_REPORT: u32 = 100;
const GENERATIONS_A_REVIVAL: u32 = 20;
const REPORT_GAMES: usize = 2000;

/// Plays and fits generation after generation. Run it again to resume.
#[derive(Parser)]
struct Arguments {
    /// Where the latest weights are kept, as weights.bin.
    folder: PathBuf,
    /// Learn the forecaster, from the games of the built-in bots, and not the player.
    #[arg(long)]
    forecaster: bool,
    /// The share of the forecaster's games in which bots may search, which takes much longer.
    #[arg(long, default_value_t = 0.25, requires = "forecaster")]
    searching: f64,
    /// Go on from these weights, unless the folder holds some.
    #[arg(long)]
    from: Option<PathBuf>,
    /// Stop once the weights have had this much processor time, earlier runs included.
    #[arg(long, default_value_t = 3.0)]
    hours: f64,
    /// Stop once the weights have had this many generations.
    #[arg(long, default_value_t = u32::MAX, hide_default_value = true)]
    generations: u32,
    /// In each generation.
    #[arg(long, default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..))]
    games: u16,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// For the games. The result does not depend on it.
    #[arg(long, default_value_t = 1)]
    threads: usize,
}

fn main() -> Result<()> {
    let Arguments { folder, forecaster, searching, from, hours, generations, games, seed, threads } =
        Arguments::parse();
    ensure!((0.0..=1.0).contains(&searching), "--searching is a share, from 0 to 1");
    let role = if forecaster { Role::Forecaster } else { Role::Player };
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let [path, learner_path] = ["weights.bin", "learner.bin"].map(|name| folder.join(name));
    let mut weights = match path.exists().then(|| path.clone()).or(from) {
        Some(path) => read(&path)?,
        None => noise::random_weights(role, seed),
    };
    ensure!(
        weights.role() == role,
        "give --forecaster for a forecaster's weights, and for no others"
    );
    // The learner is only of use beside the average that it was stored with.
    let learner = learner_path.exists().then(|| read(&learner_path)).transpose()?;
    let learner = learner.filter(|learner| learner.generations == weights.generations);
    let mut learner = learner.unwrap_or_else(|| weights.clone());
    let spent = |weights: &Weights| f64::from(weights.milliseconds) / 3.6e6;
    let wants_more =
        |weights: &Weights| weights.generations < generations && spent(weights) < hours;
    ensure!(
        wants_more(&weights) || path.exists(),
        "these weights have had {} generations in {:.3} hours already; raise --hours or --generations",
        weights.generations,
        spent(&weights)
    );
    let mut misses = fit::Misses::default();
    while wants_more(&weights) {
        let (began, seed) = (ProcessTime::now(), derive_seed(seed, weights.generations.into()));
        let tables = Tables::new(role, seed)?;
        let play = |game| {
            let seed = derive_seed(seed, game as u64);
            match role {
                Role::Player => selfplay::play(&weights, &learner, tables.deal(seed), seed),
                Role::Forecaster => bot_games::play(&learner, tables.deal(seed), searching, seed),
            }
        };
        let samples = parallel::map(threads, games.into(), play);
        let before = learner.clone();
        fit::fit(&mut learner, samples.iter().flatten().collect(), seed, &mut misses);
        learner.generations += 1;
        fit::average(&mut weights, &learner);
        if weights.generations % GENERATIONS_A_REVIVAL == 0 {
            noise::revive(&before, &mut learner, &mut weights, seed);
        }
        weights.milliseconds =
            weights.milliseconds.saturating_add(began.elapsed().as_millis() as u32);
        write_whole(&learner_path, &learner.to_bytes())?;
        write_whole(&path, &weights.to_bytes())?;
        if weights.generations % GENERATIONS_A_REPORT == 0 {
            let (generation, hours) = (weights.generations, spent(&weights));
            print!("generation {generation}, {hours:.3} hours: {}", std::mem::take(&mut misses));
            if role == Role::Player {
                let wins = selfplay::share_against_steady(&weights, REPORT_GAMES, threads);
                print!("; beats steady in {wins:.3}");
            }
            println!();
        }
    }
    println!(
        "{} generations in {:.3} hours: {}",
        weights.generations,
        spent(&weights),
        path.display()
    );
    Ok(())
}

fn read(path: &Path) -> Result<Weights> {
    let read = || anyhow::Ok(Weights::from_bytes(&fs::read(path)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}
