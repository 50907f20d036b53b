//! The network's choice with no search: the action whose table it likes best.
//!
//! This is how the trainer's games are played, and every seat in `master`'s playouts.

use super::Best;
use super::heuristic::Heuristic;
use crate::game::{Action, ActionKind, Prompt, State};
use crate::value::{Evaluator, Readings};

/// How many further questions of one action are looked through, as an ability may ask another.
const DEPTH: u32 = 2;
const FINALISTS: usize = 3;

impl Evaluator<'_> {
    /// `None` if the game waits for no action.
    pub fn choose(&mut self, state: &State) -> Option<Action> {
        match self.candidates(state)[..] {
            [] => None,
            [only] => Some(only),
            ref several => self.best(state, several),
        }
    }

    /// The few actions of each kind that the rules of thumb price highest.
    pub fn candidates(&mut self, state: &State) -> Vec<Action> {
        let heuristic = Heuristic::new(state, &self.view(state).outlook);
        let mut kept: Vec<(usize, f64, Action)> = Vec::with_capacity(32);
        state.for_each_action(|action| {
            if state.wastes_wild(action) {
                return;
            }
            let (group, room) = quota(action);
            let entry =
                (group, if room == usize::MAX { 0.0 } else { heuristic.rate(action) }, action);
            let members = || kept.iter().enumerate().filter(|(_, kept)| kept.0 == group);
            if members().count() < room {
                kept.push(entry);
            } else if let Some((worst, _)) = members()
                .min_by(|a, b| a.1.1.total_cmp(&b.1.1))
                .filter(|(_, worst)| worst.1 < entry.1)
            {
                kept[worst] = entry;
            }
        });
        kept.into_iter().map(|(_, _, action)| action).collect()
    }

    /// Plays on while `goes_on` holds, and somebody is to act.
    pub(crate) fn play_while(&mut self, state: &mut State, goes_on: impl Fn(&State) -> bool) {
        while state.needs_action()
            && goes_on(state)
            && let Some(action) = self.choose(state)
        {
            state.apply_unchecked(action);
        }
    }

    /// Plays the bonuses and abilities that are left of this seat's turn.
    pub(crate) fn finish_turn(&mut self, state: &mut State, seat: usize) {
        self.play_while(state, |next| next.player() == seat && next.prompt() != Prompt::Turn);
    }

    /// One action changes little in what the rivals' later turns are worth. So all candidates share
    /// the rivals' readings at first, and only the finalists get their own.
    fn best(&mut self, state: &State, candidates: &[Action]) -> Option<Action> {
        let (seat, mut rivals) = (state.player(), Readings::default());
        let mut leaves = Vec::with_capacity(candidates.len());
        for &action in candidates {
            leaves.push((action, self.leaf(state, action, DEPTH, &mut rivals)));
        }
        let mut order: Vec<_> = leaves.iter().collect();
        order.sort_by(|a, b| b.1.merit.total_cmp(&a.1.merit));
        let mut best = Best::NONE;
        for (action, leaf) in order.into_iter().take(FINALISTS) {
            let value = self.value_given(&leaf.state, &mut leaf.readings.only(seat));
            best.consider(*action, value.merit(seat));
        }
        best.action
    }

    /// The table after the action, and after the best answers to the questions that it raises.
    fn leaf(&mut self, state: &State, action: Action, depth: u32, rivals: &mut Readings) -> Leaf {
        let (seat, mut next) = (state.player(), *state);
        next.apply_unchecked(action);
        // The network knows what a bonus is worth before it is chosen, which spares much work.
        let is_half_done = next.needs_action()
            && next.player() == seat
            && !matches!(next.prompt(), Prompt::Turn | Prompt::Bonus);
        if is_half_done && depth > 0 {
            let answers = self.candidates(&next).into_iter();
            let leaves = answers.map(|answer| self.leaf(&next, answer, depth - 1, rivals));
            return leaves
                .max_by(|a, b| a.merit.total_cmp(&b.merit))
                .expect("a question has answers");
        }
        *rivals = rivals.without(seat);
        let merit = self.value_given(&next, rivals).merit(seat);
        Leaf { state: next, merit, readings: *rivals }
    }
}

struct Leaf {
    state: State,
    merit: f64,
    readings: Readings,
}

/// The action's group, and how many of that group are tried.
fn quota(Action { kind, wild }: Action) -> (usize, usize) {
    let (group, plain, with_wild) = match kind {
        ActionKind::Concession(_) => (0, 6, 4),
        ActionKind::Helmet(_) => (1, 3, 2),
        ActionKind::Jersey(..) | ActionKind::Mark(_) => (2, 3, 2),
        ActionKind::Bet(..) | ActionKind::FreeBet(_) => (3, 3, 2),
        ActionKind::Buy(_) => (4, 5, 4),
        ActionKind::Move(_) => (5, 3, 0),
        _ => (6, usize::MAX, 0),
    };
    (2 * group + usize::from(wild), if wild { with_wild } else { plain })
}
