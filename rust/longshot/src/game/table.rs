//! Sets a game up: by dealing, or from what lies on a real table.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::rival::RIVAL;
use super::state::MAX_DOLLARS;
use super::{MAX_SEATS, MIN_SEATS, Prompt, Rules, Sheet, State};
use crate::dice::{below, derive_seed};
use crate::edition::{Bonus, Cards, Difficulty, Edition, Market, StartingCard, check_cells};
use crate::fields::{FieldError, Problem, require, within};
use crate::grid::Cells;
use crate::horse::{Horse, Horses};
use crate::race::{Race, RaceLayout};

/// A table as users describe it, not yet checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    pub cards: Cards,
    pub positions: Option<Vec<i32>>,
    pub marks: BTreeMap<Horse, Horses>,
    pub finished: Vec<Horse>,
    pub seats: Vec<SeatLayout>,
    /// Only with one seat. The solo sheet's start if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rival: Option<SeatLayout>,
    /// It decides the rival's cash, unless `rival` states that.
    #[serde(skip_serializing_if = "Difficulty::is_normal")]
    pub difficulty: Difficulty,
    /// The seat that rolls next, or that rolled this round.
    pub active: i32,
    /// In the middle of a round: the horse die. Its moves and abilities have been carried out.
    pub rolled: Option<Horse>,
    /// In the middle of a round: whose turn it is. The active seat's if left out.
    pub player: Option<i32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SeatLayout {
    /// The edition's starting cash if left out.
    pub cash: Option<i32>,
    /// None if left out, but the solo rival has those of its sheet.
    pub bets: Option<BTreeMap<Horse, i32>>,
    pub concessions: Cells,
    pub helmets: Horses,
    pub jerseys: Horses,
    pub horses: Horses,
    pub wilds_used: i32,
    pub bonuses_used: BTreeMap<Bonus, i32>,
}

/// A different starting card for each player, as indices into the edition's.
pub fn deal(edition: &Edition, players: usize, seed: u64) -> Result<Vec<usize>, FieldError> {
    within("players", players, MIN_SEATS..=MAX_SEATS)?;
    let count = edition.starting_cards.len();
    require(players <= count, "players", format_args!("the edition has {count} starting cards"))?;
    let mut deck: Vec<usize> = (0..count).collect();
    // Rolls count up from 0, so the deal counts down from the other end.
    let draw = |seat| deck.swap_remove(below(deck.len(), derive_seed(seed, !(seat as u64))));
    Ok((0..players).map(draw).collect())
}

impl Table {
    /// The start of a game in which each seat holds the starting card with that index.
    pub fn at_start(edition: &Edition, cards: Cards, dealt: &[usize]) -> Self {
        let seat = |&index: &usize| {
            let StartingCard { bets, concessions, .. } = edition.starting_cards[index].clone();
            SeatLayout { bets: Some(bets), concessions, ..SeatLayout::default() }
        };
        Self { cards, seats: dealt.iter().map(seat).collect(), ..Self::default() }
    }
}

impl State {
    /// `market` holds the cards that `table` names.
    pub fn new(edition: &Edition, market: Market, table: &Table) -> Result<Self, FieldError> {
        let Table { positions, marks, finished, .. } = table.clone();
        let seats = within("seats, their number", table.seats.len(), MIN_SEATS..=MAX_SEATS)?;
        let seat = |field, seat| within(field, seat, 0..=seats as i32 - 1).map(|n| n as usize);
        let active = seat("active", table.active)?;
        let player = seat("player", table.player.unwrap_or(table.active))?;
        let problem = "must be the active seat, unless `rolled` says that a round is under way";
        require(player == active || table.rolled.is_some(), "player", problem)?;

        let race = Race::new(edition, market, &RaceLayout { positions, marks, finished })?;
        let mut state = Self {
            rules: Rules::new(edition, market),
            race,
            sheets: [Sheet::default(); MAX_SEATS],
            seats: seats.max(RIVAL + 1),
            players: seats,
            active,
            player,
            rolled: table.rolled.unwrap_or_default(),
            turns_left: (active + seats - player - 1) % seats,
            prompt: match table.rolled {
                Some(_) => Prompt::Turn,
                None if race.is_over() => Prompt::Over,
                None => Prompt::Roll,
            },
            source: None,
            bonuses_due: 0,
            bonus: Bonus::Cash,
            waiting: Default::default(),
            acted: Default::default(),
        };
        for (seat, layout) in table.seats.iter().enumerate() {
            state.seat(seat, layout).map_err(|error| FieldError { seat: Some(seat), ..error })?;
        }
        if state.is_solo() {
            let mut rival = table.rival.clone().unwrap_or_default();
            let SeatLayout { cash, bets, horses, .. } = rival.clone();
            let plain = SeatLayout { cash, bets, horses, ..SeatLayout::default() };
            require(rival == plain, "rival", "has only cash, bets and horses")?;
            rival.cash.get_or_insert(edition.solo.starting_cash(table.difficulty));
            rival.bets.get_or_insert_with(|| edition.solo.bets.clone());
            state.seat(RIVAL, &rival).map_err(|error| error.inside("rival"))?;
        }
        require(state.is_solo() || table.rival.is_none(), "rival", "only a solo game has one")?;
        let problem = "only a solo game has one";
        require(state.is_solo() || table.difficulty.is_normal(), "difficulty", problem)?;
        Ok(state)
    }

    /// The inverse of [`State::new`], but for a question that is open within a turn.
    pub fn table(&self, edition: &Edition, market: Market) -> Table {
        let RaceLayout { positions, marks, finished } = self.race.layout(edition, market);
        Table {
            cards: edition.card_names(market),
            positions,
            marks,
            finished,
            seats: self.sheets[..self.players].iter().map(SeatLayout::from).collect(),
            rival: self.sheets().get(self.players).map(SeatLayout::from),
            difficulty: Difficulty::Normal,
            active: self.active as i32,
            rolled: self.rolled(),
            player: self.needs_action().then_some(self.player as i32),
        }
    }

    fn seat(&mut self, seat: usize, layout: &SeatLayout) -> Result<(), FieldError> {
        let (rules, sheet) = (&self.rules, &mut self.sheets[seat]);
        sheet.cash = within("cash", layout.cash.unwrap_or(rules.money.start), 0..=MAX_DOLLARS)?;
        for (&horse, &bet) in layout.bets.iter().flatten() {
            sheet.bets[horse] = within(format_args!("bets.{horse}"), bet, 0..=MAX_DOLLARS)?;
        }
        check_cells(layout.concessions, rules.grid)?;
        sheet.concessions = layout.concessions;
        sheet.helmets = layout.helmets;
        sheet.jerseys = layout.jerseys;
        sheet.wilds_used = within("wilds_used", layout.wilds_used, 0..=rules.wilds.into())? as u8;
        for (&bonus, &times) in &layout.bonuses_used {
            let (field, boxes) = (format_args!("bonuses_used.{bonus}"), rules.bonus(bonus).boxes);
            sheet.bonuses_used[bonus as usize] = within(field, times, 0..=boxes)? as u8;
        }
        let used: i32 = layout.bonuses_used.values().sum();
        let (rows, columns) = layout.concessions.complete_lines(rules.grid);
        let lines = rows + columns;
        if used as usize > lines {
            return Err(FieldError::of("bonuses_used", Problem::TooManyBonuses { used, lines }));
        }
        for horse in layout.horses.iter() {
            if let Some(owner) = self.owner(horse) {
                let problem = Problem::AlsoOwns { seat: owner, horse: horse.number() };
                return Err(FieldError::of("horses", problem));
            }
            self.hand_over(horse, seat);
        }
        Ok(())
    }
}

impl From<&Sheet> for SeatLayout {
    fn from(sheet: &Sheet) -> Self {
        let used = Bonus::VARIANTS.iter().copied().zip(sheet.bonuses_used.map(i32::from));
        Self {
            cash: Some(sheet.cash),
            bets: Some(Horse::all().zip(sheet.bets).filter(|&(_, bet)| bet > 0).collect()),
            concessions: sheet.concessions,
            helmets: sheet.helmets,
            jerseys: sheet.jerseys,
            horses: sheet.horses,
            wilds_used: sheet.wilds_used.into(),
            bonuses_used: used.filter(|&(_, times)| times > 0).collect(),
        }
    }
}
