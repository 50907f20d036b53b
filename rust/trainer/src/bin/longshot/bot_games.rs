//! The forecaster's games, between bots of every strength.

use std::sync::Arc;

use flipstakes_longshot::bots::{Bot, Limit};
use flipstakes_longshot::game::State;
use flipstakes_longshot::value::{Evaluator, Skill, Weights};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::labels::{Line, Twins, result};

const PLAYING_RACES: u64 = 512;
/// `master` with no search.
const NETWORK: Bot = Bot::Master(playouts(1));
/// How often each bot sits at a table where nobody searches.
const QUICK: [(Bot, u32); 4] =
    [(Bot::Steady, 10), (NETWORK, 7), (Bot::Greedy, 2), (Bot::Random, 2)];
/// The same for a table with searches, which take a hundred times as long.
const SEARCHING: [(Bot, u32); 8] = [
    (Bot::Steady, 10),
    (NETWORK, 6),
    (Bot::Master(playouts(16)), 2),
    (Bot::Master(playouts(32)), 1),
    (Bot::Master(playouts(96)), 1),
    (Bot::Expert(playouts(100)), 3),
    (Bot::Expert(playouts(300)), 2),
    (Bot::Expert(playouts(1000)), 2),
];
/// The share of tables at which all seats play alike.
const ALIKE: f64 = 0.4;
/// The share of tables whose horses are learned from. The tables of a game teach much the same.
const PLACES_SHARE: f64 = 0.4;

const fn playouts(count: u64) -> Limit {
    Limit { playouts: Some(count), time: None }
}

/// `searching` is the share of the two-seat games in which bots may search. Larger ones are slower,
/// so it is less there.
pub fn play(learner: &Weights, state: State, searching: f64, seed: u64) -> Vec<Twins> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(!seed);
    let may_search = random.random_bool(searching * (2.0 / state.players().max(2) as f64).powi(2));
    let kinds: &[_] = if may_search { &SEARCHING } else { &QUICK };
    let deck = Vec::from_iter(kinds.iter().flat_map(|&(bot, times)| (0..times).map(move |_| bot)));
    let mut bots =
        Vec::from_iter((0..state.players()).flat_map(|_| deck.choose(&mut random).copied()));
    if random.random_bool(ALIKE) {
        bots = vec![bots[0]; bots.len()];
    }
    let (mut line, mut steps) = (Line::new(state, 0), 0);
    line.play_to(u64::MAX, seed, |state, seed| {
        steps += 1;
        let (bot, seed) = (bots[state.player()], seed.wrapping_add(steps));
        bot.choose(state, seed, &|| false).expect("it is to act")
    });
    let skills: Arc<[Skill]> = bots.into_iter().map(Skill::of).collect();
    // To judge the luck takes as long as a quick game, so it pays only in a slow one.
    let mut luck_judge = may_search.then(|| Evaluator::new(Weights::player(), PLAYING_RACES, seed));
    let mut samples = line.labelled(learner, &skills, luck_judge.as_mut(), seed);
    for sample in &mut samples {
        sample.wins = Some(result(&line.end));
        sample.ends.take_if(|_| !may_search && !random.random_bool(PLACES_SHARE));
    }
    samples.into_iter().map(|sample| vec![sample]).collect()
}
