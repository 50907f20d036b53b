//! The race: where the horses stand, what the bars show, and how a roll moves them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::dice::Roll;
use crate::edition::{Edition, Market};
use crate::fields::{FieldError, Problem, require, within};
use crate::horse::{HORSES, Horse, Horses, PLACES, per_horse};
use crate::track::Track;

/// A race as users describe it, not yet checked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RaceLayout {
    /// One for each horse; all at the start if left out.
    pub positions: Option<Vec<i32>>,
    /// The marks that jerseys added to each card's bar.
    pub marks: BTreeMap<Horse, Horses>,
    /// In their order of finishing.
    pub finished: Vec<Horse>,
}

/// Where the horses stand, and which of them each roll moves.
///
/// ```
/// use flipstakes_longshot::{Cards, Edition, Horse, Race, Roll};
///
/// let edition = Edition::default();
/// let mut race = Race::at_start(&edition, edition.market(&Cards::default())?);
/// let horse = Horse::from_number(3).unwrap();
/// race.roll(Roll { horse, steps: 2 });
/// assert_eq!(race.positions()[horse], 2);
/// assert!(race.bar(horse).iter().all(|carried| race.positions()[carried] == 1));
/// # Ok::<(), flipstakes_longshot::FieldError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Race {
    track: Track,
    positions: [u8; HORSES],
    bars: [Horses; HORSES],
    running: Horses,
    podium: [Horse; PLACES],
    placed: u8,
}

impl Race {
    pub fn at_start(edition: &Edition, market: Market) -> Self {
        let track = edition.race_track();
        Self {
            track,
            positions: track.starts,
            bars: per_horse(|horse| edition.card(market, horse).marks),
            running: Horses::ALL,
            podium: [Horse::default(); PLACES],
            placed: 0,
        }
    }

    pub fn new(edition: &Edition, market: Market, layout: &RaceLayout) -> Result<Self, FieldError> {
        let mut race = Self::at_start(edition, market);
        let finish = race.track.finish;
        if let Some(positions) = &layout.positions {
            let count = positions.len();
            let problem = format_args!("must list {HORSES} horses, not {count}");
            require(count == HORSES, "positions", problem)?;
            for (horse, &position) in Horse::all().zip(positions) {
                let field = format_args!("positions, horse {horse}");
                let lane = race.track.starts[horse].into()..=finish.into();
                race.positions[horse] = within(field, position, lane)? as u8;
            }
        }
        if layout.finished.len() > PLACES {
            let problem = Problem::TooManyFinishers { most: PLACES, count: layout.finished.len() };
            return Err(FieldError::of("finished", problem));
        }
        for &horse in &layout.finished {
            require(race.running.contains(horse), "finished", format!("lists {horse} twice"))?;
            let at = race.positions[horse];
            let problem = format_args!("horse {horse} is on {at}, not on the finish ({finish})");
            require(at == finish, "finished", problem)?;
            race.place(horse);
        }
        if let Some(horse) = race.running.iter().find(|&horse| race.positions[horse] == finish) {
            let problem = format!("must list horse {horse}, which is on the finish ({finish})");
            return Err(FieldError::new("finished", problem));
        }
        for (&horse, &marks) in &layout.marks {
            race.bars[horse] = race.bars[horse] | marks;
        }
        Ok(race)
    }

    /// The inverse of [`Race::new`].
    pub fn layout(&self, edition: &Edition, market: Market) -> RaceLayout {
        let added = |horse| (horse, self.bars[horse] & !edition.card(market, horse).marks);
        RaceLayout {
            positions: Some(self.positions.map(i32::from).to_vec()),
            marks: Horse::all().map(added).filter(|(_, marks)| !marks.is_empty()).collect(),
            finished: self.podium().to_vec(),
        }
    }

    /// It tells apart the races on one track, and is quick to hash.
    pub(crate) fn key(&self) -> [u64; 3] {
        let podium =
            self.podium().iter().fold(0, |key, horse| key << 8 | u64::from(horse.number()));
        [
            u64::from_le_bytes(self.positions),
            u64::from_le_bytes(self.bars.map(Horses::bits)),
            podium,
        ]
    }

    pub fn track(&self) -> &Track {
        &self.track
    }

    pub fn positions(&self) -> [u8; HORSES] {
        self.positions
    }

    /// The horses that move 1 when `horse` is rolled.
    pub fn bar(&self, horse: Horse) -> Horses {
        self.bars[horse]
    }

    /// The horses that have finished, the winner first.
    pub fn podium(&self) -> &[Horse] {
        &self.podium[..self.placed.into()]
    }

    /// From 0, for the winner.
    pub fn place_of(&self, horse: Horse) -> Option<usize> {
        self.podium().iter().position(|&placed| placed == horse)
    }

    /// The horses that have not finished.
    pub fn running(&self) -> Horses {
        self.running
    }

    pub fn is_over(&self) -> bool {
        usize::from(self.placed) == PLACES
    }

    /// The unfinished horses that stand past the No Bet line.
    pub fn past_line(&self) -> Horses {
        self.running & Horses::that(|horse| self.positions[horse] >= self.track.no_bet)
    }

    /// The unfinished horses that a push of `steps` would move.
    pub fn movable(&self, steps: i8) -> Horses {
        let stops = if steps < 0 { self.track.starts } else { [self.track.finish - 1; HORSES] };
        self.running & Horses::that(|horse| self.positions[horse] != stops[horse])
    }

    /// The unfinished horses on the same space as `horse`.
    pub fn beside(&self, horse: Horse) -> Horses {
        self.running & Horses::that(|other| self.positions[other] == self.positions[horse])
    }

    /// The unfinished horses that another unfinished horse is ahead of.
    pub fn trailing(&self) -> Horses {
        let lead = self.running.iter().map(|horse| self.positions[horse]).max();
        self.running & Horses::that(|horse| Some(self.positions[horse]) < lead)
    }

    pub fn add_mark(&mut self, card: Horse, mark: Horse) {
        self.bars[card].insert(mark);
    }

    /// Moves horses by a bonus or an ability, which stops at the start and on the last space.
    pub fn push(&mut self, horses: Horses, steps: i8) {
        for horse in (horses & self.running).iter() {
            let position = self.positions[horse].saturating_add_signed(steps);
            self.positions[horse] = position.clamp(self.track.starts[horse], self.track.finish - 1);
        }
    }

    /// Moves the rolled horse, then the horses on its bar.
    #[inline]
    pub fn roll(&mut self, roll: Roll) {
        let moved = self.shifted() + (self.packed_steps(roll) & (self.running.as_bytes() * 0xff));
        let crossed = moved & (self.running.as_bytes() << 7);
        if crossed == 0 {
            self.set_shifted(moved);
        } else if crossed.is_power_of_two() && !self.is_over() {
            self.set_shifted(moved & !(crossed - (crossed >> 7)));
            self.place(Horse::from_bits(crossed.trailing_zeros() as u8 / 8));
        } else {
            // Where several cross at once, their order matters.
            self.advance(roll.horse, roll.steps);
            for horse in self.bars[roll.horse].iter() {
                self.advance(horse, 1);
            }
        }
    }

    /// How far a roll moves each horse, as the bytes of one word.
    fn packed_steps(&self, roll: Roll) -> u64 {
        self.bars[roll.horse].as_bytes() + (u64::from(roll.steps) << (8 * roll.horse.index()))
    }

    /// The positions as the bytes of one word, each of whose sign bits turns on at the finish.
    #[inline]
    fn shifted(&self) -> u64 {
        u64::from_le_bytes(self.positions) + u64::from_le_bytes([0x80 - self.track.finish; HORSES])
    }

    #[inline]
    fn set_shifted(&mut self, shifted: u64) {
        self.positions =
            (shifted - u64::from_le_bytes([0x80 - self.track.finish; HORSES])).to_le_bytes();
    }

    fn advance(&mut self, horse: Horse, steps: u8) {
        if self.running.contains(horse) {
            let farthest = self.track.finish - u8::from(self.is_over());
            self.positions[horse] = farthest.min(self.positions[horse] + steps);
            if self.positions[horse] == self.track.finish {
                self.place(horse);
            }
        }
    }

    fn place(&mut self, horse: Horse) {
        self.podium[usize::from(self.placed)] = horse;
        self.placed += 1;
        self.running = self.running.without(horse);
    }
}
