//! Bots and advice.

use flipstakes_longshot::bots::{self, Limit};
use flipstakes_longshot::game::State;
use flipstakes_support::ShouldStop;
use pyo3::prelude::*;

use super::action::Action;
use super::convert::{self, Object};
use super::game::Game;
use crate::arguments::{seconds, value_error, whole_number};
use crate::interrupt::interruptible;
use crate::stop::stopped_by_caller;

const MAX_PLAYOUTS: u64 = 1_000_000_000;
const MAX_QUOTED: usize = 40;

#[pyclass(frozen, module = "flipstakes._core.longshot")]
pub struct Bot(pub bots::Bot);

#[pymethods]
impl Bot {
    #[new]
    fn new(
        name: &Object<'_>,
        playouts: Option<&Object<'_>>,
        time: Option<&Object<'_>>,
    ) -> PyResult<Self> {
        let name = convert::text("a bot's name", name)?;
        let bot = match name.as_str() {
            "expert" => return Ok(Self(bots::Bot::Expert(limit(playouts, time)?))),
            "greedy" => bots::Bot::Greedy,
            "random" => bots::Bot::Random,
            _ => {
                let name: String = name.chars().take(MAX_QUOTED).collect();
                return Err(value_error(format!(
                    "the bots are random, greedy and expert, not {name:?}"
                )));
            }
        };
        if playouts.is_some() || time.is_some() {
            return Err(value_error(format!("{name} does not search, so it takes no limit")));
        }
        Ok(Self(bot))
    }

    fn choose(&self, game: &Bound<'_, Game>, seed: &Object<'_>) -> PyResult<Option<Action>> {
        let (state, seed) = decision(game, seed)?;
        Ok(search(game.py(), |stop| self.0.choose(&state, seed, stop))?.map(Action))
    }
}

/// An action, its win chance and that one's error, its money and that one's error, its playouts.
type Advice = (Action, f64, f64, f64, f64, u64);

#[pyfunction]
pub fn advise(
    game: &Bound<'_, Game>,
    playouts: Option<&Object<'_>>,
    time: Option<&Object<'_>>,
    seed: &Object<'_>,
) -> PyResult<Vec<Advice>> {
    let (limit, (state, seed)) = (limit(playouts, time)?, decision(game, seed)?);
    let advice = search(game.py(), |stop| bots::advise(&state, limit, seed, stop))?;
    let fields = |bots::Advice { action, win_chance: win, money, playouts }| {
        (Action(action), win.mean, win.error, money.mean, money.error, playouts)
    };
    Ok(advice.into_iter().map(fields).collect())
}

/// A copy of the table, which leaves the game free for other threads, and this decision's seed.
fn decision(game: &Bound<'_, Game>, seed: &Object<'_>) -> PyResult<(State, u64)> {
    let seed = convert::seed(seed)?;
    let game = &game.try_borrow()?.0;
    Ok((*game.state(), game.decision_seed(seed)))
}

/// Runs `work` until Ctrl-C, or until a token that the caller runs under is stopped.
fn search<T: Send>(py: Python<'_>, work: impl FnOnce(ShouldStop) -> T + Send) -> PyResult<T> {
    let is_cancelled = stopped_by_caller();
    interruptible(py, |is_interrupted| work(&|| is_interrupted() || is_cancelled()))
}

fn limit(playouts: Option<&Object<'_>>, time: Option<&Object<'_>>) -> PyResult<Limit> {
    Ok(Limit {
        playouts: playouts.map(|n| whole_number("playouts", n, 1..=MAX_PLAYOUTS)).transpose()?,
        time: time.map(|n| seconds("time", n, false)).transpose()?,
    })
}
