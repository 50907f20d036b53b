//! A checked edition.

use flipstakes_longshot::{self as core, Cards};
use pyo3::prelude::*;

use super::action::Action;
use super::convert::{Object, text, to_python};
use crate::arguments::value_error;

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
        core::Edition::from_toml(&text("text", toml)?).map(Self).map_err(value_error)
    }

    fn to_toml(&self) -> &str {
        self.0.to_toml()
    }

    fn components<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        to_python(py, &*self.0)
    }

    /// Each card's abilities, in words.
    fn card_texts(&self) -> Vec<String> {
        self.0.cards.iter().map(|card| card.text()).collect()
    }

    fn actions(&self) -> Vec<Action> {
        core::game::Action::all(&self.0).into_iter().map(Action).collect()
    }

    /// The name of each horse's card.
    fn market(&self, cards: Vec<String>) -> PyResult<Vec<String>> {
        let market = self.0.market(&Cards(cards)).map_err(value_error)?;
        Ok(self.0.card_names(market).0)
    }
}
