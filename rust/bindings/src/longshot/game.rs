//! A game in progress.

use flipstakes_longshot::game::{self, Correction, MAX_SEATS, MIN_SEATS, SeatLayout, Step};
use flipstakes_longshot::{Cards, HORSES, Horse, Roll};
use pyo3::prelude::*;
use pyo3::types::PyList;
use pyo3::types::PyString;

use super::action::{Action, action, parse};
use super::convert::{self, Object, from_python, to_python};
use super::edition::Edition;
use super::errors::{bad_field, illegal};
use super::race::Race;
use super::records::{frozen, records, worded};
use crate::arguments::{value_error, whole_number};
use crate::callback::call;
use crate::registry::registered;

#[pyclass(module = "flipstakes._core.longshot")]
pub struct Game(pub game::Game);

pub fn players(value: &Object<'_>) -> PyResult<usize> {
    whole_number("players", value, MIN_SEATS..=MAX_SEATS)
}

impl Game {
    fn play(&mut self, py: Python<'_>, step: Step) -> PyResult<()> {
        let played = match &step {
            &Step::Roll(roll) => self.0.roll(roll),
            &Step::Action(action) => self.0.apply(action),
            Step::Correction(correction) => {
                return self.0.correct(correction).map_err(bad_field);
            }
        };
        played.map_err(|rule| illegal(py, &format!("'{step}'"), &rule))
    }
}

fn numbers(roll: Roll) -> (u8, u8) {
    (roll.horse.number(), roll.steps)
}

#[pymethods]
impl Game {
    /// `options` are fields of a table, of which a deal leaves only `difficulty` open.
    #[new]
    fn new(
        edition: &Edition,
        cards: Vec<String>,
        players: &Object<'_>,
        options: &Object<'_>,
        seed: &Object<'_>,
    ) -> PyResult<Self> {
        let (players, seed) = (self::players(players)?, convert::seed(seed)?);
        let game::Table { difficulty, .. } = from_python(options)?;
        let dealt = game::deal(&edition.0, players, seed).map_err(bad_field)?;
        let start = game::Table::at_start(&edition.0, Cards(cards), &dealt);
        let game =
            game::Game::from_table(edition.0.clone(), game::Table { difficulty, ..start }, seed);
        game.map(Self).map_err(bad_field)
    }

    #[staticmethod]
    fn from_table(edition: &Edition, table: &Object<'_>, seed: &Object<'_>) -> PyResult<Self> {
        let (table, seed) = (from_python(table)?, convert::seed(seed)?);
        let game = game::Game::from_table(edition.0.clone(), table, seed);
        game.map(Self).map_err(bad_field)
    }

    fn copy(&self, seed: &Object<'_>) -> PyResult<Self> {
        let mut game = self.0.clone();
        game.seed = convert::seed(seed)?;
        Ok(Self(game))
    }

    fn roll(&mut self, py: Python<'_>) -> PyResult<(u8, u8)> {
        let roll = self.0.next_roll();
        // The message leaves the roll out: it is the next round's, and still secret.
        self.0.roll(roll).map_err(|rule| illegal(py, "a roll", &rule))?;
        Ok(numbers(roll))
    }

    fn enter_roll(&mut self, horse: &Object<'_>, steps: &Object<'_>) -> PyResult<(u8, u8)> {
        let horse = Horse::from_bits(whole_number("horse", horse, 1..=HORSES as u8)? - 1);
        let roll = Roll { horse, steps: whole_number("move", steps, 0..=u8::MAX)? };
        self.play(steps.py(), Step::Roll(roll)).map(|()| numbers(roll))
    }

    /// Takes an action, or the text of any step.
    fn apply(&mut self, step: &Object<'_>) -> PyResult<()> {
        match step.cast::<PyString>() {
            Ok(text) if Correction::is_meant(&text.to_string_lossy()) => {
                self.play(step.py(), Step::Correction(parse(text)?))
            }
            Ok(text) => self.play(step.py(), parse(text)?),
            Err(_) => self.play(step.py(), Step::Action(action(step)?)),
        }
    }

    fn correct(&mut self, fields: &Object<'_>) -> PyResult<()> {
        let correction = Correction::new(from_python(fields)?).map_err(bad_field)?;
        self.play(fields.py(), Step::Correction(correction))
    }

    fn undo(&mut self) -> Option<String> {
        self.0.undo().map(|step| step.to_string())
    }

    fn legal_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        Action::legal(py, self.0.state())
    }

    fn describe<'py>(&self, action: &Object<'py>) -> PyResult<Object<'py>> {
        let (py, state, action) = (action.py(), self.0.state(), self::action(action)?);
        state.check(action).map_err(|rule| illegal(py, &format!("'{action}'"), &rule))?;
        worded(py, &state.deed(action))
    }

    /// Whether the action is legal, and the fact of what it does or of the rule that forbids it.
    fn judge<'py>(&self, py: Python<'py>, action: &Action) -> PyResult<(bool, Object<'py>)> {
        let state = self.0.state();
        Ok(match state.check(action.0) {
            Ok(()) => (true, frozen(py, &state.deed(action.0))?),
            Err(rule) => (false, frozen(py, &rule)?),
        })
    }

    fn reward<'py>(&self, py: Python<'py>, bonus: &str) -> PyResult<Object<'py>> {
        frozen(py, &self.0.state().reward(bonus.parse().map_err(value_error)?))
    }

    fn difficulty<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &self.0.table().difficulty)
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

    fn prompt<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let state = self.0.state();
        let (horse, amount) = state.prompt_subject();
        let [card, horse] = [state.asking_card(), horse].map(|horse| horse.map(Horse::number));
        let (kind, due) = (self.prompt_kind(), state.bonuses_due());
        let text = worded(py, &state.question())?;
        call(&registered(py, "Prompt")?, (kind, text, card, horse, amount, due), None)
    }

    fn race(&self) -> Race {
        let (edition, market) = (self.0.edition().clone(), self.0.market());
        Race { edition, market, race: *self.0.state().race() }
    }

    fn players(&self) -> usize {
        self.0.state().players()
    }

    /// The solo rival's comes last, here and in `scores` and `winners`.
    fn seats<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        records(py, "Seat", self.0.state().sheets().iter().map(SeatLayout::from))
    }

    fn scores<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        records(py, "Score", self.0.state().scores())
    }

    fn winners(&self) -> Vec<usize> {
        self.0.state().winners().iter().collect()
    }

    /// The fields that a saved game stores of the table before the first step.
    fn table<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, self.0.table())
    }

    fn history(&self) -> Vec<String> {
        self.0.steps().iter().map(Step::to_string).collect()
    }

    /// From the step with index `first` on: the seat, the step's text, its deed and its events.
    fn log<'py>(&self, py: Python<'py>, first: usize) -> PyResult<Object<'py>> {
        let entry =
            |game::LogEntry { seat, step, deed, events }| (seat, step.to_string(), deed, events);
        frozen(py, &Vec::from_iter(self.0.log(first).into_iter().map(entry)))
    }
}
