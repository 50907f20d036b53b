//! What a card can do, as data: a trigger, an effect and their amounts.

use serde::{Deserialize, Serialize};

use crate::fields::{FieldError, require, within};
use crate::horse::{HORSES, Horse};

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

    /// The ability in a sentence, for the card of horse `own`.
    pub fn text(&self, own: Horse) -> String {
        let effect = self.effect_text(own);
        match self.trigger {
            Trigger::Always => format!("Your {effect}."),
            trigger if trigger.is_bonus() => format!("Your {} {effect}.", self.trigger_text(own)),
            _ => format!("{}, {effect}.", self.trigger_text(own)),
        }
    }

    fn trigger_text(&self, own: Horse) -> String {
        let number = self.number;
        let size = if number == 0 { String::new() } else { format!(" exactly ${number}") };
        match self.trigger {
            Trigger::Always => String::new(),
            Trigger::Roll => format!("When the horse die shows {number}"),
            Trigger::Row => "When you complete a row".into(),
            Trigger::Column => "When you complete a column".into(),
            Trigger::Acquire => "When you get this horse".into(),
            Trigger::AcquireFree => "If the free horse bonus gets you this horse".into(),
            Trigger::Bet => format!("When you bet{size} on a horse"),
            Trigger::HelmetedBet => format!("When you bet{size} on a horse whose helmet you hold"),
            Trigger::Jersey => "When you mark a horse's jersey".into(),
            Trigger::Pair => "When you complete a horse's helmet and jersey pair".into(),
            Trigger::CashBonus => "cash bonus pays".into(),
            Trigger::BetBonus => "free bet bonus is".into(),
            Trigger::ForwardBonus => "forward bonuses may move each horse".into(),
            Trigger::BackBonus => "backward bonuses may move each horse".into(),
            Trigger::ScoreHorses => format!("At scoring, if you own {number} or more horses"),
            Trigger::ScoreRows => "At scoring, for each complete row".into(),
            Trigger::ScoreUnplaced => format!("At scoring, if horse {own} is unplaced"),
            Trigger::ScoreLostBets => "At scoring, for each unplaced horse that you bet on".into(),
            Trigger::ScoreNoPair => "At scoring, if you hold no helmet and jersey pair".into(),
            Trigger::ScoreBarMarks => "At scoring, for each mark on this card's bar".into(),
            Trigger::ScoreRefunds => "At scoring, for each $1 of bets refunded to you".into(),
            Trigger::ScoreOwnMarks => {
                "At scoring, for each horse of yours on this card's bar".into()
            }
            Trigger::ScoreHalves => {
                "At scoring, for each helmet or jersey that is in no pair".into()
            }
            Trigger::ScorePlaced => format!("At scoring, if horse {own} places"),
        }
    }

    fn effect_text(&self, own: Horse) -> String {
        let amount = self.amount;
        let it = if self.trigger.names_a_horse() { "it".into() } else { format!("horse {own}") };
        let way = format!("{} {}", if amount < 0 { "back" } else { "forward" }, amount.abs());
        match self.effect {
            Effect::Gain => format!("gain ${amount}"),
            Effect::Lose => format!("lose ${amount}"),
            Effect::RivalsLose => format!("each rival loses ${amount}"),
            Effect::TakeFromOwner => format!("take up to ${amount} from a rival who owns {it}"),
            Effect::Discount => format!("you may buy a horse at {amount}% off"),
            Effect::PlainJersey if amount == 1 => "you may take a jersey that adds no mark".into(),
            Effect::PlainJersey => format!("you may take {amount} jerseys that add no marks"),
            Effect::ClearWild if amount > 1 => format!("clear {amount} marked wilds"),
            Effect::ClearWild => "clear one marked wild".into(),
            Effect::Concession => "you may mark any concession".into(),
            Effect::SheetAction => "you may take any concession, helmet or jersey action".into(),
            Effect::FreeBet => format!("get a free ${amount} bet on {it}"),
            Effect::MarkBar => format!("you may add one more mark to the bar for {it}"),
            Effect::MoveIt => format!("you may move {it} {way}"),
            Effect::MoveItsSpace => format!("you may move {it} and all on its space {way}"),
            Effect::MoveItAndAnother => format!("you may move {it} and one other horse {way}"),
            Effect::MoveAny => format!("you may move any horse {way}"),
            Effect::MoveTrailing => format!("you may move a horse that is not leading {way}"),
            Effect::Boost => match self.trigger {
                Trigger::CashBonus | Trigger::BetBonus => format!("${amount} more"),
                _ => format!("{amount} further"),
            },
            Effect::NearbyConcession => format!("concession may be up to {amount} off the roll"),
            Effect::FreeFirstBet => "bet action is free on a horse that you have no bet on".into(),
        }
    }
}
