//! How far a node is still to be searched.

use std::{
    cmp::Ordering,
    ops::{Add, Mul, Sub},
};

use crate::eval::MAX_PLY;

/// A number of plies. At zero and below, only captures are searched.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Debug)]
pub(crate) struct Depth(pub(crate) i32);

impl Depth {
    pub(crate) const QUIESCENCE: Self = Self(0);
    pub(crate) const ONE: Self = Self(1);
    pub(crate) const MAX: Self = Self(MAX_PLY as i32 - 8);
}

impl Add<i32> for Depth {
    type Output = Self;

    #[inline(always)]
    fn add(self, plies: i32) -> Self {
        Self(self.0 + plies)
    }
}

impl Sub<i32> for Depth {
    type Output = Self;

    #[inline(always)]
    fn sub(self, plies: i32) -> Self {
        Self(self.0 - plies)
    }
}

/// A margin per ply, times a depth, is a margin.
impl Mul<Depth> for i32 {
    type Output = i32;

    #[inline(always)]
    fn mul(self, depth: Depth) -> i32 {
        self * depth.0
    }
}

impl PartialEq<i32> for Depth {
    #[inline(always)]
    fn eq(&self, plies: &i32) -> bool {
        self.0 == *plies
    }
}

impl PartialOrd<i32> for Depth {
    #[inline(always)]
    fn partial_cmp(&self, plies: &i32) -> Option<Ordering> {
        self.0.partial_cmp(plies)
    }
}
