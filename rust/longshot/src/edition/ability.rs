//! What a card can do, as data: a trigger, an effect and their amounts.

use serde::{Deserialize, Serialize};

use crate::fields::{FieldError, require, within};
use crate::horse::HORSES;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub trigger: Trigger,
    /// What the trigger looks for: the horse die's number, a bet's size, a count of horses.
    #[serde(default)]
    pub number: i32,
    pub effect: Effect,
    /// Dollars, a count, a percentage, or spaces: forward if positive.
    #[serde(default)]
    pub amount: i32,
}

/// When an ability acts. "You" is the card's owner.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumCount,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Trigger {
    #[default]
    Always,
    Roll,
    Row,
    Column,
    Acquire,
    AcquireFree,
    Bet,
    HelmetedBet,
    Jersey,
    Pair,
    CashBonus,
    BetBonus,
    ForwardBonus,
    BackBonus,
    ScoreHorses,
    ScoreRows,
    ScoreUnplaced,
    ScoreLostBets,
    ScoreNoPair,
    ScoreBarMarks,
    ScoreRefunds,
    ScoreOwnMarks,
    ScoreHalves,
    ScorePlaced,
}

/// What an ability does. "It" is the horse that the trigger names, or else the card's own.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumCount,
    strum::VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Effect {
    #[default]
    Gain,
    Lose,
    RivalsLose,
    TakeFromOwner,
    ClearWild,
    Concession,
    SheetAction,
    FreeBet,
    MarkBar,
    MoveIt,
    MoveItsSpace,
    MoveItAndAnother,
    MoveAny,
    MoveTrailing,
    Boost,
    NearbyConcession,
    FreeFirstBet,
    Discount,
    PlainJersey,
}

impl Trigger {
    /// Whether it comes from something done to one horse.
    pub fn names_a_horse(self) -> bool {
        matches!(self, Self::Bet | Self::HelmetedBet | Self::Jersey | Self::Pair)
    }

    pub fn is_scoring(self) -> bool {
        self as u8 >= Self::ScoreHorses as u8
    }

    fn is_bonus(self) -> bool {
        matches!(self, Self::CashBonus | Self::BetBonus | Self::ForwardBonus | Self::BackBonus)
    }

    /// Whether a game has no limit on how often it happens.
    fn is_endless(self) -> bool {
        matches!(self, Self::Roll | Self::Bet | Self::HelmetedBet)
    }

    fn allows(self, effect: Effect) -> bool {
        match effect {
            Effect::NearbyConcession | Effect::FreeFirstBet => self == Self::Always,
            Effect::Boost => self.is_bonus(),
            _ if self == Self::Always || self.is_bonus() => false,
            Effect::Gain | Effect::Lose => true,
            _ if self.is_scoring() => false,
            // One horse at a time has abilities waiting on it, and a bet never sets off another.
            Effect::Concession | Effect::SheetAction | Effect::Discount | Effect::PlainJersey => {
                !self.names_a_horse()
            }
            Effect::FreeBet => !matches!(self, Self::Bet | Self::HelmetedBet),
            _ => true,
        }
    }
}

impl Effect {
    pub(crate) fn is_move(self) -> bool {
        (Self::MoveIt as u8..=Self::MoveTrailing as u8).contains(&(self as u8))
    }
}

impl Ability {
    /// Whether its owner may have a reason to bet less than a free bet allows.
    pub(crate) fn minds_the_stake(self) -> bool {
        match self.trigger {
            Trigger::Bet | Trigger::HelmetedBet => self.number != 0,
            Trigger::ScoreRefunds => self.effect == Effect::Lose,
            _ => false,
        }
    }

    pub(super) fn check(&self) -> Result<(), FieldError> {
        let Self { trigger, number, effect, amount } = *self;
        let problem = format_args!("\"{effect}\" does not go with the trigger \"{trigger}\"");
        require(trigger.allows(effect), "effect", problem)?;
        match trigger {
            Trigger::Roll | Trigger::ScoreHorses => within("number", number, 1..=HORSES as i32)?,
            Trigger::Bet | Trigger::HelmetedBet => within("number", number, 0..=20)?,
            _ => require(number == 0, "number", format!("\"{trigger}\" takes none")).map(|()| 0)?,
        };
        match effect {
            Effect::Gain
            | Effect::Lose
            | Effect::RivalsLose
            | Effect::TakeFromOwner
            | Effect::Discount => within("amount", amount, 1..=100).map(drop),
            Effect::FreeBet | Effect::Boost | Effect::NearbyConcession => {
                within("amount", amount, 1..=9).map(drop)
            }
            Effect::ClearWild => within("amount", amount, 0..=20).map(drop),
            Effect::PlainJersey => within("amount", amount, 1..=HORSES as i32).map(drop),
            _ if effect.is_move() => {
                within("amount", amount, -20..=20)?;
                require(amount != 0, "amount", "a move needs a number of spaces")?;
                let problem =
                    format_args!("moving back on every {trigger}, a race might never end");
                require(amount > 0 || !trigger.is_endless(), "amount", problem)
            }
            _ => require(amount == 0, "amount", format!("\"{effect}\" takes none")),
        }
    }
}
