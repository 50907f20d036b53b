//! The training folder. Each file appears whole or not at all, so a run can be killed at any moment.

use std::fs;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use flipstakes_othello::eval::Model;
use flipstakes_trainer::write_whole;

use crate::record::Game;

pub struct Workspace(PathBuf);

impl Workspace {
    pub fn open(folder: &Path, seed: u64) -> Result<Self> {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        let (path, setup) = (folder.join("setup.txt"), format!("version 1, seed {seed}\n"));
        if !path.exists() {
            write_whole(&path, setup.as_bytes())?;
        }
        let found = String::from_utf8_lossy(&read(&path)?).into_owned();
        ensure!(found == setup, "{} holds another run: {}", folder.display(), found.trim());
        Ok(Self(folder.into()))
    }

    pub fn model(&self, generation: usize) -> Result<Option<Model>> {
        let path = self.model_path(generation);
        path.exists().then(|| read_model(&path)).transpose()
    }

    pub fn save_model(&self, generation: usize, model: &Model) -> Result<PathBuf> {
        write_model(self.model_path(generation), model)
    }

    pub fn save_calibrated(&self, model: &Model) -> Result<PathBuf> {
        write_model(self.0.join("calibrated.bin"), model)
    }

    /// Stores the games that `play` gives, unless an earlier run has.
    pub fn ensure_batch(
        &self,
        generation: usize,
        batch: usize,
        play: impl FnOnce() -> Result<Vec<Game>>,
    ) -> Result<()> {
        let path = self.batch_path(generation, batch);
        if path.exists() {
            return Ok(());
        }
        let mut bytes = Vec::new();
        play()?.iter().for_each(|game| game.write(&mut bytes));
        write_whole(&path, &bytes)
    }

    /// The file `name`, which `make` fills unless an earlier run has.
    pub fn kept(&self, name: &str, make: impl FnOnce() -> Result<Vec<u8>>) -> Result<Vec<u8>> {
        let path = self.0.join(name);
        if !path.exists() {
            write_whole(&path, &make()?)?;
        }
        read(&path)
    }

    pub fn games(&self, generations: RangeInclusive<usize>) -> Result<Vec<Game>> {
        let mut games = Vec::new();
        for generation in generations {
            let paths = (0..).map(|batch| self.batch_path(generation, batch));
            for path in paths.take_while(|path| path.exists()) {
                let bytes = read(&path)?;
                let mut rest = bytes.as_slice();
                while !rest.is_empty() {
                    games.push(Game::read(&mut rest).with_context(|| path.display().to_string())?);
                }
            }
        }
        Ok(games)
    }

    fn model_path(&self, generation: usize) -> PathBuf {
        self.0.join(format!("weights-{generation:02}.bin"))
    }

    fn batch_path(&self, generation: usize, batch: usize) -> PathBuf {
        self.0.join(format!("games-{generation:02}-{batch:04}.bin"))
    }
}

pub fn read_model(path: &Path) -> Result<Model> {
    Model::from_bytes(&read(path)?).with_context(|| path.display().to_string())
}

fn write_model(path: PathBuf, model: &Model) -> Result<PathBuf> {
    write_whole(&path, &model.to_bytes())?;
    Ok(path)
}

fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}
