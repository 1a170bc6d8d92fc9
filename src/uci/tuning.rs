//! With the `tune` feature, the search's tunables are options too.

use std::sync::atomic::Ordering::Relaxed;

use super::command::whole_number;
use crate::search::{TUNABLES, Tunable};

/// A tuner's last probes are this many to a range.
const STEPS_IN_RANGE: f64 = 20.0;
const LAST_LEARNING_RATE: f64 = 0.002;

pub(super) fn declarations() -> impl Iterator<Item = String> {
    TUNABLES.iter().map(|Tunable { name, default, range, .. }| {
        format!("option name {name} type spin default {default} min {} max {}", range.start(), range.end())
    })
}

/// The input of an SPSA run in `OpenBench`. A smaller step than a half would be lost in rounding.
pub(super) fn spsa_input() -> impl Iterator<Item = String> {
    TUNABLES.iter().map(|Tunable { name, default, range, .. }| {
        let (least, most) = (range.start(), range.end());
        let step = (f64::from(most - least) / STEPS_IN_RANGE).max(0.5);
        format!("{name}, int, {default}, {least}, {most}, {step}, {LAST_LEARNING_RATE}")
    })
}

/// `None` if no tunable has this name.
pub(super) fn set(name: &str, value: &str) -> Option<Result<(), String>> {
    let tunable = TUNABLES.iter().find(|tunable| tunable.name.eq_ignore_ascii_case(name))?;
    Some(whole_number(value, &tunable.range).map(|number| tunable.value.store(number, Relaxed)))
}
