//! The search's tunable numbers, one to a line. Margins are in centipawns, depths in plies.

pub(super) const ASPIRATION_MIN_DEPTH: i32 = 4;
pub(super) const ASPIRATION_WIDTH: i32 = 9;

pub(super) const HINDSIGHT_MARGIN: i32 = 50;

// Reverse futility pruning (RFP) and razoring.
pub(super) const RFP_MAX_DEPTH: i32 = 10;
pub(super) const RFP_PER_PLY: i32 = 62;
pub(super) const RFP_PER_PLY_SQUARED: i32 = 5;
pub(super) const RFP_MIN: i32 = 22;
pub(super) const RAZOR_MAX_DEPTH: i32 = 3;
pub(super) const RAZOR_BASE: i32 = 180;
pub(super) const RAZOR_PER_PLY_SQUARED: i32 = 130;

// Null move pruning (NMP).
pub(super) const NMP_MIN_DEPTH: i32 = 3;
pub(super) const NMP_MARGIN: i32 = 60;
pub(super) const NMP_MARGIN_PER_PLY: i32 = -10;
pub(super) const NMP_REDUCTION: i32 = 4;
pub(super) const NMP_SURPLUS_PER_PLY: i32 = 120;
pub(super) const NMP_VERIFY_DEPTH: i32 = 14;

pub(super) const PROBCUT_MIN_DEPTH: i32 = 5;
pub(super) const PROBCUT_MARGIN: i32 = 140;
pub(super) const PROBCUT_IMPROVING_DISCOUNT: i32 = 30;
pub(super) const PROBCUT_REDUCTION: i32 = 4;

// Internal iterative reduction (IIR).
pub(super) const IIR_MIN_DEPTH: i32 = 4;

// Pruning in the move loop: late move pruning (LMP), futility, history and static exchange evaluation (SEE).
pub(super) const LMP_BASE: i32 = 3;
pub(super) const FUTILITY_MAX_DEPTH: i32 = 8;
pub(super) const FUTILITY_BASE: i32 = 70;
pub(super) const FUTILITY_PER_PLY: i32 = 58;
pub(super) const HISTORY_PRUNING_MAX_DEPTH: i32 = 5;
pub(super) const HISTORY_PRUNING_PER_PLY: i32 = -8000;
pub(super) const SEE_QUIET_PER_PLY_SQUARED: i32 = -20;
pub(super) const SEE_NOISY_PER_PLY: i32 = -90;
pub(super) const HISTORY_PER_SEE_CENTIPAWN: i32 = 64;

pub(super) const SIEGE_FUTILITY_MAX_DEPTH: i32 = 2;
/// From this depth on, the besieger's checks are tried whatever they lose.
pub(super) const SIEGE_SACRIFICE_MIN_DEPTH: i32 = 4;

pub(super) const SINGULAR_MIN_DEPTH: i32 = 6;
pub(super) const SINGULAR_TT_DEPTH_SLACK: i32 = 3;
/// For every four plies of depth.
pub(super) const SINGULAR_MARGIN: i32 = 3;
pub(super) const SINGULAR_MARGIN_TT_PV: i32 = 5;
pub(super) const DOUBLE_EXTENSION_MARGIN: i32 = 10;
pub(super) const TRIPLE_EXTENSION_MARGIN: i32 = 60;

/// Late move reductions (LMR) are summed in these parts of a ply.
pub(super) const PLY: i32 = 1024;
pub(super) const LMR_QUIET_BASE: i32 = 900;
pub(super) const LMR_QUIET_SLOPE: i32 = 520;
pub(super) const LMR_NOISY_BASE: i32 = -400;
pub(super) const LMR_NOISY_SLOPE: i32 = 290;
pub(super) const LMR_NON_PV: i32 = 700;
pub(super) const LMR_CUT_NODE: i32 = 1700;
pub(super) const LMR_NOT_IMPROVING: i32 = 600;
pub(super) const LMR_NOISY_TT_MOVE: i32 = 900;
pub(super) const MANY_CUTOFFS: u32 = 3;
pub(super) const LMR_MANY_CUTOFFS: i32 = 700;
pub(super) const LMR_TT_PV: i32 = -1000;
pub(super) const LMR_CHECK: i32 = -800;
pub(super) const LMR_SIEGE: i32 = -600;
pub(super) const LMR_SIEGE_CHECK: i32 = -900;
pub(super) const LMR_HISTORY_PER_PLY: i32 = 10_000;
pub(super) const LMR_DEEPER_MARGIN: i32 = 30;
pub(super) const LMR_SHALLOWER_MARGIN: i32 = 6;

// Quiescence search (QS).
pub(super) const QS_FUTILITY_MARGIN: i32 = 150;
pub(super) const QS_SEE_THRESHOLD: i32 = -30;
pub(super) const QS_MAX_MOVES: i32 = 3;

/// What orders moves beside their history, in its units.
pub(super) const CAPTURE_BONUS_PER_CENTIPAWN: i32 = 24;
pub(super) const CHECK_BONUS: i32 = 6000;
/// By role, for leaving a square that a lesser piece attacks.
pub(super) const ESCAPE_BONUS: [i32; 6] = [0, 7000, 7000, 11_000, 16_000, 0];

pub(super) const HISTORY_BONUS_PER_PLY: i32 = 330;
pub(super) const HISTORY_BONUS_BASE: i32 = -100;
pub(super) const HISTORY_BONUS_MAX: i32 = 2200;
/// What having the move is worth.
pub(super) const TEMPO: i32 = 19;
pub(super) const GAIN_BONUS_PER_CENTIPAWN: i32 = 12;
pub(super) const GAIN_BONUS_MAX: i32 = 700;

/// A tablebase result is stored as if it had been searched this much deeper.
pub(super) const TABLEBASE_DEPTH_BONUS: i32 = 6;

/// A root move's probe is reduced by how unnatural the hint finds it, in tenths of a bit.
pub(super) const USUAL_SURPRISE: i32 = 18;
pub(super) const MAX_SURPRISE: i32 = 87;
pub(super) const LMR_PER_SURPRISE: i32 = 20;
/// A root score that falls by more than this and the margin lifts the guard. Smaller falls are noise.
pub(super) const ALARMING_FALL: i32 = 30;
