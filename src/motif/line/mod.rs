//! The ideas along a searched line, whose point usually comes after its first move.
//!
//! `combination` cuts the line off where it has made its point. The rules in `double_attacks`, `decoys` and `endings` each look
//! at one of its moves, with the others in view.

mod combination;
mod decoys;
mod double_attacks;
mod endings;
mod motif;
#[cfg(test)]
mod tests;

pub(crate) use combination::Combination;
pub(crate) use endings::is_perpetual;
pub(crate) use motif::{Finding, MatePattern, Motif};

use self::combination::Moment;
use super::PositionFacts;
use crate::search::Line;

/// At the same move, the first of these is the most worth saying.
const RULES: [fn(Moment) -> Option<Motif>; 14] = [
    decoys::attraction,
    decoys::deflection,
    decoys::sacrifice,
    decoys::removes_defender,
    double_attacks::double_check,
    double_attacks::discovered_attack,
    double_attacks::fork,
    double_attacks::skewer,
    double_attacks::traps,
    double_attacks::pin,
    decoys::in_between,
    double_attacks::takes_hanging,
    endings::promotion,
    endings::mate,
];

/// Each kind of motif in the line once, in the order in which they come.
pub(crate) fn motifs(setting: &PositionFacts, line: &Line) -> Vec<Finding> {
    let combination = Combination::of(setting, line);
    let mut findings: Vec<Finding> = Vec::new();
    for moment in combination.iter().flat_map(Combination::moments) {
        for motif in RULES.iter().filter_map(|rule| rule(moment)) {
            if findings.iter().all(|earlier| earlier.motif.theme() != motif.theme()) {
                findings.push(Finding { ply: moment.ply, san: moment.before.san(moment.mv), motif });
            }
        }
    }
    if combination.is_some_and(|combination| combination.is_decisive()) {
        let is_unexplained = findings.iter().all(|finding| finding.ply > 0 && !matches!(finding.motif, Motif::Mate(_)));
        return decoys::offer(setting, line).filter(|_| is_unexplained).into_iter().chain(findings).collect();
    }
    // Beside a saved game or an attack on the king, a pawn that is won on the way is not the point.
    let point = endings::rescue(setting, line).or_else(|| decoys::offer(setting, line));
    point.map_or_else(|| findings.into_iter().chain(endings::opposition(setting, line)).collect(), |point| vec![point])
}
