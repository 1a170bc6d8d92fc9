//! Games parked in a temporary file, so that a collection of any size can be shuffled in bounded memory.

use std::{
    collections::BTreeMap,
    fs::File,
    io::{self, BufWriter, Read, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use shakmaty::ByColor;

use super::Dataset;
use crate::{
    chess::{Game, Move},
    games::GameConditions,
    hint::{Conditions, Persona},
    samples::{Personas, Sample, samples_of},
    train::TrainError,
};

/// Blocks are what gets shuffled. They start as single games and grow with the collection, so that
/// their index stays small: a billion games take under 100 MB.
const BLOCKS_PER_SIZE: usize = 1 << 18;
const MAX_BLOCK_DOUBLINGS: usize = 8;
const NO_TIME: u16 = u16::MAX;

/// Each game is six lists of 16-bit words, each after its length: the two players, any FEN, the moves, the conditions of the
/// first, and any clock times.
pub(crate) struct Spool {
    file: File,
    /// Where each block ends in the file.
    ends: Vec<u64>,
    /// How many samples each block holds.
    sizes: Vec<u32>,
    /// The group that all of a block's games were put in.
    pub(super) groups: Vec<u8>,
}

pub(crate) struct SpoolWriter {
    folder: PathBuf,
    file: BufWriter<File>,
    ends: Vec<u64>,
    sizes: Vec<u32>,
    groups: Vec<u8>,
    open_blocks: BTreeMap<u8, Block>,
}

#[derive(Default)]
struct Block {
    words: Vec<u16>,
    games: usize,
    samples: usize,
}

impl Block {
    fn push(&mut self, list: impl IntoIterator<Item = u16>) {
        let start = self.words.len();
        self.words.push(0);
        self.words.extend(list);
        self.words[start] = (self.words.len() - start - 1) as u16;
    }
}

impl SpoolWriter {
    /// The file has no name, and goes when the program ends.
    pub(crate) fn new(folder: &Path) -> Result<Self, TrainError> {
        let file = tempfile::tempfile_in(folder).map_err(|cause| TrainError::Spool(folder.into(), cause))?;
        let (ends, sizes, groups, open_blocks) = Default::default();
        Ok(Self { folder: folder.into(), file: BufWriter::new(file), ends, sizes, groups, open_blocks })
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.ends.last().copied().unwrap_or(0)
    }

    /// A block holds games of one `group` only.
    pub(crate) fn add(
        &mut self,
        game: &Game,
        conditions: &GameConditions,
        personas: Personas,
        group: u8,
    ) -> Result<(), TrainError> {
        let block = self.open_blocks.entry(group).or_default();
        for persona in [personas.white, personas.black] {
            block.push(persona.into_iter().flat_map(Persona::to_numbers));
        }
        block.push(game.start_fen().unwrap_or_default().encode_utf16());
        block.push(game.moves().iter().map(|mv| mv.bits()));
        let Conditions { lead, pace, increment, .. } = conditions.first;
        block.push([lead as u16, pace.map_or(0, |pace| pace as u16), tenths(Some(increment))]);
        block.push(conditions.times_left.iter().copied().map(tenths));
        let (first, plies) = (game.start().turn(), game.moves().len());
        block.samples +=
            personas.get(first).map_or(0, |_| plies.div_ceil(2)) + personas.get(!first).map_or(0, |_| plies / 2);
        block.games += 1;
        let is_full = block.games >= 1 << ((self.ends.len() + 1) / BLOCKS_PER_SIZE).min(MAX_BLOCK_DOUBLINGS);
        if is_full { self.close(group) } else { Ok(()) }
    }

    fn close(&mut self, group: u8) -> Result<(), TrainError> {
        let Block { words, samples, .. } = self.open_blocks.remove(&group).unwrap_or_default();
        let bytes = bytemuck::cast_slice(&words);
        self.file.write_all(bytes).map_err(|cause| TrainError::Spool(self.folder.clone(), cause))?;
        self.ends.push(self.bytes() + bytes.len() as u64);
        self.sizes.push(samples as u32);
        self.groups.push(group);
        Ok(())
    }

    pub(crate) fn finish(mut self) -> Result<Spool, TrainError> {
        while let Some(&group) = self.open_blocks.keys().next() {
            self.close(group)?;
        }
        let file = self.file.into_inner().map_err(|error| TrainError::Spool(self.folder, error.into_error()))?;
        Ok(Spool { file, ends: self.ends, sizes: self.sizes, groups: self.groups })
    }
}

impl Dataset for Spool {
    type Sample = Sample;

    fn block_sizes(&self) -> &[u32] {
        &self.sizes
    }

    fn read_block(&mut self, index: usize, samples: &mut Vec<Sample>) -> io::Result<()> {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        let mut words = vec![0_u16; (self.ends[index] - start) as usize / 2];
        self.file.seek(SeekFrom::Start(start))?;
        self.file.read_exact(bytemuck::cast_slice_mut(&mut words))?;
        let mut rest = &words[..];
        while !rest.is_empty() {
            let (game, conditions, personas) =
                take_game(&mut rest).ok_or_else(|| io::Error::other("the temporary file of games is damaged"))?;
            samples.extend(samples_of(&game, personas).map(|sample| sample.under(&conditions)));
        }
        Ok(())
    }
}

/// Times of over 100 minutes are all alike to a net.
fn tenths(seconds: Option<f32>) -> u16 {
    seconds.map_or(NO_TIME, |seconds| ((10.0 * seconds).round() as u16).min(NO_TIME - 1))
}

fn take_game(words: &mut &[u16]) -> Option<(Game, GameConditions, Personas)> {
    let mut list = || words.split_off_first().and_then(|&length| words.split_off(..usize::from(length)));
    let [white, black] = [list()?, list()?].map(|numbers| numbers.try_into().ok().map(Persona::from_numbers));
    let fen = String::from_utf16(list()?).ok()?;
    let mut game = if fen.is_empty() { Game::new() } else { Game::from_fen(&fen).ok()? };
    for &bits in list()? {
        game.push(Move::from_bits(bits)?);
    }
    let seconds = |&tenths: &u16| (tenths != NO_TIME).then(|| f32::from(tenths) / 10.0);
    let &[lead, pace, increment] = list()? else { return None };
    let pace = (pace > 0).then_some(pace.into());
    let first = Conditions { lead: lead as i16, pace, increment: seconds(&increment)?, clocks: None };
    let conditions = GameConditions { first, times_left: list()?.iter().map(seconds).collect() };
    Some((game, conditions, ByColor { white, black }))
}
