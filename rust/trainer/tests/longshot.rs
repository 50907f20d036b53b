//! The Long Shot trainer as its users run it, on a tiny scale.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use flipstakes_longshot::value::Weights;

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
fn a_resumed_run_learns_what_an_unbroken_one_does() {
    let (_, whole) = train("shot-whole", true, &["--generations", "4"]);
    let (part, first) = train("shot-part", true, &["--generations", "2", "--threads", "2"]);
    let from = ["--generations", "3", "--from", part.to_str().unwrap()];
    assert_eq!(train("shot-from", true, &from).1.generations, 3);
    let (_, resumed) = train("shot-part", false, &["--generations", "4"]);
    assert!(whole.parts() == resumed.parts());
    assert!(whole.parts() != first.parts());
}

#[test]
fn weights_that_have_had_their_time_are_refused() {
    let (trained, _) = train("shot-done", true, &["--generations", "1"]);
    let mut command = Command::new(env!("CARGO_BIN_EXE_longshot"));
    command.arg(trained.with_file_name("more")).args(["--hours", "0", "--from"]).arg(trained);
    let refusal = command.output().unwrap();
    assert!(!refusal.status.success());
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("raise --hours"));
}

#[test]
fn a_forecaster_resumes_too_and_is_not_taken_for_a_player() {
    let run = |name, is_fresh, generations| {
        train(name, is_fresh, &["--forecaster", "--searching", "0", "--generations", generations])
    };
    let ((path, whole), (_, first)) = (run("cast-whole", true, "2"), run("cast-part", true, "1"));
    assert!(whole.parts() == run("cast-part", false, "2").1.parts());
    assert!(whole.parts().into_iter().zip(first.parts()).all(|(later, earlier)| later != earlier));
    let refusal = Command::new(env!("CARGO_BIN_EXE_longshot")).arg(path.parent().unwrap()).output();
    assert!(String::from_utf8_lossy(&refusal.unwrap().stderr).contains("give --forecaster"));
}
