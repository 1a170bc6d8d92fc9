//! The model file: safetensors with 16-bit integer matrices and a JSON header in its metadata.

use std::{borrow::Cow, collections::BTreeMap};

use safetensors::{Dtype, SafeTensorError, SafeTensors};
use serde::{Deserialize, Serialize};

use super::{checksum_of, migration::migrate, pack};

const FORMAT_VERSION: u32 = 5;
const FIRST_WITH_CHECKSUM: u32 = 4;
/// The header is one metadata entry, as several would be written in a different order on each run.
const HEADER_KEY: &str = "touchmove";
pub(crate) const CHECKPOINT_HEADER_KEY: &str = "touchmove-checkpoint";

/// Why a model file was refused.
#[derive(Debug, thiserror::Error)]
#[error("model {name}: {cause}")]
pub struct ModelError {
    pub(crate) name: String,
    pub(crate) cause: String,
}

/// How a net was trained, as named facts.
pub(crate) type Provenance = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
struct Header {
    format: u32,
    #[serde(default)]
    architecture: String,
    #[serde(default)]
    training: Provenance,
    #[serde(default)]
    checksum: Option<u32>,
}

/// Quantised weights, row after row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Matrix {
    pub(crate) columns: usize,
    pub(crate) values: Cow<'static, [i16]>,
}

impl Matrix {
    pub(crate) fn rows(&self) -> usize {
        self.values.len() / self.columns
    }
}

/// The bytes of a model file, aligned for its matrices.
#[repr(align(8))]
struct Embedded<Bytes: ?Sized>(Bytes);

#[derive(Clone, Debug)]
pub(crate) struct ModelFile {
    /// What messages call the file.
    pub(crate) name: String,
    /// The version that it was stored in. Its matrices are those of the current one.
    pub(crate) format: u32,
    pub(crate) architecture: String,
    pub(crate) training: Provenance,
    pub(crate) matrices: BTreeMap<String, Matrix>,
}

impl ModelFile {
    /// A net with no provenance yet.
    pub(crate) fn new(architecture: &str, matrices: BTreeMap<String, Matrix>) -> Self {
        let name = architecture.into();
        let architecture = architecture.into();
        Self { name, format: FORMAT_VERSION, architecture, training: Provenance::new(), matrices }
    }

    pub(crate) fn parse(name: &str, bytes: &[u8]) -> Result<Self, ModelError> {
        Self::parse_with(name, bytes, copied)
    }

    /// The net of this architecture in the binary, or else the evaluation. Its matrices are read where they lie, as
    /// copies would double the engine's memory.
    pub(crate) fn builtin(architecture: &str) -> Result<Self, ModelError> {
        static BOARD: &Embedded<[u8]> = &Embedded(*include_bytes!("../../models/board.safetensors"));
        static PAPER: &Embedded<[u8]> = &Embedded(*include_bytes!("../../models/paper.safetensors"));
        static FORECAST: &Embedded<[u8]> = &Embedded(*include_bytes!("../../models/forecast.safetensors"));
        static TIME: &Embedded<[u8]> = &Embedded(*include_bytes!("../../models/time.safetensors"));
        static OUTCOME: &Embedded<[u8]> = &Embedded(*include_bytes!("../../models/outcome.safetensors"));
        static EVAL: &Embedded<[u8]> = &Embedded(*include_bytes!(env!("TOUCHMOVE_EVAL")));
        let (name, file) = match architecture {
            "board" => ("board", BOARD),
            "paper" => ("paper", PAPER),
            "forecast" => ("builtin", FORECAST),
            "time" => ("builtin", TIME),
            "outcome" => ("builtin", OUTCOME),
            _ => ("builtin", EVAL),
        };
        Self::parse_with(name, &file.0, |bytes| match bytemuck::try_cast_slice(bytes) {
            Ok(values) if cfg!(target_endian = "little") => Cow::Borrowed(values),
            _ => copied(bytes),
        })
    }

    fn parse_with<'b>(name: &str, bytes: &'b [u8], values_of: ValuesOf<'b>) -> Result<Self, ModelError> {
        let contents = parse_contents(bytes, values_of).map_err(|cause| ModelError { name: name.into(), cause })?;
        let (Header { format, architecture, training, .. }, matrices) = contents;
        Ok(Self { name: name.into(), format, architecture, training, matrices })
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let tensor = |(name, matrix): (&String, &Matrix)| {
            let bytes = matrix.values.iter().flat_map(|value| value.to_le_bytes()).collect();
            (name.clone(), Dtype::I16, vec![matrix.rows(), matrix.columns], bytes)
        };
        let (architecture, training) = (self.architecture.clone(), self.training.clone());
        let header = |checksum| Header { format: FORMAT_VERSION, architecture, training, checksum: Some(checksum) };
        pack(&self.matrices.iter().map(tensor).collect::<Vec<_>>(), HEADER_KEY, header)
    }

    pub(crate) fn error(&self, cause: impl Into<String>) -> ModelError {
        ModelError { name: self.name.clone(), cause: cause.into() }
    }

    /// How wide the matrix is, which must be a multiple of `step`, up to `max`.
    pub(crate) fn width(&self, name: &str, step: usize, max: usize) -> Result<usize, ModelError> {
        match self.find(name)?.columns {
            width if width % step == 0 && width <= max => Ok(width),
            width => Err(self.error(format!("tensor {name:?} is {width} wide, not a multiple of {step} up to {max}"))),
        }
    }

    /// The matrix of this name, which must have this shape and no value beyond ±`limit`.
    pub(crate) fn matrix(&self, name: &str, shape: [usize; 2], limit: i16) -> Result<&Matrix, ModelError> {
        let matrix = self.find(name)?;
        let found = [matrix.rows(), matrix.columns];
        if found != shape {
            return Err(self.error(format!("tensor {name:?} has shape {found:?}, not {shape:?}")));
        }
        if matrix.values.iter().fold(0, |max, value| value.unsigned_abs().max(max)) > limit.unsigned_abs() {
            return Err(self.error(format!("tensor {name:?} has a value outside -{limit}..={limit}")));
        }
        Ok(matrix)
    }

    fn find(&self, name: &str) -> Result<&Matrix, ModelError> {
        self.matrices.get(name).ok_or_else(|| self.error(format!("tensor {name:?} is missing")))
    }
}

type ValuesOf<'b> = fn(&'b [u8]) -> Cow<'static, [i16]>;

fn copied(bytes: &[u8]) -> Cow<'static, [i16]> {
    bytes.as_chunks().0.iter().map(|&pair| i16::from_le_bytes(pair)).collect()
}

fn parse_contents<'b>(bytes: &'b [u8], values_of: ValuesOf<'b>) -> Result<(Header, BTreeMap<String, Matrix>), String> {
    let explain = |error| match error {
        _ if bytes.is_empty() => "the file is empty".to_owned(),
        _ if bytes.get(8) != Some(&b'{') => "not a Touchmove model: it is not a safetensors file".into(),
        SafeTensorError::InvalidHeaderLength | SafeTensorError::MetadataIncompleteBuffer => {
            "the file is truncated, or has bytes added".into()
        }
        other => format!("the file is damaged: {:?}", other.to_string()),
    };
    let (_, metadata) = SafeTensors::read_metadata(bytes).map_err(explain)?;
    let entry = |key| metadata.metadata().as_ref().and_then(|entries| entries.get(key));
    let header = entry(HEADER_KEY).ok_or(match entry(CHECKPOINT_HEADER_KEY) {
        Some(_) => "it is the checkpoint of an unfinished run: repeat the training command with --resume",
        None => "not a Touchmove model: it is another program's safetensors file",
    })?;
    let header: Header = serde_json::from_str(header).map_err(|_| "the file is damaged: its header cannot be read")?;
    if !(1..=FORMAT_VERSION).contains(&header.format) {
        return Err(format!(
            "its format version is {}, and this Touchmove reads versions 1 to {FORMAT_VERSION}",
            header.format
        ));
    }
    let tensors = SafeTensors::deserialize(bytes).map_err(explain)?;
    if header.format >= FIRST_WITH_CHECKSUM && header.checksum != Some(checksum_of(&tensors)) {
        return Err("the file is damaged: its weights do not match their checksum".into());
    }
    let matrices = tensors.iter().map(|(name, view)| match (view.dtype(), view.shape()) {
        (Dtype::I16, &[rows, columns]) if rows > 0 && columns > 0 => {
            let mut values = values_of(view.data());
            migrate(header.format, name, columns, &mut values);
            Ok((name.to_owned(), Matrix { columns, values }))
        }
        _ => Err(format!("tensor {name:?} is not a matrix of 16-bit integers")),
    });
    let matrices = matrices.collect::<Result<_, _>>()?;
    Ok((header, matrices))
}
