//! An evaluation that users write or fit: weights for squares, counts and patterns, by stage.

mod fit;
mod patterns;

use thiserror::Error;

pub use self::fit::Fit;
use self::patterns::Patterns;
use crate::kernel::Kernel;
use crate::position::Position;
use crate::square::Square;

/// A stage's weights begin with one for each square, and then one for each of the three counts.
const COUNTS: usize = 64;
const PATTERNS: usize = COUNTS + 3;
const MOVES: usize = 60;

#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum LinearError {
    #[error("a pattern has from 1 to {} different squares", Linear::MOST_SQUARES)]
    Pattern,
    #[error("the weights do not fit the patterns and the stages")]
    Weights,
    #[error("no position belongs to stage {0} of {1}; fit fewer stages, or give such positions")]
    EmptyStage(usize, usize),
}

/// Which terms an evaluation has besides its patterns.
#[derive(Clone, Copy, Debug, Default)]
pub struct Terms {
    pub squares: bool,
    pub mobility: bool,
    pub frontier: bool,
    pub stable: bool,
}

/// Every term counts the side to move's share less its opponent's.
///
/// ```
/// use flipstakes_othello::kernel::Portable;
/// use flipstakes_othello::linear::{Linear, Terms};
/// use flipstakes_othello::Board;
///
/// let terms = Terms { squares: true, ..Terms::default() };
/// let discs = Linear::new(terms, &[], vec![1.0; 67], false)?;
/// assert_eq!(discs.evaluate(Portable, Board::START.play("f5".parse()?)?.position()), -3.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Linear {
    terms: Terms,
    patterns: Patterns,
    weights: Vec<f64>,
    stride: usize,
    /// By the number of empty squares.
    stage_of: [u8; 65],
    /// For each stage and row, the sum of the squares' weights for each set of its squares.
    rows: Vec<[[f64; 256]; 8]>,
    is_in_discs: bool,
}

impl Linear {
    pub const MOST_SQUARES: usize = 10;

    /// `weights` holds one stage after another. A pattern has a weight for each number in base 3 whose
    /// lowest digit is its first square: 0 if that is empty, 1 for the side to move, and 2 for the other.
    pub fn new(
        terms: Terms,
        patterns: &[Vec<Square>],
        mut weights: Vec<f64>,
        is_in_discs: bool,
    ) -> Result<Self, LinearError> {
        let patterns = Patterns::new(patterns, PATTERNS)?;
        let (stride, stages) = (patterns.end(), weights.len() / patterns.end());
        if !(1..=MOVES).contains(&stages) || stages * stride != weights.len() {
            return Err(LinearError::Weights);
        }
        weights.chunks_mut(stride).for_each(|stage| patterns.make_symmetric(stage));
        let row_sums = |stage: &[f64]| {
            std::array::from_fn(|row| {
                let is_in = |set: usize| (0..8).filter(move |column| set >> column & 1 == 1);
                std::array::from_fn(|set| is_in(set).map(|column| stage[8 * row + column]).sum())
            })
        };
        let rows = weights.chunks(stride).map(row_sums).collect();
        let played = |empties: usize| MOVES.saturating_sub(empties).min(MOVES - 1);
        let stage_of = std::array::from_fn(|empties| (played(empties) * stages / MOVES) as u8);
        Ok(Self { terms, patterns, weights, stride, stage_of, rows, is_in_discs })
    }

    pub fn weights(&self) -> &[f64] {
        &self.weights
    }

    /// Whether it was fitted to final scores.
    pub fn is_in_discs(&self) -> bool {
        self.is_in_discs
    }

    /// For the side to move.
    #[inline(always)]
    pub fn evaluate(&self, kernel: impl Kernel, position: Position) -> f64 {
        let sum = self.sum(kernel, position);
        if self.is_in_discs { sum.clamp(-64.0, 64.0) } else { sum }
    }

    #[inline(always)]
    fn sum(&self, kernel: impl Kernel, position: Position) -> f64 {
        let stage = self.stage(position);
        let weights = &self.weights[stage * self.stride..][..self.stride];
        let mut sum = 0.0;
        if self.terms.squares {
            let (own, other) = (position.own.to_le_bytes(), position.other.to_le_bytes());
            let rows = &self.rows[stage];
            let row = |at: usize| rows[at][usize::from(own[at])] - rows[at][usize::from(other[at])];
            sum = ((row(0) + row(1)) + (row(2) + row(3))) + ((row(4) + row(5)) + (row(6) + row(7)));
        }
        self.for_each_count(
            kernel,
            position,
            #[inline(always)]
            |index, count| sum += weights[index] * count,
        );
        self.patterns.for_each_index(
            position,
            #[inline(always)]
            |index| sum += weights[index],
        );
        sum
    }

    #[inline(always)]
    fn stage(&self, position: Position) -> usize {
        self.stage_of[usize::from(position.empties())].into()
    }

    #[inline(always)]
    fn for_each_count(
        &self,
        kernel: impl Kernel,
        position: Position,
        mut visit: impl FnMut(usize, f64),
    ) {
        let lead =
            |own: u64, other: u64| f64::from(own.count_ones()) - f64::from(other.count_ones());
        if self.terms.mobility {
            let (own, other) = kernel.moves_of_both(position);
            visit(COUNTS, lead(own, other));
        }
        if self.terms.frontier {
            let discs = position.frontier();
            visit(COUNTS + 1, lead(discs & position.own, discs & position.other));
        }
        if self.terms.stable {
            let discs = crate::stable_discs(position);
            visit(COUNTS + 2, lead(discs & position.own, discs & position.other));
        }
    }
}
