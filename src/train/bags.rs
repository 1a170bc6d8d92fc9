//! Sums of a sparse matrix's rows, and their gradient. Burn's embedding layer is far too slow for that.

use super::weights::{STRIP, Strip};

/// Lists of active rows, one after another.
#[derive(Default)]
pub(super) struct Bags {
    pub(super) rows: Vec<u16>,
    ends: Vec<u32>,
}

impl Bags {
    /// Makes a bag of the rows pushed since the last one.
    #[inline(always)]
    pub(super) fn close(&mut self) {
        self.ends.push(self.rows.len() as u32);
    }

    #[inline(always)]
    fn iter(&self) -> impl Iterator<Item = &[u16]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.rows[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    /// A row for each bag: the sum of its rows of the matrix that is cut into `strips`.
    #[inline(always)]
    pub(super) fn sums(&self, strips: &[Strip]) -> Vec<f32> {
        let mut sums = vec![[0.0; STRIP]; self.len() * strips.len()];
        for (index, strip) in strips.iter().enumerate() {
            let table = strip.values.as_chunks::<STRIP>().0;
            for (rows, out) in self.iter().zip(sums.iter_mut().skip(index).step_by(strips.len())) {
                let mut sum = [0.0_f32; STRIP];
                for &row in rows {
                    add(&mut sum, &table[usize::from(row)]);
                }
                *out = sum;
            }
        }
        sums.into_flattened()
    }

    /// Adds the `slopes` of those sums to the `gradient` of the strip that is `index` of `strips`.
    #[inline(always)]
    pub(super) fn scatter(&self, slopes: &[f32], (index, strips): (usize, usize), gradient: &mut [f32]) {
        let table = gradient.as_chunks_mut::<STRIP>().0;
        for (rows, &part) in self.iter().zip(slopes.as_chunks::<STRIP>().0.iter().skip(index).step_by(strips)) {
            if part.iter().fold(0, |bits, slope| bits | slope.to_bits()) != 0 {
                for &row in rows {
                    add(&mut table[usize::from(row)], &part);
                }
            }
        }
    }
}

#[inline(always)]
pub(super) fn add(sum: &mut [f32], row: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += value;
    }
}
