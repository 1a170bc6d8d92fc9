//! Puts the static site together: `web/`, this crate's `web/` over it, and the engine.
//!
//! Usage: `site ENGINE.wasm FOLDER`

use std::{
    collections::BTreeMap,
    env, fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};
use walkdir::WalkDir;
use wasm_bindgen_cli_support::Bindgen;

type Site = BTreeMap<String, Vec<u8>>;

const OWN_FOLDER: &str = env!("CARGO_MANIFEST_DIR");

fn main() -> Result<()> {
    let paths: Vec<_> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [engine, folder] = paths.as_array().context("usage: site ENGINE.wasm FOLDER")?;
    let mut site = Site::new();
    for source in ["../../web", "web"] {
        add_folder(&mut site, &Path::new(OWN_FOLDER).join(source))?;
    }
    site.insert("LICENSE".into(), fs::read(Path::new(OWN_FOLDER).join("../../LICENSE"))?);
    add_engine(&mut site, engine)?;
    let head = String::from_utf8(site.remove("head.html").context("head.html is missing")?)?;
    replace(&mut site, "index.html", "<title>", &format!("{head}<title>"))?;
    list_files(&mut site)?;
    for (name, bytes) in site {
        let path = folder.join(name);
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        fs::write(path, bytes)?;
    }
    Ok(())
}

fn add_folder(site: &mut Site, folder: &Path) -> Result<()> {
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.is_file() {
            site.insert(path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/"), fs::read(&path)?);
        }
    }
    Ok(())
}

fn add_engine(site: &mut Site, engine: &Path) -> Result<()> {
    let mut bindgen = Bindgen::new();
    bindgen.input_path(engine).web(true)?.typescript(true).omit_default_module_path(true).remove_name_section(true);
    let mut output = bindgen.generate_output()?;
    let data_bytes: usize = output.wasm().data.iter().map(|segment| segment.value.len()).sum();
    site.insert("engine/touchmove.bin".into(), pack(&output.wasm_mut().emit_wasm(), data_bytes / 2)?);
    site.insert("engine/bindings.js".into(), output.js().into());
    site.insert("engine/bindings.d.ts".into(), output.ts().context("there are no types")?.into());
    Ok(())
}

/// The engine is compressed here, as a plain server would not do it. A name that ends in `.gz` would make some unpack it.
///
/// Its last so many `pairs` of bytes are mostly 16-bit weights, which pack a twelfth smaller with their halves apart.
/// `compile-worker.js` puts them together again.
fn pack(module: &[u8], pairs: usize) -> Result<Vec<u8>> {
    let (code, data) = module.split_at(module.len() - 2 * pairs);
    let half = |first| data[first..].iter().step_by(2).copied().collect::<Vec<_>>();
    let mut packed = GzEncoder::new(Vec::new(), Compression::best());
    packed.write_all(&[&u32::try_from(pairs)?.to_le_bytes(), code, &half(0), &half(1)].concat())?;
    Ok(packed.finish()?)
}

/// A browser fetches the site afresh when the service worker's text changes.
fn list_files(site: &mut Site) -> Result<()> {
    let mut version = crc32fast::Hasher::new();
    for bytes in site.values() {
        version.update(bytes);
    }
    let names: Vec<_> = site.keys().filter(|name| *name != "service-worker.js").collect();
    let release = serde_json::json!({"version": format!("{:08x}", version.finalize()), "files": names});
    replace(site, "service-worker.js", r#"{ version: "", files: [] }"#, &release.to_string())
}

fn replace(site: &mut Site, name: &str, old: &str, new: &str) -> Result<()> {
    let text = site.get(name).and_then(|bytes| str::from_utf8(bytes).ok()).filter(|text| text.contains(old));
    let text = text.with_context(|| format!("{name} lacks {old}"))?.replacen(old, new, 1);
    site.insert(name.into(), text.into());
    Ok(())
}
