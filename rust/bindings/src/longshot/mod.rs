//! `flipstakes._core.longshot`.

mod action;
mod balance;
mod batch;
mod bots;
mod convert;
mod edition;
mod errors;
mod game;
mod race;
mod records;
mod review;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("IllegalActionError", module.py().get_type::<errors::IllegalActionError>())?;
    module.add("InvalidActionError", module.py().get_type::<errors::InvalidActionError>())?;
    module.add_class::<action::Action>()?;
    module.add_class::<balance::Simulation>()?;
    module.add_class::<batch::Batch>()?;
    module.add_class::<batch::Encoder>()?;
    module.add_class::<bots::Bot>()?;
    module.add_class::<edition::Edition>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<race::Race>()?;
    module.add_class::<review::Reviewer>()?;
    module.add_function(wrap_pyfunction!(bots::advise, module)?)?;
    module.add_function(wrap_pyfunction!(bots::forecast, module)?)?;
    module.add_function(wrap_pyfunction!(edition::unpasted, module)?)?;
    module.add_function(wrap_pyfunction!(records::fact_names, module)?)?;
    module.add_function(wrap_pyfunction!(race::kernels, module)?)
}
