//! The network's choice with no search: of a short list, the action whose table it likes best.
//!
//! This is how the trainer's games are played, and every seat in `master`'s playouts.

use super::Best;
use super::heuristic::Heuristic;
use crate::game::{Action, ActionKind, Prompt, State};
use crate::value::Evaluator;

/// How many actions a short list may hold, and how far behind the best the rules of thumb may put them.
#[derive(Clone, Copy)]
pub struct Breadth {
    pub most: usize,
    pub dollars: f64,
}

impl Breadth {
    /// The rules of thumb can be ten dollars wrong, so a list must reach far, but it need not be long.
    pub const USUAL: Self = Self { most: 7, dollars: 12.0 };
    /// For a search.
    pub const WIDE: Self = Self { most: 16, dollars: 16.0 };
    const ONE: Self = Self { most: 1, dollars: 0.0 };

    /// The lists of a choice in a playout, and then those of the questions that an action raises, one
    /// after the other. Later ones get one answer.
    pub(super) const QUICK: &[Self] =
        &[Self::USUAL, Self { most: 4, dollars: 10.0 }, Self { most: 2, dollars: 3.0 }];
    /// The same where there is little time.
    pub(super) const HASTY: &[Self] = &[Self { most: 2, dollars: 4.0 }];
    /// The same for the rest of a real turn.
    const THOROUGH: &[Self] = &[
        Self { most: 9, dollars: 20.0 },
        Self { most: 6, dollars: 12.0 },
        Self { most: 3, dollars: 6.0 },
        Self { most: 2, dollars: 3.0 },
    ];
}

impl Evaluator<'_> {
    /// `None` if the game waits for no action.
    pub fn choose(&mut self, state: &State) -> Option<Action> {
        self.choose_from(state, Breadth::QUICK)
    }

    pub(super) fn choose_from(&mut self, state: &State, breadths: &[Breadth]) -> Option<Action> {
        let candidates = self.short_list(state, breadths[0]);
        if candidates.len() < 2 {
            return candidates.first().copied();
        }
        let mut best = Best::NONE;
        for action in candidates {
            best.consider(action, self.merit_after(state, action, &breadths[1..]));
        }
        best.action
    }

    /// The actions that the rules of thumb price highest, best first, with only a few of each kind.
    pub fn short_list(&mut self, state: &State, breadth: Breadth) -> Vec<Action> {
        let heuristic = Heuristic::new(state, &self.view(state).outlook);
        let (mut rated, mut floor) = (Vec::with_capacity(32), f64::NEG_INFINITY);
        state.for_each_action(|action| {
            let price = heuristic.rate(action);
            if price >= floor && !state.is_pointless(action) {
                floor = floor.max(price - breadth.dollars);
                rated.push((action, price));
            }
        });
        rated.retain(|&(_, price)| price >= floor);
        rated.sort_by(|a, b| b.1.total_cmp(&a.1));
        let mut counts = [0; 2 * KINDS];
        let has_room = |action: &Action| {
            let (group, room) = quota(*action);
            counts[group] += 1;
            counts[group] <= room
        };
        rated.into_iter().map(|(action, _)| action).filter(has_room).take(breadth.most).collect()
    }

    /// Plays the bonuses and abilities that are left of this seat's turn.
    pub(crate) fn finish_turn(&mut self, state: &mut State, seat: usize) {
        while is_within_turn(state, seat)
            && let Some(action) = self.choose_from(state, Breadth::THOROUGH)
        {
            state.apply_unchecked(action);
        }
    }

    /// Only tables after a whole turn compare well, so the questions that `action` raises are answered.
    fn merit_after(&mut self, state: &State, action: Action, breadths: &[Breadth]) -> f64 {
        let (seat, mut next) = (state.player(), *state);
        next.apply_unchecked(action);
        if !is_within_turn(&next, seat) {
            return self.value(&next).merit(seat);
        }
        let (&breadth, later) = breadths.split_first().unwrap_or((&Breadth::ONE, &[]));
        let answers = self.short_list(&next, breadth).into_iter();
        answers.map(|answer| self.merit_after(&next, answer, later)).fold(f64::MIN, f64::max)
    }
}

fn is_within_turn(state: &State, seat: usize) -> bool {
    state.needs_action() && state.player() == seat && state.prompt() != Prompt::Turn
}

const KINDS: usize = 7;

/// The action's group, and how many of that group a short list may hold.
fn quota(Action { kind, wild }: Action) -> (usize, usize) {
    let (kind, plain, with_wild) = match kind {
        ActionKind::Concession(_) => (0, 6, 4),
        ActionKind::Helmet(_) => (1, 3, 2),
        ActionKind::Jersey(..) | ActionKind::Mark(_) => (2, 3, 2),
        ActionKind::Bet(..) | ActionKind::FreeBet(_) => (3, 3, 2),
        ActionKind::Buy(_) => (4, 5, 4),
        ActionKind::Move(_) => (5, 6, 0),
        _ => (6, usize::MAX, 0),
    };
    (2 * kind + usize::from(wild), if wild { with_wild } else { plain })
}
