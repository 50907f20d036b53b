//! Tables that no deal leads to, as other starting cards and corrections make them.

use flipstakes_longshot::bots::Bot;
use flipstakes_longshot::edition::{Bonus, Market};
use flipstakes_longshot::game::{SeatLayout, State};
use flipstakes_longshot::{Edition, Horse, Horses};
use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_xoshiro::Xoshiro256PlusPlus as Random;

/// The game after some rounds of `steady`, or none, with parts of its table drawn anew.
pub fn scrambled(
    edition: &Edition,
    market: Market,
    mut state: State,
    random: &mut Random,
) -> State {
    for _ in 0..random.random_range(-14..14) {
        let mut next = state;
        next.roll_unchecked(state.race().track().die.roll(random.random()));
        while let Some(action) = Bot::Steady.choose(&next, random.random(), &|| false) {
            next.apply_unchecked(action);
        }
        state = if next.race().podium().is_empty() { next } else { state };
    }
    let mut table = state.table(edition, market);
    let share = random.random_range(0.1..1.0);
    for seat in &mut table.seats {
        scramble_sheet(edition, seat, share, random);
    }
    if let Some(rival) = &mut table.rival {
        rival.cash = Some(amount(110, random));
    }
    if random.random_bool(0.4 * share) {
        let farthest = random.random_range(1..edition.track.finish);
        let drawn = |start: u8| random.random_range(0..=farthest).max(start.into());
        table.positions = Some(state.race().track().starts.map(drawn).to_vec());
    }
    if random.random_bool(0.4 * share) {
        let share = random.random_range(0.0..0.3);
        table.marks = Horse::all().map(|card| (card, horses(share, random))).collect();
    }
    if random.random_bool(0.5 * share) {
        table.seats.iter_mut().chain(&mut table.rival).for_each(|seat| seat.horses = Horses::NONE);
        for horse in horses(random.random(), random).iter() {
            let owner = table.seats.iter_mut().chain(&mut table.rival).choose(random);
            owner.into_iter().for_each(|owner| owner.horses.insert(horse));
        }
    }
    table.active = random.random_range(0..table.seats.len() as i32);
    State::new(edition, market, &table).expect("every field is in its range")
}

/// Each part is drawn anew with about the chance `share`.
fn scramble_sheet(edition: &Edition, seat: &mut SeatLayout, share: f64, random: &mut Random) {
    if random.random_bool(0.7 * share) {
        seat.cash = Some(amount(70, random));
    }
    if random.random_bool(share) {
        let (backed, most) = (horses(density(random), random), 3 + amount(15, random));
        seat.bets =
            Some(backed.iter().map(|horse| (horse, random.random_range(1..=most))).collect());
    }
    for marked in [&mut seat.helmets, &mut seat.jerseys] {
        if random.random_bool(0.5 * share) {
            *marked = horses(density(random), random);
        }
    }
    if random.random_bool(0.5 * share) {
        seat.wilds_used = random.random_range(0..=edition.sheet.wilds);
    }
    if random.random_bool(share) {
        let (grid, share) = (edition.grid(), density(random));
        seat.concessions = grid.iter().filter(|_| random.random_bool(share)).collect();
        seat.bonuses_used.clear();
        let (rows, columns) = seat.concessions.complete_lines(grid);
        let boxes =
            edition.bonuses.iter().flat_map(|(&bonus, each)| (0..each.boxes).map(move |_| bonus));
        let taken = if random.random_bool(0.7) { rows + columns } else { 0 };
        let used: Vec<Bonus> = boxes.sample(random, taken);
        used.into_iter().for_each(|bonus| *seat.bonuses_used.entry(bonus).or_default() += 1);
    }
}

/// From 0 to 1, and more often small. One in six is 0, for a blank.
fn density(random: &mut Random) -> f64 {
    let drawn = random.random_range(-0.2..1.0_f64).max(0.0);
    drawn * drawn.sqrt()
}

fn amount(most: i32, random: &mut Random) -> i32 {
    (f64::from(most) * random.random::<f64>().powi(2)) as i32
}

fn horses(share: f64, random: &mut Random) -> Horses {
    Horse::all().filter(|_| random.random_bool(share)).collect()
}
