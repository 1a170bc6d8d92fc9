//! The transposition table (TT), which all threads share without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::{Bound, Depth};
use crate::{
    chess::{Key, Move},
    eval::Score,
    net::Cpu,
};

const WAYS: usize = 3;
const CHECK_BITS: usize = 21;
const CHECK_MASK: u64 = (1 << CHECK_BITS) - 1;
const AGES: u8 = 32;
const BUCKETS_PER_MEGABYTE: usize = (1 << 20) / size_of::<Bucket>();

/// What is remembered of a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TtEntry {
    pub(crate) best: Option<Move>,
    pub(crate) score: Score,
    /// `None` if the entry only caches the evaluation.
    pub(crate) bound: Option<Bound>,
    pub(crate) depth: Depth,
    /// The net's output, before any correction.
    pub(crate) raw_eval: Score,
    pub(crate) tt_pv: bool,
}

impl TtEntry {
    /// Whether the score settles on which side of `threshold` the position's value lies.
    #[inline(always)]
    pub(crate) fn settles(&self, threshold: Score) -> bool {
        self.bound.is_some_and(|bound| bound.settles(self.score, threshold))
    }

    /// From the low end: move 16 bits, score 16, evaluation 16, depth 8, bound 2, PV 1, age 5.
    /// Proven results are stored as distances from their own position, not from the root.
    #[inline(always)]
    fn pack(self, ply: usize, age: u8) -> u64 {
        let bound = self.bound.map_or(0, |bound| bound as u64 + 1);
        u64::from(self.best.map_or(0, Move::bits))
            | u64::from(self.score.delayed(-(ply as i32)).raw() as u16) << 16
            | u64::from(self.raw_eval.raw() as u16) << 32
            | u64::from(self.depth.0 as u8 + 1) << 48
            | bound << 56
            | u64::from(self.tt_pv) << 58
            | u64::from(age) << 59
    }

    #[inline(always)]
    fn unpack(bits: u64, ply: usize) -> Self {
        Self {
            best: Move::from_bits(bits as u16),
            score: Score::from_raw((bits >> 16) as i16).delayed(ply as i32),
            raw_eval: Score::from_raw((bits >> 32) as i16),
            depth: depth_of(bits),
            bound: [None, Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper)][(bits >> 56 & 3) as usize],
            tt_pv: bits >> 58 & 1 == 1,
        }
    }
}

#[inline(always)]
fn depth_of(bits: u64) -> Depth {
    Depth(i32::from((bits >> 48) as u8) - 1)
}

/// Half a cache line: three entries, and 21 check bits for each.
#[derive(Default)]
#[repr(align(32))]
struct Bucket {
    entries: [AtomicU64; WAYS],
    checks: AtomicU64,
}

/// Mixes the entry into its check, so that a pair torn by two threads matches no position.
#[inline(always)]
fn check(key: Key, bits: u64) -> u64 {
    (key.0 ^ bits ^ bits >> CHECK_BITS ^ bits >> (2 * CHECK_BITS)) & CHECK_MASK
}

impl Bucket {
    #[inline(always)]
    fn find(&self, key: Key) -> Option<(usize, u64)> {
        let checks = self.checks.load(Relaxed);
        for (way, entry) in self.entries.iter().enumerate() {
            let bits = entry.load(Relaxed);
            if checks >> (way * CHECK_BITS) & CHECK_MASK == check(key, bits) && bits != 0 {
                return Some((way, bits));
            }
        }
        None
    }
}

pub(crate) struct TranspositionTable {
    buckets: Vec<Bucket>,
    megabytes: usize,
    /// Counts searches, so that entries from earlier ones give way.
    age: u8,
    /// It is mixed into every key, so that searches with another salt do not see these entries.
    salt: Key,
}

impl TranspositionTable {
    /// A table that takes no memory before it is cleared or searched with, in case it is replaced first.
    pub(crate) fn reserved(megabytes: usize) -> Option<Self> {
        let mut buckets = Vec::new();
        buckets.try_reserve_exact(megabytes.max(1).saturating_mul(BUCKETS_PER_MEGABYTE)).ok()?;
        Some(Self { buckets, megabytes: megabytes.max(1), age: 0, salt: Key(0) })
    }

    /// False if the allocation fails, and the size is then as it was. The old table goes before the new one is filled.
    pub(crate) fn resize(&mut self, megabytes: usize) -> bool {
        if megabytes.max(1) == self.megabytes {
            return true;
        }
        let resized = Self::reserved(megabytes).or_else(|| {
            self.buckets = Vec::new();
            Self::reserved(megabytes)
        });
        let Some(resized) = resized else { return false };
        *self = resized;
        self.clear();
        true
    }

    pub(crate) fn megabytes(&self) -> usize {
        self.megabytes
    }

    pub(crate) fn clear(&mut self) {
        self.buckets.clear();
        self.buckets.resize_with(self.megabytes * BUCKETS_PER_MEGABYTE, Bucket::default);
        self.age = 0;
    }

    pub(crate) fn begin_search(&mut self, salt: Key) {
        self.salt = salt;
        if self.buckets.is_empty() {
            self.clear();
        }
        self.age = (self.age + 1) % AGES;
    }

    /// How much of the table this search has filled, judged by its first entries.
    pub(crate) fn permille_full(&self) -> u32 {
        let sample = self.buckets.iter().flat_map(|bucket| &bucket.entries).take(1000).map(|entry| entry.load(Relaxed));
        sample.filter(|&bits| bits != 0 && self.staleness(bits) == 0).count() as u32
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, cpu: Cpu, key: Key) {
        cpu.prefetch(self.bucket(key ^ self.salt));
    }

    #[inline(always)]
    pub(crate) fn probe(&self, key: Key, ply: usize) -> Option<TtEntry> {
        let key = key ^ self.salt;
        let (_, bits) = self.bucket(key).find(key)?;
        Some(TtEntry::unpack(bits, ply))
    }

    #[inline(always)]
    pub(crate) fn store(&self, key: Key, ply: usize, mut entry: TtEntry) {
        let key = key ^ self.salt;
        let bucket = self.bucket(key);
        let way = if let Some((way, old)) = bucket.find(key) {
            let is_worth_less = entry.depth + 4 + 2 * i32::from(entry.tt_pv) <= depth_of(old);
            if is_worth_less && entry.bound != Some(Bound::Exact) && self.staleness(old) == 0 {
                return;
            }
            entry.best = entry.best.or(Move::from_bits(old as u16));
            way
        } else {
            self.least_valuable(bucket)
        };
        let bits = entry.pack(ply, self.age);
        let shift = way * CHECK_BITS;
        bucket.entries[way].store(bits, Relaxed);
        bucket.checks.store(bucket.checks.load(Relaxed) & !(CHECK_MASK << shift) | check(key, bits) << shift, Relaxed);
    }

    #[inline(always)]
    fn least_valuable(&self, bucket: &Bucket) -> usize {
        let mut least = (Depth(i32::MAX), 0);
        for (way, entry) in bucket.entries.iter().enumerate() {
            let bits = entry.load(Relaxed);
            let worth = depth_of(bits) - 4 * self.staleness(bits);
            if worth < least.0 {
                least = (worth, way);
            }
        }
        least.1
    }

    /// How many searches ago the entry was written.
    #[inline(always)]
    fn staleness(&self, bits: u64) -> i32 {
        i32::from(self.age.wrapping_sub((bits >> 59) as u8) % AGES)
    }

    /// The key's high bits choose the bucket, and its low bits are checked.
    #[inline(always)]
    fn bucket(&self, key: Key) -> &Bucket {
        &self.buckets[((u128::from(key.0) * self.buckets.len() as u128) >> 64) as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(megabytes: usize) -> TranspositionTable {
        let mut tt = TranspositionTable::reserved(9).unwrap();
        assert!(tt.resize(megabytes) && !tt.resize(usize::MAX));
        tt.clear();
        tt
    }

    fn entry(depth: i32, score: Score) -> TtEntry {
        TtEntry {
            best: None,
            score,
            bound: Some(Bound::Lower),
            depth: Depth(depth),
            raw_eval: Score::estimate(-7),
            tt_pv: true,
        }
    }

    #[test]
    fn a_mate_keeps_its_distance_when_reached_by_another_path() {
        let tt = table(1);
        tt.store(Key(77), 4, entry(9, -Score::mated_at(7)));
        assert_eq!(tt.probe(Key(77), 2), Some(entry(9, -Score::mated_at(5))));
        assert_eq!(tt.probe(Key(78), 2), None);
    }

    #[test]
    fn every_bound_reads_back() {
        let tt = table(1);
        for (key, bound) in (1..).zip([None, Some(Bound::Exact), Some(Bound::Lower), Some(Bound::Upper)]) {
            let stored = TtEntry { bound, tt_pv: false, ..entry(key as i32, Score::estimate(-30)) };
            tt.store(Key(key), 0, stored);
            assert_eq!(tt.probe(Key(key), 0), Some(stored));
        }
    }

    #[test]
    fn an_entry_torn_in_any_bit_matches_no_position() {
        let tt = table(1);
        tt.store(Key(77), 0, entry(9, Score::DRAW));
        for bit in 0..63 {
            tt.buckets[0].entries[0].fetch_xor(1 << bit, Relaxed);
            assert_eq!(tt.probe(Key(77), 0), None, "{bit}");
            tt.buckets[0].entries[0].fetch_xor(1 << bit, Relaxed);
        }
        assert!(tt.probe(Key(77), 0).is_some());
    }

    #[test]
    fn a_much_shallower_result_replaces_a_deep_one_only_if_it_is_exact_or_newer() {
        for (depth, tt_pv, bound, is_later, replaces) in [
            (7, false, Bound::Lower, false, true),
            (6, false, Bound::Lower, false, false),
            (5, true, Bound::Lower, false, true),
            (4, true, Bound::Lower, false, false),
            (1, false, Bound::Exact, false, true),
            (1, false, Bound::Lower, true, true),
        ] {
            let mut tt = table(1);
            tt.store(Key(1), 0, entry(10, Score::DRAW));
            if is_later {
                tt.begin_search(Key(0));
            }
            tt.store(Key(1), 0, TtEntry { tt_pv, bound: Some(bound), ..entry(depth, Score::DRAW) });
            assert_eq!(tt.probe(Key(1), 0).unwrap().depth == depth, replaces, "{depth}, {bound:?}");
        }
    }

    #[test]
    fn the_table_has_the_size_asked_for_and_counts_only_this_searchs_entries() {
        let mut tt = table(2);
        assert_eq!((tt.megabytes(), size_of_val(&tt.buckets[..])), (2, 2 << 20));
        tt.store(Key(1), 0, entry(1, Score::DRAW));
        assert_eq!(tt.permille_full(), 1);
        tt.begin_search(Key(0));
        assert_eq!(tt.permille_full(), 0);
    }

    #[test]
    fn a_full_bucket_gives_up_its_shallowest_entry_and_then_its_oldest() {
        let mut tt = table(1);
        let held = |tt: &TranspositionTable| (1..=6).filter(|&key| tt.probe(Key(key), 0).is_some()).collect::<Vec<_>>();
        for (key, depth) in [(1, 5), (2, 2), (3, 6), (4, 4)] {
            tt.store(Key(key), 0, entry(depth, Score::DRAW));
        }
        assert_eq!(held(&tt), [1, 3, 4]);
        tt.begin_search(Key(0));
        tt.store(Key(5), 0, entry(3, Score::DRAW));
        tt.store(Key(6), 0, entry(3, Score::DRAW));
        assert_eq!(held(&tt), [3, 5, 6]);
    }

    #[test]
    fn a_search_with_another_salt_neither_sees_nor_erases_an_entry() {
        let mut tt = table(1);
        tt.store(Key(1), 0, entry(1, Score::DRAW));
        let is_seen = [Key::numbered(1), Key(0)].map(|salt| {
            tt.begin_search(salt);
            tt.probe(Key(1), 0).is_some()
        });
        assert_eq!(is_seen, [false, true]);
    }
}
