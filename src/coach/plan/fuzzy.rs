//! Fuzzy sets and graded trees for planning in any game, after Nishino, Shirai, Odaka and Ogura,
//! *Macroscopic Recognition and Decision Making for the GO Game Moves*.
//!
//! A plan is a fuzzy set of strategies, a strategy is one of tactics, and a tactic is one of moves.
//! [`FuzzySet::compose`] takes each level down to the next:
//!
//! ```
//! use touchmove::fuzzy::{FuzzySet, Grade};
//!
//! let plan = FuzzySet::from_percents([("attack", 100), ("develop", 60)]);
//! let tactics = plan.compose(|&strategy| match strategy {
//!     "attack" => FuzzySet::from_percents([("check", 80), ("open file", 50)]),
//!     _ => FuzzySet::from_percents([("open file", 90)]),
//! });
//! assert_eq!(tactics.grade(&"open file"), Grade::percent(60));
//! assert_eq!(tactics.to_string(), "0.8/check + 0.6/open file");
//! ```

use std::{cmp::Reverse, fmt};

/// How far something belongs to a set: from 0 to 1, in exact hundredths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grade(u8);

impl Grade {
    /// Not at all.
    pub const NONE: Self = Self(0);
    /// Wholly.
    pub const FULL: Self = Self(100);

    /// The grade of this many hundredths. More than 100 count as 100.
    pub const fn percent(hundredths: u8) -> Self {
        if hundredths > 100 { Self::FULL } else { Self(hundredths) }
    }

    /// The grade as a number from 0 to 1.
    pub fn fraction(self) -> f64 {
        f64::from(self.0) / 100.0
    }

    /// This share of `whole`, rounded towards zero.
    pub fn of(self, whole: i32) -> i32 {
        (i64::from(whole) * i64::from(self.0) / 100) as i32
    }
}

/// `1.0`, `0.8` or `0.75`
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.*}", if self.0.is_multiple_of(10) { 1 } else { 2 }, self.fraction()))
    }
}

/// Things with their grades, highest first. Equal grades keep the order in which they were given.
#[derive(Clone, Debug)]
pub struct FuzzySet<T>(Vec<(T, Grade)>);

impl<T: PartialEq> FuzzySet<T> {
    /// The set with these members, each graded in hundredths.
    pub fn from_percents(members: impl IntoIterator<Item = (T, u8)>) -> Self {
        members.into_iter().map(|(member, hundredths)| (member, Grade::percent(hundredths))).collect()
    }

    /// The grade of `wanted`, which is [`Grade::NONE`] if it is no member.
    pub fn grade(&self, wanted: &T) -> Grade {
        self.iter().find(|&(member, _)| member == wanted).map_or(Grade::NONE, |(_, grade)| grade)
    }

    /// The members, highest grade first.
    pub fn iter(&self) -> impl Iterator<Item = (&T, Grade)> {
        self.0.iter().map(|(member, grade)| (member, *grade))
    }

    /// Max-min composition with a fuzzy relation, which is given as the set that each member stands for.
    /// A chain is as strong as its weakest link, and each result has the grade of its strongest chain.
    pub fn compose<U: PartialEq>(&self, mut relation: impl FnMut(&T) -> FuzzySet<U>) -> FuzzySet<U> {
        let chains = self.iter().flat_map(|(member, outer)| {
            relation(member).0.into_iter().map(move |(related, inner)| (related, outer.min(inner)))
        });
        chains.collect()
    }
}

/// The union: what is listed twice has the higher of its grades.
impl<T: PartialEq> FromIterator<(T, Grade)> for FuzzySet<T> {
    fn from_iter<I: IntoIterator<Item = (T, Grade)>>(graded: I) -> Self {
        let mut members: Vec<(T, Grade)> = Vec::new();
        for (member, grade) in graded.into_iter().filter(|&(_, grade)| grade > Grade::NONE) {
            match members.iter_mut().find(|(known, _)| *known == member) {
                Some((_, highest)) => *highest = grade.max(*highest),
                None => members.push((member, grade)),
            }
        }
        members.sort_by_key(|&(_, grade)| Reverse(grade));
        Self(members)
    }
}

impl<T: PartialEq> PartialEq for FuzzySet<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.len() == other.0.len() && self.iter().all(|(member, grade)| other.grade(member) == grade)
    }
}

/// `1.0/attack + 0.6/develop`
impl<T: fmt::Display> fmt::Display for FuzzySet<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let terms: Vec<String> = self.0.iter().map(|(member, grade)| format!("{grade}/{member}")).collect();
        f.write_str(&terms.join(" + "))
    }
}

/// Sequences of graded moves, merged where they begin alike.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GradedTree<M>(Vec<Branch<M>>);

/// One move in a [`GradedTree`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Branch<M> {
    /// The move.
    pub step: M,
    /// The lowest grade that any sequence gave it.
    pub grade: Grade,
    /// What follows it.
    pub rest: GradedTree<M>,
}

impl<M> Default for GradedTree<M> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<M: PartialEq> GradedTree<M> {
    /// Adds a sequence. A move that it shares with earlier ones keeps the lower grade (the paper's equation 32).
    pub fn merge(&mut self, sequence: impl IntoIterator<Item = (M, Grade)>) {
        let mut tree = self;
        for (step, grade) in sequence {
            let index = tree.0.iter().position(|branch| branch.step == step).unwrap_or(tree.0.len());
            if index == tree.0.len() {
                tree.0.push(Branch { step, grade, rest: Self::default() });
            }
            let branch = &mut tree.0[index];
            branch.grade = branch.grade.min(grade);
            tree = &mut branch.rest;
        }
    }

    /// The first moves, in the order in which they were merged.
    pub fn branches(&self) -> &[Branch<M>] {
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::chess::testing::seeded;

    #[test]
    fn a_shared_stretch_takes_the_lower_grade_and_each_tail_its_own() {
        let mut tree = GradedTree::default();
        for (sequence, grade) in [("abc", 90), ("ax", 80), ("abd", 60)] {
            tree.merge(sequence.chars().map(|step| (step, Grade::percent(grade))));
        }
        let level = |tree: &GradedTree<char>| {
            tree.branches().iter().map(|branch| format!("{}/{}", branch.grade, branch.step)).collect::<Vec<_>>()
        };
        let after_a = &tree.branches()[0].rest;
        assert_eq!(level(after_a), ["0.6/b", "0.8/x"]);
        assert_eq!(level(&after_a.branches()[0].rest), ["0.9/c", "0.6/d"]);
    }

    proptest! {
        #![proptest_config(seeded(200))]

        #[test]
        fn composition_is_max_of_min(set in prop::array::uniform4(0..=100u8), relation in prop::array::uniform4(prop::array::uniform3(0..=100u8))) {
            let composed = FuzzySet::from_percents(set.into_iter().enumerate())
                .compose(|&row| FuzzySet::from_percents(relation[row].into_iter().enumerate()));
            for column in 0..3 {
                let expected = set.iter().zip(relation).map(|(&outer, row)| outer.min(row[column])).max().unwrap();
                prop_assert_eq!(composed.grade(&column), Grade::percent(expected));
            }
            prop_assert!(composed.iter().map(|(_, grade)| Reverse(grade)).is_sorted());
        }
    }
}
