//! Corrects a game in progress, so that it matches a real table.

use std::fmt;
use std::str::FromStr;

use super::{Prompt, State, Table};
use crate::edition::{Edition, Market};
use crate::fields::{FieldError, Problem, require};
use crate::reading::{Data, read_data, read_toml, shorten, to_data};

const WORD: &str = "correct";
const MAX_LENGTH: usize = 10_000;
/// The fields that say whose turn it is.
const TURN: [&str; 3] = ["active", "rolled", "player"];

/// The fields of a [`Table`] that change. `seats` and `rival` hold only their changed fields too,
/// `seats` may be a table by index, and `rolled = 0` ends the round.
#[derive(Clone, Debug, PartialEq)]
pub struct Correction(toml::Table);

impl Correction {
    pub fn new(fields: Data) -> Result<Self, FieldError> {
        read_data(fields).map(Self)
    }

    /// Whether the text is meant as one, rightly or not.
    pub fn is_meant(text: &str) -> bool {
        text.trim_start().starts_with(WORD)
    }

    /// The changes to the sheets, by their index. The rival's is `None`.
    pub(super) fn sheets(&self) -> impl Iterator<Item = (Option<usize>, &toml::Table)> {
        let seats = self.0.get("seats").and_then(Data::as_table).into_iter().flatten();
        let rival = self.0.get("rival").map(|sheet| (None, sheet));
        let sheets = seats.map(|(index, sheet)| (index.parse().ok(), sheet)).chain(rival);
        sheets.filter_map(|(seat, sheet)| Some((seat, sheet.as_table()?)))
    }

    pub(super) fn changes(&self, field: &str) -> bool {
        self.0.contains_key(field)
    }

    pub(super) fn changes_turn(&self) -> bool {
        TURN.iter().any(|field| self.changes(field))
    }

    fn applied_to(&self, table: &Table) -> Result<Table, FieldError> {
        let mut fields = to_data(table);
        for (name, value) in self.0.clone() {
            match (name.as_str(), fields.get_mut(&name), value) {
                ("seats", Some(Data::Array(seats)), changes) => change_seats(seats, changes)?,
                ("rival", Some(Data::Table(rival)), Data::Table(changes)) => rival.extend(changes),
                ("rolled", _, Data::Integer(0)) => _ = fields.remove("rolled"),
                (_, _, value) => _ = fields.insert(name, value),
            }
        }
        let is_new_round = self.changes("active") || !fields.contains_key("rolled");
        if is_new_round && !self.changes("player") {
            fields.remove("player");
        }
        read_data(Data::Table(fields))
    }

    /// The least that turns one table into the other.
    fn between(before: &Table, after: &Table) -> Self {
        let changed = |before: &toml::Table, mut after: toml::Table| {
            after.retain(|name, value| before.get(name) != Some(value));
            after
        };
        let mut fields = changed(&to_data(before), to_data(after));
        if fields.contains_key("seats") {
            let pairs = before.seats.iter().zip(&after.seats).enumerate();
            let seats = pairs.filter(|(_, (old, new))| old != new).map(|(index, (old, new))| {
                (index.to_string(), changed(&to_data(old), to_data(new)).into())
            });
            fields.insert("seats".into(), Data::Table(seats.collect()));
        }
        if let (Some(Data::Table(rival)), Some(old)) = (fields.get_mut("rival"), &before.rival) {
            *rival = changed(&to_data(old), rival.clone());
        }
        if before.rolled.is_some() && after.rolled.is_none() {
            fields.insert("rolled".into(), 0.into());
        }
        if let Some(player) = after.player.filter(|_| fields.contains_key("active")) {
            fields.insert("player".into(), player.into());
        }
        Self(fields)
    }
}

fn change_seats(seats: &mut [Data], changes: Data) -> Result<(), FieldError> {
    let count = seats.len();
    let by_index: Vec<(String, Data)> = match changes {
        Data::Array(all) => {
            let problem = format_args!("must list {count} seats, not {}", all.len());
            require(all.len() == count, "seats", problem)?;
            (0..count).map(|index| index.to_string()).zip(all).collect()
        }
        other => {
            read_data::<toml::Table>(other).map_err(|e| e.inside("seats"))?.into_iter().collect()
        }
    };
    for (index, change) in by_index {
        let Some(Data::Table(seat)) = index.parse().ok().and_then(|at: usize| seats.get_mut(at))
        else {
            let problem = format!("the seats are 0 to {}, not {}", count - 1, shorten(&index));
            return Err(FieldError::new("seats", problem));
        };
        seat.extend(
            read_data::<toml::Table>(change).map_err(|e| e.inside(format!("seats[{index}]")))?,
        );
    }
    Ok(())
}

impl State {
    /// The corrected state and market, and the correction without the fields that change nothing.
    pub(super) fn corrected(
        &self,
        edition: &Edition,
        market: Market,
        correction: &Correction,
    ) -> Result<(Self, Market, Correction), FieldError> {
        let before = self.table(edition, market);
        let table = correction.applied_to(&before)?;
        let new_market = edition.market(&table.cards)?;
        let mut state = Self::new(edition, new_market, &table)?;
        let least = Correction::between(&before, &state.table(edition, new_market));
        if least.0.is_empty() {
            return Err(FieldError::of("", Problem::NothingChanges));
        }
        if self.needs_action() && !least.changes_turn() {
            let is_plain = self.prompt == Prompt::Turn && self.waiting.abilities.is_empty();
            if !is_plain && new_market != market {
                return Err(FieldError::of("cards", Problem::QuestionOpen));
            }
            state.take_over_question(self);
        } else if self.is_over() && state.needs_roll() && !least.changes("active") {
            // The last round was played, so the next seat rolls.
            state.turns_left = 0;
            state.move_on();
        }
        Ok((state, new_market, least))
    }

    /// Keeps the question that was open, unless the corrected table leaves it no answer.
    fn take_over_question(&mut self, before: &Self) {
        (self.turns_left, self.bonuses_due) = (before.turns_left, before.bonuses_due);
        (self.source, self.waiting) = (before.source, before.waiting);
        self.prompt = match (before.source, before.prompt) {
            (Some(index), _) => self.question_of(index),
            (None, Prompt::Move { .. } | Prompt::FreeBet { .. }) => self.follow_up(before.bonus),
            (None, prompt) => Some(prompt),
        }
        .unwrap_or(Prompt::Roll);
        self.bonus = before.bonus;
        if !self.can_answer(self.prompt) {
            self.move_on();
        }
    }
}

impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{WORD} {}", Data::Table(self.0.clone()))
    }
}

impl FromStr for Correction {
    type Err = FieldError;

    fn from_str(text: &str) -> Result<Self, FieldError> {
        let fields = text.trim().strip_prefix(WORD).filter(|rest| rest.len() <= MAX_LENGTH);
        let read = |fields| read_toml::<toml::Table>(&format!("{WORD} = {fields}")).ok();
        match fields
            .and_then(read)
            .filter(|all| all.len() == 1)
            .and_then(|mut all| all.remove(WORD))
        {
            Some(Data::Table(fields)) => Ok(Self(fields)),
            _ => Err(FieldError::new("", "a correction reads like: correct { active = 1 }")),
        }
    }
}
