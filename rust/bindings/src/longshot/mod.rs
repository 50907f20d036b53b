//! `flipstakes._core.longshot`.

mod action;
mod balance;
mod bots;
mod convert;
mod edition;
mod game;
mod race;

use pyo3::prelude::*;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("IllegalActionError", module.py().get_type::<game::IllegalActionError>())?;
    module.add("InvalidActionError", module.py().get_type::<action::InvalidActionError>())?;
    module.add_class::<action::Action>()?;
    module.add_class::<balance::Trial>()?;
    module.add_class::<bots::Bot>()?;
    module.add_class::<edition::Edition>()?;
    module.add_class::<game::Game>()?;
    module.add_class::<race::Race>()?;
    module.add_function(wrap_pyfunction!(bots::advise, module)?)?;
    module.add_function(wrap_pyfunction!(race::kernels, module)?)
}
