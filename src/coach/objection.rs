//! What is wrong with a move that the search likes less than another.

use super::{
    material::Haul,
    reasons::Reasons,
    scene::{Scene, Stage},
};
use crate::{chess::Game, search::Line};

/// The loss must show in the scores, by at least this many centipawns, before material is blamed for it.
const MATERIAL_GAP: i32 = 60;

/// Words to follow a move's name.
pub(super) enum Objection {
    /// Such as `loses a knight after Qa4+`.
    Punishment(String),
    /// Such as `misses Nc7+, which wins a rook`.
    Oversight(String),
}

impl Objection {
    pub(super) fn into_words(self) -> String {
        let (Self::Punishment(words) | Self::Oversight(words)) = self;
        words
    }
}

/// What is wrong with the first move of `worse`, if anything concrete can be shown.
pub(super) fn objection(game: &Game, worse: &Line, better: &Line) -> Option<Objection> {
    if better.score - worse.score < MATERIAL_GAP {
        return None;
    }
    let stage = Stage::of(game);
    punishment(game, &stage, worse).map(Objection::Punishment).or_else(|| {
        let reasons = Some(Reasons::of(&Scene::searched(&stage, better))).filter(Reasons::strike_a_blow)?;
        // A move that strikes a blow too has missed nothing that can be named, unless it is a mate.
        let is_missed = better.score.is_win() || !Reasons::of(&Scene::searched(&stage, worse)).strike_a_blow();
        is_missed.then_some(Objection::Oversight(format!(
            "misses {}, which {}",
            game.san(better.moves[0]),
            reasons.clause()?
        )))
    })
}

/// What the opponent's best reply does.
fn punishment(game: &Game, stage: &Stage, line: &Line) -> Option<String> {
    let (&played, rest) = line.moves.split_first()?;
    let (next, stage) = (game.after(played), stage.after(played));
    let Some(&reply) = rest.first() else {
        return next.ending().map(|ending| format!("leaves the game {ending}"));
    };
    let (name, answer) = (next.san(reply), Line { moves: rest.to_vec(), score: (-line.score).delayed(-1), ..*line });
    if let Some(moves) = answer.score.mate_in().filter(|&moves| moves > 0) {
        return Some(if moves == 1 {
            format!("allows {name}")
        } else {
            format!("allows mate in {moves} after {name}")
        });
    }
    let scene = Scene::searched(&stage, &answer);
    // After a quiet reply, the loss would not be plain to see.
    if let Some(haul) = Haul::of(&stage, &answer).filter(|_| scene.victim.is_some() || scene.after.in_check()) {
        return Some(format!("loses {haul} after {name}"));
    }
    let reasons = Some(Reasons::of(&scene)).filter(Reasons::strike_a_blow)?;
    Some(format!("allows {name}, which {}", reasons.clause()?))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{chess::testing::game_of, engine::Engine, search::Limits};

    #[test]
    fn an_objection_names_the_punishment_or_the_missed_chance() {
        for (game, text, expected) in [
            (game_of("e4 e5 Bc4 Nc6 Qh5"), "Nf6", Some("allows Qxf7#")),
            (game_of("e4 e5 Nf3"), "Qg5", Some("loses the queen after Nxg5")),
            (game_of("f3 e5 g4"), "Nc6", Some("misses Qh4#, which gives checkmate")),
            (Game::from_fen("7k/8/5K2/8/8/8/8/6Q1 w").unwrap(), "Qg6", Some("leaves the game drawn by stalemate")),
            (game_of("e4 e5"), "Nc3", None),
        ] {
            let best_among = |search_moves| {
                Engine::new()
                    .search(&game, &Limits { search_moves, analysis: true, ..Limits::depth(8) })
                    .lines
                    .remove(0)
            };
            let (worse, better) = (best_among(vec![game.parse_move(text).unwrap()]), best_among(Vec::new()));
            assert_eq!(objection(&game, &worse, &better).map(Objection::into_words).as_deref(), expected);
        }
    }
}
