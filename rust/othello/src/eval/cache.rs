//! One thread's latest evaluations. Sorting, ProbCut and repeated searches ask for many of them again.

use super::{MAX_ESTIMATE, Score};
use crate::position::Position;

/// More entries would push the network's rows out of the CPU's cache, and save no time.
const BITS: u32 = 12;
/// An entry is a position's check, with its score in place of these bits.
const SCORE_BITS: u64 = 0xffff;

/// For one set of weights. A false match has a chance of 2⁻⁴⁸, and can only give a wrong estimate.
pub struct Cache(Box<[u64; 1 << BITS]>);

impl Default for Cache {
    fn default() -> Self {
        Self(vec![0; 1 << BITS].try_into().expect("it was just given this length"))
    }
}

impl Cache {
    #[inline(always)]
    pub fn score_or(&mut self, position: Position, evaluate: impl FnOnce() -> Score) -> Score {
        let (spread, check) = position.hashes();
        let entry = &mut self.0[(spread >> (64 - BITS)) as usize];
        if (*entry ^ check) <= SCORE_BITS {
            return Score::from(*entry as i16);
        }
        let score = evaluate();
        // A wipe-out counts as a proof, which no false match may give.
        if score.abs() <= MAX_ESTIMATE {
            *entry = check & !SCORE_BITS | u64::from(score as u16);
        }
        score
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::MAX_SCORE;

    #[test]
    fn a_score_is_given_again_for_its_own_position_alone() {
        let (mut cache, position) = (Cache::default(), Position::START);
        assert_eq!(cache.score_or(position, || -70), -70);
        assert_eq!(cache.score_or(position, || 0), -70);
        // There are more of these than entries, so some meet in one.
        for own in 1..3 << BITS {
            let score = own as Score % 1000;
            assert_eq!(cache.score_or(Position { own, other: 1 << 63 }, || score), score);
        }
    }

    #[test]
    fn a_wipe_out_is_not_kept() {
        let mut cache = Cache::default();
        assert_eq!(cache.score_or(Position::START, || MAX_SCORE), MAX_SCORE);
        assert_eq!(cache.score_or(Position::START, || 2), 2);
    }
}
