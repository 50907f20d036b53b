//! The player's games against itself. They fork at a decision, and the twins meet the same dice.

use std::collections::BTreeMap;
use std::sync::Arc;

use flipstakes_longshot::bots::{Bot, Breadth};
use flipstakes_longshot::game::{Prompt, State};
use flipstakes_longshot::value::{Evaluator, Weights};
use flipstakes_longshot::{Edition, derive_seed};
use flipstakes_support::parallel;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::labels::{JUDGING_RACES, Line, Twins, result};
use crate::tables;

const PLAYING_RACES: u64 = 512;
/// How many other actions a fork tries, and the rolls for which each is followed.
const BRANCHES: usize = 2;
const ROLLS_A_FORK: u64 = 2;
/// They are drawn from one of these lists, since advice and reviews must judge poor actions too.
const EXPLORED: [Breadth; 5] = [
    Breadth::USUAL,
    Breadth::USUAL,
    Breadth::USUAL,
    Breadth::WIDE,
    Breadth { most: usize::MAX, dollars: f64::INFINITY },
];
/// The share that is learned of the tables within the rounds after a fork's own. Of those within a
/// turn, which no choice is made by, it is half as much.
const KEPT: f64 = 0.3;

/// `weights` choose the actions, and `learner` gives the estimates in the labels.
pub fn play(weights: &Weights, learner: &Weights, state: State, seed: u64) -> Vec<Twins> {
    let (mut random, no_skills) = (Xoshiro256PlusPlus::seed_from_u64(!seed), Arc::from([]));
    let (mut main, mut all, mut reached) = (Line::new(state, 0), Vec::new(), Vec::new());
    while !main.end.is_over() {
        let mut player = Evaluator::new(weights, PLAYING_RACES, random.random());
        let forked = main.round + 1;
        let play = |mut line: Line, player: &mut Evaluator<'_>| {
            let choose = |state: &State, _| player.choose(state).expect("it is to act");
            line.play_to(forked + ROLLS_A_FORK, seed, choose);
            line
        };
        main = play(Line::new(main.end, main.round), &mut player);
        let forks = forks(&main, forked, &mut player, &mut random).into_iter();
        let others = Vec::from_iter(forks.map(|table| play(Line::new(table, forked), &mut player)));
        let mut moments = BTreeMap::<_, Twins>::new();
        for line in [&main].into_iter().chain(&others) {
            for sample in line.labelled(learner, &no_skills, Some(&mut player), seed) {
                let (state, round) = (&sample.state, sample.round);
                if matches!(state.prompt(), Prompt::Roll | Prompt::Turn) {
                    let moment = (round, state.needs_roll(), state.player());
                    moments.entry(moment).or_default().push(sample);
                } else if random.random_bool(KEPT / 2.0) {
                    all.push(vec![sample]);
                }
            }
        }
        for ((round, is_between, _), twins) in moments {
            if is_between && main.visits.iter().any(|visit| visit.state == twins[0].state) {
                reached.push(all.len());
            }
            if is_between || round == forked || random.random_bool(KEPT) {
                all.push(twins);
            }
        }
    }
    reached.into_iter().for_each(|at| all[at][0].wins = Some(result(&main.end)));
    all
}

/// The tables after other actions, at one of the line's decisions in this round.
fn forks(
    line: &Line,
    round: u64,
    player: &mut Evaluator<'_>,
    random: &mut Xoshiro256PlusPlus,
) -> Vec<State> {
    let decides =
        |&at: &usize| line.visits[at].round == round && line.visits[at].state.needs_action();
    let Some(at) = (0..line.visits.len()).filter(decides).choose(random) else { return Vec::new() };
    let before = line.visits[at].state;
    let played = line.visits.get(at + 1).map_or(line.end, |visit| visit.state);
    let actions = player.short_list(&before, EXPLORED[random.random_range(0..EXPLORED.len())]);
    let tables = actions.into_iter().map(|action| {
        let mut after = before;
        after.apply_unchecked(action);
        after
    });
    tables.filter(|after| *after != played).sample(random, BRANCHES)
}

/// The share of two-seat games that the network wins with no search. Each call plays the same deals.
pub fn share_against_steady(weights: &Weights, games: usize, threads: usize) -> f64 {
    let play = |game: usize| {
        let (seat, seed) = (game % 2, game as u64 / 2);
        let mut state = tables::dealt(&Edition::default(), 2, seed);
        let (mut dice, mut step) = (Xoshiro256PlusPlus::seed_from_u64(!seed), 0);
        while !state.is_over() {
            step += 1;
            let action = match state.player() == seat && state.needs_action() {
                true => {
                    Evaluator::new(weights, JUDGING_RACES, derive_seed(seed, step)).choose(&state)
                }
                false => Bot::Steady.choose(&state, derive_seed(seed, step), &|| false),
            };
            match action {
                Some(action) => state.apply_unchecked(action),
                None => state.roll_unchecked(state.race().track().die.roll(dice.random())),
            }
        }
        f64::from(result(&state)[seat])
    };
    parallel::map(threads, games, play).iter().sum::<f64>() / games as f64
}
