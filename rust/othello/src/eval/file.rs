//! The weights file: a header, the search's error margins, and the packed stages.
//!
//! All is little-endian: 8 bytes of magic, a `u32` version, the CRC-32 of the rest, then `i16`s.

use std::io;

use thiserror::Error;

use super::layout::{STAGES, packed_size};

const MAGIC: &[u8; 8] = b"FLIPEVAL";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 16;
const ERROR_BYTES: usize = 65 * 65 * 2 * 2;

/// By empty squares and depth: how far the evaluation, and the shallow search that ProbCut uses, lie
/// from a search of that depth. Each is a standard deviation, in score units.
pub type Errors = [[[i16; 2]; 65]; 65];

#[derive(Debug, Error)]
pub enum WeightsError {
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    #[error("not a Flipstakes weights file")]
    NotWeights,
    #[error(
        "the weights have format version {0}, and this release reads {VERSION}: upgrade Flipstakes"
    )]
    Version(u32),
    #[error("the weights file is damaged: it is cut off after {found} of {expected} bytes")]
    CutOff { found: usize, expected: usize },
    #[error("the weights file is damaged: its checksum does not match")]
    Checksum,
}

/// The content of a weights file, as the trainer makes it.
#[derive(Clone)]
pub struct Model {
    pub errors: Box<Errors>,
    pub stages: Vec<Vec<i16>>,
}

impl Model {
    /// A model that knows nothing, and admits to errors of `error`.
    pub fn blank(error: i16) -> Self {
        let stages = vec![vec![0; packed_size()]; STAGES];
        Self { errors: Box::new([[[error; 2]; 65]; 65]), stages }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        check(bytes)?;
        let stages = (0..STAGES).map(|stage| read_stage(bytes, stage)).collect();
        Ok(Self { errors: read_errors(bytes), stages })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let errors = self.errors.as_flattened().as_flattened();
        let numbers = errors.iter().chain(self.stages.iter().flatten());
        let body: Vec<u8> = numbers.flat_map(|number| number.to_le_bytes()).collect();
        [MAGIC.as_slice(), &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body]
            .concat()
    }
}

pub(super) fn file_size() -> usize {
    stage_start(STAGES)
}

/// Checks a whole file, and returns its checksum.
pub(super) fn check(bytes: &[u8]) -> Result<u32, WeightsError> {
    if !bytes.starts_with(MAGIC) {
        return Err(WeightsError::NotWeights);
    }
    let cut_off = WeightsError::CutOff { found: bytes.len(), expected: file_size() };
    let [_, _, version, checksum, ..] = *bytes.as_chunks::<4>().0 else { return Err(cut_off) };
    match (u32::from_le_bytes(version), u32::from_le_bytes(checksum)) {
        (VERSION, _) if bytes.len() < file_size() => Err(cut_off),
        (VERSION, sum) if sum == crc32fast::hash(&bytes[HEADER_BYTES..]) => Ok(sum),
        (VERSION, _) => Err(WeightsError::Checksum),
        (version, _) => Err(WeightsError::Version(version)),
    }
}

pub(super) fn read_errors(bytes: &[u8]) -> Box<Errors> {
    let mut errors = Box::new([[[0; 2]; 65]; 65]);
    let stored = numbers(&bytes[HEADER_BYTES..stage_start(0)]);
    errors.as_flattened_mut().as_flattened_mut().copy_from_slice(&stored);
    errors
}

pub(super) fn read_stage(bytes: &[u8], stage: usize) -> Vec<i16> {
    numbers(&bytes[stage_start(stage)..stage_start(stage + 1)])
}

fn stage_start(stage: usize) -> usize {
    HEADER_BYTES + ERROR_BYTES + stage * packed_size() * 2
}

fn numbers(bytes: &[u8]) -> Vec<i16> {
    bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
}
