//! The odds of a race, by running it many times with no further player actions.

mod dice;
mod kernel;
mod plain;
mod plane;
mod sliced;
mod tally;
#[cfg(target_arch = "x86_64")]
mod x86;

use flipstakes_support::{ShouldStop, parallel};
pub use kernel::Kernel;
pub use plain::plain_loop;
pub use tally::{Estimate, Tally};

use crate::dice::derive_seed;
use crate::race::Race;

/// Races in one task. Each task has its own seed, so the threads share nothing but a counter.
const RACES_A_TASK: u64 = 1 << 14;

/// Runs `race` to its end `races` times. The counts depend on the seed, but not on the kernel or
/// the threads. Once `should_stop` is true, the tally holds the races run so far.
pub fn simulate(
    race: &Race,
    races: u64,
    seed: u64,
    kernel: Kernel,
    threads: usize,
    should_stop: ShouldStop<'_>,
) -> Tally {
    let run = |tally: &mut Tally, task: u64| {
        let share = RACES_A_TASK.min(races - task * RACES_A_TASK);
        *tally += kernel.run(race, share, derive_seed(seed, task));
    };
    parallel::sum(threads, races.div_ceil(RACES_A_TASK), should_stop, run)
}
