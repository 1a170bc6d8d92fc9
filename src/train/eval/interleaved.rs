//! Spreading each game's labels over a whole epoch.
//!
//! They share a result and much of their targets. Met all in one window of the shuffle, they are learnt by heart.

use std::io;

use crate::train::Dataset;

/// Each block is read this many times an epoch, at the most.
const MAX_PARTS: u64 = 8;

/// Every block of `whole` as several, each of which takes every so many samples.
pub(crate) struct Interleaved<D> {
    whole: D,
    parts: usize,
    block_sizes: Vec<u32>,
}

impl<D: Dataset> Interleaved<D> {
    pub(crate) fn usual_parts(whole: &D) -> u32 {
        whole.window_count().min(MAX_PARTS) as u32
    }

    pub(crate) fn new(whole: D, parts: u32) -> Self {
        let split = |&size: &u32| (0..parts).map(move |part| size.saturating_sub(part).div_ceil(parts));
        Self { block_sizes: whole.block_sizes().iter().flat_map(split).collect(), whole, parts: parts as usize }
    }
}

impl<D: Dataset> Dataset for Interleaved<D> {
    type Sample = D::Sample;

    fn block_sizes(&self) -> &[u32] {
        &self.block_sizes
    }

    fn read_block(&mut self, index: usize, samples: &mut Vec<D::Sample>) -> io::Result<()> {
        let mut block = Vec::new();
        self.whole.read_block(index / self.parts, &mut block)?;
        samples.extend(block.into_iter().skip(index % self.parts).step_by(self.parts));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Numbers;

    impl Dataset for Numbers {
        type Sample = u32;

        fn block_sizes(&self) -> &[u32] {
            &[7, 2]
        }

        fn read_block(&mut self, index: usize, samples: &mut Vec<u32>) -> io::Result<()> {
            samples.extend([0..7, 7..9][index].clone());
            Ok(())
        }
    }

    #[test]
    fn every_sample_is_in_one_comb() {
        let mut interleaved = Interleaved::new(Numbers, 3);
        assert_eq!(interleaved.block_sizes(), [3, 2, 2, 1, 1, 0]);
        let mut samples = Vec::new();
        (0..6).try_for_each(|index| interleaved.read_block(index, &mut samples)).unwrap();
        assert_eq!(samples, [0, 3, 6, 1, 4, 2, 5, 7, 8]);
    }
}
