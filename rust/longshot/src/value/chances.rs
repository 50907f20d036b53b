//! Turns the money that each seat can expect into its chance to win.
//!
//! A lead counts by its size over its standard deviation. Part of that comes from the race, where
//! the two seats back different horses, so a leader learns to hedge and a trailer to take risks.

use super::features::{CONTEXT_INPUTS, Features};
use super::network::{Inputs, OUTPUTS};
use crate::game::MAX_SEATS;

/// The logistic curve that is nearest to the normal one.
const LOGISTIC: f32 = 1.7;
const MOST_LOG_ODDS: f32 = 20.0;
/// The variance that a seat's later turns add, in square dollars, before any learning.
const VARIANCE: f32 = 4.0;
const VARIANCE_A_ROUND: f32 = 10.0;
/// What the network may add to each logarithm, at a table far from any that it has met.
const MOST_SPREAD: f32 = 4.0;

type Pairs = [[f32; MAX_SEATS]; MAX_SEATS];

/// For each input of a seat's context, what it adds to two logarithms: of the variance from the
/// seat's later turns, and of its factor on the variance from the race.
#[derive(Clone, Default)]
pub struct Spread(pub [[f32; 2]; CONTEXT_INPUTS]);

/// The chances, with the steps towards them that the trainer needs.
pub struct Chances {
    pub wins: [f32; MAX_SEATS],
    seats: usize,
    own_variances: [f32; MAX_SEATS],
    race_variances: Pairs,
    log_odds: Pairs,
    /// The odds against each seat, from each rival.
    odds: Pairs,
}

impl Spread {
    /// The two logarithms for the seat with these inputs, and with these outputs of its network.
    #[inline(always)]
    pub fn of(&self, inputs: &Inputs, outputs: &[f32; OUTPUTS]) -> [f32; 2] {
        let rows =
            inputs.extras().iter().map_while(|&(at, x)| Some((self.0.get(usize::from(at))?, x)));
        let own = [outputs[1], outputs[2]].map(|output| output.clamp(-MOST_SPREAD, MOST_SPREAD));
        rows.fold(own, |sums, (row, x)| [sums[0] + row[0] * x, sums[1] + row[1] * x])
    }
}

impl Chances {
    /// `spreads` has what [`Spread::of`] gives for each seat.
    #[inline(always)]
    pub fn new(features: &Features<'_>, money: &[f32], spreads: &[[f32; 2]]) -> Self {
        let (seats, zeros) = (features.state.sheets().len(), [[0.0; MAX_SEATS]; MAX_SEATS]);
        let (mut own_variances, mut factors) = ([0.0; MAX_SEATS], [0.0; MAX_SEATS]);
        let mut risks = [[[0.0; 8]; 2]; MAX_SEATS];
        let (mut race_variances, mut log_odds, mut odds) = (zeros, zeros, zeros);
        for seat in 0..seats {
            let usual = VARIANCE + VARIANCE_A_ROUND * features.view.rounds;
            own_variances[seat] = usual * libm::expf(spreads[seat][0]);
            factors[seat] = libm::expf(spreads[seat][1]);
            risks[seat] = features.risks(seat);
            for rival in 0..seat {
                let pairs = risks[seat].as_flattened().iter().zip(risks[rival].as_flattened());
                let race: f32 = pairs.map(|(own, other)| (own - other) * (own - other)).sum();
                let race = race * factors[seat] * factors[rival];
                let deviation = (race + own_variances[seat] + own_variances[rival]).sqrt();
                let lead = LOGISTIC * (money[seat] - money[rival]) / deviation;
                let lead = lead.clamp(-MOST_LOG_ODDS, MOST_LOG_ODDS);
                (race_variances[seat][rival], race_variances[rival][seat]) = (race, race);
                (log_odds[seat][rival], log_odds[rival][seat]) = (lead, -lead);
                odds[rival][seat] = libm::expf(lead);
                odds[seat][rival] = 1.0 / odds[rival][seat];
            }
        }
        let mut wins = [0.0; MAX_SEATS];
        (0..seats).for_each(|seat| wins[seat] = share(&odds[seat]));
        let sum: f32 = wins.iter().sum();
        let wins = wins.map(|win| win / sum);
        Self { wins, seats, own_variances, race_variances, log_odds, odds }
    }

    /// How the cross-entropy against `truth` grows with each seat's two logarithms.
    pub fn slopes(&self, truth: &[f32; MAX_SEATS]) -> [[f32; 2]; MAX_SEATS] {
        let mut slopes = [[0.0; 2]; MAX_SEATS];
        for (seat, truth) in truth.iter().enumerate().take(self.seats) {
            let miss = (self.wins[seat] - truth) * share(&self.odds[seat]);
            for rival in (0..self.seats).filter(|&rival| rival != seat) {
                let race = self.race_variances[seat][rival];
                let variance = race + self.own_variances[seat] + self.own_variances[rival];
                let slope =
                    -0.5 * miss * self.odds[seat][rival] * self.log_odds[seat][rival] / variance;
                for each in [seat, rival] {
                    slopes[each][0] += slope * self.own_variances[each];
                    slopes[each][1] += slope * race;
                }
            }
        }
        slopes
    }
}

#[inline(always)]
fn share(odds_against: &[f32; MAX_SEATS]) -> f32 {
    1.0 / (1.0 + odds_against.iter().sum::<f32>())
}
