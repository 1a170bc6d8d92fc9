//! All that the coach has to say about one position.

use super::{
    Comparison, Difficulty, Insight, Judge, TestingMove, Threat, Trap,
    plan::{Plan, Strategy, Verdict},
    progress::prefer_progress,
};
use crate::{
    chess::{Game, Move},
    engine::{Engine, HintMode, SearchOptions},
    forecast::{Chances, Forecaster, Nets, ThinkingTime},
    hint::{Conditions, Hint, Mover, PieceHint, Situation},
    motif::{MoveFacts, PositionFacts, Reasons, technique},
    practical::OpponentModel,
    rating::Rating,
    search::{Control, Limits, Line},
};

/// In a textbook ending, the method's move is advised if it gives away no more than this share of a point.
const METHOD_TOLERANCE: f64 = 0.02;
/// For the best of all moves, where the search was kept to some.
const UNHINTED_NODES: u64 = 60_000;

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
    /// Whom to find the most testing sound move against.
    pub against: Option<OpponentModel>,
    /// Whether the text, the JSON and the picture give away only the piece to move.
    pub hides_move: bool,
}

/// The move to play, and why. It displays as `touchmove hint` does, and serialises as its `--json`.
pub struct Advice {
    pub(crate) game: Game,
    pub(crate) options: AdviceOptions,
    /// The one whose profile gave the hint, if any.
    pub(crate) player: Option<String>,
    /// What a person would touch and play. In `strict` mode it is the hint net's own opinion, which the search obeys.
    pub forecast: Hint,
    /// How the game would end between such people, for the side to move.
    pub outcome: Chances,
    /// For each of the forecast's moves, if the clock is known.
    pub(crate) thinking_times: Vec<ThinkingTime>,
    /// The move advised, and what should follow.
    pub line: Line,
    /// How hard the best move is to find, as the rating of a puzzle on Lichess. It is left out if the move is hidden.
    pub difficulty: Option<u16>,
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
    /// The likeliest move, if the advice is neither that nor by a hinted piece.
    pub(crate) natural: Option<Comparison>,
    pub(crate) trap: Option<Trap>,
    pub(crate) testing: Option<TestingMove>,
}

impl Advice {
    /// `None` if there is no legal move, or it is stopped. A plan, or another move that is looked at, takes a further search of a
    /// fraction of the size.
    pub(crate) fn seek(nets: &Nets, game: &Game, options: &AdviceOptions, control: &Control) -> Option<Self> {
        let (mut engine, limits) =
            (nets.engine(&options.search), &options.search.limits.or(Limits::movetime(Engine::USUAL_TIME)));
        let (mover, mut forecaster) = (Mover::rated(options.rating), Forecaster::with(nets));
        if options.search.mode == HintMode::Strict {
            forecaster.set_nodes(0);
        }
        let forecast = forecaster.forecast_for(game, &Situation::of(game).under(options.conditions), mover);
        let (outcome, thinking_times, forecast) =
            (forecast.chances(nets), forecast.thinking_times(nets, game), forecast.moves);
        engine.set_mover(mover);
        engine.set_conditions(options.conditions);
        control.ponder_hit();
        let mut analysis = engine.search_with(game, &Limits { is_advice: true, ..limits.clone() }, control, |_| {});
        let allowed = engine.playable_moves(game, limits);
        let half = &part_of(limits, 2);
        prefer_progress(&mut engine, game, &allowed, half, control, &mut analysis);
        let best = analysis.lines.first().filter(|_| !control.is_stopped())?;
        let reach = |plan| Verdict::reach(&mut engine, game, plan, best.moves[0], half, control);
        let verdict = options.plan.as_ref().map(reach);
        if control.is_stopped() {
            return None;
        }
        let planned = verdict.as_ref().and_then(|verdict| Some((verdict.choice()?.clone(), verdict.depth)));
        let (mut judge, is_planned) = (Judge::new(&nets.eval, &part_of(limits, 4)), planned.is_some());
        let (line, depth) = planned.unwrap_or_else(|| {
            let by_method = textbook_move(game, &forecast, &allowed, best)
                .map(|mv| judge.beside(game, best, Some(analysis.depth), mv));
            let sound = by_method.filter(|found| found.loss() <= METHOD_TOLERANCE && !found.misses_mate());
            (sound.map_or_else(|| best.clone(), |found| found.played), analysis.depth)
        });
        let followed_hint = engine.hinted_pieces(&forecast).any(|piece| piece.square == line.moves[0].from());
        let is_shown = !options.hides_move;
        let later = &mut |game: &Game| forecaster.forecast_under(game, options.rating, options.conditions);
        let trap = is_shown.then(|| Trap::find(&mut judge, game, (&forecast, later), &line, depth)).flatten();
        // Under `strict` the hinted piece's best move may be a poor one.
        let is_narrowed = is_shown && allowed.len() < game.legal_moves().len();
        let unhinted = is_narrowed.then(|| judge.glance(game, &[], UNHINTED_NODES).0);
        let difficulty = is_shown.then(|| Difficulty::new(nets).of(game, unhinted.as_ref().unwrap_or(best)));
        let natural = forecast.moves().next().map(|(mv, _)| mv).filter(|&mv| mv != line.moves[0]);
        let natural = natural.filter(|_| is_shown && !followed_hint && !is_planned).map(|mv| {
            let known = trap.as_ref().map(|trap| &trap.comparison).filter(|known| known.played.moves[0] == mv);
            known.cloned().unwrap_or_else(|| judge.beside(game, &line, Some(depth), mv))
        });
        let testing = options.against.as_ref().filter(|_| is_shown).and_then(|opponent| {
            let best = (unhinted.as_ref().unwrap_or(best), analysis.depth);
            TestingMove::find((nets, &mut judge, control), (game, options.conditions), opponent, best)
        });
        let mut insight = Insight::new(&nets.eval, Insight::USUAL_NODES);
        let threat = insight.threat(game);
        let reasons = insight.explain(game, &line, threat.as_ref());
        Some(Self {
            game: game.clone(),
            options: options.clone(),
            player: nets.hint.profile().map(|profile| profile.name.clone()),
            forecast,
            outcome,
            thinking_times,
            difficulty,
            line,
            depth,
            nodes: analysis.nodes + verdict.as_ref().map_or(0, |verdict| verdict.nodes),
            followed_hint,
            strategy: Strategy::served_by(&reasons, game.position()),
            reasons,
            threat,
            verdict,
            natural,
            trap,
            testing,
        })
    }

    /// The move advised.
    pub fn best(&self) -> Move {
        self.line.moves[0]
    }

    /// The piece that makes it.
    pub fn piece(&self) -> Option<&PieceHint> {
        self.forecast.pieces().iter().find(|piece| piece.square == self.best().from())
    }
}

/// To a search, many moves in a textbook ending are alike. This is the likeliest that follows the method, unless the `best` does.
fn textbook_move(game: &Game, forecast: &Hint, allowed: &[Move], best: &Line) -> Option<Move> {
    let setting = PositionFacts::of(game);
    let follows_method =
        |mv: Move| technique(&MoveFacts::searched(&setting, &Line { moves: vec![mv], ..*best })).is_some();
    let mut likeliest = forecast.moves().map(|(mv, _)| mv).filter(|mv| allowed.contains(mv));
    let is_quiet = !game.position().is_noisy(best.moves[0]) && best.score.mate_in().is_none();
    (is_quiet && !follows_method(best.moves[0])).then(|| likeliest.find(|&mv| follows_method(mv)))?
}

fn part_of(limits: &Limits, parts: u32) -> Limits {
    let (movetime, nodes) =
        (limits.movetime.map(|time| time / parts), limits.nodes.map(|nodes| nodes / u64::from(parts)));
    Limits { nodes, movetime, ..limits.clone() }
}
