//! Does the work that each line of standard input names, so that two machines or kernels can be compared.
//!
//! A line is `KERNEL perft|search DEPTH BOARD`. Answers go to standard error, where an emulator's
//! trace goes too, so each one marks the end of its work in that trace.

use std::error::Error;

use flipstakes_othello::eval::Weights;
use flipstakes_othello::kernel::AnyKernel;
use flipstakes_othello::{Board, Engine, Hooks, Request, Settings, perft};
use flipstakes_support::kernel::named;

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let [kernel, work, depth, board] = Vec::from_iter(line.splitn(4, ' '))[..] else {
            return Err(format!("{line:?} is not KERNEL WORK DEPTH BOARD").into());
        };
        let kernel = named(&AnyKernel::available(), AnyKernel::name, kernel)?;
        let (depth, position) = (depth.parse()?, board.parse::<Board>()?.position());
        let weights = Weights::built_in();
        let mut engine =
            Engine::new(Settings { kernel, weights, threads: 1, table_bytes: 1 << 26 })?;
        eprintln!("began");
        let answer = if work == "perft" {
            format!("answer {}\n", perft(kernel, position, depth, &|| false))
        } else {
            let found = engine.search(position, &Request::to_depth(depth), Hooks::NONE);
            format!("answer {} {}\n", found.score, found.nodes)
        };
        // One write, so that no line of the trace can come in the middle.
        eprint!("{answer}");
    }
    Ok(())
}
