//! What a move does, in words to follow its name.

use shakmaty::{CastlingSide, Rank, Role, Square};

use super::{
    motif::{deed, noun, piece_name, place},
    technique::method,
};
use crate::{
    chess::role_name,
    motif::{CheckKind, FileState, Finding, MatePattern, MaterialGain, Motif, Reason, Reasons, Sector},
};

/// `develops the knight`
pub(crate) fn phrase(reason: &Reason) -> String {
    veiled_phrase(reason, None)
}

/// `develops the knight and defends the pawn on e5`, unless there is no reason.
pub(crate) fn clause(reasons: &Reasons) -> Option<String> {
    veiled_clause(reasons, None)
}

/// The same without naming the `secret` square, which would give the move away.
pub(crate) fn veiled_clause(reasons: &Reasons, secret: Option<Square>) -> Option<String> {
    joined(reasons, |reason| veiled_phrase(reason, secret))
}

/// The same for after a "which", where it can have none of its own.
pub(super) fn brief_clause(reasons: &Reasons) -> Option<String> {
    joined(reasons, |reason| match *reason {
        Reason::Motif(Finding { ply: 1.., san, motif }) => format!("leads to {} with {san}", noun(motif)),
        Reason::Poisons { capture, answer } => format!("answers {capture} with {}", answer.san),
        _ => phrase(reason),
    })
}

fn joined(reasons: &Reasons, phrase: impl Fn(&Reason) -> String) -> Option<String> {
    let phrases: Vec<String> = reasons.iter().map(phrase).collect();
    match &phrases[..] {
        [] => None,
        [only] => Some(only.clone()),
        [first, last] if !reasons.iter().next().is_some_and(names_two_things) => Some(format!("{first} and {last}")),
        [others @ .., last] => Some(format!("{}, and {last}", others.join(", "))),
    }
}

/// Such a phrase may have an "and" or a comma of its own.
fn names_two_things(reason: &Reason) -> bool {
    match reason {
        Reason::Wins(gain) => gain.won.len() + gain.lost.len() > 1,
        other => matches!(other, Reason::Forks(_) | Reason::Motif(_) | Reason::Poisons { .. } | Reason::Lends { .. }),
    }
}

fn veiled_phrase(reason: &Reason, secret: Option<Square>) -> String {
    let on = |square| place(" on", square, secret);
    let name = |piece| piece_name(piece, secret);
    match *reason {
        Reason::Checkmates(MatePattern::Other) => "gives checkmate".into(),
        Reason::Checkmates(pattern) => format!("gives {}", noun(Motif::Mate(pattern))),
        Reason::ForcesMate { moves, pattern } => format!("forces {} in {moves}", noun(Motif::Mate(pattern))),
        Reason::Motif(Finding { ply: 0, motif, .. }) => deed(motif, secret),
        Reason::Motif(Finding { motif, .. }) if secret.is_some() => format!("leads to {}", noun(motif)),
        Reason::Motif(Finding { san, motif: Motif::Promotion(_), .. }) => format!("leads to promotion with {san}"),
        Reason::Motif(Finding { san, motif, .. }) => format!("leads to {san}, which {}", deed(motif, None)),
        Reason::Threatens(_) | Reason::Poisons { .. } | Reason::Lends { .. } if secret.is_some() => {
            "prepares a tactic".into()
        }
        Reason::Threatens(san) => format!("threatens {san}"),
        Reason::ThreatensToPromote => "threatens to promote".into(),
        Reason::MeetsThreat(_) if secret.is_some() => "meets a threat".into(),
        Reason::MeetsThreat(san) => format!("meets the threat of {san}"),
        Reason::Poisons { capture, answer: Finding { san, motif: Motif::Mate(_), .. } } => {
            format!("answers {capture} with {san}")
        }
        Reason::Poisons { capture, answer } => {
            format!("answers {capture} with {}, which {}", answer.san, deed(answer.motif, None))
        }
        Reason::Lends { role, capture, answer } => {
            format!("only lends the {}, as {capture} meets {answer}", role_name(role))
        }
        Reason::Follows(technique) => method(technique),
        Reason::OutsidePasser => "uses the outside passed pawn to draw the king away from its own pawns".into(),
        Reason::GetsBehindPawn(square) => format!("puts the rook behind the passed pawn{}", on(square)),
        Reason::CutsOffKing(_) if secret.is_some() => "cuts the king off from the pawn".into(),
        Reason::CutsOffKing(file) => format!("cuts the king off from the pawn along the {file}-file"),
        Reason::LeavesDrawn => "leaves the game a draw, as neither side has the material to force mate".into(),
        Reason::ThreatensMate(square) => format!("threatens mate{}", on(square)),
        Reason::StopsMate(square) => format!("stops the threat of mate{}", on(square)),
        Reason::Wins(ref gain) => format!("wins {}", material(gain)),
        Reason::Promotes(role) => format!("promotes to a {}", role_name(role)),
        Reason::Captures(role) => format!("takes the {}", role_name(role)),
        Reason::Recaptures(square) => format!("recaptures{}", on(square)),
        Reason::Trades { given, taken, is_ahead } => {
            let when = if is_ahead { " while ahead in material" } else { "" };
            if given == taken {
                format!("trades {}s{when}", role_name(given))
            } else {
                format!("trades {} for {}{when}", role_name(given), role_name(taken))
            }
        }
        Reason::OffersTrade(role) => format!("offers a trade of {}s", role_name(role)),
        Reason::Forks([first, second]) => format!("forks {} and {}", name(first), name(second)),
        Reason::Pins { pinned, shielded } => format!("pins {} to the {}", name(pinned), role_name(shielded)),
        Reason::Checks(CheckKind::Direct) => "gives check".into(),
        Reason::Checks(CheckKind::Discovered) => "uncovers a check".into(),
        Reason::Checks(CheckKind::Double) => "gives double check".into(),
        Reason::EscapesCheck => "gets out of check".into(),
        Reason::BlocksCheck => "blocks the check".into(),
        Reason::Attacks(target) => format!("attacks {}", name(target)),
        Reason::Saves(role) => format!("saves the attacked {}", role_name(role)),
        Reason::Defends(ward) => format!("defends {}", name(ward)),
        Reason::Castles(CastlingSide::KingSide) => "castles kingside".into(),
        Reason::Castles(CastlingSide::QueenSide) => "castles queenside".into(),
        Reason::Develops(role) => format!("develops the {}", role_name(role)),
        Reason::FreesBishop(square) => format!("opens a line for the bishop{}", on(square)),
        Reason::OccupiesCentre => "takes a share of the centre".into(),
        Reason::FightsForCentre(square) => format!("fights for {square} in the centre"),
        Reason::Centralises(role) => format!("brings the {} to the centre", role_name(role)),
        Reason::TakesFile(file, FileState::Open) => format!("takes the open {file}-file"),
        Reason::TakesFile(file, FileState::HalfOpen) => format!("takes the half-open {file}-file"),
        Reason::TakesFile(file, FileState::Contested) => format!("contests the open {file}-file"),
        Reason::TakesFile(file, FileState::Doubled) => format!("doubles rooks on the {file}-file"),
        Reason::InvadesRank(Rank::Second) => "invades the second rank".into(),
        Reason::InvadesRank(_) => "invades the seventh rank".into(),
        Reason::TakesOutpost(square) => format!("takes the outpost{}", on(square)),
        Reason::BreaksAgainst(square) => format!("breaks against the pawn{}", on(square)),
        Reason::PushesPassedPawn => "pushes the passed pawn".into(),
        Reason::MakesPassedPawn => "makes a passed pawn".into(),
        Reason::ActivatesKing => "activates the king".into(),
        Reason::PressesKing => "adds to the pressure around the king".into(),
        Reason::StormsKing => "sends a pawn towards the enemy king".into(),
        Reason::GuardsKing => "helps to guard the king".into(),
        Reason::MakesLuft => "gives the king an escape square".into(),
        Reason::GainsSpace(Sector::Queenside) => "gains space on the queenside".into(),
        Reason::GainsSpace(Sector::Centre) => "gains space in the centre".into(),
        Reason::GainsSpace(Sector::Kingside) => "gains space on the kingside".into(),
        Reason::GainsScope(role) => format!("gives the {} more scope", role_name(role)),
    }
}

/// `a knight`, `the exchange`, `the queen and two pawns for a rook`
pub(super) fn material(gain: &MaterialGain) -> String {
    match (&gain.won[..], &gain.lost[..]) {
        ([Role::Rook], [Role::Knight | Role::Bishop]) => "the exchange".into(),
        (won, []) => pieces(won),
        (won, lost) => format!("{} for {}", pieces(won), pieces(lost)),
    }
}

fn pieces(roles: &[Role]) -> String {
    let named = |role| match roles.iter().filter(|&&own| own == role).count() {
        0 => None,
        1 => Some(format!("{} {}", if role == Role::Queen { "the" } else { "a" }, role_name(role))),
        2 => Some(format!("two {}s", role_name(role))),
        3 => Some(format!("three {}s", role_name(role))),
        count => Some(format!("{count} {}s", role_name(role))),
    };
    match &Role::ALL.into_iter().rev().filter_map(named).collect::<Vec<_>>()[..] {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        all => all.concat(),
    }
}
