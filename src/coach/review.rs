//! Going over a finished game, move by move.

use super::{
    objection::{Objection, objection},
    reasons::Reasons,
    scene::{Scene, Stage},
};
use crate::{
    chess::{Game, Move},
    engine::Engine,
    eval::Score,
    hint::Hint,
    pgn::{Note, Tags, Transcript},
    search::{Bound, Limits, Line},
};

/// A lead of this many centipawns is taken for an expected result of 73%, as between humans.
const CENTIPAWNS_PER_LOGIT: f64 = 270.0;
const VARIATION_PLIES: usize = 6;
/// The start of the sentence with which each of our remarks ends.
const GRANDMASTERS_CHOICE: &str = "A grandmaster's likeliest move is";

/// How bad a move was, by the share of a point that it gave away.
pub(super) struct Severity {
    least_loss: f64,
    pub(super) name: &'static str,
    pub(super) sign: &'static str,
    nag: u8,
}

const SEVERITIES: [Severity; 3] = [
    Severity { least_loss: 0.2, name: "Blunder", sign: "??", nag: 4 },
    Severity { least_loss: 0.1, name: "Mistake", sign: "?", nag: 2 },
    Severity { least_loss: 0.05, name: "Inaccuracy", sign: "?!", nag: 6 },
];

pub(crate) struct Review {
    pub(super) game: Game,
    pub(super) tags: Tags,
    /// The position before each move, and after the last.
    pub(super) stops: Vec<Stop>,
    /// One for each move.
    pub(super) remarks: Vec<Remark>,
}

pub(super) struct Stop {
    pub(super) hint: Hint,
    /// For the side to move.
    score: Score,
    pub(super) white_score: Score,
    /// The best play from here, if there is a legal move.
    pub(super) best: Vec<Move>,
}

pub(super) struct Remark {
    pub(super) severity: Option<&'static Severity>,
    pub(super) text: String,
}

impl Review {
    /// Searches every position within `limits`, and calls `on_position` after each.
    pub(crate) fn new(
        engine: &mut Engine,
        game: Game,
        tags: Tags,
        limits: &Limits,
        mut on_position: impl FnMut(),
    ) -> Self {
        let limits = Limits { analysis: true, ..limits.clone() };
        engine.new_game();
        // From the end, so that each search finds in the hash table where the game went.
        let visit = |ply| {
            let stop = Stop::new(engine, &game.truncated(ply), &limits, ply == game.moves().len());
            on_position();
            stop
        };
        let mut stops: Vec<Stop> = (0..=game.moves().len()).rev().map(visit).collect();
        stops.reverse();
        let remark = |(ply, &played)| Remark::new(&game.truncated(ply), played, &stops[ply], &stops[ply + 1]);
        let remarks = game.moves().iter().enumerate().map(remark).collect();
        Self { game, tags, stops, remarks }
    }

    /// The game with its own tags and comments, and ours.
    pub(crate) fn to_pgn(&self) -> String {
        let note = |(ply, remark): (usize, &Remark)| {
            let (before, after) = (&self.stops[ply], &self.stops[ply + 1]);
            let evaluation = (!after.best.is_empty()).then(|| format!("[%eval {}]", evaluation(after.white_score)));
            let parts: Vec<_> =
                evaluation.into_iter().chain([remark.text.clone(), self.own_comment(ply + 1)]).collect();
            let better = before.best.iter().copied().take(if remark.severity.is_some() { VARIATION_PLIES } else { 0 });
            Note {
                nag: remark.severity.map(|severity| severity.nag),
                comment: parts.join(" "),
                variation: better.collect(),
            }
        };
        let mut tags = self.tags.written.clone();
        if !tags.iter().any(|(name, _)| name == "Annotator") {
            tags.push(("Annotator".into(), "Touchmove".into()));
        }
        let notes = self.remarks.iter().enumerate().map(note).collect();
        Transcript { tags, game: &self.game, preface: self.own_comment(0), notes, outcome: self.tags.outcome }
            .to_string()
    }

    /// What the file said after this many plies, less any evaluation or earlier review, which ours replaces.
    pub(super) fn own_comment(&self, plies: usize) -> String {
        let comments = self.tags.comments.iter().filter(|&&(at, _)| at == plies).map(|(_, text)| text.as_str());
        let mut text = comments.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ");
        while let Some((start, length)) = text.find("[%eval").and_then(|start| Some((start, text[start..].find(']')?)))
        {
            text.replace_range(start..=start + length, "");
        }
        let earlier = text.split_once(GRANDMASTERS_CHOICE).and_then(|(_, rest)| rest.split_once("%)."));
        earlier.map_or(text.clone(), |(_, own)| own.into())
    }
}

impl Stop {
    fn new(engine: &mut Engine, game: &Game, limits: &Limits, is_last: bool) -> Self {
        let at_the_end = if game.position().in_check() { Score::mated_at(0) } else { Score::DRAW };
        let line = engine.search(game, limits).lines.into_iter().next();
        let (score, best) = line.map_or((at_the_end, Vec::new()), |line| (line.score, line.moves));
        // A draw that could be claimed was one, if the game went no further.
        let score = if is_last && game.ending().is_some() && !best.is_empty() { Score::DRAW } else { score };
        Self { hint: engine.hint(game), score, white_score: game.turn().fold_wb(score, -score), best }
    }
}

impl Remark {
    fn new(game: &Game, played: Move, before: &Stop, after: &Stop) -> Self {
        let line = |moves, score| Line { moves, score, bound: Bound::Exact };
        let actual = line([&[played], &after.best[..]].concat(), (-after.score).delayed(1));
        let loss = if before.best[0] == played { 0.0 } else { expectation(before.score) - expectation(actual.score) };
        let severity = SEVERITIES.iter().find(|severity| loss >= severity.least_loss);
        let verdict =
            severity.map(|severity| verdict(game, severity, &actual, &line(before.best.clone(), before.score)));
        // The net does not calculate, so beside a mate its guess would be absurd.
        let choice = (actual.score.mate_in() != Some(1)).then(|| grandmasters_choice(game, &before.hint));
        let parts: Vec<String> = verdict.into_iter().chain(choice).collect();
        Self { severity, text: parts.join(" ") }
    }
}

fn verdict(game: &Game, severity: &Severity, actual: &Line, best: &Line) -> String {
    let (name, better) = (severity.name, game.san(best.moves[0]));
    let reasons = Reasons::of(&Scene::searched(&Stage::of(game), best)).clause();
    let advice =
        format!("Better was {better}{}.", reasons.map(|clause| format!(", which {clause}")).unwrap_or_default());
    match objection(game, actual, best) {
        Some(Objection::Oversight(objection)) => format!("{name}: it {objection}."),
        Some(Objection::Punishment(objection)) => format!("{name}: it {objection}. {advice}"),
        None => format!("{name}. {advice}"),
    }
}

fn grandmasters_choice(game: &Game, hint: &Hint) -> String {
    let likeliest = hint.weighted_moves()[0].0;
    format!("{GRANDMASTERS_CHOICE} {} ({:.0}%).", game.san(likeliest), 100.0 * hint.probability_of(likeliest))
}

/// The points that a score is worth, from 0 to 1.
pub(super) fn expectation(score: Score) -> f64 {
    1.0 / (1.0 + (-f64::from(score.raw()) / CENTIPAWNS_PER_LOGIT).exp())
}

/// `0.31` or `#-2`, as Lichess writes it.
pub(super) fn evaluation(score: Score) -> String {
    score.mate_in().map_or_else(|| format!("{:.2}", f64::from(score.raw()) / 100.0), |moves| format!("#{moves}"))
}
