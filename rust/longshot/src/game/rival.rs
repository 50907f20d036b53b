//! The automated rival of the one-player game. It acts once the horses have moved.

use serde::Serialize;
use strum::VariantNames;

use super::State;
use super::state::MAX_DOLLARS;
use crate::dice::Roll;
use crate::edition::RivalAction;
use crate::horse::Horse;

/// The index of the rival's sheet, which follows the player's.
pub(super) const RIVAL: usize = 1;

/// An action of the solo sheet, with the horse and the price of its moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, VariantNames)]
#[serde(tag = "rival")]
pub enum RivalMove {
    Buy { horse: Horse, dollars: i32 },
    Bet { dollars: u8, horse: Horse },
    Forward { horse: Horse, spaces: u8 },
    Gain { dollars: u8 },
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
    pub(super) fn rival_price(&self, roll: Roll) -> Option<i32> {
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

    pub(super) fn rival_move(&self, action: RivalAction, horse: Horse) -> RivalMove {
        match action {
            RivalAction::Buy => RivalMove::Buy { horse, dollars: self.rules.costs[horse] },
            RivalAction::Bet(dollars) => RivalMove::Bet { dollars, horse },
            RivalAction::Forward(spaces) => RivalMove::Forward { horse, spaces },
            RivalAction::Gain(dollars) => RivalMove::Gain { dollars },
        }
    }
}
