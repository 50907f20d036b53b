//! Chooses the instruction set that runs the races.

use std::sync::LazyLock;

use flipstakes_support::kernel::{self, KernelError};

#[cfg(target_arch = "aarch64")]
use super::neon::Neon;
use super::{Tally, portable};
#[cfg(target_arch = "x86_64")]
use super::{avx2::Avx2, avx512::Avx512};
use crate::race::Race;

/// A way to run races that this processor supports. All give the same counts for a seed.
#[derive(Clone, Copy, Debug)]
pub enum Kernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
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
            Neon::detect().map(Self::Neon),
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
            Self::Neon(_) => "neon",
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
            Self::Neon(processor) => processor.enter(work),
        }
    }

    /// Runs `race` to its end `races` times, on this thread.
    pub fn run(self, race: &Race, races: u64, seed: u64) -> Tally {
        match self {
            Self::Portable => portable::run(race, races, seed),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(processor) => processor.run(race, races, seed),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(processor) => processor.run(race, races, seed),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(processor) => processor.run(race, races, seed),
        }
    }
}
