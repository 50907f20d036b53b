//! `flipstakes._core.longshot`.

mod convert;
mod edition;
mod race;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<edition::Edition>()?;
    module.add_class::<race::Race>()?;
    module.add_function(wrap_pyfunction!(race::kernels, module)?)?;
    module.add_function(wrap_pyfunction!(race::kernel, module)?)
}
