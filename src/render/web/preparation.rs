//! A preparation, and a repertoire to practise.

use serde::Serialize;

use super::position::{Frame, GameView, MoveView, Side, rounded};
use crate::{
    chess::{Game, Move},
    coach::Trap,
    prepare::{Book, BookMove, Gap, ListedMove, PlayedLine, Preparation, PreparedLine, PreparedSide, Results},
    rating::Rating,
    render::{english::preparation as words, repertoire},
};

#[derive(Serialize)]
pub(crate) struct PreparationView {
    title: String,
    rating: Rating,
    sides: Vec<SideView>,
    pgn: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct SideView {
    side: Side,
    basis: String,
    coverage: String,
    lines: Vec<Finding>,
    weak_spots: Vec<Finding>,
    /// `None` without the user's games.
    dangers: Option<Vec<Finding>>,
    /// What is said in place of those two, if they are empty.
    no_weak_spot: Option<&'static str>,
    no_danger: &'static str,
    tree: Vec<TreeRow>,
    pgn: String,
}

/// A position, and what is to be said of it.
#[derive(Serialize)]
struct Finding {
    opening: Option<&'static str>,
    /// From the start to it.
    frames: Vec<Frame>,
    /// A mistake there and its punishment, and the best move.
    wrong: Vec<Frame>,
    right: Vec<Frame>,
    /// The figure to draw: the chance of getting there, or of a mistake.
    share: Option<f64>,
    sentences: Vec<String>,
}

#[derive(Serialize)]
struct TreeRow {
    r#move: MoveView,
    #[serde(flatten)]
    results: Results,
    latest: Option<String>,
    chance: Option<f64>,
}

impl PreparationView {
    pub(crate) fn new(preparation: &Preparation) -> Self {
        let sides = preparation.sides.iter().map(|prepared| SideView::new(preparation, prepared)).collect();
        let (title, pgn) = (words::title(preparation), repertoire::of_preparation(preparation));
        Self { title, rating: preparation.rating.rating, sides, pgn }
    }
}

impl SideView {
    fn new(preparation: &Preparation, prepared @ &PreparedSide { results, .. }: &PreparedSide) -> Self {
        let line = |line @ PreparedLine { game, mistake, .. }: &PreparedLine| {
            let trap = mistake.iter().map(|trap| words::mistake(game, trap));
            let sentences = [words::stakes(line)]
                .into_iter()
                .chain(trap)
                .chain(words::usual_play(line))
                .chain([words::best_play(line)])
                .collect();
            let finding = Finding::new(game, Some(line.reach), sentences, mistake.as_ref());
            Finding { right: along(game, &line.best.moves), ..finding }
        };
        let spots = prepared
            .weak_spots
            .iter()
            .map(|spot| Finding::new(&spot.game, Some(spot.chance), vec![words::weak_spot(spot)], Some(&spot.mistake)));
        let poor = prepared
            .poor_lines
            .iter()
            .map(|line| Finding::new(&line.after(), None, vec![words::poor_line(line, results)], None));
        let dangers = prepared.dangers.as_ref().map(|dangers| {
            let findings = dangers.iter().map(|found| {
                Finding::new(&found.line.after(), Some(found.reach), vec![words::danger(found, results)], None)
            });
            findings.collect()
        });
        let row = |ListedMove { line: PlayedLine { before, branch }, chance }: &ListedMove| TreeRow {
            r#move: MoveView::new(before, branch.mv),
            results: branch.results,
            latest: branch.latest.map(|date| date.to_string()),
            chance: chance.map(rounded),
        };
        Self {
            side: prepared.side.into(),
            basis: words::basis(prepared),
            coverage: words::coverage(prepared),
            lines: prepared.lines.iter().map(line).collect(),
            weak_spots: poor.chain(spots).collect(),
            dangers,
            no_weak_spot: (!prepared.leans_on_forecast()).then_some(words::NO_WEAK_SPOT),
            no_danger: words::NO_DANGER,
            tree: prepared.tree.iter().map(row).collect(),
            pgn: repertoire::of_side(preparation, prepared),
        }
    }
}

impl Finding {
    fn new(game: &Game, share: Option<f64>, sentences: Vec<String>, trap: Option<&Trap>) -> Self {
        let [wrong, right] = trap
            .map(|trap| [&trap.comparison.played, &trap.comparison.best].map(|line| along(game, &line.moves)))
            .unwrap_or_default();
        Self {
            opening: words::opening(game),
            frames: Frame::all(game),
            wrong,
            right,
            share: share.map(rounded),
            sentences,
        }
    }
}

fn along(game: &Game, moves: &[Move]) -> Vec<Frame> {
    Frame::along(game, &moves[..moves.len().min(1 + words::PUNISHMENT_PLIES)])
}

#[derive(Serialize)]
pub(crate) struct BookView {
    positions: Vec<BookPositionView>,
    gaps: Vec<GapView>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BookPositionView {
    /// The same in every repertoire.
    key: String,
    is_own: bool,
    /// Set if a line starts here.
    start: Option<GameView>,
    moves: Vec<BookMoveView>,
}

#[derive(Serialize)]
struct BookMoveView {
    #[serde(flatten)]
    mv: MoveView,
    next: usize,
    probability: f64,
    comment: String,
}

#[derive(Serialize)]
struct GapView {
    game: GameView,
    text: String,
    chance: f64,
}

impl BookView {
    pub(crate) fn new(book: &Book) -> Self {
        let positions = book.positions.iter().map(|position| {
            let game = &position.game;
            let view = |&BookMove { mv, to, probability, ref comment }: &BookMove| BookMoveView {
                mv: MoveView::new(game, mv),
                next: to,
                probability: rounded(probability),
                comment: comment.clone(),
            };
            BookPositionView {
                key: format!("{:x}", game.position().key().0),
                is_own: game.turn() == book.side,
                start: position.is_start.then(|| GameView::of(game)),
                moves: position.moves.iter().map(view).collect(),
            }
        });
        let gap = |Gap { game, chance }: &Gap| GapView {
            game: GameView::of(game),
            text: words::moves(game),
            chance: rounded(*chance),
        };
        Self { positions: positions.collect(), gaps: book.gaps.iter().map(gap).collect() }
    }
}
