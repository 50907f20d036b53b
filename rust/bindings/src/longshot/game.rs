//! A game in progress.

use flipstakes_longshot::game::{self, MAX_SEATS, MIN_SEATS, SeatLayout, Step};
use flipstakes_longshot::{Cards, HORSES, Horse, Roll};
use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::action::{Action, action, parse};
use super::convert::{self, Object, from_python, to_python};
use super::edition::Edition;
use crate::arguments::{value_error, whole_number};

create_exception!(
    flipstakes.longshot,
    IllegalActionError,
    PyValueError,
    "An action or a roll that the rules forbid. The game is left as it was."
);

#[pyclass(module = "flipstakes._core.longshot")]
pub struct Game(pub game::Game);

pub fn players(value: &Object<'_>) -> PyResult<usize> {
    if value.extract::<u8>().is_ok_and(|players| players == 1) {
        return Err(value_error("a game has two seats or more: to play alone, give one to a bot"));
    }
    whole_number("players", value, MIN_SEATS..=MAX_SEATS)
}

impl Game {
    fn play(&mut self, step: Step) -> PyResult<()> {
        self.0.play(step).map_err(|rule| illegal(step, rule))
    }
}

fn illegal(step: Step, rule: game::Forbidden) -> PyErr {
    IllegalActionError::new_err(format!("'{step}' is not allowed: {rule}"))
}

fn numbers(roll: Roll) -> (u8, u8) {
    (roll.horse.number(), roll.steps)
}

#[pymethods]
impl Game {
    #[new]
    fn new(
        edition: &Edition,
        cards: Vec<String>,
        players: &Object<'_>,
        seed: &Object<'_>,
    ) -> PyResult<Self> {
        let (players, seed) = (self::players(players)?, convert::seed(seed)?);
        game::Game::new(edition.0.clone(), Cards(cards), players, seed)
            .map(Self)
            .map_err(value_error)
    }

    #[staticmethod]
    fn from_table(edition: &Edition, table: &Object<'_>, seed: &Object<'_>) -> PyResult<Self> {
        let (table, seed) = (from_python(table)?, convert::seed(seed)?);
        game::Game::from_table(edition.0.clone(), table, seed).map(Self).map_err(value_error)
    }

    fn copy(&self, seed: &Object<'_>) -> PyResult<Self> {
        let mut game = self.0.clone();
        game.seed = convert::seed(seed)?;
        Ok(Self(game))
    }

    fn roll(&mut self) -> PyResult<(u8, u8)> {
        let roll = self.0.next_roll();
        // The message leaves the roll out: it is the next round's, and still secret.
        let refusal = |rule| IllegalActionError::new_err(format!("a roll is not allowed: {rule}"));
        self.0.play(Step::Roll(roll)).map_err(refusal)?;
        Ok(numbers(roll))
    }

    fn enter_roll(&mut self, horse: &Object<'_>, steps: &Object<'_>) -> PyResult<(u8, u8)> {
        let horse = Horse::from_bits(whole_number("horse", horse, 1..=HORSES as u8)? - 1);
        let roll = Roll { horse, steps: whole_number("move", steps, 0..=u8::MAX)? };
        self.play(Step::Roll(roll)).map(|()| numbers(roll))
    }

    /// Takes an action, or the text of an action or a roll.
    fn apply(&mut self, step: &Object<'_>) -> PyResult<()> {
        match step.cast::<PyString>() {
            Ok(text) => self.play(parse(text)?),
            Err(_) => self.play(Step::Action(action(step)?)),
        }
    }

    fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|step| step.to_string())
    }

    fn legal_actions(&self) -> Vec<Action> {
        self.0.state().legal_actions().into_iter().map(Action).collect()
    }

    fn describe(&self, action: &Object<'_>) -> PyResult<String> {
        let (state, action) = (self.0.state(), self::action(action)?);
        state.check(action).map_err(|rule| illegal(Step::Action(action), rule))?;
        Ok(state.describe(action))
    }

    fn seed(&self) -> u64 {
        self.0.seed
    }

    fn player(&self) -> usize {
        self.0.state().player()
    }

    fn active(&self) -> usize {
        self.0.state().active()
    }

    fn rolled(&self) -> Option<u8> {
        self.0.state().rolled().map(Horse::number)
    }

    fn rolls(&self) -> Vec<(u8, u8)> {
        self.0.rolls().map(numbers).collect()
    }

    fn prompt_kind(&self) -> &'static str {
        self.0.state().prompt().into()
    }

    /// The fields of `Prompt` after its kind.
    fn prompt(&self) -> (String, Option<u8>, Option<u8>, i32, u8) {
        let state = self.0.state();
        let (horse, amount) = state.prompt_subject();
        let [card, horse] = [state.asking_card(), horse].map(|horse| horse.map(Horse::number));
        (state.question(), card, horse, amount, state.bonuses_due())
    }

    fn race<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.0.state().race().layout(self.0.edition(), self.0.market()))
    }

    fn seats<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.0.state().sheets().iter().map(SeatLayout::from).collect::<Vec<_>>())
    }

    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.0.state().scores().collect::<Vec<_>>())
    }

    fn winners(&self) -> Vec<usize> {
        self.0.state().winners().iter().collect()
    }

    fn table<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, self.0.table())
    }

    fn history(&self) -> Vec<String> {
        self.0.steps().iter().map(Step::to_string).collect()
    }

    fn log<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.0.log())
    }
}
