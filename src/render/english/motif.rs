//! A motif in words.

use shakmaty::{Role, Square};

use crate::{
    chess::role_name,
    motif::{MatePattern, Motif, Placed},
};

/// ` on e5`, or nothing if the square is the `secret` that would give a move away.
pub(super) fn place(preposition: &str, square: Square, secret: Option<Square>) -> String {
    if Some(square) == secret { String::new() } else { format!("{preposition} {square}") }
}

/// `the queen`, `the rook on a8`
pub(super) fn piece_name(Placed { role, square }: Placed, secret: Option<Square>) -> String {
    let is_only_one = matches!(role, Role::King | Role::Queen);
    format!("the {}{}", role_name(role), if is_only_one { String::new() } else { place(" on", square, secret) })
}

/// `skewers the king and the rook on a7`
pub(super) fn deed(motif: Motif, secret: Option<Square>) -> String {
    let name = |piece| piece_name(piece, secret);
    match motif {
        Motif::Fork([first, second]) => format!("forks {} and {}", name(first), name(second)),
        Motif::Pin { pinned, shielded, is_new } => {
            let verb = if is_new { "pins" } else { "exploits the pin of" };
            format!("{verb} {} to the {}", name(pinned), role_name(shielded))
        }
        Motif::Skewer { front, back } => format!("skewers {} and {}", name(front), name(back)),
        Motif::DiscoveredAttack { by, target, second } => {
            let what =
                if target.role == Role::King { "a check".into() } else { format!("an attack on {}", name(target)) };
            let also = second.map(|second| format!(" while it attacks {}", name(second))).unwrap_or_default();
            format!("uncovers {what} by {}{also}", name(by))
        }
        Motif::DoubleCheck => "gives double check".into(),
        Motif::Traps(prey) => format!("traps {}", name(prey)),
        Motif::Deflection { guard, post } => {
            format!("deflects {}{}", name(guard), place(" from guarding", post, secret))
        }
        Motif::Attraction { lured, to } => format!("lures the {}{}", role_name(lured), place(" to", to, secret)),
        Motif::RemovesDefender { defender, ward } => {
            format!("removes the {} that defends {}", role_name(defender), name(ward))
        }
        Motif::Sacrifice { role, is_against_king } => {
            format!("sacrifices the {}{}", role_name(role), if is_against_king { " against the king" } else { "" })
        }
        Motif::InBetween(square) => format!("comes in between, before the recapture{}", place(" on", square, secret)),
        Motif::TakesHanging(prey) => format!("takes {}, which is undefended", name(prey)),
        Motif::Promotion(role) => format!("promotes to a {}", role_name(role)),
        Motif::Mate(_) => format!("gives {}", noun(motif)),
        Motif::PerpetualCheck | Motif::Stalemate => format!("forces a draw by {}", noun(motif)),
        Motif::Zugzwang => "puts the opponent in zugzwang".into(),
        Motif::Opposition => "takes the opposition".into(),
    }
}

/// `a skewer`
pub(super) fn noun(motif: Motif) -> &'static str {
    match motif {
        Motif::Fork(_) => "a fork",
        Motif::Pin { .. } => "a pin",
        Motif::Skewer { .. } => "a skewer",
        Motif::DiscoveredAttack { .. } => "a discovered attack",
        Motif::DoubleCheck => "a double check",
        Motif::Traps(_) => "a trapped piece",
        Motif::Deflection { .. } => "a deflection",
        Motif::Attraction { .. } => "a decoy",
        Motif::RemovesDefender { .. } => "the removal of a defender",
        Motif::Sacrifice { .. } => "a sacrifice",
        Motif::InBetween(_) => "an in-between move",
        Motif::TakesHanging(_) => "the capture of a loose piece",
        Motif::Promotion(_) => "promotion",
        Motif::Mate(MatePattern::BackRank) => "back-rank mate",
        Motif::Mate(MatePattern::Smothered) => "smothered mate",
        Motif::Mate(MatePattern::Other) => "mate",
        Motif::PerpetualCheck => "perpetual check",
        Motif::Stalemate => "stalemate",
        Motif::Zugzwang => "zugzwang",
        Motif::Opposition => "the opposition",
    }
}
