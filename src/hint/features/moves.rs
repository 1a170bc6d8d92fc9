//! The `board` net's inputs that describe a legal move and its own piece, for both training and play.
//!
//! They are facts on the board: no search or evaluation score goes in.

use shakmaty::{Bitboard, Role, Square, attacks};

use super::{
    Facts,
    facts::{OFFSETS, Safety},
    layout::{bits, groups},
    step::Step,
};
use crate::chess::{Move, MoveKind, attacks_of, pawn_attacks_of, role_index};

const SAFETY: usize = Safety::COUNT;

// Unless it says otherwise, a group's first number is the role of the piece that moves.
groups! {
    DIRECT_FEATURES;
    /// Square reached, whether the move loses no material.
    TO: [6, 64, 2];
    FROM: [6, 64];
    /// The step itself.
    STEP: [6, OFFSETS];
    /// Victim's role (5 for none), exchange value, its safety.
    CAPTURE: [6, 6, 5, SAFETY];
    /// No role. Castling, en passant, or promotion to a queen or less; whether it is safe.
    SPECIAL: [4, 2];
    /// The piece's safety, its cheapest attacker, whether it is pinned.
    ORIGIN: [6, SAFETY, 7, 2];
    /// The cheapest attacker of the square reached, its attackers, its other defenders, whether a pawn is one.
    DESTINATION: [6, 7, 4, 4, 2];
    /// How many safe squares the piece reaches before the move, and after.
    MOBILITY: [6, 8, 8];
    /// Stage of the game, material balance, whether the move captures.
    STAGE: [6, 8, 7, 2];
    /// Square left or reached, its rank, and five facts about the pawns on and beside its file.
    FILE: [6, 2, 8, 32];
    /// No role. For a pawn move: whose pawn stands on each of seven squares around the one reached.
    PAWN_SHAPE: [2187];
    /// Whose king, the step from it to the square reached.
    KING_OFFSET: [6, 2, OFFSETS];
    /// Squares newly attacked around their king, those attacked already, whether the move is safe.
    KING_ATTACK: [6, 4, 6, 2];
    /// Direct or discovered, how many squares the king has left, whether the move is safe.
    CHECK: [6, 2, 4, 2];
    /// For each piece newly attacked: its role, its safety, whether it is pinned, whether the move is safe.
    ATTACKS: [6, 6, SAFETY, 2, 2];
    /// For each piece no longer attacked: its role and safety.
    RELEASES: [6, 6, SAFETY];
    /// For each piece of ours that needs it and is newly defended: its role and safety.
    DEFENDS: [6, 6, SAFETY];
    /// For each piece of ours under attack and no longer defended: its role and safety.
    ABANDONS: [6, 6, SAFETY];
    /// No role. For each piece that the move exposes to a slider: its side, role and safety, and the slider's role.
    UNCOVERS: [2, 6, SAFETY, 6];
    /// For each enemy piece that a slider lines up with: its role, and the side and role of the one in between.
    LINES_UP: [6, 6, 2, 6];
    /// No role. The role of our most endangered piece, what the move does about it, exchange value.
    RESPONSE: [6, 5, 5];
    /// No role. Which of the last two moves, square left or reached, the step to it from where that move ended.
    RECENT_OFFSET: [2, 2, OFFSETS];
    /// How the move answers the last one (four facts), whether that one captured.
    REPLY: [6, 16, 2];
    /// Which of our last two moves this piece made, whether it goes back, whether it was chased.
    AGAIN: [6, 2, 2, 2];
    /// Whether the move walks into a pawn push that attacks it, safe checks next move, safe attacks next move.
    PROSPECTS: [6, 2, 2, 3];
}

impl Facts<'_> {
    /// Adds the active input rows that all moves of the piece on `from` share.
    #[inline(always)]
    pub(crate) fn piece_rows(&self, from: Square, rows: &mut Vec<u16>) {
        let role = self.role(from);
        let safety = self.safety[from as usize] as usize;
        rows.extend([
            FROM.row([role, self.view(from)]),
            ORIGIN.row([role, safety, self.theirs().cheapest(from), self.pinned.contains(from).into()]),
            FILE.row([role, 0, self.view(from) / 8, self.file_facts(from, from)]),
        ]);
        for (age, recent) in self.recent.iter().take(2).flatten().enumerate() {
            rows.push(RECENT_OFFSET.row([age, 0, self.offset(recent.played.landing(), from)]));
        }
        self.departure_rows(from, rows);
        self.past_piece_rows(from, rows);
    }

    /// Adds the rest of the active input rows of a legal move.
    #[inline(always)]
    pub(crate) fn move_rows(&self, mv: Move, rows: &mut Vec<u16>) {
        let step = Step::new(self, mv);
        self.square_rows(&step, rows);
        self.structure_rows(&step, rows);
        self.king_rows(&step, rows);
        self.contact_rows(&step, rows);
        self.line_rows(&step, rows);
        self.history_rows(&step, rows);
        self.side_effect_rows(&step, rows);
        self.past_move_rows(&step, rows);
    }

    /// Who else stands on the file of `square`, once the piece has left `from`.
    #[inline(always)]
    fn file_facts(&self, from: Square, square: Square) -> usize {
        let position = self.position;
        let file = Bitboard::from_file(square.file()).without(from);
        let (blocked, contested) = self.pawns_ahead(position.turn(), square);
        bits([
            blocked,
            contested,
            (position.by_role(Role::Pawn) & position.us() & file).any(),
            (position.straight_sliders() & position.us() & file).any(),
            (position.straight_sliders() & position.them() & file).any(),
        ])
    }

    #[inline(always)]
    fn square_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        let position = self.position;
        let role = role_index(step.role);
        let from = step.from;
        let to = step.to;
        let victim = position.victim(step.mv);
        let pawn_guards = attacks::pawn_attacks(!position.turn(), to) & position.pieces(position.turn(), Role::Pawn);
        let defenders = self.ours().count(to) - usize::from(step.old_reach.contains(to));
        let roomy = !position.us() & !self.theirs().by_lesser_than(step.role);
        let mobility = |reach: Bitboard| (reach & roomy).count() / [1, 1, 1, 2, 3, 1][role];
        rows.extend([
            TO.row([role, self.view(to), step.is_safe()]),
            STEP.row([role, self.offset(from, to)]),
            CAPTURE.row([role, victim.map_or(5, role_index), step.exchange, self.safety[to as usize] as usize]),
            DESTINATION.row([
                role,
                self.theirs().cheapest(to),
                self.theirs().count(to),
                defenders,
                pawn_guards.without(from).any().into(),
            ]),
            MOBILITY.row([role, mobility(step.old_reach), mobility(step.new_reach)]),
            STAGE.row([role, (position.occupied().count() - 1) / 4, self.balance, victim.is_some().into()]),
        ]);
        let special = match step.mv.kind() {
            MoveKind::Normal => return,
            MoveKind::Castle => 0,
            MoveKind::EnPassant => 1,
            MoveKind::Promotion(role) => 2 + usize::from(role != Role::Queen),
        };
        rows.push(SPECIAL.row([special, step.is_safe()]));
    }

    #[inline(always)]
    fn structure_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        let position = self.position;
        let turn = self.position.turn();
        let role = role_index(step.role);
        let our_pawns = position.pieces(turn, Role::Pawn).without(step.from);
        let their_pawns = position.pieces(!turn, Role::Pawn);
        rows.push(FILE.row([role, 1, self.view(step.to) / 8, self.file_facts(step.from, step.to)]));
        if step.role == Role::Pawn {
            // The squares are taken in the mover's view, so that mirrored positions agree.
            let flip = self.view(Square::A1) as i32;
            let (file, rank) = (self.view(step.to) as i32 % 8, self.view(step.to) as i32 / 8);
            let mut shape = 0;
            for (right, up) in [(-1, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)] {
                let is_on_board = (0..8).contains(&(file + right)) && (0..8).contains(&(rank + up));
                let square = Square::new((((rank + up) * 8 + file + right) ^ flip) as u32 & 63);
                shape = shape * 3
                    + usize::from(is_on_board)
                        * (usize::from(our_pawns.contains(square)) + 2 * usize::from(their_pawns.contains(square)));
            }
            rows.push(PAWN_SHAPE.row([shape]));
        }
        let pushed = their_pawns.shift(turn.fold_wb(-8, 8)) & !step.occupied;
        let onward = step.new_reach & !position.us() & !self.theirs().times[0];
        let hits = |target| (attacks_of(step.role.of(!turn), target, step.occupied) & onward).any();
        let targets =
            position.them() & !position.by_role(Role::King) & (position.straight_sliders() | !self.theirs().times[0]);
        let attacks_next = targets.into_iter().filter(|&target| hits(target)).count();
        let can_be_kicked = pawn_attacks_of(!turn, pushed).contains(step.to);
        rows.push(PROSPECTS.row([role, can_be_kicked.into(), hits(position.king(!turn)).into(), attacks_next]));
    }

    #[inline(always)]
    fn king_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        let position = self.position;
        let role = role_index(step.role);
        let our_king = position.king(position.turn());
        let their_king = position.king(!position.turn());
        let zone = attacks::king_attacks(their_king);
        let covered = self.ours().times[0];
        rows.extend([
            KING_OFFSET.row([role, 0, self.offset(our_king, step.to)]),
            KING_OFFSET.row([role, 1, self.offset(their_king, step.to)]),
        ]);
        if (zone & step.new_reach & !step.old_reach).any() {
            let fresh = (zone & step.new_reach & !step.old_reach).count();
            rows.push(KING_ATTACK.row([role, fresh, (zone & covered).count(), step.is_safe()]));
        }
        let is_discovered = attacks::queen_attacks(their_king, Bitboard::EMPTY).contains(step.from)
            && (position.attackers(their_king, step.occupied) & position.us()).without(step.from).any();
        if is_discovered || step.new_reach.contains(their_king) {
            let flights = zone & !position.them() & !covered & !step.new_reach;
            rows.push(CHECK.row([role, is_discovered.into(), flights.count(), step.is_safe()]));
        }
    }

    /// What the piece itself starts and stops attacking or defending.
    #[inline(always)]
    fn contact_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        let position = self.position;
        let role = role_index(step.role);
        let pieces = (position.occupied() & !position.by_role(Role::King)).without(step.from).without(step.to);
        for square in (step.old_reach ^ step.new_reach) & pieces {
            let other = self.role(square);
            let safety = self.safety[square as usize];
            match (position.them().contains(square), step.new_reach.contains(square), safety) {
                (true, true, _) => rows.push(ATTACKS.row([
                    role,
                    other,
                    safety as usize,
                    self.pinned.contains(square).into(),
                    step.is_safe(),
                ])),
                (true, false, _) => rows.push(RELEASES.row([role, other, safety as usize])),
                (false, _, Safety::Secure) | (false, false, Safety::Loose) => {}
                (false, true, _) => rows.push(DEFENDS.row([role, other, safety as usize])),
                (false, false, _) => rows.push(ABANDONS.row([role, other, safety as usize])),
            }
        }
        if let Some(endangered) = self.most_endangered {
            let attackers = |occupied| position.attackers(endangered, occupied) & position.them();
            let responses = [
                endangered == step.from,
                attackers(position.occupied()).contains(step.to),
                (attackers(position.occupied()) & !attackers(step.occupied)).any(),
                (step.new_reach & !step.old_reach).contains(endangered),
            ];
            let response = responses.into_iter().position(|responds| responds).unwrap_or(responses.len());
            rows.push(RESPONSE.row([self.role(endangered), response, step.exchange]));
        }
    }

    /// The lines that the move opens for either side's sliders, and those it takes up itself.
    #[inline(always)]
    fn line_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        let position = self.position;
        for slider in self.sliders_at[step.from as usize].without(step.to) {
            let foes = if position.us().contains(slider) { position.them() } else { position.us() };
            let exposed = self.reach_among(slider, step.occupied) & !self.reach[slider as usize] & foes;
            for square in exposed {
                rows.push(UNCOVERS.row([
                    self.side(square),
                    self.role(square),
                    self.safety[square as usize] as usize,
                    self.role(slider),
                ]));
            }
        }
        if matches!(step.role, Role::Bishop | Role::Rook | Role::Queen) {
            let beyond =
                attacks_of(step.role.of(position.turn()), step.to, step.occupied & !step.new_reach) & !step.new_reach;
            for target in beyond & position.them() & !position.by_role(Role::Pawn) {
                if let Some(screen) = (attacks::between(step.to, target) & step.occupied).first() {
                    rows.push(LINES_UP.row([
                        role_index(step.role),
                        self.role(target),
                        self.side(screen),
                        self.role(screen),
                    ]));
                }
            }
        }
    }

    #[inline(always)]
    fn history_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        let role = role_index(step.role);
        let recent = self.recent;
        let Some(last) = recent[0] else { return };
        let last_to = last.played.landing();
        let last_reach = self.reach[last.played.landing() as usize];
        let answers = [
            step.to == last_to,
            last_reach.contains(step.from),
            step.new_reach.contains(last_to),
            (step.new_reach & last_reach & self.position.us()).without(step.from).any(),
        ];
        rows.push(REPLY.row([role, bits(answers), last.victim.is_some().into()]));
        for (age, recent) in recent.iter().flatten().enumerate() {
            let ended = recent.played.landing();
            if age < 2 {
                rows.push(RECENT_OFFSET.row([age, 1, self.offset(ended, step.to)]));
            }
            if age % 2 == 1 && ended == step.from {
                rows.push(AGAIN.row([
                    role,
                    age / 2,
                    (recent.played.from() == step.to).into(),
                    last_reach.contains(step.from).into(),
                ]));
            }
        }
    }
}
