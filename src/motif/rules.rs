//! The knowledge base: what a move can be seen to do. A rule speaks only of what is true on the board, or of what
//! the search has shown.

use super::{MoveFacts, Reason, positional, tactical, textbook};

/// Something that a move does. To a plan, it is a tactic.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tactic {
    Mate,
    LeaveDrawn,
    WinMaterial,
    Promote,
    ThreatenMate,
    StopMate,
    Recapture,
    Fork,
    Pin,
    Check,
    MeetCheck,
    Trade,
    Capture,
    Castle,
    Develop,
    Save,
    Defend,
    Attack,
    OutsidePasser,
    RookBehindPawn,
    CutOff,
    PassedPawn,
    Outpost,
    OpenFile,
    SeventhRank,
    PawnBreak,
    Centre,
    FreeBishop,
    ActivateKing,
    OfferTrade,
    AimAtKing,
    PawnStorm,
    GuardKing,
    Luft,
    Space,
    Scope,
    // These rest on a line or on a search of their own, and have no rule here.
    Combine,
    Sacrifice,
    SaveGame,
    Manoeuvre,
    Technique,
    Threaten,
    ThreatenPromotion,
    MeetThreat,
}

pub(crate) struct Rule {
    pub(crate) tactic: Tactic,
    /// The particulars, if the move does it.
    pub(crate) recognise: fn(&MoveFacts) -> Option<Reason>,
    /// What need not be said as well.
    pub(crate) implies: &'static [Tactic],
}

const fn rule(tactic: Tactic, recognise: fn(&MoveFacts) -> Option<Reason>, implies: &'static [Tactic]) -> Rule {
    Rule { tactic, recognise, implies }
}

/// What is most worth saying comes first.
pub(crate) const RULES: [Rule; 36] = {
    #[allow(clippy::enum_glob_use, reason = "it keeps each row of the table to one line")]
    use Tactic::*;
    [
        rule(Mate, tactical::mates, &[]),
        rule(LeaveDrawn, tactical::leaves_drawn, &[]),
        rule(Promote, tactical::promotes, &[Attack, AimAtKing, Save]),
        rule(ThreatenMate, tactical::threatens_mate, &[Attack, AimAtKing]),
        rule(StopMate, tactical::stops_mate, &[Defend]),
        rule(Fork, tactical::forks, &[Check, Attack]),
        rule(WinMaterial, tactical::wins_material, &[Capture, Trade]),
        rule(Recapture, tactical::recaptures, &[Capture, Trade, MeetCheck]),
        rule(Trade, tactical::trades, &[Capture]),
        rule(Capture, tactical::captures, &[]),
        rule(MeetCheck, tactical::meets_check, &[]),
        rule(Castle, positional::castles, &[]),
        rule(Develop, positional::develops, &[Scope, AimAtKing, GuardKing]),
        rule(Save, tactical::saves, &[]),
        rule(Pin, tactical::pins, &[Attack]),
        rule(Check, tactical::checks, &[OpenFile]),
        rule(Defend, tactical::defends, &[]),
        rule(OutsidePasser, textbook::outside_passer, &[PassedPawn]),
        rule(RookBehindPawn, textbook::behind_pawn, &[Attack, OpenFile]),
        rule(CutOff, textbook::cuts_off, &[OpenFile]),
        rule(PassedPawn, positional::pushes_passed_pawn, &[Space, Centre, PawnStorm]),
        rule(PawnBreak, positional::breaks, &[Attack, Space, Centre]),
        rule(OfferTrade, tactical::offers_trade, &[Attack]),
        rule(Attack, tactical::attacks, &[]),
        rule(Outpost, positional::takes_outpost, &[Centre]),
        rule(OpenFile, positional::takes_open_file, &[]),
        rule(SeventhRank, positional::takes_seventh_rank, &[]),
        rule(Centre, positional::takes_centre, &[Space]),
        rule(FreeBishop, positional::frees_bishop, &[Luft]),
        rule(ActivateKing, positional::activates_king, &[]),
        rule(AimAtKing, positional::aims_at_king, &[]),
        rule(PawnStorm, positional::storms_king, &[Space]),
        rule(GuardKing, positional::guards_king, &[]),
        rule(Luft, positional::makes_luft, &[]),
        rule(Space, positional::gains_space, &[]),
        rule(Scope, positional::gains_scope, &[]),
    ]
};

/// These are said only when there is little else: beside a tactic they would be beside the point.
pub(super) const ASIDES: [Tactic; 6] =
    [Tactic::AimAtKing, Tactic::PawnStorm, Tactic::GuardKing, Tactic::Luft, Tactic::Space, Tactic::Scope];
/// Beside these, little else is worth saying.
pub(super) const MAIN_TACTICS: [Tactic; 6] =
    [Tactic::Combine, Tactic::Sacrifice, Tactic::SaveGame, Tactic::WinMaterial, Tactic::Fork, Tactic::Promote];

/// Every rule that fires, with what it found.
pub(crate) fn findings(facts: &MoveFacts) -> impl Iterator<Item = (&'static Rule, Reason)> {
    RULES.iter().filter_map(|rule| Some((rule, (rule.recognise)(facts)?)))
}
