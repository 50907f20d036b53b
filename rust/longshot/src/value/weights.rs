//! The learned numbers, and their file.

use std::sync::LazyLock;

use super::chances::Spread;
use super::features::SEAT_INPUTS;
use super::network::Network;
use super::places::HORSE_INPUTS;

const MAGIC: &[u8; 8] = b"FLIPSHOT";
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    #[error("it is not a file of Long Shot weights")]
    Foreign,
    #[error("this release reads weights of version {VERSION}, not {0}")]
    Version(u32),
    #[error("the weights are cut short or damaged")]
    Damaged,
}

#[derive(Clone)]
pub struct Weights {
    pub money: Network,
    pub places: Network,
    pub spread: Spread,
    /// How many generations of self-play made them. Training goes on from there.
    pub generations: u32,
    /// The processor time that those took.
    pub milliseconds: u32,
}

impl Weights {
    pub fn blank() -> Self {
        let (money, places) = (Network::blank(SEAT_INPUTS), Network::blank(HORSE_INPUTS));
        Self { money, places, spread: Spread::default(), generations: 0, milliseconds: 0 }
    }

    pub fn built_in() -> &'static Self {
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            Weights::from_bytes(include_bytes!("weights.bin"))
                .expect("the built-in weights are valid")
        });
        &WEIGHTS
    }

    pub fn parts(&self) -> [&[f32]; 3] {
        [self.money.weights(), self.places.weights(), self.spread.0.as_flattened()]
    }

    pub fn parts_mut(&mut self) -> [&mut [f32]; 3] {
        [self.money.weights_mut(), self.places.weights_mut(), self.spread.0.as_flattened_mut()]
    }

    /// The magic word, then little-endian words: the version, the two counts, and the weights.
    pub fn to_bytes(&self) -> Vec<u8> {
        let weights = self.parts().into_iter().flatten().map(|weight| weight.to_bits());
        let words = [VERSION, self.generations, self.milliseconds].into_iter().chain(weights);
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
        let mut weights = Self { generations: next()?, milliseconds: next()?, ..Self::blank() };
        for weight in weights.parts_mut().into_iter().flatten() {
            *weight = f32::from_bits(next()?);
        }
        let is_sound = weights.parts().into_iter().flatten().all(|weight| weight.is_finite());
        (is_sound && next().is_err() && rest.is_empty())
            .then_some(weights)
            .ok_or(WeightsError::Damaged)
    }
}
