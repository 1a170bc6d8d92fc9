//! Findings as JSON. These types' fields are a promise to users, and `docs/commands.md` lists them.

pub(crate) mod accuracy;
pub(crate) mod advice;
pub(crate) mod forecast;
mod parts;
pub(crate) mod report;
pub(crate) mod review;

/// One line of JSON.
pub(crate) fn line(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("every key is a string")
}

/// Adds one line of JSON, with its end, to `text`.
pub(crate) fn append_line(value: &impl serde::Serialize, text: &mut Vec<u8>) {
    serde_json::to_writer(&mut *text, value).expect("every key is a string");
    text.push(b'\n');
}
