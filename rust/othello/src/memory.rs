//! Memory for large tables: mapped lazily, in huge pages where the system has them.
#![allow(unsafe_code)]

use std::io;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

pub fn map_zeroed(bytes: usize) -> io::Result<MmapMut> {
    let map = MmapMut::map_anon(bytes)?;
    #[cfg(target_os = "linux")]
    {
        // Only speed depends on it.
        let _ = map.advise(memmap2::Advice::HugePage);
    }
    Ok(map)
}

/// One cache line, as four pairs of words.
pub type Line = [[AtomicU64; 2]; 4];

/// Zeroed cache lines. Unlike a `Vec`, a size that cannot be had is an error, and untouched pages cost
/// nothing.
pub struct Lines(MmapRaw);

impl Lines {
    pub fn new(bytes: usize) -> io::Result<Self> {
        Ok(Self(map_zeroed(bytes.max(size_of::<Line>()))?.into()))
    }

    #[inline(always)]
    pub fn as_slice(&self) -> &[Line] {
        let count = self.0.len() / size_of::<Line>();
        // SAFETY: the mapping is private, page-aligned, `count` lines long and lives as long as `self`.
        // Any bytes are valid atomics, and it is reached through nothing else.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}

/// Starts to load `value` into the cache. On other CPUs than x86-64 and ARM64 it does nothing.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing that a program can see.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch changes nothing that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
    let _ = value;
}
