//! Loaded weights, and the evaluation of a position by them.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use memmap2::MmapMut;

use super::file::{self, Head, WeightsError};
use super::layout::{for_each_input, packed_places};
use super::mobility::Moves;
use super::network::{self, Rows, stage_of};
use super::{DISC, Indices, MAX_ESTIMATE, Score};
use crate::kernel::{Kernel, Portable};
use crate::memory::{map_zeroed, prefetch};
use crate::position::Position;

static BUILT_IN_FILE: &[u8] = include_bytes!("../../weights.bin");

/// Look-ups are so scattered that with small pages, finding the page costs as much as reading the row.
const HUGE_PAGE: usize = 2 << 20;

/// A checked weights file, unpacked.
pub struct Weights {
    checksum: u32,
    head: Box<Head>,
    memory: MmapMut,
    /// Where the rows begin in `memory`: at a huge page.
    start: usize,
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
        File::open(path)?.take(file::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Self::from_bytes(&bytes)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let (checksum, body) = file::checked_body(bytes)?;
        let mut memory = map_zeroed(size_of::<Rows>().next_multiple_of(HUGE_PAGE) + HUGE_PAGE)?;
        let start = memory.as_ptr().align_offset(HUGE_PAGE);
        let rows: &mut Rows = bytemuck::from_bytes_mut(&mut memory[start..][..size_of::<Rows>()]);
        let packed = file::rows(&body);
        for (row, place) in rows.iter_mut().zip(packed_places()) {
            *row = packed[place as usize];
        }
        Ok(Self { checksum, head: file::read_head(&body), memory, start })
    }

    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// The estimated final score of `position`, with no search.
    pub fn evaluate(&self, position: Position) -> Score {
        self.evaluate_with(Portable, position)
    }

    /// The same score, found sooner by a better `kernel`.
    #[inline(always)]
    pub fn evaluate_with(&self, kernel: impl Kernel, position: Position) -> Score {
        self.evaluator().evaluate(kernel, position, &Indices::of(position))
    }

    /// Gives `take` the score of each position. A position's rows load while the one before is summed.
    pub fn evaluate_each<K: Kernel>(
        &self,
        kernel: K,
        positions: &[Position],
        mut take: impl FnMut(Score),
    ) {
        let evaluator = self.evaluator();
        kernel.enter(
            #[inline(always)]
            || {
                let mut waiting = None;
                for &position in positions {
                    let (indices, moves) = (Indices::of(position), kernel.moves_of_both(position));
                    for_each_input(&indices, moves, position.empty(), |_, place| {
                        prefetch(&evaluator.rows[place])
                    });
                    if let Some((position, indices, moves)) =
                        waiting.replace((position, indices, moves))
                    {
                        take(evaluator.evaluate_with_moves(kernel, position, &indices, moves));
                    }
                }
                waiting.into_iter().for_each(|(last, ..)| take(self.evaluate(last)));
            },
        );
    }

    pub(crate) fn evaluator(&self) -> Evaluator<'_> {
        let rows = bytemuck::from_bytes(&self.memory[self.start..][..size_of::<Rows>()]);
        Evaluator { head: &self.head, rows }
    }
}

/// Weights as a search holds them.
#[derive(Clone, Copy)]
pub(crate) struct Evaluator<'a> {
    head: &'a Head,
    rows: &'a Rows,
}

impl Evaluator<'_> {
    /// `indices` are those of `position`. A finished game gets its true score.
    #[inline(always)]
    pub fn evaluate<K: Kernel>(self, kernel: K, position: Position, indices: &Indices) -> Score {
        self.evaluate_with_moves(kernel, position, indices, kernel.moves_of_both(position))
    }

    #[inline(always)]
    fn evaluate_with_moves<K: Kernel>(
        self,
        kernel: K,
        position: Position,
        indices: &Indices,
        moves: Moves,
    ) -> Score {
        if moves == (0, 0) {
            return position.final_score() * DISC;
        }
        let empties = position.empties();
        let stages = &self.head.stages[stage_of(empties)];
        let output = network::output(kernel, self.rows, stages, indices, moves, position.empty());
        let offset = 2 * Score::from(self.head.offsets[usize::from(empties) % 64]);
        (output + offset).clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
    }

    /// The usual errors of the evaluation and of ProbCut's shallow search, against `depth`.
    #[inline(always)]
    pub fn errors(self, empties: u8, depth: u8) -> [Score; 2] {
        self.head.errors[usize::from(empties)][usize::from(depth)].map(Score::from)
    }
}
