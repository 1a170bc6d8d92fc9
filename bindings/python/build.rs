//! Builds the `touchmove` program for the wheel, as maturin builds either a module or a program. `TOUCHMOVE_PROGRAM` names
//! one that is built already.

use std::{env, error::Error, fs, path::PathBuf, process::Command};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-env-changed=TOUCHMOVE_PROGRAM");
    if cfg!(not(feature = "program")) {
        return Ok(());
    }
    let (out, target) = (PathBuf::from(env::var("OUT_DIR")?), env::var("TARGET")?);
    let name = if target.contains("windows") { "touchmove.exe" } else { "touchmove" };
    let program = if let Some(built) = env::var_os("TOUCHMOVE_PROGRAM") {
        PathBuf::from(built)
    } else {
        for source in ["Cargo.toml", "Cargo.lock", "models", "src", "web"] {
            println!("cargo::rerun-if-changed=../../{source}");
        }
        let mut cargo = Command::new(env::var("CARGO")?);
        cargo.args(["build", "--release", "--package=touchmove", "--config=profile.release.strip=true"]);
        if !cargo.args(["--target", &target, "--target-dir"]).arg(&out).status()?.success() {
            return Err("the program did not build".into());
        }
        out.join(target).join("release").join(name)
    };
    println!("cargo::rerun-if-changed={}", program.display());
    fs::create_dir_all(out.join("bin"))?;
    fs::copy(program, out.join("bin").join(name))?;
    Ok(())
}
