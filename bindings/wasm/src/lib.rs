//! Touchmove for a worker in a browser. Text in and out is JSON, and so is what is thrown. `web/engine/` wraps it.

#![cfg(target_family = "wasm")]

mod engine;
mod workspace;

use serde::Serialize;

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).expect("every key is a string")
}
