//! Loaded weights, and the evaluation that sums them.

use std::borrow::Cow;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock, OnceLock};

use memmap2::MmapMut;

use super::file::{self, Errors, WeightsError};
use super::layout::{PACKED_PLACES, PADDED_SIZE, STAGES, for_each_term, stage_of};
use super::{DISC, Indices, MAX_ESTIMATE, Score, WEIGHT_UNITS_PER_DISC};
use crate::kernel::{Kernel, Portable};
use crate::memory::map_zeroed;
use crate::position::Position;

pub(crate) type Stage = [i16; PADDED_SIZE];

static BUILT_IN_FILE: &[u8] = include_bytes!("../../weights.bin");

/// A checked weights file. Each stage is unpacked when a search first reaches it.
pub struct Weights {
    file: Cow<'static, [u8]>,
    checksum: u32,
    errors: Box<Errors>,
    bands: [OnceLock<Band>; STAGES / 2],
}

impl Weights {
    /// The weights inside the library, shared by all engines.
    pub fn built_in() -> Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            Arc::new(Weights::from_bytes(BUILT_IN_FILE).expect("the built-in weights are sound"))
        });
        BUILT_IN.clone()
    }

    pub fn load(path: &Path) -> Result<Self, WeightsError> {
        let mut bytes = Vec::new();
        // One byte more than a sound file fails the checksum, whatever else follows.
        File::open(path)?.take(file::file_size() as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(bytes)
    }

    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Result<Self, WeightsError> {
        let file = bytes.into();
        let checksum = file::check(&file)?;
        Ok(Self { errors: file::read_errors(&file), file, checksum, bands: Default::default() })
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The estimated final score of `position`, with no search.
    pub fn evaluate(&self, position: Position) -> Score {
        evaluate(Portable, self.stage(position.empties()), position, &Indices::of(position))
    }

    /// The usual errors of the evaluation and of ProbCut's shallow search, against `depth`.
    #[inline(always)]
    pub(crate) fn errors(&self, empties: u8, depth: u8) -> [Score; 2] {
        self.errors[usize::from(empties)][usize::from(depth)].map(Score::from)
    }

    #[inline(always)]
    pub(crate) fn stage(&self, empties: u8) -> &Stage {
        let stage = stage_of(empties);
        self.bands[stage / 2].get_or_init(|| Band::unpack(&self.file, stage / 2)).stage(stage % 2)
    }
}

/// Two neighbouring stages in one huge page. Look-ups are so scattered that with small pages, finding
/// the page costs as much as reading the weight.
struct Band {
    memory: MmapMut,
    start: usize,
}

impl Band {
    const HUGE_PAGE: usize = 2 << 20;

    fn unpack(file: &[u8], band: usize) -> Self {
        let mut memory = map_zeroed(2 * Self::HUGE_PAGE).expect("four megabytes can be had");
        let start = memory.as_ptr().align_offset(Self::HUGE_PAGE);
        let stages: &mut [Stage; 2] =
            bytemuck::from_bytes_mut(&mut memory[start..][..2 * size_of::<Stage>()]);
        for (parity, full) in stages.iter_mut().enumerate() {
            let packed = file::read_stage(file, 2 * band + parity);
            for (weight, &place) in full.iter_mut().zip(PACKED_PLACES.iter()) {
                *weight = packed[place as usize];
            }
        }
        Self { memory, start }
    }

    #[inline(always)]
    fn stage(&self, parity: usize) -> &Stage {
        let start = self.start + parity * size_of::<Stage>();
        bytemuck::from_bytes(&self.memory[start..start + size_of::<Stage>()])
    }
}

/// Sums `stage` over `position`, whose indices are `indices`. A finished game gets its true score.
#[inline(always)]
pub(crate) fn evaluate<K: Kernel>(
    kernel: K,
    stage: &Stage,
    position: Position,
    indices: &Indices,
) -> Score {
    const UNITS_PER_STEP: i32 = 2 * WEIGHT_UNITS_PER_DISC / DISC;
    let moves = kernel.moves_of_both(position);
    if moves == (0, 0) {
        return position.final_score() * DISC;
    }
    let mut sum = UNITS_PER_STEP / 2;
    for_each_term(indices, moves, position.empties(), |place| sum += i32::from(stage[place]));
    (2 * (sum >> UNITS_PER_STEP.ilog2())).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
}
