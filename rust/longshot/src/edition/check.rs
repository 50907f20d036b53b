//! Refuses components that make no game. The limits also keep every sum inside its integer type.

use std::fmt::Display;

use super::market::same_name;
use super::{Bonus, Card, Components, MAX_ABILITIES_A_CARD, StartingCard};
use crate::dice::Die;
use crate::fields::{FieldError, require, within};
use crate::grid::{Cells, MAX_SIDE};
use crate::horse::HORSES;

const MAX_NAME: usize = 60;
pub(super) const MAX_ENTRIES: usize = 200;

type Checked = Result<(), FieldError>;

impl Components {
    pub(super) fn check(&self) -> Checked {
        check_name("name", &self.name)?;
        self.check_track().map_err(|error| error.inside("track"))?;
        self.check_money().map_err(|error| error.inside("money"))?;
        self.check_sheet().map_err(|error| error.inside("sheet"))?;
        self.check_bonuses().map_err(|error| error.inside("bonuses"))?;
        check_name("solo.name", &self.solo.name)?;
        self.solo.check().map_err(|error| error.inside("solo"))?;

        within("starting_cards, their number", self.starting_cards.len(), 2..=MAX_ENTRIES)?;
        check_names("starting_cards", self.starting_cards.iter().map(|card| &card.name))?;
        for (index, card) in self.starting_cards.iter().enumerate() {
            let checked = card.check(self.grid());
            checked.map_err(|error| error.inside(format!("starting_cards[{index}]")))?;
        }
        within("cards, their number", self.cards.len(), 8..=MAX_ENTRIES)?;
        for (index, card) in self.cards.iter().enumerate() {
            let checked = card.check();
            checked.map_err(|error| error.inside(format!("cards[{index}] ({:?})", card.name)))?;
        }
        within("sets, their number", self.sets.len(), 1..=MAX_ENTRIES)?;
        let cards = self.cards.iter().map(|card| &card.name);
        check_names("cards", cards.clone())?;
        check_names("sets", cards.chain(self.sets.keys()))?;
        for name in self.sets.keys().chain([&self.default_set]) {
            self.set(name, "default_set")?;
        }
        Ok(())
    }

    fn check_track(&self) -> Checked {
        let track = &self.track;
        within("finish", track.finish, 2..=100)?;
        within("no_bet", track.no_bet, 1..=track.finish)?;
        if let Some(distances) = &track.distances {
            let problem = format_args!("must list {HORSES} horses, not {}", distances.len());
            require(distances.len() == HORSES, "distances", problem)?;
            for (index, &distance) in distances.iter().enumerate() {
                within(format_args!("distances[{index}]"), distance, 1..=track.finish)?;
            }
        }
        let can_stall = track.movement_die.is_empty() || track.movement_die.iter().any(|&n| n < 1);
        let problem = "every face must move 1 or more, or a race might never end";
        require(!can_stall, "movement_die", problem)?;
        within("movement_die, its number of faces", track.movement_die.len(), 1..=Die::MAX_FACES)?;
        all_within("movement_die", &track.movement_die, 20)
    }

    fn check_money(&self) -> Checked {
        let money = &self.money;
        within("start", money.start, 0..=1000)?;
        within("max_bet", money.max_bet, 1..=9)?;
        within("refund", money.refund, 0..=10)?;
        within("pair", money.pair, 0..=1000)?;
        all_within("purses", &money.purses, 1000)?;
        let mut rows = money.odds.iter().enumerate();
        rows.try_for_each(|(index, row)| all_within(format!("odds[{index}]"), row, 100))
    }

    fn check_sheet(&self) -> Checked {
        let grid = &self.sheet.grid;
        within("wilds", self.sheet.wilds, 0..=20)?;
        within("grid, its number of rows", grid.len(), 2..=MAX_SIDE)?;
        let width = within("grid, its number of columns", grid[0].len(), 2..=MAX_SIDE)?;
        grid.iter().enumerate().try_for_each(|(index, row)| {
            let problem = format_args!("has {} cells, but the first row has {width}", row.len());
            require(row.len() == width, format_args!("grid[{index}]"), problem)
        })
    }

    fn check_bonuses(&self) -> Checked {
        for (bonus, entry) in &self.bonuses {
            within(format!("{bonus}.boxes"), entry.boxes, 0..=20)?;
            let amounts = match bonus {
                Bonus::Cash => 1..=100,
                Bonus::Helmet | Bonus::Jersey | Bonus::Horse => 0..=0,
                _ => 1..=20,
            };
            within(format!("{bonus}.amount"), entry.amount, amounts)?;
        }
        Ok(())
    }
}

impl StartingCard {
    fn check(&self, grid: Cells) -> Checked {
        for (horse, &bet) in &self.bets {
            within(format!("bets.{horse}"), bet, 0..=100)?;
        }
        check_cells(self.concessions, grid)
    }
}

impl Card {
    fn check(&self) -> Checked {
        within("cost", self.cost, 0..=1000)?;
        within("abilities, their number", self.abilities.len(), 0..=MAX_ABILITIES_A_CARD)?;
        self.abilities.iter().enumerate().try_for_each(|(index, ability)| {
            ability.check().map_err(|error| error.inside(format!("abilities[{index}]")))
        })
    }
}

pub(crate) fn check_cells(concessions: Cells, grid: Cells) -> Checked {
    match (concessions & !grid).iter().next() {
        Some(cell) => Err(FieldError::new("concessions", format!("the grid has no cell {cell}"))),
        None => Ok(()),
    }
}

fn all_within(field: impl Display, values: &[i32], most: i32) -> Checked {
    values.iter().enumerate().try_for_each(|(index, &value)| {
        within(format_args!("{field}[{index}]"), value, 0..=most).map(drop)
    })
}

fn check_name(field: &str, name: &str) -> Checked {
    let fits = !name.trim().is_empty() && name.chars().count() <= MAX_NAME;
    let problem = format_args!("a name is 1 to {MAX_NAME} printable characters");
    require(fits && !name.contains(char::is_control), field, problem)
}

fn check_names<'a>(field: &str, names: impl Iterator<Item = &'a String> + Clone) -> Checked {
    for (index, name) in names.clone().enumerate() {
        check_name(field, name)?;
        let is_new = !names.clone().take(index).any(|earlier| same_name(earlier, name));
        require(is_new, field, format_args!("the name {name:?} is used twice"))?;
    }
    Ok(())
}
