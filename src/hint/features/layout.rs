//! Numbering a network's input rows.

/// A run of rows: one for each combination of `N` small numbers.
pub(crate) struct Group<const N: usize> {
    first: usize,
    sizes: [usize; N],
}

impl<const N: usize> Group<N> {
    pub(crate) const fn starting_at(first: usize, sizes: [usize; N]) -> Self {
        Self { first, sizes }
    }

    /// The row after this group's last.
    pub(crate) const fn end(&self) -> usize {
        let mut rows = 1;
        let mut index = 0;
        while index < N {
            rows *= self.sizes[index];
            index += 1;
        }
        self.first + rows
    }

    /// A number beyond its size counts as the highest, so counts need no capping of their own.
    #[inline(always)]
    pub(crate) fn row(&self, numbers: [usize; N]) -> u16 {
        let mut row = 0;
        for (number, size) in numbers.into_iter().zip(self.sizes) {
            row = row * size + number.min(size - 1);
        }
        (self.first + row) as u16
    }
}

/// Declares groups one after another, and a constant for the number of rows in all.
/// The order and sizes are part of the model format.
macro_rules! groups {
    ($total:ident; $($rest:tt)*) => { groups!(@at 0, $total; $($rest)*); };
    ($total:ident after $first:ident; $($rest:tt)*) => { groups!(@at $first, $total; $($rest)*); };
    (@at $first:expr, $total:ident;) => { pub(crate) const $total: usize = $first; };
    (@at $first:expr, $total:ident; $(#[$doc:meta])* $name:ident: $sizes:expr; $($rest:tt)*) => {
        $(#[$doc])*
        const $name: $crate::hint::features::layout::Group<{ $sizes.len() }> =
            $crate::hint::features::layout::Group::starting_at($first, $sizes);
        groups!(@at $name.end(), $total; $($rest)*);
    };
}
pub(crate) use groups;

/// Several facts as one number.
#[inline(always)]
pub(crate) fn bits<const N: usize>(facts: [bool; N]) -> usize {
    facts.into_iter().fold(0, |bits, fact| bits << 1 | usize::from(fact))
}
