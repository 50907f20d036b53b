//! A checked edition.

use flipstakes_longshot::edition::{Bonus, Card};
use flipstakes_longshot::{self as core, Cards, Horse};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::action::Action;
use super::convert::{Object, text, to_python};
use super::errors::bad_field;
use super::records::{frozen, record, records};
use crate::callback::call;
use crate::registry::registered;

#[pyclass(frozen, module = "flipstakes._core.longshot")]
pub struct Edition(pub core::Edition);

#[pymethods]
impl Edition {
    #[new]
    fn new() -> Self {
        Self(core::Edition::default())
    }

    #[staticmethod]
    fn from_toml(toml: &Object<'_>) -> PyResult<Self> {
        core::Edition::from_toml(&text("text", toml)?).map(Self).map_err(bad_field)
    }

    fn to_toml(&self) -> &str {
        self.0.to_toml()
    }

    /// The fields of the file.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &*self.0)
    }

    fn __eq__(&self, other: &Self) -> bool {
        *self.0 == *other.0
    }

    #[getter]
    fn name(&self) -> &str {
        &self.0.name
    }

    #[getter]
    fn default_set(&self) -> &str {
        &self.0.default_set
    }

    #[getter]
    fn sets(&self) -> Vec<&String> {
        self.0.sets.keys().collect()
    }

    #[getter]
    fn wilds(&self) -> i32 {
        self.0.sheet.wilds
    }

    /// Each row's cells, with the numbers that they show.
    fn grid(&self) -> Vec<Vec<(String, u8)>> {
        let mut rows = vec![Vec::new(); self.0.sheet.grid.len()];
        for (cell, horse) in self.0.cells() {
            rows[cell.row()].push((cell.into(), horse.number()));
        }
        rows
    }

    fn track<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        record(py, "Track", &self.0.track)
    }

    fn money<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        record(py, "Money", self.0.money)
    }

    fn bonuses<'py>(&self, py: Python<'py>) -> PyResult<Vec<(String, Object<'py>)>> {
        let named =
            |(bonus, boxes): (&Bonus, _)| Ok((bonus.to_string(), record(py, "BonusBoxes", boxes)?));
        self.0.bonuses.iter().map(named).collect()
    }

    fn starting_cards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        records(py, "StartingCard", &self.0.starting_cards)
    }

    fn solo<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        record(py, "SoloSheet", &self.0.solo)
    }

    /// The edition's own cards, and then a blank for each horse.
    fn cards<'py>(&self, py: Python<'py>) -> PyResult<Vec<Object<'py>>> {
        let (class, word) = (registered(py, "Card")?, registered(py, "word_abilities")?);
        let card = |card: &Card| {
            let marks = PyTuple::new(py, card.marks.iter().map(Horse::number).collect::<Vec<_>>())?;
            let text = call(&word, (frozen(py, &card.abilities)?, card.horse.number()), None)?;
            call(&class, (&card.name, card.horse.number(), card.cost, marks, text), None)
        };
        self.0.cards.iter().chain(&self.0.blanks).map(card).collect()
    }

    fn actions(&self) -> Vec<Action> {
        core::game::Action::all(&self.0).into_iter().map(Action).collect()
    }

    /// The name of each horse's card.
    fn market(&self, cards: Vec<String>) -> PyResult<Vec<String>> {
        let market = self.0.market(&Cards(cards)).map_err(bad_field)?;
        Ok(self.0.card_names(market).0)
    }
}

/// TOML without the odd spaces and the code fences that pasting adds.
#[pyfunction]
pub fn unpasted(toml: &Object<'_>) -> PyResult<String> {
    Ok(core::unpasted(&text("text", toml)?))
}
