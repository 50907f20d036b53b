//! Chooses the eight cards of a game: a set, or any mix.

use serde::{Deserialize, Serialize};

use super::{Card, Components};
use crate::dice::{below, derive_seed};
use crate::fields::{FieldError, require};
use crate::horse::{HORSES, Horse, Horses, per_horse};
use crate::reading::shorten;

/// Names of sets and cards. Each replaces what the default set, and the names before it, gave
/// its horses.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Cards(pub Vec<String>);

/// For each horse, the index of its card in the edition, where the blanks come last.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Market(pub(crate) [usize; HORSES]);

/// Names match whatever their case and spacing.
pub(crate) fn same_name(a: &str, b: &str) -> bool {
    let letters = |name: &str| name.split_whitespace().collect::<String>().to_lowercase();
    letters(a) == letters(b)
}

impl Components {
    pub fn card(&self, market: Market, horse: Horse) -> &Card {
        self.card_at(market.0[horse])
    }

    fn card_at(&self, index: usize) -> &Card {
        self.cards.get(index).unwrap_or_else(|| &self.blanks[index - self.cards.len()])
    }

    /// One of the edition's cards for each horse, drawn by the seed.
    pub fn any_mix(&self, seed: u64) -> Market {
        Market(per_horse(|horse: Horse| {
            let own: Vec<_> =
                (0..self.cards.len()).filter(|&index| self.cards[index].horse == horse).collect();
            own[below(own.len(), derive_seed(seed, horse.number().into()))]
        }))
    }

    pub fn card_names(&self, market: Market) -> Cards {
        Cards(market.0.iter().map(|&index| self.card_at(index).name.clone()).collect())
    }

    pub fn market(&self, cards: &Cards) -> Result<Market, FieldError> {
        let mut market = self.set(&self.default_set, "default_set")?;
        let mut named = Horses::NONE;
        for name in &cards.0 {
            if let Some(index) = self.card_index(name) {
                let horse = self.card_at(index).horse;
                let problem = format_args!("names two cards for horse {horse}");
                require(!named.contains(horse), "cards", problem)?;
                named.insert(horse);
                market.0[horse] = index;
            } else {
                require(named.is_empty(), "cards", self.no_such_card(name))?;
                market = self.set(name, "cards")?;
            }
        }
        Ok(market)
    }

    pub(super) fn set(&self, name: &str, field: &str) -> Result<Market, FieldError> {
        let Some((name, cards)) = self.sets.iter().find(|(set, _)| same_name(set, name)) else {
            let sets = self.sets.keys().cloned().collect::<Vec<_>>().join(", ");
            let problem =
                format!("no set or card is named {:?}; the sets are {sets}", shorten(name));
            return Err(FieldError::new(field, problem));
        };
        let field = format!("sets.{name}");
        let mut market = Market([0; HORSES]);
        let mut horses = Horses::NONE;
        for card in cards {
            let problem =
                || format!("no card is named {:?}; a set lists eight cards", shorten(card));
            let index = self.card_index(card).ok_or_else(|| FieldError::new(&field, problem()))?;
            let horse = self.card_at(index).horse;
            require(!horses.contains(horse), &field, format!("has two cards for horse {horse}"))?;
            horses.insert(horse);
            market.0[horse] = index;
        }
        require(horses == Horses::ALL, field, format!("has no card for {}", !horses))?;
        Ok(market)
    }

    fn card_index(&self, name: &str) -> Option<usize> {
        let cards = || self.cards.iter().chain(&self.blanks);
        let exact = cards().position(|card| card.name == name);
        exact.or_else(|| cards().position(|card| same_name(&card.name, name)))
    }

    fn no_such_card(&self, name: &str) -> String {
        if self.sets.keys().any(|set| same_name(set, name)) {
            format!("the set {name:?} must come before any card")
        } else {
            format!("no card is named {:?}", shorten(name))
        }
    }
}
