//! The learned numbers, and their file.

use std::sync::LazyLock;

use super::chances::Spread;
use super::features::{SEAT_INPUTS, TABLE_ROWS};
use super::network::{ITEM_INPUTS, Network};
use super::places::HORSE_INPUTS;

const MAGIC: &[u8; 8] = b"FLIPSHOT";
const VERSION: u32 = 2;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("it is not a file of Long Shot weights")]
    Foreign,
    #[error("this release reads weights of version {VERSION}, not {0}")]
    Version(u32),
    #[error("the weights are cut short or damaged")]
    Damaged,
}

/// What a set of weights is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumString, strum::FromRepr)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
pub enum Role {
    /// It chooses actions, and takes every seat to play as it does.
    Player,
    /// It is told how well each seat plays, and also says how the horses will end.
    Forecaster,
}

#[derive(Clone)]
pub struct Weights {
    pub money: Network,
    /// Only a forecaster has it.
    pub places: Option<Network>,
    pub spread: Spread,
    /// How many generations of games made them. Training goes on from there.
    pub generations: u32,
    /// The processor time that those took.
    pub milliseconds: u32,
}

impl Weights {
    pub fn blank(role: Role) -> Self {
        let (item_inputs, places) = match role {
            Role::Player => (TABLE_ROWS, None),
            Role::Forecaster => (ITEM_INPUTS, Some(Network::blank(ITEM_INPUTS, HORSE_INPUTS))),
        };
        let money = Network::blank(item_inputs, SEAT_INPUTS);
        Self { money, places, spread: Spread::default(), generations: 0, milliseconds: 0 }
    }

    pub fn player() -> &'static Self {
        static WEIGHTS: LazyLock<Weights> =
            LazyLock::new(|| Weights::built_in(include_bytes!("player.bin")));
        &WEIGHTS
    }

    pub fn forecaster() -> &'static Self {
        static WEIGHTS: LazyLock<Weights> =
            LazyLock::new(|| Weights::built_in(include_bytes!("forecaster.bin")));
        &WEIGHTS
    }

    fn built_in(bytes: &[u8]) -> Self {
        Self::from_bytes(bytes).expect("the built-in weights are valid")
    }

    pub fn role(&self) -> Role {
        if self.places.is_some() { Role::Forecaster } else { Role::Player }
    }

    pub fn networks(&self) -> impl Iterator<Item = &Network> {
        [&self.money].into_iter().chain(&self.places)
    }

    pub fn networks_mut(&mut self) -> impl Iterator<Item = &mut Network> {
        [&mut self.money].into_iter().chain(&mut self.places)
    }

    pub fn parts(&self) -> [&[f32]; 3] {
        let places = self.places.as_ref().map(Network::weights).unwrap_or_default();
        [self.money.weights(), places, self.spread.0.as_flattened()]
    }

    pub fn parts_mut(&mut self) -> [&mut [f32]; 3] {
        let places = self.places.as_mut().map(Network::weights_mut).unwrap_or_default();
        [self.money.weights_mut(), places, self.spread.0.as_flattened_mut()]
    }

    /// The magic word, then little-endian words: the version, the role, the two counts, the weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.parts().into_iter().flatten().map(|weight| weight.to_bits());
        let head = [VERSION, self.role() as u32, self.generations, self.milliseconds];
        let words = head.into_iter().chain(weights);
        MAGIC.iter().copied().chain(words.flat_map(u32::to_le_bytes)).collect()
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let (words, rest) = bytes.strip_prefix(MAGIC).ok_or(WeightsError::Foreign)?.as_chunks();
        let mut words = words.iter().copied().map(u32::from_le_bytes);
        let mut next = || words.next().ok_or(WeightsError::Damaged);
        let version = next()?;
        if version != VERSION {
            return Err(WeightsError::Version(version));
        }
        let blank = Self::blank(Role::from_repr(next()?).ok_or(WeightsError::Damaged)?);
        let mut weights = Self { generations: next()?, milliseconds: next()?, ..blank };
        for weight in weights.parts_mut().into_iter().flatten() {
            *weight = f32::from_bits(next()?);
        }
        let is_sound = weights.parts().into_iter().flatten().all(|weight| weight.is_finite());
        (is_sound && next().is_err() && rest.is_empty())
            .then_some(weights)
            .ok_or(WeightsError::Damaged)
    }
}
