//! Sums each game's source and weights, so that a stored match can tell one build's players from
//! another's. A version number cannot, as many commits share one.

use std::path::Path;
use std::{fs, io};

use crc32fast::Hasher;

const GAMES: [(&str, &[&str]); 2] = [
    ("OTHELLO", &["../othello/src", "../othello/proof-size.bin"]),
    ("LONGSHOT", &["../longshot/src"]),
];

fn main() -> io::Result<()> {
    for (game, paths) in GAMES {
        let mut sum = Hasher::new();
        for path in paths {
            println!("cargo::rerun-if-changed={path}");
            add(Path::new(path), &mut sum)?;
        }
        println!("cargo::rustc-env={game}_BUILD={:08x}", sum.finalize());
    }
    Ok(())
}

fn add(path: &Path, sum: &mut Hasher) -> io::Result<()> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
        paths.sort();
        return paths.iter().try_for_each(|inner| add(inner, sum));
    }
    // Editors and file managers leave other files, which would make equal builds differ.
    if path.extension().is_some_and(|suffix| ["rs", "bin", "toml"].iter().any(|s| suffix == *s)) {
        sum.update(&fs::read(path)?);
    }
    Ok(())
}
