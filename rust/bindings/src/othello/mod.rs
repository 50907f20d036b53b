//! `flipstakes._core.othello`.

mod board;
mod engine;
mod functions;
mod limits;
mod result;
mod shared;
mod vocabulary;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add_class::<board::Board>()?;
    module.add_class::<engine::Engine>()?;
    module.add_class::<result::SearchResult>()?;
    module.add_function(wrap_pyfunction!(functions::kernel, module)?)?;
    module.add_function(wrap_pyfunction!(functions::parse_moves, module)?)?;
    module.add_function(wrap_pyfunction!(functions::perft, module)?)?;
    module.add_function(wrap_pyfunction!(functions::replay, module)?)?;
    Ok(())
}
