//! Runs many races at once without a branch: one vector for each horse, one byte for each race.
//!
//! A position is stored so that its sign bit turns on at the finish. The eight signs then pack into
//! one byte, the set of horses that still run. A race keeps that set as it was after the roll that
//! settled each place, and the set of horses that crossed on their own roll. Of those that cross
//! together, the rolled horse is first and the rest follow by number, so these sets give the order.
//!
//! No closure here may touch a vector: it would be compiled without the instruction set.

use super::Tally;
use super::streams::{COLUMNS, batch_sizes, seeders};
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
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    /// All ones where this is greater, as a signed byte.
    fn greater(self, other: Self) -> Self;
    fn count_negative(self) -> u32;
    fn add_words(self, other: Self) -> Self;
    fn shift_words_left(self, bits: u32) -> Self;
    fn shift_words_right(self, bits: u32) -> Self;
    fn rotate_words_left(self, bits: u32) -> Self;

    #[inline(always)]
    fn has_negative(self) -> bool {
        self.count_negative() != 0
    }

    /// The bits of `ones` where this has a one, and else those of `zeros`.
    #[inline(always)]
    fn select(self, ones: Self, zeros: Self) -> Self {
        ones.xor(zeros).and(self).xor(zeros)
    }

    #[inline(always)]
    fn without(self, other: Self) -> Self {
        self.and(other.xor(Self::splat(0xff)))
    }

    #[inline(always)]
    fn count_ones(self) -> Self {
        let (ones_in, low) =
            (Self::table(0x0302_0201_0201_0100, 0x0403_0302_0302_0201), Self::splat(0x0f));
        ones_in.look_up(self.and(low)).add(ones_in.look_up(self.shift_words_right(4).and(low)))
    }

    /// A bit for each horse whose position is not negative.
    #[inline(always)]
    fn running(positions: &[Self; HORSES]) -> Self {
        let mut running = Self::splat(0);
        for horse in Horse::all() {
            running = running.xor(Self::splat(horse.alone().bits()).look_up(positions[horse]));
        }
        running
    }
}

const FINISHED: u8 = 0x80;
/// In a horse's table of moves: it is the rolled horse. As a limit it lets the die's steps through.
const ROLLED: u64 = 0xff;
/// A table by horse: the set that holds it alone.
const ALONE: u64 = 0x8040_2010_0804_0201;
/// Each byte holds its own index.
const LANE_NUMBERS: [u64; COLUMNS] = {
    let (mut words, mut column) = ([0x0706_0504_0302_0100; COLUMNS], 1);
    while column < COLUMNS {
        words[column] = words[column - 1] + 0x0808_0808_0808_0808;
        column += 1;
    }
    words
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
        // A roll waits on the one before it, so two batches at once keep the processor busy.
        let mut sizes = batch_sizes(races, column);
        while let Some(size) = sizes.next() {
            let dice = seeder.offspring();
            if let Some(next_size) = sizes.next() {
                let [one, other] = course.run_batches([dice, seeder.offspring()]);
                course.count(&one, size, &mut tally);
                course.count(&other, next_size, &mut tally);
            } else {
                course.count(&course.run_batches([dice])[0], size, &mut tally);
            }
        }
    }
    tally
}

/// All ones where `place` is open, by the count of running horses. A comparison would say the same,
/// but the compiler turns that into costly blends.
#[inline(always)]
fn is_open<V: Lanes>(place: usize, count: V) -> V {
    let table = u128::MAX << (8 * (HORSES - place));
    V::table(table as u64, (table >> 64) as u64).look_up(count)
}

/// xoshiro256++ in each word.
#[derive(Clone, Copy)]
struct Generator<V>([V; 4]);

impl<V: Lanes> Generator<V> {
    #[inline(always)]
    fn offspring(&mut self) -> Self {
        Self([self.next(), self.next(), self.next(), self.next()])
    }

    #[inline(always)]
    fn next(&mut self) -> V {
        let [a, b, c, d] = self.0;
        let (ac, bd) = (a.xor(c), b.xor(d));
        self.0 = [a.xor(bd), b.xor(ac), ac.xor(b.shift_words_left(17)), bd.rotate_words_left(45)];
        a.add_words(d).rotate_words_left(23).add_words(a)
    }
}

/// Where the races of one vector stand.
#[derive(Clone, Copy)]
struct Field<V> {
    positions: [V; HORSES],
    /// The horses that still ran after the roll that settled each place, or else after the last roll.
    behind: [V; PLACES],
    /// Of the horses that have finished, those that were ahead of all that crossed with them.
    leaders: V,
}

/// What all the races share.
struct Course<V> {
    start: Field<V>,
    /// For each horse, a table by the rolled horse: `ROLLED`, 1 for a mark on the bar, or 0.
    moves: [V; HORSES],
    /// The horses on their own bars. They move a second time, in their turn with the other marks.
    self_marked: Horses,
    die: [V; 2],
    /// Added to a position, it turns the sign bit on from the No Bet line.
    line_to_finish: V,
    /// No horse can be refunded if the No Bet line is the finish.
    has_refunds: bool,
    /// Whether no horse has finished yet.
    is_open: bool,
}

impl<V: Lanes> Course<V> {
    #[inline(always)]
    fn new(race: &Race) -> Self {
        let (track, zero) = (race.track(), V::splat(0));
        let mut course = Self {
            start: Field { positions: [zero; HORSES], behind: [zero; PLACES], leaders: zero },
            moves: [zero; HORSES],
            self_marked: Horses::that(|horse| race.bar(horse).contains(horse)) & race.running(),
            die: [zero; 2],
            line_to_finish: V::splat(track.finish - track.no_bet),
            has_refunds: track.no_bet < track.finish,
            is_open: race.podium().is_empty(),
        };
        for horse in Horse::all() {
            let marked_on = Horses::that(|card| race.bar(card).contains(horse));
            let table = marked_on.as_bytes() | (horse.alone().as_bytes() * ROLLED);
            course.moves[horse] = V::table(table, table);
            let position = FINISHED - track.finish + race.positions()[horse];
            course.start.positions[horse] = V::splat(position);
        }
        let mut placed = Horses::default();
        for place in 0..PLACES {
            if let Some(&horse) = race.podium().get(place) {
                placed.insert(horse);
            }
            course.start.behind[place] = V::splat((!placed).bits());
        }
        course.start.leaders = V::splat(placed.bits());
        for (table, &slots) in course.die.iter_mut().zip(track.die.slots().as_chunks().0) {
            let slots = u128::from_le_bytes(slots);
            *table = V::table(slots as u64, (slots >> 64) as u64);
        }
        course
    }

    #[inline(always)]
    fn run_batches<const N: usize>(&self, dice: [Generator<V>; N]) -> [Field<V>; N] {
        if self.self_marked.is_empty() {
            self.run_rolls::<false, N>(dice)
        } else {
            self.run_rolls::<true, N>(dice)
        }
    }

    #[inline(always)]
    fn run_rolls<const SELF_MARKS: bool, const N: usize>(
        &self,
        mut dice: [Generator<V>; N],
    ) -> [Field<V>; N] {
        let mut fields = [self.start; N];
        for (field, dice) in fields.iter_mut().zip(&mut dice) {
            if !SELF_MARKS && self.is_open {
                self.run_to_first_finish(field, dice);
            }
        }
        loop {
            let mut undecided = V::splat(0);
            for (field, dice) in fields.iter_mut().zip(&mut dice) {
                undecided = undecided.or(self.roll::<SELF_MARKS>(field, dice.next()));
            }
            if !undecided.has_negative() {
                return fields;
            }
        }
    }

    /// Until a horse finishes in one of the races, a roll only moves the horses.
    #[inline(always)]
    fn run_to_first_finish(&self, field: &mut Field<V>, dice: &mut Generator<V>) {
        loop {
            let (rolled, steps) = self.shown(dice.next());
            self.advance(&mut field.positions, rolled, steps);
            let mut finished = V::splat(0);
            for position in field.positions {
                finished = finished.or(position);
            }
            if finished.has_negative() {
                field.behind = [V::running(&field.positions); PLACES];
                field.leaders = V::table(ALONE, ALONE).look_up(rolled);
                return;
            }
        }
    }

    /// The rolled horse, and its steps. Those are zero where the die shows no face.
    #[inline(always)]
    fn shown(&self, bytes: V) -> (V, V) {
        let upper_slots = self.die[1].look_up(bytes.xor(V::splat(0x80)));
        (
            bytes.shift_words_right(4).and(V::splat(0x0f)),
            self.die[0].look_up(bytes).xor(upper_slots),
        )
    }

    #[inline(always)]
    fn advance(&self, positions: &mut [V; HORSES], rolled: V, steps: V) {
        for (position, moves) in positions.iter_mut().zip(&self.moves) {
            *position = position.saturating_add(moves.look_up(rolled).min(steps));
        }
    }

    /// It gives all ones for the races that were still undecided.
    #[inline(always)]
    fn roll<const SELF_MARKS: bool>(&self, field: &mut Field<V>, bytes: V) -> V {
        let Field { positions, behind: [first, second, running], leaders } = field;
        let count = running.count_ones();
        let undecided = is_open(PLACES - 1, count);
        let (rolled, steps) = self.shown(bytes);
        // Zero steps move nothing in a race that is over.
        let steps = steps.and(undecided);
        self.advance(positions, rolled, steps);
        let mut leader = V::table(ALONE, ALONE).look_up(rolled);
        for horse in Horse::all() {
            if SELF_MARKS && self.self_marked.contains(horse) {
                let (alone, position) = (horse.alone(), &mut positions[horse]);
                // If it needs its own mark to cross, it does so in its turn with the other marks.
                leader = leader.without(V::splat(alone.bits()).look_up(*position));
                let own_mark = V::table(alone.as_bytes(), alone.as_bytes()).look_up(rolled);
                *position = position.saturating_add(own_mark.min(steps));
            }
        }
        *leaders = running.select(leader, *leaders);
        *running = V::running(positions);
        *first = is_open(0, count).select(*running, *first);
        *second = is_open(1, count).select(*running, *second);
        undecided
    }

    /// Adds the first `size` races.
    #[inline(always)]
    fn count(&self, field: &Field<V>, size: usize, tally: &mut Tally) {
        let counted = V::splat(size as u8).greater(V::from_words(&LANE_NUMBERS));
        let (zero, mut unplaced) = (V::splat(0), counted);
        for (place, &behind) in field.behind.iter().enumerate() {
            let crossed = unplaced.without(behind);
            let leader = crossed.and(field.leaders);
            let has_leader = leader.min(V::splat(1)).greater(zero);
            let placed = has_leader.select(leader, crossed.and(zero.sub(crossed)));
            unplaced = unplaced.xor(placed);
            for horse in Horse::all() {
                tally.places[horse][place] += count_holding(placed, horse);
            }
        }
        if self.has_refunds {
            let mut shifted = field.positions;
            for position in &mut shifted {
                *position = position.saturating_add(self.line_to_finish);
            }
            let refunded = unplaced.without(V::running(&shifted));
            for horse in Horse::all() {
                tally.refunds[horse] += count_holding(refunded, horse);
            }
        }
    }
}

/// How many of the sets hold `horse`.
#[inline(always)]
fn count_holding<V: Lanes>(sets: V, horse: Horse) -> u64 {
    sets.shift_words_left(7 - horse.index() as u32).count_negative().into()
}
