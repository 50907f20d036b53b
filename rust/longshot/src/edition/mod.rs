//! An edition: every component of the game, as a TOML file states it.

mod ability;
mod check;
mod market;
mod overlay;
mod solo;

use std::collections::BTreeMap;
use std::ops::Deref;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

pub use ability::{Ability, Effect, Trigger};
pub(crate) use check::check_cells;
pub use market::{Cards, Market};
pub(crate) use solo::MAX_SOLO_ROWS;
pub use solo::{Difficulty, RivalAction, SoloRow, SoloSheet};

use crate::dice::Die;
use crate::fields::{FieldError, require};
use crate::grid::{Cell, Cells};
use crate::horse::{HORSES, Horse, Horses, PLACES, per_horse};
use crate::reading::{Data, read_data, read_toml, to_data, unpasted};
use crate::track::Track;

const VERSION: i32 = 3;
const DEFAULT: &str = include_str!("default.toml");
pub(crate) const MAX_ABILITIES_A_CARD: usize = 2;

/// [`Components`] that have been checked, and the text that they came from. Cheap to clone.
///
/// ```
/// use flipstakes_longshot::Edition;
///
/// let text = Edition::default().to_toml().replacen("version = 3", "version = 9", 1);
/// assert_eq!(Edition::from_toml(&text).unwrap_err().field, "version");
/// ```
#[derive(Clone, Debug)]
pub struct Edition(Arc<(Components, String)>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Components {
    pub version: i32,
    pub name: String,
    /// The set that a game uses unless told otherwise.
    pub default_set: String,
    /// The parts that an owner has checked against the box. The rules ignore it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub confirmed: Vec<String>,
    pub track: TrackComponents,
    pub money: Money,
    pub sheet: SheetComponents,
    pub bonuses: BTreeMap<Bonus, BonusBoxes>,
    pub sets: BTreeMap<String, Vec<String>>,
    /// Saved games rely on the stand-in that an edition without one gets.
    #[serde(default = "stand_in")]
    pub solo: SoloSheet,
    pub starting_cards: Vec<StartingCard>,
    pub cards: Vec<Card>,
    /// For each horse, a card with no ability. It stands for a card that the edition lacks.
    #[serde(skip)]
    pub blanks: Vec<Card>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TrackComponents {
    pub finish: i32,
    pub no_bet: i32,
    pub movement_die: Vec<i32>,
    /// Each horse's steps from its start over the finish. All are `finish` if left out.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub distances: Option<Vec<i32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Money {
    pub start: i32,
    pub max_bet: i32,
    /// What $1 returns on an unplaced horse past the No Bet line.
    pub refund: i32,
    /// What a horse's helmet and jersey score together.
    pub pair: i32,
    #[serde(deserialize_with = "exactly")]
    pub purses: [i32; PLACES],
    #[serde(deserialize_with = "odds_rows")]
    pub odds: [[i32; PLACES]; HORSES],
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SheetComponents {
    pub wilds: i32,
    pub grid: Vec<Vec<Horse>>,
}

/// What a complete row or column can give.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumCount,
    strum::EnumString,
    strum::VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Bonus {
    Cash,
    BackTwo,
    BackOne,
    ForwardTwo,
    ForwardOne,
    Bet,
    Helmet,
    Jersey,
    Horse,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BonusBoxes {
    /// How many times a player may take it.
    pub boxes: i32,
    /// Dollars, or spaces for each horse.
    #[serde(default)]
    pub amount: i32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StartingCard {
    pub name: String,
    pub bets: BTreeMap<Horse, i32>,
    pub concessions: Cells,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Card {
    pub name: String,
    pub horse: Horse,
    pub cost: i32,
    pub marks: Horses,
    #[serde(default)]
    pub abilities: Vec<Ability>,
}

fn stand_in() -> SoloSheet {
    Edition::default().solo.clone()
}

impl Edition {
    /// Reads a whole edition, or one that holds only what differs from the default.
    pub fn from_toml(text: &str) -> Result<Self, FieldError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: Option<i32>,
        }
        let text = unpasted(text);
        // A later version may have fields that this one would call unknown.
        let version = read_toml::<Versioned>(&text)?.version.unwrap_or(VERSION);
        let problem = format_args!("this release reads versions 1 to {VERSION}, not {version}");
        require((1..=VERSION).contains(&version), "version", problem)?;
        let mut fields: toml::Table = read_toml(&text)?;
        if overlay::is_whole(&fields) {
            return Self::checked(read_toml(&text)?, text);
        }
        require(!fields.is_empty(), "", "it is empty")?;
        fields.remove("version");
        let mut whole = to_data(&*Self::default());
        whole.insert("name".into(), "Default, edited".into());
        overlay::overlay(&mut whole, fields)?;
        Self::new(read_data(Data::Table(whole))?)
    }

    /// Checks components that a program made.
    pub fn new(components: Components) -> Result<Self, FieldError> {
        let text = toml::to_string(&components).map_err(|error| FieldError::new("", error))?;
        Self::checked(components, text)
    }

    fn checked(mut components: Components, text: String) -> Result<Self, FieldError> {
        components.blanks.clear();
        components.check()?;
        let market = components.market(&Cards::default())?;
        let blank = |horse| Card {
            name: format!("Blank {horse}"),
            abilities: Vec::new(),
            ..components.card(market, horse).clone()
        };
        components.blanks = Horse::all().map(blank).collect();
        Ok(Self(Arc::new((components, text))))
    }

    /// The whole edition, so that a saved game does not depend on a later default.
    pub fn to_toml(&self) -> &str {
        &self.0.1
    }

    pub fn race_track(&self) -> Track {
        let TrackComponents { finish, no_bet, movement_die, distances } = &self.track;
        let start = |horse: Horse| distances.as_ref().map_or(0, |all| finish - all[horse.index()]);
        let starts = per_horse(|horse| start(horse) as u8);
        Track { finish: *finish as u8, no_bet: *no_bet as u8, starts, die: Die::new(movement_die) }
    }
}

impl Default for Edition {
    fn default() -> Self {
        static EDITION: LazyLock<Edition> = LazyLock::new(|| {
            let checked = |components| Edition::checked(components, DEFAULT.to_owned());
            read_toml(DEFAULT).and_then(checked).expect("the default edition is valid")
        });
        EDITION.clone()
    }
}

impl Deref for Edition {
    type Target = Components;

    fn deref(&self) -> &Components {
        &self.0.0
    }
}

impl Components {
    /// Each cell of the grid, with the number that it shows.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Horse)> {
        self.sheet.grid.iter().enumerate().flat_map(|(row, numbers)| {
            let cell = move |(column, &number)| Some((Cell::new(row, column)?, number));
            numbers.iter().enumerate().filter_map(cell)
        })
    }

    pub fn grid(&self) -> Cells {
        self.cells().map(|(cell, _)| cell).collect()
    }

    pub fn bonus(&self, bonus: Bonus) -> BonusBoxes {
        self.bonuses.get(&bonus).copied().unwrap_or_default()
    }
}

/// An array of just this length. Left to itself, TOML drops what is too many without a word.
fn exactly<'de, D, T, const N: usize>(deserializer: D) -> Result<[T; N], D::Error>
where
    D: serde::Deserializer<'de>,
    T: Deserialize<'de>,
{
    Vec::deserialize(deserializer)?.try_into().map_err(|found: Vec<T>| {
        serde::de::Error::custom(format!("must list {N} values, not {}", found.len()))
    })
}

fn odds_rows<'de, D>(deserializer: D) -> Result<[[i32; PLACES]; HORSES], D::Error>
where
    D: serde::Deserializer<'de>,
{
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Row(#[serde(deserialize_with = "exactly")] [i32; PLACES]);
    Ok(exactly::<D, Row, HORSES>(deserializer)?.map(|row| row.0))
}
