//! Nets from files.

use std::{fs::File, io::Read, path::Path};

use crate::{
    engine::Engine,
    eval::Nnue,
    forecast::Nets,
    hint::HintModel,
    net::{ModelError, ModelFile},
};

const MAX_BYTES: u64 = 256 << 20;

pub(super) fn read(path: &Path) -> Result<ModelFile, ModelError> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    let cause = match File::open(path).and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes)) {
        Ok(length) if length as u64 <= MAX_BYTES => return ModelFile::parse(&name, &bytes),
        Ok(_) => "not a Touchmove model: it is larger than 256 MiB".into(),
        Err(cause) => format!("cannot be read: {cause}"),
    };
    Err(ModelError { name, cause })
}

/// `builtin` stands for the embedded net of this architecture.
pub(crate) fn model_file(path: &Path, architecture: &str) -> Result<ModelFile, ModelError> {
    if path == "builtin" { ModelFile::builtin(architecture) } else { read(path) }
}

/// `board` and `paper` stand for the embedded nets too.
pub(crate) fn hint_file(path: &Path) -> Result<ModelFile, ModelError> {
    path.to_str()
        .filter(|name| ["board", "paper"].contains(name))
        .map_or_else(|| model_file(path, "board"), ModelFile::builtin)
}

/// A file's name without its folders, which a model file should not give away.
pub(crate) fn own_name(path: impl AsRef<Path>) -> String {
    let path = path.as_ref();
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into()
}

impl HintModel {
    /// Loads a file that `touchmove train`, `profile` or `relearn` wrote. The names `board` and `paper` stand for the embedded nets.
    ///
    /// # Errors
    /// If the file is missing, truncated, damaged, or not a hint net.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, ModelError> {
        let path = path.as_ref();
        if path.as_os_str() == "board" { Ok(Self::board()) } else { Self::from_file(&hint_file(path)?) }
    }
}

impl Engine {
    /// Replaces the evaluation with a file that `touchmove train-eval` wrote; `builtin` names the embedded one.
    ///
    /// # Errors
    /// If the file is missing, truncated, damaged, or not an evaluation.
    pub fn load_eval(&mut self, path: impl AsRef<Path>) -> Result<(), ModelError> {
        self.searcher.set_net(Nnue::from_file(&model_file(path.as_ref(), Nnue::ARCHITECTURE)?)?.into());
        Ok(())
    }
}

impl Nets {
    /// As [`Self::with_bytes`], for a file of up to 256 MiB.
    ///
    /// # Errors
    /// If the file is missing, damaged, or no model.
    pub fn with_file(self, path: impl AsRef<Path>) -> Result<Self, ModelError> {
        self.with(&read(path.as_ref())?)
    }
}
