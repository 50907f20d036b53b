//! Compares actions by playing whole games out: the `expert` bot, and advice.
//!
//! Every candidate meets the same sequences of dice, so that luck cancels out of their differences.
//! The budget goes in equal stages, and after each the worse half drops out (sequential halving).

use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::ShouldStop;
use super::instinct::{Instinct, Outlook};
use crate::dice::derive_seed;
use crate::game::{Action, Prompt, State};
use crate::odds::{Estimate, Kernel};

/// Behind the outlook for the real decision, and for each round of a playout.
const ROOT_RACES: u64 = 2048;
const PLAYOUT_RACES: u64 = 64;
/// The margin, in dollars, over which a playout's merit turns from a loss to a win. A narrow result
/// says little about the next one, so counting it as nearly a draw takes out much of the noise.
const CLOSE_MARGIN: f64 = 8.0;
/// The merit, in playouts won, that a dollar of instinct counts for. It decides short searches.
const INSTINCT_WEIGHT: f64 = 0.3;
/// The bot tries one candidate for each so many playouts, within `CANDIDATES`.
const PLAYOUTS_A_CANDIDATE: u64 = 50;
const CANDIDATES: (u64, u64) = (3, 16);
/// Advice plays each action out at least this often, whatever the limit.
const FEWEST_FOR_ADVICE: u64 = 8;

/// A search ends at the first limit that it reaches.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limit {
    pub playouts: Option<u64>,
    pub time: Option<Duration>,
}

/// How the player fares after one action, if everybody then plays by rules of thumb.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Advice {
    pub action: Action,
    /// A shared win counts as its share.
    pub win_chance: Estimate,
    /// The final score.
    pub money: Estimate,
    pub playouts: u64,
}

pub(super) fn choose(
    state: &State,
    limit: Limit,
    seed: u64,
    stop: ShouldStop<'_>,
) -> Option<Action> {
    let mut search = Search::new(state, limit, seed);
    let width = limit.playouts.map_or(u64::MAX, |playouts| playouts / PLAYOUTS_A_CANDIDATE);
    search.candidates.truncate(width.clamp(CANDIDATES.0, CANDIDATES.1) as usize);
    search.run(1, stop);
    search.candidates.first().map(|best| best.action)
}

/// Every legal action, best first.
pub fn advise(state: &State, limit: Limit, seed: u64, should_stop: ShouldStop<'_>) -> Vec<Advice> {
    let mut search = Search::new(state, limit, seed);
    search.run(FEWEST_FOR_ADVICE, should_stop);
    let Some(winner) = search.candidates.first() else { return Vec::new() };
    let mut advice: Vec<_> = search.candidates.iter().map(|each| each.advice(winner)).collect();
    let key = |advice: &Advice| (advice.win_chance.mean, advice.money.mean);
    advice.sort_by(|a, b| key(b).partial_cmp(&key(a)).unwrap_or(std::cmp::Ordering::Equal));
    advice
}

/// Sums over playouts.
#[derive(Clone, Copy, Default)]
struct Sums {
    playouts: u64,
    merit: f64,
    wins: f64,
    squared_wins: f64,
    money: f64,
    squared_money: f64,
}

impl Sums {
    fn add(&mut self, end: &State, seat: usize) {
        let totals = end.totals();
        let winners = end.leaders(&totals);
        let win = f64::from(winners.contains(seat)) / f64::from(winners.count());
        let rivals = (0..end.sheets().len()).filter(|&rival| rival != seat);
        let best_rival = rivals.map(|rival| totals[rival]).max().unwrap_or_default();
        // Winning a tie is worth half a dollar.
        let margin = f64::from(totals[seat] - best_rival) + win - 0.5;
        let money = f64::from(totals[seat]);
        self.playouts += 1;
        self.merit += 0.5 * margin / (margin * margin + CLOSE_MARGIN * CLOSE_MARGIN).sqrt();
        self.wins += win;
        self.squared_wins += win * win;
        self.money += money;
        self.squared_money += money * money;
    }

    fn win_chance(&self) -> Estimate {
        // One more win and one more loss keep a short streak from passing for certainty.
        let padded =
            Estimate::from_sums(self.playouts + 2, self.wins + 1.0, self.squared_wins + 1.0);
        Estimate { mean: self.wins / self.playouts as f64, error: padded.error }
    }

    fn money(&self) -> Estimate {
        Estimate::from_sums(self.playouts, self.money, self.squared_money)
    }
}

struct Candidate {
    action: Action,
    instinct: f64,
    sums: Sums,
    /// The sums at the end of each stage that it took part in.
    stages: Vec<Sums>,
}

impl Candidate {
    fn standing(&self) -> f64 {
        self.sums.merit + INSTINCT_WEIGHT * self.instinct
    }

    /// A candidate that dropped out early met only the first dice. The winner met those and many
    /// more, which shows how lucky they were; that luck is taken out.
    fn advice(&self, winner: &Self) -> Advice {
        let on_same_dice = winner.stages[self.stages.len() - 1];
        let corrected = |estimate: fn(&Sums) -> Estimate| {
            let luck = estimate(&on_same_dice).mean - estimate(&winner.sums).mean;
            Estimate { mean: estimate(&self.sums).mean - luck, ..estimate(&self.sums) }
        };
        let mut win_chance = corrected(Sums::win_chance);
        win_chance.mean = win_chance.mean.clamp(0.0, 1.0);
        let money = corrected(Sums::money);
        Advice { action: self.action, win_chance, money, playouts: self.sums.playouts }
    }
}

struct Search<'a> {
    state: &'a State,
    limit: Limit,
    began: Instant,
    seed: u64,
    kernel: Kernel,
    outlook: Outlook,
    /// Best first.
    candidates: Vec<Candidate>,
}

impl<'a> Search<'a> {
    fn new(state: &'a State, limit: Limit, seed: u64) -> Self {
        let (began, kernel) = (Instant::now(), Kernel::chosen_or_fastest());
        let outlook = Outlook::new(state, kernel, ROOT_RACES, seed);
        let instinct = Instinct::new(state, &outlook);
        let mut candidates = Vec::new();
        state.for_each_action(|action| {
            let (instinct, sums) = (instinct.rate(action), Sums::default());
            candidates.push(Candidate { action, instinct, sums, stages: Vec::new() });
        });
        candidates.sort_by(|a, b| b.instinct.total_cmp(&a.instinct));
        Self { state, limit, began, seed, kernel, outlook, candidates }
    }

    fn run(&mut self, fewest_each: u64, should_stop: ShouldStop<'_>) {
        let mut alive = self.candidates.len();
        let stages = alive.next_power_of_two().ilog2().max(1);
        let (mut passes, mut playouts) = (0, 0);
        for stage in 1..=stages {
            let share = f64::from(stage) / f64::from(stages);
            while passes < fewest_each
                || (alive > 0 && self.spent(playouts) < share && !should_stop())
            {
                let dice = derive_seed(self.seed, passes);
                for index in 0..alive {
                    let end = self.play_out(self.candidates[index].action, dice);
                    self.candidates[index].sums.add(&end, self.state.player());
                }
                passes += 1;
                playouts += alive as u64;
            }
            let survivors = &mut self.candidates[..alive];
            survivors.iter_mut().for_each(|candidate| candidate.stages.push(candidate.sums));
            survivors.sort_by(|a, b| b.standing().total_cmp(&a.standing()));
            alive = alive.div_ceil(2);
        }
    }

    /// The share of the budget that is gone; all of it, if there is no limit.
    fn spent(&self, playouts: u64) -> f64 {
        let by_count = self.limit.playouts.map(|limit| playouts as f64 / limit as f64);
        let by_time = self.limit.time.map(|limit| self.began.elapsed().div_duration_f64(limit));
        by_count.into_iter().chain(by_time).reduce(f64::max).unwrap_or(1.0)
    }

    fn play_out(&self, first: Action, dice: u64) -> State {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(dice);
        let mut state = *self.state;
        state.apply_unchecked(first);
        finish_round(&mut state, &self.outlook);
        while state.prompt() == Prompt::Roll {
            state.roll_unchecked(state.race().track().die.roll(dice.next_u64()));
            let outlook = Outlook::new(&state, self.kernel, PLAYOUT_RACES, dice.next_u64());
            finish_round(&mut state, &outlook);
        }
        state
    }
}

fn finish_round(state: &mut State, outlook: &Outlook) {
    while state.needs_action()
        && let Some(action) = Instinct::new(state, outlook).pick()
    {
        state.apply_unchecked(action);
    }
}
