//! One move and what can be seen around it: the facts that the rules consult.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use super::{Placed, geometry::pins};
use crate::{
    chess::{Game, Move, MoveKind, Position, attacks_of, pawn_attacks_of, piece_value, squares_ahead},
    eval::Score,
    search::Line,
};

pub(super) const NON_PAWNS: &[Role] = &[Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// A position and how it was reached, as far as the rules care.
#[derive(Clone, Copy)]
pub(crate) struct PositionFacts {
    pub(crate) position: Position,
    /// Where the last move captured, and what.
    pub(crate) last_capture: Option<(Square, Role)>,
    pub(crate) follows_promotion: bool,
    /// The knights and bishops of both sides that have yet to move.
    pub(crate) undeveloped: Bitboard,
}

impl PositionFacts {
    /// After this move, a set-up position no longer counts as an opening.
    const LAST_OPENING_MOVE: u32 = 15;

    pub(crate) fn of(game: &Game) -> Self {
        let start = game.start();
        let minors = start.by_role(Role::Knight) | start.by_role(Role::Bishop);
        let at_home = |color: Color| start.by_color(color) & minors & color.backrank();
        let first_move = game.truncated(0).fullmoves().get();
        let undeveloped = match first_move {
            // Move 1 is also what a FEN says when it does not know.
            1 if start.occupied().count() == 32 => at_home(Color::White) | at_home(Color::Black),
            ..=Self::LAST_OPENING_MOVE if start.occupied().count() >= 24 => {
                let standard = *Game::new().position();
                let is_home = |&square: &Square| start.piece_at(square) == standard.piece_at(square);
                minors.into_iter().filter(is_home).collect()
            }
            _ => Bitboard::EMPTY,
        };
        let start = Self { position: *start, last_capture: None, follows_promotion: false, undeveloped };
        game.moves().iter().fold(start, |setting, &played| setting.after(played))
    }

    pub(crate) fn after(&self, mv: Move) -> Self {
        Self {
            position: self.position.after(mv),
            last_capture: self.position.victim(mv).map(|victim| (mv.to(), victim)),
            follows_promotion: mv.promotion().is_some(),
            undeveloped: self.undeveloped.without(mv.from()).without(mv.to()),
        }
    }
}

/// One move in its setting.
pub(crate) struct MoveFacts<'a> {
    pub(crate) setting: &'a PositionFacts,
    pub(crate) before: &'a Position,
    pub(crate) after: Position,
    pub(crate) played: Move,
    pub(crate) us: Color,
    /// What moves, or what it promotes to.
    pub(crate) role: Role,
    pub(crate) from: Square,
    pub(crate) to: Square,
    pub(crate) victim: Option<Role>,
    /// What the search expects, if it was asked. It starts with the move.
    pub(crate) line: Option<&'a Line>,
}

impl<'a> MoveFacts<'a> {
    pub(crate) fn new(setting: &'a PositionFacts, played: Move) -> Self {
        let before = &setting.position;
        Self {
            setting,
            before,
            after: before.after(played),
            played,
            us: before.turn(),
            role: played.promotion().unwrap_or(before.mover(played).role),
            from: played.from(),
            to: played.landing(),
            victim: before.victim(played),
            line: None,
        }
    }

    pub(crate) fn searched(setting: &'a PositionFacts, line: &'a Line) -> Self {
        Self { line: Some(line), ..Self::new(setting, line.moves[0]) }
    }

    pub(crate) fn score(&self) -> Option<Score> {
        self.line.map(|line| line.score)
    }

    /// What stands on `square` after the move.
    pub(crate) fn placed(&self, square: Square) -> Placed {
        Placed::at(&self.after, square)
    }

    pub(crate) fn is_recapture(&self) -> bool {
        self.victim.is_some() && self.setting.last_capture.is_some_and(|(square, _)| square == self.to)
    }

    /// Whether the move cannot be met by winning material on its square.
    pub(crate) fn is_safe(&self) -> bool {
        let is_paid_for = self.before.immediate_gain(self.played) >= piece_value(self.role);
        let takers = || self.after.legal_moves().into_iter().filter(|reply| reply.to() == self.to);
        self.before.see_ge(self.played, 0) && (is_paid_for || !takers().any(|reply| is_free(&self.after, reply)))
    }

    /// Whether a piece is put beside the enemy king, with a check or a capture, where it can be won.
    pub(crate) fn is_offered_to_king(&self) -> bool {
        let is_forcing = self.victim.is_some() || self.after.in_check();
        let is_beside_king = self.to.distance(self.after.king(!self.us)) == 1;
        let can_be_won =
            !self.before.see_ge(self.played, -piece_value(Role::Pawn)) && self.hanging_after().contains(self.to);
        is_forcing && is_beside_king && can_be_won && self.our(Role::Queen).any()
    }

    /// Whether the piece cannot be taken even in a fair trade.
    pub(crate) fn stands_firm(&self) -> bool {
        !captures(&self.after, 0).contains(self.to)
    }

    /// Whether it is a safe move by one of `roles`, made of free will, that captures nothing.
    pub(crate) fn is_calm_move_of(&self, roles: &[Role]) -> bool {
        let is_plain = self.victim.is_none() && self.played.promotion().is_none() && !self.played.is_castle();
        roles.contains(&self.role) && is_plain && !self.before.in_check() && self.is_safe()
    }

    pub(crate) fn reach_before(&self) -> Bitboard {
        attacks_of(self.before.mover(self.played), self.from, self.before.occupied())
    }

    pub(crate) fn reach(&self) -> Bitboard {
        attacks_of(self.role.of(self.us), self.to, self.after.occupied())
    }

    /// Whether the piece attacks more of the squares around the enemy king than it did.
    pub(crate) fn bears_more_on_king(&self) -> bool {
        let zone = attacks::king_attacks(self.after.king(!self.us));
        (self.reach() & zone).count() > (self.reach_before() & zone).count()
    }

    /// The mover's pieces that the opponent was threatening to win.
    pub(crate) fn hanging_before(&self) -> Bitboard {
        self.before.passed().map_or(Bitboard::EMPTY, |position| captures(&position, 1))
    }

    pub(crate) fn hanging_after(&self) -> Bitboard {
        captures(&self.after, 1)
    }

    /// The enemy pieces that the moved piece newly attacks and could take with profit.
    pub(crate) fn targets(&self) -> Bitboard {
        let is_worth_taking = |&square: &Square| {
            let is_defended =
                (self.after.attackers(square, self.after.occupied().without(self.to)) & self.after.us()).any();
            self.after.role_at(square).is_some_and(|role| {
                role == Role::King
                    || !is_defended
                    || self.role != Role::King && piece_value(role) > piece_value(self.role)
            })
        };
        let attacked = self.reach() & !self.reach_before() & self.after.us() & self.free_squares();
        attacked.into_iter().filter(is_worth_taking).collect()
    }

    /// Where the moved piece could go without exposing its king.
    fn free_squares(&self) -> Bitboard {
        let pin =
            pins(&self.after, !self.us).find(|pin| pin.pinned.square == self.to && pin.shielded.role == Role::King);
        pin.map_or(Bitboard::FULL, |pin| attacks::ray(pin.pinner, self.to))
    }

    pub(crate) fn our(&self, role: Role) -> Bitboard {
        self.after.pieces(self.us, role)
    }

    pub(crate) fn their(&self, role: Role) -> Bitboard {
        self.after.pieces(!self.us, role)
    }

    /// From 1 for the mover's back rank to 8.
    pub(crate) fn rank(&self, square: Square) -> usize {
        rank_for(self.us, square) as usize
    }

    /// No queens, and at most a rook and two minor pieces or the like on each side.
    pub(crate) fn is_endgame(&self) -> bool {
        let non_pawns = |color| (self.before.by_color(color) & !self.before.by_role(Role::Pawn)).count() - 1;
        self.before.by_role(Role::Queen).is_empty() && Color::ALL.into_iter().all(|color| non_pawns(color) <= 3)
    }

    /// Whether enough is left on the board for the centre and space to matter.
    pub(crate) fn is_crowded(&self) -> bool {
        self.before.occupied().count() >= 20 && !self.is_endgame()
    }
}

/// The squares from which a pawn of `side`'s opponent attacks `square`, or could advance to do so.
pub(super) fn flanks_ahead(side: Color, square: Square) -> Bitboard {
    pawn_attacks_of(side, squares_ahead(side, square).with(square))
}

pub(super) fn is_passed(position: &Position, side: Color, pawn: Square) -> bool {
    let rivals = position.pieces(!side, Role::Pawn) & flanks_ahead(side, pawn);
    (rivals | position.by_role(Role::Pawn) & squares_ahead(side, pawn)).is_empty()
}

/// The pieces that the mover can take for a gain of at least `threshold` centipawns, which is 0 or 1.
fn captures(position: &Position, threshold: i32) -> Bitboard {
    let is_wanted =
        |&mv: &Move| position.victim(mv).is_some() && (position.see_ge(mv, threshold) || is_free(position, mv));
    let victim = |mv: Move| if mv.kind() == MoveKind::EnPassant { mv.en_passant_victim() } else { mv.to() };
    position.legal_moves().into_iter().filter(is_wanted).map(victim).collect()
}

/// Whether a capture cannot legally be answered on its square. An exchange's value counts pinned defenders too.
pub(crate) fn is_free(position: &Position, capture: Move) -> bool {
    position.after(capture).legal_moves().iter().all(|reply| reply.to() != capture.to())
}

/// From 1 for `side`'s back rank to 8.
pub(super) fn rank_for(side: Color, square: Square) -> u32 {
    side.relative_rank(square.rank()) as u32 + 1
}
