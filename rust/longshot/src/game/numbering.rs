//! Each action's number for agents: its place in [`Action::all`].

use strum::EnumCount;

use super::{Action, ActionKind, State};
use crate::edition::{Bonus, Edition};
use crate::grid::MAX_SIDE;
use crate::horse::HORSES;

/// A bet is at most $9.
const BET_SIZES: usize = 10;
const CONCESSIONS: usize = 0;
const HELMETS: usize = CONCESSIONS + MAX_SIDE * MAX_SIDE;
const BUYS: usize = HELMETS + HORSES;
const JERSEYS: usize = BUYS + HORSES;
const BETS: usize = JERSEYS + HORSES * (HORSES + 1);
const FREE_BETS: usize = BETS + HORSES * BET_SIZES;
const MARKS: usize = FREE_BETS + HORSES;
const MOVES: usize = MARKS + HORSES;
const BONUSES: usize = MOVES + (1 << HORSES);
const OTHERS: usize = BONUSES + Bonus::COUNT;
const KEYS: usize = OTHERS + 4;

/// A place in a table that is the same for every edition.
#[inline(always)]
fn key(kind: ActionKind) -> usize {
    match kind {
        ActionKind::Concession(cell) => CONCESSIONS + cell.row() * MAX_SIDE + cell.column(),
        ActionKind::Helmet(horse) => HELMETS + horse.index(),
        ActionKind::Buy(horse) => BUYS + horse.index(),
        ActionKind::Jersey(horse, mark) => {
            JERSEYS + horse.index() * (HORSES + 1) + mark.map_or(HORSES, |mark| mark.index())
        }
        ActionKind::Bet(horse, dollars) => BETS + horse.index() * BET_SIZES + usize::from(dollars),
        ActionKind::FreeBet(horse) => FREE_BETS + horse.index(),
        ActionKind::Mark(horse) => MARKS + horse.index(),
        ActionKind::Move(horses) => MOVES + usize::from(horses.bits()),
        ActionKind::Bonus(bonus) => BONUSES + bonus as usize,
        ActionKind::ClearWild => OTHERS,
        ActionKind::Pass => OTHERS + 1,
        ActionKind::Use => OTHERS + 2,
        ActionKind::Decline => OTHERS + 3,
    }
}

impl Action {
    pub const KEYS: usize = 2 * KEYS;

    /// Its place in a table of [`Self::KEYS`] that serves every edition. It must be legal in one.
    #[inline(always)]
    pub fn key(self) -> usize {
        usize::from(self.wild) * KEYS + key(self.kind)
    }
}

#[derive(Clone, Debug)]
pub struct Numbering {
    actions: Vec<Action>,
    numbers: Box<[u16; Action::KEYS]>,
}

impl Numbering {
    pub fn new(edition: &Edition) -> Self {
        let (actions, mut numbers) = (Action::all(edition), Box::new([0; Action::KEYS]));
        for (number, action) in actions.iter().enumerate() {
            numbers[action.key()] = number as u16;
        }
        Self { actions, numbers }
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// `action` must be one that the edition can offer.
    #[inline(always)]
    pub fn number(&self, action: Action) -> usize {
        self.numbers[action.key()].into()
    }

    /// Writes 1 for each legal action and 0 for the rest, and returns how many are legal.
    pub fn write_mask(&self, state: &State, mask: &mut [u8]) -> usize {
        let mut count = 0;
        mask.fill(0);
        state.for_each_action(
            #[inline(always)]
            |action| {
                mask[self.number(action)] = 1;
                count += 1;
            },
        );
        count
    }
}
