//! A game's steps in words.

use super::{Correction, Game, Sheet, State, Step};
use crate::dice::Roll;
use crate::edition::Market;
use crate::horse::{Horse, Horses, PLACES};

const ORDINALS: [&str; PLACES] = ["first", "second", "third"];

/// One step of a game, in words.
#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    pub seat: usize,
    /// The step's short text.
    pub step: String,
    pub text: String,
    /// What followed from it without a choice.
    pub effects: Vec<String>,
}

impl Game {
    /// `names` has one for each player.
    pub fn log(&self, names: &[String]) -> Vec<LogEntry> {
        let mut log = Vec::new();
        self.replay(|step, before, after, market| {
            let (text, mut effects) = match step {
                &Step::Roll(roll) => {
                    let text = format!("roll horse {}, move {}", roll.horse, roll.steps);
                    (text, roll_effects(roll, before))
                }
                &Step::Action(action) => (before.describe(action), Vec::new()),
                Step::Correction(correction) => {
                    let mut effects = race_changes(before, after);
                    effects.extend(sheet_changes(correction, before, after, names));
                    effects.extend(self.other_changes(correction, after, market, names));
                    ("correct the table".into(), effects)
                }
            };
            effects.extend(after.acted.iter().map(|index| {
                let held = after.rules.abilities[index];
                let name = &self.edition().card(market, held.card).name;
                format!("{name} (horse {}): {}", held.card, held.ability.text(held.card))
            }));
            log.push(LogEntry { seat: before.player, step: step.to_string(), text, effects });
        });
        log
    }

    fn other_changes(
        &self,
        correction: &Correction,
        after: &State,
        market: Market,
        names: &[String],
    ) -> Vec<String> {
        let mut changes = Vec::new();
        if correction.changes("cards") {
            let cards = self.edition().card_names(market).0.join(", ");
            changes.push(format!("The cards are {cards}."));
        }
        if correction.changes_turn() {
            changes.push(format!("Next, {}: {}.", names[after.player], after.question()));
        }
        changes
    }
}

fn roll_effects(roll: Roll, before: &State) -> Vec<String> {
    let after = before.raced(roll);
    let (from, to) = (before.race.positions(), after.race.positions());
    let moved = before.race.bar(roll.horse) & Horses::that(|horse| from[horse] != to[horse]);
    let mut effects =
        Vec::from_iter((!moved.is_empty()).then(|| format!("The bar moves {moved}.")));
    let finishers = after.race.podium().iter().zip(ORDINALS).skip(before.race.podium().len());
    effects.extend(finishers.map(|(horse, place)| format!("Horse {horse} finishes {place}.")));
    effects.extend(before.is_solo().then(|| before.describe_rival(roll)));
    effects
}

fn race_changes(before: &State, after: &State) -> Vec<String> {
    let (old, new, mut changes) = (&before.race, &after.race, Vec::new());
    for horse in Horse::all() {
        let space = new.positions()[horse];
        match new.place_of(horse) {
            place if (place, space) == (old.place_of(horse), old.positions()[horse]) => {}
            Some(place) => changes.push(format!("Horse {horse} is {}.", ORDINALS[place])),
            None => changes.push(format!("Horse {horse} is on space {space}.")),
        }
        if new.bar(horse) != old.bar(horse) {
            changes.push(format!("The bar of horse {horse} moves {}.", new.bar(horse)));
        }
    }
    changes
}

fn sheet_changes(
    correction: &Correction,
    before: &State,
    after: &State,
    names: &[String],
) -> Vec<String> {
    let sentence = |(seat, fields): (Option<usize>, &toml::Table)| {
        let index = seat.unwrap_or(after.players);
        let (old, new) = (&before.sheets[index], &after.sheets[index]);
        let parts: Vec<_> = fields.keys().map(|field| sheet_field(field, old, new)).collect();
        format!("{}: {}.", seat.map_or("The rival", |seat| &names[seat]), parts.join("; "))
    };
    correction.sheets().map(sentence).collect()
}

fn sheet_field(field: &str, old: &Sheet, new: &Sheet) -> String {
    let listed =
        |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(", ") };
    let horses = |horses: Horses| listed(horses.iter().map(|horse| horse.to_string()).collect());
    match field {
        "cash" => format!("cash ${}", new.cash),
        "bets" => {
            let changed = Horse::all().filter(|&horse| old.bets[horse] != new.bets[horse]);
            listed(changed.map(|horse| format!("${} on horse {horse}", new.bets[horse])).collect())
        }
        "concessions" => {
            format!("concessions {}", listed(new.concessions.iter().map(String::from).collect()))
        }
        "helmets" => format!("helmets {}", horses(new.helmets)),
        "jerseys" => format!("jerseys {}", horses(new.jerseys)),
        "horses" => format!("horses {}", horses(new.horses)),
        "wilds_used" => format!("wilds used {}", new.wilds_used),
        _ => format!("bonuses used {}", new.bonuses_used.iter().sum::<u8>()),
    }
}
