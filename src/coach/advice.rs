//! All that the coach has to say about one position.

use super::{
    Comparison, Fault, Judge, Threat, explain,
    plan::{Plan, Strategy, Verdict},
};
use crate::{
    chess::{Game, Move},
    engine::{Engine, SearchOptions},
    forecast::{Chances, Forecaster, Nets, ThinkingTime},
    hint::{Conditions, Hint, Mover, PieceHint, Situation},
    motif::Reasons,
    rating::Rating,
    search::{Control, Limits, Line, Searcher},
};

/// What to ask the coach.
#[derive(Clone, Default)]
#[non_exhaustive]
pub struct AdviceOptions {
    /// How to search.
    pub search: SearchOptions,
    /// Whom the advice is for, if not the net's usual player.
    pub rating: Option<Rating>,
    /// Their clocks and their opponent, for the forecast.
    pub conditions: Conditions,
    /// What the move should serve, if a sound one does.
    pub plan: Option<Plan>,
    /// Whether the text, the JSON and the picture give away only the piece to move.
    pub hides_move: bool,
}

/// The move to play, and why. It displays as `touchmove hint` does, and serialises as its `--json`.
pub struct Advice {
    pub(crate) game: Game,
    pub(crate) options: AdviceOptions,
    /// The one whose profile gave the hint, if any.
    pub(crate) player: Option<String>,
    /// With a rating, the forecast. Without, the hint that the search follows.
    pub(crate) hint: Hint,
    /// What a person would play.
    pub forecast: Hint,
    /// How the game would end between such people, for the side to move.
    pub outcome: Chances,
    /// For each of the forecast's moves, if the clock is known.
    pub(crate) thinking_times: Vec<ThinkingTime>,
    /// The move advised, and what should follow.
    pub line: Line,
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
    pub(crate) comparison: Comparison,
    pub(crate) fault: Option<Fault>,
}

impl Advice {
    /// `None` if there is no legal move, or it is stopped. A plan or an overruled hint takes a second search, of a fraction of the size.
    pub(crate) fn seek(nets: &Nets, game: &Game, options: &AdviceOptions, control: &Control) -> Option<Self> {
        let (mut engine, limits) =
            (nets.engine(&options.search), &options.search.limits.or(Limits::movetime(Engine::USUAL_TIME)));
        let situation = Situation::of(game).under(options.conditions);
        let forecast = Forecaster::with(nets).forecast_for(game, &situation, Mover::rated(options.rating));
        let (outcome, thinking_times, forecast) =
            (forecast.chances(nets), forecast.thinking_times(nets, game), forecast.moves);
        engine.set_mover(Mover::rated(options.rating));
        let hint = if options.rating.is_some() { forecast.clone() } else { engine.hint(game) };
        control.ponder_hit();
        let analysis = engine.search_with(game, limits, control, |_| {});
        let best = analysis.lines.first().filter(|_| !control.is_stopped())?;
        let reach = |plan| Verdict::reach(&mut engine, game, plan, best.moves[0], &half_of(limits));
        let verdict = options.plan.as_ref().map(reach);
        let planned = verdict.as_ref().and_then(|verdict| Some((verdict.choice()?, verdict.depth)));
        let (line, depth) = planned.unwrap_or((best, analysis.depth));
        let followed_hint = engine.hinted_pieces(&hint).any(|piece| piece.square == line.moves[0].from());
        let natural = hint.moves().find(|(mv, _)| mv.from() == hint.pieces()[0].square);
        let natural = natural.filter(|_| !followed_hint && planned.is_none()).map(|(natural, _)| {
            let comparison = Judge::new(&nets.eval, &half_of(limits)).compare(game, &(line.clone(), depth), natural);
            NaturalMove { fault: comparison.fault(game), comparison }
        });
        let mut searcher = Searcher::short(&nets.eval, 0);
        let threat = Threat::in_position(&mut searcher, game.position());
        let reasons = explain(&mut searcher, game, line, threat.as_ref());
        Some(Self {
            game: game.clone(),
            options: options.clone(),
            player: nets.hint.profile().map(|profile| profile.name.clone()),
            hint,
            forecast,
            outcome,
            thinking_times,
            line: line.clone(),
            depth,
            nodes: analysis.nodes + verdict.as_ref().map_or(0, |verdict| verdict.nodes),
            followed_hint,
            strategy: Strategy::served_by(&reasons, game.position()),
            reasons,
            threat,
            verdict,
            natural,
        })
    }

    /// The move advised.
    pub fn best(&self) -> Move {
        self.line.moves[0]
    }

    /// The piece that makes it.
    pub fn piece(&self) -> Option<&PieceHint> {
        self.hint.pieces().iter().find(|piece| piece.square == self.best().from())
    }
}

fn half_of(limits: &Limits) -> Limits {
    let (movetime, nodes) = (limits.movetime.map(|time| time / 2), limits.nodes.map(|nodes| nodes / 2));
    Limits { nodes, movetime, ..limits.clone() }
}
