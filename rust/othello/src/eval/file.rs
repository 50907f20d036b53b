//! The weights file: a header, the stages, the offsets, the search's margins, and the packed rows.
//!
//! All is little-endian: 8 bytes of magic, a `u32` version, the CRC-32 of the rest, then `i16`s,
//! and last the rows' `i8`s. Version 1 has one bank of channels, and reads as if the other were zero.

use std::borrow::Cow;
use std::io;

use bytemuck::{Pod, Zeroable};
use thiserror::Error;

use super::layout::PACKED_ROWS;
use super::network::{BANKS, Row, STAGES, Stage};

const MAGIC: &[u8; 8] = b"FLIPEVAL";
const VERSION: u32 = 2;
const HEADER_BYTES: usize = 16;
const STAGES_BYTES: usize = size_of::<[[Stage; BANKS]; STAGES]>();
const ROWS_BYTES: usize = PACKED_ROWS * size_of::<Row>();
pub(super) const FILE_BYTES: usize = HEADER_BYTES + size_of::<Head>() + ROWS_BYTES;
const VERSION_1_BYTES: usize = FILE_BYTES - (STAGES_BYTES + ROWS_BYTES) / 2;

#[derive(Debug, Error)]
pub enum WeightsError {
    #[error("{0}")]
    Unreadable(#[from] io::Error),
    #[error("not a Flipstakes weights file")]
    NotWeights,
    #[error(
        "the weights have format version {0}, and this release reads up to {VERSION}: upgrade Flipstakes"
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
    pub stages: [[Stage; BANKS]; STAGES],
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
        let (_, body) = checked_body(bytes)?;
        Ok(Self { head: read_head(&body), rows: rows(&body).to_vec() })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers: &[i16] = bytemuck::cast_slice(bytemuck::bytes_of(&*self.head));
        let mut body: Vec<u8> = numbers.iter().flat_map(|number| number.to_le_bytes()).collect();
        body.extend(bytemuck::cast_slice(&self.rows));
        [MAGIC.as_slice(), &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body]
            .concat()
    }
}

/// A whole file's checksum, and what follows its header, in the layout of the present version.
pub(super) fn checked_body(bytes: &[u8]) -> Result<(u32, Cow<'_, [u8]>), WeightsError> {
    if !bytes.starts_with(MAGIC) {
        return Err(WeightsError::NotWeights);
    }
    let cut_off = |expected| WeightsError::CutOff { found: bytes.len(), expected };
    let [_, _, version, checksum, ..] = *bytes.as_chunks::<4>().0 else {
        return Err(cut_off(FILE_BYTES));
    };
    let [version, checksum] = [version, checksum].map(u32::from_le_bytes);
    let expected = match version {
        1 => VERSION_1_BYTES,
        VERSION => FILE_BYTES,
        _ => return Err(WeightsError::Version(version)),
    };
    if bytes.len() < expected {
        return Err(cut_off(expected));
    }
    let body = &bytes[HEADER_BYTES..];
    if bytes.len() > expected || checksum != crc32fast::hash(body) {
        return Err(WeightsError::Checksum);
    }
    Ok((checksum, if version == 1 { with_empty_bank(body).into() } else { body.into() }))
}

fn with_empty_bank(body: &[u8]) -> Vec<u8> {
    let padded = |banks: &[u8], size: usize| -> Vec<u8> {
        let mut wide = vec![0; 2 * banks.len()];
        for (pair, bank) in wide.chunks_mut(2 * size).zip(banks.chunks(size)) {
            pair[..size].copy_from_slice(bank);
        }
        wide
    };
    let (stages, rest) = body.split_at(STAGES_BYTES / 2);
    let (margins, rows) = rest.split_at(rest.len() - ROWS_BYTES / 2);
    [&padded(stages, size_of::<Stage>()), margins, &padded(rows, size_of::<Row>() / 2)].concat()
}

pub(super) fn read_head(body: &[u8]) -> Box<Head> {
    let pairs = body[..size_of::<Head>()].as_chunks().0;
    let numbers: Vec<_> = pairs.iter().map(|&pair| i16::from_le_bytes(pair)).collect();
    Box::new(bytemuck::pod_read_unaligned(bytemuck::cast_slice(&numbers)))
}

pub(super) fn rows(body: &[u8]) -> &[Row] {
    bytemuck::cast_slice(&body[size_of::<Head>()..])
}
