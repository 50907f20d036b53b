//! Move generation and vector arithmetic for each instruction set, and the choice at run time.

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
#[macro_use]
mod operator;

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(target_arch = "x86_64")]
mod avx512_flips;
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

use std::hint::select_unpredictable;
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

    /// [`Self::flips`] in each lane, for the square with that lane's index.
    #[inline(always)]
    fn flips_in_lanes(
        self,
        own: Self::Lanes,
        other: Self::Lanes,
        square: Self::Lanes,
    ) -> Self::Lanes {
        lanes::flips(own, other, square)
    }

    /// [`Self::flips`] for two squares.
    #[inline(always)]
    fn flips_of_two(self, position: Position, squares: [Square; 2]) -> [u64; 2] {
        [self.flips(position, squares[0]), self.flips(position, squares[1])]
    }

    /// The flips of each of the `COUNT` squares that are `empty`, three or four, and the legal ones.
    #[inline(always)]
    fn flips_of_few<const COUNT: u8>(self, position: Position, mut empty: u64) -> ([u64; 4], u64) {
        let (mut moves, mut all_flips) = (0, [0; 4]);
        for flips in &mut all_flips[..usize::from(COUNT)] {
            let square = Square::first_of(empty);
            empty &= empty - 1;
            *flips = self.flips(position, square);
            moves |= select_unpredictable(*flips != 0, square.bit(), 0);
        }
        (all_flips, moves)
    }

    /// Moves the first of `squares` into lanes, as indices. [`lanes::NO_SQUARE`] fills the rest.
    #[inline(always)]
    fn take_squares(self, squares: &mut u64) -> Self::Lanes {
        let mut indices = [0; 8];
        for index in &mut indices[..Self::Lanes::COUNT] {
            *index = squares.trailing_zeros().into();
            *squares &= squares.wrapping_sub(1);
        }
        self.lanes(0).loaded(&indices)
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
