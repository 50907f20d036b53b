//! One pass of Adam over a generation's tables. It keeps nothing but the weights for the next.

use std::fmt;

use flipstakes_longshot::Horse;
use flipstakes_longshot::game::MAX_SEATS;
use flipstakes_longshot::odds::Kernel;
use flipstakes_longshot::value::{
    Activations, Chances, DOLLARS_AN_OUTPUT, Features, Inputs, Network, OUTCOMES, OUTPUTS,
    RaceView, Role, Weights,
};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::gradient::add_slopes;
use crate::labels::{Sample, Twins};
use crate::whitening::{Survey, Whitening};

const BATCH: usize = 128;
/// The tables from which the correlations of the layers' inputs are measured.
const SURVEYED: usize = 600;
/// The first size of a step, for a player and for a forecaster. It shrinks with the square root of the
/// generations, in units of `SLOWING`.
const RATE: [f32; 2] = [0.0011, 0.002];
const SLOWING: f32 = 15.0;
/// The average reaches back over about this share of the generations. A forecaster's must follow a
/// change of its games.
const AVERAGED_SHARE: [f32; 2] = [0.25, 0.08];
/// A miss in money counts in these units, as labels are the noisier the more rounds are left.
const DOLLARS: f32 = 4.0;
const DOLLARS_A_ROUND: f32 = 0.1;
/// A larger miss, in those units, counts as one of this size.
const LARGEST_MISS: f32 = 6.0;
/// What counts of the miss that all seats share, for a player and for a forecaster. It is most of
/// the noise, as a longer race pays everybody, and it changes no choice.
const COMMON_SHARE: [f32; 2] = [0.05, 0.25];
/// What counts of the miss that twin tables share, as a choice depends only on their differences.
const SHARED_BY_TWINS: f32 = 0.25;
/// Draws the mean of a horse's outputs to zero. No chance depends on it, so it would drift away.
const CENTRING: f32 = 0.002;

/// The squared misses of the networks, each before it learned from that table.
#[derive(Default)]
pub struct Misses {
    money: Mean,
    gaps: Mean,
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
        let [money, gaps, wins, ends] =
            [&self.money, &self.gaps, &self.wins, &self.ends].map(|m| (m.0 / m.1).sqrt());
        write!(f, "misses by ${money:.3} in leads, {wins:.4} in wins, ")?;
        match self.ends.1 > 0.0 {
            true => write!(f, "{ends:.4} in places"),
            false => write!(f, "${gaps:.3} between twins"),
        }
    }
}

pub fn fit(weights: &mut Weights, mut samples: Vec<&Twins>, seed: u64, misses: &mut Misses) {
    samples.shuffle(&mut Xoshiro256PlusPlus::seed_from_u64(seed));
    let rate = RATE[weights.role() as usize] / (1.0 + weights.generations as f32 / SLOWING).sqrt();
    let [mut slopes, mut means, mut squares] = [(); 3].map(|()| Weights::blank(weights.role()));
    let (kernel, steps) = (Kernel::chosen_or_fastest(), samples.len().div_ceil(BATCH));
    let whitenings = kernel.enter(
        #[inline(always)]
        || whitenings(weights, &samples[..SURVEYED.min(samples.len())]),
    );
    for (step, batch) in (1..).zip(samples.chunks(BATCH)) {
        // The first steps rest on few slopes, and the last must not leave their noise behind.
        let ramp = (step as f32 / 10.0).min(1.0 - step as f32 / (steps + 1) as f32);
        let rate = rate * ramp * (1.0 - 0.999_f32.powi(step)).sqrt();
        kernel.enter(
            #[inline(always)]
            || {
                for twins in batch {
                    learn(weights, twins, &mut slopes, misses);
                }
                for (slopes, whitening) in slopes.networks_mut().zip(&whitenings) {
                    whitening.apply(slopes, false);
                }
                let moments = means.parts_mut().into_iter().zip(squares.parts_mut());
                for (slopes, (means, squares)) in slopes.parts_mut().into_iter().zip(moments) {
                    adam(slopes, means, squares);
                }
                for (steps, whitening) in slopes.networks_mut().zip(&whitenings) {
                    whitening.apply(steps, true);
                }
                for (weights, steps) in weights.parts_mut().into_iter().zip(slopes.parts_mut()) {
                    for (weight, step) in weights.iter_mut().zip(steps) {
                        *weight -= rate * std::mem::take(step);
                    }
                }
            },
        );
    }
}

/// One for each network.
#[inline(always)]
fn whitenings(weights: &Weights, samples: &[&Twins]) -> Vec<Whitening> {
    let mut surveys = Vec::from_iter(weights.networks().map(Survey::new));
    for (number, Sample { state, tally, skills, .. }) in samples.iter().map(|t| &t[0]).enumerate() {
        let view = RaceView::new(state, *tally);
        let features = Features::new(state, &view, skills);
        let seats = Vec::from_iter((0..state.sheets().len()).map(|seat| features.of_seat(seat)));
        for (seat, inputs) in seats.iter().enumerate() {
            surveys[0].add(inputs, &weights.money.run(inputs), (number + seat) % 8);
        }
        if let Some(places) = &weights.places {
            for inputs in features.of_horses(&seats).iter().skip(number % 4).step_by(4) {
                surveys[1].add(inputs, &places.run(inputs), number % seats.len());
            }
        }
    }
    surveys.into_iter().map(Survey::whitening).collect()
}

/// The learner chases the luck of its latest games. An average over its past is much stronger.
pub fn average(weights: &mut Weights, learner: &Weights) {
    let reach = AVERAGED_SHARE[learner.role() as usize] * learner.generations as f32;
    let share = 1.0 / reach.max(1.0);
    for (means, latest) in weights.parts_mut().into_iter().zip(learner.parts()) {
        means.iter_mut().zip(latest).for_each(|(mean, latest)| *mean += share * (latest - *mean));
    }
    weights.generations = learner.generations;
}

/// It turns each slope into its step.
#[inline(always)]
fn adam(slopes: &mut [f32], means: &mut [f32], squares: &mut [f32]) {
    for (slope, (mean, square)) in slopes.iter_mut().zip(means.iter_mut().zip(squares)) {
        // A mean that dwindled on would become denormal, which is very slow.
        *mean = if mean.abs() > 1e-20 { 0.9 * *mean } else { 0.0 } + 0.1 * *slope;
        *square = 0.999 * *square + 0.001 * *slope * *slope;
        *slope = *mean / (square.sqrt() + 1e-3);
    }
}

/// What the network for money made of one table.
struct Run {
    seats: Vec<Inputs>,
    found: Vec<Activations>,
    /// What counts of each seat's miss, in dollars.
    misses: [f32; MAX_SEATS],
    /// How the loss in chances to win grows with each seat's spread.
    by_spread: [[f32; 2]; MAX_SEATS],
    rounds: f32,
}

#[inline(always)]
fn learn(weights: &Weights, twins: &Twins, slopes: &mut Weights, misses: &mut Misses) {
    let (mut runs, mut shared) = (Vec::with_capacity(twins.len()), [0.0; MAX_SEATS]);
    for sample in twins {
        let run = run(weights, sample, slopes, misses);
        (0..MAX_SEATS).for_each(|seat| shared[seat] += run.misses[seat] / twins.len() as f32);
        runs.push(run);
    }
    // A player keeps its units for money, and leaves the spread of its chances to `Spread`.
    let (counted, by_network) = match weights.role() {
        Role::Player => (SHARED_BY_TWINS, 0.0),
        Role::Forecaster => (1.0, 1.0),
    };
    let unit = DOLLARS + DOLLARS_A_ROUND * runs[0].rounds;
    for run in &runs {
        for (seat, (inputs, found)) in run.seats.iter().zip(&run.found).enumerate() {
            let miss = (run.misses[seat] - (1.0 - counted) * shared[seat]) / unit;
            let (by_spread, mut by_output) = (run.by_spread[seat], [0.0; OUTPUTS]);
            by_output[0] = miss.clamp(-LARGEST_MISS, LARGEST_MISS) * DOLLARS_AN_OUTPUT / unit;
            by_output[1..3].copy_from_slice(&by_spread.map(|slope| by_network * slope));
            add_slopes(&weights.money, inputs, found, &by_output, &mut slopes.money);
            for &(index, value) in inputs.extras() {
                let Some(row) = slopes.spread.0.get_mut(usize::from(index)) else { break };
                *row = [row[0] + by_spread[0] * value, row[1] + by_spread[1] * value];
            }
            if twins.len() > 1 {
                misses.gaps.add(run.misses[seat] - shared[seat]);
            }
        }
    }
}

/// The network for places learns at once, as it has no twins to wait for.
#[inline(always)]
fn run(weights: &Weights, sample: &Sample, slopes: &mut Weights, misses: &mut Misses) -> Run {
    let Sample { state, tally, skills, gains, wins, .. } = sample;
    let (view, sheets) = (RaceView::new(state, *tally), state.sheets().len());
    let features = Features::new(state, &view, skills);
    let mut run = Run {
        seats: Vec::with_capacity(sheets),
        found: Vec::with_capacity(sheets),
        misses: [0.0; MAX_SEATS],
        by_spread: [[0.0; 2]; MAX_SEATS],
        rounds: view.rounds(),
    };
    let (mut money, mut spreads) = ([0.0; MAX_SEATS], [[0.0; 2]; MAX_SEATS]);
    for seat in 0..sheets {
        run.seats.push(features.of_seat(seat));
        run.found.push(weights.money.run(&run.seats[seat]));
        let outputs = &run.found[seat].outputs;
        money[seat] = features.money(seat, outputs[0]);
        spreads[seat] = weights.spread.of(&run.seats[seat], outputs);
        run.misses[seat] = features.gains(seat, outputs[0]) - gains[seat];
    }
    let common = run.misses.iter().sum::<f32>() / sheets as f32;
    for miss in &mut run.misses[..sheets] {
        misses.money.add(*miss - common);
        *miss -= (1.0 - COMMON_SHARE[weights.role() as usize]) * common;
    }
    if let Some(wins) = wins {
        let chances = Chances::new(&features, &money, &spreads);
        misses.wins.add(chances.wins[0] - wins[0]);
        run.by_spread = chances.slopes(wins);
    }
    if let Some((network, slopes)) = weights.places.as_ref().zip(slopes.places.as_mut()) {
        learn_places(network, &features, &run.seats, sample, slopes, misses);
    }
    run
}

#[inline(always)]
fn learn_places(
    network: &Network,
    features: &Features<'_>,
    seats: &[Inputs],
    sample: &Sample,
    slopes: &mut Network,
    misses: &mut Misses,
) {
    let Some(ends) = &sample.ends else { return };
    for (horse, inputs) in Horse::all().zip(&features.of_horses(seats)) {
        if features.is_open(horse) {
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
