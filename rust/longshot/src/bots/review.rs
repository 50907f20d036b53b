//! Reviews a game: what each decision cost, and what each roll brought.

use flipstakes_support::ShouldStop;

use super::Limit;
use super::lookahead::Lookahead;
use super::ranking::{Purpose, rank};
use crate::dice::Roll;
use crate::game::{Action, Game, State, Step};
use crate::horse::{HORSES, Horse};
use crate::value::{Evaluator, Weights};

/// One step of a game, with the tables on both sides of it.
pub struct Moment {
    step: Step,
    before: State,
    after: State,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// The losses are against the best action: in chance to win, and in lead over the average rival.
    /// A best action that pays dollars for a better chance makes the second none, and not a gain.
    Decision { seat: usize, action: Action, best: Action, loss: f64, dollars: f64 },
    /// For each player, the chance to win after this roll, less its average over all rolls.
    Roll { roll: Roll, luck: Vec<f64> },
    /// A correction, or an action that was the only legal one.
    NoChoice,
}

pub fn moments(game: &Game) -> Vec<Moment> {
    let mut moments = Vec::new();
    game.replay(|step, &before, &after, _| {
        moments.push(Moment { step: step.clone(), before, after })
    });
    moments
}

/// Each player's chance to win, as the network sees it.
pub fn win_chances(state: &State, seed: u64) -> Vec<f64> {
    let unlimited = Limit { playouts: None, time: None };
    chances(state, &mut Lookahead::new(Weights::player(), unlimited, seed).root_evaluator())
}

fn chances(state: &State, judge: &mut Evaluator<'_>) -> Vec<f64> {
    judge.value(state).wins[..state.players()].iter().map(|&win| win.into()).collect()
}

impl Moment {
    pub fn before(&self) -> &State {
        &self.before
    }

    pub fn after(&self) -> &State {
        &self.after
    }

    /// `None` if it was stopped. It knows nothing of the steps that followed.
    pub fn judge(&self, limit: Limit, seed: u64, should_stop: ShouldStop<'_>) -> Option<Verdict> {
        let (state, lookahead) = (&self.before, Lookahead::new(Weights::player(), limit, seed));
        let verdict = match self.step {
            Step::Roll(roll) => {
                Verdict::Roll { roll, luck: luck(state, roll, &mut lookahead.root_evaluator()) }
            }
            Step::Action(action) if state.legal_actions().len() > 1 => {
                let ranked = rank(state, Purpose::Review(action), lookahead.hasty(), should_stop);
                let (best, played) =
                    (ranked.first()?, ranked.iter().find(|each| each.action == action)?);
                let loss = (best.win_chance.mean - played.win_chance.mean).max(0.0);
                let (seat, dollars) = (state.player(), (best.lead - played.lead).max(0.0));
                Verdict::Decision { seat, action, best: best.action, loss, dollars }
            }
            _ => Verdict::NoChoice,
        };
        (!should_stop()).then_some(verdict)
    }
}

/// One judge weighs every roll, so luck averages exactly zero, whatever the judge's faults.
fn luck(state: &State, roll: Roll, judge: &mut Evaluator<'_>) -> Vec<f64> {
    let mut after = |roll| {
        let mut next = *state;
        next.roll_unchecked(roll);
        chances(&next, judge)
    };
    let (mut luck, mut faces) = (after(roll), state.race().track().die.faces().to_vec());
    faces.sort_unstable();
    for alike in faces.chunk_by(u8::eq) {
        let share = alike.len() as f64 / (HORSES * faces.len()) as f64;
        for horse in Horse::all() {
            for (luck, chance) in luck.iter_mut().zip(after(Roll { horse, steps: alike[0] })) {
                *luck -= chance * share;
            }
        }
    }
    luck
}
