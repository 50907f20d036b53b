//! Runs many races at once, sliced into bits, so that a roll is only logic.
//!
//! A horse's position is a counter that overflows at the finish. A race keeps which horses had
//! finished after the roll that settled each place, and which crossed on their own roll. Of those that
//! cross together, the rolled horse is first and the rest follow by number, so these give the order.

use rand::SeedableRng;
use rand_xoshiro::SplitMix64;

use super::Tally;
use super::dice::{Generator, MOST_STEP_BITS, Stairs};
use super::plane::{Number, Plane, Register};
use crate::horse::{HORSES, Horse, Horses, PLACES, per_horse};
use crate::race::Race;

#[inline(always)]
pub fn run<R: Register>(race: &Race, races: u64, seed: u64) -> Tally {
    let track = race.track();
    let longest = race.positions().into_iter().map(|at| track.finish - at).max();
    // Each bit costs time, and the usual box needs the fewest.
    match (longest, track.die.faces().iter().max()) {
        (Some(..=16), Some(..=3)) => run_with::<R, 4, 2>(race, races, seed),
        (Some(..=32), Some(..=7)) => run_with::<R, 5, 3>(race, races, seed),
        _ => run_with::<R, 7, MOST_STEP_BITS>(race, races, seed),
    }
}

/// A position has `BITS` bits, and the steps of a roll have `STEP_BITS`.
#[inline(always)]
fn run_with<R: Register, const BITS: usize, const STEP_BITS: usize>(
    race: &Race,
    races: u64,
    seed: u64,
) -> Tally {
    let (die, mut seeds) = (Stairs::new(&race.track().die), SplitMix64::seed_from_u64(seed));
    let carriers = per_horse(|horse| Horses::that(|card| race.bar(card).contains(horse)));
    let (start, mut tally) = (Field::<R, BITS>::new(race), Tally { races, ..Tally::default() });
    for first in (0..races).step_by(Plane::<R>::RACES as usize) {
        let (mut field, mut random) = (start, Generator::new(&mut seeds));
        while !field.settled[PLACES - 1].is_all() {
            let (rolled, steps) = die.roll(&mut random, !field.settled[PLACES - 1]);
            field.roll::<STEP_BITS>(&rolled, &steps, &carriers);
        }
        field.count(race, Plane::first(races - first), &mut tally);
    }
    tally
}

/// One horse in every race.
#[derive(Clone, Copy)]
struct Runner<R: Register, const BITS: usize> {
    position: Number<R, BITS>,
    /// Whether it had finished after the roll that settled each place, or else after the last roll.
    finished: [Plane<R>; PLACES],
    /// Whether it finished ahead of all that crossed with it.
    led: Plane<R>,
}

#[derive(Clone, Copy)]
struct Field<R: Register, const BITS: usize> {
    runners: [Runner<R, BITS>; HORSES],
    /// The races in which each place is taken.
    settled: [Plane<R>; PLACES],
}

impl<R: Register, const BITS: usize> Field<R, BITS> {
    #[inline(always)]
    fn new(race: &Race) -> Self {
        let none = Plane::none();
        let blank = Runner { position: Number([none; BITS]), finished: [none; PLACES], led: none };
        let mut field = Self { runners: [blank; HORSES], settled: [none; PLACES] };
        for (runner, at) in field.runners.iter_mut().zip(race.positions()) {
            runner.position = Number::all(at.wrapping_sub(race.track().finish));
        }
        for (place, &horse) in race.podium().iter().enumerate() {
            field.runners[horse].finished[place..].fill(!none);
            (field.runners[horse].led, field.settled[place]) = (!none, !none);
        }
        field
    }

    /// `carriers` holds, for each horse, the cards that have it on their bar.
    #[inline(always)]
    fn roll<const STEP_BITS: usize>(
        &mut self,
        rolled: &[Plane<R>; HORSES],
        steps: &Number<R, STEP_BITS>,
        carriers: &[Horses; HORSES],
    ) {
        let [has_first, has_second, _] = self.settled;
        let [mut one, mut two, mut three] = [Plane::none(); PLACES];
        for horse in Horse::all() {
            let (runner, mut carried) = (&mut self.runners[horse], Plane::none());
            for card in carriers[horse].without(horse).iter() {
                carried = carried | rolled[card];
            }
            let [first, second, mut finished] = runner.finished;
            let mut own_steps = steps.0;
            for plane in &mut own_steps {
                *plane = *plane & rolled[horse];
            }
            let crossed = runner.position.add(&own_steps, carried);
            runner.led = runner.led | crossed & rolled[horse] & !finished;
            finished = finished | crossed;
            if carriers[horse].contains(horse) {
                // If it needs its own mark to cross, it does so in its turn with the other marks.
                finished = finished | runner.position.add(&[], rolled[horse]);
            }
            runner.finished =
                [first | finished & !has_first, second | finished & !has_second, finished];
            (one, two, three) = (one | finished, two | one & finished, three | two & finished);
        }
        self.settled = [one, two, three];
    }

    /// Adds how the `counted` races ended.
    #[inline(always)]
    fn count(&self, race: &Race, counted: Plane<R>, tally: &mut Tally) {
        let mut unplaced = [counted; HORSES];
        for place in 0..PLACES {
            let mut has_leader = Plane::none();
            for (runner, &unplaced) in self.runners.iter().zip(&unplaced) {
                has_leader = has_leader | unplaced & runner.finished[place] & runner.led;
            }
            let mut taken = has_leader;
            for (horse, runner) in self.runners.iter().enumerate() {
                let placed = unplaced[horse] & runner.finished[place] & (runner.led | !taken);
                (taken, unplaced[horse]) = (taken | placed, unplaced[horse] & !placed);
                tally.places[horse][place] += placed.count();
            }
        }
        let stretch = race.track().finish - race.track().no_bet;
        // No horse can be refunded if the No Bet line is the finish.
        for (horse, runner) in self.runners.iter().enumerate().filter(|_| stretch > 0) {
            let past_line = runner.position.at_least((1u8 << BITS).saturating_sub(stretch));
            let refunded = unplaced[horse] & (past_line | runner.finished[PLACES - 1]);
            tally.refunds[horse] += refunded.count();
        }
    }
}
