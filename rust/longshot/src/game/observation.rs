//! The table as a row of numbers, for agents that learn. Trained agents rely on the order.

use super::{Sheet, State};
use crate::edition::Edition;
use crate::horse::{Horse, Horses, PLACES};

/// The prompts that an agent can meet: the dice are rolled for it.
const PROMPTS: [&str; 7] = ["turn", "bonus", "move", "free_bet", "free_action", "mark", "over"];
/// Amounts are divided by this, so that usual ones lie near the flags' 0 and 1.
const SCALE: f32 = 10.0;

impl State {
    /// What `viewer` sees: the race, the prompt, and then each sheet, its own first.
    pub fn observation(&self, edition: &Edition, viewer: usize) -> Vec<f32> {
        let (race, mut row) = (&self.race, Vec::new());
        row.extend(race.positions().map(|space| f32::from(space) / f32::from(race.track().finish)));
        for place in 0..PLACES {
            row.extend(flags(race.podium().get(place).copied().into_iter().collect()));
        }
        row.extend(Horse::all().flat_map(|horse| flags(race.bar(horse))));
        row.extend(PROMPTS.map(|name| f32::from(name == <&str>::from(self.prompt))));
        let (subject, amount) = self.prompt_subject();
        for horse in [self.rolled(), self.asking_card(), subject] {
            row.extend(flags(horse.into_iter().collect()));
        }
        row.extend([scaled(amount), self.bonuses_due.into()]);
        for seat in (0..self.seats).map(|offset| (viewer + offset) % self.seats) {
            row.extend([seat == self.active, seat == self.player].map(f32::from));
            add_sheet(&mut row, &self.sheets[seat], edition);
        }
        row
    }
}

fn add_sheet(row: &mut Vec<f32>, sheet: &Sheet, edition: &Edition) {
    row.extend([scaled(sheet.cash), sheet.wilds_used.into()]);
    row.extend(sheet.bets.map(scaled));
    row.extend([sheet.helmets, sheet.jerseys, sheet.horses].into_iter().flat_map(flags));
    row.extend(edition.cells().map(|(cell, _)| f32::from(sheet.concessions.contains(cell))));
    row.extend(edition.bonuses.keys().map(|&bonus| f32::from(sheet.bonuses_used[bonus as usize])));
}

fn scaled(amount: i32) -> f32 {
    amount as f32 / SCALE
}

fn flags(horses: Horses) -> impl Iterator<Item = f32> {
    Horse::all().map(move |horse| horses.contains(horse).into())
}
