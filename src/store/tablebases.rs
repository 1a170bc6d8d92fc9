//! Syzygy tables from folders.

use std::{env, ffi::OsStr, fs};

use shakmaty_syzygy::Tablebase;

use crate::{
    engine::Engine,
    search::{SetupError, Tablebases},
};

impl Engine {
    /// Opens the Syzygy tables in `folders`, which are separated as in `PATH`; none closes them.
    /// Returns what was wrong with any folder or file that had to be left out.
    ///
    /// # Errors
    /// If folders are named but hold no usable table.
    pub fn load_tablebases(&mut self, folders: impl AsRef<OsStr>) -> Result<Vec<String>, SetupError> {
        let (folders, mut tables, mut faults) = (folders.as_ref(), Tablebase::new(), Vec::new());
        for folder in env::split_paths(folders).filter(|folder| !folder.as_os_str().is_empty()) {
            let entries = fs::read_dir(&folder).map_err(|cause| faults.push(format!("{}: {cause}", folder.display())));
            let paths = entries.into_iter().flatten().flatten().map(|entry| entry.path());
            for path in paths.filter(|path| path.extension().is_some_and(|kind| kind == "rtbw" || kind == "rtbz")) {
                faults.extend(tables.add_file(&path).err().map(|cause| format!("{}: {cause}", path.display())));
            }
        }
        let has_tables = tables.max_pieces() > 0;
        if !has_tables && !folders.is_empty() {
            let cause = faults.into_iter().next();
            return Err(SetupError::Tablebases(
                cause.unwrap_or(format!("{} holds no .rtbw or .rtbz file", folders.display())),
            ));
        }
        self.searcher.tablebases = has_tables.then(|| Tablebases::new(tables));
        Ok(faults)
    }
}
