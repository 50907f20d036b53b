//! The Long Shot trainer as its users run it, on a tiny scale.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use flipstakes_longshot::game::Game;
use flipstakes_longshot::value::{Evaluator, Weights};
use flipstakes_longshot::{Cards, Edition};

fn train(name: &str, is_fresh: bool, options: &[&str]) -> (PathBuf, Weights) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if is_fresh {
        let _ = fs::remove_dir_all(&folder);
    }
    let mut command = Command::new(env!("CARGO_BIN_EXE_longshot"));
    assert!(command.arg(&folder).args(["--games", "24"]).args(options).status().unwrap().success());
    let path = folder.join("weights.bin");
    let weights = Weights::from_bytes(&fs::read(&path).unwrap()).unwrap();
    (path, weights)
}

#[test]
fn a_run_goes_on_from_its_weights_alone_and_learns() {
    let (_, whole) = train("shot-whole", true, &["--generations", "4"]);
    let (part, _) = train("shot-part", true, &["--generations", "2", "--threads", "2"]);
    let from = ["--generations", "3", "--from", part.to_str().unwrap()];
    assert_eq!(train("shot-resumed", true, &from).1.generations, 3);
    let (_, resumed) = train("shot-resumed", false, &["--generations", "4"]);
    assert!(whole.parts() == resumed.parts());

    // It learns that a player alone, who gets all the horses, earns more than one of eight.
    let gains = |weights: &Weights, players| {
        let game = Game::new(Edition::default(), Cards::default(), players, 1).unwrap();
        let mut judge = Evaluator::new(weights, 1024, 1);
        judge.value(game.state()).money[0] - judge.view(game.state()).bare_score(game.state(), 0)
    };
    assert!((gains(&Weights::blank(), 1) - gains(&Weights::blank(), 8)).abs() < 0.01);
    assert!(gains(&whole, 1) > gains(&whole, 8) + 3.0);
}
