//! The evaluation's network in floating point, with its gradients.
//!
//! It mirrors `flipstakes_othello::eval::network`, in units where a clipped sum lies between 0 and 1.

use std::array::from_fn;

use flipstakes_othello::eval::layout::{self, BOARD_GROUP, GROUPS, INPUTS, groups_around};
use flipstakes_othello::eval::network::{self, OUTPUT_PER_DISC, stage_of};
use flipstakes_othello::eval::{Indices, Model, TURNS};
use flipstakes_othello::kernel::Kernel;
use flipstakes_othello::kernel::channels::{CEILING, CHANNELS, SQUARE_SHIFT};
use flipstakes_othello::{Position, memory};
use rand::{Rng, RngExt};

use crate::channels::{ALL, Channels};

const ROW_UNIT: f32 = 256.0;
/// The largest weight that a stored row can hold.
pub const ROW_LIMIT: f32 = i8::MAX as f32 / ROW_UNIT;
const TOP: f32 = CEILING as f32 / ROW_UNIT;
/// A new channel's sums start where their squares have a slope.
const FIRST_BIAS: f32 = 0.3;
/// The discs that an output of 1 stands for, in each of a stage's three products.
const PLAIN_DISCS: f32 = 8.0;
const BOARD_DISCS: f32 = 16.0;
const QUADRANT_DISCS: f32 = 8.0;
const SQUARE_UNIT: f32 = ROW_UNIT * ROW_UNIT / (1 << SQUARE_SHIFT) as f32;
/// What 1 is stored as in each of a stage's vectors.
const STAGE_UNITS: [f32; 4] = {
    let disc = OUTPUT_PER_DISC as f32;
    let [plain, square] = [disc / ROW_UNIT, disc / SQUARE_UNIT];
    [ROW_UNIT, PLAIN_DISCS * plain, BOARD_DISCS * square, QUADRANT_DISCS * square]
};

/// The bias, and the plain, board and quadrant weights.
pub type Stage = [Channels; 4];

pub struct Network {
    pub rows: Vec<Channels>,
    pub stages: Vec<Stage>,
}

/// A position as the network sees it.
pub struct Inputs {
    /// Each input's group and packed row.
    pub rows: [(u8, u32); INPUTS],
    pub stage: usize,
}

impl Inputs {
    /// `places` is [`layout::packed_places`].
    #[inline(always)]
    pub fn of(kernel: impl Kernel, position: Position, places: &[u32]) -> Self {
        let (mut rows, mut count) = ([(0, 0); INPUTS], 0);
        let (indices, moves) = (Indices::of(position), kernel.moves_of_both(position));
        layout::for_each_input(&indices, moves, position.empty(), |group, place| {
            rows[count] = (group as u8, places[place]);
            count += 1;
        });
        Self { rows, stage: stage_of(position.empties()) }
    }
}

/// The estimate for one position, and how it changes with each group and with the stage's weights.
pub struct Slopes {
    pub discs: f32,
    pub groups: [Channels; GROUPS],
    pub stage: Stage,
}

impl Network {
    pub fn from_model(model: &Model) -> Self {
        let rows = model.rows.iter().map(|row| {
            Channels(from_fn(|at| f32::from(row[at / CHANNELS][at % CHANNELS]) / ROW_UNIT))
        });
        let stages = model.head.stages.iter().map(|banks| {
            let stored = banks.map(|bank| [bank.bias, bank.plain, bank.board, bank.quadrant]);
            let value = |part: usize, at: usize| stored[at / CHANNELS][part][at % CHANNELS];
            from_fn(|part| Channels(from_fn(|at| f32::from(value(part, at)) / STAGE_UNITS[part])))
        });
        Self { rows: rows.collect(), stages: stages.collect() }
    }

    /// Gives noise to each channel that has no say in the output, as it could never learn. Those are
    /// all of a blank model's, and half of a version 1 file's.
    pub fn wake_idle_channels(&mut self, random: &mut impl Rng) {
        for at in 0..ALL {
            if self.stages.as_flattened().iter().any(|weights| weights.0[at] != 0.0) {
                continue;
            }
            let [board, quadrant] = from_fn(|_| random.random_range(-0.2..0.2));
            // This cancels what the squares of the bias add, so the output starts as it was.
            let squares = BOARD_DISCS * board / 4.0 + QUADRANT_DISCS * quadrant * TURNS as f32;
            let plain = -squares * FIRST_BIAS / PLAIN_DISCS;
            for stage in &mut self.stages {
                for (part, value) in stage.iter_mut().zip([FIRST_BIAS, plain, board, quadrant]) {
                    part.0[at] = value;
                }
            }
            self.rows.iter_mut().for_each(|row| row.0[at] = random.random_range(-0.01..0.01));
        }
    }

    pub fn round_into(&self, model: &mut Model) {
        for (stored, row) in model.rows.iter_mut().zip(&self.rows) {
            *stored = bytemuck::cast(row.0.map(|value| (value * ROW_UNIT).round() as i8));
        }
        for (banks, stage) in model.head.stages.iter_mut().zip(&self.stages) {
            *banks = from_fn(|bank| {
                let [bias, plain, board, quadrant] = from_fn(|part| {
                    let values = &stage[part].0[bank * CHANNELS..];
                    from_fn(|at| (values[at] * STAGE_UNITS[part]).round() as i16)
                });
                network::Stage { bias, plain, board, quadrant }
            });
        }
        model.head.offsets.fill(0);
    }

    /// The rows are too many for the CPU's near caches.
    #[inline(always)]
    pub fn prefetch(&self, inputs: &Inputs) {
        for &(_, row) in &inputs.rows {
            self.rows[row as usize].0.iter().step_by(16).for_each(memory::prefetch);
        }
    }

    #[inline(always)]
    pub fn slopes(&self, inputs: &Inputs) -> Slopes {
        let [bias, plain, board, quadrant] = self.stages[inputs.stage];
        let mut sums = [Channels::ZERO; GROUPS];
        sums[BOARD_GROUP] = bias;
        for &(group, row) in &inputs.rows {
            sums[usize::from(group)] += self.rows[row as usize];
        }
        let mut total = Channels::ZERO;
        for sum in &sums {
            total += *sum;
        }
        let (square, slope) = activated(total * 0.5);
        let mut groups = [plain * PLAIN_DISCS + board * slope * (BOARD_DISCS * 0.5); GROUPS];
        let mut squares = Channels::ZERO;
        for corner in 0..TURNS {
            let [a, b, c, d] = groups_around(corner);
            let (square, slope) = activated(sums[a] + sums[b] + sums[c] + sums[d]);
            squares += square;
            for group in [a, b, c, d] {
                groups[group] += quadrant * slope * QUADRANT_DISCS;
            }
        }
        let [total, square, squares] =
            [total * PLAIN_DISCS, square * BOARD_DISCS, squares * QUADRANT_DISCS];
        let discs = (total * plain + square * board + squares * quadrant).sum();
        Slopes { discs, groups, stage: [groups[BOARD_GROUP], total, square, squares] }
    }
}

/// The square of the clipped sum, and its slope.
#[inline(always)]
fn activated(sum: Channels) -> (Channels, Channels) {
    let clipped = sum.clamp(0.0, TOP);
    (clipped * clipped, clipped.map(|value| if value < TOP { 2.0 * value } else { 0.0 }))
}

#[cfg(test)]
mod tests {
    use flipstakes_othello::Squares;
    use flipstakes_othello::eval::{DISC, Weights};
    use flipstakes_othello::kernel::Portable;
    use rand::SeedableRng;
    use rand_xoshiro::Xoshiro256PlusPlus;

    use super::*;

    fn trained() -> Model {
        Model::from_bytes(include_bytes!("../../othello/weights.bin")).unwrap()
    }

    /// The positions of a game, up to its first pass.
    fn game(seed: usize) -> impl Iterator<Item = Position> {
        let play = move |&position: &Position| {
            let mut moves = Squares(Portable.moves(position));
            let square = moves.nth(seed * usize::from(position.empties()) % 61 % moves.len())?;
            Some(Portable.play(position, square)).filter(|&next| Portable.moves(next) != 0)
        };
        std::iter::successors(Some(Position::START), play)
    }

    #[test]
    fn the_engine_computes_what_the_trainer_learned() {
        let (mut model, places) = (trained(), layout::packed_places());
        let network = Network::from_model(&model);
        network.round_into(&mut model);
        let weights = Weights::from_bytes(&model.to_bytes()).unwrap();
        for position in (1..20).flat_map(game) {
            let learned = network.slopes(&Inputs::of(Portable, position, &places)).discs;
            let computed = weights.evaluate(position) as f32 / DISC as f32;
            assert!((learned.clamp(-63.0, 63.0) - computed).abs() < 0.5, "{learned} {computed}");
        }
    }

    #[test]
    fn a_woken_bank_can_learn_and_changes_little() {
        let (mut model, places) = (trained(), layout::packed_places());
        model.head.stages.iter_mut().for_each(|banks| banks[1] = bytemuck::Zeroable::zeroed());
        let (asleep, mut woken) = (Network::from_model(&model), Network::from_model(&model));
        woken.wake_idle_channels(&mut Xoshiro256PlusPlus::seed_from_u64(1));
        for position in game(5) {
            let inputs = Inputs::of(Portable, position, &places);
            let (before, after) = (asleep.slopes(&inputs), woken.slopes(&inputs));
            assert!((before.discs - after.discs).abs() < 3.0, "{} {}", before.discs, after.discs);
            assert_eq!(before.groups[0].0[..CHANNELS], after.groups[0].0[..CHANNELS]);
            assert!(after.groups[0].0[CHANNELS..].iter().all(|&slope| slope != 0.0));
        }
    }

    #[test]
    fn slopes_are_what_a_small_change_shows() {
        let (mut network, places) = (Network::from_model(&trained()), layout::packed_places());
        let inputs = Inputs::of(Portable, game(3).nth(30).unwrap(), &places);
        let before = network.slopes(&inputs);
        const NUDGE: f32 = 1.0 / 1024.0;
        for (channel, (_, row)) in (0..ALL).cycle().zip(inputs.rows) {
            let users = inputs.rows.iter().filter(|input| input.1 == row);
            let slope: f32 = users.map(|input| before.groups[input.0 as usize].0[channel]).sum();
            network.rows[row as usize].0[channel] -= NUDGE;
            let shown = (before.discs - network.slopes(&inputs).discs) / NUDGE;
            network.rows[row as usize].0[channel] += NUDGE;
            assert!((shown - slope).abs() < 0.2, "{shown} {slope}");
        }
    }
}
