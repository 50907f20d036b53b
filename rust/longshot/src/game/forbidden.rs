//! Says which rule forbids an action.

use serde::Serialize;
use strum::VariantNames;

use super::{Action, ActionKind, Prompt, Question, State};
use crate::edition::Bonus;
use crate::grid::Cell;
use crate::horse::{Horse, Horses};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, VariantNames, thiserror::Error)]
#[serde(tag = "rule")]
#[error("{self:?}")]
pub enum Forbidden {
    GameOver,
    RollFirst,
    RoundUnfinished { seat: usize },
    NoSuchFace { face: u8 },
    NotAsked { asked: Question },
    WildOutOfTurn,
    NoWildLeft,
    WrongNumber { number: Horse },
    NoSuchCell { cell: Cell },
    CellMarked { cell: Cell },
    HelmetMarked { horse: Horse },
    JerseyMarked { horse: Horse },
    BarMarked { mark: Horse, horse: Horse },
    MarkMissing,
    MarkUnwanted,
    Finished { horse: Horse },
    PastLine { horse: Horse },
    BetSize { most: i32 },
    TooDear { cost: i32, cash: i32 },
    Owned { horse: Horse },
    NotStuck,
    NoMarkedWild,
    MustClearWild,
    BonusSpent { bonus: Bonus },
    BonusUseless { bonus: Bonus },
    NeedsOneHorse,
    NeedsTwoHorses,
    NotAmong { horses: Horses },
}

impl State {
    pub fn check(&self, action: Action) -> Result<(), Forbidden> {
        if self.is_legal(action) {
            return Ok(());
        }
        Err(match self.prompt {
            Prompt::Over => Forbidden::GameOver,
            Prompt::Roll => Forbidden::RollFirst,
            Prompt::Turn if action.wild && self.sheet().wilds_used >= self.rules.wilds => {
                Forbidden::NoWildLeft
            }
            prompt if action.wild && prompt != Prompt::Turn => Forbidden::WildOutOfTurn,
            _ => self
                .broken_rule(action)
                .unwrap_or_else(|| Forbidden::NotAsked { asked: self.question() }),
        })
    }

    /// For an illegal action. `None` if it is of a kind that the prompt does not ask for.
    fn broken_rule(&self, Action { kind, wild }: Action) -> Option<Forbidden> {
        let is_wrong_number = |horse| !wild && horse != self.rolled;
        match (kind, self.prompt) {
            (_, Prompt::Turn)
                if kind.is_turn_action() && kind.horse().is_some_and(is_wrong_number) =>
            {
                Some(Forbidden::WrongNumber { number: self.rolled })
            }
            (
                ActionKind::Concession(cell),
                Prompt::Turn | Prompt::FreeAction { concession: true, .. },
            ) => Some(if !self.rules.grid.contains(cell) {
                Forbidden::NoSuchCell { cell }
            } else if self.sheet().concessions.contains(cell) {
                Forbidden::CellMarked { cell }
            } else {
                Forbidden::WrongNumber { number: self.rolled }
            }),
            (ActionKind::Helmet(horse), Prompt::Turn | Prompt::FreeAction { helmet: true, .. }) => {
                Some(Forbidden::HelmetMarked { horse })
            }
            (
                ActionKind::Jersey(horse, mark),
                Prompt::Turn | Prompt::FreeAction { jersey: true, .. },
            ) => Some(if self.sheet().jerseys.contains(horse) {
                Forbidden::JerseyMarked { horse }
            } else {
                mark.map_or(Forbidden::MarkMissing, |mark| Forbidden::BarMarked { mark, horse })
            }),
            (ActionKind::Jersey(horse, _), Prompt::PlainJersey) => {
                Some(match self.sheet().jerseys.contains(horse) {
                    true => Forbidden::JerseyMarked { horse },
                    false => Forbidden::MarkUnwanted,
                })
            }
            (ActionKind::Mark(mark), Prompt::Mark(horse)) => {
                Some(Forbidden::BarMarked { mark, horse })
            }
            (ActionKind::Bet(horse, dollars), Prompt::Turn) => {
                self.closed_for_bets(horse).or_else(|| {
                    let (cost, most) = (dollars.into(), self.rules.money.max_bet);
                    let fits = (1..=most).contains(&cost);
                    Some(if fits { self.too_dear(cost) } else { Forbidden::BetSize { most } })
                })
            }
            (ActionKind::FreeBet(horse), Prompt::FreeBet { among, .. }) => {
                self.closed_for_bets(horse).or(Some(Forbidden::NotAmong { horses: among }))
            }
            (
                ActionKind::Buy(horse),
                Prompt::Turn | Prompt::Buy(_) | Prompt::FreeAction { horse: true, .. },
            ) => self
                .finished(horse.alone())
                .or(self.owner(horse).map(|_| Forbidden::Owned { horse }))
                .or(Some(self.too_dear(self.price(self.prompt, horse)))),
            (ActionKind::ClearWild | ActionKind::Pass, Prompt::Turn) => {
                Some(if self.is_legal(ActionKind::Pass.into()) {
                    Forbidden::NoMarkedWild
                } else if self.is_legal(ActionKind::ClearWild.into()) {
                    Forbidden::MustClearWild
                } else {
                    Forbidden::NotStuck
                })
            }
            (ActionKind::Bonus(bonus), Prompt::Bonus) => Some(match self.has_box(bonus) {
                true => Forbidden::BonusUseless { bonus },
                false => Forbidden::BonusSpent { bonus },
            }),
            (ActionKind::Move(horses), Prompt::Move { among, picks: picks @ 1.., .. }) => {
                self.finished(horses).or(Some(match horses.len() == picks.into() {
                    true => Forbidden::NotAmong { horses: among },
                    false if picks == 1 => Forbidden::NeedsOneHorse,
                    false => Forbidden::NeedsTwoHorses,
                }))
            }
            _ => None,
        }
    }

    fn finished(&self, horses: Horses) -> Option<Forbidden> {
        (horses & !self.race.running()).iter().next().map(|horse| Forbidden::Finished { horse })
    }

    fn closed_for_bets(&self, horse: Horse) -> Option<Forbidden> {
        let is_closed = !self.open_for_bets().contains(horse);
        self.finished(horse.alone()).or(is_closed.then_some(Forbidden::PastLine { horse }))
    }

    fn too_dear(&self, cost: i32) -> Forbidden {
        Forbidden::TooDear { cost, cash: self.sheet().cash }
    }
}
