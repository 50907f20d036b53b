//! Least squares, a stage at a time, with each weight drawn towards its neighbours in other stages.

use flipstakes_othello::Position;
use flipstakes_othello::eval::layout::{PACKED_PLACES, STAGES, TERMS, for_each_term, stage_of};
use flipstakes_othello::eval::{Indices, Model, WEIGHT_UNITS_PER_DISC};
use flipstakes_othello::kernel::{Kernel, Portable};

use crate::parallel;
use crate::record::Game;

/// One game in this many only measures the fit.
const HELD_OUT: usize = 50;
const ITERATIONS: usize = 12;
// The pulls on a weight, each as strong as so many samples: towards the stage of the other parity,
// towards each of the two stages four moves away, and towards its anchor.
const PARITY_PULL: f32 = 40.0;
const BAND_PULL: f32 = 60.0;
const ZERO_PULL: f32 = 10.0;
const MODEL_PULL: f32 = 100.0;

/// What a weight falls back on where the games say little about it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Zero,
    /// Its present value: many cheap games have taught the rare patterns, and fewer good ones correct
    /// the common patterns.
    Model,
}

type Labelled = Vec<(Position, f32)>;

struct Sample {
    places: [u32; TERMS],
    label: f32,
}

impl Sample {
    fn new(position: Position, label: f32) -> Self {
        let (mut places, mut term) = ([0; TERMS], 0);
        let (indices, moves) = (Indices::of(position), Portable.moves_of_both(position));
        let packed = PACKED_PLACES.as_slice();
        for_each_term(&indices, moves, position.empties(), |place| {
            places[term] = packed[place];
            term += 1;
        });
        Self { places, label }
    }

    fn sum(&self, weights: &[f32]) -> f32 {
        // Separate totals let the additions overlap.
        let mut totals = [0.0; 5];
        for places in self.places.as_chunks::<5>().0 {
            for (total, &place) in totals.iter_mut().zip(places) {
                *total += weights[place as usize];
            }
        }
        totals.iter().sum()
    }

    fn spread(&self, amount: f32, totals: &mut [f32]) {
        self.places.iter().for_each(|&place| totals[place as usize] += amount);
    }
}

const _: () = assert!(TERMS.is_multiple_of(5));

/// Improves `model` from where it stands. Returns each stage's root mean square error on held-out games.
pub fn fit(
    model: &mut Model,
    games: &[Game],
    hindsight: f32,
    anchor: Anchor,
    threads: usize,
) -> Vec<f32> {
    let mut positions = vec![[Vec::new(), Vec::new()]; STAGES];
    for (index, game) in games.iter().enumerate() {
        for (position, label) in game.labelled(hindsight) {
            let part = usize::from(index % HELD_OUT == 0);
            positions[stage_of(position.empties())][part].push((position, label));
        }
    }
    let unit = WEIGHT_UNITS_PER_DISC as f32;
    let in_discs =
        |stage: &Vec<i16>| stage.iter().map(|&weight| f32::from(weight) / unit).collect();
    let mut stages: Vec<Vec<f32>> = model.stages.iter().map(in_discs).collect();

    let anchors = (anchor == Anchor::Model).then(|| stages.clone());

    // No stage of one half is a neighbour of another in it, so a half can be fitted at once.
    for half in 0..2 {
        let members: Vec<_> = (0..STAGES).filter(|stage| (stage + stage / 2) % 2 == half).collect();
        let fitted = parallel::map(threads, members.len(), |member| {
            let stage = members[member];
            let samples = positions[stage][0].iter().map(|&(at, label)| Sample::new(at, label));
            let (prior, pull) = prior_of(&stages, anchors.as_deref(), stage);
            solve(&samples.collect::<Vec<_>>(), stages[stage].clone(), &prior, pull)
        });
        members.into_iter().zip(fitted).for_each(|(stage, weights)| stages[stage] = weights);
    }

    let in_units =
        |stage: &Vec<f32>| stage.iter().map(|weight| (weight * unit).round() as i16).collect();
    model.stages = stages.iter().map(in_units).collect();
    let error = |([_, held_out], weights): (&[Labelled; 2], &Vec<f32>)| {
        let misses =
            held_out.iter().map(|&(at, label)| Sample::new(at, label).sum(weights) - label);
        (misses.map(|miss| miss * miss).sum::<f32>() / held_out.len().max(1) as f32).sqrt()
    };
    positions.iter().zip(&stages).map(error).collect()
}

/// Where the pulls on `stage` balance, and their total strength.
fn prior_of(stages: &[Vec<f32>], anchors: Option<&[Vec<f32>]>, stage: usize) -> (Vec<f32>, f32) {
    let pulls =
        [(stage ^ 1, PARITY_PULL), (stage.wrapping_sub(2), BAND_PULL), (stage + 2, BAND_PULL)];
    let neighbours = pulls.into_iter().filter(|&(other, _)| other < STAGES);
    let own_pull = if anchors.is_some() { MODEL_PULL } else { ZERO_PULL };
    let total = own_pull + neighbours.clone().map(|(_, pull)| pull).sum::<f32>();
    let mut prior =
        anchors.map_or(vec![0.0; stages[stage].len()], |anchors| anchors[stage].clone());
    // A neighbour pulls by as much as it has moved from its own anchor.
    for (other, pull) in neighbours {
        add_scaled(&mut prior, pull / total, &stages[other]);
        if let Some(anchors) = anchors {
            add_scaled(&mut prior, -pull / total, &anchors[other]);
        }
    }
    (prior, total)
}

/// Conjugate gradients on `Σ (sum − label)² + pull · |weights − prior|²`, scaled by how often each
/// weight is used.
fn solve(samples: &[Sample], mut weights: Vec<f32>, prior: &[f32], pull: f32) -> Vec<f32> {
    let mut scale = vec![pull; weights.len()];
    let mut residual: Vec<_> =
        prior.iter().zip(&weights).map(|(to, at)| pull * (to - at)).collect();
    for sample in samples {
        sample.spread(1.0, &mut scale);
        sample.spread(sample.label - sample.sum(&weights), &mut residual);
    }
    let mut direction = vec![0.0; weights.len()];
    let mut last_size = f64::INFINITY;
    for _ in 0..ITERATIONS {
        let mut scaled: Vec<_> =
            residual.iter().zip(&scale).map(|(value, by)| value / by).collect();
        let size = dot(&scaled, &residual);
        if size == 0.0 {
            break;
        }
        add_scaled(&mut scaled, (size / last_size) as f32, &direction);
        (direction, last_size) = (scaled, size);

        let mut response: Vec<_> = direction.iter().map(|value| pull * value).collect();
        samples.iter().for_each(|sample| sample.spread(sample.sum(&direction), &mut response));
        let step = (size / dot(&direction, &response)) as f32;
        add_scaled(&mut weights, step, &direction);
        add_scaled(&mut residual, -step, &response);
    }
    weights
}

fn dot(left: &[f32], right: &[f32]) -> f64 {
    left.iter().zip(right).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum()
}

fn add_scaled(totals: &mut [f32], factor: f32, values: &[f32]) {
    totals.iter_mut().zip(values).for_each(|(total, value)| *total += factor * value);
}
