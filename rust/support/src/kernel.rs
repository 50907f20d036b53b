//! Chooses one of the kernels that this processor runs. Each game lists its own, slowest first.

use thiserror::Error;

const VARIABLE: &str = "FLIPSTAKES_KERNEL";

/// A kernel was asked for that does not exist, or that this processor cannot run.
#[derive(Clone, Debug, Error)]
#[error("{asked_by} is {wanted:?}, but this machine runs only: {}", available.join(", "))]
pub struct KernelError {
    asked_by: &'static str,
    wanted: String,
    available: Vec<&'static str>,
}

/// The kernel that the environment variable `FLIPSTAKES_KERNEL` names, or else the fastest.
pub fn chosen<K: Copy>(available: &[K], name: fn(K) -> &'static str) -> Result<K, KernelError> {
    let wanted = std::env::var_os(VARIABLE).unwrap_or_default();
    named(available, name, &wanted.to_string_lossy())
        .map_err(|error| KernelError { asked_by: VARIABLE, ..error })
}

/// The kernel called `wanted`, in any case. A blank name means the fastest.
///
/// ```
/// use flipstakes_support::kernel::named;
///
/// let available = ["portable", "avx2"];
/// assert_eq!(named(&available, |name| name, " Portable").unwrap(), "portable");
/// assert_eq!(named(&available, |name| name, "").unwrap(), "avx2");
/// assert!(named(&available, |name| name, "avx512").is_err());
/// ```
pub fn named<K: Copy>(
    available: &[K],
    name: fn(K) -> &'static str,
    wanted: &str,
) -> Result<K, KernelError> {
    let (wanted, kernels) = (wanted.trim().to_lowercase(), available.iter().copied());
    let found = kernels.clone().rfind(|&kernel| wanted.is_empty() || name(kernel) == wanted);
    found.ok_or_else(|| KernelError {
        asked_by: "kernel",
        wanted,
        available: kernels.map(name).collect(),
    })
}
