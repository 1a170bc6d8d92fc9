//! Endings of kings and pawns, and the wrong bishop.

use shakmaty::{Bitboard, Color, File, Role, Square, attacks};

use super::technique::{Technique, WINNING, has_at_most, has_only, has_time_for, queening_square};
use crate::{
    chess::{Position, squares_ahead},
    eval::{Score, is_won_by_pawn},
    motif::{
        MoveFacts, Reason,
        facts::{is_passed, rank_for},
    },
};

/// An outside passed pawn is so many files from the nearest of the opponent's pawns, and from the furthest.
const OUTSIDE_FILES: [u32; 2] = [2, 4];
/// No king needs more moves before its pawn can go on.
const KING_MOVES: usize = 15;

/// How many moves the pawn needs to queen.
fn steps(side: Color, pawn: Square) -> u32 {
    8 - rank_for(side, pawn).max(3)
}

/// Whether a `king` catches `side`'s pawn, if the pawn is to move.
fn catches(king: Square, side: Color, pawn: Square) -> bool {
    king.distance(queening_square(side, pawn)) <= steps(side, pawn)
}

/// Whether the enemy king is too far to catch our pawn, though it is to move.
fn is_outrun(facts: &MoveFacts) -> bool {
    facts.after.king(!facts.us).distance(queening_square(facts.us, facts.to)) > steps(facts.us, facts.to) + 1
}

/// In king and pawn against king: the pawn's side, its square, and whether it wins.
fn lone_pawn(position: &Position) -> Option<(Color, Square, bool)> {
    let pawn = position.by_role(Role::Pawn).single_square().filter(|_| position.occupied().count() == 3)?;
    let side = position.piece_at(pawn)?.color;
    Some((side, pawn, is_won_by_pawn(position, side, pawn)))
}

/// The rule of the square.
pub(super) fn square(facts: &MoveFacts) -> Option<Technique> {
    let (after, us) = (&facts.after, facts.us);
    let is_won = lone_pawn(after).map(|(.., is_won)| is_won);
    if !has_at_most(after, &[]) {
        return None;
    }
    if facts.role == Role::Pawn {
        let has_clear_run =
            is_passed(after, us, facts.to) && (squares_ahead(us, facts.to) & after.occupied()).is_empty();
        let wins = is_won.or(facts.score().map(|score| score.raw() >= WINNING))?;
        return (has_clear_run && is_outrun(facts) && wins)
            .then_some(Technique::OutrunsKing { wins: is_won.is_some() });
    }
    let is_newly_caught =
        |&pawn: &Square| is_passed(after, !us, pawn) && catches(facts.to, !us, pawn) && !catches(facts.from, !us, pawn);
    let pawn = facts.their(Role::Pawn).into_iter().find(is_newly_caught)?;
    let holds = is_won.map(|is_won| !is_won).or(facts.score().map(|score| score >= -Score::LEVEL))?;
    holds.then_some(Technique::EntersSquare { pawn, draws: is_won.is_some() })
}

/// Those from which the king brings its pawn home, whoever is to move.
fn keys_of(side: Color, pawn: Square) -> Bitboard {
    let ranks = |first: u32, last: u32| {
        Bitboard::FULL
            .into_iter()
            .filter(|&square| (first..=last).contains(&rank_for(side, square)))
            .collect::<Bitboard>()
    };
    let near: Bitboard = Bitboard::FULL.into_iter().filter(|square| square.file().distance(pawn.file()) <= 1).collect();
    match rank_for(side, pawn) {
        _ if matches!(pawn.file(), File::A | File::H) => near & !Bitboard::from_file(pawn.file()) & ranks(7, 8),
        rank @ ..=4 => near & ranks(rank + 2, rank + 2),
        rank @ ..=6 => near & ranks(rank + 1, rank + 2),
        _ => attacks::king_attacks(pawn) & ranks(7, 8),
    }
}

pub(super) fn key_squares(facts: &MoveFacts) -> Option<Technique> {
    let (side, pawn, is_won) = lone_pawn(&facts.after).filter(|_| facts.role == Role::King)?;
    let keys = keys_of(side, pawn);
    let distance = |king: Square| keys.into_iter().map(|key| key.distance(king)).min();
    if side != facts.us {
        let loses = |mv| lone_pawn(&facts.before.after(mv)).is_some_and(|(.., is_won)| is_won);
        let is_at_stake = !keys.contains(facts.after.king(side)) && facts.before.legal_moves().into_iter().any(loses);
        return (!is_won && is_at_stake).then_some(Technique::GuardsKeySquares);
    }
    match distance(facts.to) {
        nearer if !is_won || !has_time_for(&facts.after, KING_MOVES) || nearer >= distance(facts.from) => None,
        Some(0) => Some(Technique::TakesKeySquare),
        _ => Some(Technique::HeadsForKeySquares([keys.first()?, keys.last()?])),
    }
}

/// Our pawn can be caught and theirs cannot, but the king draws nearer to both.
pub(super) fn reti(facts: &MoveFacts) -> Option<Technique> {
    let (after, us) = (&facts.after, facts.us);
    let [own, other] = [us, !us].map(|side| after.pieces(side, Role::Pawn).single_square());
    let (own, other) = own.zip(other).filter(|_| after.occupied().count() == 4 && facts.role == Role::King)?;
    let nears = |goal: Square| facts.to.distance(goal) < facts.from.distance(goal);
    let is_race = is_passed(after, us, own) && !catches(facts.to, !us, other) && catches(after.king(!us), us, own);
    // A search that stops short of the queening knows nothing of the race.
    let is_seen_through =
        facts.line.is_some_and(|line| line.score.raw() == 0 && line.moves.len() >= 2 * steps(!us, other) as usize);
    (is_race && nears(own) && nears(queening_square(!us, other)) && is_seen_through)
        .then_some(Technique::ChasesBothPawns { own, other })
}

/// The bare king cannot be driven from the corner in front of a rook's pawn, unless a bishop covers it.
pub(super) fn corner(facts: &MoveFacts) -> Option<Technique> {
    let (after, them) = (&facts.after, !facts.us);
    let (pawns, bishops) = (facts.their(Role::Pawn), facts.their(Role::Bishop));
    let pawn = pawns.first().filter(|pawn| matches!(pawn.file(), File::A | File::H))?;
    let corner = queening_square(them, pawn);
    let is_wrong = bishops.into_iter().all(|bishop| bishop.is_light() != corner.is_light());
    let is_all = after.by_color(them) == (pawns & pawn.file() | bishops).with(after.king(them));
    let is_there = facts.to.distance(corner) <= 1;
    let is_on_its_way = facts.to.distance(corner) < facts.from.distance(corner)
        && facts.score().is_some_and(|score| score >= -Score::LEVEL);
    (has_only(after, facts.us, &[]) && is_all && is_wrong && (is_there || is_on_its_way && bishops.any()))
        .then_some(Technique::HoldsCorner { has_bishop: bishops.any(), is_there })
}

/// The king that goes to stop it leaves its own pawns behind.
pub(in crate::motif) fn outside_passer(facts: &MoveFacts) -> Option<Reason> {
    let (after, theirs) = (&facts.after, facts.their(Role::Pawn));
    let distances = || theirs.into_iter().map(|pawn| pawn.file().distance(facts.to.file()));
    let is_outside = distances().min() >= Some(OUTSIDE_FILES[0]) && distances().max() >= Some(OUTSIDE_FILES[1]);
    let is_on_a_wing = !(File::D..=File::E).contains(&facts.to.file());
    let stays_to_win =
        facts.our(Role::Pawn).more_than_one() && facts.score().is_none_or(|score| score.raw() > 3 * Score::LEVEL.raw());
    let is_passer = facts.role == Role::Pawn && is_passed(after, facts.us, facts.to);
    (has_at_most(after, &[]) && is_passer && is_outside && is_on_a_wing && stays_to_win && !is_outrun(facts))
        .then_some(Reason::OutsidePasser)
}
