//! Carrying slopes back to the hidden layer's rows, which is bound by the speed of memory.
//!
//! So slopes are kept in 16 bits, and each row gathers its own in registers instead of being added to many times.

use rayon::prelude::*;

use super::snapshot::Lanes;
use crate::{net::Cpu, train::layers::STRIP};

/// The slopes of two neighbouring strips, each rounded to the upper half of its `f32`.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct PackedSlopes([u32; STRIP]);

impl PackedSlopes {
    const ZERO: Self = Self([0; STRIP]);

    #[inline(always)]
    fn new(first: &Lanes, second: &Lanes) -> Self {
        let mut packed = Self::ZERO;
        for lane in 0..STRIP {
            let [first, second] = [first[lane].to_bits(), second[lane].to_bits()];
            packed.0[lane] = first.wrapping_add(0x8000) >> 16 | second.wrapping_add(0x8000) & 0xffff_0000;
        }
        packed
    }

    #[inline(always)]
    fn add_to(&self, first: &mut Lanes, second: &mut Lanes) {
        for lane in 0..STRIP {
            first[lane] += f32::from_bits(self.0[lane] << 16);
            second[lane] += f32::from_bits(self.0[lane] & 0xffff_0000);
        }
    }
}

/// Some sums of rows, and their slopes.
pub(super) struct Sums {
    /// Each row that took part, with the number of its sum.
    terms: Vec<(u16, u16)>,
    count: usize,
    /// For each pair of strips, one for each sum.
    slopes: Vec<PackedSlopes>,
}

impl Sums {
    /// Room for `count` sums of rows that are `width` wide.
    pub(super) fn new(count: usize, width: usize) -> Self {
        Self {
            terms: Vec::with_capacity(33 * count),
            count,
            slopes: vec![PackedSlopes::ZERO; width / STRIP / 2 * count],
        }
    }

    /// Notes which `rows` made the sum of this `number`, and the `slopes` in it.
    #[inline(always)]
    pub(super) fn set(&mut self, number: usize, rows: &[u16], slopes: &[Lanes]) {
        self.terms.extend(rows.iter().map(|&row| (row, number as u16)));
        for (pair, [first, second]) in slopes.as_chunks().0.iter().enumerate() {
            self.slopes[pair * self.count + number] = PackedSlopes::new(first, second);
        }
    }
}

/// Adds to the gradient, which is cut into `strips`. They are the unit of parallel work, so the order of the sums is fixed.
pub(super) fn scatter(parts: &[&Sums], strips: &mut [Vec<f32>]) {
    let Some(strip) = strips.first() else { return };
    let (ends, users) = users_by_row(parts, strip.len() / STRIP);
    let cpu = Cpu::detect();
    strips.as_chunks_mut().0.par_iter_mut().enumerate().for_each(|(pair, [first, second])| {
        let own: Vec<_> = parts.iter().map(|part| &part.slopes[pair * part.count..][..part.count]).collect();
        let slopes = own.concat();
        cpu.run_widest(
            #[inline(always)]
            |_| gather(&ends, &users, &slopes, first.as_chunks_mut().0, second.as_chunks_mut().0),
        )
    });
}

#[inline(always)]
fn gather(ends: &[u32], users: &[u16], slopes: &[PackedSlopes], firsts: &mut [Lanes], seconds: &mut [Lanes]) {
    let mut start = 0;
    for ((&end, first), second) in ends.iter().zip(firsts).zip(seconds) {
        let users = &users[std::mem::replace(&mut start, end as usize)..end as usize];
        if !users.is_empty() {
            let (mut first_sum, mut second_sum) = (*first, *second);
            for &user in users {
                slopes[usize::from(user)].add_to(&mut first_sum, &mut second_sum);
            }
            (*first, *second) = (first_sum, second_sum);
        }
    }
}

/// The numbers of the sums that each row took part in, and where each row's end. It is a counting sort.
fn users_by_row(parts: &[&Sums], rows: usize) -> (Vec<u32>, Vec<u16>) {
    let mut places = vec![0; rows];
    for part in parts {
        part.terms.iter().for_each(|&(row, _)| places[usize::from(row)] += 1);
    }
    let mut total = 0;
    for place in &mut places {
        total += std::mem::replace(place, total);
    }
    let (mut users, mut first) = (vec![0; total as usize], 0);
    for part in parts {
        for &(row, user) in &part.terms {
            users[places[usize::from(row)] as usize] = first + user;
            places[usize::from(row)] += 1;
        }
        first += part.count as u16;
    }
    (places, users)
}
