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
    aspiration_min_depth = 4;
    aspiration_width = 9 in 3..=24;

    hindsight_margin = 50 in 0..=150;

    // Reverse futility pruning (RFP) and razoring.
    rfp_max_depth = 10;
    rfp_per_ply = 62 in 20..=110;
    rfp_per_ply_squared = 5 in 0..=14;
    rfp_min = 22 in 0..=60;
    razor_max_depth = 3;
    razor_base = 180 in 50..=400;
    razor_per_ply_squared = 130 in 40..=260;

    // Null move pruning (NMP).
    nmp_min_depth = 3;
    nmp_margin = 60 in 0..=200;
    nmp_margin_per_ply = -10 in -24..=0;
    nmp_reduction = 4;
    nmp_surplus_per_ply = 120 in 50..=240;
    nmp_verify_depth = 14;

    probcut_min_depth = 5;
    probcut_margin = 140 in 60..=260;
    probcut_improving_discount = 30 in 0..=60;
    probcut_reduction = 4;

    // Internal iterative reduction (IIR).
    iir_min_depth = 4;

    // Pruning in the move loop: late move pruning (LMP), futility, history and static exchange evaluation (SEE).
    lmp_base = 3;
    futility_max_depth = 8;
    futility_base = 70 in 0..=180;
    futility_per_ply = 58 in 20..=120;
    history_pruning_max_depth = 5;
    history_pruning_per_ply = -8000 in -14_000..=-2000;
    see_quiet_per_ply_squared = -20 in -40..=-4;
    see_noisy_per_ply = -90 in -160..=-30;
    history_per_see_centipawn = 64 in 24..=140;

    siege_futility_max_depth = 2;
    /// From this depth on, the besieger's checks are tried whatever they lose.
    siege_sacrifice_min_depth = 4;

    singular_min_depth = 6;
    singular_tt_depth_slack = 3;
    /// For every four plies of depth.
    singular_margin = 3 in 1..=8;
    singular_margin_tt_pv = 5 in 1..=12;
    double_extension_margin = 10 in 0..=30;
    triple_extension_margin = 60 in 10..=130;

    // Late move reductions (LMR), in parts of a ply.
    lmr_quiet_base = 900 in 0..=1800;
    lmr_quiet_slope = 520 in 300..=750;
    lmr_noisy_base = -400 in -1400..=800;
    lmr_noisy_slope = 290 in 100..=550;
    lmr_non_pv = 700 in 0..=1600;
    lmr_cut_node = 1700 in 500..=2900;
    lmr_not_improving = 600 in 0..=1400;
    lmr_noisy_tt_move = 900 in 0..=1800;
    many_cutoffs = 3;
    lmr_many_cutoffs = 700 in 0..=1600;
    lmr_tt_pv = -1000 in -2000..=0;
    lmr_check = -800 in -1800..=0;
    lmr_siege = -600 in -1400..=0;
    lmr_siege_check = -900 in -1800..=0;
    lmr_history_per_ply = 10_000 in 4000..=18_000;
    lmr_deeper_margin = 30 in 0..=80;
    lmr_shallower_margin = 6 in 0..=16;

    // Quiescence search (QS).
    qs_futility_margin = 150 in 30..=300;
    qs_see_threshold = -30 in -120..=0;
    qs_max_moves = 3;

    /// What orders moves beside their history, in its units.
    capture_bonus_per_centipawn = 24 in 6..=48;
    check_bonus = 6000 in 0..=16_000;

    history_bonus_per_ply = 330 in 100..=600;
    history_bonus_base = -100 in -300..=200;
    history_bonus_max = 2200 in 1000..=3600;
    /// What having the move is worth.
    tempo = 19 in 0..=45;
    gain_bonus_per_centipawn = 12 in 0..=26;
    gain_bonus_max = 700 in 200..=1600;

    /// A tablebase result is stored as if it had been searched this much deeper.
    tablebase_depth_bonus = 6;

    /// A root move's probe is reduced by how unnatural the hint finds it, in tenths of a bit.
    usual_surprise = 18;
    max_surprise = 87;
    lmr_per_surprise = 20;
    /// A root score that falls by more than this and the margin lifts the guard. Smaller falls are noise.
    alarming_fall = 30;
}
