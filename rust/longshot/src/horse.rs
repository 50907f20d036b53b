//! The eight horses, and sets of them.

use std::fmt;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::bit_set::{set_bits, set_operations};

pub const HORSES: usize = 8;
/// How many horses finish before the race is over.
pub const PLACES: usize = 3;

/// One horse. It prints as its number on the table, 1 to 8, and indexes arrays of eight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Horse(u8);

impl Horse {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..HORSES as u8).map(Self)
    }

    pub fn from_number(number: i64) -> Option<Self> {
        (1..=HORSES as i64).contains(&number).then(|| Self(number as u8 - 1))
    }

    /// The horse that the low three bits pick.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits % HORSES as u8)
    }

    pub const fn number(self) -> u8 {
        self.0 + 1
    }

    pub const fn index(self) -> usize {
        self.0 as usize % HORSES // the remainder spares a bounds check
    }

    pub const fn alone(self) -> Horses {
        Horses(1 << self.index())
    }
}

impl<T> Index<Horse> for [T; HORSES] {
    type Output = T;

    fn index(&self, horse: Horse) -> &T {
        &self[horse.index()]
    }
}

impl<T> IndexMut<Horse> for [T; HORSES] {
    fn index_mut(&mut self, horse: Horse) -> &mut T {
        &mut self[horse.index()]
    }
}

/// One value for each horse.
#[inline(always)]
pub(crate) fn per_horse<T>(mut value: impl FnMut(Horse) -> T) -> [T; HORSES] {
    std::array::from_fn(|index| value(Horse(index as u8)))
}

impl fmt::Display for Horse {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

impl Serialize for Horse {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u8(self.number())
    }
}

impl<'de> Deserialize<'de> for Horse {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(HorseVisitor)
    }
}

struct HorseVisitor;

impl de::Visitor<'_> for HorseVisitor {
    type Value = Horse;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a horse from 1 to {HORSES}")
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Horse, E> {
        Horse::from_number(number)
            .ok_or_else(|| E::custom(format!("horses are 1 to {HORSES}, not {number}")))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Horse, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    // The keys of TOML and JSON tables are text.
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Horse, E> {
        match text.trim().parse() {
            Ok(number) => self.visit_i64(number),
            Err(_) => Err(E::invalid_type(de::Unexpected::Str(text), &self)),
        }
    }
}

/// A set of horses. It iterates from the lowest number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Horse>", into = "Vec<Horse>")]
pub struct Horses(u8);

impl Horses {
    /// A bit for each horse, the first one's lowest.
    pub(crate) const fn bits(self) -> u8 {
        self.0
    }

    pub(crate) const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u8::MAX);

    pub fn that(mut test: impl FnMut(Horse) -> bool) -> Self {
        Self(Horse::all().fold(0, |bits, horse| bits | u8::from(test(horse)) << horse.index()))
    }

    pub const fn contains(self, horse: Horse) -> bool {
        self.0 & horse.alone().0 != 0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn insert(&mut self, horse: Horse) {
        *self = *self | horse.alone();
    }

    pub fn without(self, horse: Horse) -> Self {
        self & !horse.alone()
    }

    pub fn iter(self) -> impl Iterator<Item = Horse> + Clone {
        set_bits(self.0.into()).map(Horse)
    }

    /// A word whose byte `i` is 1 if the set holds the horse with index `i`.
    pub(crate) const fn as_bytes(self) -> u64 {
        const ONES: u64 = u64::from_le_bytes([1; HORSES]);
        let own_bit = (self.0 as u64 * ONES) & 0x8040_2010_0804_0201;
        ((own_bit + 0x7f * ONES) >> 7) & ONES
    }
}

set_operations!(Horses of Horse);

/// `horse 3`, `horses 3 and 5`, `horses 1, 3 and 5`.
impl fmt::Display for Horses {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["no horse", "horse ", "horses "][self.len().min(2)])?;
        for (index, horse) in self.iter().enumerate() {
            let following = self.len() - index - 1;
            write!(f, "{horse}{}", ["", " and ", ", "][following.min(2)])?;
        }
        Ok(())
    }
}
