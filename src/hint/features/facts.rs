//! What anyone can see on the board without calculating: the raw material of the `board` net's inputs.

use shakmaty::{Bitboard, ByColor, Color, File, Role, Square, attacks};

use super::{
    Situation,
    situation::{Past, Recent},
};
use crate::chess::{Position, attacks_of, pawn_attacks_of, role_index, squares_ahead};

/// The steps from one square to another.
pub(super) const OFFSETS: usize = 15 * 15;

/// What one side attacks.
#[derive(Default)]
pub(super) struct Attacks {
    pub(super) by_role: [Bitboard; 6],
    /// The squares attacked at least once, twice and three times.
    pub(super) times: [Bitboard; 3],
}

impl Attacks {
    #[inline(always)]
    pub(super) fn count(&self, square: Square) -> usize {
        self.times.iter().map(|squares| usize::from(squares.contains(square))).sum()
    }

    #[inline(always)]
    fn add(&mut self, role: Role, squares: Bitboard) {
        self.by_role[role_index(role)] |= squares;
        self.times[2] |= self.times[1] & squares;
        self.times[1] |= self.times[0] & squares;
        self.times[0] |= squares;
    }

    /// The role index of the cheapest attacker, or 6 for none.
    #[inline(always)]
    pub(super) fn cheapest(&self, square: Square) -> usize {
        self.by_role.iter().position(|squares| squares.contains(square)).unwrap_or(6)
    }

    /// The squares on which a piece of `role` is attacked by a cheaper one.
    #[inline(always)]
    pub(super) fn by_lesser_than(&self, role: Role) -> Bitboard {
        let lesser = [0, 1, 1, 3, 4, 6][role_index(role)];
        self.by_role[..lesser].iter().fold(Bitboard::EMPTY, |all, &squares| all | squares)
    }
}

/// How a piece stands.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Safety {
    Secure,
    /// Neither attacked nor defended.
    Loose,
    /// Attacked, but defended as often.
    Contested,
    /// Attacked more often than it is defended.
    Outnumbered,
    /// Attacked and undefended, or attacked by a cheaper piece.
    Hanging,
}

impl Safety {
    pub(super) const COUNT: usize = 5;
}

/// A position with the facts that the inputs of all its moves share.
pub(crate) struct Facts<'a> {
    pub(super) position: &'a Position,
    pub(super) recent: &'a Recent,
    pub(super) past: &'a Past,
    pub(super) control: ByColor<Attacks>,
    /// What the piece on each square attacks.
    pub(super) reach: [Bitboard; 64],
    /// The sliders of either side that attack each square.
    pub(super) sliders_at: [Bitboard; 64],
    pub(super) safety: [Safety; 64],
    pub(super) passed_pawns: Bitboard,
    /// The checks that the opponent could give, as in [`Self::checks_on`].
    pub(super) enemy_checks: Bitboard,
    /// The mover's most advanced passed pawn, and the opponent's.
    pub(super) leading_passers: [Option<Square>; 2],
    /// The squares in the enemy's half that a pawn of the mover's guards, and that no enemy pawn ever can.
    pub(super) outposts: Bitboard,
    /// The files with no pawn of the mover's.
    pub(super) open_files: Bitboard,
    /// The squares that the last move left unguarded by its piece.
    pub(super) given_up: Bitboard,
    /// The pieces that shield their own king.
    pub(super) pinned: Bitboard,
    /// The mover's most valuable hanging piece.
    pub(super) most_endangered: Option<Square>,
    /// The mover's lead in material, in seven steps of which 3 is level.
    pub(super) balance: usize,
    flip: u8,
}

impl<'a> Facts<'a> {
    #[inline(always)]
    pub(crate) fn new(Situation { position, recent, past, .. }: &'a Situation) -> Self {
        let turn = position.turn();
        let mut facts = Self {
            position,
            recent,
            past,
            control: ByColor::default(),
            reach: [Bitboard::EMPTY; 64],
            sliders_at: [Bitboard::EMPTY; 64],
            safety: [Safety::Secure; 64],
            passed_pawns: Bitboard::EMPTY,
            enemy_checks: Bitboard::EMPTY,
            leading_passers: [None; 2],
            outposts: Bitboard::EMPTY,
            open_files: Bitboard::FULL,
            given_up: Bitboard::EMPTY,
            pinned: position.pinned(),
            most_endangered: None,
            balance: 0,
            flip: turn.fold_wb(0, 56) | if position.king(turn).file() < File::E { 7 } else { 0 },
        };
        for (square, piece) in position.placements() {
            facts.reach[square as usize] = attacks_of(piece, square, position.occupied());
            facts.control.get_mut(piece.color).add(piece.role, facts.reach[square as usize]);
        }
        let lead = position.lead(turn);
        facts.balance = [-400, -150, -50, 50, 150, 400].iter().filter(|&&step| lead > step).count();
        for (square, piece) in position.placements() {
            facts.safety[square as usize] = facts.judge(piece.color, piece.role, square);
        }
        for slider in position.diagonal_sliders() | position.straight_sliders() {
            for square in facts.reach[slider as usize] {
                facts.sliders_at[square as usize].add(slider);
            }
        }
        facts.survey_pawns();
        if let Some(last) = recent[0] {
            let (from, to) = (last.played.from(), last.played.landing());
            facts.given_up = attacks_of(last.role.of(!turn), from, position.occupied()) & !facts.reach[to as usize];
        }
        facts.enemy_checks = facts.checks_on(position.king(turn), position.occupied());
        for sniper in position.snipers(turn, position.king(!turn)) {
            let blockers = attacks::between(sniper, position.king(!turn)) & position.occupied();
            facts.pinned |= if blockers.more_than_one() { Bitboard::EMPTY } else { blockers & position.them() };
        }
        let hanging = position.us().into_iter().filter(|&square| facts.safety[square as usize] == Safety::Hanging);
        facts.most_endangered = hanging.max_by_key(|&square| (facts.role(square), facts.view(square)));
        facts
    }

    #[inline(always)]
    fn survey_pawns(&mut self) {
        let position = self.position;
        let turn = self.position.turn();
        for pawn in position.by_role(Role::Pawn) {
            let side = self.side(pawn);
            if side == 0 {
                self.open_files &= !Bitboard::from_file(pawn.file());
            }
            if self.pawns_ahead(turn ^ (side == 1), pawn) == (false, false) {
                self.passed_pawns.add(pawn);
                let is_ahead_of = |other| (self.view(pawn) > self.view(other)) == (side == 0);
                if self.leading_passers[side].is_none_or(is_ahead_of) {
                    self.leading_passers[side] = Some(pawn);
                }
            }
        }
        for square in self.ours().by_role[0] & turn.fold_wb(Bitboard::NORTH, Bitboard::SOUTH) & !position.us() {
            self.outposts.set(square, !self.pawns_ahead(turn, square).1);
        }
    }

    #[inline(always)]
    fn judge(&self, color: Color, role: Role, square: Square) -> Safety {
        let friends = self.control.get(color);
        let enemies = self.control.get(!color);
        match (enemies.count(square), friends.count(square)) {
            (0, 0) => Safety::Loose,
            (0, _) => Safety::Secure,
            (_, 0) => Safety::Hanging,
            _ if enemies.by_lesser_than(role).contains(square) => Safety::Hanging,
            (attackers, defenders) if attackers > defenders => Safety::Outnumbered,
            _ => Safety::Contested,
        }
    }

    /// The squares that an enemy knight, bishop, rook and queen can reach, to check a king on `king`.
    #[inline(always)]
    pub(super) fn checks_on(&self, king: Square, occupied: Bitboard) -> Bitboard {
        let diagonal = attacks::bishop_attacks(king, occupied);
        let straight = attacks::rook_attacks(king, occupied);
        let reach = |role| self.theirs().by_role[role_index(role)] & !self.position.them();
        attacks::knight_attacks(king) & reach(Role::Knight)
            | diagonal & reach(Role::Bishop)
            | straight & reach(Role::Rook)
            | (diagonal | straight) & reach(Role::Queen)
    }

    /// What the piece on `square` would attack if only `occupied` stood in its way.
    #[inline(always)]
    pub(super) fn reach_among(&self, square: Square, occupied: Bitboard) -> Bitboard {
        self.position.piece_at(square).map_or(Bitboard::EMPTY, |piece| attacks_of(piece, square, occupied))
    }

    /// A square as the mover sees it: their men at the bottom, and their king on the right-hand half.
    #[inline(always)]
    pub(super) fn view(&self, square: Square) -> usize {
        usize::from(square as u8 ^ self.flip)
    }

    /// Where `square` lies from `origin` in the mover's view: one of the [`OFFSETS`].
    #[inline(always)]
    pub(super) fn offset(&self, origin: Square, square: Square) -> usize {
        let (origin, square) = (self.view(origin), self.view(square));
        (7 + square / 8 - origin / 8) * 15 + 7 + square % 8 - origin % 8
    }

    /// The role index of the piece on `square`, or 6 for none.
    #[inline(always)]
    pub(super) fn role(&self, square: Square) -> usize {
        self.position.role_at(square).map_or(6, role_index)
    }

    /// 0 for the mover's piece on `square`, and 1 for the opponent's.
    #[inline(always)]
    pub(super) fn side(&self, square: Square) -> usize {
        self.position.them().contains(square).into()
    }

    #[inline(always)]
    pub(super) fn ours(&self) -> &Attacks {
        self.control.get(self.position.turn())
    }

    #[inline(always)]
    pub(super) fn theirs(&self) -> &Attacks {
        self.control.get(!self.position.turn())
    }

    /// Whether an enemy pawn stands ahead of `color`'s `square` on its file, and on a file beside it.
    #[inline(always)]
    pub(super) fn pawns_ahead(&self, color: Color, square: Square) -> (bool, bool) {
        let beyond = squares_ahead(color, square);
        let enemy_pawns = self.position.pieces(!color, Role::Pawn);
        ((beyond & enemy_pawns).any(), (pawn_attacks_of(color, beyond.with(square)) & enemy_pawns).any())
    }
}
