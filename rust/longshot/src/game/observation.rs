//! The table as a row of numbers, for agents that learn. Trained agents rely on the order.

use super::{Prompt, Sheet, State};
use crate::edition::{Bonus, Edition};
use crate::horse::{HORSES, Horse, Horses, PLACES};

/// The prompts that an agent can meet: the dice are rolled for it.
const PROMPTS: usize = 7;
/// Amounts are divided by this, so that usual ones lie near the flags' 0 and 1.
const SCALE: f32 = 10.0;
const RACE_AND_PROMPT: usize = (1 + PLACES + HORSES + 3) * HORSES + PROMPTS + 2;

/// The eight bits of each byte, as numbers.
static FLAGS: [[f32; 8]; 256] = {
    let (mut table, mut at) = ([[0.0; 8]; 256], 0);
    while at < 256 * 8 {
        table[at / 8][at % 8] = (((at / 8) >> (at % 8)) & 1) as f32;
        at += 1;
    }
    table
};

/// Writes observations of one edition's games.
#[derive(Clone, Debug)]
pub struct Observer {
    /// How many cells each row of the concession grid has.
    grid_rows: Vec<usize>,
    bonuses: Vec<Bonus>,
}

impl Observer {
    pub fn new(edition: &Edition) -> Self {
        let grid_rows = edition.sheet.grid.iter().map(Vec::len).collect();
        Self { grid_rows, bonuses: edition.bonuses.keys().copied().collect() }
    }

    /// How many numbers an observation of so many sheets has. The solo rival's is one.
    pub fn size(&self, seats: usize) -> usize {
        let cells: usize = self.grid_rows.iter().sum();
        RACE_AND_PROMPT + seats * (4 + 4 * HORSES + cells + self.bonuses.len())
    }

    /// What `viewer` sees: the race, the prompt, and then each sheet, its own first.
    pub fn write(&self, state: &State, viewer: usize, out: &mut [f32]) {
        let (race, mut row) = (&state.race, Row(out));
        let finish = f32::from(race.track().finish);
        row.put(race.positions().map(|space| f32::from(space) / finish));
        (0..PLACES).for_each(|place| row.put(one_or_none(race.podium().get(place).copied())));
        Horse::all().for_each(|horse| row.put(flags(race.bar(horse))));
        let kind = &FLAGS[prompt_bit(state.prompt)];
        row.put::<PROMPTS>(std::array::from_fn(|index| kind[index]));
        let (subject, amount) = state.prompt_subject();
        for horse in [state.rolled(), state.asking_card(), subject] {
            row.put(one_or_none(horse));
        }
        row.put([scaled(amount), state.bonuses_due.into()]);
        for seat in (viewer..state.seats).chain(0..viewer) {
            row.put([seat == state.active, seat == state.player].map(f32::from));
            self.write_sheet(&state.sheets[seat], &mut row);
        }
    }

    #[inline(always)]
    fn write_sheet(&self, sheet: &Sheet, row: &mut Row) {
        row.put([scaled(sheet.cash), sheet.wilds_used.into()]);
        row.put(sheet.bets.map(scaled));
        for horses in [sheet.helmets, sheet.jerseys, sheet.horses] {
            row.put(flags(horses));
        }
        for (byte, &width) in sheet.concessions.bytes().into_iter().zip(&self.grid_rows) {
            row.put_first(&FLAGS[usize::from(byte)], width);
        }
        for (number, &bonus) in row.take(self.bonuses.len()).iter_mut().zip(&self.bonuses) {
            *number = sheet.bonuses_used[bonus as usize].into();
        }
    }
}

/// What is left of an observation to write.
struct Row<'a>(&'a mut [f32]);

impl<'a> Row<'a> {
    #[inline(always)]
    fn take(&mut self, count: usize) -> &'a mut [f32] {
        let (taken, rest) = std::mem::take(&mut self.0).split_at_mut(count);
        self.0 = rest;
        taken
    }

    #[inline(always)]
    fn put<const N: usize>(&mut self, numbers: [f32; N]) {
        self.take(N).copy_from_slice(&numbers);
    }

    /// A copy of a fixed size is far quicker, and what it writes too many is overwritten next.
    #[inline(always)]
    fn put_first(&mut self, numbers: &[f32; 8], count: usize) {
        match self.0.first_chunk_mut() {
            Some(room) => *room = *numbers,
            None => self.0[..count].copy_from_slice(&numbers[..count]),
        }
        self.take(count);
    }
}

fn prompt_bit(prompt: Prompt) -> usize {
    match prompt {
        Prompt::Roll => 0,
        Prompt::Turn => 1,
        Prompt::Bonus => 1 << 1,
        Prompt::Move { .. } => 1 << 2,
        Prompt::FreeBet { .. } => 1 << 3,
        Prompt::FreeAction { .. } | Prompt::PlainJersey | Prompt::Buy(_) => 1 << 4,
        Prompt::Mark(_) => 1 << 5,
        Prompt::Over => 1 << 6,
    }
}

fn scaled(amount: i32) -> f32 {
    amount as f32 / SCALE
}

fn flags(horses: Horses) -> [f32; HORSES] {
    FLAGS[usize::from(horses.bits())]
}

fn one_or_none(horse: Option<Horse>) -> [f32; HORSES] {
    flags(horse.map_or(Horses::NONE, Horse::alone))
}
