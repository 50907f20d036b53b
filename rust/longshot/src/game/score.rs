//! Scores: the real ones at the end, and those to be expected from a race's odds.

use serde::Serialize;

use super::rival::RIVAL;
use super::rules::CardAbility;
use super::{MAX_SEATS, Sheet, State};
use crate::bit_set::set_bits;
use crate::edition::{Effect, Money, Trigger};
use crate::horse::{HORSES, Horse, PLACES, per_horse};
use crate::odds::Tally;

/// What each horse comes to, on average over some races.
#[derive(Clone, Copy, Debug)]
pub struct Returns {
    pub wins: [f64; HORSES],
    /// The chance of any place.
    pub placed: [f64; HORSES],
    /// What $1 returns, refunds included.
    pub bet: [f64; HORSES],
    pub refund: [f64; HORSES],
    pub purse: [f64; HORSES],
}

impl Returns {
    pub fn new(tally: &Tally, money: &Money) -> Self {
        let share = 1.0 / tally.races as f64;
        let mean = |horse: Horse, pays: [i32; PLACES]| {
            let paid =
                tally.places[horse].iter().zip(pays).map(|(&n, pay)| n as i64 * i64::from(pay));
            paid.sum::<i64>() as f64 * share
        };
        let refund =
            tally.refunds.map(|count| (count as i64 * i64::from(money.refund)) as f64 * share);
        Self {
            wins: per_horse(|horse| mean(horse, [1, 0, 0])),
            placed: per_horse(|horse| mean(horse, [1; PLACES])),
            bet: per_horse(|horse| mean(horse, money.odds[horse]) + refund[horse]),
            refund,
            purse: per_horse(|horse| mean(horse, money.purses)),
        }
    }
}

/// In dollars.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Score<T> {
    pub purse: T,
    pub bets: T,
    /// For helmet and jersey pairs.
    pub sets: T,
    pub cash: T,
    pub abilities: T,
    pub total: T,
}

/// A set of seats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u8);

impl Seats {
    pub fn iter(self) -> impl Iterator<Item = usize> {
        set_bits(self.0.into()).map(usize::from)
    }

    pub fn contains(self, seat: usize) -> bool {
        self.0 >> seat & 1 != 0
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

impl State {
    /// Each seat's score. Before the end, it is the score if the race stopped now.
    pub fn scores(&self) -> impl Iterator<Item = Score<i32>> {
        let mut tally = Tally::default();
        tally.record(&self.race);
        let outcome = Returns::new(&tally, &self.rules.money);
        (0..self.seats).map(move |seat| {
            let Score { purse, bets, sets, cash, abilities, total } =
                self.expected_score(seat, &outcome);
            let [purse, bets, sets, cash, abilities, total] =
                [purse, bets, sets, cash, abilities, total].map(|whole| whole as i32);
            Score { purse, bets, sets, cash, abilities, total }
        })
    }

    /// Each seat's total, then zeros.
    pub fn totals(&self) -> [i32; MAX_SEATS] {
        let mut totals = [0; MAX_SEATS];
        totals.iter_mut().zip(self.scores()).for_each(|(total, score)| *total = score.total);
        totals
    }

    /// Empty until the game is over. It may be the solo rival's sheet.
    pub fn winners(&self) -> Seats {
        if self.is_over() { self.leaders(&self.totals()) } else { Seats::default() }
    }

    /// The richest seats. A tie goes to the owner of the best-placed horse, or to the solo rival.
    pub(crate) fn leaders(&self, totals: &[i32; MAX_SEATS]) -> Seats {
        if self.is_solo() {
            return Seats(if totals[0] > totals[RIVAL] { 1 } else { 1 << RIVAL });
        }
        let standing = |horse| {
            let place = self.race.place_of(horse).map(|place| PLACES - place);
            (place, self.race.positions()[horse])
        };
        let key = |seat: usize| (totals[seat], self.sheets[seat].horses.iter().map(standing).max());
        let best = (0..self.seats).map(key).max();
        Seats((0..self.seats).map(|seat| u8::from(Some(key(seat)) == best) << seat).sum())
    }

    /// The score to expect if nobody acts again.
    pub fn expected_score(&self, seat: usize, returns: &Returns) -> Score<f64> {
        let sheet = &self.sheets[seat];
        let purse = sheet.horses.iter().map(|horse| returns.purse[horse]).sum();
        let bets = paid(sheet, &returns.bet);
        let sets = f64::from(self.rules.money.pair * sheet.pairs().len() as i32);
        let cash = f64::from(sheet.cash);
        let pays = |index: usize| {
            let held = self.rules.abilities[index];
            let sign = if held.ability.effect == Effect::Lose { -1 } else { 1 };
            f64::from(sign * held.ability.amount) * self.times_scored(held, sheet, returns)
        };
        let abilities = sheet.abilities.iter().map(pays).sum();
        let total = purse + bets + sets + cash + abilities;
        Score { purse, bets, sets, cash, abilities, total }
    }

    fn times_scored(&self, held: CardAbility, sheet: &Sheet, returns: &Returns) -> f64 {
        let unplaced = |horse: Horse| 1.0 - returns.placed[horse];
        match held.ability.trigger {
            Trigger::ScoreHorses => (sheet.horses.len() as i32 >= held.ability.number).into(),
            Trigger::ScoreRows => sheet.concessions.complete_lines(self.rules.grid).0 as f64,
            Trigger::ScoreUnplaced => unplaced(held.card),
            Trigger::ScoreLostBets => {
                Horse::all().filter(|&horse| sheet.bets[horse] > 0).map(unplaced).sum()
            }
            Trigger::ScoreNoPair => sheet.pairs().is_empty().into(),
            Trigger::ScoreBarMarks => self.race.bar(held.card).len() as f64,
            Trigger::ScoreRefunds => paid(sheet, &returns.refund),
            Trigger::ScoreOwnMarks => (self.race.bar(held.card) & sheet.horses).len() as f64,
            Trigger::ScoreHalves => ((sheet.helmets | sheet.jerseys) & !sheet.pairs()).len() as f64,
            Trigger::ScorePlaced => returns.placed[held.card],
            _ => 0.0,
        }
    }
}

fn paid(sheet: &Sheet, for_a_dollar: &[f64; HORSES]) -> f64 {
    sheet.bets.iter().zip(for_a_dollar).map(|(&bet, value)| f64::from(bet) * value).sum()
}
