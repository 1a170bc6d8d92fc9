//! The user's files, wherever a front end keeps them.

use std::{
    any::Any,
    fmt::Display,
    io,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::app::Error;

const MAX_NAME_LETTERS: usize = 48;
const DAMAGED: &str = "is damaged, so mend it or delete it";

/// A folder of files, named as in `games/club/1.pgn`. It displays as the place where they are. Other programs may use it
/// at the same time.
#[expect(clippy::missing_errors_doc, reason = "each fails as files do")]
pub trait Storage: Display + Send + Sync {
    /// The files in a `folder`, and in those within it. A folder that is not there has none.
    fn list(&self, folder: &str) -> io::Result<Vec<StoredFile>>;
    /// `None` if there is no such file.
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;
    /// If it fails, or is cut off, the file must be as it was.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;
    /// The file need not be there.
    fn remove(&self, name: &str) -> io::Result<()>;
    /// Waits until nobody else holds this `name`, and holds it until the result is dropped.
    fn lock(&self, name: &str) -> io::Result<Box<dyn Any>>;
}

/// A file in a [`Storage`]. One that is written again must differ in its length or its time.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StoredFile {
    /// With its folders.
    pub name: String,
    /// In bytes.
    pub length: u64,
    /// When it was written, since 1970.
    pub modified: Duration,
}

/// A JSON file with a version.
pub(super) trait Document: Default + Serialize + DeserializeOwned {
    const NAME: &str;
    const VERSION: u32;

    /// A fault is in words that follow the file's name.
    fn parse(bytes: &[u8]) -> Result<Self, String> {
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let damaged = |cause| format!("{DAMAGED}: {cause}");
        let Versioned { version, content: () } = serde_json::from_slice(bytes).map_err(damaged)?;
        if version > Self::VERSION {
            return Err(format!("is from a later Touchmove: it has version {version}"));
        }
        serde_json::from_slice(bytes).map_err(damaged)
    }
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    version: u32,
    #[serde(flatten)]
    content: T,
}

/// A storage whose errors name the file.
pub(super) struct Files(pub(super) Box<dyn Storage>);

impl Files {
    pub(super) fn list(&self, folder: &str, extension: &str) -> Result<Vec<StoredFile>, Error> {
        let mut files = self.0.list(folder).map_err(|cause| self.fault(folder, "cannot be read", cause))?;
        files.retain(|file| file.name.to_lowercase().ends_with(extension));
        files.sort_by(|one, other| one.name.cmp(&other.name));
        Ok(files)
    }

    pub(super) fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        self.0.read(name).map_err(|cause| self.fault(name, "cannot be read", cause))
    }

    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        self.0.write(name, bytes).map_err(|cause| self.fault(name, "cannot be written", cause))
    }

    pub(super) fn remove(&self, name: &str) -> Result<(), Error> {
        self.0.remove(name).map_err(|cause| self.fault(name, "cannot be removed", cause))
    }

    pub(super) fn lock(&self, name: &str) -> Result<Box<dyn Any>, Error> {
        self.0.lock(name).map_err(|cause| self.fault(name, "cannot be written", cause))
    }

    /// One that cannot be understood is an error, so that it is never written over.
    pub(super) fn load<D: Document>(&self) -> Result<D, Error> {
        let Some(bytes) = self.read(D::NAME)? else { return Ok(D::default()) };
        D::parse(&bytes).map_err(|fault| Error::Stored { name: format!("{} in {}", D::NAME, self.0), fault })
    }

    pub(super) fn damaged<D: Document>(&self, cause: impl Display) -> Error {
        self.fault(D::NAME, DAMAGED, cause)
    }

    /// The caller must hold its lock.
    pub(super) fn save<D: Document>(&self, content: &D) -> Result<(), Error> {
        let json = serde_json::to_vec_pretty(&Versioned { version: D::VERSION, content });
        self.write(D::NAME, &json.expect("every key is a string"))
    }

    /// Changes a document as it stands now, so that what another tab has written is kept.
    pub(super) fn update<D: Document, T>(&self, change: impl FnOnce(&mut D) -> T) -> Result<T, Error> {
        let _lock = self.lock(D::NAME)?;
        let mut document = self.load()?;
        let result = change(&mut document);
        self.save(&document).map(|()| result)
    }

    /// What can be worked out again. It is hidden, so that other commands pass it by.
    pub(super) fn cached(&self, key: &str) -> Option<Vec<u8>> {
        self.0.read(&format!(".cache/{key}.json")).ok()?
    }

    pub(super) fn cache(&self, key: &str, bytes: &[u8]) -> Result<(), Error> {
        self.write(&format!(".cache/{key}.json"), bytes)
    }

    fn fault(&self, name: &str, fault: &str, cause: impl Display) -> Error {
        Error::Stored { name: format!("{name} in {}", self.0), fault: format!("{fault}: {cause}") }
    }
}

/// Any `text` as part of a file's name.
pub(super) fn file_name(text: &str) -> String {
    let plain = |letter: char| if letter.is_alphanumeric() || letter == '_' { letter } else { '-' };
    text.to_lowercase().chars().take(MAX_NAME_LETTERS).map(plain).collect()
}

/// For what is kept in memory only to spare reading the files again.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
