//! Estimates of any scale and final scores, as one number that orders them all.

use crate::eval::DISC;

/// A won ending is this times its discs, which puts it above every estimate. A draw is 0.
const ENDING: f64 = f64::from_bits((1023 + 1010) << 52);
/// An infinite estimate is taken for this.
const MOST: f64 = ENDING / 2.0;

pub const BELOW_ALL: f64 = f64::NEG_INFINITY;

#[inline(always)]
pub fn of_estimate(score: f64) -> f64 {
    score.clamp(-MOST, MOST)
}

#[inline(always)]
pub fn of_ending(discs: i32) -> f64 {
    ENDING * f64::from(discs)
}

/// The final score, if the value is that of a won or lost ending.
pub fn discs(value: f64) -> Option<i32> {
    (value.abs() > MOST).then(|| (value / ENDING) as i32)
}

/// The score as users see it.
pub fn shown(value: f64) -> f64 {
    let estimate = if value.abs() == MOST { value * f64::INFINITY } else { value + 0.0 };
    discs(value).map_or(estimate, f64::from)
}

/// The least value that loses no more than `loss` to `best`. Estimates must be in discs.
pub fn within(best: f64, loss: i32) -> f64 {
    let loss = f64::from(loss) / f64::from(DISC);
    best - if discs(best).is_some() { loss * ENDING } else { loss }
}
