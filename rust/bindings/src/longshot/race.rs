//! A race and its odds.

use flipstakes_longshot::edition::Market;
use flipstakes_longshot::odds::{Estimate, Kernel, plain_loop, simulate};
use flipstakes_longshot::{self as core, Cards, Horse, PLACES};
use pyo3::prelude::*;

use super::convert::{self, Object, from_python};
use super::edition::Edition;
use super::errors::bad_field;
use super::records::record;
use crate::arguments::{value_error, whole_number};
use crate::interrupt::interruptible;

const MAX_RACES: u64 = 1_000_000_000_000;
/// The plain loop cannot be interrupted, so it gets only what a benchmark needs.
const MAX_PLAIN_RACES: u64 = 10_000_000;

#[pyclass(frozen, module = "flipstakes._core.longshot")]
pub struct Race {
    pub edition: core::Edition,
    pub market: Market,
    pub race: core::Race,
}

#[pymethods]
impl Race {
    #[new]
    fn new(edition: &Edition, cards: Vec<String>, layout: &Object<'_>) -> PyResult<Self> {
        let edition = edition.0.clone();
        let market = edition.market(&Cards(cards)).map_err(bad_field)?;
        let race = core::Race::new(&edition, market, &from_python(layout)?).map_err(bad_field)?;
        Ok(Self { edition, market, race })
    }

    fn layout<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        record(py, "RaceLayout", self.race.layout(&self.edition, self.market))
    }

    /// The name of each horse's card.
    fn cards(&self) -> Vec<String> {
        self.edition.card_names(self.market).0
    }

    /// The marks on each horse's bar, printed and added.
    fn bars(&self) -> Vec<Vec<u32>> {
        let marks = |card| self.race.bar(card).iter().map(|mark| mark.number().into()).collect();
        Horse::all().map(marks).collect()
    }

    /// For each horse, the mean and error of: each place, a bet of $1, and owning it.
    fn odds(
        &self,
        py: Python<'_>,
        races: &Object<'_>,
        seed: &Object<'_>,
        threads: &Object<'_>,
        kernel: Option<&str>,
    ) -> PyResult<Vec<Vec<(f64, f64)>>> {
        let (seed, threads) = (convert::seed(seed)?, convert::threads(threads)?);
        let tally = if kernel == Some("plain") {
            let races = whole_number("races", races, 1..=MAX_PLAIN_RACES)?;
            py.detach(|| plain_loop(&self.race, races, seed))
        } else {
            let races = whole_number("races", races, 1..=MAX_RACES)?;
            let kernel = kernel.map_or_else(Kernel::chosen, Kernel::named).map_err(value_error)?;
            interruptible(py, |stop| simulate(&self.race, races, seed, kernel, threads, stop))?
        };
        let money = &self.edition.money;
        let figures = |horse| {
            let chances = (0..PLACES).map(|place| tally.chance(horse, place));
            let values = [tally.bet_value(horse, money), tally.owner_value(horse, money)];
            chances.chain(values).map(|Estimate { mean, error }| (mean, error)).collect()
        };
        Ok(Horse::all().map(figures).collect())
    }
}

/// The race kernels that this processor has, slowest first.
#[pyfunction]
pub fn kernels() -> Vec<&'static str> {
    Kernel::available().map(Kernel::name).collect()
}
