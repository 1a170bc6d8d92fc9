//! Findings as JSON. These types' fields are a promise to users, and `docs/commands.md` lists them.

pub(crate) mod accuracy;
pub(crate) mod advice;
pub(crate) mod forecast;
mod parts;
mod preparation;
mod report;
mod review;

/// One line of JSON.
pub(crate) fn line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}
