//! One bit of each of many races, and arithmetic on numbers that are sliced into such bits.
//!
//! All that touches a plane must be inlined, or it would be compiled without the instruction set.

use std::ops::{BitAnd, BitOr, BitXor};

const RACES_A_WORD: u64 = u64::BITS as u64;

/// A vector register, as bits and as 64-bit words.
pub trait Register: Copy {
    type Words: Default + AsRef<[u64]> + AsMut<[u64]>;

    fn splat(word: u64) -> Self;
    fn from_words(words: Self::Words) -> Self;
    fn words(self) -> Self::Words;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn shift_left(self, bits: u32) -> Self;
    fn shift_right(self, bits: u32) -> Self;
}

/// For any processor. The compiler keeps it in one register of SSE2 or NEON.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub struct Portable([u64; 2]);

impl Portable {
    #[inline(always)]
    fn with(self, Self([c, d]): Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self([combine(self.0[0], c), combine(self.0[1], d)])
    }
}

impl Register for Portable {
    type Words = [u64; 2];

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self([word; 2])
    }

    #[inline(always)]
    fn from_words(words: [u64; 2]) -> Self {
        Self(words)
    }

    #[inline(always)]
    fn words(self) -> [u64; 2] {
        self.0
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self.with(other, u64::bitand)
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self.with(other, u64::bitor)
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self.with(other, u64::bitxor)
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        self.with(other, u64::wrapping_add)
    }

    #[inline(always)]
    fn shift_left(self, bits: u32) -> Self {
        self.with(self, |word, _| word << bits)
    }

    #[inline(always)]
    fn shift_right(self, bits: u32) -> Self {
        self.with(self, |word, _| word >> bits)
    }
}

/// A set of races.
#[derive(Clone, Copy)]
pub struct Plane<R>(pub R);

impl<R: Register> Plane<R> {
    pub const RACES: u64 = 8 * size_of::<R>() as u64;

    #[inline(always)]
    pub fn all_if(holds: bool) -> Self {
        Self(R::splat(u64::from(holds).wrapping_neg()))
    }

    #[inline(always)]
    pub fn none() -> Self {
        Self::all_if(false)
    }

    /// The first `races` races.
    #[inline(always)]
    pub fn first(races: u64) -> Self {
        let mut words = R::Words::default();
        for (word, before) in words.as_mut().iter_mut().zip(0..) {
            let count = races.saturating_sub(before * RACES_A_WORD).min(RACES_A_WORD);
            *word = !u64::MAX.unbounded_shl(count as u32);
        }
        Self(R::from_words(words))
    }

    #[inline(always)]
    pub fn is_all(self) -> bool {
        self.0.words().as_ref().iter().fold(u64::MAX, |all, word| all & word) == u64::MAX
    }

    #[inline(always)]
    pub fn count(self) -> u64 {
        let mut count = 0;
        for word in self.0.words().as_ref() {
            count += u64::from(word.count_ones());
        }
        count
    }
}

macro_rules! operators {
    ($($operator:ident $method:ident $inner:ident),*) => {$(
        impl<R: Register> $operator for Plane<R> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$inner(other.0))
            }
        }
    )*};
}
operators!(BitAnd bitand and, BitOr bitor or, BitXor bitxor xor);

impl<R: Register> std::ops::Not for Plane<R> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::all_if(true)
    }
}

/// A number for each race, lowest bit first.
#[derive(Clone, Copy)]
pub struct Number<R, const BITS: usize>(pub [Plane<R>; BITS]);

impl<R: Register, const BITS: usize> Number<R, BITS> {
    /// The low bits of `value`, in every race.
    #[inline(always)]
    pub fn all(value: u8) -> Self {
        let mut planes = [Plane::none(); BITS];
        for (bit, plane) in planes.iter_mut().enumerate() {
            *plane = Plane::all_if(value >> bit & 1 != 0);
        }
        Self(planes)
    }

    /// Adds `other`, which has no more bits, and one where `carry` is set. It gives the overflow.
    #[inline(always)]
    pub fn add(&mut self, other: &[Plane<R>], mut carry: Plane<R>) -> Plane<R> {
        for (bit, own) in self.0.iter_mut().enumerate() {
            let other = if bit < other.len() { other[bit] } else { Plane::none() };
            let odd = *own ^ other;
            (*own, carry) = (odd ^ carry, *own & other | odd & carry);
        }
        carry
    }

    /// Where it is at least `least`, which must fit its bits.
    #[inline(always)]
    pub fn at_least(&self, least: u8) -> Plane<R> {
        let mut holds = Plane::all_if(true);
        for (bit, &own) in self.0.iter().enumerate() {
            holds = if least >> bit & 1 == 0 { own | holds } else { own & holds };
        }
        holds
    }
}
