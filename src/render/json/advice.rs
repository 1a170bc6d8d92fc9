//! The object of `hint --json`.

use std::collections::BTreeMap;

use serde::Serialize;

use super::parts::{MoveJson, PieceJson, ScoreJson, themes, uci};
use crate::{
    chess::{Game, Move},
    coach::{
        Advice, Trap,
        plan::{Trial, Verdict, fuzzy::Branch},
    },
    forecast::Chances,
    render::english,
    search::Line,
};

#[derive(Default, Serialize)]
pub(crate) struct AdviceJson {
    fen: String,
    pieces: Vec<PieceJson>,
    moves: Vec<MoveJson>,
    outcome: Option<Chances>,
    #[serde(flatten)]
    line: LineJson,
    followed_hint: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<u64>,
    reasons: Vec<String>,
    motifs: Vec<&'static str>,
    threat: Option<ThreatJson>,
    plan: Option<String>,
    difficulty: Option<u16>,
    trap: Option<TrapJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    testing: Option<TestingJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    natural: Option<NaturalJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    planning: Option<PlanningJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ending: Option<String>,
}

impl Serialize for Advice {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !self.options.hides_move {
            return AdviceJson::new(self).serialize(serializer);
        }
        let pieces = self.piece().map(PieceJson::new).into_iter().collect();
        let planning = self.verdict.as_ref().map(|verdict| WorksJson { works: verdict.choice().is_some() });
        PieceOnlyJson { fen: self.game.fen(), pieces, planning }.serialize(serializer)
    }
}

impl AdviceJson {
    fn new(advice @ Advice { game, .. }: &Advice) -> Self {
        Self {
            fen: game.fen(),
            pieces: PieceJson::all(&advice.forecast),
            moves: MoveJson::timed(game, &advice.forecast, &advice.thinking_times),
            outcome: Some(advice.outcome),
            line: LineJson::new(game, &advice.line),
            followed_hint: advice.followed_hint,
            depth: Some(advice.depth),
            nodes: Some(advice.nodes),
            reasons: advice.reasons.iter().map(english::phrase).collect(),
            motifs: themes(advice.reasons.motifs()),
            threat: advice.threat.as_ref().map(|threat| ThreatJson {
                r#move: MoveJson::new(&threat.game, threat.line.moves[0]),
                reasons: threat.reasons.iter().map(english::phrase).collect(),
            }),
            plan: advice.strategy.map(|strategy| strategy.to_string()),
            difficulty: advice.difficulty,
            trap: advice.trap.as_ref().map(|trap| TrapJson::new(game, trap)),
            testing: advice.testing.as_ref().map(|found| TestingJson {
                line: LineJson::new(game, &found.line),
                gain: found.gain,
                trap: found.trap.as_ref().map(|trap| TrapJson::new(&game.after(found.line.moves[0]), trap)),
            }),
            natural: advice.natural.as_ref().map(|natural| NaturalJson {
                line: LineJson::new(game, &natural.played),
                objection: english::objection(game, natural),
            }),
            planning: advice.verdict.as_ref().map(|verdict| PlanningJson::new(game, verdict)),
            ending: None,
        }
    }

    pub(crate) fn of_finished(game: &Game) -> Self {
        Self { fen: game.fen(), ending: game.ending().map(|ending| ending.to_string()), ..Self::default() }
    }
}

/// Nothing from which the move could be told.
#[derive(Serialize)]
struct PieceOnlyJson {
    fen: String,
    pieces: Vec<PieceJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    planning: Option<WorksJson>,
}

#[derive(Serialize)]
struct WorksJson {
    works: bool,
}

#[derive(Default, Serialize)]
pub(super) struct LineJson {
    r#move: Option<MoveJson>,
    score: Option<ScoreJson>,
    pv: Vec<String>,
}

impl LineJson {
    pub(super) fn new(game: &Game, line: &Line) -> Self {
        Self {
            r#move: Some(MoveJson::new(game, line.moves[0])),
            score: Some(ScoreJson::new(line.score)),
            pv: line.moves.iter().map(|&mv| game.uci(mv)).collect(),
        }
    }
}

#[derive(Serialize)]
struct ThreatJson {
    r#move: MoveJson,
    reasons: Vec<String>,
}

#[derive(Serialize)]
pub(super) struct TrapJson {
    r#move: MoveJson,
    probability: f64,
    fault: String,
    refutation: Vec<String>,
    missed: bool,
}

impl TrapJson {
    pub(super) fn new(game: &Game, trap @ Trap { probability, comparison, .. }: &Trap) -> Self {
        let (fault, played) = (comparison.fault.as_ref(), &comparison.played.moves);
        Self {
            r#move: MoveJson::new(game, played[0]),
            probability: *probability,
            fault: english::advice::trap_fault(game, trap),
            refutation: uci(game, fault.map_or(&played[1..], |fault| &fault.refutation)),
            missed: fault.is_some_and(|fault| fault.kind.is_missed_chance()),
        }
    }
}

#[derive(Serialize)]
struct TestingJson {
    #[serde(flatten)]
    line: LineJson,
    gain: i32,
    trap: Option<TrapJson>,
}

#[derive(Serialize)]
struct NaturalJson {
    #[serde(flatten)]
    line: LineJson,
    objection: String,
}

#[derive(Serialize)]
struct PlanningJson {
    strategies: BTreeMap<String, f64>,
    works: bool,
    tree: Vec<CandidateJson>,
}

impl PlanningJson {
    fn new(game: &Game, verdict: &Verdict) -> Self {
        let strategies = verdict.plan.strategies().iter();
        let candidate = |(branch, trial): (&Branch<Move>, &Trial)| CandidateJson {
            branch: BranchJson::new(game, branch),
            score: trial.line.as_ref().map(|line| ScoreJson::new(line.score)),
            sound: trial.is_sound,
        };
        Self {
            strategies: strategies.map(|(strategy, grade)| (strategy.to_string(), grade.fraction())).collect(),
            works: verdict.choice().is_some(),
            tree: verdict.tree.branches().iter().zip(&verdict.trials).map(candidate).collect(),
        }
    }
}

#[derive(Serialize)]
struct CandidateJson {
    #[serde(flatten)]
    branch: BranchJson,
    score: Option<ScoreJson>,
    sound: bool,
}

#[derive(Serialize)]
struct BranchJson {
    r#move: MoveJson,
    grade: f64,
    next: Vec<Self>,
}

impl BranchJson {
    fn new(game: &Game, branch: &Branch<Move>) -> Self {
        let after = game.after(branch.step);
        Self {
            r#move: MoveJson::new(game, branch.step),
            grade: branch.grade.fraction(),
            next: branch.rest.branches().iter().map(|next| Self::new(&after, next)).collect(),
        }
    }
}
