//! Moves plain data across the border, and checks the arguments that several calls share.

use std::num::NonZero;
use std::thread::available_parallelism;

use flipstakes_longshot::{Data, read_data};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PyString};
use pythonize::pythonize;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::errors::bad_field;
use crate::arguments::{value_error, whole_number, wrong_type};

pub type Object<'py> = Bound<'py, PyAny>;

const MAX_THREADS: usize = 1024;
const MAX_DEPTH: usize = 8;

/// Reads dicts, lists, numbers and text. An error names the field.
pub fn from_python<T: DeserializeOwned>(value: &Object<'_>) -> PyResult<T> {
    read_data(data(value, MAX_DEPTH)?).map_err(bad_field)
}

/// A field that is `None` is left out. What no field can take becomes text, for the error to quote.
fn data(value: &Object<'_>, depth: usize) -> PyResult<Data> {
    let deeper =
        depth.checked_sub(1).ok_or_else(|| value_error("the data is nested too deeply"))?;
    Ok(if let Ok(flag) = value.cast::<PyBool>() {
        Data::Boolean(flag.is_true())
    } else if value.is_instance_of::<PyInt>() {
        Data::Integer(value.extract().unwrap_or(i64::MAX))
    } else if let Ok(number) = value.cast::<PyFloat>() {
        Data::Float(number.value())
    } else if let Ok(text) = value.cast::<PyString>() {
        Data::String(text.to_string_lossy().into())
    } else if let Ok(list) = value.cast::<PyList>() {
        Data::Array(list.iter().map(|item| data(&item, deeper)).collect::<PyResult<_>>()?)
    } else if let Ok(dict) = value.cast::<PyDict>() {
        let field = |(key, item): (Object<'_>, Object<'_>)| {
            Ok((key.str()?.to_string_lossy().into(), data(&item, deeper)?))
        };
        let given = dict.iter().filter(|(_, item)| !item.is_none());
        Data::Table(given.map(field).collect::<PyResult<_>>()?)
    } else if value.is_none() {
        Data::String("<empty>".into())
    } else {
        Data::String(format!("<{}>", value.get_type().name()?))
    })
}

/// Text that is not Unicode, as a file's name can be, is read with replacement characters.
pub fn text(name: &str, value: &Object<'_>) -> PyResult<String> {
    let text = value.cast::<PyString>().map_err(|_| wrong_type(name, "text", value))?;
    Ok(text.to_string_lossy().into())
}

pub fn to_python<'py>(py: Python<'py>, data: &impl Serialize) -> PyResult<Object<'py>> {
    Ok(pythonize(py, data)?)
}

pub fn seed(value: &Object<'_>) -> PyResult<u64> {
    whole_number("seed", value, 0..=u64::MAX)
}

/// `None` means one for each core.
pub fn threads(value: &Object<'_>) -> PyResult<usize> {
    if value.is_none() {
        return Ok(available_parallelism().map_or(1, NonZero::get));
    }
    whole_number("threads", value, 1..=MAX_THREADS)
}
