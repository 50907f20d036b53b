//! How well a seat plays, as the forecaster is told it.

use crate::bots::{Bot, Limit};

pub(super) const SKILL_INPUTS: usize = 6;
/// The longest searches of `expert` and `master` that training has shown. Longer ones count as these.
const MOST_PLAYOUTS: [f32; 2] = [1000.0, 96.0];
/// What a limit of time counts as. It is fixed, so that a forecast is the same on every machine.
const PLAYOUTS_A_SECOND: [f32; 2] = [25_000.0, 2500.0];

/// Which of four ways of choosing a seat builds on, and how hard `expert` or `master` searches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Skill(pub(super) [f32; SKILL_INPUTS]);

impl Skill {
    pub fn of(bot: Bot) -> Self {
        Self(match bot {
            Bot::Random => [1.0, 0.0, 0.0, 0.0, 0.0, 0.0],
            Bot::Greedy => [0.0, 1.0, 0.0, 0.0, 0.0, 0.0],
            Bot::Steady => [0.0, 0.0, 1.0, 0.0, 0.0, 0.0],
            Bot::Expert(limit) => [0.0, 0.0, 1.0, 0.0, effort(limit, 0).powi(2), 0.0],
            Bot::Master(limit) => [0.0, 0.0, 0.0, 1.0, 0.0, effort(limit, 1)],
        })
    }

    /// Whether it pushes horses with no plan, and how far its plans go beyond the rules of thumb.
    pub(super) fn as_rival(self) -> [f32; 2] {
        let [random, _, _, network, expert, _] = self.0;
        [random, network + expert]
    }
}

/// From 0 for one playout to 1 for the most, as each doubling gains about as much.
fn effort(limit: Limit, bot: usize) -> f32 {
    let most = MOST_PLAYOUTS[bot];
    let by_time = limit.time.map(|time| time.as_secs_f32() * PLAYOUTS_A_SECOND[bot]);
    let playouts = limit.playouts.map(|count| count as f32).into_iter().chain(by_time);
    libm::logf(playouts.fold(most, f32::min).max(1.0)) / libm::logf(most)
}
