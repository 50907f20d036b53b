//! Calls Python code from Rust, safely even on a daemon thread.
//!
//! Before 3.14, an interpreter that is exiting ends a daemon thread by unwinding its stack. The
//! process aborts if that passes through PyO3's frames, so the thread is parked here instead, as
//! later Pythons do themselves.
#![allow(unsafe_code)]

use std::{hint, mem, ptr, thread};

use pyo3::ffi::{PyObject, PyObject_Call};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

type Call = unsafe extern "C" fn(*mut PyObject, *mut PyObject, *mut PyObject) -> *mut PyObject;
type UnwindingCall =
    unsafe extern "C-unwind" fn(*mut PyObject, *mut PyObject, *mut PyObject) -> *mut PyObject;

struct ParkOnUnwind;

impl Drop for ParkOnUnwind {
    fn drop(&mut self) {
        loop {
            thread::park();
        }
    }
}

/// What `function.call(args, kwargs)` does.
pub fn call<'py>(
    function: &Bound<'py, PyAny>,
    args: impl IntoPyObject<'py, Target = PyTuple, Output = Bound<'py, PyTuple>, Error: Into<PyErr>>,
    kwargs: Option<&Bound<'py, PyDict>>,
) -> PyResult<Bound<'py, PyAny>> {
    let args = args.into_pyobject(function.py()).map_err(Into::into)?;
    let kwargs = kwargs.map_or(ptr::null_mut(), Bound::as_ptr);
    // SAFETY: the two types differ only in that the second may unwind, as this function can.
    // `black_box` keeps the optimiser from going back to the declaration that says it cannot.
    let call = unsafe { mem::transmute::<Call, UnwindingCall>(hint::black_box(PyObject_Call)) };
    let guard = ParkOnUnwind;
    // SAFETY: the GIL is held, and the pointers are to a live object, a tuple, and a dict or null.
    let result = unsafe { call(function.as_ptr(), args.as_ptr(), kwargs) };
    mem::forget(guard);
    // SAFETY: the call gives a new reference, or null with an exception set.
    unsafe { Bound::from_owned_ptr_or_err(function.py(), result) }
}
