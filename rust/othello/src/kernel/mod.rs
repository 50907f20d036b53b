//! Move generation and vector arithmetic for each instruction set, and the choice at run time.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[macro_use]
mod operator;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod channel_registers;
pub mod channels;
pub mod lanes;
pub(crate) mod lines;
#[cfg(target_arch = "aarch64")]
mod neon;
#[cfg(target_arch = "aarch64")]
mod neon_registers;
mod portable;
#[cfg(target_arch = "x86_64")]
mod registers;

use std::sync::LazyLock;

use channels::{CHANNELS, Channels, NARROW};
pub use flipstakes_support::kernel::KernelError;
pub use lanes::Lanes;
#[cfg(target_arch = "aarch64")]
pub use neon::Neon;
pub use portable::Portable;
#[cfg(target_arch = "x86_64")]
pub use {avx2::Avx2, avx512::Avx512};

use crate::position::Position;
use crate::square::Square;

/// An instruction set. Holding a value proves that this CPU has it.
pub trait Kernel: Copy + Send + Sync + 'static {
    /// As many bitboards as one register holds.
    type Lanes: Lanes;

    /// The evaluation's sums, in as few registers as hold them.
    type Channels: Channels<CHANNELS>;

    /// The same for the network that predicts the size of a proof.
    type Narrow: Channels<NARROW>;

    fn channels(self, values: [i16; CHANNELS]) -> Self::Channels;

    fn narrow(self, values: [i16; NARROW]) -> Self::Narrow;

    /// `value` in every lane.
    fn lanes(self, value: u64) -> Self::Lanes;

    /// Runs `work` compiled for this instruction set.
    ///
    /// Only code inlined into `work` gains, and recursion never inlines: so each recursive function
    /// wraps its body in `enter`, and all that it calls is `#[inline(always)]`.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;

    /// The squares where the side to move may play.
    fn moves(self, position: Position) -> u64;

    /// The discs that a move on the empty `square` turns: none if it is illegal.
    fn flips(self, position: Position, square: Square) -> u64;

    /// The moves of the side to move, and those that its opponent would have.
    #[inline(always)]
    fn moves_of_both(self, position: Position) -> (u64, u64) {
        (self.moves(position), self.moves(position.passed()))
    }

    /// The indices of the first eight of `squares`; [`lanes::NO_SQUARE`] fills the rest.
    #[inline(always)]
    fn first_eight(self, mut squares: u64) -> [u64; 8] {
        std::array::from_fn(|_| {
            let first = squares.trailing_zeros();
            squares &= squares.wrapping_sub(1);
            first.into()
        })
    }

    /// Plays a move that is known to be legal.
    #[inline(always)]
    fn play(self, position: Position, square: Square) -> Position {
        position.after(square, self.flips(position, square))
    }
}

/// A kernel chosen at run time. [`with_kernel!`](crate::with_kernel) turns it into a type.
#[derive(Clone, Copy, Debug)]
pub enum AnyKernel {
    Portable(Portable),
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(Neon),
}

impl AnyKernel {
    /// The kernels that this CPU runs, slowest first.
    pub fn available() -> Vec<Self> {
        let kernels = [
            Some(Self::Portable(Portable)),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Neon::detect().map(Self::Neon),
        ];
        kernels.into_iter().flatten().collect()
    }

    /// The kernel that `FLIPSTAKES_KERNEL` names, or else the fastest.
    pub fn chosen() -> Result<Self, KernelError> {
        static CHOSEN: LazyLock<Result<AnyKernel, KernelError>> = LazyLock::new(|| {
            flipstakes_support::kernel::chosen(&AnyKernel::available(), AnyKernel::name)
        });
        CHOSEN.clone()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable(_) => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => "neon",
        }
    }
}

/// Evaluates `$body` with `$kernel` bound to the concrete kernel inside an [`AnyKernel`].
#[macro_export]
macro_rules! with_kernel {
    ($any:expr, |$kernel:ident| $body:expr) => {
        match $any {
            $crate::kernel::AnyKernel::Portable($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::AnyKernel::Avx2($kernel) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::kernel::AnyKernel::Avx512($kernel) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::kernel::AnyKernel::Neon($kernel) => $body,
        }
    };
}
