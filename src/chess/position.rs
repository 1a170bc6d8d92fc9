//! The board, and playing a move on it.

use shakmaty::{Bitboard, Color, File, Piece, Role, Setup, Square, attacks};

use super::{Key, Move, MoveKind, role_index};

/// A legal position with its hash keys, checks and pins. It is copied, never unmade.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) struct Position {
    by_role: [Bitboard; 6],
    by_color: [Bitboard; 2],
    roles: [Option<Role>; 64],
    /// The rooks that may still castle.
    castling_rooks: Bitboard,
    checkers: Bitboard,
    pinned: Bitboard,
    threats: Bitboard,
    key: Key,
    pawn_key: Key,
    non_pawn_keys: [Key; 2],
    turn: Color,
    /// Set only when the capture is legal, so that equal positions have equal keys.
    en_passant: Option<Square>,
    halfmoves: u16,
}

/// As `attacks::attacks`, but certain to be inlined.
#[inline(always)]
pub(crate) fn attacks_of(piece: Piece, square: Square, occupied: Bitboard) -> Bitboard {
    match piece.role {
        Role::Pawn => attacks::pawn_attacks(piece.color, square),
        Role::Knight => attacks::knight_attacks(square),
        Role::Bishop => attacks::bishop_attacks(square, occupied),
        Role::Rook => attacks::rook_attacks(square, occupied),
        Role::Queen => attacks::queen_attacks(square, occupied),
        Role::King => attacks::king_attacks(square),
    }
}

/// The squares in front of `square` on its file, as `color` sees it.
#[inline(always)]
pub(crate) fn squares_ahead(color: Color, square: Square) -> Bitboard {
    Bitboard(color.fold_wb(!1 << square as u32, (1 << square as u32) - 1)) & Bitboard::from_file(square.file())
}

/// Every square that one of `pawns` attacks.
#[inline(always)]
pub(crate) fn pawn_attacks_of(color: Color, pawns: Bitboard) -> Bitboard {
    let beside = (pawns & !Bitboard::from_file(File::A)).0 >> 1 | (pawns & !Bitboard::from_file(File::H)).0 << 1;
    Bitboard(color.fold_wb(beside << 8, beside >> 8))
}

impl Position {
    /// `setup` must have passed shakmaty's validation.
    pub(super) fn from_valid_setup(setup: &Setup) -> Self {
        let mut position = Self {
            by_role: [Bitboard::EMPTY; 6],
            by_color: [Bitboard::EMPTY; 2],
            roles: [None; 64],
            castling_rooks: setup.castling_rights,
            checkers: Bitboard::EMPTY,
            pinned: Bitboard::EMPTY,
            threats: Bitboard::EMPTY,
            key: Key::castling(setup.castling_rights) ^ setup.turn.fold_wb(Key(0), Key::BLACK_TO_MOVE),
            pawn_key: Key(0),
            non_pawn_keys: [Key(0); 2],
            turn: setup.turn,
            en_passant: None,
            halfmoves: u16::try_from(setup.halfmoves).unwrap_or(u16::MAX),
        };
        for (square, piece) in &setup.board {
            position.put(piece, square);
        }
        if let Some(square) = setup.ep_square {
            position.offer_en_passant(square);
        }
        position.find_checks_and_pins();
        position.find_threats();
        position
    }

    /// A board alone, with castling wherever king and rook stand at home. It is checked only as far as listing its
    /// moves needs: each side has one king and at most 16 men.
    pub(crate) fn from_board(board: shakmaty::Board, turn: Color) -> Option<Self> {
        let mut castling_rights = Bitboard::EMPTY;
        for color in Color::ALL {
            let king = board.king_of(color).filter(|_| board.by_color(color).count() <= 16)?;
            if king == Square::from_coords(File::E, color.backrank()) {
                castling_rights |= board.by_piece(color.rook()) & Bitboard::CORNERS & color.backrank();
            }
        }
        Some(Self::from_valid_setup(&Setup { board, turn, castling_rights, ..Setup::empty() }))
    }

    #[inline(always)]
    pub(crate) fn turn(&self) -> Color {
        self.turn
    }

    #[inline(always)]
    pub(crate) fn by_role(&self, role: Role) -> Bitboard {
        self.by_role[role_index(role)]
    }

    #[inline(always)]
    pub(crate) fn by_color(&self, color: Color) -> Bitboard {
        self.by_color[color as usize]
    }

    #[inline(always)]
    pub(crate) fn pieces(&self, color: Color, role: Role) -> Bitboard {
        self.by_color(color) & self.by_role(role)
    }

    #[inline(always)]
    pub(crate) fn us(&self) -> Bitboard {
        self.by_color(self.turn)
    }

    #[inline(always)]
    pub(crate) fn them(&self) -> Bitboard {
        self.by_color(!self.turn)
    }

    #[inline(always)]
    pub(crate) fn occupied(&self) -> Bitboard {
        self.by_color[0] | self.by_color[1]
    }

    #[inline(always)]
    pub(crate) fn diagonal_sliders(&self) -> Bitboard {
        self.by_role(Role::Bishop) | self.by_role(Role::Queen)
    }

    #[inline(always)]
    pub(crate) fn straight_sliders(&self) -> Bitboard {
        self.by_role(Role::Rook) | self.by_role(Role::Queen)
    }

    #[inline(always)]
    pub(crate) fn king(&self, color: Color) -> Square {
        Square::new(self.pieces(color, Role::King).0.trailing_zeros() & 63)
    }

    #[inline(always)]
    pub(crate) fn role_at(&self, square: Square) -> Option<Role> {
        self.roles[square as usize]
    }

    #[inline(always)]
    pub(crate) fn piece_at(&self, square: Square) -> Option<Piece> {
        let color = Color::from_white(self.by_color(Color::White).contains(square));
        self.role_at(square).map(|role| role.of(color))
    }

    /// Every piece with its square, from a1 to h8.
    #[inline(always)]
    pub(crate) fn placements(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// The piece that makes `mv`.
    #[inline(always)]
    pub(crate) fn mover(&self, mv: Move) -> Piece {
        self.role_at(mv.from()).unwrap_or(Role::Pawn).of(self.turn)
    }

    /// What `mv` captures.
    #[inline(always)]
    pub(crate) fn victim(&self, mv: Move) -> Option<Role> {
        match mv.kind() {
            MoveKind::EnPassant => Some(Role::Pawn),
            MoveKind::Castle => None,
            _ => self.role_at(mv.to()),
        }
    }

    /// Whether `mv` captures or makes a queen.
    #[inline(always)]
    pub(crate) fn is_noisy(&self, mv: Move) -> bool {
        self.them().contains(mv.to()) || matches!(mv.kind(), MoveKind::EnPassant | MoveKind::Promotion(Role::Queen))
    }

    /// Whether the piece that makes `mv` attacks the enemy king from where it lands.
    #[inline(always)]
    pub(crate) fn gives_direct_check(&self, mv: Move) -> bool {
        let piece = mv.promotion().map_or(self.mover(mv), |role| role.of(self.turn));
        attacks_of(piece, mv.to(), self.occupied().without(mv.from())).contains(self.king(!self.turn))
    }

    /// For each of the mover's roles, the squares from which it would give check.
    #[inline(always)]
    pub(crate) fn checking_squares(&self) -> [Bitboard; 6] {
        let king = self.king(!self.turn);
        let diagonal = attacks::bishop_attacks(king, self.occupied());
        let straight = attacks::rook_attacks(king, self.occupied());
        let pawn = attacks::pawn_attacks(!self.turn, king);
        [pawn, attacks::knight_attacks(king), diagonal, straight, diagonal | straight, Bitboard::EMPTY]
    }

    #[inline(always)]
    pub(crate) fn castling_rooks(&self) -> Bitboard {
        self.castling_rooks
    }

    #[inline(always)]
    pub(crate) fn en_passant(&self) -> Option<Square> {
        self.en_passant
    }

    /// Plies since the last capture or pawn move.
    #[inline(always)]
    pub(crate) fn halfmoves(&self) -> usize {
        self.halfmoves.into()
    }

    #[inline(always)]
    pub(crate) fn checkers(&self) -> Bitboard {
        self.checkers
    }

    #[inline(always)]
    pub(crate) fn in_check(&self) -> bool {
        self.checkers.any()
    }

    pub(crate) fn is_checkmate(&self) -> bool {
        self.in_check() && self.legal_moves().is_empty()
    }

    /// The mover's pieces that shield their king.
    #[inline(always)]
    pub(crate) fn pinned(&self) -> Bitboard {
        self.pinned
    }

    /// The squares that the opponent attacks, seen through the mover's king.
    #[inline(always)]
    pub(crate) fn threats(&self) -> Bitboard {
        self.threats
    }

    #[inline(always)]
    pub(crate) fn key(&self) -> Key {
        self.key
    }

    #[inline(always)]
    pub(crate) fn pawn_key(&self) -> Key {
        self.pawn_key
    }

    /// The key of one side's pieces other than pawns.
    #[inline(always)]
    pub(crate) fn non_pawn_key(&self, color: Color) -> Key {
        self.non_pawn_keys[color as usize]
    }

    /// The pieces of both sides that attack `square` if only `occupied` blocks the way.
    #[inline(always)]
    pub(crate) fn attackers(&self, square: Square, occupied: Bitboard) -> Bitboard {
        attacks::pawn_attacks(Color::White, square) & self.pieces(Color::Black, Role::Pawn)
            | attacks::pawn_attacks(Color::Black, square) & self.pieces(Color::White, Role::Pawn)
            | attacks::knight_attacks(square) & self.by_role(Role::Knight)
            | attacks::bishop_attacks(square, occupied) & self.diagonal_sliders()
            | attacks::rook_attacks(square, occupied) & self.straight_sliders()
            | attacks::king_attacks(square) & self.by_role(Role::King)
    }

    /// The sliders of `color` that would attack `target` on an empty board.
    #[inline(always)]
    pub(crate) fn snipers(&self, color: Color, target: Square) -> Bitboard {
        self.by_color(color)
            & (attacks::bishop_attacks(target, Bitboard::EMPTY) & self.diagonal_sliders()
                | attacks::rook_attacks(target, Bitboard::EMPTY) & self.straight_sliders())
    }

    /// Whether the mover has more than king and pawns.
    #[inline(always)]
    pub(crate) fn has_non_pawn_material(&self) -> bool {
        (self.us() & !self.by_role(Role::Pawn)).more_than_one()
    }

    /// Whether no series of moves can end in mate, judging by material alone.
    #[inline(always)]
    pub(crate) fn is_dead(&self) -> bool {
        if (self.by_role(Role::Pawn) | self.straight_sliders()).any() {
            return false;
        }
        let knights = self.by_role(Role::Knight);
        let bishops = self.by_role(Role::Bishop);
        let one_colour = bishops.is_subset(Bitboard::LIGHT_SQUARES) || bishops.is_subset(Bitboard::DARK_SQUARES);
        !(knights | bishops).more_than_one() || knights.is_empty() && one_colour
    }

    /// Whether `color` has the material to mate, if the other side helps.
    pub(crate) fn can_mate(&self, color: Color) -> bool {
        let own = self.by_color(color) & !self.by_role(Role::King);
        let blockers = self.by_color(!color) & !self.by_role(Role::King);
        let is_lone_knight = !own.more_than_one() && own.is_subset(self.by_role(Role::Knight));
        let bishops = self.by_role(Role::Bishop);
        let one_colour = bishops.is_subset(Bitboard::LIGHT_SQUARES) || bishops.is_subset(Bitboard::DARK_SQUARES);
        // The king must be walled in by a piece of its own that can neither take the checker nor come between.
        if is_lone_knight {
            own.any() && (blockers & !self.by_role(Role::Queen)).any()
        } else if own.is_subset(bishops) && one_colour {
            (blockers & (self.by_role(Role::Pawn) | self.by_role(Role::Knight))).any()
        } else {
            true
        }
    }

    /// The position after a line of legal moves.
    pub(crate) fn after_all(&self, moves: &[Move]) -> Self {
        moves.iter().fold(*self, |position, &mv| position.after(mv))
    }

    /// The position after a legal move.
    pub(crate) fn after(&self, mv: Move) -> Self {
        let mut next = *self;
        next.play(mv);
        next
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, mv: Move) {
        self.play_without_threats(mv);
        self.find_threats();
    }

    /// Until [`Self::find_threats`] is called, the king's moves cannot be judged.
    #[inline(always)]
    pub(super) fn play_without_threats(&mut self, mv: Move) {
        let from = mv.from();
        let to = mv.to();
        let mover = self.mover(mv);
        self.pass_turn();
        self.lift(mover, from);
        if mv.is_castle() {
            self.lift(mover.color.rook(), to);
            self.put(mover.color.rook(), mv.rook_landing());
            self.put(mover, mv.landing());
        } else {
            let victim_square = if mv.kind() == MoveKind::EnPassant { mv.en_passant_victim() } else { to };
            if let Some(victim) = self.role_at(victim_square) {
                self.lift(victim.of(self.turn), victim_square);
                self.halfmoves = 0;
            }
            self.put(mv.promotion().unwrap_or(mover.role).of(mover.color), to);
        }
        if mover.role == Role::Pawn {
            self.halfmoves = 0;
            if from.abs_diff(to) == 16 {
                self.offer_en_passant(Square::new(from.to_u32().midpoint(to.to_u32())));
            }
        }
        self.revoke_castling(mover, mv);
        self.find_checks_and_pins();
    }

    /// The position if the mover could pass, which they cannot in check.
    pub(crate) fn passed(mut self) -> Option<Self> {
        (!self.in_check()).then(|| {
            self.play_null();
            self
        })
    }

    /// Hands the move to the opponent. The mover must not be in check.
    #[inline(always)]
    pub(crate) fn play_null(&mut self) {
        self.pass_turn();
        self.find_checks_and_pins();
        self.find_threats();
    }

    /// The key after `mv`, right for plain moves and captures: good enough to prefetch by.
    #[inline(always)]
    pub(crate) fn likely_key_after(&self, mv: Move) -> Key {
        let mover = self.mover(mv);
        let key = self.key ^ Key::of_move(mover, mv.from(), mv.to());
        self.role_at(mv.to()).map_or(key, |victim| key ^ Key::piece(victim.of(!self.turn), mv.to()))
    }

    #[inline(always)]
    fn pass_turn(&mut self) {
        self.turn = !self.turn;
        self.key ^= Key::BLACK_TO_MOVE;
        self.halfmoves = self.halfmoves.saturating_add(1);
        if let Some(square) = self.en_passant.take() {
            self.key ^= Key::en_passant(square);
        }
    }

    #[inline(always)]
    fn put(&mut self, piece: Piece, square: Square) {
        self.roles[square as usize] = Some(piece.role);
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn lift(&mut self, piece: Piece, square: Square) {
        self.roles[square as usize] = None;
        self.toggle(piece, square);
    }

    #[inline(always)]
    fn toggle(&mut self, piece: Piece, square: Square) {
        self.by_role[role_index(piece.role)].toggle(square);
        self.by_color[piece.color as usize].toggle(square);
        let key = Key::piece(piece, square);
        self.key ^= key;
        if piece.role == Role::Pawn {
            self.pawn_key ^= key;
        } else {
            self.non_pawn_keys[piece.color as usize] ^= key;
        }
    }

    #[inline(always)]
    fn revoke_castling(&mut self, mover: Piece, mv: Move) {
        let mut disturbed = Bitboard::from(mv.from()).with(mv.to());
        if mover.role == Role::King {
            disturbed.add(mover.color.backrank());
        }
        self.key ^= Key::castling(self.castling_rooks & disturbed);
        self.castling_rooks.discard(disturbed);
    }

    #[inline(always)]
    fn offer_en_passant(&mut self, square: Square) {
        if self.en_passant_capturers(square).any() {
            self.en_passant = Some(square);
            self.key ^= Key::en_passant(square);
        }
    }

    /// The pawns that can take en passant on `square` without exposing their king.
    #[inline(always)]
    pub(super) fn en_passant_capturers(&self, square: Square) -> Bitboard {
        let mut capturers = attacks::pawn_attacks(!self.turn, square) & self.pieces(self.turn, Role::Pawn);
        for from in capturers {
            let victim = Square::from_coords(square.file(), from.rank());
            let occupied = self.occupied().without(from).without(victim).with(square);
            if (self.attackers(self.king(self.turn), occupied) & self.them()).without(victim).any() {
                capturers.discard(from);
            }
        }
        capturers
    }

    #[inline(always)]
    fn find_checks_and_pins(&mut self) {
        let king = self.king(self.turn);
        let them = self.them();
        let occupied = self.occupied();
        self.checkers = them
            & (attacks::pawn_attacks(self.turn, king) & self.by_role(Role::Pawn)
                | attacks::knight_attacks(king) & self.by_role(Role::Knight));
        self.pinned = Bitboard::EMPTY;
        for sniper in self.snipers(!self.turn, king) {
            let blockers = attacks::between(king, sniper) & occupied;
            if blockers.is_empty() {
                self.checkers.add(sniper);
            } else if !blockers.more_than_one() {
                self.pinned.add(blockers & !them);
            }
        }
    }

    #[inline(always)]
    pub(super) fn find_threats(&mut self) {
        let them = self.them();
        let see_through = self.occupied().without(self.king(self.turn));
        let mut threats = pawn_attacks_of(!self.turn, them & self.by_role(Role::Pawn));
        threats |= attacks::king_attacks(self.king(!self.turn));
        for knight in them & self.by_role(Role::Knight) {
            threats |= attacks::knight_attacks(knight);
        }
        for slider in them & self.diagonal_sliders() {
            threats |= attacks::bishop_attacks(slider, see_through);
        }
        for slider in them & self.straight_sliders() {
            threats |= attacks::rook_attacks(slider, see_through);
        }
        self.threats = threats;
    }
}
