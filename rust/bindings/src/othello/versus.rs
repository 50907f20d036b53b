//! The native half of Othello's vector environment. Python has checked each array's shape.

use flipstakes_othello::batch::versus::{self, Opponent, Status, VersusGame};
use flipstakes_othello::batch::{MASK_SIZE, PLANES_SIZE, StepError, write_masks, write_planes};
use flipstakes_othello::{Move, SquareSet};
use numpy::ndarray::{Array2, Array4};
use numpy::{IntoPyArray, PyArray2, PyArray4, PyReadonlyArray1};
use pyo3::prelude::*;

use super::arrays::Array;
use super::board::Board;
use super::searcher::Searcher;
use super::vocabulary::{invalid_move, read_color};
use crate::arguments::{Argument, value_error};
use crate::interrupt::interruptible;

/// Planes, masks, rewards, which games have ended, and each ending's row with its score or cause.
type View<'py> = (
    Bound<'py, PyArray4<i8>>,
    Bound<'py, PyArray2<i8>>,
    Array<'py, f64>,
    Array<'py, bool>,
    Vec<(usize, i32)>,
    Vec<(usize, String)>,
);

#[pyclass(module = "flipstakes._core.othello")]
pub struct Versus(versus::Versus);

#[pymethods]
impl Versus {
    /// The opponent plays at the level of `searcher`, or without one at random.
    #[new]
    fn new(
        size: usize,
        threads: usize,
        searcher: Option<&Searcher>,
        color: Argument,
        starts: Vec<PyRef<Board>>,
    ) -> PyResult<Self> {
        let opponent = |_| match searcher.and_then(|each| Some((each, each.strength.level?))) {
            Some((searcher, level)) => Ok(Opponent::Level(Box::new(searcher.engine()?), level)),
            None => Ok(Opponent::Random),
        };
        let opponents = (0..threads.max(1)).map(opponent).collect::<PyResult<_>>()?;
        let color = color.map(|color| read_color("color", color)).transpose()?;
        let starts = starts.iter().map(|board| board.0).collect();
        Ok(Self(versus::Versus::new(size, opponents, color, starts)))
    }

    fn board(&self, row: usize) -> PyResult<Board> {
        let game = self.0.games().nth(row).ok_or_else(|| value_error("there is no such row"))?;
        Ok(Board(game.board))
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: Option<u64>,
        mut marks: Vec<bool>,
        start: Option<&Board>,
    ) -> PyResult<View<'py>> {
        seed.inspect(|&seed| self.0.seed(seed));
        marks.resize(self.0.games().len(), false);
        let start = start.map(|board| board.0);
        interruptible(py, |should_stop| self.0.reset(&marks, start, should_stop))?;
        self.view(py)
    }

    fn step<'py>(&mut self, actions: PyReadonlyArray1<'py, i64>) -> PyResult<View<'py>> {
        let py = actions.py();
        let read = |(row, &action): (usize, &i64)| {
            let played = u8::try_from(action).ok().and_then(Move::new);
            played.ok_or_else(|| invalid_move(py, StepError::NoMove(row, action)))
        };
        let actions = actions.as_slice()?.iter().take(self.0.games().len());
        let moves = actions.enumerate().map(read).collect::<PyResult<Vec<_>>>()?;
        interruptible(py, |should_stop| self.0.step(&moves, should_stop))?;
        self.view(py)
    }

    fn view<'py>(&self, py: Python<'py>) -> PyResult<View<'py>> {
        let games: Vec<_> = self.0.games().copied().collect();
        let (mut planes, mut masks) =
            (vec![0u8; games.len() * PLANES_SIZE], vec![0u8; games.len() * MASK_SIZE]);
        let seen = |game: &VersusGame| match game.board.position() {
            position if game.board.turn() == game.agent => position,
            position => position.passed(),
        };
        write_planes(games.iter().map(seen), &mut planes);
        let is_on = |game: &VersusGame| game.status == Status::Playing;
        let legal = |game: &VersusGame| {
            (if is_on(game) { game.board.moves() } else { SquareSet::EMPTY }, false)
        };
        write_masks(games.iter().map(legal), &mut masks);
        let (mut rewards, mut scores, mut causes) =
            (vec![0.0; games.len()], Vec::new(), Vec::new());
        for (row, game) in games.iter().enumerate() {
            match game.status {
                Status::Playing => {}
                Status::Finished(score) => {
                    rewards[row] = score.signum().into();
                    scores.push((row, score));
                }
                Status::Forfeited(cause) => {
                    rewards[row] = -1.0;
                    causes.push((row, cause.to_string()));
                }
            }
        }
        let signed = |bytes: Vec<u8>| bytes.into_iter().map(|byte| byte as i8).collect();
        let planes =
            Array4::from_shape_vec((games.len(), 2, 8, 8), signed(planes)).map_err(value_error)?;
        let masks =
            Array2::from_shape_vec((games.len(), MASK_SIZE), signed(masks)).map_err(value_error)?;
        let ended: Vec<_> = games.iter().map(|game| !is_on(game)).collect();
        Ok((
            planes.into_pyarray(py),
            masks.into_pyarray(py),
            rewards.into_pyarray(py),
            ended.into_pyarray(py),
            scores,
            causes,
        ))
    }
}
