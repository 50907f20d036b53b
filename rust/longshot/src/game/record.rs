//! A game with its dice and its past: what users play, undo and save.

use super::{Action, Correction, Forbidden, State, Table, deal};
use crate::dice::{Roll, derive_seed};
use crate::edition::{Cards, Edition, Market};
use crate::fields::FieldError;

#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    Roll(Roll),
    Action(Action),
    Correction(Correction),
}

/// A game that can be played, taken back and saved.
///
/// ```
/// use flipstakes_longshot::game::{Forbidden, Game, Step};
/// use flipstakes_longshot::{Cards, Edition};
///
/// let mut game = Game::new(Edition::default(), Cards::default(), 3, 1)?;
/// let roll = game.next_roll();
/// game.roll(roll)?;
/// assert_eq!(game.roll(roll), Err(Forbidden::RoundUnfinished { seat: 0 }));
/// assert_eq!(game.undo(), Some(Step::Roll(roll)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    edition: Edition,
    market: Market,
    table: Table,
    start: (State, Market),
    steps: Vec<Step>,
    state: State,
    /// It fixes the roll of each round, whatever the players do.
    pub seed: u64,
}

impl Game {
    /// A new game, with starting cards dealt by the seed.
    pub fn new(
        edition: Edition,
        cards: Cards,
        players: usize,
        seed: u64,
    ) -> Result<Self, FieldError> {
        let table = Table::at_start(&edition, cards, &deal(&edition, players, seed)?);
        Self::from_table(edition, table, seed)
    }

    pub fn from_table(edition: Edition, mut table: Table, seed: u64) -> Result<Self, FieldError> {
        let market = edition.market(&table.cards)?;
        table.cards = edition.card_names(market);
        // A saved seat's bets are always a table, never null.
        table.seats.iter_mut().for_each(|seat| _ = seat.bets.get_or_insert_default());
        let start = State::new(&edition, market, &table)?;
        Ok(Self {
            edition,
            market,
            table,
            start: (start, market),
            steps: Vec::new(),
            state: start,
            seed,
        })
    }

    pub fn edition(&self) -> &Edition {
        &self.edition
    }

    pub fn market(&self) -> Market {
        self.market
    }

    /// The table before the first step.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// The seed for a bot's next decision. Given the game's own seed, it is none of the game's rolls.
    pub fn decision_seed(&self, bot_seed: u64) -> u64 {
        decision_seed(bot_seed, self.steps().len() as u64)
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub fn state(&self) -> &State {
        &self.state
    }

    pub fn rolls(&self) -> impl DoubleEndedIterator<Item = Roll> {
        self.steps.iter().filter_map(|step| match *step {
            Step::Roll(roll) => Some(roll),
            _ => None,
        })
    }

    /// What the game's own dice give for the next round.
    pub fn next_roll(&self) -> Roll {
        self.state.roll_of(self.seed, self.rolls().count() as u64)
    }

    /// A refusal leaves the game as it was.
    pub fn roll(&mut self, roll: Roll) -> Result<(), Forbidden> {
        self.state.roll(roll).map(|()| self.steps.push(Step::Roll(roll)))
    }

    /// A refusal leaves the game as it was.
    pub fn apply(&mut self, action: Action) -> Result<(), Forbidden> {
        self.state.apply(action).map(|()| self.steps.push(Step::Action(action)))
    }

    /// A refusal leaves the game as it was.
    pub fn correct(&mut self, correction: &Correction) -> Result<(), FieldError> {
        let (state, market, least) =
            self.state.corrected(&self.edition, self.market, correction)?;
        (self.state, self.market) = (state, market);
        self.steps.push(Step::Correction(least));
        Ok(())
    }

    /// Takes back the latest step and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        let undone = self.steps.pop()?;
        (self.state, self.market) = self.replay(|_, _, _, _| {});
        Some(undone)
    }

    /// Shows `visit` each step, the states before and after it, and the market after it.
    pub fn replay(&self, mut visit: impl FnMut(&Step, &State, &State, Market)) -> (State, Market) {
        let (mut state, mut market) = self.start;
        for step in &self.steps {
            let before = state;
            match step {
                &Step::Roll(roll) => state.roll_unchecked(roll),
                &Step::Action(action) => state.apply_unchecked(action),
                Step::Correction(correction) => {
                    let corrected = state.corrected(&self.edition, market, correction);
                    (state, market, _) = corrected.expect("it was accepted before");
                }
            }
            visit(step, &before, &state, market);
        }
        (state, market)
    }
}

/// The seed of a bot's decision after so many steps.
pub fn decision_seed(bot_seed: u64, steps: u64) -> u64 {
    derive_seed(!bot_seed, steps)
}

impl State {
    /// What the dice of a game with this seed show, after so many rolls.
    pub(super) fn roll_of(&self, seed: u64, rolls: u64) -> Roll {
        self.race.track().die.roll(derive_seed(seed, rolls))
    }
}
