//! The solo sheet: the automated rival of the one-player game.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::exactly;
use crate::fields::{FieldError, require, within};
use crate::horse::{HORSES, Horse};
use crate::reading::shorten;

pub(crate) const MAX_SOLO_ROWS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoloSheet {
    pub name: String,
    pub cash: i32,
    #[serde(default)]
    pub extra_cash: ExtraCash,
    pub bets: BTreeMap<Horse, i32>,
    /// The dollars that the rival gains when it cannot pay for its action, or that is closed.
    pub otherwise: i32,
    /// By the movement die. A face without a row uses the nearest row below, or else the first.
    pub actions: BTreeMap<Face, SoloRow>,
}

/// How strong the rival is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub fn is_normal(&self) -> bool {
        *self == Self::Normal
    }
}

/// What a difficulty adds to the rival's starting cash.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExtraCash {
    pub easy: i32,
    pub hard: i32,
}

/// Saved games rely on these, if their edition states none.
impl Default for ExtraCash {
    fn default() -> Self {
        Self { easy: -20, hard: 30 }
    }
}

/// A face of the movement die, as the key of a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String", into = "u8")]
pub struct Face(pub u8);

/// An action for each number of the horse die.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct SoloRow(#[serde(deserialize_with = "exactly")] pub [RivalAction; HORSES]);

/// What the rival does with the rolled horse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum RivalAction {
    #[default]
    Buy,
    Bet(u8),
    Forward(u8),
    Gain(u8),
}

impl SoloSheet {
    pub fn starting_cash(&self, difficulty: Difficulty) -> i32 {
        let extra = match difficulty {
            Difficulty::Easy => self.extra_cash.easy,
            Difficulty::Normal => 0,
            Difficulty::Hard => self.extra_cash.hard,
        };
        (self.cash + extra).max(0)
    }

    pub(super) fn check(&self) -> Result<(), FieldError> {
        within("cash", self.cash, 0..=1000)?;
        within("extra_cash.easy", self.extra_cash.easy, -1000..=1000)?;
        within("extra_cash.hard", self.extra_cash.hard, -1000..=1000)?;
        within("otherwise", self.otherwise, 0..=100)?;
        for (horse, &bet) in &self.bets {
            within(format!("bets.{horse}"), bet, 0..=100)?;
        }
        let problem = format_args!("must have 1 to {MAX_SOLO_ROWS} rows");
        require((1..=MAX_SOLO_ROWS).contains(&self.actions.len()), "actions", problem)
    }
}

impl TryFrom<String> for Face {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let face = text.trim().parse().ok().filter(|face| (1..=20).contains(face));
        face.map(Self).ok_or_else(|| {
            format!("a row is named by a face of the movement die, not {:?}", shorten(&text))
        })
    }
}

impl From<Face> for u8 {
    fn from(face: Face) -> Self {
        face.0
    }
}

impl TryFrom<String> for RivalAction {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let plain = text.to_lowercase().replace('$', " ");
        let amount = |word: &str| word.parse().ok().filter(|amount| (1..=100).contains(amount));
        match plain.split_whitespace().collect::<Vec<_>>()[..] {
            ["buy"] => Some(Self::Buy),
            ["bet", dollars] => amount(dollars).map(Self::Bet),
            ["forward", spaces] => amount(spaces).map(Self::Forward),
            ["gain", dollars] => amount(dollars).map(Self::Gain),
            _ => None,
        }
        .ok_or_else(|| {
            let text = shorten(&text);
            format!("must be buy, bet N, forward N or gain N, with N from 1 to 100; not {text:?}")
        })
    }
}

impl fmt::Display for RivalAction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Buy => f.write_str("buy"),
            Self::Bet(dollars) => write!(f, "bet {dollars}"),
            Self::Forward(spaces) => write!(f, "forward {spaces}"),
            Self::Gain(dollars) => write!(f, "gain {dollars}"),
        }
    }
}

impl From<RivalAction> for String {
    fn from(action: RivalAction) -> Self {
        action.to_string()
    }
}
