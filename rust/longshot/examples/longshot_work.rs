//! Runs the races that each line of standard input names, so that two machines or kernels can be compared.
//!
//! A line is `KERNEL RACES`. The answers go to standard error.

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
        let tally = kernel.run(&race, races, 1);
        eprintln!("answer {:?} {:?}", tally.places, tally.refunds);
    }
    Ok(())
}
