//! Sums of a matrix's rows on the CPU, and their gradient.

/// A table's gradient is kept as strips this many columns wide. A strip stays in the cache while it is added to, and
/// strips are the unit of parallel work, so the result is the same on any number of cores.
pub(crate) const STRIP: usize = 32;

/// Lists of rows, one after another.
#[derive(Default)]
pub(crate) struct Bags<Row = u16> {
    pub(crate) rows: Vec<Row>,
    pub(super) ends: Vec<u32>,
}

impl<Row: Copy + Into<u32>> Bags<Row> {
    /// Makes a bag of the rows pushed since the last one.
    #[inline(always)]
    pub(crate) fn close(&mut self) {
        self.ends.push(self.rows.len() as u32);
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, rows: impl IntoIterator<Item = Row>) {
        self.rows.extend(rows);
        self.close();
    }

    #[inline(always)]
    pub(super) fn iter(&self) -> impl Iterator<Item = &[Row]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.rows[std::mem::replace(&mut start, end as usize)..end as usize])
    }

    pub(crate) fn len(&self) -> usize {
        self.ends.len()
    }

    /// A row for each bag: the sum of its rows of a `matrix` that is this wide.
    #[inline(always)]
    pub(super) fn sums(&self, matrix: &[f32], width: usize) -> Vec<f32> {
        if width.is_multiple_of(2 * STRIP) {
            self.sums_by::<{ 2 * STRIP }>(matrix, width)
        } else if width.is_multiple_of(STRIP) {
            self.sums_by::<STRIP>(matrix, width)
        } else {
            self.sums_by::<1>(matrix, width)
        }
    }

    /// `LANES` columns at a time, which stay in registers.
    #[inline(always)]
    fn sums_by<const LANES: usize>(&self, matrix: &[f32], width: usize) -> Vec<f32> {
        let (matrix, parts) = (matrix.as_chunks::<LANES>().0, width / LANES);
        let mut sums = vec![[0.0; LANES]; self.len() * parts];
        for (rows, sums) in self.iter().zip(sums.chunks_mut(parts)) {
            for (part, place) in sums.iter_mut().enumerate() {
                let mut sum = [0.0_f32; LANES];
                for &row in rows {
                    let row = &matrix[row.into() as usize * parts + part];
                    for lane in 0..LANES {
                        sum[lane] += row[lane];
                    }
                }
                *place = sum;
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
                    add(&mut table[row.into() as usize], &part);
                }
            }
        }
    }
}

#[inline(always)]
pub(crate) fn add(sum: &mut [f32], row: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(row) {
        *sum += value;
    }
}
