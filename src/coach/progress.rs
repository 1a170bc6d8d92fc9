//! Keeps advice from going round in a circle.

use crate::{
    chess::{Game, Move},
    engine::Engine,
    eval::Score,
    search::{Analysis, Control, Limits, Line},
};

/// A search likes to repeat the position, as that puts off whatever it fears. If the best line does so from ahead,
/// the best of the other `allowed` moves takes its place, provided that it keeps half the lead.
pub(super) fn prefer_progress(
    engine: &mut Engine,
    game: &Game,
    allowed: &[Move],
    limits: &Limits,
    control: &Control,
    analysis: &mut Analysis,
) {
    let Some(best) = analysis.lines.first_mut().filter(|best| best.score > Score::LEVEL && comes_back(game, best))
    else {
        return;
    };
    let search_moves = allowed.iter().copied().filter(|&mv| mv != best.moves[0]).collect();
    let others = engine.search_with(game, &Limits { search_moves, ..limits.clone() }, &control.renewed(), |_| {});
    analysis.nodes += others.nodes;
    if let Some(other) = others.lines.into_iter().next().filter(|other| 2 * other.score.raw() >= best.score.raw()) {
        *best = other;
    }
}

fn comes_back(game: &Game, line: &Line) -> bool {
    let start = game.position();
    let mut position = *start;
    line.moves.iter().any(|&mv| {
        position.play(mv);
        position.key() == start.key()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::Bound;

    #[test]
    fn a_line_that_comes_back_gives_way_only_to_one_that_keeps_the_lead() {
        let game = Game::from_fen("1K6/1P2k3/8/8/8/8/r7/3R4 w").unwrap();
        let is_replaced = |sans: &str, centipawns| {
            let mut played = game.clone();
            for san in sans.split(' ') {
                played.play(san).unwrap();
            }
            let line = Line { moves: played.moves().to_vec(), score: Score::estimate(centipawns), bound: Bound::Exact };
            let mut analysis = Analysis { lines: vec![line.clone()], ..Analysis::default() };
            let (allowed, limits) = (game.legal_moves(), Limits::depth(10));
            prefer_progress(&mut Engine::new(), &game, &allowed, &limits, &Control::new(), &mut analysis);
            analysis.best_move() != Some(line.moves[0])
        };
        assert!(is_replaced("Kc7 Rc2+ Kb8 Ra2 Rd4", 200));
        assert!(!is_replaced("Kc7 Rc2+ Kb6 Rb2+ Kc6", 200));
        assert!(!is_replaced("Kc7 Rc2+ Kb8 Ra2", 0));
        assert!(!is_replaced("Kc7 Rc2+ Kb8 Ra2 Rd4", 9000));
    }

    #[test]
    fn the_further_search_is_stopped_with_the_first() {
        let game = Game::new();
        let mut played = game.clone();
        for san in ["Nf3", "Nf6", "Ng1", "Ng8"] {
            played.play(san).unwrap();
        }
        let line = Line { moves: played.moves().to_vec(), score: Score::estimate(200), bound: Bound::Exact };
        let control = Control::new();
        let nodes = || {
            let mut analysis = Analysis { lines: vec![line.clone()], ..Analysis::default() };
            let (allowed, limits) = (game.legal_moves(), Limits::nodes(5000));
            prefer_progress(&mut Engine::new(), &game, &allowed, &limits, &control, &mut analysis);
            analysis.nodes
        };
        assert_eq!(nodes(), 5000);
        control.stop();
        assert!(nodes() < 100, "only the first iteration is finished");
    }
}
