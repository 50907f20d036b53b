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
    /// The faces, repeated as often as they fit whole, then zeros.
    slots: [u8; Self::MAX_FACES],
    faces: u8,
}

impl Die {
    pub const MAX_FACES: usize = 32;

    /// The edition has checked that there are 1 to 32 faces, none of them zero.
    pub(crate) fn new(faces: &[i32]) -> Self {
        let mut slots = [0; Self::MAX_FACES];
        for copy in slots.chunks_exact_mut(faces.len()) {
            copy.iter_mut().zip(faces).for_each(|(slot, &face)| *slot = face as u8);
        }
        Self { slots, faces: faces.len() as u8 }
    }

    pub fn faces(&self) -> &[u8] {
        &self.slots[..self.faces.into()]
    }

    /// What five random bits show. A zero is no roll at all, which keeps the faces equally likely.
    pub(crate) fn slots(&self) -> &[u8; Self::MAX_FACES] {
        &self.slots
    }

    /// Both dice from 64 random bits. Saved games rely on this mapping.
    pub fn roll(&self, bits: u64) -> Roll {
        Roll {
            horse: Horse::from_bits(bits as u8),
            steps: self.faces()[below(self.faces.into(), bits)],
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
