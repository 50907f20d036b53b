//! One thread's table of small endgames. It fits the CPU's cache, where the shared table does not.

use crate::position::Position;
use crate::square::Square;

const BITS: u32 = 12;

#[derive(Clone, Copy, Default)]
pub struct Known {
    position: Position,
    epoch: u32,
    pub lower: i8,
    pub upper: i8,
    pub best: Option<Square>,
}

pub struct Cache {
    entries: Box<[Known; 1 << BITS]>,
    /// Entries of any other epoch count as empty.
    epoch: u32,
}

impl Default for Cache {
    fn default() -> Self {
        let entries = vec![Known::default(); 1 << BITS].try_into().ok();
        Self { entries: entries.expect("it was just given this length"), epoch: 1 }
    }
}

impl Cache {
    pub fn clear(&mut self) {
        match self.epoch.checked_add(1) {
            Some(epoch) => self.epoch = epoch,
            None => *self = Self::default(),
        }
    }

    /// What is known of `position`, which may be nothing.
    #[inline(always)]
    pub fn load(&self, position: Position) -> Known {
        let known = self.entries[index(position)];
        let differs = (known.position.own ^ position.own) | (known.position.other ^ position.other);
        if differs == 0 && known.epoch == self.epoch {
            return known;
        }
        Known { position, epoch: self.epoch, lower: -64, upper: 64, best: None }
    }

    #[inline(always)]
    pub fn store(&mut self, known: Known) {
        self.entries[index(known.position)] = known;
    }
}

#[inline(always)]
fn index(position: Position) -> usize {
    let own = position.own.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let other = position.other.rotate_left(32).wrapping_mul(0xd6e8_feb8_6659_fd93);
    (own.wrapping_add(other) >> (64 - BITS)) as usize
}
