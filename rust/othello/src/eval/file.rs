//! The weights file: a header, the search's margins, the stages, and the packed rows.
//!
//! All is little-endian: 8 bytes of magic, a `u32` version, the CRC-32 of the rest, then `i16`s,
//! and last the rows' `i8`s.

use std::io;

use bytemuck::{Pod, Zeroable};
use thiserror::Error;

use super::layout::PACKED_ROWS;
use super::network::{Row, STAGES, Stage};

const MAGIC: &[u8; 8] = b"FLIPEVAL";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 16;
const ROWS_START: usize = HEADER_BYTES + size_of::<Head>();
pub(super) const FILE_BYTES: usize = ROWS_START + PACKED_ROWS * size_of::<Row>();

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

/// All of a model but its rows.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    pub stages: [Stage; STAGES],
    /// By empty squares: a constant that is added to each estimate, in steps of two score units.
    pub offsets: [i16; 64],
    /// By empty squares and depth: how far the evaluation, and the shallow search that ProbCut uses,
    /// lie from a search of that depth. Each is a standard deviation, in score units.
    pub errors: [[[i16; 2]; 64]; 64],
}

/// The content of a weights file, as the trainer makes it.
#[derive(Clone)]
pub struct Model {
    pub head: Box<Head>,
    pub rows: Vec<Row>,
}

impl Model {
    /// A model that knows nothing, and admits to errors of `error`.
    pub fn blank(error: i16) -> Self {
        let head = Head { errors: [[[error; 2]; 64]; 64], ..Head::zeroed() };
        Self { head: Box::new(head), rows: vec![Row::zeroed(); PACKED_ROWS] }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        check(bytes)?;
        Ok(Self { head: read_head(bytes), rows: rows(bytes).to_vec() })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers: &[i16] = bytemuck::cast_slice(bytemuck::bytes_of(&*self.head));
        let mut body: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        body.extend(bytemuck::cast_slice(&self.rows));
        [MAGIC.as_slice(), &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body]
            .concat()
    }
}

/// Checks a whole file, and returns its checksum.
pub(super) fn check(bytes: &[u8]) -> Result<u32, WeightsError> {
    if !bytes.starts_with(MAGIC) {
        return Err(WeightsError::NotWeights);
    }
    let cut_off = WeightsError::CutOff { found: bytes.len(), expected: FILE_BYTES };
    let [_, _, version, checksum, ..] = *bytes.as_chunks::<4>().0 else { return Err(cut_off) };
    match (u32::from_le_bytes(version), u32::from_le_bytes(checksum)) {
        (VERSION, _) if bytes.len() < FILE_BYTES => Err(cut_off),
        (VERSION, sum) if sum == crc32fast::hash(&bytes[HEADER_BYTES..]) => Ok(sum),
        (VERSION, _) => Err(WeightsError::Checksum),
        (version, _) => Err(WeightsError::Version(version)),
    }
}

pub(super) fn read_head(bytes: &[u8]) -> Box<Head> {
    let pairs = bytes[HEADER_BYTES..ROWS_START].as_chunks().0;
    let numbers: Vec<_> = pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
    Box::new(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&numbers)))
}

pub(super) fn rows(bytes: &[u8]) -> &[Row] {
    bytemuck::cast_slice(&bytes[ROWS_START..FILE_BYTES])
}
