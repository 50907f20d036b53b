//! The automated rival of the one-player game. It acts once the horses have moved.

use super::State;
use super::state::MAX_DOLLARS;
use crate::dice::Roll;
use crate::edition::{MAX_SOLO_ROWS, RivalAction, SoloRow, SoloSheet};

/// The index of the rival's sheet, which follows the player's.
pub(super) const RIVAL: usize = 1;

/// The solo sheet's actions as plain data.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RivalRules {
    /// Each with the least face that uses it, which is 0 for the rows that are spare.
    rows: [(u8, SoloRow); MAX_SOLO_ROWS],
    otherwise: u8,
}

impl RivalRules {
    pub fn new(sheet: &SoloSheet) -> Self {
        let mut rules = Self { otherwise: sheet.otherwise as u8, ..Self::default() };
        for (row, (face, &actions)) in rules.rows.iter_mut().zip(&sheet.actions) {
            *row = (face.0, actions);
        }
        rules
    }

    fn printed(&self, roll: Roll) -> RivalAction {
        let row = self.rows.iter().rfind(|(face, _)| (1..=roll.steps).contains(face));
        row.unwrap_or(&self.rows[0]).1.0[roll.horse]
    }
}

impl State {
    /// What the rival does for a roll whose moves have been carried out.
    pub(crate) fn rival_action(&self, roll: Roll) -> RivalAction {
        match self.rival_price(roll) {
            Some(price) if price <= self.sheets[RIVAL].cash => self.rules.rival.printed(roll),
            _ => RivalAction::Gain(self.rules.rival.otherwise),
        }
    }

    /// What the sheet's action for this roll costs, or `None` if it is closed.
    fn rival_price(&self, roll: Roll) -> Option<i32> {
        let (open, price) = match self.rules.rival.printed(roll) {
            RivalAction::Buy => (self.for_sale(), self.rules.costs[roll.horse]),
            RivalAction::Bet(dollars) => {
                (self.race.running() & !self.race.past_line(), dollars.into())
            }
            RivalAction::Forward(_) => (self.race.movable(1), 0),
            RivalAction::Gain(_) => return Some(0),
        };
        open.contains(roll.horse).then_some(price)
    }

    pub(super) fn move_rival(&mut self, roll: Roll) {
        let (action, horse) = (self.rival_action(roll), roll.horse);
        let sheet = &mut self.sheets[RIVAL];
        match action {
            RivalAction::Buy => {
                sheet.cash -= self.rules.costs[horse];
                self.hand_over(horse, RIVAL);
            }
            RivalAction::Bet(dollars) => {
                sheet.cash -= i32::from(dollars);
                sheet.bets[horse] = MAX_DOLLARS.min(sheet.bets[horse] + i32::from(dollars));
            }
            RivalAction::Forward(spaces) => self.race.push(horse.alone(), spaces as i8),
            RivalAction::Gain(dollars) => sheet.cash += i32::from(dollars),
        }
    }

    /// What the rival will do for this roll, in a sentence.
    pub(super) fn describe_rival(&self, roll: Roll) -> String {
        let (moved, horse) = (self.raced(roll), roll.horse);
        let words = |action, s: &str| match action {
            RivalAction::Buy => format!("buy{s} horse {horse} for ${}", self.rules.costs[horse]),
            RivalAction::Bet(dollars) => format!("bet{s} ${dollars} on horse {horse}"),
            RivalAction::Forward(spaces) => format!("move{s} horse {horse} forward {spaces}"),
            RivalAction::Gain(dollars) => format!("gain{s} ${dollars}"),
        };
        match (self.rules.rival.printed(roll), moved.rival_action(roll)) {
            (printed, done) if printed == done => format!("The rival {}.", words(done, "s")),
            (printed, done) => {
                let is_open = moved.rival_price(roll).is_some();
                let cannot = if is_open { "cannot afford to" } else { "can no longer" };
                format!("The rival {cannot} {}, and {}.", words(printed, ""), words(done, "s"))
            }
        }
    }
}
