//! The kinds of evaluation that a user can bring.

use std::error::Error;
use std::sync::Arc;

use crate::board::Board;
use crate::kernel::Kernel;
use crate::linear::Linear;

pub type Cause = Box<dyn Error + Send + Sync>;
pub type Interpreted = dyn Fn(Board) -> Result<f64, Cause> + Send + Sync;

/// Each gives a score of any scale, for the side to move.
#[derive(Clone)]
pub enum Evaluation {
    Linear(Arc<Linear>),
    /// It takes the mover's discs and the opponent's.
    Compiled(extern "C" fn(u64, u64) -> f64),
    /// One that is slow, and that only one thread can run at a time.
    Interpreted(Arc<Interpreted>),
}

/// An evaluation gave NaN for this board, or failed with a `cause`.
#[derive(Debug)]
pub struct Failure {
    pub board: Board,
    pub cause: Option<Cause>,
}

impl Evaluation {
    #[inline(always)]
    pub fn evaluate(&self, kernel: impl Kernel, board: Board) -> Result<f64, Box<Failure>> {
        let position = board.position();
        let failure = |cause| Box::new(Failure { board, cause });
        let score = match self {
            Self::Linear(linear) => linear.evaluate(kernel, position),
            Self::Compiled(function) => function(position.own, position.other),
            Self::Interpreted(function) => function(board).map_err(|cause| failure(Some(cause)))?,
        };
        if score.is_nan() { Err(failure(None)) } else { Ok(score) }
    }

    /// Whether its scores estimate the final disc difference.
    pub fn is_in_discs(&self) -> bool {
        matches!(self, Self::Linear(linear) if linear.is_in_discs())
    }

    pub(super) fn is_slow(&self) -> bool {
        matches!(self, Self::Interpreted(_))
    }
}
