//! Many games between copies of one bot, played a share at a time.

use flipstakes_longshot::balance::{self, COMPARED, Folds, Group, GroupFigures, Grouping};
use flipstakes_longshot::{Cards, Horse};
use pyo3::prelude::*;

use super::bots::Bot;
use super::convert::{self, Object};
use super::edition::Edition;
use super::errors::bad_field;
use super::game;
use crate::arguments::value_error;
use crate::callback::call;
use crate::interrupt::interruptible;
use crate::registry::registered;

#[pyclass(module = "flipstakes._core.longshot")]
pub struct Simulation {
    simulation: balance::Simulation,
    folds: Folds,
    players: usize,
    threads: usize,
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(
        edition: &Edition,
        cards: Option<Vec<String>>,
        players: &Object<'_>,
        bot: &Bot,
        seed: &Object<'_>,
        threads: &Object<'_>,
    ) -> PyResult<Self> {
        let (players, seed) = (game::players(players)?, convert::seed(seed)?);
        let cards = cards.map(Cards);
        let simulation =
            balance::Simulation::new(edition.0.clone(), cards.as_ref(), players, bot.0, seed);
        let threads = convert::threads(threads)?;
        Ok(Self {
            simulation: simulation.map_err(bad_field)?,
            folds: Folds::default(),
            players,
            threads,
        })
    }

    /// Plays the next `games` games.
    fn play(&mut self, py: Python<'_>, games: u32) -> PyResult<()> {
        let played = self.folds.total().races.races;
        let games = played..played + u64::from(games);
        let more = interruptible(py, |stop| self.simulation.run(games, self.threads, stop))?;
        self.folds += more;
        Ok(())
    }

    /// The mean length of a game.
    fn rounds(&self) -> f64 {
        let total = self.folds.total();
        total.rounds as f64 / total.races.races as f64
    }

    /// How often each horse came 1st, 2nd and 3rd.
    fn places(&self) -> Vec<(f64, f64, f64)> {
        let races = self.folds.total().races;
        let share = |horse, place| races.chance(horse, place).mean;
        Horse::all().map(|horse| (share(horse, 0), share(horse, 1), share(horse, 2))).collect()
    }

    /// A `BalanceGroup` for each name.
    fn groups<'py>(
        &self,
        py: Python<'py>,
        grouping: &str,
        names: Vec<Object<'py>>,
    ) -> PyResult<Vec<Object<'py>>> {
        let (class, total) = (registered(py, "BalanceGroup")?, self.folds.total());
        let record = |(name, group): (Object<'py>, &Group)| {
            let GroupFigures { games, win_share, win_error, money, bought, worth } =
                group.figures(self.players);
            let (worth, error) = worth.map(|worth| (worth.mean, worth.error)).unzip();
            call(&class, (name, games, win_share, win_error, money, worth, error, bought), None)
        };
        let groups = total.groups(grouping.parse().map_err(value_error)?);
        names.into_iter().zip(groups).map(record).collect()
    }

    /// From a group of ours to one of `other`, which played the same games: each figure's name, its
    /// change, the error of that, and whether it exceeds the noise.
    fn changes(
        &self,
        other: &Self,
        grouping: &str,
        indices: (usize, usize),
    ) -> PyResult<Vec<(&'static str, f64, f64, bool)>> {
        let grouping: Grouping = grouping.parse().map_err(value_error)?;
        let [ours, theirs] = [(self, indices.0), (other, indices.1)].map(|(run, index)| {
            Vec::from_iter(run.folds.0.iter().map(|fold| fold.groups(grouping)[index]))
        });
        let found = COMPARED.into_iter().zip(balance::changes([&ours, &theirs], self.players));
        Ok(found
            .filter_map(|(name, change)| change.map(|c| (name, c.mean, c.error, c.exceeds_noise)))
            .collect())
    }
}
