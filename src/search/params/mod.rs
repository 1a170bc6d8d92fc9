//! The search's numbers, one to a line. Margins are in centipawns, depths in plies. One with a range can be tuned.

mod tunable;

#[cfg(feature = "tune")]
pub(crate) use tunable::Tunable;
use tunable::params;

/// Reductions are summed in these parts of a ply.
pub(super) const PLY: i32 = 1024;
/// By role, for leaving a square that a lesser piece attacks.
pub(super) const ESCAPE_BONUS: [i32; 6] = [0, 7000, 7000, 11_000, 16_000, 0];

params! {
    /// How many more moves a sudden-death game is budgeted to last.
    time_moves_left = 20 in 12..=32;
    // A move's share of the clock is scaled by a percentage for each of these: how long the best move has led, how often
    // it has changed, the share of the nodes that went to other moves, a falling score, a score that is far from the
    // evaluation, and the material left.
    time_unstable = 140 in 100..=200;
    time_per_stable_iteration = 8 in 0..=12;
    time_no_change = 90 in 60..=120;
    time_per_change = 22 in 0..=50;
    time_all_effort = 60 in 30..=100;
    time_spread_effort = 175 in 60..=280;
    time_per_centipawn_lost = 3 in 0..=6;
    time_least_worry = 85 in 60..=100;
    time_most_worry = 150 in 100..=220;
    time_no_gap = 87 in 60..=120;
    time_wide_gap = 140 in 100..=200;
    time_bare_board = 148 in 90..=200;
    time_full_board = 68 in 40..=110;

    aspiration_min_depth = 4;
    aspiration_width = 9 in 3..=24;

    // A TT entry that is up to this many plies too shallow still cuts off, if it beats beta by the margin.
    tt_probcut_depth_slack = 4 in 2..=6;
    tt_probcut_margin = 200 in 100..=400;

    hindsight_margin = 36 in 0..=150;

    // Reverse futility pruning (RFP) and razoring.
    rfp_max_depth = 10 in 5..=15;
    rfp_per_ply = 59 in 20..=110;
    rfp_per_ply_squared = 5 in 0..=14;
    rfp_improving = 62 in 10..=110;
    rfp_opponent_worsening = 14 in 0..=40;
    rfp_cut_node = 20 in 0..=60;
    /// For a saturated history of the opponent's last move.
    rfp_history = 20 in 0..=60;
    /// For every 64 centipawns of correction.
    rfp_doubt = 38 in 0..=90;
    rfp_threatened = 12 in -10..=50;
    rfp_unthreatened = -12 in -50..=10;
    rfp_min = 26 in 0..=60;
    razor_max_depth = 3 in 1..=6;
    razor_base = 180 in 50..=400;
    razor_per_ply_squared = 130 in 40..=260;

    // Null move pruning (NMP).
    nmp_min_depth = 3 in 1..=5;
    nmp_margin = 60 in 0..=200;
    nmp_margin_per_ply = -10 in -24..=0;
    nmp_improving = 20 in 0..=60;
    nmp_reduction = 4096 in 2500..=6500;
    nmp_reduction_per_ply = 480 in 200..=700;
    nmp_surplus_per_ply = 120 in 50..=240;
    nmp_verify_depth = 14;

    probcut_min_depth = 5 in 3..=7;
    probcut_margin = 95 in 40..=200;
    probcut_improving_discount = 30 in 0..=60;
    probcut_reduction = 4 in 2..=6;

    // Internal iterative reduction (IIR).
    iir_min_depth = 4 in 2..=7;
    /// A TT move from a search that was shallower by more than this counts as none.
    iir_tt_depth_slack = 4 in 2..=8;

    // Pruning in the move loop: late move pruning (LMP), futility, history and static exchange evaluation (SEE).
    // LMP's move counts are in 64ths.
    lmp_base = 96 in 40..=260;
    lmp_slope = 32 in 10..=64;
    lmp_improving_base = 205 in 80..=400;
    lmp_improving_slope = 49 in 12..=90;
    /// By what percentage they shrink at 100 centipawns below alpha, and grow at as many above.
    lmp_deficit = 58 in 10..=90;
    /// And by what percentage they grow at a cut node.
    lmp_cut_node = 16 in 0..=50;
    /// What a quiet move's saturated history adds.
    lmp_history = 100 in 0..=240;
    futility_max_depth = 8 in 4..=12;
    futility_base = 70 in 0..=180;
    futility_per_ply = 51 in 20..=120;
    /// For a saturated history.
    futility_history = 19 in 0..=120;
    /// For every 64 centipawns of correction.
    futility_doubt = 32 in 0..=90;
    /// For each nat of the policy head's surprise.
    futility_per_nat = 9 in 0..=30;
    noisy_futility_max_depth = 5;
    noisy_futility_per_ply = 90 in 30..=180;
    history_pruning_max_depth = 5;
    history_pruning_per_ply = -8000 in -14_000..=-2000;
    see_quiet_per_ply_squared = -35 in -60..=-10;
    see_noisy_per_ply = -105 in -160..=-30;
    history_per_see_centipawn = 55 in 24..=140;

    siege_futility_max_depth = 2;
    /// From this depth on, the besieger's checks are tried whatever they lose.
    siege_sacrifice_min_depth = 4;

    // A search for mate divides the evaluation, and values each square that the defender's king can flee to.
    mate_eval_divisor = 12;
    mate_per_flight = 100;
    mate_usual_flights = 2;

    singular_min_depth = 6 in 4..=9;
    singular_tt_depth_slack = 3 in 1..=5;
    /// In 64ths, the share of the depth to which the other moves are searched.
    singular_depth_share = 28 in 16..=44;
    /// For every 64 plies of depth.
    singular_margin = 53 in 16..=110;
    singular_margin_tt_pv = 80 in 16..=180;
    double_extension_margin = 10 in 0..=30;
    triple_extension_margin = 43 in 10..=130;
    /// What both grow by on the principal variation.
    pv_extension_margin = 80 in 20..=200;
    /// At lower depths a TT move that cut off is extended if the evaluation is this far short.
    shallow_singular_margin = 8 in -10..=70;

    // Late move reductions (LMR), in parts of a ply.
    lmr_quiet_base = 550 in 0..=1800;
    lmr_quiet_slope = 520 in 300..=750;
    lmr_noisy_base = -200 in -1400..=800;
    lmr_noisy_slope = 290 in 100..=550;
    lmr_non_pv = 800 in 0..=1600;
    lmr_pv = 500 in -200..=1200;
    /// On the principal variation, for a window as wide as the root's.
    lmr_wide_window = -800 in -1600..=0;
    lmr_cut_node = 1700 in 500..=2900;
    lmr_not_improving = 600 in 0..=1400;
    lmr_noisy_tt_move = 900 in 0..=1800;
    many_cutoffs = 3 in 1..=5;
    lmr_many_cutoffs = 1000 in 0..=1600;
    lmr_tt_pv = -1000 in -2000..=0;
    lmr_tt_pv_fails_low = 500 in 0..=1400;
    lmr_tt_pv_deep = -500 in -1400..=0;
    lmr_no_tt_move = 400 in 0..=1600;
    lmr_after_singular = 300 in 0..=900;
    lmr_after_new_best = 400 in 0..=1200;
    lmr_killer = -580 in -1400..=200;
    /// For each centipawn of correction, and for each that the evaluation lacks to alpha.
    lmr_doubt = -8 in -30..=0;
    lmr_deficit = 3 in 0..=10;
    lmr_check = -800 in -1800..=0;
    lmr_siege = -600 in -1400..=0;
    lmr_siege_check = -900 in -1800..=0;
    lmr_history_per_ply = 10_000 in 4000..=18_000;
    lmr_deeper_margin = 30 in 0..=80;
    lmr_shallower_margin = 6 in 0..=16;

    // Quiescence search (QS).
    qs_futility_margin = 170 in 30..=300;
    qs_see_threshold = -30 in -120..=0;
    qs_max_moves = 3 in 1..=5;

    /// What orders moves beside their history, in its units.
    capture_bonus_per_centipawn = 24 in 6..=48;
    check_bonus = 8000 in 0..=16_000;
    /// A capture is tried before the quiet moves unless it loses more than this.
    good_noisy_max_loss = 35 in 0..=120;

    // The histories' say, in 64ths.
    weight_butterfly = 48 in 10..=110;
    weight_threats = 32 in 0..=80;
    weight_pawns = 32 in 0..=90;
    weight_one_ply_ago = 64 in 20..=120;
    weight_two_plies_ago = 58 in 20..=120;
    weight_four_plies_ago = 32 in 0..=80;
    weight_six_plies_ago = 16 in 0..=60;
    weight_pawn_correction = 52 in 0..=140;
    weight_piece_correction = 64 in 0..=140;
    weight_minor_correction = 38 in 0..=100;
    weight_major_correction = 24 in 0..=100;
    weight_threat_correction = 24 in 0..=100;
    weight_sequence_correction = 80 in 0..=140;
    weight_plan_correction = 40 in 0..=120;
    correction_rate = 24 in 6..=56;
    correction_bonus_max = 4096 in 1500..=7000;

    history_bonus_per_ply = 330 in 100..=600;
    history_bonus_base = -100 in -300..=200;
    history_bonus_max = 2450 in 1000..=3600;
    history_malus_per_ply = 330 in 100..=600;
    history_malus_base = -100 in -300..=200;
    history_malus_max = 1700 in 1000..=3600;
    /// A cutoff by this much teaches as if it were a ply deeper.
    big_cutoff = 80 in 10..=200;
    /// In 64ths, what each move's malus keeps of the one before.
    malus_kept = 60 in 48..=64;
    // The share of the bonus, in 64ths, for a first move's cutoff at a low depth, and for a reduced move that holds.
    easy_cutoff_max_depth = 3;
    easy_cutoff_share = 32 in 0..=80;
    research_share = 32 in 0..=100;
    // The same for the best move of an exact score, and against an early move that the TT refutes.
    exact_share = 48 in 0..=90;
    exact_max_tried = 6;
    refuted_share = 40 in 0..=80;
    refuted_max_number = 3;
    // The same for a move that no reply refuted: if one was expected or not, if the score fell, and if it came late.
    upset_share = 32 in 0..=90;
    expected_share = 8 in 0..=40;
    upset_fall = 70;
    upset_fall_share = 24 in 0..=70;
    upset_late_number = 8;
    upset_late_share = 33 in 0..=70;
    /// In 64ths, what the butterfly history keeps from one search to the next.
    butterfly_kept = 52 in 32..=64;
    /// What having the move is worth.
    tempo = 15 in 0..=45;
    gain_bonus_per_centipawn = 16 in 0..=26;
    gain_bonus_max = 800 in 200..=1600;

    // What the policy head's surprise at a move costs it. A nat is 64 of surprise.
    policy_min_depth = 1 in 1..=4;
    policy_hope_base = 0 in -120..=120;
    policy_hope_per_ply = 50 in 10..=110;
    lmr_bleak = 300 in -200..=1000;
    malus_per_surprise = 100 in 0..=240;
    policy_max_surprise = 450 in 250..=700;
    policy_usual_surprise = 200 in 50..=400;
    lmr_per_nat = 320 in 0..=900;
    /// The surprise from which a move at depth 0 is skipped, and what each ply adds to it.
    policy_pruning_base = 310 in 150..=600;
    policy_pruning_per_ply = 70 in 10..=160;

    /// A tablebase result is stored as if it had been searched this much deeper.
    tablebase_depth_bonus = 6;

    // A root move is handicapped by so many centipawns for each bit of its surprise, over the depth plus an offset.
    guard_weight = 36 in 0..=120;
    guard_depth_offset = 8;
    guard_max_surprise = 40 in 10..=90;
    /// A root move's probe is reduced by how unnatural the hint finds it, in tenths of a bit.
    usual_surprise = 18;
    max_surprise = 87;
    lmr_per_surprise = 20;
    /// A root score that falls by more than this and the greatest handicap lifts the guard. Smaller falls are noise.
    alarming_fall = 30;
}
