//! The native module `flipstakes._core`: converts values and releases the GIL, with no game logic.

mod arguments;
mod callback;
mod interrupt;
mod longshot;
mod othello;
mod registry;
mod stop;

use pyo3::prelude::*;

// Nothing has been tested without the GIL, and PyO3 would otherwise declare that safe.
#[pymodule(gil_used = true)]
fn _core(core: &Bound<'_, PyModule>) -> PyResult<()> {
    core.add("__version__", env!("CARGO_PKG_VERSION"))?;
    core.add("OTHELLO_BUILD", env!("OTHELLO_BUILD"))?;
    core.add("LONGSHOT_BUILD", env!("LONGSHOT_BUILD"))?;
    core.add("OPTIMISED", !cfg!(debug_assertions))?;
    core.add("MAX_SECONDS", arguments::MAX_SECONDS)?;
    core.add_class::<stop::StopToken>()?;
    core.add_function(wrap_pyfunction!(registry::register, core)?)?;
    othello::register(&add_submodule(core, "othello")?)?;
    longshot::register(&add_submodule(core, "longshot")?)
}

fn add_submodule<'py>(core: &Bound<'py, PyModule>, name: &str) -> PyResult<Bound<'py, PyModule>> {
    let full_name = format!("flipstakes._core.{name}");
    let module = PyModule::new(core.py(), &full_name)?;
    core.add(name, &module)?;
    // An extension is not a package, so `import` finds its parts only through this table.
    let modules = core.py().import("sys")?.getattr("modules")?;
    modules.set_item(full_name, &module)?;
    Ok(module)
}
