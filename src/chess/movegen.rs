//! Legal move generation, in the two halves that the search asks for separately.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, CastlingSide, File, Rank, Role, Square, attacks};

use super::{Move, MoveKind, Position, attacks_of};

/// Enough for any position that we accept: fifteen queens with 27 moves each, and a king.
pub(crate) const MAX_MOVES: usize = 416;

pub(crate) type MoveList = ArrayVec<Move, MAX_MOVES>;

const UNDERPROMOTIONS: [Role; 3] = [Role::Knight, Role::Rook, Role::Bishop];

impl Position {
    /// Each piece of the side that is waiting, with every square that it could go to after some reply.
    pub(crate) fn premoves(&self) -> impl Iterator<Item = (Square, Bitboard)> {
        let side = !self.turn();
        self.placements().filter(move |(_, piece)| piece.color == side).map(move |(square, piece)| {
            let rooks = self.castling_rooks() & side.backrank();
            let landing = |rook: Square| {
                Square::from_coords(CastlingSide::from_king_side(rook > square).king_to_file(), square.rank())
            };
            let steps = if square.rank() == side.relative_rank(Rank::Second) { 2 } else { 1 };
            let ahead = |step| square.offset(side.fold_wb(8, -8) * step);
            let others = match piece.role {
                Role::Pawn => (1..=steps).filter_map(ahead).collect(),
                Role::King => rooks | rooks.into_iter().map(landing).collect::<Bitboard>(),
                _ => Bitboard::EMPTY,
            };
            (square, (attacks_of(piece, square, Bitboard::EMPTY) | others).without(square))
        })
    }

    pub(crate) fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        self.noisy_moves(&mut moves);
        self.quiet_moves(&mut moves);
        moves
    }

    /// Adds the captures and the promotions to a queen.
    #[inline(always)]
    pub(crate) fn noisy_moves(&self, moves: &mut MoveList) {
        let targets = self.check_mask() & self.them();
        let (west_edge, east_edge) = (Bitboard::from_file(File::A), Bitboard::from_file(File::H));
        for (edge, step) in [(west_edge, self.forward() - 1), (east_edge, self.forward() + 1)] {
            let landings = (self.pieces(self.turn(), Role::Pawn) & !edge).shift(step) & targets;
            self.pawn_moves(landings & !Bitboard::BACKRANKS, step, &[], moves);
            self.pawn_moves(landings & Bitboard::BACKRANKS, step, &[Role::Queen], moves);
            self.pawn_moves(landings & Bitboard::BACKRANKS, step, &UNDERPROMOTIONS, moves);
        }
        let promotions = self.single_pushes() & Bitboard::BACKRANKS & self.check_mask();
        self.pawn_moves(promotions, self.forward(), &[Role::Queen], moves);
        if let Some(square) = self.en_passant() {
            for from in self.en_passant_capturers(square) {
                moves.push(Move::new(from, square, MoveKind::EnPassant));
            }
        }
        self.piece_moves(self.them(), moves);
    }

    /// Adds every legal move that [`Self::noisy_moves`] does not.
    #[inline(always)]
    pub(crate) fn quiet_moves(&self, moves: &mut MoveList) {
        let pushes = self.single_pushes() & self.check_mask();
        self.pawn_moves(pushes & !Bitboard::BACKRANKS, self.forward(), &[], moves);
        self.pawn_moves(pushes & Bitboard::BACKRANKS, self.forward(), &UNDERPROMOTIONS, moves);
        self.pawn_moves(self.double_pushes() & self.check_mask(), 2 * self.forward(), &[], moves);
        self.piece_moves(!self.occupied(), moves);
        for rook in self.castling_rooks() & self.us() {
            let castle = Move::new(self.king(self.turn()), rook, MoveKind::Castle);
            if self.can_castle(castle) {
                moves.push(castle);
            }
        }
    }

    /// Whether a move from anywhere, such as a hash table, is legal here.
    #[inline(always)]
    pub(crate) fn is_legal(&self, candidate: Move) -> bool {
        let (from, to) = (candidate.from(), candidate.to());
        if !self.us().contains(from) {
            return false;
        }
        let mover = self.mover(candidate);
        let reach = match (mover.role, candidate.kind()) {
            (Role::King, MoveKind::Castle) => {
                return (self.castling_rooks() & self.us()).contains(to) && self.can_castle(candidate);
            }
            (Role::King, MoveKind::Normal) => {
                return (attacks::king_attacks(from) & !self.us() & !self.threats()).contains(to);
            }
            (Role::Pawn, MoveKind::EnPassant) => {
                return self.en_passant() == Some(to) && self.en_passant_capturers(to).contains(from);
            }
            (Role::Pawn, MoveKind::Normal) => self.pawn_reach(from) & !Bitboard::BACKRANKS,
            (Role::Pawn, MoveKind::Promotion(_)) => self.pawn_reach(from) & Bitboard::BACKRANKS,
            (_, MoveKind::Normal) => attacks_of(mover, from, self.occupied()) & !self.us(),
            _ => return false,
        };
        (reach & self.check_mask() & self.pin_mask(from)).contains(to)
    }

    #[inline(always)]
    fn forward(&self) -> i32 {
        self.turn().fold_wb(8, -8)
    }

    /// Where a piece other than the king may land, given any check.
    #[inline(always)]
    fn check_mask(&self) -> Bitboard {
        match self.checkers().first() {
            None => Bitboard::FULL,
            Some(_) if self.checkers().more_than_one() => Bitboard::EMPTY,
            Some(checker) => attacks::between(self.king(self.turn()), checker).with(checker),
        }
    }

    /// Where the piece on `from` may land, given any pin.
    #[inline(always)]
    fn pin_mask(&self, from: Square) -> Bitboard {
        if self.pinned().contains(from) { attacks::ray(self.king(self.turn()), from) } else { Bitboard::FULL }
    }

    #[inline(always)]
    fn single_pushes(&self) -> Bitboard {
        self.pieces(self.turn(), Role::Pawn).shift(self.forward()) & !self.occupied()
    }

    #[inline(always)]
    fn double_pushes(&self) -> Bitboard {
        self.single_pushes().shift(self.forward()) & !self.occupied() & self.turn().relative_rank(Rank::Fourth)
    }

    #[inline(always)]
    fn pawn_reach(&self, from: Square) -> Bitboard {
        let one = Bitboard::from(from).shift(self.forward()) & !self.occupied();
        let two = one.shift(self.forward()) & self.double_pushes();
        one | two | attacks::pawn_attacks(self.turn(), from) & self.them()
    }

    /// Adds the pawn moves of `step` squares that end on `landings`, once for each of any `promotions`.
    #[inline(always)]
    fn pawn_moves(&self, landings: Bitboard, step: i32, promotions: &[Role], moves: &mut MoveList) {
        for to in landings {
            let from = Square::new((to as i32 - step) as u32 & 63);
            if !self.pin_mask(from).contains(to) {
                continue;
            }
            if promotions.is_empty() {
                moves.push(Move::new(from, to, MoveKind::Normal));
            }
            for &role in promotions {
                moves.push(Move::new(from, to, MoveKind::Promotion(role)));
            }
        }
    }

    #[inline(always)]
    fn piece_moves(&self, targets: Bitboard, moves: &mut MoveList) {
        let us = self.us();
        let occupied = self.occupied();
        let allowed = targets & self.check_mask();
        for from in us & self.by_role(Role::Knight) & !self.pinned() {
            add_moves(from, attacks::knight_attacks(from) & allowed, moves);
        }
        for from in us & self.diagonal_sliders() {
            add_moves(from, attacks::bishop_attacks(from, occupied) & allowed & self.pin_mask(from), moves);
        }
        for from in us & self.straight_sliders() {
            add_moves(from, attacks::rook_attacks(from, occupied) & allowed & self.pin_mask(from), moves);
        }
        let king = self.king(self.turn());
        add_moves(king, attacks::king_attacks(king) & targets & !self.threats(), moves);
    }

    #[inline(always)]
    fn can_castle(&self, castle: Move) -> bool {
        let king = castle.from();
        let rook = castle.to();
        let king_path = attacks::between(king, castle.landing()).with(king).with(castle.landing());
        let rook_path = attacks::between(rook, castle.rook_landing()).with(castle.rook_landing());
        let others = self.occupied().without(king).without(rook);
        // In Chess960 the rook may be all that shields the king's landing square along the rank.
        ((king_path | rook_path) & others | king_path & self.threats()).is_empty()
            && (attacks::rook_attacks(castle.landing(), others) & self.straight_sliders() & self.them() & king.rank())
                .is_empty()
    }
}

#[inline(always)]
fn add_moves(from: Square, landings: Bitboard, moves: &mut MoveList) {
    for to in landings {
        moves.push(Move::new(from, to, MoveKind::Normal));
    }
}

/// The number of move sequences of exactly `depth` plies.
pub(crate) fn perft(position: &Position, depth: u8) -> u64 {
    match depth {
        0 => 1,
        1 => position.legal_moves().len() as u64,
        _ => position.legal_moves().iter().map(|&mv| perft(&position.after(mv), depth - 1)).sum(),
    }
}
