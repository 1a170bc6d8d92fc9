//! Making every rating count alike: each pass takes as many positions from one band of ratings as from another.
//!
//! Weights in the loss would do the same, but would spend nearly all of a run on positions that hardly count.

use std::{collections::BTreeMap, fmt, io};

use fastrand::Rng;

use super::{Dataset, Spool, rng_for};
use crate::{hint::Persona, samples::Sample};

const BAND: u16 = 200;
/// The group of players with no rating, who are a band of their own.
const UNRATED: u8 = u8::MAX;
/// A band that would be gone over more often than this in a pass would only be learnt by heart, so it joins a neighbour.
/// The unrated have none, and join the largest.
const MAX_REPEATS: u64 = 4;

/// The group in which to spool this player's moves.
pub(crate) fn band_of(persona: Persona) -> u8 {
    persona.rating.map_or(UNRATED, |rating| (rating / BAND).min((UNRATED - 1).into()) as u8)
}

pub(crate) struct Balanced {
    spool: Spool,
    bands: Vec<Band>,
}

struct Band {
    /// The first and the last of the groups in it.
    groups: [u8; 2],
    blocks: Vec<u32>,
    samples: u64,
}

impl Balanced {
    /// If all its games are in one group, the spool is as it was.
    pub(crate) fn new(spool: Spool) -> Self {
        let mut by_group = BTreeMap::new();
        for (block, (&group, &size)) in (0..).zip(spool.groups.iter().zip(spool.block_sizes())) {
            let band = by_group.entry(group).or_insert(Band { groups: [group; 2], blocks: Vec::new(), samples: 0 });
            band.blocks.push(block);
            band.samples += u64::from(size);
        }
        let (mut bands, total): (Vec<Band>, _) = (by_group.into_values().collect(), spool.len());
        bands.retain(|band| band.samples > 0);
        while let Some(thinnest) = (0..bands.len()).min_by_key(|&index| bands[index].samples)
            && bands[thinnest].samples * MAX_REPEATS < total / bands.len() as u64
        {
            let thin = bands.remove(thinnest);
            let distance =
                |band: &Band| band.groups[0].abs_diff(thin.groups[1]).min(band.groups[1].abs_diff(thin.groups[0]));
            let is_unrated = thin.groups[0] == UNRATED;
            let rank = |band: &&mut Band| if is_unrated { (0, !band.samples) } else { (distance(band), band.samples) };
            let Some(nearest) = bands.iter_mut().min_by_key(rank) else { break };
            if !is_unrated {
                nearest.groups = [nearest.groups[0].min(thin.groups[0]), nearest.groups[1].max(thin.groups[1])];
            }
            nearest.blocks.extend(thin.blocks);
            nearest.samples += thin.samples;
        }
        Self { spool, bands }
    }

    fn quota(&self) -> u64 {
        self.len().div_ceil(self.bands.len().max(1) as u64)
    }
}

impl Dataset for Balanced {
    type Sample = Sample;

    fn block_sizes(&self) -> &[u32] {
        self.spool.block_sizes()
    }

    fn read_block(&mut self, index: usize, samples: &mut Vec<Sample>) -> io::Result<()> {
        self.spool.read_block(index, samples)
    }

    /// No game comes twice, so a small band has less than its share.
    fn draw(&mut self, limit: usize) -> io::Result<Vec<Sample>> {
        let mut samples = Vec::new();
        for band in &self.bands {
            let (mut blocks, end) = (band.blocks.clone(), samples.len().saturating_add(limit / self.bands.len()));
            rng_for([0]).shuffle(&mut blocks);
            while let Some(block) = blocks.pop().filter(|_| samples.len() < end) {
                self.spool.read_block(block as usize, &mut samples)?;
            }
        }
        Ok(samples)
    }

    /// A large band gives other games in each pass, and a small one gives all of its own before any comes again.
    fn pass(&self, rng: &mut Rng) -> Vec<u32> {
        if self.bands.len() < 2 {
            return self.spool.pass(rng);
        }
        let (mut order, quota) = (Vec::new(), self.quota());
        for band in &self.bands {
            let (mut blocks, mut taken) = (band.blocks.clone(), 0);
            rng.shuffle(&mut blocks);
            for &block in blocks.iter().cycle() {
                order.push(block);
                taken += u64::from(self.block_sizes()[block as usize]);
                if taken >= quota {
                    break;
                }
            }
        }
        rng.shuffle(&mut order);
        order
    }
}

/// A line for each band.
impl fmt::Display for Balanced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "Online ratings are on the scale of Lichess blitz.\n{:>20} {:>13} {:>16}",
            "ratings", "positions", "uses in an epoch"
        )?;
        for &Band { groups, samples, .. } in &self.bands {
            let [lowest, highest] = groups.map(|group| u16::from(group) * BAND);
            let name = match groups {
                [UNRATED, _] => "unrated".into(),
                [_, UNRATED] => format!("{lowest} up, or unrated"),
                _ => format!("{lowest} to {}", highest + BAND - 1),
            };
            write!(f, "\n{name:>20} {samples:>13} {:>16.2}", self.quota() as f64 / samples as f64)?;
        }
        Ok(())
    }
}
