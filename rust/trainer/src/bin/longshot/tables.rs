//! The tables that training plays at: any number of seats, any cards, and edited editions.

use anyhow::Result;
use flipstakes_longshot::edition::{Bonus, Components, Effect};
use flipstakes_longshot::game::{State, Table, deal};
use flipstakes_longshot::{Cards, Edition, Horse};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// How often each number of players, from one, sits down.
const PLAYERS: [usize; 8] = [14, 36, 16, 22, 5, 3, 2, 2];
const EDITIONS: usize = 24;
const EDITED_SHARE: f64 = 0.3;
const MIXED_SHARE: f64 = 0.5;

pub struct Tables {
    edited: Vec<Edition>,
    players: Vec<usize>,
}

impl Tables {
    pub fn new(seed: u64) -> Result<Self> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let edited = (0..EDITIONS).map(|_| Edition::new(edited(&mut random)));
        let players =
            (1..).zip(PLAYERS).flat_map(|(players, times)| vec![players; times]).collect();
        Ok(Self { edited: edited.collect::<Result<_, _>>()?, players })
    }

    pub fn deal(&self, seed: u64) -> State {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let edited = self.edited.choose(&mut random).filter(|_| random.random_bool(EDITED_SHARE));
        let players = self.players[random.random_range(0..self.players.len())];
        start(&edited.cloned().unwrap_or_default(), players, random.random())
    }
}

/// A game of one of the edition's sets, or of a mix.
pub fn start(edition: &Edition, players: usize, seed: u64) -> State {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let set = edition.sets.keys().nth(random.random_range(0..edition.sets.len()));
    let market = match random.random_bool(MIXED_SHARE) {
        true => edition.any_mix(random.random()),
        false => edition.market(&Cards(Vec::from_iter(set.cloned()))).expect("it is a set"),
    };
    let dealt = deal(edition, players, seed).expect("there are eight starting cards");
    let table = Table::at_start(edition, Cards::default(), &dealt);
    State::new(edition, market, &table).expect("the edition is checked")
}

/// The default edition, in which each number may have grown or shrunk.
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
    if random.random_bool(0.3) {
        for card in &mut edition.cards {
            card.marks = card.marks.iter().map(|_| Horse::from_bits(random.random())).collect();
        }
    }
    edition
}
