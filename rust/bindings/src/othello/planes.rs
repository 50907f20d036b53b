//! One board as a NumPy array, without the checks in Python that would take far longer than that.
#![allow(unsafe_code)]

use flipstakes_othello::Position;
use flipstakes_othello::batch::{PLANES_SIZE, write_planes};
use numpy::npyffi::{NPY_ARRAY_CARRAY, NPY_TYPES};
use numpy::{PyArray3, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arguments::{value_error, wrong_type};

const SHAPE: [usize; 3] = [2, 8, 8];
const BYTES: [NPY_TYPES; 3] = [NPY_TYPES::NPY_BOOL, NPY_TYPES::NPY_BYTE, NPY_TYPES::NPY_UBYTE];

pub fn planes<'py>(
    py: Python<'py>,
    position: Position,
    out: Option<Bound<'py, PyAny>>,
) -> PyResult<Bound<'py, PyAny>> {
    let out = out.unwrap_or_else(|| PyArray3::<bool>::zeros(py, SHAPE, false).into_any());
    let array =
        out.cast::<PyUntypedArray>().map_err(|_| wrong_type("out", "a NumPy array", &out))?;
    // SAFETY: `array` is a live NumPy array, so its header and its dtype can be read.
    let (data, flags, dtype) = unsafe {
        let header = &*array.as_array_ptr();
        (header.fields.data, header.fields.flags, &*header.fields.descr)
    };
    if array.shape() != SHAPE || flags & NPY_ARRAY_CARRAY != NPY_ARRAY_CARRAY {
        return Err(value_error(
            "out must have the shape (2, 8, 8), and be writable and C-contiguous",
        ));
    }
    let positions = std::iter::once(position);
    if BYTES.into_iter().any(|kind| kind as i32 == dtype.fields.type_num) {
        // SAFETY: it has that many writable bytes, and 0 and 1 are values of each of these dtypes.
        write_planes(positions, unsafe { &mut *data.cast::<[u8; PLANES_SIZE]>() });
    } else if dtype.fields.type_num == NPY_TYPES::NPY_FLOAT as i32
        && b"=|<".contains(&(dtype.fields.byteorder as u8))
    {
        // SAFETY: it has that many writable and aligned floats.
        write_planes(positions, unsafe { &mut *data.cast::<[f32; PLANES_SIZE]>() });
    } else {
        return Err(pyo3::exceptions::PyTypeError::new_err(
            "out must have the dtype bool, uint8, int8 or float32",
        ));
    }
    Ok(out)
}
