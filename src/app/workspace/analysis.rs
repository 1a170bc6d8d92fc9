//! Questions about one position, which touch no file.

use std::{
    fmt::Display,
    sync::{Mutex, OnceLock},
    time::Duration,
};

use serde::Serialize;

use super::{given::with_moves, storage::locked};
use crate::{
    app::{AdviceOptions, Collection, Error, OpponentModel, advise_with},
    chess::Game,
    coach::{Insight, Judge},
    engine::{Engine, SearchOptions},
    forecast::Nets,
    hint::Conditions,
    pgn::Variation,
    rating::Rating,
    render::web::{ChallengeView, GameView, Lesson, LinesView, TreeView, Verdict},
    review::{OpeningName, REVIEW_NODES},
    search::{Control, Limits},
};

const LINES: usize = 3;
const MAX_SEARCH: Duration = Duration::from_secs(30);
const CHALLENGE_NODES: u64 = 400_000;
const MAX_JUDGED: usize = 8;
const LISTED_OPENINGS: usize = 30;

/// Engines that are free. Each keeps its table, so that a longer search goes on from a shorter one.
#[derive(Default)]
pub(super) struct Engines(Mutex<Vec<Engine>>);

impl Engines {
    pub(super) fn lines(&self, nets: &Nets, game: &Game, time: Duration, control: &Control) -> LinesView {
        let free = locked(&self.0).pop();
        let mut engine = free.unwrap_or_else(|| nets.engine(&SearchOptions::default()));
        let limits = Limits { lines: LINES, analysis: true, ..Limits::movetime(time.min(MAX_SEARCH)) };
        let analysis = engine.search_with(game, &limits, control, |_| {});
        locked(&self.0).push(engine);
        let Some(best) = analysis.lines.first().filter(|_| !control.is_stopped()) else { return LinesView::default() };
        let mut insight = Insight::new(&nets.eval, Insight::USUAL_NODES);
        let threat = insight.threat(game);
        LinesView::new(game, &analysis, &insight.explain(game, best, threat.as_ref()), threat.as_ref())
    }
}

/// What a review would say of each of these `moves`.
pub(super) fn judge(nets: &Nets, game: &Game, moves: &[String], control: &Control) -> Result<Vec<Verdict>, Error> {
    game.legal_moves().first().ok_or(Error::Refused("there is no legal move"))?;
    let mut judge = Judge::new(&nets.eval, &Limits::nodes(REVIEW_NODES));
    let verdict = |text: &String| {
        let mv = game.parse_move(text)?;
        if control.is_stopped() { Err(Error::Stopped) } else { Ok(Verdict::new(game, &judge.verdict(game, mv))) }
    };
    moves.iter().take(MAX_JUDGED).map(verdict).collect()
}

/// `None` if the move is about as good as the best.
pub(super) fn lesson(nets: &Nets, game: &Game, text: &str) -> Result<Option<Lesson>, Error> {
    let comparison = Judge::new(&nets.eval, &Limits::nodes(REVIEW_NODES)).verdict(game, game.parse_move(text)?);
    Ok(comparison.severity().map(|_| Lesson::new(game, &comparison, &[])))
}

/// What `hint` would say of the trap, the difficulty and the most testing move.
pub(super) fn challenge(
    nets: &Nets,
    game: &Game,
    rating: Rating,
    conditions: Conditions,
    control: &Control,
) -> Result<ChallengeView, Error> {
    let search = SearchOptions { limits: Limits::nodes(CHALLENGE_NODES), ..SearchOptions::default() };
    let against = Some(OpponentModel::rated(rating));
    let options = AdviceOptions { search, rating: Some(rating), conditions, against, ..AdviceOptions::default() };
    Ok(ChallengeView::new(&advise_with(nets, game, &options, control)?))
}

/// A FEN, or the first game of some PGN. Nothing is the standard start.
pub(super) fn read(text: &str, path: Option<&[String]>) -> Result<TreeView, Error> {
    let text = text.trim();
    let is_fen = !text.contains('\n')
        && text.split_whitespace().next().is_some_and(|word| word.matches('/').count() > 2)
        && !text.contains('[');
    if is_fen || text.is_empty() {
        return tree(&if is_fen { Game::from_fen(text)? } else { Game::new() }, &Variation::default(), path);
    }
    let warning = OnceLock::new();
    let on_warning = |found: &dyn Display| drop(warning.set(found.to_string().replacen(':', " ", 1)));
    // A message begins with the name and the number of the line.
    let mut games = Collection::from_bytes("line", text.as_bytes());
    (games.filter.number, games.on_warning) = (Some(1), &on_warning);
    let unread = |_| Error::NoGame(warning.get().cloned().unwrap_or("that is neither a FEN nor a game in PGN".into()));
    let record = games.games().map_err(unread)?.swap_remove(0);
    let mut view = tree(&record.game, &record.tree, path)?.with_tags(&record.tags);
    view.flaw = warning.get().cloned();
    Ok(view)
}

/// It shows the end of the `path`, or without one the end of the `game`.
pub(super) fn tree(game: &Game, tree: &Variation, path: Option<&[String]>) -> Result<TreeView, Error> {
    let start = game.truncated(0);
    let shown = path.map_or(Ok(game.clone()), |path| with_moves(start.clone(), path))?;
    Ok(TreeView::new(&start, tree, shown.moves()))
}

#[derive(Serialize)]
pub(super) struct NamedOpening {
    name: &'static str,
    /// `1. e4 c5`
    text: String,
    game: GameView,
}

pub(super) fn openings(words: &str) -> Vec<NamedOpening> {
    let named = |(opening, game): &(OpeningName, Game)| NamedOpening {
        name: opening.name,
        text: Game::new().numbered(game.moves()),
        game: GameView::of(game),
    };
    OpeningName::search(words).into_iter().take(LISTED_OPENINGS).map(named).collect()
}
