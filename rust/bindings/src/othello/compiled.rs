//! Turns the address of a user's compiled evaluation into a function.
#![allow(unsafe_code)]

use std::num::NonZeroUsize;

pub fn function_at(address: NonZeroUsize) -> extern "C" fn(u64, u64) -> f64 {
    // SAFETY: the address comes from a ctypes, cffi or numba function whose signature Python has
    // checked, and the `Engine` keeps that object alive for as long as its searcher.
    unsafe { std::mem::transmute::<usize, extern "C" fn(u64, u64) -> f64>(address.get()) }
}
