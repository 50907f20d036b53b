//! The predictor in floating point: its inputs, its output, a step of descent, and its rounding.

use std::array::from_fn;
use std::f32::consts::LN_2;

use flipstakes_othello::eval::{DISC, TURNS};
use flipstakes_othello::kernel::Kernel;
use flipstakes_othello::kernel::channels::{CEILING, NARROW, SQUARE_SHIFT};
use flipstakes_othello::proof_size::{
    DOUBLING, FRONTIER_CLASSES, Indices, MARGIN_CLASSES, Mobility, OUTPUT_PER_DOUBLING, PATTERNS,
    PIVOT_CLASSES, Predictor, REPLY_CLASSES, ROWS, STAGES, margin_class, pivot_class, stage_of,
};
use rand::{Rng, RngExt};

use super::sample::Sample;

type Channels = crate::channels::Channels<NARROW>;

/// The rows of a head follow those of the patterns, in this order.
const PIVOTS: usize = STAGES;
const REPLIES: usize = PIVOTS + PIVOT_CLASSES;
const FRONTIERS: usize = REPLIES + REPLY_CLASSES;
const MARGINS: usize = FRONTIERS + FRONTIER_CLASSES;
const HEAD_ROWS: usize = MARGINS + MARGIN_CLASSES;

const ROW_RATE: f32 = 0.15;
const STAGE_RATE: f32 = 0.0007;
/// Each row begins as if it had seen this much squared error, so that its first steps are modest.
const FIRST_ERRORS: f32 = 30.0;
/// Draws rows towards zero, so that a rare one does not learn its few positions by heart.
const DECAY: f32 = 0.1;

#[derive(Clone, Copy)]
struct Stage {
    plain: Channels,
    board: Channels,
    corner: Channels,
    offset: f32,
}

impl Stage {
    #[inline(always)]
    fn add(&mut self, other: &Self, times: f32) {
        self.plain += other.plain * times;
        self.board += other.board * times;
        self.corner += other.corner * times;
        self.offset += other.offset * times;
    }
}

pub struct Network {
    rows: Vec<Channels>,
    /// For each row, the sum of its squared errors so far, which sets the size of its steps.
    errors: Vec<f32>,
    /// Those of the quick head, then those of the careful one.
    bases: [Stage; 2],
    /// What each stage adds to its base. Large endgames give too few samples to learn all alone.
    stages: [[Stage; STAGES]; 2],
}

/// One sample's way through the network.
pub struct Pass {
    /// The natural logarithm of the predicted size.
    pub output: f32,
    patterns: [usize; PATTERNS],
    shared: [usize; 5],
    is_careful: bool,
    stage: usize,
    /// What each of the stage's weights was multiplied by.
    terms: Stage,
    corners: [Channels; TURNS],
}

impl Network {
    pub fn random(random: &mut impl Rng) -> Self {
        let mut noise =
            |size: f32| crate::channels::Channels(from_fn(|_| random.random_range(-size..size)));
        let mut rows: Vec<Channels> = (0..ROWS + 2 * HEAD_ROWS).map(|_| noise(0.005)).collect();
        // A score matters only beside the pivot, and descent is slow to find that out by itself.
        let slope = noise(0.08);
        for head in rows[ROWS..].chunks_mut(HEAD_ROWS) {
            head[..PIVOTS].fill(Channels::ZERO.map(|_| 0.3));
            for class in 0..PIVOT_CLASSES {
                head[PIVOTS + class] = slope * (class as f32 - 31.5);
            }
        }
        let [plain, board, corner] = from_fn(|_| noise(0.5));
        let bases = [Stage { plain, board, corner, offset: -1.6 }; 2];
        let [plain, board, corner] = [Channels::ZERO; 3];
        let stage = |empties| Stage { plain, board, corner, offset: 0.5 * empties as f32 };
        Self { errors: vec![FIRST_ERRORS; rows.len()], rows, bases, stages: [from_fn(stage); 2] }
    }

    #[inline(always)]
    fn weights(&self, is_careful: bool, stage: usize) -> Stage {
        let head = usize::from(is_careful);
        let mut weights = self.bases[head];
        weights.add(&self.stages[head][stage], 1.0);
        weights
    }

    #[inline(always)]
    pub fn pass(&self, kernel: impl Kernel, sample: &Sample, is_careful: bool) -> Pass {
        let (position, pivot) = (sample.position(), i32::from(sample.pivot));
        let indices = Indices::of(kernel, position.passed());
        let patterns = from_fn(|pattern| indices.place(pattern));
        let stage = stage_of(position.empties() + 1);
        let margin = margin_class((i32::from(sample.estimate) - pivot) * DISC);
        let mobility = Mobility::new(position, kernel.moves(position));
        let shared = [
            stage,
            PIVOTS + pivot_class(pivot),
            REPLIES + mobility.reply_class,
            FRONTIERS + mobility.frontier_class,
            // The quick head reads the same row each time, which rounding adds to its bias.
            MARGINS + if is_careful { margin } else { 0 },
        ]
        .map(|row| ROWS + usize::from(is_careful) * HEAD_ROWS + row);

        let common = shared.iter().fold(Channels::ZERO, |sum, &row| sum + self.rows[row]);
        let (mut total, mut corners) = (common, [common; TURNS]);
        for pattern in 0..PATTERNS {
            total += self.rows[patterns[pattern]];
            corners[pattern % TURNS] += self.rows[patterns[pattern]];
        }
        let weights = self.weights(is_careful, stage);
        let corner = corners.iter().fold(Channels::ZERO, |sum, &at| sum + activated(at));
        let terms = Stage { plain: total, board: activated(total), corner, offset: 1.0 };
        let products =
            weights.plain * total + weights.board * terms.board + weights.corner * corner;
        let output = products.sum() + weights.offset;
        Pass { output, patterns, shared, is_careful, stage, terms, corners }
    }

    /// Steps down a loss that rises by `slope` with the output of `pass`.
    #[inline(always)]
    pub fn descend(&mut self, pass: &Pass, slope: f32, pace: f32) {
        let weights = self.weights(pass.is_careful, pass.stage);
        let whole = weights.plain + weights.board * activation_slope(pass.terms.plain);
        let local = pass.corners.map(|sum| weights.corner * activation_slope(sum));
        let step = -STAGE_RATE * pace * slope;
        let head = usize::from(pass.is_careful);
        self.bases[head].add(&pass.terms, step);
        self.stages[head][pass.stage].add(&pass.terms, step);

        for (pattern, &row) in pass.patterns.iter().enumerate() {
            self.move_row(row, whole + local[pattern % TURNS], slope, pace);
        }
        let common = local.iter().fold(whole, |sum, &part| sum + part);
        for row in pass.shared {
            self.move_row(row, common, slope, pace);
        }
    }

    #[inline(always)]
    fn move_row(&mut self, row: usize, direction: Channels, slope: f32, pace: f32) {
        self.errors[row] += slope * slope;
        let rate = ROW_RATE * pace / self.errors[row].sqrt();
        self.rows[row] = self.rows[row] * (1.0 - rate * DECAY) + direction * (-rate * slope);
    }

    pub fn rounded(&self) -> Box<Predictor> {
        let unit = f32::from(CEILING);
        let sums = |row: Channels| (row * unit).0.map(|value| value.round() as i16);
        let output = OUTPUT_PER_DOUBLING as f32 / LN_2 / unit / unit;
        let squared = output * (1 << SQUARE_SHIFT) as f32 / unit;

        let mut predictor: Box<Predictor> = bytemuck::zeroed_box();
        for (at, row) in predictor.rows.iter_mut().enumerate() {
            // A row that no sample used holds only its first noise.
            if self.errors[at] > FIRST_ERRORS {
                *row = (self.rows[at] * unit).0.map(|value| value.round() as i8);
            }
        }
        let (quick, careful) = self.rows[ROWS..].split_at(HEAD_ROWS);
        predictor.margins = from_fn(|class| sums(careful[MARGINS + class]));
        for (head, rows, is_careful, constant) in [
            (&mut predictor.quick, quick, false, quick[MARGINS]),
            (&mut predictor.careful, careful, true, Channels::ZERO),
        ] {
            head.pivots = from_fn(|class| sums(rows[PIVOTS + class]));
            head.replies = from_fn(|class| sums(rows[REPLIES + class]));
            head.frontiers = from_fn(|class| sums(rows[FRONTIERS + class]));
            for (at, stage) in head.stages.iter_mut().enumerate() {
                let learned = self.weights(is_careful, at);
                stage.bias = sums(rows[at] + constant);
                stage.plain = sums(learned.plain * output);
                stage.board = sums(learned.board * squared);
                stage.corner = sums(learned.corner * squared);
                head.offsets[at] = (learned.offset / LN_2 * DOUBLING as f32).round() as i16;
            }
        }
        predictor
    }
}

#[inline(always)]
fn activated(sum: Channels) -> Channels {
    sum.clamp(0.0, 1.0) * sum.clamp(0.0, 1.0)
}

#[inline(always)]
fn activation_slope(sum: Channels) -> Channels {
    sum.map(|value| if value > 0.0 && value < 1.0 { 2.0 * value } else { 0.0 })
}
