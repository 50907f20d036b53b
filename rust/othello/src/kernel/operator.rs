//! What the vector registers of every architecture share.

/// Implements an operator by an intrinsic, for a register that exists only where the CPU has it.
macro_rules! operator {
    ($register:ident, $trait:ident<$right:ty>::$method:ident, |$a:ident, $b:ident| $body:expr) => {
        impl $trait<$right> for $register {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $b: $right) -> Self {
                let $a = self;
                // SAFETY: `self` proves that the CPU has these instructions.
                Self(unsafe { $body })
            }
        }
    };
}
