//! Rolls both dice in many races at once.
//!
//! Each 64 races have a generator of their own, seeded in turn. So a race meets the same dice
//! however many others run beside it, and for however long.

use std::array::from_fn;

use rand::Rng;
use rand_xoshiro::SplitMix64;

use super::plane::{Number, Plane, Register};
use crate::dice::Die;
use crate::horse::HORSES;

/// Enough for the highest face that an edition may have.
pub const MOST_STEP_BITS: usize = 5;

/// xoshiro256+ in each word.
pub struct Generator<R: Register>([R; 4]);

impl<R: Register> Generator<R> {
    #[inline(always)]
    pub fn new(seeds: &mut SplitMix64) -> Self {
        let mut state: [R::Words; 4] = Default::default();
        for word in 0..state[0].as_ref().len() {
            state.iter_mut().for_each(|words| words.as_mut()[word] = seeds.next_u64());
        }
        let [a, b, c, d] = state;
        Self([R::from_words(a), R::from_words(b), R::from_words(c), R::from_words(d)])
    }

    #[inline(always)]
    fn next(&mut self) -> Plane<R> {
        let [a, b, c, d] = self.0;
        let (ac, bd) = (a.xor(c), b.xor(d));
        let turned = bd.shift_left(45).or(bd.shift_right(19));
        self.0 = [a.xor(bd), b.xor(ac), ac.xor(b.shift_left(17)), turned];
        Plane(a.add(d))
    }
}

/// The slots of the movement die from which on it shows a higher face.
#[derive(Clone, Copy)]
struct Stair {
    first: u8,
    /// All ones for each bit in which the face differs from the one below.
    changes: [u64; MOST_STEP_BITS],
}

/// The movement die as stairs over its slots, lowest face first. The slots below the first stair
/// are no roll at all, which keeps the faces equally likely.
pub struct Stairs(Vec<Stair>);

impl Stairs {
    pub fn new(die: &Die) -> Self {
        let (faces, mut stairs) = (die.faces(), Vec::new());
        let (mut slot, mut below) = (Die::MAX_FACES % faces.len(), 0);
        while let Some(&face) = faces.iter().filter(|&&face| face > below).min() {
            let changes = from_fn(|bit| u64::from((face ^ below) >> bit & 1).wrapping_neg());
            stairs.push(Stair { first: slot as u8, changes });
            let copies = faces.iter().filter(|&&each| each == face).count();
            (slot, below) = (slot + copies * (Die::MAX_FACES / faces.len()), face);
        }
        Self(stairs)
    }

    /// For each horse, the races in which it is rolled, and the steps. Only the `live` races roll.
    #[inline(always)]
    pub fn roll<R: Register, const BITS: usize>(
        &self,
        random: &mut Generator<R>,
        live: Plane<R>,
    ) -> ([Plane<R>; HORSES], Number<R, BITS>) {
        let (all, none) = (Plane::all_if(true), Plane::none());
        // A slot's two low and three high bits are each compared with every number at once.
        let [a, b, c, d, e] =
            [random.next(), random.next(), random.next(), random.next(), random.next()];
        let [x, y, z] = [random.next(), random.next(), random.next()];
        let low = [all, a | b, b, a & b];
        let high = [all, c | d | e, d | e, c & d | e, e, (c | d) & e, d & e, c & d & e, none];
        let (mut steps, mut shown) = ([none; BITS], none);
        for stair in &self.0 {
            let first = usize::from(stair.first) % Die::MAX_FACES;
            let reached = high[first / 4 + 1] | high[first / 4] & low[first % 4];
            for (plane, change) in steps.iter_mut().zip(stair.changes) {
                *plane = *plane ^ reached & Plane(R::splat(change));
            }
            shown = shown | reached;
        }
        let [first, second] = [live & shown & !x, live & shown & x];
        let [a, b, c, d] = [first & !y, first & y, second & !y, second & y];
        ([a & !z, a & z, b & !z, b & z, c & !z, c & z, d & !z, d & z], Number(steps))
    }
}
