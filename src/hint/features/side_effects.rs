//! The `board` net's inputs that describe a move's surroundings, and what it changes for the other pieces.

use shakmaty::{Bitboard, Rank, Role, Square};

use super::{
    Facts,
    facts::{OFFSETS, Safety},
    layout::{bits, groups},
    moves::DIRECT_FEATURES,
    step::Step,
};
use crate::chess::{piece_value, role_index};

const SAFETY: usize = Safety::COUNT;

// Unless it says otherwise, a group's first number is the role of the piece that moves.
groups! {
    SIDE_EFFECTS_END after DIRECT_FEATURES;
    /// For each piece within two squares of the one left, or reached: its side, role and place.
    NEIGHBOUR: [6, 2, 2, 6, 25];
    /// Whose passed pawn, the step from the most advanced one to the square reached.
    PASSER_OFFSET: [6, 2, OFFSETS];
    /// The step from their queen to the square reached.
    QUEEN_OFFSET: [6, OFFSETS];
    /// For each slider whose line the move opens, or closes: its side, its role less two, the squares at stake.
    LINE: [6, 2, 2, 3, 6];
    /// No role. For each piece that the move screens from a slider: the slider's side, its own, its role and safety.
    SCREENS: [2, 2, 6, SAFETY];
    /// Which kinds of enemy piece are kept from a square that they had, or are given one.
    SQUARES_AT_STAKE: [6, 2, 32];
    /// No role. How many safe checks they have before the move and after; whether it checks, and is the king's.
    EXPOSURE: [4, 4, 2, 2];
    /// No role. Our best other piece left en prise, theirs, and the victim (5 for none); whether the move checks.
    AFTERMATH: [6, 6, 6, 2];
    /// For each non-pawn newly attacked: its role, its safe squares, whether the move is safe.
    TRAPS: [6, 6, 4, 2];
    /// The victim's role, and how many squares it reaches.
    VICTIM: [6, 6, 8];
    /// No role. The victim's role and square.
    VICTIM_SQUARE: [6, 64];
    /// No role. For each piece in a contest that the victim bears on: its side, role and safety.
    VICTIM_DUTY: [2, 6, SAFETY];
    /// Whether each side has a bishop on the colour of the square reached, and on the other; whether the move captures.
    BISHOPS: [6, 16, 2];
    /// No role. For a bishop: our pawns on its colour, and theirs.
    BISHOP_PAWNS: [7, 7];
    /// How many squares of their half the piece reaches before the move, and after.
    SPACE: [6, 7, 7];
    /// Whether it eyes an outpost before the move, and after; whether it reaches an open file, and the seventh rank.
    OUTLOOK: [6, 16];
    /// Whether the piece that has just moved gave up the square reached, or one of theirs now attacked; whether it is safe.
    LEFT_BEHIND: [6, 4, 2];
}

impl Facts<'_> {
    /// What the piece leaves behind, wherever it goes.
    #[inline(always)]
    pub(super) fn departure_rows(&self, from: Square, rows: &mut Vec<u16>) {
        let position = self.position;
        let role = self.role(from);
        self.neighbour_rows([role, 0], from, position.occupied(), rows);
        for slider in self.sliders_at[from as usize] {
            let opened = self.reach_among(slider, position.occupied().without(from)) & !self.reach[slider as usize];
            rows.push(LINE.row([role, 0, self.side(slider), self.role(slider) - 2, opened.count()]));
        }
        if role == role_index(Role::Bishop) {
            let pawns = position.by_role(Role::Pawn) & colour_of(from);
            rows.push(BISHOP_PAWNS.row([(pawns & position.us()).count(), (pawns & position.them()).count()]));
        }
    }

    #[inline(always)]
    pub(super) fn side_effect_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        self.neighbour_rows([role_index(step.role), 1], step.to, step.occupied, rows);
        self.placement_rows(step, rows);
        self.aftermath_rows(step, rows);
        if self.position.them().contains(step.to) {
            self.victim_rows(step, rows);
        } else {
            self.screen_rows(step, rows);
        }
    }

    #[inline(always)]
    fn neighbour_rows(&self, [role, which]: [usize; 2], centre: Square, occupied: Bitboard, rows: &mut Vec<u16>) {
        let origin = self.view(centre);
        for square in NEIGHBOURHOODS[centre as usize] & occupied {
            let view = self.view(square);
            let place = (2 + view / 8 - origin / 8) * 5 + 2 + view % 8 - origin % 8;
            rows.push(NEIGHBOUR.row([role, which, self.side(square), self.role(square), place]));
        }
    }

    /// How the new square suits the piece in the long run.
    #[inline(always)]
    fn placement_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        let position = self.position;
        let turn = self.position.turn();
        let role = role_index(step.role);
        for (side, passer) in self.leading_passers.into_iter().enumerate() {
            rows.extend(passer.map(|passer| PASSER_OFFSET.row([role, side, self.offset(passer, step.to)])));
        }
        if let Some(queen) = position.pieces(!turn, Role::Queen).single_square() {
            rows.push(QUEEN_OFFSET.row([role, self.offset(queen, step.to)]));
        }
        let same = colour_of(step.to);
        let bishops = position.by_role(Role::Bishop);
        let ours = bishops & position.us();
        let theirs = bishops & position.them();
        let colours = bits([(ours & same).any(), (ours & !same).any(), (theirs & same).any(), (theirs & !same).any()]);
        let their_half = turn.fold_wb(Bitboard::NORTH, Bitboard::SOUTH);
        let onward = step.new_reach & !position.us() & !self.theirs().by_lesser_than(step.role);
        let outlook = [
            (step.old_reach & self.outposts).any(),
            (step.new_reach & self.outposts).any(),
            (onward & self.open_files).any(),
            (onward & Bitboard::from_rank(turn.relative_rank(Rank::Seventh))).any(),
        ];
        rows.extend([
            BISHOPS.row([role, colours, position.them().contains(step.to).into()]),
            SPACE.row([role, (step.old_reach & their_half).count(), (step.new_reach & their_half).count()]),
            OUTLOOK.row([role, bits(outlook)]),
        ]);
        if self.given_up.any() {
            let uses = [self.given_up.contains(step.to), (self.given_up & step.new_reach & position.them()).any()];
            rows.push(LEFT_BEHIND.row([role, bits(uses), step.is_safe()]));
        }
    }

    /// Who covers what after the move. Only the moving piece's reach is brought up to date.
    #[inline(always)]
    fn aftermath_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        let position = self.position;
        let turn = self.position.turn();
        let role = role_index(step.role);
        let ours = self.ours();
        let theirs = self.theirs();
        let covered = ours.times[1] | ours.times[0] & !step.old_reach | step.new_reach;
        for (which, squares) in [covered & !ours.times[0], ours.times[0] & !covered].into_iter().enumerate() {
            let mut kinds = 0;
            for &reach in &theirs.by_role[1..] {
                kinds = kinds << 1 | usize::from((reach & squares & !position.them()).any());
            }
            rows.push(SQUARES_AT_STAKE.row([role, which, kinds]));
        }

        let is_king = step.role == Role::King;
        let checks = step.new_reach.contains(position.king(!turn));
        let king = if is_king { step.to } else { position.king(turn) };
        let before = (self.enemy_checks & !ours.times[0]).count();
        let after = (self.checks_on(king, step.occupied) & !covered).count();
        if before + after > 0 {
            rows.push(EXPOSURE.row([before, after, checks.into(), is_king.into()]));
        }

        let mut our_best = 5;
        let mut their_best = 5;
        for &prey in &Role::ALL[..5] {
            let mine = position.pieces(turn, prey).without(step.from);
            let yours = position.pieces(!turn, prey).without(step.to);
            let by_mover = if piece_value(step.role) < piece_value(prey) { step.new_reach } else { Bitboard::EMPTY };
            if (mine & (theirs.times[0] & !covered | theirs.by_lesser_than(prey))).any() {
                our_best = role_index(prey);
            }
            if (yours & (covered & !theirs.times[0] | ours.by_lesser_than(prey) & covered | by_mover)).any() {
                their_best = role_index(prey);
            }
        }
        rows.push(AFTERMATH.row([our_best, their_best, self.role(step.to), checks.into()]));

        let non_pawns = position.them() & !position.by_role(Role::Pawn) & !position.by_role(Role::King);
        for target in step.new_reach & !step.old_reach & non_pawns {
            let flights = self.reach[target as usize] & !position.them() & !covered;
            rows.push(TRAPS.row([role, self.role(target), flights.count(), step.is_safe()]));
        }
    }

    #[inline(always)]
    fn victim_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        let position = self.position;
        let victim = self.role(step.to);
        let reach = self.reach[step.to as usize];
        rows.extend([
            VICTIM.row([role_index(step.role), victim, (reach & !position.them()).count()]),
            VICTIM_SQUARE.row([victim, self.view(step.to)]),
        ]);
        for square in reach & (position.us().without(step.from) | position.them() & self.ours().times[0]) {
            rows.push(VICTIM_DUTY.row([self.side(square), self.role(square), self.safety[square as usize] as usize]));
        }
    }

    /// The lines that a piece closes by standing on an empty square.
    #[inline(always)]
    fn screen_rows(&self, step: &Step, rows: &mut Vec<u16>) {
        for slider in self.sliders_at[step.to as usize].without(step.from) {
            let closed = self.reach[slider as usize] & !self.reach_among(slider, step.occupied);
            rows.push(LINE.row([role_index(step.role), 1, self.side(slider), self.role(slider) - 2, closed.count()]));
            for square in closed & step.occupied {
                let safety = self.safety[square as usize] as usize;
                rows.push(SCREENS.row([self.side(slider), self.side(square), self.role(square), safety]));
            }
        }
    }
}

#[inline(always)]
fn colour_of(square: Square) -> Bitboard {
    if square.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES }
}

/// For each square, the others within two king's moves.
static NEIGHBOURHOODS: [Bitboard; 64] = {
    let mut all = [Bitboard::EMPTY; 64];
    let mut pair = 0_usize;
    while pair < 64 * 64 {
        let (centre, square) = (pair / 64, pair % 64);
        if centre != square && (centre / 8).abs_diff(square / 8) <= 2 && (centre % 8).abs_diff(square % 8) <= 2 {
            all[centre].0 |= 1 << square;
        }
        pair += 1;
    }
    all
};
