//! Chooses the instruction set that runs the races.

use std::sync::LazyLock;

use flipstakes_support::kernel::{self, KernelError};

use super::plane::Portable;
#[cfg(target_arch = "x86_64")]
use super::x86::{Avx2, Avx512};
use super::{Tally, sliced};
use crate::race::Race;

/// A way to run races that this processor supports. All give the same counts for a seed.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    /// Every such processor has NEON, so the portable code uses it too.
    #[cfg(target_arch = "aarch64")]
    Neon,
}

impl Kernel {
    /// Slowest first.
    pub fn available() -> impl Iterator<Item = Self> {
        [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Some(Self::Neon),
        ]
        .into_iter()
        .flatten()
    }

    pub fn named(name: &str) -> Result<Self, KernelError> {
        kernel::named(&Vec::from_iter(Self::available()), Self::name, name)
    }

    /// The one that `FLIPSTAKES_KERNEL` names, or else the fastest.
    pub fn chosen() -> Result<Self, KernelError> {
        static CHOSEN: LazyLock<Result<Kernel, KernelError>> =
            LazyLock::new(|| kernel::chosen(&Vec::from_iter(Kernel::available()), Kernel::name));
        CHOSEN.clone()
    }

    /// As `chosen`, for work that has no reason to fail over a wrong name.
    pub fn chosen_or_fastest() -> Self {
        Self::chosen().unwrap_or_else(|_| Self::fastest())
    }

    pub fn fastest() -> Self {
        Self::available().last().unwrap_or(Self::Portable)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon => "neon",
        }
    }

    /// Whether a register holds 512 bits.
    pub fn has_wide_registers(self) -> bool {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => true,
            _ => false,
        }
    }

    /// Runs `work` with this kernel's instruction set. It must be marked `#[inline(always)]`.
    #[inline(always)]
    pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(processor) => processor.enter(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(processor) => processor.enter(work),
            #[cfg(target_arch = "aarch64")]
            Self::Neon => work(),
        }
    }

    /// Runs `race` to its end `races` times, on this thread.
    pub fn run(self, race: &Race, races: u64, seed: u64) -> Tally {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(processor) => processor.run(race, races, seed),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(processor) => processor.run(race, races, seed),
            _ => sliced::run::<Portable>(race, races, seed),
        }
    }
}
