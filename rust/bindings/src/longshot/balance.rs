//! Many games between copies of one bot, played a share at a time.

use flipstakes_longshot::balance::{self, Balance, Group, GroupFigures};
use flipstakes_longshot::{Cards, Horse, PLACES};
use pyo3::prelude::*;
use serde::Serialize;

use super::bots::Bot;
use super::convert::{self, Object, to_python};
use super::edition::Edition;
use super::game;
use crate::arguments::value_error;
use crate::interrupt::interruptible;

#[pyclass(module = "flipstakes._core.longshot")]
pub struct Trial {
    trial: balance::Trial,
    balance: Balance,
    threads: usize,
}

#[derive(Serialize)]
struct Figures {
    rounds: f64,
    places: Vec<[f64; PLACES]>,
    seats: Vec<GroupFigures>,
    horses: Vec<GroupFigures>,
    cards: Vec<GroupFigures>,
    starting_cards: Vec<GroupFigures>,
}

#[pymethods]
impl Trial {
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
        let trial = balance::Trial::new(edition.0.clone(), cards.as_ref(), players, bot.0, seed);
        let threads = convert::threads(threads)?;
        Ok(Self { trial: trial.map_err(value_error)?, balance: Balance::default(), threads })
    }

    /// Plays the next `games` games.
    fn play(&mut self, py: Python<'_>, games: u32) -> PyResult<()> {
        let played = self.balance.races.races;
        let games = played..played + u64::from(games);
        let more = interruptible(py, |stop| self.trial.run(games, self.threads, stop))?;
        self.balance += more;
        Ok(())
    }

    fn figures<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let Balance { races, rounds, seats, horses, cards, starting_cards } = &self.balance;
        let figures = |groups: &[Group]| groups.iter().map(Group::figures).collect();
        let places = |horse| std::array::from_fn(|place| races.chance(horse, place).mean);
        let figures = Figures {
            rounds: *rounds as f64 / races.races as f64,
            places: Horse::all().map(places).collect(),
            seats: figures(seats),
            horses: figures(horses),
            cards: figures(cards),
            starting_cards: figures(starting_cards),
        };
        to_python(py, &figures)
    }
}
