//! Spreading each game's labels over a whole epoch.
//!
//! They share a result and much of their hindsight. Met all in one window of the shuffle, they are learnt by heart.

use std::io;

use crate::train::Dataset;

/// Each block is read this many times an epoch, at the most.
const MAX_COMBS: u64 = 8;

/// Every block of `whole` as several, each of which takes every so many samples.
pub(crate) struct Combed<D> {
    whole: D,
    combs: usize,
    block_sizes: Vec<u32>,
}

impl<D: Dataset> Combed<D> {
    pub(crate) fn usual_combs(whole: &D) -> u32 {
        whole.window_count().min(MAX_COMBS) as u32
    }

    pub(crate) fn new(whole: D, combs: u32) -> Self {
        let split = |&size: &u32| (0..combs).map(move |comb| size.saturating_sub(comb).div_ceil(combs));
        Self { block_sizes: whole.block_sizes().iter().flat_map(split).collect(), whole, combs: combs as usize }
    }
}

impl<D: Dataset> Dataset for Combed<D> {
    type Sample = D::Sample;

    fn block_sizes(&self) -> &[u32] {
        &self.block_sizes
    }

    fn read_block(&mut self, index: usize, samples: &mut Vec<D::Sample>) -> io::Result<()> {
        let mut block = Vec::new();
        self.whole.read_block(index / self.combs, &mut block)?;
        samples.extend(block.into_iter().skip(index % self.combs).step_by(self.combs));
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
        let mut combed = Combed::new(Numbers, 3);
        assert_eq!(combed.block_sizes(), [3, 2, 2, 1, 1, 0]);
        let mut samples = Vec::new();
        (0..6).try_for_each(|index| combed.read_block(index, &mut samples)).unwrap();
        assert_eq!(samples, [0, 3, 6, 1, 4, 2, 5, 7, 8]);
    }
}
