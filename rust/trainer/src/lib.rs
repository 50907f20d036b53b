//! What the trainers of both games share.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

/// The file appears whole or not at all, so a run can be killed at any moment.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension("partial");
    let written = fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path));
    written.with_context(|| format!("cannot write {}", path.display()))
}
