//! The pages' own files, as they stand.

use include_dir::{Dir, include_dir};

pub(crate) static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");
