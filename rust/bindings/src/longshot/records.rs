//! Makes Python's records, and its words for facts, from the crate's values.

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use pythonize::{PythonizeTypes, PythonizeUnnamedMappingAdapter, pythonize_custom};
use serde::Serialize;

use super::convert::Object;
use crate::callback::call;
use crate::registry::registered;

/// Lists become tuples, as a record is frozen.
struct Frozen;

impl PythonizeTypes for Frozen {
    type Map = PyDict;
    type NamedMap = PythonizeUnnamedMappingAdapter<PyDict>;
    type List = PyTuple;
}

/// The record called `name`, whose fields are those of `value`.
pub fn record<'py>(py: Python<'py>, name: &str, value: impl Serialize) -> PyResult<Object<'py>> {
    call(&registered(py, name)?, (), Some(frozen(py, &value)?.cast()?))
}

pub fn records<'py>(
    py: Python<'py>,
    name: &str,
    values: impl IntoIterator<Item: Serialize>,
) -> PyResult<Vec<Object<'py>>> {
    values.into_iter().map(|value| record(py, name, value)).collect()
}

pub fn frozen<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Object<'py>> {
    Ok(pythonize_custom::<Frozen, _>(py, value)?)
}

/// The catalogue's phrase for a fact.
pub fn worded<'py>(py: Python<'py>, fact: &impl Serialize) -> PyResult<Object<'py>> {
    call(&registered(py, "word_fact")?, (frozen(py, fact)?,), None)
}

#[pyfunction]
pub fn fact_names() -> Vec<(&'static str, Vec<&'static str>)> {
    flipstakes_longshot::fact_names().map(|(family, names)| (family, names.to_vec())).into()
}
