//! Runs the races that each line of standard input names, so that two machines or kernels can be compared.
//!
//! A line is `KERNEL RACES`. Answers go to standard error, where an emulator's trace goes too, so each
//! one marks the end of its work in that trace.

use std::error::Error;

use flipstakes_longshot::odds::Kernel;
use flipstakes_longshot::{Cards, Edition, Race};

fn main() -> Result<(), Box<dyn Error>> {
    let edition = Edition::default();
    let race = Race::at_start(&edition, edition.market(&Cards::default())?);
    for line in std::io::stdin().lines() {
        let line = line?;
        let (kernel, races) = line.split_once(' ').ok_or("a line is KERNEL RACES")?;
        let (kernel, races) = (Kernel::named(kernel)?, races.parse()?);
        eprintln!("began");
        let tally = kernel.run(&race, races, 1);
        // One write, so that no line of the trace can come in the middle.
        let answer = format!("answer {:?} {:?}\n", tally.places, tally.refunds);
        eprint!("{answer}");
    }
    Ok(())
}
