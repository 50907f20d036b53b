//! The trainer as its users run it, on a tiny scale.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use flipstakes_othello::Position;
use flipstakes_othello::eval::Weights;

fn fresh_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    folder
}

fn train(folder: &Path, options: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flipstakes-trainer"));
    command.arg(folder).args(["--scale", "0.2"]).args(options.split(' ')).output().unwrap()
}

#[test]
fn a_resumed_run_learns_what_an_unbroken_one_does() {
    let (whole, broken) = (fresh_folder("whole"), fresh_folder("broken"));
    assert!(train(&whole, "--generations 1 --threads 1").status.success());
    fs::create_dir(&broken).unwrap();
    for name in ["setup.txt", "games-00-0001.bin"] {
        fs::copy(whole.join(name), broken.join(name)).unwrap();
    }
    fs::write(broken.join("games-00-0000.partial"), "torn").unwrap();
    assert!(train(&broken, "--generations 1 --threads 3").status.success());
    let weights = |folder: &Path| Weights::load(&folder.join("weights-00.bin")).unwrap();
    assert_eq!(weights(&whole).checksum(), weights(&broken).checksum());

    // One disc more on a corner is worth more than one beside it.
    let middle =
        Position { own: 0x0000_3c3c_0000_0000 | 0x0000_0000_0000_3800, other: 0x3c3c_0000 };
    let with = |bit: u64| weights(&whole).evaluate(Position { own: middle.own | bit, ..middle });
    assert!(with(1) > with(1 << 9));

    let refusal = train(&whole, "--seed 2");
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("holds another run"));
}
