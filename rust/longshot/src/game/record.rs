//! A game with its dice and its past: what users play, undo and save.

use super::{Action, Forbidden, State, Table, deal};
use crate::dice::{Roll, derive_seed};
use crate::edition::{Cards, Edition, Market};
use crate::fields::FieldError;
use crate::horse::{Horses, PLACES};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    Roll(Roll),
    Action(Action),
}

/// One step of a game, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    pub seat: usize,
    /// The step's short text.
    pub step: String,
    pub text: String,
    /// What followed from it without a choice.
    pub effects: Vec<String>,
}

/// A game that can be played, taken back and saved.
///
/// ```
/// use flipstakes_longshot::game::{Forbidden, Game, Step};
/// use flipstakes_longshot::{Cards, Edition};
///
/// let mut game = Game::new(Edition::default(), Cards::default(), 3, 1)?;
/// let roll = Step::Roll(game.next_roll());
/// game.play(roll)?;
/// assert_eq!(game.play(roll), Err(Forbidden::RoundUnfinished(0)));
/// assert_eq!(game.undo(), Some(roll));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    edition: Edition,
    market: Market,
    table: Table,
    start: State,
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
        let start = State::new(&edition, market, &table)?;
        Ok(Self { edition, market, table, start, steps: Vec::new(), state: start, seed })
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
            Step::Action(_) => None,
        })
    }

    /// What the game's own dice give for the next round.
    pub fn next_roll(&self) -> Roll {
        self.state.roll_of(self.seed, self.rolls().count() as u64)
    }

    /// A refusal leaves the game as it was.
    pub fn play(&mut self, step: Step) -> Result<(), Forbidden> {
        match step {
            Step::Roll(roll) => self.state.roll(roll)?,
            Step::Action(action) => self.state.apply(action)?,
        }
        self.steps.push(step);
        Ok(())
    }

    /// Takes back the latest step and returns it.
    pub fn undo(&mut self) -> Option<Step> {
        let undone = self.steps.pop()?;
        self.state = self.start;
        self.steps.iter().for_each(|&step| replay(&mut self.state, step));
        Some(undone)
    }

    pub fn log(&self) -> Vec<LogEntry> {
        let mut state = self.start;
        let entry = |&step: &Step| {
            let before = state;
            replay(&mut state, step);
            let text = match step {
                Step::Roll(Roll { horse, steps }) => format!("roll horse {horse}, move {steps}"),
                Step::Action(action) => before.describe(action),
            };
            let effects = self.effects(step, &before, &state);
            LogEntry { seat: before.player, step: step.to_string(), text, effects }
        };
        self.steps.iter().map(entry).collect()
    }

    fn effects(&self, step: Step, before: &State, after: &State) -> Vec<String> {
        const ORDINALS: [&str; PLACES] = ["first", "second", "third"];
        let mut effects = Vec::new();
        if let Step::Roll(roll) = step {
            let (from, to) = (before.race.positions(), after.race.positions());
            let moved =
                before.race.bar(roll.horse) & Horses::that(|horse| from[horse] != to[horse]);
            effects.extend((!moved.is_empty()).then(|| format!("The bar moves {moved}.")));
        }
        let finishers = after.race.podium().iter().zip(ORDINALS).skip(before.race.podium().len());
        effects.extend(finishers.map(|(horse, place)| format!("Horse {horse} finishes {place}.")));
        effects.extend(after.acted.iter().map(|index| {
            let held = after.rules.abilities[index];
            let name = &self.edition.card(self.market, held.card).name;
            format!("{name} (horse {}): {}", held.card, held.ability.text(held.card))
        }));
        effects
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

fn replay(state: &mut State, step: Step) {
    match step {
        Step::Roll(roll) => state.roll_unchecked(roll),
        Step::Action(action) => state.apply_unchecked(action),
    }
}
