//! What a question asks and what an action does, as facts for a catalogue to word.

use serde::Serialize;
use strum::VariantNames;

use super::{Action, ActionKind, Prompt, State};
use crate::edition::Bonus;
use crate::grid::Cell;
use crate::horse::{Horse, Horses};

/// What the game asks of the player. Negative `steps` go back.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, VariantNames)]
#[serde(tag = "question")]
pub enum Question {
    Roll,
    Over,
    Turn { number: Horse },
    Bonus,
    Move { horses: Horses, steps: i8 },
    MoveOne { steps: i8 },
    MoveOneWith { horses: Horses, steps: i8 },
    MoveTwo { steps: i8 },
    FreeBet { dollars: u8 },
    FreeHorse,
    FreeHelmet,
    FreeJersey,
    FreeConcession,
    FreeSheetAction,
    PlainJersey,
    Buy { percent: u8 },
    Mark { horse: Horse },
    OrDecline { asked: Box<Self>, horse: Horse },
}

/// What a step does, with the prices and amounts of its moment.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, VariantNames)]
#[serde(tag = "deed")]
pub enum Deed {
    Roll { horse: Horse, face: u8 },
    Correct,
    WithWild { done: Box<Self> },
    Concession { number: Horse, cell: Cell },
    ConcessionForRow { number: Horse, cell: Cell },
    ConcessionForColumn { number: Horse, cell: Cell },
    ConcessionForBoth { number: Horse, cell: Cell },
    Helmet { horse: Horse },
    Jersey { horse: Horse },
    JerseyAndMark { horse: Horse, mark: Horse },
    Bet { dollars: u8, horse: Horse },
    FreeBet { dollars: u8, horse: Horse },
    Buy { horse: Horse, dollars: i32 },
    FreeHorse { horse: Horse },
    ClearWild,
    Pass,
    Bonus { gives: Reward },
    Move { horses: Horses, steps: i8 },
    Mark { mark: Horse, horse: Horse },
    Decline { horse: Horse },
}

/// What a bonus gives this player, whose abilities may raise it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, VariantNames)]
#[serde(tag = "reward")]
pub enum Reward {
    Cash { dollars: i32 },
    MoveOne { steps: i8 },
    MoveTwo { steps: i8 },
    Bet { dollars: u8 },
    Helmet,
    Jersey,
    Horse,
}

impl State {
    pub fn question(&self) -> Question {
        let steps = self.steps_of(self.prompt);
        let asked = match self.prompt {
            Prompt::Roll => Question::Roll,
            Prompt::Over => Question::Over,
            Prompt::Turn => Question::Turn { number: self.rolled },
            Prompt::Bonus => Question::Bonus,
            Prompt::Move { along: horses, picks, .. } => match picks {
                0 => Question::Move { horses, steps },
                1 if horses.is_empty() => Question::MoveOne { steps },
                1 => Question::MoveOneWith { horses, steps },
                _ => Question::MoveTwo { steps },
            },
            Prompt::FreeBet { amount, .. } => Question::FreeBet { dollars: amount },
            Prompt::FreeAction { horse: true, .. } => Question::FreeHorse,
            Prompt::FreeAction { helmet: true, jersey: true, .. } => Question::FreeSheetAction,
            Prompt::FreeAction { helmet: true, .. } => Question::FreeHelmet,
            Prompt::FreeAction { jersey: true, .. } => Question::FreeJersey,
            Prompt::FreeAction { .. } => Question::FreeConcession,
            Prompt::PlainJersey => Question::PlainJersey,
            Prompt::Buy(percent) => Question::Buy { percent },
            Prompt::Mark(horse) => Question::Mark { horse },
        };
        match self.asking_card() {
            Some(horse) => Question::OrDecline { asked: asked.into(), horse },
            None => asked,
        }
    }

    /// The horse that the prompt is about, if any, and its dollars, spaces or percent off.
    pub fn prompt_subject(&self) -> (Option<Horse>, i32) {
        match (self.prompt, self.movement(self.prompt, ActionKind::Use)) {
            (_, Some((along, steps))) => (along.iter().next(), steps.into()),
            (Prompt::FreeBet { amount, .. } | Prompt::Buy(amount), _) => (None, amount.into()),
            (Prompt::Mark(card), _) => (Some(card), 0),
            _ => (None, 0),
        }
    }

    /// For a legal action.
    pub fn deed(&self, action: Action) -> Deed {
        let done = self.deed_of_kind(action.kind);
        if action.wild { Deed::WithWild { done: done.into() } } else { done }
    }

    pub fn reward(&self, bonus: Bonus) -> Reward {
        match self.follow_up(bonus) {
            None => Reward::Cash { dollars: self.dollars(bonus) },
            // Of two horses, one will do if no other can move. If none can, the bonus is as printed.
            Some(prompt @ Prompt::Move { picks: 1, among, .. })
                if !among.is_empty() || matches!(bonus, Bonus::BackOne | Bonus::ForwardOne) =>
            {
                Reward::MoveOne { steps: self.steps_of(prompt) }
            }
            Some(prompt @ Prompt::Move { .. }) => Reward::MoveTwo { steps: self.steps_of(prompt) },
            Some(Prompt::FreeBet { amount, .. }) => Reward::Bet { dollars: amount },
            Some(Prompt::FreeAction { helmet: true, .. }) => Reward::Helmet,
            Some(Prompt::FreeAction { jersey: true, .. }) => Reward::Jersey,
            Some(_) => Reward::Horse,
        }
    }

    fn deed_of_kind(&self, kind: ActionKind) -> Deed {
        let (subject, amount) = self.prompt_subject();
        match kind {
            ActionKind::Concession(cell) => self.concession(cell),
            ActionKind::Helmet(horse) => Deed::Helmet { horse },
            ActionKind::Jersey(horse, None) => Deed::Jersey { horse },
            ActionKind::Jersey(horse, Some(mark)) => Deed::JerseyAndMark { horse, mark },
            ActionKind::Bet(horse, dollars) if self.bet_is_free(horse) => {
                Deed::FreeBet { dollars, horse }
            }
            ActionKind::Bet(horse, dollars) => Deed::Bet { dollars, horse },
            ActionKind::FreeBet(horse) => Deed::FreeBet { dollars: amount as u8, horse },
            ActionKind::Buy(horse) if matches!(self.prompt, Prompt::Turn | Prompt::Buy(_)) => {
                Deed::Buy { horse, dollars: self.price(self.prompt, horse) }
            }
            ActionKind::Buy(horse) => Deed::FreeHorse { horse },
            ActionKind::ClearWild => Deed::ClearWild,
            ActionKind::Pass => Deed::Pass,
            ActionKind::Bonus(bonus) => Deed::Bonus { gives: self.reward(bonus) },
            ActionKind::Mark(mark) => Deed::Mark { mark, horse: subject.unwrap_or_default() },
            ActionKind::Decline => Deed::Decline { horse: self.asking_card().unwrap_or_default() },
            ActionKind::Move(_) | ActionKind::Use => {
                let (horses, steps) = self.movement(self.prompt, kind).unwrap_or_default();
                Deed::Move { horses, steps }
            }
        }
    }

    fn concession(&self, cell: Cell) -> Deed {
        let shows = |number: Horse| self.rules.cells_showing(number.alone()).contains(cell);
        let number = Horses::that(shows).iter().next().unwrap_or_default();
        let free = self.rules.grid & !self.sheet().concessions & !cell.alone();
        match (free.in_row(cell.row()).is_empty(), free.in_column(cell.column()).is_empty()) {
            (true, true) => Deed::ConcessionForBoth { number, cell },
            (true, false) => Deed::ConcessionForRow { number, cell },
            (false, true) => Deed::ConcessionForColumn { number, cell },
            (false, false) => Deed::Concession { number, cell },
        }
    }

    fn steps_of(&self, prompt: Prompt) -> i8 {
        self.movement(prompt, ActionKind::Use).map_or(0, |(_, steps)| steps)
    }
}
