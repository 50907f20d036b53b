//! Completes an edition that holds only what differs from the default one.

use super::market::same_name;
use super::{Card, StartingCard};
use crate::fields::FieldError;
use crate::reading::{Data, read_data};

/// A file with all of these is a whole edition, and what it leaves out of them does not exist.
const SECTIONS: [&str; 7] =
    ["track", "money", "sheet", "bonuses", "sets", "starting_cards", "cards"];
/// Tables that are one value, such as a starting card's two bets.
const WHOLE_TABLES: [&str; 1] = ["bets"];

pub(super) fn is_whole(fields: &toml::Table) -> bool {
    SECTIONS.iter().all(|&section| fields.contains_key(section))
}

/// Tables change key by key, and cards by name. Any other value is replaced.
pub(super) fn overlay(base: &mut toml::Table, changes: toml::Table) -> Result<(), FieldError> {
    for (key, change) in changes {
        match (key.as_str(), base.get_mut(&key), change) {
            ("cards", Some(Data::Array(cards)), Data::Array(changes)) => {
                by_name(&key, cards, changes, |card| read_data::<Card>(card).map(drop))?;
            }
            ("starting_cards", Some(Data::Array(cards)), Data::Array(changes)) => {
                by_name(&key, cards, changes, |card| read_data::<StartingCard>(card).map(drop))?;
            }
            (name, Some(Data::Table(table)), Data::Table(changes))
                if !WHOLE_TABLES.contains(&name) =>
            {
                overlay(table, changes)?;
            }
            (_, _, change) => _ = base.insert(key, change),
        }
    }
    Ok(())
}

/// Each card is read at once, so that an error counts the file's cards and not the default ones.
fn by_name(
    field: &str,
    cards: &mut Vec<Data>,
    changes: Vec<Data>,
    read: fn(Data) -> Result<(), FieldError>,
) -> Result<(), FieldError> {
    let name = |card: &Data| card.get("name").and_then(Data::as_str).map(str::to_owned);
    let mut changed = Vec::new();
    for (index, change) in changes.into_iter().enumerate() {
        let (field, wanted) = (format!("{field}[{index}]"), name(&change));
        let is_wanted =
            |card| name(card).zip(wanted.as_ref()).is_some_and(|(a, b)| same_name(&a, b));
        let known = cards.iter().position(is_wanted);
        let at = known.unwrap_or(cards.len());
        if changed.contains(&at) {
            return Err(FieldError::new(field, "an earlier entry has the same name"));
        }
        changed.push(at);
        match (cards.get_mut(at), change) {
            (Some(Data::Table(card)), Data::Table(mut change)) => {
                change.remove("name");
                overlay(card, change)?;
            }
            (_, change) => cards.push(change),
        }
        read(cards[at].clone()).map_err(|error| match (known, &wanted) {
            (None, Some(_)) if error.field.is_empty() => {
                let hint = "the default edition has no card of that name, so it needs every field";
                FieldError::new(&field, format!("{}; {hint}", error.problem))
            }
            _ => error.inside(&field),
        })?;
        if changed.len() > super::check::MAX_ENTRIES {
            break; // the checks refuse so many
        }
    }
    Ok(())
}
