//! Reviews a game, a step at a time.

use flipstakes_longshot::bots::Limit;
use flipstakes_longshot::bots::review::{Moment, Verdict, moments, win_chances};
use flipstakes_longshot::game::decision_seed;
use pyo3::prelude::*;

use super::action::Action;
use super::bots::{limit, search};
use super::convert::{self, Object};
use super::game::Game;
use super::records::worded;
use crate::callback::call;
use crate::registry::registered;

#[pyclass(frozen, module = "flipstakes._core.longshot")]
pub struct Reviewer {
    moments: Vec<Moment>,
    limit: Limit,
    seed: u64,
    /// Each player's chance to win before the first step.
    #[pyo3(get)]
    start: Vec<f64>,
}

#[pymethods]
impl Reviewer {
    #[new]
    fn new(
        game: &Game,
        playouts: Option<&Object<'_>>,
        time: Option<&Object<'_>>,
        seed: &Object<'_>,
    ) -> PyResult<Self> {
        let (limit, seed, moments) =
            (limit(playouts, time)?, convert::seed(seed)?, moments(&game.0));
        let start = win_chances(moments.first().map_or(game.0.state(), Moment::before), seed);
        Ok(Self { moments, limit, seed, start })
    }

    /// The chances after this step, and its `Decision` or `RollLuck`. `None` if it was stopped.
    fn judge<'py>(
        &self,
        py: Python<'py>,
        step: usize,
        round: usize,
    ) -> PyResult<Option<(Vec<f64>, Option<Object<'py>>)>> {
        let (moment, seed) = (&self.moments[step], decision_seed(self.seed, step as u64));
        let Some(verdict) = search(py, |stop| moment.judge(self.limit, seed, stop))? else {
            return Ok(None);
        };
        let record = match verdict {
            Verdict::Decision { seat, action, best, loss, dollars } => {
                let [text, best_text] =
                    [action, best].map(|each| worded(py, &moment.before().deed(each)));
                let (action, best) = (Action(action), Action(best));
                let fields = (step, round, seat, action, text?, best, best_text?, loss, dollars);
                Some(call(&registered(py, "Decision")?, fields, None)?)
            }
            Verdict::Roll { roll, luck } => {
                let fields = (step, round, roll.horse.number(), roll.steps, luck);
                Some(call(&registered(py, "RollLuck")?, fields, None)?)
            }
            Verdict::NoChoice => None,
        };
        Ok(Some((win_chances(moment.after(), self.seed), record)))
    }
}
