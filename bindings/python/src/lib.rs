//! `touchmove._native`, which the Python package wraps. `touchmove/_native.pyi` has its types.

mod forecasts;
mod games;
mod nets;
mod workers;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::nets::Nets;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
