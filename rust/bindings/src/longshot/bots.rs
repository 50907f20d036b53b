//! Bots, advice and forecasts.

use flipstakes_longshot::bots::{self, Limit};
use flipstakes_longshot::game::{Score, State};
use flipstakes_support::ShouldStop;
use pyo3::prelude::*;
use serde::Serialize;

use super::action::Action;
use super::convert::{self, Object};
use super::game::Game;
use super::records::record;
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
            "master" => return Ok(Self(bots::Bot::Master(limit(playouts, time)?))),
            "steady" => bots::Bot::Steady,
            "greedy" => bots::Bot::Greedy,
            "random" => bots::Bot::Random,
            _ => {
                let name: String = name.chars().take(MAX_QUOTED).collect();
                return Err(value_error(format!(
                    "the bots are random, greedy, steady, expert and master, not {name:?}"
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

#[derive(Serialize)]
struct AdviceFigures {
    win_chance: f64,
    win_error: f64,
    money: f64,
    money_error: f64,
    playouts: u64,
    group: usize,
    pointless: bool,
    gains: Score<f64>,
    later: f64,
    changes: Vec<f64>,
}

#[pyfunction]
pub fn advise<'py>(
    game: &Bound<'py, Game>,
    bots: Vec<PyRef<'_, Bot>>,
    playouts: Option<&Object<'_>>,
    time: Option<&Object<'_>>,
    seed: &Object<'_>,
) -> PyResult<Vec<(Action, Object<'py>)>> {
    let (limit, (state, seed)) = (limit(playouts, time)?, decision(game, seed)?);
    let bots = seated(&bots, &state)?;
    let advice = search(game.py(), |stop| bots::advise(&state, &bots, limit, seed, stop))?;
    let fields = |advice: bots::Advice| {
        let bots::Advice {
            action,
            win_chance,
            money,
            playouts,
            group,
            pointless,
            gains,
            later,
            changes,
        } = advice;
        let figures = AdviceFigures {
            win_chance: win_chance.mean,
            win_error: win_chance.error,
            money: money.mean,
            money_error: money.error,
            playouts,
            group,
            pointless,
            gains,
            later,
            changes,
        };
        Ok((Action(action), record(game.py(), "AdviceFigures", figures)?))
    };
    advice.into_iter().map(fields).collect()
}

#[pyfunction]
pub fn forecast<'py>(
    game: &Bound<'py, Game>,
    bots: Vec<PyRef<'_, Bot>>,
    playouts: Option<&Object<'_>>,
    time: Option<&Object<'_>>,
    seed: &Object<'_>,
) -> PyResult<Object<'py>> {
    let (limit, (state, seed)) = (limit(playouts, time)?, decision(game, seed)?);
    let bots = seated(&bots, &state)?;
    let found = search(game.py(), |stop| bots::forecast(&state, &bots, limit, seed, stop))?;
    record(game.py(), "ForecastFigures", found)
}

fn seated(bots: &[PyRef<'_, Bot>], state: &State) -> PyResult<Vec<bots::Bot>> {
    let seats = state.players();
    if bots.len() != seats {
        return Err(value_error(format!("bots must have one for each of {seats} seats")));
    }
    Ok(bots.iter().map(|bot| bot.0).collect())
}

/// A copy of the table, which leaves the game free for other threads, and this decision's seed.
fn decision(game: &Bound<'_, Game>, seed: &Object<'_>) -> PyResult<(State, u64)> {
    let seed = convert::seed(seed)?;
    let game = &game.try_borrow()?.0;
    Ok((*game.state(), game.decision_seed(seed)))
}

/// Runs `work` until Ctrl-C, or until a token that the caller runs under is stopped.
pub fn search<T: Send>(py: Python<'_>, work: impl FnOnce(ShouldStop) -> T + Send) -> PyResult<T> {
    let is_cancelled = stopped_by_caller();
    interruptible(py, |is_interrupted| work(&|| is_interrupted() || is_cancelled()))
}

pub fn limit(playouts: Option<&Object<'_>>, time: Option<&Object<'_>>) -> PyResult<Limit> {
    Ok(Limit {
        playouts: playouts.map(|n| whole_number("playouts", n, 1..=MAX_PLAYOUTS)).transpose()?,
        time: time.map(|n| seconds("time", n, false)).transpose()?,
    })
}
