//! The coach's advice as JSON. `docs/commands.md` lists the fields.

use serde_json::{Map, Value, json};

use crate::{
    chess::{Game, Move, role_name},
    coach::{
        Advice, Verdict,
        fuzzy::{Branch, GradedTree},
    },
    eval::Score,
    hint::PieceHint,
    search::Line,
};

pub(super) fn ending(game: &Game) -> Value {
    json!({
        "fen": game.fen(), "pieces": [], "move": null, "score": null, "pv": [], "followed_hint": false,
        "reasons": [], "plan": null, "ending": game.ending().map(|ending| ending.to_string()),
    })
}

/// Nothing from which the move could be told.
pub(super) fn piece(game: &Game, advice: &Advice) -> Value {
    let mut object = json!({"fen": game.fen(), "pieces": advice.piece().map(piece_of).into_iter().collect::<Vec<_>>()});
    if let Some(verdict) = &advice.verdict {
        object["planning"] = json!({"works": verdict.choice().is_some()});
    }
    object
}

pub(super) fn whole(game: &Game, advice: &Advice) -> Value {
    let mut object = line_of(game, &advice.line);
    object["fen"] = game.fen().into();
    object["pieces"] = advice.hint.pieces().iter().map(piece_of).collect();
    object["followed_hint"] = advice.followed_hint.into();
    (object["depth"], object["nodes"]) = (advice.depth.into(), advice.nodes.into());
    object["reasons"] = advice.reasons.phrases().into();
    object["plan"] = advice.strategy.map(|strategy| strategy.to_string()).into();
    if let Some(natural) = &advice.natural {
        object["natural"] = line_of(game, &natural.line);
        object["natural"]["objection"] = natural.objection.as_str().into();
    }
    if let Some(verdict) = &advice.verdict {
        object["planning"] = planning(game, verdict);
    }
    object
}

fn planning(game: &Game, verdict: &Verdict) -> Value {
    let strategies = verdict.plan.strategies().iter();
    let strategies: Map<_, _> =
        strategies.map(|(strategy, grade)| (strategy.to_string(), grade.fraction().into())).collect();
    let mut tree = tree_of(game, &verdict.tree);
    for (branch, trial) in tree.iter_mut().zip(&verdict.trials) {
        branch["score"] = trial.line.as_ref().map(|line| score_of(line.score)).into();
        branch["sound"] = trial.is_sound.into();
    }
    json!({"strategies": strategies, "works": verdict.choice().is_some(), "tree": tree})
}

fn tree_of(game: &Game, tree: &GradedTree<Move>) -> Vec<Value> {
    let branch_of = |branch: &Branch<Move>| {
        let next = game.after(branch.step);
        json!({"move": move_of(game, branch.step), "grade": branch.grade.fraction(), "next": tree_of(&next, &branch.rest)})
    };
    tree.branches().iter().map(branch_of).collect()
}

fn line_of(game: &Game, line: &Line) -> Value {
    let moves: Vec<String> = line.moves.iter().map(|&legal| game.uci(legal)).collect();
    json!({"move": move_of(game, line.moves[0]), "score": score_of(line.score), "pv": moves})
}

fn piece_of(piece: &PieceHint) -> Value {
    json!({
        "square": piece.square.to_string(), "role": role_name(piece.role),
        "slot": piece.slot.index(), "probability": piece.probability,
    })
}

fn move_of(game: &Game, legal: Move) -> Value {
    json!({"uci": game.uci(legal), "san": game.san(legal), "numeric": game.numeric(legal).to_string()})
}

fn score_of(score: Score) -> Value {
    score.mate_in().map_or_else(|| json!({"cp": score.raw()}), |moves| json!({"mate": moves}))
}
