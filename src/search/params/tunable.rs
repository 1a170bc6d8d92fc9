//! How a line of `params` becomes a constant or, with the `tune` feature, a number that a tuner can set.

#[cfg(feature = "tune")]
use std::{ops::RangeInclusive, sync::atomic::AtomicI32};

/// All engines in the process share its value.
#[cfg(feature = "tune")]
pub(crate) struct Tunable {
    pub(crate) name: &'static str,
    pub(crate) default: i32,
    pub(crate) range: RangeInclusive<i32>,
    pub(crate) value: &'static AtomicI32,
}

/// `name = default;` or `name = default in least..=most;` makes a function `name()`.
macro_rules! params {
    ($($(#[$doc:meta])* $name:ident = $default:literal $(in $least:literal..=$most:literal)?;)*) => {
        $(
            $(#[$doc])*
            #[inline(always)]
            pub(super) fn $name() -> i32 {
                $(const { assert!($least <= $default && $default <= $most) };)?
                cfg_select! {
                    feature = "tune" => values::$name.load(std::sync::atomic::Ordering::Relaxed),
                    _ => $default,
                }
            }
        )*

        #[cfg(feature = "tune")]
        #[expect(non_upper_case_globals, reason = "each is named after its function")]
        mod values {
            use std::sync::atomic::AtomicI32;

            $(pub(super) static $name: AtomicI32 = AtomicI32::new($default);)*
        }

        #[cfg(feature = "tune")]
        pub(crate) static TUNABLES: &[Tunable] = &[$($(
            Tunable { name: stringify!($name), default: $default, range: $least..=$most, value: &values::$name },
        )?)*];
    };
}

pub(super) use params;
