//! What the net cannot know of endings: that some leads cannot win, when a lone pawn does, and how to hunt down a king.

use shakmaty::{Bitboard, Color, File, Rank, Role, Square};

use super::kpk;
use crate::chess::Position;

const PER_STEP_TO_CORNER: i32 = 40;
const PER_STEP_BETWEEN_KINGS: i32 = 20;
/// A defender with a piece is driven harder, from this much lower, so that it still pays to take a rook.
const PIECE_STILL_TO_WIN: i32 = 420;
/// A rook against a knight is seldom a win, so its slopes are gentle.
const PER_STEP_OF_STRAY_KNIGHT: i32 = 16;
const PER_STEP_AGAINST_KNIGHT: i32 = 4;

/// A lead that cannot win is divided by this. Some is left, so that the search still prefers the better squares.
const FRUITLESS: i32 = 64;
/// And by this, that of a pawn or two which a minor piece can give itself up for.
const STOPPABLE: i32 = 8;
/// The least that a lone pawn is worth if it wins.
const WINNING_PAWN: i32 = 300;

/// The net's `centipawns` for the mover, put right.
#[inline(always)]
pub(super) fn corrected(position: &Position, centipawns: i32) -> i32 {
    match lone_pawn_wins(position) {
        Some(false) => return centipawns / FRUITLESS,
        Some(true) if position.us().more_than_one() => return centipawns.max(WINNING_PAWN),
        Some(true) => return centipawns.min(-WINNING_PAWN),
        None => {}
    }
    if position.occupied().count() == 4
        && let Some(value) = rook_against_knight(position)
    {
        return value;
    }
    let leader = position.turn() ^ (centipawns < 0);
    if (position.straight_sliders() & position.by_color(leader)).is_empty()
        && let Some(divisor) = drawishness(position, leader)
    {
        return centipawns / divisor;
    }
    centipawns.saturating_add(mating_drive(position))
}

/// Whether neither side has a lead that could win. The evaluation is then not to be corrected by what searches find elsewhere.
#[inline(always)]
pub(crate) fn is_known_draw(position: &Position) -> bool {
    position.straight_sliders().is_empty()
        && (lone_pawn_wins(position) == Some(false)
            || drawishness(position, Color::White) == Some(FRUITLESS)
                && drawishness(position, Color::Black) == Some(FRUITLESS))
}

/// `None` unless the kings and a pawn are all that is left.
#[inline(always)]
fn lone_pawn_wins(position: &Position) -> Option<bool> {
    let pawn = position.by_role(Role::Pawn).first().filter(|_| position.occupied().count() == 3)?;
    Some(kpk::is_won(position, position.turn() ^ !position.us().contains(pawn), pawn))
}

/// Of four men. It is drawn unless the knight is cut off or its king is cornered, and the net is too rough to steer there.
#[inline(always)]
fn rook_against_knight(position: &Position) -> Option<i32> {
    let (rook, knight) = (position.by_role(Role::Rook).first()?, position.by_role(Role::Knight).first()?);
    let is_ours = position.us().contains(rook);
    if position.us().contains(knight) == is_ours {
        return None;
    }
    let winner = position.turn() ^ !is_ours;
    let (hunter, prey) = (position.king(winner), position.king(!winner));
    let value = PER_STEP_OF_STRAY_KNIGHT * (prey.distance(knight) as i32 - 1)
        + PER_STEP_AGAINST_KNIGHT * (steps_from_centre(prey) + 7 - hunter.distance(prey) as i32);
    Some(if is_ours { value } else { -value })
}

/// For a `leader` with no rook or queen. The search still finds any mate or promotion that there is.
#[inline(always)]
fn drawishness(position: &Position, leader: Color) -> Option<i32> {
    let [ours, theirs] = [leader, !leader].map(|color| position.by_color(color) & !position.by_role(Role::King));
    let pawns = ours & position.by_role(Role::Pawn);
    if pawns.is_empty() {
        // Two knights can mate only with a pawn of the other side's to spoil the stalemate.
        let are_two_knights = ours.count() == 2 && ours.is_subset(position.by_role(Role::Knight));
        let cannot_mate = !ours.more_than_one() || are_two_knights && position.by_role(Role::Pawn).is_empty();
        return cannot_mate.then_some(FRUITLESS);
    }
    if holds_the_corner(position, leader, ours) {
        return Some(FRUITLESS);
    }
    let is_lone_minor =
        theirs.count() == 1 && theirs.is_subset(position.by_role(Role::Knight) | position.by_role(Role::Bishop));
    (is_lone_minor && ours == pawns && pawns.count() <= 2).then_some(STOPPABLE)
}

/// Whether the leader's `men` are pawns on one edge and bishops that miss its corner, from which the other king cannot be driven.
#[inline(always)]
fn holds_the_corner(position: &Position, leader: Color, men: Bitboard) -> bool {
    let king = position.king(!leader);
    let file = if king.file() < File::E { File::A } else { File::H };
    let corner = Square::from_coords(file, leader.relative_rank(Rank::Eighth));
    let other_colour = if corner.is_light() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
    let harmless = position.by_role(Role::Pawn) & file | position.by_role(Role::Bishop) & other_colour;
    // A pawn on the next file could be taken, which would bring ours onto it.
    let beside = Bitboard::from_file(if file == File::A { File::B } else { File::G });
    king.distance(corner) <= 1
        && men.is_subset(harmless)
        && (position.by_color(!leader) & position.by_role(Role::Pawn) & beside).is_empty()
}

/// Where every position is won, the net's output is flat. These centipawns for the mover slope it towards the mate: the
/// losing king should be near a corner, and the other king near it.
#[inline(always)]
fn mating_drive(position: &Position) -> i32 {
    let winner = match (is_hunted(position, !position.turn()), is_hunted(position, position.turn())) {
        (true, false) => position.turn(),
        (false, true) => !position.turn(),
        _ => return 0,
    };
    let hunter = position.king(winner);
    let prey = position.king(!winner);
    let bishops = position.by_role(Role::Bishop);
    let (file, rank) = (prey.file() as i32, prey.rank() as i32);
    let cornered = if position.straight_sliders().any() || bishops.more_than_one() {
        steps_from_centre(prey)
    } else if bishops.any() && position.by_role(Role::Knight).any() {
        // Only a corner of the bishop's colour will do.
        4 * if bishops.is_subset(Bitboard::DARK_SQUARES) { (file + rank - 7).abs() } else { (file - rank).abs() }
    } else {
        return 0;
    };
    let (herding, closing) = (PER_STEP_TO_CORNER * cornered, PER_STEP_BETWEEN_KINGS * (14 - steps(hunter, prey)));
    let has_piece = position.by_color(!winner).more_than_one();
    let drive = if has_piece { 2 * herding + 3 * closing - PIECE_STILL_TO_WIN } else { herding + closing };
    if winner == position.turn() { drive } else { -drive }
}

/// Whether `color` has a bare king, or one lesser piece against a queen.
#[inline(always)]
fn is_hunted(position: &Position, color: Color) -> bool {
    let men = position.by_color(color) & !position.by_role(Role::King);
    let queens = position.by_role(Role::Queen);
    men.is_empty() || !men.more_than_one() && queens.any() && men.is_disjoint(queens | position.by_role(Role::Pawn))
}

#[inline(always)]
fn steps_from_centre(square: Square) -> i32 {
    (2 * square.file() as i32 - 7).abs() / 2 + (2 * square.rank() as i32 - 7).abs() / 2
}

#[inline(always)]
fn steps(from: Square, to: Square) -> i32 {
    (from.file().distance(to.file()) + from.rank().distance(to.rank())) as i32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, piece_value};

    #[test]
    fn a_lone_pawn_is_a_book_draw_unless_it_wins() {
        let is_drawn = |fen: &str| is_known_draw(Game::from_fen(fen).unwrap().position());
        assert_eq!(["8/4k3/8/4K3/4P3/8/8/8 w", "8/4k3/8/4K3/4P3/8/8/8 b"].map(is_drawn), [true, false]);
    }

    #[test]
    fn a_rook_seeks_to_part_a_knight_from_its_king() {
        let value = |fen: &str| rook_against_knight(Game::from_fen(fen).unwrap().position());
        assert_eq!(value("8/8/8/3kn3/8/8/8/K6R w"), Some(12));
        assert_eq!(value("8/8/8/3k4/8/8/6n1/K6R b"), Some(-44));
        assert_eq!(value("8/8/8/3k4/8/8/6N1/K6R w"), None);
    }

    #[test]
    fn a_queen_hunts_a_king_with_one_piece_as_it_does_a_bare_one() {
        let drive = |fen: &str| mating_drive(Game::from_fen(fen).unwrap().position());
        let [cornered, central] = ["k7/1r6/2K5/8/8/8/8/4Q3 w", "8/1r6/2K5/8/5k2/8/8/4Q3 w"].map(drive);
        assert!(cornered > central && central > 0);
        assert!(drive("k7/8/2K5/8/8/8/8/4Q3 w") + piece_value(Role::Rook) > cornered);
        assert_eq!(drive("k7/1r6/2K5/8/8/8/8/4Q3 b"), -cornered);
        for fen in ["k7/1r5p/2K5/8/8/8/8/4Q3 w", "k7/7p/2K5/8/8/8/8/4Q3 w", "k7/1r6/2K5/8/8/8/8/4R3 w"] {
            assert_eq!(drive(fen), 0, "{fen}");
        }
    }
}
