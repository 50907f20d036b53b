//! Games that each take one action in a step, and roll their own dice.

use thiserror::Error;

use super::{Action, Forbidden, Game, Numbering, Observer, Sheet, State, Table, deal};
use crate::dice::{below, derive_seed};
use crate::edition::{Cards, Edition};
use crate::fields::FieldError;

#[derive(Debug, Error, PartialEq)]
pub enum StepError {
    #[error("actions[{row}] is {number}: actions are 0 to {last}")]
    NoAction { row: usize, number: i64, last: usize },
    #[error("actions[{row}]: '{action}' is not allowed: {rule:?}")]
    Illegal { row: usize, action: Action, rule: Forbidden },
}

#[derive(Clone)]
struct Row {
    state: State,
    /// How many games this row began before the present one.
    episode: u64,
    seed: u64,
    rolls: u64,
    legal: usize,
    /// The numbers of the actions so far, from which the game can be played again.
    history: Vec<u16>,
}

/// Every game is the one that [`Game::new`] makes from its seed.
///
/// ```
/// use flipstakes_longshot::game::Batch;
/// use flipstakes_longshot::{Cards, Edition};
///
/// let mut batch = Batch::new(Edition::default(), Cards::default(), 2, 1)?;
/// assert!(batch.grow(3));
/// let (mut actions, mut rewards, mut ended) = ([0; 3], [0.0; 6], [0; 3]);
/// batch.random_actions(1, &mut actions);
/// batch.step(&actions, true, false, &mut rewards, &mut ended)?;
/// assert_eq!(batch.game(0).state(), batch.state(0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Batch {
    /// Any game at its start, with the seats and cards of all.
    model: Game,
    /// The sheet that each starting card makes.
    sheets: Vec<Sheet>,
    seed: u64,
    numbering: Numbering,
    observer: Observer,
    rows: Vec<Row>,
    masks: Vec<u8>,
}

impl Batch {
    pub const BYTES_A_GAME: usize = size_of::<Row>() + 1024;

    /// It has no games until it grows.
    pub fn new(
        edition: Edition,
        cards: Cards,
        players: usize,
        seed: u64,
    ) -> Result<Self, FieldError> {
        let sheet = |card| {
            let table = Table::at_start(&edition, cards.clone(), &[card, card]);
            Ok(State::new(&edition, edition.market(&cards)?, &table)?.sheets[0])
        };
        let sheets = (0..edition.starting_cards.len()).map(sheet).collect::<Result<_, _>>()?;
        let (numbering, observer) = (Numbering::new(&edition), Observer::new(&edition));
        let model = Game::new(edition, cards, players, seed)?;
        Ok(Self { model, sheets, seed, numbering, observer, rows: Vec::new(), masks: Vec::new() })
    }

    /// Adds games at their start. Returns whether there was memory for them.
    #[must_use]
    pub fn grow(&mut self, games: usize) -> bool {
        let (first, width) = (self.rows.len(), self.action_count());
        if self.rows.try_reserve_exact(games).is_err()
            || self.masks.try_reserve_exact(games * width).is_err()
        {
            return false;
        }
        let state = *self.model.state();
        let blank = Row { state, episode: 0, seed: 0, rolls: 0, legal: 0, history: Vec::new() };
        self.rows.resize(first + games, blank);
        self.masks.resize((first + games) * width, 0);
        (first..first + games).for_each(|row| self.begin(row, 0));
        true
    }

    pub fn size(&self) -> usize {
        self.rows.len()
    }

    pub fn players(&self) -> usize {
        self.model.state().players
    }

    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    pub fn action_count(&self) -> usize {
        self.numbering.actions().len()
    }

    pub fn observation_size(&self) -> usize {
        self.observer.size(self.model.state().seats)
    }

    pub fn state(&self, row: usize) -> &State {
        &self.rows[row].state
    }

    /// The game's rolls and actions so far, as [`Game::steps`] counts them.
    pub fn steps(&self, row: usize) -> u64 {
        self.rows[row].rolls + self.rows[row].history.len() as u64
    }

    /// How many games came before in this row, and the numbers of this one's actions.
    pub fn past(&self, row: usize) -> (u64, &[u16]) {
        (self.rows[row].episode, &self.rows[row].history)
    }

    /// Undoes `past`. It stops at an action that is not legal.
    pub fn replay(&mut self, row: usize, episode: u64, history: &[u16]) {
        self.begin(row, episode);
        for &number in history {
            if self.mask(row).get(usize::from(number)) != Some(&1) {
                break;
            }
            self.play(row, number.into());
        }
    }

    pub fn game(&self, row: usize) -> Game {
        let Row { seed, ref history, .. } = self.rows[row];
        let (edition, cards) = (self.model.edition().clone(), self.model.table().cards.clone());
        let mut game = Game::new(edition, cards, self.players(), seed).expect("the model was made");
        for &number in history.iter().chain([&u16::MAX]) {
            while game.state().needs_roll() {
                game.roll(game.next_roll()).expect("it waits for a roll");
            }
            if let Some(&action) = self.numbering.actions().get(usize::from(number)) {
                game.apply(action).expect("it was legal in the batch");
            }
        }
        game
    }

    /// Begins the row's next game.
    pub fn reset(&mut self, row: usize) {
        self.begin(row, self.rows[row].episode + 1);
    }

    /// A byte for each game and action: 1 where it is legal.
    pub fn masks(&self) -> &[u8] {
        &self.masks
    }

    /// Each game as the seat that is to act sees it.
    pub fn write_observations(&self, out: &mut [f32]) {
        for (row, out) in self.rows.iter().zip(out.chunks_exact_mut(self.observation_size())) {
            self.observer.write(&row.state, row.state.player, out);
        }
    }

    /// A uniformly random legal action for each game, and 0 for a finished one.
    pub fn random_actions(&self, seed: u64, actions: &mut [i64]) {
        for (row, action) in actions.iter_mut().enumerate().take(self.size()) {
            let skipped = below(self.rows[row].legal, derive_seed(seed, row as u64));
            *action = nth_legal(self.mask(row), skipped).unwrap_or(0) as i64;
        }
    }

    /// Plays one action in each game, or none at all if any is illegal. A finished game ignores its own.
    ///
    /// A game that this ends gives each seat its share of the win, or its money. With `restarts` it
    /// then begins anew. `ended` marks those games, and the ones that were over already.
    pub fn step(
        &mut self,
        actions: &[i64],
        restarts: bool,
        pays_money: bool,
        rewards: &mut [f32],
        ended: &mut [u8],
    ) -> Result<(), StepError> {
        actions.iter().enumerate().try_for_each(|(row, &number)| self.check(row, number))?;
        rewards.fill(0.0);
        let outputs = rewards.chunks_exact_mut(self.players()).zip(ended);
        for (row, (&number, (rewards, ended))) in actions.iter().zip(outputs).enumerate() {
            if !self.state(row).is_over() {
                self.play(row, number as usize);
                if self.state(row).is_over() {
                    write_rewards(self.state(row), pays_money, rewards);
                }
            }
            *ended = self.state(row).is_over().into();
            if *ended == 1 && restarts {
                self.reset(row);
            }
        }
        Ok(())
    }

    fn mask(&self, row: usize) -> &[u8] {
        &self.masks[row * self.action_count()..][..self.action_count()]
    }

    fn check(&self, row: usize, number: i64) -> Result<(), StepError> {
        let index = usize::try_from(number).ok().filter(|&index| index < self.action_count());
        if index.is_some_and(|index| self.mask(row)[index] == 1) || self.state(row).is_over() {
            return Ok(());
        }
        let last = self.action_count() - 1;
        let action =
            self.numbering.actions()[index.ok_or(StepError::NoAction { row, number, last })?];
        self.state(row).check(action).map_err(|rule| StepError::Illegal { row, action, rule })
    }

    fn begin(&mut self, row: usize, episode: u64) {
        // 53 bits survive any JSON reader, as a saved game's seed must.
        let seed = derive_seed(derive_seed(self.seed, row as u64), episode) >> 11;
        let dealt = deal(self.model.edition(), self.players(), seed).expect("the model was dealt");
        let game = &mut self.rows[row];
        (game.state, game.episode, game.seed, game.rolls) = (*self.model.state(), episode, seed, 0);
        game.history.clear();
        for (sheet, card) in game.state.sheets.iter_mut().zip(dealt) {
            *sheet = self.sheets[card];
        }
        self.settle(row);
    }

    fn play(&mut self, row: usize, number: usize) {
        self.rows[row].state.apply_unchecked(self.numbering.actions()[number]);
        self.rows[row].history.push(number as u16);
        self.settle(row);
    }

    /// Rolls until somebody has a choice, and notes what is then legal.
    fn settle(&mut self, row: usize) {
        let (width, game) = (self.numbering.actions().len(), &mut self.rows[row]);
        while game.state.needs_roll() {
            game.state.roll_unchecked(game.state.roll_of(game.seed, game.rolls));
            game.rolls += 1;
        }
        game.legal =
            self.numbering.write_mask(&game.state, &mut self.masks[row * width..][..width]);
    }
}

fn write_rewards(state: &State, pays_money: bool, rewards: &mut [f32]) {
    let totals = state.totals();
    let winners = state.leaders(&totals);
    for (seat, reward) in rewards.iter_mut().enumerate() {
        let share = f32::from(winners.contains(seat)) / winners.count() as f32;
        *reward = if pays_money { totals[seat] as f32 } else { share };
    }
}

/// The place of the 1 that has `skipped` others before it. It counts eight bytes at a time.
fn nth_legal(mask: &[u8], mut skipped: usize) -> Option<usize> {
    let mut start = 0;
    for &bytes in mask.as_chunks::<8>().0 {
        let sum = (u64::from_ne_bytes(bytes).wrapping_mul(0x0101_0101_0101_0101) >> 56) as usize;
        if sum > skipped {
            break;
        }
        (skipped, start) = (skipped - sum, start + 8);
    }
    (start..mask.len()).filter(|&index| mask[index] == 1).nth(skipped)
}
