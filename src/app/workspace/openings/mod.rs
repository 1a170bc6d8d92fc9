//! Preparing against an opponent, and the repertoires that the user practises.

mod preparations;
mod repertoires;

pub(super) use preparations::{Preparations, Prepared, Target};
pub(crate) use repertoires::transcribe;
pub(super) use repertoires::{NewRepertoire, Repertoires};
