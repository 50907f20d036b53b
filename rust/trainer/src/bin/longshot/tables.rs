//! The tables that training plays at: any number of seats, any cards, and edited editions.

use anyhow::Result;
use flipstakes_longshot::edition::{Bonus, Components, Effect, Market};
use flipstakes_longshot::game::{State, Table, deal};
use flipstakes_longshot::value::Role;
use flipstakes_longshot::{Cards, Edition, Horse};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::scramble::scrambled;

/// How often each number of players, from one, sits down, for a player and for a forecaster.
const PLAYERS: [[usize; 8]; 2] = [[12, 48, 16, 16, 4, 2, 1, 1], [40, 48, 16, 16, 4, 2, 1, 1]];
const EDITIONS: usize = 24;
const MIXED_SHARE: f64 = 0.5;
/// The shares of edited editions and of scrambled tables, for a player and for a forecaster.
const EDITED_SHARE: [f64; 2] = [0.2, 0.3];
const SCRAMBLED_SHARE: [f64; 2] = [0.3, 0.6];

pub struct Tables {
    role: Role,
    edited: Vec<Edition>,
    players: Vec<usize>,
}

impl Tables {
    pub fn new(role: Role, seed: u64) -> Result<Self> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let edited = (0..EDITIONS).map(|_| Edition::new(edited(&mut random)));
        let players = (1..)
            .zip(PLAYERS[role as usize])
            .flat_map(|(players, times)| vec![players; times])
            .collect();
        Ok(Self { role, edited: edited.collect::<Result<_, _>>()?, players })
    }

    pub fn deal(&self, seed: u64) -> State {
        let (mut random, role) = (Xoshiro256PlusPlus::seed_from_u64(seed), self.role as usize);
        let edited =
            self.edited.choose(&mut random).filter(|_| random.random_bool(EDITED_SHARE[role]));
        let edition = edited.cloned().unwrap_or_default();
        let players = self.players[random.random_range(0..self.players.len())];
        let (state, market) = start(&edition, players, random.random());
        match random.random_bool(SCRAMBLED_SHARE[role]) {
            true => scrambled(&edition, market, state, &mut random),
            false => state,
        }
    }
}

/// A game of one of the edition's sets, or of a mix.
pub fn dealt(edition: &Edition, players: usize, seed: u64) -> State {
    start(edition, players, seed).0
}

fn start(edition: &Edition, players: usize, seed: u64) -> (State, Market) {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let set = edition.sets.keys().nth(random.random_range(0..edition.sets.len()));
    let market = match random.random_bool(MIXED_SHARE) {
        true => edition.any_mix(random.random()),
        false => edition.market(&Cards(Vec::from_iter(set.cloned()))).expect("it is a set"),
    };
    let dealt = deal(edition, players, seed).expect("there are eight starting cards");
    let table = Table::at_start(edition, Cards::default(), &dealt);
    (State::new(edition, market, &table).expect("the edition is checked"), market)
}

/// The default edition, in which each number may have grown or shrunk, and the grid may be another.
fn edited(random: &mut Xoshiro256PlusPlus) -> Components {
    let mut edition = Components::clone(&Edition::default());
    let mut vary = |chance: f64, value: &mut i32, most: i32| {
        if *value != 0 && random.random_bool(chance) {
            let size = f64::from(value.abs()) * random.random_range(-0.7..0.7_f64).exp();
            *value = value.signum() * (size.round() as i32).clamp(1, most);
        }
    };
    let money = &mut edition.money;
    for value in [&mut money.start, &mut money.pair, &mut edition.solo.cash] {
        vary(0.5, value, 100);
    }
    for value in [&mut money.max_bet, &mut edition.sheet.wilds, &mut edition.solo.otherwise] {
        vary(0.3, value, 9);
    }
    for pays in money.odds.iter_mut().chain([&mut money.purses]) {
        let mut percent = 100;
        vary(0.7, &mut percent, 200);
        pays.iter_mut().for_each(|pay| *pay = (*pay * percent + 50) / 100);
    }
    let line = edition.track.finish - edition.track.no_bet;
    vary(0.25, &mut edition.track.finish, 22);
    edition.track.no_bet = edition.track.finish - line;
    edition.track.movement_die.iter_mut().for_each(|face| vary(0.1, face, 6));
    for (&bonus, entry) in &mut edition.bonuses {
        vary(if bonus == Bonus::Cash { 0.5 } else { 0.2 }, &mut entry.amount, 20);
        vary(0.15, &mut entry.boxes, 5);
    }
    for card in &mut edition.cards {
        vary(0.7, &mut card.cost, 30);
        for ability in &mut card.abilities {
            let most = match ability.effect {
                Effect::Gain | Effect::Lose | Effect::Discount => 100,
                _ => 4,
            };
            vary(0.5, &mut ability.amount, most);
        }
    }
    if random.random_bool(0.5) {
        let mut abilities: Vec<_> =
            edition.cards.iter().map(|card| card.abilities.clone()).collect();
        abilities.shuffle(random);
        edition.cards.iter_mut().zip(abilities).for_each(|(card, own)| card.abilities = own);
    }
    if random.random_bool(0.25) {
        let distance = |_| edition.track.finish - random.random_range(0..4);
        edition.track.distances = Some(Horse::all().map(distance).collect());
    }
    if random.random_bool(0.3) {
        for card in &mut edition.cards {
            card.marks = card.marks.iter().map(|_| Horse::from_bits(random.random())).collect();
        }
    }
    if random.random_bool(0.5) {
        let [rows, columns] =
            [(); 2].map(|()| [3, 4, 4, 4, 4, 4, 5, 5, 6][random.random_range(0..9)]);
        let mut numbers = Vec::from_iter((0..rows * columns).map(Horse::from_bits));
        numbers.shuffle(random);
        edition.sheet.grid = numbers.chunks(columns.into()).map(Vec::from).collect();
        let grid = edition.grid();
        edition
            .starting_cards
            .iter_mut()
            .for_each(|card| card.concessions = card.concessions & grid);
    }
    edition
}
