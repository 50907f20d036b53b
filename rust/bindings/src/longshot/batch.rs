//! The native half of `longshot.Batch`, and of the environment. Python has checked each array.

use flipstakes_longshot::game::{self, Numbering, Observer, StepError};
use flipstakes_longshot::{Cards, derive_seed};
use flipstakes_support::parallel;
use numpy::{PyArray1, PyReadonlyArray1, PyReadwriteArray1};
use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;

use super::bots::Bot;
use super::convert::Object;
use super::edition::Edition;
use super::errors::{InvalidActionError, bad_field, illegal};
use super::game::{Game, players};
use crate::interrupt::{detached, interruptible};

#[pyclass(module = "flipstakes._core.longshot")]
pub struct Batch(game::Batch);

#[pymethods]
impl Batch {
    #[classattr]
    const BYTES_A_GAME: usize = game::Batch::BYTES_A_GAME;

    #[new]
    fn new(
        edition: &Edition,
        cards: Vec<String>,
        seats: &Object<'_>,
        seed: u64,
        size: usize,
    ) -> PyResult<Self> {
        let batch = game::Batch::new(edition.0.clone(), Cards(cards), players(seats)?, seed);
        let mut batch = batch.map_err(bad_field)?;
        let failure = || PyMemoryError::new_err(format!("no memory for {size} games"));
        detached(seats.py(), size, || batch.grow(size)).then_some(Self(batch)).ok_or_else(failure)
    }

    /// The numbers of seats, of actions and of an observation's values.
    fn widths(&self) -> (usize, usize, usize) {
        (self.0.players(), self.0.action_count(), self.0.observation_size())
    }

    fn game(&self, row: usize) -> Game {
        Game(self.0.game(row))
    }

    fn past(&self, row: usize) -> (u64, Vec<u16>) {
        let (episode, history) = self.0.past(row);
        (episode, history.to_vec())
    }

    fn replay(&mut self, row: usize, episode: u64, history: Vec<u16>) {
        self.0.replay(row, episode, &history);
    }

    fn reset(&mut self, rows: PyReadonlyArray1<usize>) -> PyResult<()> {
        rows.as_slice()?.iter().for_each(|&row| self.0.reset(row));
        Ok(())
    }

    fn turns(&self, mut out: PyReadwriteArray1<u8>) -> PyResult<()> {
        let rows = out.as_slice_mut()?.iter_mut().enumerate();
        rows.for_each(|(row, turn)| *turn = self.0.state(row).player() as u8);
        Ok(())
    }

    fn masks(&self, mut out: PyReadwriteArray1<u8>) -> PyResult<()> {
        out.as_slice_mut()?.copy_from_slice(self.0.masks());
        Ok(())
    }

    fn observations(&self, py: Python<'_>, mut out: PyReadwriteArray1<f32>) -> PyResult<()> {
        let out = out.as_slice_mut()?;
        detached(py, self.0.size(), || self.0.write_observations(out));
        Ok(())
    }

    fn random_actions(
        &self,
        py: Python<'_>,
        seed: u64,
        mut out: PyReadwriteArray1<i64>,
    ) -> PyResult<()> {
        let actions = out.as_slice_mut()?;
        detached(py, self.0.size(), || self.0.random_actions(seed, actions));
        Ok(())
    }

    /// With `is_shared`, each game gets the choice that the bot would make in it with this seed.
    fn bot_actions(
        &self,
        bot: &Bot,
        seed: u64,
        is_shared: bool,
        jobs: usize,
        mut out: PyReadwriteArray1<i64>,
    ) -> PyResult<()> {
        let (py, batch) = (out.py(), &self.0);
        let mut workers = vec![(); jobs.min(batch.size())];
        let rows = out.as_slice_mut()?.iter_mut().enumerate();
        interruptible(py, |should_stop| {
            parallel::for_each(&mut workers, rows, should_stop, |(), (row, number)| {
                let own = if is_shared { seed } else { derive_seed(seed, row as u64) };
                let seed = game::decision_seed(own, batch.steps(row));
                let action = bot.0.choose(batch.state(row), seed, should_stop);
                *number = action.map_or(0, |action| batch.numbering().number(action) as i64);
            });
        })
    }

    fn step(
        &mut self,
        actions: PyReadonlyArray1<i64>,
        restarts: bool,
        pays_money: bool,
        mut rewards: PyReadwriteArray1<f32>,
        mut ended: PyReadwriteArray1<u8>,
    ) -> PyResult<()> {
        let (py, actions) = (actions.py(), actions.as_slice()?);
        let (rewards, ended) = (rewards.as_slice_mut()?, ended.as_slice_mut()?);
        let step = || self.0.step(actions, restarts, pays_money, rewards, ended);
        detached(py, actions.len(), step).map_err(|error| match error {
            StepError::NoAction { .. } => InvalidActionError::new_err(error.to_string()),
            StepError::Illegal { row, action, rule } => {
                illegal(py, &format!("actions[{row}]: '{action}'"), &rule)
            }
        })
    }
}

/// Turns single games of one edition into the arrays that a batch gives.
#[pyclass(frozen, module = "flipstakes._core.longshot")]
pub struct Encoder(Observer, Numbering);

#[pymethods]
impl Encoder {
    #[new]
    fn new(edition: &Edition) -> Self {
        Self(Observer::new(&edition.0), Numbering::new(&edition.0))
    }

    /// The observation, and the mask, which is empty unless the viewer is to act.
    fn observe<'py>(
        &self,
        py: Python<'py>,
        game: &Game,
        viewer: usize,
    ) -> (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<i8>>) {
        let state = game.0.state();
        let mut observation = vec![0.0; self.0.size(state.sheets().len())];
        self.0.write(state, viewer, &mut observation);
        let mut mask = vec![0; self.1.actions().len()];
        if viewer == state.player() {
            self.1.write_mask(state, &mut mask);
        }
        let mask = mask.into_iter().map(u8::cast_signed).collect();
        (PyArray1::from_vec(py, observation), PyArray1::from_vec(py, mask))
    }
}
