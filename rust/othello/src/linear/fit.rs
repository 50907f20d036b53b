//! Fits a linear evaluation to scores: ridge regression by preconditioned conjugate gradients.

use flipstakes_support::parallel;

use super::{COUNTS, Linear, LinearError};
use crate::kernel::{AnyKernel, Kernel};
use crate::position::Position;
use crate::square::Squares;
use crate::symmetry::Symmetry;
use crate::{ShouldStop, with_kernel};

/// As if so many more positions had confirmed each weight's starting value. It keeps the rare
/// arrangements of a pattern from learning their few positions by heart.
const RIDGE: f64 = 10.0;

/// The change that it finds for the weights, for each stage alone.
pub struct Fit<'a> {
    features: Features<'a>,
    stages: Vec<Stage>,
}

struct Features<'a> {
    kernel: AnyKernel,
    linear: &'a Linear,
    /// Mirror images share one unknown, which has the place of the first of them.
    shared: Vec<u32>,
}

struct Stage {
    positions: Vec<Position>,
    change: Vec<f64>,
    residual: Vec<f64>,
    direction: Vec<f64>,
    diagonal: Vec<f64>,
}

impl<'a> Fit<'a> {
    pub fn new(
        kernel: AnyKernel,
        linear: &'a Linear,
        positions: &[Position],
        scores: &[f64],
    ) -> Result<Self, LinearError> {
        let mut shared: Vec<_> = (0..linear.stride as u32).collect();
        for square in Squares(u64::MAX) {
            let images = Symmetry::ALL.map(|symmetry| symmetry.square(square).index() as u32);
            shared[square.index()] = images.into_iter().fold(u32::MAX, u32::min);
        }
        linear.patterns.representatives().for_each(|(index, first)| shared[index] = first as u32);
        let features = Features { kernel, linear, shared };
        let blank = |_| {
            let zeros = || vec![0.0; linear.stride];
            let (change, residual, direction) = (zeros(), zeros(), zeros());
            let diagonal = vec![RIDGE; linear.stride];
            Stage { positions: Vec::new(), change, residual, direction, diagonal }
        };
        let mut stages: Vec<_> = linear.rows.iter().map(blank).collect();
        with_kernel!(kernel, |kernel| kernel.enter(
            #[inline(always)]
            || for (&position, score) in positions.iter().zip(scores) {
                let stage = &mut stages[linear.stage(position)];
                let error = score - linear.sum(kernel, position);
                stage.positions.push(position);
                features.for_each(kernel, position, |index, value| {
                    stage.residual[index] += value * error;
                    stage.diagonal[index] += value * value;
                });
            }
        ));
        if let Some(empty) = stages.iter().position(|stage| stage.positions.is_empty()) {
            return Err(LinearError::EmptyStage(empty + 1, stages.len()));
        }
        for stage in &mut stages {
            stage.direction = stage.scaled_residual().collect();
        }
        Ok(Self { features, stages })
    }

    /// One pass over the positions. A step that is stopped leaves the fit unusable.
    pub fn step(&mut self, threads: usize, should_stop: ShouldStop) {
        let workers = &mut vec![(); threads.clamp(1, self.stages.len())];
        parallel::for_each(workers, self.stages.iter_mut(), should_stop, |(), stage| {
            stage.step(&self.features, should_stop);
        });
    }

    pub fn weights(&self) -> Vec<f64> {
        let Features { linear, shared, .. } = &self.features;
        let changes =
            self.stages.iter().flat_map(|stage| shared.iter().map(|&at| stage.change[at as usize]));
        linear.weights.iter().zip(changes).map(|(weight, change)| weight + change).collect()
    }
}

impl Features<'_> {
    #[inline(always)]
    fn for_each(&self, kernel: impl Kernel, position: Position, mut visit: impl FnMut(usize, f64)) {
        if self.linear.terms.squares {
            let mut leads = [0.0; COUNTS];
            for (discs, sign) in [(position.own, 1.0), (position.other, -1.0)] {
                Squares(discs)
                    .for_each(|square| leads[self.shared[square.index()] as usize] += sign);
            }
            (0..COUNTS).filter(|&at| leads[at] != 0.0).for_each(|at| visit(at, leads[at]));
        }
        self.linear.for_each_count(kernel, position, &mut visit);
        self.linear
            .patterns
            .for_each_index(position, |index| visit(self.shared[index] as usize, 1.0));
    }
}

impl Stage {
    fn scaled_residual(&self) -> impl Iterator<Item = f64> {
        self.residual.iter().zip(&self.diagonal).map(|(residual, diagonal)| residual / diagonal)
    }

    fn step(&mut self, features: &Features, should_stop: ShouldStop) {
        let before = dot(self.scaled_residual(), &self.residual);
        if before < 1e-20 {
            return;
        }
        let mut bent: Vec<_> = self.direction.iter().map(|value| RIDGE * value).collect();
        let mut listed = Vec::new();
        for positions in self.positions.chunks(1 << 16).take_while(|_| !should_stop()) {
            with_kernel!(features.kernel, |kernel| kernel.enter(
                #[inline(always)]
                || for &position in positions {
                    listed.clear();
                    features.for_each(kernel, position, |index, value| listed.push((index, value)));
                    let sum: f64 =
                        listed.iter().map(|&(at, value)| self.direction[at] * value).sum();
                    listed.iter().for_each(|&(at, value)| bent[at] += sum * value);
                }
            ));
        }
        let length = before / dot(bent.iter().copied(), &self.direction);
        for (at, bent) in bent.into_iter().enumerate() {
            self.change[at] += length * self.direction[at];
            self.residual[at] -= length * bent;
        }
        let kept = dot(self.scaled_residual(), &self.residual) / before;
        self.direction = self
            .scaled_residual()
            .zip(&self.direction)
            .map(|(new, old)| new + kept * old)
            .collect();
    }
}

fn dot(first: impl Iterator<Item = f64>, second: &[f64]) -> f64 {
    first.zip(second).map(|(a, b)| a * b).sum()
}
