//! Makes the typed records of `flipstakes.longshot._records` from the crate's values.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyDict, PyTuple};
use pythonize::{PythonizeTypes, PythonizeUnnamedMappingAdapter, pythonize_custom};
use serde::Serialize;

use super::convert::Object;
use crate::callback::call;

/// Lists become tuples, as a record is frozen.
struct Frozen;

impl PythonizeTypes for Frozen {
    type Map = PyDict;
    type NamedMap = PythonizeUnnamedMappingAdapter<PyDict>;
    type List = PyTuple;
}

pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Object<'py>> {
    static MODULE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();
    let import = || py.import("flipstakes.longshot._records").map(Bound::unbind);
    MODULE.get_or_try_init(py, import)?.bind(py).getattr(name)
}

/// The record called `name`, whose fields are those of `value`.
pub fn record<'py>(py: Python<'py>, name: &str, value: impl Serialize) -> PyResult<Object<'py>> {
    call(&class(py, name)?, (), Some(pythonize_custom::<Frozen, _>(py, &value)?.cast()?))
}

pub fn records<'py>(
    py: Python<'py>,
    name: &str,
    values: impl IntoIterator<Item: Serialize>,
) -> PyResult<Vec<Object<'py>>> {
    values.into_iter().map(|value| record(py, name, value)).collect()
}
