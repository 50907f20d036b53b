//! The trainer as its users run it, on a tiny scale.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{fs, iter};

use flipstakes_othello::eval::{DISC, Model, Score, Weights};
use flipstakes_othello::kernel::{Kernel, Portable};
use flipstakes_othello::{Position, Squares};
use rand::seq::IteratorRandom;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

fn fresh_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = fs::remove_dir_all(&folder);
    folder
}

fn train(folder: &Path, options: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_flipstakes-trainer"));
    command.arg(folder).args(["--scale", "0.2"]).args(options.split(' ')).output().unwrap()
}

fn random_middle_game(random: &mut impl Rng) -> Option<Position> {
    (0..30).try_fold(Position::START, |at, _| {
        Some(Portable.play(at, Squares(Portable.moves(at)).choose(random)?))
    })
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

    // One disc more on a corner is worth more than one beside it. So few games show it only on average.
    let (learned, mut random) = (weights(&whole), Xoshiro256PlusPlus::seed_from_u64(1));
    let with = |at: Position, bit: u64| learned.evaluate(Position { own: at.own | bit, ..at });
    let positions = iter::repeat_with(|| random_middle_game(&mut random)).flatten();
    let open = positions.filter(|at| (at.own | at.other) & (1 | 1 << 9) == 0).take(500);
    let gain = open.map(|at| with(at, 1) - with(at, 1 << 9)).sum::<Score>() / 500;
    assert!(gain > DISC / 2, "{gain}");

    let refusal = train(&whole, "--seed 2");
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("holds another run"));
}

#[test]
fn a_calibration_takes_out_a_bias_keeps_the_network_and_resumes() {
    let read = |path: &Path| Model::from_bytes(&fs::read(path).unwrap()).unwrap();
    let built_in = read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../othello/weights.bin"));
    let mut biased = built_in.clone();
    // An offset counts in steps of two score units, so this is four discs.
    biased.head.offsets.iter_mut().for_each(|offset| *offset += 2 * DISC as i16);
    let folder = fresh_folder("calibration");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("biased.bin"), biased.to_bytes()).unwrap();

    let mut command = Command::new(env!("CARGO_BIN_EXE_flipstakes-trainer"));
    command.current_dir(&folder).args([".", "--calibrate", "biased.bin", "--scale", "0.001"]);
    assert!(command.status().unwrap().success());

    // A second run measures only what the first did not keep.
    let whole = fs::read(folder.join("calibrated.bin")).unwrap();
    let files = fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path());
    let mut kept = Vec::from_iter(files.filter(|path| path.to_string_lossy().contains("ladders-")));
    kept.sort();
    let written = || fs::metadata(&kept[0]).unwrap().modified().unwrap();
    let first_written = written();
    fs::remove_file(&kept[1]).unwrap();
    fs::remove_file(folder.join("calibrated.bin")).unwrap();
    assert!(command.status().unwrap().success());
    assert_eq!(written(), first_written);
    assert!(fs::read(folder.join("calibrated.bin")).unwrap() == whole);

    let mut calibrated = read(&folder.join("calibrated.bin"));
    let discs = |model: &Model| {
        let offsets = model.head.offsets[12..48].iter().map(|&offset| f32::from(offset));
        2.0 * offsets.sum::<f32>() / 36.0 / DISC as f32
    };
    let left = discs(&calibrated) - discs(&built_in);
    assert!(left.abs() < 0.5, "{left}");
    (calibrated.head.offsets, calibrated.head.errors) =
        (built_in.head.offsets, built_in.head.errors);
    assert!(calibrated.to_bytes() == built_in.to_bytes());
}
