//! A run's batches in order, each prepared before the device asks for it.

use std::{io, ops::Range, sync::mpsc::SyncSender};

use rayon::prelude::*;

use super::{
    Dataset,
    dataset::{Window, rng_for, windows},
};
use crate::train::{Device, Learner, device::USUAL_WIDTH};

/// More batches than this are not prepared at once, as each of a GPU's takes tens of megabytes.
const MAX_AHEAD: usize = 16;

/// Where a batch stands in its run.
#[derive(Clone)]
pub(crate) struct BatchPlace {
    /// 1 for the first.
    pub(crate) step: u64,
    /// The samples that are done before it, and after it.
    pub(crate) samples: Range<u64>,
}

pub(crate) struct Feed<'a, L> {
    pub(crate) learner: &'a L,
    pub(crate) device: &'a Device,
    pub(crate) epochs: u64,
    pub(crate) batch: usize,
    pub(crate) seed: u64,
    /// A resumed run passes over these, and reads only the window that it stopped in.
    pub(crate) steps_done: u64,
}

impl<L: Learner> Feed<'_, L> {
    /// How many batches keep all cores busy. Each chunk of one is a piece of parallel work.
    pub(crate) fn ahead(&self) -> usize {
        rayon::current_num_threads().div_ceil(self.batch.div_ceil(self.device.chunk(USUAL_WIDTH))).min(MAX_AHEAD)
    }

    /// Goes on until the run is over, or nobody listens.
    pub(crate) fn send(
        &self,
        data: &mut impl Dataset<Sample = L::Sample>,
        batches: &SyncSender<(BatchPlace, L::Batch)>,
    ) -> io::Result<()> {
        let (epoch_size, mut step) = (data.len(), 0);
        // Pages that are never filled cost nothing, but a list that outgrows its room is copied.
        let mut samples = Vec::with_capacity(2 * epoch_size.div_ceil(data.window_count()) as usize);
        for epoch in 0..self.epochs {
            let windows = windows(data, &mut rng_for([self.seed, epoch]));
            // A balanced pass is not exactly of the data's size.
            let pass_size: u128 = windows.iter().map(|window| window.samples as u128).sum();
            let done =
                |in_pass: usize| epoch * epoch_size + (in_pass as u128 * u128::from(epoch_size) / pass_size) as u64;
            let mut start = 0;
            for (number, window) in (0..).zip(windows) {
                let count = window.samples.div_ceil(self.batch);
                let mut wanted = Vec::new();
                for index in 0..count {
                    let range = index * window.samples / count..(index + 1) * window.samples / count;
                    step += 1;
                    if step > self.steps_done {
                        wanted.push((
                            BatchPlace { step, samples: done(start + range.start)..done(start + range.end) },
                            range,
                        ));
                    }
                }
                start += window.samples;
                if !wanted.is_empty() {
                    self.fill(&mut samples, data, &window, [self.seed, epoch, number])?;
                }
                for group in wanted.chunks(self.ahead()) {
                    let prepare = |(place, range): (BatchPlace, Range<usize>)| {
                        (place, self.learner.prepare(&samples[range], self.device))
                    };
                    let prepared: Vec<_> = group.par_iter().cloned().with_max_len(1).map(prepare).collect();
                    if prepared.into_iter().any(|batch| batches.send(batch).is_err()) {
                        return Ok(());
                    }
                }
            }
        }
        Ok(())
    }

    fn fill(
        &self,
        samples: &mut Vec<L::Sample>,
        data: &mut impl Dataset<Sample = L::Sample>,
        window: &Window,
        seeds: [u64; 3],
    ) -> io::Result<()> {
        let mut rng = rng_for(seeds);
        samples.clear();
        window.blocks.iter().try_for_each(|&block| data.read_block(block as usize, samples))?;
        for sample in &mut *samples {
            self.learner.augment(sample, &mut rng);
        }
        rng.shuffle(samples);
        Ok(())
    }
}
