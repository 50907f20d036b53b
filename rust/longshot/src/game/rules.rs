//! An edition and one market, packed into plain data that a playout can copy.

use strum::{EnumCount, VariantArray};

use crate::bit_set::set_bits;
use crate::dice::Roll;
use crate::edition::{
    Ability, Bonus, BonusBoxes, Edition, MAX_ABILITIES_A_CARD, MAX_SOLO_ROWS, Market, Money,
    RivalAction, SoloRow, SoloSheet, Trigger,
};
use crate::grid::Cells;
use crate::horse::{HORSES, Horse, Horses, per_horse};

pub(super) const MAX_ABILITIES: usize = HORSES * MAX_ABILITIES_A_CARD;

/// One ability of a card in the market.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct CardAbility {
    pub card: Horse,
    pub ability: Ability,
}

/// A set of indices into [`Rules::abilities`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AbilitySet(u16);

impl AbilitySet {
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        set_bits(self.0.into()).map(usize::from)
    }

    pub(super) fn first(self) -> Option<usize> {
        self.iter().next()
    }

    pub(super) fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    pub(super) fn remove(&mut self, index: usize) {
        self.0 &= !(1 << index);
    }

    pub(super) fn among(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// The solo sheet's actions as plain data.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct RivalRules {
    /// Each with the least face that uses it, which is 0 for the rows that are spare.
    rows: [(u8, SoloRow); MAX_SOLO_ROWS],
    pub otherwise: u8,
}

impl RivalRules {
    fn new(sheet: &SoloSheet) -> Self {
        let mut rules = Self { otherwise: sheet.otherwise as u8, ..Self::default() };
        for (row, (face, &actions)) in rules.rows.iter_mut().zip(&sheet.actions) {
            *row = (face.0, actions);
        }
        rules
    }

    pub fn printed(&self, roll: Roll) -> RivalAction {
        let row = self.rows.iter().rfind(|(face, _)| (1..=roll.steps).contains(face));
        row.unwrap_or(&self.rows[0]).1.0[roll.horse]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub money: Money,
    pub wilds: u8,
    pub grid: Cells,
    pub costs: [i32; HORSES],
    cells_by_number: [Cells; HORSES],
    bonuses: [BonusBoxes; Bonus::COUNT],
    /// In the order in which they act.
    pub(super) abilities: [CardAbility; MAX_ABILITIES],
    by_trigger: [AbilitySet; Trigger::COUNT],
    pub(super) by_card: [AbilitySet; HORSES],
    pub(super) rival: RivalRules,
}

impl Rules {
    pub fn new(edition: &Edition, market: Market) -> Self {
        let showing = |horse| edition.cells().filter(move |&(_, n)| n == horse).map(|(c, _)| c);
        let mut rules = Self {
            money: edition.money,
            wilds: edition.sheet.wilds as u8,
            grid: edition.grid(),
            costs: per_horse(|horse| edition.card(market, horse).cost),
            cells_by_number: per_horse(|horse| showing(horse).collect()),
            bonuses: std::array::from_fn(|index| edition.bonus(Bonus::VARIANTS[index])),
            abilities: [CardAbility::default(); MAX_ABILITIES],
            by_trigger: [AbilitySet::default(); Trigger::COUNT],
            by_card: [AbilitySet::default(); HORSES],
            rival: RivalRules::new(&edition.solo),
        };
        let on_card = |card| {
            edition
                .card(market, card)
                .abilities
                .iter()
                .map(move |&ability| CardAbility { card, ability })
        };
        let mut abilities: Vec<CardAbility> = Horse::all().flat_map(on_card).collect();
        // Those that wait on a horse go first, before anything else can name another.
        abilities.sort_by_key(|held| !held.ability.trigger.names_a_horse());
        for (index, held) in abilities.into_iter().enumerate() {
            rules.abilities[index] = held;
            rules.by_trigger[held.ability.trigger as usize].insert(index);
            rules.by_card[held.card].insert(index);
        }
        rules
    }

    pub fn bonus(&self, bonus: Bonus) -> BonusBoxes {
        self.bonuses[bonus as usize]
    }

    /// The cells that show any of these numbers.
    pub fn cells_showing(&self, numbers: Horses) -> Cells {
        numbers.iter().fold(Cells::NONE, |cells, number| cells | self.cells_by_number[number])
    }

    pub(super) fn triggered_by(&self, trigger: Trigger) -> AbilitySet {
        self.by_trigger[trigger as usize]
    }
}
