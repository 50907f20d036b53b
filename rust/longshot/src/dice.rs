//! The two dice, and the seeds that drive them.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use crate::horse::Horse;

/// What the horse die and the movement die show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roll {
    pub horse: Horse,
    pub steps: u8,
}

/// The movement die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die {
    faces: [u8; Self::MAX_FACES],
    count: u8,
}

impl Die {
    pub const MAX_FACES: usize = 32;

    /// The edition has checked that there are 1 to 32 faces, none of them zero.
    pub(crate) fn new(faces: &[i32]) -> Self {
        let face = |index| faces.get(index).map_or(0, |&face: &i32| face as u8);
        Self { faces: std::array::from_fn(face), count: faces.len() as u8 }
    }

    pub fn faces(&self) -> &[u8] {
        &self.faces[..self.count.into()]
    }

    /// Both dice from 64 random bits. Saved games rely on this mapping.
    pub fn roll(&self, bits: u64) -> Roll {
        Roll {
            horse: Horse::from_bits(bits as u8),
            steps: self.faces()[below(self.count.into(), bits)],
        }
    }
}

/// A number below `count`, from the high half of 64 random bits.
pub(crate) fn below(count: usize, bits: u64) -> usize {
    (((bits >> 32) * count as u64) >> 32) as usize
}

/// The `index`th of many independent seeds that `seed` stands for. Saved games rely on it.
pub fn derive_seed(seed: u64, index: u64) -> u64 {
    let mix = |value| SplitMix64::seed_from_u64(value).next_u64();
    mix(mix(seed).wrapping_add(index))
}
