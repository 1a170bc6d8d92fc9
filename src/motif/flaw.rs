//! What is wrong with a side's position, by which the ends of two quiet lines are told apart.

use shakmaty::{Bitboard, Board, Color, File, Rank, Role, Square, attacks};

use super::facts::{flanks_ahead, is_passed, rank_for};
use crate::chess::{Position, attacks_of, pawn_attacks_of, squares_ahead};

/// Something that can be seen on the board, and that counts against one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    /// So many enemy pieces bear on the squares around the king.
    KingUnderFire(usize),
    KingUnsheltered,
    CannotCastle,
    EnemyPassedPawn(Square),
    EnemyRookInvades(Square),
    EnemyKnightOnOutpost(Square),
    EnemyKingInvades(Square),
    DoubledPawns(File),
    IsolatedPawn(Square),
    NoBishopPair,
    /// So many knights and bishops are still at home.
    Undeveloped(usize),
}

/// How bad it is, from nothing up, and the particulars.
type Gauge = fn(&Position, Color) -> (i32, Option<Flaw>);

/// Each with the least difference that is worth saying.
const GAUGES: [(Gauge, i32); 11] = [
    (king_under_fire, 1),
    (enemy_passed_pawn, 2),
    (king_unsheltered, 1),
    (enemy_king_invades, 1),
    (cannot_castle, 1),
    (enemy_rook_invades, 1),
    (enemy_knight_on_outpost, 1),
    (doubled_pawns, 1),
    (isolated_pawn, 1),
    (no_bishop_pair, 1),
    (undeveloped, 1),
];

impl Flaw {
    /// What `side` has at the `end` of one line that it has neither at the `start` nor at the `other` line's end.
    pub(crate) fn incurred(side: Color, [start, end, other]: [&Position; 3]) -> impl Iterator<Item = Self> {
        GAUGES.iter().filter_map(move |&(gauge, least)| {
            let (gravity, flaw) = gauge(end, side);
            let [before, elsewhere] = [start, other].map(|position| gauge(position, side).0);
            // Pieces that stay at home get no worse, but fall behind all the same.
            let is_new = gravity > before || matches!(flaw, Some(Self::Undeveloped(_)));
            flaw.filter(|_| is_new && gravity - elsewhere >= least)
        })
    }

    pub(crate) fn is_in(self, side: Color, position: &Position) -> bool {
        GAUGES.iter().map(|(gauge, _)| gauge(position, side)).any(|(gravity, flaw)| gravity > 0 && flaw == Some(self))
    }

    /// The position as it would be without the flaw, and otherwise as like as can be. No king is unsafe once the queens are off.
    pub(crate) fn mended(self, side: Color, position: &Position) -> Option<Position> {
        let mut board = Board::empty();
        position.placements().for_each(|(square, piece)| board.set_piece_at(square, piece));
        let own = |file: File, rank: Rank| Square::from_coords(file, side.relative_rank(rank));
        let back = |square: Square, ranks: i32| square.offset(side.fold_wb(8, -8) * ranks);
        let mut shift = |from: Square, places: &[Option<Square>]| {
            let piece = board.remove_piece_at(from)?;
            let is_safe = |&to: &Square| {
                let is_attacked = (position.attackers(to, position.occupied()) & position.by_color(!piece.color)).any();
                let fits = piece.role != Role::Pawn || !Bitboard::BACKRANKS.contains(to);
                fits && !is_attacked && board.piece_at(to).is_none()
            };
            let to = places.iter().flatten().copied().find(is_safe);
            board.set_piece_at(to.unwrap_or(from), piece);
            to
        };
        match self {
            Self::KingUnderFire(_) | Self::KingUnsheltered => {
                let has_both = |role: &Role| Color::ALL.iter().all(|&color| position.pieces(color, *role).any());
                let traded = [Role::Queen, Role::Rook].into_iter().find(has_both)?;
                Color::ALL
                    .into_iter()
                    .filter_map(|color| position.pieces(color, traded).first())
                    .for_each(|square| board.discard_piece_at(square));
            }
            Self::CannotCastle => {
                shift(position.king(side), &[Some(own(File::G, Rank::First)), Some(own(File::B, Rank::First))])?;
                shift(own(File::H, Rank::First), &[File::F, File::E].map(|file| Some(own(file, Rank::First))));
            }
            Self::EnemyPassedPawn(square) | Self::EnemyKingInvades(square) | Self::EnemyRookInvades(square) => {
                let most = if matches!(self, Self::EnemyRookInvades(_)) { 6 } else { 3 };
                shift(square, &[most, most - 1].map(|ranks| back(square, ranks)))?;
            }
            Self::EnemyKnightOnOutpost(square) => {
                shift(square, &[2, 3].map(|ranks| back(square, ranks)))?;
            }
            Self::DoubledPawns(file) => {
                let pawn = (position.pieces(side, Role::Pawn) & file).first()?;
                shift(pawn, &beside(pawn))?;
            }
            Self::IsolatedPawn(pawn) => {
                shift(pawn, &beside(pawn))?;
            }
            Self::NoBishopPair => board.set_piece_at(position.pieces(side, Role::Knight).first()?, side.bishop()),
            Self::Undeveloped(_) => {
                for (home, post) in [(File::B, File::C), (File::C, File::E), (File::F, File::D), (File::G, File::F)] {
                    let home = own(home, Rank::First);
                    if matches!(position.role_at(home), Some(Role::Knight | Role::Bishop)) {
                        shift(home, &[Some(own(post, Rank::Third))]);
                    }
                }
            }
        }
        Position::from_board(board, position.turn())
    }
}

fn beside(square: Square) -> [Option<Square>; 2] {
    [-1, 1].map(|files| square.file().offset(files).map(|file| Square::from_coords(file, square.rank())))
}

fn pieces_of(position: &Position, side: Color) -> impl Iterator<Item = Bitboard> {
    let pieces = position.by_color(side) & !position.by_role(Role::Pawn) & !position.by_role(Role::King);
    pieces.into_iter().filter_map(|square| Some(attacks_of(position.piece_at(square)?, square, position.occupied())))
}

fn faces_queen(position: &Position, side: Color) -> bool {
    position.pieces(!side, Role::Queen).any()
}

fn may_castle(position: &Position, side: Color) -> bool {
    (position.castling_rooks() & position.by_color(side)).any()
}

fn counted(squares: Bitboard, flaw: fn(Square) -> Flaw) -> (i32, Option<Flaw>) {
    (squares.count() as i32, squares.single_square().map(flaw))
}

fn king_under_fire(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    let zone = attacks::king_attacks(position.king(side));
    let besiegers = pieces_of(position, !side).filter(|&reach| (reach & zone).any()).count();
    let is_serious = besiegers >= if faces_queen(position, side) { 2 } else { 3 };
    if is_serious { (besiegers as i32, Some(Flaw::KingUnderFire(besiegers))) } else { (0, None) }
}

fn king_unsheltered(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    let king = position.king(side);
    let near = attacks::king_attacks(king) | attacks::king_attacks(king).shift(side.fold_wb(8, -8));
    let is_bare = !(near & position.pieces(side, Role::Pawn)).more_than_one();
    ((is_bare && faces_queen(position, side) && !may_castle(position, side)).into(), Some(Flaw::KingUnsheltered))
}

fn cannot_castle(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    let is_central = (File::D..=File::F).contains(&position.king(side).file());
    ((faces_queen(position, side) && is_central && !may_castle(position, side)).into(), Some(Flaw::CannotCastle))
}

/// The further it has come, the worse. One step more tells two lines no more apart than their lengths do.
fn enemy_passed_pawn(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    let passed = position.pieces(!side, Role::Pawn).into_iter().filter(|&pawn| is_passed(position, !side, pawn));
    let furthest = passed.max_by_key(|&pawn| rank_for(!side, pawn));
    (furthest.map_or(0, |pawn| rank_for(!side, pawn) as i32), furthest.map(Flaw::EnemyPassedPawn))
}

fn enemy_rook_invades(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    let rooks = position.pieces(!side, Role::Rook).into_iter().filter(|&rook| rank_for(side, rook) == 2);
    counted(rooks.collect(), Flaw::EnemyRookInvades)
}

fn enemy_king_invades(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    let king = position.king(!side);
    let is_endgame = position.by_role(Role::Queen).is_empty() && pieces_of(position, side).count() <= 2;
    (if is_endgame { rank_for(!side, king).saturating_sub(3) as i32 } else { 0 }, Some(Flaw::EnemyKingInvades(king)))
}

fn enemy_knight_on_outpost(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    let guarded = position.pieces(!side, Role::Knight) & pawn_attacks_of(!side, position.pieces(!side, Role::Pawn));
    let is_secure = |&knight: &Square| {
        rank_for(!side, knight) >= 5 && (flanks_ahead(!side, knight) & position.pieces(side, Role::Pawn)).is_empty()
    };
    counted(guarded.into_iter().filter(is_secure).collect(), Flaw::EnemyKnightOnOutpost)
}

fn doubled_pawns(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    let pawns = position.pieces(side, Role::Pawn);
    let behind = pawns.into_iter().filter(|&pawn| (squares_ahead(side, pawn) & pawns).any());
    counted(behind.collect(), |pawn| Flaw::DoubledPawns(pawn.file()))
}

fn isolated_pawn(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    let pawns = position.pieces(side, Role::Pawn);
    let is_alone = |pawn: &Square| pawns.into_iter().all(|other| other.file().distance(pawn.file()) != 1);
    counted(pawns.into_iter().filter(is_alone).collect(), Flaw::IsolatedPawn)
}

fn no_bishop_pair(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    ((!position.pieces(side, Role::Bishop).more_than_one()).into(), Some(Flaw::NoBishopPair))
}

fn undeveloped(position: &Position, side: Color) -> (i32, Option<Flaw>) {
    let at_home = |side: Color| {
        ((position.pieces(side, Role::Knight) | position.pieces(side, Role::Bishop)) & side.backrank()).count()
    };
    let lag = if position.occupied().count() >= 24 { at_home(side).saturating_sub(at_home(!side)) } else { 0 };
    (lag as i32, (lag >= 2).then(|| Flaw::Undeveloped(at_home(side))))
}
