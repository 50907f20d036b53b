//! One pass of Adam over a generation's tables. It keeps nothing but the weights for the next.

use std::fmt;

use flipstakes_longshot::Horse;
use flipstakes_longshot::game::MAX_SEATS;
use flipstakes_longshot::odds::Kernel;
use flipstakes_longshot::value::{
    Chances, DOLLARS_AN_OUTPUT, Features, OUTCOMES, OUTPUTS, RaceView, Weights,
};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::gradient::add_slopes;
use crate::selfplay::{Outcome, Sample};

const BATCH: usize = 64;
/// The first size of a step. It shrinks with the square root of the generations, in units of `SLOWING`.
const RATE: f32 = 0.004;
const SLOWING: f32 = 15.0;
/// The average reaches back over about this share of the generations.
const AVERAGED_SHARE: f32 = 0.15;
/// A miss in money counts in these units, as labels are the noisier the more rounds are left.
const DOLLARS: f32 = 4.0;
const DOLLARS_A_ROUND: f32 = 0.1;
/// A larger miss, in those units, counts as one of this size.
const LARGEST_MISS: f32 = 6.0;
/// What counts of the miss that all seats share. It is most of the noise, as a longer race pays
/// everybody, and it changes no choice.
const COMMON_SHARE: f32 = 0.05;
/// Draws the mean of a horse's outputs to zero. No chance depends on it, so it would drift away.
const CENTRING: f32 = 0.002;

/// The squared misses of the networks, each before it learned from that table.
#[derive(Default)]
pub struct Misses {
    money: Mean,
    wins: Mean,
    ends: Mean,
}

#[derive(Default)]
struct Mean(f64, f64);

impl Mean {
    fn add(&mut self, miss: f32) {
        *self = Self(self.0 + f64::from(miss * miss), self.1 + 1.0);
    }
}

impl fmt::Display for Misses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [money, wins, ends] = [&self.money, &self.wins, &self.ends].map(|m| (m.0 / m.1).sqrt());
        write!(f, "misses by ${money:.2} in leads, {wins:.4} in wins, {ends:.4} in places")
    }
}

pub fn fit(weights: &mut Weights, mut samples: Vec<&Sample>, seed: u64) -> Misses {
    samples.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    let rate = RATE / (1.0 + weights.generations as f32 / SLOWING).sqrt();
    let (mut slopes, mut means, mut squares) =
        (Weights::blank(), Weights::blank(), Weights::blank());
    let (mut misses, steps) = (Misses::default(), samples.len().div_ceil(BATCH));
    for (step, batch) in (1..).zip(samples.chunks(BATCH)) {
        // The first steps rest on few slopes, and the last must not leave their noise behind.
        let ramp = (step as f32 / 20.0).min(1.0 - step as f32 / (steps + 1) as f32);
        let rate = rate * ramp * (1.0 - 0.999_f32.powi(step)).sqrt();
        Kernel::chosen_or_fastest().enter(
            #[inline(always)]
            || {
                for sample in batch {
                    learn(weights, sample, &mut slopes, &mut misses);
                }
                let moments = means.parts_mut().into_iter().zip(squares.parts_mut());
                let parts = weights.parts_mut().into_iter().zip(slopes.parts_mut());
                for ((weights, slopes), (means, squares)) in parts.zip(moments) {
                    adam(weights, slopes, means, squares, rate);
                }
            },
        );
    }
    misses
}

/// The learner chases the luck of its latest games. An average over its past is much stronger.
pub fn average(weights: &mut Weights, learner: &Weights) {
    let share = 1.0 / (AVERAGED_SHARE * learner.generations as f32).max(1.0);
    for (means, latest) in weights.parts_mut().into_iter().zip(learner.parts()) {
        means.iter_mut().zip(latest).for_each(|(mean, latest)| *mean += share * (latest - *mean));
    }
    weights.generations = learner.generations;
}

/// It leaves the slopes at zero.
#[inline(always)]
fn adam(
    weights: &mut [f32],
    slopes: &mut [f32],
    means: &mut [f32],
    squares: &mut [f32],
    rate: f32,
) {
    let moments = means.iter_mut().zip(squares);
    for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(moments) {
        // A mean that dwindled on would become denormal, which is very slow.
        *mean = if mean.abs() > 1e-20 { 0.9 * *mean } else { 0.0 } + 0.1 * *slope;
        *square = 0.999 * *square + 0.001 * *slope * *slope;
        *weight -= rate * *mean / (square.sqrt() + 1e-3);
        *slope = 0.0;
    }
}

#[inline(always)]
fn learn(weights: &Weights, sample: &Sample, slopes: &mut Weights, misses: &mut Misses) {
    let Sample { state, tally, gains, outcome } = sample;
    let view = RaceView::new(state, *tally);
    let features = Features::new(state, &view);
    let unit = DOLLARS + DOLLARS_A_ROUND * view.rounds();
    let mut money = [0.0; MAX_SEATS];
    let sheets = state.sheets().len();
    let (mut seats, mut runs) = (Vec::with_capacity(sheets), Vec::with_capacity(sheets));
    for seat in 0..sheets {
        let inputs = features.of_seat(seat);
        let found = weights.money.run(&inputs);
        money[seat] = features.money(seat, found.outputs[0]);
        runs.push((features.gains(seat, found.outputs[0]) - gains[seat], found));
        seats.push(inputs);
    }
    let common = runs.iter().map(|(miss, _)| miss).sum::<f32>() / sheets as f32;
    for (inputs, (miss, found)) in seats.iter().zip(&runs) {
        let counted = (miss - (1.0 - COMMON_SHARE) * common) / unit;
        let mut by_output = [0.0; OUTPUTS];
        by_output[0] = counted.clamp(-LARGEST_MISS, LARGEST_MISS) * DOLLARS_AN_OUTPUT / unit;
        add_slopes(&weights.money, inputs, found, &by_output, &mut slopes.money);
        misses.money.add(miss - common);
    }

    let Some(Outcome { ends, wins }) = outcome else { return };
    let spreads: Vec<_> = seats.iter().map(|inputs| weights.spread.of(inputs)).collect();
    let chances = Chances::new(&features, &money, &spreads);
    misses.wins.add(chances.wins[0] - wins[0]);
    for (inputs, by_spread) in seats.iter().zip(chances.slopes(wins)) {
        for &(index, value) in inputs.extras() {
            if let Some(row) = slopes.spread.0.get_mut(usize::from(index)) {
                *row = [row[0] + by_spread[0] * value, row[1] + by_spread[1] * value];
            }
        }
    }

    for (horse, inputs) in Horse::all().zip(&features.of_horses(&seats)) {
        if features.is_open(horse) {
            let (network, slopes) = (&weights.places, &mut slopes.places);
            let found = network.run(inputs);
            let (chances, mut by_output) =
                (features.ends_of(horse, &found.outputs), [0.0; OUTPUTS]);
            // A label's chances need not add up to one, and that would push all outputs for ever.
            let (label, sum) = (ends[horse], ends[horse].iter().sum::<f32>());
            (0..OUTCOMES).for_each(|end| by_output[end] = chances[end] - label[end] / sum);
            misses.ends.add(by_output[0]);
            let mean = found.outputs[..OUTCOMES].iter().sum::<f32>() / OUTCOMES as f32;
            by_output[..OUTCOMES].iter_mut().for_each(|slope| *slope += CENTRING * mean);
            add_slopes(network, inputs, &found, &by_output, slopes);
        }
    }
}
