//! Bots and advice.

use std::time::Duration;

use flipstakes_longshot::bots::{self, Limit};
use flipstakes_longshot::derive_seed;
use flipstakes_longshot::game::State;
use pyo3::exceptions::PyOverflowError;
use pyo3::prelude::*;

use super::action::Action;
use super::convert::{self, Object};
use super::game::Game;
use crate::arguments::{value_error, whole_number, wrong_type};
use crate::interrupt::interruptible;

const MAX_PLAYOUTS: u64 = 1_000_000_000;
const MAX_SECONDS: f64 = 1e6;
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
        Ok(interruptible(game.py(), |stop| self.0.choose(&state, seed, stop))?.map(Action))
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
    let advice = interruptible(game.py(), |stop| bots::advise(&state, limit, seed, stop))?;
    let fields = |bots::Advice { action, win_chance: win, money, playouts }| {
        (Action(action), win.mean, win.error, money.mean, money.error, playouts)
    };
    Ok(advice.into_iter().map(fields).collect())
}

/// A copy of the table, which leaves the game free for other threads, and this decision's seed.
fn decision(game: &Bound<'_, Game>, seed: &Object<'_>) -> PyResult<(State, u64)> {
    let seed = convert::seed(seed)?;
    let game = &game.try_borrow()?.0;
    // Given the game's own seed, this must not turn into one of the game's rolls.
    Ok((*game.state(), derive_seed(!seed, game.steps().len() as u64)))
}

fn limit(playouts: Option<&Object<'_>>, time: Option<&Object<'_>>) -> PyResult<Limit> {
    Ok(Limit {
        playouts: playouts.map(|n| whole_number("playouts", n, 1..=MAX_PLAYOUTS)).transpose()?,
        time: time.map(duration).transpose()?,
    })
}

fn duration(time: &Object<'_>) -> PyResult<Duration> {
    let seconds = match time.extract::<f64>() {
        Ok(seconds) => seconds,
        Err(error) if error.is_instance_of::<PyOverflowError>(time.py()) => f64::INFINITY,
        Err(_) => return Err(wrong_type("time", "a number", time)),
    };
    if seconds > 0.0 && seconds <= MAX_SECONDS {
        return Ok(Duration::from_secs_f64(seconds));
    }
    let range = format!("more than 0 and at most {MAX_SECONDS} seconds");
    Err(value_error(format!("time must be {range}, not {seconds:?}")))
}
