//! What a player can do.

use strum::VariantArray;

use crate::edition::{Bonus, Edition};
use crate::grid::Cell;
use crate::horse::{Horse, Horses};

/// One decision. It is whole: with a wild, it says what the wild is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action {
    pub deed: Deed,
    pub wild: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Deed {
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

impl From<Deed> for Action {
    fn from(deed: Deed) -> Self {
        Self { deed, wild: false }
    }
}

impl Deed {
    /// Whether it is one of the five actions of a turn, which a wild can stand for.
    pub fn is_turn_action(self) -> bool {
        use Deed::{Bet, Buy, Concession, Helmet, Jersey};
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
        let mut turn: Vec<Deed> = edition.grid().iter().map(Deed::Concession).collect();
        for horse in Horse::all() {
            turn.extend([Deed::Helmet(horse), Deed::Buy(horse), Deed::Jersey(horse, None)]);
            turn.extend(Horse::all().map(|mark| Deed::Jersey(horse, Some(mark))));
            turn.extend((1..=edition.money.max_bet as u8).map(|dollars| Deed::Bet(horse, dollars)));
        }
        let mut others = vec![Deed::ClearWild, Deed::Pass, Deed::Use, Deed::Decline];
        others.extend(Bonus::VARIANTS.iter().copied().map(Deed::Bonus));
        for horse in Horse::all() {
            others.extend([Deed::FreeBet(horse), Deed::Mark(horse)]);
            let partners = Horse::all().filter(|&other| other >= horse);
            others.extend(partners.map(|other| Deed::Move(horse.alone() | other.alone())));
        }
        let wild = turn.iter().map(|&deed| Self { deed, wild: true });
        turn.iter()
            .copied()
            .map(Self::from)
            .chain(wild)
            .chain(others.into_iter().map(Self::from))
            .collect()
    }
}
