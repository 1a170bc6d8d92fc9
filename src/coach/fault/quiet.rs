//! The faults of a move that loses nothing at once. A flaw is blamed only if the evaluation finds it worth enough: the
//! position is valued again with the flaw mended.

use std::{ops::RangeInclusive, sync::Arc};

use shakmaty::{Color, Role};

use super::{
    kind::FaultKind,
    line_pair::{LEAST_PLAIN_LOSS, LinePair},
};
use crate::{
    chess::{Move, Position, piece_value},
    eval::{Evaluator, Nnue},
    motif::{Flaw, MoveFacts, Reasons, Tactic, nothing_hangs},
    net::Cpu,
    search::Line,
};

/// Lines are compared after up to this many plies, and a flaw must show within so many.
const QUIET_PLIES: usize = 6;
const SHOWN_PLIES: usize = 3;
/// A flaw that is worth fewer centipawns is a trifle, however small the loss.
const LEAST_WORTH: i32 = 30;
/// A weak pawn is worth no more than this. The rest of what mending it changes is the doing of something else.
const MOST_FOR_A_PAWN: i32 = 50;
/// A king is in no danger unless its side is so many centipawns worse.
const KING_DANGER: i32 = 80;
/// What a reply that wins nothing yet may be blamed for, in centipawns.
const MENACES: [(Tactic, i32); 4] =
    [(Tactic::Technique, 400), (Tactic::ThreatenMate, 400), (Tactic::PassedPawn, 80), (Tactic::Pin, 50)];

pub(super) fn fault(lines: &LinePair, eval: &Arc<Nnue>) -> Option<FaultKind> {
    flaw(lines, eval).or_else(|| menace(lines))
}

fn flaw(lines: &LinePair, eval: &Arc<Nnue>) -> Option<FaultKind> {
    let (start, us) = (lines.position, lines.us());
    let [(plies, end), (better_plies, better_end)] = [lines.worse, lines.better].map(|line| end_of(start, line));
    // Beside a difference in material, nothing else is known to be the cause.
    let misses_a_piece =
        [lines.better, lines.worse].map(|line| start.see_ge(line.moves[0], LEAST_PLAIN_LOSS)) == [true, false];
    if misses_a_piece || (end.lead(us) - better_end.lead(us)).abs() >= piece_value(Role::Pawn) {
        return None;
    }
    let (mut evaluator, mut found) = (Evaluator::new(Cpu::detect(), eval.clone()), Vec::new());
    for flaw in Flaw::incurred(us, [start, &end, &better_end]).filter(|_| plies > 1) {
        let plies = shown_after(flaw, us, start, lines.worse, 2..=plies);
        let kind = FaultKind::Concedes { flaw, plies: plies - 1 };
        let is_shown = plies <= SHOWN_PLIES + 1 && is_shown(flaw, us, start, lines.worse, plies);
        found.extend(is_shown.then(|| (worth(&mut evaluator, flaw, us, [&end, &better_end]), kind)));
    }
    for flaw in Flaw::incurred(!us, [start, &better_end, &end]) {
        let plies = shown_after(flaw, !us, start, lines.better, 1..=better_plies);
        let kind = FaultKind::Spares { flaw, plies };
        let is_shown = plies <= SHOWN_PLIES && is_shown(flaw, !us, start, lines.better, plies);
        found.extend(is_shown.then(|| (worth(&mut evaluator, flaw, !us, [&better_end, &end]), kind)));
    }
    let (worth, kind) = found.into_iter().max_by_key(|&(worth, _)| worth)?;
    (worth >= LEAST_WORTH && lines.is_explained_by(worth)).then_some(kind)
}

/// By how many centipawns `side` would stand better without the flaw, at the `end` of its line.
fn worth(evaluator: &mut Evaluator, flaw: Flaw, side: Color, [end, other]: [&Position; 2]) -> i32 {
    let mut value = |position: &Position| {
        evaluator.reset(position);
        evaluator.evaluate(position).raw() * if position.turn() == side { 1 } else { -1 }
    };
    let mut gain = |position| flaw.mended(side, position).map_or(0, |mended| value(&mended) - value(position));
    // A trade of queens changes much else, as it would in the other line.
    let is_of_king = matches!(flaw, Flaw::KingUnderFire(_) | Flaw::KingUnsheltered);
    let worth = gain(end) - if is_of_king { gain(other).max(0) } else { 0 };
    if matches!(flaw, Flaw::IsolatedPawn(_) | Flaw::DoubledPawns(_)) { worth.min(MOST_FOR_A_PAWN) } else { worth }
}

/// A reply that makes a threat which it would not make after the better move.
fn menace(lines: &LinePair) -> Option<FaultKind> {
    let (&reply, otherwise) = (lines.worse.moves.get(1)?, lines.setting.after(lines.better.moves[0]));
    let line = Line { moves: vec![reply], score: -lines.better.score, ..*lines.better };
    let anyway = otherwise.position.is_legal(reply).then(|| Reasons::of(&MoveFacts::searched(&otherwise, &line)));
    let is_to_blame = |(tactic, worth): (Tactic, i32)| {
        let is_new = !anyway.as_ref().is_some_and(|anyway| anyway.has(&[tactic]));
        lines.reply.has(&[tactic]) && is_new && lines.is_explained_by(worth)
    };
    MENACES.into_iter().any(is_to_blame).then(|| FaultKind::Allows(lines.reply.clone()))
}

/// The last position within reach that is at rest, and its plies.
fn end_of(start: &Position, line: &Line) -> (usize, Position) {
    let plies = (1..=line.moves.len().min(QUIET_PLIES)).rfind(|&plies| is_at_rest(start, line, plies)).unwrap_or(1);
    (plies, start.after_all(&line.moves[..plies]))
}

/// The fewest `plies` from which on the flaw is there, at rest.
fn shown_after(flaw: Flaw, side: Color, start: &Position, line: &Line, plies: RangeInclusive<usize>) -> usize {
    let lasting = plies.clone().rev().take_while(|&plies| flaw.is_in(side, &start.after_all(&line.moves[..plies])));
    lasting.filter(|&plies| is_at_rest(start, line, plies)).last().unwrap_or(*plies.end())
}

/// Whether so many `plies` of the `line` show that `side` must suffer from the flaw, and from nothing that is simply taken next.
fn is_shown(flaw: Flaw, side: Color, start: &Position, line: &Line, plies: usize) -> bool {
    let (moves, score) = (&line.moves[..plies], if start.turn() == side { line.score } else { -line.score });
    let is_felt = !matches!(flaw, Flaw::KingUnderFire(_) | Flaw::KingUnsheltered) || score.raw() <= -KING_DANGER;
    is_felt && nothing_hangs(&start.after_all(moves)) && !is_chosen(flaw, side, start, moves)
}

/// Whether `side` brings the flaw on itself after the first of the `moves`, by one that neither takes nor answers a check.
fn is_chosen(flaw: Flaw, side: Color, start: &Position, moves: &[Move]) -> bool {
    (1..moves.len()).any(|ply| {
        let position = start.after_all(&moves[..ply]);
        let is_free = position.turn() == side && !position.in_check() && !position.is_noisy(moves[ply]);
        is_free && !flaw.is_in(side, &position) && flaw.is_in(side, &position.after(moves[ply]))
    })
}

/// Whether no capture follows so many `plies`.
fn is_at_rest(start: &Position, line: &Line, plies: usize) -> bool {
    line.moves.get(plies).is_none_or(|&next| !start.after_all(&line.moves[..plies]).is_noisy(next))
}
