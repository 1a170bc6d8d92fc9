//! The files that `datagen` wrote, as a dataset.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    path::PathBuf,
};

use bytemuck::Zeroable;
use walkdir::WalkDir;

use super::{Dataset, TrainError};
use crate::corpus::Label;

const LABELS_PER_BLOCK: u64 = 2048;
/// One block in this many is held out. A block is a few dozen whole games, but for its two ends.
const HELD_OUT_ODDS: usize = 200;

#[derive(Default)]
pub(crate) struct LabelFiles {
    paths: Vec<PathBuf>,
    /// Each block's file, and the number of its first label there.
    starts: Vec<(usize, u64)>,
    sizes: Vec<u32>,
}

impl LabelFiles {
    /// The blocks to train on, and those held out. Folders are searched for `.labels` files.
    pub(crate) fn open(inputs: &[PathBuf]) -> Result<(Self, Self), TrainError> {
        let mut training = Self::default();
        let mut held_out = Self::default();
        for input in inputs {
            for entry in WalkDir::new(input).follow_links(true).sort_by_file_name() {
                let failed =
                    |cause: walkdir::Error| TrainError::File(input.clone(), io::Error::from(cause).to_string());
                let entry = entry.map_err(failed)?;
                let is_wanted =
                    entry.depth() == 0 || entry.path().extension().is_some_and(|extension| extension == "labels");
                if entry.file_type().is_dir() || !is_wanted {
                    continue;
                }
                let bytes = entry.metadata().map_err(failed)?.len();
                if bytes % Label::BYTES as u64 != 0 {
                    return Err(TrainError::File(
                        entry.into_path(),
                        "it is truncated, or is not from `touchmove datagen`".into(),
                    ));
                }
                let labels = bytes / Label::BYTES as u64;
                for first in (0..labels).step_by(LABELS_PER_BLOCK as usize) {
                    let number = training.sizes.len() + held_out.sizes.len();
                    let part = if number % HELD_OUT_ODDS == 1 { &mut held_out } else { &mut training };
                    if part.paths.last().is_none_or(|last| last != entry.path()) {
                        part.paths.push(entry.path().into());
                    }
                    part.starts.push((part.paths.len() - 1, first));
                    part.sizes.push((labels - first).min(LABELS_PER_BLOCK) as u32);
                }
            }
        }
        Ok((training, held_out))
    }
}

impl Dataset for LabelFiles {
    type Sample = Label;

    fn block_sizes(&self) -> &[u32] {
        &self.sizes
    }

    fn read_block(&mut self, index: usize, labels: &mut Vec<Label>) -> io::Result<()> {
        let (file, first) = self.starts[index];
        let start = labels.len();
        labels.resize(start + self.sizes[index] as usize, Label::zeroed());
        let mut read = || {
            let mut file = File::open(&self.paths[file])?;
            file.seek(SeekFrom::Start(first * Label::BYTES as u64))?;
            file.read_exact(bytemuck::cast_slice_mut(&mut labels[start..]))?;
            labels[start..].iter().try_for_each(Label::check).map_err(io::Error::other)
        };
        read().map_err(|cause| io::Error::other(format!("{}: {cause}", self.paths[file].display())))
    }
}
