//! The files that `datagen` wrote, as a dataset.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    marker::PhantomData,
    path::PathBuf,
};

use bytemuck::Pod;
use walkdir::WalkDir;

use super::Dataset;
use crate::{chess::Key, forecast::Survey, labels::Label, train::TrainError};

/// A sample that is stored as it is, in files that have no header.
pub(crate) trait Record: Pod + Send {
    const EXTENSION: &str;
    /// A block is a few whole games or more, but for its two ends.
    const PER_BLOCK: u64;
    /// One block in this many is held out.
    const HELD_OUT_ODDS: usize;
    /// Says what is wrong with one that was read.
    const CHECK: fn(&Self) -> Result<(), &'static str>;

    /// That of one which starts with these bytes. An older one lacks the end, which is read as zeros.
    fn stored_size(_start: [u8; 4]) -> usize {
        size_of::<Self>()
    }
}

impl Record for Label {
    const EXTENSION: &str = "labels";
    const PER_BLOCK: u64 = 2048;
    const HELD_OUT_ODDS: usize = 200;
    const CHECK: fn(&Self) -> Result<(), &'static str> = Self::check;
}

impl Record for Survey {
    const EXTENSION: &str = "surveys";
    const PER_BLOCK: u64 = 512;
    const HELD_OUT_ODDS: usize = 25;
    const CHECK: fn(&Self) -> Result<(), &'static str> = Self::check;

    fn stored_size(start: [u8; 4]) -> usize {
        Self::stored_size(start)
    }
}

pub(crate) struct RecordFiles<R> {
    record: PhantomData<R>,
    /// Each with the size of its records.
    paths: Vec<(PathBuf, usize)>,
    /// Each block's file, and the number of its first record there.
    starts: Vec<(usize, u64)>,
    sizes: Vec<u32>,
}

impl<R: Record> RecordFiles<R> {
    fn empty() -> Self {
        Self { record: PhantomData, paths: Vec::new(), starts: Vec::new(), sizes: Vec::new() }
    }

    /// The blocks to train on, and those held out. Folders are searched for files with the record's extension.
    pub(crate) fn open(inputs: &[PathBuf]) -> Result<(Self, Self), TrainError> {
        let mut training = Self::empty();
        let mut held_out = Self::empty();
        for input in inputs {
            for entry in WalkDir::new(input).follow_links(true).sort_by_file_name() {
                let failed =
                    |cause: walkdir::Error| TrainError::File(input.clone(), io::Error::from(cause).to_string());
                let entry = entry.map_err(failed)?;
                let is_wanted =
                    entry.depth() == 0 || entry.path().extension().is_some_and(|extension| extension == R::EXTENSION);
                if entry.file_type().is_dir() || !is_wanted {
                    continue;
                }
                let bytes = entry.metadata().map_err(failed)?.len();
                let mut start = [0; 4];
                // A file that cannot be read says so when its turn comes.
                let _ = File::open(entry.path()).and_then(|mut file| file.read_exact(&mut start));
                let size = R::stored_size(start);
                if bytes % size as u64 != 0 {
                    return Err(TrainError::File(
                        entry.into_path(),
                        "it is truncated, or is not from `touchmove datagen`".into(),
                    ));
                }
                let records = bytes / size as u64;
                for first in (0..records).step_by(R::PER_BLOCK as usize) {
                    let number = training.sizes.len() + held_out.sizes.len();
                    let part = if number % R::HELD_OUT_ODDS == 1 { &mut held_out } else { &mut training };
                    if part.paths.last().is_none_or(|(last, _)| last != entry.path()) {
                        part.paths.push((entry.path().into(), size));
                    }
                    part.starts.push((part.paths.len() - 1, first));
                    part.sizes.push((records - first).min(R::PER_BLOCK) as u32);
                }
            }
        }
        Ok((training, held_out))
    }

    /// A hash of a few blocks, which tells one set of records from another.
    pub(crate) fn fingerprint(&mut self) -> io::Result<u64> {
        let records = self.draw(16 * R::PER_BLOCK as usize)?;
        let stored = records
            .iter()
            .map(bytemuck::bytes_of)
            .flat_map(|bytes| &bytes[..R::stored_size([0, 1, 2, 3].map(|index| bytes[index]))]);
        Ok(Key::hash(0, stored.map(|&byte| byte.into())))
    }
}

impl<R: Record> Dataset for RecordFiles<R> {
    type Sample = R;

    fn block_sizes(&self) -> &[u32] {
        &self.sizes
    }

    fn read_block(&mut self, index: usize, records: &mut Vec<R>) -> io::Result<()> {
        let (file, first) = self.starts[index];
        let ((path, size), start) = (&self.paths[file], records.len());
        records.resize(start + self.sizes[index] as usize, R::zeroed());
        let mut read = || {
            let (mut file, mut bytes) = (File::open(path)?, vec![0; self.sizes[index] as usize * size]);
            file.seek(SeekFrom::Start(first * *size as u64))?;
            file.read_exact(&mut bytes)?;
            for (record, bytes) in records[start..].iter_mut().zip(bytes.chunks(*size)) {
                bytemuck::bytes_of_mut(record)[..*size].copy_from_slice(bytes);
            }
            records[start..].iter().try_for_each(R::CHECK).map_err(io::Error::other)
        };
        read().map_err(|cause| io::Error::other(format!("{}: {cause}", path.display())))
    }
}
