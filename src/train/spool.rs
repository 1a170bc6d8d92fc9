//! Games parked in a temporary file as numeric moves, so that a collection of any size can be
//! shuffled in bounded memory.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom, Write},
};

use anyhow::Context;
use shakmaty::{ByColor, CastlingMode};

use super::Dataset;
use crate::{
    chess::{Game, NumericMove},
    hint::Persona,
    samples::{Personas, Sample, samples_of},
};

/// Blocks are what gets shuffled. They start as single games and grow with the collection, so that
/// their index stays small: a billion games take under 100 MB.
const BLOCKS_PER_SIZE: usize = 1 << 18;
const UNWRITABLE: &str = "cannot keep the games in a temporary file";

/// Each game is a line of text: the players whose moves to use, any FEN, and the numeric moves.
pub(crate) struct Spool {
    file: io::BufWriter<File>,
    /// Where each block ends in the file.
    ends: Vec<u64>,
    /// How many samples each block holds.
    sizes: Vec<u32>,
    games_in_last_block: usize,
    line: String,
}

impl Spool {
    pub(crate) fn new() -> anyhow::Result<Self> {
        let file = io::BufWriter::new(tempfile::tempfile().context(UNWRITABLE)?);
        Ok(Self { file, ends: Vec::new(), sizes: Vec::new(), games_in_last_block: usize::MAX, line: String::new() })
    }

    /// All games must be added before any block is read.
    pub(crate) fn add(&mut self, game: &Game, personas: Personas) -> anyhow::Result<()> {
        self.line.clear();
        for persona in [personas.white, personas.black] {
            self.line
                .extend(persona.iter().flat_map(|persona| persona.to_numbers()).map(|number| format!("{number} ")));
            self.line.push('|');
        }
        self.line.extend(game.start_fen().into_iter().chain(["|".into()]));
        // King-takes-rook is the spelling of castling that is unambiguous in every game.
        for &played in game.moves() {
            self.line.push_str(&NumericMove::new(played, CastlingMode::Chess960).digits());
            self.line.push(' ');
        }
        self.line.push('\n');
        self.file.write_all(self.line.as_bytes()).context(UNWRITABLE)?;

        let first = game.start().turn();
        let plies = game.moves().len();
        let samples =
            personas.get(first).map_or(0, |_| plies.div_ceil(2)) + personas.get(!first).map_or(0, |_| plies / 2);
        let end = self.ends.last().unwrap_or(&0) + self.line.len() as u64;
        let is_full = self.games_in_last_block >= 1 << (self.ends.len() / BLOCKS_PER_SIZE).min(8);
        if let (false, Some(last_end), Some(last_size)) = (is_full, self.ends.last_mut(), self.sizes.last_mut()) {
            *last_end = end;
            *last_size += samples as u32;
            self.games_in_last_block += 1;
        } else {
            self.ends.push(end);
            self.sizes.push(samples as u32);
            self.games_in_last_block = 1;
        }
        Ok(())
    }
}

impl Dataset for Spool {
    type Sample = Sample;

    fn block_sizes(&self) -> &[u32] {
        &self.sizes
    }

    fn read_block(&mut self, index: usize, samples: &mut Vec<Sample>) -> io::Result<()> {
        let start = index.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        self.file.seek(SeekFrom::Start(start))?;
        let mut bytes = vec![0; (self.ends[index] - start) as usize];
        self.file.get_mut().read_exact(&mut bytes)?;
        for line in String::from_utf8_lossy(&bytes).lines() {
            let (game, personas) =
                parse(line).ok_or_else(|| io::Error::other("the temporary file of games is damaged"))?;
            samples.extend(samples_of(&game, personas));
        }
        Ok(())
    }
}

fn parse(line: &str) -> Option<(Game, Personas)> {
    let [white, black, fen, moves] = line.split('|').collect::<Vec<_>>()[..] else { return None };
    let persona = |text: &str| {
        let numbers: Vec<_> = text.split(' ').flat_map(str::parse::<u16>).collect();
        numbers.try_into().ok().map(Persona::from_numbers)
    };
    let mut game = if fen.is_empty() { Game::new() } else { Game::from_fen(fen).ok()? };
    for numeric in moves.split_terminator(' ') {
        game.push(game.position().resolve(numeric.parse().ok()?)?);
    }
    Some((game, ByColor { white: persona(white), black: persona(black) }))
}
