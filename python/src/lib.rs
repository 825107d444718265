//! `hivestate._native`. It passes plain values and JSON; the typed interface is in `hivestate/`.

mod brains;
mod learning;
mod playing;
mod setup;
mod tournament;
mod work;

use hivestate_sim::InputError;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pyo3::create_exception!(
    hivestate,
    Error,
    PyValueError,
    "A mistake in what Hivestate was given, with its place and cause."
);

fn raise(error: InputError) -> PyErr {
    Error::new_err(error.to_string().trim_start_matches("error: ").to_owned())
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::Error;
    #[pymodule_export]
    use super::brains::{built_in_brain, check, read_brain};
    #[pymodule_export]
    use super::learning::Episodes;
    #[pymodule_export]
    use super::playing::Match;
    #[pymodule_export]
    use super::setup::Setup;
    #[pymodule_export]
    use super::tournament::{Tournament, play_task};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
