//! An action, as a Python value.

use std::fmt::Display;
use std::str::FromStr;

use flipstakes_longshot::Horse;
use flipstakes_longshot::game::{self, ActionKind};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString, PyTuple, PyType};

use super::convert::Object;
use super::errors::InvalidActionError;
use crate::arguments::wrong_type;

/// One decision, such as `Action("bet 3 on 5")`. Its `str` is that text.
#[pyclass(frozen, eq, hash, module = "flipstakes.longshot")]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Action(pub game::Action);

impl Action {
    /// Each legal action has one object, so that listing them makes no new ones.
    pub fn legal<'py>(py: Python<'py>, state: &game::State) -> PyResult<Bound<'py, PyList>> {
        static OBJECTS: [PyOnceLock<Py<Action>>; game::Action::KEYS] =
            [const { PyOnceLock::new() }; _];
        let mut objects = Vec::with_capacity(128);
        state.for_each_action(
            #[inline(always)]
            |action| {
                let make = move || Py::new(py, Self(action)).expect("there is memory");
                objects.push(OBJECTS[action.key()].get_or_init(py, make));
            },
        );
        PyList::new(py, objects)
    }
}

/// Reads an `Action` or its text.
pub fn action(value: &Object<'_>) -> PyResult<game::Action> {
    if let Ok(action) = value.cast::<Action>() {
        Ok(action.get().0)
    } else if let Ok(text) = value.cast::<PyString>() {
        parse(text)
    } else {
        Err(wrong_type("action", "an Action or its text", value))
    }
}

/// Reads the text of an action, or of a step.
pub fn parse<T: FromStr<Err: Display>>(text: &Bound<'_, PyString>) -> PyResult<T> {
    let invalid = |error: T::Err| InvalidActionError::new_err(error.to_string());
    text.to_string_lossy().parse().map_err(invalid)
}

#[pymethods]
impl Action {
    #[new]
    fn new(text: &Object<'_>) -> PyResult<Self> {
        action(text).map(Self)
    }

    /// `concession`, `helmet`, `jersey`, `bet`, `buy`, `clear_wild`, `pass`, `bonus`, `move`,
    /// `free_bet`, `mark`, `use` or `decline`.
    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind.into()
    }

    /// Whether it marks a wild.
    #[getter]
    fn wild(&self) -> bool {
        self.0.wild
    }

    /// The horse of a helmet, jersey, bet, free bet or purchase.
    #[getter]
    fn horse(&self) -> Option<u8> {
        self.0.kind.horse().map(Horse::number)
    }

    /// The dollars of a bet.
    #[getter]
    fn amount(&self) -> Option<u8> {
        if let ActionKind::Bet(_, dollars) = self.0.kind { Some(dollars) } else { None }
    }

    /// The cell of a concession, such as `"b3"`.
    #[getter]
    fn cell(&self) -> Option<String> {
        if let ActionKind::Concession(cell) = self.0.kind { Some(cell.into()) } else { None }
    }

    /// The horse that it marks on a bar.
    #[getter]
    fn mark(&self) -> Option<u8> {
        match self.0.kind {
            ActionKind::Jersey(_, Some(mark)) | ActionKind::Mark(mark) => Some(mark.number()),
            _ => None,
        }
    }

    /// The name of the bonus that it chooses.
    #[getter]
    fn bonus(&self) -> Option<String> {
        if let ActionKind::Bonus(bonus) = self.0.kind { Some(bonus.to_string()) } else { None }
    }

    /// The horses that a move picks.
    #[getter]
    fn horses<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let horses =
            if let ActionKind::Move(horses) = self.0.kind { horses.into() } else { Vec::new() };
        PyTuple::new(py, horses.into_iter().map(Horse::number))
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Action('{}')", self.0)
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> (Bound<'py, PyType>, (String,)) {
        (this.get_type(), (this.get().__str__(),))
    }
}
