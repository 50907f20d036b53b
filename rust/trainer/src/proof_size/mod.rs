//! Learns the predictor of proof sizes, in rounds: measure solves, fit, and measure the new solves.

mod fit;
mod network;
mod sample;
mod walk;

use std::time::Instant;

use anyhow::Result;
use flipstakes_othello::proof_size::Predictor;
use flipstakes_othello::{Settings, with_kernel};
use flipstakes_support::parallel;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use self::sample::Sample;
use crate::workspace::Workspace;

/// Each round is this many batches at scale 1.
const BATCHES: usize = 50;
const BATCH_GAMES: usize = 500;
/// The newest positions, one in this many, only measure the fit.
const HELD_OUT: usize = 10;

pub fn train(
    workspace: &Workspace,
    settings: &Settings,
    rounds: usize,
    scale: f64,
    seed: u64,
    threads: usize,
) -> Result<()> {
    let games = ((BATCHES * BATCH_GAMES) as f64 * scale).max(100.0) as usize;
    let (mut predictor, mut samples) = (Predictor::built_in(), Vec::<Sample>::new());
    for round in 0..rounds {
        let (started, seed) = (Instant::now(), seed << 40 ^ (round as u64) << 24);
        let batches = parallel::map(threads, games.div_ceil(BATCH_GAMES), |batch| {
            workspace.kept(&format!("proofs-{round:02}-{batch:04}.bin"), || {
                let count = BATCH_GAMES.min(games - batch * BATCH_GAMES);
                let samples = with_kernel!(settings.kernel, |kernel| walk::measure(
                    kernel,
                    settings,
                    predictor,
                    seed ^ batch as u64,
                    count
                ))?;
                Ok(bytemuck::cast_slice(&samples).to_vec())
            })
        });
        let known = samples.len();
        for batch in batches {
            samples.extend(bytemuck::pod_collect_to_vec::<u8, Sample>(&batch?));
        }
        println!(
            "round {round}: {} moves measured, {:.0?}",
            samples.len() - known,
            started.elapsed()
        );

        let mut taught = Sample::choices(&samples);
        let held_out = taught.split_off(taught.len() - taught.len() / (round + 1) / HELD_OUT);
        let name = format!("proof-size-{round:02}.bin");
        let bytes = workspace.kept(&name, || {
            let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
            let network =
                with_kernel!(settings.kernel, |kernel| fit::fit(kernel, &mut taught, &mut random));
            Ok(bytemuck::bytes_of(&*network.rounded()).to_vec())
        })?;
        let mut fitted: Box<Predictor> = bytemuck::zeroed_box();
        anyhow::ensure!(bytes.len() == size_of::<Predictor>(), "{name} is no predictor");
        bytemuck::bytes_of_mut(&mut *fitted).copy_from_slice(&bytes);
        for (head, is_careful) in [("quick", false), ("careful", true)] {
            let [before, after] =
                [predictor, &fitted].map(|one| fit::excess(one, &held_out, is_careful));
            println!("  {head}: {before:.3} times the cheapest proofs before, {after:.3} after");
        }
        println!("  {name}, {:.0?}", started.elapsed());
        predictor = Box::leak(fitted);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use flipstakes_othello::eval::Weights;
    use flipstakes_othello::kernel::{AnyKernel, Portable};
    use flipstakes_othello::proof_size::DOUBLING;

    use super::*;

    #[test]
    fn a_short_fit_orders_moves_better_than_none_and_survives_rounding() {
        let (kernel, weights) = (AnyKernel::chosen().unwrap(), Weights::built_in());
        let settings = Settings { kernel, weights, threads: 1, table_bytes: 1 << 19 };
        let samples = walk::measure(Portable, &settings, Predictor::built_in(), 1, 200).unwrap();
        let mut taught = Sample::choices(&samples);
        let held_out = taught.split_off(taught.len() * 3 / 4);
        let network = fit::fit(Portable, &mut taught, &mut Xoshiro256PlusPlus::seed_from_u64(1));
        let (fitted, blank) = (network.rounded(), bytemuck::zeroed_box::<Predictor>());
        for is_careful in [false, true] {
            let excess = |predictor| fit::excess(predictor, &held_out, is_careful);
            assert!(excess(&fitted) < 0.7 * excess(&blank));
            let miss = |sample: &Sample| {
                let rounded =
                    sample.predicted(Portable, &fitted, is_careful) as f32 / DOUBLING as f32;
                (rounded - network.pass(Portable, sample, is_careful).output / 2f32.ln()).abs()
            };
            assert!(samples.iter().map(miss).sum::<f32>() < 0.1 * samples.len() as f32);
        }
    }
}
