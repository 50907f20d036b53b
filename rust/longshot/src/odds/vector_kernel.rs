//! The frame that the vector kernels share, with all their `unsafe`.

/// Implements `Lanes` from one intrinsic expression a method, and defines the proof `$processor`
/// that the instruction set is present. Only that proof can make the private vector type run.
macro_rules! vector_kernel {
    (
        $processor:ident, $vector:ident($register:ty), columns: $columns:literal, $detected:ident: [$($feature:tt),+];
        $(fn $method:ident $arguments:tt -> $result:ty $body:block)+
    ) => {
        /// Proof that this processor has the instruction set.
        #[derive(Clone, Copy, Debug)]
        pub struct $processor(());

        impl $processor {
            pub fn detect() -> Option<Self> {
                ($(std::arch::$detected!($feature))&&+).then_some(Self(()))
            }

            /// Runs `work`, which must be inlined, compiled for this instruction set.
            #[inline(always)]
            pub fn enter<T>(self, work: impl FnOnce() -> T) -> T {
                $(#[target_feature(enable = $feature)])+
                fn enter<T>(work: impl FnOnce() -> T) -> T {
                    work()
                }
                // SAFETY: `self` exists only where `detect` found these features.
                unsafe { enter(work) }
            }

            pub fn run(self, race: &$crate::Race, races: u64, seed: u64) -> super::Tally {
                $(#[target_feature(enable = $feature)])+
                fn run(race: &$crate::Race, races: u64, seed: u64) -> super::Tally {
                    super::lanes::run::<$vector>(race, races, seed)
                }
                // SAFETY: `self` exists only where `detect` found these features.
                unsafe { run(race, races, seed) }
            }
        }

        #[derive(Clone, Copy)]
        struct $vector($register);

        impl super::lanes::Lanes for $vector {
            const COLUMNS: usize = $columns;

            $(#[inline(always)]
            fn $method $arguments -> $result {
                #[allow(unused_unsafe, reason = "some methods only call others")]
                // SAFETY: the type is private, and used only under `run` above. No method reads
                // memory but through a slice whose length it has checked.
                unsafe { $body }
            })+
        }
    };
}
pub(super) use vector_kernel;
