//! Shuffling more samples than fit in memory: blocks are drawn in random order into a window, and
//! the window is shuffled.

use std::io;

use fastrand::Rng;

use crate::chess::Key;

/// The most memory that the samples being shuffled take.
const WINDOW_BYTES: usize = 256 << 20;

/// Samples on disk, in blocks that can be read in any order.
pub(crate) trait Dataset: Send {
    type Sample;

    /// How many samples each block holds.
    fn block_sizes(&self) -> &[u32];

    /// Adds a block's samples.
    fn read_block(&mut self, index: usize, samples: &mut Vec<Self::Sample>) -> io::Result<()>;

    /// The blocks of one pass, in random order. They hold about [`Self::len`] samples.
    fn pass(&self, rng: &mut Rng) -> Vec<u32> {
        let mut order: Vec<u32> = (0..self.block_sizes().len() as u32).collect();
        rng.shuffle(&mut order);
        order
    }

    fn len(&self) -> u64 {
        self.block_sizes().iter().map(|&size| u64::from(size)).sum()
    }

    /// In how many windows one pass is shuffled.
    fn window_count(&self) -> u64 {
        self.len().div_ceil((WINDOW_BYTES / size_of::<Self::Sample>()) as u64).max(1)
    }

    /// Whole blocks drawn at random, until they hold `limit` samples or there are no more.
    fn draw(&mut self, limit: usize) -> io::Result<Vec<Self::Sample>> {
        let mut order = self.pass(&mut rng_for([0]));
        let mut samples = Vec::new();
        while let Some(block) = order.pop().filter(|_| samples.len() < limit) {
            self.read_block(block as usize, &mut samples)?;
        }
        Ok(samples)
    }
}

/// The blocks that are shuffled together.
#[derive(Default)]
pub(super) struct Window {
    pub(super) blocks: Vec<u32>,
    pub(super) samples: usize,
}

/// One pass over `data`, in windows of about equal size.
pub(super) fn windows<D: Dataset>(data: &D, rng: &mut Rng) -> Vec<Window> {
    let mut windows: Vec<Window> = (0..data.window_count()).map(|_| Window::default()).collect();
    for (block, turn) in data.pass(rng).into_iter().zip((0..windows.len()).cycle()) {
        windows[turn].blocks.push(block);
        windows[turn].samples += data.block_sizes()[block as usize] as usize;
    }
    windows
}

/// A generator that depends only on these numbers, so that a resumed run draws what the first would have.
pub(crate) fn rng_for<const N: usize>(numbers: [u64; N]) -> Rng {
    Rng::with_seed(Key::hash(0, numbers.map(|number| number.wrapping_add(1))))
}
