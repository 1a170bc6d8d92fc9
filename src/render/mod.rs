//! Findings as English, JSON, PGN, SVG and pages. All wording is here, and nothing here decides a fact.

pub(crate) mod annotation;
mod board;
pub(crate) mod bullet;
pub(crate) mod diagram;
pub(crate) mod english;
pub(crate) mod json;
pub(crate) mod plot;
pub(crate) mod repertoire;
mod scoresheet;
pub(crate) mod study;
pub(crate) mod svg;
pub(crate) mod web;

pub(crate) use board::BoardView;
pub(crate) use scoresheet::scoresheet;
