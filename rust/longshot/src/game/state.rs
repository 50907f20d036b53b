//! Everything that lies on the table. It holds no dice to come, so no bot can see them.

use strum::EnumCount;

use super::rules::{AbilitySet, CardAbility, MAX_ABILITIES, Rules};
use crate::edition::Bonus;
use crate::grid::Cells;
use crate::horse::{HORSES, Horse, Horses};
use crate::race::Race;

pub const MIN_SEATS: usize = 1;
pub const MAX_SEATS: usize = 8;
/// The most cash that a table may state, and the most dollars that one bet holds.
pub(super) const MAX_DOLLARS: i32 = 9999;

/// One player's sheet, cash and cards.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sheet {
    pub cash: i32,
    pub bets: [i32; HORSES],
    pub concessions: Cells,
    pub helmets: Horses,
    pub jerseys: Horses,
    pub horses: Horses,
    pub wilds_used: u8,
    pub bonuses_used: [u8; Bonus::COUNT],
    pub(super) abilities: AbilitySet,
}

impl Sheet {
    /// The horses whose helmet and jersey it holds.
    pub fn pairs(&self) -> Horses {
        self.helmets & self.jerseys
    }
}

/// What the game waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Prompt {
    Roll,
    /// The action for the rolled number.
    Turn,
    Bonus,
    /// `picks` horses from `among` move, and so do those `along`. `boosts` add to the steps.
    Move {
        along: Horses,
        among: Horses,
        picks: u8,
        steps: i8,
        boosts: AbilitySet,
    },
    FreeBet {
        among: Horses,
        amount: u8,
    },
    /// One action of these kinds, for any number and at no cost.
    FreeAction {
        concession: bool,
        helmet: bool,
        jersey: bool,
        horse: bool,
    },
    /// A jersey that adds no mark.
    #[strum(serialize = "free_action")]
    PlainJersey,
    /// A horse from the market, at so many percent off.
    Buy(u8),
    /// One more mark on this horse's bar.
    Mark(Horse),
    Over,
}

/// The abilities that have been set off, and wait to act.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Waiting {
    pub abilities: AbilitySet,
    pub times: [u8; MAX_ABILITIES],
    /// The horse that the latest bet or jersey named.
    pub subject: Horse,
}

/// The race, the sheets, and the question that is open. It is plain data, so a playout copies it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct State {
    pub(super) rules: Rules,
    pub(super) race: Race,
    pub(super) sheets: [Sheet; MAX_SEATS],
    /// How many sheets there are: the players', and in a solo game the rival's.
    pub(super) seats: usize,
    pub(super) players: usize,
    /// Who rolls, or rolled, this round.
    pub(super) active: usize,
    /// Who answers the prompt.
    pub(super) player: usize,
    pub(super) rolled: Horse,
    /// The turns of this round that have yet to begin.
    pub(super) turns_left: usize,
    pub(super) prompt: Prompt,
    /// The ability behind the prompt, which its owner may decline.
    pub(super) source: Option<usize>,
    pub(super) bonuses_due: u8,
    /// The bonus that was chosen last.
    pub(super) bonus: Bonus,
    pub(super) waiting: Waiting,
    /// The abilities that acted unasked in the latest step.
    pub(super) acted: AbilitySet,
}

impl State {
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    pub fn race(&self) -> &Race {
        &self.race
    }

    /// The players' sheets, and then the solo rival's.
    pub fn sheets(&self) -> &[Sheet] {
        &self.sheets[..self.seats]
    }

    /// How many seats decide. The solo rival is not among them.
    pub fn players(&self) -> usize {
        self.players
    }

    pub fn is_solo(&self) -> bool {
        self.players < self.seats
    }

    /// Whether this seat's turn in the present round is open, or yet to come.
    pub(crate) fn has_turn_left(&self, seat: usize) -> bool {
        let place = (seat + self.players - self.active) % self.players;
        let left = self.turns_left + usize::from(self.prompt == Prompt::Turn);
        seat < self.players && self.needs_action() && place + left >= self.players
    }

    /// The abilities that act for this seat.
    pub(crate) fn abilities_of(&self, seat: usize) -> impl Iterator<Item = CardAbility> {
        self.sheets[seat].abilities.iter().map(|index| self.rules.abilities[index])
    }

    /// The same table, had the card of this horse in the market no ability.
    pub(crate) fn with_blank(mut self, horse: Horse) -> Self {
        self.rules.by_card[horse] = AbilitySet::default();
        self
    }

    /// The sheet of the player who is to decide.
    pub fn sheet(&self) -> &Sheet {
        &self.sheets[self.player]
    }

    pub(super) fn sheet_mut(&mut self) -> &mut Sheet {
        &mut self.sheets[self.player]
    }

    pub fn active(&self) -> usize {
        self.active
    }

    /// The seat that is to decide, or to roll.
    pub fn player(&self) -> usize {
        self.player
    }

    /// What the horse die shows, while a round is being played.
    pub fn rolled(&self) -> Option<Horse> {
        self.needs_action().then_some(self.rolled)
    }

    pub fn prompt(&self) -> Prompt {
        self.prompt
    }

    /// The card whose ability asks the question.
    pub fn asking_card(&self) -> Option<Horse> {
        self.declinable().map(|index| self.rules.abilities[index].card)
    }

    /// The bonuses that the player has yet to choose, after the present choice.
    pub fn bonuses_due(&self) -> u8 {
        self.bonuses_due
    }

    pub fn needs_action(&self) -> bool {
        !matches!(self.prompt, Prompt::Roll | Prompt::Over)
    }

    pub fn needs_roll(&self) -> bool {
        self.prompt == Prompt::Roll
    }

    pub fn is_over(&self) -> bool {
        self.prompt == Prompt::Over
    }

    pub fn owner(&self, horse: Horse) -> Option<usize> {
        self.sheets().iter().position(|sheet| sheet.horses.contains(horse))
    }

    /// The horses that can still be bought.
    pub fn for_sale(&self) -> Horses {
        self.sheets().iter().fold(self.race.running(), |horses, sheet| horses & !sheet.horses)
    }
}
