//! Counts how races ended, and turns the counts into chances and dollars.

use std::ops::AddAssign;

use crate::edition::Money;
use crate::horse::{HORSES, Horse, PLACES};
use crate::race::Race;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub races: u64,
    /// How often each horse took each place.
    pub places: [[u64; PLACES]; HORSES],
    /// How often each horse ended unplaced, but past the No Bet line.
    pub refunds: [u64; HORSES],
}

/// A mean, and its standard error.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub error: f64,
}

impl Estimate {
    /// From the sum of `count` samples, and the sum of their squares.
    pub fn from_sums(count: u64, sum: f64, squares: f64) -> Self {
        let count = count as f64;
        let mean = sum / count;
        Self { mean, error: ((squares / count - mean * mean).max(0.0) / count).sqrt() }
    }
}

impl Tally {
    /// Counts one race, as it stands.
    pub(crate) fn record(&mut self, race: &Race) {
        self.races += 1;
        for (place, &horse) in race.podium().iter().enumerate() {
            self.places[horse][place] += 1;
        }
        let past_line = race.past_line().as_bytes().to_le_bytes();
        for (count, is_past) in self.refunds.iter_mut().zip(past_line) {
            *count += u64::from(is_past);
        }
    }

    /// The chance that `horse` takes `place`, which counts from 0.
    pub fn chance(&self, horse: Horse, place: usize) -> Estimate {
        self.payout(horse, std::array::from_fn(|paid| (paid == place).into()), 0)
    }

    /// What a bet of $1 returns.
    pub fn bet_value(&self, horse: Horse, money: &Money) -> Estimate {
        self.payout(horse, money.odds[horse], money.refund)
    }

    /// The purse that the horse's owner wins.
    pub fn owner_value(&self, horse: Horse, money: &Money) -> Estimate {
        self.payout(horse, money.purses, 0)
    }

    fn payout(&self, horse: Horse, for_places: [i32; PLACES], for_refund: i32) -> Estimate {
        let outcomes = self.places[horse].into_iter().zip(for_places);
        let (mut sum, mut squares) = (0.0, 0.0);
        for (count, dollars) in outcomes.chain([(self.refunds[horse], for_refund)]) {
            sum += count as f64 * f64::from(dollars);
            squares += count as f64 * f64::from(dollars * dollars);
        }
        Estimate::from_sums(self.races, sum, squares)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.races += other.races;
        let counts = self.places.as_flattened_mut().iter_mut().chain(&mut self.refunds);
        let others = other.places.as_flattened().iter().chain(&other.refunds);
        counts.zip(others).for_each(|(count, other)| *count += other);
    }
}
