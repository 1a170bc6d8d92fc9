//! One move and what can be seen around it: the facts that the rules consult.

use shakmaty::{Bitboard, Color, Role, Square, attacks};

use crate::{
    chess::{Game, Move, MoveKind, Position, attacks_of, pawn_attacks_of, piece_value, role_name, squares_ahead},
    eval::Score,
    search::Line,
};

/// A position and how it was reached, as far as the rules care.
#[derive(Clone, Copy)]
pub(super) struct Stage {
    pub(super) position: Position,
    /// Where the last move captured, and what.
    pub(super) last_capture: Option<(Square, Role)>,
    pub(super) follows_promotion: bool,
    /// The knights and bishops of both sides that have yet to move.
    pub(super) undeveloped: Bitboard,
}

impl Stage {
    /// After this move, a set-up position no longer counts as an opening.
    const LAST_OPENING_MOVE: u32 = 15;

    pub(super) fn of(game: &Game) -> Self {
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
        game.moves().iter().fold(start, |stage, &played| stage.after(played))
    }

    pub(super) fn after(&self, legal: Move) -> Self {
        Self {
            position: self.position.after(legal),
            last_capture: self.position.victim(legal).map(|victim| (legal.to(), victim)),
            follows_promotion: legal.promotion().is_some(),
            undeveloped: self.undeveloped.without(legal.from()).without(legal.to()),
        }
    }
}

pub(super) struct Scene<'a> {
    pub(super) stage: &'a Stage,
    pub(super) before: &'a Position,
    pub(super) after: Position,
    pub(super) played: Move,
    pub(super) us: Color,
    /// What moves, or what it promotes to.
    pub(super) role: Role,
    pub(super) from: Square,
    pub(super) to: Square,
    pub(super) victim: Option<Role>,
    /// What the search expects, if it was asked. It starts with the move.
    pub(super) line: Option<&'a Line>,
}

impl<'a> Scene<'a> {
    pub(super) fn new(stage: &'a Stage, played: Move) -> Self {
        let before = &stage.position;
        Self {
            stage,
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

    pub(super) fn searched(stage: &'a Stage, line: &'a Line) -> Self {
        Self { line: Some(line), ..Self::new(stage, line.moves[0]) }
    }

    pub(super) fn score(&self) -> Option<Score> {
        self.line.map(|line| line.score)
    }

    /// `knight`
    pub(super) fn mover(&self) -> &'static str {
        role_name(self.role)
    }

    /// `knight on f6`, or just `king` or `queen`.
    pub(super) fn name(&self, square: Square) -> String {
        match self.after.role_at(square).unwrap_or(Role::Pawn) {
            role @ (Role::King | Role::Queen) => role_name(role).into(),
            role => format!("{} on {square}", role_name(role)),
        }
    }

    pub(super) fn is_recapture(&self) -> bool {
        self.victim.is_some() && self.stage.last_capture.is_some_and(|(square, _)| square == self.to)
    }

    /// Whether the move cannot be met by winning material on its square.
    pub(super) fn is_safe(&self) -> bool {
        let is_paid_for = self.before.immediate_gain(self.played) >= piece_value(self.role);
        let takers = || self.after.legal_moves().into_iter().filter(|reply| reply.to() == self.to);
        self.before.exchange_wins(self.played, 0) && (is_paid_for || !takers().any(|reply| is_free(&self.after, reply)))
    }

    /// Whether the piece cannot be taken even in a fair trade.
    pub(super) fn stands_firm(&self) -> bool {
        !captures(&self.after, 0).contains(self.to)
    }

    /// Whether it is a safe move by one of `roles`, made of free will, that captures nothing.
    pub(super) fn is_calm_move_of(&self, roles: &[Role]) -> bool {
        let is_plain = self.victim.is_none() && self.played.promotion().is_none() && !self.played.is_castle();
        roles.contains(&self.role) && is_plain && !self.before.in_check() && self.is_safe()
    }

    pub(super) fn reach_before(&self) -> Bitboard {
        attacks_of(self.before.mover(self.played), self.from, self.before.occupied())
    }

    pub(super) fn reach(&self) -> Bitboard {
        attacks_of(self.role.of(self.us), self.to, self.after.occupied())
    }

    /// Whether the piece attacks more of the squares around the enemy king than it did.
    pub(super) fn bears_more_on_king(&self) -> bool {
        let zone = attacks::king_attacks(self.after.king(!self.us));
        (self.reach() & zone).count() > (self.reach_before() & zone).count()
    }

    /// The mover's pieces that the opponent was threatening to win.
    pub(super) fn hanging_before(&self) -> Bitboard {
        self.before.passed().map_or(Bitboard::EMPTY, |position| captures(&position, 1))
    }

    pub(super) fn hanging_after(&self) -> Bitboard {
        captures(&self.after, 1)
    }

    /// The enemy pieces that the moved piece newly attacks and could take with profit.
    pub(super) fn targets(&self) -> Bitboard {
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
        let king = self.after.king(self.us);
        let pins = |&sniper: &Square| attacks::between(king, sniper) & self.after.occupied() == self.to.into();
        let pinner = self.after.snipers(!self.us, king).into_iter().find(pins);
        pinner.map_or(Bitboard::FULL, |pinner| attacks::ray(king, pinner))
    }

    pub(super) fn our(&self, role: Role) -> Bitboard {
        self.after.pieces(self.us, role)
    }

    pub(super) fn their(&self, role: Role) -> Bitboard {
        self.after.pieces(!self.us, role)
    }

    /// From 1 for the mover's back rank to 8.
    pub(super) fn rank(&self, square: Square) -> usize {
        self.us.relative_rank(square.rank()) as usize + 1
    }

    /// The squares from which an enemy pawn attacks `square`, or could advance to do so.
    pub(super) fn flanks_ahead(&self, square: Square) -> Bitboard {
        pawn_attacks_of(self.us, squares_ahead(self.us, square).with(square))
    }

    pub(super) fn is_passed(&self, position: &Position, pawn: Square) -> bool {
        let rivals = position.pieces(!self.us, Role::Pawn) & self.flanks_ahead(pawn);
        (rivals | position.by_role(Role::Pawn) & squares_ahead(self.us, pawn)).is_empty()
    }

    /// No queens, and at most a rook and two minor pieces or the like on each side.
    pub(super) fn is_endgame(&self) -> bool {
        let officers = |color| (self.before.by_color(color) & !self.before.by_role(Role::Pawn)).count() - 1;
        self.before.by_role(Role::Queen).is_empty() && Color::ALL.into_iter().all(|color| officers(color) <= 3)
    }

    /// Whether enough is left on the board for the centre and space to matter.
    pub(super) fn is_crowded(&self) -> bool {
        self.before.occupied().count() >= 20 && !self.is_endgame()
    }
}

/// The pieces that the mover can take for a gain of at least `threshold` centipawns, which is 0 or 1.
fn captures(position: &Position, threshold: i32) -> Bitboard {
    let is_wanted = |&legal: &Move| {
        position.victim(legal).is_some() && (position.exchange_wins(legal, threshold) || is_free(position, legal))
    };
    let victim = |legal: Move| if legal.kind() == MoveKind::EnPassant { legal.en_passant_victim() } else { legal.to() };
    position.legal_moves().into_iter().filter(is_wanted).map(victim).collect()
}

/// Whether a capture cannot legally be answered on its square. An exchange's value counts pinned defenders too.
fn is_free(position: &Position, capture: Move) -> bool {
    position.after(capture).legal_moves().iter().all(|reply| reply.to() != capture.to())
}
