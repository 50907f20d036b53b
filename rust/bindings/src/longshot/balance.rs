//! Many games between copies of one bot, played a share at a time.

use flipstakes_longshot::balance::{self, Balance, Group, GroupFigures};
use flipstakes_longshot::{Cards, Horse};
use pyo3::prelude::*;

use super::bots::Bot;
use super::convert::{self, Object};
use super::edition::Edition;
use super::errors::bad_field;
use super::game;
use crate::callback::call;
use crate::interrupt::interruptible;
use crate::registry::registered;

#[pyclass(module = "flipstakes._core.longshot")]
pub struct Simulation {
    simulation: balance::Simulation,
    balance: Balance,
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
            balance: Balance::default(),
            players,
            threads,
        })
    }

    /// Plays the next `games` games.
    fn play(&mut self, py: Python<'_>, games: u32) -> PyResult<()> {
        let played = self.balance.races.races;
        let games = played..played + u64::from(games);
        let more = interruptible(py, |stop| self.simulation.run(games, self.threads, stop))?;
        self.balance += more;
        Ok(())
    }

    /// The mean length of a game.
    fn rounds(&self) -> f64 {
        self.balance.rounds as f64 / self.balance.races.races as f64
    }

    /// How often each horse came 1st, 2nd and 3rd.
    fn places(&self) -> Vec<(f64, f64, f64)> {
        let share = |horse, place| self.balance.races.chance(horse, place).mean;
        Horse::all().map(|horse| (share(horse, 0), share(horse, 1), share(horse, 2))).collect()
    }

    fn seats<'py>(&self, py: Python<'py>, names: Vec<Object<'py>>) -> PyResult<Vec<Object<'py>>> {
        self.named(py, names, &self.balance.seats)
    }

    fn horses<'py>(&self, py: Python<'py>, names: Vec<Object<'py>>) -> PyResult<Vec<Object<'py>>> {
        self.named(py, names, &self.balance.horses)
    }

    fn cards<'py>(&self, py: Python<'py>, names: Vec<Object<'py>>) -> PyResult<Vec<Object<'py>>> {
        self.named(py, names, &self.balance.cards)
    }

    fn starting_cards<'py>(
        &self,
        py: Python<'py>,
        names: Vec<Object<'py>>,
    ) -> PyResult<Vec<Object<'py>>> {
        self.named(py, names, &self.balance.starting_cards)
    }
}

impl Simulation {
    /// A `BalanceGroup` for each name.
    fn named<'py>(
        &self,
        py: Python<'py>,
        names: Vec<Object<'py>>,
        groups: &[Group],
    ) -> PyResult<Vec<Object<'py>>> {
        let class = registered(py, "BalanceGroup")?;
        let record = |(name, group): (Object<'py>, &Group)| {
            let GroupFigures { games, win_share, win_error, money, worth } =
                group.figures(self.players);
            let (worth, error) = worth.map(|worth| (worth.mean, worth.error)).unzip();
            call(&class, (name, games, win_share, win_error, money, worth, error), None)
        };
        names.into_iter().zip(groups).map(record).collect()
    }
}
