//! Bringing the matrices of an older file up to the current format. Models and checkpoints both pass through here as
//! they are read, so nothing else knows that there are versions.

use std::borrow::Cow;

/// A matrix that gained rows at its end, for inputs that older nets do not have. Those rows start at zero, so such
/// a net gives the answers that it always gave. The numbers are history, and never change.
struct Growth {
    matrix: &'static str,
    /// The first version that has the new rows.
    version: u32,
    rows_before: usize,
    rows_after: usize,
}

const GROWTHS: [Growth; 3] = [
    Growth { matrix: "moves", version: 2, rows_before: 17_987, rows_after: 28_768 },
    Growth { matrix: "moves", version: 3, rows_before: 28_768, rows_after: 31_318 },
    Growth { matrix: "position", version: 3, rows_before: 3629, rows_after: 3818 },
];

/// Adds the rows that this matrix lacks in files of `version`. One of any other size is left for the loader to refuse.
pub(crate) fn migrate<T: Clone + Default>(version: u32, matrix: &str, columns: usize, values: &mut Cow<[T]>) {
    for growth in GROWTHS.iter().filter(|growth| growth.matrix == matrix && version < growth.version) {
        if values.len() == growth.rows_before * columns {
            values.to_mut().resize(growth.rows_after * columns, T::default());
        }
    }
}
