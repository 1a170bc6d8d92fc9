//! Chooses the evaluation to embed: the file that `EVALFILE` names, as `OpenBench` asks, or the shipped one.

use std::{env, path};

fn main() -> std::io::Result<()> {
    let chosen = env::var_os("EVALFILE").filter(|file| !file.is_empty());
    let file = path::absolute(chosen.unwrap_or_else(|| "models/eval.safetensors".into()))?;
    println!("cargo::rerun-if-env-changed=EVALFILE");
    println!("cargo::rerun-if-changed={}", file.display());
    // A file that is new there is in no `include_bytes!` yet.
    println!("cargo::rerun-if-changed=web");
    println!("cargo::rustc-env=TOUCHMOVE_EVAL={}", file.display());
    Ok(())
}
