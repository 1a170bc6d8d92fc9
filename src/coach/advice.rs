//! All that the coach has to say about one position.

use super::{
    Analyst, Fault, Threat, explain,
    plan::{Plan, Strategy, Verdict},
};
use crate::{
    chess::{Game, Move},
    engine::Engine,
    eval::Score,
    forecast::Forecaster,
    hint::{Hint, Mover, PieceHint},
    motif::Reasons,
    rating::Rating,
    search::{Limits, Line},
};

/// Closer scores than this many centipawns are not told apart.
const NOISE: i32 = 8;
const SLIGHT: i32 = 35;

pub(crate) struct Advice {
    /// Whom the advice is for, if not the net's usual player.
    pub(crate) rating: Option<Rating>,
    /// With a rating, the forecast. Without, the hint that the search follows.
    pub(crate) hint: Hint,
    pub(crate) forecast: Hint,
    /// The move advised, and what should follow.
    pub(crate) line: Line,
    pub(crate) depth: u32,
    pub(crate) nodes: u64,
    pub(crate) followed_hint: bool,
    pub(crate) reasons: Reasons,
    /// The opponent's, before the move.
    pub(crate) threat: Option<Threat>,
    /// The strategy that the move serves.
    pub(crate) strategy: Option<Strategy>,
    /// Set if a plan was asked for.
    pub(crate) verdict: Option<Verdict>,
    /// Set if the search overruled the hint.
    pub(crate) natural: Option<NaturalMove>,
}

/// The hinted piece's likeliest move.
pub(crate) struct NaturalMove {
    pub(crate) line: Line,
    pub(crate) objection: Objection,
}

/// Why the search preferred another move to the natural one.
pub(crate) enum Objection {
    Fault(Fault),
    AboutAsGood,
    SlightlyWorse,
    /// It scores far less than `best`, for no reason that can be named.
    Worse {
        best: Score,
    },
}

impl Advice {
    /// `None` if there is no legal move. A plan or an overruled hint takes a second search, of a fraction of the size.
    pub(crate) fn seek(
        engine: &mut Engine,
        game: &Game,
        rating: Option<Rating>,
        limits: &Limits,
        plan: Option<&Plan>,
    ) -> Option<Self> {
        let forecast = Forecaster::of(engine.hint_model().clone()).forecast_at(game, rating);
        engine.set_mover(Mover::rated(rating));
        let hint = if rating.is_some() { forecast.clone() } else { engine.hint(game) };
        let analysis = engine.search(game, limits);
        let best = analysis.lines.first()?;
        let verdict = plan.map(|plan| Verdict::reach(engine, game, plan, best.moves[0], &part_of(limits, 2)));
        let planned = verdict.as_ref().and_then(|verdict| Some((verdict.choice()?, verdict.depth)));
        let (line, depth) = planned.unwrap_or((best, analysis.depth));
        let followed_hint = engine.hinted_pieces(&hint).any(|piece| piece.square == line.moves[0].from());
        let is_overruled = !followed_hint && planned.is_none();
        let natural =
            is_overruled.then(|| NaturalMove::examine(engine, game, &hint, line, &part_of(limits, 4))).flatten();
        let mut analyst = Analyst::new();
        let threat = Threat::in_position(&mut analyst, game.position());
        let reasons = explain(&mut analyst, game, line, threat.as_ref());
        let line = line.clone();
        let nodes = analysis.nodes + verdict.as_ref().map_or(0, |verdict| verdict.nodes);
        let strategy = Strategy::served_by(&reasons, game.position());
        Some(Self {
            rating,
            hint,
            forecast,
            line,
            depth,
            nodes,
            followed_hint,
            reasons,
            threat,
            strategy,
            verdict,
            natural,
        })
    }

    pub(crate) fn best(&self) -> Move {
        self.line.moves[0]
    }

    /// The piece that makes the advised move.
    pub(crate) fn piece(&self) -> Option<&PieceHint> {
        self.hint.pieces().iter().find(|piece| piece.square == self.best().from())
    }
}

impl NaturalMove {
    fn examine(engine: &mut Engine, game: &Game, hint: &Hint, best: &Line, limits: &Limits) -> Option<Self> {
        let piece = hint.pieces().first()?;
        let &(natural, _) = hint.weighted_moves().iter().find(|(mv, _)| mv.from() == piece.square)?;
        let line = engine.search(game, &Limits { search_moves: vec![natural], ..limits.clone() }).lines.pop()?;
        let objection = match (Fault::find(game, &line, best), best.score - line.score) {
            (Some(fault), _) => Objection::Fault(fault),
            (None, ..=NOISE) => Objection::AboutAsGood,
            (None, gap) if gap <= SLIGHT => Objection::SlightlyWorse,
            (None, _) => Objection::Worse { best: best.score },
        };
        Some(Self { line, objection })
    }
}

fn part_of(limits: &Limits, parts: u32) -> Limits {
    Limits {
        movetime: limits.movetime.map(|time| time / parts),
        nodes: limits.nodes.map(|nodes| nodes / u64::from(parts)),
        ..limits.clone()
    }
}
