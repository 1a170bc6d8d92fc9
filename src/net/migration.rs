//! Bringing the matrices of an older file up to the current format. Models and checkpoints both pass through here as
//! they are read, so nothing else knows that there are versions.

use std::borrow::Cow;

/// A matrix that gained rows at its end, or before its bias, for inputs that older nets do not have. Those rows start at zero, so such
/// a net gives the answers that it always gave. The numbers are history, and never change.
struct Growth {
    matrix: &'static str,
    /// The first version that has the new rows.
    version: u32,
    rows_before: usize,
    rows_after: usize,
    has_bias: bool,
}

const GROWTHS: [Growth; 5] = [
    Growth { matrix: "moves", version: 2, rows_before: 17_987, rows_after: 28_768, has_bias: false },
    Growth { matrix: "moves", version: 3, rows_before: 28_768, rows_after: 31_318, has_bias: false },
    Growth { matrix: "position", version: 3, rows_before: 3629, rows_after: 3818, has_bias: false },
    Growth { matrix: "position", version: 5, rows_before: 3818, rows_after: 3850, has_bias: false },
    Growth { matrix: "first", version: 5, rows_before: 63, rows_after: 79, has_bias: true },
];

/// Adds the rows that this matrix lacks in files of `version`. One of any other size is left for the loader to refuse.
pub(crate) fn migrate<T: Clone + Default>(version: u32, matrix: &str, columns: usize, values: &mut Cow<[T]>) {
    for growth in GROWTHS.iter().filter(|growth| growth.matrix == matrix && version < growth.version) {
        if values.len() == growth.rows_before * columns {
            let place = values.len() - usize::from(growth.has_bias) * columns;
            let zeros = std::iter::repeat_n(T::default(), (growth.rows_after - growth.rows_before) * columns);
            values.to_mut().splice(place..place, zeros);
        }
    }
}
