//! Gradient descent: the rows after each position, and the stages by Adam after each batch.

use flipstakes_othello::Position;
use flipstakes_othello::eval::layout::packed_places;
use flipstakes_othello::eval::network::STAGES;
use flipstakes_othello::kernel::Kernel;
use rand::Rng;
use rand::seq::SliceRandom;

use crate::channels::{ALL, Channels};
use crate::network::{Inputs, Network, ROW_LIMIT, Stage};

const BATCH: usize = 4096;
const ROW_RATE: f32 = 1.2 / 256.0;
const STAGE_RATE: f32 = 0.003;
/// A larger miss, in discs, counts as one of this size.
const LARGEST_MISS: f32 = 10.0;
/// How often each row is used is counted over so many positions.
const CENSUS: usize = 400_000;

/// A position and its label in discs.
pub type Sample = (Position, f32);

#[derive(Clone, Copy)]
pub struct Schedule {
    pub epochs: usize,
    /// The first step's size, from which the steps shrink to nothing.
    pub pace: f32,
    /// Draws rows towards zero, so that a rare one does not learn its few positions by heart.
    pub decay: f32,
}

/// Improves `network` from where it stands.
pub fn fit(
    kernel: impl Kernel,
    network: &mut Network,
    samples: &mut [Sample],
    Schedule { epochs, pace, decay }: Schedule,
    random: &mut impl Rng,
) {
    let places = packed_places();
    samples.shuffle(random);
    let rates = row_rates(kernel, network, &samples[..samples.len().min(CENSUS)], &places);
    let mut adam = Adam::new();
    let batches = epochs * samples.len().div_ceil(BATCH);
    let mut paces = (1..=batches).rev().map(|left| pace * left as f32 / batches as f32);
    for _ in 0..epochs {
        for (batch, pace) in samples.chunks(BATCH).zip(&mut paces) {
            let mut slopes = [[Channels::ZERO; 4]; STAGES];
            kernel.enter(
                #[inline(always)]
                || {
                    let mut inputs = Vec::with_capacity(BATCH);
                    for &(position, _) in batch {
                        inputs.push(Inputs::of(kernel, position, &places));
                    }
                    for (index, &(_, label)) in batch.iter().enumerate() {
                        network.prefetch(&inputs[(index + 1).min(batch.len() - 1)]);
                        let inputs = &inputs[index];
                        let slopes = &mut slopes[inputs.stage];
                        learn(network, inputs, label, (pace, decay), &rates, slopes);
                    }
                },
            );
            adam.step(&mut network.stages, &slopes, pace * STAGE_RATE);
        }
        samples.shuffle(random);
    }
}

#[inline(always)]
fn learn(
    network: &mut Network,
    inputs: &Inputs,
    label: f32,
    (pace, decay): (f32, f32),
    rates: &[f32],
    stage_slopes: &mut Stage,
) {
    let slopes = network.slopes(inputs);
    let miss = (slopes.discs - label).clamp(-LARGEST_MISS, LARGEST_MISS);
    for &(group, row) in &inputs.rows {
        let rate = pace * rates[row as usize];
        let step = slopes.groups[usize::from(group)] * (-rate * miss);
        let row = &mut network.rows[row as usize];
        *row = (*row * (1.0 - rate * decay) + step).clamp(-ROW_LIMIT, ROW_LIMIT);
    }
    for (total, slope) in stage_slopes.iter_mut().zip(&slopes.stage) {
        *total += *slope * miss;
    }
}

/// A common row takes small steps, as it takes many.
fn row_rates(
    kernel: impl Kernel,
    network: &Network,
    census: &[Sample],
    places: &[u32],
) -> Vec<f32> {
    let mut uses = vec![20.0f32; network.rows.len()];
    for &(position, _) in census {
        for (_, row) in Inputs::of(kernel, position, places).rows {
            uses[row as usize] += CENSUS as f32 / census.len() as f32;
        }
    }
    // The power -3/8, by square roots alone, which round alike on every machine.
    uses.iter().map(|uses| ROW_RATE * uses.sqrt().sqrt().sqrt() / uses.sqrt()).collect()
}

/// For each weight of the stages, running means of its slope and of that slope's square.
struct Adam {
    moments: Vec<(f32, f32)>,
    /// How much of the running means is still their starting zero.
    unfilled: f32,
}

impl Adam {
    fn new() -> Self {
        Self { moments: vec![(0.0, 0.0); STAGES * 4 * ALL], unfilled: 1.0 }
    }

    fn step(&mut self, stages: &mut [Stage], slopes: &[Stage], rate: f32) {
        self.unfilled = (self.unfilled * 0.999).max(1e-9);
        let weights = stages.as_flattened_mut().iter_mut().flat_map(|weights| &mut weights.0);
        let slopes = slopes.as_flattened().iter().flat_map(|slopes| &slopes.0);
        for ((weight, slope), (mean, square)) in weights.zip(slopes).zip(&mut self.moments) {
            // The tiny terms keep idle weights clear of subnormal numbers, which are slow.
            *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
            *square = 0.999 * *square + 0.001 * slope * slope + 1e-12;
            *weight -= rate * *mean / ((*square / (1.0 - self.unfilled)).sqrt() + 1.0);
        }
    }
}
