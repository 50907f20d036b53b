//! What a player can do.

use strum::VariantArray;

use crate::edition::{Bonus, Edition};
use crate::grid::Cell;
use crate::horse::{Horse, Horses};

/// One decision. It is whole: with a wild, it says what the wild is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub kind: ActionKind,
    pub wild: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum ActionKind {
    Concession(Cell),
    Helmet(Horse),
    /// With the mark that it adds to the horse's bar, unless that is full.
    Jersey(Horse, Option<Horse>),
    Bet(Horse, u8),
    Buy(Horse),
    ClearWild,
    Pass,
    Bonus(Bonus),
    /// The horses picked for a bonus or an ability to move.
    Move(Horses),
    FreeBet(Horse),
    /// A further mark on a bar.
    Mark(Horse),
    /// Accepts an ability that leaves nothing to pick.
    Use,
    Decline,
}

impl From<ActionKind> for Action {
    fn from(kind: ActionKind) -> Self {
        Self { kind, wild: false }
    }
}

impl ActionKind {
    /// Whether it is one of the five actions of a turn, which a wild can stand for.
    pub fn is_turn_action(self) -> bool {
        use ActionKind::{Bet, Buy, Concession, Helmet, Jersey};
        matches!(self, Concession(_) | Helmet(_) | Jersey(..) | Bet(..) | Buy(_))
    }

    pub fn horse(self) -> Option<Horse> {
        match self {
            Self::Helmet(horse)
            | Self::Jersey(horse, _)
            | Self::Bet(horse, _)
            | Self::Buy(horse)
            | Self::FreeBet(horse) => Some(horse),
            _ => None,
        }
    }
}

impl Action {
    /// Every action that a game of this edition can offer, whatever its seats and cards.
    /// Trained agents rely on the order.
    pub fn all(edition: &Edition) -> Vec<Self> {
        let mut turn: Vec<ActionKind> = edition.grid().iter().map(ActionKind::Concession).collect();
        for horse in Horse::all() {
            turn.extend([
                ActionKind::Helmet(horse),
                ActionKind::Buy(horse),
                ActionKind::Jersey(horse, None),
            ]);
            turn.extend(Horse::all().map(|mark| ActionKind::Jersey(horse, Some(mark))));
            turn.extend(
                (1..=edition.money.max_bet as u8).map(|dollars| ActionKind::Bet(horse, dollars)),
            );
        }
        let mut others =
            vec![ActionKind::ClearWild, ActionKind::Pass, ActionKind::Use, ActionKind::Decline];
        others.extend(Bonus::VARIANTS.iter().copied().map(ActionKind::Bonus));
        for horse in Horse::all() {
            others.extend([ActionKind::FreeBet(horse), ActionKind::Mark(horse)]);
            let partners = Horse::all().filter(|&other| other >= horse);
            others.extend(partners.map(|other| ActionKind::Move(horse.alone() | other.alone())));
        }
        let wild = turn.iter().map(|&kind| Self { kind, wild: true });
        turn.iter()
            .copied()
            .map(Self::from)
            .chain(wild)
            .chain(others.into_iter().map(Self::from))
            .collect()
    }
}
