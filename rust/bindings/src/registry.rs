//! The Python classes and functions that the bindings call. Python registers them, so that the
//! bindings need not know its modules.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;

fn registry(py: Python<'_>) -> &Bound<'_, PyDict> {
    static REGISTRY: PyOnceLock<Py<PyDict>> = PyOnceLock::new();
    REGISTRY.get_or_init(py, || PyDict::new(py).unbind()).bind(py)
}

#[pyfunction]
#[pyo3(signature = (**objects))]
pub fn register(objects: Option<&Bound<'_, PyDict>>) -> PyResult<()> {
    objects.map_or(Ok(()), |objects| registry(objects.py()).update(objects.as_mapping()))
}

pub fn registered<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    let missing = || PyRuntimeError::new_err(format!("{name} is not registered: import its game"));
    registry(py).get_item(name)?.ok_or_else(missing)
}
