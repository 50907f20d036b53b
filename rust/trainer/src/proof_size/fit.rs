//! What the predictor is taught, and how well a predictor orders moves.

use flipstakes_othello::kernel::{Kernel, Portable};
use flipstakes_othello::proof_size::Predictor;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::network::Network;
use super::sample::Sample;

const EPOCHS: usize = 4;
/// Trying a move costs about so many nodes more than it counts.
const OVERHEAD: f32 = 3.0;
/// A proof that is far larger than predicted counts as this many times as large.
const LARGEST_SURPRISE: f32 = 6.0;
/// The higher this power, the more the ranking cares for the cheapest move alone.
const SHARPNESS: f32 = 3.0;

/// Each of `choices` holds all the moves of one position.
pub fn fit(kernel: impl Kernel, choices: &mut [&[Sample]], random: &mut impl Rng) -> Network {
    let mut network = Network::random(random);
    let (mut passes, mut moves) = (Vec::new(), Vec::new());
    let steps = EPOCHS * choices.len();
    let mut paces = (1..=steps).rev().map(|left| left as f32 / steps as f32);
    for _ in 0..EPOCHS {
        choices.shuffle(random);
        kernel.enter(
            #[inline(always)]
            || {
                for (choice, pace) in choices.iter().zip(&mut paces) {
                    let (is_careful, is_mirrored) = (random.random(), random.random());
                    passes.clear();
                    moves.clear();
                    for sample in *choice {
                        let sample = if is_mirrored { sample.mirrored() } else { *sample };
                        let pass = network.pass(kernel, &sample, is_careful);
                        moves.push((sample, pass.output));
                        passes.push(pass);
                    }
                    for (pass, slope) in passes.iter().zip(slopes(&moves)) {
                        network.descend(pass, slope, pace);
                    }
                }
            },
        );
    }
    network
}

/// The slope of the loss by each move's output.
///
/// One part is least where the output is the logarithm of the mean size over the chance of success.
/// The other is a cross-entropy that ranks the moves of one position against each other.
fn slopes(moves: &[(Sample, f32)]) -> impl Iterator<Item = f32> {
    let size = |sample: &Sample| sample.nodes as f32 + OVERHEAD;
    let success = |sample: &Sample| f32::from(sample.succeeds);
    let least = moves.iter().fold(f32::MAX, |least, (_, output)| least.min(*output));
    let wanted = move |sample: &Sample| success(sample) * size(sample).powf(-SHARPNESS);
    let given = move |output: f32| (SHARPNESS * (least - output)).exp();
    let all_wanted: f32 = moves.iter().map(|(sample, _)| wanted(sample)).sum();
    let all_given: f32 = moves.iter().map(|&(_, output)| given(output)).sum();
    moves.iter().map(move |(sample, output)| {
        let rank = match all_wanted > 0.0 {
            true => wanted(sample) / all_wanted - given(*output) / all_given,
            false => 0.0,
        };
        success(sample) - (size(sample) * (-output).exp()).min(LARGEST_SURPRISE) + rank
    })
}

/// The nodes that `choices` take in the order of `predictor`, over those of their cheapest proofs.
pub fn excess(predictor: &Predictor, choices: &[&[Sample]], is_careful: bool) -> f64 {
    let (mut taken, mut least) = (0.0, 0.0);
    for choice in choices {
        let proofs = choice.iter().filter(|sample| sample.succeeds == 1);
        let Some(cheapest) = proofs.map(|sample| sample.nodes).min() else { continue };
        let mut moves = choice.to_vec();
        moves.sort_by_cached_key(|sample| sample.predicted(Portable, predictor, is_careful));
        let tried = moves.iter().take_while(|sample| sample.succeeds == 0).count() + 1;
        // Positions were chosen by their work already, so each should count about alike.
        let weight = 1.0 / moves.iter().map(|sample| f64::from(sample.nodes)).sum::<f64>();
        taken += weight * moves[..tried].iter().map(|sample| f64::from(sample.nodes)).sum::<f64>();
        least += weight * f64::from(cheapest);
    }
    taken / least
}
