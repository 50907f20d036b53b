//! A game's steps, and what followed from each, as facts for a catalogue to word.

use serde::Serialize;
use strum::VariantNames;

use super::{Correction, Deed, Game, Question, RivalMove, Sheet, State, Step};
use crate::dice::Roll;
use crate::edition::{Ability, Market};
use crate::grid::Cells;
use crate::horse::{Horse, Horses};

/// One step of a game.
#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    pub seat: usize,
    pub step: Step,
    pub deed: Deed,
    /// What followed from it without a choice.
    pub events: Vec<Event>,
}

/// A `place` counts from 0.
#[derive(Clone, Debug, PartialEq, Serialize, VariantNames)]
#[serde(tag = "event")]
pub enum Event {
    BarMoves { horses: Horses },
    Finishes { horse: Horse, place: usize },
    AbilityActs { card: String, horse: Horse, ability: Ability },
    RivalActs { does: RivalMove },
    RivalCannotPay { wanted: RivalMove, does: RivalMove },
    RivalTooLate { wanted: RivalMove, does: RivalMove },
    PlaceCorrected { horse: Horse, place: usize },
    SpaceCorrected { horse: Horse, space: u8 },
    BarCorrected { horse: Horse, horses: Horses },
    SheetCorrected { seat: usize, changes: Vec<SheetChange> },
    RivalCorrected { changes: Vec<SheetChange> },
    CardsCorrected { cards: Vec<String> },
    TurnCorrected { seat: usize, asked: Question },
}

/// What a corrected part of a sheet now holds.
#[derive(Clone, Debug, PartialEq, Serialize, VariantNames)]
#[serde(tag = "change")]
pub enum SheetChange {
    Cash { dollars: i32 },
    Bet { dollars: i32, horse: Horse },
    Concessions { items: Cells },
    Helmets { items: Horses },
    Jerseys { items: Horses },
    Horses { items: Horses },
    WildsUsed { count: u8 },
    BonusesUsed { count: u8 },
}

impl Game {
    /// The entries from the step with index `first` on.
    pub fn log(&self, first: usize) -> Vec<LogEntry> {
        let (mut log, mut indices) = (Vec::new(), 0..);
        self.replay(|step, before, after, market| {
            if indices.next() < Some(first) {
                return;
            }
            let (deed, mut events) = match step {
                &Step::Roll(roll) => {
                    (Deed::Roll { horse: roll.horse, face: roll.steps }, roll_events(roll, before))
                }
                &Step::Action(action) => (before.deed(action), Vec::new()),
                Step::Correction(correction) => {
                    let mut events = race_changes(before, after);
                    events.extend(sheet_changes(correction, before, after));
                    events.extend(self.other_changes(correction, after, market));
                    (Deed::Correct, events)
                }
            };
            events.extend(after.acted.iter().map(|index| {
                let held = after.rules.abilities[index];
                let card = self.edition().card(market, held.card).name.clone();
                Event::AbilityActs { card, horse: held.card, ability: held.ability }
            }));
            log.push(LogEntry { seat: before.player, step: step.clone(), deed, events });
        });
        log
    }

    fn other_changes(&self, correction: &Correction, after: &State, market: Market) -> Vec<Event> {
        let mut changes = Vec::new();
        if correction.changes("cards") {
            changes.push(Event::CardsCorrected { cards: self.edition().card_names(market).0 });
        }
        if correction.changes_turn() {
            changes.push(Event::TurnCorrected { seat: after.player, asked: after.question() });
        }
        changes
    }
}

fn roll_events(roll: Roll, before: &State) -> Vec<Event> {
    let after = before.raced(roll);
    let (from, to) = (before.race.positions(), after.race.positions());
    let horses = before.race.bar(roll.horse) & Horses::that(|horse| from[horse] != to[horse]);
    let mut events = Vec::from_iter((!horses.is_empty()).then_some(Event::BarMoves { horses }));
    let finishers = after.race.podium().iter().enumerate().skip(before.race.podium().len());
    events.extend(finishers.map(|(place, &horse)| Event::Finishes { horse, place }));
    events.extend(before.is_solo().then(|| rival_event(roll, &after)));
    events
}

/// `raced` is the table once the horses have moved.
fn rival_event(roll: Roll, raced: &State) -> Event {
    let [wanted, does] = [raced.rules.rival.printed(roll), raced.rival_action(roll)]
        .map(|action| raced.rival_move(action, roll.horse));
    match raced.rival_price(roll) {
        _ if wanted == does => Event::RivalActs { does },
        Some(_) => Event::RivalCannotPay { wanted, does },
        None => Event::RivalTooLate { wanted, does },
    }
}

fn race_changes(before: &State, after: &State) -> Vec<Event> {
    let (old, new, mut changes) = (&before.race, &after.race, Vec::new());
    for horse in Horse::all() {
        let space = new.positions()[horse];
        match new.place_of(horse) {
            place if (place, space) == (old.place_of(horse), old.positions()[horse]) => {}
            Some(place) => changes.push(Event::PlaceCorrected { horse, place }),
            None => changes.push(Event::SpaceCorrected { horse, space }),
        }
        if new.bar(horse) != old.bar(horse) {
            changes.push(Event::BarCorrected { horse, horses: new.bar(horse) });
        }
    }
    changes
}

fn sheet_changes(correction: &Correction, before: &State, after: &State) -> Vec<Event> {
    let event = |(seat, fields): (Option<usize>, &toml::Table)| {
        let index = seat.unwrap_or(after.players);
        let (old, new) = (&before.sheets[index], &after.sheets[index]);
        let changes = fields.keys().flat_map(|field| field_changes(field, old, new)).collect();
        match seat {
            Some(seat) => Event::SheetCorrected { seat, changes },
            None => Event::RivalCorrected { changes },
        }
    };
    correction.sheets().map(event).collect()
}

fn field_changes(field: &str, old: &Sheet, new: &Sheet) -> Vec<SheetChange> {
    vec![match field {
        "bets" => {
            let changed = Horse::all().filter(|&horse| old.bets[horse] != new.bets[horse]);
            return changed
                .map(|horse| SheetChange::Bet { dollars: new.bets[horse], horse })
                .collect();
        }
        "cash" => SheetChange::Cash { dollars: new.cash },
        "concessions" => SheetChange::Concessions { items: new.concessions },
        "helmets" => SheetChange::Helmets { items: new.helmets },
        "jerseys" => SheetChange::Jerseys { items: new.jerseys },
        "horses" => SheetChange::Horses { items: new.horses },
        "wilds_used" => SheetChange::WildsUsed { count: new.wilds_used },
        _ => SheetChange::BonusesUsed { count: new.bonuses_used.iter().sum() },
    }]
}
