//! Runs many races at once without a branch: one vector for each horse, one byte for each race.
//!
//! A position is stored so that its sign bit turns on at the finish. Until then each roll
//! overwrites the horse's *stamp*, which therefore keeps the moment when it crossed: the more
//! horses were still running, the higher, and the rolled horse higher than those on its bar.
//! Sorting the stamps, with ties to the lower number, gives the order of finishing.
//!
//! No closure here may touch a vector: it would be compiled without the instruction set.

use super::Tally;
use super::streams::{COLUMNS, RACES_A_COLUMN, batch_sizes, seeders};
use crate::horse::{HORSES, Horse, Horses, PLACES};
use crate::race::Race;

/// A vector of bytes, which is also a vector of 64-bit words. Every method must be inlined.
pub trait Lanes: Copy {
    /// How many words it holds.
    const COLUMNS: usize;

    fn splat(byte: u8) -> Self;
    fn from_words(words: &[u64]) -> Self;
    /// Sixteen bytes, low word first, for `look_up`.
    fn table(low: u64, high: u64) -> Self;
    /// The table's entry for the low four bits of each index, or 0 where its sign bit is set.
    fn look_up(self, indices: Self) -> Self;
    fn add(self, other: Self) -> Self;
    fn saturating_add(self, other: Self) -> Self;
    fn sub(self, other: Self) -> Self;
    fn min(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// This, but `other` where `signs` has its sign bit set.
    fn unless_negative(self, signs: Self, other: Self) -> Self;
    /// All ones where this is greater, as a signed byte.
    fn greater(self, other: Self) -> Self;
    /// One bit a byte: where the two are equal.
    fn equal_bits(self, other: Self) -> u64;
    fn sign_bits(self) -> u64;
    fn add_words(self, other: Self) -> Self;
    fn shift_words_left(self, bits: u32) -> Self;
    fn rotate_words_left(self, bits: u32) -> Self;

    /// `byte`, but 0 where `signs` has its sign bit set.
    #[inline(always)]
    fn byte_unless_negative(byte: u8, signs: Self) -> Self {
        Self::splat(byte).look_up(signs)
    }

    #[inline(always)]
    fn has_negative(self) -> bool {
        self.sign_bits() != 0
    }
}

const FINISHED: u8 = 0x80;
/// In a horse's table of moves: it is the rolled horse. As a limit it lets the die's steps through,
/// and as a signed byte it is -1, where a mark on the bar is 1.
const ROLLED: u64 = 0xff;
/// What each running horse adds to a stamp: more than the gap between `ROLLED` and a mark.
const STAMP_STEP: u8 = 3;
/// Above every stamp that a roll can give, for the horses that had finished at the outset.
const TOP_STAMP: u8 = 100;
/// A table by the clock's low four bits: all ones while a place is open. A comparison would say the
/// same, but the compiler turns that into a costly blend for each horse.
const UNDECIDED: u128 = {
    let (mut table, mut running) = (0, HORSES);
    while running > HORSES - PLACES {
        table |= 0xff << (8 * (running * STAMP_STEP as usize % 16));
        running -= 1;
    }
    table
};

#[inline(always)]
pub fn run<V: Lanes>(race: &Race, races: u64, seed: u64) -> Tally {
    let course = Course::<V>::new(race);
    let seeders = seeders(seed);
    let mut tally = Tally { races, ..Tally::default() };
    for column in (0..COLUMNS).step_by(V::COLUMNS) {
        let mut seeder = Generator([V::splat(0); 4]);
        for (state, words) in seeder.0.iter_mut().zip(&seeders) {
            *state = V::from_words(&words[column..]);
        }
        for size in batch_sizes(races, column) {
            let dice = Generator([seeder.next(), seeder.next(), seeder.next(), seeder.next()]);
            let counted = u64::MAX >> (64 - size.min(V::COLUMNS * RACES_A_COLUMN));
            course.count(&course.run_batch(dice), counted, &mut tally);
        }
    }
    tally
}

/// xoshiro256++ in each word.
struct Generator<V>([V; 4]);

impl<V: Lanes> Generator<V> {
    #[inline(always)]
    fn next(&mut self) -> V {
        let [a, b, c, d] = self.0;
        let (ac, bd) = (a.xor(c), b.xor(d));
        self.0 = [a.xor(bd), b.xor(ac), ac.xor(b.shift_words_left(17)), bd.rotate_words_left(45)];
        a.add_words(d).rotate_words_left(23).add_words(a)
    }
}

#[derive(Clone, Copy)]
struct Runner<V> {
    position: V,
    stamp: V,
}

impl<V: Lanes> Runner<V> {
    #[inline(always)]
    fn advance(&mut self, moves: V, steps: V, clock: V) {
        self.stamp = clock.sub(moves).unless_negative(self.position, self.stamp);
        self.position = self.position.saturating_add(moves.min(steps));
    }
}

/// `STAMP_STEP` for each horse that is still running.
#[inline(always)]
fn clock<V: Lanes>(runners: &[Runner<V>; HORSES]) -> V {
    let mut sums = [V::splat(0); HORSES];
    for (sum, runner) in sums.iter_mut().zip(runners) {
        *sum = V::byte_unless_negative(STAMP_STEP, runner.position);
    }
    // Each roll waits for this sum, so add in a tree. The compiler would make plain adds a chain.
    for width in [4, 2, 1] {
        for index in 0..width {
            sums[index] = sums[index].saturating_add(sums[index + width]);
        }
    }
    sums[0]
}

/// What all the races share.
struct Course<V> {
    start: [Runner<V>; HORSES],
    /// For each horse, a table by the rolled horse: `ROLLED`, 1 for a mark on the bar, or 0.
    moves: [V; HORSES],
    /// The horses on their own bars. They move a second time, in their turn with the other marks.
    self_marked: Horses,
    die: [V; 2],
    /// Added to a position, it turns the sign bit on from the No Bet line.
    line_to_finish: V,
    /// No horse can be refunded if the No Bet line is the finish.
    has_refunds: bool,
}

impl<V: Lanes> Course<V> {
    #[inline(always)]
    fn new(race: &Race) -> Self {
        let (track, zero) = (race.track(), V::splat(0));
        let mut course = Self {
            start: [Runner { position: zero, stamp: zero }; HORSES],
            moves: [zero; HORSES],
            self_marked: Horses::that(|horse| race.bar(horse).contains(horse)) & race.running(),
            die: [zero; 2],
            line_to_finish: V::splat(track.finish - track.no_bet),
            has_refunds: track.no_bet < track.finish,
        };
        for horse in Horse::all() {
            let marked_on = Horses::that(|card| race.bar(card).contains(horse));
            let table = marked_on.as_bytes() | (horse.alone().as_bytes() * ROLLED);
            course.moves[horse] = V::table(table, table);
            let position = FINISHED - track.finish + race.positions()[horse];
            course.start[horse].position = V::splat(position);
        }
        for (place, &horse) in race.podium().iter().enumerate() {
            course.start[horse].stamp = V::splat(TOP_STAMP - place as u8);
        }
        for (table, &slots) in course.die.iter_mut().zip(track.die.slots().as_chunks().0) {
            let slots = u128::from_le_bytes(slots);
            *table = V::table(slots as u64, (slots >> 64) as u64);
        }
        course
    }

    #[inline(always)]
    fn run_batch(&self, dice: Generator<V>) -> [Runner<V>; HORSES] {
        if self.self_marked.is_empty() {
            self.run_rolls::<false>(dice)
        } else {
            self.run_rolls::<true>(dice)
        }
    }

    #[inline(always)]
    fn run_rolls<const SELF_MARKS: bool>(&self, mut dice: Generator<V>) -> [Runner<V>; HORSES] {
        let mut runners = self.start;
        let undecided_at = V::table(UNDECIDED as u64, (UNDECIDED >> 64) as u64);
        loop {
            let clock = clock(&runners);
            let undecided = undecided_at.look_up(clock);
            if !undecided.has_negative() {
                return runners;
            }
            let bytes = dice.next();
            let rolled = bytes.rotate_words_left(60).and(V::splat(HORSES as u8 - 1));
            let upper_slots = self.die[1].look_up(bytes.xor(V::splat(0x80)));
            // Zero steps move nothing: in a race that is over, and where the die shows no face.
            let steps = self.die[0].look_up(bytes).xor(upper_slots).and(undecided);
            for horse in Horse::all() {
                runners[horse].advance(self.moves[horse].look_up(rolled), steps, clock);
                if SELF_MARKS && self.self_marked.contains(horse) {
                    let own_mark = V::table(horse.alone().as_bytes(), 0);
                    runners[horse].advance(own_mark.look_up(rolled), steps, clock);
                }
            }
        }
    }

    /// Adds the races whose bits are set in `counted`.
    #[inline(always)]
    fn count(&self, runners: &[Runner<V>; HORSES], counted: u64, tally: &mut Tally) {
        let mut stamps = [V::splat(0); HORSES];
        let mut ranks = stamps;
        for horse in Horse::all() {
            stamps[horse] =
                V::splat(0).unless_negative(runners[horse].position, runners[horse].stamp);
            ranks[horse] = V::splat(horse.index() as u8);
        }
        for high in 1..HORSES {
            for low in 0..high {
                let overtakes = stamps[high].greater(stamps[low]); // -1 or 0
                ranks[high] = ranks[high].add(overtakes);
                ranks[low] = ranks[low].sub(overtakes);
            }
        }
        for horse in Horse::all() {
            let mut unplaced = counted;
            for place in 0..PLACES {
                let placed = ranks[horse].equal_bits(V::splat(place as u8)) & counted;
                tally.places[horse][place] += u64::from(placed.count_ones());
                unplaced ^= placed;
            }
            if self.has_refunds {
                let past = runners[horse].position.saturating_add(self.line_to_finish).sign_bits();
                tally.refunds[horse] += u64::from((past & unplaced).count_ones());
            }
        }
    }
}
