//! Says which rule forbids an action.

use super::{Action, ActionKind, Prompt, State};
use crate::edition::Bonus;
use crate::grid::Cell;
use crate::horse::{Horse, Horses};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Forbidden {
    #[error("the game is over")]
    GameOver,
    #[error("the dice must be rolled first")]
    RollFirst,
    #[error("seat {0} must act before the next roll")]
    RoundUnfinished(usize),
    #[error("the movement die has no face {0}")]
    NoSuchFace(u8),
    #[error("it does not answer the present question: {0}")]
    NotAsked(String),
    #[error("a wild is marked only at the start of a turn")]
    WildOutOfTurn,
    #[error("all your wilds are marked")]
    NoWildLeft,
    #[error("the horse die shows {0}, and another number takes a wild")]
    WrongNumber(Horse),
    #[error("the grid has no cell {0}")]
    NoSuchCell(Cell),
    #[error("{0} is already marked")]
    AlreadyMarked(String),
    #[error("a jersey must add a mark to its horse's bar, unless that is full")]
    MarkMissing,
    #[error("this jersey adds no mark")]
    MarkUnwanted,
    #[error("horse {0} has finished")]
    Finished(Horse),
    #[error("horse {0} is past the No Bet line, and you lack its helmet")]
    PastLine(Horse),
    #[error("a bet is from $1 to ${0}")]
    BetSize(i32),
    #[error("that costs ${cost}, and you have ${cash}")]
    TooDear { cost: i32, cash: i32 },
    #[error("horse {0} already has an owner")]
    Owned(Horse),
    #[error("the rolled number allows an action, so you must take one")]
    NotStuck,
    #[error("you have no marked wild to clear")]
    NoMarkedWild,
    #[error("with a marked wild you may not pass: clear it instead")]
    MustClearWild,
    #[error("you have no box left for the {0} bonus")]
    BonusSpent(Bonus),
    #[error("the {0} bonus could do nothing now")]
    BonusUseless(Bonus),
    #[error("this move takes {}", if *.0 == 1 { "one horse" } else { "two different horses" })]
    WrongCount(u8),
    #[error("the choice is among {0}")]
    NotAmong(Horses),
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
            _ => self.broken_rule(action).unwrap_or_else(|| Forbidden::NotAsked(self.question())),
        })
    }

    /// For an illegal action. `None` if it is of a kind that the prompt does not ask for.
    fn broken_rule(&self, Action { kind, wild }: Action) -> Option<Forbidden> {
        let is_wrong_number = |horse| !wild && horse != self.rolled;
        match (kind, self.prompt) {
            (_, Prompt::Turn)
                if kind.is_turn_action() && kind.horse().is_some_and(is_wrong_number) =>
            {
                Some(Forbidden::WrongNumber(self.rolled))
            }
            (
                ActionKind::Concession(cell),
                Prompt::Turn | Prompt::FreeAction { concession: true, .. },
            ) => Some(if !self.rules.grid.contains(cell) {
                Forbidden::NoSuchCell(cell)
            } else if self.sheet().concessions.contains(cell) {
                Forbidden::AlreadyMarked(format!("cell {cell}"))
            } else {
                Forbidden::WrongNumber(self.rolled)
            }),
            (ActionKind::Helmet(horse), Prompt::Turn | Prompt::FreeAction { helmet: true, .. }) => {
                Some(Forbidden::AlreadyMarked(format!("the helmet of horse {horse}")))
            }
            (
                ActionKind::Jersey(horse, mark),
                Prompt::Turn | Prompt::FreeAction { jersey: true, .. },
            ) => Some(if self.sheet().jerseys.contains(horse) {
                Forbidden::AlreadyMarked(format!("the jersey of horse {horse}"))
            } else {
                mark.map_or(Forbidden::MarkMissing, |mark| on_bar(horse, mark))
            }),
            (ActionKind::Jersey(horse, _), Prompt::PlainJersey) => {
                Some(match self.sheet().jerseys.contains(horse) {
                    true => Forbidden::AlreadyMarked(format!("the jersey of horse {horse}")),
                    false => Forbidden::MarkUnwanted,
                })
            }
            (ActionKind::Mark(mark), Prompt::Mark(card)) => Some(on_bar(card, mark)),
            (ActionKind::Bet(horse, dollars), Prompt::Turn) => {
                self.closed_for_bets(horse).or_else(|| {
                    let (cost, limit) = (dollars.into(), self.rules.money.max_bet);
                    let fits = (1..=limit).contains(&cost);
                    Some(if fits { self.too_dear(cost) } else { Forbidden::BetSize(limit) })
                })
            }
            (ActionKind::FreeBet(horse), Prompt::FreeBet { among, .. }) => {
                self.closed_for_bets(horse).or(Some(Forbidden::NotAmong(among)))
            }
            (
                ActionKind::Buy(horse),
                Prompt::Turn | Prompt::Buy(_) | Prompt::FreeAction { horse: true, .. },
            ) => self
                .finished(horse.alone())
                .or(self.owner(horse).map(|_| Forbidden::Owned(horse)))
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
                true => Forbidden::BonusUseless(bonus),
                false => Forbidden::BonusSpent(bonus),
            }),
            (ActionKind::Move(horses), Prompt::Move { among, picks: picks @ 1.., .. }) => {
                self.finished(horses).or(Some(match horses.len() == picks.into() {
                    true => Forbidden::NotAmong(among),
                    false => Forbidden::WrongCount(picks),
                }))
            }
            _ => None,
        }
    }

    fn finished(&self, horses: Horses) -> Option<Forbidden> {
        (horses & !self.race.running()).iter().next().map(Forbidden::Finished)
    }

    fn closed_for_bets(&self, horse: Horse) -> Option<Forbidden> {
        let is_closed = !self.open_for_bets().contains(horse);
        self.finished(horse.alone()).or(is_closed.then_some(Forbidden::PastLine(horse)))
    }

    fn too_dear(&self, cost: i32) -> Forbidden {
        Forbidden::TooDear { cost, cash: self.sheet().cash }
    }
}

fn on_bar(card: Horse, mark: Horse) -> Forbidden {
    Forbidden::AlreadyMarked(format!("{mark} on the bar of horse {card}"))
}
