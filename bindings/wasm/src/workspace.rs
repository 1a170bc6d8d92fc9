//! What stands behind the site's pages, with the user's files in the browser.

use std::{any::Any, fmt, io, time::Duration};

use touchmove::{
    Control, Nets,
    app::{self, Error, Storage, StoredFile},
};
use wasm_bindgen::prelude::*;

use crate::json;

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    /// Each as its name, its length and the milliseconds at which it was written.
    fn list(folder: &str) -> String;
    #[wasm_bindgen(catch)]
    fn read(name: &str) -> Result<Option<Vec<u8>>, JsValue>;
    fn write(name: &str, bytes: Vec<u8>);
    fn remove(name: &str);
    fn lock(name: &str);
}

/// `files.js` stores a request's changes when it is over, and asks it again if another tab has changed what it locked.
struct BrowserFiles;

impl fmt::Display for BrowserFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("this browser")
    }
}

impl Storage for BrowserFiles {
    fn list(&self, folder: &str) -> io::Result<Vec<StoredFile>> {
        let files: Vec<(String, u64, u64)> = serde_json::from_str(&list(folder))?;
        let stored = |(name, length, millis)| StoredFile { name, length, modified: Duration::from_millis(millis) };
        Ok(files.into_iter().map(stored).collect())
    }

    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        read(name).map_err(|_| io::Error::other("the browser would not give it"))
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        write(name, bytes.into());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        remove(name);
        Ok(())
    }

    fn lock(&self, name: &str) -> io::Result<Box<dyn Any>> {
        lock(name);
        Ok(Box::new(()))
    }
}

#[wasm_bindgen]
pub struct Workspace(app::Workspace);

#[wasm_bindgen]
impl Workspace {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self(app::Workspace::new(&Nets::default(), BrowserFiles))
    }

    pub fn answer(&self, request: &str) -> Result<String, String> {
        self.0.answer(request.as_bytes(), &Control::new()).map_err(json)
    }

    pub fn receive(&self, upload: &str, bytes: &[u8]) -> Result<String, String> {
        let upload = serde_json::from_str(upload).map_err(|cause| Error::Request(cause.to_string()));
        upload.and_then(|upload| self.0.receive(&upload, bytes)).map_err(json)
    }

    pub fn backup(&self) -> Result<Vec<u8>, String> {
        self.0.backup().map_err(json)
    }
}
